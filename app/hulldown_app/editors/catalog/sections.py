"""The tabs of the catalog editor, and the columns of each."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Final, NamedTuple

from hulldown_core.documents.catalog import (
    ANY_NATION,
    Card,
    Catalog,
    CatalogEntry,
    Critical,
    Nation,
    OwnTerrain,
    Section,
    TankType,
)
from hulldown_core.skirmish.wording import card_text, critical_text, slot_title
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Message, Text, msg


class EntryColumn(NamedTuple):
    """One column of the table of entries. A figure sorts as a number."""

    heading: Message
    cell: Callable[[Any, Catalog], Text | int | None]
    width: int  # pixels; 0 takes a share of the spare room
    tip: Text = ""


class SectionTab(NamedTuple):
    """One of a catalog's lists of entries."""

    title: Message
    section: Section
    model: type[CatalogEntry]
    columns: tuple[EntryColumn, ...]


def _figure(field: str, heading: Message, tip: Text = "", width: int = 42) -> EntryColumn:
    read = attrgetter(field)
    return EntryColumn(heading, lambda entry, _: read(entry), width, tip)


def _nation(entry: TankType | Card, catalog: Catalog) -> Text:
    return msg("Any nation") if entry.nation == ANY_NATION else catalog.nation(entry.nation).name


def _switch(field: str, heading: Message) -> EntryColumn:
    return EntryColumn(heading, lambda entry, _: "✓" if getattr(entry.kind, field) else "", 104)


_NAME: Final = EntryColumn(msg("Name"), lambda entry, _: entry.name, 0)
_NATION: Final = EntryColumn(msg("Nation"), _nation, 110)
_POINTS: Final = _figure("points", msg("Pts"), msg("Points"))

TABS: Final = (
    SectionTab(
        msg("Tanks"),
        "tanks",
        TankType,
        (
            _NAME,
            _NATION,
            _POINTS,
            _figure("initiative", msg("Ini"), msg("Initiative")),
            _figure("attack", msg("Att"), msg("Attack")),
            _figure("defence", msg("Def"), msg("Defence")),
            _figure("hull", msg("Hull"), width=52),
            _figure("year", msg("Year"), msg("In service from"), 50),
        ),
    ),
    SectionTab(
        msg("Cards"),
        "cards",
        Card,
        (
            _NAME,
            _NATION,
            EntryColumn(msg("Slot"), lambda card, _: slot_title(card), 96),
            _POINTS,
            EntryColumn(msg("Ability"), card_text, 0),
        ),
    ),
    SectionTab(
        msg("Criticals"),
        "criticals",
        Critical,
        (
            _NAME,
            _figure("copies", msg("Copies"), width=66),
            _figure("damage", msg("Damage"), width=72),
            EntryColumn(msg("Ability"), critical_text, 0),
        ),
    ),
    SectionTab(
        msg("Nations"),
        "nations",
        Nation,
        (
            _NAME,
            EntryColumn(msg("Tanks"), lambda own, catalog: sum(tank.nation == own.id for tank in catalog.tanks), 80),
        ),
    ),
    SectionTab(
        msg("Terrain"),
        "terrain",
        OwnTerrain,
        (
            _NAME,
            EntryColumn(msg("It is like"), lambda entry, _: TERRAIN_KINDS[entry.like].name, 100),
            _switch("blocks_sight", msg("Hides")),
            _switch("gives_cover", msg("Gives cover")),
            _switch("passable", msg("Passable")),
        ),
    ),
)
