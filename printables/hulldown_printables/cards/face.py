"""What every card's face shares: its band, its foot, and text that shrinks and then runs on to another card."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeAlias

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from hulldown_core.art.paths import Drawing, Path, darker, lighter
from hulldown_core.geometry import circle
from hulldown_core.text import Message, Text, msg
from hulldown_printables.ink import ALARM, MUTED, WHITE
from hulldown_printables.options import CARD_SIZES, Options
from hulldown_printables.pen import SMALLEST_LABEL, Pen
from hulldown_printables.prose import Prose

MARGIN: Final = 3.0
HEADER: Final = 12.5
FOOTER: Final = 5.8
BADGE: Final = 11.0
SMALLEST_TEXT: Final = 5.8  # points, on paper
# The picture's height and the text's size, from the most generous to the smallest.
LAYOUTS: Final = ((28, 7.8), (24, 7.3), (20, 7.0), (16, 6.6), (13, 6.2), (13, 0))
_DISC: Final = [Path(circle((0, 0), 4.5), WHITE)]

Side: TypeAlias = Callable[[Pen], None]


class Face(NamedTuple):
    """Each side draws itself with the card's south-west corner at the origin."""

    front: Side
    back: Side


class CardSize(NamedTuple):
    """A card of any size, in the millimetres of a standard one. Drawn at `scale`, it has the size asked for."""

    scale: float
    width: float
    height: float
    bleed: float

    @classmethod
    def of(cls, options: Options) -> "CardSize":
        (width, height), usual = options.card_size, CARD_SIZES["standard"]
        scale = min(width / usual[0], height / usual[1])
        return cls(scale, width / scale, height / scale, options.bleed / scale)

    @property
    def inner(self) -> float:
        return self.width - 2 * MARGIN


class Labels(NamedTuple):
    """What is written around a card's edges."""

    title: Text
    subtitle: Text
    colour: str
    number: int
    unit: Message
    owner: Text = ""
    source: Text = ""
    kind: Text = ""
    fault: Message | None = None


class CardBody(NamedTuple):
    """`art` is given the picture's bottom and height, and may also draw in the `fixed` height below that."""

    art: Callable[[Pen, float, float], None]
    text: list[Prose]  # at any size
    fixed: float = 0
    larger: float = 1  # for a card with little else on it


def faces(pen: Pen, labels: Labels, body: CardBody, back: Side) -> list[Face]:
    """The card, and as many more as its text needs."""
    blank = CardSize.of(pen.options)
    least = SMALLEST_TEXT / blank.scale
    room = blank.height - HEADER - FOOTER - 2
    tall = (blank.height - CARD_SIZES["standard"][1]) * 0.4
    text = [*_preamble(pen, labels), *body.text]
    for usual_picture, usual_size in LAYOUTS:
        picture, size = (usual_picture + tall) * body.larger**2, max(least, usual_size * body.larger)
        shown, rest = _fill([prose.resized(size) for prose in text], blank.inner, room - body.fixed - picture)
        if not rest:
            break
    found = [Face(partial(_draw, labels=labels, body=body, picture=picture, text=shown), back)]
    overleaf = labels._replace(subtitle=msg("{name} (continued)", name=labels.subtitle))
    while rest:
        shown, rest = _fill(rest, blank.inner, room)
        found.append(Face(partial(_draw, labels=overleaf, body=None, picture=0, text=shown), back))
    return found


def _preamble(pen: Pen, labels: Labels) -> list[Prose]:
    """Why the file is not legal, and in full any name that its own line has to shorten."""
    blank = CardSize.of(pen.options)
    owner, source, kind = _foot_widths(pen, labels)
    head = blank.inner - BADGE
    lines = (labels.title, head), (labels.subtitle, head), (labels.owner, owner), (labels.source, source)
    text = [
        pen.paragraph(name)
        for name, width in (*lines, (labels.kind, kind))
        if pen.measure(name, SMALLEST_LABEL / blank.scale, name in (labels.title, labels.owner)) > width + 1e-6
    ]
    if labels.fault:
        text.insert(0, pen.paragraph(labels.fault, colour=ALARM, lead=msg("{name}:", name=msg("NOT LEGAL"))))
    return text


