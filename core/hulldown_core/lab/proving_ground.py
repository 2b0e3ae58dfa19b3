"""Even-handed missions, for judging a force that comes with no mission of its own."""

from functools import cache
from typing import Final

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.blank import blank_skirmish
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon
from hulldown_core.editing.random_table import random_table
from hulldown_core.skirmish.mission_types import MISSION_TYPES

# Those in which both sides have the same task.
MISSIONS: Final = [key for key, kind in MISSION_TYPES.items() if not (kind.defender_outlasts or kind.by_conditions)]
GROUNDS: Final = 2 * len(MISSIONS)


def meeting(ours: Platoon, theirs: Platoon, number: int) -> SkirmishScenario:
    """The grounds take turns by number. Ours is the first side, and the two roll for roles and edges."""
    ground = _ground(number % GROUNDS)
    sides = []
    for side, platoon in zip(ground.sides, (ours, theirs), strict=True):
        tanks = [entry.changed(id=f"{side.id}-{place}", picture=None) for place, entry in enumerate(platoon.tanks)]
        sides.append(side.changed(platoon=platoon.changed(tanks=tanks)))
    return ground.changed(sides=sides)


@cache
def _ground(number: int) -> SkirmishScenario:
    blank = blank_skirmish()
    sides = [side.changed(role=None, edge=None) for side in blank.sides]
    bare = blank.changed(sides=sides, mission={"type": MISSIONS[number % len(MISSIONS)]})
    dealt = random_table(bare, Catalog(), seed=number, symmetric=True, progress=lambda _: None)
    return bare.with_pieces(dealt.pieces)
