"""Why a tank does well to go somewhere, or to stay: the goals, its shot and the enemy's, there and here."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final, NamedTuple

from hulldown_core.documents.conditions import Hold, Reach
from hulldown_core.geometry import EPSILON, Shape, gap, gap_to_point
from hulldown_core.skirmish.forecast import forecast
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import conditions_of
from hulldown_core.skirmish.pools import Aim, aim
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.routes import is_own_move
from hulldown_core.skirmish.sight import can_shoot
from hulldown_core.text import Message, msg

NOTICEABLE: Final = Fraction(1, 20)  # damage
HEADWAY: Final = 15.0  # mm
MOST_REASONS: Final = 3


class _Fire(NamedTuple):
    aim: Aim
    mean: Fraction


class _Goal(NamedTuple):
    gap: float  # still to drive, as the crow flies
    there: Message
    name: Message


def place_reasons(before: Position, after: Position, number: int) -> list[Message]:
    """For a tank that moves or turns from one position to the other, or with the same one twice, stays."""
    was, now = before.tanks[number], after.tanks[number]
    if was.status == "waiting":
        found = list(_deploying(after, now))
    elif after is before:
        found = list(_staying(after, now))
    else:
        found = [*_goal_reasons(before, was, after, now), *_fire_reasons(before, was, after, now)]
        found = found or list(_closing_in(before, was, now))
    if not found:
        return [msg("No shot or goal settles it: of the places that the expert tried, this came out best.")]
    if _enemy_may_move_first(after, now) and (_shots_by(after, now) or _shots_at(before, was)):
        return [*found[:MOST_REASONS], msg("That is as the enemy stands: some of it has yet to move.")]
    return found[:MOST_REASONS]


def _enemy_may_move_first(position: Position, tank: Tank) -> bool:
    if position.phase == "shooting":
        return False
    if position.phase != "movement":
        return True
    later = position.order[position.acting + 1 :]
    return any(position.tanks[slot.tank].side != tank.side for slot in later)


def _as_it_will_shoot(position: Position) -> Position:
    """Outside the Movement phase, the next shots come in a new turn, when speeds have been cleared."""
    if position.phase in ("movement", "shooting"):
        return position
    return position.with_tanks(tank.changed(speed=0, moves=0) for tank in position.tanks)


def _fire(position: Position, pairs: list[tuple[Tank, Tank]]) -> list[_Fire]:
    """The shots that could be taken, the most damaging first."""
    position = _as_it_will_shoot(position)
    found: list[_Fire] = []
    for one, other in pairs:
        shooter, target = position.tanks[one.number], position.tanks[other.number]
        if not shooter.kit.cannot("shoot") and can_shoot(position, shooter, target):
            aimed = aim(position, shooter, target)
            found.append(_Fire(aimed, forecast(aimed).mean_damage))
    return sorted(found, key=lambda fire: -fire.mean)


def _shots_by(position: Position, tank: Tank) -> list[_Fire]:
    return _fire(position, [(tank, enemy) for enemy in position.enemies(tank) if enemy.hull_left])


def _shots_at(position: Position, tank: Tank) -> list[_Fire]:
    if tank.status != "active":
        return []
    return _fire(position, [(enemy, tank) for enemy in position.enemies(tank)])


def _goals(position: Position, tank: Tank) -> list[_Goal]:
    """The objectives and zones that count for this tank, in a fixed order."""
    scenario = position.scenario
    named = {own.objective for side in (0, 1) for own in conditions_of(scenario, side) if isinstance(own, Hold)}
    goals: list[_Goal] = []
    for objective in position.objectives:
        if objective.id in named or not mission_type_of(scenario).by_conditions:
            left = gap_to_point(tank.hull, objective.point) - position.rules.arrow_length
            name = msg("objective {name}", name=objective.label)
            goals.append(_Goal(left, msg("It is then within an arrow of {goal}.", goal=name), name))
    zones = {zone.id: zone for zone in scenario.mission.zones}
    for index, own in enumerate(conditions_of(scenario, tank.side)):
        if isinstance(own, Reach) and own.tank in (None, tank.id) and (tank.side, index) not in position.achieved:
            name = msg("the zone “{name}”", name=zones[own.zone].label)
            goals.append(_Goal(gap(tank.hull, zones[own.zone].shape), msg("It is then in {goal}.", goal=name), name))
    return [] if tank.kit.cannot("hold") else goals


def _goal_reasons(before: Position, was: Tank, after: Position, now: Tank) -> Iterator[Message]:
    pairs = sorted(zip(_goals(before, was), _goals(after, now), strict=True), key=lambda pair: pair[1].gap)
    for old, new in pairs:
        if new.gap <= EPSILON:
            yield new.there
            return
        if old.gap - new.gap >= HEADWAY:
            yield msg("It gets {gain:length} nearer to {goal}.", gain=old.gap - new.gap, goal=new.name)
            return


def _fire_reasons(before: Position, was: Tank, after: Position, now: Tank) -> Iterator[Message]:
    has_shot = after.phase == "shooting"  # and moves by being Cautious
    old_shots, shots = ([], []) if has_shot else (_shots_by(before, was), _shots_by(after, now))
    if shots and not old_shots:
        yield _shot_words(shots[0])
    elif shots and shots[0].mean > old_shots[0].mean + NOTICEABLE:
        best = shots[0]
        yield msg(
            "Its best shot rises from {old:.2f} to {new:.2f} mean damage, at {target}.",
            old=float(old_shots[0].mean),
            new=float(best.mean),
            target=_with_advantages(best.aim),
        )

    old_threats, threats = _shots_at(before, was), _shots_at(after, now)
    old_danger, danger = sum(fire.mean for fire in old_threats), sum(fire.mean for fire in threats)
    if not threats and (old_threats or shots):
        yield msg("No enemy has a shot at it there.")
    elif danger < old_danger - NOTICEABLE:
        yield msg(
            "The enemy's fire on it falls from {old:.2f} to {new:.2f} mean damage, thanks to {causes}.",
            old=float(old_danger),
            new=float(danger),
            causes=_protections(was, old_threats, now, threats),
        )


def _shot_words(fire: _Fire) -> Message:
    return msg(
        "It has a shot at {target}, for {mean:.2f} mean damage.",
        target=_with_advantages(fire.aim),
        mean=float(fire.mean),
    )


def _with_advantages(aimed: Aim) -> Message:
    circumstances = aimed.circumstances
    advantages: list[Message] = []
    if circumstances.side_shot and not aimed.target.has("heavy"):
        advantages.append(msg("from the side"))
    if circumstances.close_range:
        advantages.append(msg("at close range"))
    if not advantages:
        return msg("{text}", text=aimed.target.label)
    return msg("{name} ({kind})", name=aimed.target.label, kind=advantages)


def _protections(was: Tank, old_threats: list[_Fire], now: Tank, threats: list[_Fire]) -> list[Message]:
    earlier = {fire.aim.shooter.number: fire.aim.circumstances for fire in old_threats}
    changes = [
        (earlier.pop(fire.aim.shooter.number), fire.aim.circumstances)
        for fire in threats
        if fire.aim.shooter.number in earlier
    ]
    causes = [
        (bool(earlier), msg("fewer enemies seeing it")),
        (any(new.cover and not old.cover for old, new in changes), msg("cover")),
        (now.speed > was.speed, msg("its speed")),
        (any(old.side_shot and not new.side_shot for old, new in changes), msg("showing its front")),
        (any(old.close_range and not new.close_range for old, new in changes), msg("leaving close range")),
    ]
    return [words for holds, words in causes if holds] or [msg("its new place")]


def _closing_in(position: Position, was: Tank, now: Tank) -> Iterator[Message]:
    nearest = min(position.enemies(was), key=lambda enemy: gap(now.hull, enemy.hull), default=None)
    if nearest is None:
        return
    gain = gap(was.hull, nearest.hull) - gap(now.hull, nearest.hull)
    if gain >= HEADWAY:
        yield msg("It gets {gain:length} nearer to {goal}.", gain=gain, goal=nearest.label)
    elif gain <= -HEADWAY:
        yield msg("It opens the range to {tank} by {gain:length}.", gain=-gain, tank=nearest.label)


def _staying(position: Position, tank: Tank) -> Iterator[Message]:
    yield from [goal.there for goal in _goals(position, tank) if goal.gap <= EPSILON][:1]
    yield from _standing(position, tank)


def _standing(position: Position, tank: Tank) -> Iterator[Message]:
    shots = [] if position.phase == "shooting" else _shots_by(position, tank)
    threats = _shots_at(position, tank)
    if shots:
        yield _shot_words(shots[0])
        moving = position.phase == "movement" and 0 <= position.acting < len(position.order)
        if moving and tank.stationary:
            yield msg("A tank that stays still may re-roll its attack.")
        elif moving and is_own_move(position):
            yield msg("More speed would give its target another defence die.")
    if not threats and position.enemies(tank):
        yield msg("No enemy has a shot at it there.")
    elif threats and all(fire.aim.circumstances.cover for fire in threats):
        yield msg("It is in cover from every enemy that sees it.")


def _deploying(position: Position, tank: Tank) -> Iterator[Message]:
    if goal := min(_goals(position, tank), key=lambda goal: goal.gap, default=None):
        short = msg("It starts {gap:length} short of {goal}.", gap=goal.gap, goal=goal.name)
        yield goal.there if goal.gap <= EPSILON else short
    yield from _standing(position, tank)
    if cover := _nearest_cover(position, tank.hull):
        yield cover
    if friends := position.friends_near(tank):
        yield msg("It is within an arrow of {tanks}.", tanks=[friend.label for friend in friends])


def _nearest_cover(position: Position, hull: Shape) -> Message | None:
    piece = min(position.ground.giving_cover, key=lambda piece: gap(piece.shape, hull), default=None)
    if piece is None or gap(piece.shape, hull) > 2 * position.rules.arrow_shaft:
        return None
    return msg("It has cover within a turn's drive: {piece}.", piece=piece.label)
