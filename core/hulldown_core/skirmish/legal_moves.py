"""Whether a move is legal (4.4 to 4.6), and the arrow that makes it so."""

from math import dist
from typing import Final, NamedTuple

from hulldown_core.geometry import EPSILON, Point, Pose, Shape, crosses, distance, gap_to_segment, overlap, span
from hulldown_core.skirmish.ground import Feature
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.text import Message, msg


class Arrow(NamedTuple):
    """The measuring arrow, as it lies for one move."""

    tail: Point  # P, on the old hull
    head: Point  # Q, a corner of the new one
    direction: Point


class Move(NamedTuple):
    """The ruling on a move: why it is not allowed, or else its arrow and what it runs into."""

    objection: Message | None
    arrow: Arrow | None = None
    minefields: tuple[Feature, ...] = ()
    bogs: bool = False  # a wheeled tank enters or leaves rough ground
    ford: Feature | None = None  # that it ends on

    @property
    def is_last(self) -> bool:
        """Of the tank's turn."""
        return self.bogs or self.ford is not None


class _Latest:
    """The move last judged. Each is asked about three times running: by its player, as an answer, and to make it."""

    def __init__(self, position: Position, tank: Tank, pose: Pose) -> None:
        self.position: Final = position
        self.tank: Final = tank
        self.pose: Final = pose
        self.move: Final = _judged(position, tank, pose)


_LATEST: Final[list[_Latest | None]] = [None]


def judge(position: Position, tank: Tank, pose: Pose) -> Move:
    latest = _LATEST[0]
    if latest is None or latest.position is not position or latest.tank is not tank or latest.pose is not pose:
        latest = _LATEST[0] = _Latest(position, tank, pose)
    return latest.move


def _judged(position: Position, tank: Tank, pose: Pose) -> Move:
    hull = Shape(pose.place(tank.outline))
    fitting = arrows(tank.hull, pose, hull, position.rules.arrow_shaft)
    if not fitting:
        return Move(msg("The arrow does not reach that far."))
    if objection := no_room(position, tank, hull):
        return Move(objection)
    half_width = tank.kit.type.width / 2
    swept = Shape(tank.hull.points + hull.points)
    for feature in position.ground.impassable:
        if not feature.shape.near(swept):
            continue
        if gap_to_segment(feature.shape, tank.pose.point, pose.point) < half_width - EPSILON:
            return Move(msg("The tank would not fit past {obstacle}.", obstacle=feature.label))
        fitting = [arrow for arrow in fitting if not crosses(arrow.tail, arrow.head, feature.shape)]
        if not fitting:
            return Move(msg("The arrow would cross {obstacle}.", obstacle=feature.label))
    bogs = tank.has("wheeled") and _enters_or_leaves_rough(position, tank.hull, hull)
    if bogs and tank.moves:
        return Move(
            msg("A wheeled tank can enter or leave woods, a field or a hedge only with its one move of the turn.")
        )
    ford = _ford_under(position, hull)
    chosen = _through_fewest_mines(position, hull, fitting) if position.ground.minefields else fitting[0]
    return Move(None, chosen, mines_met(position, hull, chosen), bogs, ford)


def _through_fewest_mines(position: Position, hull: Shape, fitting: list[Arrow]) -> Arrow:
    """The mover chooses among the arrows that fit."""
    return min(fitting, key=lambda arrow: len(mines_met(position, hull, arrow)))


def _ford_under(position: Position, hull: Shape) -> Feature | None:
    for ford in position.ground.fords:
        if overlap(ford.shape, hull):
            return ford
    return None


def _enters_or_leaves_rough(position: Position, old: Shape, new: Shape) -> bool:
    rough = [feature.shape for feature in position.ground.features if feature.kind.rough]
    return any(overlap(shape, old) != overlap(shape, new) for shape in rough)


def arrows(old: Shape, pose: Pose, new: Shape, shaft: float) -> list[Arrow]:
    """Every arrow that 4.4 allows between two hulls, longest first, since that one is easiest to see."""
    c, s = pose.forward
    rear_right, front_right, front_left, rear_left = new.points
    # The arrow points along one of the new hull's sides, and its head is at a leading corner.
    tried = [
        _arrow_from(old, front_right, (c, s), shaft),
        _arrow_from(old, front_left, (c, s), shaft),
        _arrow_from(old, rear_right, (-c, -s), shaft),
        _arrow_from(old, rear_left, (-c, -s), shaft),
        _arrow_from(old, front_left, (-s, c), shaft),
        _arrow_from(old, rear_left, (-s, c), shaft),
        _arrow_from(old, front_right, (s, -c), shaft),
        _arrow_from(old, rear_right, (s, -c), shaft),
    ]
    found = [arrow for arrow in tried if arrow is not None]
    found.sort(key=_longest_first)
    return found


def _arrow_from(old: Shape, head: Point, direction: Point, shaft: float) -> Arrow | None:
    met = span(head, direction, old.points)
    if met is None or not -EPSILON <= -met[1] <= shaft + EPSILON:
        return None
    return Arrow((head[0] + direction[0] * met[1], head[1] + direction[1] * met[1]), head, direction)


def _longest_first(arrow: Arrow) -> int:
    """To the micrometre, so that rounding cannot choose between two of one length."""
    return -int(distance(arrow.tail, arrow.head) * 1000 + 0.5)


def no_room(position: Position, tank: Tank, hull: Shape) -> Message | None:
    """Why the tank cannot stand there (4.6), if it cannot."""
    ground = position.ground
    if not hull.is_on(ground.width, ground.depth):
        return msg("The tank would be off the table.")
    for feature in position.in_the_way(ground.impassable, hull, tank, tank):
        if overlap(hull, feature.shape):
            return msg("The tank would overlap {obstacle}.", obstacle=feature.label)
    return None


def mines_met(position: Position, hull: Shape, arrow: Arrow | None) -> tuple[Feature, ...]:
    return tuple(
        feature
        for feature in position.ground.minefields
        if overlap(feature.shape, hull) or (arrow and crosses(arrow.tail, arrow.head, feature.shape))
    )


def judge_pivot(position: Position, tank: Tank, pose: Pose) -> Move:
    if dist(pose.point, tank.pose.point) > EPSILON:
        return Move(msg("A pivot turns the tank on the spot."))
    hull = Shape(pose.place(tank.outline))
    return Move(
        no_room(position, tank, hull), minefields=mines_met(position, hull, None), ford=_ford_under(position, hull)
    )
