"""A booklet's front cover: its title over the designer's picture, or over a scene for each faction."""

from collections.abc import Sequence
from math import inf
from typing import Final

from reportlab.lib.units import mm

from hulldown_core.art.colours import YELLOW, pastel
from hulldown_core.art.landscape import bare_landscape, landscape
from hulldown_core.art.markers import Livery, liveries
from hulldown_core.art.paths import Path, lighter, line
from hulldown_core.art.side_view import side_view
from hulldown_core.art.tanks import tile, token
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue, is_legal
from hulldown_core.documents.catalog import TankType
from hulldown_core.games import game_of
from hulldown_core.geometry import box
from hulldown_core.skirmish.looks import look_of
from hulldown_core.text import Text, msg
from hulldown_printables.built_tanks import fault_in
from hulldown_printables.cards.frame import ink_on, plate
from hulldown_printables.ink import ALARM, INK, WHITE
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.own_pictures import picture_block
from hulldown_printables.sheets.page_frame import MARGIN, draw_sheet_foot, slanted

TITLE_HEIGHT: Final = 66.0
TITLE_SIZES: Final = (54, 44, 34, 26, 18, 12)  # points
BOTTOM: Final = 16.0
GAP: Final = 2.0


def cover(pen: Pen, state: RunState, issues: Sequence[Issue]) -> None:
    campaign = state.campaign
    title = campaign.name or msg("Campaign")
    pen.bookmark(title)
    width = pen.width - 2 * MARGIN
    room = pen.height - MARGIN - TITLE_HEIGHT - GAP - BOTTOM
    pictures = picture_block(pen, campaign.picture, title, width, room)
    for picture in pictures:
        # The title's ground takes up whatever the picture leaves.
        room = picture.wrap(width * mm, inf)[1] / mm
        picture.drawOn(pen.canvas, MARGIN * mm, BOTTOM * mm)
    if not pictures:
        _draw_factions(pen, state, width, room)
    count = msg("a campaign of {n} {n:mission|missions}", n=len(campaign.missions))
    subtitle = msg("{a} · {b}", a=game_of(campaign).name, b=count)
    with pen.at(MARGIN, BOTTOM + room + GAP):
        _draw_title(pen, title, subtitle, width, pen.height - MARGIN - BOTTOM - room - GAP, is_legal(issues))
    if fault := fault_in(issues):
        _draw_fault(pen, fault, width)
    draw_sheet_foot(pen, game_of(campaign).credit)
    pen.turn_page()


def _draw_fault(pen: Pen, fault: Text, width: float) -> None:
    """Its first lines, over the foot of the picture. The next page has every reason in full."""
    words = pen.paragraph(fault, 10, ALARM).slices((width - 6) * mm, 20 * mm)[0]
    height = words.wrap((width - 6) * mm, inf)[1] / mm
    pen.panel(MARGIN, BOTTOM, width, height + 4, WHITE, ALARM)
    words.drawOn(pen.canvas, (MARGIN + 3) * mm, (BOTTOM + 2) * mm)


def _draw_title(pen: Pen, title: Text, subtitle: Text, width: float, height: float, legal: bool) -> None:
    if not pen.low_ink:
        pen.panel(0, 0, width, height, INK)
    pen.draw(
        [
            Path(slanted(x, 0, x + 5.5, 4), YELLOW, INK if pen.low_ink else None, 0.2)
            for x in range(0, int(width) - 5, 9)
        ]
    )
    ink = INK if pen.low_ink else WHITE
    pen.write(subtitle, 8, 9.5, 14, YELLOW, bold=True, within=width - 50)
    if not legal:
        pen.write(msg("NOT LEGAL"), width - 8, 9.5, 14, ALARM if pen.low_ink else WHITE, bold=True, align="right")
    for size in TITLE_SIZES:
        words = pen.paragraph("", size, ink, lead=title)
        whole_words = all(word.ems * size <= (width - 16) * mm for word in words.words)
        if whole_words and words.wrap((width - 16) * mm, inf)[1] <= (height - 20) * mm:
            words.drawOn(pen.canvas, 8 * mm, 17 * mm)
            return
    pen.write(title, 8, 20, TITLE_SIZES[-1], ink, bold=True, within=width - 16)


def _draw_factions(pen: Pen, state: RunState, width: float, room: float) -> None:
    """A strip for each, one under another."""
    campaign = state.campaign
    count = len(campaign.factions)
    height = (room - GAP * (count - 1)) / count
    for index, (faction, livery) in enumerate(zip(campaign.factions, liveries(campaign.faction_ids), strict=True)):
        with pen.at(MARGIN, BOTTOM + (count - 1 - index) * (height + GAP)):
            pen.clip(box(0, 0, width, height))
            facing = -1 if index % 2 else 1
            if game_of(campaign).has_hands:
                _draw_flick(pen, livery, facing, width, height)
            else:
                _draw_tank(pen, state, _hero(state, index), facing, width, height)
            name = msg("{symbol} {name}", symbol=livery.symbol, name=faction.label)
            room_for_name = min(pen.measure(name, 16, bold=True), width - 20)
            pen.draw_as_given([plate(pen, slanted(-5, height - 11, room_for_name + 14, height + 1), livery.colour)])
            pen.write(name, 6, height - 7.5, 16, ink_on(pen, livery.colour), bold=True, within=room_for_name)


def _hero(state: RunState, faction: int) -> TankType:
    """The dearest tank that the faction's side has in any mission, or else that its nation has."""
    campaign, catalog = state.campaign, state.catalog
    fielded = {entry.type for mission in campaign.missions for entry in mission.scenario.platoons[faction].tanks}
    tanks = [tank for tank in catalog.tanks if tank.id in fielded]
    tanks = tanks or [tank for tank in catalog.tanks if tank.nation == campaign.factions[faction].nation]
    return max(tanks or catalog.tanks, key=lambda tank: tank.points)


def _draw_tank(pen: Pen, state: RunState, tank: TankType, facing: int, width: float, height: float) -> None:
    colour = state.catalog.nation(tank.nation).colour
    view = side_view(look_of(tank, state.catalog), "line" if pen.low_ink else "colour")
    pen.panel(0, 0, width, height, pastel(colour))
    with pen.at(width / 2, 8, scale=width / 64):
        pen.draw_as_given((bare_landscape if pen.low_ink else landscape)(colour))
        pen.draw_as_given(path._replace(points=tuple((facing * x, y) for x, y in path.points)) for path in view.drawing)


def _draw_flick(pen: Pen, livery: Livery, facing: int, width: float, height: float) -> None:
    """A tile, and its token in flight."""
    colour = livery.colour
    pen.panel(0, 0, width, height, lighter(colour, 0.8))
    with pen.at(width / 2, height / 2 - 3, 8 if facing > 0 else 188, scale=min(1.3, height / 62)):
        pen.draw(line((-25, y), (38 - abs(y), y), colour, 0.8) for y in (-5, 0, 5))
        pen.stamp(tile(60, 40, 18, colour), -30, 0)
        pen.stamp(token(15, colour), 48, 0)
