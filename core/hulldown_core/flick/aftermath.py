"""Putting the table in order after a flick: casualties, command points, objects and scenery (4.4, 4.5, 5)."""

from math import ceil, tau

from hulldown_core.flick.flags import flags_after_flick
from hulldown_core.flick.position import Game, Position, SceneryPiece, Tank, change, plus
from hulldown_core.flick.referee import objects_hit, rule
from hulldown_core.geometry import EPSILON, Pose, centroid, circle, gap_to_point, overlap
from hulldown_core.physics.report import FlickReport
from hulldown_core.text import msg

FARTHEST_NUDGE = 300


def settle(game: Game, shooter: Tank, target: str, report: FlickReport) -> None:
    before = game.position
    ruling = rule(before, shooter, target, report)
    if not report.contacts:
        game.tell("detail", msg("The token touches nothing."), shooter.side)
    elif not ruling.verdicts:
        game.tell("detail", msg("No turret leaves its circle."), shooter.side)
    for verdict in ruling.verdicts:
        game.tell("damage" if verdict.casualty else "detail", verdict.reason, verdict.tank.side)
    _remove_casualties(game, shooter, ruling.casualties)
    flags_after_flick(game, shooter, target, ruling)
    _score_objects(game, shooter, objects_hit(before, shooter, ruling))
    _lay_scenery(game, report)


def _remove_casualties(game: Game, shooter: Tank, casualties: list[Tank]) -> None:
    if not casualties:
        return
    for tank in casualties:
        game.position = game.position.with_tank(tank._replace(status="fallen"))
    position = game.position
    own = sum(position.allied(tank.side, shooter.side) for tank in casualties)
    points = plus(position.command_points, shooter.side, len(casualties) - 2 * own)
    scorer = position.tanks[shooter.number]
    game.position = position.with_tank(scorer._replace(dealt=scorer.dealt + len(casualties) - own))
    change(game, command_points=points, last_eventful_round=position.round)
    news = msg("{side}: {n} command {n:point|points}.", side=position.side_label(shooter.side), n=points[shooter.side])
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
        game.tell("damage", msg("{tank} hits {object}.", tank=shooter.id, object=position.label(name)), shooter.side)


def _lay_scenery(game: Game, report: FlickReport) -> None:
    position = game.position
    unscored = set(position.objects) - {name for name, _ in position.hits}
    scenery: list[SceneryPiece] = []
    for thing in position.scenery:
        rest = report.rest.get(thing.id, thing.pose)
        if rest is not None:
            scenery.append(thing._replace(pose=rest))
        elif thing.id in unscored:
            scenery.append(thing)
            game.tell("detail", msg("{thing:cap} falls off unscored, and is put back.", thing=thing.label))
        else:
            game.tell("detail", msg("{thing:cap} falls off the table.", thing=thing.label))
    for index, thing in enumerate(scenery):
        if thing.id not in report.rest:
            continue
        others = scenery[:index] + scenery[index + 1 :]
        put_back = report.rest[thing.id] is None
        if _on_a_circle(position, thing) or (put_back and not _is_free(position, thing, others)):
            scenery[index] = _nudged(position, thing, others)
            game.tell("detail", msg("{thing:cap} is nudged to the nearest free spot.", thing=thing.label))
    change(game, scenery=tuple(scenery))


def _on_a_circle(position: Position, thing: SceneryPiece) -> bool:
    shape, physics = thing.shape, position.physics
    circles = [(tank.pose.point, max(physics.circle_diameter, physics.token_diameter)) for tank in position.active]
    circles += [(flag.spot, physics.token_diameter) for flag in position.flags]
    return any(gap_to_point(shape, centre) < diameter / 2 - EPSILON for centre, diameter in circles)


def _is_free(position: Position, thing: SceneryPiece, others: list[SceneryPiece]) -> bool:
    shape, table = thing.shape, position.scenario.table
    x, y = centroid(shape.points)
    on_table = 0 <= x <= table.width and 0 <= y <= table.depth
    return on_table and not _on_a_circle(position, thing) and not any(overlap(shape, other.shape) for other in others)


def _nudged(position: Position, thing: SceneryPiece, others: list[SceneryPiece]) -> SceneryPiece:
    """Tries ever wider rings, a millimetre apart."""
    for radius in range(1, FARTHEST_NUDGE):
        for point in circle(thing.pose.point, radius, 4 * min(12, ceil(tau * radius / 4))):
            moved = thing._replace(pose=Pose(*point, thing.pose.heading))
            if _is_free(position, moved, others):
                return moved
    return thing
