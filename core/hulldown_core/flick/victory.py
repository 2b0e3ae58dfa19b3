"""The ways in which a game ends (2.6), whatever its mode."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NoReturn

from hulldown_core.flick.mode import Mode
from hulldown_core.flick.position import Game, Position
from hulldown_core.match import End, EndedBy
from hulldown_core.text import Message, msg

STALEMATE_ROUNDS: Final = 30


def may_act(position: Position, side: int) -> bool:
    limit = position.action_limit
    return bool(position.tanks_of(side)) and (limit is None or position.actions[side] < limit)


def after_action(game: Game) -> None:
    game.position.mode.after_action(game)
    position = game.position
    standing = {position.teams[tank.side] for tank in position.tanks if not tank.destroyed}
    if position.mode.has_casualties and len(standing) == 1 and len(set(position.teams)) > 1:
        win(game, standing.pop(), EndedBy.ANNIHILATION, msg("having the last tank"))


def after_round(game: Game) -> None:
    game.position.mode.after_round(game)
    position = game.position
    limit = position.scenario.mission.round_limit
    if limit and position.round >= limit:
        compare(game, EndedBy.TURN_LIMIT, msg("The last round is over."))
    if game.time_is_up:
        compare(game, EndedBy.TIME_LIMIT, msg("Time is up."))
    if not any(may_act(position, side) for side in range(len(position.teams))):
        compare(game, EndedBy.TURN_LIMIT, msg("Nobody has an action left."))
    if position.round - position.last_eventful_round >= STALEMATE_ROUNDS:
        cause = msg("Stalemate: {n} rounds with nothing felled or scored.", n=STALEMATE_ROUNDS)
        compare(game, EndedBy.STALEMATE, cause)


def win(game: Game, side: int, ending: EndedBy, deed: Message) -> NoReturn:
    position = game.position
    reason = msg("Victory for {side}, by {deed}.", side=position.team_label(side), deed=deed)
    game.finish(End(position.team(side), ending, reason))


def call_a_draw(game: Game, ending: EndedBy, cause: Message) -> NoReturn:
    game.finish(End((), ending, msg("{cause} It is a draw.", cause=cause)))


def compare(game: Game, ending: EndedBy, cause: Message, among: list[int] | None = None) -> NoReturn:
    """Ends a game that nobody has won outright. `among` names the teams that are in the running, if not all."""
    position = game.position
    leaders = among or sorted(set(position.teams))
    if len(leaders) == 1:
        game.finish(End((), ending, msg("{cause} The mission has failed.", cause=cause)))
    for name, counts in zip(measure_names(position.mode), _measures(position), strict=False):
        totals = {team: position.team_total(counts, team) for team in leaders}
        leaders = [team for team in leaders if totals[team] == max(totals.values())]
        if len(leaders) == 1:
            winner = leaders[0]
            label = position.team_label(winner)
            reason = msg("{cause} Victory for {side} on {measure}.", cause=cause, side=label, measure=name)
            game.finish(End(position.team(winner), ending, reason))
    call_a_draw(game, ending, cause)


def measure_names(mode: Mode) -> list[Message]:
    """The most points win; where there can be casualties, then the most tanks, then the most command points."""
    points = msg("objects hit") if mode.objects_score else msg("victory points")
    return [points, msg("tanks left"), msg("command points")] if mode.has_casualties else [points]


def _measures(position: Position) -> list[Sequence[int]]:
    """For each side, in the order of `measure_names`."""
    left = Counter(tank.side for tank in position.tanks if not tank.destroyed)
    return [position.scores, [left[side] for side in range(len(position.teams))], position.command_points]
