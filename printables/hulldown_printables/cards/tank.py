"""Tank cards: as built, or plain from the catalog."""

from functools import cache, partial
from math import ceil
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
from hulldown_printables.cards.face import (
    MARGIN,
    CardBody,
    CardLabels,
    CardSize,
    PrintedCard,
    draw_alone,
    draw_corner_sign,
    lay_out_card,
)
from hulldown_printables.ink import ALARM, INK, MUTED, WHITE
from hulldown_printables.options import Options
from hulldown_printables.pen import PEN_LOCK, Pen
from hulldown_printables.prose import Prose

FIGURES_HEIGHT: Final = 13.0
BOXES_PER_ROW: Final = 11
MOST_BOX_ROWS: Final = 3
BOX_PITCH: Final = 5.2


def tank_cards(pen: Pen, built: BuiltTank) -> list[PrintedCard]:
    return _lay_out(pen, built, plain=False)


def plain_tank_cards(
    pen: Pen, tank: TankType, catalog: Catalog, rules: HouseRules, fault: Message | None
) -> list[PrintedCard]:
    """For a type of tank, with no call sign, owner or upgrades."""
    entry = TankEntry(id=tank.id, type=tank.id)
    return _lay_out(pen, BuiltTank(entry, Platoon(nation=tank.nation), catalog, rules, fault), plain=True)


def card_pdf(built: BuiltTank, language: Language) -> bytes:
    """The tank's first card, on a page of its own size."""
    options = Options(language=language)
    with PEN_LOCK:
        pen = Pen(options, built.entry.label, page=options.card_size)
        draw_alone(pen, tank_cards(pen, built)[0])
        return pen.finish()


def _lay_out(pen: Pen, built: BuiltTank, plain: bool) -> list[PrintedCard]:
    entry, kit, nation = built.entry, built.kit, built.nation
    slots = kit.type.crew_slots if kit else 0
    labels = CardLabels(
        title=kit.type.name if kit else entry.type,
        subtitle=msg("{n} crew {n:slot|slots}", n=slots) if plain else entry.label,
        colour=nation.colour,
        number=entry.points(built.catalog),
        unit=msg("pts"),
        owner=built.owner,
        source=built.platoon.name,
        kind=nation.name,
        fault=built.fault,
    )
    under_picture = FIGURES_HEIGHT + 2 + _box_rows(kit) * BOX_PITCH if kit else 0
    body = CardBody(partial(_draw_art, built, kit, plain), _text(pen, built, kit), under_picture)
    return lay_out_card(pen, labels, body, national_back(nation, msg("Tank"), built.owner))


def _text(pen: Pen, built: BuiltTank, kit: Kit | None) -> list[Prose]:
    text: list[Prose] = []
    if kit is None:
        text.append(pen.paragraph(msg("The catalog has no tank “{id}”.", id=built.entry.type), colour=ALARM))
    else:
        for keyword in kit.keywords:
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


def _draw_art(built: BuiltTank, kit: Kit | None, plain: bool, pen: Pen, bottom: float, height: float) -> None:
    size = CardSize.of(pen.options)
    nation = built.nation
    draw_portrait(pen, built, (size.width / 2, bottom + height / 2), size.inner - 15, height - 3)
    draw_corner_sign(pen, national_marker(nation.marker, nation.colour, lighter(nation.colour, 0.86)), bottom + height)
    if not plain:
        draw_identity_badge(pen, built, MARGIN + 3.2, bottom + height - 4.4)
    if kit:
        _draw_figures(pen, kit, nation.colour, bottom - 1.5 - FIGURES_HEIGHT, size.inner)
        _draw_hull_boxes(pen, kit, built.damage, bottom - 1.9 - FIGURES_HEIGHT, size.inner)


def draw_portrait(pen: Pen, built: BuiltTank, centre: tuple[float, float], width: float, height: float) -> None:
    """The user's own picture if there is one, whole and undistorted, and otherwise the silhouette."""
    if built.entry.picture:
        from hulldown_printables.photos import from_data_url  # Pillow loads on first use

        if image := from_data_url(built.entry.picture):
            place = (centre[0] - width / 2, centre[1] - height / 2, width, height)
            x, y, across, up = (length * mm for length in place)
            pen.canvas.drawImage(ImageReader(image), x, y, across, up, "auto", preserveAspectRatio=True)
            return
        pen.warnings.append(
            msg("The picture of {tank} is damaged, so its silhouette is shown.", tank=built.entry.label)
        )
    if tank := built.catalog.tank(built.entry.type):
        pen.stamp_within(in_colours(tank, built.nation), centre, width, height)


def draw_identity_badge(pen: Pen, built: BuiltTank, x: float, y: float) -> None:
    pen.stamp(_plate(6.4, 4.6, built.colour), x - 3.2, y - 2.3)
    pen.write(built.identity, x, y - 1, 7.5, darker(built.colour, 0.15), bold=True, align="centre", within=5.4)


@cache
def _plate(width: float, height: float, colour: str) -> Drawing:
    return [Path(rounded(0, 0, width, height, min(1.2, width / 6)), WHITE, colour, 0.3)]


def _draw_figures(pen: Pen, kit: Kit, colour: str, bottom: float, room: float) -> None:
    """Initiative, attack, defence and hull, each on a plate."""
    gap = 1.2
    width = (room - 3 * gap) / 4
    for index, (name, value, working) in enumerate(figures(kit)):
        x = MARGIN + index * (width + gap)
        write = partial(pen.write, x=x + width / 2, align="centre", within=width - 0.8)
        pen.stamp(_plate(width, FIGURES_HEIGHT, colour), x, bottom)
        write(name, y=bottom + FIGURES_HEIGHT - 3, size=6, colour=darker(colour, 0.25), bold=True)
        write(value, y=bottom + (4.4 if working else 3), size=15, bold=True)
        if working:
            write(working, y=bottom + 1.3, size=5.8, colour=MUTED)


def _box_rows(kit: Kit) -> int:
    return min(MOST_BOX_ROWS, ceil(kit.hull / BOXES_PER_ROW))


def _draw_hull_boxes(pen: Pen, kit: Kit, damage: int, top: float, room: float) -> None:
    per_row = max(BOXES_PER_ROW, ceil(kit.hull / _box_rows(kit)))
    pitch = min(BOX_PITCH, room / per_row)
    width = pitch * 0.82
    empty = _plate(width, 4.2, INK)
    cross = [line((0.7, 0.7), (width - 0.7, 3.5), ALARM, 0.5), line((0.7, 3.5), (width - 0.7, 0.7), ALARM, 0.5)]
    ticked = empty + cross
    for index in range(kit.hull):
        row, column = divmod(index, per_row)
        pen.stamp(ticked if index < damage else empty, MARGIN + column * pitch, top - (row + 1) * BOX_PITCH)
