"""Tank cards as built. Drawing a card knows nothing of where it goes on a sheet."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple, TypeAlias

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from hulldown_core.art.markers import national_marker
from hulldown_core.art.paths import Path, darker, lighter, placed, rounded
from hulldown_core.documents.catalog import Catalog, Nation
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.geometry import Pose, Shape, circle
from hulldown_core.skirmish.figures import figures, in_colours
from hulldown_core.skirmish.kit import Kit, kit_of
from hulldown_core.skirmish.wording import card_text, keyword_name, keyword_rule
from hulldown_core.text import Language, Text, msg
from hulldown_printables.options import Options
from hulldown_printables.pen import ALARM, DRAWING, INK, MUTED, RULE, WHITE, Pen

WIDTH: Final = 63.0
HEIGHT: Final = 88.0
MARGIN: Final = 3.0
INNER: Final = WIDTH - 2 * MARGIN
HEADER: Final = 12.5
FOOTER: Final = 5.5
FIGURES: Final = 13.0
BOXES_A_ROW: Final = 11
BOX_PITCH: Final = 5.2
LONGEST_NAME: Final = 75.0  # at 7 pt; beyond this a name would shrink past reading, so the text repeats it
# The picture's height and the text's size, from the most generous to the smallest that reads well.
LAYOUTS: Final = ((28, 7.5), (24, 7.2), (20, 7.0), (16, 6.6), (13, 6.2), (13, 5.8))

Face: TypeAlias = Callable[[Pen], None]


class Built(NamedTuple):
    entry: TankEntry
    platoon: Platoon
    catalog: Catalog
    rules: HouseRules
    legal: bool

    @property
    def kit(self) -> Kit | None:
        return kit_of(self.entry, self.catalog)

    @property
    def nation(self) -> Nation:
        return self.catalog.nation(self.platoon.nation)


def tank_faces(pen: Pen, built: Built) -> list[Face]:
    """The tank's card, and as many more as its text needs."""
    kit = built.kit
    fixed = HEADER + FOOTER + 3 + (FIGURES + 2 + _box_rows(kit) * BOX_PITCH if kit else 0)
    for picture, size in LAYOUTS:
        shown, rest = _fill(_text(pen, built, size), HEIGHT - fixed - picture)
        if not rest:
            break
    faces: list[Face] = [partial(_front, built=built, picture=picture, text=shown)]
    while rest:
        shown, rest = _fill(rest, HEIGHT - HEADER - FOOTER - 3)
        faces.append(partial(_continuation, built=built, text=shown))
    return faces


def single(built: Built, language: Language) -> bytes:
    """The tank's first card, on a page of its own size."""
    with DRAWING:
        pen = Pen(Options(language=language), built.entry.label, page=(WIDTH, HEIGHT))
        tank_faces(pen, built)[0](pen)
        pen.panel(0, 0, WIDTH, HEIGHT, None, RULE)
        return pen.finish()


