"""A campaign's run on the page. It is made only of what has happened and what is next, so it can spoil nothing."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from hulldown_core.campaign import standings, wording
from hulldown_core.campaign.announcement import opponents_words, rematches, without_a_game
from hulldown_core.campaign.history import History
from hulldown_core.campaign.pairings import round_tables
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.service_records import BattleLine, ServiceRecord, battle_record, service_records
from hulldown_core.campaign.terms import round_terms
from hulldown_core.chat.forms import refitters
from hulldown_core.documents.campaign import Ending
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg
from hulldown_printables.built_tanks import BuiltTank, fault_in
from hulldown_printables.phone.forces import CardPainter, ForceView, TankView
from hulldown_printables.phone.mission import platoon_summary

RECENT_ROUNDS: Final = 20  # of a battle record


class RecordLine(NamedTuple):
    """A row of a service record or of a battle record."""

    title: Text
    note: Text
    figures: Sequence[int | str]


class RosterView(NamedTuple):
    """What one player has."""

    player: str
    anchor: str
    symbol: str
    headline: Text  # beside the name, while it is folded
    force: ForceView
    may_refit: bool
    service: list[RecordLine]
    battles: list[RecordLine]


class TableLine(NamedTuple):
    """Who plays whom."""

    number: int
    title: Message
    seats: list[RosterView]
    note: Text
    is_played: bool


class StandingLine(NamedTuple):
    """A row of the standings."""

    place: int
    roster: RosterView
    figures: list[int]


class StoryPart(NamedTuple):
    """The opening, a round that is over, or the ending."""

    title: Text
    before: Text  # what was read aloud first
    results: Sequence[Text] = ()
    after: Text = ""


class RunView(NamedTuple):
    """Where a run stands."""

    latest: Sequence[Text]  # of the story
    changes: list[Message]
    terms: list[Message]
    tables: list[TableLine]
    idle: list[Message]
    columns: list[standings.StandingsColumn]
    standings: list[StandingLine]
    totals: Message
    tie_breaks: Message
    rosters: list[RosterView]
    story: list[StoryPart]
    rules: list[Message]


def run_view(painter: CardPainter, past: History) -> RunView:
    run = past.now
    rosters = {
        player: _roster(painter, past, roster, f"player-{place}")
        for place, (player, roster) in enumerate(run.rosters.items(), 1)
    }
    columns = standings.columns(run)
    lines = [
        StandingLine(line.place, rosters[line.roster.player.id], [column.value(line) for column in columns])
        for line in standings.standings(run)
    ]
    return RunView(
        latest=run.story,
        changes=rule_changes(run),
        terms=round_terms(run) if run.rosters else [],
        tables=_tables(run, rosters),
        idle=without_a_game(run),
        columns=columns,
        standings=lines,
        totals=standings.faction_totals(run),
        tie_breaks=standings.tie_breaks(run),
        rosters=list(rosters.values()),
        story=_story(run),
        rules=wording.carry_over_terms(run.campaign),
    )


def _tables(run: RunState, rosters: dict[str, RosterView]) -> list[TableLine]:
    met = rematches(run) if len(run.rosters) > len(run.campaign.factions) else {}
    lines: list[TableLine] = []
    for number, players, result in round_tables(run):
        note = wording.outcome_name(run.campaign, result.outcome) if result else met.get(number, "")
        seats = [rosters[player] for player in players]
        lines.append(TableLine(number, msg("Table {n}", n=number), seats, note, result is not None))
    return lines


def _roster(painter: CardPainter, past: History, roster: Roster, anchor: str) -> RosterView:
    run, player = past.now, roster.player
    livery = wording.outcome_livery(run.campaign, player.faction)
    holdings = wording.holdings(run, roster)
    summary: list[Text] = [run.campaign.faction(player.faction).label]
    headline: Text = holdings[0]
    if game_of(run.campaign).has_platoons:
        headline, *restrictions = platoon_summary(
            run.fielded(roster).restricted_by(run.restrictions(roster)), run.catalog
        )
        summary += [msg("{parts:;}", parts=holdings), *restrictions]
    if losses := wording.losses(run, roster):
        summary.append(losses)
    may_refit = roster in refitters(run)
    issues = run.faults(roster) if may_refit else []
    faults = [issue.message for issue in issues]
    tanks = _tanks(painter, run, roster, fault_in(issues))
    force = ForceView(standings.listed_name(run, roster), livery.colour, summary, faults, tanks)
    service = [_service_line(run, record) for record in service_records(past, player.id) if record.battles]
    battles = [_battle_line(line) for line in battle_record(past, player.id)[-RECENT_ROUNDS:]]
    return RosterView(player.id, anchor, livery.symbol, headline, force, may_refit, service, battles)


def _service_line(run: RunState, record: ServiceRecord) -> RecordLine:
    title = wording.tank_with_type(record.name, record.entry, run.catalog)
    return RecordLine(title, record.fate, (record.battles, record.kills))


def _battle_line(line: BattleLine) -> RecordLine:
    title = msg("Round {n}: {mission}", n=line.round, mission=line.mission)
    note = msg("{a} · {b}", a=line.result, b=msg("{parts:,}", parts=line.opponents)) if line.opponents else line.result
    return RecordLine(title, note, ["" if line.points is None else line.points])


def _tanks(painter: CardPainter, run: RunState, roster: Roster, fault: Message | None) -> list[TankView]:
    player = roster.player
    scenario = run.mission.skirmish if run.mission else None
    rules = scenario.rules if scenario else HouseRules()
    livery = wording.outcome_livery(run.campaign, player.faction)
    views: list[TankView] = []
    for number, entry in enumerate(roster.tanks, 1):
        damage = roster.damage.get(entry.id, 0)
        built = BuiltTank(entry, run.fielded(roster), run.catalog, rules, fault, player.name, number, livery, damage)
        views.append(painter.tank(built, player.id, wording.tank_notes(roster, entry.id)))
    return views


def _story(run: RunState) -> list[StoryPart]:
    campaign = run.campaign
    parts = [StoryPart("", campaign.briefing)] if campaign.briefing else []
    for number, (mission, outcome, results) in enumerate(run.path, 1):
        title = msg("Round {n}: {mission}", n=number, mission=mission.label)
        games = [
            msg("{a} · {b}", a=opponents_words(run, game.players), b=wording.outcome_name(campaign, game.outcome))
            for game in results
        ]
        parts.append(StoryPart(title, mission.scenario.briefing, games, mission.link(outcome).story))
    if isinstance(run.place, Ending):
        parts.append(StoryPart(wording.whereabouts(run), run.place.story))
    return parts
