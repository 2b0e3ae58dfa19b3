"""The chance that a hand's flick strikes its target, by geometry alone: physics is a thousand times slower.

A hand's `spread` is the standard deviation of its heading, in radians.
"""

from math import atan2, degrees, erf, radians, sqrt
from typing import Final

from hulldown_core.bots.obstacles import ConvexObstacle, length, obstacles_of
from hulldown_core.flick.position import Flag, Position, SceneryPiece, Tank
from hulldown_core.flick.shooting import DUEL_CHANCE
from hulldown_core.geometry import Polygon, Pose, centroid
from hulldown_core.physics.report import MAX_SPEED

DICE_CHANCE: Final = float(DUEL_CHANCE)  # that the dice allow a shot
USUAL_SPREAD: Final = radians(2.5)  # a bot does not know how steady the others' hands are
LEAST_SPREAD: Final = 1e-3

SOLID_HIT: Final = 0.93  # of the width in which two tokens touch; any thinner, and the turret stays in its circle
USEFUL_RANGE: Final = 0.8  # of the farthest that a token slides
USUAL_RAYS: Final = 8
SHORTEST_RAY: Final = 0.05  # of the way to the target
CLEARANCE: Final = 0.1  # mm
OWN_SPOT: Final = 1.0  # mm; a token that is no farther ahead than this is not in the way

FIRM_SPEED: Final = 0.8 * MAX_SPEED
HIGH_FRICTION: Final = 0.4


class Target:
    """Something to hit: a token, or with an outline, a piece of scenery. An ordinary enemy tank is worth 1."""

    def __init__(self, id: str, x: float, y: float, worth: float, outline: Polygon = ()) -> None:
        self.id: Final = id
        self.x: Final = x
        self.y: Final = y
        self.worth: Final = worth
        self.outline: Final = outline


def tank_target(tank: Tank, pose: Pose, worth: float = 1.0) -> Target:
    return Target(tank.id, pose.x, pose.y, worth)


def flag_target(flag: Flag, worth: float = 1.0) -> Target:
    x, y = flag.spot
    return Target(flag.id, x, y, worth)


def scenery_target(piece: SceneryPiece, worth: float = 1.0) -> Target:
    outline = piece.shape.points
    x, y = centroid(outline)
    return Target(piece.id, x, y, worth, outline)


def flick_speed(position: Position, target: Target) -> float:
    """As hard as can be at scenery or on a slow surface, and otherwise firm."""
    return MAX_SPEED if target.outline or position.physics.friction > HIGH_FRICTION else FIRM_SPEED


class ShotEstimate:
    """Where to aim at a target, and the chance of a hit once the dice allow the flick."""

    def __init__(self, target: Target, chance: float, heading: float) -> None:
        self.target: Final = target
        self.chance: Final = chance
        self.heading: Final = heading

    def value(self) -> float:
        return self.chance * self.target.worth


