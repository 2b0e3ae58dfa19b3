"""A turn's possible actions, each with about the chance that it leads to winning the exchange."""

from math import radians
from typing import Final

from hulldown_core.bots.distance_map import DistanceMap
from hulldown_core.bots.flick.goals import can_shift, flags_to_raid, goals_for, going_on, mark_of, marks_for
from hulldown_core.bots.flick.shot_estimate import Mark, ShotEstimate, Sights
from hulldown_core.bots.obstacles import length
from hulldown_core.flick.legal_moves import ROD, objection_to_moving, rotation
from hulldown_core.flick.position import TILE_WIDTH, Position, Tank
from hulldown_core.flick.shooting import DUEL_CHANCE
from hulldown_core.geometry import Pose, bearing, holds

DUEL: Final = float(DUEL_CHANCE)
USUAL_SPREAD: Final = radians(2.5)  # it does not know how steady the others' hands are
IMPATIENCE: Final = 0.06  # what a turn costs when nobody is shooting back
HEADWAY: Final = 25.0  # mm; a move that gains less is no way forward


class Action:
    """A shot, or otherwise a move."""

    def __init__(self, tank: Tank, value: float, shot: ShotEstimate | None, pose: Pose) -> None:
        self.tank: Final = tank
        self.value: Final = value
        self.shot: Final = shot
        self.pose: Final = pose


def exchange(own: float, other: float, needed: int, spare: int) -> float:
    """The chance of `needed` successes before the other side has `spare`, going first, at these chances a turn."""
    row = [1.0] * (spare + 1)  # with none needed, by the other side's successes still to come
    for _ in range(needed):
        done, row = row, [0.0]
        for left in range(1, spare + 1):
            after_hit = 1.0 if done[0] else other * done[left - 1] + (1 - other) * done[left]
            row.append((own * after_hit + (1 - own) * other * row[left - 1]) / (1 - (1 - own) * (1 - other)))
    return row[spare]


