"""The way out of each issue in which something that a designer has set cannot apply to players' own platoons."""

from collections.abc import Callable, Mapping
from statistics import median_low
from typing import Final, NamedTuple, TypeVar

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import Reserves, SkirmishSide
from hulldown_core.geometry import Shape, box
from hulldown_core.text import Message, msg

T = TypeVar("T")


class SideRemedy(NamedTuple):
    """A button's words, and the side as it would leave it."""

    words: Message
    mend: Callable[[SkirmishScenario, SkirmishSide, Catalog], SkirmishSide]


def _without_samples(scenario: SkirmishScenario, side: SkirmishSide, by_tank: Mapping[str, T]) -> dict[str, T]:
    samples = {entry.id for entry in scenario.sample_tanks(side)}
    return {tank: value for tank, value in by_tank.items() if tank not in samples}


def _as_reserves(scenario: SkirmishScenario, side: SkirmishSide, catalog: Catalog) -> SkirmishSide:
    """The same share of the points, to a hundredth below, on the turn by which half of the tanks were due."""
    points = {entry.id: max(0, entry.points(catalog)) for entry in side.platoon.tanks}
    kept = _without_samples(scenario, side, side.reinforcements)
    due = {tank: turn for tank, turn in side.reinforcements.items() if tank not in kept}
    percent = 100 * sum(points[tank] for tank in side.reinforcements) // max(1, sum(points.values()))
    reserves = Reserves(share=percent / 100, turn=median_low(due.values()))
    if side.reserves:
        reserves = side.reserves.changed(share=max(side.reserves.share, reserves.share))
    return side.changed(reinforcements=kept, reserves=reserves)


def _deploying(scenario: SkirmishScenario, side: SkirmishSide, _: Catalog) -> SkirmishSide:
    """Unless the side has drawn a zone, the ground on which the samples stood becomes that."""
    kept = _without_samples(scenario, side, side.placed)
    spots = Shape(tuple(place.point for tank, place in side.placed.items() if tank not in kept))
    margin = scenario.rules.arrow_shaft / 2
    west, east = (min(max(0, x), scenario.table.width) for x in (spots.west - margin, spots.east + margin))
    south, north = (min(max(0, y), scenario.table.depth) for y in (spots.south - margin, spots.north + margin))
    ground = box(west, south, east, north) if west < east and south < north else None
    return side.changed(placed=kept, zone=side.zone or ground)


def _repaired(scenario: SkirmishScenario, side: SkirmishSide, _: Catalog) -> SkirmishSide:
    return side.changed(damage=_without_samples(scenario, side, side.damage))


def _trimmed(scenario: SkirmishScenario, side: SkirmishSide, catalog: Catalog) -> SkirmishSide:
    """From the end, each sample tank loses its cards, and then goes, until the platoon is within its limit."""
    platoon = side.platoon
    for entry in reversed(scenario.sample_tanks(side)):
        if platoon.points(catalog) > platoon.limit:
            platoon = platoon.with_tank(entry.changed(cards=()))
        if platoon.points(catalog) > platoon.limit:
            platoon = platoon.without_tank(entry.id)
    return side.with_platoon(platoon)


def _keeping_its_limit(scenario: SkirmishScenario, side: SkirmishSide, _: Catalog) -> SkirmishSide:
    return side.changed(keeps_limit=True)


REMEDIES: Final = {
    "reinforcements-not-used": SideRemedy(msg("Turn them into reserves"), _as_reserves),
    "places-not-used": SideRemedy(msg("Use a deployment zone"), _deploying),
    "damage-not-used": SideRemedy(msg("Remove the damage"), _repaired),
    "over-limit": SideRemedy(msg("Trim the sample"), _trimmed),
    "limit-not-used": SideRemedy(msg("Apply this limit"), _keeping_its_limit),
}
