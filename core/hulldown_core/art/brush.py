"""Paints strokes: plates with their light, shade and camouflage, and the fittings on them."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from math import cos, sin, tau
from random import Random
from typing import Final

from hulldown_core.art.colours import INK, WHITE
from hulldown_core.art.paints import Paint
from hulldown_core.art.paths import Drawing, Path, line, mix
from hulldown_core.art.strokes import MATERIALS, PAINTED, Stroke
from hulldown_core.geometry import Point, Polygon, Shape, box, circle, convex_hull
from hulldown_core.geometry.clipping import common, merged, rim

FINE: Final = 0.2
_OUTLINE: Final = 0.27
_SUNLIGHT: Final = "#fffbe6"
_BRIGHTEST: Final = -0.45
_MATT: Final = ("dark", "skin", "fire")
_CAMOUFLAGED: Final = ("hull", "cast", "light")


class Brush:
    """Adds paths to its drawing, in one paint. In line art, all that is not black is left as paper."""

    def __init__(
        self, paint: Paint, line_art: bool = False, shaded: bool = True, dyes: Mapping[str, str] = MATERIALS
    ) -> None:
        self._materials = {**MATERIALS, **dyes}
        self.drawing: Drawing = []
        self.solids: list[Polygon] = []  # all that belongs to the silhouette
        self._paint = paint
        self._shaded = shaded and not line_art
        self.line_art = line_art

    def tone(self, depth: float, colour: str | None = None) -> str:
        """The paint or another colour, in shadow, or in sunlight at a negative depth."""
        if self.line_art:
            return WHITE
        return mix(colour or self._paint.colour, INK if depth > 0 else _SUNLIGHT, abs(depth))

    def disc(self, centre: Point, radius: float, fill: str | None, edge: str | None = None) -> None:
        self.drawing.append(Path(ring(centre, radius), fill, edge, FINE))

    def apply(self, stroke: Stroke) -> None:
        kind, size, points = stroke
        match kind:
            case "line":
                self.drawing.append(Path(points, None, INK if self.line_art else self.tone(0.75), FINE, closed=False))
            case "rod":
                self.drawing.append(Path(points, None, INK, size + FINE, closed=False))
                if size > 0.3:
                    self.drawing.append(Path(points, None, self.tone(-0.2), size - FINE, closed=False))
            case _ if kind.endswith("+"):
                self._daub(self._materials[kind[:-1]], points)
            case "grille" | "links":
                self._ribbed("shade" if kind == "grille" else "steel", size, *points[:2])
            case "gun":
                self._gun(size, points)
            case "bolt" | "hatch" | "hole" | "star":
                for centre in points:
                    self._round(kind, centre, size)
            case _:
                self.plate(kind, _bar(points, size) if size else points)

    def plate(self, kind: str, outline: Polygon) -> None:
        self.solids.append(outline)
        depth, colour = PAINTED.get(kind, 0), self._materials.get(kind, self._paint.colour)
        if depth < 0 and not self._shaded:
            depth *= 1.6  # with no highlights, it stands out by its colour alone
        height = max(y for _, y in outline) - min(y for _, y in outline)
        if not self._shaded or height < 1.3 or kind in _MATT:
            self.drawing.append(Path(outline, self.tone(depth, colour), INK, _OUTLINE))
            return
        patches = self._patches(outline) if kind in _CAMOUFLAGED else []
        for extra_depth, band in [(0.0, [outline]), *_lighting(outline, height, kind)]:
            shade = max(_BRIGHTEST, depth + extra_depth)
            self._fill(band, self.tone(shade, colour))
            for patch_colour, pieces in patches:
                self._fill(common(pieces, band) if extra_depth else pieces, self.tone(shade, patch_colour))
        self.drawing.append(Path(outline, None, INK, _OUTLINE))

    def _patches(self, outline: Polygon) -> list[tuple[str, list[Polygon]]]:
        """Each colour of the camouflage, and where on a plate it falls."""
        found = []
        for colour, patches in _camouflage(self._paint):
            plate = Shape(outline)
            if near := [patch.points for patch in patches if patch.near(plate)]:
                found.append((colour, common([outline], near)))
        return found

    def _fill(self, outlines: list[Polygon], colour: str) -> None:
        self.drawing += [Path(outline, colour) for outline in outlines]

    def _daub(self, colour: str, outline: Polygon) -> None:
        """On the last plate, and within its edge."""
        plate = self.solids[-1]
        edge = INK if self.line_art else None
        self.drawing += [Path(piece, self.tone(0, colour), edge, FINE) for piece in common([outline], [plate])]
        self.drawing.append(Path(plate, None, INK, _OUTLINE))

    def _gun(self, axis: float, diameters: Polygon) -> None:
        upper = [(x, axis + across / 2) for x, across in diameters]
        lower = [(x, axis - across / 2) for x, across in reversed(diameters)]
        self.plate("cast" if self._shaded else "light", (*upper, *lower))

    def _ribbed(self, kind: str, pitch: float, corner: Point, opposite: Point) -> None:
        (west, south), (east, north) = corner, opposite
        self.plate(kind, box(west, south, east, north))
        count = max(1, round((east - west) / pitch))
        for rib in range(1, count):
            x = west + (east - west) * rib / count
            self.drawing.append(line((x, south), (x, north), INK, FINE))

    def _round(self, kind: str, centre: Point, radius: float) -> None:
        if kind == "star":
            edge = INK if self.line_art or self._paint.is_pale else None
            self.drawing.append(Path(cog(centre, 5, radius, radius * 0.38), WHITE, edge, FINE))
        elif kind == "hole":
            self.disc(centre, radius, INK)
        else:
            self.disc(centre, radius, self.tone(-0.25 if kind == "bolt" else 0.1), INK)


def ring(centre: Point, radius: float) -> Polygon:
    """A circle with no more sides than its size needs."""
    x, y = centre
    return tuple([(x + dx, y + dy) for dx, dy in _ring(radius)])


@cache
def _ring(radius: float) -> Polygon:
    return circle((0, 0), radius, 4 * round(1.4 + 2.3 * radius**0.5))


def _bar(points: Polygon, radius: float) -> Polygon:
    """Through the points, with round ends and joints. With one point, it is a disc."""
    joints = [ring(point, radius) for point in points]
    if len(joints) == 1:
        return circle(points[0], radius, 14 + 4 * round(radius))
    return merged([convex_hull([*a, *b]) for a, b in pairwise(joints)])[0]


def cog(centre: Point, teeth: int, outer: float, inner: float) -> Polygon:
    points = []
    for corner in range(2 * teeth):
        radius, angle = (outer, inner)[corner % 2], tau * corner / (2 * teeth)
        points.append((centre[0] + radius * sin(angle), centre[1] + radius * cos(angle)))
    return tuple(points)


def _lighting(outline: Polygon, height: float, kind: str) -> list[tuple[float, list[Polygon]]]:
    """The bands that are darker or lighter than the rest, under a sun that is high and a little ahead."""
    lit = min(0.65, height * 0.26)
    if kind in MATERIALS and height > 2:
        deep = min(1.5, height * 0.2)
        return [(0.2, rim(outline, deep * 0.6, deep)), (-0.3, rim(outline, -lit / 2, -lit))]
    if kind != "cast":
        return [(-0.36, rim(outline, -0.15, -lit))]
    if height < 4:
        return [(0.26, rim(outline, 0, height * 0.28)), (-0.36, rim(outline, 0, -lit))]
    return [
        (0.2, rim(outline, 0.5, min(1.9, height * 0.24))),
        (-0.14, rim(outline, -0.5, -min(1.9, height * 0.24))),
        (-0.38, rim(outline, -0.15, -lit)),
    ]


@cache
def _camouflage(paint: Paint) -> list[tuple[str, list[Shape]]]:
    """Each colour's patches, on a sheet that covers any tank."""
    luck = Random(7)
    if paint.pattern == "patches":
        places = [(column * 9.5 + row % 2 * 5, 9 + row * 6.2) for row in range(4) for column in range(11)]
        patches = [_patch(x + luck.uniform(-1.5, 1.5), y + luck.uniform(-1, 1), luck) for x, y in places]
    else:
        pitch, width = (11, 4.6) if paint.pattern == "bands" else (7.4, 2.5)
        patches = [_band(pitch * index - 12, width, luck) for index in range(round(115 / pitch))]
    colours = paint.camouflage
    return [(colour, list(map(Shape, patches[index :: len(colours)]))) for index, colour in enumerate(colours)]


def _band(x: float, width: float, luck: Random) -> Polygon:
    sides = []
    phase = luck.uniform(0, tau)
    for offset in (0, width * luck.uniform(0.8, 1.25)):
        phase += luck.uniform(0.4, 1.1)
        wave = luck.uniform(0.6, 0.7)
        sides.append([(x + offset + y * 0.45 + 1.4 * sin((y - 20) * wave + phase), y) for y in range(4, 35)])
    return (*sides[0], *reversed(sides[1]))


def _patch(x: float, y: float, luck: Random) -> Polygon:
    phase = luck.uniform(0, tau)
    points = []
    for step in range(24):
        angle = tau * step / 24
        reach = 1 + 0.26 * sin(3 * angle + phase) + 0.14 * sin(2 * angle - phase)
        points.append((x + 4 * reach * cos(angle) + reach * sin(angle), y + 2.3 * reach * sin(angle)))
    return tuple(points)
