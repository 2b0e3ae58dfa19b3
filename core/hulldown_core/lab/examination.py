"""The verdict on a mission: a first figure, the search for best replies, a full run with those, and the doubts."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.style import OWN_JUDGEMENT
from hulldown_core.bots.tactics import TACTIC_KINDS, Tactic, has_roll_off, tactics_for
from hulldown_core.checks import quick_issues, ranked, slow_issues
from hulldown_core.documents import Scenario
from hulldown_core.documents.skirmish import Role
from hulldown_core.lab.doubts import game_doubts, issue_doubts, search_doubts
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.mixes import Mix, Plan
from hulldown_core.lab.replies import WHOLE_SEARCH, ReplySearch
from hulldown_core.lab.second_opinion import second_opinion
from hulldown_core.lab.verdict import Doubt
from hulldown_core.simulation.batches import GameSummary, Order
from hulldown_core.simulation.games import Rota
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import percent_words
from hulldown_core.text import Text, msg

USUAL_RUNS: Final = WHOLE_SEARCH + 0.4  # that a verdict takes, for the progress bar
FIRST_FIGURE: Final = 16  # games
FEWEST_TO_SEARCH: Final = 20  # games in a full run, below which one tactic cannot be told from another
PREVIEW: Final = 60  # games, for a figure to show while the search goes on
FIRST_PREVIEW: Final = 0.2  # of a full run; these count in the verdict too, unless a side changes its tactic
NEWS: Final = 1.1  # the figures are given again when their games have grown by this factor


def examine(scenario: Scenario, experiment: Experiment, stage: str = "") -> Findings:
    """A stage gives it seeds of its own."""
    (findings,) = deque(Examination(scenario, experiment, stage).firming_up(), maxlen=1)
    return findings


class Examination:
    """The search never sees the games from which the verdict is drawn, so its luck cannot colour them.

    Where a die decides who chooses a role, whichever role is better for one side is better for the other too. So
    best play has each side attack in half of the games, and the choice needs no search.

    With `keeps_games`, the findings have a summary of each game.
    """

    def __init__(self, scenario: Scenario, experiment: Experiment, stage: str = "", keeps_games: bool = False) -> None:
        self._scenario = scenario
        self._experiment = experiment
        self._stage = stage
        self._keeps_games = keeps_games
        self._usual = experiment.rota(scenario)
        self._tactics = {team: _tactics_of(scenario, team, experiment) for team in sorted(set(scenario.teams))}
        self._role: Role | None = None  # that the winner of the roll-off takes
        if has_roll_off(scenario) and all(map(_may_search, experiment.players)):
            self._role = "attacker"
            for tactics in self._tactics.values():
                tactics[:] = [tactic for tactic in tactics if tactic.player.style.role is None]
        choices = {team: len(tactics) for team, tactics in self._tactics.items()}
        self._search = ReplySearch(choices, experiment.games, self._play)
        self._doubts: list[Doubt] = []
        self._tally = Tally()
        self._summaries: list[GameSummary] = []

    def firming_up(self) -> Iterator[Findings]:
        """The findings again and again. Only the last are final."""
        scenario, experiment = self._scenario, self._experiment
        experiment.expect_at_least(USUAL_RUNS)
        issues = quick_issues(scenario, experiment.base)
        self._doubts = issue_doubts(ranked(issues))
        yield from self._play_up_to(FIRST_FIGURE)
        issues += slow_issues(scenario, experiment.base, experiment.workers.tick)
        self._doubts = issue_doubts(ranked(issues))
        yield from self._play_up_to(max(PREVIEW, round(FIRST_PREVIEW * experiment.games)))

        if self._role and self._better_role() == "defender":
            self._role = "defender"
            yield self._play_afresh()
        for _ in self._search.changes():
            yield self._play_afresh()
        yield from self._play_up_to(experiment.games)

        rota = self._rota(self._search.plan)
        self._doubts += game_doubts(scenario, rota, self._tally)
        self._doubts += search_doubts(scenario, self._search, self._tally)
        if all(map(_may_search, experiment.players)):
            self._doubts += second_opinion(scenario, rota, self._tally, experiment)
        yield self._findings()._replace(is_final=True)

    def _better_role(self) -> Role | None:
        """If that is sure."""
        low, high = self._tally.opener_rate.interval
        if low > 0.5:
            return "attacker"
        return "defender" if high < 0.5 else None

    def _play_afresh(self) -> Findings:
        self._tally, self._summaries = Tally(), []
        *_, preview = self._play_up_to(PREVIEW)
        return preview

    def _play_up_to(self, games: int) -> Iterator[Findings]:
        told = self._tally.games
        numbers = range(told, min(games, self._experiment.games))
        for batch in self._experiment.batches([Order(self._rota(self._search.plan), numbers)], self._stage):
            self._tally.add(batch.tally)
            if self._keeps_games:
                self._summaries += batch.summaries
            played = self._tally.games
            if played == numbers.stop or played >= max(FIRST_FIGURE, NEWS * told):
                told = played
                yield self._findings()

    def _findings(self) -> Findings:
        plan = self._search.plan
        tactics = {}
        for (team, choices), mix in zip(self._tactics.items(), plan, strict=True):
            if _team_may_search(self._scenario, team, self._experiment):
                tactics[team] = _mix_words(choices, mix)
        if self._role and (role := self._better_role()):
            choice = next(kind.words for kind in TACTIC_KINDS[self._scenario.game] if kind.style.role == role)
            tactics = {team: msg("{parts}", parts=[choice, words]) for team, words in tactics.items()}
        return Findings(
            self._scenario,
            self._rota(plan),
            self._experiment.series(self._stage),
            self._tally.copy(),
            tuple(self._summaries),
            tactics,
            [tally.copy() for tally in self._search.sensible_tallies()],
            sorted(self._doubts, key=lambda doubt: not doubt.overturns),
        )

    def _play(self, orders: Mapping[Plan, range], stage: str) -> list[Tally]:
        played = [Order(self._rota(plan), numbers) for plan, numbers in orders.items()]
        return self._experiment.play(played, self._stage + stage)

    def _rota(self, plan: Plan) -> Rota:
        """Teammates play alike, each with its own hand."""
        by_team = dict(zip(self._tactics, plan, strict=True))
        mixes: list[Sequence[BotPlayer]] = []
        for player, team in zip(self._experiment.players, self._scenario.teams, strict=True):
            tactics = self._tactics[team]
            styles = [tactics[number].player.style for number in by_team[team]] if len(tactics) > 1 else [player.style]
            mixes.append([player._replace(style=style._replace(role=style.role or self._role)) for style in styles])
        return self._usual._replace(mixes=mixes)


def _may_search(player: BotPlayer) -> bool:
    return player.skill == "standard" and player.style == OWN_JUDGEMENT


def _team_may_search(scenario: Scenario, team: int, experiment: Experiment) -> bool:
    """A bot that was chosen for its own way of playing keeps to it. Against an expert, a search would take days."""
    players = experiment.players
    if experiment.games < FEWEST_TO_SEARCH or any(player.skill == "expert" for player in players):
        return False
    return all(_may_search(player) for player, own in zip(players, scenario.teams, strict=True) if own == team)


def _tactics_of(scenario: Scenario, team: int, experiment: Experiment) -> list[Tactic]:
    tactics = tactics_for(scenario, team, experiment.players[team])
    return tactics if _team_may_search(scenario, team, experiment) else tactics[:1]


def _mix_words(tactics: Sequence[Tactic], mix: Mix) -> Text:
    if len(mix) == 1:
        return tactics[mix[0]].words
    ways = [percent_words(tactics[number].words, count, len(mix)) for number, count in Counter(mix).most_common()]
    return msg("varying their play ({ways:;})", ways=ways)
