"""Roads, water and the ways across it. Given no course, each takes one from its outline."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from math import sin, tau
from random import Random

from hulldown_core.art.paths import Drawing, Path
from hulldown_core.art.patterns import Course, closed, lengthways, room_at, scatter, steps, thickness
from hulldown_core.geometry import Point, Polygon, Shape, along, circle, gap_to_segment, rectangle, signed_area
from hulldown_core.geometry.clipping import inset, lines_inside, lines_outside, parts_inside

_WATER, _DEEP, _SHORE, _RIPPLE = "#93c0dc", "#84b5d6", "#5b90b5", "#d3e8f5"


def road(outline: Polygon, course: Course | None = None) -> Drawing:
    course = course or _if_straight(outline)
    drawing = [Path(outline, "#cdc3a9")]
    if course is None:
        return [*drawing, *_pebbles(outline, 16, ["#bfb498"]), *_strokes([closed(outline)], "#b3a88b", 0.9)]
    ruts = lines_inside([course.beside(-0.2), course.beside(0.2)], outline)
    return [*drawing, *_strokes(ruts, "#bfb498", 2.2), *_strokes(_sides(outline, course), "#b3a88b", 0.9)]


def water(outline: Polygon, course: Course | None = None) -> Drawing:
    if course:
        return _river(outline, course)
    deeps = [Path(part, _DEEP) for part in inset(outline, min(12, thickness(outline) / 6))]
    waves = [_wave(spot) for spot in scatter(Shape(outline), 26, 11)]
    return [Path(outline, _WATER), *deeps, *waves, *_strokes([closed(outline)], _SHORE, 1.6)]


def _river(outline: Polygon, course: Course) -> Drawing:
    channel = parts_inside(course.beside(0.3) + course.beside(-0.3)[::-1], outline)
    drawing = [Path(outline, _WATER), *(Path(part, _DEEP) for part in channel)]
    random = Random(1)
    for share, colour in ((-0.24, _RIPPLE), (-0.08, _SHORE), (0.08, _RIPPLE), (0.24, _SHORE)):
        points = tuple(pose.point for pose in steps(course.beside(share), 7))
        starts = range(random.randrange(6), len(points) - 3, 12)
        streaks = [points[start + random.randrange(3) : start + random.randint(6, 8)] for start in starts]
        drawing += _strokes(lines_inside(streaks, outline), colour, 1.2 if colour == _RIPPLE else 0.7)
    return drawing + _strokes(_sides(outline, course), _SHORE, 1.6)


def bridge(outline: Polygon, course: Course | None = None) -> Drawing:
    """A deck of planks between two stone parapets."""
    course = course or lengthways(outline)
    shape = Shape(outline)
    planks = [pose.place([(0, -course.width), (0, course.width)]) for pose in steps(course.middle, 7)]
    drawing = [Path(outline, "#c7a56e", "#6d5636", 0.8), *_strokes(lines_inside(planks, outline), "#97784a", 0.7)]
    thick = min(5.0, course.width / 9)
    for ring in inset(outline, thick / 2):
        for side in _sides(ring, course._replace(width=course.width - thick), share=0.3):
            for pose in steps(side, thick * 2.2):
                drawing.append(Path(pose.place(rectangle(thick * 2.2, thick)), "#b9b5aa", "#4a4741", 0.6))
            for end in (side[0], side[-1]):
                if room_at(end, shape):
                    drawing.append(Path(circle(end, thick * 0.85, 12), "#d2cec3", "#4a4741", 0.8))
    return drawing


def ford(outline: Polygon, course: Course | None = None) -> Drawing:
    """Gravel that runs down into shallow water, with the tracks of those who have crossed."""
    course = course or lengthways(outline)
    drawing = [Path(outline, "#d9d0b0")]
    start, end = course.middle[0], course.middle[-1]
    for margin, colour in ((0.1, "#cbd9cd"), (0.2, "#b6d5df")):
        shallows = Course((along(start, end, margin), along(start, end, 1 - margin)), course.width)
        drawing += [
            Path(part, colour) for part in parts_inside(shallows.beside(1) + shallows.beside(-1)[::-1], outline)
        ]
    drawing += _pebbles(outline, 11, ["#a9a59a", "#c2bba5", "#8f9a9c"])
    for share in (-0.17, 0.17):
        dashes = [pose.place([(-3, 0), (3, 0)]) for pose in steps(course.beside(share), 10)]
        drawing += _strokes(lines_inside(dashes, outline), "#7d7a68", 2.2)
    return [*drawing, Path(outline, None, "#8b9a94", 0.9)]


def joined(drawing: Drawing, others: tuple[Polygon, ...]) -> Drawing:
    """Without its banks, verges and ruts where it runs into other water or another road."""
    kept: Drawing = []
    for path in drawing:
        if path.closed:
            kept.append(path)
        else:
            kept += [path._replace(points=points) for points in lines_outside([path.points], others)]
    return kept


def _if_straight(outline: Polygon) -> Course | None:
    course = lengthways(outline)
    frame = course.beside(0.5) + course.beside(-0.5)[::-1]
    return course if abs(signed_area(outline)) > 0.8 * abs(signed_area(frame)) else None


def _sides(outline: Polygon, course: Course, share: float = 0.2) -> list[Polygon]:
    """The stretches of the outline that keep that share of the width from the course, which its ends do not."""
    legs = [Shape(leg) for leg in pairwise(course.middle)]

    def is_side(edge: tuple[Point, Point]) -> bool:
        least, bounds = course.width * share, Shape(edge)
        return all(gap_to_segment(leg, *edge) > least for leg in legs if leg.near(bounds, least))

    sides: list[Polygon] = []
    for kept, run in groupby(pairwise(closed(outline)), is_side):
        if kept:
            stretch = list(run)
            sides.append((stretch[0][0], *(end for _, end in stretch)))
    return sides


def _strokes(lines: Iterable[Polygon], colour: str, width: float) -> Drawing:
    return [Path(points, None, colour, width, closed=False) for points in lines]


def _pebbles(outline: Polygon, apart: float, colours: list[str]) -> Drawing:
    random = Random(2)
    spots = scatter(Shape(outline), apart, 3)
    return [Path(circle(spot, random.uniform(0.9, 1.75), 7), random.choice(colours)) for spot in spots]


def _wave(spot: Point) -> Path:
    crest = tuple((spot[0] + i - 9, spot[1] + 1.4 * sin(tau * i / 9)) for i in range(19))
    return Path(crest, None, _RIPPLE, 1.2, closed=False)
