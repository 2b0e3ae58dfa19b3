"""The sandbox of the flick game."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import Tool
from hulldown_app.sandbox.flick.aim_card import AimCard, Intent
from hulldown_app.sandbox.flick.gestures import TileGhost, on_turret, paint_aim, pulled
from hulldown_app.sandbox.flick.player_list import hand_of, players
from hulldown_app.sandbox.flick.replay import Replay, ReplayPanel
from hulldown_app.sandbox.live_game import LiveGame
from hulldown_app.sandbox.page import SandboxPage
from hulldown_app.sandbox.prompt_card import Choice, dice_row
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import Placeholder, frame, label, row, tooltip
from hulldown_app.widgets.fields import switch
from hulldown_app.widgets.language import tr
from hulldown_core.bots.hints import Hint
from hulldown_core.flick import hands
from hulldown_core.flick.game import move_key, shot_key
from hulldown_core.flick.pointer_help import target_in_line
from hulldown_core.flick.position import Duel, Position, Tank
from hulldown_core.flick.referee import rule
from hulldown_core.flick.scene import scene_of
from hulldown_core.flick.shooting import targets
from hulldown_core.geometry import Point, Pose, holds
from hulldown_core.match import Decision, Flick, Placing, State
from hulldown_core.physics.report import FlickReport


class FlickSandbox(SandboxPage):
    def __init__(self, playing: LiveGame) -> None:
        super().__init__(playing)
        self.steering: TileGhost | None = None
        self._wound: Intent | None = None  # a flick already made, which waits for its dice
        self._practised: Intent | None = None
        self._seen: State[Position] | None = None
        self._had_ghost = False
        self.view.tool = _FlickPointer(self)
        self.ask_routine.hide()
        self.practice = switch(tr("Practice shots"), lambda _: self.refresh())
        self.practice.setToolTip(
            tooltip(tr("Flick any turret with no dice. The referee rules on it, and the game stays as it was."))
        )
        self.extras.addWidget(self.practice)
        self.aiming = AimCard()
        self.aiming.aimed.connect(self.view.update)
        self.projector = ReplayPanel(self.view)
        self.projector.finished.connect(self.refresh)
        self._dice = Placeholder()
        for part in (self.aiming, self._dice, self.projector):
            self.insight.addWidget(part)

    @property
    def position(self) -> Position:
        position: Position = self.playing.record.state.position
        return position

    @property
    def choosing(self) -> bool:
        prompt = self.playing.prompt
        return (
            isinstance(prompt, Decision)
            and prompt.topic == "action"
            and not (self.practice.isChecked() or self.playing.bots_turn)
        )

    def flickable(self) -> list[Tank]:
        prompt, position = self.playing.prompt, self.position
        if self.practice.isChecked():
            return position.active
        if isinstance(prompt, Flick) and not self.playing.bots_turn:
            return [position.tanks[prompt.tank]]
        return position.tanks_of(prompt.side) if isinstance(prompt, Decision) and self.choosing else []

    def refresh(self) -> None:
        """A flick that has just been played, or stepped forward over, is watched before its result is shown."""
        record, prompt = self.playing.record, self.playing.prompt
        wound = self._wound
        if isinstance(prompt, Flick) or self.choosing:
            self._wound = None
        if (
            wound
            and isinstance(prompt, Flick)
            and (prompt.tank, wound.target) == (wound.tank.number, self._duel().target)
        ):
            self.release(wound)
            return
        seen, self._seen = self._seen, record.state
        if seen is not record.state:
            # The flick of the latest action, if it had one.
            flicks = (i for i in reversed(range(record.cursor)) if isinstance(record.answers[i], FlickReport))
            latest = next((i for i in flicks if record.states[i].position.actions == self.position.actions), None)
            self.projector.load(None if latest is None else _reel(record.states[latest], record.answers[latest]))
            if latest is not None and any(state is seen for state in record.states[: latest + 1]):
                self._watch()
                return
        super().refresh()

    def _watch(self) -> None:
        self.steering = None
        self.thinking.stop()
        self.aiming.intend(None)
        self.card.ask(
            tr("Flick"),
            theme.ACCENT,
            tr("The token is on its way…"),
            [Choice(tr("Skip"), self.projector.stop, default=True)],
        )
        self.projector.play()

    def _duel(self) -> Duel:
        assert self.position.duel is not None
        return self.position.duel

    def show_position(self) -> None:
        position, prompt = self.position, self.playing.prompt
        self.projector.rest()
        self.view.lift({})
        self.view.display(scene_of(position))
        self.standing.hold(players(self.playing, self.liveries, self._rehand))
        self._dice.hold(
            frame(_duel_dice(position.duel), "card") if position.duel and position.duel.difficulty else None
        )
        self._dice.setVisible(self._dice.content is not None)
        self.steering = None
        asked = not (self.practice.isChecked() or self.playing.bots_turn)
        if isinstance(prompt, Placing) and prompt.tank is not None and asked:
            self._steer(position.tanks[prompt.tank], prompt.default if isinstance(prompt.default, Pose) else None)
        tanks = self.flickable()
        if isinstance(prompt, Flick) and asked:
            self.intend(tanks[0], self._duel().target)
        elif self.practice.isChecked() and self._practised and self._practised.position is position:
            self.intend(self._practised.tank, self._practised.target, self._practised.aim)
        else:
            self.select(tanks[0] if tanks else None)

    def show_prompt(self) -> None:
        prompt, steering = self.playing.prompt, self.steering
        self._had_ghost = bool(steering and steering.ghost)
        pull = tr("Pull a turret back and let go to flick it.")
        flick = Choice(tr("Flick as aimed"), self._flick_as_aimed, default=True)
        if self.practice.isChecked():
            choices = [flick] if self.aiming.intent else []
            self.card.ask(
                tr("Practice shots"), theme.ACCENT, tr("Flick any turret."), choices, [label(pull, "muted", wrap=True)]
            )
        elif isinstance(prompt, Flick):
            self.ask(prompt.side, prompt.question, [flick], label(pull, "muted", wrap=True))
        elif isinstance(prompt, Placing | Decision) and steering and steering.ghost:
            deploying = steering.tank.status == "waiting"
            choices = [Choice(tr("Place it here") if deploying else tr("Make this move"), self._confirm, default=True)]
            choices += [] if deploying else [Choice(tr("Put it back"), steering.put_back)]
            hint = tr("Drag it, or click where it should go. Turn it by its round handle, or with Q and E.")
            self.ask(prompt.side, prompt.question, choices, label(hint, "muted", wrap=True))
        elif isinstance(prompt, Placing | Decision) and steering:
            hint = tr(
                "To shoot, pull a turret back and let go; or click a target and roll first. To move, drag a tile."
            )
            choices = [Choice(tr("Roll to shoot"), self._declare, default=True)] if self.aiming.intent else []
            choices.append(Choice(tr("Stay here"), self._confirm))
            self.ask(prompt.side, prompt.question, choices, label(hint, "muted", wrap=True))
        else:
            super().show_prompt()

    def show_hint(self, hint: Hint) -> None:
        if hint.tank is None or self.practice.isChecked():
            return
        tank = self.position.tanks[hint.tank]
        if self.choosing:
            self.select(tank)
        if hint.target:
            self.intend(tank, hint.target, hint.aim)
        elif self.steering and hint.pose:
            self.steering.suggest(hint.pose)
        self.show_prompt()

    def select(self, tank: Tank | None) -> None:
        """Makes it the tank that the keys, the fields and a click on a target act with."""
        if tank and self.choosing:
            self._steer(tank, None)
        target = tank and target_in_line(self.position, tank, tank.pose.heading)
        if tank and target:
            self.intend(tank, target)
        else:
            self.aiming.intend(None)

    def intend(self, tank: Tank, target: str, aim: hands.FlickAim | None = None) -> None:
        position = self.position
        intent = Intent(
            position,
            tank,
            target,
            aim or hands.straight_at(position, tank, target),
            hand_of(self.playing, tank.side),
            self.choosing,
        )
        free = self.choosing or self.practice.isChecked()
        self.aiming.intend(intent, self.flickable(), targets(position, tank) if free else [target], self._retarget)

    def _retarget(self, tank: Tank, target: str | None) -> None:
        if target:
            self.intend(tank, target)
        else:
            self.select(tank)
            self.show_prompt()

    def _rehand(self) -> None:
        if intent := self.aiming.intent:
            self.intend(intent.tank, intent.target, intent.aim)

    def _steer(self, tank: Tank, ghost: Pose | None) -> None:
        self.view.lift({})
        self.steering = TileGhost(self.view, self.position, tank, ghost)
        self.steering.moved.connect(self._ghost_moved)

    def _ghost_moved(self, reason: str) -> None:
        if self.steering and self._had_ghost != bool(self.steering.ghost):
            self.aiming.setVisible(not self.steering.ghost and self.aiming.intent is not None)
            self.show_prompt()
        self.card.refuse(reason)

    def _confirm(self) -> None:
        if steering := self.steering:
            if self.choosing:
                self.playing.record.answer(move_key(steering.tank))
            self.answer(steering.ghost or steering.tank.pose)

    def _declare(self) -> None:
        if intent := self.aiming.intent:
            self.answer(shot_key(intent.tank, intent.target))

    def _flick_as_aimed(self) -> None:
        if self.aiming.intent:
            self.release(self.aiming.intent)

    def release(self, intent: Intent) -> None:
        position, tank = self.position, intent.tank
        if self.choosing:
            self._wound = intent
            self.answer(shot_key(tank, intent.target))
        elif self.practice.isChecked():
            self._practised = intent
            report, film = hands.play(position, tank, intent.hand.flick(intent.aim, Random()))
            self.projector.load(Replay(position, film, rule(position, tank, intent.target, report)))
            self._watch()
        else:
            self.answer(
                hands.play(position, tank, intent.hand.flick(intent.aim, self.playing.record.random("hand")))[0]
            )


def _reel(state: State[Position], report: object) -> Replay:
    """The ruling comes from the recorded outcome; only the pictures are played again."""
    position, duel = state.position, state.position.duel
    assert duel is not None and isinstance(report, FlickReport)
    tank = position.tanks[duel.shooter]
    _, film = hands.play(position, tank, hands.FlickAim(report.heading, report.speed))
    return Replay(position, film, rule(position, tank, duel.target, report))


def _duel_dice(duel: Duel) -> QLayout:
    line = row(label(tr("Difficulty"), "muted"), dice_row([duel.difficulty or 1], [theme.NIGHT]), margin=8)
    if duel.roll and duel.difficulty:
        passed = duel.roll >= duel.difficulty
        line.addWidget(label(tr("Roll"), "muted"))
        line.addWidget(dice_row([duel.roll], [theme.GOOD if passed else theme.ERROR]))
        line.addWidget(label(tr("Enough to shoot") if passed else tr("Too low: no shot"), "strong"))
    line.addStretch(1)
    return line


class _FlickPointer(Tool):
    def __init__(self, table: FlickSandbox) -> None:
        self._table = table
        self._pulling: Tank | None = None
        self._taut = False

    def press(self, point: Point) -> bool:
        table = self._table
        if table.projector.time is not None:
            table.projector.stop()
            return True
        steering = table.steering
        if steering and steering.ghost:
            return steering.press(point)
        for tank in table.flickable():
            if on_turret(table.view, table.position, tank, point):
                self._choose(tank)
                self._pulling, self._taut = tank, False
                return True
        if steering and steering.press(point):
            return True
        for tank in table.flickable() if table.choosing else ():
            if holds(tank.shape, point):
                self._choose(tank)
                return bool(table.steering and table.steering.press(point))
        return False

    def _choose(self, tank: Tank) -> None:
        table = self._table
        if not (table.aiming.intent and table.aiming.intent.tank == tank):
            table.select(tank)
            table.show_prompt()

    def drag(self, point: Point, precise: bool) -> None:
        table, tank = self._table, self._pulling
        if tank is None:
            if table.steering:
                table.steering.drag(point, precise)
            return
        aim, intent = pulled(table.view, tank, point), table.aiming.intent
        self._taut = aim is not None and intent is not None
        if aim and intent:
            free = table.choosing or table.practice.isChecked()
            table.intend(tank, (free and target_in_line(table.position, tank, aim.heading)) or intent.target, aim)

    def release(self, point: Point) -> None:
        table, taut = self._table, self._taut
        self._pulling, self._taut = None, False
        if table.steering:
            table.steering.let_go()
        if taut and table.aiming.intent:
            table.release(table.aiming.intent)

    def click(self, point: Point) -> None:
        table = self._table
        sprite, intent, steering = table.view.sprite_at(point), table.aiming.intent, table.steering
        aiming = intent and not (steering and steering.ghost) and (table.choosing or table.practice.isChecked())
        if intent and aiming and sprite and sprite.id in targets(table.position, intent.tank):
            table.intend(intent.tank, sprite.id)
        elif steering:
            steering.click(point)

    def key(self, key: int, precise: bool) -> bool:
        if key == Qt.Key.Key_Escape and self._pulling:
            self._pulling, self._taut = None, False
            return True
        return bool(
            self._table.steering and self._table.projector.time is None and self._table.steering.key(key, precise)
        )

    def paint(self, overlay: Overlay) -> None:
        table = self._table
        table.projector.paint(overlay)
        if table.projector.time is not None:
            return
        steering, intent = table.steering, table.aiming.intent
        if steering and not self._taut:
            steering.paint(overlay)
        if intent and not (steering and steering.ghost):
            if sprite := table.view.sprite(intent.target):
                overlay.outline(sprite.pose.place(sprite.outline), theme.ERROR, 2, dashed=True)
            if self._taut or not table.choosing:
                paint_aim(overlay, table.view, table.position, intent.tank, intent.aim, intent.hand, self._taut)
