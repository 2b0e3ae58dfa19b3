"""A tank as a bot reckons with it: its figures for the dice, and where it stands."""

from fractions import Fraction
from math import cos, sin
from typing import Final

from hulldown_core.bots.obstacles import ConvexObstacle, length
from hulldown_core.dice.odds import odds
from hulldown_core.dice.volley import RerollRight, Volley
from hulldown_core.documents import effects
from hulldown_core.geometry.poses import RADIANS
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.movement import moves_of
from hulldown_core.skirmish.position import Tank

MOST_DICE: Final = 10  # more are estimated in proportion, since their exact odds are slow
MOST_KITS_KEPT: Final = 500
NO_TANK: Final = -1

# The dice of a usual shot, by which guns and armour are compared.
USUAL_ATTACK: Final = 5
USUAL_DEFENCE: Final = 1
FROM_SPEED_AND_COVER: Final = 2

_UNKNOWN: Final = -1.0
_MEANS: Final = [_UNKNOWN] * (2 * (MOST_DICE + 1) ** 2)  # by attack, defence and whether stationary


def mean_damage(attack: int, defence: int, stationary: bool) -> float:
    """Of so many dice against so many, with a critical counted as 1."""
    if max(attack, defence) > MOST_DICE:
        return 2 * mean_damage(attack // 2, defence // 2, stationary)
    index = 2 * (attack * (MOST_DICE + 1) + defence) + int(stationary)
    mean = _MEANS[index]
    if mean == _UNKNOWN:
        rerolls = (RerollRight(0, all_but=True),) if stationary else ()
        volley = Volley(attack, defence, Fraction(1), attack_rerolls=rerolls)
        mean = _MEANS[index] = float(odds(volley).mean_damage)
    return mean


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
        self.wheeled: Final = kit.has("wheeled")
        self.moves: Final = moves_of(kit)
        self.half_length: Final = kit.type.length / 2
        self.half_width: Final = kit.type.width / 2
        usual_defence = USUAL_DEFENCE + FROM_SPEED_AND_COVER
        usual_damage = mean_damage(USUAL_ATTACK, usual_defence, False)
        # Its damage a turn to a usual tank, and how many times longer than one it lasts for each point of hull.
        self.firepower: Final = mean_damage(kit.attack, max(0, usual_defence + self.target_defence_change), False)
        self.toughness: Final = usual_damage / mean_damage(
            USUAL_ATTACK, min(MOST_DICE, kit.defence + FROM_SPEED_AND_COVER), False
        )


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
    angle = tank.pose.heading * RADIANS
    return Stance(tank.number, figures_of(tank.kit), tank.pose.x, tank.pose.y, cos(angle), sin(angle), speed)


def overlaps(obstacle: ConvexObstacle, stance: Stance, margin: float) -> bool:
    """Whether the hull, grown by the margin, is on the obstacle."""
    half_length = stance.figures.half_length + margin
    half_width = stance.figures.half_width + margin
    return obstacle.overlaps_rectangle(stance.x, stance.y, stance.ahead_x, stance.ahead_y, half_length, half_width)


def overlaps_any(obstacles: list[ConvexObstacle], stance: Stance, margin: float) -> bool:
    return any(overlaps(obstacle, stance, margin) for obstacle in obstacles)
