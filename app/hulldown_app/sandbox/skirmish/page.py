"""The sandbox of the skirmish game."""

from functools import partial
from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.page import ENTER, SandboxPage, how_to_move
from hulldown_app.sandbox.prompt_card import Choice
from hulldown_app.sandbox.skirmish.animation.animator import Animator
from hulldown_app.sandbox.skirmish.forecast_card import ForecastCard
from hulldown_app.sandbox.skirmish.initiative_track import initiative_track, tank_details
from hulldown_app.sandbox.skirmish.move_tool import MoveTool
from hulldown_app.sandbox.skirmish.pointer import SkirmishPointer
from hulldown_app.sandbox.skirmish.position_editor import PositionEditor
from hulldown_app.sandbox.skirmish.shot_dice import latest_shot_card
from hulldown_app.sandbox.skirmish.sight_lines import SightLines
from hulldown_app.sandbox.skirmish.tank_dialog import TankDialog
from hulldown_app.widgets.controls import button
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.hints import Hint
from hulldown_core.bots.players import SKILLS
from hulldown_core.bots.skirmish.targets import best_target
from hulldown_core.documents import SkirmishScenario
from hulldown_core.match import Decision, Draw, End, Placing, Roll
from hulldown_core.skirmish.answer_odds import is_shooting
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.position import Position, Tank

DEBOUNCE_MS = 120
MOST_REROLLS_SHOWN = 3  # any more would push the dice out of view


