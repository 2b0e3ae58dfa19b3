"""What the runs of a campaign show: each faction's share of them, and of each mission."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hulldown_core.campaign.graph import outcomes, seats_of
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter
from hulldown_core.formats.spreadsheet.csv_file import to_csv
from hulldown_core.games import game_of
from hulldown_core.lab.campaigns import CampaignTally, PlayedRuns, Replies
from hulldown_core.lab.chart_odds import ChartOdds
from hulldown_core.lab.findings import RATE_COLUMNS, Findings, TeamResult, rate_row
from hulldown_core.lab.verdict import Doubt, Judgement, judge_shares
from hulldown_core.simulation.rates import Interval, Rate
from hulldown_core.simulation.wording import percent_words
from hulldown_core.text import Language, Message, Text, msg, render


def faction_shares(campaign: Campaign, tally: CampaignTally) -> dict[int, Rate]:
    """By each faction's number, its share of the runs that somebody won; for one alone, of all runs."""
    return _shares([tally.victors[faction] for faction in campaign.faction_ids], tally.runs)


def mission_shares(campaign: Campaign, tally: CampaignTally, mission: Chapter) -> dict[int, Rate]:
    """The same, of the games of one mission."""
    playing = [faction for faction in campaign.faction_ids if faction in outcomes(campaign, mission)]
    return _shares([tally.branches[mission.id, faction] for faction in playing], tally.games(mission.id))


def _shares(wins: Sequence[int], games: int) -> dict[int, Rate]:
    return {faction: Rate(count, sum(wins) if len(wins) > 1 else games) for faction, count in enumerate(wins)}


def _result(faction: int, name: Text, rate: Rate, others: Sequence[float], tactic: Text | None = None) -> TeamResult:
    ends = [*others, rate.share, *rate.interval]
    return TeamResult(faction, name, rate, Interval(max(0, min(ends)), min(1, max(ends))), tactic)


class MissionResult(NamedTuple):
    """How a mission went in the runs, with the rosters that reached it. A team's number is its faction's."""

    mission: Chapter
    teams: list[TeamResult]
    undecided: Rate
    judgement: Judgement
    forces: list[tuple[float, float]]  # each faction's points and tanks, on average; none in the flick game

    @property
    def words(self) -> Message:
        return msg("{file}: {cause}", file=self.mission.label, cause=self.judgement.words)

    @property
    def forces_words(self) -> list[Message]:
        return [
            msg(
                "{side}: {points:.0f} points and {tanks:.1f} tanks on average.",
                side=team.name,
                points=points,
                tanks=tanks,
            )
            for team, (points, tanks) in zip(self.teams, self.forces, strict=False)
        ]


