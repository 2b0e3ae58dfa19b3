"""Places and sizes on a table, as a person with a tape measure wants them."""

from math import ceil
from string import ascii_uppercase
from typing import Final

from hulldown_core.art.scene import Scene
from hulldown_core.geometry import Point
from hulldown_core.text import UNITS, Text, Unit, msg

MOST_SQUARES: Final = 10  # along an edge
SQUARES: Final[dict[Unit, tuple[int, ...]]] = {
    "cm": (5, 10, 15, 20, 30, 50, 100, 500, 1000),
    "in": (2, 3, 6, 12, 24, 48, 120, 480),
}
STEPS: Final[dict[Unit, float]] = {"cm": 1, "in": 0.5}  # to which figures are rounded
SMALL_SIZE: Final = 30  # millimetres; a smaller thing is measured in half steps
QUARTERS: Final = ("", "¼", "½", "¾")


class Tape:
    """Measures one table in one unit. Its squares are lettered from the west, and numbered from the north."""

    def __init__(self, scene: Scene, unit: Unit, exact: bool) -> None:
        self._width, self._depth = scene.width, scene.depth
        self._unit: Unit = unit
        self.exact = exact
        self._millimetres, self._decimals = UNITS[unit]
        sides = [side * self._millimetres for side in SQUARES[unit]]
        self.square_side = next(side for side in sides if max(scene.width, scene.depth) <= MOST_SQUARES * side)
        self.columns = ascii_uppercase[: ceil(scene.width / self.square_side)]
        self.rows = ceil(scene.depth / self.square_side)

    def square(self, point: Point) -> str:
        """Such as C4. A point off the table has the nearest."""
        column = min(max(int(point[0] // self.square_side), 0), len(self.columns) - 1)
        row = min(max(int((self._depth - point[1]) // self.square_side), 0), self.rows - 1)
        return f"{self.columns[column]}{row + 1}"

    def place(self, point: Point) -> Text:
        """From the nearest edges, such as “W 12 · N 30”, which never breaks across lines."""
        x, y = point
        across = self._figure(min(x, self._width - x))
        up = self._figure(min(y, self._depth - y))
        return msg(
            "{across}\N{NO-BREAK SPACE}·\N{NO-BREAK SPACE}{up}",
            across=msg("W\N{NO-BREAK SPACE}{n}", n=across)
            if x <= self._width / 2
            else msg("E\N{NO-BREAK SPACE}{n}", n=across),
            up=msg("S\N{NO-BREAK SPACE}{n}", n=up) if y <= self._depth / 2 else msg("N\N{NO-BREAK SPACE}{n}", n=up),
        )

    def size(self, length: float) -> Text:
        """Never rounded away to nothing."""
        if self.exact or length >= SMALL_SIZE:
            return self._figure(length)
        step = STEPS[self._unit] / 2
        return self._figure(max(length, step * self._millimetres), step)

    def _figure(self, length: float, step: float | None = None) -> Text:
        value = length / self._millimetres
        if self.exact:
            return msg("{n:z.1f}", n=value) if self._decimals == 1 else msg("{n:z.2f}", n=value)
        step = step or STEPS[self._unit]
        whole, quarters = divmod(round(4 * step) * round(abs(value) / step), 4)
        digits = f"{whole or ''}{QUARTERS[quarters]}"
        return f"−{digits}" if digits and value < 0 else digits or "0"
