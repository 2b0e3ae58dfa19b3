"""The odds of any shot, with no table."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QListWidget, QListWidgetItem, QWidget

from hulldown_app.sandbox.skirmish.forecast_card import ForecastCard
from hulldown_app.widgets.controls import STRETCH, column, form, frame, label, row, scrolling, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.catalog import ANY_NATION, Catalog
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.pools import Circumstances
from hulldown_core.skirmish.staged_positions import Combatant, staged_shot
from hulldown_core.skirmish.wording import card_text

MAX_CARDS = 10


class _CombatantForm(QWidget):
    def __init__(self, heading: str, catalog: Catalog, changed: Callable[[], None]) -> None:
        super().__init__()
        self._catalog = catalog
        self._changed = changed
        self.type = ChoiceField(((tank.id, tank.name) for tank in catalog.tanks), lambda _: self._type_changed())
        self.speed = NumberField(0, 4, lambda _: changed())
        self.speed.setSpecialValueText(tr("Stationary"))
        self.damage = NumberField(0, 30, lambda _: changed())
        self.friend = switch(tr("A friend is within close range"), lambda _: changed())
        self.cards = QListWidget()
        self.cards.setAccessibleName(tr("Crew and upgrades"))
        self.cards.itemChanged.connect(self._card_ticked)
        fields = form((tr("Tank"), self.type), (tr("Speed"), self.speed), (tr("Damage"), self.damage))
        self.setLayout(column(label(heading, "title"), fields, self.friend, self.cards))
        self.list_cards()

    def list_cards(self) -> None:
        """Offers the cards that this type of tank may take, and keeps their ticks."""
        ticked = self._ticked_cards()
        tank = self._catalog.tank(self.type.chosen)
        assert tank is not None
        with QSignalBlocker(self.cards):
            self.cards.clear()
            for card in sorted(self._catalog.cards, key=lambda card: words(card.name)):
                if card.nation in (tank.nation, ANY_NATION) and card.goes_on(tank):
                    item = QListWidgetItem(words(card.name), self.cards)
                    item.setData(Qt.ItemDataRole.UserRole, card.id)
                    item.setToolTip(tooltip(words(card_text(card, self._catalog))))
                    item.setCheckState(Qt.CheckState.Checked if card.id in ticked else Qt.CheckState.Unchecked)

    def _ticked_cards(self) -> tuple[str, ...]:
        items = map(self.cards.item, range(self.cards.count()))
        ticked = [item for item in items if item.checkState() == Qt.CheckState.Checked]
        return tuple(item.data(Qt.ItemDataRole.UserRole) for item in ticked)

    def _card_ticked(self, item: QListWidgetItem) -> None:
        if len(self._ticked_cards()) > MAX_CARDS:
            item.setCheckState(Qt.CheckState.Unchecked)
        self._changed()

    def _type_changed(self) -> None:
        self.list_cards()
        self._changed()

    @property
    def combatant(self) -> Combatant:
        return Combatant(
            self.type.chosen,
            self._ticked_cards(),
            int(self.speed.amount),
            int(self.damage.amount),
            self.friend.isChecked(),
        )


class Calculator(QDialog):
    """Two tanks and the circumstances of a shot, with its dice and odds."""

    def __init__(self, parent: QWidget, catalog: Catalog) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Odds calculator"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._catalog = catalog
        self.shooter = _CombatantForm(tr("Shooter"), catalog, self._calculate)
        self.target = _CombatantForm(tr("Target"), catalog, self._calculate)
        first = catalog.tanks[0]
        enemies = (tank for tank in catalog.tanks if tank.nation != first.nation)
        self.target.type.display(next(enemies, first).id)
        self.target.list_cards()
        self.cover = self._switch(tr("Cover"))
        self.close_range = self._switch(tr("Close range"))
        self.side_shot = self._switch(tr("Side shot"))
        self.friend_has_shot = self._switch(tr("A friend nearby has shot at it"))
        self.boxed = self._switch(tr("As the boxed game is played"))
        self.odds = ForecastCard()
        shot = column(
            label(tr("The shot"), "title"),
            row(self.cover, self.close_range, self.side_shot),
            self.friend_has_shot,
            self.boxed,
            self.odds,
            STRETCH,
        )
        self.setLayout(row(self.shooter, self.target, scrolling(frame(shot), 420), margin=14, spacing=16))
        self.resize(1000, 560)
        self._calculate()

    def _switch(self, name: str) -> QCheckBox:
        return switch(name, lambda _: self._calculate())

    def _calculate(self) -> None:
        circumstances = Circumstances(
            cover=self.cover.isChecked(),
            close_range=self.close_range.isChecked(),
            side_shot=self.side_shot.isChecked(),
            friend_has_shot=self.friend_has_shot.isChecked(),
        )
        shooter = self.shooter.combatant
        shooter = shooter._replace(friend_near=shooter.friend_near or circumstances.friend_has_shot)
        rules = HouseRules().played_as_boxed(self.boxed.isChecked())
        aim = staged_shot(shooter, self.target.combatant, circumstances, rules, self._catalog)
        title = tr("{shooter} at {target}", shooter=aim.shooter.kit.type.name, target=aim.target.kit.type.name)
        self.odds.explain(title, "", aim)
