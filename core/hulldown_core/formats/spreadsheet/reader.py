"""Tanks, cards and criticals from the rows of a sheet. It may hold several tables, each under its header."""

import json
from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from hulldown_core.documents.catalog import Card, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.effects import Slot
from hulldown_core.documents.error_messages import together
from hulldown_core.documents.field_specs import FieldSpec, field_specs
from hulldown_core.formats.catalog_builder import CatalogBuilder, Fields
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.notes import excerpt
from hulldown_core.formats.spreadsheet.cells import parse_list, parse_number, parse_yes_or_no
from hulldown_core.formats.spreadsheet.header import REQUIRED_FIELDS, Header, kind_under, read_header
from hulldown_core.formats.spreadsheet.worksheets import Worksheet, header_score
from hulldown_core.formats.vocabulary import slot_mentioned
from hulldown_core.skirmish.wording import SLOT_NAMES
from hulldown_core.text import Message, Name, UserError, msg


class _EntryKind(NamedTuple):
    model: type[CatalogEntry]
    add: Callable[[CatalogBuilder, Fields], None]


_KINDS: Final = {
    "tank": _EntryKind(TankType, CatalogBuilder.add_tank),
    "card": _EntryKind(Card, CatalogBuilder.add_card),
    "critical": _EntryKind(Critical, CatalogBuilder.add_critical),
    "nation": _EntryKind(Nation, CatalogBuilder.add_nation),
}
_NO_ABILITY: Final = ("", "none", "ninguno", "ninguna", "nada")
_EMPTY_MEANS_NONE: Final = ("keywords", "only_on", "hero")  # any other empty cell is borrowed or guessed
_EXPORT_ONLY: Final = ("reads_as", "call_sign")
_field_specs = cache(field_specs)


class _CellError(UserError):
    """A fault whose message starts with its column."""


def read_worksheet(worksheet: Worksheet, file_name: str, builder: CatalogBuilder, tick: Callable[[], object]) -> int:
    """Returns how many entries it held. Raises UserError with the row, the column and the cause of its faults."""
    header: Header = {}
    header_width = 0
    faults: list[Message] = []
    entries = 0
    for number, cells in worksheet.rows:
        tick()
        row = _row_name(worksheet, number)
        builder.place = msg("{parts:,}", parts=[file_name, row]) if file_name else row
        try:
            if _is_header(cells, in_table=bool(header)):
                header = {}  # so that the rows under a faulty header are not read by the one before
                header = read_header(cells, builder)
                header_width = len(cells)
            elif not header or _is_caption_or_total(cells):
                builder.note("skipped", msg("“{text}” is not an entry.", text=excerpt(" ".join(cells))))
            elif len(cells) > header_width:
                raise UserError(msg("it has more cells than the header; a comma in a number or a name needs quotes"))
            elif _RowReader(cells, header, builder).read():
                entries += 1
        except _CellError as error:
            faults.append(msg("{parts:,}", parts=[row, error.message]))
        except UserError as error:
            faults.append(msg("{place}: {cause}", place=row, cause=error.message))
    if faults:
        raise together(faults)
    return entries


def _row_name(worksheet: Worksheet, number: int) -> Message:
    if worksheet.title:
        return msg("sheet “{sheet}”, row {n}", sheet=worksheet.title, n=number)
    return msg("row {n}", n=number)


def _is_header(cells: list[str], in_table: bool) -> bool:
    """Within a table, a row with a number in it is an entry, whatever its words."""
    if in_table and any(cell.isdigit() for cell in cells):
        return False
    return header_score(cells) > 0


