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


class Form(NamedTuple):
    centre: Point
    parts: tuple[Polygon, ...]  # convex, around the centre of mass
    radius: float  # of a circle that holds it all
    gyration: float


@lru_cache(maxsize=1024)
def form_of(outline: Polygon) -> Form:
    cx, cy = centroid(outline)
    parts = tuple(tuple((x - cx, y - cy) for x, y in part) for part in convex_parts(outline))
    moment = sum(pymunk.moment_for_poly(signed_area(part), part) for part in parts)
    radius = max(hypot(x - cx, y - cy) for x, y in outline)
    return Form((cx, cy), parts, radius, sqrt(moment / abs(signed_area(outline))))


class MovingBody:
    def __init__(self, body: Body, surface: Surface) -> None:
        self.id, self.mass = body.id, body.mass
        self.form = Form((0, 0), (), body.radius, body.radius / sqrt(2)) if body.radius else form_of(body.outline)
        self.radius = self.form.radius
        ((self.x, self.y),) = body.pose.place([self.form.centre])
        self.angle = radians(body.pose.heading)
        self.vx = self.vy = self.speed = self.spin = 0.0
        self.braking = surface.braking
        self.spin_braking = LEVER * surface.braking / self.form.gyration
        self.twin: pymunk.Body | None = None
        self.legs = [Leg(0.0, self._centre(), (0.0, 0.0), 0.0)]
        self.fell_at: float | None = None
        self._placed: list[Polygon] = []

    @property
    def moving(self) -> bool:
        return bool(self.speed or self.spin)

    @property
    def rim_speed(self) -> float:
        """The most that spinning can carry its outline towards anything; a disc's never does."""
        return abs(self.spin) * self.radius if self.form.parts else 0.0

    def parts(self) -> list[Polygon]:
        if not self._placed:
            self._placed = [self._centre().place(part) for part in self.form.parts]
        return self._placed

    def velocity_at(self, point: Point) -> Point:
        return self.vx - self.spin * (point[1] - self.y), self.vy + self.spin * (point[0] - self.x)

    def join(self, space: pymunk.Space, surface: Surface) -> pymunk.Body:
        if self.mass is None:
            twin = pymunk.Body(body_type=pymunk.Body.STATIC)
        else:
            twin = pymunk.Body(self.mass, self.mass * self.form.gyration**2)
        twin.position, twin.angle = (self.x, self.y), self.angle
        shapes: list[pymunk.Shape] = [pymunk.Poly(twin, part) for part in self.form.parts]
        shapes = shapes or [pymunk.Circle(twin, self.radius)]
        for shape in shapes:
            # pymunk multiplies the two shapes' values, and ours are for the pair.
            shape.elasticity, shape.friction = sqrt(surface.restitution), sqrt(surface.contact_friction)
        space.add(twin, *shapes)
        self.twin = twin
        return twin

    def set_off(self, time: float, velocity: Point, spin: float) -> None:
        (self.vx, self.vy), self.spin = velocity, spin
        self.speed = hypot(*velocity)
        self.legs.append(Leg(time, self._centre(), velocity, spin))

    def before_step(self, dt: float) -> None:
        """Gives the twin its mean velocity over the step, which lands it exactly where friction would."""
        assert self.twin is not None
        scale = coasted(self.speed, self.braking, dt) / (self.speed * dt) if self.speed else 0.0
        self.twin.velocity = (self.vx * scale, self.vy * scale)
        self.twin.angular_velocity = copysign(coasted(abs(self.spin), self.spin_braking, dt) / dt, self.spin)

    def after_step(self, time: float, dt: float, hit: bool) -> None:
        """After a hit, half of the step's friction is still owed."""
        assert self.twin is not None
        (self.x, self.y), self.angle = self.twin.position, self.twin.angle
        self._placed = []
        if hit:
            (self.vx, self.vy), self.spin = self.twin.velocity, self.twin.angular_velocity
            self.speed, dt = hypot(self.vx, self.vy), dt / 2
        speed = max(0.0, self.speed - self.braking * dt)
        scale = speed / self.speed if speed else 0.0
        self.vx, self.vy, self.speed = self.vx * scale, self.vy * scale, speed
        self.spin = copysign(max(0.0, abs(self.spin) - self.spin_braking * dt), self.spin)
        if hit:
            if self.speed + abs(self.spin) * self.radius < CRAWL:
                self.vx = self.vy = self.spin = 0.0
            self.set_off(time, (self.vx, self.vy), self.spin)
        if not self.moving:
            self.twin.velocity, self.twin.angular_velocity = (0, 0), 0

    def pose(self) -> Pose:
        (cx, cy), c, s = self.form.centre, cos(self.angle), sin(self.angle)
        return Pose(self.x - cx * c + cy * s, self.y - cx * s - cy * c, degrees(self.angle) % 360)

    def track(self) -> Trajectory:
        cx, cy = self.form.centre
        return Trajectory(self.legs, (-cx, -cy), self.braking, self.spin_braking, self.fell_at)

    def _centre(self) -> Pose:
        return Pose(self.x, self.y, degrees(self.angle))
