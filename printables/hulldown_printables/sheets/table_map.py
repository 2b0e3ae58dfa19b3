"""A table to a stated scale, and the measurements from which to lay it out with a tape."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import ceil, dist
from typing import NamedTuple

from hulldown_core.art.colours import STONE, as_text, readable_on
from hulldown_core.art.paths import Path, darker, lighter, line, placed, rounded
from hulldown_core.art.scene import Area, Scene, Sprite
from hulldown_core.geometry import (
    Point,
    Polygon,
    Pose,
    Shape,
    along,
    bearing,
    box,
    circle,
    gap_to_point,
    holds,
    nearest_on_outline,
)
from hulldown_core.text import msg
from hulldown_printables.ink import INK, MUTED, PALE, RULE, WHITE, in_low_ink
from hulldown_printables.pen import Pen
from hulldown_printables.prose import SMALLEST_TEXT
from hulldown_printables.sheets.tape import Tape

CAPTION_HEIGHT = 6.0
RULER = 4.0  # for the letters above the map, and the numbers beside it
NARROWEST = 84  # the room that the caption is given, however small the map
SMALL_PIECE = 11  # between its corners on paper; its number would hide anything smaller
BADGE_RADIUS = 2.0
LETTERS = "abcdefghij"  # of a landmark's points
MOST_NEIGHBOURS = 100  # that a number keeps clear of, however crowded the map
MOST_SPOTS = 16  # of its corners, that are tried for its number


class Landmark(NamedTuple):
    """A numbered thing on the map, and the points that fix it: two corners, a line's points, or a marker's centre."""

    number: int
    sprite: Sprite
    own_points: Polygon  # around the sprite's origin

    @property
    def points(self) -> Polygon:
        return self.sprite.pose.place(self.own_points)


def landmarks(scene: Scene) -> list[Landmark]:
    solid = [sprite for sprite in scene.sprites if sprite.outline]
    return [Landmark(number, sprite, _fixing_points(sprite)) for number, sprite in enumerate(solid, 1)]


def _fixing_points(sprite: Sprite) -> Polygon:
    outline = sprite.outline
    if sprite.kind == "marker":
        return ((0, 0),)
    if sprite.kind == "tank":  # its two front corners, which also say which way it faces
        return outline[2], outline[1]
    line = _line_on_the_piece(sprite)
    return line if len(line) > 1 else farthest_corners(outline)


def _line_on_the_piece(sprite: Sprite) -> Polygon:
    """No more points than there are letters, and none that the table's edge has cut off."""
    line, shape = sprite.line, Shape(sprite.outline)
    if len(line) > len(LETTERS):
        line = tuple(line[round(i * (len(line) - 1) / (len(LETTERS) - 1))] for i in range(len(LETTERS)))
    return tuple(dict.fromkeys(p if holds(shape, p) else nearest_on_outline(p, sprite.outline) for p in line))


def farthest_corners(corners: Polygon) -> tuple[Point, Point]:
    return max(combinations(corners, 2), key=lambda pair: round(dist(*pair), 3))


def neighbours(points: Sequence[Point]) -> list[Point]:
    """For each of a landmark's points, the one that lies along the piece from it."""
    return [*points[1:], *points[-2:-1]]


