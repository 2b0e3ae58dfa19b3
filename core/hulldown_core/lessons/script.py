"""The answers that a step has ready: its dice, the enemy's play, and a model for the learner."""

from collections.abc import Callable
from math import dist
from typing import Any, Final

from hulldown_core.documents.lesson import ScriptedPlay
from hulldown_core.documents.scenario import GameId
from hulldown_core.flick import hands
from hulldown_core.flick import position as flick
from hulldown_core.flick.pointer_help import driven_towards
from hulldown_core.geometry import Pose, bearing
from hulldown_core.lessons.attempts import LEARNER, Attempt
from hulldown_core.match import Answer, Decision, Draw, End, Flick, Placing, Roll
from hulldown_core.skirmish import position as skirmish
from hulldown_core.skirmish.routes import route_to

UNLISTED_FACE: Final = 2  # which neither hits nor cancels
ARRIVED: Final = 1.0  # mm
FIRM: Final = 3000.0  # mm/s


def scripted_answer(attempt: Attempt) -> Answer:
    """To the attempt's latest prompt."""
    step, position, prompt = attempt.step, attempt.position, attempt.states[-1].prompt
    assert not isinstance(prompt, End)
    play = step.model if prompt.side == LEARNER else step.enemy
    match prompt:
        case Roll():
            return _faces(attempt, prompt.dice)
        case Draw():
            return step.critical or prompt.cards[0].key
        case Decision(routine=True):
            return prompt.default
        case Decision():
            return next((option.key for option in prompt.options if option.key in play.choose), prompt.default)
        case Placing():
            return _NEXT_MOVE[position.scenario.game](position, prompt, play) or prompt.default
        case Flick():
            return _flick(position, position.tanks[prompt.tank], play)


def _faces(attempt: Attempt, dice: int) -> tuple[int, ...]:
    """How many dice are rolled may depend on how the learner moved."""
    earlier = sum(isinstance(state.prompt, Roll) for state in attempt.states[:-1])
    listed = attempt.step.dice[earlier] if earlier < len(attempt.step.dice) else ()
    return (listed + (UNLISTED_FACE,) * dice)[:dice]


def _flick(position: flick.Position, tank: flick.Tank, play: ScriptedPlay) -> Answer:
    heading = bearing(tank.pose.point, play.flick_at) if play.flick_at else tank.pose.heading
    report, _ = hands.play(position, tank, hands.FlickAim(heading, FIRM))
    return report


def _hull_move(position: skirmish.Position, placing: Placing, play: ScriptedPlay) -> Pose | None:
    assert placing.tank is not None
    if play.drive_to is None or dist(position.tanks[placing.tank].pose.point, play.drive_to) <= ARRIVED:
        return None
    route = route_to(position, placing, play.drive_to, play.heading)
    return route.poses[0] if route else None


def _tile_move(position: flick.Position, placing: Placing, play: ScriptedPlay) -> Pose | None:
    assert placing.tank is not None
    tank = position.tanks[placing.tank]
    if play.drive_to:
        return driven_towards(position, tank, play.drive_to)[0]
    return None if play.heading is None else tank.pose.facing(play.heading)


_NEXT_MOVE: Final[dict[GameId, Callable[[Any, Placing, ScriptedPlay], Pose | None]]] = {
    "skirmish": _hull_move,
    "flick": _tile_move,
}
