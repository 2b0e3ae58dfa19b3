"""The sandbox of the flick game. `phases.py` has the map of what it can be doing."""

from random import Random
from typing import Self

from PySide6.QtWidgets import QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.flick.aim_card import AimCard, PlannedFlick
from hulldown_app.sandbox.flick.phases import (
    Choosing,
    Flicking,
    FlickPhase,
    PlacingTile,
    Practising,
    Waiting,
    Watching,
    due_flick,
    held_flick,
    next_phase,
)
from hulldown_app.sandbox.flick.player_list import player_list
from hulldown_app.sandbox.flick.pointer import FlickPointer
from hulldown_app.sandbox.flick.replay import Replay, ReplayPanel
from hulldown_app.sandbox.flick.tile_ghost import TileGhost
from hulldown_app.sandbox.page import SandboxPage, how_to_move
from hulldown_app.sandbox.prompt_card import Choice, dice_row, instructions
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import frame, label, row, tooltip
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
from hulldown_core.geometry import Pose


class FlickSandbox(SandboxPage):
    """Shows the present phase, and carries out what a player does in it."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self.phase: FlickPhase = Waiting()
        self._last_practice: PlannedFlick | None = None  # offered again, while the table is the same
        self.view.tool = FlickPointer(self)
        self.ask_routine.hide()
        self.practice = switch(tr("Practice shots"), lambda _: self.refresh())
        self.practice.setToolTip(
            tooltip(tr("Flick any turret with no dice. The referee rules on it, and the game stays as it was."))
        )
        self.extra_controls.addWidget(self.practice)
        self.aim_card = AimCard(tank_chosen=self.switch_to, target_chosen=self.aim_at)
        self.aim_card.aimed.connect(self.view.update)
        self.replay = ReplayPanel(self.view)
        self.replay.finished.connect(self.refresh)
        self.replay.showing_changed.connect(self.bot_turns.set_waiting)
        for card in (self.aim_card, self.latest_dice, self.replay):
            self.extra_cards.addWidget(card)

    @property
    def position(self) -> Position:
        position: Position = self.game.position
        return position

    @property
    def tile(self) -> TileGhost | None:
        return self.phase.tile if isinstance(self.phase, Choosing | PlacingTile) else None

    @property
    def moving(self) -> bool:
        return self.tile is not None and self.tile.ghost is not None

    @property
    def may_pick_target(self) -> bool:
        return isinstance(self.phase, Choosing | Practising)

    def flickable(self) -> list[Tank]:
        match self.phase:
            case Choosing(tile):
                return self.position.tanks_of(tile.tank.side)
            case Flicking(tank):
                return [tank]
            case Practising():
                return self.position.active
            case _:
                return []

    def take_over(self, old: Self) -> None:
        self.practice.setChecked(old.practice.isChecked())
        self.phase = Waiting(held_flick(old.phase))
        self.refresh()
        if isinstance(old.phase, Choosing):
            self.select(old.phase.tile.tank)
        if plan := old.aim_card.plan:
            self.aim_at(plan.tank, plan.target, plan.aim)
        if self.tile and old.tile and old.tile.ghost:
            self.tile.suggest(old.tile.ghost)
        self._ghost_toggled()
        super().take_over(old)

    # Following the game.

    def refresh(self) -> None:
        practising = self.practice.isChecked()
        due = None if practising else due_flick(self.phase, self.game)
        self.phase = next_phase(self.phase, self.game, practising, self._make_tile)
        if due:
            self.flick(due)
        elif self.replay.catch_up(self.game.record):
            self._watch()
        else:
            super().refresh()

    def _make_tile(self, tank: Tank, ghost: Pose | None) -> TileGhost:
        tile = TileGhost(self.view, self.position, tank, ghost)
        tile.toggled.connect(self._ghost_toggled)
        tile.objected.connect(self.card.refuse)
        return tile

    def _watch(self) -> None:
        self.phase = Watching(held_flick(self.phase))
        self.aim_card.clear()
        self.show_prompt()
        self.replay.play()

    def show_position(self) -> None:
        self.replay.put_away()
        self.view.lift({})
        self.view.display(scene_of(self.position))
        self.status.hold(player_list(self.game, self.liveries, self._hand_changed))
        self.show_dice(_duel_dice(self.position.duel))
        practised = self._last_practice
        match self.phase:
            case Flicking(tank, target):
                self.aim_at(tank, target)
            case Practising() if practised and practised.position is self.position:
                self.aim_at(practised.tank, practised.target, practised.aim)
            case _ if tanks := self.flickable():
                self._aim_ahead(tanks[0])
            case _:
                self.aim_card.clear()

    def show_prompt(self) -> None:
        flick = Choice(tr("Flick as aimed"), self.flick_as_aimed, default=True)
        how_to_flick = tr("Pull a turret back and let go to flick it.")
        match self.phase:
            case Choosing(tile) | PlacingTile(tile) if tile.ghost:
                self._ask_to_confirm(tile)
            case Choosing() | PlacingTile():
                self._ask_for_action()
            case Flicking():
                self.ask([flick], instructions(how_to_flick))
            case Practising():
                choices = [flick] if self.aim_card.plan else []
                title = tr("Practice shots")
                self.card.ask(title, theme.ACCENT, tr("Flick any turret."), choices, [instructions(how_to_flick)])
            case Watching():
                skip = Choice(tr("Skip"), self.replay.stop, default=True)
                self.card.ask(tr("Flick"), theme.ACCENT, tr("The token is on its way…"), [skip])
            case Waiting():
                super().show_prompt()

    def _ask_to_confirm(self, tile: TileGhost) -> None:
        if tile.deploying:
            choices = [Choice(tr("Place it here"), self.confirm_move, default=True)]
        else:
            choices = [
                Choice(tr("Make this move"), self.confirm_move, default=True),
                Choice(tr("Put it back"), tile.put_back),
            ]
        self.ask(choices, how_to_move())

    def _ask_for_action(self) -> None:
        choices = []
        if self.aim_card.plan:
            choices.append(Choice(tr("Roll to shoot"), self._roll_to_shoot, default=True))
        choices.append(Choice(tr("Stay here"), self.confirm_move))
        how = tr("To shoot, pull a turret back and let go; or click a target and roll first. To move, drag a tile.")
        self.ask(choices, instructions(how))

    def show_hint(self, hint: Hint) -> None:
        if hint.tank is None or self.practice.isChecked():
            return
        tank = self.position.tanks[hint.tank]
        if isinstance(self.phase, Choosing):
            self.select(tank)
        if hint.target:
            self.aim_at(tank, hint.target, hint.aim)
        elif self.tile and hint.pose:
            self.tile.suggest(hint.pose)
        self._ghost_toggled()

    # Selecting and aiming.

    def select(self, tank: Tank) -> None:
        """Makes it the tank that the keys, the fields and a click on a target act with."""
        if isinstance(self.phase, Choosing):
            self.view.lift({})
            self.phase = Choosing(self._make_tile(tank, None))
        self._aim_ahead(tank)

    def switch_to(self, tank: Tank) -> None:
        self.select(tank)
        self.show_prompt()

    def _aim_ahead(self, tank: Tank) -> None:
        if target := target_in_line(self.position, tank, tank.pose.heading):
            self.aim_at(tank, target)
        else:
            self.aim_card.clear()

    def aim_at(self, tank: Tank, target: str, aim: hands.FlickAim | None = None) -> None:
        aim = aim or hands.straight_at(self.position, tank, target)
        hand = hands.HANDS[self.game.hand_of(tank.side)]
        plan = PlannedFlick(self.position, tank, target, aim, hand, dice_to_come=isinstance(self.phase, Choosing))
        offered = targets(self.position, tank) if self.may_pick_target else [target]
        self.aim_card.display(plan, self.flickable(), offered)

    def _hand_changed(self) -> None:
        if plan := self.aim_card.plan:
            self.aim_at(plan.tank, plan.target, plan.aim)

    def _ghost_toggled(self) -> None:
        self.aim_card.setVisible(self.aim_card.plan is not None and not self.moving)
        self.show_prompt()

    # Answering.

    def confirm_move(self) -> None:
        """To the rules a move is two answers: which tank, and then where to."""
        if isinstance(self.phase, Choosing):
            self.game.record.answer(move_key(self.phase.tile.tank))
            self.phase = PlacingTile(self.phase.tile)
        if isinstance(self.phase, PlacingTile):
            self.answer(self.phase.tile.pose)

    def _roll_to_shoot(self) -> None:
        if plan := self.aim_card.plan:
            self.answer(shot_key(plan.tank, plan.target))

    def flick_as_aimed(self) -> None:
        if plan := self.aim_card.plan:
            self.flick(plan)

    def flick(self, plan: PlannedFlick) -> None:
        position = self.position
        match self.phase:
            case Choosing():
                self.phase = Waiting(held=plan)
                self.answer(shot_key(plan.tank, plan.target))
            case Practising():
                self._last_practice = plan
                report, film = hands.play(position, plan.tank, plan.hand.flick(plan.aim, Random()))
                self.replay.load(Replay(position, film, rule(position, plan.tank, plan.target, report)))
                self._watch()
            case _:
                aim = plan.hand.flick(plan.aim, self.game.record.random("hand"))
                report, _ = hands.play(position, plan.tank, aim)
                self.answer(report)


def _duel_dice(duel: Duel | None) -> QWidget | None:
    if duel is None or duel.difficulty is None:
        return None
    line = row(label(tr("Difficulty"), "muted"), dice_row([duel.difficulty], [theme.NIGHT]), margin=8)
    if duel.roll:
        passed = duel.roll >= duel.difficulty
        line.addWidget(label(tr("Roll"), "muted"))
        line.addWidget(dice_row([duel.roll], [theme.GOOD if passed else theme.ERROR]))
        line.addWidget(label(tr("Enough to shoot") if passed else tr("Too low: no shot"), "strong"))
    line.addStretch(1)
    return frame(line, "card")
