"""What an event allows in a platoon, beyond the usual rules (2.7)."""

from typing import Annotated, Final

from pydantic import Field

from hulldown_core.documents.limits import MAX_ITEMS
from hulldown_core.documents.model import Count, Id, Model, Year

_CEILINGS: Final = ("until", "most_of_a_type", "most_heroes")


class Restrictions(Model):
    """Whatever is left out is not restricted."""

    until: Year | None = None  # the last year in which a tank may have entered service
    banned: Annotated[tuple[Id, ...], Field(max_length=MAX_ITEMS)] = ()  # tanks and cards
    most_of_a_type: Count | None = None
    most_heroes: Count | None = None

    def or_none(self) -> "Restrictions | None":
        """None if it says nothing, so that a file does not keep an empty part."""
        fields = {name: value for name, value in self.given().items() if value not in (None, ())}
        return self.validated(fields) if fields else None


def combined(first: Restrictions | None, second: Restrictions | None) -> Restrictions | None:
    """What a platoon must keep to if both apply."""
    if first is None or second is None:
        return first or second
    lowest: dict[str, int | None] = {}
    for name in _CEILINGS:
        values = {getattr(first, name), getattr(second, name)} - {None}
        lowest[name] = min(values, default=None)
    banned = tuple(dict.fromkeys(first.banned + second.banned))
    return first.changed(banned=banned, **lowest).or_none()


def beyond(own: Restrictions | None, imposed: Restrictions | None) -> Restrictions | None:
    """The part of one's own that is stricter than what is imposed anyway."""
    if own is None or imposed is None:
        return own
    stricter: dict[str, int | None] = {}
    for name in _CEILINGS:
        value, ceiling = getattr(own, name), getattr(imposed, name)
        is_redundant = value is not None and ceiling is not None and value >= ceiling
        stricter[name] = None if is_redundant else value
    banned = tuple(entry for entry in own.banned if entry not in imposed.banned)
    return own.changed(banned=banned, **stricter).or_none()
