"""The bot that looks ahead: it plays each promising move on, with every other tank's reply, and keeps the best."""

from collections.abc import Callable, Sequence
from math import dist
from random import Random
from typing import Final, TypeAlias

from hulldown_core.bots.seating import Seating
from hulldown_core.bots.skirmish.evaluation import goal_advantage, shooting_advantage, shot_value
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, stance_of
from hulldown_core.bots.skirmish.standard import BREADTH, StandardBot, offered_targets
from hulldown_core.bots.trials import Tick, best_by_trials
from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Placing, State, play_out
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position, Tank

CANDIDATES: Final = 24
WIDE_BREADTH: Final = 4 * BREADTH
GOAL_WEIGHT: Final = 0.8  # what the mission's goals count for, beside damage
ALIKE: Final = 35.0  # mm between two plans of one speed that are not both worth trying

# A choice to try: it gives the first answer, and may leave the bot a plan for the next ones.
Choice: TypeAlias = Callable[[StandardBot, State[Position]], Answer]


class ExpertBot:
    """Tries deployments and moves in rollouts, picks targets by fighting strength, and is otherwise standard."""

    def __init__(self, random: Random, effort: int, tick: Tick) -> None:
        self._random: Final = random
        self._effort: Final = effort
        self._tick: Final = tick
        self._standard: Final = StandardBot(random)

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Decision) and prompt.topic == "target" and len(prompt.options) > 2:
            return _best_target(position, prompt)
        if isinstance(prompt, Placing) and prompt.tank is not None:
            tank = position.tanks[prompt.tank]
            if prompt.topic == "deploy":
                return self._deploy(state, prompt, tank)
            if prompt.topic != "pivot" and not self._standard.has_plan(position, tank):
                self._plan_moves(state, prompt, tank)
        return self._standard.answer(state)

    def _deploy(self, state: State[Position], prompt: Placing, tank: Tank) -> Pose:
        poses = self._standard.deployments(state.position, prompt, tank, CANDIDATES)
        choices = [_deploy_at(pose) for pose in poses]
        return poses[self._index_of_best(state, prompt.side, choices)]

    def _plan_moves(self, state: State[Position], prompt: Placing, tank: Tank) -> None:
        if plans := self._candidate_plans(state.position, prompt, tank):
            choices = [_drive_through(tank, poses) for poses in plans]
            best = plans[self._index_of_best(state, prompt.side, choices)]
            self._standard.follow_plan(state.position, tank, best)

    def _candidate_plans(self, position: Position, prompt: Placing, tank: Tank) -> list[list[Pose]]:
        """The best of a wider search that differ from each other, and staying still among them."""
        found: list[list[Pose]] = []
        moving_plans = 0
        for plan in self._standard.plans(position, tank, WIDE_BREADTH):
            poses = plan.poses()
            if not poses:
                found.append(poses)
            elif moving_plans < CANDIDATES - 1:
                is_new = not any(_are_alike(other, poses) for other in found)
                if is_new and not objection(position, prompt, poses[0]):
                    found.append(poses)
                    moving_plans += 1
        return found

    def _index_of_best(self, state: State[Position], side: int, choices: Sequence[Choice]) -> int:
        first_seed = int(self._random.random() * 2**30)

        def trial(index: int, number: int) -> float:
            # Each choice meets the same dice and the same replies, so that luck cancels out of the comparison.
            return Rollout(choices[index], side, first_seed + 2 * number).value_from(state)

        tanks_left = sum(tank.status != "wrecked" for tank in state.position.tanks)
        return best_by_trials(len(choices), self._effort // tanks_left, trial, self._tick)


class Rollout:
    """A game imagined from one choice until the shooting starts, with a standard bot playing both sides."""

    def __init__(self, choice: Choice, side: int, seed: int) -> None:
        self._choice: Choice | None = choice
        self._side: Final = side
        self._bot: Final = StandardBot(Random(seed))
        self._seating: Final = Seating([self._bot.answer] * 2, Random(seed + 1))
        self._value: float | None = None

    def value_from(self, state: State[Position]) -> float:
        """The side's advantage then, or nothing if the game ends first."""
        play_out(state, self._answer, self._is_over)
        return self._value or 0.0

    def _answer(self, state: State[Position]) -> Answer:
        if self._choice is None:
            return self._seating.answer(state)
        choice, self._choice = self._choice, None
        return choice(self._bot, state)

    def _is_over(self, position: Position) -> bool:
        """Notes the value as soon as it is."""
        shooting_starts = position.phase == "shooting" and position.acting < 0 and bool(position.order)
        if shooting_starts and self._value is None:
            self._value = shooting_advantage(position, self._side) + GOAL_WEIGHT * goal_advantage(position, self._side)
        return self._value is not None


def _deploy_at(pose: Pose) -> Choice:
    return lambda _bot, _state: pose


def _drive_through(tank: Tank, poses: list[Pose]) -> Choice:
    def drive(bot: StandardBot, state: State[Position]) -> Answer:
        bot.follow_plan(state.position, tank, poses)
        return bot.answer(state)

    return drive


def _are_alike(one: list[Pose], other: list[Pose]) -> bool:
    return len(one) == len(other) and dist(one[-1].point, other[-1].point) < ALIKE


def _best_target(position: Position, prompt: Decision) -> str:
    assert prompt.tank is not None
    tank = position.tanks[prompt.tank]
    estimator = ShotEstimator(position)
    shooter = stance_of(tank, tank.speed)
    no_damage = [0.0] * len(position.tanks)

    def value(enemy: Tank) -> float:
        mean = estimator.damage(shooter, stance_of(enemy, enemy.speed), unseen_share=1.0)
        return shot_value(position, enemy, mean, no_damage)

    return tank_key(max(offered_targets(position, prompt, tank), key=value))