class CampaignFindings(NamedTuple):
    """Runs of a campaign, in which each mission was played in the best way that its own examination found."""

    campaign: Campaign
    played: PlayedRuns
    examined: Mapping[str, Findings] = {}  # by mission
    doubts: Sequence[Doubt] = ()  # the grave ones first
    is_final: bool = False

    @property
    def tally(self) -> CampaignTally:
        return self.played.tally

    @property
    def replies(self) -> Replies:
        return {mission_id: findings.rota.mixes for mission_id, findings in self.examined.items()}

    @property
    def shares(self) -> dict[int, Rate]:
        return faction_shares(self.campaign, self.tally)

    @property
    def undecided(self) -> Rate:
        """The runs that are left out of the shares."""
        return Rate(self.tally.runs - self.shares[0].games, self.tally.runs)

    @property
    def _names(self) -> dict[int, Text]:
        return dict(enumerate(faction.label for faction in self.campaign.factions))

    def _parts(self, rates: Mapping[int, Rate]) -> Message:
        return msg("{parts:,}", parts=[percent_words(self._names[team], rate.share) for team, rate in rates.items()])

    @property
    def judgement(self) -> Judgement:
        rates, undecided = self.shares, self.undecided
        split = self._parts(rates)
        drawn = 100 * undecided.share
        if round(drawn):
            split = msg("{parts} of the wins; {n:.0f}% of campaigns undecided", parts=split, n=drawn)
        if not self.is_final:
            return Judgement("unclear", msg("So far: {split}.", split=split))
        if len(rates) == 1:
            return Judgement("solo", msg("A lone player wins {n:.0f}% of campaigns.", n=100 * rates[0].share))
        if undecided.share > 0.5:
            return Judgement("undecided", msg("Mostly undecided: {n:.0f}% of campaigns have no winner.", n=drawn))
        return judge_shares(rates, self._names, split, self.doubts)

    def teams(self) -> list[TeamResult]:
        """A range spans the dice, and what other sensible tactics in any one mission would make of the campaign."""
        odds = ChartOdds(self.campaign, self.tally)
        results = []
        for team, rate in self.shares.items():
            faction = self.campaign.faction_ids[team]
            usual = odds.share(faction, {})
            others = []
            for mission in self.campaign.missions:
                for share in self._other_shares(mission, team):
                    changed = {mission.id: odds.with_share(mission, faction, share)}
                    others.append(rate.share + odds.share(faction, changed) - usual)
            results.append(_result(team, self._names[team], rate, others))
        return results

    def _other_shares(self, mission: Chapter, faction: int) -> list[float]:
        findings = self.examined.get(mission.id)
        seats = seats_of(mission.scenario)
        return findings.other_shares(seats.index(faction)) if findings and faction in seats else []

    def missions(self) -> list[MissionResult]:
        """Those that were played, the earliest first."""
        tally = self.tally
        played = [mission for mission in self.campaign.missions if tally.games(mission.id)]
        played.sort(key=lambda mission: round(tally.rounds[mission.id] / tally.games(mission.id), 1))
        return [self._mission_result(mission) for mission in played]

    def _mission_result(self, mission: Chapter) -> MissionResult:
        tally = self.tally
        games = tally.games(mission.id)
        rates = mission_shares(self.campaign, tally, mission)
        tactics = self.examined[mission.id].tactics if mission.id in self.examined else {}
        teams = []
        forces = []
        for team, rate in rates.items():
            tactic = tactics.get(seats_of(mission.scenario).index(team))
            teams.append(_result(team, self._names[team], rate, self._other_shares(mission, team), tactic))
            if mission.skirmish:
                key = mission.id, self.campaign.faction_ids[team]
                forces.append((tally.points[key] / games, tally.tanks[key] / games))

        undecided = Rate(games - rates[0].games, games)
        if len(rates) == 1:
            judgement = Judgement("solo", msg("A lone player succeeds in {n:.0f}% of games.", n=100 * rates[0].share))
        elif undecided.share > 0.5:
            words = msg("Mostly undecided: {n:.0f}% of games are drawn.", n=100 * undecided.share)
            judgement = Judgement("undecided", words)
        else:
            judgement = judge_shares(rates, self._names, self._parts(rates))
        return MissionResult(mission, teams, undecided, judgement, forces)

    def first_win_words(self) -> list[Message]:
        rate = self.tally.first_win.words
        if self.tally.snowballs:
            return [msg("The first win decides almost everything: its winner takes {rate} of campaigns.", rate=rate)]
        if self.tally.first_win.games:
            return [msg("The first win does not settle it: its winner takes {rate} of campaigns.", rate=rate)]
        return []

    def small_print(self) -> Message:
        """Whose games the figures are from."""
        sentences = [msg("From {n} campaigns between bots; people may play it differently.", n=self.tally.runs)]
        if game_of(self.campaign).has_platoons:
            sentences.append(msg("They start with a spread of sensible lists, and refit between missions."))
        if any(findings.tactics for findings in self.examined.values()):
            sentences.append(msg("In each mission, each side plays the best tactic that it found."))
        return msg("{sentences: }", sentences=sentences)

    def summary(self) -> Message:
        """The verdict, any doubt that could overturn it, and each faction's share."""
        grave = [doubt.words for doubt in self.doubts if doubt.overturns]
        teams = [result.words for result in self.teams() if result.rate.games]
        return msg("{sentences: }", sentences=[self.judgement.words, *grave, *teams])


def campaign_csv(findings: CampaignFindings, language: Language) -> bytes:
    tally = findings.tally
    names = {node_id: render(node.label, language) for node_id, node in findings.campaign.nodes.items()}
    rows: list[Sequence[object]] = [RATE_COLUMNS]
    for node_id, name in names.items():
        rows.append(rate_row("reached", name, tally.reached(node_id)))
    for mission_id, outcome in sorted(tally.branches):
        rows.append(rate_row("branch", f"{names[mission_id]}: {outcome}", tally.branch(mission_id, outcome)))
    for victor, wins in sorted(tally.victors.items()):
        rows.append(rate_row("victor", victor, Rate(wins, tally.runs)))
    rows.append(rate_row("first win wins", "", tally.first_win))
    rows += [team.row("share", render(team.name, language)) for team in findings.teams()]
    for result in findings.missions():
        for team in result.teams:
            rows.append(team.row("mission share", f"{names[result.mission.id]}: {render(team.name, language)}"))
    rows += [("doubt", doubt.code, render(doubt.message, language)) for doubt in findings.doubts]
    return to_csv(rows, semicolons=language == "es")
