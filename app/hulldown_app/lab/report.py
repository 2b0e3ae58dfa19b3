"""The charts of one run, and its games."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from hulldown_app.lab.charts import Bar, Bars, HeatMap, Histogram, rate_bar
from hulldown_app.lab.page import card
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, button, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.games import scene_of
from hulldown_core.lab.causes import opener_words
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.verdict import FAIR
from hulldown_core.simulation.wording import ENDINGS, result_names, team_names
from hulldown_core.text import msg

MOST_TANKS = 24


class LabReport(QWidget):
    replay_wanted = Signal(int)

    def __init__(self, game: str) -> None:
        super().__init__()
        self._findings: Findings | None = None
        self.wins, self.dealt, self.survival = Bars(), Bars(), Bars()
        self.lengths, self.drives, self.deaths = Histogram(), HeatMap(), HeatMap()
        self._opener, self._endings, self._game = (label(role="muted", wrap=True) for _ in range(3))
        self.number = NumberField(1, 1, lambda _: self._describe())
        self.number.setAccessibleName(tr("Game no."))
        self.kind = ChoiceField[int | str]([], lambda _: self._find_next())
        self.kind.setAccessibleName(tr("Result"))
        self.kind.setMinimumWidth(190)
        watch = button(tr("Open as a replay"), lambda: self.replay_wanted.emit(int(self.number.amount) - 1))
        picking = row(
            label(tr("Game no.")),
            self.number,
            self._game,
            button(tr("Find the next:"), self._find_next),
            self.kind,
            watch,
            grow=2,
        )
        skirmish = game == "skirmish"
        cards = [
            card(tr("Share of games (%), with 95% intervals"), self.wins, self._opener, STRETCH),
            card(tr("Length, in turns") if skirmish else tr("Length, in rounds"), self.lengths, self._endings),
            card(tr("Damage dealt in a game, and taken") if skirmish else tr("Kills in a game"), self.dealt),
            card(tr("Games survived (%)"), self.survival),
            card(tr("Where tanks drive"), self.drives),
            card(tr("Where tanks die"), self.deaths),
        ]
        self._about_losses = cards[2], cards[3], cards[5]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        for index, made in enumerate(cards):
            grid.addWidget(made, *divmod(index, 2))
            grid.setColumnStretch(index % 2, 1)
        grid.addWidget(card(tr("Watch a game"), picking), 3, 0, 1, 2)

    def display(self, findings: Findings) -> None:
        fresh = self._findings is None or self._findings.match is not findings.match
        self._findings = findings
        scenario, tally = findings.match.scenario, findings.tally
        sides = liveries([side.id for side in scenario.sides])
        names, teams = result_names(scenario), team_names(scenario)
        bars = [
            rate_bar(
                msg("{symbol} {name}", symbol=sides[result].symbol, name=teams[result]),
                tally.rate(result),
                sides[result].colour,
            )
            if isinstance(result, int)
            else rate_bar(name, tally.rate(result), theme.MUTED)
            for result, name in names.items()
            if result != "unfinished" or tally.results[result]
        ]
        self.wins.display(bars, band=(1 / len(teams) - FAIR, 1 / len(teams) + FAIR) if len(teams) > 1 else None)
        notes = [msg("The shaded band is fair.")] * (len(teams) > 1) + opener_words(scenario, tally)
        self._opener.setText(tr("{sentences: }", sentences=notes))
        self.lengths.display(tally.lengths)
        ways = [
            msg("{name} {n:.0f}%", name=ENDINGS[how], n=100 * n / tally.games) for how, n in tally.endings.most_common()
        ]
        self._endings.setText(tr("Mean {n:.1f}. Ended by: {ways:;}.", n=tally.mean_turns, ways=ways))
        self._show_tanks(findings)
        scene, colours = scene_of(scenario, findings.match.base), [side.colour for side in sides]
        self.drives.display(scene, tally.drives, colours)
        self.deaths.display(scene, tally.deaths, colours)
        for made in self._about_losses:
            made.setVisible(scenario.game == "skirmish" or bool(tally.deaths))
        if fresh:
            self.kind.offer(names.items())
        self.number.setMaximum(max(played.number for played in findings.rows) + 1)
        self._describe()

    def _show_tanks(self, findings: Findings) -> None:
        scenario, tanks = findings.match.scenario, findings.tanks()[:MOST_TANKS]
        sides = liveries([side.id for side in scenario.sides])
        dealt, survival = [], []
        for tank in tanks:
            colour, symbol = sides[tank.side]
            name = msg("{symbol} {name}", symbol=symbol, name=tank.label)
            figure = (
                tr("{a:.1f} / {b:.1f}", a=tank.dealt, b=tank.taken)
                if scenario.game == "skirmish"
                else tr("{n:.2f}", n=tank.dealt)
            )
            dealt.append(Bar(name, tank.dealt, figure, colour))
            survival.append(rate_bar(name, tank.survives, colour))
        self.dealt.display(dealt, (0, 2 * (int(max(tank.dealt for tank in tanks) / 2) + 1)), unit=1)
        self.survival.display(survival)

    def _describe(self) -> None:
        if findings := self._findings:
            names = result_names(findings.match.scenario)
            wanted = (played for played in findings.rows if played.number == self.number.amount - 1)
            found = [
                msg(
                    "{result} ({how}, {n})", result=names[p.result], how=ENDINGS[p.ending], n=msg("turn {n}", n=p.turns)
                )
                for p in wanted
            ]
            self._game.setText(words(found[0]) if found else "")

    def _find_next(self) -> None:
        rows = self._findings.rows if self._findings else ()
        numbers = sorted(played.number + 1 for played in rows if played.result == self.kind.chosen)
        if numbers:
            self.number.display(next((number for number in numbers if number > self.number.amount), numbers[0]))
            self._describe()
        else:
            self._game.setText(tr("No game ended that way."))
