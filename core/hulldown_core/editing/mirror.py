"""Mirroring through the table's centre, which gives each player the same view: half a table makes a fair whole."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import Final, NamedTuple

from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.flick import Tile
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.scenario import Table
from hulldown_core.documents.skirmish import Placement, Terrain
from hulldown_core.editing.copies import copied, copyable
from hulldown_core.editing.things import Thing, put, things
from hulldown_core.geometry import Point, Polygon, Pose
from hulldown_core.text import Message, msg

SAME_PLACE: Final = 1.0  # mm


class Mirrored(NamedTuple):
    """A scenario with mirror images, and why any thing has none."""

    scenario: Scenario
    remarks: list[Message]


def image_of(pose: Pose, table: Table) -> Pose:
    return Pose(table.width - pose.x, table.depth - pose.y, (pose.heading + 180) % 360)


def mirrored(scenario: Scenario, originals: Sequence[Thing]) -> Mirrored:
    """The image of a side's own thing goes to the side opposite. An image that is there already is not made again."""
    remarks: list[Message] = []
    chosen = {thing.id for thing in originals}
    for thing in originals:
        image = thing._replace(pose=image_of(thing.pose, scenario.table))
        if _is_there(image, scenario):
            continue
        if copyable(thing):
            scenario = copied([image], scenario, scenario)
        elif given := _given_to_opposite(image, scenario, chosen):
            scenario = given
        elif thing.kind == "tank":
            remarks.append(msg("The side opposite has no tank left to face {tank}.", tank=thing.label))
        else:
            remarks.append(
                msg("{name} is not mirrored: select it without that of the side opposite.", name=thing.label)
            )
    return Mirrored(scenario, remarks)


def _is_there(image: Thing, scenario: Scenario) -> bool:
    terrain = {piece.id: piece for piece in scenario.pieces if isinstance(piece, Terrain)}

    def likeness(thing: Thing) -> tuple[str, Polygon]:
        """Its kind and its corners. Of a line, its points: its outline is made afresh wherever it goes."""
        if piece := terrain.get(thing.id):
            return piece.kind, thing.pose.place(piece.line or piece.outline)
        return thing.kind, thing.pose.place(thing.outline) or (thing.pose.point,)

    kind, corners = likeness(image)
    for other_kind, others in map(likeness, things(scenario).values()):
        if (other_kind, len(others)) == (kind, len(corners)) and all(_is_among(corner, others) for corner in corners):
            return True
    return False


def _is_among(point: Point, others: Iterable[Point]) -> bool:
    return any(dist(point, other) <= SAME_PLACE for other in others)


def _opposite(side: int, sides: int) -> int | None:
    """Two sides sit opposite each other, and more sit clockwise at the four edges."""
    opposite = 1 - side if sides == 2 else (side + 2) % 4
    return opposite if opposite < sides else None


def _given_to_opposite(image: Thing, scenario: Scenario, chosen: set[str]) -> Scenario | None:
    """Nothing that is `chosen` is moved, for it is an original too."""
    ids = [side.id for side in scenario.sides]
    tanks = scenario.tank_labels()
    if image.kind == "tank":
        owner = next(side for side, own in enumerate(tanks) if image.key in own)
    else:
        owner = ids.index(image.key)
    opposite = _opposite(owner, len(ids))
    if opposite is None:
        return None
    if image.kind == "tank":
        return _with_facing_tank(image, scenario, owner, opposite, chosen)
    image = image._replace(key=ids[opposite])
    return None if image.id in chosen else put(scenario, image)


def _with_facing_tank(image: Thing, scenario: Scenario, owner: int, opposite: int, chosen: set[str]) -> Scenario | None:
    """One more tank is placed while the side opposite has fewer. Otherwise its nearest that faces nothing is moved."""
    placed = things(scenario)
    tanks = scenario.tank_labels()
    ours = [placed[tank] for tank in tanks[owner] if tank in scenario.placed_tanks]
    theirs = [placed[tank] for tank in tanks[opposite] if tank in scenario.placed_tanks]
    if len(theirs) < len(ours) and (added := _with_another_tank(image, scenario, owner, opposite)):
        return added
    faced = [image_of(tank.pose, scenario.table).point for tank in ours]
    spare: list[Thing] = []
    for tank in theirs:
        if tank.id not in chosen and not _is_among(tank.pose.point, faced):
            spare.append(tank)
    if not spare:
        return None
    nearest = min(spare, key=lambda tank: dist(tank.pose.point, image.pose.point))
    return put(scenario, nearest._replace(pose=image.pose))


def _with_another_tank(image: Thing, scenario: Scenario, owner: int, opposite: int) -> Scenario | None:
    """Of a platoon, the tank that would deploy at the start and is nearest in its list to the original's place."""
    if not isinstance(scenario, SkirmishScenario):
        player = scenario.sides[opposite]
        tile = Tile(id=fresh_id(player.id, scenario.ids), x=0, y=0).moved_to(image.pose)
        return scenario.with_side(player.changed(tanks=(*player.tanks, tile)))
    side = scenario.sides[opposite]
    tanks = [tank.id for tank in side.platoon.tanks]
    waiting = [tank for tank in tanks if tank not in side.placed and tank not in side.reinforcements]
    if not waiting:
        return None
    place = [tank.id for tank in scenario.platoons[owner].tanks].index(image.key)
    counterpart = min(waiting, key=lambda tank: abs(tanks.index(tank) - place))
    speed = scenario.sides[owner].placed[image.key].speed
    placement = Placement(x=0, y=0, speed=speed).moved_to(image.pose)
    return scenario.with_side(side.changed(placed=side.placed | {counterpart: placement}))
