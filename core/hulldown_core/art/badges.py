"""Signs for damage and for speed, within a radius of 1."""

from hulldown_core.geometry import Polygon, Pose


def _arc(centre: tuple[float, float], radius: float, start: float, end: float) -> Polygon:
    return tuple(Pose(*centre, start + (end - start) * i / 12).ahead(radius) for i in range(13))


def burst(spikes: int = 11) -> Polygon:
    reach = (1, 0.55, 0.84, 0.5)
    return tuple(Pose(0, 0, 90 + 180 * i / spikes).ahead(reach[i % 4]) for i in range(2 * spikes))


def flame() -> Polygon:
    tongues = ((0.62, 0.05), (0.45, 0.45), (0.3, 0.2), (0.22, 0.62), (-0.08, 1), (-0.14, 0.55), (-0.34, 0.2))
    return (*_arc((0, -0.3), 0.66, 180, 360), *tongues, (-0.48, 0.38), (-0.62, 0.05))


def chevron() -> Polygon:
    return (-0.8, -0.25), (0, 0.25), (0.8, -0.25), (0.8, 0.08), (0, 0.58), (-0.8, 0.08)
