"""Changes to the table that might balance a mission: one thing moved towards a side, further at each rung."""

from collections.abc import Collection, Iterator
from math import dist
from typing import Final

from hulldown_core.checks import quick_issues
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.editing.things import Thing, put, things
from hulldown_core.geometry import Point, Pose, along
from hulldown_core.lab.changes import Change, Ladder, has_new_issues
from hulldown_core.simulation.wording import team_names
from hulldown_core.text import msg

STEP: Final = 25  # millimetres
MOST_STEPS: Final = 12
NEAREST: Final = 0.3  # of its distance from the side, which a thing always keeps
MOST_GOALS: Final = 3
MOST_PIECES: Final = 3


def table_ladders(
    scenario: Scenario, weak_side: int, homes: dict[int, Point], pinned: Collection[str], base: Catalog
) -> Iterator[Ladder]:
    """`homes` has where each team starts, and `pinned` the ids of things to leave alone.

    Whom a move helps is for the games to say, so both ways are tried.
    """
    if weak_side not in homes:
        return
    free = [thing for thing in things(scenario).values() if not thing.locked and thing.id not in pinned]
    goals = [thing for thing in free if thing.kind in ("objective", "zone", "flag")]
    middle = (scenario.table.width / 2, scenario.table.depth / 2)
    pieces = sorted((thing for thing in free if thing.kind == "piece"), key=lambda it: dist(it.pose.point, middle))
    furthest = max(homes, key=lambda team: dist(homes[team], homes[weak_side]))
    for thing in goals[:MOST_GOALS] + pieces[:MOST_PIECES]:
        for team in dict.fromkeys([weak_side, furthest]):
            yield _towards(scenario, thing, team, homes[team], base)


def _towards(scenario: Scenario, thing: Thing, team: int, home: Point, base: Catalog) -> Ladder:
    """It leaves out the spots at which the thing would break a rule."""
    issues = quick_issues(scenario, base)
    distance = dist(thing.pose.point, home)
    name = msg("objective {name}", name=thing.label) if thing.kind == "objective" else thing.label
    ladder = []
    for gap in range(STEP, min(STEP * MOST_STEPS, int(distance * (1 - NEAREST))) + 1, STEP):
        pose = Pose(*along(thing.pose.point, home, gap / distance), thing.pose.heading)
        moved = put(scenario, thing._replace(pose=pose))
        if not has_new_issues(quick_issues(moved, base), issues):
            side = team_names(scenario)[team]
            words = msg("Move {thing} {gap:length} towards {side}.", thing=name, gap=gap, side=side)
            ladder.append(Change(words, moved))
    return ladder
