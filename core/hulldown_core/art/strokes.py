"""The little language in which tanks and the pictures on cards are written: a stroke to a line, from back to front."""

import re
from collections.abc import Mapping
from math import isfinite
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.geometry import Polygon, Pose, box
from hulldown_core.text import UserError, msg

Sky: TypeAlias = Literal["rays", "rings", "streaks", "sun", "hills", "snow", "night", "inside"]

# Plates in the vehicle's own paint, each with the depth of its shadow.
PAINTED: Final = {"hull": 0, "cast": 0, "light": -0.2, "shade": 0.22, "dark": 0.68}
MATERIALS: Final = {
    "steel": "#5b5953",
    "rubber": "#2f302d",
    "wood": "#a97c48",
    "canvas": "#b0a279",
    "leather": "#6a4a32",
    "silver": "#b9bec0",
    "brass": "#d2a441",
    "copper": "#b8643a",
    "glass": "#c5e0e8",
    "smoke": "#8d8c86",
    "leaf": "#5f8447",
    "fire": "#f29a2e",
    "white": "#f8f7f0",
    "red": "#c8431f",
    "blue": "#2d5c9e",
    "gold": "#f2cf3a",
    "coat": "#8b7a52",
    "skin": "#e6b78f",
    "hair": "#5b4330",
}
PLATES: Final = (*PAINTED, *MATERIALS)
WHEELS: Final = ("disc", "inner", "spoked", "idler", "sprocket", "tyre")
ROUND: Final = ("bolt", "hatch", "hole", "star", "number", *WHEELS)
# For each kind of stroke, the fewest points that it takes without a size, and with one.
_MARKS: Final = {"track": 0, "barrel": 0, "turret": 1}
_UNSIZED: Final = dict.fromkeys((*PLATES, *(f"{name}+" for name in MATERIALS), "line"), 2) | _MARKS
_SIZED: Final = dict.fromkeys((*PLATES, *ROUND, "tank"), 1) | dict.fromkeys(("rod", "grille", "links", "gun"), 2)
_USE: Final = re.compile(r"use:([\w-]+)(?:\*([^@]+))?(?:@(.+))?")
_CURVE: Final = (0, 0.2, 0.4, 0.6, 0.8, 1)


class Stroke(NamedTuple):
    """One step of a drawing, written as `kind:size x,y x,y`."""

    kind: str
    size: float  # a radius, a thickness, a pitch or a scale; for a gun, the height of its axis
    points: Polygon

    def placed(self, pose: Pose, scale: float = 1) -> "Stroke":
        """A negative scale makes it face the other way."""
        points = pose.place((x * scale, y * abs(scale)) for x, y in self.points)
        return Stroke(self.kind, self.size * abs(scale), points)


def read_strokes(text: str, parts: Mapping[str, str]) -> tuple[Stroke, ...]:
    """`use:name*scale@turn x,y` draws one of the parts at each point, or else in place. Raises UserError."""
    strokes: list[Stroke] = []
    for line in text.splitlines():
        words = line.partition("#")[0].split()
        if not words:
            continue
        try:
            points = _points(words[1:])
            if use := _USE.fullmatch(words[0]):
                name, scale, turn = use[1], _number(use[2] or "1"), _number(use[3] or "0")
                others = dict(parts)  # so that a part cannot use itself, however indirectly
                part = read_strokes(others.pop(name), others)
                for x, y in points or [(0, 0)]:
                    strokes += [stroke.placed(Pose(x, y, turn), scale) for stroke in part]
            else:
                strokes.append(_stroke(words[0], points))
        except (KeyError, ValueError):
            raise UserError(msg("“{line}” cannot be drawn", line=line.strip())) from None
    return tuple(strokes)


def _stroke(word: str, points: Polygon) -> Stroke:
    kind, _, given = word.partition(":")
    size = _number(given or "0")
    if len(points) < (_SIZED if size > 0 else _UNSIZED)[kind]:
        raise ValueError(word)
    if kind.removesuffix("+") in PLATES and len(points) == 2 and not size:
        points = box(*points[0], *points[1])
    return Stroke(kind, size, points)


def _number(word: str) -> float:
    if not isfinite(number := float(word)):
        raise ValueError(word)
    return number


def _points(words: list[str]) -> Polygon:
    """A corner that ends in ~ is rounded."""
    corners = []
    for word in words:
        x, y = word.removesuffix("~").split(",")
        corners.append(complex(_number(x), _number(y)))
    soft = [word.endswith("~") for word in words]
    points = []
    for index, corner in enumerate(corners):
        if not soft[index]:
            points.append(corner)
            continue
        # Two rounded corners share the side between them.
        neighbours = index - 1, (index + 1) % len(corners)
        start, end = (corner + (corners[other] - corner) * (0.5 if soft[other] else 0.8) for other in neighbours)
        points += [(1 - t) ** 2 * start + 2 * t * (1 - t) * corner + t**2 * end for t in _CURVE]
    return tuple((point.real, point.imag) for point in points)
