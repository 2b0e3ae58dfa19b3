"""Tank cards: as built, or plain from the catalog."""

from functools import partial
from math import ceil
from typing import Final

from hulldown_core.art.colours import BLUE, RED, STEEL, STONE, YELLOW
from hulldown_core.art.paths import Path, line, rounded
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.geometry import Shape, box
from hulldown_core.skirmish.figures import Figure, figures
from hulldown_core.skirmish.keywords import has_effect, keyword_name, keyword_rule
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import Language, Message, msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.backs import national_back
from hulldown_printables.cards.face import CardBody, PrintedCard, draw_alone, lay_out_card
from hulldown_printables.cards.frame import CardLabels, SideTab, ink_on, plate, points_unit
from hulldown_printables.cards.grid import GAP, MARGIN, CardGrid, grid_for
from hulldown_printables.cards.portrait import draw_tank_picture
from hulldown_printables.ink import ALARM, INK
from hulldown_printables.options import Options
from hulldown_printables.pen import PEN_LOCK, Pen
from hulldown_printables.prose import FIGURE_HEIGHT, SMALLEST_TEXT, Prose

PLATE_COLOURS: Final = (YELLOW, RED, BLUE, STONE)  # of initiative, attack, defence and hull
SHORT_NAMES: Final = (msg("Init."), msg("Att."), msg("Def."), msg("Hull"))
MOST_BOX_ROWS: Final = 3
BOX_GAP: Final = 0.8
NARROWEST_BOX: Final = 3.8  # that two figures fit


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
        pen = Pen(options, built.label, page=options.card_size)
        draw_alone(pen, tank_cards(pen, built)[0])
        return pen.finish()


def _lay_out(pen: Pen, built: BuiltTank, plain: bool) -> list[PrintedCard]:
    grid = grid_for(pen.options)
    kit = built.kit
    text_top = grid.picture_bottom - GAP
    if kit:
        text_top -= grid.rows.plates + GAP + _box_rows(kit, grid) * (grid.rows.hull_box + BOX_GAP)
    art = partial(_draw_art, built, kit)
    body = CardBody(art, text_top, _text(pen, built, kit, grid), grid.rows.text_size, ruled=True)
    back = national_back(built.nation, msg("Tank"), built.owner)
    return lay_out_card(pen, _labels(pen, built, kit, plain, grid), body, back)


def _labels(pen: Pen, built: BuiltTank, kit: Kit | None, plain: bool, grid: CardGrid) -> CardLabels:
    nation = built.nation
    title = kit.type.name if kit else built.entry.type
    points = built.entry.points(built.catalog)
    labels = CardLabels(title, nation.name, nation.colour, points, points_unit(points, grid), fault=built.fault)
    slots = msg("{n} crew {n:slot|slots}", n=kit.type.crew_slots) if kit else ""
    if plain:
        year = kit.type.year if kit else None
        return labels._replace(foot=str(year or ""), foot_note=slots)
    whose = [built.owner] if grid.is_small else [built.owner, built.platoon.name]
    note = " · ".join(filter(None, map(pen.words, whose)))
    if slots and not grid.is_small:
        labels = labels._replace(subtitle=msg("{a} · {b}", a=nation.name, b=slots))
    return labels._replace(tab=SideTab(built.identity, built.colour), foot=built.label, foot_note=note)


def _text(pen: Pen, built: BuiltTank, kit: Kit | None, grid: CardGrid) -> list[Prose]:
    """A small card only names its keywords and cards, which the quick reference and the cards themselves explain."""
    explained = not grid.is_small
    if kit is None:
        text = [pen.paragraph(msg("The catalog has no tank “{id}”.", id=built.entry.type), colour=ALARM)]
    else:
        text = _keyword_text(pen, built, kit, explained)
    for card_id in built.entry.cards:
        if card := built.catalog.card(card_id):
            lead = msg("{name} ({n})", name=card.name, n=card.points)
            text.append(pen.paragraph(card_text(card, built.catalog) if explained else "", lead=lead, bullet="☐"))
        else:
            text.append(pen.paragraph(msg("The catalog has no card “{id}”.", id=card_id), colour=ALARM, bullet="☐"))
    for words in (built.entry.notes, kit and kit.type.flavour):
        if words:
            text.append(pen.paragraph(words, colour=STEEL))
    return text


def _keyword_text(pen: Pen, built: BuiltTank, kit: Kit, explained: bool) -> list[Prose]:
    keywords = [keyword for keyword in kit.keywords if has_effect(keyword, built.rules)]
    names = [pen.words(keyword_name(keyword)).upper() for keyword in keywords]
    if explained:
        return [
            pen.paragraph(keyword_rule(word, built.rules, kit.type), lead=name)
            for word, name in zip(keywords, names, strict=True)
        ]
    return [pen.paragraph("", lead=" · ".join(names))] if names else []


