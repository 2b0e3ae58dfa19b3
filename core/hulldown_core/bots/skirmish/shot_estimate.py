"""A quick estimate of what one tank's shot would do to another, from anywhere."""

from typing import Final

from hulldown_core.bots.obstacles import ConvexObstacle, length
from hulldown_core.bots.skirmish.ground_parts import CoverPiece, hull_of, parts_of
from hulldown_core.bots.skirmish.stance import CombatFigures, Stance, mean_damage, overlaps_any
from hulldown_core.skirmish.position import Position
from hulldown_core.terrain import HUGGING_GAP

ARC_MARGIN: Final = 1.0  # mm by which a target must reach into a fixed gun's arc
CLOSE_RANGE_MARGIN: Final = 4.0  # mm, since the gap between two hulls is only estimated

# A view is all that the table contributes to a shot, as a sum of these.
SEEN: Final = 1
IN_COVER: Final = 2
CLOSE: Final = 4
SIDE_SHOT: Final = 8

# A screen has a bit for each of a target's corners that is behind cover, and above those, for each that is hidden.
ALL_CORNERS: Final = 15
HIDDEN: Final = 16


class ShotEstimator:
    """Estimates shots from what stands on one table, and the house rules that bear on them."""

    def __init__(self, position: Position) -> None:
        parts = parts_of(position.ground)
        self.hulls: Final = [hull_of(tank) for tank in position.active]
        self._terrain: Final = parts.cover
        self._cover: Final = parts.cover + self.hulls
        self._hills: Final = parts.hills
        self._close_range: Final[float] = position.rules.arrow_length - CLOSE_RANGE_MARGIN
        self._most_defence: Final[int] = position.rules.max_defence_dice

    def damage(self, shooter: Stance, target: Stance) -> float:
        """The mean damage."""
        view, _ = self.views(shooter, target)
        return self.mean(shooter.figures, shooter.speed, target.figures, target.speed, view) if view & SEEN else 0.0

    def views(self, one: Stance, other: Stance) -> tuple[int, int]:
        """The view that each has of the other. They are found together, as the same things lie between them."""
        corridor = 1.2 * max(one.figures.half_length, other.figures.half_length)
        apart = length(other.x - one.x, other.y - one.y) or 1.0
        aside_x, aside_y = (one.y - other.y) / apart, (other.x - one.x) / apart
        breadth = max(one.extent(aside_x, aside_y), other.extent(aside_x, aside_y))
        screen_of_other = screen_of_one = 0
        for piece in self._cover:
            obstacle = piece.obstacle
            if abs((obstacle.x - one.x) * aside_x + (obstacle.y - one.y) * aside_y) > obstacle.radius + breadth:
                continue
            is_between = obstacle.is_near_line(one.x, one.y, other.x, other.y, corridor)
            if is_between and piece.tank not in (one.number, other.number):
                screen_of_other |= self._screen(piece, one, other)
                screen_of_one |= self._screen(piece, other, one)
                if (screen_of_other & screen_of_one) == ALL_CORNERS * HIDDEN + ALL_CORNERS:
                    break
        close = CLOSE if _rough_gap(one, other) < self._close_range else 0
        return close + _view(one, other, screen_of_other), close + _view(other, one, screen_of_one)

    def mean(self, shooter: CombatFigures, speed: int, target: CombatFigures, target_speed: int, view: int) -> float:
        """The mean damage at those speeds, if the target were in sight."""
        if not shooter.can_shoot:
            return 0.0
        attack = shooter.attack_moving if speed else shooter.attack_stationary
        defence = target.defence_moving if target_speed else target.defence_stationary
        defence += shooter.target_defence_change + target_speed
        defence += speed - 1 if speed and shooter.gung_ho else speed
        if view & IN_COVER:
            defence += 2 if target.recon else 1
        if view & CLOSE:
            attack += shooter.close_range_bonus
            defence -= 1
        if view & SIDE_SHOT and not target.heavy:
            defence -= 1
        return mean_damage(max(0, attack), min(max(0, defence), self._most_defence), not speed)

    def is_open(self, gun_x: float, gun_y: float, target: Stance) -> bool:
        """Whether terrain leaves the target's centre in sight of a gun there."""
        for piece in self._terrain:
            obstacle = piece.obstacle
            if not piece.blocks_sight or not obstacle.is_near_line(gun_x, gun_y, target.x, target.y, 0.0):
                continue
            if not obstacle.cuts_line(gun_x, gun_y, target.x, target.y):
                continue
            if not piece.passable or not (_hold(piece.whole, gun_x, gun_y) or overlaps_any(piece.whole, target, 0.0)):
                return False
        return True

    def _screen(self, piece: CoverPiece, shooter: Stance, target: Stance) -> int:
        """5.2 and 5.4."""
        gun_x = shooter.x + shooter.ahead_x * shooter.figures.gun_offset
        gun_y = shooter.y + shooter.ahead_y * shooter.figures.gun_offset
        if piece.passable and _hold(piece.whole, gun_x, gun_y):
            return 0
        corners = _corners_behind(piece.obstacle, gun_x, gun_y, target)
        if not corners:
            return 0
        screen = 0
        overlooked = piece.low and _hold(self._hills, gun_x, gun_y)
        if piece.gives_cover and not overlooked and not (piece.hugged and _hugs(shooter, piece.whole)):
            screen = corners
        if piece.blocks_sight and not (piece.passable and overlaps_any(piece.whole, target, 0.0)):
            screen += corners * HIDDEN
        return screen


