"""What goes into a flick, and what comes out. Millimetres, grams and seconds."""

from bisect import bisect_right
from math import copysign, degrees, hypot
from typing import Final, NamedTuple

from hulldown_core.geometry import Point, Polygon, Pose

GRAVITY: Final = 9810.0
MAX_SPEED: Final = 4000.0


class Surface(NamedTuple):
    """The table that is played on, and how things slide and bounce on it."""

    width: float
    depth: float
    friction: float
    restitution: float
    contact_friction: float

    @property
    def braking(self) -> float:
        """The deceleration of anything that slides."""
        return self.friction * GRAVITY

    def reach(self, speed: float) -> float:
        """How far something slides from that speed."""
        return speed * speed / (2 * self.braking)


class Body(NamedTuple):
    """A thing on the table: a disc if it has a radius, otherwise its outline. With no mass it is fixed."""

    id: str
    pose: Pose
    mass: float | None
    radius: float = 0.0
    outline: Polygon = ()


class Contact(NamedTuple):
    """One body hitting another. The striker is the body that was moving faster towards the other."""

    time: float
    striker: str
    struck: str
    at_rest: bool  # the struck body, just before
    point: Point
    struck_centre: Point


class FlickReport(NamedTuple):
    """All that a referee needs to know of a flick."""

    heading: float
    speed: float
    contacts: tuple[Contact, ...]
    rest: dict[str, Pose | None]  # each body that moved: where it stopped, or None if it fell off


def coasted(speed: float, braking: float, time: float) -> float:
    """How far something gets while friction slows it."""
    time = min(time, speed / braking)
    return (speed - braking * time / 2) * time


class Leg(NamedTuple):
    """A body's free slide from one contact to the next."""

    start: float
    centre: Pose
    velocity: Point
    spin: float  # radians a second


class Trajectory(NamedTuple):
    """The whole path of one body, which gives its pose at any moment."""

    legs: list[Leg]
    origin: Point  # of the outline, as seen from the centre of mass
    braking: float
    spin_braking: float
    fell_at: float | None

    def pose_at(self, time: float) -> Pose | None:
        """None once it has fallen off."""
        if self.fell_at is not None and time >= self.fell_at:
            return None
        legs_begun = bisect_right(self.legs, time, key=lambda leg: leg.start)
        start, centre, (vx, vy), spin = self.legs[max(0, legs_begun - 1)]
        elapsed = max(0.0, time - start)
        speed = hypot(vx, vy)
        scale = coasted(speed, self.braking, elapsed) / speed if speed else 0.0
        turned = degrees(copysign(coasted(abs(spin), self.spin_braking, elapsed), spin))
        now = Pose(centre.x + vx * scale, centre.y + vy * scale, centre.heading + turned)
        return now.at(now.place([self.origin])[0])


class Film(NamedTuple):
    """Where each body that moved is at any moment, for animation at any speed."""

    duration: float
    tracks: dict[str, Trajectory]
