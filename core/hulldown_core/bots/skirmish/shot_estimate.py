"""A quick estimate of what one tank's shot would do to another, from anywhere."""

from fractions import Fraction
from math import cos, radians, sin
from typing import Final

from hulldown_core.bots.obstacles import Convex, convexes, length
from hulldown_core.dice.odds import odds
from hulldown_core.dice.volley import RerollRight, Volley
from hulldown_core.documents import effects
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.terrain import WRECK, TerrainKind

MOST_DICE: Final = 10  # more are estimated in proportion, since their exact odds are slow
_MEANS: Final = [-1.0] * (2 * (MOST_DICE + 1) ** 2)


def mean_damage(attack: int, defence: int, stationary: bool) -> float:
    """With a critical counted as 1."""
    if max(attack, defence) > MOST_DICE:
        return 2 * mean_damage(attack // 2, defence // 2, stationary)
    index = 2 * (attack * (MOST_DICE + 1) + defence) + int(stationary)
    if _MEANS[index] < 0:
        rerolls = (RerollRight(0, all_but=True),) if stationary else ()
        _MEANS[index] = float(odds(Volley(attack, defence, Fraction(1), attack_rerolls=rerolls)).mean_damage)
    return _MEANS[index]


class CombatFigures:
    """What a kit means for the dice, standing still and on the move."""

    def __init__(self, kit: Kit) -> None:
        self.attack_still: Final = _attack(kit, "stationary")
        self.attack_moving: Final = _attack(kit, "moved")
        self.attack_close: Final = _attack(kit, "close-range") - kit.attack
        self.defence_still: Final = _defence(kit, "stationary")
        self.defence_moving: Final = _defence(kit, "moved")
        self.piercing: Final[int] = sum([effect.by for _, effect in kit.of(effects.TargetDefence) if not effect.when])
        self.armed: Final = kit.cannot("shoot") is None
        self.holds: Final = kit.cannot("hold") is None
        self.gun_ahead: Final = kit.type.length / 2 if kit.has("assault-gun") else 0.0
        self.front_only: Final = kit.has("assault-gun") or kit.cannot("traverse") is not None
        self.gung_ho: Final = kit.has("gung-ho")
        self.recon: Final = kit.has("recon")
        self.heavy: Final = kit.has("heavy")
        self.half_length: Final = kit.type.length / 2
        self.half_width: Final = kit.type.width / 2


def _attack(kit: Kit, circumstance: str) -> int:
    return max(0, kit.attack + sum([e.by for _, e in kit.of(effects.Attack) if e.when == (circumstance,)]))


def _defence(kit: Kit, circumstance: str) -> int:
    dice: int = kit.defence + sum([e.by for _, e in kit.of(effects.Defence) if e.when == (circumstance,)])
    return max([dice, *[e.value for _, e in kit.of(effects.MinimumDefence) if e.when == (circumstance,)]])


_FIGURES: Final[dict[int, tuple[Kit, CombatFigures]]] = {}


def figures_of(kit: Kit) -> CombatFigures:
    """Kept by identity, with the kit itself, so that its address cannot be reused."""
    if (known := _FIGURES.get(id(kit))) is None:
        if len(_FIGURES) > 500:
            _FIGURES.clear()
        known = _FIGURES[id(kit)] = kit, CombatFigures(kit)
    return known[1]


class Stance:
    """A tank where it is, or where it might be."""

    def __init__(self, number: int, figures: CombatFigures, x: float, y: float, c: float, s: float, speed: int) -> None:
        self.number: Final = number
        self.figures: Final = figures
        self.x: Final = x
        self.y: Final = y
        self.c: Final = c  # the cosine and sine of its heading
        self.s: Final = s
        self.speed: Final = speed

    def reach(self, dx: float, dy: float) -> float:
        """How far its hull extends in that direction."""
        along, across = abs(self.c * dx + self.s * dy), abs(self.c * dy - self.s * dx)
        return self.figures.half_length * along + self.figures.half_width * across

    def gap_to(self, x: float, y: float) -> float:
        dx, dy = x - self.x, y - self.y
        along, across = abs(self.c * dx + self.s * dy), abs(self.c * dy - self.s * dx)
        return length(max(0.0, along - self.figures.half_length), max(0.0, across - self.figures.half_width))

    def lead_of(self, other: "Stance") -> float:
        """How far the other's centre is ahead of this one's front line."""
        return (other.x - self.x) * self.c + (other.y - self.y) * self.s - self.figures.half_length


def stance_of(tank: Tank, speed: int) -> Stance:
    x, y, heading = tank.pose
    return Stance(tank.number, figures_of(tank.kit), x, y, cos(radians(heading)), sin(radians(heading)), speed)


class Screen:
    def __init__(self, convex: Convex, kind: TerrainKind, tank: int = -1) -> None:
        self.convex: Final = convex
        self.tank: Final = tank
        self.blocks: Final = kind.blocks_sight
        self.soft: Final = kind.soft


def screens_of(position: Position) -> list[Screen]:
    terrain = [
        Screen(part, feature.kind)
        for feature in position.ground.giving_cover
        for part in convexes(feature.shape.points)
    ]
    return terrain + [Screen(Convex(tank.hull.points), WRECK, tank.number) for tank in position.active]


class ShotEstimator:
    """What stands on the table, and the house rules that bear on a shot."""

    def __init__(self, position: Position) -> None:
        self.screens: Final = screens_of(position)
        self.arrow: Final[float] = position.rules.arrow_length
        self.most_defence: Final[int] = position.rules.max_defence_dice

    def damage(self, shooter: Stance, target: Stance, unseen: float = 0.0) -> float:
        """The mean damage. A target out of sight counts for the `unseen` share of what it would take in cover."""
        own, other = shooter.figures, target.figures
        if not own.armed:
            return 0.0
        out_of_arc = own.front_only and shooter.lead_of(target) + target.reach(shooter.c, shooter.s) < 1
        hidden, screened = (4, 4) if out_of_arc else self._corners(shooter, target)
        if hidden == 4 and not unseen:
            return 0.0
        dx, dy = target.x - shooter.x, target.y - shooter.y
        apart = length(dx, dy) or 1.0
        close = apart - (shooter.reach(dx, dy) + target.reach(dx, dy)) / apart < self.arrow - 4
        flanked = not other.heavy and target.lead_of(shooter) < shooter.reach(target.c, target.s)
        attack = (own.attack_moving if shooter.speed else own.attack_still) + (own.attack_close if close else 0)
        defence = (other.defence_moving if target.speed else other.defence_still) + own.piercing + target.speed
        defence += max(0, shooter.speed - int(own.gung_ho)) - int(close) - int(flanked)
        if screened > 1:
            defence += 1 + int(other.recon)
        mean = mean_damage(max(0, attack), min(max(0, defence), self.most_defence), not shooter.speed)
        return mean * unseen if hidden == 4 else mean

    def _corners(self, shooter: Stance, target: Stance) -> tuple[int, int]:
        """How many of the target's corners are out of sight, and how many are behind cover (5.2, 5.4)."""
        ahead, half_length, half_width = (
            shooter.figures.gun_ahead,
            target.figures.half_length,
            target.figures.half_width,
        )
        gx, gy = shooter.x + shooter.c * ahead, shooter.y + shooter.s * ahead
        lx, ly, wx, wy = target.c * half_length, target.s * half_length, -target.s * half_width, target.c * half_width
        hidden = screened = 0  # one bit for each corner
        for screen in self.screens:
            convex = screen.convex
            if screen.tank in (shooter.number, target.number):
                continue
            if not convex.near(gx, gy, target.x, target.y, half_length + half_width / 2):
                continue
            if screen.soft and convex.gap(gx, gy) <= 0:
                continue
            cut = int(convex.cuts(gx, gy, target.x + lx + wx, target.y + ly + wy))
            cut += 2 * int(convex.cuts(gx, gy, target.x + lx - wx, target.y + ly - wy))
            cut += 4 * int(convex.cuts(gx, gy, target.x - lx + wx, target.y - ly + wy))
            cut += 8 * int(convex.cuts(gx, gy, target.x - lx - wx, target.y - ly - wy))
            screened |= cut
            if cut and screen.blocks:
                inside = screen.soft and convex.meets(target.x, target.y, target.c, target.s, half_length, half_width)
                hidden |= 0 if inside else cut
        return _count(hidden), _count(screened)


def _count(bits: int) -> int:
    return (bits & 1) + (bits >> 1 & 1) + (bits >> 2 & 1) + (bits >> 3)
