"""A shot's dice, each with its reason, and its exact odds as a chart."""

from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from hulldown_app.jobs import Job
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, column, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.skirmish.forecast import Forecast, forecast
from hulldown_core.skirmish.pools import Aim, Modifier, Pools, total

MOST_BARS = 10


class DamageChart(QWidget):
    """Bars from the damage that destroys the target upwards are red. The last bar takes in all above it."""

    def __init__(self, damage: dict[int, Fraction], hull_left: int) -> None:
        super().__init__()
        top = max([hull_left, *(dealt for dealt, chance in damage.items() if chance >= 0.005)])
        top = min(top, MOST_BARS - 1, max(damage))
        self.bars = [float(damage.get(dealt, 0)) for dealt in range(top)]
        self.bars.append(float(sum(chance for dealt, chance in damage.items() if dealt >= top)))
        self._open_ended, self._hull_left = top < max(damage), hull_left
        self.setFixedHeight(92)
        self.setAccessibleName(tr("Chance of each amount of damage"))

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = theme.shades()
        with QPainter(self) as painter:
            font = self.font()
            font.setPointSizeF(font.pointSizeF() * 0.86)
            painter.setFont(font)
            line = painter.fontMetrics().height()
            pitch, floor = min(60.0, self.width() / len(self.bars)), self.height() - line
            for dealt, chance in enumerate(self.bars):
                height = max(1.0, (floor - line) * chance / max(self.bars))
                colour = shades.error if dealt >= self._hull_left else shades.heading if dealt else shades.line
                painter.fillRect(QRectF(dealt * pitch + 3, floor - height, pitch - 6, height), QColor(colour))
                painter.setPen(QColor(shades.muted))
                share = tr("{p:.0%}", p=chance) if chance >= 0.005 or not chance else "<1%"
                painter.drawText(
                    QRectF(dealt * pitch, floor - height - line, pitch, line), Qt.AlignmentFlag.AlignCenter, share
                )
                painter.setPen(QColor(shades.ink))
                more = "+" * (self._open_ended and dealt == len(self.bars) - 1)
                painter.drawText(
                    QRectF(dealt * pitch, floor, pitch, line), Qt.AlignmentFlag.AlignCenter, f"{dealt}{more}"
                )


class ForecastCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.forecast: Forecast | None = None
        self.title = label(role="strong", wrap=True)
        self.ruling = label(wrap=True)
        self._odds = Placeholder()
        self._job = Job(self)
        self.setLayout(column(self.title, self.ruling, self._odds, margin=10, spacing=5))

    def explain(self, title: str, text: str, aim: Aim | None = None) -> None:
        """With an aim, the odds follow as soon as they are worked out; a shot with many re-rolls takes a moment."""
        self.title.setText(title)
        self.ruling.setText(text)
        self.ruling.setVisible(bool(text))
        self.forecast = None
        self._job.cancel()
        self._odds.setVisible(aim is not None)
        if aim:
            waiting = label(tr("Working out the odds…"), "muted")
            waiting.setFixedHeight(130)
            self._odds.hold(column(_pools(aim.pools()), waiting))
            self._job.start(lambda _: forecast(aim), lambda made: self._show(made, aim.target.hull_left))

    def _show(self, made: Forecast, hull_left: int) -> None:
        self.forecast = made
        mean = label(tr("Mean damage {mean:.2f}", mean=float(made.mean_damage)), "strong")
        destroy = label(tr("Destroys it: {p:.1%}", p=float(made.destroy)), "strong")
        notes = [label(words(note), "muted", wrap=True) for note in made.notes]
        self._odds.hold(
            column(
                _pools(made.pools), row(mean, STRETCH, destroy), DamageChart(made.damage, hull_left), *notes, spacing=5
            )
        )


def _pools(pools: Pools) -> QLayout:
    attack = _pool(tr("{n} attack {n:die|dice}", n=total(pools.attack)), pools.attack)
    defence = _pool(tr("{n} defence {n:die|dice}", n=total(pools.defence)), pools.defence)
    both = row(attack, defence)
    both.setStretch(0, 1)
    both.setStretch(1, 1)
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
