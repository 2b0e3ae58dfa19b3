"""The conditions that a designer gives each side of a custom mission: judging them, and their words."""

from collections.abc import Sequence

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.conditions import Destroy, Hold, Reach
from hulldown_core.documents.platoon import TankEntry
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
    scenario = game.position.scenario
    won: Wins = {}
    for side, own in enumerate(scenario.sides):
        for index, condition in enumerate(own.conditions):
            if (side, index) in game.position.achieved or not _is_met(game.position, side, condition):
                continue
            if not isinstance(condition, Hold):  # which scores again each turn
                change(game, achieved=game.position.achieved | {(side, index)})
            deed = condition_words(scenario, condition)
            if condition.points:
                award(game, side, condition.points, deed)
            else:
                won.setdefault(side, deed)
    return won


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
    named = [tank for tank in position.tanks if tank.id == condition.tank]
    concerned = named or position.platoon(side)
    if isinstance(condition, Destroy):
        return concerned[0].destroyed
    if isinstance(condition, Reach):
        if condition.type == "leave":
            there = [tank for tank in concerned if tank.left_by == condition.zone]
        else:
            there = _in_zone(position, side, condition)
        return len(there) >= condition.tanks_needed
    return position.turn >= condition.turns and not all(tank.destroyed for tank in concerned)


def condition_terms(scenario: SkirmishScenario, objectives: Sequence[Objective]) -> list[Message]:
    lines: list[Message] = []
    for side in scenario.sides:
        for condition in side.conditions:
            lines.append(term_words(side.label, condition, condition_words(scenario, condition)))
    return lines


def condition_words(scenario: SkirmishScenario, condition: Condition) -> Message:
    first, second = scenario.platoons
    mission = scenario.mission
    things: list[TankEntry | Piece | Objective] = [*first.tanks, *second.tanks, *mission.zones]
    things += mission.objectives or ()
    names = {thing.id: thing.name for thing in things if thing.name}
    return deed_words(condition, names, msg("turn"))
