"""One body on the table: its shape, its motion under friction, and its twin in pymunk."""

from functools import lru_cache
from math import copysign, cos, degrees, hypot, radians, sin, sqrt
from typing import Final, NamedTuple

import pymunk

from hulldown_core.geometry import Point, Polygon, Pose, centroid, convex_parts, signed_area
from hulldown_core.physics.report import Body, Leg, Surface, Trajectory, coasted

# Friction brakes a spin at the mean distance from the centre: 0.94 of the radius of gyration for a disc or a square.
LEVER: Final = 0.94
# In mm/s. A body left slower than this by a hit would not get a thousandth of a millimetre, so it is at rest.
CRAWL: Final = 1.0


class BodyShape(NamedTuple):
    """A body's outline as the simulation needs it. A disc has no parts."""

    centre: Point  # of mass
    parts: tuple[Polygon, ...]  # convex, around the centre of mass
    radius: float  # of a circle that holds it all
    gyration: float  # the radius of gyration


@lru_cache(maxsize=1024)
def _shape_of(outline: Polygon) -> BodyShape:
    cx, cy = centroid(outline)
    parts: list[Polygon] = []
    for part in convex_parts(outline):
        parts.append(tuple((x - cx, y - cy) for x, y in part))
    moment = sum(pymunk.moment_for_poly(signed_area(part), part) for part in parts)
    radius = max(hypot(x - cx, y - cy) for x, y in outline)
    return BodyShape((cx, cy), tuple(parts), radius, sqrt(moment / abs(signed_area(outline))))


class MovingBody:
    """A body's state during a flick: where its centre of mass is, and how it slides and spins."""

    def __init__(self, body: Body, surface: Surface) -> None:
        self.id = body.id
        self.mass = body.mass
        if body.radius:
            self.shape = BodyShape((0, 0), (), body.radius, body.radius / sqrt(2))
        else:
            self.shape = _shape_of(body.outline)
        self.radius = self.shape.radius
        self.x, self.y = body.pose.place([self.shape.centre])[0]
        self.angle = radians(body.pose.heading)
        self.vx = self.vy = self.speed = self.spin = 0.0
        self.braking = surface.braking
        self.spin_braking = LEVER * surface.braking / self.shape.gyration
        self.twin: pymunk.Body | None = None  # until something is about to touch it
        self.stacked_with: set[MovingBody] = set()
        self.legs = [Leg(0.0, self._centre(), (0.0, 0.0), 0.0)]
        self.fell_at: float | None = None
        self._placed_parts: list[Polygon] = []

    @property
    def moving(self) -> bool:
        return bool(self.speed or self.spin)

    @property
    def rim_speed(self) -> float:
        """The most that spinning can carry its outline towards anything; a disc's never does."""
        return abs(self.spin) * self.radius if self.shape.parts else 0.0

    def parts(self) -> list[Polygon]:
        """Its convex parts, where they are on the table."""
        if not self._placed_parts:
            self._placed_parts = [self._centre().place(part) for part in self.shape.parts]
        return self._placed_parts

    def velocity_at(self, point: Point) -> Point:
        return self.vx - self.spin * (point[1] - self.y), self.vy + self.spin * (point[0] - self.x)

    def add_to(self, space: pymunk.Space, surface: Surface) -> pymunk.Body:
        """Makes its twin in pymunk."""
        if self.mass is None:
            twin = pymunk.Body(body_type=pymunk.Body.STATIC)
        else:
            twin = pymunk.Body(self.mass, self.mass * self.shape.gyration**2)
        twin.position = (self.x, self.y)
        twin.angle = self.angle
        shapes: list[pymunk.Shape] = [pymunk.Poly(twin, part) for part in self.shape.parts]
        shapes = shapes or [pymunk.Circle(twin, self.radius)]
        for shape in shapes:
            # pymunk multiplies the two shapes' values, and ours are for the pair.
            shape.elasticity = sqrt(surface.restitution)
            shape.friction = sqrt(surface.contact_friction)
        space.add(twin, *shapes)
        self.twin = twin
        return twin

    def start_leg(self, time: float, velocity: Point, spin: float) -> None:
        self.vx, self.vy = velocity
        self.spin = spin
        self.speed = hypot(*velocity)
        self.legs.append(Leg(time, self._centre(), velocity, spin))

    def before_step(self, dt: float) -> None:
        """Gives the twin its mean velocity over the step, which lands it exactly where friction would."""
        assert self.twin is not None
        scale = coasted(self.speed, self.braking, dt) / (self.speed * dt) if self.speed else 0.0
        self.twin.velocity = (self.vx * scale, self.vy * scale)
        self.twin.angular_velocity = copysign(coasted(abs(self.spin), self.spin_braking, dt) / dt, self.spin)

    def after_step(self, time: float, dt: float, hit: bool) -> None:
        """Takes the twin's place, and applies friction. After a hit, only half of the step's friction is still owed."""
        assert self.twin is not None
        self.x, self.y = self.twin.position
        self.angle = self.twin.angle
        self._placed_parts = []
        if hit:
            self.vx, self.vy = self.twin.velocity
            self.spin = self.twin.angular_velocity
            self.speed = hypot(self.vx, self.vy)
            dt = dt / 2
        speed = max(0.0, self.speed - self.braking * dt)
        scale = speed / self.speed if speed else 0.0
        self.vx, self.vy = self.vx * scale, self.vy * scale
        self.speed = speed
        self.spin = copysign(max(0.0, abs(self.spin) - self.spin_braking * dt), self.spin)
        if hit:
            if self.speed + abs(self.spin) * self.radius < CRAWL:
                self.vx = self.vy = self.spin = 0.0
            self.start_leg(time, (self.vx, self.vy), self.spin)
        if not self.moving:
            self.twin.velocity = (0, 0)
            self.twin.angular_velocity = 0

    def pose(self) -> Pose:
        """Of its outline, whose origin need not be the centre of mass."""
        cx, cy = self.shape.centre
        c, s = cos(self.angle), sin(self.angle)
        return Pose(self.x - cx * c + cy * s, self.y - cx * s - cy * c, degrees(self.angle) % 360)

    def trajectory(self) -> Trajectory:
        cx, cy = self.shape.centre
        return Trajectory(self.legs, (-cx, -cy), self.braking, self.spin_braking, self.fell_at)

    def _centre(self) -> Pose:
        return Pose(self.x, self.y, degrees(self.angle))