class FlickEstimator:
    """Estimates flicks on one table, by trying so many rays across each target.

    Within it, (ahead_x, ahead_y) is the unit vector from the shooter to the target, and an offset is a distance to the
    left of the target's centre.
    """

    def __init__(self, position: Position, rays: int = USUAL_RAYS) -> None:
        self._rays: Final = rays
        self._radius: Final[float] = position.physics.token_diameter / 2
        self._range: Final = position.surface.reach(MAX_SPEED) * USEFUL_RANGE
        self.scenery: Final[list[tuple[str, ConvexObstacle]]] = []  # each part, after its piece's id
        for piece in position.scenery:
            for obstacle in obstacles_of(piece.shape.points):
                self.scenery.append((piece.id, obstacle))
        tanks = [tank_target(tank, tank.pose) for tank in position.active]
        flags = [flag_target(flag) for flag in position.flags if flag.carrier is None]
        self.tokens: Final = tanks + flags

    def best_shot(self, shooter: Tank, pose: Pose, targets: list[Target], spread: float) -> ShotEstimate | None:
        """None if no target can be hit."""
        best: ShotEstimate | None = None
        best_value = 0.0
        for target in targets:
            shot = self.shot(shooter, pose, target, spread)
            if shot.value() > best_value:
                best = shot
                best_value = shot.value()
        return best

    def shot(self, shooter: Tank, pose: Pose, target: Target, spread: float) -> ShotEstimate:
        """From that pose, aimed at the middle of the widest clear part of the target."""
        x, y = pose.x, pose.y
        distance = length(target.x - x, target.y - y) or 1.0
        ahead_x, ahead_y = (target.x - x) / distance, (target.y - y) / distance
        right, left = self._offsets_that_hit(target, ahead_x, ahead_y)
        right, left = self._widest_gap(shooter.id, x, y, target, ahead_x, ahead_y, right, left)
        right_angle, left_angle = atan2(right, distance), atan2(left, distance)
        chance = 0.0
        if right < left and distance <= self._range:
            chance = erf((left_angle - right_angle) / 2 / (max(spread, LEAST_SPREAD) * sqrt(2)))
        heading = degrees(atan2(ahead_y, ahead_x) + (right_angle + left_angle) / 2) % 360
        return ShotEstimate(target, chance, heading)

    def _offsets_that_hit(self, target: Target, ahead_x: float, ahead_y: float) -> tuple[float, float]:
        """The least and the greatest, with nothing in the way."""
        reach = self._radius * SOLID_HIT
        if not target.outline:
            return -2 * reach, 2 * reach
        right = left = 0.0
        for x, y in target.outline:
            offset = (y - target.y) * ahead_x - (x - target.x) * ahead_y
            right = min(right, offset)
            left = max(left, offset)
        return right - reach, left + reach

    def _widest_gap(
        self,
        shooter: str,
        x: float,
        y: float,
        target: Target,
        ahead_x: float,
        ahead_y: float,
        right: float,
        left: float,
    ) -> tuple[float, float]:
        """The longest run of clear rays between two offsets."""
        margin = self._radius + max(left, -right)
        distance = (target.x - x) * ahead_x + (target.y - y) * ahead_y
        obstacles = self._scenery_near_line(x, y, target, margin)
        shadows = self._token_shadows(shooter, x, y, target, ahead_x, ahead_y, distance, margin)
        if not obstacles and not shadows:
            return right, left
        # The token's centre stops short of the target's, by the two radii or by the piece's own size.
        stops_short = min(left, -right) if target.outline else 2 * self._radius
        ray_share = max(SHORTEST_RAY, 1 - stops_short / distance)
        ray_width = (left - right) / self._rays
        run = longest_run = longest_run_end = 0
        for ray in range(self._rays):
            offset = right + (ray + 0.5) * ray_width
            end_x = x + (target.x - ahead_y * offset - x) * ray_share
            end_y = y + (target.y + ahead_x * offset - y) * ray_share
            if _is_in_shadow(offset, shadows) or self._is_blocked(obstacles, x, y, end_x, end_y):
                run = 0
                continue
            run += 1
            if run > longest_run:
                longest_run = run
                longest_run_end = ray + 1
        return right + (longest_run_end - longest_run) * ray_width, right + longest_run_end * ray_width

    def _scenery_near_line(self, x: float, y: float, target: Target, margin: float) -> list[ConvexObstacle]:
        return [
            obstacle
            for piece_id, obstacle in self.scenery
            if piece_id != target.id and obstacle.is_near_line(x, y, target.x, target.y, margin)
        ]

    def _token_shadows(
        self,
        shooter: str,
        x: float,
        y: float,
        target: Target,
        ahead_x: float,
        ahead_y: float,
        distance: float,
        margin: float,
    ) -> list[tuple[float, float]]:
        """For each token in the way, the least and the greatest offset that it hides."""
        diameter = 2 * self._radius
        shadows: list[tuple[float, float]] = []
        for token in self.tokens:
            along = (token.x - x) * ahead_x + (token.y - y) * ahead_y
            aside = (token.y - y) * ahead_x - (token.x - x) * ahead_y
            in_the_way = OWN_SPOT < along < distance and abs(aside) < margin + self._radius
            if in_the_way and token.id not in (shooter, target.id):
                shadows.append(((aside - diameter) * distance / along, (aside + diameter) * distance / along))
        return shadows

    def _is_blocked(self, obstacles: list[ConvexObstacle], x: float, y: float, end_x: float, end_y: float) -> bool:
        for obstacle in obstacles:
            # A token that starts hard by an obstacle need only not get any nearer.
            margin = min(self._radius, obstacle.gap_to(x, y) - CLEARANCE)
            if obstacle.cuts_line(x, y, end_x, end_y, margin):
                return True
        return False


def _is_in_shadow(offset: float, shadows: list[tuple[float, float]]) -> bool:
    return any(right < offset < left for right, left in shadows)
