"""A table to a stated scale, and the measurements from which to lay it out with a tape."""

from itertools import combinations
from math import ceil, dist
from typing import NamedTuple

from hulldown_core.art.paths import Path, darker, lighter, line, placed
from hulldown_core.art.scene import Area, Scene, Sprite
from hulldown_core.geometry import Point, Polygon, Pose, Shape, along, box, circle
from hulldown_core.text import Message, msg
from hulldown_printables.ink import INK, MUTED, RULE, WHITE, in_low_ink
from hulldown_printables.pen import Pen

CAPTION_HEIGHT = 8.0
NARROWEST = 90  # the room that the caption is given, however small the map
SMALL_PIECE = 11  # between its corners on paper; its number would hide anything smaller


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


def from_nearest_edges(point: Point, scene: Scene) -> Message:
    """In centimetres, such as “W 12.5 · N 30.0”."""
    x, y = point
    across = msg("W {n:z.1f}", n=x / 10) if x <= scene.width / 2 else msg("E {n:z.1f}", n=(scene.width - x) / 10)
    up = msg("S {n:z.1f}", n=y / 10) if y <= scene.depth / 2 else msg("N {n:z.1f}", n=(scene.depth - y) / 10)
    return msg("{across} · {up}", across=across, up=up)


class TableMap:
    """A table at the smallest whole ratio that fits a square of side `most`."""

    def __init__(self, scene: Scene, most: float) -> None:
        self._scene = scene
        self._ratio = ceil(max(scene.width, scene.depth) / most)
        self._grid_step = 100 * ceil(self._ratio / 20)  # on the table
        self._width = scene.width / self._ratio
        self._depth = scene.depth / self._ratio
        # On paper, with the caption:
        self.width = max(self._width, NARROWEST)
        self.height = self._depth + CAPTION_HEIGHT

    def draw(self, pen: Pen, x: float, top: float) -> None:
        with pen.at(x, top - self._depth):
            self._draw_caption(pen)
            pen.panel(0, 0, self._width, self._depth, lighter(self._scene.ground, 0.45))
            with pen.at(0, 0):
                pen.clip(box(0, 0, self._width, self._depth))
                self._draw_grid(pen)
                for sprite in self._scene.sprites:
                    self._draw_sprite(pen, sprite)
                for area in self._scene.areas:
                    self._draw_area(pen, area)
            pen.panel(0, 0, self._width, self._depth, None, INK)
            for landmark in landmarks(self._scene):
                self._draw_landmark(pen, landmark)

    def _on_paper(self, point: Point) -> Point:
        return point[0] / self._ratio, point[1] / self._ratio

    def _kept_inside(self, point: Point) -> Point:
        x, y = point
        inset = 2.2
        return min(max(x, inset), self._width - inset), min(max(y, inset), self._depth - inset)

    def _draw_caption(self, pen: Pen) -> None:
        bar = self._grid_step / self._ratio
        pen.panel(0, -3.6, bar, 1.2, INK, INK)
        pen.panel(bar, -3.6, bar, 1.2, WHITE, INK)
        words = msg(
            "{bar:length} · Scale 1:{ratio} · Table {width:length} × {depth:length} · North is up",
            bar=2 * self._grid_step,
            ratio=self._ratio,
            width=self._scene.width,
            depth=self._scene.depth,
        )
        pen.write(words, 2 * bar + 1.5, -3.8, 6.8, MUTED, within=self.width - 2 * bar - 1.5)

    def _draw_grid(self, pen: Pen) -> None:
        width, depth = self._width, self._depth
        step = self._grid_step / self._ratio
        colour = RULE if pen.low_ink else darker(self._scene.ground, 0.06)
        pen.draw(line((i * step, 0), (i * step, depth), colour, 0.15) for i in range(1, ceil(width / step)))
        pen.draw(line((0, i * step), (width, i * step), colour, 0.15) for i in range(1, ceil(depth / step)))

    def _draw_sprite(self, pen: Pen, sprite: Sprite) -> None:
        drawing = sprite.drawing
        if pen.low_ink:  # judged at its true size, since on the map every tree is small enough to fill
            drawing = [in_low_ink(path, 1)._replace(width=0.12 * self._ratio) for path in drawing]
        pose = sprite.pose.at(self._on_paper(sprite.pose.point))
        pen.draw(placed(drawing, pose, 1 / self._ratio))

    def _draw_area(self, pen: Pen, area: Area) -> None:
        shape = Shape(tuple(map(self._on_paper, area.outline)))
        pen.draw([Path(shape.points, area.colour, area.colour, 0.25)], opacity=0.14)
        room = max(shape.east - shape.west - 3, 20)
        pen.write(area.label, shape.west + 1.5, shape.north - 3.6, 7.5, area.colour, bold=True, within=room)

    def _draw_landmark(self, pen: Pen, landmark: Landmark) -> None:
        """The number sits on a piece that is large enough, and beside one that it would hide."""
        sprite = landmark.sprite
        points = [self._on_paper(point) for point in landmark.points]
        size = dist(points[0], points[-1])
        x, y = along(points[0], points[-1], 0.5 if size < 60 else 0.2)
        if sprite.kind == "tank":
            x, y = Pose(x, y, sprite.pose.heading).ahead(3.2)
        elif size < SMALL_PIECE:
            y += size / 4 + 3
        if size >= SMALL_PIECE:
            for letter, corner in zip("ab", points, strict=False):
                self._draw_corner(pen, letter, corner, (x, y))
        with pen.at(*self._kept_inside((x, y))):
            draw_number_badge(pen, str(landmark.number), sprite.colour or INK)

    def _draw_corner(self, pen: Pen, letter: str, corner: Point, badge: Point) -> None:
        """A dot, with its letter on the side away from the badge."""
        pen.draw([Path(circle(corner, 0.55, 12), INK, WHITE, 0.15)])
        x, y = self._kept_inside(along(corner, badge, -1.9 / dist(corner, badge)))
        pen.write(letter, x, y - 0.7, 6, INK, bold=True, align="centre")


def draw_number_badge(pen: Pen, number: str, colour: str) -> None:
    pen.stamp([Path(circle((0, 0), 2.0, 24), WHITE, colour, 0.25)])
    pen.write(number, 0, -0.85, 6.8, INK, bold=True, align="centre", within=3.3)
