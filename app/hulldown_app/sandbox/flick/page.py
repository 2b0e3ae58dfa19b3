"""The sandbox of the flick game. `phases.py` has the map of what it can be doing."""

from functools import partial
from random import Random
from typing import Self

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel

from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.flick.aim_card import AimCard, PlannedFlick
from hulldown_app.sandbox.flick.duel_card import duel_card
from hulldown_app.sandbox.flick.phases import (
    Choosing,
    Flicking,
    FlickPhase,
    PlacingTile,
    Practising,
    Reviewing,
    Waiting,
    Watching,
    next_phase,
)
from hulldown_app.sandbox.flick.player_list import player_list
from hulldown_app.sandbox.flick.pointer import FlickPointer
from hulldown_app.sandbox.flick.replay import Replay, ReplayPanel
from hulldown_app.sandbox.flick.tile_ghost import TileGhost
from hulldown_app.sandbox.flick.tracks import Tracks
from hulldown_app.sandbox.page import SandboxPage, how_to_move
from hulldown_app.sandbox.prompt_card import Choice, instructions
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import tooltip
from hulldown_app.widgets.fields import switch
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.pace import pace
from hulldown_core.bots.flick.suggestions import best_aim, can_succeed, likeliest_target
from hulldown_core.bots.hints import Hint
from hulldown_core.flick import hands
from hulldown_core.flick.game import move_key, shot_key
from hulldown_core.flick.position import Duel, Position, Tank
from hulldown_core.flick.referee import rule
from hulldown_core.flick.scene import scene_of
from hulldown_core.flick.shooting import targets
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, End, State

FAILED_DICE_MS = 1500  # for which they stay, before a bot takes its turn


