"""A quick estimate of what one tank's shot would do to another, from anywhere."""

from fractions import Fraction
from math import cos, radians, sin
from typing import Final

from hulldown_core.bots.obstacles import ConvexObstacle, length, obstacles_of
from hulldown_core.dice.odds import odds
from hulldown_core.dice.volley import RerollRight, Volley
from hulldown_core.documents import effects
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.terrain import WRECK, TerrainKind

MOST_DICE: Final = 10  # more are estimated in proportion, since their exact odds are slow
MOST_KITS_KEPT: Final = 500
ARC_MARGIN: Final = 1.0  # mm by which a target must reach into a fixed gun's arc
CLOSE_RANGE_MARGIN: Final = 4.0  # mm, since the gap between two hulls is only estimated
ALL_CORNERS: Final = 4
NO_TANK: Final = -1

_UNKNOWN: Final = -1.0
_MEANS: Final = [_UNKNOWN] * (2 * (MOST_DICE + 1) ** 2)  # by attack, defence and whether stationary


def mean_damage(attack: int, defence: int, stationary: bool) -> float:
    """Of so many dice against so many, with a critical counted as 1."""
    if max(attack, defence) > MOST_DICE:
        return 2 * mean_damage(attack // 2, defence // 2, stationary)
    index = 2 * (attack * (MOST_DICE + 1) + defence) + int(stationary)
    if _MEANS[index] == _UNKNOWN:
        rerolls = (RerollRight(0, all_but=True),) if stationary else ()
        volley = Volley(attack, defence, Fraction(1), attack_rerolls=rerolls)
        _MEANS[index] = float(odds(volley).mean_damage)
    return _MEANS[index]


class CombatFigures:
    """What a kit means for the dice, standing still and on the move."""

    def __init__(self, kit: Kit) -> None:
        self.attack_stationary: Final = _attack(kit, "stationary")
        self.attack_moving: Final = _attack(kit, "moved")
        self.close_range_bonus: Final = _attack(kit, "close-range") - kit.attack
        self.defence_stationary: Final = _defence(kit, "stationary")
        self.defence_moving: Final = _defence(kit, "moved")
        self.target_defence_change: Final[int] = sum(
            [effect.by for _, effect in kit.of(effects.TargetDefence) if not effect.when]
        )
        self.can_shoot: Final = kit.cannot("shoot") is None
        self.can_hold: Final = kit.cannot("hold") is None
        self.gun_offset: Final = kit.type.length / 2 if kit.has("assault-gun") else 0.0  # ahead of the centre
        self.front_only: Final = kit.has("assault-gun") or kit.cannot("traverse") is not None
        self.gung_ho: Final = kit.has("gung-ho")
        self.recon: Final = kit.has("recon")
        self.heavy: Final = kit.has("heavy")
        self.half_length: Final = kit.type.length / 2
        self.half_width: Final = kit.type.width / 2


def _attack(kit: Kit, circumstance: str) -> int:
    bonuses = [effect.by for _, effect in kit.of(effects.Attack) if effect.when == (circumstance,)]
    return max(0, kit.attack + sum(bonuses))


def _defence(kit: Kit, circumstance: str) -> int:
    bonuses = [effect.by for _, effect in kit.of(effects.Defence) if effect.when == (circumstance,)]
    minimums = [effect.value for _, effect in kit.of(effects.MinimumDefence) if effect.when == (circumstance,)]
    return max([kit.defence + sum(bonuses), *minimums])


_FIGURES: Final[dict[int, tuple[Kit, CombatFigures]]] = {}


def figures_of(kit: Kit) -> CombatFigures:
    """Kept by identity, with the kit itself, so that its address cannot be reused."""
    known = _FIGURES.get(id(kit))
    if known is None:
        if len(_FIGURES) > MOST_KITS_KEPT:
            _FIGURES.clear()
        known = _FIGURES[id(kit)] = kit, CombatFigures(kit)
    return known[1]


class Stance:
    """A tank where it is, or where it might be, with its heading as a unit vector."""

    def __init__(
        self, number: int, figures: CombatFigures, x: float, y: float, ahead_x: float, ahead_y: float, speed: int
    ) -> None:
        self.number: Final = number
        self.figures: Final = figures
        self.x: Final = x
        self.y: Final = y
        self.ahead_x: Final = ahead_x
        self.ahead_y: Final = ahead_y
        self.speed: Final = speed

    def along(self, dx: float, dy: float) -> float:
        """How much of a vector lies along the hull, either way."""
        return abs(self.ahead_x * dx + self.ahead_y * dy)

    def across(self, dx: float, dy: float) -> float:
        """How much of a vector lies across the hull, either way."""
        return abs(self.ahead_x * dy - self.ahead_y * dx)

    def extent(self, dx: float, dy: float) -> float:
        """How far the hull reaches from its centre in that direction, times the vector's length."""
        return self.figures.half_length * self.along(dx, dy) + self.figures.half_width * self.across(dx, dy)

    def gap_to(self, x: float, y: float) -> float:
        dx, dy = x - self.x, y - self.y
        off_end = max(0.0, self.along(dx, dy) - self.figures.half_length)
        off_side = max(0.0, self.across(dx, dy) - self.figures.half_width)
        return length(off_end, off_side)

    def lead_of(self, other: "Stance") -> float:
        """How far the other's centre is ahead of this one's front line."""
        return (other.x - self.x) * self.ahead_x + (other.y - self.y) * self.ahead_y - self.figures.half_length


def stance_of(tank: Tank, speed: int) -> Stance:
    x, y, heading = tank.pose
    angle = radians(heading)
    return Stance(tank.number, figures_of(tank.kit), x, y, cos(angle), sin(angle), speed)


class CoverPiece:
    """A tank, or a convex part of some terrain, that gives cover and may block sight."""

    def __init__(self, obstacle: ConvexObstacle, kind: TerrainKind, tank: int = NO_TANK) -> None:
        self.obstacle: Final = obstacle
        self.tank: Final = tank
        self.blocks_sight: Final = kind.blocks_sight
        self.soft: Final = kind.soft


def _cover_on(position: Position) -> list[CoverPiece]:
    pieces: list[CoverPiece] = []
    for feature in position.ground.giving_cover:
        for obstacle in obstacles_of(feature.shape.points):
            pieces.append(CoverPiece(obstacle, feature.kind))
    for tank in position.active:
        pieces.append(CoverPiece(ConvexObstacle(tank.hull.points), WRECK, tank.number))
    return pieces


class ShotEstimator:
    """Estimates shots from what stands on one table, and the house rules that bear on them."""

    def __init__(self, position: Position) -> None:
        self.cover: Final = _cover_on(position)
        self._close_range: Final[float] = position.rules.arrow_length - CLOSE_RANGE_MARGIN
        self._most_defence: Final[int] = position.rules.max_defence_dice

    def damage(self, shooter: Stance, target: Stance, unseen_share: float = 0.0) -> float:
        """The mean damage. A target out of sight counts for a share of what it would take in cover."""
        if not shooter.figures.can_shoot:
            return 0.0
        hidden = covered = ALL_CORNERS
        if not _is_out_of_arc(shooter, target):
            hidden, covered = self._count_corners(shooter, target)
        unseen = hidden == ALL_CORNERS
        if unseen and not unseen_share:
            return 0.0
        close = _rough_gap(shooter, target) < self._close_range
        attack = _attack_dice(shooter, close)
        defence = min(_defence_dice(shooter, target, close, in_cover=covered > 1), self._most_defence)
        mean = mean_damage(attack, defence, stationary=not shooter.speed)
        return mean * unseen_share if unseen else mean

    def _count_corners(self, shooter: Stance, target: Stance) -> tuple[int, int]:
        """How many of the target's corners are out of sight, and how many are behind cover (5.2, 5.4)."""
        gun_x = shooter.x + shooter.ahead_x * shooter.figures.gun_offset
        gun_y = shooter.y + shooter.ahead_y * shooter.figures.gun_offset
        half_length, half_width = target.figures.half_length, target.figures.half_width
        hidden = covered = 0  # one bit for each corner
        for piece in self.cover:
            obstacle = piece.obstacle
            if piece.tank in (shooter.number, target.number):
                continue
            if not obstacle.is_near_line(gun_x, gun_y, target.x, target.y, half_length + half_width / 2):
                continue
            if piece.soft and obstacle.gap_to(gun_x, gun_y) <= 0:
                continue
            corners = _corners_behind(obstacle, gun_x, gun_y, target)
            covered |= corners
            if corners and piece.blocks_sight:
                seen_inside = piece.soft and overlaps(obstacle, target, 0.0)
                if not seen_inside:
                    hidden |= corners
        return _bit_count(hidden), _bit_count(covered)


def overlaps(obstacle: ConvexObstacle, stance: Stance, margin: float) -> bool:
    """Whether the hull, grown by the margin, is on the obstacle."""
    half_length = stance.figures.half_length + margin
    half_width = stance.figures.half_width + margin
    return obstacle.overlaps_rectangle(stance.x, stance.y, stance.ahead_x, stance.ahead_y, half_length, half_width)


def _is_out_of_arc(shooter: Stance, target: Stance) -> bool:
    if not shooter.figures.front_only:
        return False
    return shooter.lead_of(target) + target.extent(shooter.ahead_x, shooter.ahead_y) < ARC_MARGIN


def _rough_gap(shooter: Stance, target: Stance) -> float:
    """Between the hulls, along the line through their centres."""
    dx, dy = target.x - shooter.x, target.y - shooter.y
    apart = length(dx, dy) or 1.0
    return apart - (shooter.extent(dx, dy) + target.extent(dx, dy)) / apart


def _attack_dice(shooter: Stance, close: bool) -> int:
    figures = shooter.figures
    dice = figures.attack_moving if shooter.speed else figures.attack_stationary
    if close:
        dice += figures.close_range_bonus
    return max(0, dice)


def _defence_dice(shooter: Stance, target: Stance, close: bool, in_cover: bool) -> int:
    figures = target.figures
    dice = figures.defence_moving if target.speed else figures.defence_stationary
    dice += shooter.figures.target_defence_change + target.speed
    dice += max(0, shooter.speed - 1) if shooter.figures.gung_ho else shooter.speed
    if in_cover:
        dice += 2 if figures.recon else 1
    if close:
        dice -= 1
    if not figures.heavy and _is_side_shot(shooter, target):
        dice -= 1
    return max(0, dice)


def _is_side_shot(shooter: Stance, target: Stance) -> bool:
    return target.lead_of(shooter) < shooter.extent(target.ahead_x, target.ahead_y)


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


def _bit_count(bits: int) -> int:
    """Of four bits. When compiled, this is quicker than `int.bit_count`."""
    return (bits & 1) + (bits >> 1 & 1) + (bits >> 2 & 1) + (bits >> 3)