def _fill(text: Sequence[Flowable], width: float, height: float) -> tuple[list[Flowable], list[Flowable]]:
    """What fits in the height, and what is left. Only a first or a long paragraph is split."""
    room = height * mm
    for index, paragraph in enumerate(text):
        needed = paragraph.wrap(width * mm, room)[1]
        if needed > room:
            parts = paragraph.split(width * mm, room) if not index or needed > 20 * mm else []
            return [*text[:index], *parts[:1]], [*(parts[1:] if parts else [paragraph]), *text[index + 1 :]]
        room -= needed + paragraph.getSpaceAfter()
    return list(text), []


def _draw(pen: Pen, labels: Labels, body: CardBody | None, picture: float, text: list[Flowable]) -> None:
    blank = CardSize.of(pen.options)
    top = blank.height - HEADER - picture
    with pen.at(0, 0, scale=blank.scale):
        if body:
            pen.panel(-blank.bleed, top, blank.width + 2 * blank.bleed, picture, lighter(labels.colour, 0.86))
            body.art(pen, top, picture)
        _head(pen, labels, blank)
        _foot(pen, labels if body or not labels.fault else labels._replace(kind=msg("NOT LEGAL")), blank)
        y = (top - (body.fixed if body else 0) - 2) * mm
        for paragraph in text:
            y -= paragraph.wrap(blank.inner * mm, y)[1]
            paragraph.drawOn(pen.canvas, MARGIN * mm, y)
            y -= paragraph.getSpaceAfter()


def _head(pen: Pen, labels: Labels, blank: CardSize) -> None:
    band, top, room = darker(labels.colour, 0.25), blank.height, blank.inner - BADGE
    pen.panel(-blank.bleed, top - HEADER, blank.width + 2 * blank.bleed, HEADER + blank.bleed, band)
    pen.write(labels.title, MARGIN, top - 6.4, 11.5, WHITE, bold=True, within=room)
    pen.write(labels.subtitle, MARGIN, top - 10.3, 7.5, lighter(labels.colour, 0.8), within=room)
    x, y = blank.width - MARGIN - 4.4, top - HEADER / 2 - 0.3
    pen.stamp([_DISC[0]._replace(stroke=band, width=0.25)] if pen.low_ink else _DISC, x, y)
    pen.write(str(labels.number), x, y - 0.4, 10.5, band, bold=True, align="centre", within=7.4)
    pen.write(labels.unit, x, y - 2.9, 5, band, align="centre")


def _foot_widths(pen: Pen, labels: Labels) -> list[float]:
    """The owner, the source and the kind share the foot in proportion to their lengths."""
    wanted = [pen.measure(labels.owner, 7, True), pen.measure(labels.source, 7), pen.measure(labels.kind, 7)]
    share = min(1, (CardSize.of(pen.options).inner - 3) / max(sum(wanted), 1))
    return [width * share for width in wanted]


def _foot(pen: Pen, labels: Labels, blank: CardSize) -> None:
    owner, source, kind = _foot_widths(pen, labels)
    if owner:
        pen.write(labels.owner, MARGIN, 2.8, 7, bold=True, within=owner)
    if source:
        pen.write(labels.source, MARGIN + (owner + 1.5 if owner else 0), 2.8, 6, MUTED, within=source)
    pen.write(labels.kind, blank.width - MARGIN, 2.8, 6, MUTED, align="right", within=kind)


def corner_sign(pen: Pen, sign: Drawing, top: float) -> None:
    """A sign within a radius of 1, at the picture's top right."""
    pen.stamp(sign, CardSize.of(pen.options).width - MARGIN - 2.6, top - 4.4, scale=2.6)
