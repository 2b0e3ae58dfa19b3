"""Tanks, cards and criticals from the rows of a sheet. It may hold several tables, each under its header."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, Final, NamedTuple

from hulldown_core.documents.catalog import Card, Critical, Nation, TankType
from hulldown_core.documents.error_messages import together
from hulldown_core.documents.field_specs import field_specs
from hulldown_core.documents.model import Model
from hulldown_core.formats import vocabulary
from hulldown_core.formats.catalog_builder import CatalogBuilder, Fields
from hulldown_core.formats.name_index import key
from hulldown_core.formats.notes import excerpt
from hulldown_core.formats.spreadsheet.worksheets import Worksheet, known_headings
from hulldown_core.formats.vocabulary import FIGURES
from hulldown_core.skirmish.wording import SLOT_NAMES
from hulldown_core.text import Message, Name, Text, UserError, msg

_MODELS: Final[dict[str, type[Model]]] = {"tank": TankType, "card": Card, "critical": Critical, "nation": Nation}
_NEEDS: Final = {"tank": ("points", *FIGURES), "card": ("points",), "critical": ("copies", "damage"), "nation": ()}
_NO_ABILITY: Final = ("", "none", "ninguno", "ninguna", "nada")
_blanks = cache(field_specs)


class SheetColumn(NamedTuple):
    number: int
    heading: str
    millimetres: float


class _Faulty(UserError):
    """It names its own row and column."""


def read_grid(grid: Worksheet, file: str, intake: CatalogBuilder, tick: Callable[[], object]) -> int:
    """Returns how many entries it held. Raises UserError with the row, the column and the cause of its faults."""
    header: dict[str, SheetColumn] = {}
    faults: list[Message] = []
    width = count = 0
    for number, cells in grid.rows:
        tick()
        row: Text = (
            msg("sheet “{sheet}”, row {n}", sheet=grid.sheet, n=number) if grid.sheet else msg("row {n}", n=number)
        )
        intake.place = msg("{parts:,}", parts=[file, row]) if file else row
        try:
            if known_headings(cells) and not (header and any(cell.isdigit() for cell in cells)):
                header, width = {}, len(cells)
                header = _header(cells, intake)
            elif not header or sum(map(bool, cells)) == 1 or key(next(filter(None, cells))) in ("total", "totals"):
                intake.note("skipped", msg("“{text}” is not an entry.", text=excerpt(" ".join(cells))))
            elif len(cells) > width:
                raise UserError(msg("it has more cells than the header; a comma in a number or a name needs quotes"))
            else:
                count += _Row(cells, header, intake).read()
        except _Faulty as error:
            faults.append(msg("{parts:,}", parts=[row, error.message]))
        except UserError as error:
            faults.append(msg("{place}: {cause}", place=row, cause=error.message))
    if faults:
        raise together(faults)
    return count


def _header(cells: list[str], intake: CatalogBuilder) -> dict[str, SheetColumn]:
    header: dict[str, SheetColumn] = {}
    named = [vocabulary.field_named(cell) for cell in cells]
    for index, (cell, (field, millimetres)) in enumerate(zip(cells, named, strict=True)):
        if not field and (like := vocabulary.field_like(cell)) and (like, 1) not in named and like not in header:
            field = like
            intake.note("guessed", msg("The column “{text}” is read as “{name}”.", text=cell, name=field))
        if field is None:
            intake.note("skipped", msg("Column {n}, “{text}”, is not one that is known.", n=index + 1, text=cell))
        elif field in header:
            raise UserError(msg("the columns “{a}” and “{b}” mean the same", a=header[field].heading, b=cell))
        else:
            header[field] = SheetColumn(index, cell, millimetres)
    needed = ("name", *(() if "kind" in header else _NEEDS[_kind_of(header)]))
    if missing := [field for field in needed if field not in header]:
        raise UserError(msg("the header has no column for {names}", names=missing))
    return header


def _kind_of(header: dict[str, SheetColumn]) -> str:
    if sum(figure in header for figure in FIGURES) > 1:
        return "tank"
    return "critical" if {"copies", "damage"} & header.keys() and "points" not in header else "card"


class _Row:
    def __init__(self, cells: list[str], header: dict[str, SheetColumn], intake: CatalogBuilder) -> None:
        self._header, self._intake = header, intake
        self._cells = {field: cells[at.number] if at.number < len(cells) else "" for field, at in header.items()}

    def _fault(self, field: str, cause: Message) -> _Faulty:
        heading = self._header[field].heading if field in self._header else field
        return _Faulty(msg("column “{name}”: {cause}", name=heading, cause=cause))

    def _words(self, field: str) -> Name:
        """With its translations, if it has columns for any."""
        plain = self._cells.pop(field, "")
        others = {name[-2:]: self._cells.pop(name) for name in list(self._cells) if name[:-3] == field}
        if others := {language: words for language, words in others.items() if words}:
            return ({"en": plain} if plain else {}) | others
        return plain

    def read(self) -> bool:
        cells, intake = self._cells, self._intake
        kind = key(cells.pop("kind", "")) or _kind_of(self._header)
        fields: Fields = {"name": self._words("name")}
        if kind == "catalog":
            intake.name = fields["name"]
            return False
        if kind == "note":
            intake.note("skipped", msg("“{text}” is not an entry.", text=fields["name"]))
            return False
        if kind not in _MODELS:
            raise self._fault("kind", msg("must be {options:or}", options=list(_MODELS)))
        if not fields["name"]:
            raise self._fault("name", msg("is empty"))
        if kind in ("card", "critical"):
            fields |= self._ability()
        for field in _blanks(_MODELS[kind]):
            if (
                field in _NEEDS[kind]
                or cells.get(field)
                or (field in cells and field in ("keywords", "only_on", "hero"))
            ):
                try:
                    fields[field] = self._value(kind, field, cells.pop(field, ""))
                except UserError as error:
                    raise self._fault(field, error.message) from None
        for field, cell in cells.items():
            if cell and field not in ("reads_as", "call_sign"):
                cause = msg("The column “{name}” does not apply to such an entry.", name=self._header[field].heading)
                intake.note("skipped", cause)
        adders = {"tank": intake.add_tank, "card": intake.add_card, "critical": intake.add_critical}
        adders.get(kind, intake.add_nation)(fields)
        return True

    def _ability(self) -> Fields:
        text, data = self._words("effect"), self._cells.pop("effect_data", "")
        fields: Fields = (
            {} if isinstance(text, str) and key(text) in _NO_ABILITY and not (data and text) else {"text": text}
        )
        try:
            return fields | ({"effects": json.loads(data)} if data else {})
        except (ValueError, RecursionError):
            raise self._fault("effect_data", msg("must be as Hulldown wrote it, or empty")) from None

    def _value(self, kind: str, field: str, cell: str) -> Any:
        blank, intake = _blanks(_MODELS[kind])[field], self._intake
        if blank.kind in ("whole", "number"):
            number = round(vocabulary.number_in(cell) * self._header[field].millimetres, 6)
            if blank.kind == "whole" and not number.is_integer():
                raise UserError(msg("must be a whole number"))
            if not blank.least <= number <= blank.most:
                raise UserError(msg("must be from {least} to {most}", least=blank.least, most=blank.most))
            return number
        if blank.kind == "switch":
            return vocabulary.is_yes(cell)
        match field:
            case "nation":
                return intake.nation(cell)
            case "keywords":
                return intake.keywords(vocabulary.listed(cell))
            case "only_on":
                return [intake.host(name) for name in vocabulary.listed(cell)]
            case "slot":
                if slot := vocabulary.slot_named(cell):
                    return slot
                raise UserError(msg("must be {options:or}", options=list(SLOT_NAMES.values())))
        if blank.options and cell.lower() not in blank.options:
            raise UserError(msg("must be {options:or}", options=list(blank.options)))
        return cell.lower() if blank.options else cell
