"""What the players of a campaign fill in after a game: result slips."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from reportlab.platypus import Flowable

from hulldown_core.art.colours import as_text
from hulldown_core.art.paths import Path, line, rounded
from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import battle_outcomes
from hulldown_core.campaign.graph import outcomes, seats_of
from hulldown_core.campaign.pairings import RoundTable, round_tables
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg
from hulldown_printables.contents import PART_NAMES
from hulldown_printables.ink import INK, MUTED, RULE
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.sheet import Illustration, Sheet

LINE_HEIGHT = 6.4
BLANK_TANKS = 5
MOST_TANKS = 28  # on a slip, which must fit a page


class _Seat(NamedTuple):
    """One faction's part of a result slip. Names are empty where they are to be written in."""

    faction: Text
    player: Text
    tanks: list[Text]


def campaign_sheet(
    pen: Pen,
    campaign: Campaign,
    title: Text,
    issues: Sequence[Issue],
    squeeze: float = 1,
    bound: bool = False,
    note: Text = "",
) -> Sheet:
    name = campaign.name or msg("Campaign")
    subtitle = msg("{a} · {b}", a=name, b=note) if note else name
    return Sheet(pen, title, subtitle, game_of(campaign).credit, issues, squeeze, bound=bound)


def result_slips(pen: Pen, state: RunState, missions: Sequence[Chapter], issues: Sequence[Issue]) -> None:
    """A blank one for each of the missions, or with none given, one for each table of this round."""
    campaign = state.campaign
    slips: list[Flowable] = []
    for mission in missions:
        slips += _slips(pen, state, mission, mission.label, outcomes(campaign, mission), {})
    if not missions and state.mission and not state.rosters:
        slips += _slips(pen, state, state.mission, state.mission.label, battle_outcomes(state), {})
    for table in () if missions else round_tables(state):
        slips += [] if table.result else table_slips(pen, state, table)
    if slips:
        sheet = campaign_sheet(pen, campaign, PART_NAMES["result-slips"], issues)
        sheet.finish([*sheet.preamble(), *slips], sheet.columns(sheet.top, 1))


def table_slips(pen: Pen, state: RunState, table: RoundTable) -> list[Flowable]:
    assert state.mission is not None
    title: Text = state.mission.label
    if state.is_a_club:
        title = msg("{a} · {b}", a=msg("Table {n}", n=table.number), b=title)
    rosters = {state.rosters[player].player.faction: state.rosters[player] for player in table.players}
    return _slips(pen, state, state.mission, title, battle_outcomes(state), rosters)


def _slips(
    pen: Pen, state: RunState, mission: Chapter, title: Text, possible: list[str], rosters: Mapping[str, Roster]
) -> list[Flowable]:
    """One table's slip, and more if its tanks would not fit a page. With no rosters, it is blank."""
    campaign = state.campaign
    factions = list(rosters) or campaign.faction_ids[: max(seats_of(mission.scenario)) + 1]
    seats = [_seat(state, mission, faction, rosters.get(faction)) for faction in factions]
    most_tanks = max(len(seat.tanks) for seat in seats)
    round_number = str(state.round) if rosters else ""
    slips: list[Flowable] = []
    for first in range(0, max(most_tanks, 1), MOST_TANKS):
        listed = [seat._replace(tanks=seat.tanks[first : first + MOST_TANKS]) for seat in seats]
        slips.append(_slip(pen, campaign, title, round_number, possible, listed))
    return slips


def _slip(
    pen: Pen, campaign: Campaign, title: Text, round_number: str, possible: list[str], seats: list[_Seat]
) -> Flowable:
    score_names = [msg("Score"), msg("Command points left")] if game_of(campaign).has_command_points else []
    most_tanks = max(len(seat.tanks) for seat in seats)
    lines = 1 + most_tanks if most_tanks else len(score_names)
    height = 31 + lines * LINE_HEIGHT

    def paint(width: float) -> None:
        pen.draw([Path(rounded(0, 2, width, height, 2), None, MUTED, 0.2)], dashed=True)
        pen.write(title, 4, height - 7.5, 12, INK, bold=True, within=width - 45)
        _draw_field(pen, msg("Round"), round_number, width - 36, height - 7.5, 32)
        _draw_outcomes(pen, campaign, possible, height - 15, width)
        share = (width - 2) / len(seats)
        for index, seat in enumerate(seats):
            with pen.at(4 + index * share, height - 24):
                _draw_seat(pen, seat, score_names, share - 6)

    return Illustration(height, paint)


def _seat(state: RunState, mission: Chapter, faction: str, roster: Roster | None) -> _Seat:
    campaign = state.campaign
    tanks: list[Text] = []
    if campaign.roster_side(mission, faction):
        if roster:
            tanks = [wording.tank_with_type(roster.label_of(entry), entry, state.catalog) for entry in roster.marching]
        tanks = tanks or [""] * BLANK_TANKS
    return _Seat(campaign.faction(faction).label, roster.player.name if roster else "", tanks)


def _draw_outcomes(pen: Pen, campaign: Campaign, possible: list[str], y: float, width: float) -> None:
    pitch = (width - 8) / len(possible)
    for index, outcome in enumerate(possible):
        words = msg("☐ {name}", name=wording.outcome_name(campaign, outcome))
        colour = as_text(wording.outcome_livery(campaign, outcome).colour)
        pen.write(words, 4 + index * pitch, y, 9.5, colour, bold=True, within=pitch - 2)


def _draw_seat(pen: Pen, seat: _Seat, score_names: list[Message], width: float) -> None:
    """Downwards from the origin."""
    _draw_field(pen, seat.faction, seat.player, 0, 0, width)
    for row, name in enumerate(score_names, 1):
        _draw_field(pen, name, "", 0, -row * LINE_HEIGHT, width)
    if not seat.tanks:
        return
    centred = partial(pen.write, align="centre", within=13)
    for column, name in enumerate((msg("Lost"), msg("Damage"), msg("Kills"))):
        centred(name, width - 35 + 14 * column, -LINE_HEIGHT, 7, MUTED)
    underlines = ((0, width - 43), (width - 27, width - 15), (width - 13, width))  # name, damage and kills
    for row, tank in enumerate(seat.tanks, 2):
        y = -row * LINE_HEIGHT + 0.8
        pen.write(tank, 0, y, 8.5, within=width - 43)
        centred("☐", width - 35, y, 11)
        pen.draw(line((west, y - 1), (east, y - 1), RULE, 0.2) for west, east in underlines)


def _draw_field(pen: Pen, name: Text, filled: Text, x: float, y: float, width: float) -> None:
    """A name, and a line to write on."""
    taken = min(pen.measure(name, 8), width * 0.7)
    pen.write(name, x, y, 8, MUTED, within=taken)
    pen.write(filled, x + taken + 3, y, 9.5, bold=True, within=width - taken - 3)
    pen.draw([line((x + taken + 2, y - 1), (x + width, y - 1), RULE, 0.2)])