class ActionSearch:
    def __init__(self, position: Position, side: int, spread: float) -> None:
        self._position: Final = position
        self._side: Final = side
        self._spread: Final = spread
        self.sights: Final = Sights(position)
        self._tanks: Final = position.tanks_of(side)
        enemies = [tank for tank in position.active if not position.allied(tank.side, side)]
        self._gunners: Final = [e for e in enemies if position.mode.has_casualties and not position.carried_by(e)]
        self._marks: Final = [marks_for(position, tank) for tank in self._tanks]
        self._shots: Final = [
            self.sights.best(tank.id, tank.pose.x, tank.pose.y, marks, spread)
            for tank, marks in zip(self._tanks, self._marks, strict=True)
        ]
        self._threats: Final = [self._threat(tank, tank.pose) for tank in self._tanks]
        # The longer nothing happens, the less it cares for safety.
        self._impatience: Final = min(0.6, IMPATIENCE + 0.01 * (position.round - position.last_eventful_round))
        self._needed: Final = max(1, min(3, len(self._gunners)))
        self._spare: Final = min(3, len(self._tanks)) if self._gunners else 1

    def _threat(self, tank: Tank, pose: Pose) -> float:
        mark, most = Mark(tank.id, pose.x, pose.y, 1.0), 0.0
        for enemy in self._gunners:
            most = max(most, self.sights.shot(enemy.id, enemy.pose.x, enemy.pose.y, mark, USUAL_SPREAD).chance)
        return most

    def _prospect(self, shots: list[ShotEstimate | None], threats: list[float], waits: int) -> float:
        """If it shoots from these places from now on, having first let the other side have so many turns."""
        own = 0.0
        for shot in shots:
            if shot:
                own = max(own, min(1.0, shot.chance * shot.mark.worth) * DUEL)
        other = min(0.95, max(threats) * DUEL + self._impatience)
        value = exchange(own, other, self._needed, self._spare)
        if waits:
            value = (1 - other) * value + other * exchange(own, other, self._needed, self._spare - 1)
        return value

    def actions(self, turns: int, twist: float) -> list[Action]:
        """Best first. Moves fan out in so many directions, and are not yet known to be legal."""
        found: list[Action] = []
        for index, tank in enumerate(self._tanks):
            if shot := self._shots[index]:
                found.append(Action(tank, self._prospect([shot], self._threats, 0), shot, tank.pose))
            if goals := goals_for(self._position, tank):
                ways = [going_on(self._position).to(goal) for goal in goals]
                found += self._errand(
                    tank, min(ways, key=lambda w: w.left(tank.pose.x, tank.pose.y)), 1.0, turns, twist
                )
            if self._marks[index]:
                found += [self._manoeuvre(index, pose) for pose in fan(tank.pose, turns, twist)]
        if not any(action.value > 0.02 for action in found):
            for tank, marks in zip(self._tanks, self._marks, strict=True):
                if marks:
                    _, nearest = min([(length(m.x - tank.pose.x, m.y - tank.pose.y), i) for i, m in enumerate(marks)])
                    way = going_on(self._position).roughly_to(marks[nearest].x, marks[nearest].y)
                    found += self._errand(tank, way, 0.1, turns, twist)
        return sorted(found, key=_shortfall)

    def _manoeuvre(self, index: int, pose: Pose) -> Action:
        tank, shots, threats = self._tanks[index], list(self._shots), list(self._threats)
        marks = self._marks[index]
        if self._position.flags and not any(holds(t, pose.point) for t in self._position.territories(self._side)):
            marks = marks + flags_to_raid(self._position, tank)
        shots[index] = self.sights.best(tank.id, pose.x, pose.y, marks, self._spread)
        threats[index] = self._threat(tank, pose)
        # The least bit less, so that a move must gain something to be preferred to a shot.
        return Action(tank, self._prospect(shots, threats, 1) * 0.99, None, pose)

    def _errand(self, tank: Tank, way: DistanceMap, urgency: float, turns: int, twist: float) -> list[Action]:
        """Drives on if it can. Otherwise it shoots what is in the way, or turns about."""
        position, start = self._position, tank.pose
        left = way.left(start.x, start.y)
        value = urgency * 0.93 ** (min(left, 1000) / ROD)
        poses = [pose for turn in fan(start, 3 * turns, twist) for pose in (turn, turn.at(_between(start, turn, 0.3)))]
        for _, pose in sorted([(way.left(pose.x, pose.y), pose) for pose in poses]):
            gain = left - way.left(pose.x, pose.y)
            if gain < min(HEADWAY, left / 2):
                break
            if objection_to_moving(position, tank, pose) is None:
                return [Action(tank, value, None, pose)]
        ahead = way.onward(start.x, start.y, 9)
        # Failing that, whatever hems it in on the side of the goal.
        spots = [(x, y, TILE_WIDTH / 2 + 4) for x, y in ahead] + [(start.x, start.y, 1.5 * TILE_WIDTH)]
        for x, y, reach in spots if not position.carried_by(tank) else []:
            for gap, name in sorted([(part.gap(x, y), name) for name, part in self.sights.scenery]):
                if gap >= reach:
                    break
                thing = next(thing for thing in position.scenery if thing.id == name)
                behind = reach > TILE_WIDTH and way.left(thing.pose.x, thing.pose.y) > left + TILE_WIDTH
                if not behind and can_shift(position, thing):
                    shot = self.sights.shot(tank.id, start.x, start.y, mark_of(thing, 0.0), self._spread)
                    if shot.chance > 0.2:
                        return [Action(tank, value, shot, start)]
        about = start.facing(bearing(start.point, ahead[3]))
        if abs(rotation(start, about)) > 60 and objection_to_moving(position, tank, about) is None:
            return [Action(tank, value * 0.9, None, about)]
        return []


def fan(start: Pose, turns: int, twist: float) -> list[Pose]:
    """Rotations across the whole fan, each followed by a full and by a half move."""
    poses: list[Pose] = []
    for index in range(turns):
        turned = start.facing(start.heading - 90 + 180 * (index + twist) / turns)
        poses += [turned.at(turned.ahead(ROD - 0.01)), turned.at(turned.ahead(ROD * 0.55))]
    return poses


def _between(start: Pose, end: Pose, share: float) -> tuple[float, float]:
    return start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share


def _shortfall(action: Action) -> float:
    return -action.value
