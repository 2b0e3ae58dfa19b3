"""The bot that the simulator's figures come from. It weighs this turn alone."""

from math import atan2, cos, degrees, sin
from random import Random
from typing import Final, NamedTuple

from hulldown_core.bots.skirmish.goals import TankImportance
from hulldown_core.bots.skirmish.move_plans import MovePlanner, Plan
from hulldown_core.bots.skirmish.place_value import PlaceValue, damage_worth
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, Stance, figures_of, stance_of
from hulldown_core.documents import effects
from hulldown_core.geometry import Point, Polygon, Pose, along, bearing
from hulldown_core.match import Answer, Decision, Placing, State
from hulldown_core.skirmish.movement import STAY, moves_allowed
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.terrain_placement import objection_to_laying

BREADTH: Final = 4  # plans that are carried on by another move
PLAN_TRIES: Final = 8  # plans that are put to the rules, before it gives up and stays
DEPLOYMENT_TRIES: Final = 8
TERRAIN_TRIES: Final = 40
ZONE_OVERLAP: Final = 1.0  # mm of a deployed tank's rear that stay in its zone
WORTH_OF_A_SPRINT: Final = 0.6  # the points of damage that a move must gain for the card to be spent


class MoveMoment(NamedTuple):
    """A tank about to move. The rest of a plan holds only at the moment that it foresaw."""

    turn: int
    phase: str
    acting: int
    tank: int
    pose: Pose
    moves_made: int


def _moment(position: Position, tank: Tank, pose: Pose, moves_made: int) -> MoveMoment:
    return MoveMoment(position.turn, position.phase, position.acting, tank.number, pose, moves_made)


class StandardBot:
    """Plans all of a tank's moves at once, to the best place that it finds, and shoots where that does most."""

    def __init__(self, random: Random) -> None:
        self._random: Final = random
        self._planned_moves: list[Pose] = []
        self._planned_for: MoveMoment | None = None

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Decision):
            return self._decide(position, prompt)
        assert isinstance(prompt, Placing)
        if prompt.tank is None:
            return self._lay_terrain(position, prompt)
        tank = position.tanks[prompt.tank]
        if prompt.topic == "deploy":
            return self.deployments(position, prompt, tank, 1)[0]
        if prompt.topic == "pivot":
            return _pivot(position, prompt, tank)
        return self._move(position, prompt, tank)

    def plans(self, position: Position, tank: Tank, breadth: int) -> list[Plan]:
        """Best first, and not yet known to be legal."""
        own_turn = position.phase == "movement" and not position.order[position.acting].extra
        moves = max(1, moves_allowed(tank) - tank.speed) if own_turn else 1
        speed_per_move = 1 if own_turn or position.phase == "shooting" else 0
        return MovePlanner(position, tank, speed_per_move).plans(moves, self._random.random(), breadth)

    def has_plan(self, position: Position, tank: Tank) -> bool:
        return self._planned_for == _moment(position, tank, tank.pose, tank.moves)

    def follow_plan(self, position: Position, tank: Tank, poses: list[Pose]) -> None:
        """Its next answers will drive the tank through these poses."""
        self._planned_moves = list(poses)
        self._planned_for = _moment(position, tank, tank.pose, tank.moves)

    def deployments(self, position: Position, prompt: Placing, tank: Tank, wanted: int) -> list[Pose]:
        """So many legal poses at the front of the zone, best first, and then the rules' own suggestion."""
        suggested = prompt.default
        assert isinstance(suggested, Pose)
        legal: list[Pose] = []
        for pose in self._poses_along_front(position, tank.at(suggested)):
            if len(legal) < wanted and objection(position, prompt, pose) is None:
                legal.append(pose)
        return [*legal, suggested]

    def _poses_along_front(self, position: Position, tank: Tank) -> list[Pose]:
        """Best first. Each faces the enemy's zone, and only just touches its own."""
        places = PlaceValue(position, tank)
        figures = figures_of(tank.kit)
        zone = position.zones[tank.side]
        own_x, own_y = zone.centre
        enemy_x, enemy_y = position.zones[1 - tank.side].centre
        angle = atan2(enemy_y - own_y, enemy_x - own_x)
        dx, dy = cos(angle), sin(angle)
        start, end = _front_edge(zone.points, dx, dy)
        overhang = figures.half_length - ZONE_OVERLAP
        ranked: list[tuple[float, Pose]] = []
        for index in range(DEPLOYMENT_TRIES):
            edge_x, edge_y = along(start, end, (index + self._random.random()) / DEPLOYMENT_TRIES)
            x, y = edge_x + dx * overhang, edge_y + dy * overhang
            value = places.value(Stance(tank.number, figures, x, y, dx, dy, speed=0))
            ranked.append((-value, Pose(x, y, degrees(angle) % 360)))
        return [pose for _, pose in sorted(ranked)]

    def _move(self, position: Position, prompt: Placing, tank: Tank) -> Answer:
        if not self.has_plan(position, tank):
            plans = self.plans(position, tank, BREADTH)
            self.follow_plan(position, tank, _first_legal(position, prompt, plans))
        elif self._planned_moves and objection(position, prompt, self._planned_moves[0]):
            self._planned_moves = []
        if not self._planned_moves:
            self._planned_for = None
            return STAY
        pose = self._planned_moves.pop(0)
        self._planned_for = _moment(position, tank, pose, tank.moves + 1)
        return pose

    def _lay_terrain(self, position: Position, prompt: Placing) -> Answer:
        assert position.laying is not None
        for _ in range(TERRAIN_TRIES):
            x = self._random.random() * position.ground.width
            y = self._random.random() * position.ground.depth
            pose = Pose(x, y, 360 * self._random.random())
            if objection_to_laying(position, position.laying, pose) is None:
                return pose
        return prompt.default

    def _decide(self, position: Position, prompt: Decision) -> str:
        """The rules' defaults for dice and cards already come from the exact odds."""
        if prompt.topic == "edge":
            return prompt.options[int(self._random.random() * len(prompt.options))].key
        if prompt.tank is None:
            return prompt.default
        tank = position.tanks[prompt.tank]
        if prompt.topic == "target":
            return _best_target(position, prompt, tank)
        if prompt.topic == "card" and prompt.default == "no" and position.phase == "movement":
            return "yes" if self._wants_movement_card(position, tank) else "no"
        return prompt.default

    def _wants_movement_card(self, position: Position, tank: Tank) -> bool:
        """A surge once the shooting has started, and a sprint if one more move would gain enough."""
        if position.acting < 0:
            return position.last_eventful_turn > 0
        if position.acting >= len(position.order) or not tank.kit.of(effects.Sprint):
            return False
        plans = self.plans(position, tank, BREADTH)
        staying = next(plan for plan in plans if plan.previous is None)
        self._planned_for = None
        return plans[0].value > staying.value + WORTH_OF_A_SPRINT