class TableMap:
    """A table at the smallest whole ratio that fits a square of side `most`."""

    def __init__(self, scene: Scene, tape: Tape, most: float) -> None:
        self._scene, self._tape = scene, tape
        self._taken: list[Shape] = []  # on paper, by numbers and labels
        self._ratio = ceil(max(scene.width, scene.depth) / most)
        self._step = tape.square_side / self._ratio
        self._width = scene.width / self._ratio
        self._depth = scene.depth / self._ratio
        self._shapes = [Shape(sprite.pose.place(sprite.outline)) for sprite in scene.sprites if sprite.outline]
        # On paper, with the caption:
        self.width = max(self._width + RULER, NARROWEST)
        self.height = RULER + self._depth + CAPTION_HEIGHT

    def draw(self, pen: Pen, x: float, top: float) -> None:
        with pen.at(x + RULER, top - RULER - self._depth):
            self._draw_caption(pen)
            pen.panel(0, 0, self._width, self._depth, lighter(self._scene.ground, 0.45))
            with pen.at(0, 0):
                pen.clip(box(0, 0, self._width, self._depth))
                for sprite in self._scene.sprites:
                    self._draw_sprite(pen, sprite)
                for area in self._scene.areas:
                    self._draw_area(pen, area)
                self._draw_grid(pen)
            self._draw_rulers(pen)
            pen.panel(0, 0, self._width, self._depth, None, INK)
            for landmark in landmarks(self._scene):
                self._draw_landmark(pen, landmark)
            for area in self._scene.areas:
                self._label_area(pen, area)

    def _on_paper(self, point: Point) -> Point:
        return point[0] / self._ratio, point[1] / self._ratio

    def _kept_inside(self, point: Point) -> Point:
        x, y = point
        inset = 2.2
        return min(max(x, inset), self._width - inset), min(max(y, inset), self._depth - inset)

    def _draw_caption(self, pen: Pen) -> None:
        words = msg(
            "Table {width:length} × {depth:length} · Squares of {side:length} · Scale 1:{ratio} · North is up",
            side=self._tape.square_side,
            ratio=self._ratio,
            width=self._scene.width,
            depth=self._scene.depth,
        )
        pen.write(words, -RULER, -3.6, SMALLEST_TEXT, MUTED, within=self.width + 4)

    def _draw_rulers(self, pen: Pen) -> None:
        """A letter over each column and a number beside each row, on a chequered border."""
        width, depth, step = self._width, self._depth, self._step
        cells: list[tuple[str, Polygon, int]] = []
        for index, letter in enumerate(self._tape.columns):
            cells.append((letter, box(index * step, depth, min(width, (index + 1) * step), depth + RULER), index))
        for index in range(self._tape.rows):
            top = depth - index * step
            cells.append((str(index + 1), box(-RULER, max(0, top - step), 0, top), index))
        for name, outline, index in cells:
            pen.draw([Path(outline, PALE if index % 2 else STONE)])
            x, y = Shape(outline).centre
            pen.write(name, x, y - 1, 8, bold=True, align="centre")

    def _draw_grid(self, pen: Pen) -> None:
        width, depth, step = self._width, self._depth, self._step
        colour = RULE if pen.low_ink else darker(self._scene.ground, 0.25)
        pen.draw(line((i * step, 0), (i * step, depth), colour, 0.1) for i in range(1, len(self._tape.columns)))
        pen.draw(line((0, depth - i * step), (width, depth - i * step), colour, 0.1) for i in range(1, self._tape.rows))

    def _draw_sprite(self, pen: Pen, sprite: Sprite) -> None:
        drawing = sprite.drawing
        if pen.low_ink:  # judged at its true size, since on the map every tree is small enough to fill
            drawing = [in_low_ink(path, 1)._replace(width=0.12 * self._ratio) for path in drawing]
        pose = sprite.pose.at(self._on_paper(sprite.pose.point))
        pen.draw(placed(drawing, pose, 1 / self._ratio))

    def _draw_area(self, pen: Pen, area: Area) -> None:
        outline = tuple(map(self._on_paper, area.outline))
        pen.draw([Path(outline, area.colour, as_text(area.colour), 0.3)], opacity=0.16)

    def _label_area(self, pen: Pen, area: Area) -> None:
        """On a tab in a free corner of the zone. The list has a name that is too long for the map."""
        shape = Shape(tuple(map(self._on_paper, area.outline)))
        width, height = pen.measure(area.label, 7.5, bold=True) + 2, 3.6
        if width > self._width:
            return
        places: list[Shape] = []
        for north in (shape.north, shape.south + height, shape.north + height, shape.south):
            for west in (shape.west, shape.east - width, shape.centre[0] - width / 2):
                x, y = min(max(west, 0), self._width - width), min(max(north, height), self._depth)
                places.append(Shape(box(x, y - height, x + width, y)))
        tab = self._claim(places)
        fill = WHITE if pen.low_ink else area.colour
        pen.draw_as_given([Path(tab.points, fill, as_text(area.colour), 0.2)])
        pen.write(area.label, tab.west + 1, tab.south + 0.9, 7.5, readable_on(fill), bold=True)

    def _draw_landmark(self, pen: Pen, landmark: Landmark) -> None:
        """The number sits on a piece that is large enough, and beside one that it would hide."""
        sprite = landmark.sprite
        points = [self._on_paper(point) for point in landmark.points]
        size = sum(dist(a, b) for a, b in pairwise(points))
        x, y = along(points[0], points[-1], 0.5)
        if sprite.kind == "tank":
            x, y = Pose(x, y, sprite.pose.heading).ahead(3.2)
        elif size < SMALL_PIECE:
            y += size / 4 + 3
        else:
            x, y = self._on_paper(self._spot_in_view(landmark))
        if size >= SMALL_PIECE and (self._tape.exact or sprite.line):
            for letter, corner, inward in zip(LETTERS, points, neighbours(points), strict=False):
                self._draw_corner(pen, letter if self._tape.exact else "", corner, inward)
        x, y = self._clear_spot(x, y)
        with pen.at(x, y):
            draw_number_badge(pen, str(landmark.number), sprite.colour or INK)

    def _clear_spot(self, x: float, y: float) -> Point:
        """There, or just beside it if another number is in the way."""
        spots = [self._kept_inside((x + dx, y + dy)) for dx, dy in ((0, 0), (4, 0), (-4, 0), (0, 4), (0, -4))]
        return self._claim([Shape(circle(spot, BADGE_RADIUS - 0.2, 4)) for spot in spots]).centre

    def _claim(self, places: list[Shape]) -> Shape:
        """The first that is free, if any is."""
        recent = self._taken[-MOST_NEIGHBOURS:]
        free = (place for place in places if not any(place.near(other) for other in recent))
        self._taken.append(next(free, places[0]))
        return self._taken[-1]

    def _spot_in_view(self, landmark: Landmark) -> Point:
        """On the piece, and if it can be, clear of all that is drawn over it, such as a house on a hill."""
        own, *above = self._shapes[landmark.number - 1 :]
        above = [shape for shape in above if shape.near(own)]
        legs = sorted(pairwise(landmark.points), key=lambda leg: -dist(*leg))
        spots = [along(a, b, share) for share in (0.5, 0.3, 0.7, 0.15, 0.85) for a, b in legs]
        spots += [along(corner, own.centre, 0.25) for corner in own.points[:MOST_SPOTS]]
        on_it = [spot for spot in spots if holds(own, spot)] or spots
        clear = BADGE_RADIUS * self._ratio
        in_view = (spot for spot in on_it if all(gap_to_point(shape, spot) > clear for shape in above))
        return next(in_view, on_it[0])

    def _draw_corner(self, pen: Pen, letter: str, corner: Point, inward: Point) -> None:
        """A dot, with its letter on the outer side."""
        pen.draw([Path(circle(corner, 0.55, 12), INK, WHITE, 0.15)])
        x, y = self._kept_inside(Pose(*corner, bearing(inward, corner)).ahead(1.9))
        pen.write(letter, x, y - 0.8, SMALLEST_TEXT, INK, bold=True, align="centre")


def draw_number_badge(pen: Pen, number: str, colour: str) -> None:
    """As wide as its number needs."""
    half = max(BADGE_RADIUS, pen.measure(number, SMALLEST_TEXT, bold=True) / 2 + 0.6)
    pen.stamp([Path(rounded(-half, -BADGE_RADIUS, half, BADGE_RADIUS, 1.95), WHITE, as_text(colour), 0.3)])
    pen.write(number, 0, -0.88, SMALLEST_TEXT, INK, bold=True, align="centre")
