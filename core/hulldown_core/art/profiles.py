"""A profile: the figures from which a tank is drawn, from the side and from above.

They are real decimetres, which at 1:100 are the model's millimetres. The tank faces right, and x runs from its tail.
From the side y runs up from the ground, and from above out from the centre line.
"""

from dataclasses import dataclass
from typing import NamedTuple

from hulldown_core.art.paints import Paint
from hulldown_core.art.strokes import Stroke


@dataclass(frozen=True, eq=False)
class Profile:
    """One real vehicle. Its strokes run from back to front."""

    id: str
    length: float
    width: float
    paint: str
    stands_for: tuple[str, ...]  # names of vehicles that look more like this one than like any other
    side: tuple[Stroke, ...]
    top: tuple[Stroke, ...]


class Look(NamedTuple):
    """A profile as one type of tank wears it."""

    profile: Profile
    paint: Paint
    starred: bool = True  # it keeps the real vehicle's national star
