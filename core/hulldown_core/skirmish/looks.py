"""Which profile and paint a type of tank wears: its own, those chosen for it, or the likeliest."""

import re
from collections.abc import Iterable
from typing import Final

from hulldown_core.art.paints import Paint, paint_named
from hulldown_core.art.paths import Drawing, mix
from hulldown_core.art.profiles import Look, Profile
from hulldown_core.art.tanks import ANY_TANK
from hulldown_core.art.top_view import TopView, top_view
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.text import Name, folded

# How much it matters to a likeness that only one of two tanks has the keyword.
_SHOWS: Final = {"wheeled": 200, "assault-gun": 100, "big-gun": 10, "heavy": 8}
_DUST: Final = "#9a9a80"


def likenesses(catalog: Catalog) -> list[TankType]:
    """The tanks that have a profile of their own, and so those that another may look like."""
    profiles = catalog.gallery.profiles()
    return [tank for tank in catalog.tanks if tank.id in profiles]


def look_of(tank: TankType, catalog: Catalog) -> Look:
    """The catalog is the bundled one, or any that lies over it."""
    profile = _profile(tank, catalog)
    original = catalog.tank(profile.id)
    at_home = original is not None and original.nation == tank.nation
    if tank.paint:
        paint = paint_named(tank.paint)
    elif at_home:
        paint = paint_named(profile.paint)
    else:
        paint = national_paint(tank.nation, catalog)
    return Look(profile, paint, starred=at_home)


def portrait(tank: TankType, catalog: Catalog, colour: str) -> Drawing:
    """From above, in its side's colour."""
    return from_above(tank, catalog, colour).turned()


def from_above(tank: TankType, catalog: Catalog, colour: str) -> TopView:
    return top_view(_profile(tank, catalog), tank.length, tank.width, colour)


def _profile(tank: TankType, catalog: Catalog) -> Profile:
    profiles = catalog.gallery.profiles()
    if chosen := profiles.get(tank.looks_like or "") or profiles.get(tank.id):
        return chosen
    candidates = likenesses(catalog)
    if not candidates:
        return ANY_TANK

    # In a spreadsheet, people give a likeness by its name.
    own_names = spellings([tank.looks_like] if tank.looks_like else [tank.name, tank.id, *tank.aliases])

    def likeness(other: TankType) -> tuple[int, float]:
        names = spellings([other.name, other.id, *other.aliases, *profiles[other.id].stands_for])
        shared = [len(name) for name in names if any(name in own for own in own_names)]
        return max(shared, default=0), -_difference(tank, other)

    return profiles[max(candidates, key=likeness).id]


def spellings(names: Iterable[Name]) -> list[str]:
    """Each as its words and numbers between spaces, so that "T34/85" is in "T-34-85 (1944)" but "M10" not in "M103"."""
    spellings = []
    for name in names:
        for words in [name] if isinstance(name, str) else name.values():
            if found := re.findall(r"\d+|[^\W\d_]+", folded(words)):
                spellings.append(f" {' '.join(found)} ")
    return spellings


def _difference(tank: TankType, other: TankType) -> float:
    difference: float = sum(
        weight for word, weight in _SHOWS.items() if (word in tank.keywords) != (word in other.keywords)
    )
    difference += 40 * ((tank.turret == "open") != (other.turret == "open"))
    difference += 25 * (tank.nation != other.nation)
    difference += 2 * abs(tank.attack - other.attack) + 2 * abs(tank.hull - other.hull)
    return difference + (abs(tank.length - other.length) + abs(tank.width - other.width)) / 2


def national_paint(nation: str, catalog: Catalog) -> Paint:
    """That of the nation's first tank with a profile, or else its own colour, weathered."""
    for tank in likenesses(catalog):
        if tank.nation == nation:
            return paint_named(catalog.gallery.profiles()[tank.id].paint)
    return paint_named(mix(catalog.nation(nation).colour, _DUST, 0.4))
