"""The left of the sandbox: the score, the ways to the rules, and under them the briefing or the game so far."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.briefing import briefing
from hulldown_app.sandbox.game_controls import StepButtons
from hulldown_app.sandbox.score_card import ScoreCard
from hulldown_app.widgets.controls import Placeholder, button, column, frame, row, scrolling
from hulldown_app.widgets.language import tr
from hulldown_core.art.markers import Livery

if TYPE_CHECKING:
    from hulldown_printables.contents import Part

# In pixels.
WIDTH = 304
MARGIN = 8
LEAST_LOG = 120
LEAST_STATUS = 60
BUTTONS = 90  # the two rows of them, and the gaps
MOST_FOR_SCORE = 0.45  # of the height


class MissionPanel(QFrame):
    """The briefing stands in for the status and the log until a person has moved."""

    def __init__(self, game: LiveGame, liveries: list[Livery], status: QWidget, log: QWidget) -> None:
        super().__init__()
        self._game = game
        self._status = status
        self.score = ScoreCard(game, liveries)
        self._score_area = scrolling(self.score)
        self._briefing_button = button(tr("Briefing"), self._toggle_briefing)
        self._briefing_button.setCheckable(True)
        sheet = button(tr("Mission sheet"), partial(self._open_sheet, "mission-sheet"))
        reference = button(tr("Rules"), partial(self._open_sheet, "reference"), tip=tr("Quick reference"))
        self.briefing = Placeholder()
        self._status_area = scrolling(status)
        self._story = frame(column(self._status_area, log, spacing=6, grow=1))
        self.steps = StepButtons(game)
        for link in (self._briefing_button, sheet, reference):
            link.setStyleSheet("padding: 3px 6px")
        links = row(self._briefing_button, sheet, reference, spacing=4)
        layout = column(self._score_area, links, self.briefing, self._story, self.steps, margin=MARGIN, spacing=4)
        layout.setStretchFactor(self.briefing, 1)
        layout.setStretchFactor(self._story, 1)
        self.setLayout(layout)
        self.setFixedWidth(WIDTH)

    def refresh(self) -> None:
        self.score.refresh()
        self.steps.refresh()
        self.show_briefing()
        self.share_out_height()
        QTimer.singleShot(0, self, self._scroll_to_whoever_acts)  # once the list is laid out

    def _scroll_to_whoever_acts(self) -> None:
        for entry in self._status.findChildren(QWidget):
            if entry.property("role") == "acting" and entry.isVisible():
                self._status_area.ensureWidgetVisible(entry, 0, 0)

    def _toggle_briefing(self) -> None:
        self._game.briefed = not self._game.briefed
        self.show_briefing()

    def show_briefing(self) -> None:
        wanted = not self._game.briefed
        if wanted != (self.briefing.content is not None):
            self.briefing.hold(briefing(self._game, self._toggle_briefing) if wanted else None)
        self.briefing.setVisible(wanted)
        self._briefing_button.setChecked(wanted)
        self._story.setVisible(not wanted)

    def _open_sheet(self, part: "Part") -> None:
        from hulldown_app.sandbox.sheet_viewer import SheetViewer  # ReportLab takes a while to load

        SheetViewer(self, self._game.scenario, part).show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.share_out_height()

    def share_out_height(self) -> None:
        """The score and the status have all that they need, as long as some of the log can still be read."""
        inner = WIDTH - 2 * MARGIN
        score = min(self.score.heightForWidth(inner) + 2, round(MOST_FOR_SCORE * self.height()))
        status = min(self._status.heightForWidth(inner) + 2, self.height() - score - BUTTONS - LEAST_LOG)
        self._score_area.setFixedHeight(score)
        self._status_area.setFixedHeight(max(LEAST_STATUS, status))
