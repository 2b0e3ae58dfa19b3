"""What the labs share: their settings, running work on the pool, and the verdict that goes stale."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, Self, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QGridLayout, QLayout, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.dialogs.questions import ask_where, tell_error
from hulldown_app.jobs import Job, Progress
from hulldown_app.lab.slow_notice import SlowNotice
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, form, frame, label, row, scrolling
from hulldown_app.widgets.fields import ChoiceField, NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.players import SKILLS, BotPlayer, Skill
from hulldown_core.documents import Campaign, PlatoonFile, Scenario
from hulldown_core.documents.disk import write_file
from hulldown_core.documents.reader import FileError
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.lab.experiment import FEWEST_GAMES
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import Message, Text, UserError, msg

R = TypeVar("R")
MOST_GAMES = 100_000
HIGHEST_SEED = 2**31 - 1


class BotFields(NamedTuple):
    """The fields that choose the bot for one side or faction."""

    skill: ChoiceField[Skill]
    hand: ChoiceField[str]


class LabPage(QWidget, Generic[R]):
    """Settings at the left, results at the right. A lab adds its own `tools` and `results`, and says how to `run`."""

    def __init__(self, file: OpenFile, usual_games: int, games_label: str) -> None:
        super().__init__()
        self.file = file
        self.tested: str | None = None  # the fingerprint of what the results are for
        self.job = Job(self)
        self._workers = Workers(0)  # those of the latest job
        self._failure: Message | None = None
        self._status_text: Text = ""

        self.games = NumberField(FEWEST_GAMES, MOST_GAMES, lambda _: None)
        self.games.setSingleStep(100)
        self.games.display(usual_games)
        self.seed = NumberField(0, HIGHEST_SEED, lambda _: None)
        self._bots = Placeholder()
        self._bot_names: Sequence[Text] = ()
        self._bot_fields: list[BotFields] = []
        self._run_button = button(tr("Run"), self.run, "primary")
        self._status = label(role="muted", wrap=True)
        self.tools = column(spacing=6)
        self._idle_buttons: list[QPushButton] = [self._run_button]

        self.headline = label(role="figure", wrap=True)
        self.details = column()  # what a lab has to say of its verdict
        self._details_frame = frame(self.details)
        self.small_print = label(role="muted", wrap=True)
        outdated = label(tr("The file has changed since these results."), wrap=True)
        self._stale_notice = frame(row(outdated, button(tr("Run again"), self.run), margin=6, grow=0), "notice")
        self._stale_notice.hide()
        self._slow_notice = SlowNotice()
        self._slow_notice.compiled.connect(self._renew_workers)
        self.results = column(spacing=10)
        self.results_frame = frame(self.results)
        self.results_frame.hide()

        left = self._settings_pane(games_label)
        page = column(self.headline, self._details_frame, self.small_print, self.results_frame, STRETCH, margin=14)
        self.scroll_area = scrolling(frame(page))
        right = column(self._slow_notice, self._stale_notice, self.scroll_area, spacing=0, grow=2)
        self.setLayout(row(left, right, spacing=0, grow=1))
        self.job.running.connect(self._enable_buttons)
        self.job.firmed.connect(self.receive)
        file.changed.connect(self.refresh)

    def _settings_pane(self, games_label: str) -> QWidget:
        settings = form((games_label, self.games), (tr("Seed"), self.seed))
        title = label(tr("Balance lab"), "title")
        controls = column(title, settings, self._bots, self._run_button, self.tools, STRETCH, margin=12)
        progress_bar = ProgressBar(self.job, lambda: self._set_status(msg("Cancelled.")))
        progress = column(progress_bar, self._status, margin=12)
        return frame(column(scrolling(frame(controls)), progress, spacing=0, grow=0), width=310)

    @property
    def design(self) -> Scenario | Campaign | PlatoonFile:
        assert isinstance(self.file.design, Scenario | Campaign | PlatoonFile)
        return self.file.design

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.design, hulldown_scenarios.catalog())

    @property
    def players(self) -> list[BotPlayer]:
        return [BotPlayer(fields.skill.chosen, fields.hand.chosen) for fields in self._bot_fields]

    @property
    def _settings(self) -> tuple[list[BotPlayer], int, int]:
        return self.players, int(self.games.amount), int(self.seed.amount)

    def run(self) -> None:
        """Plays the games that the settings ask for, and shows the results as they come in."""

    def tool_button(self, text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
        """A button that is disabled while games are being played."""
        tool = button(text, action, tip=tip)
        self._idle_buttons.append(tool)
        return tool

    def _enable_buttons(self, running: bool) -> None:
        for tool in self._idle_buttons:
            tool.setEnabled(not running)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        may_be_mended = self._failure is not None and self.tested != self.fingerprint
        if self.tested is None or may_be_mended:
            self.run()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._show_bot_fields()
        stale = self.tested not in (None, self.fingerprint)
        self._stale_notice.setVisible(stale)
        for part in (self.headline, self._details_frame, self.results_frame):
            _fade(part, stale)

    def _who_plays(self) -> list[Text]:
        design = self.design
        if isinstance(design, PlatoonFile):
            return [msg("This platoon"), msg("The bundled lists")]
        sides = design.factions if isinstance(design, Campaign) else design.sides
        return [side.label for side in sides]

    def _show_bot_fields(self) -> None:
        names = self._who_plays()
        if names == self._bot_names:
            return
        self._bot_names = names
        self._bot_fields = [_bot_fields(name) for name in names]
        rows = map(self._bot_row, names, self._bot_fields)
        self._bots.hold(column(*rows, spacing=4))

    def _bot_row(self, name: Text, fields: BotFields) -> QLayout:
        if game_of(self.design).has_hands:
            choices = row(fields.skill, label(tr("Hand"), "muted"), fields.hand, spacing=4)
        else:
            choices = row(fields.skill)
        choices.setStretch(0, 3)
        choices.setStretch(2, 2)
        return column(label(words(name), "muted", wrap=True), choices, spacing=1)

    def set_headline(self, verdict: Text, colour: str = "") -> None:
        self.headline.setText(words(verdict))
        self.headline.setStyleSheet(f"color: {colour or theme.shades().ink}")

    def start_job(self, status: Message, work: Callable[[Workers, Progress], R]) -> None:
        """Does the work in the background, with a pool of workers, and then calls `receive` or `failed`."""
        self._slow_notice.check()
        workers = self._workers = Workers(usual_jobs())

        def on_the_pool(progress: Progress) -> R | UserError:
            workers.tick = progress.tick
            try:
                with workers:
                    return work(workers, progress)
            except UserError as error:
                return error

        self.job.start(on_the_pool, self._finished)
        self._set_status(status)

    def _finished(self, result: R | UserError) -> None:
        self._set_status("")
        if isinstance(result, UserError):
            self.failed(result.message)
        else:
            self.receive(result)

    def receive(self, result: R) -> None:
        """Shows what a job has found, in the end or so far."""

    def _set_status(self, status: Text) -> None:
        self._status_text = status
        self._status.setText(words(status))

    def take_over(self, old: Self) -> None:
        """Its settings, and the job under way. A lab adds its own results."""
        self.games.display(old.games.amount)
        self.seed.display(old.seed.amount)
        self._show_bot_fields()
        for fields, player in zip(self._bot_fields, old.players, strict=False):
            fields.skill.display(player.skill)
            fields.hand.display(player.hand)
        if old.tested:
            self.clear_results()
            self.tested = old.tested
        if old._failure:
            self.failed(old._failure)
        self._set_status(old._status_text)
        self._workers = old._workers
        self.job.take_over(old.job, self._finished)
        if self.job.busy:
            self._slow_notice.check()

    def _renew_workers(self) -> None:
        self._workers.renew()

    def clear_results(self) -> None:
        self.tested = self.fingerprint
        self._failure = None
        self.set_headline(tr("Playing the first games…"), theme.shades().muted)
        self.small_print.setText("")
        self.results_frame.hide()
        self.refresh()

    def failed(self, cause: Message) -> None:
        """Whatever had come in is withdrawn, so that an error can never pass for a result."""
        self._failure = cause
        self.set_headline(tr("There is no result."), theme.shades().error)
        self.small_print.setText(tr("{effect:cap}", effect=cause))
        self.results_frame.hide()

    def export(self, csv: bytes) -> None:
        path = ask_where(self, tr("Export CSV…"), self.file.title, "csv", self.file.path)
        if not path:
            return
        try:
            write_file(path, csv, self.file.paths)
        except FileError as error:
            tell_error(self, tr("The file was not saved. Your work is still open."), error.message)
        else:
            self._set_status(msg("Wrote {file}.", file=str(path)))


def _bot_fields(name: Text) -> BotFields:
    skill = ChoiceField(SKILLS.items(), lambda _: None)
    skill.display("standard")
    skill.setAccessibleName(words(name))
    hand = ChoiceField([(key, hand.name) for key, hand in HANDS.items()], lambda _: None)
    hand.display("regular")
    hand.setAccessibleName(tr("Hand"))
    return BotFields(skill, hand)


def _fade(widget: QWidget, faded: bool) -> None:
    effect = QGraphicsOpacityEffect(widget, opacity=0.4) if faded else None
    widget.setGraphicsEffect(effect)  # type: ignore[arg-type]


def card(title: str, *parts: QWidget | QLayout | None) -> QWidget:
    return frame(column(label(title, "heading", wrap=True), *parts, margin=10, spacing=6), "card")


def two_columns(cards: Iterable[QWidget], parent: QWidget | None = None) -> QGridLayout:
    grid = QGridLayout(parent)
    grid.setContentsMargins(0, 0, 0, 0)
    for index, widget in enumerate(cards):
        grid_row, grid_column = divmod(index, 2)
        grid.addWidget(widget, grid_row, grid_column)
        grid.setColumnStretch(grid_column, 1)
    return grid
