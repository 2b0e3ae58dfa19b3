"""A turn's possible actions, each with about the chance that it leads to winning the exchange of fire."""

from typing import Final

from hulldown_core.bots.distance_map import DistanceMap
from hulldown_core.bots.flick.firefight import chance_to_win_exchange
from hulldown_core.bots.flick.goals import (
    can_shift,
    cost_grid_of,
    enemies_to_fight,
    flags_to_raid,
    is_holding_a_zone,
    nearest_destination,
    targets_for,
    worth_of,
)
from hulldown_core.bots.flick.prospects import prospects_of
from hulldown_core.bots.flick.races import worth_of_running
from hulldown_core.bots.flick.shot_estimate import (
    DICE_CHANCE,
    USUAL_SPREAD,
    FlickEstimator,
    ShotEstimate,
    Target,
    scenery_target,
    tank_target,
)
from hulldown_core.bots.obstacles import length
from hulldown_core.bots.style import Style
from hulldown_core.flick.legal_moves import FAN, ROD, objection_to_moving, rotation
from hulldown_core.flick.position import TILE_WIDTH, Position, SceneryPiece, Tank
from hulldown_core.geometry import Point, Pose, bearing

# The exchange of fire. Impatience is what a turn costs when nobody is shooting back.
IMPATIENCE: Final = 0.06
IMPATIENCE_PER_QUIET_ROUND: Final = 0.01
MOST_IMPATIENCE: Final = 0.6
MOST_DANGER: Final = 0.95
MOST_KILLS_FORESEEN: Final = 3
LEAST_VALUE: Final = 1e-6  # of an action that is still better than none
MOVE_DISCOUNT: Final = 0.99  # so that a move must gain something to be preferred to a shot
HIDING_CLOCK: Final = 0.9  # as if this round were all but sure to be the last
POINT_BLANK: Final = 0.7  # the chance at which a charge stops to shoot
WORTHWHILE: Final = 0.02  # if no action is worth more, tanks close in on their targets

# The moves to try.
FULL_MOVE: Final = ROD - 0.01
HALF_MOVE: Final = ROD * 0.55
SHORT_MOVE_SHARE: Final = 0.3  # of either of those
DRIVE_FINENESS: Final = 3  # times as many directions, when driving somewhere

# Driving somewhere. Getting to a destination is worth 1.
CLOSING_IN_WORTH: Final = 0.1
DISCOUNT_PER_MOVE: Final = 0.93
FARTHEST_DISCOUNTED: Final = 1000.0  # mm
LEAST_HEADWAY: Final = 25.0  # mm; a move that gains less is no way forward

# When it is stuck.
PATH_CELLS: Final = 9  # how far ahead it looks for scenery in the way
PATH_MARGIN: Final = TILE_WIDTH / 2 + 4
HEMMED_IN_MARGIN: Final = 1.5 * TILE_WIDTH
LEAST_CLEARING_CHANCE: Final = 0.2
CELL_TO_FACE: Final = 3
LEAST_TURN_ABOUT: Final = 60.0  # degrees
TURN_ABOUT_DISCOUNT: Final = 0.9


class Action:
    """A shot from where the tank is, or otherwise a move to the pose."""

    def __init__(self, tank: Tank, value: float, shot: ShotEstimate | None, pose: Pose) -> None:
        self.tank: Final = tank
        self.value: Final = value
        self.shot: Final = shot
        self.pose: Final = pose


