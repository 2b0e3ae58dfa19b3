"""Why an answer to a skirmish decision is good: by its odds if it has any, and otherwise by the rule that it uses."""

from collections.abc import Callable
from typing import Final, TypeAlias

from hulldown_core.bots.skirmish.opening import NEARBY
from hulldown_core.documents.skirmish import OPPOSITE
from hulldown_core.geometry import gap
from hulldown_core.match import Decision, State
from hulldown_core.skirmish.answer_odds import answer_forecasts, is_shooting, success_chances
from hulldown_core.skirmish.command import NO_REPAIR
from hulldown_core.skirmish.forecast import Forecast
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import fixed_edges, zones_of
from hulldown_core.skirmish.order import NOBODY, tank_key
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.reserves import ENOUGH
from hulldown_core.skirmish.wording import critical_summary
from hulldown_core.text import Message, Text, msg

_Reasoner: TypeAlias = Callable[[State[Position], Decision, str], list[Message]]

HIGH_INITIATIVE: Final = msg("With more initiative a tank moves later, having seen the enemy, and shoots sooner.")


def choice_reasons(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    if is_shooting(state) and (by_odds := _in_a_shot(state, prompt, answer)):
        return by_odds
    return BY_TOPIC[prompt.topic](state, prompt, answer)


def _label(prompt: Decision, key: str) -> Text:
    return next(option.label for option in prompt.options if option.key == key)


def _in_a_shot(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    """Against the best of the other answers, if this one is better."""
    assert state.position.shot is not None
    shooting = state.position.tanks[state.position.shot.shooter].side == prompt.side
    means = {key: odds.mean_damage for key, odds in answer_forecasts(state).items()}
    mean = means.pop(answer)
    sign = 1 if shooting else -1
    rival = max(means, key=lambda key: sign * means[key])
    if sign * mean <= sign * means[rival]:
        return []
    chosen, other, label = float(mean), float(means[rival]), _label(prompt, rival)
    if shooting:
        reason = msg(
            "It deals {mean:.2f} damage on average, against {other:.2f} with “{answer}”.",
            mean=chosen,
            other=other,
            answer=label,
        )
    else:
        reason = msg(
            "Your tank takes {mean:.2f} damage on average, against {other:.2f} with “{answer}”.",
            mean=chosen,
            other=other,
            answer=label,
        )
    return [reason]


def _target(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    shots = answer_forecasts(state)
    shot = shots.pop(answer)
    if not shot.hull_left:
        return [msg("Every enemy in sight is doomed already, so any answer will do.")]
    figures = msg(
        "Mean damage {mean:.2f}, and {p:.0%} to destroy it.", mean=float(shot.mean_damage), p=float(shot.destroy)
    )
    return [_why_this_target(state.position, answer, shot, list(shots.values())), figures]


def _why_this_target(position: Position, key: str, shot: Forecast, others: list[Forecast]) -> Message:
    standing = [other for other in others if other.hull_left]
    if not others:
        return msg("It is the only target, and holding fire gains nothing.")
    if not standing:
        return msg("The other enemies in sight are doomed already.")
    if shot.destroy >= 0.1 and all(shot.destroy > other.destroy for other in standing):
        return msg("It is the likeliest to be destroyed.")
    if all(shot.mean_damage >= other.mean_damage for other in standing):
        return msg("No other target would take more damage.")
    tank = next(tank for tank in position.tanks if tank_key(tank) == key)
    return msg(
        "Another would take more damage, but this one is worth {n} points, with {hull} hull left.",
        n=tank.points,
        hull=tank.hull_left,
    )


def _card(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    position = state.position
    assert prompt.tank is not None
    if chance := success_chances(state).get(answer):
        return [msg("It is another try, with {p:.0%} to succeed.", p=float(chance))]
    if position.phase == "movement":
        return [_movement_card(position, prompt, answer)]
    if answer == "yes" and position.phase == "command":
        return [msg("The tank is rid of the critical's effect, with no die to roll.")]
    if answer == "yes":
        return [msg("The damage stays the same, but the tank is spared the critical's effect.")]
    if not position.tanks[prompt.tank].hull_left and not _is_shooter(state, prompt):
        return [msg("The tank is doomed anyway.")]
    return [msg("It would gain too little now, and the card can be used later.")]


def _is_shooter(state: State[Position], prompt: Decision) -> bool:
    return state.position.shot is not None and is_shooting(state) and state.position.shot.shooter == prompt.tank


def _movement_card(position: Position, prompt: Decision, answer: str) -> Message:
    """A surge is offered before any tank has moved, a pivot after all have, and a sprint in between."""
    if position.acting < 0:
        return (
            HIGH_INITIATIVE if answer == "yes" else msg("The fighting has not begun, so the card will do more later.")
        )
    if position.acting >= len(position.order):
        if answer == "yes":
            return msg("Facing the enemy gains more than the initiative that it costs.")
        return msg("No other facing is worth dropping to initiative 0.")
    if answer == "no":
        return msg("One more move reaches no place that is worth the card.")
    if prompt.routine:
        return msg("It costs no card, and the move can still be declined.")
    return msg("One more move reaches a much better place.")


def _repair(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    if answer == NO_REPAIR:
        return [msg("The critical hampers the tank too little to come first.")]
    assert prompt.tank is not None
    criticals = state.position.tanks[prompt.tank].kit.repairable
    critical = next(critical for critical in criticals if answer == f"repair:{critical.id}")
    found = [msg("It hampers the tank until it is repaired. {card}", card=critical_summary(critical))]
    if chance := success_chances(state).get(answer):
        found.append(msg("The repair has {p:.0%} to succeed.", p=float(chance)))
    return found


def _role(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    scenario = state.position.scenario
    if answer == "attacker":
        found = [msg("The attacker wins ties of initiative, so it moves later and shoots sooner.")]
        if scenario.rules.deployment != "interleaved":
            found.append(msg("It also deploys second, having seen the enemy."))
        return found
    found = [] if fixed_edges(scenario) else [msg("The defender picks its edge of the table.")]
    if mission_type_of(scenario).defender_outlasts:
        found.append(msg("Here the defender wins by holding out."))
    return found or [msg("On this table the defender starts nearer to its goals or to cover.")]


def _edge(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    position = state.position
    cover: dict[str, int] = {}
    for edge, opposite in OPPOSITE.items():
        zone = zones_of(position.scenario, (edge, opposite) if prompt.side == 0 else (opposite, edge))[prompt.side]
        cover[edge] = sum(gap(piece.shape, zone) < NEARBY for piece in position.ground.giving_cover)
    ours = cover[answer]
    theirs = next(cover[opposite] for edge, opposite in OPPOSITE.items() if edge == answer)
    if ours > theirs:
        return [msg("It has {n} {n:piece|pieces} of cover nearby, and the enemy's edge has {m}.", n=ours, m=theirs)]
    return [msg("No other edge does better for the drive to the goals and the cover nearby, taken together.")]


def _reserves(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    if answer == ENOUGH:
        return [msg("The share is met, and a tank in reserve cannot fight.")]
    tank = next(tank for tank in state.position.tanks if tank_key(tank) == answer)
    found = [msg("That leaves as many points as can be on the table.")]
    return [*found, msg("It is Fast, so it catches up.")] if tank.has("fast") else found


def _friend(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    if answer == NOBODY:
        return [msg("No friend would gain by it.")]
    if state.position.phase == "set-up":
        return [msg("The move costs nothing, and can still be declined.")]
    return [HIGH_INITIATIVE]


def _leave(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    if answer == "yes":
        return [msg("The mission asks for it, and a tank that has left cannot be destroyed.")]
    return [msg("Leaving would not meet a goal now, and on the table it can still fight.")]


def _convert(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    if answer != prompt.default:
        return [msg("The crew that it loses is worth more points than the hull that those hits would take.")]
    return [msg("A critical is worth {n:.2f} damage on average, and a hit 1.", n=float(state.position.critical_worth))]


def _cancel(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    return [msg("Besides its damage, a critical can cripple the tank, which a hit cannot.")]


def _always(reason: Message) -> _Reasoner:
    return lambda _state, _prompt, _answer: [reason]


# Those of a shot come here only when the odds do not favour the answer.
BY_TOPIC: Final[dict[str, _Reasoner]] = {
    "role": _role,
    "edge": _edge,
    "piece": _always(msg("Any will do: the expert has no favourite piece.")),
    "reserves": _reserves,
    "order": _always(msg("They are tied on initiative, and the expert has no preference.")),
    "initiative": _always(HIGH_INITIATIVE),
    "friend": _friend,
    "card": _card,
    "target": _target,
    "reroll": _always(msg("No other answer does better, with a critical counted at the deck's mean.")),
    "cancel": _cancel,
    "convert": _convert,
    "critical": _always(msg("No other card drawn does more damage.")),
    "discard": _always(msg("It is the cheapest of these cards.")),
    "repair": _repair,
    "leave": _leave,
}
