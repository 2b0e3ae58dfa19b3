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
from hulldown_printables.pages.ruler import draw_check_ruler
from hulldown_printables.pen import Pen

SIDE_MARGIN: Final = 9.0
TOP_MARGIN: Final = 19.0
BOTTOM_MARGIN: Final = 11.0
SPACING: Final = 3.0
OPEN_PAGES: Final = 12  # how far back a small piece looks for a gap


class Cutout(NamedTuple):
    """Something to cut out. It draws itself within its width and height, from the origin."""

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


def largest_cutout(options: Options) -> Size:
    across, up = PAPER_SIZES[options.paper]
    return across - 2 * SIDE_MARGIN, up - TOP_MARGIN - BOTTOM_MARGIN


def nest(pen: Pen, cutouts: Sequence[Cutout], credit: Text, fault: Message | None) -> Iterator[None]:
    """Fills pages with the cut-outs. Yields after each, for progress."""
    bookmarked: set[Part] = set()
    for page in _arrange(cutouts, pen.options):
        parts = list(dict.fromkeys(cutout.part for cutout, _ in page.placed))
        for part in parts:
            if part not in bookmarked:
                bookmarked.add(part)
                pen.bookmark(PART_NAMES[part])
        _draw_head(pen, parts, credit, fault)
        for cutout, pose in page.placed:
            with pen.at(SIDE_MARGIN + pose.x, BOTTOM_MARGIN + pose.y, pose.heading):
                cutout.draw(pen)
            yield
        draw_check_ruler(pen)
        pen.turn_leaf()


def _arrange(cutouts: Sequence[Cutout], options: Options) -> list[_Page]:
    pages: list[_Page] = []
    across, up = largest_cutout(options)
    for cutout in cutouts:
        if not any(_try_to_place(page, cutout) for page in pages[-OPEN_PAGES:]):
            pages.append(_Page([_Gap(0, up, across, up)], []))
            fitted = _try_to_place(pages[-1], cutout)
            assert fitted, "larger things are tiled first"
    return pages


def _try_to_place(page: _Page, cutout: Cutout) -> bool:
    """In the highest gap that takes it, upright if it can be. Straight cuts split the rest of that gap in two."""
    highest_first = sorted(page.gaps, key=lambda gap: (-gap.north, gap.west))
    for turned, gap in product((False, True), highest_first):
        width, height = (cutout.height, cutout.width) if turned else (cutout.width, cutout.height)
        if width > gap.width + EPSILON or height > gap.height + EPSILON:
            continue
        south = gap.north - height
        pose = Pose(gap.west + width, south, 90) if turned else Pose(gap.west, south)
        page.placed.append((cutout, pose))
        beside = _Gap(gap.west + width + SPACING, gap.north, gap.width - width - SPACING, height)
        below = _Gap(gap.west, south - SPACING, gap.width, gap.height - height - SPACING)
        if beside.width > 2 * below.height:  # the first cut runs down, and not across
            beside = beside._replace(height=gap.height)
            below = below._replace(width=width)
        page.gaps.remove(gap)
        page.gaps.extend(left for left in (beside, below) if min(left.width, left.height) > 0)
        return True
    return False


def _draw_head(pen: Pen, parts: list[Part], credit: Text, fault: Message | None) -> None:
    width, _ = largest_cutout(pen.options)
    top = pen.height - TOP_MARGIN
    title = msg("{parts:,}", parts=[PART_NAMES[part] for part in parts])
    pen.write(title, SIDE_MARGIN, top + 8, 11, OLIVE, bold=True, within=width - 20)
    pen.write("Hulldown", SIDE_MARGIN + width, top + 8, 7, bold=True, align="right")
    note = msg("{a} · {b}", a=msg("NOT LEGAL"), b=fault) if fault else credit
    pen.write(note, SIDE_MARGIN, top + 4.2, 6.5, ALARM if fault else MUTED, within=width)
    pen.draw([line((SIDE_MARGIN, top + 2.6), (SIDE_MARGIN + width, top + 2.6), OLIVE, 0.3)])
