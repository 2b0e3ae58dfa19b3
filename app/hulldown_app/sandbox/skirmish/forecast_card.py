"""A shot's dice, each with its reason, and its exact odds as a chart."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from hulldown_app.jobs import Job
from hulldown_app.sandbox.skirmish.sight_lines import SightLines
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, column, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.match import Option, State
from hulldown_core.skirmish.answer_odds import answer_forecasts, shot_under_way
from hulldown_core.skirmish.forecast import Forecast, forecast
from hulldown_core.skirmish.pools import Aim, Modifier, Pools, total
from hulldown_core.skirmish.position import Position

MAX_BARS = 10
NEGLIGIBLE = 0.005  # a chance too small for a bar of its own


class DamageChart(QWidget):
    """Bars from the damage that destroys the target upwards are red. The last bar takes in all above it."""

    def __init__(self, chances: dict[int, Fraction], hull_left: int) -> None:
        super().__init__()
        likely = [damage for damage, chance in chances.items() if chance >= NEGLIGIBLE]
        last = min(max([hull_left, *likely]), MAX_BARS - 1, max(chances))
        self.bars = [float(chances.get(damage, 0)) for damage in range(last)]
        self.bars.append(float(sum(chance for damage, chance in chances.items() if damage >= last)))
        self._open_ended = last < max(chances)
        self._hull_left = hull_left
        self.setFixedHeight(92)
        self.setAccessibleName(tr("Chance of each amount of damage"))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font = self.font()
            font.setPointSizeF(font.pointSizeF() * 0.86)
            painter.setFont(font)
            for damage in range(len(self.bars)):
                self._paint_bar(painter, damage)

    def _paint_bar(self, painter: QPainter, damage: int) -> None:
        """With its chance above it, and its damage below."""
        chance = self.bars[damage]
        line = painter.fontMetrics().height()
        width = min(60.0, self.width() / len(self.bars))
        left = damage * width
        floor = self.height() - line
        height = max(1.0, (floor - line) * chance / max(self.bars))
        painter.fillRect(QRectF(left + 3, floor - height, width - 6, height), QColor(self._colour_of(damage)))

        share = tr("{p:.0%}", p=chance)
        painter.setPen(QColor(theme.shades().muted))
        painter.drawText(QRectF(left, floor - height - line, width, line), Qt.AlignmentFlag.AlignCenter, share)

        or_more = self._open_ended and damage == len(self.bars) - 1
        caption = f"{damage}+" if or_more else str(damage)
        painter.setPen(QColor(theme.shades().ink))
        painter.drawText(QRectF(left, floor, width, line), Qt.AlignmentFlag.AlignCenter, caption)

    def _colour_of(self, damage: int) -> str:
        shades = theme.shades()
        if damage >= self._hull_left:
            return shades.error
        return shades.heading if damage else shades.line


class ForecastCard(QFrame):
    """A title and a ruling, and below them the dice and the odds if there is a shot."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.forecast: Forecast | None = None
        self.title = label(role="strong", wrap=True)
        self.ruling = label(wrap=True)
        self._body = Placeholder()
        self._job = Job(self)
        self.setLayout(column(self.title, self.ruling, self._body, margin=10, spacing=5))

    def explain(self, title: str, text: str, aim: Aim | None = None) -> None:
        """With an aim, the odds follow as soon as they are worked out; a shot with many re-rolls takes a moment."""
        self.title.setText(title)
        self.ruling.setText(text)
        self.ruling.setVisible(bool(text))
        self.forecast = None
        self._job.cancel()
        self._body.setVisible(aim is not None)
        if aim:
            self._work_out(aim, lambda: forecast(aim))

    def explain_sight(self, lines: SightLines) -> None:
        self.explain(_title(lines.aim), lines.ruling(), lines.aim if lines.can_shoot else None)

    def explain_answer(self, state: State[Position], option: Option) -> None:
        """In the middle of a shot: the odds from here, if this is the answer."""
        aim = shot_under_way(state)
        self.explain(_title(aim), tr("If the answer is “{answer}”:", answer=option.label))
        self._body.show()
        self._work_out(aim, lambda: answer_forecasts(state)[option.key])

    def _work_out(self, aim: Aim, work: Callable[[], Forecast]) -> None:
        waiting = label(tr("Working out the odds…"), "muted")
        waiting.setFixedHeight(130)
        self._body.hold(column(_pools(aim.pools()), waiting))
        self._job.start(lambda _: work(), self._show_odds)

    def _show_odds(self, odds: Forecast) -> None:
        self.forecast = odds
        mean = label(tr("Mean damage {mean:.2f}", mean=float(odds.mean_damage)), "strong")
        destroy = label(tr("Destroys it: {p:.1%}", p=float(odds.destroy)), "strong")
        notes = [label(words(note), "muted", wrap=True) for note in odds.notes]
        chart = DamageChart(odds.damage, odds.hull_left)
        self._body.hold(column(_pools(odds.pools), row(mean, STRETCH, destroy), chart, *notes, spacing=5))


def _title(aim: Aim) -> str:
    return tr("{shooter} at {target}", shooter=aim.shooter.label, target=aim.target.label)


def _pools(pools: Pools) -> QLayout:
    attack = _pool(tr("{n} attack {n:die|dice}", n=total(pools.attack)), pools.attack)
    defence = _pool(tr("{n} defence {n:die|dice}", n=total(pools.defence)), pools.defence)
    both = row(attack, defence)
    both.setStretch(0, 4)
    both.setStretch(1, 5)  # the defence has more reasons, and longer
    return both


def _pool(heading: str, pool: list[Modifier]) -> QLayout:
    lines = column(label(heading, "heading"), spacing=1)
    for index, (dice, reason) in enumerate(pool):
        count = label(tr("{n:+}", n=dice) if index else str(dice), "strong")
        count.setFixedWidth(24)
        count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        lines.addLayout(row(count, label(words(reason), wrap=True), spacing=6, grow=1))
    lines.addStretch(1)
    return lines