class ActionSearch:
    """One side's search for its turn. Moves fan out in so many directions, all turned a little by `jitter`."""

    def __init__(
        self, position: Position, side: int, style: Style, spread: float, directions: int, jitter: float
    ) -> None:
        self._position: Final = position
        self._style: Final = style
        self._prospects: Final = prospects_of(position, side)
        self._spread: Final = spread
        self._directions: Final = directions
        self._jitter: Final = jitter
        self._estimator: Final = FlickEstimator(position)
        self._shooters: Final = [enemy for enemy in enemies_to_fight(position, side) if not position.carried_by(enemy)]

        # For each of our tanks, where it stands.
        self._tanks: Final = position.tanks_of(side)
        self._targets: Final[list[list[Target]]] = []
        self._best_shots: Final[list[ShotEstimate | None]] = []
        self._threats: Final[list[float]] = []
        for tank in self._tanks:
            targets = targets_for(position, tank, style.care_for_goals)
            self._targets.append(targets)
            self._best_shots.append(self._estimator.best_shot(tank, tank.pose, targets, spread))
            self._threats.append(self._threat_to(tank, tank.pose))

        # The longer nothing happens, the less the side that would lose cares for safety.
        winning = self._prospects.is_winning()
        quiet_rounds = 0 if winning else position.round - position.last_eventful_round
        hides = winning and style.hides_when_ahead
        self._clock: Final = HIDING_CLOCK if hides else 1 / self._prospects.rounds_left
        self._impatience: Final = min(MOST_IMPATIENCE, IMPATIENCE + IMPATIENCE_PER_QUIET_ROUND * quiet_rounds)
        self._running: Final = style.care_for_goals * worth_of_running(position, side, self._prospects.rounds_left)
        self._we_need: Final = max(1, min(MOST_KILLS_FORESEEN, len(self._shooters)))
        self._they_need: Final = min(MOST_KILLS_FORESEEN, len(self._tanks)) if self._shooters else 1

    def actions(self) -> list[Action]:
        """Best first. Moves are not yet known to be legal."""
        found = self._shots()
        driving = self._style.driving
        if driving == "still":
            found.append(self._wait(LEAST_VALUE))
        elif driving == "charge":
            close = [action for action in found if action.shot and action.shot.chance >= POINT_BLANK]
            found = close or self._ways_to_close_in() or found
        elif driving == "free" or not found:
            found += self._moves()
            if not any(action.value > WORTHWHILE for action in found):
                found += self._ways_to_close_in()
        return sorted(found, key=_negated_value)

    def _shots(self) -> list[Action]:
        found: list[Action] = []
        for tank, shot in zip(self._tanks, self._best_shots, strict=True):
            if shot:
                value = self._chance_to_win([shot], self._threats, moves_first=False)
                found.append(Action(tank, max(value, LEAST_VALUE * 2), shot, tank.pose))
        return found

    def _wait(self, value: float) -> Action:
        return Action(self._tanks[0], value, None, self._tanks[0].pose)

    def _moves(self) -> list[Action]:
        found: list[Action] = []
        if self._prospects.is_winning():
            found.append(self._wait(self._chance_to_win(self._best_shots, self._threats, moves_first=True)))
        for index, tank in enumerate(self._tanks):
            if not (self._running and is_holding_a_zone(self._position, tank)):
                found += self._moves_of(index)
        return found

    def _moves_of(self, index: int) -> list[Action]:
        tank = self._tanks[index]
        found: list[Action] = []
        destination = nearest_destination(self._position, tank)
        if destination and self._running and (action := self._advance(tank, destination, self._running)):
            found.append(action)
        if self._targets[index]:
            for pose in fan_of_moves(tank.pose, self._directions, self._jitter):
                found.append(self._move_to_shoot(index, pose))
        return found

    def _ways_to_close_in(self) -> list[Action]:
        found: list[Action] = []
        for tank, targets in zip(self._tanks, self._targets, strict=True):
            if targets:
                target = _nearest(targets, tank.pose)
                distances = cost_grid_of(self._position).rough_distances_to(target.x, target.y)
                if action := self._advance(tank, distances, CLOSING_IN_WORTH):
                    found.append(action)
        return found

    def _threat_to(self, tank: Tank, pose: Pose) -> float:
        """The best chance that an enemy's flick has at the tank there."""
        target = tank_target(tank, pose)
        threat = 0.0
        for enemy in self._shooters:
            threat = max(threat, self._estimator.shot(enemy, enemy.pose, target, USUAL_SPREAD).chance)
        return min(1.0, threat * worth_of(self._position, tank) / self._style.boldness)

    def _chance_to_win(self, shots: list[ShotEstimate | None], threats: list[float], moves_first: bool) -> float:
        """If both sides keep taking their best shots. Moving first lets the other side start."""
        ours = 0.0
        for shot in shots:
            if shot:
                ours = max(ours, min(1.0, shot.value()) * DICE_CHANCE)
        theirs = min(MOST_DANGER, max(threats) * DICE_CHANCE + self._impatience)
        clock, margin = self._clock, self._prospects.margin
        unharmed = chance_to_win_exchange(ours, theirs, self._we_need, self._they_need, clock, margin)
        if not moves_first:
            return unharmed
        after_a_loss = chance_to_win_exchange(ours, theirs, self._we_need, self._they_need - 1, clock, margin - 1)
        return (1 - theirs) * unharmed + theirs * after_a_loss

    def _move_to_shoot(self, index: int, pose: Pose) -> Action:
        """A move, valued by the shots that it opens for both sides."""
        tank = self._tanks[index]
        targets = self._targets[index]
        if self._position.flags and self._style.care_for_goals:
            targets = targets + flags_to_raid(self._position, tank, pose.point)
        shots = list(self._best_shots)
        shots[index] = self._estimator.best_shot(tank, pose, targets, self._spread)
        threats = list(self._threats)
        threats[index] = self._threat_to(tank, pose)
        return Action(tank, self._chance_to_win(shots, threats, moves_first=True) * MOVE_DISCOUNT, None, pose)

    def _advance(self, tank: Tank, distances: DistanceMap, worth: float) -> Action | None:
        """Drives on towards a goal if it can. Otherwise it shoots what is in the way, or turns about."""
        start = tank.pose
        distance = distances.distance_from(start.x, start.y)
        value = worth * DISCOUNT_PER_MOVE ** (min(distance, FARTHEST_DISCOUNTED) / ROD)
        if pose := self._move_with_headway(tank, distances, distance):
            return Action(tank, value, None, pose)
        path = distances.path_from(start.x, start.y, PATH_CELLS)
        if shot := self._shot_to_clear_the_way(tank, path, distances, distance):
            return Action(tank, value, shot, start)
        turned = start.facing(bearing(start.point, path[CELL_TO_FACE]))
        is_facing_away = abs(rotation(start, turned)) > LEAST_TURN_ABOUT
        if is_facing_away and objection_to_moving(self._position, tank, turned) is None:
            return Action(tank, value * TURN_ABOUT_DISCOUNT, None, turned)
        return None

    def _move_with_headway(self, tank: Tank, distances: DistanceMap, distance: float) -> Pose | None:
        """The legal move that gets nearest to the goal, if it gains enough."""
        ranked: list[tuple[float, Pose]] = []
        for pose in fan_of_moves(tank.pose, DRIVE_FINENESS * self._directions, self._jitter):
            shorter = _cut_short(tank.pose, pose)
            ranked.append((distances.distance_from(pose.x, pose.y), pose))
            ranked.append((distances.distance_from(shorter.x, shorter.y), shorter))
        for distance_after, pose in sorted(ranked):
            if distance - distance_after < min(LEAST_HEADWAY, distance / 2):
                break
            if objection_to_moving(self._position, tank, pose) is None:
                return pose
        return None

    def _shot_to_clear_the_way(
        self, tank: Tank, path: list[Point], distances: DistanceMap, distance: float
    ) -> ShotEstimate | None:
        """At scenery on the path, or failing that, at whatever hems the tank in on the side of the goal."""
        if self._position.carried_by(tank):
            return None
        for x, y in path:
            for piece in self._scenery_within(x, y, PATH_MARGIN):
                if shot := self._shot_to_shift(tank, piece):
                    return shot
        for piece in self._scenery_within(tank.pose.x, tank.pose.y, HEMMED_IN_MARGIN):
            is_behind = distances.distance_from(piece.pose.x, piece.pose.y) > distance + TILE_WIDTH
            if not is_behind and (shot := self._shot_to_shift(tank, piece)):
                return shot
        return None

    def _scenery_within(self, x: float, y: float, margin: float) -> list[SceneryPiece]:
        """Nearest first."""
        ranked: list[tuple[float, str]] = []
        for piece_id, obstacle in self._estimator.scenery:
            gap = obstacle.gap_to(x, y)
            if gap < margin:
                ranked.append((gap, piece_id))
        return [_piece_with_id(self._position, piece_id) for _, piece_id in sorted(ranked)]

    def _shot_to_shift(self, tank: Tank, piece: SceneryPiece) -> ShotEstimate | None:
        if not can_shift(self._position, piece):
            return None
        shot = self._estimator.shot(tank, tank.pose, scenery_target(piece), self._spread)
        return shot if shot.chance > LEAST_CLEARING_CHANCE else None


def fan_of_moves(start: Pose, directions: int, jitter: float) -> list[Pose]:
    """Rotations across the whole fan, each followed by a full and by a half move."""
    poses: list[Pose] = []
    for index in range(directions):
        turned = start.facing(start.heading - FAN + 2 * FAN * (index + jitter) / directions)
        poses.append(turned.at(turned.ahead(FULL_MOVE)))
        poses.append(turned.at(turned.ahead(HALF_MOVE)))
    return poses


def _cut_short(start: Pose, end: Pose) -> Pose:
    x = start.x + (end.x - start.x) * SHORT_MOVE_SHARE
    y = start.y + (end.y - start.y) * SHORT_MOVE_SHARE
    return end.at((x, y))


def _nearest(targets: list[Target], pose: Pose) -> Target:
    distances = [length(target.x - pose.x, target.y - pose.y) for target in targets]
    return targets[distances.index(min(distances))]


def _piece_with_id(position: Position, piece_id: str) -> SceneryPiece:
    return next(piece for piece in position.scenery if piece.id == piece_id)


def _negated_value(action: Action) -> float:
    return -action.value
