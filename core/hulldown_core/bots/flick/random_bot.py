"""The `random` bot of the flick game, which the others extend."""

from random import Random
from typing import Final

from hulldown_core.flick import hands
from hulldown_core.flick.game import STAY
from hulldown_core.flick.hands import FlickAim, Hand
from hulldown_core.flick.legal_moves import ROD, objection_to_moving
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Flick, Placing, State

TRIES: Final = 12


class RandomBot:
    """Any action, any legal move, and a flick straight at whatever it happened to declare."""

    def __init__(self, random: Random, hand: Hand) -> None:
        self.random: Final = random
        self.hand: Final = hand

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Decision):
            return self.decide(position, prompt)
        if isinstance(prompt, Flick):
            tank = position.tanks[prompt.tank]
            as_flicked = self.hand.flick(self.aim(position, tank), self.random)
            return hands.play(position, tank, as_flicked)[0]
        assert isinstance(prompt, Placing) and prompt.tank is not None
        if prompt.topic == "deploy":
            return prompt.default
        return self.move(position, position.tanks[prompt.tank])

    def decide(self, position: Position, prompt: Decision) -> str:
        return prompt.options[self.any_index(len(prompt.options))].key

    def move(self, position: Position, tank: Tank) -> Pose | str:
        for _ in range(TRIES):
            turned = tank.pose.facing(tank.pose.heading + 360 * self.random.random())
            driven = turned.at(turned.ahead(ROD * self.random.random()))
            for pose in (driven, turned):
                if objection_to_moving(position, tank, pose) is None:
                    return pose
        return STAY

    def aim(self, position: Position, tank: Tank) -> FlickAim:
        """The flick that it means, before its hand's scatter."""
        assert position.duel is not None
        return hands.straight_at(position, tank, position.duel.target)

    def any_index(self, count: int) -> int:
        """Unlike `Random.choice`, `Random.random` is promised to give the same in every version of Python."""
        return int(self.random.random() * count)
