"""Making entries of one's own, and keeping them in a catalog file that lies over the bundled catalog."""

import re
from collections.abc import Iterable, Mapping
from typing import Final, Literal, TypeAlias

from hulldown_core.documents import CatalogFile
from hulldown_core.documents.catalog import (
    ANY_NATION,
    Card,
    Catalog,
    CatalogEntry,
    Critical,
    E,
    OwnTerrain,
    Section,
    TankType,
)
from hulldown_core.documents.model import fresh_id, with_item
from hulldown_core.skirmish.looks import look_of
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Name, folded, render

Origin: TypeAlias = Literal["own", "changed", "bundled"]

_LONGEST_SLUG: Final = 150
_BLANKS: Final[dict[type[CatalogEntry], dict[str, object]]] = {
    TankType: {
        "nation": ANY_NATION,
        "points": 20,
        "initiative": 5,
        "attack": 4,
        "defence": 1,
        "hull": 5,
        "crew_slots": 4,
    },
    Card: {"slot": "equipment", "points": 1},
    Critical: {"copies": 1, "damage": 1},
    OwnTerrain: {"like": next(iter(TERRAIN_KINDS))},
}


def slug(name: Name) -> str:
    """An id made from a name."""
    words = folded(render(name, "en")).replace("'", "")
    return re.sub(r"[\W_]+", "-", words).strip("-")[:_LONGEST_SLUG] or "entry"


def with_own_id(entry: E, catalogs: Iterable[Catalog]) -> E:
    """One from its name, since a numbered one would be taken for another club's entry of that number."""
    taken = set(TERRAIN_KINDS)
    for catalog in catalogs:
        for entries in catalog.sections().values():
            taken.update(other.id for other in entries)
    stem = slug(entry.name)
    return entry.changed(id=fresh_id(stem, taken) if stem in taken else stem)


def blank_entry(model: type[E], name: Name) -> E:
    """With middling figures, and no id of its own yet."""
    return model.validated({"id": "new", "name": name, **_BLANKS.get(model, {})})


def copy_of(entry: E, name: Name, catalog: Catalog) -> E:
    """Under a new name, and still with the old id. A tank keeps its looks, and not its other names."""
    if isinstance(entry, TankType):
        likeness = look_of(entry, catalog).profile.id
        return entry.changed(name=name, aliases=(), looks_like=likeness if catalog.tank(likeness) else None)
    return entry.changed(name=name)


def origin(entry: CatalogEntry, bundled: CatalogEntry | None) -> Origin:
    """`bundled` is the bundled entry that has its id."""
    if bundled is None:
        return "own"
    return "bundled" if dict(entry) == dict(bundled) else "changed"


def _own(file: CatalogFile, section: Section, base: Catalog) -> tuple[CatalogEntry, ...]:
    """A critical deck counts whole, so a change to one card takes in the rest."""
    catalog = base.under(file) if section == "criticals" else file
    return catalog.sections()[section]


def with_entry(file: CatalogFile, section: Section, entry: CatalogEntry, base: Catalog) -> CatalogFile:
    return with_all(file, {section: [entry]}, base)


def with_all(file: CatalogFile, entries: Mapping[Section, list[CatalogEntry]], base: Catalog) -> CatalogFile:
    return file.changed(**{section: with_item(_own(file, section, base), *new) for section, new in entries.items()})


def without_entry(file: CatalogFile, section: Section, entry_id: str, base: Catalog) -> CatalogFile:
    """Outside the critical deck, a bundled entry of that id then shows again."""
    return file.changed(**{section: [entry for entry in _own(file, section, base) if entry.id != entry_id]})


def own_entries(file: CatalogFile, base: Catalog) -> dict[Section, list[CatalogEntry]]:
    """Those that it adds to the bundled ones, or changes."""
    found: dict[Section, list[CatalogEntry]] = {}
    for section, entries in base.under(file).sections().items():
        bundled = {entry.id: entry for entry in base.sections()[section]}
        if own := [entry for entry in entries if origin(entry, bundled.get(entry.id)) != "bundled"]:
            found[section] = own
    return found
