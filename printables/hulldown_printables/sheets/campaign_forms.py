"""What the players of a campaign fill in: roster sheets and result slips."""

from collections.abc import Mapping, Sequence
from functools import partial

from reportlab.platypus import Flowable

from hulldown_core.art.paths import Path, line, rounded
from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import battle_outcomes, brings_roster, tonight
from hulldown_core.campaign.graph import outcomes, seats_of
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter, Faction
from hulldown_core.games import FLICK, SKIRMISH
from hulldown_core.text import Message, Text, msg
from hulldown_printables.contents import PART_NAMES
from hulldown_printables.ink import MUTED, OLIVE, RULE
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.platoon import breakdown
from hulldown_printables.sheets.sheet import Heading, Illustration, Sheet

LINE = 6.4
BLANK_TANKS = 5
MOST_TANKS = 28  # on a slip, which must fit a page


def credit_for(campaign: Campaign) -> Message:
    return SKIRMISH.credit if campaign.game == "skirmish" else FLICK.credit


def campaign_sheet(pen: Pen, campaign: Campaign, title: Text, issues: Sequence[Issue], squeeze: float = 1) -> Sheet:
    return Sheet(pen, title, campaign.name or msg("Campaign"), credit_for(campaign), issues, squeeze)


def roster_sheets(pen: Pen, now: RunState, issues: Sequence[Issue]) -> None:
    """Each player's as it stands, or before a run, a blank one for each faction."""
    seats: list[tuple[Faction, Roster | None]] = [
        (now.campaign.faction(r.player.faction), r) for r in now.rosters.values()
    ]
    for faction, roster in seats or [(faction, None) for faction in now.campaign.factions]:
        name = msg("{a} · {b}", a=roster.player.name, b=faction.label) if roster else faction.label
        sheet = campaign_sheet(pen, now.campaign, msg("Roster: {name}", name=name), issues, 1.1)
        story = sheet.faults()
        if roster:
            story += _as_it_stands(sheet, now, roster)
        else:
            story.append(sheet.blanks(msg("Player"), (msg("Name"), msg("Platoon")), (0.5, 0.5), 1))
        last = msg("Command points")
        if now.campaign.game == "skirmish":
            names = (msg("Tank"), msg("Cards"), msg("Points"), msg("Damage"), msg("Experience"))
            story.append(
                sheet.blanks(
                    msg("Refit") if roster else msg("Platoon"), names, (0.24, 0.43, 0.1, 0.1, 0.13), 5 if roster else 9
                )
            )
            last = msg("Budget")
        names = (msg("Round"), msg("Mission"), msg("Result"), msg("Campaign points"), last)
        story.append(sheet.blanks(msg("Battle record"), names, (0.08, 0.36, 0.18, 0.2, 0.18), 5 if roster else 9))
        sheet.finish(story, sheet.columns(sheet.top, 1))


def _as_it_stands(sheet: Sheet, now: RunState, roster: Roster) -> list[Flowable]:
    won, drawn, lost = roster.record
    lines: list[Text] = [
        msg(
            "{n} campaign {n:point|points}: {won} won, {drawn} drawn, {lost} lost.",
            n=roster.points,
            won=won,
            drawn=drawn,
            lost=lost,
        ),
        msg("{parts:,}.", parts=wording.holdings(now, roster)),
    ]
    for entry in roster.tanks:
        if notes := wording.tank_notes(roster, entry.id):
            lines.append(msg("{side}: {parts:,}.", side=entry.label, parts=notes))
    if gone := wording.losses(now, roster):
        lines.append(gone)
    lines += [msg("Must refit. {reason}", reason=fault.message) for fault in now.faults(roster)[:1] if now.mission]
    story = sheet.section(wording.whereabouts(now), lines)
    if now.campaign.game == "skirmish":
        platoon = now.fielded(roster)
        story += [
            Heading(sheet.pen, platoon.name or msg("Platoon")),
            breakdown(sheet, platoon, now.catalog, sheet.width),
        ]
    return story


