"""Cards on sheets: fronts alone, folded over, or with their backs on the other side; or each on a page of its own."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import Final, NamedTuple

from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Pose, Shape, rectangle
from hulldown_core.text import Text, UserError, msg
from hulldown_printables.cards.face import CardSide, PrintedCard
from hulldown_printables.ink import INK, RULE
from hulldown_printables.options import PAPER_SIZES, POINTS_PER_MM, UNPRINTABLE, Options
from hulldown_printables.pages.ruler import RULER_DEPTH, draw_check_ruler
from hulldown_printables.pen import Pen

CROP_MARK: Final = 4.0
NARROW_MARGIN: Final = UNPRINTABLE + 2.5  # room for a short crop mark
RULER_MARGIN: Final = UNPRINTABLE + RULER_DEPTH + CROP_MARK + 1


class DeckCard(NamedTuple):
    """A card with the name of its deck, for the bookmarks."""

    deck: Text
    card: PrintedCard


class Grid(NamedTuple):
    """Where cards go on a page, and along which edge that leaves room for the ruler."""

    places: list[Pose]  # the centre of each card, or of each pair that folds
    upright_ruler: bool


def best_grid(options: Options) -> Grid:
    """As many as fit, and upright unless more fit on their sides."""
    grids = [_grid(options, heading, upright_ruler) for heading, upright_ruler in product((0, 90), (False, True))]
    best = max(grids, key=lambda grid: len(grid.places))
    if not best.places:
        raise UserError(msg("a card of this size does not fit the paper"))
    return best


def _grid(options: Options, heading: float, upright_ruler: bool) -> Grid:
    """In the middle of the page, row by row from the top."""
    across, up = PAPER_SIZES[options.paper]
    width, height = (length + 2 * options.bleed for length in _cut_size(options))
    if heading:
        width, height = height, width
    side_margin = RULER_MARGIN if upright_ruler else NARROW_MARGIN
    end_margin = NARROW_MARGIN if upright_ruler else RULER_MARGIN
    columns = int((across - 2 * side_margin) // width)
    rows = int((up - 2 * end_margin) // height)
    places: list[Pose] = []
    for row, column in product(range(rows), range(columns)):
        x = across / 2 + (column - (columns - 1) / 2) * width
        y = up / 2 - (row - (rows - 1) / 2) * height
        places.append(Pose(x, y, heading))
    return Grid(places, upright_ruler)


def _cut_size(options: Options) -> tuple[float, float]:
    """Of a card, or of a front and a back side by side."""
    width, height = options.card_size
    return (2 * width if options.sides == "fold" else width), height


def impose(pen: Pen, cards: Sequence[DeckCard]) -> Iterator[None]:
    """Fills pages with the cards. Yields after each card, for progress."""
    grid = best_grid(pen.options)
    per_page = len(grid.places)
    bookmarked: list[Text] = []
    for first in range(0, len(cards), per_page):
        page = cards[first : first + per_page]
        places = grid.places[: len(page)]
        for place, (deck, card) in zip(places, page, strict=True):
            if deck not in bookmarked:
                bookmarked.append(deck)
                pen.bookmark(deck)
            _draw_card(pen, card, place)
            yield
        _draw_guides(pen, places)
        draw_check_ruler(pen, grid.upright_ruler)
        pen.turn_page()
        if pen.options.duplex:
            for place, (_, card) in zip(places, page, strict=True):
                _draw_side(pen, card.back, behind(place, pen.options))
            draw_check_ruler(pen, grid.upright_ruler)
            pen.turn_page()


def one_to_a_page(pen: Pen, cards: Sequence[DeckCard]) -> Iterator[None]:
    """For a print shop: each front and then its back, on pages that end where the bleed does."""
    if not cards:
        raise UserError(msg("a print shop gets only cards, and none is chosen"))
    bleed = pen.options.bleed
    page = (0, 0, pen.width, pen.height)
    trimmed = (bleed, bleed, pen.width - bleed, pen.height - bleed)
    pen.canvas.setBleedBox([edge * POINTS_PER_MM for edge in page])
    pen.canvas.setTrimBox([edge * POINTS_PER_MM for edge in trimmed])
    for deck, members in groupby(cards, lambda member: member.deck):
        pen.bookmark(deck)
        for _, card in members:
            for side in (card.front, card.back):
                _draw_side(pen, side, Pose(pen.width / 2, pen.height / 2))
                pen.turn_page()
            yield


def _draw_card(pen: Pen, card: PrintedCard, place: Pose) -> None:
    """Its front, and for a fold-over its back too, which goes on last to cover the front's bleed."""
    if pen.options.sides == "fold":
        half = pen.options.card_size[0] / 2
        _draw_side(pen, card.front, place.at(place.ahead(half)))
        _draw_side(pen, card.back, place.at(place.ahead(-half)))
    else:
        _draw_side(pen, card.front, place)


def behind(place: Pose, options: Options) -> Pose:
    """Where on the next page something must be drawn to come out on the back of this place, the same way up."""
    across, up = PAPER_SIZES[options.paper]
    right, higher = options.offset
    if options.sides == "short-edge":
        return Pose(place.x + right, up - place.y + higher, 180 - place.heading)
    return Pose(across - place.x + right, place.y + higher, -place.heading)


def _draw_side(pen: Pen, side: CardSide, place: Pose) -> None:
    width, height = pen.options.card_size
    with pen.at(*place), pen.at(-width / 2, -height / 2):
        side(pen)


def _draw_guides(pen: Pen, places: list[Pose]) -> None:
    """With bleed, a line around a card would spoil it, so crop marks alone show where to cut."""
    options = pen.options
    pieces = [Shape(place.place(rectangle(*_cut_size(options)))) for place in places]
    if not (options.bleed and options.crop_marks):
        pen.draw(Path(piece.points, None, RULE, 0.2) for piece in pieces)
    if options.sides == "fold":
        reach = options.card_size[1] / 2 + options.bleed
        folds = (Path(place.place([(0, -reach), (0, reach)]), None, RULE, 0.2, closed=False) for place in places)
        pen.draw(folds, dashed=True)
    if options.crop_marks:
        _draw_crop_marks(pen, pieces)


def _draw_crop_marks(pen: Pen, pieces: list[Shape]) -> None:
    xs = _cuts([piece.west for piece in pieces] + [piece.east for piece in pieces])
    ys = _cuts([piece.south for piece in pieces] + [piece.north for piece in pieces])
    below_and_above = _mark_spans(ys, pen.options.bleed, pen.height)
    left_and_right = _mark_spans(xs, pen.options.bleed, pen.width)
    pen.draw(line((x, start), (x, end), INK, 0.15) for x, (start, end) in product(xs, below_and_above))
    pen.draw(line((start, y), (end, y), INK, 0.15) for y, (start, end) in product(ys, left_and_right))


def _cuts(edges: list[float]) -> list[float]:
    """In order, with one cut for the edges that two cards share."""
    return sorted({round(edge, 4) for edge in edges})


def _mark_spans(cuts: list[float], bleed: float, page_length: float) -> list[tuple[float, float]]:
    """Where the marks start and end, beyond the first cut and beyond the last."""
    low, high = cuts[0] - bleed, cuts[-1] + bleed
    before = low - 0.8, max(low - CROP_MARK, UNPRINTABLE)
    after = high + 0.8, min(high + CROP_MARK, page_length - UNPRINTABLE)
    return [before, after]
