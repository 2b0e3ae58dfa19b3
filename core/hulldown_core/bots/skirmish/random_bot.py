"""The `random` bot of the skirmish game."""

from random import Random
from typing import Final

from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Placing, State
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position

TRIES: Final = 12
CHANCE_TO_DECLINE: Final = 1 / 3


class RandomBot:
    """Takes any option, and any legal place that a few blind tries find."""

    def __init__(self, random: Random) -> None:
        self._random: Final = random

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Decision):
            return prompt.options[int(self._up_to(len(prompt.options)))].key
        assert isinstance(prompt, Placing)
        if prompt.decline and self._random.random() < CHANCE_TO_DECLINE:
            return prompt.decline.key
        for _ in range(TRIES):
            pose = self._any_pose(position, prompt)
            if objection(position, prompt, pose) is None:
                return pose
        return prompt.default

    def _any_pose(self, position: Position, prompt: Placing) -> Pose:
        ground = position.ground
        anywhere = Pose(self._up_to(ground.width), self._up_to(ground.depth), self._up_to(360))
        if prompt.topic == "deploy":
            zone = position.zones[prompt.side]
            x = zone.west + self._up_to(zone.east - zone.west)
            y = zone.south + self._up_to(zone.north - zone.south)
            return anywhere.at((x, y))
        if prompt.tank is None:
            return anywhere
        turned = position.tanks[prompt.tank].pose.facing(anywhere.heading)
        reach = position.rules.arrow_shaft if prompt.topic == "move" else 0.0
        return turned.at(turned.ahead(self._up_to(reach)))

    def _up_to(self, limit: float) -> float:
        return self._random.random() * limit
