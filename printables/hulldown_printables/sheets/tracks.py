"""Rows of boxes to tick as a game goes on."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from reportlab.platypus import Flowable

from hulldown_core.art.markers import Livery
from hulldown_core.art.paths import Path, lighter, rounded
from hulldown_core.match.briefing import Track
from hulldown_core.text import msg
from hulldown_printables.ink import MUTED, OLIVE, WHITE
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.sheet import Illustration, heading

PITCH: Final = 5.6
A_ROW: Final = 10
MOST_BOXES: Final = 40
NAME: Final = 3.8


def track_figures(pen: Pen, tracks: Sequence[Track], liveries: Sequence[Livery]) -> list[Flowable]:
    """As one block, so that no side's track strays to another column."""
    heights = [NAME + -(-track.boxes // A_ROW) * PITCH if _ticked(track) else PITCH for track in tracks]
    tall = 7.5 + sum(heights)

    def paint(width: float) -> None:
        heading(pen, msg("Keeping score"), tall - 6.2, width)
        for track, height, down in zip(tracks, heights, accumulate(heights), strict=True):
            colour = OLIVE if track.side is None else liveries[track.side].colour
            with pen.at(0, sum(heights) - down):
                if _ticked(track):
                    _boxes(pen, track, colour, height, width)
                else:
                    _write_in(pen, track, colour, width)

    return [Illustration(tall, paint)]


def _ticked(track: Track) -> bool:
    return 0 < track.boxes <= MOST_BOXES


def _boxes(pen: Pen, track: Track, colour: str, tall: float, width: float) -> None:
    pitch = min(PITCH, width / A_ROW)
    pen.write(track.name, 0, tall - 2.6, 7.4, colour, bold=True, within=width)
    for index in range(track.boxes):
        x, y = index % A_ROW * pitch, tall - NAME - (index // A_ROW + 1) * PITCH + 0.6
        last = track.limited and index == track.boxes - 1
        outline = rounded(0, 0, pitch - 0.7, PITCH - 0.7, 0.8)
        pen.stamp([Path(outline, lighter(colour, 0.75) if last else WHITE, colour, 0.5 if last else 0.2)], x, y)
        pen.write(str(index + 1), x + (pitch - 0.7) / 2, y + 1.6, 6.5, MUTED, bold=last, align="centre")


def _write_in(pen: Pen, track: Track, colour: str, width: float) -> None:
    width = min(width, A_ROW * PITCH) - 0.7
    pen.write(track.name, 0, 1.5, 7.4, colour, bold=True, within=width - 14)
    pen.draw([Path(rounded(width - 13, 0, width, PITCH - 0.7, 0.8), WHITE, colour, 0.2)])
