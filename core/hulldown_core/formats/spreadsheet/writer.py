"""A catalog, or the entries of a list, as one table that imports again with no loss."""

import json
from collections.abc import Iterator
from typing import Any, Final

from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.platoon import Platoon
from hulldown_core.formats.spreadsheet.csv_file import to_csv
from hulldown_core.skirmish.wording import card_text, critical_text
from hulldown_core.text import Language, Name, Text, render

Row = dict[str, object]
_KINDS: Final[dict[type[CatalogEntry], str]] = {Nation: "nation", TankType: "tank", Card: "card", Critical: "critical"}
_ORDER: Final = [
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
    "slot",
    "hero",
    "only_on",
    "copies",
    "damage",
    "repairable",
    "effect",
    "reads_as",
    "effect_data",
    "colour",
    "marker",
]


def catalog_csv(catalog: Catalog, name: Name, base: Catalog, language: Language) -> bytes:
    entries = (*catalog.nations, *catalog.tanks, *catalog.cards, *catalog.criticals)
    title: list[Row] = [{"kind": "catalog", **_words("name", name)}] if name else []
    return _table([_row(entry, base.under(catalog), language) for entry in entries] + title)


def platoons_csv(platoons: tuple[Platoon, ...], notes: list[Text], catalog: Catalog, language: Language) -> bytes:
    """A row for each tank and card in the list's order, so that the points add up, and then the notes."""
    nations = [_row(catalog.nation(nation), catalog, language) for nation in dict.fromkeys(p.nation for p in platoons)]
    rows = [row for platoon in platoons for row in _platoon_rows(platoon, catalog, language)]
    rows += ({"kind": "note", "name": render(note, language)} for note in notes)
    return _table(nations + rows)


def _platoon_rows(platoon: Platoon, catalog: Catalog, language: Language) -> Iterator[Row]:
    for entry in platoon.tanks:
        wares = [(entry.type, catalog.tank(entry.type)), *((card, catalog.card(card)) for card in entry.cards)]
        for id_, ware in wares:
            row = _row(ware, catalog, language) if ware else {"kind": "note", "name": id_}
            yield row | {"call_sign": render(entry.label, language)}


def _table(rows: list[Row]) -> bytes:
    used = {heading for row in rows for heading in row} | {"kind", "id", "name"}
    headings = [heading for heading in _ORDER if heading in used] + sorted(used - set(_ORDER))
    return to_csv([headings, *([row.get(heading, "") for heading in headings] for row in rows)])


def _words(heading: str, name: Name) -> Row:
    if isinstance(name, str):
        return {heading: name}
    return {heading if language == "en" else f"{heading}_{language}": words for language, words in name.items()}


def _row(entry: CatalogEntry, catalog: Catalog, language: Language) -> Row:
    row: Row = {"kind": _KINDS[type(entry)], **_words("name", entry.name)}
    for field in type(entry).model_fields.keys() - {"name", "text", "effects"}:
        row[f"{field}_mm" if field in ("length", "width") else field] = _cell(getattr(entry, field))
    if isinstance(entry, Card | Critical):
        effects = [effect.model_dump(mode="json", exclude_unset=True) for effect in entry.effects]
        wording = card_text(entry, catalog) if isinstance(entry, Card) else critical_text(entry, catalog)
        row |= _words("effect", entry.text or "")
        row |= {"effect_data": json.dumps(effects, ensure_ascii=False), "reads_as": render(wording, language)}
    return row


def _cell(value: Any) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):  # never three decimals, which could be read as thousands
        return int(value) if value.is_integer() else f"{value}0" if len(str(value).partition(".")[2]) == 3 else value
    if isinstance(value, tuple):
        plain = all(name == name.lower() and " " not in name for name in value)
        return " ".join(value) if plain else "; ".join(value) + ";"
    return value
