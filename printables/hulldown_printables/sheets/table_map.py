"""A table to a stated scale, and the measurements from which to lay it out with a tape."""

from itertools import combinations
from math import ceil, dist
from typing import NamedTuple

from hulldown_core.art.paths import Path, darker, lighter, line, placed
from hulldown_core.art.scene import Scene, Sprite
from hulldown_core.geometry import Point, Polygon, Pose, Shape, along, box, circle
from hulldown_core.text import Message, msg
from hulldown_printables.ink import INK, MUTED, RULE, WHITE, sparing
from hulldown_printables.pen import Pen

CAPTION = 8.0


class Landmark(NamedTuple):
    """A numbered thing on the map, and the points that fix it: two corners, or the centre of a marker."""

    number: int
    sprite: Sprite
    points: tuple[Point, ...]


def landmarks(scene: Scene) -> list[Landmark]:
    solid = [sprite for sprite in scene.sprites if sprite.outline]
    return [Landmark(number, sprite, _fixing_points(sprite)) for number, sprite in enumerate(solid, 1)]


def _fixing_points(sprite: Sprite) -> tuple[Point, ...]:
    if sprite.kind == "marker":
        return (sprite.pose.point,)
    corners = sprite.pose.place(sprite.outline)
    if sprite.kind == "tank":  # its two front corners, which also say which way it faces
        return corners[2], corners[1]
    return farthest_corners(corners)


def farthest_corners(corners: Polygon) -> tuple[Point, Point]:
    return max(combinations(corners, 2), key=lambda pair: round(dist(*pair), 3))


def measured(point: Point, scene: Scene) -> Message:
    """From the two nearest edges."""
    x, y = point
    across = msg("W {n:z.1f}", n=x / 10) if x <= scene.width / 2 else msg("E {n:z.1f}", n=(scene.width - x) / 10)
    up = msg("S {n:z.1f}", n=y / 10) if y <= scene.depth / 2 else msg("N {n:z.1f}", n=(scene.depth - y) / 10)
    return msg("{across} · {up}", across=across, up=up)


def map_size(scene: Scene, most: float) -> tuple[int, float, float]:
    """The smallest whole ratio at which it fits a square, and its width and height with the caption."""
    ratio = ceil(max(scene.width, scene.depth) / most)
    return ratio, scene.width / ratio, scene.depth / ratio + CAPTION


def draw_map(pen: Pen, scene: Scene, x: float, top: float, ratio: int) -> None:
    width, depth = scene.width / ratio, scene.depth / ratio

    def on_paper(point: Point) -> Point:
        return point[0] / ratio, point[1] / ratio

    with pen.at(x, top - depth):
        _caption(pen, scene, ratio)
        pen.panel(0, 0, width, depth, lighter(scene.ground, 0.45))
        with pen.at(0, 0):
            pen.clip(box(0, 0, width, depth))
            pace = 100 * ceil(ratio / 20) / ratio
            grid = RULE if pen.low_ink else darker(scene.ground, 0.06)
            pen.draw(line((i * pace, 0), (i * pace, depth), grid, 0.15) for i in range(1, ceil(width / pace)))
            pen.draw(line((0, i * pace), (width, i * pace), grid, 0.15) for i in range(1, ceil(depth / pace)))
            for sprite in scene.sprites:
                drawing = sprite.drawing
                if pen.low_ink:  # judged at its true size, since on the map every tree is small enough to fill
                    drawing = [sparing(path, 1)._replace(width=0.12 * ratio) for path in drawing]
                pen.draw(placed(drawing, sprite.pose.at(on_paper(sprite.pose.point)), 1 / ratio))
            for area in scene.areas:
                shape = Shape(tuple(map(on_paper, area.outline)))
                pen.draw([Path(shape.points, area.colour, area.colour, 0.25)], opacity=0.14)
                room = shape.east - shape.west - 3
                pen.write(
                    area.label, shape.west + 1.5, shape.north - 3.6, 7.5, area.colour, bold=True, within=max(room, 20)
                )
        pen.panel(0, 0, width, depth, None, INK)
        for landmark in landmarks(scene):
            points = [on_paper(point) for point in landmark.points]
            _mark(pen, landmark, points, width, depth)


def _mark(pen: Pen, landmark: Landmark, points: list[Point], width: float, depth: float) -> None:
    """The number sits on a piece that is large enough, and beside one that it would hide."""

    def inside(point: Point) -> Point:
        return min(max(point[0], 2.2), width - 2.2), min(max(point[1], 2.2), depth - 2.2)

    size = dist(points[0], points[-1])
    x, y = along(points[0], points[-1], 0.5 if size < 60 else 0.2)
    if landmark.sprite.kind == "tank":
        x, y = Pose(x, y, landmark.sprite.pose.heading).ahead(3.2)
    elif size < 11:
        y += size / 4 + 3
    if size >= 11:
        for letter, point in zip("ab", points, strict=False):
            pen.draw([Path(circle(point, 0.55, 12), INK, WHITE, 0.15)])
            lx, ly = inside(along(point, (x, y), -1.9 / dist(point, (x, y))))
            pen.write(letter, lx, ly - 0.7, 6, INK, bold=True, align="centre")
    with pen.at(*inside((x, y))):
        number_badge(pen, str(landmark.number), landmark.sprite.colour or INK)


def number_badge(pen: Pen, number: str, colour: str) -> None:
    pen.stamp([Path(circle((0, 0), 2.0, 24), WHITE, colour, 0.25)])
    pen.write(number, 0, -0.85, 6.8, INK, bold=True, align="centre", within=3.3)


def _caption(pen: Pen, scene: Scene, ratio: int) -> None:
    pace = 100 * ceil(ratio / 20)
    bar = pace / ratio
    pen.panel(0, -3.6, bar, 1.2, INK, INK)
    pen.panel(bar, -3.6, bar, 1.2, WHITE, INK)
    words = msg(
        "{bar:length} · Scale 1:{ratio} · Table {width:length} × {depth:length} · North is up",
        bar=2 * pace,
        ratio=ratio,
        width=scene.width,
        depth=scene.depth,
    )
    pen.write(words, 2 * bar + 1.5, -3.8, 6.8, MUTED, within=max(scene.width / ratio, 90) - 2 * bar - 1.5)
