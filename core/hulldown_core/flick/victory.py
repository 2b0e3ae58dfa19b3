"""Who has won, in each mode (2.6 and section 5)."""

from typing import NoReturn

from hulldown_core.documents.conditions import Destroy, Hit, Reach
from hulldown_core.documents.flick import Condition
from hulldown_core.flick.missions import STALEMATE_ROUNDS, action_limit_of, condition_words, has_casualties, objects_of
from hulldown_core.flick.position import Game, Position, Tank, plus
from hulldown_core.geometry import holds
from hulldown_core.match import End
from hulldown_core.text import Message, msg


def may_act(position: Position, side: int) -> bool:
    limit = action_limit_of(position.scenario)
    return bool(position.tanks_of(side)) and (limit is None or position.actions[side] < limit)


def after_move(game: Game, tank: Tank) -> None:
    """A carrier that ends a move in its own territory wins with the enemy's flag, or brings its own flag home."""
    position = game.position
    flag = position.carried_by(tank)
    if flag and any(holds(territory, tank.pose.point) for territory in position.territories(tank.side)):
        if not position.allied(flag.side, tank.side):
            _win(game, tank.side, "objective", msg("carrying the enemy flag home"))
        game.position = position.with_flag(flag._replace(carrier=None))
        game.tell("action", msg("{flag:cap} is back on its spot.", flag=position.label(flag.id)), tank.side)


def after_action(game: Game) -> None:
    position = game.position
    if position.mode == "custom":
        _judge_conditions(game, round_over=False)
    standing = {position.teams[tank.side] for tank in position.tanks if tank.status != "fallen"}
    if has_casualties(position.mode) and len(standing) == 1 < len(set(position.teams)):
        _win(game, standing.pop(), "annihilation", msg("having the last tank"))
    if position.mode == "shooting-gallery" and len(position.hits) == len(objects_of(position.scenario)):
        if len(set(position.teams)) == 1:
            _win(game, 0, "objective", msg("hitting every object"))
        _compare(game, "objective", msg("Every object has been hit."))


def after_round(game: Game) -> None:
    position, mission = game.position, game.position.scenario.mission
    if position.mode == "custom":
        _judge_conditions(game, round_over=True)
    if position.mode == "obstacle-race":
        arrived = {
            position.teams[t.side] for t in position.active if any(holds(z.shape, t.pose.point) for z in mission.zones)
        }
        if len(arrived) > 1:
            game.finish(
                End((), "objective", msg("{cause} It is a draw.", cause=msg("They reach the goal in the same round.")))
            )
        for team in arrived:
            _win(game, team, "objective", msg("reaching the goal first"))
    if mission.round_limit and position.round >= mission.round_limit:
        _compare(game, "turn-limit", msg("The last round is over."))
    if game.time_is_up:
        _compare(game, "time-limit", msg("Time is up."))
    if not any(may_act(position, side) for side in range(len(position.teams))):
        _compare(game, "turn-limit", msg("Nobody has an action left."))
    if game.position.round - game.position.last_eventful_round >= STALEMATE_ROUNDS:
        _compare(game, "stalemate", msg("Stalemate: {n} rounds with nothing felled or scored.", n=STALEMATE_ROUNDS))


def _win(game: Game, side: int, ending: str, deed: Message) -> NoReturn:
    position = game.position
    game.finish(
        End(
            position.team(side),
            ending,
            msg("Victory for {side}, by {deed}.", side=position.team_label(side), deed=deed),
        )
    )


def _compare(game: Game, ending: str, cause: Message, among: list[int] | None = None) -> NoReturn:
    """The most points win; where there can be casualties, then the most tanks, then the most command points."""
    position = game.position
    leaders = among or sorted(set(position.teams))
    if len(leaders) == 1:
        game.finish(End((), ending, msg("{cause} The mission has failed.", cause=cause)))
    tanks = tuple(
        sum(t.side == side and t.status != "fallen" for t in position.tanks) for side in range(len(position.teams))
    )
    measures = [(position.scores, msg("objects hit") if position.mode == "shooting-gallery" else msg("victory points"))]
    if has_casualties(position.mode):
        measures += [(tanks, msg("tanks left")), (position.command_points, msg("command points"))]
    for counts, measure in measures:
        totals = {team: sum(counts[side] for side in position.team(team)) for team in leaders}
        leaders = [team for team in leaders if totals[team] == max(totals.values())]
        if len(leaders) == 1:
            reason = msg(
                "{cause} Victory for {side} on {measure}.",
                cause=cause,
                side=position.team_label(leaders[0]),
                measure=measure,
            )
            game.finish(End(position.team(leaders[0]), ending, reason))
    game.finish(End((), ending, msg("{cause} It is a draw.", cause=cause)))


def _judge_conditions(game: Game, round_over: bool) -> None:
    scenario = game.position.scenario
    won: dict[int, Message] = {}
    for side, player in enumerate(scenario.sides):
        for index, condition in enumerate(player.conditions):
            if (side, index) in game.position.achieved:
                continue
            if isinstance(condition, Reach) and condition.type == "leave":
                for tank in _in_zone(game.position, side, condition):
                    game.position = game.position.with_tank(tank._replace(status="left", left_by=condition.zone))
                    game.tell("action", msg("{tank} leaves the table.", tank=tank.id), side)
            position = game.position
            if not _is_met(position, side, condition, round_over):
                continue
            deed = condition_words(scenario, condition)
            scores = plus(position.scores, side, condition.points or 0)
            game.change(achieved=position.achieved | {(side, index)}, scores=scores, last_eventful_round=position.round)
            if condition.points:
                news = msg(
                    "{side}: {n} victory {n:point|points} for {deed}.", side=player.label, n=condition.points, deed=deed
                )
                game.tell("action", news, side)
            else:
                won.setdefault(position.teams[side], deed)
    position, target = game.position, scenario.mission.target
    for team in sorted(set(position.teams)):
        if target and sum(position.scores[side] for side in position.team(team)) >= target:
            won.setdefault(team, msg("reaching {n} victory {n:point|points}", n=target))
    if len(won) > 1:
        _compare(game, "objective", msg("Several sides reach their goal together."), among=sorted(won))
    for team, deed in won.items():
        _win(game, team, "objective", deed)


def _in_zone(position: Position, side: int, condition: Reach) -> list[Tank]:
    zone = next(zone.shape for zone in position.scenario.mission.zones if zone.id == condition.zone)
    friends = (tank for tank in position.active if position.allied(tank.side, side))
    return [tank for tank in friends if condition.tank in (None, tank.id) and holds(zone, tank.pose.point)]


def _is_met(position: Position, side: int, condition: Condition, round_over: bool) -> bool:
    if isinstance(condition, Hit):
        objects = set(condition.objects)
        return sum((name, position.teams[side]) in position.hits for name in objects) >= (
            condition.count or len(objects)
        )
    named = [tank for tank in position.tanks if tank.id == condition.tank]
    concerned = named or [tank for tank in position.tanks if position.allied(tank.side, side)]
    if isinstance(condition, Destroy):
        return concerned[0].status == "fallen"
    if isinstance(condition, Reach):
        left = [tank for tank in concerned if tank.left_by == condition.zone]
        there = left if condition.type == "leave" else _in_zone(position, side, condition)
        return len(there) >= (1 if condition.tank else condition.tanks)
    return round_over and position.round >= condition.turns and any(tank.status != "fallen" for tank in concerned)
