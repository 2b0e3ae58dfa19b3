"""A rough figure for how fair the table is, which follows each edit in the background."""

from typing import Final

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QWidget

import hulldown_scenarios
from hulldown_app.canvas.select_tool import SelectTool
from hulldown_app.jobs import Job, Progress
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, button, column, label, row, tooltip
from hulldown_app.widgets.fields import switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.bots.players import BotPlayer
from hulldown_core.documents import Scenario
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.games import game_of
from hulldown_core.lab.examination import Examination
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.mission_rosters import fielding_of
from hulldown_core.lab.verdict import even_share, judge, shares, split_words
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import Message, Text, UserError, msg

MOST_GAMES: Final = 200  # in a run, so that it settles in a few seconds
MOST_JOBS: Final = 4
FULL_LINES: Final = 1.8  # of text that fit in two, once it is wrapped
PAUSE_MS: Final = 30  # after an edit, so that the table is drawn first


class ShareBar(QWidget):
    """Each team's share of the wins, side by side in its colour, with a mark at each even share."""

    HEIGHT = 8

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(40, 2 * self.HEIGHT)
        self.display(None)

    def display(self, findings: Findings | None) -> None:
        self.parts: list[tuple[float, str]] = []
        if findings:
            side_liveries = liveries([side.id for side in findings.scenario.sides])
            for team, rate in shares(findings.scenario, findings.tally).items():
                self.parts.append((rate.share, side_liveries[team].colour))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = theme.shades()
        top = (self.height() - self.HEIGHT) // 2
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            painter.fillRect(0, top, self.width(), self.HEIGHT, QColor(shades.line))
            left = 0.0
            for share, colour in self.parts:
                width = share * self.width()
                painter.fillRect(QRectF(left, top, width, self.HEIGHT), QColor(theme.legible(colour)))
                left += width
            painter.setPen(QPen(QColor(shades.ink), 1))
            even = even_share(len(self.parts))
            for mark in range(1, round(1 / even)):
                x = round(mark * even * self.width())
                painter.drawLine(x, top - 3, x, top + self.HEIGHT + 2)


class FairnessMeter(QWidget):
    """It has processes of its own while it is on show, which stay warm between edits and give way to the window."""

    def __init__(self, file: OpenFile, preferences: Preferences, select_tool: SelectTool) -> None:
        super().__init__()
        self._file = file
        self._preferences = preferences
        self._workers: Workers | None = None
        self._wanted: str | None = None  # the fingerprint of what is being measured, or has been
        self._found: Findings | Message | None = None  # the second says why there is no figure
        self.job = Job(self)
        self.job.firmed.connect(self._show)
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._measure)

        self.switch = switch(tr("Fairness"), self._set_on)
        self.switch.setToolTip(tooltip(tr("Bots play a few quick games after each edit.")))
        self.bar = ShareBar()
        self._lab_button = button(tr("Full verdict ›"), lambda: file.lab_wanted.emit(""), "quiet")
        self.reading = label(role="muted", wrap=True)
        self.reading.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reading.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)  # so that the page never jumps
        top = row(self.switch, self.bar, STRETCH, self._lab_button, spacing=6)
        top.setStretch(1, 100)
        self.setLayout(column(top, self.reading, spacing=0))

        file.changed.connect(self._follow)
        select_tool.dragging.connect(lambda poses: self._pause() if poses else self._follow())
        select_tool.dropped.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._set_on(self._preferences.fairness_meter)

    def hideEvent(self, event: QHideEvent) -> None:
        self._rest()

    def _set_on(self, on: bool) -> None:
        if on != self._preferences.fairness_meter:
            self._preferences.fairness_meter = on
        self.switch.setChecked(on)
        for part in (self.bar, self._lab_button, self.reading):
            part.setVisible(on)
        if on:
            self._follow()
        else:
            self._rest()

    def _follow(self) -> None:
        if self.isVisible() and self.switch.isChecked():
            self._timer.start()

    def _pause(self) -> None:
        """A measure that is cut short starts again next time."""
        self._timer.stop()
        if self.job.busy:
            self._wanted = None
            self.job.cancel()
            assert self._workers is not None
            self._workers.abandon()

    def _rest(self) -> None:
        self._pause()
        if self._workers:
            self._workers.close(wait=False)
            self._workers = None

    def _measure(self) -> None:
        scenario = self._file.design
        assert isinstance(scenario, Scenario)
        base = hulldown_scenarios.catalog()
        rosters = self._file.rosters
        wanted = fingerprint(scenario, base) + (rosters.mark if rosters else "")
        if wanted == self._wanted and self._workers:
            self._rename(scenario)
            return

        self._pause()
        if not self._workers:
            self._workers = Workers(min(usual_jobs(), MOST_JOBS), in_background=True)
            self._workers.open()
        workers = self._workers.for_errand()
        known = self._found if wanted == self._wanted else None
        self._wanted = wanted
        games = min(MOST_GAMES, game_of(scenario).usual_games // 2)

        def work(progress: Progress) -> Findings | Message:
            workers.tick = progress.tick
            fielding = fielding_of(rosters, workers)
            experiment = Experiment(base, [BotPlayer()] * len(scenario.sides), games, 0, workers, progress, fielding)
            try:
                if known:  # so a few games will do, which warm the new processes for the next edit
                    experiment.run_one(scenario, "warming", 0)
                    return known
                for findings in Examination(scenario, experiment).firming_up():
                    progress.so_far = findings
            except UserError as error:
                return error.message
            return findings

        self.job.start(work, self._show)
        if not known:
            self.bar.setEnabled(False)
            self._say(msg("Playing the first games…"))

    def _rename(self, scenario: Scenario) -> None:
        if isinstance(self._found, Findings) and not self.job.busy:
            self._show(self._found._replace(scenario=scenario))

    def _show(self, found: Findings | Message) -> None:
        self._found = found
        self.bar.setEnabled(True)
        if isinstance(found, Findings):
            self.bar.display(found)
            doubts = [doubt.message for doubt in found.doubts]
            self._say(_reading(found), msg("{sentences: }", sentences=[*doubts, found.small_print()]))
        else:
            self.bar.display(None)
            self._say(msg("No figure: {cause}", cause=found))
            self._rest()  # a process may have died

    def _say(self, reading: Text, more: Text = "") -> None:
        """What does not fit in two lines is in the tip."""
        room = int(FULL_LINES * self.reading.width())
        self.reading.setText(self.fontMetrics().elidedText(words(reading), Qt.TextElideMode.ElideRight, room))
        self.reading.setToolTip(tooltip(tr("{sentences: }", sentences=[reading, more])))


def _reading(findings: Findings) -> Message:
    """It never says fair or unfair, which so few games cannot tell."""
    judgement = judge(findings.scenario, findings.tally)
    if judgement.kind in ("solo", "undecided"):
        reading = msg("Rough figure. {verdict}", verdict=judgement.words)
    else:
        reading = msg("Roughly {split}.", split=split_words(findings.scenario, findings.tally))
    if not findings.is_final:
        return msg("{reading} Still playing…", reading=reading)
    if any(doubt.overturns for doubt in findings.doubts):
        return msg("In doubt. {reading}", reading=reading)
    return reading
