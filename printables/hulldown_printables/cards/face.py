"""What every card's face shares: its band, its foot, and text that shrinks and then runs on to another card."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeAlias

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from hulldown_core.art.paths import Drawing, Path, darker, lighter
from hulldown_core.geometry import circle
from hulldown_core.text import Message, Text, msg
from hulldown_printables.ink import ALARM, MUTED, RULE, WHITE
from hulldown_printables.options import CARD_SIZES, Options
from hulldown_printables.pen import SMALLEST_LABEL, Pen
from hulldown_printables.prose import Prose

MARGIN: Final = 3.0
HEADER: Final = 12.5
FOOTER: Final = 5.8
BADGE: Final = 11.0
SMALLEST_TEXT: Final = 5.8  # points, on paper
LONG_PARAGRAPH: Final = 20.0  # a shorter one moves whole to the next card
_DISC: Final = Path(circle((0, 0), 4.5), WHITE)

CardSide: TypeAlias = Callable[[Pen], None]


class _Layout(NamedTuple):
    picture_height: float
    text_size: float


# From the most generous to the tightest, whose text is as small as is allowed.
_LAYOUTS: Final = (
    _Layout(28, 7.8),
    _Layout(24, 7.3),
    _Layout(20, 7.0),
    _Layout(16, 6.6),
    _Layout(13, 6.2),
    _Layout(13, 0),
)


class _FootWidths(NamedTuple):
    owner: float
    source: float
    kind: float


class PrintedCard(NamedTuple):
    """One card to cut out. Each side draws itself with the card's south-west corner at the origin."""

    front: CardSide
    back: CardSide


class CardSize(NamedTuple):
    """A card of any size, in the millimetres of a standard one. Drawn at `scale`, it has the size asked for."""

    scale: float
    width: float
    height: float
    bleed: float

    @classmethod
    def of(cls, options: Options) -> "CardSize":
        width, height = options.card_size
        usual_width, usual_height = CARD_SIZES["standard"]
        scale = min(width / usual_width, height / usual_height)
        return cls(scale, width / scale, height / scale, options.bleed / scale)

    @property
    def inner(self) -> float:
        return self.width - 2 * MARGIN


class CardLabels(NamedTuple):
    """What is written around a card's edges."""

    title: Text
    subtitle: Text
    colour: str
    number: int  # in the disc, over its unit
    unit: Message
    owner: Text = ""
    source: Text = ""
    kind: Text = ""
    fault: Message | None = None


class CardBody(NamedTuple):
    """What lies between a card's band and its foot."""

    art: Callable[[Pen, float, float], None]  # given the bottom and the height of the picture
    text: list[Prose]  # at any size
    under_picture: float = 0  # a further height in which `art` draws
    larger: float = 1  # for a card with little else on it


def lay_out_card(pen: Pen, labels: CardLabels, body: CardBody, back: CardSide) -> list[PrintedCard]:
    """The card, and as many more as its text needs."""
    size = CardSize.of(pen.options)
    smallest_text = SMALLEST_TEXT / size.scale
    room = size.height - HEADER - FOOTER - 2
    extra_height = (size.height - CARD_SIZES["standard"][1]) * 0.4  # the picture's share of a taller card
    text = [*_preamble(pen, labels), *body.text]
    for layout in _LAYOUTS:
        picture_height = (layout.picture_height + extra_height) * body.larger**2
        text_size = max(smallest_text, layout.text_size * body.larger)
        resized = [prose.resized(text_size) for prose in text]
        shown, rest = _split_text(resized, size.inner, room - body.under_picture - picture_height)
        if not rest:
            break
    cards = [
        PrintedCard(partial(_draw_first, labels=labels, body=body, picture_height=picture_height, text=shown), back)
    ]
    while rest:
        shown, rest = _split_text(rest, size.inner, room)
        cards.append(PrintedCard(partial(_draw_continuation, labels=labels, text=shown), back))
    return cards


def draw_alone(pen: Pen, card: PrintedCard) -> None:
    """Its front and its edge, on a page of the card's own size."""
    card.front(pen)
    pen.panel(0, 0, *pen.options.card_size, None, RULE)


def draw_corner_sign(pen: Pen, sign: Drawing, top: float) -> None:
    """A sign within a radius of 1, at the picture's top right."""
    pen.stamp(sign, CardSize.of(pen.options).width - MARGIN - 2.6, top - 4.4, scale=2.6)


