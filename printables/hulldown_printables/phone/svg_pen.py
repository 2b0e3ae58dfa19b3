"""A pen that writes SVG, so that a page has its cards from the very routines that print them."""

from base64 import b64encode
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import pairwise
from typing import TYPE_CHECKING, Final

from markupsafe import Markup, escape

from hulldown_core.art.paths import Path
from hulldown_core.geometry import Polygon
from hulldown_core.text import Text
from hulldown_printables.font import ems
from hulldown_printables.options import POINTS_PER_MM, Options, Size
from hulldown_printables.pen import Pen

if TYPE_CHECKING:
    from PIL.Image import Image

UNITS_A_MM: Final = 25  # whole numbers of these are finer than a phone's pixels, and short to write
LAST_IN_PAGE_FONT: Final = "\u017f"


class NoRoomError(Exception):
    """The pictures have outgrown their page."""


class SvgPen(Pen):
    """Makes any number of pictures for one page. What they share is in its `definitions`, once."""

    def __init__(self, options: Options, tick: Callable[[], object], room: float) -> None:
        """`tick` is called for each picture. `room` is the bytes that they may take, photos aside."""
        super().__init__(options, "")
        self.photo_bytes = 0
        self._tick, self._room = tick, room
        self._written = 0
        self._marks: list[str] = []
        self._shared: list[str] = []
        self._clips: dict[Polygon, str] = {}
        self._open_groups = 0

    @property
    def definitions(self) -> Markup:
        return Markup("".join(self._shared))

    def picture(self, size: Size, name: Text, draw: Callable[[], None]) -> Markup:
        """Its origin is its south-west corner. The name is what a screen reader says."""
        self._tick()
        width, height = map(_units, size)
        frame = f'viewBox="0 {-height} {width} {height}" role="img" aria-label="{escape(self.words(name))}"'
        svg = f"<svg {frame}>{self._recorded(draw)}</svg>"
        self.require_room(self._written)
        return Markup(svg)

    def require_room(self, size: int) -> None:
        if size - self.photo_bytes >= self._room:
            raise NoRoomError

    def _recorded(self, draw: Callable[[], None]) -> str:
        outer, self._marks = self._marks, []
        with self.at(0, 0):
            draw()
        marks, self._marks = self._marks, outer
        self._written += sum(map(len, marks))
        return "".join(marks)

    @contextmanager
    def at(self, x: float, y: float, heading: float = 0, scale: float = 1) -> Iterator[None]:
        outer_scale, outer_groups = self._scale, self._open_groups
        self._scale *= scale
        moves = f"translate({_units(x)} {_units(-y)})" if x or y else ""
        moves += f"rotate({-heading:g})" if heading else ""
        moves += f"scale({scale:.4g})" if scale != 1 else ""
        if moves:
            self._open_group(f'transform="{moves}"')
        yield
        self._marks.append("</g>" * (self._open_groups - outer_groups))
        self._scale, self._open_groups = outer_scale, outer_groups

    def _open_group(self, attributes: str) -> None:
        self._marks.append(f"<g {attributes}>")
        self._open_groups += 1

    def clip(self, outline: Polygon) -> None:
        if outline not in self._clips:
            self._clips[outline] = f"c{len(self._clips)}"
            self._shared.append(f'<clipPath id="{self._clips[outline]}"><path d="{_route(outline)}"/></clipPath>')
        self._open_group(f'clip-path="url(#{self._clips[outline]})"')

    def draw_as_given(self, drawing: Iterable[Path], opacity: float | None = None, dashed: bool = False) -> None:
        with self.at(0, 0):
            if opacity is not None:
                self._open_group(f'fill-opacity="{opacity:g}"')
            if dashed:
                self._open_group(f'stroke-dasharray="{UNITS_A_MM}"')
            self._marks += map(_element, drawing)

    def _refer(self, key: Hashable, draw: Callable[[], None]) -> None:
        if key not in self._stamps:
            name = self._stamps[key] = f"s{len(self._stamps)}"
            self._shared.append(f'<g id="{name}">{self._recorded(draw)}</g>')
        self._marks.append(f'<use href="#{self._stamps[key]}"/>')

    def typeset(self, letters: str, x: float, y: float, size: float, bold: bool, colour: str) -> None:
        letters = letters.rstrip()
        if not letters:
            return
        x, y, size = (points / POINTS_PER_MM for points in (x, y, size))
        look = f'font-size="{_units(size)}" fill="{colour}"' + ' class="b"' * bold
        if max(letters) > LAST_IN_PAGE_FONT:  # the phone's own font may be wider than the place for it
            look += f' textLength="{_units(ems(letters, bold) * size)}" lengthAdjust="spacingAndGlyphs"'
        self._marks.append(f'<text x="{_units(x)}" y="{_units(-y)}" {look}>{escape(letters)}</text>')

    def draw_image(self, image: "Image", width: float, height: float) -> None:
        file = BytesIO()
        image.save(file, "WEBP")
        place = f'x="{_units(-width / 2)}" y="{_units(-height / 2)}" width="{_units(width)}" height="{_units(height)}"'
        self._marks.append(f'<image {place} href="data:image/webp;base64,{b64encode(file.getvalue()).decode()}"/>')
        self.photo_bytes += len(self._marks[-1])


def _units(millimetres: float) -> int:
    return round(millimetres * UNITS_A_MM)


def _route(points: Polygon) -> str:
    """Each corner from the one before. In SVG, y runs down."""
    corners = [(0, 0), *((_units(x), _units(-y)) for x, y in points)]
    steps = [f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(corners)]
    return "m" + " ".join(steps).replace(" -", "-")


def _element(path: Path) -> str:
    look = f'fill="{path.fill}"' if path.fill else ""
    if path.stroke:
        look += f' stroke="{path.stroke}" stroke-width="{max(1, _units(path.width))}"'
    return f'<path d="{_route(path.points)}{"z" * path.closed}" {look.strip()}/>'
