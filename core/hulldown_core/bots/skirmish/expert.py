"""The bot that looks ahead: it plays each promising move on, with every other tank's reply, and keeps the best."""

from collections.abc import Callable, Sequence
from math import dist
from random import Random
from typing import Final

from hulldown_core.bots.seating import Seating
from hulldown_core.bots.skirmish.evaluation import errands_done, exchange_of_fire, shot_value
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, stance_of
from hulldown_core.bots.skirmish.standard import BREADTH, StandardBot
from hulldown_core.bots.trials import Tick, best_by_trials
from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Placing, State, play_out
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position, Tank

CANDIDATES: Final = 24
WIDE: Final = 4  # times as many moves as the standard bot thinks of
ERRAND: Final = 0.8  # what the mission's aims count for, beside damage
ALIKE: Final = 35.0  # mm between two plans of one speed that are not both worth trying


class ExpertBot:
    def __init__(self, random: Random, effort: int, tick: Tick) -> None:
        self._random: Final = random
        self._effort: Final = effort
        self._tick: Final = tick
        self._standard: Final = StandardBot(random)

    def answer(self, state: State[Position]) -> Answer:
        position, prompt, standard = state.position, state.prompt, self._standard
        if isinstance(prompt, Decision) and prompt.topic == "target" and len(prompt.options) > 2:
            return _target(position, prompt)
        if not isinstance(prompt, Placing) or prompt.tank is None or prompt.topic == "pivot":
            return standard.answer(state)
        tank = position.tanks[prompt.tank]
        if prompt.topic == "deploy":
            poses = standard.deployments(position, prompt, CANDIDATES)
            return poses[self._best(state, [_saying(pose) for pose in poses])]
        if not standard.has_plan(position, tank) and (plans := self._promising(position, prompt, tank)):
            best = self._best(state, [_driving(position, tank, poses) for poses in plans])
            standard.adopt(position, tank, plans[best])
        return standard.answer(state)

    def _promising(self, position: Position, prompt: Placing, tank: Tank) -> list[list[Pose]]:
        """The best of a wider search that differ from each other, and staying still among them."""
        found: list[list[Pose]] = []
        for plan in self._standard.plans(position, tank, WIDE * BREADTH):
            poses = plan.poses()
            if poses and len(found) >= CANDIDATES - ([] not in found):
                continue
            alike = any(p and len(p) == len(poses) and dist(p[-1].point, poses[-1].point) < ALIKE for p in found)
            if not alike and not (poses and objection(position, prompt, poses[0])):
                found.append(poses)
        return found

    def _best(self, state: State[Position], openings: Sequence["Opening"]) -> int:
        assert isinstance(state.prompt, Decision | Placing)
        side, base = state.prompt.side, int(self._random.random() * 2**30)

        def trial(index: int, number: int) -> float:
            # Each choice meets the same dice and the same replies, so that luck cancels out of the comparison.
            imagined = StandardBot(Random(base + 2 * number))
            seating, first = Seating([imagined.answer] * 2, Random(base + 2 * number + 1)), [openings[index]]
            gains: list[float] = []

            def answer(now: State[Position]) -> Answer:
                return first.pop()(imagined, now) if first else seating.answer(now)

            def far_enough(position: Position) -> bool:
                if not gains and position.phase == "shooting" and position.acting < 0 and position.order:
                    gains.append(exchange_of_fire(position, side) + ERRAND * errands_done(position, side))
                return bool(gains)

            play_out(state, answer, far_enough)
            return sum(gains)

        standing = len([tank for tank in state.position.tanks if tank.status != "wrecked"])
        return best_by_trials(len(openings), self._effort // standing, trial, self._tick)


def _target(position: Position, prompt: Decision) -> str:
    assert prompt.tank is not None
    tank, gunnery, offered = (
        position.tanks[prompt.tank],
        ShotEstimator(position),
        [option.key for option in prompt.options],
    )

    def value(enemy: Tank) -> float:
        mean = gunnery.damage(stance_of(tank, tank.speed), stance_of(enemy, enemy.speed), 1.0)
        return shot_value(position, enemy, mean, [0.0] * len(position.tanks))

    return tank_key(max([enemy for enemy in position.enemies(tank) if tank_key(enemy) in offered], key=value))


Opening = Callable[[StandardBot, State[Position]], Answer]


def _saying(answer: Answer) -> Opening:
    return lambda _, __: answer


def _driving(position: Position, tank: Tank, poses: list[Pose]) -> Opening:
    def drive(bot: StandardBot, state: State[Position]) -> Answer:
        bot.adopt(position, tank, poses)
        return bot.answer(state)

    return drive
