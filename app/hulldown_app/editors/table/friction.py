"""Measuring the friction of one's own table."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QRadioButton, QWidget

from hulldown_app.widgets.controls import column, dialog_buttons, form, label
from hulldown_app.widgets.fields import NumberField, length_field
from hulldown_app.widgets.language import tr
from hulldown_core.flick.household import friction_from_slide, friction_from_tilt

LEAST_PLAUSIBLE = 0.02
MOST_PLAUSIBLE = 3.0


class FrictionDialog(QDialog):
    """Works out a friction from either of two home measurements."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Calibrate the table"))
        self.by_tilt = QRadioButton(tr("Tilt the surface until a token starts to slide"))
        self.by_slide = QRadioButton(tr("Or flick a token, and time it until it stops"))
        self.angle = NumberField(1, 80, lambda _: self._use_method(self.by_tilt), 1, "°")
        self.distance = length_field(10, 10_000, lambda _: self._use_method(self.by_slide))
        self.seconds = NumberField(0.01, 30, lambda _: self._use_method(self.by_slide), 2, " s")
        self.seconds.setSingleStep(0.05)
        self.angle.display(17)
        self.distance.display(500)
        self.seconds.display(0.6)
        self.outcome = label(role="strong", wrap=True)
        buttons = dialog_buttons(self)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        about = tr("The sandbox assumes a friction of 0.3. Either measurement gives your own table's.")
        self.setLayout(
            column(
                label(about, "muted", wrap=True),
                self.by_tilt,
                form((tr("Angle"), self.angle)),
                self.by_slide,
                form((tr("Distance"), self.distance), (tr("Time"), self.seconds)),
                self.outcome,
                buttons,
                margin=16,
                spacing=12,
            )
        )
        self.by_tilt.toggled.connect(self._show_friction)
        self.by_tilt.setChecked(True)

    @property
    def friction(self) -> float:
        if self.by_tilt.isChecked():
            return round(friction_from_tilt(self.angle.amount), 3)
        return round(friction_from_slide(self.distance.amount, self.seconds.amount), 3)

    def _use_method(self, method: QRadioButton) -> None:
        method.setChecked(True)
        self._show_friction()

    def _show_friction(self) -> None:
        plausible = LEAST_PLAUSIBLE <= self.friction <= MOST_PLAUSIBLE
        self._ok.setEnabled(plausible)
        if plausible:
            self.outcome.setText(tr("The table's friction is {n}.", n=self.friction))
        else:
            self.outcome.setText(
                tr("That gives a friction of {n}, which no table has. Check the figures.", n=self.friction)
            )
