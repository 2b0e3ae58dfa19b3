"""The ground that a game is fought on: its terrain, its wrecks and the strips along its edges."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hulldown_core.documents.skirmish import Edge
from hulldown_core.geometry import Polygon, Shape, box
from hulldown_core.geometry.clipping import minus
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
    impassable: tuple[Feature, ...] = ()  # water is here as the parts that its bridges and fords leave
    blocking_sight: tuple[Feature, ...] = ()
    giving_cover: tuple[Feature, ...] = ()
    minefields: tuple[Feature, ...] = ()
    hills: tuple[Feature, ...] = ()
    crossings: tuple[Feature, ...] = ()
    fords: tuple[Feature, ...] = ()

    def plus(self, *added: Feature) -> "Ground":
        features = self.features + added
        crossings = tuple(feature for feature in features if feature.kind.crossing)
        return Ground(
            self.width,
            self.depth,
            features,
            impassable=tuple(_impassable(features, crossings)),
            blocking_sight=tuple(feature for feature in features if feature.kind.blocks_sight),
            giving_cover=tuple(feature for feature in features if feature.kind.gives_cover),
            minefields=tuple(feature for feature in features if feature.kind.mined),
            hills=tuple(feature for feature in features if feature.kind.high_ground),
            crossings=crossings,
            fords=tuple(feature for feature in features if feature.kind.halts),
        )


def _impassable(features: tuple[Feature, ...], crossings: tuple[Feature, ...]) -> Iterator[Feature]:
    for feature in features:
        if feature.kind.wet and not feature.kind.passable:
            over_it = tuple(crossing.shape for crossing in crossings if crossing.shape.near(feature.shape))
            yield from (feature._replace(shape=part) for part in _open_water(feature.shape, over_it))
        elif not feature.kind.passable:
            yield feature


@lru_cache(maxsize=1024)  # every wreck and every edit makes the ground afresh
def _open_water(water: Shape, crossings: tuple[Shape, ...]) -> tuple[Shape, ...]:
    if not crossings:
        return (water,)
    return tuple(map(Shape, minus(water.points, [crossing.points for crossing in crossings])))


def strip(edge: Edge, width: float, depth: float, deep: float) -> Polygon:
    """The band along an edge of the table (3.5)."""
    return {
        "south": box(0, 0, width, min(deep, depth)),
        "north": box(0, max(0, depth - deep), width, depth),
        "west": box(0, 0, min(deep, width), depth),
        "east": box(max(0, width - deep), 0, width, depth),
    }[edge]
