"""Each kind of terrain (rules 1.4 to 1.6): what it does, its usual outline, its look and its words."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.art import terrain as looks
from hulldown_core.art import ways
from hulldown_core.art.paths import Drawing
from hulldown_core.art.patterns import Course
from hulldown_core.geometry import Polygon, rectangle
from hulldown_core.geometry.clipping import curved
from hulldown_core.text import Message, Text, msg

HUGGING_GAP: Final = 25  # mm from a hedge or wall, within which a tank shoots over it (5.4)

Look: TypeAlias = Callable[[Polygon, Course | None], Drawing]


class LineStyle(NamedTuple):
    """How a kind is drawn by a few clicks along its middle."""

    name: Text  # of a piece drawn so: water makes a river
    width: float  # the usual one
    bend: float = 0  # how far from a corner it starts to turn, in widths


class TerrainKind(NamedTuple):
    """All that the rules, the bots, the editor and the printed map know of a kind of terrain."""

    id: str
    name: Text
    outline: Polygon  # of a usual piece, for the palette and for players who place their own
    look: Look
    layer: int  # where pieces overlap, the higher is drawn on top
    blocks_sight: bool = False
    gives_cover: bool = False
    passable: bool = True  # then it never hinders a gun inside it, nor hides a tank inside it
    low: bool = False  # it gives no cover from a gun on high ground
    high_ground: bool = False
    hugged: bool = False  # it gives no cover from a tank within HUGGING_GAP of it
    rough: bool = False  # entering or leaving it is a wheeled tank's only move
    mined: bool = False
    wet: bool = False  # a crossing makes it passable
    crossing: bool = False
    halts: bool = False  # a move that ends on it is the tank's last that turn
    keeps_gap: bool = True  # from other pieces and from the edges
    merges: bool = False  # where two overlap, they look like one
    line: LineStyle | None = None  # if it can be drawn as a line

    def drawing(
        self, outline: Polygon, line: Polygon | None = None, width: float | None = None, joins: tuple[Polygon, ...] = ()
    ) -> Drawing:
        """A road, a river or a crossing runs along the line, and merges with the outlines that it joins."""
        course = None
        if line and width and len(set(line)) > 1:
            course = Course(self.middle(line, width), width)
        return _drawn(self.look, outline, course, joins)

    def middle(self, line: Polygon, width: float) -> Polygon:
        """The course of a piece drawn as that line: a road or a river bends, where a wall has corners."""
        return curved(line, width * self.line.bend) if self.line and self.line.bend else line

    def as_line(self) -> "TerrainKind":
        """The kind of a piece that was drawn as a line, which keeps no gap (3.1)."""
        return self._replace(name=self.line.name, keeps_gap=False) if self.line else self

    @property
    def rules(self) -> Message:
        """In words, which follow from the switches."""
        sentences = (
            (not self.passable, msg("Impassable.")),
            (self.wet and not self.passable, msg("Cross by a bridge or a ford.")),
            (self.gives_cover, self._cover_rule()),
            (self.blocks_sight and not self.passable, msg("Blocks sight.")),
            (self.blocks_sight and self.passable, msg("Blocks sight through it, but not into or out of it.")),
            (self.high_ground and self.passable, msg("A gun on it ignores fields, hedges and walls.")),
            (self.crossing and self.passable, msg("Tanks can cross water here.")),
            (self.halts and self.passable, msg("A move that ends on it is the tank's last that turn.")),
            (self.mined and self.passable, msg("Each move into it: 3 dice, 1 damage for each 4+.")),
        )
        said = [words for applies, words in sentences if applies]
        return msg("{sentences: }", sentences=said) if said else msg("No effect on play.")

    def _cover_rule(self) -> Message:
        if self.hugged:
            return msg("Gives cover, unless the shooter is within {gap:length} of it or on a hill.", gap=HUGGING_GAP)
        if self.low:
            return msg("Gives cover, unless the shooter is in it or on a hill.")
        return msg("Gives cover.")


@lru_cache(maxsize=512)
def _drawn(look: Look, outline: Polygon, course: Course | None, joins: tuple[Polygon, ...]) -> Drawing:
    drawing = look(outline, course)
    return ways.joined(drawing, joins) if joins else drawing


BUILDING: Final = TerrainKind(
    id="building",
    name=msg("Building"),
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
    outline=((-115, -20), (-85, -65), (-15, -80), (70, -70), (115, -15), (95, 55), (20, 80), (-75, 65)),
    look=looks.woods,
    layer=22,
    blocks_sight=True,
    gives_cover=True,
    rough=True,
)
FIELD: Final = TerrainKind(
    id="field",
    name=msg("Field"),
    outline=rectangle(180, 120),
    look=looks.field,
    layer=20,
    gives_cover=True,
    low=True,
    rough=True,
)
WATER: Final = TerrainKind(
    id="water",
    name=msg("Water"),
    outline=((-80, -10), (-55, -42), (5, -50), (62, -36), (80, 5), (48, 44), (-10, 50), (-62, 32)),
    look=ways.water,
    layer=30,
    passable=False,
    wet=True,
    merges=True,
    line=LineStyle(msg("River"), 60, bend=1.3),
)
MINEFIELD: Final = TerrainKind(
    id="minefield",
    name=msg("Minefield"),
    outline=rectangle(140, 70),
    look=looks.minefield,
    layer=40,
    mined=True,
)
ROAD: Final = TerrainKind(
    id="road",
    name=msg("Road"),
    outline=rectangle(400, 50),
    look=ways.road,
    layer=25,
    keeps_gap=False,
    merges=True,
    line=LineStyle(msg("Road"), 50, bend=1.3),
)
WRECK: Final = TerrainKind(
    id="wreck",
    name=msg("Wreck"),
    outline=rectangle(62, 30),
    look=looks.wreck,
    layer=70,
    blocks_sight=True,
    gives_cover=True,
    passable=False,
)

HILL: Final = TerrainKind(
    id="hill",
    name=msg("Hill"),
    outline=(
        *((-120, -5), (-110, -42), (-78, -70), (-30, -84), (25, -82), (76, -66), (110, -36)),
        *((120, 4), (106, 44), (70, 72), (20, 84), (-34, 80), (-80, 62), (-110, 32)),
    ),
    look=looks.hill,
    layer=10,
    blocks_sight=True,
    gives_cover=True,
    high_ground=True,
)
HEDGE: Final = TerrainKind(
    id="hedge",
    name=msg("Hedge"),
    outline=rectangle(180, 14),
    look=looks.hedge,
    layer=52,
    gives_cover=True,
    low=True,
    hugged=True,
    rough=True,
    keeps_gap=False,
    line=LineStyle(msg("Hedge"), 14),
)
WALL: Final = TerrainKind(
    id="wall",
    name=msg("Wall"),
    outline=rectangle(150, 8),
    look=looks.wall,
    layer=55,
    gives_cover=True,
    passable=False,
    low=True,
    hugged=True,
    keeps_gap=False,
    line=LineStyle(msg("Wall"), 8),
)
BRIDGE: Final = TerrainKind(
    id="bridge",
    name=msg("Bridge"),
    outline=rectangle(110, 60),
    look=ways.bridge,
    layer=36,
    crossing=True,
    keeps_gap=False,
)
FORD: Final = TerrainKind(
    id="ford",
    name=msg("Ford"),
    outline=rectangle(90, 70),
    look=ways.ford,
    layer=33,
    crossing=True,
    halts=True,
    keeps_gap=False,
)

# In the order of the palette and the quick reference.
TERRAIN_KINDS: Final = {
    kind.id: kind for kind in (BUILDING, WOODS, HILL, FIELD, HEDGE, WALL, ROAD, WATER, BRIDGE, FORD, MINEFIELD, WRECK)
}


def unknown_kind(wanted: str) -> TerrainKind:
    """Stands in for a kind that no catalog at hand defines, so that its pieces can still be shown and mended."""
    return TerrainKind(wanted, wanted, BUILDING.outline, ways.road, layer=80, keeps_gap=False)
