"""Things from around the house, the tables they stand on, and how to measure your own. The figures are typical."""

from math import radians, tan
from typing import Final, NamedTuple

from hulldown_core.documents.flick import Physics
from hulldown_core.geometry import Polygon, circle, rectangle
from hulldown_core.physics.report import GRAVITY, MAX_SPEED
from hulldown_core.text import msg


class Household(NamedTuple):
    """The usual outline and mass of a thing that serves as scenery. With no mass it is fixed."""

    outline: Polygon
    mass: float | None


THINGS: Final = {
    "book": Household(rectangle(180, 110), None),
    "cereal-box": Household(rectangle(190, 60), 80),
    "block": Household(rectangle(40, 20), 5),
    "domino": Household(rectangle(48, 24), 8),
    "die": Household(rectangle(16, 16), 4),
    "cup": Household(tuple((round(x, 1), round(y, 1)) for x, y in circle((0, 0), 30, 16)), 15),
}

SURFACES: Final = [
    (msg("Glass or laminate"), 0.2),
    (msg("Varnished wood"), 0.3),
    (msg("Bare wood or card"), 0.4),
    (msg("Tablecloth"), 0.55),
]


def full_flick_slide(mass: float | None, physics: Physics) -> float:
    """How far the hardest flick, head on and point blank, sends a thing of this mass."""
    if mass is None:
        return 0.0
    speed = MAX_SPEED * (1 + physics.restitution) * physics.token_mass / (physics.token_mass + mass)
    return speed**2 / (2 * physics.friction * GRAVITY)


def friction_from_tilt(degrees: float) -> float:
    """From the angle at which a token starts to slide."""
    return tan(radians(degrees))


def friction_from_slide(distance: float, seconds: float) -> float:
    """From one slide, timed from the flick until the token stops."""
    return 2 * distance / (GRAVITY * seconds**2)
