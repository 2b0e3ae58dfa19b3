"""What the expert bot would do in a person's place, and why."""

from collections.abc import Sequence
from math import dist
from random import Random
from typing import Any, Final, NamedTuple

from hulldown_core.bots.flick.expert import ExpertBot
from hulldown_core.bots.flick.shot_estimate import flick_speed
from hulldown_core.bots.players import FULL_EFFORT, BotPlayer
from hulldown_core.bots.reasons.flick import aim_reasons, command_point_reasons, move_reasons, shot_reasons
from hulldown_core.bots.reasons.skirmish_choices import choice_reasons
from hulldown_core.bots.reasons.skirmish_places import place_reasons
from hulldown_core.bots.seating import Bot
from hulldown_core.bots.style import OWN_JUDGEMENT
from hulldown_core.bots.trials import Tick
from hulldown_core.flick import position as flick
from hulldown_core.flick.hands import HANDS, FlickAim
from hulldown_core.geometry import Pose
from hulldown_core.match import Answer, Decision, Flick, Placing, Roll, State, apply
from hulldown_core.skirmish import position as skirmish
from hulldown_core.skirmish.routes import Route, moves_left
from hulldown_core.text import Message, Text, msg

EFFORT: Final = FULL_EFFORT // 2
SAME_SPOT: Final = 1.0  # mm


class Hint(NamedTuple):
    """A hint's words and its reasons, and whatever of it can be shown on the table."""

    words: Text
    reasons: Sequence[Message] = ()
    tank: int | None = None
    pose: Pose | None = None
    waypoints: Sequence[Pose] = ()  # where the moves before the last one end
    target: str | None = None
    aim: FlickAim | None = None
    option: str | None = None  # the key of the button that it means


def hint(state: State[Any], hand: str, tick: Tick) -> Hint:
    """For a prompt that a person must answer."""
    if isinstance(state.position, flick.Position):
        return _flick_hint(state, ExpertBot(Random(0), HANDS[hand], OWN_JUDGEMENT, EFFORT, tick), tick)
    return _skirmish_hint(state, BotPlayer("expert", hand, EFFORT).seated("skirmish", Random(0), tick))


def _label(prompt: Decision, answer: Answer) -> Text:
    return next(option.label for option in prompt.options if option.key == answer)


def _skirmish_hint(state: State[skirmish.Position], bot: Bot) -> Hint:
    position, prompt = state.position, state.prompt
    answer = bot(state)
    if isinstance(prompt, Decision):
        return Hint(_label(prompt, answer), choice_reasons(state, prompt, str(answer)), option=str(answer))
    assert isinstance(prompt, Placing)
    put_it = msg("Put it where it is now shown.")
    if prompt.tank is None:
        assert isinstance(answer, Pose)
        return Hint(put_it, [msg("Any legal place will do: the expert lays terrain at random.")], pose=answer)
    if not isinstance(answer, Pose):
        return Hint(prompt.decline.label if prompt.decline else "", place_reasons(position, position, prompt.tank))

    tank = position.tanks[prompt.tank]
    if prompt.topic == "move":
        route = _whole_plan(state, prompt, bot, answer)
    else:
        placed = tank.at(answer).changed(moves=tank.moves + (prompt.topic == "pivot"))
        route = Route(position.with_tanks([placed]), placed, (answer,))
    *waypoints, last = route.poses
    if waypoints:
        words = msg("Make the {n} moves that are now shown.", n=len(route.poses))
    elif tank.status == "active" and dist(last.point, tank.pose.point) < SAME_SPOT:
        words = msg("Turn on the spot, as shown.")
    else:
        words = put_it
    return Hint(words, place_reasons(position, route.position, tank.number), tank.number, last, waypoints)


def _whole_plan(state: State[skirmish.Position], prompt: Placing, bot: Bot, first: Pose) -> Route:
    """The bot plans all of a tank's moves at once, and the first may make sense only with the others."""
    assert prompt.tank is not None
    route = Route(state.position, state.position.tanks[prompt.tank])
    answer: Answer = first
    most = moves_left(state.position, prompt)
    while isinstance(answer, Pose) and (longer := route.then(answer)):
        route = longer
        if len(route.poses) == most or route.tank.bogged:
            break
        state, _ = apply(state, answer)
        while isinstance(state.prompt, Roll):  # mines, which are taken to miss
            state, _ = apply(state, (1,) * state.prompt.dice)
        answer = bot(state)
    return route


def _flick_hint(state: State[flick.Position], expert: ExpertBot, tick: Tick) -> Hint:
    position, prompt = state.position, state.prompt
    if isinstance(prompt, Flick):
        assert position.duel is not None
        tank, target = position.tanks[prompt.tank], position.duel.target
        aim = expert.aim(position, tank)
        reasons = aim_reasons(position, tank, target, aim, expert.hand, tick)
        return Hint(msg("Flick as it is now aimed."), reasons, tank.number, target=target, aim=aim)
    if isinstance(prompt, Placing):
        assert prompt.tank is not None
        tank = position.tanks[prompt.tank]
        return _flick_move(position, tank, expert.answer(state))
    assert isinstance(prompt, Decision)
    if prompt.topic != "action":
        answer = expert.decide(position, prompt)
        return Hint(_label(prompt, answer), command_point_reasons(state, prompt, answer), option=answer)

    action = expert.best_action(position, prompt.side)
    if action is None:
        reason = msg("No shot or move gains anything at once, so try one that changes the lines.")
        return Hint(msg("Move any tank."), [reason])
    tank, shot = action.tank, action.shot
    if shot is None:
        return _flick_move(position, tank, action.pose)
    target = shot.target.id
    words = msg("{tank} shoots at {target}.", tank=tank.label, target=position.label(target))
    aim = FlickAim(shot.heading, flick_speed(position, shot.target))
    return Hint(
        words, shot_reasons(position, tank, target, aim, expert.hand, tick), tank.number, target=target, aim=aim
    )


def _flick_move(position: flick.Position, tank: flick.Tank, answer: Answer) -> Hint:
    pose = answer if isinstance(answer, Pose) else tank.pose
    if tank.status == "waiting":
        words = msg("Put it where it is now shown.")
    elif pose == tank.pose:
        words = msg("Stay here")
    else:
        words = msg("Move {tank} to where it is now shown.", tank=tank.label)
    return Hint(words, move_reasons(position, tank, pose), tank.number, pose)
