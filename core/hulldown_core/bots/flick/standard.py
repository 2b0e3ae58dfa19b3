"""The bots that choose by geometry: `standard`, and the `random` one that only has to aim."""

from math import radians
from random import Random
from typing import Final

from hulldown_core.bots.flick.actions import Action, ActionSearch, fan
from hulldown_core.bots.flick.goals import mark_of
from hulldown_core.bots.flick.shot_estimate import FIRM, Mark, Sights
from hulldown_core.flick import hands
from hulldown_core.flick.game import STAY, move_key, shot_key
from hulldown_core.flick.hands import FlickAim, Hand
from hulldown_core.flick.legal_moves import ROD, objection_to_moving
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Flick, Placing, State
from hulldown_core.physics.report import MAX_SPEED

TURNS: Final = 7


class RandomBot:
    """Any action, any legal move, and a flick straight at whatever it happened to declare."""

    def __init__(self, random: Random, hand: Hand) -> None:
        self.random: Final = random
        self.hand: Final = hand

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Decision):
            return self.decide(state, prompt)
        if isinstance(prompt, Flick):
            tank = position.tanks[prompt.tank]
            return hands.play(position, tank, self.hand.flick(self.aim(position, tank), self.random))[0]
        assert isinstance(prompt, Placing) and prompt.tank is not None
        return prompt.default if prompt.topic == "deploy" else self.move(position, position.tanks[prompt.tank])

    def decide(self, state: State[Position], prompt: Decision) -> str:
        return prompt.options[int(self.random.random() * len(prompt.options))].key

    def move(self, position: Position, tank: Tank) -> Pose | str:
        for _ in range(12):
            turned = tank.pose.facing(tank.pose.heading + 360 * self.random.random())
            for pose in (turned.at(turned.ahead(ROD * self.random.random())), turned):
                if objection_to_moving(position, tank, pose) is None:
                    return pose
        return STAY

    def aim(self, position: Position, tank: Tank) -> FlickAim:
        assert position.duel is not None
        return hands.straight_at(position, tank, position.duel.target)


class StandardBot(RandomBot):
    """It falls back on chance only when it has nothing better, which also frees a tank that is stuck."""

    def __init__(self, random: Random, hand: Hand) -> None:
        super().__init__(random, hand)
        self._chosen: Action | None = None

    def decide(self, state: State[Position], prompt: Decision) -> str:
        position = state.position
        if prompt.topic != "action":
            return "yes" if self.spends(position, prompt.side) else "no"
        action = self._chosen = self.choose(state, prompt.side)
        if action is None:
            tanks = position.tanks_of(prompt.side)
            return move_key(tanks[int(self.random.random() * len(tanks))])
        return shot_key(action.tank, action.shot.mark.name) if action.shot else move_key(action.tank)

    def choose(self, state: State[Position], side: int) -> Action | None:
        found = self.legal_actions(state.position, side, TURNS, 1)
        return found[0] if found else None

    def legal_actions(self, position: Position, side: int, turns: int, most: int) -> list[Action]:
        found: list[Action] = []
        for action in ActionSearch(position, side, radians(self.hand.degrees)).actions(turns, self.random.random()):
            if len(found) == most or action.value <= 0:
                break
            if action.shot or objection_to_moving(position, action.tank, action.pose) is None:
                found.append(action)
        return found

    def adopt(self, action: Action) -> None:
        self._chosen = action

    def move(self, position: Position, tank: Tank) -> Pose | str:
        action, self._chosen = self._chosen, None
        if action and action.tank == tank and objection_to_moving(position, tank, action.pose) is None:
            return action.pose
        legal = [
            pose
            for pose in fan(tank.pose, TURNS, self.random.random())
            if not objection_to_moving(position, tank, pose)
        ]
        if legal and self.random.random() < 0.7:
            return legal[int(self.random.random() * len(legal))]
        return super().move(position, tank)

    def spends(self, position: Position, side: int) -> bool:
        """A point does most on the shooter's own die, once the difficulty is known."""
        duel = position.duel
        if duel is None or duel.roll is None or duel.difficulty is None:
            return False
        if position.allied(position.tanks[duel.shooter].side, side):
            return duel.roll < duel.difficulty <= 4
        rivals_only = any(tank.id == duel.target and not position.allied(tank.side, side) for tank in position.active)
        return duel.roll >= duel.difficulty >= 4 and not rivals_only

    def aim(self, position: Position, tank: Tank) -> FlickAim:
        assert position.duel is not None
        sights, target = Sights(position), position.duel.target
        marks: list[Mark] = [mark for mark in sights.tokens if mark.name == target]
        marks += [mark_of(thing, 1.0) for thing in position.scenery if thing.id == target]
        shot = sights.shot(tank.id, tank.pose.x, tank.pose.y, marks[0], radians(self.hand.degrees))
        if not shot.chance:
            return super().aim(position, tank)
        return FlickAim(shot.heading, self.speed_for(position, marks[0]))

    def speed_for(self, position: Position, mark: Mark) -> float:
        return MAX_SPEED if mark.outline or position.physics.friction > 0.4 else FIRM
