"""Obstacle Race: shoot a way through the scenery, and get to the goal first."""

from typing import Final

from hulldown_core.documents import FlickScenario
from hulldown_core.documents.labels import in_every_language
from hulldown_core.documents.scenario import Piece
from hulldown_core.flick.deployment import AREA_DEPTH, area_of
from hulldown_core.flick.mode import Mode
from hulldown_core.flick.position import Game, Position, Tank
from hulldown_core.flick.victory import call_a_draw, win
from hulldown_core.geometry import Shape, holds, rectangle
from hulldown_core.match import EndedBy
from hulldown_core.text import Message, msg


def _lacks(scenario: FlickScenario) -> Message | None:
    return None if scenario.mission.zones else msg("A race needs a goal zone.")


def _with_goal(scenario: FlickScenario) -> FlickScenario:
    """A strip along the north edge; everyone who still deploys does so along the south."""
    width, depth = scenario.table.width, scenario.table.depth
    name = in_every_language(msg("Finish"))
    goal = Piece(id="finish", name=name, x=width / 2, y=depth - AREA_DEPTH / 2, outline=rectangle(width, AREA_DEPTH))
    start = area_of(scenario, 0)
    for side in scenario.sides:
        if not side.tanks:
            scenario = scenario.with_side(side.changed(area=start))
    return scenario.changed(mission=scenario.mission.changed(zones=(goal,)))


def _aims(scenario: FlickScenario) -> list[Message]:
    return [msg("Be the first to reach the goal.")]


def _terms(scenario: FlickScenario) -> list[Message]:
    return [
        msg("The first tank whose centre is in the goal wins. There are no casualties."),
        msg("The round is finished, and arrivals in the same round draw."),
    ]


def _goals(position: Position, tank: Tank) -> list[Shape]:
    return [zone.shape for zone in position.scenario.mission.zones]


def _after_round(game: Game) -> None:
    position = game.position
    arrived: set[int] = set()
    for tank in position.active:
        if any(holds(goal, tank.pose.point) for goal in _goals(position, tank)):
            arrived.add(position.teams[tank.side])
    if len(arrived) > 1:
        call_a_draw(game, EndedBy.OBJECTIVE, msg("They reach the goal in the same round."))
    if arrived:
        win(game, arrived.pop(), EndedBy.OBJECTIVE, msg("reaching the goal first"))


OBSTACLE_RACE: Final = Mode(
    name=msg("Obstacle Race"),
    terms=_terms,
    goals=_aims,
    summary=msg("Blast a way through to the goal. Racers may drive through each other."),
    flick_odds=msg("Chance of a hit"),
    lacks=_lacks,
    completed=_with_goal,
    fewest_teams=1,
    has_casualties=False,
    tanks_pass=True,
    after_round=_after_round,
    zones_are_goals=True,
    destinations=_goals,
)
