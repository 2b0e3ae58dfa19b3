"""Setting up any position by hand, to play on from."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLayout, QWidget

import hulldown_scenarios
from hulldown_app.canvas.table_view import TableView
from hulldown_app.sandbox.skirmish.forecast_card import ForecastCard
from hulldown_app.sandbox.skirmish.sighting_tool import SightingTool
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import (
    STRETCH,
    Placeholder,
    button,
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
ODDS_DELAY_MS = 100


class PositionEditor(QDialog):
    """A table on which anything may be dragged anywhere, with the sight and the odds that follow."""

    trial_wanted = Signal(object)  # a scenario, to play beside the game
    replacement_wanted = Signal(object)  # or in its place

    def __init__(self, parent: QWidget, position: Position) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Set up by hand"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.scenario = as_scenario(position)
        self.view = TableView()
        self.tool = SightingTool(self.view, locks=lambda: dict.fromkeys(self.scenario.things, False))
        self.view.tool = self.tool
        self.tool.dropped.connect(self._drop)
        self.tool.dragging.connect(self._follow_drag)
        self.tool.selected.connect(self._show_tank)
        self.odds = ForecastCard()
        # The lines follow a drag at once, and the odds some ten times a second.
        self._odds_timer = QTimer(self, singleShot=True, interval=ODDS_DELAY_MS)
        self._odds_timer.timeout.connect(self._show_odds)
        self.tool.sighted.connect(lambda: self._odds_timer.isActive() or self._odds_timer.start())
        phases: tuple[Phase, ...] = ("movement", "shooting")
        self.phase = ChoiceField(((phase, phase_name(phase)) for phase in phases), self._set_phase)
        self.phase.display(self.scenario.first_phase)
        self._tank_form = Placeholder()
        self._faults = label(role="error", wrap=True)
        self.play = button(
            tr("Try it in a new tab"), self._try_out, "primary", tr("Your game stays as it is, in its own tab.")
        )
        replace = button(tr("Play from here"), self._replace_game, tip=tr("In place of your game, which Home keeps."))
        self.play.setDefault(True)
        about = tr("Drag tanks and terrain anywhere. Play starts again at turn 1, with every card unspent.")
        left = column(
            label(about, "muted", wrap=True),
            form((tr("Start with"), self.phase)),
            scrolling(frame(column(self._tank_form, STRETCH))),
            self._faults,
            margin=12,
            grow=2,
        )
        buttons = row(replace, dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel))
        right = column(scrolling(frame(column(self.odds, STRETCH))), self.play, buttons, margin=12, grow=0)
        self.setLayout(row(frame(left, width=260), self.view, frame(right, width=360), spacing=0, grow=1))
        self.resize(1240, 660)
        self._refresh()
        self._show_tank()
        self._show_odds()

    def _try_out(self) -> None:
        self.accept()
        self.trial_wanted.emit(self.scenario.changed(name=tr("Trial: {name}", name=self.scenario.name)))

    def _replace_game(self) -> None:
        self.accept()
        self.replacement_wanted.emit(self.scenario)

    def _follow_drag(self, poses: dict[str, Pose]) -> None:
        scenario = self.scenario
        for name, pose in poses.items():
            scenario = scenario.with_thing(name, scenario.things[name].moved_to(pose))
        self._look_at(position_of(scenario, hulldown_scenarios.catalog()))

    def _look_at(self, position: Position) -> None:
        if self.scenario.first_phase == "movement":  # which sets every speed afresh
            position = position.with_tanks(tank.changed(speed=0, moves=0) for tank in position.tanks)
        self.tool.look_at(position)

    def _show_odds(self) -> None:
        if self.tool.lines:
            self.odds.explain_sight(self.tool.lines)
        else:
            self.odds.explain(
                tr("Sight and odds"), tr("Click or drag a tank to see its shot. Point at an enemy to aim at that one.")
            )

    def _set_phase(self, phase: Phase) -> None:
        self.scenario = self.scenario.changed(first_phase=phase)
        self._refresh()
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
        self._look_at(position)
        scene = scene_of(position, catalog)
        # A wheeled tank leaves no wreck, but must still be there to click on.
        drawn = {sprite.id for sprite in scene.sprites}
        gone = [
            tank_sprite(position, tank, catalog)._replace(drawing=[]) for tank in position.tanks if tank.id not in drawn
        ]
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
