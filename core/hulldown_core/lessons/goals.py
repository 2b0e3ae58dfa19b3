"""Whether an attempt did what its step asked."""

from collections.abc import Callable
from math import dist
from typing import Final

from hulldown_core.flick.legal_moves import is_turn
from hulldown_core.flick.referee import rule
from hulldown_core.lessons.attempts import ENEMY, LEARNER, Attempt
from hulldown_core.match import End
from hulldown_core.physics.report import FlickReport
from hulldown_core.skirmish.pools import Circumstances, aim
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.sight import can_shoot


def succeeded(attempt: Attempt) -> bool:
    goal, tanks = attempt.step.goal, attempt.position.tanks
    if not (attempt.finished and attempt.answers):
        return False
    if goal.ring:
        driven = next(tank for tank in tanks if tank.id == goal.ring.tank)
        if dist(driven.pose.point, goal.ring.centre) > goal.ring.radius:
            return False
    if goal.chose and goal.chose not in attempt.answers:
        return False
    if {tank.id for tank in tanks if tank.destroyed} != set(goal.destroyed):
        return False
    return all(FACTS[name](attempt) for name in goal.facts)


def _tank_of(position: Position, side: int) -> Tank:
    """A skirmish lesson has one tank a side."""
    return next(tank for tank in position.tanks if tank.side == side)


def _shot_by(side: int, position: Position) -> Circumstances | None:
    shooter, target = _tank_of(position, side), _tank_of(position, 1 - side)
    return aim(position, shooter, target).circumstances if can_shoot(position, shooter, target) else None


def _shot_has(side: int, quality: Callable[[Circumstances], bool]) -> Callable[[Attempt], bool]:
    def holds(attempt: Attempt) -> bool:
        shot = _shot_by(side, attempt.position)
        return shot is not None and quality(shot)

    return holds


def _turned_about(attempt: Attempt) -> bool:
    tanks = zip(attempt.states[0].position.tanks, attempt.position.tanks, strict=True)
    return any(now.side == LEARNER and is_turn(then.pose, now.pose) for then, now in tanks)


def _fouled(attempt: Attempt) -> bool:
    for state, answer in zip(attempt.states, attempt.answers, strict=False):
        if isinstance(answer, FlickReport):
            position = state.position
            return bool(rule(position, position.tanks[position.duel.shooter], position.duel.target, answer).fouls)
    return False


def _won(attempt: Attempt) -> bool:
    prompt = attempt.states[-1].prompt
    return isinstance(prompt, End) and prompt.winners == (LEARNER,)


FACTS: Final[dict[str, Callable[[Attempt], bool]]] = {
    "won": _won,
    # The skirmish game
    "hidden": lambda attempt: not (_shot_by(LEARNER, attempt.position) or _shot_by(ENEMY, attempt.position)),
    "open-shot": _shot_has(LEARNER, lambda shot: not (shot.cover or shot.side_shot or shot.close_range)),
    "side-shot": _shot_has(LEARNER, lambda shot: shot.side_shot),
    "close-range": _shot_has(LEARNER, lambda shot: shot.close_range),
    "in-cover": _shot_has(ENEMY, lambda shot: shot.cover),
    "stationary": lambda attempt: _tank_of(attempt.position, LEARNER).stationary,
    "enemy-hampered": lambda attempt: bool(_tank_of(attempt.position, ENEMY).kit.repairable),
    # The flick game
    "turned-about": _turned_about,
    "foul": _fouled,
}
