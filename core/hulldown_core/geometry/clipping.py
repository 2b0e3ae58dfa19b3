"""Outlines made from other outlines, by pyclipper. It is for the start of a game or an edit, and never for sight."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist
from typing import Any, Final, TypeAlias

import pyclipper  # type: ignore[import-untyped]

from hulldown_core.geometry.polygons import Shape, is_simple, signed_area
from hulldown_core.geometry.poses import EPSILON, Point, Polygon, along, box

_Path: TypeAlias = list[tuple[int, int]]

_SCALE: Final = 1e8  # pyclipper counts in whole numbers, and one of them is far less than EPSILON
_ARC_ERROR: Final = 0.1  # mm between a curve and the edges that stand for it
_CURVE_STEPS: Final = 6


def _scaled(points: Iterable[Point]) -> _Path:
    return [(round(x * _SCALE), round(y * _SCALE)) for x, y in points]


def _unscaled(path: _Path) -> Polygon:
    return tuple((x / _SCALE, y / _SCALE) for x, y in path)


def _anticlockwise(outline: Polygon) -> _Path:
    return _scaled(outline if signed_area(outline) > 0 else outline[::-1])


def _clipped(subject: Sequence[_Path], clip: Sequence[_Path], operation: int, closed: bool = True) -> Any:
    """A tree of outlines, each with its holes."""
    clipper = pyclipper.Pyclipper()
    clipper.StrictlySimple = True
    for paths, role in ((subject, pyclipper.PT_SUBJECT), (clip, pyclipper.PT_CLIP)):
        try:
            clipper.AddPaths(paths, role, closed or role == pyclipper.PT_CLIP)
        except pyclipper.ClipperException:
            continue  # none of them has any size
    try:
        return clipper.Execute2(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    except pyclipper.ClipperException:
        return pyclipper.PyPolyNode()


def _offset(path: _Path, by: float, join: int, end: int) -> list[_Path]:
    offset = pyclipper.PyclipperOffset(arc_tolerance=_ARC_ERROR * _SCALE)
    offset.AddPath(path, join, end)
    paths: list[_Path] = offset.Execute(by * _SCALE)
    return paths


def minus(outline: Polygon, removed: Iterable[Polygon]) -> list[Polygon]:
    """Simple polygons that together cover what is left. Around a hole they overlap, so no line slips between them."""
    cutters: list[_Path] = []
    for other in removed:
        # Grown by less than anyone can measure, or rounding would leave a sliver between two that only touch.
        cutters += _offset(_anticlockwise(other), EPSILON / 10, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    return _without_holes(_clipped([_anticlockwise(outline)], cutters, pyclipper.CT_DIFFERENCE))


def _without_holes(tree: Any) -> list[Polygon]:
    parts: list[Polygon] = []
    for outer in tree.Childs:
        outline = _unscaled(pyclipper.CleanPolygon(outer.Contour, EPSILON / 2 * _SCALE))  # of corners that touch
        holes = [hole.Contour for hole in outer.Childs if abs(signed_area(_unscaled(hole.Contour))) > EPSILON]
        if holes and outline:
            for half in _halves(Shape(outline), Shape(_unscaled(holes[0]))):
                parts += _without_holes(_clipped([outer.Contour, *holes], [_scaled(half)], pyclipper.CT_INTERSECTION))
        elif abs(signed_area(outline)) > EPSILON:
            parts.append(outline)
        for hole in outer.Childs:
            parts += _without_holes(hole)  # its islands
    return parts


def _halves(whole: Shape, hole: Shape) -> tuple[Polygon, Polygon]:
    """Two boxes that cover the whole, and that share the middle third of the hole."""
    third = (hole.east - hole.west) / 3
    south, north = whole.south - 1, whole.north + 1
    return box(whole.west - 1, south, hole.east - third, north), box(hole.west + third, south, whole.east + 1, north)


def common(outlines: Sequence[Polygon], others: Sequence[Polygon]) -> list[Polygon]:
    """The outlines of what lies in both."""
    return _outlines(outlines, others, pyclipper.CT_INTERSECTION)


def merged(outlines: Sequence[Polygon]) -> list[Polygon]:
    """The outlines of all that they cover, with no holes."""
    return _outlines(outlines, [], pyclipper.CT_UNION)


def rim(outline: Polygon, dx: float, dy: float) -> list[Polygon]:
    """What the outline would uncover if it were moved so far."""
    return _outlines([outline], [tuple((x + dx, y + dy) for x, y in outline)], pyclipper.CT_DIFFERENCE)


def _outlines(subject: Sequence[Polygon], clip: Sequence[Polygon], operation: int) -> list[Polygon]:
    tree = _clipped(list(map(_anticlockwise, subject)), list(map(_anticlockwise, clip)), operation)
    return [_unscaled(node.Contour) for node in tree.Childs]


def inset(outline: Polygon, by: float) -> list[Polygon]:
    """What is left of an outline when that much is taken off all round."""
    paths = _offset(_anticlockwise(outline), -by, pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
    return [_unscaled(path) for path in paths]


def parts_inside(polygon: Polygon, outline: Polygon) -> list[Polygon]:
    return _without_holes(_clipped([_scaled(polygon)], [_scaled(outline)], pyclipper.CT_INTERSECTION))


def lines_inside(lines: Iterable[Polygon], outline: Polygon) -> list[Polygon]:
    """The stretches of these lines that lie inside the outline."""
    tree = _clipped([_scaled(line) for line in lines], [_scaled(outline)], pyclipper.CT_INTERSECTION, closed=False)
    return [_unscaled(node.Contour) for node in tree.Childs]


def lines_outside(lines: Iterable[Polygon], outlines: Iterable[Polygon]) -> list[Polygon]:
    clip = [_anticlockwise(outline) for outline in outlines]
    tree = _clipped([_scaled(line) for line in lines], clip, pyclipper.CT_DIFFERENCE, closed=False)
    return [_unscaled(node.Contour) for node in tree.Childs]


def curved(line: Polygon, reach: float) -> Polygon:
    """With each corner turned into a bend, which starts at most that far from it."""
    corners = [line[0], *(b for a, b in pairwise(line) if a != b)]
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        start, end = (along(corner, other, min(0.5, reach / dist(corner, other))) for other in (before, after))
        for step in range(_CURVE_STEPS + 1):
            share = step / _CURVE_STEPS
            points.append(along(along(start, corner, share), along(corner, end, share), share))
    return (*points, corners[-1])


def widened(line: Polygon, width: float, most_corners: int, within: Polygon = ()) -> Polygon | None:
    """The outline of a line of that width, to a tenth of a millimetre, with square ends and round corners.

    It is cut to `within`, if that is given. None if it is not one simple polygon, as when the line makes a loop.
    """
    paths = _offset(_scaled(line), width / 2, pyclipper.JT_ROUND, pyclipper.ET_OPENBUTT)
    if within and paths:
        paths = pyclipper.PolyTreeToPaths(_clipped(paths, [_scaled(within)], pyclipper.CT_INTERSECTION))
    paths = [path for path in paths if abs(signed_area(_unscaled(path))) > width * width / 20]  # not specks at a bend
    if len(paths) != 1:
        return None
    error = _ARC_ERROR / 2
    while error < width / 2:
        corners = _unscaled(pyclipper.CleanPolygon(paths[0], error * _SCALE))
        outline = tuple(dict.fromkeys((round(x, 1), round(y, 1)) for x, y in corners))
        if 3 <= len(outline) <= most_corners and is_simple(outline):
            return outline
        error *= 2
    return None
