"""The forces that a mission is played with, which are not its samples where players bring their own."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Final, TypeAlias, TypeGuard

from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.labels import in_every_language
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.games import game_of
from hulldown_core.lab.list_maker import ListMaker, pick
from hulldown_core.text import msg

# From a mission as it is designed, to those that are played, which take turns.
Fielding: TypeAlias = Callable[[Scenario, Catalog], Sequence[Scenario]]

LISTS: Final = 20  # for each side
MEETINGS: Final = 2  # different enemies for each list
MOST_UNSPENT: Final = 0.1  # of the limit, in a sensible list
ATTEMPTS_A_LIST: Final = 4


def has_lists(scenario: Scenario) -> TypeGuard[SkirmishScenario]:
    """Whether its sides are platoons, picked from a catalog."""
    return game_of(scenario).has_platoons


def with_lists(scenario: SkirmishScenario, platoons: Sequence[Platoon]) -> SkirmishScenario:
    """Given a platoon for each side, with those in place of the samples. A side with a set force keeps it."""
    sides = [
        side.with_platoon(platoon).changed(brings_own=False) if side.brings_own else side
        for side, platoon in zip(scenario.sides, platoons, strict=True)
    ]
    return scenario.changed(sides=sides)


def spread_of_lists(scenario: Scenario, base: Catalog) -> Sequence[Scenario]:
    """With many sensible lists for each side that brings its own. They are the same whatever the seed."""
    if not has_lists(scenario) or not any(side.brings_own for side in scenario.sides):
        return [scenario]
    catalog = base.under(scenario.catalog)
    first, second = (_lists_of(scenario, side, catalog) for side in range(len(scenario.sides)))
    meetings = [(first[number], second[number - shift]) for shift in range(MEETINGS) for number in range(LISTS)]
    return [with_lists(scenario, platoons) for platoons in meetings]


def _lists_of(scenario: SkirmishScenario, index: int, catalog: Catalog) -> list[Platoon]:
    """They are of the sample's nation, if it has one, and keep any tank that a condition names."""
    side = scenario.sides[index]
    if not side.brings_own:
        return [side.platoon] * LISTS
    start = side.platoon.changed(tanks=scenario.lent_tanks(side))
    nations = [nation.id for nation in catalog.nations]
    if start.nation in nations or not nations:
        nations = [start.nation]
    lists = []
    for number in range(LISTS):
        nation = nations[number % len(nations)]
        maker = ListMaker(catalog, nation, scenario.ids)
        platoon = _sensible_list(start.changed(nation=nation), maker, Random(f"{index}:{number}"))
        entries = named_by_type(platoon.tanks[len(start.tanks) :], index, catalog)
        lists.append(platoon.changed(tanks=[*start.tanks, *entries]) if platoon.tanks else side.platoon)
    return lists


def _sensible_list(start: Platoon, maker: ListMaker, random: Random) -> Platoon:
    """Tanks while any fits, and then cards that plainly help, with few points left over."""
    for _ in range(ATTEMPTS_A_LIST):
        platoon = start
        while tanks := maker.tanks_for(platoon):
            platoon = maker.with_tank(platoon, pick(tanks, random))
        platoon = maker.filled_plainly(platoon)
        if maker.spare_points(platoon) <= MOST_UNSPENT * platoon.limit:
            break
    return platoon


def named_by_type(entries: Sequence[TankEntry], side: int, catalog: Catalog) -> list[TankEntry]:
    """So that a side's second Panther, say, is counted as one tank in whichever lists have it."""
    seen: Counter[str] = Counter()
    named = []
    for entry in entries:
        seen[entry.type] += 1
        number = seen[entry.type]
        tank = catalog.tank(entry.type)
        assert tank is not None
        name = tank.name if number == 1 else in_every_language(msg("{name} ({n})", name=tank.name, n=number))
        named.append(entry.changed(id=f"list-{side + 1}-{tank.id[:100]}-{number}", name=name))
    return named
