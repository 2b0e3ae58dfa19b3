"""The chance that a hand's flick strikes its mark, by geometry alone: physics is a thousand times slower."""

from math import atan2, degrees, erf, sqrt
from typing import Final

from hulldown_core.bots.obstacles import Convex, convexes, length
from hulldown_core.flick.position import Position
from hulldown_core.geometry import Polygon
from hulldown_core.physics.report import MAX_SPEED

SOLID: Final = 0.93  # of the width in which two tokens touch; any thinner, and the turret stays in its circle
FIRM: Final = 0.8 * MAX_SPEED


class Mark:
    """Something to hit: a token, or with an outline, a piece of scenery."""

    def __init__(self, name: str, x: float, y: float, worth: float, outline: Polygon = ()) -> None:
        self.name: Final = name
        self.x: Final = x
        self.y: Final = y
        self.worth: Final = worth
        self.outline: Final = outline


class ShotEstimate:
    def __init__(self, mark: Mark, chance: float, heading: float) -> None:
        self.mark: Final = mark
        self.chance: Final = chance  # once the dice allow it
        self.heading: Final = heading


class Sights:
    def __init__(self, position: Position, rays: int = 8) -> None:
        """Across each mark, it tries so many rays."""
        self._rays: Final = rays
        self.radius: Final[float] = position.physics.token_diameter / 2
        self._reach: Final = position.surface.reach(MAX_SPEED) * 0.8
        self.scenery: Final = [(thing.id, part) for thing in position.scenery for part in convexes(thing.shape.points)]
        self.tokens = [Mark(tank.id, tank.pose.x, tank.pose.y, 0) for tank in position.active]
        self.tokens += [Mark(flag.id, flag.spot[0], flag.spot[1], 0) for flag in position.flags if flag.carrier is None]

    def shot(self, shooter: str, x: float, y: float, mark: Mark, spread: float) -> ShotEstimate:
        """`spread` is the hand's, in radians. It aims at the middle of the widest clear part of the mark."""
        apart = length(mark.x - x, mark.y - y) or 1.0
        ux, uy = (mark.x - x) / apart, (mark.y - y) / apart
        right = left = 0.0
        for px, py in mark.outline:
            aside = (py - mark.y) * ux - (px - mark.x) * uy
            right, left = min(right, aside), max(left, aside)
        edge = self.radius * SOLID * (1 if mark.outline else 2)
        right, left = right - edge, left + edge
        start, end = self._widest_gap(shooter, x, y, mark, ux, uy, right, left)
        low, high = atan2(start, apart), atan2(end, apart)
        chance = 0.0 if end <= start or apart > self._reach else erf((high - low) / 2 / (max(spread, 1e-3) * sqrt(2)))
        return ShotEstimate(mark, chance, degrees(atan2(uy, ux) + (low + high) / 2) % 360)

    def _widest_gap(
        self, shooter: str, x: float, y: float, mark: Mark, ux: float, uy: float, right: float, left: float
    ) -> tuple[float, float]:
        """Between two distances to the left of the mark's centre."""
        margin = self.radius + max(left, -right)
        walls = [part for name, part in self.scenery if name != mark.name and part.near(x, y, mark.x, mark.y, margin)]
        apart = (mark.x - x) * ux + (mark.y - y) * uy
        shadows: list[tuple[float, float]] = []
        for token in self.tokens:
            along, aside = (token.x - x) * ux + (token.y - y) * uy, (token.y - y) * ux - (token.x - x) * uy
            if 1 < along < apart and abs(aside) < margin + self.radius and token.name not in (shooter, mark.name):
                shadows.append(((aside - 2 * self.radius) * apart / along, (aside + 2 * self.radius) * apart / along))
        if not walls and not shadows:
            return right, left
        # The token's centre stops short of the mark's, by the two radii or by the piece's own size.
        short = max(0.05, 1 - (2 * self.radius if not mark.outline else min(left, -right)) / apart)
        pace = (left - right) / self._rays
        best, run, ends_at = 0, 0, 0
        for ray in range(self._rays):
            aside = right + (ray + 0.5) * pace
            ex, ey = x + (mark.x - uy * aside - x) * short, y + (mark.y + ux * aside - y) * short
            clear = not any(low < aside < high for low, high in shadows) and not self._walled(walls, x, y, ex, ey)
            run = run + 1 if clear else 0
            if run > best:
                best, ends_at = run, ray + 1
        return right + (ends_at - best) * pace, right + ends_at * pace

    def _walled(self, walls: list[Convex], x: float, y: float, ex: float, ey: float) -> bool:
        return any(wall.cuts(x, y, ex, ey, min(self.radius, wall.gap(x, y) - 0.1)) for wall in walls)

    def best(self, shooter: str, x: float, y: float, marks: list[Mark], spread: float) -> ShotEstimate | None:
        best: ShotEstimate | None = None
        for mark in marks:
            shot = self.shot(shooter, x, y, mark, spread)
            if shot.chance * mark.worth > (best.chance * best.mark.worth if best else 0):
                best = shot
        return best