class SkirmishSandbox(SandboxPage):
    """Adds moving by hand, and the sight lines and odds of whichever shot is pointed at."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self.move_tool: MoveTool | None = None
        self.sight_lines: SightLines | None = None
        self._pointed_at: int | None = None  # the number of a tank
        self._viewpoint: int | None = None  # the tank to look from, if not the acting one
        self._pointed_answer: str | None = None  # the key of an option, in the middle of a shot
        self.animator = Animator(self.view, game)
        self.animator.told.connect(self.log.display)
        self.animator.finished.connect(self._animation_finished)
        self.bot_turns.pause_ms = 0  # the animation gives the time to follow them
        self.view.tool = SkirmishPointer(self)
        self.odds = ForecastCard()
        self.extra_cards.addWidget(self.odds)
        self.extra_controls.addWidget(button(tr("Set up by hand…"), self._set_up_by_hand))
        # The lines follow a drag at once; the words and the odds wait for it to pause.
        self._debounce = QTimer(self, singleShot=True, interval=DEBOUNCE_MS)
        self._debounce.timeout.connect(self._update_odds)

    @property
    def position(self) -> Position:
        position: Position = self.game.position
        return position

    @property
    def acting(self) -> int | None:
        prompt = self.game.prompt
        return prompt.tank if isinstance(prompt, Placing | Decision) else None

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        if self.move_tool and old.move_tool and old.move_tool.ghost:
            self.move_tool.suggest(old.move_tool.moves)

    def previewed_position(self) -> Position:
        return self.move_tool.as_if_placed() if self.move_tool else self.position

    def show_position(self) -> None:
        self.animator.catch_up()
        self.bot_turns.set_waiting(self.animator.running and self.game.bots_turn)
        self.move_tool = self._make_move_tool()

    def show_story(self) -> None:
        """The next question can be answered at once, but all that tells the outcome waits for the table."""
        if self.animator.running:
            self.mission.steps.refresh()
            self.mission.show_briefing()
            return
        position = self.position
        game_over = isinstance(self.game.prompt, End)
        self.status.hold(initiative_track(position, self.liveries, game_over, self._open_card))
        self.show_dice(latest_shot_card(position, self.game.record.log))
        # On a short screen only the first is in view: the dice that a choice is about, or else the odds.
        self.extra_cards.removeWidget(self.latest_dice)
        self.extra_cards.insertWidget(0 if is_shooting(self.game.record.state) else 1, self.latest_dice)
        self._point_at_prompts_target()
        super().show_story()

    def _animation_finished(self) -> None:
        if self.game.bots_turn:
            self.bot_turns.set_waiting(False)
        if self._card_waits:
            self.show_card()
        else:
            self.annotate_answers()
        self.show_story()

    def annotate_answers(self) -> None:
        """Working them out would take frames from the animation."""
        if not self.animator.running:
            super().annotate_answers()

    @property
    def _card_waits(self) -> bool:
        """For the table. A person may answer while their own move is shown, but first has to see what a bot did."""
        game = self.game
        if not game.at_latest or isinstance(game.prompt, Roll | Draw):
            return False
        return game.bots_turn or isinstance(game.prompt, End) or self.animator.side in game.bots

    def show_card(self) -> None:
        game = self.game
        if self.animator.running and self._card_waits:
            self._offer_to_skip(self.animator.side)
        elif game.bots_turn and game.at_latest and not (game.tutor or self.animator.hurrying):
            self._offer_to_skip(game.asked_side)  # the same card while it thinks, so that nothing flickers
        else:
            super().show_card()

    def _offer_to_skip(self, side: int) -> None:
        skip = Choice(tr("Skip ahead"), self.animator.skip_ahead, default=True, note=tr("Or press any key"))
        bot = self.game.bots.get(side)
        if bot and not self.game.tutor:
            self.address(side, tr("{bot}: playing…", bot=SKILLS[bot]), [skip, *self.ways_to_take_over(side)])
        else:
            self.address(side, tr("Watch the table."), [skip])

    def _open_card(self, tank: Tank) -> None:
        TankDialog(self, self.position, self.position.tanks[tank.number]).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Any key skips ahead, and then does what it always does. But Enter never answers a card that was not seen."""
        if self.animator.running and self._card_waits and event.key() in ENTER:
            super().keyPressEvent(event)
            return
        self.animator.skip_ahead()
        if event.key() == Qt.Key.Key_T:
            self._look_at_next_enemy(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab is a key too, though it never comes as one."""
        if self.view.hasFocus():
            self.animator.skip_ahead()
        return super().focusNextPrevChild(next)

    def _look_at_next_enemy(self, backwards: bool) -> None:
        """If it can be shot at, Enter then does that."""
        if self.acting is None or self.game.bots_turn:
            return
        enemies = self.position.enemies(self.position.tanks[self.acting])[:: -1 if backwards else 1]
        numbers = [enemy.number for enemy in enemies]
        following = numbers.index(self._pointed_at) + 1 if self._pointed_at in numbers else 0
        if enemies:
            enemy = enemies[following % len(enemies)]
            self._viewpoint = None
            self.view.setFocus()
            self.card.focus_on(tank_key(enemy))
            self.point_at(enemy)

    def _make_move_tool(self) -> MoveTool | None:
        prompt = self.game.prompt
        if self.game.bots_turn or not isinstance(prompt, Placing):
            return None
        tool = MoveTool(self.view, self.position, prompt)
        tool.toggled.connect(self.show_prompt)
        tool.moved.connect(self._ghost_moved)
        tool.objected.connect(self.card.tell_shortfall)
        return tool

    def _point_at_prompts_target(self) -> None:
        self._pointed_at = None
        self._viewpoint = None
        self._pointed_answer = None
        shot = self.position.shot
        match self.game.prompt:
            case Decision(topic="target" | "reserves") as decision:
                self.point_at_option(self._marked_answer(decision))
            case Decision() if shot and is_shooting(self.game.record.state):
                self._viewpoint = shot.shooter
                self.point_at(self.position.tanks[shot.target])
            case _:
                self.point_at(None)

    def show_prompt(self) -> None:
        if self.move_tool:
            # After the first turn the odds need the room more.
            how = [how_to_move(self.move_tool.can_plan)] if self.position.turn <= 1 or self.game.tutor else []
            self.ask(self._move_choices(self.move_tool) + self._tie_choices(), *how)
        else:
            super().show_prompt()

    def _move_choices(self, tool: MoveTool) -> list[Choice]:
        decline = tool.placing.decline
        if decline is None:
            return [Choice(tr("Place it here"), self._confirm_move, default=True)]
        if tool.ghost is None:
            return [Choice(words(decline.label), partial(self.answer, decline.key), default=True)]
        moves = len(tool.moves)
        return [
            Choice(
                tr("Make these {n} moves", n=moves) if moves > 1 else tr("Make this move"),
                self._confirm_move,
                default=True,
            ),
            Choice(tr("Put it back"), tool.put_back),
        ]

    def show_hint(self, hint: Hint) -> None:
        self.animator.finish()
        if self.move_tool and hint.pose:
            self.move_tool.suggest([*hint.waypoints, hint.pose])

    def choices(self, decision: Decision) -> list[Choice]:
        marked = self._marked_answer(decision)
        answers = [choice._replace(default=choice.key == marked) for choice in super().choices(decision)]
        return answers + self._tie_choices()

    def ask(self, choices: list[Choice], *extras: QWidget, question: str | None = None) -> None:
        prompt = self.game.prompt
        if isinstance(prompt, Decision) and prompt.topic == "reroll" and len(choices) > MOST_REROLLS_SHOWN:
            keep, *rerolls = choices
            others = Choice(tr("Re-roll other dice…"), partial(super().ask, choices, *extras, question=question))
            choices = [keep, *(choice for choice in rerolls if choice.default), others]
        super().ask(choices, *extras, question=question)

    def _marked_answer(self, decision: Decision) -> str:
        """The rules' own default is only the weakest target. Mark the one that the standard bot would take."""
        if decision.topic != "target" or decision.tank is None or self.game.bots_turn:
            return decision.default
        return best_target(self.position, decision, self.position.tanks[decision.tank])

    def _tie_choices(self) -> list[Choice]:
        """The owner chooses among tied tanks (4.2). The first was taken for granted, so offer the others here."""
        tie = self.game.defaulted_decision()
        if tie is None or tie.topic != "order" or self.acting is None:
            return []
        chosen = self.game.record.answers[self.game.record.cursor - 1]
        if chosen != tank_key(self.position.tanks[self.acting]):  # it had nothing to do, and play has gone on
            return []
        others = [option for option in tie.options if option.key != chosen]
        return [
            Choice(tr("Let {tank} go first", tank=other.label), partial(self.game.answer_instead, other.key))
            for other in others
        ]

    def _confirm_move(self) -> None:
        if self.move_tool and self.move_tool.ghost:
            self.game.drive(self.move_tool.moves)

    def _ghost_moved(self) -> None:
        self._update_sight_lines()
        self._debounce.start()

    def _set_up_by_hand(self) -> None:
        dialog = PositionEditor(self, self.position)
        dialog.replacement_wanted.connect(self._play_from)
        dialog.trial_wanted.connect(self.game.try_out)
        dialog.open()

    def _play_from(self, scenario: SkirmishScenario) -> None:
        self.game.briefed = True
        self.game.restart(scenario, self.game.record.seed)

    def point_at_option(self, key: str) -> None:
        if self.animator.running:
            return
        if is_shooting(self.game.record.state) and key != self._pointed_answer:
            self._pointed_answer = key
            self._update_odds()
        for tank in self.position.tanks:
            if tank_key(tank) == key:
                self.point_at(tank)

    def point_at(self, tank: Tank | None) -> None:
        """What was last pointed at stays explained, so that the pointer is free to go and read it."""
        if tank is None or tank.number != self._pointed_at:
            self._pointed_at = tank.number if tank else None
            self._update_sight_lines()
            self._update_odds()

    def click(self, tank: Tank) -> None:
        """A click answers with the tank if that is an option, and otherwise looks from it."""
        if self._is_an_option(tank):
            self.answer(tank_key(tank))
        else:
            self._viewpoint = tank.number
            self._pointed_at = None
            self.point_at(tank)

    def _is_an_option(self, tank: Tank) -> bool:
        prompt = self.game.prompt
        if self.game.bots_turn or not isinstance(prompt, Decision):
            return False
        return any(option.key == tank_key(tank) for option in prompt.options)

    def _update_sight_lines(self) -> None:
        position = self.previewed_position()
        viewpoint = self.acting if self._viewpoint is None else self._viewpoint
        self.sight_lines = None
        if viewpoint is not None and self._pointed_at is not None:
            shooter = position.tanks[viewpoint]
            target = position.tanks[self._pointed_at]
            if shooter.status == "active" and shooter.side != target.side:
                self.sight_lines = SightLines.of(position, shooter, target)
        self.view.update()

    def _update_odds(self) -> None:
        state, prompt = self.game.record.state, self.game.prompt
        if isinstance(prompt, Decision) and is_shooting(state):
            key = self._pointed_answer or prompt.default
            self.odds.explain_answer(state, next(option for option in prompt.options if option.key == key))
        elif self.sight_lines:
            self.odds.explain_sight(self.sight_lines)
        elif self._pointed_at is not None:
            tank = self.position.tanks[self._pointed_at]
            self.odds.explain(words(tank.label), tank_details(self.position, tank))
        else:
            self._introduce_acting_tank()

    def _introduce_acting_tank(self) -> None:
        hint = tr("Point at an enemy, or press T, for the sight lines and the odds. Click a tank to look from it.")
        if self.acting is None or self.game.bots_turn:
            self.odds.explain(tr("Sight and odds"), hint)
        else:
            tank = self.position.tanks[self.acting]
            self.odds.explain(words(tank.label), f"{tank_details(self.position, tank)}\n\n{hint}")
