"""A custom mission: each side has the conditions that its designer gave it."""

from typing import Final

from hulldown_core.documents import FlickScenario
from hulldown_core.documents.conditions import Destroy, Hit, Reach
from hulldown_core.documents.flick import Condition
from hulldown_core.flick.mode import Mode
from hulldown_core.flick.modes.last_tank import last_tank_terms
from hulldown_core.flick.position import Game, Position, Tank, change, plus
from hulldown_core.flick.victory import compare, win
from hulldown_core.geometry import Shape, holds
from hulldown_core.match import EndedBy
from hulldown_core.match.briefing import deed_words, term_words
from hulldown_core.text import Message, Text, msg


def _objects(scenario: FlickScenario) -> tuple[str, ...]:
    named: list[str] = []
    for side in scenario.sides:
        for condition in side.conditions:
            if isinstance(condition, Hit):
                named += condition.objects
    return tuple(dict.fromkeys(named))


def _terms(scenario: FlickScenario) -> list[Message]:
    lines: list[Message] = []
    for side in scenario.sides:
        for condition in side.conditions:
            lines.append(term_words(side.label, condition, condition_words(scenario, condition)))
    if target := scenario.mission.target:
        lines.append(msg("The first side to reach {n} victory {n:point|points} wins.", n=target))
    return lines + last_tank_terms(scenario)


def condition_words(scenario: FlickScenario, condition: Condition) -> Message:
    names: dict[str, Text] = {piece.id: piece.label for piece in (*scenario.scenery, *scenario.mission.zones)}
    for labels in scenario.tank_labels():
        names |= labels
    return deed_words(condition, names, msg("round"))


def _after_action(game: Game) -> None:
    _judge(game, round_over=False)


def _after_round(game: Game) -> None:
    _judge(game, round_over=True)


def _judge(game: Game, round_over: bool) -> None:
    won = _score(game, round_over)
    position = game.position
    target = position.scenario.mission.target
    for team in sorted(set(position.teams)):
        if target and position.team_total(position.scores, team) >= target:
            won.setdefault(team, msg("reaching {n} victory {n:point|points}", n=target))
    if len(won) > 1:
        compare(game, EndedBy.OBJECTIVE, msg("Several sides reach their goal together."), among=sorted(won))
    for team, deed in won.items():
        win(game, team, EndedBy.OBJECTIVE, deed)


def _score(game: Game, round_over: bool) -> dict[int, Message]:
    """Returns the teams that have won outright, each with what it did."""
    scenario = game.position.scenario
    won: dict[int, Message] = {}
    for side, player in enumerate(scenario.sides):
        for index, condition in enumerate(player.conditions):
            if (side, index) in game.position.achieved:
                continue
            if isinstance(condition, Reach) and condition.type == "leave":
                _leave(game, side, condition)
            position = game.position
            if not _is_met(position, side, condition, round_over):
                continue
            change(game, achieved=position.achieved | {(side, index)}, last_eventful_round=position.round)
            deed = condition_words(scenario, condition)
            if condition.points:
                _award(game, side, condition.points, deed)
            else:
                won.setdefault(position.teams[side], deed)
    return won


def _award(game: Game, side: int, points: int, deed: Message) -> None:
    position = game.position
    change(game, scores=plus(position.scores, side, points))
    news = msg("{side}: {n} victory {n:point|points} for {deed}.", side=position.side_label(side), n=points, deed=deed)
    game.tell("action", news, side)


def _leave(game: Game, side: int, condition: Reach) -> None:
    for tank in _in_zone(game.position, side, condition):
        game.position = game.position.with_tank(tank._replace(status="left", left_by=condition.zone))
        game.tell("action", msg("{tank} leaves the table.", tank=tank.label), side)


def _zone(position: Position, condition: Reach) -> Shape:
    return next(zone.shape for zone in position.scenario.mission.zones if zone.id == condition.zone)


def _in_zone(position: Position, side: int, condition: Reach) -> list[Tank]:
    zone = _zone(position, condition)
    friends = [tank for tank in position.active if position.allied(tank.side, side)]
    return [tank for tank in friends if condition.tank in (None, tank.id) and holds(zone, tank.pose.point)]


def _is_met(position: Position, side: int, condition: Condition, round_over: bool) -> bool:
    if isinstance(condition, Hit):
        objects = set(condition.objects)
        hit = [name for name in objects if (name, position.teams[side]) in position.hits]
        return len(hit) >= (condition.count or len(objects))
    named = [tank for tank in position.tanks if tank.id == condition.tank]
    concerned = named or [tank for tank in position.tanks if position.allied(tank.side, side)]
    if isinstance(condition, Destroy):
        return concerned[0].destroyed
    if isinstance(condition, Reach):
        if condition.type == "leave":
            there = [tank for tank in concerned if tank.left_by == condition.zone]
        else:
            there = _in_zone(position, side, condition)
        return len(there) >= condition.tanks_needed
    return round_over and position.round >= condition.turns and not all(tank.destroyed for tank in concerned)


def _zones_to_reach(position: Position, tank: Tank) -> list[Shape]:
    zones: list[Shape] = []
    for side in position.team(tank.side):
        for index, condition in enumerate(position.scenario.sides[side].conditions):
            if (side, index) in position.achieved:
                continue
            if isinstance(condition, Reach) and condition.tank in (None, tank.id):
                zones.append(_zone(position, condition))
    return [zone for zone in zones if not holds(zone, tank.pose.point)]


CUSTOM: Final = Mode(
    name=msg("Custom mission"),
    terms=_terms,
    objects=_objects,
    after_action=_after_action,
    after_round=_after_round,
    by_conditions=True,
    destinations=_zones_to_reach,
)