def _box_rows(kit: Kit) -> int:
    return min(3, -(-kit.hull // BOXES_A_ROW))


def _text(pen: Pen, built: Built, size: float) -> list[Flowable]:
    entry, kit = built.entry, built.kit
    names: list[Text] = [entry.label, kit.type.name if kit else entry.type, built.platoon.name]
    text: list[Flowable] = [pen.paragraph(name, size) for name in names if pen.measure(name, 7) > LONGEST_NAME]
    if kit is None:
        text.append(pen.paragraph(msg("The catalog has no tank “{id}”.", id=entry.type), size, ALARM))
    for keyword in kit.keywords if kit else ():
        text.append(
            pen.paragraph(keyword_rule(keyword, built.rules), size, lead=msg("{name}:", name=keyword_name(keyword)))
        )
    for card_id in entry.cards:
        if card := built.catalog.card(card_id):
            lead = msg("{name} ({n}):", name=card.name, n=card.points)
            text.append(pen.paragraph(card_text(card, built.catalog), size, lead=lead, bullet="☐"))
        else:
            text.append(pen.paragraph(msg("The catalog has no card “{id}”.", id=card_id), size, ALARM, bullet="☐"))
    if entry.notes:
        text.append(pen.paragraph(entry.notes, size, MUTED))
    return text


def _fill(text: list[Flowable], height: float) -> tuple[list[Flowable], list[Flowable]]:
    """What fits in the height, and what is left. A paragraph is only split if it is the first."""
    room = height * mm
    for index, paragraph in enumerate(text):
        needed = paragraph.wrap(INNER * mm, room)[1]
        if needed > room:
            parts = [] if index else paragraph.split(INNER * mm, room)
            return (parts[:1], parts[1:] + text[1:]) if parts else (text[:index], text[index:])
        room -= needed + paragraph.getSpaceAfter()
    return text, []


def _front(pen: Pen, built: Built, picture: float, text: list[Flowable]) -> None:
    _frame(pen, built, built.entry.label)
    top = HEIGHT - HEADER - picture
    pen.panel(0, top, WIDTH, picture, lighter(built.nation.colour, 0.86))
    if kit := built.kit:
        _picture(pen, kit, built.nation, top, picture)
        top -= FIGURES + 1.5
        _figures(pen, kit, built.nation.colour, top)
        pitch = min(BOX_PITCH, INNER / -(-kit.hull // _box_rows(kit)))
        a_row = int(INNER / pitch + 1e-6) if pitch < BOX_PITCH else BOXES_A_ROW
        for index in range(kit.hull):
            row, column = divmod(index, a_row)
            x, y = MARGIN + column * pitch, top - (row + 1) * BOX_PITCH - 0.4
            pen.draw([Path(rounded(x, y, x + pitch * 0.82, y + 4.2, pitch / 8), WHITE, INK, 0.25)])
        top -= _box_rows(kit) * BOX_PITCH + 0.5
    _set(pen, text, top - 1.5)


def _continuation(pen: Pen, built: Built, text: list[Flowable]) -> None:
    _frame(pen, built, msg("{name} (continued)", name=built.entry.label))
    _set(pen, text, HEIGHT - HEADER - 2)


def _frame(pen: Pen, built: Built, subtitle: Text) -> None:
    colour, kit = built.nation.colour, built.kit
    band = darker(colour, 0.2)
    pen.panel(0, HEIGHT - HEADER, WIDTH, HEADER, band)
    pen.write(
        kit.type.name if kit else built.entry.type, MARGIN, HEIGHT - 6.4, 11.5, WHITE, bold=True, within=INNER - 11
    )
    pen.write(subtitle, MARGIN, HEIGHT - 10.3, 7.5, lighter(colour, 0.8), within=INNER - 11)
    x, y = WIDTH - MARGIN - 4.4, HEIGHT - HEADER / 2 - 0.3
    pen.draw([Path(circle((x, y), 4.5), WHITE)])
    pen.write(str(built.entry.points(built.catalog)), x, y - 0.6, 10.5, band, bold=True, align="centre", within=7.4)
    pen.write(msg("pts"), x, y - 3.0, 5, band, align="centre")
    corner = built.nation.name if built.legal else msg("NOT LEGAL")
    taken = min(pen.measure(corner, 6, not built.legal), INNER / 2)
    pen.write(
        corner,
        WIDTH - MARGIN,
        2.8,
        6,
        MUTED if built.legal else ALARM,
        bold=not built.legal,
        align="right",
        within=taken,
    )
    pen.write(built.platoon.name, MARGIN, 2.8, 6, MUTED, within=INNER - taken - 2)


def _picture(pen: Pen, kit: Kit, nation: Nation, bottom: float, height: float) -> None:
    drawing = in_colours(kit.type, nation)
    bounds = Shape(tuple(point for path in drawing for point in path.points))
    scale = min((height - 4) / (bounds.north - bounds.south), (INNER - 10) / (bounds.east - bounds.west))
    pen.draw(placed(drawing, Pose(WIDTH / 2 - 1 - bounds.centre[0] * scale, bottom + height / 2), scale))
    marker = national_marker(nation.marker, nation.colour, lighter(nation.colour, 0.86))
    pen.draw(placed(marker, Pose(WIDTH - MARGIN - 2.6, bottom + height - 4.4), 2.6))


def _figures(pen: Pen, kit: Kit, colour: str, bottom: float) -> None:
    width = (INNER - 3 * 1.2) / 4
    for index, figure in enumerate(figures(kit)):
        x = MARGIN + index * (width + 1.2)
        middle = x + width / 2
        pen.draw([Path(rounded(x, bottom, x + width, bottom + FIGURES, 1.2), WHITE, colour, 0.3)])
        pen.write(
            figure.name,
            middle,
            bottom + FIGURES - 3,
            6,
            darker(colour, 0.2),
            bold=True,
            align="centre",
            within=width - 1,
        )
        pen.write(
            figure.value,
            middle,
            bottom + (4.2 if figure.working else 3),
            15,
            bold=True,
            align="centre",
            within=width - 1.4,
        )
        if figure.working:
            pen.write(figure.working, middle, bottom + 1.3, 5.8, MUTED, align="centre", within=width - 1)


def _set(pen: Pen, text: list[Flowable], top: float) -> None:
    y = top * mm
    for paragraph in text:
        y -= paragraph.wrap(INNER * mm, HEIGHT * mm)[1]
        paragraph.drawOn(pen.canvas, MARGIN * mm, y)
        y -= paragraph.getSpaceAfter()
