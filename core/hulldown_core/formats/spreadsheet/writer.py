"""A catalog, or the entries of a list, as one table that imports again with no loss."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Final, TypeAlias

from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.platoon import Platoon
from hulldown_core.formats.spreadsheet.csv_file import to_csv
from hulldown_core.skirmish.wording import card_text, critical_text
from hulldown_core.text import Language, Name, Text, render

Row: TypeAlias = dict[str, object]  # each cell by its heading
_KINDS: Final[dict[type[CatalogEntry], str]] = {Nation: "nation", TankType: "tank", Card: "card", Critical: "critical"}
_OF_SISTER_GAMES: Final = ("from_game", "keyword_texts", "slot_name", "slot_size")  # columns only where they are used
_COLUMN_ORDER: Final = [
    "kind",
    "id",
    "name",
    "call_sign",
    "nation",
    "points",
    "initiative",
    "attack",
    "defence",
    "hull",
    "crew_slots",
    "keywords",
    "length_mm",
    "width_mm",
    "turret",
    "looks_like",
    "paint",
    "year",
    "aliases",
    "slot",
    "hero",
    "only_on",
    "copies",
    "damage",
    "repairable",
    "effect",
    "reads_as",
    "effect_data",
    "flavour",
    "colour",
    "marker",
]


def catalog_csv(catalog: Catalog, name: Name, base: Catalog, language: Language, semicolons: bool = False) -> bytes:
    """A row for each entry, and then one for the catalog's name."""
    merged = base.under(catalog)
    entries = (*catalog.nations, *catalog.tanks, *catalog.cards, *catalog.criticals)
    rows = [_entry_row(entry, merged, language) for entry in entries]
    if name:
        rows.append({"kind": "catalog", **_translated_cells("name", name)})
    return _table(rows, semicolons)


def platoons_csv(
    platoons: tuple[Platoon, ...], notes: list[Text], catalog: Catalog, language: Language, semicolons: bool = False
) -> bytes:
    """A row for each tank and card in the list's order, so that the points add up, and then the notes."""
    nations = dict.fromkeys(platoon.nation for platoon in platoons)
    rows = [_entry_row(catalog.nation(nation), catalog, language) for nation in nations]
    for platoon in platoons:
        rows += _platoon_rows(platoon, catalog, language)
    rows += [_note_row(render(note, language)) for note in notes]
    return _table(rows, semicolons)


def _platoon_rows(platoon: Platoon, catalog: Catalog, language: Language) -> Iterator[Row]:
    def row(id_: str, entry: TankType | Card | None) -> Row:
        return _entry_row(entry, catalog, language) if entry else _note_row(id_)

    for number, tank in enumerate(platoon.tanks, 1):
        call_sign = {"call_sign": render(tank.label_at(number), language)}
        yield row(tank.type, catalog.tank(tank.type)) | call_sign
        for card in tank.cards:
            yield row(card, catalog.card(card)) | call_sign


def _table(rows: list[Row], semicolons: bool) -> bytes:
    """With only the columns that are used. Translations come last."""
    used = {"kind", "id", "name"}.union(*rows)
    headings = [heading for heading in _COLUMN_ORDER if heading in used]
    headings += sorted(used.difference(_COLUMN_ORDER))
    lines: list[Sequence[object]] = [headings]
    for row in rows:
        lines.append([row.get(heading, "") for heading in headings])
    return to_csv(lines, semicolons)


def _note_row(text: str) -> Row:
    return {"kind": "note", "name": text}


def _entry_row(entry: CatalogEntry, catalog: Catalog, language: Language) -> Row:
    row: Row = {"kind": _KINDS[type(entry)], **_translated_cells("name", entry.name)}
    for field, value in entry:
        if field in ("length", "width"):
            row[f"{field}_mm"] = _cell(value)
        elif field == "aliases":
            row[field] = " ".join(f"{alias};" for alias in value)
        elif field == "flavour":
            row |= _translated_cells(field, value) if value else {}
        elif field in _OF_SISTER_GAMES:
            if value:
                row[field] = json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value
        elif field not in ("name", "text", "effects"):
            row[field] = _cell(value)
    if isinstance(entry, Card | Critical):
        row |= _ability_cells(entry, catalog, language)
    return row


def _ability_cells(entry: Card | Critical, catalog: Catalog, language: Language) -> Row:
    effects = [effect.model_dump(mode="json", exclude_unset=True) for effect in entry.effects]
    wording = card_text(entry, catalog) if isinstance(entry, Card) else critical_text(entry, catalog)
    return {
        **_translated_cells("effect", entry.text or ""),
        "effect_data": json.dumps(effects, ensure_ascii=False),
        "reads_as": render(wording, language),
    }


def _translated_cells(heading: str, name: Name) -> Row:
    """English goes under the heading itself, and Spanish under one such as `name_es`."""
    if isinstance(name, str):
        return {heading: name}
    return {heading if language == "en" else f"{heading}_{language}": text for language, text in name.items()}


def _cell(value: object) -> object:
    match value:
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return int(value)
        case float():
            decimals = str(value).partition(".")[2]
            return Decimal(f"{value}0") if len(decimals) == 3 else value  # three could be read as thousands
        case tuple():
            all_ids = all(name == name.lower() and " " not in name for name in value)
            return " ".join(value) if all_ids else "; ".join(value) + ";"
    return value
