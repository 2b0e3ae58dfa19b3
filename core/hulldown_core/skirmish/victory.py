"""Objectives, victory points and the end of the game (section 8)."""

from typing import NoReturn

from hulldown_core.documents.conditions import Destroy, Hold, Reach
from hulldown_core.documents.skirmish import Condition, Objective
from hulldown_core.geometry import EPSILON, gap, gap_to_point
from hulldown_core.match import Decision, End, Option
from hulldown_core.skirmish.criticals import shed_criticals
from hulldown_core.skirmish.missions import STALEMATE_TURNS, condition_words, target_of, turn_limit_of
from hulldown_core.skirmish.position import Game, Position, Tank, change_tank
from hulldown_core.text import Message, msg

SIDES = (0, 1)


def holder(position: Position, objective: Objective) -> int | None:
    if position.turn < 2:
        return None
    reach = position.rules.arrow_length + EPSILON
    near = {
        tank.side
        for tank in position.active
        if not tank.kit.cannot("hold") and gap_to_point(tank.hull, objective.point) <= reach
    }
    return near.pop() if len(near) == 1 else None


def points_destroyed(position: Position, side: int) -> int:
    return sum(tank.points for tank in position.tanks if tank.side != side and tank.status == "wrecked")


def score_and_judge(game: Game) -> None:
    mission = game.position.scenario.mission
    won = _score_conditions(game) if mission.type == "custom" else _score_objectives(game)
    check_survivors(game)
    position = game.position
    if target := target_of(mission):
        reached = msg("reaching {n} victory {n:point|points}", n=target)
        won = {side: reached for side in SIDES if position.victory_points[side] >= target} | won
    if len(won) == 2:
        _compare(game, "objective", msg("Both sides reach their goal together."))
    for side, deed in won.items():
        game.finish(
            End((side,), "objective", msg("Victory for {side}, by {deed}.", side=position.side_label(side), deed=deed))
        )

    limit = turn_limit_of(mission)
    if limit and position.turn >= limit:
        if mission.type == "no-retreat":
            defender = 1 - position.attacker
            reason = msg(
                "Victory for {side}, by holding out for {n} turns.", side=position.side_label(defender), n=limit
            )
            game.finish(End((defender,), "turn-limit", reason))
        _compare(game, "turn-limit", msg("The last turn is over."))
    if game.time_is_up:
        _compare(game, "time-limit", msg("Time is up."))
    if any(all(tank.status in ("wrecked", "left") for tank in _tanks_of(position, side)) for side in SIDES):
        _compare(game, "withdrawal", msg("One side has left the table."))
    if position.turn - position.last_eventful_turn >= STALEMATE_TURNS and mission.type != "no-retreat":
        _compare(game, "stalemate", msg("Stalemate: {n} turns with no damage and no points.", n=STALEMATE_TURNS))


def check_survivors(game: Game) -> None:
    """8.1. A tank that is yet to arrive, or has left by a zone, still counts as one that its side has."""
    position = game.position
    standing = [side for side in SIDES if any(tank.status != "wrecked" for tank in _tanks_of(position, side))]
    if not standing:
        _compare(game, "annihilation", msg("Both sides have lost every tank."))
    if len(standing) == 1:
        reason = msg("Victory for {side}: the enemy has no tank left.", side=position.side_label(standing[0]))
        game.finish(End((standing[0],), "annihilation", reason))


def _tanks_of(position: Position, side: int) -> list[Tank]:
    return [tank for tank in position.tanks if tank.side == side]


def _compare(game: Game, ending: str, cause: Message) -> NoReturn:
    """8.3."""
    position = game.position
    for scores, measure in (
        (position.victory_points, msg("victory points")),
        (tuple(points_destroyed(position, side) for side in SIDES), msg("points destroyed")),
    ):
        if scores[0] != scores[1]:
            winner = scores.index(max(scores))
            reason = msg(
                "{cause} Victory for {side} on {measure}, {high} to {low}.",
                cause=cause,
                side=position.side_label(winner),
                measure=measure,
                high=max(scores),
                low=min(scores),
            )
            game.finish(End((winner,), ending, reason))
    game.finish(End((), ending, msg("{cause} It is a draw.", cause=cause)))


def _award(game: Game, side: int, points: int, deed: Message) -> None:
    position = game.position
    totals = tuple(total + points * (index == side) for index, total in enumerate(position.victory_points))
    game.change(victory_points=totals, last_eventful_turn=position.turn)
    news = msg("{side}: {n} victory {n:point|points} for {deed}.", side=position.side_label(side), n=points, deed=deed)
    game.tell("action", news, side)


def _score_objectives(game: Game) -> dict[int, Message]:
    """Returns the sides that have won outright, and how."""
    position = game.position
    won: dict[int, Message] = {}
    for objective in position.objectives:
        side = holder(position, objective)
        if side is not None:
            deed = msg("holding objective {name}", name=objective.name or objective.id)
            _award(game, side, 1, deed)
            if position.scenario.mission.type == "no-retreat" and side == position.attacker:
                won[side] = deed
    return won


def _score_conditions(game: Game) -> dict[int, Message]:
    scenario = game.position.scenario
    conditions = [(side, index, c) for side in SIDES for index, c in enumerate(scenario.sides[side].conditions)]
    for side, _, condition in conditions:
        if isinstance(condition, Reach) and condition.type == "leave":
            for tank in _in_zone(game.position, side, condition):
                _offer_to_leave(game, tank, condition.zone)
    won: dict[int, Message] = {}
    for side, index, condition in conditions:
        if (side, index) in game.position.achieved or not _is_met(game.position, side, condition):
            continue
        if not isinstance(condition, Hold):
            game.change(achieved=game.position.achieved | {(side, index)})
        if condition.points:
            _award(game, side, condition.points, condition_words(scenario, condition))
        else:
            won.setdefault(side, condition_words(scenario, condition))
    return won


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
        return any(mark.id == condition.objective and holder(position, mark) == side for mark in position.objectives)
    concerned = [tank for tank in position.tanks if tank.id == condition.tank] or _tanks_of(position, side)
    if isinstance(condition, Destroy):
        return concerned[0].status == "wrecked"
    if isinstance(condition, Reach):
        if condition.type == "leave":
            there = [tank for tank in concerned if tank.left_by == condition.zone]
        else:
            there = _in_zone(position, side, condition)
        return len(there) >= (1 if condition.tank else condition.tanks)
    return position.turn >= condition.turns and any(tank.status != "wrecked" for tank in concerned)
