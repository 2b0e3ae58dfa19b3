"""The bot that the simulator's figures come from. It weighs this turn and the next, and plays nothing out."""

from math import cos, radians, sin
from random import Random
from typing import Final, TypeAlias

from hulldown_core.bots.skirmish.deployments import DeploymentSpot, spots_along_front
from hulldown_core.bots.skirmish.move_plans import MovePlanner, Plan
from hulldown_core.bots.skirmish.opening import best_edge, best_role
from hulldown_core.bots.skirmish.place_value import PlaceValue
from hulldown_core.bots.skirmish.stance import Stance, stance_of
from hulldown_core.bots.skirmish.standing import Standing
from hulldown_core.bots.skirmish.targets import best_conversion, best_target
from hulldown_core.bots.style import Style
from hulldown_core.geometry import Pose, bearing
from hulldown_core.match import Answer, Decision, Placing, State
from hulldown_core.skirmish.legal_moves import judge_pivot
from hulldown_core.skirmish.movement import STAY, moves_allowed
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.sight import can_shoot
from hulldown_core.skirmish.terrain_placement import objection_to_laying

BREADTH: Final = 3  # plans that are carried on by another move
PLAN_TRIES: Final = 8  # plans that are put to the rules, before it gives up and stays
TERRAIN_TRIES: Final = 40

# The points of damage that a card must gain, to be spent.
WORTH_OF_A_SPRINT: Final = 0.5
WORTH_OF_A_PIVOT: Final = 0.2
STATIONARY_REROLL: Final = 0.4  # what it is worth, to a tank that has a shot


MoveMoment: TypeAlias = tuple[int, str, int, int, Pose, int]


def _moment(position: Position, tank: Tank, pose: Pose, moves_made: int) -> MoveMoment:
    """A tank about to move. The rest of a plan holds only at the moment that it foresaw."""
    return position.turn, position.phase, position.acting, tank.number, pose, moves_made


