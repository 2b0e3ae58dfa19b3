"""The conditions that a designer gives each side of a custom mission: judging them, and their words."""

from collections.abc import Sequence

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.conditions import Destroy, Hold, Reach, Survive
from hulldown_core.documents.scenario import Piece
from hulldown_core.documents.skirmish import Condition, Objective
from hulldown_core.geometry import EPSILON, gap
from hulldown_core.match import Decision, Option
from hulldown_core.match.briefing import deed_words, term_words
from hulldown_core.skirmish.criticals import shed_criticals
from hulldown_core.skirmish.objectives import Wins, award, holder
from hulldown_core.skirmish.position import Game, Position, Tank, change, change_tank
from hulldown_core.text import Message, msg


def score_conditions(game: Game) -> Wins:
    _offer_exits(game)
    won: Wins = {}
    for side, own in enumerate(game.position.scenario.sides):
        for index, condition in enumerate(own.conditions):
            if (side, index) not in game.position.achieved and _is_met(game.position, side, condition):
                _reward(game, side, index, won)
    return won


def clocks_running(position: Position, side: int) -> list[int]:
    """Which of a side's `survive` and `protect` conditions have neither been met nor failed."""
    return [
        index
        for index, condition in enumerate(position.scenario.sides[side].conditions)
        if isinstance(condition, Survive)
        and (side, index) not in position.achieved
        and _still_alive(position, side, condition)
    ]


def meet_clocks(game: Game, side: int, won: Wins) -> None:
    """8.5: with the enemy gone, there is nothing left to survive."""
    for index in clocks_running(game.position, side):
        _reward(game, side, index, won)


def _reward(game: Game, side: int, index: int, won: Wins) -> None:
    scenario = game.position.scenario
    condition = scenario.sides[side].conditions[index]
    if not isinstance(condition, Hold):  # which scores again each turn
        change(game, achieved=game.position.achieved | {(side, index)})
    deed = condition_words(scenario, condition)
    if condition.points:
        award(game, side, condition.points, deed)
    else:
        won.setdefault(side, deed)


def _offer_exits(game: Game) -> None:
    for side, own in enumerate(game.position.scenario.sides):
        for condition in own.conditions:
            if isinstance(condition, Reach) and condition.type == "leave":
                for tank in _in_zone(game.position, side, condition):
                    _offer_to_leave(game, tank, condition.zone)


def _offer_to_leave(game: Game, tank: Tank, zone: str) -> None:
    options = (Option("yes", msg("Leave the table")), Option("no", msg("Stay here")))
    question = msg("Does {tank} leave the table?", tank=tank.label)
    if game.decide(Decision(tank.side, "leave", question, options, "yes", tank=tank.number)) == "yes":
        shed_criticals(game, tank.number)
        change_tank(game, tank.number, status="left", left_by=zone)
        game.tell("action", msg("{tank} leaves the table.", tank=tank.label), tank.side)


def _in_zone(position: Position, side: int, condition: Reach) -> list[Tank]:
    zone = next(zone.shape for zone in position.scenario.mission.zones if zone.id == condition.zone)
    return [
        tank
        for tank in position.active
        if tank.side == side
        and condition.tank in (None, tank.id)
        and not tank.kit.cannot("hold")
        and gap(tank.hull, zone) <= EPSILON
    ]


def _is_met(position: Position, side: int, condition: Condition) -> bool:
    if isinstance(condition, Hold):
        marks = [mark for mark in position.objectives if mark.id == condition.objective]
        return any(holder(position, mark) == side for mark in marks)
    concerned = _concerned(position, side, condition.tank)
    if isinstance(condition, Destroy):
        return concerned[0].destroyed
    if isinstance(condition, Reach):
        if condition.type == "leave":
            there = [tank for tank in concerned if tank.left_by == condition.zone]
        else:
            there = _in_zone(position, side, condition)
        return len(there) >= condition.tanks_needed
    return position.turn >= condition.turns and _still_alive(position, side, condition)


def _concerned(position: Position, side: int, named: str | None) -> list[Tank]:
    return [tank for tank in position.tanks if tank.id == named] or position.platoon(side)


def _still_alive(position: Position, side: int, condition: Survive) -> bool:
    return not all(tank.destroyed for tank in _concerned(position, side, condition.tank))


def condition_terms(scenario: SkirmishScenario, objectives: Sequence[Objective]) -> list[Message]:
    lines: list[Message] = []
    for side in scenario.sides:
        for condition in side.conditions:
            lines.append(term_words(side.label, condition, condition_words(scenario, condition)))
    return lines


def condition_words(scenario: SkirmishScenario, condition: Condition) -> Message:
    first, second = scenario.tank_labels()
    mission = scenario.mission
    things: list[Piece | Objective] = [*mission.zones, *(mission.objectives or ())]
    names = first | second
    names |= {thing.id: thing.label for thing in things}
    return deed_words(condition, names, msg("turn"))
