"""The end of the game (section 8), whatever the type of mission."""

from typing import Final, NoReturn

from hulldown_core.match import End, EndedBy
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import STALEMATE_TURNS, target_of, turn_limit_of
from hulldown_core.skirmish.objectives import Wins
from hulldown_core.skirmish.position import Game, Position
from hulldown_core.text import Message, msg

SIDES: Final = (0, 1)


def points_destroyed(position: Position, side: int) -> int:
    return sum(tank.points for tank in position.platoon(1 - side) if tank.destroyed)


def score_and_judge(game: Game) -> None:
    won = mission_type_of(game.position.scenario).score(game)
    check_survivors(game)
    _judge_goals(game, won)
    _judge_limits(game)


def check_survivors(game: Game) -> None:
    """8.1. A tank that is yet to arrive, or has left by a zone, still counts as one that its side has."""
    position = game.position
    standing = {tank.side for tank in position.tanks if tank.status != "wrecked"}
    if not standing:
        _compare(game, EndedBy.ANNIHILATION, msg("Both sides have lost every tank."))
    if len(standing) == 1:
        winner = standing.pop()
        reason = msg("Victory for {side}: the enemy has no tank left.", side=position.side_label(winner))
        game.finish(End((winner,), EndedBy.ANNIHILATION, reason))


def _judge_goals(game: Game, won: Wins) -> None:
    position = game.position
    target = target_of(position.scenario.mission)
    for side in SIDES:
        if target and position.victory_points[side] >= target:
            won.setdefault(side, msg("reaching {n} victory {n:point|points}", n=target))
    if len(won) == 2:
        _compare(game, EndedBy.OBJECTIVE, msg("Both sides reach their goal together."))
    for side, deed in won.items():
        reason = msg("Victory for {side}, by {deed}.", side=position.side_label(side), deed=deed)
        game.finish(End((side,), EndedBy.OBJECTIVE, reason))


def _judge_limits(game: Game) -> None:
    position = game.position
    defender_outlasts = mission_type_of(position.scenario).defender_outlasts
    limit = turn_limit_of(position.scenario.mission)
    if limit and position.turn >= limit:
        if defender_outlasts:
            defender = 1 - position.attacker
            label = position.side_label(defender)
            reason = msg("Victory for {side}, by holding out for {n} turns.", side=label, n=limit)
            game.finish(End((defender,), EndedBy.TURN_LIMIT, reason))
        _compare(game, EndedBy.TURN_LIMIT, msg("The last turn is over."))
    if game.time_is_up:
        _compare(game, EndedBy.TIME_LIMIT, msg("Time is up."))
    present = {tank.side for tank in position.tanks if tank.status in ("waiting", "active")}
    if len(present) < 2:
        _compare(game, EndedBy.WITHDRAWAL, msg("One side has left the table."))
    quiet_turns = position.turn - position.last_eventful_turn
    if quiet_turns >= STALEMATE_TURNS and not defender_outlasts:
        cause = msg("Stalemate: {n} turns with no damage and no points.", n=STALEMATE_TURNS)
        _compare(game, EndedBy.STALEMATE, cause)


def _compare(game: Game, ending: EndedBy, cause: Message) -> NoReturn:
    """8.3."""
    position = game.position
    destroyed = tuple(points_destroyed(position, side) for side in SIDES)
    for scores, measure in ((position.victory_points, msg("victory points")), (destroyed, msg("points destroyed"))):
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