def _preamble(pen: Pen, labels: CardLabels) -> list[Prose]:
    """Why the file is not legal, and in full any name that its own line has to shorten."""
    size = CardSize.of(pen.options)
    head = size.inner - BADGE
    foot = _foot_widths(pen, labels)
    text: list[Prose] = []
    if labels.fault:
        text.append(pen.paragraph(labels.fault, colour=ALARM, lead=msg("{name}:", name=msg("NOT LEGAL"))))
    for name, room in (
        (labels.title, head),
        (labels.subtitle, head),
        (labels.owner, foot.owner),
        (labels.source, foot.source),
        (labels.kind, foot.kind),
    ):
        bold = name in (labels.title, labels.owner)
        if pen.measure(name, SMALLEST_LABEL / size.scale, bold) > room + 1e-6:
            text.append(pen.paragraph(name))
    return text


def _split_text(text: Sequence[Flowable], width: float, height: float) -> tuple[list[Flowable], list[Flowable]]:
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


def _draw_first(pen: Pen, labels: CardLabels, body: CardBody, picture_height: float, text: list[Flowable]) -> None:
    size = CardSize.of(pen.options)
    bottom = size.height - HEADER - picture_height
    with pen.at(0, 0, scale=size.scale):
        pen.panel(-size.bleed, bottom, size.width + 2 * size.bleed, picture_height, lighter(labels.colour, 0.86))
        body.art(pen, bottom, picture_height)
        _draw_head(pen, labels, size)
        _draw_foot(pen, labels, size)
        _draw_text(pen, text, bottom - body.under_picture, size)


def _draw_continuation(pen: Pen, labels: CardLabels, text: list[Flowable]) -> None:
    size = CardSize.of(pen.options)
    labels = labels._replace(subtitle=msg("{name} (continued)", name=labels.subtitle))
    if labels.fault:
        labels = labels._replace(kind=msg("NOT LEGAL"))
    with pen.at(0, 0, scale=size.scale):
        _draw_head(pen, labels, size)
        _draw_foot(pen, labels, size)
        _draw_text(pen, text, size.height - HEADER, size)


def _draw_text(pen: Pen, text: list[Flowable], top: float, size: CardSize) -> None:
    y = (top - 2) * mm
    for paragraph in text:
        _, height = paragraph.wrap(size.inner * mm, y)
        y -= height
        paragraph.drawOn(pen.canvas, MARGIN * mm, y)
        y -= paragraph.getSpaceAfter()


def _draw_head(pen: Pen, labels: CardLabels, size: CardSize) -> None:
    band = darker(labels.colour, 0.25)
    top = size.height
    room = size.inner - BADGE
    pen.panel(-size.bleed, top - HEADER, size.width + 2 * size.bleed, HEADER + size.bleed, band)
    pen.write(labels.title, MARGIN, top - 6.4, 11.5, WHITE, bold=True, within=room)
    pen.write(labels.subtitle, MARGIN, top - 10.3, 7.5, lighter(labels.colour, 0.8), within=room)
    x, y = size.width - MARGIN - 4.4, top - HEADER / 2 - 0.3
    disc = _DISC._replace(stroke=band, width=0.25) if pen.low_ink else _DISC
    pen.stamp([disc], x, y)
    pen.write(str(labels.number), x, y - 0.4, 10.5, band, bold=True, align="centre", within=7.4)
    pen.write(labels.unit, x, y - 2.9, 5, band, align="centre")


def _foot_widths(pen: Pen, labels: CardLabels) -> _FootWidths:
    """The owner, the source and the kind share the foot in proportion to their lengths."""
    wanted = [pen.measure(labels.owner, 7, True), pen.measure(labels.source, 7), pen.measure(labels.kind, 7)]
    room = CardSize.of(pen.options).inner - 3
    share = min(1, room / max(sum(wanted), 1))
    return _FootWidths(*(width * share for width in wanted))


def _draw_foot(pen: Pen, labels: CardLabels, size: CardSize) -> None:
    widths = _foot_widths(pen, labels)
    x = MARGIN
    if widths.owner:
        pen.write(labels.owner, x, 2.8, 7, bold=True, within=widths.owner)
        x += widths.owner + 1.5
    if widths.source:
        pen.write(labels.source, x, 2.8, 6, MUTED, within=widths.source)
    pen.write(labels.kind, size.width - MARGIN, 2.8, 6, MUTED, align="right", within=widths.kind)
