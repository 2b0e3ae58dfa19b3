"""The sandbox of the skirmish game."""

from functools import partial
from typing import Self

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.page import SandboxPage, how_to_move
from hulldown_app.sandbox.prompt_card import Choice, dice_row
from hulldown_app.sandbox.skirmish.forecast_card import ForecastCard
from hulldown_app.sandbox.skirmish.initiative_track import initiative_track, tank_details
from hulldown_app.sandbox.skirmish.move_tool import MoveTool
from hulldown_app.sandbox.skirmish.pointer import SkirmishPointer
from hulldown_app.sandbox.skirmish.position_editor import PositionEditor
from hulldown_app.sandbox.skirmish.sight_lines import SightLines
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.hints import Hint
from hulldown_core.match import Decision, End, Placing
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.position import Position, Shot, Tank
from hulldown_core.skirmish.scene import scene_of

DEBOUNCE_MS = 120


class SkirmishSandbox(SandboxPage):
    """Adds moving by hand, and the sight lines and odds of whichever shot is pointed at."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self.move_tool: MoveTool | None = None
        self.sight_lines: SightLines | None = None
        self._pointed_at: int | None = None  # the number of a tank
        self._viewpoint: int | None = None  # the tank to look from, if not the acting one
        self.view.tool = SkirmishPointer(self)
        self.odds = ForecastCard()
        self.extra_cards.addWidget(self.latest_dice)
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
            self.move_tool.suggest(old.move_tool.ghost)

    def previewed_position(self) -> Position:
        return self.move_tool.as_if_placed() if self.move_tool else self.position

    def show_position(self) -> None:
        position = self.position
        self.view.lift({})
        self.view.display(scene_of(position))
        self.status.hold(initiative_track(position, self.liveries, game_over=isinstance(self.game.prompt, End)))
        self.move_tool = self._make_move_tool()
        self.show_dice(_shot_dice(position))
        self._point_at_prompts_target()

    def _make_move_tool(self) -> MoveTool | None:
        prompt = self.game.prompt
        if self.game.bots_turn or not isinstance(prompt, Placing):
            return None
        tool = MoveTool(self.view, self.position, prompt)
        tool.toggled.connect(self.show_prompt)
        tool.moved.connect(self._ghost_moved)
        tool.objected.connect(self.card.refuse)
        return tool

    def _point_at_prompts_target(self) -> None:
        self._pointed_at = None
        self._viewpoint = None
        shot = self.position.shot
        match self.game.prompt:
            case Decision(topic="target", default=key):
                self.point_at_option(key)
            case Decision(topic="reroll" | "cancel") if shot:
                self._viewpoint = shot.shooter
                self.point_at(self.position.tanks[shot.target])
            case _:
                self.point_at(None)

    def show_prompt(self) -> None:
        if self.move_tool:
            self.ask(self._move_choices(self.move_tool) + self._tie_choices(), how_to_move())
        else:
            super().show_prompt()

    def _move_choices(self, tool: MoveTool) -> list[Choice]:
        decline = tool.placing.decline
        if decline is None:
            return [Choice(tr("Place it here"), self._confirm_move, default=True)]
        if tool.ghost is None:
            return [Choice(words(decline.label), partial(self.answer, decline.key), default=True)]
        return [
            Choice(tr("Make this move"), self._confirm_move, default=True),
            Choice(tr("Put it back"), tool.put_back),
        ]

    def show_hint(self, hint: Hint) -> None:
        if self.move_tool and hint.pose:
            self.move_tool.suggest(hint.pose)

    def choices(self, decision: Decision) -> list[Choice]:
        return super().choices(decision) + self._tie_choices()

    def _tie_choices(self) -> list[Choice]:
        """The owner chooses among tied tanks (4.2). The first was taken for granted, so offer the others here."""
        tie = self.game.defaulted_decision()
        if tie is None or tie.topic != "order":
            return []
        chosen = self.game.record.answers[self.game.record.cursor - 1]
        others = [option for option in tie.options if option.key != chosen]
        return [
            Choice(tr("Let {tank} go first", tank=text), partial(self.game.answer_instead, key)) for key, text in others
        ]

    def _confirm_move(self) -> None:
        if self.move_tool and self.move_tool.ghost:
            self.answer(self.move_tool.ghost)

    def _ghost_moved(self) -> None:
        self._update_sight_lines()
        self._debounce.start()

    def _set_up_by_hand(self) -> None:
        dialog = PositionEditor(self, self.position)
        dialog.accepted.connect(lambda: self.game.restart(dialog.scenario, self.game.record.seed))
        dialog.open()

    def point_at_option(self, key: str) -> None:
        for tank in self.position.active:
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
        if lines := self.sight_lines:
            title = tr("{shooter} at {target}", shooter=lines.aim.shooter.label, target=lines.aim.target.label)
            self.odds.explain(title, lines.ruling(), lines.aim if lines.can_shoot else None)
        elif self._pointed_at is not None:
            tank = self.position.tanks[self._pointed_at]
            self.odds.explain(words(tank.label), tank_details(self.position, tank))
        else:
            hint = tr(
                "Point at an enemy to see the sight lines, the dice and the odds. Click a tank to look from it instead."
            )
            self.odds.explain(tr("Sight and odds"), hint)


def _shot_dice(position: Position) -> QWidget | None:
    """The dice of the latest shot, with those that count in colour."""
    shot = position.shot
    if shot is None or not shot.attack:
        return None
    shooter = position.tanks[shot.shooter]
    target = position.tanks[shot.target]
    title = tr("Latest shot: {shooter} at {target}", shooter=shooter.label, target=target.label)
    lines = column(label(title, "strong", wrap=True), margin=8, spacing=4)
    colours = [_attack_colour(shot, face) for face in shot.attack]
    lines.addLayout(_captioned(tr("Attack"), dice_row(shot.attack, colours)))
    if shot.defence:
        colours = [theme.FOCUS if face >= 4 else None for face in shot.defence]
        lines.addLayout(_captioned(tr("Defence"), dice_row(shot.defence, colours)))
    return frame(lines, "card")


def _attack_colour(shot: Shot, face: int) -> str | None:
    if face == 6:
        return theme.ERROR
    lowest_hit = 5 if shot.fours_miss else 4
    return theme.WARNING if face >= lowest_hit else None


def _captioned(name: str, dice: QWidget) -> QLayout:
    caption = label(name, "muted")
    caption.setFixedWidth(64)
    return row(caption, dice, STRETCH)
