"""Tank cards: as built, or plain from the catalog."""

from functools import cache, partial
from typing import Final

from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader

from hulldown_core.art.markers import national_marker
from hulldown_core.art.paths import Drawing, Path, darker, lighter, line, rounded
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.figures import figures, in_colours
from hulldown_core.skirmish.keywords import keyword_name, keyword_rule
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import Language, Message, msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.backs import national_back
from hulldown_printables.cards.face import MARGIN, CardBody, CardSize, Face, Labels, corner_sign, faces
from hulldown_printables.ink import ALARM, INK, MUTED, RULE, WHITE
from hulldown_printables.options import Options
from hulldown_printables.pen import DRAWING, Pen
from hulldown_printables.prose import Prose

FIGURES: Final = 13.0
BOXES_A_ROW: Final = 11
BOX_PITCH: Final = 5.2


def tank_faces(pen: Pen, built: BuiltTank) -> list[Face]:
    return _faces(pen, built, plain=False)


def plain_faces(pen: Pen, tank: TankType, catalog: Catalog, rules: HouseRules, fault: Message | None) -> list[Face]:
    entry = TankEntry(id=tank.id, type=tank.id)
    return _faces(pen, BuiltTank(entry, Platoon(nation=tank.nation), catalog, rules, fault), plain=True)


def single(built: BuiltTank, language: Language) -> bytes:
    """The tank's first card, on a page of its own size."""
    options = Options(language=language)
    with DRAWING:
        pen = Pen(options, built.entry.label, page=options.card_size)
        tank_faces(pen, built)[0].front(pen)
        pen.panel(0, 0, *options.card_size, None, RULE)
        return pen.finish()


def _faces(pen: Pen, built: BuiltTank, plain: bool) -> list[Face]:
    entry, kit, nation = built.entry, built.kit, built.nation
    slots = kit.type.crew_slots if kit else 0
    labels = Labels(
        kit.type.name if kit else entry.type,
        msg("{n} crew {n:slot|slots}", n=slots) if plain else entry.label,
        nation.colour,
        entry.points(built.catalog),
        msg("pts"),
        built.owner,
        built.platoon.name,
        nation.name,
        built.fault,
    )
    fixed = FIGURES + 2 + _box_rows(kit) * BOX_PITCH if kit else 0
    body = CardBody(partial(_art, built, kit, plain), _text(pen, built, kit), fixed)
    return faces(pen, labels, body, national_back(nation, msg("Tank"), built.owner))


def _text(pen: Pen, built: BuiltTank, kit: Kit | None) -> list[Prose]:
    text: list[Prose] = []
    if kit is None:
        text.append(pen.paragraph(msg("The catalog has no tank “{id}”.", id=built.entry.type), colour=ALARM))
    for keyword in kit.keywords if kit else ():
        lead = msg("{name}:", name=keyword_name(keyword))
        text.append(pen.paragraph(keyword_rule(keyword, built.rules), lead=lead))
    for card_id in built.entry.cards:
        if card := built.catalog.card(card_id):
            lead = msg("{name} ({n}):", name=card.name, n=card.points)
            text.append(pen.paragraph(card_text(card, built.catalog), lead=lead, bullet="☐"))
        else:
            text.append(pen.paragraph(msg("The catalog has no card “{id}”.", id=card_id), colour=ALARM, bullet="☐"))
    if built.entry.notes:
        text.append(pen.paragraph(built.entry.notes, colour=MUTED))
    return text


def _art(built: BuiltTank, kit: Kit | None, plain: bool, pen: Pen, bottom: float, height: float) -> None:
    blank, nation = CardSize.of(pen.options), built.nation
    portrait(pen, built, (blank.width / 2, bottom + height / 2), blank.inner - 15, height - 3)
    corner_sign(pen, national_marker(nation.marker, nation.colour, lighter(nation.colour, 0.86)), bottom + height)
    if not plain:
        identity_badge(pen, built, MARGIN + 3.2, bottom + height - 4.4)
    if kit:
        _figures(pen, kit, nation.colour, bottom - 1.5 - FIGURES, blank.inner)
        _hull_boxes(pen, kit, built.damage, bottom - 1.9 - FIGURES, blank.inner)


def portrait(pen: Pen, built: BuiltTank, centre: tuple[float, float], width: float, height: float) -> None:
    """The user's own picture if there is one, whole and undistorted, and otherwise the silhouette."""
    if built.entry.picture:
        from hulldown_printables.photos import decoded

        if image := decoded(built.entry.picture):
            place = (centre[0] - width / 2, centre[1] - height / 2, width, height)
            x, y, across, up = (length * mm for length in place)
            pen.canvas.drawImage(ImageReader(image), x, y, across, up, "auto", preserveAspectRatio=True)
            return
        pen.warnings.append(
            msg("The picture of {tank} is damaged, so its silhouette is shown.", tank=built.entry.label)
        )
    if tank := built.catalog.tank(built.entry.type):
        pen.stamp_within(in_colours(tank, built.nation), centre, width, height)


def identity_badge(pen: Pen, built: BuiltTank, x: float, y: float) -> None:
    pen.stamp(_plate(6.4, 4.6, built.colour), x - 3.2, y - 2.3)
    pen.write(built.identity, x, y - 1, 7.5, darker(built.colour, 0.15), bold=True, align="centre", within=5.4)


@cache
def _plate(width: float, height: float, colour: str) -> Drawing:
    return [Path(rounded(0, 0, width, height, min(1.2, width / 6)), WHITE, colour, 0.3)]


def _figures(pen: Pen, kit: Kit, colour: str, bottom: float, room: float) -> None:
    width = (room - 3 * 1.2) / 4
    for index, (name, value, working) in enumerate(figures(kit)):
        x = MARGIN + index * (width + 1.2)
        line_of = partial(pen.write, x=x + width / 2, align="centre", within=width - 0.8)
        pen.stamp(_plate(width, FIGURES, colour), x, bottom)
        line_of(name, y=bottom + FIGURES - 3, size=6, colour=darker(colour, 0.25), bold=True)
        line_of(value, y=bottom + (4.4 if working else 3), size=15, bold=True)
        if working:
            line_of(working, y=bottom + 1.3, size=5.8, colour=MUTED)


def _box_rows(kit: Kit) -> int:
    return min(3, -(-kit.hull // BOXES_A_ROW))


def _hull_boxes(pen: Pen, kit: Kit, damage: int, top: float, room: float) -> None:
    a_row = max(BOXES_A_ROW, -(-kit.hull // _box_rows(kit)))
    pitch = min(BOX_PITCH, room / a_row)
    empty = _plate(pitch * 0.82, 4.2, INK)
    ticked = [*empty, *(line((0.7, a), (pitch * 0.82 - 0.7, b), ALARM, 0.5) for a, b in ((0.7, 3.5), (3.5, 0.7)))]
    for index in range(kit.hull):
        row, column = divmod(index, a_row)
        pen.stamp(ticked if index < damage else empty, MARGIN + column * pitch, top - (row + 1) * BOX_PITCH)
