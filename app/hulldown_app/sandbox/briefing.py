"""What players are told before their first move, and what the table tells them when they point at it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QLayout, QToolTip, QWidget

import hulldown_scenarios
from hulldown_app.canvas.table_view import TableView
from hulldown_app.games.live_game import LiveGame
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row, scrolling, tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_core.checks import quick_issues
from hulldown_core.games import game_of
from hulldown_core.geometry import Point, holds
from hulldown_core.match.scoreboard import Gloss
from hulldown_core.text import Text


def briefing(game: LiveGame, close: Callable[[], object]) -> QWidget:
    """The mission's story, its terms, and what is on its table."""
    scenario = game.scenario
    rules = game_of(scenario)
    title = words(scenario.name) or words(rules.mission_type(scenario).name)
    lines = column(label(title, "title", wrap=True), margin=8, spacing=4)
    if story := words(scenario.briefing):
        lines.addWidget(label(story, wrap=True))
    errors = [issue for issue in quick_issues(scenario, hulldown_scenarios.catalog()) if issue.severity == "error"]
    _add_section(lines, tr("How it is won"), rules.terms(scenario))
    _add_section(lines, tr("House rules"), rules.changed_rules(scenario))
    _add_section(lines, tr("Not legal, but played as it is"), [issue.message for issue in errors])
    _add_section(lines, tr("On the table"), _described(rules.explain_table(game.position)))
    lines.addWidget(label(tr("Rest the pointer on anything on the table to see what it does."), "muted", wrap=True))
    lines.addStretch(1)
    return frame(column(scrolling(frame(lines, "chosen")), row(STRETCH, button(tr("Got it"), close)), spacing=4))


def _add_section(lines: QLayout, heading: str, items: Sequence[Text]) -> None:
    if items:
        lines.addWidget(label(heading, "heading", wrap=True))
    for item in items:
        lines.addWidget(label(f"• {words(item)}", wrap=True))


def _described(glosses: list[Gloss]) -> list[str]:
    """Things that mean the same share a line."""
    names: dict[str, dict[str, None]] = {}
    for gloss in glosses:
        names.setdefault(words(gloss.meaning), {})[words(gloss.name)] = None
    return [tr("{names:,}. {meaning}", names=list(alike), meaning=meaning) for meaning, alike in names.items()]


class TableTips(QObject):
    """Gives a table a tool tip for all that is under the pointer."""

    def __init__(self, view: TableView, game: LiveGame) -> None:
        super().__init__(view)
        self._view = view
        self._game = game
        view.installEventFilter(self)

    def text_at(self, point: Point) -> str:
        glosses = game_of(self._game.scenario).explain_table(self._game.position)
        return "\n".join(_described([gloss for gloss in glosses if holds(gloss.shape, point)]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return False
        text = self.text_at(self._view.from_screen(QPointF(event.pos())))
        QToolTip.showText(event.globalPos(), tooltip(text).replace("\n", "<br>") if text else "", self._view)
        return True
