"""The bot that looks ahead: it plays each promising move on, with every other tank's reply, and keeps the best."""

from collections.abc import Callable, Sequence
from math import dist
from random import Random
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.bots.seating import Seating
from hulldown_core.bots.skirmish.evaluation import expected_losses
from hulldown_core.bots.skirmish.move_plans import Plan
from hulldown_core.bots.skirmish.outlook import WORTH_OF_THE_GAME
from hulldown_core.bots.skirmish.place_value import PlaceValue
from hulldown_core.bots.skirmish.standard import BREADTH, StandardBot
from hulldown_core.bots.style import OWN_JUDGEMENT, Style
from hulldown_core.bots.trials import Tick, best_by_trials
from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Placing, State, play_out
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position, Tank

CANDIDATES: Final = 24
WIDE_BREADTH: Final = 4 * BREADTH
ALIKE: Final = 35.0  # mm between two plans of one speed that are not both worth trying
TRUST_IN_ROLLOUTS: Final = 0.7  # against the plan's own estimate of the same shots

# It gives the first answer, and may leave the bot a plan for the next ones.
FirstAnswer: TypeAlias = Callable[[StandardBot, State[Position]], Answer]


class Trial(NamedTuple):
    """A choice to try, and what is known of it beyond the shots that a rollout sees."""

    first_answer: FirstAnswer
    prior: float


class ExpertBot:
    """Tries deployments and moves in rollouts, and is otherwise standard."""

    def __init__(self, random: Random, style: Style, effort: int, tick: Tick) -> None:
        self._random: Final = random
        self._effort: Final = effort
        self._tick: Final = tick
        self._standard: Final = StandardBot(random, style)

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Placing) and prompt.tank is not None:
            tank = position.tanks[prompt.tank]
            if prompt.topic == "deploy":
                return self._deploy(state, prompt, tank)
            if prompt.topic == "move" and self._standard.needs_plan(position, tank):
                self._plan_moves(state, prompt, tank)
        return self._standard.answer(state)

    def _deploy(self, state: State[Position], prompt: Placing, tank: Tank) -> Pose:
        places = self._standard.places(state.position, tank)
        spots = self._standard.deployments(state.position, prompt, places, CANDIDATES)
        trials = [Trial(_deploy_at(spot.pose), spot.value) for spot in spots]
        return spots[self._index_of_best(state, prompt.side, places, trials)].pose

    def _plan_moves(self, state: State[Position], prompt: Placing, tank: Tank) -> None:
        position = state.position
        places = self._standard.places(position, tank)
        plans = _varied(position, prompt, self._standard.plans(position, tank, places, WIDE_BREADTH))
        trials: list[Trial] = []
        for plan in plans:
            prior = plan.value - TRUST_IN_ROLLOUTS * places.value_of_shots(plan.stance)
            trials.append(Trial(_drive_through(tank, plan.poses()), prior))
        best = plans[self._index_of_best(state, prompt.side, places, trials)]
        self._standard.follow_plan(position, tank, best.poses())

    def _index_of_best(self, state: State[Position], side: int, places: PlaceValue, trials: Sequence[Trial]) -> int:
        first_seed = int(self._random.random() * 2**30)

        def value(index: int, number: int) -> float:
            # Each choice meets the same dice and the same replies, so that luck cancels out of the comparison.
            first_answer, prior = trials[index]
            rollout = Rollout(first_answer, first_seed + 2 * number)
            return prior + TRUST_IN_ROLLOUTS * rollout.value_from(state, side, places)

        tanks_left = sum(tank.status != "wrecked" for tank in state.position.tanks)
        return best_by_trials(len(trials), self._effort // tanks_left, value, self._tick)


class Rollout:
    """A game imagined from one choice until the next Shooting phase, with a standard bot playing both sides."""

    def __init__(self, first_answer: FirstAnswer, seed: int) -> None:
        self._first_answer: FirstAnswer | None = first_answer
        self._bot: Final = StandardBot(Random(seed), OWN_JUDGEMENT)
        self._seating: Final = Seating([self._bot.answer] * 2, Random(seed + 1))

    def value_from(self, state: State[Position], side: int, places: PlaceValue) -> float:
        """What the side stands to gain by that phase's shots, or by the end of the game, if that comes first."""
        position, end = play_out(state, self._answer, _shooting_starts)
        if end is None:
            losses = expected_losses(position, places.outlook.worths)
            return losses[1 - side] - places.caution * losses[side]
        if not end.winners:
            return 0.0
        return WORTH_OF_THE_GAME if side in end.winners else -WORTH_OF_THE_GAME

    def _answer(self, state: State[Position]) -> Answer:
        if self._first_answer is None:
            return self._seating.answer(state)
        first_answer, self._first_answer = self._first_answer, None
        return first_answer(self._bot, state)


def _shooting_starts(position: Position) -> bool:
    return position.phase == "shooting" and position.acting < 0 and bool(position.order)


def _varied(position: Position, prompt: Placing, plans: list[Plan]) -> list[Plan]:
    """The best legal plans that differ from each other, and staying still among them."""
    found: list[Plan] = []
    moving: list[list[Pose]] = []
    for plan in plans:
        poses = plan.poses()
        if not poses:
            found.append(plan)
        elif len(moving) < CANDIDATES - 1:
            is_new = not any(_are_alike(other, poses) for other in moving)
            if is_new and not objection(position, prompt, poses[0]):
                found.append(plan)
                moving.append(poses)
    return found


def _deploy_at(pose: Pose) -> FirstAnswer:
    return lambda _bot, _state: pose


def _drive_through(tank: Tank, poses: list[Pose]) -> FirstAnswer:
    def drive(bot: StandardBot, state: State[Position]) -> Answer:
        bot.follow_plan(state.position, tank, poses)
        return bot.answer(state)

    return drive


def _are_alike(one: list[Pose], other: list[Pose]) -> bool:
    return len(one) == len(other) and dist(one[-1].point, other[-1].point) < ALIKE
