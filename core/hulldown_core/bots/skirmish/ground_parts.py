"""The ground cut into convex parts, which are listed by what they do."""

from typing import Final

from hulldown_core.bots.crossings import lanes_of
from hulldown_core.bots.obstacles import ConvexObstacle, obstacles_of
from hulldown_core.bots.skirmish.stance import NO_TANK
from hulldown_core.skirmish.ground import Feature, Ground
from hulldown_core.skirmish.position import Tank
from hulldown_core.terrain import WRECK, TerrainKind


class CoverPiece:
    """A tank, or a convex part of some terrain, that gives cover or blocks sight."""

    def __init__(
        self, obstacle: ConvexObstacle, whole: list[ConvexObstacle], kind: TerrainKind, tank: int = NO_TANK
    ) -> None:
        self.obstacle: Final = obstacle
        self.whole: Final = whole  # all the parts of its piece, which the rules set aside together
        self.tank: Final = tank
        self.blocks_sight: Final = kind.blocks_sight
        self.gives_cover: Final = kind.gives_cover
        self.passable: Final = kind.passable
        self.low: Final = kind.low
        self.hugged: Final = kind.hugged


class GroundParts:
    """All that a bot asks of one table."""

    def __init__(self, ground: Ground) -> None:
        self.ground: Final = ground
        self.impassable: Final = _parts(ground.impassable)
        self.minefields: Final = _parts(ground.minefields)
        self.fords: Final = _parts(ground.fords)
        self.hills: Final = _parts(ground.hills)
        self.lanes: Final = lanes_of(ground)
        self.rough: Final[list[list[ConvexObstacle]]] = []  # piece by piece
        self.cover: Final[list[CoverPiece]] = []
        for feature in ground.features:
            parts = obstacles_of(feature.shape.points)
            if feature.kind.rough:
                self.rough.append(parts)
            if feature.kind.gives_cover or feature.kind.blocks_sight:
                self.cover.extend([CoverPiece(part, parts, feature.kind) for part in parts])


def _parts(features: tuple[Feature, ...]) -> list[ConvexObstacle]:
    return [part for feature in features for part in obstacles_of(feature.shape.points)]


_LATEST: Final[list[GroundParts | None]] = [None]


def parts_of(ground: Ground) -> GroundParts:
    """Kept until the ground changes, as it does with each wreck."""
    parts = _LATEST[0]
    if parts is None or parts.ground is not ground:
        parts = _LATEST[0] = GroundParts(ground)
    return parts


_HULLS: Final[dict[int, CoverPiece]] = {}  # by tank


def hull_of(tank: Tank) -> CoverPiece:
    """Kept until the tank moves."""
    piece = _HULLS.get(tank.number)
    if piece is None or piece.obstacle.points is not tank.hull.points:
        hull = ConvexObstacle(tank.hull.points)
        piece = _HULLS[tank.number] = CoverPiece(hull, [hull], WRECK, tank.number)
    return piece
