"""What the expert bot would do in a person's place."""

from math import dist
from random import Random
from typing import Any, Final, NamedTuple

from hulldown_core.bots.flick.expert import ExpertBot
from hulldown_core.bots.flick.shot_estimate import flick_speed
from hulldown_core.bots.players import FULL_EFFORT, BotPlayer
from hulldown_core.bots.trials import Tick
from hulldown_core.flick import position as flick
from hulldown_core.flick.hands import HANDS, FlickAim
from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Flick, Placing, State
from hulldown_core.text import Text, msg

EFFORT: Final = FULL_EFFORT // 2
SAME_SPOT: Final = 1.0  # mm


class Hint(NamedTuple):
    """A hint's words, and whatever of it can be shown on the table."""

    words: Text
    tank: int | None = None
    pose: Pose | None = None
    target: str | None = None
    aim: FlickAim | None = None


def hint(state: State[Any], hand: str, tick: Tick) -> Hint:
    """For a prompt that a person must answer."""
    position, prompt = state.position, state.prompt
    if isinstance(position, flick.Position):
        expert = ExpertBot(Random(0), HANDS[hand], EFFORT, tick)
        if found := _flick_hint(state, expert):
            return found
    bot = BotPlayer("expert", hand, EFFORT).seated(position.scenario.game, Random(0), tick)
    answer = bot(state)
    if isinstance(prompt, Decision):
        return Hint(next(option.label for option in prompt.options if option.key == answer))
    assert isinstance(prompt, Placing)
    return _placing_hint(state, prompt, answer)


def _placing_hint(state: State[Any], prompt: Placing, answer: Answer) -> Hint:
    if not isinstance(answer, Pose):
        return Hint(prompt.decline.label if prompt.decline else "")
    if prompt.tank is not None and dist(answer.point, state.position.tanks[prompt.tank].pose.point) < SAME_SPOT:
        return Hint(msg("Turn on the spot, as shown."), prompt.tank, answer)
    return Hint(msg("Put it where it is now shown."), prompt.tank, answer)


def _flick_hint(state: State[flick.Position], expert: ExpertBot) -> Hint | None:
    """An aim or a whole action, which the bot's bare answer would not show."""
    position, prompt = state.position, state.prompt
    if isinstance(prompt, Flick):
        assert position.duel is not None
        aim = expert.aim(position, position.tanks[prompt.tank])
        return Hint(msg("Flick as it is now aimed."), prompt.tank, target=position.duel.target, aim=aim)
    if not isinstance(prompt, Decision) or prompt.topic != "action":
        return None
    action = expert.best_action(position, prompt.side)
    if action is None:
        return None
    tank, shot = action.tank, action.shot
    if shot is None:
        return Hint(msg("Move {tank} to where it is now shown.", tank=tank.id), tank.number, action.pose)
    words = msg("{tank} shoots at {target}.", tank=tank.id, target=position.label(shot.target.id))
    aim = FlickAim(shot.heading, flick_speed(position, shot.target))
    return Hint(words, tank.number, target=shot.target.id, aim=aim)
