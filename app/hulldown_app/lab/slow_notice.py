"""Says when the lab's games are played on the source, and why."""

from typing import Final

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from hulldown_app.widgets.controls import label, row
from hulldown_app.widgets.language import words
from hulldown_core.builds.compilation import LOG, BackgroundCompiler, Slowness
from hulldown_core.text import msg

POLL_MS: Final = 1000
REASONS: Final = {
    Slowness.COMPILING: msg("Games are slower for a few minutes, while the rules are being compiled."),
    Slowness.NO_COMPILER: msg(
        "Games are slower, because there is no C compiler to compile the rules. “Getting started”, in the manual,"
        " says how to get one."
    ),
    Slowness.FAILED: msg("The rules did not compile, so games are slower. The reason is in {file}.", file=str(LOG)),
    Slowness.SWITCHED_OFF: msg("Games are slower, because HULLDOWN_BUILD=source has switched compiling off."),
    Slowness.INSTALLED_AS_SOURCE: msg(
        "Games are slower, because this copy of Hulldown was built without compiling the rules."
    ),
}

compiler = BackgroundCompiler()  # one for the application, since it outlasts any page


class SlowNotice(QFrame):
    """Hidden while games run at full speed."""

    compiled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._reason = label(wrap=True)
        self.setLayout(row(self._reason, margin=6))
        self.hide()
        self._slowness: Slowness | None = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._update)

    def check(self) -> None:
        """Also starts compiling, if that has become possible."""
        compiler.start()
        self._update()

    def _update(self) -> None:
        was_slow, self._slowness = self._slowness, compiler.slowness()
        self.setVisible(self._slowness is not None)
        if self._slowness:
            self._reason.setText(words(REASONS[self._slowness]))
            self._timer.start()
        else:
            self._timer.stop()
            if was_slow:
                self.compiled.emit()
