"""The bot that the simulator's figures come from. It chooses by geometry, and weighs this turn alone."""

from math import radians
from random import Random
from typing import Final

from hulldown_core.bots.flick.actions import Action, ActionSearch, fan_of_moves
from hulldown_core.bots.flick.random_bot import RandomBot
from hulldown_core.bots.flick.shot_estimate import FlickEstimator, flick_speed, scenery_target
from hulldown_core.bots.style import Style
from hulldown_core.flick.game import STAY, move_key, shot_key
from hulldown_core.flick.hands import FlickAim, Hand
from hulldown_core.flick.legal_moves import objection_to_moving
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision

DIRECTIONS: Final = 7  # in which it thinks of moving
CHANCE_TO_WANDER_AHEAD: Final = 0.7  # with no plan; otherwise it may turn any way
EVEN_DIFFICULTY: Final = 4  # which a fresh roll is as likely to pass as to fail


class StandardBot(RandomBot):
    """It falls back on chance only when it has nothing better, which also frees a tank that is stuck."""

    def __init__(self, random: Random, hand: Hand, style: Style) -> None:
        super().__init__(random, hand)
        self.style: Final = style
        self.spread: Final = radians(hand.degrees)
        self._declared: Action | None = None

    def decide(self, position: Position, prompt: Decision) -> str:
        if prompt.topic != "action":
            return "yes" if self.spends_command_point(position, prompt.side) else "no"
        action = self.best_action(position, prompt.side)
        self._declared = action
        if action is None:
            tanks = position.tanks_of(prompt.side)
            return move_key(tanks[self.any_index(len(tanks))])
        if action.shot:
            return shot_key(action.tank, action.shot.target.id)
        return move_key(action.tank)

    def best_action(self, position: Position, side: int) -> Action | None:
        return self.search(position, side, DIRECTIONS)

    def search(self, position: Position, side: int, directions: int) -> Action | None:
        """The best legal action that is worth anything."""
        for action in ActionSearch(position, side, self.style, self.spread, directions, self.random.random()).actions():
            if action.value <= 0:
                break
            if action.shot or objection_to_moving(position, action.tank, action.pose) is None:
                return action
        return None

    def move(self, position: Position, tank: Tank) -> Pose | str:
        action = self._declared
        self._declared = None
        if action and action.pose == tank.pose:
            return STAY
        if action and action.tank == tank and objection_to_moving(position, tank, action.pose) is None:
            return action.pose
        ahead = fan_of_moves(tank.pose, DIRECTIONS, self.random.random())
        legal = [pose for pose in ahead if not objection_to_moving(position, tank, pose)]
        if legal and self.random.random() < CHANCE_TO_WANDER_AHEAD:
            return legal[self.any_index(len(legal))]
        return super().move(position, tank)

    def spends_command_point(self, position: Position, side: int) -> bool:
        """A point does most on the shooter's own die, once the difficulty is known."""
        duel = position.duel
        if duel is None or duel.roll is None or duel.difficulty is None:
            return False
        passed = duel.roll >= duel.difficulty
        if position.allied(position.tanks[duel.shooter].side, side):
            return not passed and duel.difficulty <= EVEN_DIFFICULTY
        target = tank_with_id(position, duel.target)
        is_between_rivals = target is not None and not position.allied(target.side, side)
        return passed and duel.difficulty >= EVEN_DIFFICULTY and not is_between_rivals

    def aim(self, position: Position, tank: Tank) -> FlickAim:
        assert position.duel is not None
        target_id = position.duel.target
        estimator = FlickEstimator(position)
        tokens = [token for token in estimator.tokens if token.id == target_id]
        scenery = [scenery_target(piece) for piece in position.scenery if piece.id == target_id]
        target = (tokens + scenery)[0]
        shot = estimator.shot(tank, tank.pose, target, self.spread)
        if not shot.chance:
            return super().aim(position, tank)
        return FlickAim(shot.heading, flick_speed(position, target))


def tank_with_id(position: Position, target_id: str) -> Tank | None:
    """None if the target is a flag or scenery."""
    return next((tank for tank in position.active if tank.id == target_id), None)
