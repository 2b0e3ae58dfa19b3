"""Plays one flick in pymunk.

Steps run from one possible contact to the next (see `step_size`), and the table's friction is applied exactly between
them, so pymunk is left with what it is good at: finding contacts and solving their impulses. Each shot has a new
space, which makes it repeatable to the bit, and a body only joins the space when something is about to touch it.
"""

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple

import pymunk

from hulldown_core.geometry import Point, Pose
from hulldown_core.physics.moving_body import MovingBody
from hulldown_core.physics.report import Body, Contact, Film, FlickReport, Surface
from hulldown_core.physics.step_size import are_stacked, time_to_meet, time_to_rest_or_fall

MAX_STEPS: Final = 10_000
# Bodies that jam together would make the steps ever shorter. So after PATIENCE steps the fastest body covers at least
# a little ground in each, rising to COARSEST mm, which is still far too little to pass through anything.
PATIENCE: Final = 200
COARSEST: Final = 0.1
# Less than this change of speed, in mm/s, is the solver's noise rather than a push.
LEAST_PUSH: Final = 1e-3


class _Push(NamedTuple):
    """Two bodies pressing on each other during one step."""

    a: MovingBody
    b: MovingBody
    point: Point
    normal: Point  # from a to b


def flick(
    surface: Surface, bodies: Sequence[Body], token: str, heading: float, speed: float
) -> tuple[FlickReport, Film]:
    """Sets the body whose id is `token` moving, and follows everything until it is at rest."""
    table = _Simulation(surface, bodies)
    table.launch(token, Pose(0, 0, heading).ahead(speed))
    for count in range(MAX_STEPS):
        least_travel = COARSEST * min(1.0, count / PATIENCE - 1)
        if not table.step(least_travel):
            break
    moved = [body for body in table.bodies if len(body.legs) > 1]  # the first leg is at rest
    rest = {body.id: body.pose() if body.fell_at is None else None for body in moved}
    film = Film(table.time, {body.id: body.trajectory() for body in moved})
    return FlickReport(heading, speed, tuple(table.contacts), rest), film


