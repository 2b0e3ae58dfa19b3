"""Rows of boxes to tick as a game goes on."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import Final

from reportlab.platypus import Flowable

from hulldown_core.art.colours import as_text
from hulldown_core.art.markers import Livery
from hulldown_core.art.paths import Path, lighter, rounded
from hulldown_core.match.briefing import Track
from hulldown_core.text import msg
from hulldown_printables.ink import INK, MUTED, WHITE
from hulldown_printables.pen import Pen
from hulldown_printables.prose import SMALLEST_TEXT
from hulldown_printables.sheets.sheet import Illustration, draw_heading

PITCH: Final = 5.6
BOXES_PER_ROW: Final = 10
MOST_BOXES: Final = 40
NAME_HEIGHT: Final = 3.8
TALLEST_BLOCK: Final = 200.0


def score_tracks(pen: Pen, tracks: Sequence[Track], liveries: Sequence[Livery]) -> list[Flowable]:
    """As one block, so that no side's track strays to another column, unless a page might not hold it."""
    if sum(map(_height, tracks)) <= TALLEST_BLOCK:
        return [_block(pen, tracks, liveries)]
    half = len(tracks) // 2
    return score_tracks(pen, tracks[:half], liveries) + score_tracks(pen, tracks[half:], liveries)


def _block(pen: Pen, tracks: Sequence[Track], liveries: Sequence[Livery]) -> Flowable:
    signed = [_signed(track, liveries) for track in tracks]
    heights = [_height(track) for track in tracks]
    total = 7.5 + sum(heights)

    def paint(width: float) -> None:
        draw_heading(pen, msg("Keeping score"), total - 6.2, width)
        for track, height, down in zip(signed, heights, accumulate(heights), strict=True):
            colour = INK if track.side is None else as_text(liveries[track.side].colour)
            with pen.at(0, sum(heights) - down):
                if _has_boxes(track):
                    _draw_boxes(pen, track, colour, height, width)
                else:
                    _draw_blank(pen, track, colour, width)

    return Illustration(total, paint)


def _signed(track: Track, liveries: Sequence[Livery]) -> Track:
    """With its side's symbol, which tells sides apart in grey."""
    if track.side is None:
        return track
    return track._replace(name=msg("{symbol} {name}", symbol=liveries[track.side].symbol, name=track.name))


def _height(track: Track) -> float:
    if not _has_boxes(track):
        return PITCH
    return NAME_HEIGHT + ceil(track.boxes / BOXES_PER_ROW) * PITCH


def _has_boxes(track: Track) -> bool:
    return 0 < track.boxes <= MOST_BOXES


def _draw_boxes(pen: Pen, track: Track, colour: str, height: float, width: float) -> None:
    pitch = min(PITCH, width / BOXES_PER_ROW)
    outline = rounded(0, 0, pitch - 0.7, PITCH - 0.7, 0.8)
    plain = Path(outline, WHITE, colour, 0.2)
    tinted = Path(outline, lighter(colour, 0.75), colour, 0.5)
    pen.write(track.name, 0, height - 2.6, 7.4, colour, bold=True, within=width)
    for index in range(track.boxes):
        row, column = divmod(index, BOXES_PER_ROW)
        x = column * pitch
        y = height - NAME_HEIGHT - (row + 1) * PITCH + 0.6
        ends_game = track.limited and index == track.boxes - 1
        pen.stamp([tinted if ends_game else plain], x, y)
        pen.write(str(index + 1), x + (pitch - 0.7) / 2, y + 1.6, SMALLEST_TEXT, MUTED, bold=ends_game, align="centre")


def _draw_blank(pen: Pen, track: Track, colour: str, width: float) -> None:
    width -= 0.7
    pen.write(track.name, 0, 1.5, 7.4, colour, bold=True, within=width - 14)
    pen.draw([Path(rounded(width - 13, 0, width, PITCH - 0.7, 0.8), WHITE, colour, 0.2)])
