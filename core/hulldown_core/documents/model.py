"""What every part of a file shares: it is immutable, it keeps fields it does not know, and it has limits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Final, Protocol, Self, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from hulldown_core.art.paints import PAINTS
from hulldown_core.documents.error_messages import describe, together
from hulldown_core.documents.limits import MAX_PICTURE
from hulldown_core.geometry import Polygon, is_simple
from hulldown_core.text import Name, UserError, msg

VERSION: Final = 1
MAX_LENGTH = 100_000
MAX_COUNT = 100_000
MAX_VERTICES = 500


class Model(BaseModel):
    """The base of every part of a file."""

    model_config = ConfigDict(frozen=True, extra="allow", allow_inf_nan=False, defer_build=True)

    @classmethod
    def validated(cls, fields: Mapping[str, object]) -> Self:
        """Raises UserError."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise together(describe(error, fields)) from None

    def changed(self, **changes: object) -> Self:
        """A copy with some fields replaced. Unlike `model_copy`, it is validated; None clears an optional field.

        The values are whatever a file could hold, and validation checks them, so they have no static type.
        """
        given = self.given() | changes
        for name, value in changes.items():
            if value is None and type(self).model_fields[name].default is None:
                del given[name]
        try:
            return self.model_validate(given)
        except ValidationError as error:
            raise together(describe(error, dict.fromkeys(changes))) from None

    def given(self) -> dict[str, object]:
        """The fields that were set, and not left at their defaults."""
        return {name: value for name, value in self if name in self.model_fields_set}


def unknown_fields(value: object, place: str = "") -> Iterator[str]:
    """The place of each field that this version keeps without understanding it."""
    if isinstance(value, Model):
        known = type(value).model_fields
        for name, part in value:
            inner = f"{place}.{name}" if place else name
            if name in known:
                yield from unknown_fields(part, inner)
            else:
                yield inner
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from unknown_fields(part, f"{place}.{key}")
    elif isinstance(value, tuple):
        for index, part in enumerate(value):
            yield from unknown_fields(part, f"{place}[{index}]")


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=_HasId)


def with_item(items: Iterable[Item], *new: Item) -> tuple[Item, ...]:
    """With each new item in place of the one that has its id, or added at the end."""
    by_id = {item.id: item for item in (*items, *new)}
    return tuple(by_id.values())


def require_unique(ids: Iterable[str]) -> None:
    for repeated, count in Counter(ids).items():
        if count > 1:
            raise UserError(msg("the id “{id}” is used more than once", id=repeated))


def fresh_id(stem: str, taken: Iterable[str]) -> str:
    used = set(taken)
    number = 1
    while f"{stem}-{number}" in used:
        number += 1
    return f"{stem}-{number}"


def _words(value: object) -> object:
    # macOS and some editors store "ñ" as two characters, which a PDF would draw apart.
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict) and all(isinstance(words, str) for words in value.values()):
        return {language: _words(words) for language, words in value.items()}
    raise UserError(msg("must be text, or one text for each language"))


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise UserError(msg("must be a number"))
    return value


def _simple(outline: Polygon) -> Polygon:
    if not is_simple(outline):
        raise UserError(msg("the outline crosses itself, or encloses nothing"))
    return outline


def _paint(name: str) -> str:
    if name not in PAINTS and not re.fullmatch(r"#[0-9a-fA-F]{6}", name):
        raise UserError(msg("must be a colour such as #7c8350, or one of {paints:,}", paints=list(PAINTS)))
    return name


Id: TypeAlias = Annotated[str, Field(min_length=1, max_length=200)]
DataUrl: TypeAlias = Annotated[str, Field(max_length=MAX_PICTURE)]  # a picture, carried in the file
Words: TypeAlias = Annotated[Name, BeforeValidator(_words)]
Number: TypeAlias = Annotated[float, BeforeValidator(_not_a_switch)]
Whole: TypeAlias = Annotated[int, BeforeValidator(_not_a_switch)]
Count: TypeAlias = Annotated[Whole, Field(ge=0, le=MAX_COUNT)]
Positive: TypeAlias = Annotated[Whole, Field(ge=1, le=MAX_COUNT)]
Figure: TypeAlias = Annotated[Whole, Field(ge=0, le=30)]
Year: TypeAlias = Annotated[Whole, Field(ge=1, le=9999)]
Coordinate: TypeAlias = Annotated[Number, Field(ge=-MAX_LENGTH, le=MAX_LENGTH)]
Length: TypeAlias = Annotated[Number, Field(ge=1, le=MAX_LENGTH)]
PaintName: TypeAlias = Annotated[str, AfterValidator(_paint)]
Outline: TypeAlias = Annotated[
    tuple[tuple[Coordinate, Coordinate], ...],
    Field(min_length=3, max_length=MAX_VERTICES, fail_fast=True),
    AfterValidator(_simple),
]
Polyline: TypeAlias = Annotated[
    tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=2, max_length=MAX_VERTICES, fail_fast=True)
]
