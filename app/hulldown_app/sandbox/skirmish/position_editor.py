"""Setting up any position by hand, to play on from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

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
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.effects import Phase
from hulldown_core.documents.scenario import Posed
from hulldown_core.documents.skirmish import Placement
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.scene import scene_of, tank_sprite
from hulldown_core.skirmish.staged_positions import as_scenario
from hulldown_core.skirmish.wording import phase_name


class PositionEditor(QDialog):
    def __init__(self, parent: QWidget, position: Position) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Set up by hand"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.scenario = as_scenario(position)
        self.view = TableView()
        self.tool = self.view.tool = SelectTool(self.view, lambda: dict.fromkeys(self.scenario.things, False))
        self.tool.dropped.connect(self._drop)
        self.tool.selected.connect(self._show_tank)
        phases: tuple[Phase, ...] = ("movement", "shooting")
        self.phase = ChoiceField(((phase, phase_name(phase)) for phase in phases), self._set_phase)
        self.phase.display(self.scenario.first_phase)
        self._tank = Placeholder()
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
            scrolling(frame(column(self._tank, STRETCH))),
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
        scenario = self.scenario.with_thing(name, thing)
        assert isinstance(scenario, SkirmishScenario)
        self.scenario = scenario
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
        self._faults.setText("\n".join(words(issue.message) for issue in faults[:3]))

    def _show_tank(self) -> None:
        name = self.tool.selection[0] if len(self.tool.selection) == 1 else ""
        placement = self.scenario.things.get(name)
        if not isinstance(placement, Placement):
            self._tank.hold(label(tr("Click a tank to set its speed, damage and criticals."), wrap=True))
            return
        catalog = hulldown_scenarios.catalog().under(self.scenario.catalog)
        tank = next(tank for tank in position_of(self.scenario, catalog).tanks if tank.id == name)

        def change(**fields: object) -> None:
            self._put(name, self.scenario.things[name].changed(**fields))

        speed = NumberField(0, 4, lambda n: change(speed=int(n)))
        speed.display(placement.speed)
        speed.setEnabled(self.scenario.first_phase == "shooting")
        damage = NumberField(0, tank.kit.hull, lambda n: change(damage=int(n)))
        damage.display(placement.damage)
        lasting = [critical for critical in catalog.criticals if critical.repairable]
        boxes: list[QCheckBox] = [
            switch(
                words(critical.name),
                lambda _: change(
                    criticals=[card.id for card, box in zip(lasting, boxes, strict=True) if box.isChecked()]
                ),
                critical.id in placement.criticals,
            )
            for critical in lasting
        ]
        wrecked = switch(tr("Wrecked"), lambda on: change(wrecked=on), placement.wrecked)
        fields = form((tr("Speed"), speed), (tr("Damage"), damage))
        self._tank.hold(
            column(
                label(words(tank.label), "title", wrap=True), fields, wrecked, label(tr("Criticals"), "heading"), *boxes
            )
        )