def result_slips(pen: Pen, now: RunState, missions: Sequence[Chapter], issues: Sequence[Issue]) -> None:
    """A blank one for each of the missions, or with none given, one for each table of this round."""
    campaign = now.campaign
    slips = [_slip(pen, now, mission, outcomes(campaign, mission), {}) for mission in missions]
    if not missions and now.mission:
        slips = [_slip(pen, now, now.mission, battle_outcomes(now), table.rosters) for table in tonight(now)]
    if slips:
        sheet = campaign_sheet(pen, campaign, PART_NAMES["result-slips"], issues)
        sheet.finish([*sheet.faults(), *slips], sheet.columns(sheet.top, 1))


def _slip(pen: Pen, now: RunState, mission: Chapter, possible: list[str], rosters: Mapping[str, Roster]) -> Flowable:
    campaign = now.campaign
    factions = list(rosters) or campaign.faction_ids[: max(seats_of(mission.scenario)) + 1]
    tanks: dict[str, list[Text]] = {faction: [] for faction in factions}
    for faction in factions:
        if brings_roster(campaign, mission, faction):
            own = [entry.label for entry in rosters[faction].tanks] if rosters else []
            tanks[faction] += own[:MOST_TANKS] or [""] * BLANK_TANKS
    lines = max(map(len, tanks.values())) + 1 if any(tanks.values()) else 2 * (campaign.game == "flick")
    tall = 31 + lines * LINE

    def paint(width: float) -> None:
        pen.draw([Path(rounded(0, 2, width, tall, 2), None, MUTED, 0.2)], dashed=True)
        pen.write(mission.label, 4, tall - 7.5, 12, OLIVE, bold=True, within=width - 45)
        _blank(pen, msg("Round"), str(now.round) if rosters else "", width - 36, tall - 7.5, 32)
        pitch = (width - 8) / len(possible)
        for index, outcome in enumerate(possible):
            words = msg("☐ {name}", name=wording.outcome_name(campaign, outcome))
            colour = wording.outcome_livery(campaign, outcome).colour
            pen.write(words, 4 + index * pitch, tall - 15, 9.5, colour, bold=True, within=pitch - 2)
        share = (width - 2) / len(factions)
        for index, faction in enumerate(factions):
            with pen.at(4 + index * share, tall - 24):
                name = rosters[faction].player.name if rosters else ""
                _blank(pen, campaign.faction(faction).label, name, 0, 0, share - 6)
                _seat(pen, campaign, tanks[faction], share - 6)

    return Illustration(tall, paint)


def _seat(pen: Pen, campaign: Campaign, tanks: list[Text], width: float) -> None:
    if campaign.game == "flick":
        _blank(pen, msg("Score"), "", 0, -LINE, width)
        _blank(pen, msg("Command points left"), "", 0, -2 * LINE, width)
    centred = partial(pen.write, align="centre", within=13)
    for column, name in enumerate((msg("Lost"), msg("Damage"), msg("Kills")) if tanks else ()):
        centred(name, width - 35 + 14 * column, -LINE, 7, MUTED)
    for row, tank in enumerate(tanks, 2):
        y = -row * LINE + 0.8
        pen.write(tank, 0, y, 8.5, within=width - 43)
        centred("☐", width - 35, y, 11)
        pen.draw(
            line((a, y - 1), (b, y - 1), RULE, 0.2)
            for a, b in ((0, width - 43), (width - 27, width - 15), (width - 13, width))
        )


def _blank(pen: Pen, name: Text, filled: Text, x: float, y: float, width: float) -> None:
    taken = min(pen.measure(name, 8), width * 0.7)
    pen.write(name, x, y, 8, MUTED, within=taken)
    pen.write(filled, x + taken + 3, y, 9.5, bold=True, within=width - taken - 3)
    pen.draw([line((x + taken + 2, y - 1), (x + width, y - 1), RULE, 0.2)])
