"""What the window offers a person unasked. It takes no longer than a standard bot's turn."""

from math import dist, radians
from random import Random
from typing import Final, NamedTuple

from hulldown_core.bots.flick.actions import Action, ActionSearch
from hulldown_core.bots.flick.goals import targets_for
from hulldown_core.bots.flick.shot_estimate import FlickEstimator
from hulldown_core.bots.flick.standard import DIRECTIONS, StandardBot
from hulldown_core.bots.style import OWN_JUDGEMENT
from hulldown_core.flick.hands import FlickAim, Hand, successes
from hulldown_core.flick.legal_moves import objection_to_moving
from hulldown_core.flick.pointer_help import driven_towards, target_in_line
from hulldown_core.flick.position import Duel, Position, Tank
from hulldown_core.geometry import Pose

STRAIGHT_AHEAD: Final = 0.5  # the jitter at which the middle of a fan of moves has no rotation


class SuggestedAction(NamedTuple):
    """One tank's likeliest target and best move, and whether the shot is the better of the two."""

    tank: Tank
    target: str | None
    pose: Pose  # its own, if it should stay
    shoots: bool


def suggestions(position: Position, side: int, hand: Hand) -> list[SuggestedAction]:
    """One for each of the side's tanks, the best first."""
    search = ActionSearch(position, side, OWN_JUDGEMENT, radians(hand.degrees), DIRECTIONS, STRAIGHT_AHEAD)
    actions = search.actions()
    ranked: list[tuple[float, SuggestedAction]] = []
    for tank in position.tanks_of(side):
        own = [action for action in actions if action.tank == tank]
        ranked.append(_suggestion(position, tank, hand, own))
    ranked.sort(key=lambda pair: -pair[0])
    return [suggestion for _, suggestion in ranked]


def _suggestion(position: Position, tank: Tank, hand: Hand, actions: list[Action]) -> tuple[float, SuggestedAction]:
    """With the value of the better action."""
    move = _best_move(position, tank, actions)
    for action in actions:
        if action.shot and action.value >= move.value:
            target = action.shot.target.id
            if can_succeed(position, tank, target, best_aim(position, tank, target, hand)):
                return action.value, SuggestedAction(tank, target, move.pose, shoots=True)
    return move.value, SuggestedAction(tank, likeliest_target(position, tank, hand), move.pose, shoots=False)


def _best_move(position: Position, tank: Tank, actions: list[Action]) -> Action:
    """A tank with nowhere to go makes for the middle of the table."""
    for action in actions:
        if not action.shot and objection_to_moving(position, tank, action.pose) is None:
            return action
    table = position.scenario.table
    pose, _ = driven_towards(position, tank, (table.width / 2, table.depth / 2))
    return Action(tank, 0.0, None, pose)


def likeliest_target(position: Position, tank: Tank, hand: Hand) -> str | None:
    """Of those worth hitting: the nearest, if all are hidden. With none, whatever is ahead."""
    wanted = targets_for(position, tank, OWN_JUDGEMENT.care_for_goals)
    shot = FlickEstimator(position).best_shot(tank, tank.pose, wanted, radians(hand.degrees))
    if shot:
        return shot.target.id
    if wanted:
        return min(wanted, key=lambda target: dist(tank.pose.point, (target.x, target.y))).id
    return target_in_line(position, tank, tank.pose.heading)


def best_aim(position: Position, tank: Tank, target: str, hand: Hand) -> FlickAim:
    """At the middle of what can be seen of the target."""
    declared = position._replace(duel=Duel(tank.number, target))
    return StandardBot(Random(0), hand, OWN_JUDGEMENT).aim(declared, tank)


def can_succeed(position: Position, tank: Tank, target: str, aim: FlickAim) -> bool:
    """Whether the flick does any good when it goes just as it is aimed."""
    return all(successes(position, tank, target, [aim]))
