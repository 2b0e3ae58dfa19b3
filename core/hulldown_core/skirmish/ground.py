"""The ground that a game is fought on: its terrain, its wrecks and the strips along its edges."""

from typing import NamedTuple

from hulldown_core.documents.skirmish import Edge
from hulldown_core.geometry import Polygon, Shape, box
from hulldown_core.terrain import TerrainKind
from hulldown_core.text import Text


class Feature(NamedTuple):
    """Something that can be in the way: a piece of terrain, a wreck, or a tank's hull."""

    id: str
    label: Text
    kind: TerrainKind
    shape: Shape


class Ground(NamedTuple):
    """The table and its features, which are also listed by what they do, since the rules ask so often."""

    width: float
    depth: float
    features: tuple[Feature, ...] = ()
    impassable: tuple[Feature, ...] = ()
    blocking_sight: tuple[Feature, ...] = ()
    giving_cover: tuple[Feature, ...] = ()
    minefields: tuple[Feature, ...] = ()

    def plus(self, *added: Feature) -> "Ground":
        features = self.features + added
        return Ground(
            self.width,
            self.depth,
            features,
            impassable=tuple(feature for feature in features if not feature.kind.passable),
            blocking_sight=tuple(feature for feature in features if feature.kind.blocks_sight),
            giving_cover=tuple(feature for feature in features if feature.kind.gives_cover),
            minefields=tuple(feature for feature in features if feature.kind.mined),
        )


def strip(edge: Edge, width: float, depth: float, deep: float) -> Polygon:
    """The band along an edge of the table (3.5)."""
    return {
        "south": box(0, 0, width, min(deep, depth)),
        "north": box(0, max(0, depth - deep), width, depth),
        "west": box(0, 0, min(deep, width), depth),
        "east": box(max(0, width - deep), 0, width, depth),
    }[edge]
