"""Why a shot, a move or a command point is good in the flick game."""

from collections.abc import Iterator
from math import dist
from typing import Final

from hulldown_core.bots.flick.goals import enemies_to_fight, nearest_destination, targets_for
from hulldown_core.bots.flick.shot_estimate import USUAL_SPREAD, FlickEstimator, ShotEstimate, tank_target
from hulldown_core.bots.trials import Tick
from hulldown_core.flick.answer_odds import flick_chances
from hulldown_core.flick.hands import FlickAim, Hand, successes
from hulldown_core.flick.position import Position, Tank
from hulldown_core.flick.shooting import DUEL_CHANCE
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, State
from hulldown_core.text import Message, msg

NOTICEABLE: Final = 0.05  # in the chance of a flick
HEADWAY: Final = 10.0  # mm


def _chance(position: Position, tank: Tank, target: str, aim: FlickAim, hand: Hand, tick: Tick) -> float:
    """As the sandbox shows it."""
    flicks = hand.spread(aim)
    wins = 0
    for success in successes(position, tank, target, flicks):
        tick()
        wins += success
    return wins / len(flicks)


def aim_reasons(position: Position, tank: Tank, target: str, aim: FlickAim, hand: Hand, tick: Tick) -> list[Message]:
    if chance := _chance(position, tank, target, aim, hand, tick):
        return [msg("Aimed so, {p:.0%} of this hand's flicks succeed.", p=chance)]
    if _is_obstacle(position, tank, target):
        return [msg("It is in the way, and a firm flick may shift it.")]
    return [msg("No clear line was found, so this is only the best try.")]


def _is_obstacle(position: Position, tank: Tank, target: str) -> bool:
    is_scenery = any(piece.id == target for piece in position.scenery)
    return is_scenery and target not in position.objects_left(tank.side)


def shot_reasons(position: Position, tank: Tank, target: str, aim: FlickAim, hand: Hand, tick: Tick) -> list[Message]:
    if _is_obstacle(position, tank, target):
        return [msg("It is in the way, and a firm flick may shift it.")]
    chance = _chance(position, tank, target, aim, hand, tick)
    odds = msg(
        "It succeeds {p:.0%} of the time: 7 in 12 for the dice, and then {flick:.0%} for the flick.",
        p=chance * float(DUEL_CHANCE),
        flick=chance,
    )
    return [odds, *_why_that_target(position, tank, target)]


def _why_that_target(position: Position, tank: Tank, target: str) -> Iterator[Message]:
    enemy = next((other for other in position.active if other.id == target), None)
    if target in position.objects_left(tank.side):
        yield msg("Hitting it counts towards the mission.")
    elif enemy is None:
        yield msg("A hit from outside your territory captures it.")
    elif position.carried_by(enemy):
        yield msg("{tank} is carrying a flag.", tank=enemy.label)
    else:
        estimator = FlickEstimator(position)
        ours = position.tanks_of(tank.side)
        threatened = [own.label for own in ours if _threat(estimator, enemy, own) > NOTICEABLE]
        if threatened:
            yield msg("Left alone, {tank} has a line on {tanks}.", tank=enemy.label, tanks=threatened)


def _threat(estimator: FlickEstimator, enemy: Tank, tank: Tank) -> float:
    return estimator.shot(enemy, enemy.pose, tank_target(tank, tank.pose), USUAL_SPREAD).chance


def _danger(position: Position, tank: Tank) -> float:
    estimator = FlickEstimator(position)
    shooters = [enemy for enemy in enemies_to_fight(position, tank.side) if not position.carried_by(enemy)]
    return max((_threat(estimator, enemy, tank) for enemy in shooters), default=0.0)


def _best_shot(position: Position, tank: Tank) -> ShotEstimate | None:
    return FlickEstimator(position).best_shot(tank, tank.pose, targets_for(position, tank, 1.0), USUAL_SPREAD)


def move_reasons(position: Position, tank: Tank, pose: Pose) -> list[Message]:
    moved = tank._replace(pose=pose, status="active")
    after = position.with_tank(moved)
    if tank.status == "waiting":
        return [msg("It spreads your tanks along your area, facing the middle."), *_safety(after, moved)]
    if pose == tank.pose:
        return [msg("No shot or move that the expert tried does better than waiting."), *_safety(after, moved)]
    found = [*_headway(position, tank, pose), *_changed_lines(position, tank, after, moved)]
    found = found or list(_closing_in(position, tank, pose))
    if found:
        return found
    if pose.point == tank.pose.point:
        return [msg("A tile only drives ahead, so it must turn before it can go that way.")]
    return [msg("It gains no shot or goal at once, but it changes the lines.")]


def _safety(position: Position, tank: Tank) -> Iterator[Message]:
    if enemies_to_fight(position, tank.side) and not _danger(position, tank):
        yield msg("No enemy has a clear line to it there.")


def _headway(position: Position, tank: Tank, pose: Pose) -> Iterator[Message]:
    if distances := nearest_destination(position, tank):
        gain = distances.distance_from(tank.pose.x, tank.pose.y) - distances.distance_from(pose.x, pose.y)
        if gain >= HEADWAY and position.carried_by(tank):
            yield msg("It carries the flag nearer to home.")
        elif gain >= HEADWAY:
            yield msg("It gets nearer to where the mission wants it.")


def _changed_lines(before: Position, was: Tank, after: Position, now: Tank) -> Iterator[Message]:
    old, new = _best_shot(before, was), _best_shot(after, now)
    if new and not old:
        yield msg("It opens a line to {target}, for your next turn.", target=after.label(new.target.id))
    elif new and old and new.chance > old.chance + NOTICEABLE:
        yield msg("From there {target} is an easier shot than any it has now.", target=after.label(new.target.id))
    old_danger, danger = _danger(before, was), _danger(after, now)
    if old_danger or new:
        yield from _safety(after, now)
    if 0 < danger < old_danger - NOTICEABLE:
        yield msg("It is harder for the enemy to hit there.")


def _closing_in(position: Position, tank: Tank, pose: Pose) -> Iterator[Message]:
    targets = targets_for(position, tank, 1.0)
    if nearest := min(targets, key=lambda target: dist(pose.point, (target.x, target.y)), default=None):
        gain = dist(tank.pose.point, (nearest.x, nearest.y)) - dist(pose.point, (nearest.x, nearest.y))
        if gain >= HEADWAY:
            yield msg("It gets {gain:length} nearer to {goal}.", gain=gain, goal=position.label(nearest.id))


def command_point_reasons(state: State[Position], prompt: Decision, answer: str) -> list[Message]:
    position = state.position
    assert position.duel is not None
    chances = flick_chances(state)
    old, new = float(chances["no"]), float(chances["yes"])
    if answer == "yes":
        return [msg("It takes the chance of the shot from {old:.0%} to {new:.0%}.", old=old, new=new)]
    ours = position.allied(position.tanks[position.duel.shooter].side, prompt.side)
    gain = (new - old) * (1 if ours else -1)
    if gain <= 0:
        return [msg("The die already suits you: the shot has {old:.0%}, and would have {new:.0%}.", old=old, new=new)]
    if position.duel.roll is None:
        return [msg("A point does most on the shooter's own die, once you know that it is needed.")]
    return [
        msg("The shot would only go from {old:.0%} to {new:.0%}; the point should do more later.", old=old, new=new)
    ]
