"""Casting a campaign's factions as the sides of a mission: their names, nations and limits."""

from collections.abc import Sequence
from typing import TypeAlias

from hulldown_core.campaign.graph import seats_of
from hulldown_core.checks.restrictions import why_barred
from hulldown_core.documents import Campaign, Scenario, SkirmishScenario
from hulldown_core.documents.campaign import Chapter, Faction
from hulldown_core.documents.catalog import ANY_NATION, Catalog, TankType
from hulldown_core.documents.flick import FlickSide
from hulldown_core.documents.model import MAX_COUNT
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.restrictions import combined
from hulldown_core.documents.skirmish import SkirmishSide

Side: TypeAlias = SkirmishSide | FlickSide


def adopted(campaign: Campaign, mission: Chapter, base: Catalog) -> Chapter:
    """A mission that is new to the campaign."""
    scenario = mission.scenario
    if mission.skirmish:
        scenario = _for_rosters(campaign, mission.skirmish, base.under(campaign.catalog))
    return mission.changed(scenario=named_after_factions(campaign, scenario))


def _for_rosters(campaign: Campaign, scenario: SkirmishScenario, catalog: Catalog) -> SkirmishScenario:
    def matches(sides: Sequence[SkirmishSide]) -> int:
        pairs = zip(sides, campaign.factions, strict=True)
        return sum(bool(side.platoon.tanks) and side.platoon.nation == faction.nation for side, faction in pairs)

    # Limits that differ are part of the mission's design. Equal ones give way to the budget.
    uneven = len({platoon.limit for platoon in scenario.platoons}) > 1
    sides: list[SkirmishSide] = []
    for side, faction in zip(max(scenario.sides, scenario.sides[::-1], key=matches), campaign.factions, strict=True):
        platoon = in_nation(campaign, side.platoon, faction.nation or side.platoon.nation, catalog)
        if uneven or side.keeps_limit:
            side = side.changed(keeps_limit=True)
        else:
            platoon = platoon.changed(limit=max(campaign.carry_over.budget, platoon.points(catalog)))
        sides.append(side.changed(brings_own=True, platoon=platoon))
    return scenario.changed(sides=sides)


def _sole_sides(campaign: Campaign, scenario: Scenario) -> dict[int, Faction]:
    """The sides that are all that their faction has. Those of a team keep names of their own."""
    seats = seats_of(scenario)
    factions = dict(enumerate(campaign.factions))
    return {side: factions[seat] for side, seat in enumerate(seats) if seat in factions and seats.count(seat) == 1}


def is_named_after_factions(campaign: Campaign, scenario: Scenario) -> bool:
    return all(scenario.sides[side].name == faction.label for side, faction in _sole_sides(campaign, scenario).items())


def named_after_factions(campaign: Campaign, scenario: Scenario) -> Scenario:
    sides: list[Side] = list(scenario.sides)
    for index, faction in _sole_sides(campaign, scenario).items():
        side = _with_nation(sides[index].changed(name=faction.label), faction)
        # The id gives a side its colour. In the flick game it names the tanks too, so there it stays.
        sides[index] = side.changed(id=faction.id) if isinstance(side, SkirmishSide) else side
    return scenario.changed(sides=sides)


def following_faction(campaign: Campaign, scenario: Scenario, changed: Faction) -> Scenario:
    """The campaign still has the faction as it was."""
    sides: list[Side] = list(scenario.sides)
    for index, faction in _sole_sides(campaign, scenario).items():
        if faction.id == changed.id:
            side = _with_nation(sides[index], changed)
            sides[index] = side.changed(name=changed.label) if side.name == faction.label else side
    return scenario.changed(sides=sides)


def _with_nation(side: Side, faction: Faction) -> Side:
    """Only while it has no tanks, which would be of the old one."""
    if isinstance(side, SkirmishSide) and faction.nation and not side.platoon.tanks:
        return side.changed(platoon=side.platoon.changed(nation=faction.nation))
    return side


def in_nation(campaign: Campaign, platoon: Platoon, nation: str, catalog: Catalog) -> Platoon:
    """Each tank gives way to one of that nation, and keeps its id, so that whatever names it still holds."""
    if nation == platoon.nation:
        return platoon
    restrictions = combined(campaign.restrictions, platoon.restrictions)
    types = [
        tank for tank in catalog.tanks if tank.nation in (nation, ANY_NATION) and not why_barred(tank, restrictions)
    ]
    types.sort(key=lambda tank: tank.points)
    tanks = [_counterpart(entry, types, catalog) for entry in platoon.tanks]
    platoon = platoon.changed(name="", nation=nation, tanks=tanks)
    return platoon.changed(limit=min(max(platoon.limit, platoon.points(catalog)), MAX_COUNT))


def _counterpart(entry: TankEntry, types: list[TankType], catalog: Catalog) -> TankEntry:
    """The dearest of the types that its points would buy, or else the cheapest, with no cards."""
    affordable = [tank for tank in types if tank.points <= entry.points(catalog)] or types[:1]
    return entry.changed(type=affordable[-1].id, cards=(), picture=None, crop=None) if affordable else entry
