"""Cut-outs of any size, packed edge to edge so that straight cuts part them, and neighbours share a cut."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Final, NamedTuple

from hulldown_core.art.colours import INK, STEEL
from hulldown_core.art.paths import line
from hulldown_core.geometry import EPSILON, Pose
from hulldown_core.text import Message, Text, msg
from hulldown_printables.contents import PART_NAMES, Part
from hulldown_printables.ink import ALARM
from hulldown_printables.options import PAPER_SIZES, Options, Size
from hulldown_printables.pages.ruler import draw_check_ruler
from hulldown_printables.pen import Pen

SIDE_MARGIN: Final = 9.0
TOP_MARGIN: Final = 19.0
BOTTOM_MARGIN: Final = 11.0
NARROWEST_GAP: Final = 10.0  # that is worth filling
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
    gaps: list[_Gap]  # the highest first
    placed: list[tuple[Cutout, Pose]]


def largest_cutout(options: Options) -> Size:
    across, up = PAPER_SIZES[options.paper]
    return across - 2 * SIDE_MARGIN, up - TOP_MARGIN - BOTTOM_MARGIN


def nest(pen: Pen, cutouts: Sequence[Cutout], credit: Text, fault: Message | None, heading: Text) -> Iterator[None]:
    """Fills pages with the cut-outs. Yields after each, for progress."""
    bookmarked: set[Part] = set()
    for page in _fewest_pages(cutouts, pen.options):
        parts = list(dict.fromkeys(cutout.part for cutout, _ in page.placed))
        for part in parts:
            if part not in bookmarked:
                bookmarked.add(part)
                pen.bookmark(PART_NAMES[part])
        title = msg("{parts:,}", parts=[PART_NAMES[part] for part in parts])
        _draw_head(pen, msg("{a} · {b}", a=heading, b=title) if heading else title, credit, fault)
        for cutout, pose in page.placed:
            with pen.at(SIDE_MARGIN + pose.x, BOTTOM_MARGIN + pose.y, pose.heading):
                cutout.draw(pen)
            yield
        draw_check_ruler(pen)
        pen.turn_leaf()


def largest_first(cutouts: Sequence[Cutout]) -> list[Cutout]:
    return sorted(cutouts, key=lambda cutout: -cutout.width * cutout.height)


def _fewest_pages(cutouts: Sequence[Cutout], options: Options) -> list[_Page]:
    """In the order given and upright, unless another way saves paper."""
    longest_first = sorted(cutouts, key=lambda cutout: -max(cutout.width, cutout.height))
    ways = product((cutouts, largest_first(cutouts), longest_first), ((False, True), (True, False)), (False, True))
    return min((_arrange(order, options, turns, columns) for order, turns, columns in ways), key=len)


def _arrange(cutouts: Sequence[Cutout], options: Options, turns: Sequence[bool], in_columns: bool) -> list[_Page]:
    pages: list[_Page] = []
    across, up = largest_cutout(options)
    for cutout in cutouts:
        if not any(_try_to_place(page, cutout, turns, in_columns) for page in pages[-OPEN_PAGES:]):
            pages.append(_Page([_Gap(0, up, across, up)], []))
            fitted = _try_to_place(pages[-1], cutout, turns, in_columns)
            assert fitted, "larger things are tiled first"
    return pages


def _try_to_place(page: _Page, cutout: Cutout, turns: Sequence[bool], in_columns: bool) -> bool:
    """In the highest gap that takes it. Straight cuts split the rest of that gap in two."""
    for turned, gap in product(turns, page.gaps):
        width, height = (cutout.height, cutout.width) if turned else (cutout.width, cutout.height)
        if width > gap.width + EPSILON or height > gap.height + EPSILON:
            continue
        south = gap.north - height
        pose = Pose(gap.west + width, south, 90) if width != cutout.width else Pose(gap.west, south)
        page.placed.append((cutout, pose))
        beside = _Gap(gap.west + width, gap.north, gap.width - width, height)
        below = _Gap(gap.west, south, gap.width, gap.height - height)
        if in_columns or below.height < NARROWEST_GAP:  # the first cut runs down, and not across
            beside = beside._replace(height=gap.height)
            below = below._replace(width=width)
        page.gaps.remove(gap)
        page.gaps.extend(left for left in (beside, below) if min(left.width, left.height) >= NARROWEST_GAP)
        page.gaps.sort(key=lambda gap: (-gap.north, gap.west))
        return True
    return False


def _draw_head(pen: Pen, title: Text, credit: Text, fault: Message | None) -> None:
    width, _ = largest_cutout(pen.options)
    top = pen.height - TOP_MARGIN
    pen.write(title, SIDE_MARGIN, top + 8, 12, INK, bold=True, within=width - 20)
    pen.write("Hulldown", SIDE_MARGIN + width, top + 8, 7, bold=True, align="right")
    note = msg("{a} · {b}", a=msg("NOT LEGAL"), b=fault) if fault else credit
    pen.write(note, SIDE_MARGIN, top + 4.2, 7, ALARM if fault else STEEL, within=width)
    pen.draw([line((SIDE_MARGIN, top + 2.6), (SIDE_MARGIN + width, top + 2.6), INK, 0.3)])
