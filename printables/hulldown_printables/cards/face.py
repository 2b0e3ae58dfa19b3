"""What every card's face shares: text that shrinks as far as 7 points, and then runs on to another card."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeAlias

from reportlab.lib.units import mm

from hulldown_core.art.paths import line
from hulldown_core.text import msg
from hulldown_printables.cards.frame import CardLabels, cut_short, draw_foot, draw_head
from hulldown_printables.cards.grid import GAP, MARGIN, CardGrid, grid_for
from hulldown_printables.ink import ALARM, RULE
from hulldown_printables.pen import Pen
from hulldown_printables.prose import SMALLEST_TEXT, Prose

LONG_PARAGRAPH: Final = 20.0  # a shorter one moves whole to the next card
SIZE_STEP: Final = 0.5
RULING: Final = 5.0  # between the lines in a card's spare room

CardSide: TypeAlias = Callable[[Pen], None]


class PrintedCard(NamedTuple):
    """One card to cut out. Each side draws itself with the card's south-west corner at the origin."""

    front: CardSide
    back: CardSide


class CardBody(NamedTuple):
    """What lies between a card's head and its foot."""

    art: Callable[[Pen, CardGrid], None]  # its picture, and its figures or headlines
    text_top: float
    text: list[Prose]
    text_size: float
    asides: Sequence[Prose] = ()  # reminders of the rules, for a card with room to spare
    ruled: bool = False  # for writing on


def lay_out_card(pen: Pen, labels: CardLabels, body: CardBody, back: CardSide) -> list[PrintedCard]:
    """The card, and as many more as its text needs."""
    grid = grid_for(pen.options)
    text = [*_preamble(pen, labels, grid), *body.text]
    floor = grid.rows.foot + 0.8
    shown, rest = _fitted(text, body, grid.inner, body.text_top - floor)
    cards = [PrintedCard(partial(_draw_first, labels=labels, body=body, text=shown), back)]
    while rest:
        shown, rest = _split_text(rest, grid.inner, grid.picture_top - GAP - floor)
        cards.append(PrintedCard(partial(_draw_continuation, labels=labels, text=shown), back))
    return cards


def draw_alone(pen: Pen, card: PrintedCard) -> None:
    """Its front and its edge, on a page of the card's own size."""
    card.front(pen)
    pen.panel(0, 0, *pen.options.card_size, None, RULE)


def _preamble(pen: Pen, labels: CardLabels, grid: CardGrid) -> list[Prose]:
    """Why the file is not legal, and in full any name that its own line has to shorten."""
    text = [pen.paragraph(name) for name in cut_short(pen, labels, grid)]
    if labels.fault:
        text.insert(0, pen.paragraph(labels.fault, colour=ALARM, lead=msg("{name}:", name=msg("NOT LEGAL"))))
    return text


def _fitted(text: list[Prose], body: CardBody, width: float, height: float) -> tuple[list[Prose], list[Prose]]:
    """At the largest size at which it all fits, or else at the least, with what is left over."""
    size = body.text_size
    if body.asides:
        shown, rest = _split_text([prose.resized(size - 1) for prose in (*text, *body.asides)], width, height)
        if not rest:
            return shown, rest
    while True:
        shown, rest = _split_text([prose.resized(size) for prose in text], width, height)
        if not rest or size <= SMALLEST_TEXT:
            return shown, rest
        size -= SIZE_STEP


def _split_text(text: Sequence[Prose], width: float, height: float) -> tuple[list[Prose], list[Prose]]:
    """What fits in the height, and what is left. Only a first or a long paragraph is split."""
    room = height * mm
    for index, paragraph in enumerate(text):
        _, needed = paragraph.wrap(width * mm, room)
        if needed <= room:
            room -= needed + paragraph.getSpaceAfter()
            continue
        before, after = text[:index], text[index + 1 :]
        may_split = index == 0 or needed > LONG_PARAGRAPH * mm
        parts = paragraph.split(width * mm, room) if may_split else []
        if parts:
            return [*before, parts[0]], [*parts[1:], *after]
        return list(before), [paragraph, *after]
    return list(text), []


def _draw_first(pen: Pen, labels: CardLabels, body: CardBody, text: list[Prose]) -> None:
    grid = grid_for(pen.options)
    with pen.at(0, 0, scale=grid.scale):
        draw_head(pen, labels, grid)
        body.art(pen, grid)
        bottom = _draw_text(pen, text, body.text_top, grid)
        if body.ruled:
            _draw_ruling(pen, bottom, grid)
        draw_foot(pen, labels, grid)


def _draw_continuation(pen: Pen, labels: CardLabels, text: list[Prose]) -> None:
    grid = grid_for(pen.options)
    labels = labels._replace(subtitle=msg("Continued"))
    if labels.fault:
        labels = labels._replace(subtitle=msg("{a} · {b}", a=labels.subtitle, b=msg("NOT LEGAL")))
    with pen.at(0, 0, scale=grid.scale):
        draw_head(pen, labels, grid)
        _draw_ruling(pen, _draw_text(pen, text, grid.picture_top - GAP, grid), grid)
        draw_foot(pen, labels, grid)


def _draw_text(pen: Pen, text: list[Prose], top: float, grid: CardGrid) -> float:
    """Returns where it ends."""
    y = top * mm
    for paragraph in text:
        _, height = paragraph.wrap(grid.inner * mm, y)
        paragraph.draw_at(pen.typeset, MARGIN * mm, y)
        y -= height + paragraph.getSpaceAfter()
    return y / mm


def _draw_ruling(pen: Pen, top: float, grid: CardGrid) -> None:
    lowest = grid.rows.foot + 2.5
    count = int((top - lowest + 1.5) / RULING)
    heights = [lowest + RULING * index for index in range(count)]
    lines = [line((MARGIN, y), (grid.width - MARGIN, y), RULE, 0.15) for y in heights]
    pen.reuse(("ruling", count), lambda: pen.draw(lines))
