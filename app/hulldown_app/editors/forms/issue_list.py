"""The list of what the checks found."""

from collections import Counter
from functools import cache

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, column, label, set_style
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_app.widgets.rows import show_texts
from hulldown_core.art.paths import Path
from hulldown_core.checks import Issue
from hulldown_core.geometry import Pose, circle, rectangle

COLOURS = {"step": theme.FOCUS, "warning": theme.WARNING, "error": theme.ERROR}  # the worst last
STEPS = ("no-tanks", "leads-nowhere")  # errors that every new design has, until its designer gets to them
MOST_LISTED = 200


def _shown_as(issue: Issue) -> str:
    return "step" if issue.code in STEPS else issue.severity


def culprit_colours(issues: list[Issue]) -> dict[str, str]:
    """For the id of each thing at fault, the colour of the worst issue that names it."""
    colours: dict[str, str] = {}
    for kind, colour in COLOURS.items():
        for issue in issues:
            if _shown_as(issue) == kind:
                colours |= dict.fromkeys(issue.culprits, colour)
    return colours


@cache
def _icon(kind: str) -> QIcon:
    """An exclamation mark, on a disc for an error and on a triangle for a warning; an arrow for a step."""
    triangle = ((0, 11), (-11, -9), (11, -9))
    sign = Path(triangle if kind == "warning" else circle((0, 0), 10), COLOURS[kind])
    if kind == "step":
        arrow = Path(((-6, 1.5), (0, 1.5), (0, 5.5), (6.5, 0), (0, -5.5), (0, -1.5), (-6, -1.5)), "#ffffff")
        return QIcon(picture([sign, arrow], 16, 16))
    stroke = Path(Pose(0, 1.5).place(rectangle(2.6, 8)), "#ffffff")
    dot = Path(circle((0, -5.6), 1.6), "#ffffff")
    return QIcon(picture([sign, stroke, dot], 16, 16))


class IssueList(QWidget):
    """Says whether a design is legal, and lists its issues. A click on one emits `chosen` with it."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.issues: list[Issue] = []
        self.verdict = label(role="strong", wrap=True)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setStyleSheet("QListView::item { padding: 2px 0; }")  # Qt wraps as if spacing took no width
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.list.setAccessibleName(tr("Issues"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self._note = label(tr("Every rule is checked as you go. Any issue will be listed here."), "muted", wrap=True)
        self.list.viewport().setLayout(column(self._note, STRETCH, margin=6))  # over the list, and not a row of it
        self._layout = column(self.verdict, self.list, spacing=6, grow=1)
        self.setLayout(self._layout)

    def add_footer(self, footer: QWidget) -> None:
        self._layout.addWidget(footer)

    @property
    def current(self) -> Issue | None:
        """The one that is highlighted."""
        row = self.list.currentRow()
        return self.issues[row] if 0 <= row < len(self.issues) else None

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(self.issues[self.list.row(item)])

    def display(self, issues: list[Issue]) -> None:
        self._show_rows(issues)
        count = Counter(map(_shown_as, issues))
        shades = theme.shades()
        if count["error"]:
            self._show_verdict(tr("✗ Not legal: {n} {n:error|errors}", n=count["error"]), shades.error)
        elif count["step"]:
            self._show_verdict(tr("Not ready yet: {n} {n:step|steps} to go", n=count["step"]), shades.ink)
        elif issues:
            self._show_verdict(tr("✓ Legal, with {n} {n:warning|warnings}", n=len(issues)), shades.warning)
        else:
            self._show_verdict(tr("✓ Legal"), shades.good)

    def _show_rows(self, issues: list[Issue]) -> None:
        self._note.setVisible(not issues)
        if issues == self.issues:
            return
        highlighted = self.current
        self.issues = issues
        listed = issues[:MOST_LISTED]
        show_texts(self.list, [words(issue.message) for issue in listed])
        for row, issue in enumerate(listed):
            self.list.item(row).setIcon(_icon(_shown_as(issue)))
        if highlighted in listed:
            self.list.setCurrentRow(listed.index(highlighted))

    def _show_verdict(self, text: str, colour: str) -> None:
        self.verdict.setText(text)
        set_style(self.verdict, f"color: {colour}")
