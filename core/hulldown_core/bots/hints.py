"""What the expert bot would do in a person's place."""

from math import dist
from random import Random
from typing import Any, NamedTuple

from hulldown_core.bots.flick.expert import ExpertBot
from hulldown_core.bots.players import FULL_EFFORT, BotPlayer
from hulldown_core.bots.trials import Tick
from hulldown_core.flick import position as flick
from hulldown_core.flick.hands import HANDS, FlickAim
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, Flick, Placing, State
from hulldown_core.text import Text, msg

EFFORT = FULL_EFFORT // 2


class Hint(NamedTuple):
    """Its words, and whatever of it can be shown on the table."""

    words: Text
    tank: int | None = None
    pose: Pose | None = None
    target: str | None = None
    aim: FlickAim | None = None


def hint(state: State[Any], hand: str, tick: Tick) -> Hint:
    position, prompt = state.position, state.prompt
    assert isinstance(prompt, Decision | Placing | Flick)
    player = BotPlayer("expert", hand, EFFORT)
    if isinstance(position, flick.Position):
        expert = ExpertBot(Random(0), HANDS[hand], EFFORT, tick)
        if isinstance(prompt, Flick):
            assert position.duel is not None
            aim = expert.aim(position, position.tanks[prompt.tank])
            return Hint(msg("Flick as it is now aimed."), prompt.tank, None, position.duel.target, aim)
        if isinstance(prompt, Decision) and prompt.topic == "action" and (action := expert.choose(state, prompt.side)):
            tank = action.tank
            if shot := action.shot:
                words = msg("{tank} shoots at {target}.", tank=tank.id, target=position.label(shot.mark.name))
                return Hint(
                    words,
                    tank.number,
                    None,
                    shot.mark.name,
                    FlickAim(shot.heading, expert.speed_for(position, shot.mark)),
                )
            return Hint(msg("Move {tank} to where it is now shown.", tank=tank.id), tank.number, action.pose)
    answer = player.seated(position.scenario.game, Random(0), tick)(state)
    if isinstance(prompt, Decision):
        return Hint(next(option.label for option in prompt.options if option.key == answer))
    assert isinstance(prompt, Placing)
    if isinstance(answer, Pose):
        still = prompt.tank is not None and dist(answer.point, position.tanks[prompt.tank].pose.point) < 1
        words = msg("Turn on the spot, as shown.") if still else msg("Put it where it is now shown.")
        return Hint(words, prompt.tank, answer)
    return Hint(prompt.decline.label if prompt.decline else "")
