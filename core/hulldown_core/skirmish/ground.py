"""What each kind of terrain does (1.4), and the ground that a game is fought on."""

from typing import Final, NamedTuple

from hulldown_core.documents.skirmish import Edge, TerrainKind
from hulldown_core.geometry import Polygon, Shape, box, rectangle
from hulldown_core.text import Text

BLOCKS_SIGHT: Final = frozenset({"building", "woods", "wreck"})
GIVES_COVER: Final = BLOCKS_SIGHT | {"field"}
IMPASSABLE: Final = frozenset({"building", "wreck", "water"})

# A usual piece of each kind, for the editor's palette and for players who place their own.
OUTLINES: Final[dict[TerrainKind, Polygon]] = {
    "building": rectangle(97, 76),
    "woods": ((-115, -20), (-85, -65), (-15, -80), (70, -70), (115, -15), (95, 55), (20, 80), (-75, 65)),
    "field": rectangle(180, 120),
    "water": ((-80, -10), (-55, -42), (5, -50), (62, -36), (80, 5), (48, 44), (-10, 50), (-62, 32)),
    "minefield": rectangle(140, 70),
    "road": rectangle(400, 50),
    "wreck": rectangle(62, 30),
}


class Feature(NamedTuple):
    """Anything with a footprint: a piece of terrain, or with the kind "tank", a hull."""

    id: str
    label: Text
    kind: str
    shape: Shape


class Ground(NamedTuple):
    width: float
    depth: float
    features: tuple[Feature, ...] = ()
    impassable: tuple[Feature, ...] = ()

    def plus(self, *added: Feature) -> "Ground":
        impassable = tuple(feature for feature in added if feature.kind in IMPASSABLE)
        return Ground(self.width, self.depth, self.features + added, self.impassable + impassable)


def strip(edge: Edge, width: float, depth: float, deep: float) -> Polygon:
    """The band along an edge of the table (3.5)."""
    return {
        "south": box(0, 0, width, min(deep, depth)),
        "north": box(0, max(0, depth - deep), width, depth),
        "west": box(0, 0, min(deep, width), depth),
        "east": box(max(0, width - deep), 0, width, depth),
    }[edge]