class _Simulation:
    def __init__(self, surface: Surface, bodies: Sequence[Body]) -> None:
        self.surface = surface
        self.bodies = [MovingBody(body, surface) for body in bodies]
        self.contacts: list[Contact] = []
        self.time = 0.0
        self._on_table = list(self.bodies)
        self._by_twin: dict[pymunk.Body, MovingBody] = {}
        self._pushes: list[_Push] = []
        self._pressing: set[frozenset[str]] = set()
        self._longest_step = inf
        self._space = pymunk.Space()
        self._space.iterations = 30
        # Overlaps stay within hundredths of a millimetre, and correcting them would move bodies that nothing hit.
        self._space.collision_bias = 1.0
        self._space.on_collision(post_solve=_record_push, data=(self._pushes, self._by_twin))

    def launch(self, token: str, velocity: Point) -> None:
        body = next(body for body in self.bodies if body.id == token)
        self._add_to_space(body)
        body.start_leg(0.0, velocity, 0.0)

    def step(self, least_travel: float) -> bool:
        """Returns whether anything was still moving."""
        moving = [body for body in self._on_table if body.moving]
        if not moving:
            return False
        dt = self._safe_step(moving, least_travel)
        for body in moving:
            body.before_step(dt)
        self._pushes.clear()
        self._space.step(dt)
        self.time += dt

        any_new = self._record_contacts()
        # pymunk starts each step from the last one's impulses, scaled by the ratio of their lengths.
        if any_new:
            self._longest_step = dt
        elif self._pushes:
            self._longest_step = 2 * dt
        else:
            self._longest_step = inf
        hit = [body for push in self._pushes for body in (push.a, push.b) if body.mass is not None]
        for body in dict.fromkeys(moving + hit):
            body.after_step(self.time, dt, body in hit)
            if not (0 <= body.x <= self.surface.width and 0 <= body.y <= self.surface.depth):
                self._drop(body)
        return True

    def _safe_step(self, moving: list[MovingBody], least_travel: float) -> float:
        """The longest step that misses no contact or fall. Bodies that it may touch are added to the space."""
        rests, falls = zip(*[time_to_rest_or_fall(body, self.surface) for body in moving], strict=True)
        most: float = min(max(rests) + 1e-9, *falls)  # until all are at rest, or one falls
        fastest = max(body.speed + abs(body.spin) * body.radius for body in moving)
        least = min(most, least_travel / fastest)
        dt = max(least, min(most, self._longest_step))
        paired: set[MovingBody] = set()
        for body in moving:
            paired.add(body)
            for other in self._on_table:
                if other in paired or other in body.stacked_with:
                    continue
                # Once the step is as short as it may be, all that matters is who has yet to join the space.
                if dt <= least and other.twin:
                    continue
                time, near = time_to_meet(body, other, dt)
                dt = max(time, least)
                if (near or time < least) and other.twin is None:
                    self._add_to_space(other)
        return dt

    def _record_contacts(self) -> bool:
        """Returns whether there are new ones.

        Where one step pushes a whole row of bodies, the contacts are put in the order that the push passed along.
        """
        moving = {body for push in self._pushes for body in (push.a, push.b) if body.moving}
        waiting = sorted(self._pushes, key=lambda push: sorted((push.a.id, push.b.id)))
        pressing: set[frozenset[str]] = set()
        count = len(self.contacts)
        while push := next((push for push in waiting if push.a in moving or push.b in moving), None):
            waiting.remove(push)
            striker, struck = _striker_first(push, moving)
            pair = frozenset((striker.id, struck.id))
            at_rest = struck not in moving
            # Two that were pressing in the last step too make a new contact only by setting one of them moving.
            is_new = pair not in self._pressing or (at_rest and struck.mass is not None)
            if is_new and pair not in pressing:
                centre = struck.twin.position if struck.twin else (struck.x, struck.y)
                self.contacts.append(
                    Contact(self.time, striker.id, struck.id, at_rest, push.point, (centre[0], centre[1]))
                )
            pressing.add(pair)
            if struck.mass is not None:
                moving.add(struck)
        self._pressing = pressing
        return len(self.contacts) > count

    def _add_to_space(self, body: MovingBody) -> None:
        for other in self._on_table:
            if other.twin is None and other is not body and are_stacked(body, other):
                body.stacked_with.add(other)
                other.stacked_with.add(body)
                self._space.on_collision(begin=_part_stacks, data=self._by_twin)
        self._by_twin[body.add_to(self._space, self.surface)] = body

    def _drop(self, body: MovingBody) -> None:
        assert body.twin is not None
        body.fell_at = self.time
        self._on_table.remove(body)
        self._space.remove(*body.twin.shapes, body.twin)


def _part_stacks(arbiter: pymunk.Arbiter, _: pymunk.Space, by_twin: dict[pymunk.Body, MovingBody]) -> None:
    a, b = (by_twin[twin] for twin in arbiter.bodies)
    arbiter.process_collision = b not in a.stacked_with


def _record_push(
    arbiter: pymunk.Arbiter, _: pymunk.Space, data: tuple[list[_Push], dict[pymunk.Body, MovingBody]]
) -> None:
    """pymunk calls this for each contact that it has solved."""
    pushes, by_twin = data
    if impulse := arbiter.total_impulse.length:
        a, b = (by_twin[twin] for twin in arbiter.bodies)
        if impulse > LEAST_PUSH * min(a.mass or inf, b.mass or inf):
            touch = arbiter.contact_point_set
            x, y = touch.points[0].point_a.interpolate_to(touch.points[-1].point_b, 0.5)
            pushes.append(_Push(a, b, (x, y), (touch.normal.x, touch.normal.y)))


def _striker_first(push: _Push, moving: set[MovingBody]) -> tuple[MovingBody, MovingBody]:
    a, b, point, (nx, ny) = push
    if a not in moving:
        return b, a
    if b not in moving:
        return a, b
    ax, ay = a.velocity_at(point)
    bx, by = b.velocity_at(point)
    a_towards = ax * nx + ay * ny
    b_towards = -(bx * nx + by * ny)
    return (a, b) if a_towards >= b_towards else (b, a)
