"""The `random` bot: any option, and any legal place that a few blind tries find."""

from random import Random
from typing import Final

from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Placing, State
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position

TRIES: Final = 12


class RandomBot:
    def __init__(self, random: Random) -> None:
        self._random: Final = random

    def answer(self, state: State[Position]) -> Answer:
        position, prompt, chance = state.position, state.prompt, self._random.random
        if isinstance(prompt, Decision):
            return prompt.options[int(chance() * len(prompt.options))].key
        assert isinstance(prompt, Placing)
        if prompt.decline and chance() < 1 / 3:
            return prompt.decline.key
        for _ in range(TRIES):
            pose = Pose(chance() * position.ground.width, chance() * position.ground.depth, 360 * chance())
            if prompt.topic == "deploy":
                zone = position.zones[prompt.side]
                pose = pose.at(
                    (zone.west + chance() * (zone.east - zone.west), zone.south + chance() * (zone.north - zone.south))
                )
            elif prompt.tank is not None:
                turned = position.tanks[prompt.tank].pose.facing(pose.heading)
                pose = turned.at(turned.ahead(chance() * position.rules.arrow_shaft * (prompt.topic == "move")))
            if objection(position, prompt, pose) is None:
                return pose
        return prompt.default