def _view(shooter: Stance, target: Stance, screen: int) -> int:
    view = 0
    if screen < ALL_CORNERS * HIDDEN and not _is_out_of_arc(shooter, target):
        view += SEEN
    covered = screen & ALL_CORNERS
    if covered & (covered - 1):  # more than one corner
        view += IN_COVER
    if target.lead_of(shooter) < shooter.extent(target.ahead_x, target.ahead_y):
        view += SIDE_SHOT
    return view


def _hold(parts: list[ConvexObstacle], x: float, y: float) -> bool:
    return any(part.gap_to(x, y) <= 0 for part in parts)


def _hugs(stance: Stance, parts: list[ConvexObstacle]) -> bool:
    half_length, half_width = stance.figures.half_length, stance.figures.half_width
    return any(
        part.is_within(HUGGING_GAP, stance.x, stance.y, stance.ahead_x, stance.ahead_y, half_length, half_width)
        for part in parts
    )


def _is_out_of_arc(shooter: Stance, target: Stance) -> bool:
    if not shooter.figures.front_only:
        return False
    return shooter.lead_of(target) + target.extent(shooter.ahead_x, shooter.ahead_y) < ARC_MARGIN


def _rough_gap(shooter: Stance, target: Stance) -> float:
    """Between the hulls, along the line through their centres."""
    dx, dy = target.x - shooter.x, target.y - shooter.y
    apart = length(dx, dy) or 1.0
    return apart - (shooter.extent(dx, dy) + target.extent(dx, dy)) / apart


def _corners_behind(obstacle: ConvexObstacle, gun_x: float, gun_y: float, target: Stance) -> int:
    """One bit for each of the target's corners whose line from the gun the obstacle cuts."""
    half_length, half_width = target.figures.half_length, target.figures.half_width
    front_x, front_y = target.ahead_x * half_length, target.ahead_y * half_length
    left_x, left_y = -target.ahead_y * half_width, target.ahead_x * half_width
    bits = int(obstacle.cuts_line(gun_x, gun_y, target.x + front_x + left_x, target.y + front_y + left_y))
    bits += 2 * int(obstacle.cuts_line(gun_x, gun_y, target.x + front_x - left_x, target.y + front_y - left_y))
    bits += 4 * int(obstacle.cuts_line(gun_x, gun_y, target.x - front_x + left_x, target.y - front_y + left_y))
    bits += 8 * int(obstacle.cuts_line(gun_x, gun_y, target.x - front_x - left_x, target.y - front_y - left_y))
    return bits
