"""Cut-outs of any size, packed on as few pages as come easily."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Final, NamedTuple

from hulldown_core.art.paths import line
from hulldown_core.geometry import EPSILON, Pose
from hulldown_core.text import Message, Text, msg
from hulldown_printables.contents import PART_NAMES, Part
from hulldown_printables.ink import ALARM, MUTED, OLIVE
from hulldown_printables.options import PAPER_SIZES, Options, Size
from hulldown_printables.pages.ruler import check_ruler
from hulldown_printables.pen import Pen

SIDE: Final = 9.0
HEAD: Final = 19.0
FOOT: Final = 11.0
GAP: Final = 3.0
OPEN_PAGES: Final = 12  # how far back a small piece looks for a gap


class Cutout(NamedTuple):
    """It draws itself within its width and height, from the origin."""

    part: Part
    width: float
    height: float
    draw: Callable[[Pen], None]


class _Gap(NamedTuple):
    west: float
    north: float
    width: float
    height: float


class _Page(NamedTuple):
    gaps: list[_Gap]
    placed: list[tuple[Cutout, Pose]]


def room(options: Options) -> Size:
    """The largest cut-out that a page takes."""
    across, up = PAPER_SIZES[options.paper]
    return across - 2 * SIDE, up - HEAD - FOOT


def nest(pen: Pen, cutouts: Sequence[Cutout], credit: Text, fault: Message | None) -> Iterator[None]:
    """Yields after each, for progress."""
    pages: list[_Page] = []
    across, up = room(pen.options)
    for cutout in cutouts:
        if not any(_place(page, cutout) for page in pages[-OPEN_PAGES:]):
            pages.append(_Page([_Gap(0, up, across, up)], []))
            fitted = _place(pages[-1], cutout)
            assert fitted, "larger things are tiled first"
    marked: set[Part] = set()
    for page in pages:
        parts = list(dict.fromkeys(cutout.part for cutout, _ in page.placed))
        for part in parts:
            if part not in marked:
                marked.add(part)
                pen.bookmark(PART_NAMES[part])
        _head(pen, parts, credit, fault)
        for cutout, pose in page.placed:
            with pen.at(SIDE + pose.x, FOOT + pose.y, pose.heading):
                cutout.draw(pen)
            yield
        check_ruler(pen)
        pen.turn_leaf()


def _place(page: _Page, cutout: Cutout) -> bool:
    """In the highest gap that takes it, upright if it can be. Straight cuts split the rest of that gap in two."""
    for turned, gap in product((False, True), sorted(page.gaps, key=lambda gap: (-gap.north, gap.west))):
        width, height = (cutout.height, cutout.width) if turned else (cutout.width, cutout.height)
        if width > gap.width + EPSILON or height > gap.height + EPSILON:
            continue
        page.placed.append((cutout, Pose(gap.west + width * turned, gap.north - height, 90 * turned)))
        beside = _Gap(gap.west + width + GAP, gap.north, gap.width - width - GAP, height)
        below = _Gap(gap.west, gap.north - height - GAP, gap.width, gap.height - height - GAP)
        if beside.width > 2 * below.height:
            beside, below = beside._replace(height=gap.height), below._replace(width=width)
        page.gaps.remove(gap)
        page.gaps.extend(left for left in (beside, below) if min(left.width, left.height) > 0)
        return True
    return False


def _head(pen: Pen, parts: list[Part], credit: Text, fault: Message | None) -> None:
    width, top = room(pen.options)[0], pen.height - HEAD
    title = msg("{parts:,}", parts=[PART_NAMES[part] for part in parts])
    pen.write(title, SIDE, top + 8, 11, OLIVE, bold=True, within=width - 20)
    pen.write("Hulldown", SIDE + width, top + 8, 7, bold=True, align="right")
    note = msg("{a} · {b}", a=msg("NOT LEGAL"), b=fault) if fault else credit
    pen.write(note, SIDE, top + 4.2, 6.5, ALARM if fault else MUTED, within=width)
    pen.draw([line((SIDE, top + 2.6), (SIDE + width, top + 2.6), OLIVE, 0.3)])
