"""Each kind of terrain (rule 1.4): what it does, its usual outline, its look and its words."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple

from hulldown_core.art import terrain as looks
from hulldown_core.art.paths import Drawing
from hulldown_core.geometry import Polygon, rectangle
from hulldown_core.text import Message, msg


class TerrainKind(NamedTuple):
    """All that the rules, the bots, the editor and the printed map know of a kind of terrain."""

    id: str
    name: Message
    rules: Message
    outline: Polygon  # of a usual piece, for the palette and for players who place their own
    look: Callable[[Polygon], Drawing]
    layer: int  # where pieces overlap, the higher is drawn on top
    blocks_sight: bool = False
    gives_cover: bool = False
    passable: bool = True
    soft: bool = False  # it never hinders a gun inside it, nor hides a tank inside it
    rough: bool = False  # entering or leaving it is a wheeled tank's only move
    mined: bool = False
    keeps_gap: bool = True  # from other pieces and from the edges

    def drawing(self, outline: Polygon) -> Drawing:
        return _drawn(self.look, outline)


@lru_cache(maxsize=512)
def _drawn(look: Callable[[Polygon], Drawing], outline: Polygon) -> Drawing:
    return look(outline)


BUILDING: Final = TerrainKind(
    id="building",
    name=msg("Building"),
    rules=msg("Blocks sight, gives cover, impassable."),
    outline=rectangle(97, 76),
    look=looks.building,
    layer=60,
    blocks_sight=True,
    gives_cover=True,
    passable=False,
)
WOODS: Final = TerrainKind(
    id="woods",
    name=msg("Woods"),
    rules=msg("Gives cover. Blocks sight through it, but not into or out of it."),
    outline=((-115, -20), (-85, -65), (-15, -80), (70, -70), (115, -15), (95, 55), (20, 80), (-75, 65)),
    look=looks.woods,
    layer=50,
    blocks_sight=True,
    gives_cover=True,
    soft=True,
    rough=True,
)
FIELD: Final = TerrainKind(
    id="field",
    name=msg("Field"),
    rules=msg("Gives cover."),
    outline=rectangle(180, 120),
    look=looks.field,
    layer=20,
    gives_cover=True,
    soft=True,
    rough=True,
)
WATER: Final = TerrainKind(
    id="water",
    name=msg("Water"),
    rules=msg("Impassable."),
    outline=((-80, -10), (-55, -42), (5, -50), (62, -36), (80, 5), (48, 44), (-10, 50), (-62, 32)),
    look=looks.water,
    layer=30,
    passable=False,
)
MINEFIELD: Final = TerrainKind(
    id="minefield",
    name=msg("Minefield"),
    rules=msg("Each move into it: 3 dice, 1 damage for each 4+."),
    outline=rectangle(140, 70),
    look=looks.minefield,
    layer=40,
    mined=True,
)
ROAD: Final = TerrainKind(
    id="road",
    name=msg("Road"),
    rules=msg("No effect on play."),
    outline=rectangle(400, 50),
    look=looks.road,
    layer=10,
    keeps_gap=False,
)
WRECK: Final = TerrainKind(
    id="wreck",
    name=msg("Wreck"),
    rules=msg("Blocks sight, gives cover, impassable."),
    outline=rectangle(62, 30),
    look=looks.wreck,
    layer=70,
    blocks_sight=True,
    gives_cover=True,
    passable=False,
)

# In the order of the palette and the quick reference.
TERRAIN_KINDS: Final = {kind.id: kind for kind in (BUILDING, WOODS, FIELD, WATER, MINEFIELD, ROAD, WRECK)}
