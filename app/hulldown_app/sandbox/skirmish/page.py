"""The sandbox of the skirmish game."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import Tool
from hulldown_app.sandbox.live_game import LiveGame
from hulldown_app.sandbox.page import SandboxPage
from hulldown_app.sandbox.prompt_card import Choice, dice_row
from hulldown_app.sandbox.skirmish.forecast_card import ForecastCard
from hulldown_app.sandbox.skirmish.initiative_track import details, track
from hulldown_app.sandbox.skirmish.move_tool import MoveTool
from hulldown_app.sandbox.skirmish.position_editor import PositionEditor
from hulldown_app.sandbox.skirmish.sight_lines import SightLines
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.hints import Hint
from hulldown_core.geometry import Point, Pose, gap_to_point
from hulldown_core.match import Decision, End, Placing
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.position import Position, Shot, Tank
from hulldown_core.skirmish.scene import scene_of


class SkirmishSandbox(SandboxPage):
    def __init__(self, playing: LiveGame) -> None:
        super().__init__(playing)
        self.driving: MoveTool | None = None
        self.sighting: SightLines | None = None
        self._pointed: int | None = None
        self._viewpoint: int | None = None
        self._had_ghost = False
        self.view.tool = _SkirmishPointer(self)
        self.odds = ForecastCard()
        self._dice = Placeholder()
        self.insight.addWidget(self._dice)
        self.insight.addWidget(self.odds)
        self.extras.addWidget(button(tr("Set up by hand…"), self._set_up))
        # The lines follow a drag at once; the words and the odds wait for it to pause.
        self._paused = QTimer(self, singleShot=True, interval=120)
        self._paused.timeout.connect(self._explain)

    @property
    def position(self) -> Position:
        position: Position = self.playing.record.state.position
        return position

    @property
    def acting(self) -> int | None:
        prompt = self.playing.prompt
        return prompt.tank if isinstance(prompt, Placing | Decision) else None

    def show_position(self) -> None:
        position, prompt = self.position, self.playing.prompt
        self.view.lift({})
        self.view.display(scene_of(position))
        self.standing.hold(track(position, self.liveries, isinstance(prompt, End)))
        self.driving = (
            MoveTool(self.view, position, prompt)
            if isinstance(prompt, Placing) and not self.playing.bots_turn
            else None
        )
        if self.driving:
            self.driving.moved.connect(self._ghost_moved)
            self.driving.objected.connect(self.card.refuse)
        self._dice.hold(frame(self._shot(position.shot), "card") if position.shot and position.shot.attack else None)
        self._dice.setVisible(self._dice.content is not None)
        self._pointed = self._viewpoint = None
        if isinstance(prompt, Decision) and prompt.topic == "target":
            self.point_at_option(prompt.default)
        elif isinstance(prompt, Decision) and prompt.topic in ("reroll", "cancel") and position.shot:
            self._viewpoint = position.shot.shooter
            self.point_at(position.tanks[position.shot.target])
        else:
            self.point_at(None)

    def show_prompt(self) -> None:
        prompt = self.playing.prompt
        if not (isinstance(prompt, Placing) and self.driving):
            super().show_prompt()
            return
        driving = self.driving
        self._had_ghost = driving.ghost is not None
        if prompt.decline is None:
            choices = [Choice(tr("Place it here"), self._confirm, default=True)]
        elif driving.ghost is None:
            choices = [Choice(words(prompt.decline.label), partial(self.answer, prompt.decline.key), default=True)]
        else:
            choices = [
                Choice(tr("Make this move"), self._confirm, default=True),
                Choice(tr("Put it back"), driving.put_back),
            ]
        hint = tr("Drag it, or click where it should go. Turn it by its round handle, or with Q and E.")
        self.ask(prompt.side, prompt.question, choices + self._reorderings(), label(hint, "muted", wrap=True))

    def show_hint(self, hint: Hint) -> None:
        if self.driving and hint.pose:
            self.driving.suggest(hint.pose)

    def choices(self, decision: Decision) -> list[Choice]:
        return super().choices(decision) + self._reorderings()

    def _reorderings(self) -> list[Choice]:
        """The owner chooses among tied tanks (4.2). The first was taken for granted, so offer the others here."""
        tie, record = self.playing.taken_for_granted(), self.playing.record
        if tie is None or tie.topic != "order":
            return []
        others = [option for option in tie.options if option.key != record.answers[record.cursor - 1]]
        return [
            Choice(tr("Let {tank} go first", tank=text), partial(self.playing.answer_instead, key))
            for key, text in others
        ]

    def _confirm(self) -> None:
        if self.driving and self.driving.ghost:
            self.answer(self.driving.ghost)

    def _ghost_moved(self) -> None:
        if self.driving and self._had_ghost != (self.driving.ghost is not None):
            self.show_prompt()
        self._sight()
        self._paused.start()

    def _set_up(self) -> None:
        dialog = PositionEditor(self, self.position)
        dialog.accepted.connect(lambda: self.playing.restart(dialog.scenario, self.playing.record.seed))
        dialog.open()

    def point_at_option(self, key: str) -> None:
        if tank := next((tank for tank in self.position.active if tank_key(tank) == key), None):
            self.point_at(tank)

    def point_at(self, tank: Tank | None) -> None:
        """What was last pointed at stays explained, so that the pointer is free to go and read it."""
        if tank is None or tank.number != self._pointed:
            self._pointed = tank and tank.number
            self._sight()
            self._explain()

    def click(self, tank: Tank) -> None:
        """A click answers with the tank if that is an option, and otherwise looks from it."""
        prompt = self.playing.prompt
        options = prompt.options if isinstance(prompt, Decision) and not self.playing.bots_turn else ()
        if any(option.key == tank_key(tank) for option in options):
            self.answer(tank_key(tank))
        else:
            self._viewpoint = tank.number
            self._pointed = None
            self.point_at(tank)

    def _sight(self) -> None:
        position = self.driving.as_if_placed() if self.driving else self.position
        viewpoint = self.acting if self._viewpoint is None else self._viewpoint
        self.sighting = None
        if viewpoint is not None and self._pointed is not None:
            shooter, target = position.tanks[viewpoint], position.tanks[self._pointed]
            if shooter.status == "active" and shooter.side != target.side:
                self.sighting = SightLines.of(position, shooter, target)
        self.view.update()

    def _explain(self) -> None:
        if sighting := self.sighting:
            title = tr("{shooter} at {target}", shooter=sighting.aim.shooter.label, target=sighting.aim.target.label)
            self.odds.explain(title, sighting.ruling(), sighting.aim if sighting.can_shoot else None)
        elif self._pointed is not None:
            tank = self.position.tanks[self._pointed]
            self.odds.explain(words(tank.label), details(self.position, tank))
        else:
            hint = tr(
                "Point at an enemy to see the sight lines, the dice and the odds. Click a tank to look from it instead."
            )
            self.odds.explain(tr("Sight and odds"), hint)

    def _shot(self, shot: Shot) -> QLayout:
        tanks = self.position.tanks
        title = tr(
            "Latest shot: {shooter} at {target}", shooter=tanks[shot.shooter].label, target=tanks[shot.target].label
        )
        lines = column(label(title, "strong", wrap=True), margin=8, spacing=4)
        hit = 5 if shot.fours_miss else 4
        attack = [theme.ERROR if face == 6 else theme.WARNING if face >= hit else None for face in shot.attack]
        defence = [theme.FOCUS if face >= 4 else None for face in shot.defence]
        for name, faces, colours in ((tr("Attack"), shot.attack, attack), (tr("Defence"), shot.defence, defence)):
            if faces:
                caption = label(name, "muted")
                caption.setFixedWidth(64)
                lines.addLayout(row(caption, dice_row(faces, colours), STRETCH))
        return lines


class _SkirmishPointer(Tool):
    """Gives the ghost the first refusal of each gesture; what is left points at tanks and clicks on them."""

    def __init__(self, table: SkirmishSandbox) -> None:
        self._table = table

    def _tank_at(self, point: Point) -> Tank | None:
        near = (
            tank for tank in self._table.position.active if gap_to_point(tank.hull, point) * self._table.view.scale <= 3
        )
        return next(near, None)

    def press(self, point: Point) -> bool:
        return bool(self._table.driving and self._table.driving.press(point))

    def drag(self, point: Point, precise: bool) -> None:
        if self._table.driving:
            self._table.driving.drag(point, precise)

    def release(self, point: Point) -> None:
        if self._table.driving:
            self._table.driving.release(point)

    def click(self, point: Point) -> None:
        if tank := self._tank_at(point):
            self._table.click(tank)
        elif self._table.driving:
            self._table.driving.click(point)

    def hover(self, point: Point | None) -> None:
        if (
            point
            and (tank := self._tank_at(point))
            and not (self._table.sighting and tank.number == self._table.acting)
        ):
            self._table.point_at(tank)

    def key(self, key: int, precise: bool) -> bool:
        return bool(self._table.driving and self._table.driving.key(key, precise))

    def paint(self, overlay: Overlay) -> None:
        table = self._table
        if table.sighting:
            table.sighting.paint(overlay)
        if table.driving:
            table.driving.paint(overlay)
        elif table.acting is not None:
            overlay.outline(table.position.tanks[table.acting].hull.points, theme.FOCUS, 2)
        position = table.driving.as_if_placed() if table.driving else table.position
        for tank in position.active if position.turn else ():
            marks = f"♥ {tank.hull_left}" + f"  » {tank.speed}" * bool(tank.speed) + "  ⚠" * len(tank.kit.repairable)
            aside = Pose(tank.hull.east, tank.pose.y)
            width = overlay.painter.fontMetrics().horizontalAdvance(marks) / 2 + 8
            overlay.tag(aside.ahead(width / table.view.scale), marks, theme.NIGHT if tank.hull_left else theme.ERROR)
