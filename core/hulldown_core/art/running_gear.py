"""Wheels, tyres and tracks, from the side."""

from collections.abc import Iterable
from math import dist

from hulldown_core.art.brush import FINE, Brush, cog, ring
from hulldown_core.art.colours import INK
from hulldown_core.art.paths import Path
from hulldown_core.art.strokes import MATERIALS, Stroke
from hulldown_core.geometry import Point, Polygon, Pose, bearing, circle, convex_hull, edges

_RUBBER = MATERIALS["rubber"]
_WORN_STEEL = "#8f897c"
_TRACK = 0.9  # its thickness, so a road wheel's centre is this and its radius above the ground
_LINK = 1.6


def wheel(brush: Brush, kind: str, centre: Point, radius: float) -> None:
    if kind == "tyre":
        brush.solids.append(ring(centre, radius))
        brush.drawing.append(Path(cog(centre, 26, radius, radius - 0.3), brush.tone(0.1, _RUBBER), INK, 0.3))
        brush.disc(centre, radius * 0.82, brush.tone(-0.12, _RUBBER), INK)
        radius *= 0.6
    if kind == "sprocket":
        brush.drawing.append(Path(cog(centre, 16, radius + 0.75, radius - 0.3), brush.tone(0.2), INK, FINE))
        brush.disc(centre, radius * 0.86, brush.tone(0.02), _edge(brush))
    elif kind in ("idler", "tyre"):  # bare steel to the rim
        brush.disc(centre, radius, brush.tone(0.06), INK)
    else:
        brush.disc(centre, radius, brush.tone(0.1, _RUBBER), INK)
        brush.disc(centre, radius * 0.83, brush.tone(0.42 if kind == "inner" else 0.02), _edge(brush))
    if radius > 1.8:
        _face(brush, kind, centre, radius)
    brush.disc(centre, max(0.45, radius * 0.22), brush.tone(0.3 if kind == "inner" else -0.25), INK)


def _face(brush: Brush, kind: str, centre: Point, radius: float) -> None:
    """Spokes, or else a dish."""
    if kind in ("spoked", "idler", "sprocket"):
        holes = 8 if kind == "sprocket" else 6
        wedge = ((0.34, 0.4 / holes), (0.66, 1.35 / holes), (0.73, 0), (0.66, -1.35 / holes), (0.34, -0.4 / holes))
        gap = [(x * radius, y * radius) for x, y in wedge]
        colour = INK if brush.line_art else brush.tone(0.72)
        for hole in range(holes):
            brush.drawing.append(Path(Pose(*centre, 360 * hole / holes + 12).place(gap), colour))
    elif not brush.line_art:
        depth = 0.3 if kind == "inner" else 0
        brush.disc(centre, radius * 0.66, brush.tone(depth + 0.34))
        brush.disc((centre[0] - radius * 0.03, centre[1] - radius * 0.09), radius * 0.55, brush.tone(depth + 0.13))


def _edge(brush: Brush) -> str | None:
    return INK if brush.line_art else None


def track(brush: Brush, wheels: Iterable[Stroke], sag: Polygon) -> None:
    """It runs taut around the wheels, but for any points through which its top run sags, from front to back."""
    rims = [circle(centre, stroke.size + _TRACK / 2, 24) for stroke in wheels for centre in stroke.points]
    belt = list(convex_hull([point for rim in rims for point in rim]))
    if sag:
        # The hull runs anticlockwise, so its top run is the side that goes furthest backwards.
        start, _ = max(edges(tuple(belt)), key=lambda side: side[0][0] - side[1][0])
        after = belt.index(start) + 1
        belt[after:after] = sag
    joints = _joints(tuple(belt))
    outside = _links(joints, 0.25, 0.55)
    brush.solids.append(outside)
    brush.drawing.append(Path(tuple(belt), None, INK, _TRACK + 0.1))
    shoes = _links(joints, -0.25, 0.36) + tuple(joint.place([(0, 0.3)])[0] for joint in [joints[0], *joints[::-1]])
    brush.drawing.append(Path(shoes, brush.tone(0, _WORN_STEEL)))


def _joints(belt: Polygon) -> list[Pose]:
    """Evenly spaced along the belt, and facing along it."""
    length = sum(dist(a, b) for a, b in edges(belt))
    pitch = length / round(length / _LINK)
    joints = []
    ahead = pitch / 2
    for a, b in edges(belt):
        side = dist(a, b)
        while ahead < side:
            share = ahead / side
            joints.append(Pose(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, bearing(a, b)))
            ahead += pitch
        ahead -= side
    return joints


def _links(joints: list[Pose], root: float, tip: float) -> Polygon:
    """A toothed loop, between two distances outside the belt."""
    tooth = (-0.55, -root), (-0.5, -tip), (0.5, -tip), (0.55, -root)
    points = [point for joint in joints for point in joint.place(tooth)]
    return (*points, points[0])