class FlickSandbox(SandboxPage):
    """Shows the present phase, and carries out what a player does in it."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self.phase: FlickPhase = Waiting()
        self._last_practice: PlannedFlick | None = None  # offered again, while the table is the same
        self._reviewed: State[Position] | None = None  # the latest that the player has gone on from
        self._picked_target = False  # in place of the one suggested
        self._dice_pause = QTimer(self, singleShot=True)
        self._dice_pause.timeout.connect(self.go_on)
        self.view.tool = FlickPointer(self)
        self.controls.ask_routine.hide()
        self.practice = switch(tr("Practice shots"), lambda _: self.refresh())
        self.practice.setToolTip(
            tooltip(tr("Flick any turret with no dice. The referee rules on it, and the game stays as it was."))
        )
        self.extra_controls.addWidget(self.practice)
        self.aim_card = AimCard(tank_chosen=self.switch_to, target_chosen=self.pick_target)
        self.aim_card.aimed.connect(self.view.update)
        self.replay = ReplayPanel(self.view)
        self.replay.finished.connect(self.refresh)
        self.replay.showing_changed.connect(self.bot_turns.set_waiting)
        self.tracks = Tracks(self.view, game)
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

    @property
    def duel_on_show(self) -> Duel | None:
        """The shot whose dice are being rolled, or have just failed."""
        prompt = self.game.prompt
        is_over = isinstance(prompt, End) or (isinstance(prompt, Decision) and prompt.topic == "action")
        under_way = isinstance(self.phase, Waiting) and not is_over
        return self.position.duel if under_way or self.phase == Reviewing(casualty=False) else None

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
        self._reviewed = old._reviewed
        self.refresh()
        if isinstance(old.phase, Choosing):
            self.select(old.phase.tile.tank)
        self._picked_target = old._picked_target
        if plan := old.aim_card.plan:
            self.aim_at(plan.tank, plan.target, plan.aim)
        if self.tile and old.tile and old.tile.ghost:
            self.tile.suggest(old.tile.ghost)
        self._ghost_toggled()
        super().take_over(old)

    # Following the game.

    def refresh(self) -> None:
        self._dice_pause.stop()
        self.tracks.skip()
        if self.replay.catch_up(self.game.record) and not pace().instant:
            self._watch()
            return
        self.phase = Practising() if self.practice.isChecked() else next_phase(self.game, self._make_tile)
        if isinstance(self.phase, Reviewing) and self._reviewed is self.game.record.state:
            self.phase = Waiting()
        super().refresh()
        self.bot_turns.set_waiting(isinstance(self.phase, Reviewing | Practising))
        if isinstance(self.phase, Reviewing | Practising):
            self.show_prompt()
        if self.phase == Reviewing(casualty=False):
            self._dice_pause.start(round(FAILED_DICE_MS / pace().rate))

    def go_on(self) -> bool:
        """Ends the film or the pause, and returns whether there was one."""
        self.tracks.skip()
        if self.replay.showing:
            self.replay.stop()
        elif isinstance(self.phase, Reviewing):
            self._reviewed = self.game.record.state
            self.refresh()
        else:
            return False
        return True

    def _make_tile(self, tank: Tank, ghost: Pose | None) -> TileGhost:
        tile = TileGhost(self.view, self.position, tank, ghost)
        tile.toggled.connect(self._ghost_toggled)
        tile.objected.connect(self.card.tell_shortfall)
        return tile

    def _watch(self) -> None:
        replay = self.replay.replay
        self.phase = Watching()
        self.show_dice(duel_card(replay.before) if replay else None)
        self.aim_card.clear()
        self.show_prompt()
        self.view.setFocus()
        self.replay.play(pace().rate)

    def show_position(self) -> None:
        self.replay.put_away()
        self.view.lift({})
        self.view.display(scene_of(self.position))
        self.tracks.catch_up()
        self.status.hold(player_list(self.game, self.liveries))
        self.show_dice(None if isinstance(self.phase, Practising) else duel_card(self.position))
        practised = self._last_practice
        match self.phase:
            case Flicking(tank, target):
                self.aim_at(tank, target)
            case Practising() if practised and practised.position is self.position:
                self.aim_at(practised.tank, practised.target, practised.aim)
            case Choosing(tile):
                self._aim_anew(tile.tank)
            case Practising() if tanks := self.flickable():
                self._aim_anew(tanks[0])
            case _:
                self.aim_card.clear()

    def show_prompt(self) -> None:
        flick = Choice(tr("Flick as aimed"), self.flick_as_aimed, default=True)
        how_to_flick = tr("Pull the turret back and let go. Or aim with ← →, and set the strength with ↑ ↓.")
        match self.phase:
            case Choosing(tile) | PlacingTile(tile) if tile.ghost:
                self._ask_to_confirm(tile)
            case Choosing() as choosing:
                self._ask_for_action(choosing)
            case PlacingTile(tile):
                self.ask([Choice(tr("Stay here"), self.confirm_move, default=True)], _how_to_move(tile))
            case Flicking():
                self.ask([flick], instructions(how_to_flick))
            case Practising():
                choices = [flick] if self.aim_card.plan else []
                title = tr("Practice shots")
                self.card.ask(title, theme.ACCENT, tr("Flick any turret."), choices, [instructions(how_to_flick)])
            case Watching():
                skip = Choice(tr("Skip"), self.replay.stop, default=True)
                self.card.ask(tr("Flick"), theme.ACCENT, tr("The token is on its way…"), [skip])
            case Reviewing(casualty):
                self._ask_to_go_on(casualty)
            case Waiting():
                super().show_prompt()

    def _ask_to_go_on(self, casualty: bool) -> None:
        go_on = [Choice(tr("Go on"), self.go_on, default=True)]
        if casualty and self.replay.replay:
            fallen = [tank.label for tank in self.replay.replay.ruling.casualties]
            news = tr("{tanks} {n:is|are} out of the game.", tanks=fallen, n=len(fallen))
            self.card.ask(tr("Casualty"), theme.ERROR, news, go_on)
        else:
            self.card.ask(tr("Dice"), theme.ACCENT, tr("The dice do not allow the shot."), go_on)

    def _ask_to_confirm(self, tile: TileGhost) -> None:
        if tile.deploying:
            choices = [Choice(tr("Place it here"), self.confirm_move, default=True)]
        else:
            choices = [
                Choice(tr("Make this move"), self.confirm_move, default=True),
                Choice(tr("Put it back"), tile.put_back),
            ]
        self.ask(choices, _how_to_move(tile))

    def _ask_for_action(self, phase: Choosing) -> None:
        """Enter rolls only for a shot that can succeed, and otherwise moves."""
        suggestion, plan = phase.suggestion, self.aim_card.plan
        choices = []
        shoots = False
        moves = suggestion.pose != suggestion.tank.pose
        if plan:
            wanted = suggestion.shoots or self._picked_target or not moves  # a long shot beats doing nothing
            shoots = wanted and can_succeed(self.position, plan.tank, plan.target, plan.aim)
            choices.append(Choice(tr("Roll to shoot"), partial(self.answer, shot_key(plan.tank, plan.target)), shoots))
        if moves:
            choices.append(Choice(tr("Suggest a move"), partial(phase.tile.suggest, suggestion.pose), not shoots))
        choices.append(Choice(tr("Stay here"), self.confirm_move, not shoots and not moves))
        by_mouse = tr("Click a target and roll, or drag a tile to move it.")
        by_keys = tr("Space: next tank. T: next target. Arrows: move.")
        self.ask(choices, instructions(f"{by_mouse}\n{by_keys}"))

    def show_hint(self, hint: Hint) -> None:
        if hint.tank is None or self.practice.isChecked():
            return
        tank = self.position.tanks[hint.tank]
        if isinstance(self.phase, Choosing):
            self.select(tank)
        if hint.target:
            self._picked_target = True
            self.aim_at(tank, hint.target, hint.aim)
        elif self.tile and hint.pose:
            self.tile.suggest(hint.pose)
        self._ghost_toggled()

    # Selecting and aiming.

    def select(self, tank: Tank) -> None:
        """Makes it the tank that the keys, the fields and a click on a target act with."""
        if isinstance(self.phase, Choosing):
            self.view.lift({})
            self.phase = Choosing(self._make_tile(tank, None), self.phase.suggestions)
        self._aim_anew(tank)

    def switch_to(self, tank: Tank) -> None:
        self.select(tank)
        self.show_prompt()

    def pick_target(self, tank: Tank, target: str) -> None:
        if self.tile:
            self.tile.put_back()
        self._picked_target = True
        self.aim_at(tank, target)
        self.show_prompt()

    def _aim_anew(self, tank: Tank) -> None:
        self._picked_target = False
        if isinstance(self.phase, Choosing):
            target = self.phase.suggestion.target
        else:
            target = likeliest_target(self.position, tank, self._hand_of(tank))
        if target:
            self.aim_at(tank, target)
        else:
            self.aim_card.clear()

    def _hand_of(self, tank: Tank) -> hands.Hand:
        return hands.HANDS[self.game.hand_of(tank.side)]

    def aim_at(self, tank: Tank, target: str, aim: hands.FlickAim | None = None) -> None:
        hand = self._hand_of(tank)
        aim = aim or best_aim(self.position, tank, target, hand)
        plan = PlannedFlick(self.position, tank, target, aim, hand, dice_to_come=isinstance(self.phase, Choosing))
        offered = targets(self.position, tank) if self.may_pick_target else [target]
        self.aim_card.display(plan, self.flickable(), offered)

    def _ghost_toggled(self) -> None:
        if self.moving:
            self.tracks.slide.stop()  # the ghost is what is lifted now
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

    def flick_as_aimed(self) -> None:
        plan, position = self.aim_card.plan, self.position
        if plan is None:
            return
        if isinstance(self.phase, Practising):
            self._last_practice = plan
            report, film = hands.play(position, plan.tank, plan.hand.flick(plan.aim, Random()))
            self.replay.load(Replay(position._replace(duel=None), film, rule(position, plan.tank, plan.target, report)))
            if pace().instant:
                self.refresh()
            else:
                self._watch()
        else:
            report, _ = hands.play(position, plan.tank, plan.hand.flick(plan.aim, self.game.record.random("hand")))
            self.answer(report)


def _how_to_move(tile: TileGhost) -> QLabel:
    if tile.deploying:
        return how_to_move()
    by_mouse = tr("Drag it, or click where it should go. Its round handle turns it.")
    by_keys = tr("↑ ↓: drive. ← →: turn. Esc: put it back.")
    return instructions(f"{by_mouse}\n{by_keys}")
