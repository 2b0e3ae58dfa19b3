"""Putting the table in order after a flick: casualties, command points, objects and scenery (4.4, 4.5, 5)."""

from math import ceil, tau

from hulldown_core.flick.flags import flags_after_flick
from hulldown_core.flick.position import Game, Position, SceneryPiece, Tank, change, plus
from hulldown_core.flick.referee import Ruling, objects_hit, rule
from hulldown_core.geometry import EPSILON, Pose, centroid, circle, gap_to_point, overlap
from hulldown_core.physics.report import FlickReport
from hulldown_core.text import Message, msg

FARTHEST_NUDGE = 300


def settle(game: Game, shooter: Tank, target: str, report: FlickReport) -> None:
    before = game.position
    ruling = rule(before, shooter, target, report)
    if not ruling.verdicts:
        game.tell("detail", harmless_flick_news(before, ruling), shooter.side)
    for verdict in ruling.verdicts:
        game.tell("damage" if verdict.casualty else "detail", verdict.reason, verdict.tank.side)
    _remove_casualties(game, shooter, ruling.casualties)
    flags_after_flick(game, shooter, target, ruling)
    _score_objects(game, shooter, objects_hit(before, shooter, ruling))
    _lay_scenery(game, report)


def harmless_flick_news(position: Position, ruling: Ruling) -> Message:
    """What a flick did, when it brought no casualty and no foul."""
    struck = [strike.contact.struck for strike in ruling.strikes]
    if not struck:
        return msg("The token touches nothing.")
    if any(tank.id == struck[0] for tank in position.tanks):
        return msg("It reaches {tank}, whose turret stays in its circle.", tank=position.label(struck[0]))
    return msg("The token strikes {thing}.", thing=position.label(struck[0]))


def _remove_casualties(game: Game, shooter: Tank, casualties: list[Tank]) -> None:
    if not casualties:
        return
    for tank in casualties:
        game.position = game.position.with_tank(tank._replace(status="fallen"))
    position = game.position
    own = sum(position.allied(tank.side, shooter.side) for tank in casualties)
    enemies = len(casualties) - own
    points = plus(position.command_points, shooter.side, enemies - own)
    scorer = position.tanks[shooter.number]
    game.position = position.with_tank(scorer._replace(dealt=scorer.dealt + enemies))
    change(game, command_points=points, last_eventful_round=position.round)
    news = msg("Command points for {side}: now {n}.", side=position.side_label(shooter.side), n=points[shooter.side])
    game.tell("detail", news, shooter.side)


def _score_objects(game: Game, shooter: Tank, hit: set[str]) -> None:
    team = game.position.teams[shooter.side]
    for name in game.position.objects_left(shooter.side):
        if name not in hit:
            continue
        position = game.position
        change(game, hits=position.hits | {(name, team)}, last_eventful_round=position.round)
        if position.mode.objects_score:
            change(game, scores=plus(position.scores, shooter.side, 1))
        game.tell("damage", msg("{tank} hits {object}.", tank=shooter.label, object=position.label(name)), shooter.side)


def _lay_scenery(game: Game, report: FlickReport) -> None:
    position = game.position
    scenery = _where_it_stopped(game, report)
    for index, piece in enumerate(scenery):
        if piece.id not in report.rest:
            continue
        others = scenery[:index] + scenery[index + 1 :]
        put_back = report.rest[piece.id] is None
        if _on_a_circle(position, piece) or (put_back and not _is_free(position, piece, others)):
            scenery[index] = _nudged(position, piece, others)
            game.tell("detail", msg("{thing:cap} is nudged to the nearest free spot.", thing=piece.label))
    change(game, scenery=tuple(scenery))


def _where_it_stopped(game: Game, report: FlickReport) -> list[SceneryPiece]:
    """What falls off is gone, unless it is an object that nobody has hit."""
    scenery: list[SceneryPiece] = []
    for piece in game.position.scenery:
        rest = report.rest.get(piece.id, piece.pose)
        if rest is not None:
            scenery.append(piece._replace(pose=rest))
        elif piece.id in game.position.unscored_objects:
            scenery.append(piece)
            game.tell("detail", msg("{thing:cap} falls off unscored, and is put back.", thing=piece.label))
        else:
            game.tell("detail", msg("{thing:cap} falls off the table.", thing=piece.label))
    return scenery


def _on_a_circle(position: Position, piece: SceneryPiece) -> bool:
    shape, physics = piece.shape, position.physics
    circles = [(tank.pose.point, max(physics.circle_diameter, physics.token_diameter)) for tank in position.active]
    circles += [(flag.spot, physics.token_diameter) for flag in position.flags]
    return any(gap_to_point(shape, centre) < diameter / 2 - EPSILON for centre, diameter in circles)


def _is_free(position: Position, piece: SceneryPiece, others: list[SceneryPiece]) -> bool:
    shape, table = piece.shape, position.scenario.table
    x, y = centroid(shape.points)
    on_table = 0 <= x <= table.width and 0 <= y <= table.depth
    return on_table and not _on_a_circle(position, piece) and not any(overlap(shape, other.shape) for other in others)


def _nudged(position: Position, piece: SceneryPiece, others: list[SceneryPiece]) -> SceneryPiece:
    """Tries ever wider rings, a millimetre apart."""
    for radius in range(1, FARTHEST_NUDGE):
        for point in circle(piece.pose.point, radius, 4 * min(12, ceil(tau * radius / 4))):
            moved = piece._replace(pose=Pose(*point, piece.pose.heading))
            if _is_free(position, moved, others):
                return moved
    return piece