class StandardBot:
    """Plans all of a tank's moves at once, to the best place that it finds, and shoots where that does most."""

    def __init__(self, random: Random, style: Style) -> None:
        self._random: Final = random
        self._style: Final = style
        self._planned_moves: list[Pose] = []
        self._planned_for: MoveMoment | None = None
        self._sitting: list[int] = []  # the tanks that stood still when it was last asked for a target

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Decision):
            return self._decide(position, prompt)
        assert isinstance(prompt, Placing)
        if prompt.tank is None:
            return self._lay_terrain(position, prompt)
        tank = position.tanks[prompt.tank]
        if prompt.topic == "deploy":
            return self.deployments(position, prompt, self.places(position, tank), 1)[0].pose
        if prompt.topic == "pivot":
            return self._best_pivot(position, tank) or STAY
        return self._move(position, prompt, tank)

    def places(self, position: Position, tank: Tank) -> PlaceValue:
        if tank.status == "waiting":
            x, y = position.zones[tank.side].centre
            tank = tank.changed(pose=Pose(x, y))
        return PlaceValue(position, tank, self._style, self._sitting)

    def plans(self, position: Position, tank: Tank, places: PlaceValue, breadth: int) -> list[Plan]:
        """Best first, and not yet known to be legal."""
        is_extra = position.phase == "movement" and position.order[position.acting].extra
        own_turn = position.phase == "movement" and not is_extra
        moves = max(1, moves_allowed(tank) - tank.speed) if own_turn else 1
        speed_per_move = 1 if own_turn or position.phase == "shooting" else 0
        planner = MovePlanner(position, tank, places, speed_per_move, _lost_reroll(tank, places) if is_extra else 0.0)
        return planner.plans(moves, self._random.random(), breadth)

    def needs_plan(self, position: Position, tank: Tank) -> bool:
        has_one = self._planned_for == _moment(position, tank, tank.pose, tank.moves)
        return not has_one and not self._stays_put(position, tank)

    def follow_plan(self, position: Position, tank: Tank, poses: list[Pose]) -> None:
        """Its next answers will drive the tank through these poses."""
        self._planned_moves = list(poses)
        self._planned_for = _moment(position, tank, tank.pose, tank.moves)

    def deployments(self, position: Position, prompt: Placing, places: PlaceValue, wanted: int) -> list[DeploymentSpot]:
        """So many legal spots, best first, or failing any the rules' own suggestion."""
        assert prompt.tank is not None and isinstance(prompt.default, Pose)
        legal: list[DeploymentSpot] = []
        for spot in spots_along_front(position, position.tanks[prompt.tank], places, self._random):
            if len(legal) < wanted and objection(position, prompt, spot.pose) is None:
                legal.append(spot)
        return legal or [DeploymentSpot(0.0, prompt.default)]

    def _move(self, position: Position, prompt: Placing, tank: Tank) -> Answer:
        if self.needs_plan(position, tank):
            plans = self.plans(position, tank, self.places(position, tank), BREADTH)
            self.follow_plan(position, tank, _first_legal(position, prompt, plans))
        elif self._stays_put(position, tank):
            self._planned_moves = []
        elif self._planned_moves and objection(position, prompt, self._planned_moves[0]):
            self._planned_for = None
            return self._move(position, prompt, tank)
        if not self._planned_moves:
            self._planned_for = None
            return STAY
        pose = self._planned_moves.pop(0)
        self._planned_for = _moment(position, tank, pose, tank.moves + 1)
        return pose

    def _stays_put(self, position: Position, tank: Tank) -> bool:
        if self._style.driving == "halt":
            return any(can_shoot(position, tank, enemy) for enemy in position.enemies(tank))
        return self._style.driving == "still"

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
        topic = prompt.topic
        if prompt.tank is None:
            if topic == "role":
                return self._style.role or best_role(position, prompt.side)
            return best_edge(position, prompt.side) if topic == "edge" else prompt.default
        tank = position.tanks[prompt.tank]
        if topic == "target":
            self._sitting = [other.number for other in position.tanks if other.status == "active" and not other.speed]
            return best_target(position, prompt, tank)
        if topic == "convert":
            return best_conversion(position, prompt)
        if topic == "leave":
            return "yes" if _wants_to_leave(position, tank) else "no"
        if topic == "card" and position.phase == "movement":
            return "yes" if self._wants_movement_card(position, tank, is_free=prompt.routine) else "no"
        return prompt.default

    def _wants_movement_card(self, position: Position, tank: Tank, is_free: bool) -> bool:
        """A surge is offered before any tank has moved, a pivot after all have, and a sprint in between."""
        if position.acting < 0:
            return is_free or position.last_eventful_turn > 0
        if self._stays_put(position, tank):
            return False
        if position.acting >= len(position.order):
            return self._best_pivot(position, tank) is not None
        if is_free:
            return True
        plans = self.plans(position, tank, self.places(position, tank), BREADTH)
        staying = next(plan for plan in plans if plan.previous is None)
        self._planned_for = None
        return plans[0].value > staying.value + WORTH_OF_A_SPRINT

    def _best_pivot(self, position: Position, tank: Tank) -> Pose | None:
        """To face one of the enemies, if that gains enough."""
        places = self.places(position, tank)
        start = stance_of(tank, tank.speed)
        best: Pose | None = None
        most = places.value(start) + WORTH_OF_A_PIVOT + _lost_reroll(tank, places)
        for enemy in position.enemies(tank):
            pose = tank.pose.facing(bearing(tank.pose.point, enemy.pose.point))
            angle = radians(pose.heading)
            value = places.value(Stance(tank.number, start.figures, pose.x, pose.y, cos(angle), sin(angle), tank.speed))
            if value > most and judge_pivot(position, tank, pose).objection is None:
                best, most = pose, value
        return best


def _lost_reroll(tank: Tank, places: PlaceValue) -> float:
    """What a move costs that adds no speed, but leaves the tank no longer stationary."""
    return STATIONARY_REROLL if tank.stationary and places.has_target else 0.0


def _wants_to_leave(position: Position, tank: Tank) -> bool:
    """Only towards a goal that can still be met, and is worth meeting."""
    for run in Standing(position).runs:
        if run.goal.exit is not None and run.needed > 0:
            for runner in run.runners:
                if runner.number == tank.number and runner.turns_to(run.goal.place) < 1:
                    return True
    return False


def _first_legal(position: Position, prompt: Placing, plans: list[Plan]) -> list[Pose]:
    """The poses of the first plan whose first move the rules allow."""
    for plan in plans[:PLAN_TRIES]:
        poses = plan.poses()
        if not poses or objection(position, prompt, poses[0]) is None:
            return poses
    return []