def offered_targets(position: Position, prompt: Decision, tank: Tank) -> list[Tank]:
    offered = [option.key for option in prompt.options]
    return [enemy for enemy in position.enemies(tank) if tank_key(enemy) in offered]


def _best_target(position: Position, prompt: Decision, tank: Tank) -> str:
    targets = offered_targets(position, prompt, tank)
    if len(targets) == 1:
        return tank_key(targets[0])
    estimator = ShotEstimator(position)
    importance = TankImportance(position)
    shooter = stance_of(tank, tank.speed)
    ranked: list[tuple[float, str]] = []
    for enemy in targets:
        # The rules offer it, so it is in sight whatever the estimate says.
        damage = estimator.damage(shooter, stance_of(enemy, enemy.speed), unseen_share=1.0)
        value = min(damage, enemy.hull_left) * damage_worth(enemy, importance)
        ranked.append((value, tank_key(enemy)))
    _, key = max(ranked)
    return key


def _pivot(position: Position, prompt: Placing, tank: Tank) -> Answer:
    focus = PlaceValue(position, tank).focus
    pose = tank.pose.facing(bearing(tank.pose.point, focus))
    return STAY if objection(position, prompt, pose) else pose


def _first_legal(position: Position, prompt: Placing, plans: list[Plan]) -> list[Pose]:
    """The poses of the first plan whose first move the rules allow."""
    for plan in plans[:PLAN_TRIES]:
        poses = plan.poses()
        if not poses or objection(position, prompt, poses[0]) is None:
            return poses
    return []


def _front_edge(outline: Polygon, dx: float, dy: float) -> tuple[Point, Point]:
    """The ends of the edge whose middle is farthest in that direction."""
    ranked: list[tuple[float, Point, Point]] = []
    for index in range(len(outline)):
        start, end = outline[index - 1], outline[index]
        ranked.append(((start[0] + end[0]) * dx + (start[1] + end[1]) * dy, start, end))
    _, start, end = max(ranked)
    return start, end