def _draw_art(built: BuiltTank, kit: Kit | None, pen: Pen, grid: CardGrid) -> None:
    draw_tank_picture(pen, built, grid)
    if kit:
        bottom = grid.picture_bottom - GAP - grid.rows.plates
        _draw_figures(pen, kit, bottom, grid)
        boxes = partial(_draw_hull_boxes, pen, kit, built.damage, grid)
        pen.reuse(("hull boxes", kit.hull, built.damage), boxes)


def _draw_figures(pen: Pen, kit: Kit, bottom: float, grid: CardGrid) -> None:
    """Initiative, attack, defence and hull, each on a plate."""
    rows = grid.rows
    gap = 0.7 if grid.is_small else 1
    width = (grid.inner - 3 * gap) / 4
    wests = [MARGIN + index * (width + gap) for index in range(4)]
    outlines = (rounded(west, bottom, west + width, bottom + rows.plates, 1.1) for west in wests)
    pen.reuse("plates", lambda: pen.draw_as_given(map(partial(plate, pen), outlines, PLATE_COLOURS)))
    shown = figures(kit)
    for west, name, figure, colour in zip(wests, _plate_names(pen, shown, width), shown, PLATE_COLOURS, strict=True):
        write = partial(pen.write, x=west + width / 2, colour=ink_on(pen, colour), align="centre", within=width - 0.6)
        write(name, y=bottom + rows.plates - 3.1, size=SMALLEST_TEXT, bold=True)
        if figure.working and not grid.is_small:
            write(figure.value, y=bottom + 4.1, size=rows.figure_size * 0.82, bold=True)
            write(figure.working, y=bottom + 1.3, size=SMALLEST_TEXT)
        else:
            write(figure.value, y=bottom + rows.plates * 0.17, size=rows.figure_size, bold=True)


def _plate_names(pen: Pen, shown: list[Figure], width: float) -> list[str]:
    """In capitals where there is room, and shortened where there is little."""
    whole = [pen.words(figure.name) for figure in shown]
    for names in ([name.upper() for name in whole], whole):
        if all(pen.measure(name, SMALLEST_TEXT, bold=True) <= width - 0.6 for name in names):
            return names
    return [pen.words(name) for name in SHORT_NAMES]


def _box_rows(kit: Kit, grid: CardGrid) -> int:
    most_in_a_row = int((grid.inner + BOX_GAP) / (NARROWEST_BOX - grid.is_small + BOX_GAP))
    return min(MOST_BOX_ROWS - grid.is_small, ceil(kit.hull / most_in_a_row))


def hull_boxes(kit: Kit, grid: CardGrid) -> list[Shape]:
    """Where each is on the tank's card."""
    top = grid.picture_bottom - 2 * GAP - grid.rows.plates
    height = grid.rows.hull_box
    per_row = ceil(kit.hull / _box_rows(kit, grid))
    pitch = min(height + BOX_GAP, (grid.inner + BOX_GAP) / per_row)
    width = max(pitch - BOX_GAP, pitch / 2)
    boxes: list[Shape] = []
    for index in range(kit.hull):
        row, column = divmod(index, per_row)
        west, north = MARGIN + column * pitch, top - row * (height + BOX_GAP)
        boxes.append(Shape(box(west, north - height, west + width, north)))
    return boxes


def _draw_hull_boxes(pen: Pen, kit: Kit, damage: int, grid: CardGrid) -> None:
    """Numbered, with the last one bold, and crossed for the damage that it starts with."""
    for index, place in enumerate(hull_boxes(kit, grid)):
        west, south, east, north = place.west, place.south, place.east, place.north
        width, height = east - west, north - south
        last = index == kit.hull - 1
        outline = rounded(west, south, east, north, width / 7)
        pen.draw_as_given([Path(outline, STONE if last and not pen.low_ink else None, INK, 0.55 if last else 0.22)])
        number = str(index + 1)
        size = max(SMALLEST_TEXT, min(width, height) * 1.6)
        if pen.measure(number, size, last) < width - 0.4:
            baseline = south + (height - size * FIGURE_HEIGHT) / 2
            pen.write(number, west + width / 2, baseline, size, INK if last else STEEL, bold=last, align="centre")
        if index < damage:
            pen.draw_as_given(
                [line((west, south), (east, north), ALARM, 0.5), line((west, north), (east, south), ALARM, 0.5)]
            )
