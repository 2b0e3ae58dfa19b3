"""Setting up any position by hand, to play on from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLayout, QWidget

import hulldown_scenarios
from hulldown_app.canvas.select_tool import SelectTool
from hulldown_app.canvas.table_view import TableView
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import (
    STRETCH,
    Placeholder,
    column,
    dialog_buttons,
    form,
    frame,
    label,
    row,
    scrolling,
)
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.checks.skirmish import table_issues
from hulldown_core.documents.effects import Phase
from hulldown_core.documents.scenario import Posed
from hulldown_core.documents.skirmish import Placement
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.scene import scene_of, tank_sprite
from hulldown_core.skirmish.staged_positions import as_scenario
from hulldown_core.skirmish.wording import phase_name

MAX_FAULTS = 3


class PositionEditor(QDialog):
    """A table on which anything may be dragged anywhere. `scenario` is the result."""

    def __init__(self, parent: QWidget, position: Position) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Set up by hand"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.scenario = as_scenario(position)
        self.view = TableView()
        self.tool = SelectTool(self.view, locks=lambda: dict.fromkeys(self.scenario.things, False))
        self.view.tool = self.tool
        self.tool.dropped.connect(self._drop)
        self.tool.selected.connect(self._show_tank)
        phases: tuple[Phase, ...] = ("movement", "shooting")
        self.phase = ChoiceField(((phase, phase_name(phase)) for phase in phases), self._set_phase)
        self.phase.display(self.scenario.first_phase)
        self._tank_form = Placeholder()
        self._faults = label(role="error", wrap=True)
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel)
        self.play = buttons.addButton(tr("Play from here"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.play.setProperty("role", "primary")
        about = label(
            tr(
                "Drag tanks and terrain anywhere. A new game starts from here, at turn 1, with every card unspent."
                " The scenario is not changed."
            ),
            "muted",
            wrap=True,
        )
        side = column(
            about,
            form((tr("Start with"), self.phase)),
            scrolling(frame(column(self._tank_form, STRETCH))),
            self._faults,
            buttons,
            margin=12,
        )
        self.setLayout(row(self.view, frame(side, width=320), spacing=0, grow=0))
        self.resize(1000, 660)
        self._refresh()
        self._show_tank()

    def _set_phase(self, phase: Phase) -> None:
        self.scenario = self.scenario.changed(first_phase=phase)
        self._show_tank()

    def _drop(self, poses: dict[str, Pose]) -> None:
        for name, pose in poses.items():
            self._put(name, self.scenario.things[name].moved_to(pose))

    def _put(self, name: str, thing: Posed) -> None:
        self.scenario = self.scenario.with_thing(name, thing)
        self._refresh()

    def _refresh(self) -> None:
        catalog = hulldown_scenarios.catalog()
        position = position_of(self.scenario, catalog)
        scene = scene_of(position)
        # A wheeled tank leaves no wreck, but must still be there to click on.
        drawn = {sprite.id for sprite in scene.sprites}
        gone = [tank_sprite(position, tank)._replace(drawing=[]) for tank in position.tanks if tank.id not in drawn]
        self.view.display(scene._replace(sprites=scene.sprites + gone))
        faults = [issue for issue in table_issues(self.scenario, catalog) if issue.severity == "error"]
        self.tool.flagged = {name: theme.ERROR for issue in faults for name in issue.culprits}
        self._faults.setText("\n".join(words(issue.message) for issue in faults[:MAX_FAULTS]))

    def _show_tank(self) -> None:
        name = self.tool.selection[0] if len(self.tool.selection) == 1 else ""
        placement = self.scenario.things.get(name)
        if not isinstance(placement, Placement):
            self._tank_form.hold(label(tr("Click a tank to set its speed, damage and criticals."), wrap=True))
            return
        self._tank_form.hold(self._make_tank_form(name, placement))

    def _make_tank_form(self, name: str, placement: Placement) -> QLayout:
        catalog = hulldown_scenarios.catalog().under(self.scenario.catalog)
        tank = next(tank for tank in position_of(self.scenario, catalog).tanks if tank.id == name)

        def current() -> Posed:
            return self.scenario.things[name]

        def set_criticals(_: bool) -> None:
            ticked = [critical for critical, box in boxes.items() if box.isChecked()]
            self._put(name, current().changed(criticals=ticked))

        speed = NumberField(0, 4, lambda n: self._put(name, current().changed(speed=int(n))))
        speed.display(placement.speed)
        speed.setEnabled(self.scenario.first_phase == "shooting")
        damage = NumberField(0, tank.kit.hull, lambda n: self._put(name, current().changed(damage=int(n))))
        damage.display(placement.damage)
        boxes: dict[str, QCheckBox] = {}
        for critical in catalog.criticals:
            if critical.repairable:
                boxes[critical.id] = switch(words(critical.name), set_criticals, critical.id in placement.criticals)
        wrecked = switch(tr("Wrecked"), lambda on: self._put(name, current().changed(wrecked=on)), placement.wrecked)
        return column(
            label(words(tank.label), "title", wrap=True),
            form((tr("Speed"), speed), (tr("Damage"), damage)),
            wrecked,
            label(tr("Criticals"), "heading"),
            *boxes.values(),
        )
