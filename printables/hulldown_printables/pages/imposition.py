"""Cards on sheets: fronts alone, folded over, or with their backs on the other side."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final, NamedTuple

from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Pose, Shape, rectangle
from hulldown_core.text import Text, UserError, msg
from hulldown_printables.cards.face import Face, Side
from hulldown_printables.ink import INK, RULE
from hulldown_printables.options import PAPER_SIZES, Options
from hulldown_printables.pages.ruler import DEPTH, UNPRINTABLE, check_ruler
from hulldown_printables.pen import Pen

MARK: Final = 4.0
NARROW_MARGIN: Final = UNPRINTABLE + 2.5  # room for a short crop mark
RULER_MARGIN: Final = UNPRINTABLE + DEPTH + MARK + 1


class Grid(NamedTuple):
    places: list[Pose]  # the centre of each card, or of each pair that folds
    upright_ruler: bool


def grid(options: Options) -> Grid:
    """As many as fit, in the middle of the page, and upright unless more fit on their sides."""
    across, up = PAPER_SIZES[options.paper]
    cell = [length + 2 * options.bleed for length in _piece(options)]
    grids = []
    for heading, upright_ruler in product((0, 90), (False, True)):
        width, height = reversed(cell) if heading else cell
        side, end = (RULER_MARGIN, NARROW_MARGIN) if upright_ruler else (NARROW_MARGIN, RULER_MARGIN)
        columns, rows = int((across - 2 * side) // width), int((up - 2 * end) // height)
        places = [
            Pose(across / 2 + (column - (columns - 1) / 2) * width, up / 2 - (row - (rows - 1) / 2) * height, heading)
            for row, column in product(range(rows), range(columns))
        ]
        grids.append(Grid(places, upright_ruler))
    best = max(grids, key=lambda found: len(found.places))
    if not best.places:
        raise UserError(msg("a card of this size does not fit the paper"))
    return best


def _piece(options: Options) -> tuple[float, float]:
    """What is cut out."""
    width, height = options.card_size
    return (2 * width if options.sides == "fold" else width), height


def impose(pen: Pen, cards: Sequence[tuple[Text, Face]]) -> Iterator[None]:
    """Each card comes with the name of its deck, for the bookmarks. Yields after each, for progress."""
    options = pen.options
    places, upright_ruler = grid(options)
    half = options.card_size[0] / 2
    decks: list[Text] = []
    for first in range(0, len(cards), len(places)):
        sheet = list(zip(places, cards[first : first + len(places)], strict=False))
        for place, (deck, face) in sheet:
            if deck not in decks:
                decks.append(deck)
                pen.bookmark(deck)
            if options.sides == "fold":  # the back goes on last, over the front's bleed
                _set(pen, face.front, place.at(place.ahead(half)))
                _set(pen, face.back, place.at(place.ahead(-half)))
            else:
                _set(pen, face.front, place)
            yield
        _guides(pen, [place for place, _ in sheet])
        check_ruler(pen, upright_ruler)
        pen.turn_page()
        if options.duplex:
            for place, (_, face) in sheet:
                _set(pen, face.back, behind(place, options))
            check_ruler(pen, upright_ruler)
            pen.turn_page()


def behind(place: Pose, options: Options) -> Pose:
    """Where on the next page something must be drawn to come out on the back of this place, the same way up."""
    (across, up), (right, higher) = PAPER_SIZES[options.paper], options.offset
    if options.sides == "short-edge":
        return Pose(place.x + right, up - place.y + higher, 180 - place.heading)
    return Pose(across - place.x + right, place.y + higher, -place.heading)


def _set(pen: Pen, side: Side, place: Pose) -> None:
    width, height = pen.options.card_size
    with pen.at(*place), pen.at(-width / 2, -height / 2):
        side(pen)


def _guides(pen: Pen, places: list[Pose]) -> None:
    """With bleed, a line around a card would spoil it, so crop marks alone show where to cut."""
    options = pen.options
    pieces = [Shape(place.place(rectangle(*_piece(options)))) for place in places]
    if not (options.bleed and options.crop_marks):
        pen.draw(Path(piece.points, None, RULE, 0.2) for piece in pieces)
    if options.sides == "fold":
        reach = options.card_size[1] / 2 + options.bleed
        folds = (Path(place.place([(0, -reach), (0, reach)]), None, RULE, 0.2, closed=False) for place in places)
        pen.draw(folds, dashed=True)
    if not options.crop_marks:
        return
    xs = sorted({round(x, 4) for piece in pieces for x in (piece.west, piece.east)})
    ys = sorted({round(y, 4) for piece in pieces for y in (piece.south, piece.north)})

    def beyond(cuts: list[float], page: float) -> list[tuple[float, float]]:
        low, high = cuts[0] - options.bleed, cuts[-1] + options.bleed
        return [(low - 0.8, max(low - MARK, UNPRINTABLE)), (high + 0.8, min(high + MARK, page - UNPRINTABLE))]

    pen.draw(line((x, a), (x, b), INK, 0.15) for x in xs for a, b in beyond(ys, pen.height))
    pen.draw(line((a, y), (b, y), INK, 0.15) for y in ys for a, b in beyond(xs, pen.width))
