"""Hulldown's own sign."""

from hulldown_core.art.paths import Drawing, Path, placed
from hulldown_core.art.tanks import silhouette
from hulldown_core.geometry import Pose, circle


def emblem() -> Drawing:
    return silhouette(62, 34, (), "cast", 6, "#7d8c52")


def badge() -> Drawing:
    return [Path(circle((0, 0), 48, 96), "#dfe4c8"), *placed(emblem(), Pose(-3, -3, 45))]
