"""A sign for each slot and for damage, within a radius of 1. `ground` is the colour that they are set on."""

from hulldown_core.art.paths import Drawing, Path, line, placed, rounded
from hulldown_core.geometry import Polygon, Pose, box, circle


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


def _shell(colour: str, ground: str) -> Drawing:
    nose = ((0.2, 0.3), (0.17, 0.6), (0, 1), (-0.17, 0.6), (-0.2, 0.3))
    return [
        Path(((-0.26, -0.85), (0.26, -0.85), (0.26, 0.15), *nose, (-0.26, 0.15)), colour),
        Path(box(-0.32, -1, 0.32, -0.9), colour),
        line((-0.3, 0.24), (0.3, 0.24), ground, 0.06),
    ]


def slot_badge(slot: str, colour: str, ground: str) -> Drawing:
    def solid(*outlines: Polygon) -> Drawing:
        return [Path(outline, colour) for outline in outlines]

    def ring(radius: float, width: float) -> Drawing:
        return [Path(circle((0, 0), radius + width), colour), Path(circle((0, 0), radius), ground)]

    def spokes(angles: tuple[float, ...], inner: float, outer: float, width: float) -> Drawing:
        return solid(*(Pose(0, 0, angle).place(box(inner, -width / 2, outer, width / 2)) for angle in angles))

    match slot:
        case "commander":  # binoculars
            barrels = [((s * 0.1, -0.25), (s * 0.93, -0.25), (s * 0.6, 0.7), (s * 0.2, 0.7)) for s in (1, -1)]
            lenses = [circle((s * 0.52, -0.3), 0.43) for s in (1, -1)]
            glass = [Path(circle((s * 0.52, -0.3), 0.28), ground) for s in (1, -1)]
            return [*solid(*barrels, box(-0.2, 0.1, 0.2, 0.4), *lenses), *glass]
        case "gunner":
            return [*ring(0.62, 0.13), *spokes((0, 90, 180, 270), 0.3, 1, 0.12), *solid(circle((0, 0), 0.11))]
        case "driver":
            return [*ring(0.7, 0.2), *spokes((10, 170, 270), 0, 0.75, 0.2), *solid(circle((0, 0), 0.27))]
        case "loader":
            return [path for x in (-0.62, 0, 0.62) for path in placed(_shell(colour, ground), Pose(x, 0), 0.8)]
        case "radio":
            waves = [_arc((0, 0.3), r, start, start + 90) for r in (0.48, 0.8) for start in (-45, 135)]
            mast = solid(((-0.36, -0.95), (0.36, -0.95), (0, 0.3)), circle((0, 0.3), 0.2))
            return [*mast, *(Path(wave, None, colour, 0.12, closed=False) for wave in waves)]
        case "crewman":
            return solid(_arc((0, -0.95), 0.85, 0, 180), circle((0, 0.4), 0.43), rounded(-0.6, 0.4, 0.6, 0.54, 0.07))
        case "ammo":
            return placed(_shell(colour, ground), Pose(0, 0, -35), 1.05)
        case "armour":
            half = ((0.75, 0.72), (0.72, -0.1), (0.48, -0.6))
            shield = ((0, 0.95), *half, (0, -1), *((-x, y) for x, y in reversed(half)))
            return [
                *solid(shield),
                *(Path(circle((x * s * 0.72, y * 0.75), 0.07), ground) for x, y in half for s in (1, -1)),
            ]
        case "engine":
            return [*spokes(tuple(range(0, 360, 45)), 0, 0.95, 0.32), *ring(0.3, 0.42)]
        case "equipment":  # a spanner
            spanner = solid(rounded(-1, -0.15, 0.4, 0.15, 0.15), circle((0.55, 0), 0.45))
            return placed([*spanner, Path(box(0.5, -0.18, 1.05, 0.18), ground)], Pose(0, 0, 45))
    return [path for y in (-0.62, -0.15, 0.32) for path in placed(solid(chevron()), Pose(0, y))]
