"""Suggesting a price for the tank or card that is being made."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

import hulldown_scenarios
from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets.controls import button, column, label, relabel, row, show_text
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.players import BotPlayer
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.prices import USUAL_GAMES, Price, priced_part, prices
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import Message, UserError


class PriceAdvice(QFrame):
    """It shows once its `button` is pressed, and goes when an edit could change the price."""

    def __init__(self, use: Callable[[int], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.price: Price | None = None
        self._entry: TankType | Card | None = None
        self._catalog = Catalog()
        self.job = Job(self)
        self.job.firmed.connect(self._show)
        tip = tr("Bots play it against the bundled tanks. The price that it has plays no part.")
        self.button = button(tr("Suggest a price"), self._start, tip=tip)
        self.figure = label(role="strong", wrap=True)
        self.use_button = button("", lambda: self.price and use(self.price.points))
        self.basis = label(role="muted", wrap=True)
        self.doubts = label(wrap=True)
        top = row(self.figure, self.use_button, grow=0)
        self.setLayout(column(top, self.doubts, self.basis, ProgressBar(self.job, self._stopped), margin=8, spacing=4))
        self.hide()

    def display(self, entry: TankType | Card, catalog: Catalog) -> None:
        if self._entry and priced_part(entry) != priced_part(self._entry):
            self._withdraw()
        self._entry = entry
        self._catalog = catalog
        self._offer()

    def _withdraw(self) -> None:
        self.job.cancel()
        self.price = None
        self.hide()

    def _start(self) -> None:
        finish_typing()
        entry, catalog = self._entry, self._catalog
        if entry is None:
            return

        def work(progress: Progress) -> Price | Message:
            try:
                with Workers(usual_jobs(), progress.tick) as workers:
                    bots = [BotPlayer(), BotPlayer()]
                    experiment = Experiment(hulldown_scenarios.catalog(), bots, USUAL_GAMES, 0, workers, progress)
                    for price in prices(entry, catalog, experiment):
                        progress.so_far = price
            except UserError as error:
                return error.message
            return price

        self.job.start(work, self._show)
        self._say(None, tr("Playing the first games…"))
        self.show()

    def _show(self, found: Price | Message) -> None:
        if isinstance(found, Message):
            self._say(None, tr("{effect:cap}", effect=found))
        elif not found.is_known:
            self._say(None, words(found.doubts[0].message))
        else:
            self._say(found, tr("So far: {price}", price=found.words) if self.job.busy else words(found.words))

    def _stopped(self) -> None:
        if self.price:
            self.figure.setText(tr("Stopped early: {price}", price=self.price.words))
        else:
            self.hide()

    def _say(self, price: Price | None, headline: str) -> None:
        self.price = price
        self.figure.setText(headline)
        show_text(self.basis, words(price.basis) if price else "")
        show_text(self.doubts, "\n".join(words(doubt.message) for doubt in price.doubts) if price else "")
        self._offer()

    def _offer(self) -> None:
        self.use_button.setVisible(self.price is not None)
        if self.price and self._entry:
            relabel(self.use_button, tr("Use {n}", n=self.price.points))
            self.use_button.setEnabled(self.price.points != self._entry.points)
