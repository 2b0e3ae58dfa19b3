"""A hull dragged by hand, which pymunk slides along whatever is in its offset. It says nothing about what is legal."""

from collections.abc import Iterable
from math import radians
from typing import Final

import pymunk

from hulldown_core.geometry import Point, Polygon, Pose, box, convex_parts

STEP: Final = 3.0  # mm a step: too little to jump through anything
CLEARANCE: Final = 0.25
WALL_THICKNESS: Final = 500.0
MAX_STEPS: Final = 500
STILL: Final = 0.005  # mm a step
ARRIVED: Final = 0.05  # mm from the point


class Drag:
    """One hull among fixed obstacles, inside walls at the edges of the table."""

    def __init__(self, outline: Polygon, obstacles: Iterable[Polygon], width: float, depth: float) -> None:
        self._space = pymunk.Space()
        self._space.collision_slop = 0.01
        self._space.collision_bias = 0.1  # nine tenths of an overlap are undone in each step
        walls = [
            box(-WALL_THICKNESS, -WALL_THICKNESS, 0, depth + WALL_THICKNESS),
            box(width, -WALL_THICKNESS, width + WALL_THICKNESS, depth + WALL_THICKNESS),
            box(-WALL_THICKNESS, -WALL_THICKNESS, width + WALL_THICKNESS, 0),
            box(-WALL_THICKNESS, depth, width + WALL_THICKNESS, depth + WALL_THICKNESS),
        ]
        for obstacle in (*walls, *obstacles):
            self._space.add(*(pymunk.Poly(self._space.static_body, part) for part in convex_parts(obstacle)))
        self._hull = pymunk.Body(mass=1, moment=float("inf"))  # so it never turns
        self._space.add(self._hull, pymunk.Poly(self._hull, outline, radius=CLEARANCE))

    def pull(self, start: Pose, towards: Point) -> Pose:
        """Where the hull ends up when pulled from there towards a point, keeping its heading."""
        hull = self._hull
        hull.position = start.point
        hull.angle = radians(start.heading)

        # pymunk calls this between moving and solving, so contacts turn the pull before it moves anything.
        def tug(body: pymunk.Body, *_: object) -> None:
            offset = pymunk.Vec2d(*towards) - body.position
            body.velocity = offset * (STEP / max(STEP, offset.length))

        hull.velocity_func = tug
        for _ in range(MAX_STEPS):
            before = hull.position
            self._space.step(1)
            if (hull.position - before).length < STILL and hull.velocity.length < STILL:
                break
        hull.velocity = (0, 0)
        if hull.position.get_distance(towards) < ARRIVED:
            return start.at(towards)
        return start.at((hull.position.x, hull.position.y))