def _is_caption_or_total(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 or name_key(filled[0]) in ("total", "totals")


class _RowReader:
    """Takes the cells of one row as it uses them, so that it can tell the user about any that are left."""

    def __init__(self, cells: list[str], header: Header, builder: CatalogBuilder) -> None:
        self._header = header
        self._builder = builder
        self._unread = {
            field: cells[column.position] if column.position < len(cells) else "" for field, column in header.items()
        }

    def read(self) -> bool:
        """Returns whether the row was an entry, and not the catalog's name or a note."""
        kind = name_key(self._take("kind")) or kind_under(self._header)
        name = self._take_translated("name")
        if kind == "catalog":
            self._builder.name = name
            return False
        if kind == "note":
            self._builder.note("skipped", msg("“{text}” is not an entry.", text=name))
            return False
        if kind not in _KINDS:
            raise self._error("kind", msg("must be {options:or}", options=list(_KINDS)))
        if not name:
            raise self._error("name", msg("is empty"))

        fields: Fields = {"name": name}
        if kind in ("card", "critical"):
            fields |= self._take_ability()
        fields |= self._take_fields(kind)
        self._note_unread_cells()
        _KINDS[kind].add(self._builder, fields)
        return True

    def _take(self, field: str) -> str:
        return self._unread.pop(field, "")

    def _take_translated(self, field: str) -> Name:
        """The text with its translations, if it has any in columns such as `name_es`."""
        english = self._take(field)
        translations = {}
        for column in list(self._unread):
            stem, language = column[:-3], column[-2:]
            if stem == field and (text := self._take(column)):
                translations[language] = text
        if not translations:
            return english
        return {"en": english} | translations if english else translations

    def _take_ability(self) -> Fields:
        """Its prose as `text`, and as `effects` the data that Hulldown's own sheets have."""
        text = self._take_translated("effect")
        data = self._take("effect_data")
        fields: Fields = {}
        says_none = isinstance(text, str) and name_key(text) in _NO_ABILITY
        if not says_none or (data and text):
            fields["text"] = text
        if data:
            try:
                fields["effects"] = json.loads(data)
            except (ValueError, RecursionError):
                raise self._error("effect_data", msg("must be as Hulldown wrote it, or empty")) from None
        return fields

    def _take_fields(self, kind: str) -> Fields:
        fields: Fields = {}
        for field, spec in _field_specs(_KINDS[kind].model).items():
            cell = self._unread.get(field)
            is_given = cell or (cell == "" and field in _EMPTY_MEANS_NONE)
            if is_given or field in REQUIRED_FIELDS[kind]:
                try:
                    fields[field] = self._parse(spec, self._take(field))
                except UserError as error:
                    raise self._error(field, error.message) from None
        return fields

    def _note_unread_cells(self) -> None:
        for field, cell in self._unread.items():
            if cell and field not in _EXPORT_ONLY:
                cause = msg("The column “{name}” does not apply to such an entry.", name=self._header[field].heading)
                self._builder.note("skipped", cause)

    def _parse(self, spec: FieldSpec, cell: str) -> float | bool | str | list[str]:
        if spec.kind in ("whole", "number"):
            return self._parse_number(spec, cell)
        if spec.kind == "switch":
            return parse_yes_or_no(cell)
        match spec.name:
            case "nation":
                return self._builder.nation_id(cell)
            case "keywords":
                return self._builder.keyword_ids(parse_list(cell))
            case "only_on":
                return [self._builder.only_on_id(name) for name in parse_list(cell)]
            case "slot":
                return _parse_slot(cell)
        if not spec.options:
            return cell
        if cell.lower() not in spec.options:
            raise UserError(msg("must be {options:or}", options=list(spec.options)))
        return cell.lower()

    def _parse_number(self, spec: FieldSpec, cell: str) -> float:
        number = round(parse_number(cell) * self._header[spec.name].scale, 6)
        if spec.kind == "whole" and not number.is_integer():
            raise UserError(msg("must be a whole number"))
        if not spec.least <= number <= spec.most:
            raise UserError(msg("must be from {least} to {most}", least=spec.least, most=spec.most))
        return number

    def _error(self, field: str, cause: Message) -> _CellError:
        heading = self._header[field].heading if field in self._header else field
        return _CellError(msg("column “{name}”: {cause}", name=heading, cause=cause))


def _parse_slot(cell: str) -> Slot:
    if slot := slot_mentioned(cell):
        return slot
    raise UserError(msg("must be {options:or}", options=list(SLOT_NAMES.values())))
