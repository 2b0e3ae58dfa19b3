"""The list from which a table is laid out: a row for each numbered thing on the map, and for each zone."""

from collections.abc import Mapping
from functools import partial
from typing import Final, NamedTuple

from reportlab.platypus import Flowable

from hulldown_core.art.colours import as_text
from hulldown_core.art.scene import Area, Scene
from hulldown_core.documents.skirmish import OPPOSITE
from hulldown_core.geometry import Polygon, Shape, signed_area
from hulldown_core.skirmish.wording import EDGE_NAMES
from hulldown_core.text import Text, folded, msg
from hulldown_printables.ink import MUTED
from hulldown_printables.sheets.sheet import Heading, Sheet
from hulldown_printables.sheets.table import Row
from hulldown_printables.sheets.table_map import Landmark, farthest_corners, landmarks
from hulldown_printables.sheets.tape import Tape

FACINGS: Final = "→↗↑↖←↙↓↘"  # anticlockwise from the east
MOST_ZONE_CORNERS: Final = 8  # a zone with more is round, and is placed by its centre


class PieceNote(NamedTuple):
    """What the scene does not say of a piece."""

    kind: Text
    line: Polygon = ()  # on the table, if it is laid by its points
    width: float = 0


class _Figures(NamedTuple):
    size: Text
    points: Polygon
    turn: Text = ""
    edge: Text = ""  # along which it lies, which says more than its points


def laying_out(sheet: Sheet, table: Scene, tape: Tape, notes: Mapping[str, PieceNote]) -> list[Flowable]:
    pen = sheet.pen
    cell = partial(pen.paragraph, size=sheet.small_size)

    def rows_of(mark: Flowable, name: Text, figures: _Figures) -> list[Row]:
        """Many points have a line of their own."""
        squares = dict.fromkeys([tape.square(figures.points[0]), tape.square(figures.points[-1])])
        place = pen.words(figures.edge) or " → ".join(pen.words(tape.place(point)) for point in figures.points)
        start: Row = [mark, cell(name), cell(figures.size), cell("–".join(squares))]
        if len(figures.points) > 2:
            return [[*start, ""], ["", cell(place)]]
        return [[*start, cell(f"{place} {pen.words(figures.turn)}")]]

    rows: list[Row] = []
    for landmark in landmarks(table):
        name, note = landmark.sprite.label, notes.get(landmark.sprite.id)
        if landmark.sprite.kind == "marker":  # the log has “the flag of…” within a sentence
            name = msg("{text:cap}", text=name)
        if note and folded(pen.words(note.kind)) not in folded(pen.words(name)):
            name = msg("{name} ({kind})", name=name, kind=note.kind)
        rows += rows_of(cell("", lead=str(landmark.number)), name, _of_landmark(landmark, note, tape))
    for area in table.areas:
        rows += rows_of(cell("▭", colour=as_text(area.colour)), area.label, _of_zone(area, table, tape))
    if not rows:
        return []
    unit = pen.options.unit
    titles: list[Text] = ["", "", msg("Size"), msg("Grid"), msg("From the edges ({unit})", unit=unit)]
    head: Row = [cell("", lead=title) for title in titles]
    size_width = 17 if tape.exact else 14.5
    widths = [5, sheet.column_width - size_width - 49, size_width, 11, 33]
    key = cell(_key(table, tape, notes), colour=MUTED)
    return [Heading(pen, msg("Laying out the table")), sheet.table([head, *rows], widths), key]


def _key(table: Scene, tape: Tape, notes: Mapping[str, PieceNote]) -> Text:
    if tape.exact:
        sentences = [
            msg(
                "Measure from the nearest edges to corners a and b, to a tank's front corners (left, then right),"
                " to a marker's centre, or to a zone's corners."
            )
        ]
    else:
        sentences = [
            msg("Measure from the nearest edges to each centre. Sizes are across × up, before any turn (↺ ↻).")
        ]
        if any(sprite.kind == "tank" for sprite in table.sprites):
            sentences.append(msg("A tank faces as its arrow points."))
    if any(note.line for note in notes.values()):
        sentences.append(msg("A road, river, hedge or wall runs through its points in order."))
    return msg("{sentences: }", sentences=sentences)


def _of_landmark(landmark: Landmark, note: PieceNote | None, tape: Tape) -> _Figures:
    sprite = landmark.sprite
    if note and note.line and (sprite.line or not tape.exact):
        return _Figures(msg("{n} wide", n=tape.size(note.width)), landmark.points if sprite.line else note.line)
    if sprite.kind == "marker":
        return _Figures("", landmark.points)
    frame = Shape(sprite.outline)
    quarter_turns, turn = divmod(sprite.pose.heading + 45, 90)
    size = "" if sprite.kind == "tank" else _size(frame, tape, on_end=quarter_turns % 2 == 1)
    if tape.exact:
        return _Figures(size, landmark.points)
    centre = sprite.pose.place([frame.centre])
    if sprite.kind == "tank":
        eighths, turn = divmod(sprite.pose.heading + 22.5, 45)
        return _Figures(size, centre, f"{FACINGS[int(eighths) % 8]} {_turn(turn - 22.5)}")
    return _Figures(size, centre, _turn(turn - 45))


def _turn(degrees: float) -> str:
    rounded = 5 * round(abs(degrees) / 5)
    if not rounded:
        return ""
    return f"{'↺' if degrees > 0 else '↻'}\N{NO-BREAK SPACE}{rounded}°"


def _size(frame: Shape, tape: Tape, on_end: bool = False) -> Text:
    across, up = frame.east - frame.west, frame.north - frame.south
    if on_end:
        across, up = up, across
    return msg("{across} × {up}", across=tape.size(across), up=tape.size(up))


def _of_zone(area: Area, table: Scene, tape: Tape) -> _Figures:
    """One that is square to the table goes by its edge or its centre, and any other by its corners."""
    frame = Shape(area.outline)
    size = _size(frame, tape)
    is_square = abs(signed_area(area.outline)) > 0.999 * (frame.east - frame.west) * (frame.north - frame.south)
    if not is_square and len(area.outline) <= MOST_ZONE_CORNERS:
        return _Figures(size, area.outline)
    if tape.exact:
        return _Figures(size, farthest_corners(area.outline))
    gaps = {
        "west": frame.west,
        "east": table.width - frame.east,
        "south": frame.south,
        "north": table.depth - frame.north,
    }
    apart = [edge for edge in EDGE_NAMES if abs(gaps[edge]) > 0.5]
    if is_square and len(apart) == 1:
        ends = (frame.west + 1, frame.north - 1), (frame.east - 1, frame.south + 1)
        return _Figures(size, ends, edge=msg("{edge} edge", edge=EDGE_NAMES[OPPOSITE[apart[0]]]))
    return _Figures(size, (frame.centre,))
