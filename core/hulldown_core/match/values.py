"""Copying a named tuple with some fields changed, which a game does hundreds of times."""

from typing import Any, Final, TypeVar

T = TypeVar("T")

_PLACES: Final[dict[object, dict[str, int]]] = {}
_NEW: Final[Any] = tuple.__new__


def altered(value: T, **fields: object) -> T:
    """As `_replace`, but when compiled, in a third of the time."""
    record: Any = value
    kind = type(record)
    places = _PLACES.get(kind)
    if places is None:
        places = _PLACES[kind] = {name: place for place, name in enumerate(kind._fields)}
    parts = list(record)
    for name, part in fields.items():
        parts[places[name]] = part
    copy: T = _NEW(kind, parts)
    return copy
