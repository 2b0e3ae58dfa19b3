"""What stands under a verdict's headline: each side's share and tactic, and the reasons to doubt it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import column, frame, label, show_text
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.verdict import Doubt, Judgement


def verdict_colour(judgement: Judgement, doubts: Sequence[Doubt]) -> str:
    shades = theme.shades()
    colours = {"fair": shades.good, "favoured": shades.warning, "lopsided": shades.error, "undecided": shades.warning}
    in_doubt = any(doubt.overturns for doubt in doubts)
    return colours.get(judgement.kind, shades.warning if in_doubt else shades.ink)


class DoubtList(QWidget):
    """Those that could overturn the verdict stand out. With no doubts, it takes no room."""

    def __init__(self) -> None:
        super().__init__()
        self._grave = label(wrap=True)
        self._lesser = label(role="muted", wrap=True)
        heading = label(tr("Doubt this verdict"), "strong")
        self._notice = frame(column(heading, self._grave, margin=8, spacing=2), "notice")
        self.setLayout(column(self._notice, self._lesser, spacing=6))

    def display(self, doubts: Sequence[Doubt]) -> None:
        self._grave.setText(_bullets([doubt for doubt in doubts if doubt.overturns]))
        self._notice.setVisible(bool(self._grave.text()))
        show_text(self._lesser, _bullets([doubt for doubt in doubts if not doubt.overturns]))
        self.setVisible(bool(doubts))


def _bullets(doubts: Sequence[Doubt]) -> str:
    return "\n".join(f"• {words(doubt.message)}" for doubt in doubts)


class VerdictPanel(QWidget):
    """A line for each team, and the doubts."""

    def __init__(self) -> None:
        super().__init__()
        self._teams = label(wrap=True)
        self._rough = label(tr("A first figure: the sides have yet to find their best tactics."), "muted", wrap=True)
        self._doubts = DoubtList()
        self.setLayout(column(self._teams, self._rough, self._doubts, spacing=6))

    def display(self, findings: Findings) -> None:
        side_liveries = liveries([side.id for side in findings.scenario.sides])
        results = [result for result in findings.teams() if result.rate.games]
        lines = [f"{side_liveries[result.team].symbol} {words(result.words)}" for result in results]
        show_text(self._teams, "\n".join(lines))
        self._rough.setVisible(not findings.is_final)
        self._doubts.display(findings.doubts)
