"""Plays one flick in pymunk.

Steps run from one possible contact to the next (see `lookahead`), and the table's friction is applied exactly between
them, so pymunk is left with what it is good at: finding contacts and solving their impulses. Each shot has a fresh
space, which makes it repeatable to the bit, and a body only joins the space when something is about to touch it.
"""

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple

import pymunk

from hulldown_core.geometry import Point, Pose
from hulldown_core.physics.moving_body import MovingBody
from hulldown_core.physics.report import Body, Contact, Film, FlickReport, Surface
from hulldown_core.physics.step_size import time_to_meet, time_to_rest_or_fall

MAX_STEPS: Final = 10_000
# Bodies that jam together would make the steps ever shorter. So after PATIENCE steps the fastest body covers at least
# a little ground in each, rising to COARSEST mm, which is still far too little to pass through anything.
PATIENCE: Final = 200
COARSEST: Final = 0.1
# Less than this change of speed, in mm/s, is the solver's noise rather than a push.
LEAST_PUSH: Final = 1e-3


class _Push(NamedTuple):
    a: MovingBody
    b: MovingBody
    point: Point
    normal: Point  # from a to b


def flick(
    surface: Surface, bodies: Sequence[Body], token: str, heading: float, speed: float
) -> tuple[FlickReport, Film]:
    table = _Simulation(surface, bodies)
    table.launch(token, Pose(0, 0, heading).ahead(speed))
    for count in range(MAX_STEPS):
        if not table.step(COARSEST * min(1.0, count / PATIENCE - 1)):
            break
    moved = [slider for slider in table.sliders if len(slider.legs) > 1]
    rest = {slider.id: slider.pose() if slider.fell_at is None else None for slider in moved}
    film = Film(table.time, {slider.id: slider.track() for slider in moved})
    return FlickReport(heading, speed, tuple(table.contacts), rest), film


class _Simulation:
    def __init__(self, surface: Surface, bodies: Sequence[Body]) -> None:
        self.surface = surface
        self.sliders = [MovingBody(body, surface) for body in bodies]
        self.contacts: list[Contact] = []
        self.time = 0.0
        self._on_table = list(self.sliders)
        self._by_twin: dict[pymunk.Body, MovingBody] = {}
        self._pushes: list[_Push] = []
        self._pressing: set[frozenset[str]] = set()
        self._longest = inf
        self._space = pymunk.Space()
        self._space.iterations = 30
        # Overlaps stay within hundredths of a millimetre, and correcting them would move bodies that nothing hit.
        self._space.collision_bias = 1.0
        self._space.on_collision(post_solve=_note, data=(self._pushes, self._by_twin))

    def launch(self, token: str, velocity: Point) -> None:
        slider = next(slider for slider in self.sliders if slider.id == token)
        self._join(slider)
        slider.set_off(0.0, velocity, 0.0)

    def step(self, least_travel: float) -> bool:
        moving = [slider for slider in self._on_table if slider.moving]
        if not moving:
            return False
        dt = self._safe_step(moving, least_travel)
        for slider in moving:
            slider.before_step(dt)
        self._pushes.clear()
        self._space.step(dt)
        self.time += dt

        fresh = self._record_contacts()
        # pymunk starts each step from the last one's impulses, scaled by the ratio of their lengths.
        self._longest = dt if fresh else 2 * dt if self._pushes else inf
        hit = [slider for push in self._pushes for slider in (push.a, push.b) if slider.mass is not None]
        for slider in dict.fromkeys(moving + hit):
            slider.after_step(self.time, dt, slider in hit)
            if not (0 <= slider.x <= self.surface.width and 0 <= slider.y <= self.surface.depth):
                self._drop(slider)
        return True

    def _safe_step(self, moving: list[MovingBody], least_travel: float) -> float:
        rests, falls = zip(*[time_to_rest_or_fall(slider, self.surface) for slider in moving], strict=True)
        last: float = min(max(rests) + 1e-9, *falls)
        least = min(last, least_travel / max(slider.speed + abs(slider.spin) * slider.radius for slider in moving))
        dt = max(least, min(last, self._longest))
        for index, slider in enumerate(moving):
            done = moving[: index + 1]
            for other in self._on_table:
                if other not in done:
                    # Once the step is as short as it may be, all that matters is who has yet to join the space.
                    if dt <= least and other.twin:
                        continue
                    time, near = time_to_meet(slider, other, dt)
                    dt = max(time, least)
                    if (near or time < least) and other.twin is None:
                        self._join(other)
        return dt

    def _record_contacts(self) -> bool:
        """Where one step pushes a whole row of bodies, the contacts are put in the order that the push passed along."""
        moving = {slider for push in self._pushes for slider in (push.a, push.b) if slider.moving}
        waiting = sorted(self._pushes, key=lambda push: sorted((push.a.id, push.b.id)))
        pressing: set[frozenset[str]] = set()
        count = len(self.contacts)
        while push := next((push for push in waiting if push.a in moving or push.b in moving), None):
            waiting.remove(push)
            striker, struck = _striker_first(push, moving)
            pair = frozenset((striker.id, struck.id))
            at_rest = struck not in moving
            if pair not in pressing and (pair not in self._pressing or (at_rest and struck.mass is not None)):
                centre = struck.twin.position if struck.twin else (struck.x, struck.y)
                self.contacts.append(
                    Contact(self.time, striker.id, struck.id, at_rest, push.point, (centre[0], centre[1]))
                )
            pressing.add(pair)
            if struck.mass is not None:
                moving.add(struck)
        self._pressing = pressing
        return len(self.contacts) > count

    def _join(self, slider: MovingBody) -> None:
        self._by_twin[slider.join(self._space, self.surface)] = slider

    def _drop(self, slider: MovingBody) -> None:
        assert slider.twin is not None
        slider.fell_at = self.time
        self._on_table.remove(slider)
        self._space.remove(*slider.twin.shapes, slider.twin)


def _note(arbiter: pymunk.Arbiter, _: pymunk.Space, data: tuple[list[_Push], dict[pymunk.Body, MovingBody]]) -> None:
    pushes, by_twin = data
    if impulse := arbiter.total_impulse.length:
        a, b = (by_twin[twin] for twin in arbiter.bodies)
        if impulse > LEAST_PUSH * min(a.mass or inf, b.mass or inf):
            touch = arbiter.contact_point_set
            x, y = touch.points[0].point_a.interpolate_to(touch.points[-1].point_b, 0.5)
            pushes.append(_Push(a, b, (x, y), (touch.normal.x, touch.normal.y)))


def _striker_first(push: _Push, moving: set[MovingBody]) -> tuple[MovingBody, MovingBody]:
    a, b, point, (nx, ny) = push
    if a not in moving or b not in moving:
        return (a, b) if a in moving else (b, a)
    (ax, ay), (bx, by) = a.velocity_at(point), b.velocity_at(point)
    return (a, b) if ax * nx + ay * ny >= -(bx * nx + by * ny) else (b, a)
