"""A hull dragged by hand, which pymunk slides along whatever is in its way. It says nothing about what is legal."""

from collections.abc import Iterable
from math import radians
from typing import Final

import pymunk

from hulldown_core.geometry import Point, Polygon, Pose, box, convex_parts

PACE: Final = 3.0  # mm a step: too little to jump through anything
CLEARANCE: Final = 0.25
WALL: Final = 500.0
MAX_STEPS: Final = 500


class Drag:
    def __init__(self, outline: Polygon, obstacles: Iterable[Polygon], width: float, depth: float) -> None:
        self._space = pymunk.Space()
        self._space.collision_slop = 0.01
        self._space.collision_bias = 0.1  # nine tenths of an overlap are undone in each step
        walls = [
            box(-WALL, -WALL, 0, depth + WALL),
            box(width, -WALL, width + WALL, depth + WALL),
            box(-WALL, -WALL, width + WALL, 0),
            box(-WALL, depth, width + WALL, depth + WALL),
        ]
        for obstacle in (*walls, *obstacles):
            self._space.add(*(pymunk.Poly(self._space.static_body, part) for part in convex_parts(obstacle)))
        self._hull = pymunk.Body(1, float("inf"))
        self._space.add(self._hull, pymunk.Poly(self._hull, outline, radius=CLEARANCE))

    def pull(self, start: Pose, towards: Point) -> Pose:
        """Where the hull ends up when pulled from there towards a point, keeping its heading."""
        hull = self._hull
        hull.position, hull.angle = start.point, radians(start.heading)

        # pymunk calls this between moving and solving, so contacts turn the pull before it moves anything.
        def tug(body: pymunk.Body, *_: object) -> None:
            way = pymunk.Vec2d(*towards) - body.position
            body.velocity = way * (PACE / max(PACE, way.length))

        hull.velocity_func = tug
        for _ in range(MAX_STEPS):
            before = hull.position
            self._space.step(1)
            if (hull.position - before).length < 0.005 and hull.velocity.length < 0.005:
                break
        hull.velocity = (0, 0)
        return start.at(towards if hull.position.get_distance(towards) < 0.05 else (hull.position.x, hull.position.y))
