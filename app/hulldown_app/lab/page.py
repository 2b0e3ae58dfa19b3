"""What both labs share: their settings, running work on the pool, and the verdict that goes stale."""

from collections.abc import Callable, Iterable, Sequence
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QLayout, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.dialogs.questions import ask_where, tell_error
from hulldown_app.jobs import Job, Progress
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, form, frame, label, row, scrolling
from hulldown_app.widgets.fields import ChoiceField, NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.players import SKILLS, BotPlayer, Skill
from hulldown_core.documents import Campaign, FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.writer import write_whole
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.flick.hands import HANDS
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import Message, Text, UserError

T = TypeVar("T")
MOST_GAMES = 100_000
REFRESH = 0.25  # seconds between looks at a run under way


class LabPage(QWidget):
    """A lab adds its own `tools` and `results`, and says how to `run`."""

    def __init__(self, file: OpenFile, usual_games: int, counted: str) -> None:
        super().__init__()
        self.file = file
        self.tested: str | None = None  # the fingerprint of what the results are for
        self.job = Job(self)
        self.games = NumberField(4, MOST_GAMES, lambda _: None)
        self.games.setSingleStep(100)
        self.games.display(usual_games)
        self.seed = NumberField(0, 2**31 - 1, lambda _: None)
        self._seats = Placeholder()
        self._seated: Sequence[Text] = ()
        self.skills: list[ChoiceField[Skill]] = []
        self.hands: list[ChoiceField[str]] = []
        self._run = button(tr("Run"), self.run, "primary")
        self._status = label(role="muted", wrap=True)
        self.tools = column(spacing=6)
        self._idle_only: list[QPushButton] = [self._run]
        self.headline = label(role="figure", wrap=True)
        self.small_print = label(role="muted", wrap=True)
        outdated = label(tr("The file has changed since these results."), wrap=True)
        self.stale = frame(row(outdated, button(tr("Run again"), self.run), margin=6, grow=0), "notice")
        self.stale.hide()
        self.results = column(spacing=10)
        self.sheet = frame(self.results)
        self.sheet.hide()
        settings = form((counted, self.games), (tr("Seed"), self.seed))
        controls = column(
            label(tr("Balance lab"), "title"), settings, self._seats, self._run, self.tools, STRETCH, margin=12
        )
        waiting = column(ProgressBar(self.job, lambda: self._status.setText(tr("Cancelled."))), self._status, margin=12)
        self.area = scrolling(frame(column(self.headline, self.small_print, self.sheet, STRETCH, margin=14)))
        left = frame(column(scrolling(frame(controls)), waiting, spacing=0, grow=0), width=310)
        self.setLayout(row(left, column(self.stale, self.area, spacing=0, grow=1), spacing=0, grow=1))
        self.job.running.connect(self._enable)
        file.changed.connect(self.refresh)

    @property
    def design(self) -> Scenario | Campaign:
        assert isinstance(self.file.design, SkirmishScenario | FlickScenario | Campaign)
        return self.file.design

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.design, hulldown_scenarios.catalog())

    @property
    def players(self) -> list[BotPlayer]:
        return [BotPlayer(skill.chosen, hand.chosen) for skill, hand in zip(self.skills, self.hands, strict=True)]

    def run(self) -> None: ...

    def tool(self, text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
        made = button(text, action, tip=tip)
        self._idle_only.append(made)
        return made

    def _enable(self, running: bool) -> None:
        for action in self._idle_only:
            action.setEnabled(not running)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        if self.tested is None:
            self.run()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        design = self.design
        seats: list[Text] = (
            [f.label for f in design.factions] if isinstance(design, Campaign) else [s.label for s in design.sides]
        )
        if seats != self._seated:
            self._seated, self.skills, self.hands = seats, [], []
            self._seats.hold(column(*map(self._seat, seats), spacing=4))
        stale = self.tested not in (None, self.fingerprint)
        self.stale.setVisible(stale)
        for part in (self.headline, self.sheet):
            fade(part, stale)

    def _seat(self, name: Text) -> QLayout:
        self.skills.append(skill := ChoiceField(SKILLS.items(), lambda _: None))
        self.hands.append(hand := ChoiceField(((key, hand.name) for key, hand in HANDS.items()), lambda _: None))
        skill.display("standard")
        hand.display("regular")
        skill.setAccessibleName(words(name))
        hand.setAccessibleName(tr("Hand"))
        fields = row(skill, label(tr("Hand"), "muted"), hand, spacing=4) if self.design.game == "flick" else row(skill)
        fields.setStretch(0, 3)
        fields.setStretch(2, 2)
        return column(label(words(name), "muted", wrap=True), fields, spacing=1)

    def announce(self, verdict: Text, colour: str = "") -> None:
        self.headline.setText(words(verdict))
        self.headline.setStyleSheet(f"color: {colour or theme.shades().ink}")

    def start(self, status: str, work: Callable[[Workers, Progress], T], done: Callable[[T], object]) -> None:
        def on_the_pool(progress: Progress) -> T | UserError:
            try:
                with Workers(usual_jobs(), progress.tick) as workers:
                    return work(workers, progress)
            except UserError as error:
                return error

        def finished(result: T | UserError) -> None:
            self._status.setText("")
            if isinstance(result, UserError):
                self.failed(result.message)
            else:
                done(result)

        self.job.start(on_the_pool, finished)
        self._status.setText(status)

    def begin_afresh(self) -> None:
        self.tested = self.fingerprint
        self.announce(tr("Playing the first games…"), theme.shades().muted)
        self.small_print.setText("")
        self.sheet.hide()
        self.refresh()

    def failed(self, cause: Message) -> None:
        """Whatever had come in is withdrawn, so that an error can never pass for a result."""
        self.announce(tr("There is no result."), theme.shades().error)
        self.small_print.setText(tr("{effect:cap}", effect=cause))
        self.sheet.hide()

    def export(self, csv: bytes | None) -> None:
        if csv and (path := ask_where(self, tr("Export CSV…"), self.file.title, "csv", self.file.path)):
            try:
                write_whole(path, csv)
            except FileError as error:
                tell_error(self, tr("The file was not saved. Your work is still open."), error.message)
            else:
                self._status.setText(tr("Wrote {file}.", file=str(path)))


def live(growing: Iterable[T], snapshot: Callable[[T], Any], done: Callable[[T], float], progress: Progress) -> Any:
    """Follows a tally as it grows, handing the window a copy now and then. Returns the last."""
    shown = 0.0
    for tally in growing:
        progress(done(tally))
        if monotonic() - shown > REFRESH:
            progress.so_far, shown = snapshot(tally), monotonic()
    return snapshot(tally)


def card(title: str, *parts: QWidget | QLayout | None) -> QWidget:
    return frame(column(label(title, "heading", wrap=True), *parts, margin=10, spacing=6), "card")


def fade(widget: QWidget, faded: bool) -> None:
    effect = QGraphicsOpacityEffect(widget, opacity=0.4) if faded else None
    widget.setGraphicsEffect(effect)  # type: ignore[arg-type]
