"""One row of a table as a tank, a card, a critical or a nation."""

import json
from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from hulldown_core.documents.catalog import ANY_NATION, Card, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.effects import Slot
from hulldown_core.documents.field_specs import FieldSpec, field_specs
from hulldown_core.formats.catalog_builder import CatalogBuilder, Fields
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.spreadsheet.cells import is_ditto, parse_list, parse_names, parse_number, parse_yes_or_no
from hulldown_core.formats.spreadsheet.header import (
    REQUIRED_FIELDS,
    Header,
    kind_under,
)
from hulldown_core.formats.spreadsheet.surroundings import Surroundings
from hulldown_core.formats.spreadsheet.worksheets import IS_A_DATE, SheetRow, cell_name
from hulldown_core.formats.vocabulary import FIGURES, slot_mentioned
from hulldown_core.skirmish.wording import SLOT_NAMES
from hulldown_core.text import Message, Name, UserError, msg


class _EntryKind(NamedTuple):
    model: type[CatalogEntry]
    add: Callable[[CatalogBuilder, Fields], object]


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


class CellError(UserError):
    """A fault whose message starts with its column."""


class RowReader:
    """Takes the cells of one row as it uses them, so that it can tell the user about any that are left."""

    def __init__(self, row: SheetRow, header: Header, builder: CatalogBuilder, around: Surroundings) -> None:
        cells = row.cells
        self._row = row
        self._around = around
        self._header = header
        self._builder = builder
        self._unread = {
            field: cells[column.position] if column.position < len(cells) else "" for field, column in header.items()
        }

    def read(self) -> bool:
        """Returns whether the row was an entry, and not the catalog's name or a note."""
        kind = name_key(self._take("kind")) or self._likely_kind()
        self._drop_faulty_cells(("name", *REQUIRED_FIELDS.get(kind, ())))
        if "kind" not in self._header:  # as Hulldown's own sheets have, whose names are to come back as they went
            self._unread["name"] = " ".join(self._unread["name"].split())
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
        nation_above = self._nation_above(kind)
        if kind in ("card", "critical"):
            fields |= self._take_ability()
        if kind != "nation" and (flavour := self._take_translated("flavour")):
            fields["flavour"] = flavour
        fields |= self._take_fields(kind)
        if nation_above and "nation" not in fields:
            self._take_nation_from_above(fields, kind, nation_above)
        if kind == "card" and "slot" not in fields:
            self._take_slot_from_above(fields)
        self._note_unread_cells()
        _KINDS[kind].add(self._builder, fields)
        return True

    def _drop_faulty_cells(self, required: tuple[str, ...]) -> None:
        """One that the entry cannot do without stops the import. Any other counts as not given."""
        for field, column in self._header.items():
            if fault := self._row.faults.get(column.position):
                cell = msg("the cell {name} {cause}", name=cell_name(self._row.number, column.position), cause=fault)
                is_dated_name = field == "name" and fault == IS_A_DATE
                if field in required and not is_dated_name:
                    raise self._error(field, cell)
                if is_dated_name:
                    cause = msg("{cell:cap}.", cell=cell)
                else:
                    self._take(field)
                    cause = msg("{cell:cap}, so “{name}” is not read.", cell=cell, name=column.heading)
                self._builder.note("flagged", cause, msg("Cells that cannot be read"), cell)

    def _likely_kind(self) -> str:
        """Cards may be among the tanks, with no figures."""
        kind = kind_under(self._header)
        has_figures = any(self._unread.get(figure) for figure in FIGURES) or self._row.faults
        is_a_card = not has_figures and (self._unread.get("effect") or slot_mentioned(self._unread.get("slot", "")))
        return "card" if kind == "tank" and is_a_card else kind

    def _nation_above(self, kind: str) -> str:
        """A nation is often written once, beside the first of its tanks. An empty cell beside a card means any."""
        around = self._around
        if kind not in ("tank", "card"):
            return ""
        if "kind" in self._header or "nation" not in self._unread:
            return around.nation
        if cell := self._unread["nation"]:
            if not is_ditto(cell):
                around.see_nation(cell)
                return ""
            self._take("nation")
            return around.latest_nation or around.nation
        is_written_once = kind == "tank" and not around.repeats_nations
        return around.nation or (around.latest_nation if is_written_once else "")

    def _take_nation_from_above(self, fields: Fields, kind: str, nation: str) -> None:
        builder = self._builder
        namesake = builder.card_namesake(fields, typos=False) if kind == "card" else None
        if namesake and namesake.nation == ANY_NATION:  # which every nation's sheet may repeat
            return
        if kind == "tank" and nation != self._around.nation and builder.tank_namesake(fields):
            return  # its own is likelier than its neighbour's
        fields["nation"] = builder.nation_id(nation)
        cause = msg("{name} takes the nation that it is listed under, {nation}.", name=fields["name"], nation=nation)
        subject = msg("{a} → {b}", a=fields["name"], b=nation)
        builder.note("guessed", cause, msg("Entries that take the nation that they are listed under"), subject)

    def _take_slot_from_above(self, fields: Fields) -> None:
        slot = self._around.slot
        if slot and not self._builder.card_namesake(fields, typos=False):
            fields["slot"] = slot
            name = fields["name"]
            cause = msg("{name} takes the slot that it is listed under, {slot}.", name=name, slot=SLOT_NAMES[slot])
            subject = msg("{a} → {b}", a=name, b=SLOT_NAMES[slot])
            self._builder.note("guessed", cause, msg("Cards that take the slot that they are listed under"), subject)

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
                fields["effects"] = _parse_json(data)
            except UserError as error:
                raise self._error("effect_data", error.message) from None
        elif says_none and text:  # which is not to be borrowed
            fields["effects"] = []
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

    def _parse(self, spec: FieldSpec, cell: str) -> object:
        if spec.kind in ("whole", "number"):
            return self._parse_number(spec, cell)
        if spec.kind == "switch":
            return parse_yes_or_no(cell)
        match spec.name:
            case "nation":
                return self._builder.nation_id(cell)
            case "keywords":
                return self._parse_keywords(cell)
            case "only_on":
                return [self._builder.only_on_id(name) for name in parse_list(cell)]
            case "aliases":
                return parse_names(cell)
            case "keyword_texts":
                return _parse_json(cell)
            case "slot":
                return _parse_slot(cell)
        if not spec.options:
            return cell
        if cell.lower() not in spec.options:
            raise UserError(msg("must be {options:or}", options=list(spec.options)))
        return cell.lower()

    def _parse_keywords(self, cell: str) -> list[str]:
        """One that comes with its own text is a sister game's, whatever its name."""
        own = self._unread.get("keyword_texts", "")
        keywords = []
        for name in parse_list(cell):
            is_own = json.dumps(name, ensure_ascii=False) + ":" in own
            keywords += [self._builder.printed_keyword(name)] if is_own else self._builder.keyword_ids([name])
        return list(dict.fromkeys(keywords))

    def _parse_number(self, spec: FieldSpec, cell: str) -> float:
        number = round(parse_number(cell) * self._header[spec.name].scale, 6)
        if spec.kind == "whole" and not number.is_integer():
            raise UserError(msg("must be a whole number"))
        if not spec.least <= number <= spec.most:
            raise UserError(msg("must be from {least} to {most}", least=spec.least, most=spec.most))
        return number

    def _error(self, field: str, cause: Message) -> CellError:
        heading = self._header[field].heading if field in self._header else field
        return CellError(msg("column “{name}”: {cause}", name=heading, cause=cause))


def _parse_json(cell: str) -> object:
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        raise UserError(msg("must be as Hulldown wrote it, or empty")) from None


def _parse_slot(cell: str) -> Slot:
    if slot := slot_mentioned(cell):
        return slot
    raise UserError(msg("must be {options:or}", options=list(SLOT_NAMES.values())))
