"""The end of the game (section 8), whatever the type of mission."""

from typing import Final, NoReturn

from hulldown_core.match import End, EndedBy
from hulldown_core.skirmish.conditions import clocks_running, meet_clocks
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import STALEMATE_TURNS, target_of, turn_limit_of
from hulldown_core.skirmish.objectives import Wins
from hulldown_core.skirmish.position import Game, Position
from hulldown_core.text import Message, msg

SIDES: Final = (0, 1)


def points_destroyed(position: Position, side: int) -> int:
    """A tank whose discounts outweigh its price is worth nothing, and never less."""
    return sum(max(0, tank.points) for tank in position.platoon(1 - side) if tank.destroyed)


def score_and_judge(game: Game) -> None:
    won = mission_type_of(game.position.scenario).score(game)
    check_survivors(game)
    _judge_goals(game, won)
    _judge_withdrawal(game)
    _judge_limits(game)


def close_turn(game: Game) -> None:
    """A tank may have been lost, or time called, since the turn was scored."""
    check_survivors(game)
    if game.time_is_up:
        game.finish(_on_points(game.position, EndedBy.TIME_LIMIT, msg("Time is up."))._replace(called_late=True))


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


def _judge_withdrawal(game: Game) -> None:
    """8.5. A side that is gone, and has not lost by 8.1, has left by a zone."""
    present = {tank.side for tank in game.position.tanks if tank.status in ("waiting", "active")}
    if len(present) == 2:
        return
    cause = msg("One side has left the table.")
    game.tell("action", cause)
    won: Wins = {}
    for side in SIDES:
        if 1 - side not in present:
            meet_clocks(game, side, won)
    _judge_goals(game, won)
    _compare(game, EndedBy.WITHDRAWAL, cause)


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
    quiet_turns = position.turn - position.last_eventful_turn
    if quiet_turns >= STALEMATE_TURNS and not more_is_to_come(position):
        cause = msg("Stalemate: {n} turns with no damage and no points.", n=STALEMATE_TURNS)
        _compare(game, EndedBy.STALEMATE, cause)


def more_is_to_come(position: Position) -> bool:
    """8.4: a turn limit, a reinforcement or a timed condition, any of which puts off a stalemate."""
    scenario = position.scenario
    if turn_limit_of(scenario.mission):
        return True
    if any(tank.status == "waiting" and tank.arrives > position.turn for tank in position.tanks):
        return True
    return mission_type_of(scenario).by_conditions and any(clocks_running(position, side) for side in SIDES)


def _compare(game: Game, ending: EndedBy, cause: Message) -> NoReturn:
    game.finish(_on_points(game.position, ending, cause))


def _on_points(position: Position, ending: EndedBy, cause: Message) -> End:
    """8.3."""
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
            return End((winner,), ending, reason)
    return End((), ending, msg("{cause} It is a draw.", cause=cause))
