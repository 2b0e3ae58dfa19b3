"""The charts of one run, and its games."""

from itertools import groupby, islice
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.lab.charts import Bar, Bars, Histogram, rate_bar
from hulldown_app.lab.heat_maps import HeatMaps
from hulldown_app.lab.page import card, two_columns
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, button, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField
from hulldown_app.widgets.language import tr
from hulldown_core.art.markers import Livery, liveries
from hulldown_core.games import Ruleset, scene_of
from hulldown_core.lab.causes import opener_words
from hulldown_core.lab.findings import Findings, TankRecord
from hulldown_core.lab.verdict import FAIR, even_share, undecided_rate
from hulldown_core.simulation.games import Result
from hulldown_core.simulation.rates import Interval
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import ENDINGS, percent_words, result_names
from hulldown_core.text import msg

MOST_TANKS = 24


class LabReport(QWidget):
    """The charts of a run, and under them a way to pick one of its games to watch."""

    replay_wanted = Signal(int)

    def __init__(self, game: Ruleset[Any]) -> None:
        super().__init__()
        self._game = game
        self._findings: Findings | None = None
        self.wins = Bars()
        self.dealt = Bars()
        self.survival = Bars()
        self.lengths = Histogram()
        self.drives = HeatMaps()
        self.deaths = HeatMaps()
        self._wins_note = label(role="muted", wrap=True)
        self._lengths_note = label(role="muted", wrap=True)

        self.number = NumberField(1, 1, lambda _: self._describe_game())
        self.number.setAccessibleName(tr("Game no."))
        self._description = label(role="muted", wrap=True)
        self.wanted_result = ChoiceField[Result]([], lambda _: self._find_next())
        self.wanted_result.setAccessibleName(tr("Result"))
        self.wanted_result.setMinimumWidth(190)

        lengths_title = tr("Length, in rounds") if game.has_rounds else tr("Length, in turns")
        dealt_title = tr("Damage dealt in a game, and taken") if game.has_damage else tr("Kills in a game")
        wins = card(tr("Share of the wins (%)"), self.wins, self._wins_note, STRETCH)
        lengths = card(lengths_title, self.lengths, self._lengths_note)
        dealt = card(dealt_title, self.dealt)
        survival = card(tr("Games survived (%)"), self.survival)
        drives = card(tr("Where tanks drive"), self.drives)
        deaths = card(tr("Where tanks die"), self.deaths)
        self._cards_about_losses = dealt, survival, deaths
        grid = two_columns([wins, lengths, dealt, survival, drives, deaths], self)
        grid.setSpacing(10)
        grid.addWidget(card(tr("Watch a game"), self._game_picker()), grid.rowCount(), 0, 1, 2)

    def _game_picker(self) -> QLayout:
        find = button(tr("Find the next:"), self._find_next)
        watch = button(tr("Open as a replay"), lambda: self.replay_wanted.emit(self._picked_game))
        return row(label(tr("Game no.")), self.number, self._description, find, self.wanted_result, watch, grow=2)

    @property
    def _picked_game(self) -> int:
        """The field counts from one."""
        return int(self.number.amount) - 1

    def display(self, findings: Findings) -> None:
        is_new_run = self._findings is None or self._findings.scenario is not findings.scenario
        self._findings = findings
        scenario = findings.scenario
        tally = findings.tally
        side_liveries = liveries([side.id for side in scenario.sides])
        self._show_wins(findings, side_liveries)
        self._show_lengths(tally)
        self._show_tanks(findings, side_liveries)
        self._show_maps(findings, side_liveries)
        for chart in self._cards_about_losses:
            chart.setVisible(self._game.has_damage or bool(tally.deaths))
        if is_new_run:
            self.wanted_result.offer(result_names(scenario).items())
        self.number.setMaximum(max(game.number for game in findings.summaries) + 1)
        self._describe_game()

    def _show_wins(self, findings: Findings, side_liveries: list[Livery]) -> None:
        """The very figures of the headline."""
        scenario = findings.scenario
        teams = findings.teams()
        bars = []
        for result in teams:
            colour, symbol = side_liveries[result.team]
            name = msg("{symbol} {name}", symbol=symbol, name=result.name)
            bars.append(rate_bar(name, result.rate, colour)._replace(interval=result.range))

        notes = [msg("A whisker spans the luck of the dice, and other sensible tactics.")]
        fair_band = None
        if len(teams) > 1:
            bars.append(rate_bar(msg("Drawn, of all games"), undecided_rate(scenario, findings.tally), theme.MUTED))
            even = even_share(len(teams))
            fair_band = Interval(even - FAIR, even + FAIR)
            notes.insert(0, msg("The shaded band is fair."))
        self.wins.display(bars, band=fair_band)
        self._wins_note.setText(tr("{sentences: }", sentences=notes + opener_words(scenario, findings.tally)))

    def _show_lengths(self, tally: Tally) -> None:
        self.lengths.display(tally.lengths)
        ways = [percent_words(ENDINGS[ending], count, tally.games) for ending, count in tally.endings.most_common()]
        self._lengths_note.setText(tr("Mean {n:.1f}. Ended by: {ways:;}.", n=tally.mean_turns, ways=ways))

    def _show_tanks(self, findings: Findings, side_liveries: list[Livery]) -> None:
        tanks: list[TankRecord] = []
        for _, of_one_side in groupby(findings.tanks(), key=lambda tank: tank.side):
            tanks += islice(of_one_side, MOST_TANKS // len(side_liveries))
        dealt = []
        survival = []
        for tank in tanks:
            colour, symbol = side_liveries[tank.side]
            name = msg("{symbol} {name}", symbol=symbol, name=tank.label)
            if self._game.has_damage:
                figure = tr("{a:.1f} / {b:.1f}", a=tank.dealt, b=tank.taken)
            else:
                figure = tr("{n:.2f}", n=tank.dealt)
            dealt.append(Bar(name, tank.dealt, figure, colour))
            survival.append(rate_bar(name, tank.survives, colour))
        most_dealt = max(tank.dealt for tank in tanks)
        next_even_number = 2 * (int(most_dealt / 2) + 1)
        self.dealt.display(dealt, (0, next_even_number), unit=1)
        self.survival.display(survival)

    def _show_maps(self, findings: Findings, side_liveries: list[Livery]) -> None:
        scene = scene_of(findings.scenario, findings.rota.base)
        names = [side.label for side in findings.scenario.sides]
        self.drives.display(scene, findings.tally.drives, names, side_liveries)
        self.deaths.display(scene, findings.tally.deaths, names, side_liveries)

    def _describe_game(self) -> None:
        if not self._findings:
            return
        picked = self._picked_game
        game = next((game for game in self._findings.summaries if game.number == picked), None)
        if game is None:  # games come in out of order
            self._description.setText("")
            return
        result = result_names(self._findings.scenario)[game.result]
        turn = msg("round {n}", n=game.turns) if self._game.has_rounds else msg("turn {n}", n=game.turns)
        self._description.setText(tr("{result} ({how}, {n})", result=result, how=ENDINGS[game.ending], n=turn))

    def _find_next(self) -> None:
        """Picks the next game with the wanted result, going round from the last to the first."""
        games = self._findings.summaries if self._findings else ()
        numbers = [game.number + 1 for game in games if game.result == self.wanted_result.chosen]
        if not numbers:
            self._description.setText(tr("No game ended that way."))
            return
        later = [number for number in numbers if number > self.number.amount]
        self.number.display(min(later or numbers))
        self._describe_game()
