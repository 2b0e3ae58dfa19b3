"""A run of the lab, and the same as rows for a spreadsheet."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from hulldown_core.bots.trials import Tick
from hulldown_core.documents import SavedGame, Scenario
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.labels import in_every_language
from hulldown_core.documents.model import VERSION
from hulldown_core.documents.scenario import Verdict
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.formats.spreadsheet.csv_file import to_csv
from hulldown_core.games import AnyPosition
from hulldown_core.lab.fielding import has_lists
from hulldown_core.lab.verdict import Doubt, Judgement, judge, shares, split_words, whose_games
from hulldown_core.simulation.batches import GameSummary, seed_of
from hulldown_core.simulation.games import Rota, recorded
from hulldown_core.simulation.rates import Interval, Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import result_names, team_names
from hulldown_core.text import Language, Message, Text, msg, render

WIDEST_MARGIN: Final = 0.15
RATE_COLUMNS: Final = ("measure", "subject", "value", "games", "low", "high")
_GAME_COLUMNS: Final = ("number", "ending")


class TankRecord(NamedTuple):
    """How one tank does in an average game. In the flick game, what it deals is kills."""

    id: str
    label: Text
    side: int
    dealt: float
    taken: float
    survives: Rate


class TeamResult(NamedTuple):
    """How a team does when everyone plays the best way found."""

    team: int
    name: Text
    rate: Rate  # of the games that somebody won
    range: Interval  # over the dice, and the other ways of playing that are sensible
    tactic: Text | None  # none if it did not search for one

    @property
    def figure(self) -> Message:
        low, high = self.range
        return msg("{n:.0f}% ({low:.0f} to {high:.0f})", n=100 * self.rate.share, low=100 * low, high=100 * high)

    @property
    def words(self) -> Message:
        if self.tactic is None:
            return msg("{side} {figure}.", side=self.name, figure=self.figure)
        return msg("{side} {figure}. They do best by {tactic}.", side=self.name, figure=self.figure, tactic=self.tactic)

    def row(self, measure: str, subject: str) -> Sequence[object]:
        """For a spreadsheet."""
        return measure, subject, round(self.rate.share, 4), self.rate.games, *(round(end, 4) for end in self.range)


class Findings(NamedTuple):
    """A run of a mission's games with the best tactics found, and all that is needed to play any of them again."""

    scenario: Scenario
    rota: Rota
    series: int | str
    tally: Tally
    summaries: Sequence[GameSummary] = ()
    tactics: Mapping[int, Text] = {}  # by team
    other_ways: Sequence[Tally] = ()  # of playing, that are sensible too
    doubts: Sequence[Doubt] = ()  # the grave ones first
    is_final: bool = False

    @property
    def judgement(self) -> Judgement:
        if self.is_final:
            return judge(self.scenario, self.tally, self.doubts)
        return Judgement("unclear", msg("So far: {split}.", split=split_words(self.scenario, self.tally)))

    def teams(self) -> list[TeamResult]:
        """Until the search is over, no tactic is called the best."""
        names = team_names(self.scenario)
        results = []
        for team, rate in shares(self.scenario, self.tally).items():
            ends = [*self.other_shares(team), rate.share, *rate.interval]
            tactic = self.tactics.get(team) if self.is_final else None
            results.append(TeamResult(team, names[team], rate, Interval(min(ends), max(ends)), tactic))
        return results

    def other_shares(self, team: int) -> list[float]:
        """With the other sensible ways of playing. One that draws most games has a share of too few to go by."""
        rates = [shares(self.scenario, tally)[team] for tally in self.other_ways]
        return [rate.share for rate in rates if rate.margin < WIDEST_MARGIN]

    def tanks(self) -> list[TankRecord]:
        """Of a spread of lists, those that were fielded, each in the games that it played."""
        tally = self.tally
        records: dict[str, TankRecord] = {}
        for number in range(min(tally.games, len(self.rota.scenarios))):
            start, _ = self.rota.match(number).start()
            position: AnyPosition = start.position
            for tank in position.tanks:
                if games := tally.fielded[tank.id]:
                    dealt, taken = tally.dealt[tank.id] / games, tally.taken[tank.id] / games
                    survives = Rate(games - tally.destroyed[tank.id], games)
                    records[tank.id] = TankRecord(tank.id, tank.label, tank.side, dealt, taken, survives)
        return sorted(records.values(), key=lambda record: (record.side, -record.survives.games))

    def small_print(self) -> Message:
        """Whose games the figures are from."""
        sentences = whose_games(self.scenario, [mix[0] for mix in self.rota.mixes], self.tally.games)
        if len(self.rota.scenarios) > 1 and has_lists(self.scenario):
            pairings = min(self.tally.games, len(self.rota.scenarios))
            sentences.append(msg("Players bring their own, so {n} pairings of lists were played.", n=pairings))
        return msg("{sentences: }", sentences=sentences)

    def summary(self) -> Message:
        """The verdict, any doubt that could overturn it, and each team's share and tactic."""
        grave = [doubt.words for doubt in self.doubts if doubt.overturns]
        teams = [result.words for result in self.teams() if result.rate.games]
        return msg("{sentences: }", sentences=[self.judgement.words, *grave, *teams])

    def with_verdict(self, scenario: Scenario) -> Scenario:
        """For its mission sheet to print. It may differ from the one that was tested, in what cannot change play."""
        lesser = [doubt.words for doubt in self.doubts if not doubt.overturns]
        text = in_every_language(msg("{sentences: }", sentences=[self.summary(), *lesser, self.small_print()]))
        return scenario.changed(verdict=Verdict(text=text, fingerprint=fingerprint(self.scenario, self.rota.base)))

    def replay(self, number: int, tick: Tick = lambda: None) -> SavedGame:
        match = self.rota.match(number)
        answers = recorded(match, seed_of(self.series, number), tick).saved_answers()
        scenario = carrying(match.scenario, match.base)
        return SavedGame(format="hulldown-game", version=VERSION, seed=0, scenario=scenario, answers=answers)


def mission_csv(findings: Findings, language: Language) -> bytes:
    tally = findings.tally
    names = {result: render(name, language) for result, name in result_names(findings.scenario).items()}
    rows: list[Sequence[object]] = [RATE_COLUMNS + _GAME_COLUMNS]
    for result, name in names.items():
        rows.append(rate_row("result", name, tally.rate(result)))
    for team in findings.teams():
        name = render(team.name, language)
        rows.append(team.row("share", name))
        if team.tactic:
            rows.append(("tactic", name, render(team.tactic, language)))
    rows += [("doubt", doubt.code, render(doubt.message, language)) for doubt in findings.doubts]
    for tank in findings.tanks():
        name = render(tank.label, language)
        rows.append(rate_row("survives", name, tank.survives))
        rows.append(("dealt", name, round(tank.dealt, 3), tank.survives.games))
        rows.append(("taken", name, round(tank.taken, 3), tank.survives.games))
    for game in sorted(findings.summaries):
        rows.append(("game", names[game.result], game.turns, 1, "", "", game.number + 1, game.ending))
    return to_csv(rows, semicolons=language == "es")


def rate_row(measure: str, subject: str, rate: Rate) -> Sequence[object]:
    low, high = rate.interval
    return measure, subject, round(rate.share, 4), rate.games, round(low, 4), round(high, 4)
