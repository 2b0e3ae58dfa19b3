"""The bot that the simulator's figures come from. It weighs this turn alone."""

from math import atan2, cos, degrees, sin
from random import Random
from typing import Final

from hulldown_core.bots.skirmish.goals import prizes
from hulldown_core.bots.skirmish.move_plans import MovePlanner, Plan
from hulldown_core.bots.skirmish.place_value import PlaceValue, weight
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, Stance, figures_of, stance_of
from hulldown_core.documents import effects
from hulldown_core.geometry import Pose, along, bearing
from hulldown_core.match import Answer, Decision, Placing, State
from hulldown_core.skirmish.movement import STAY, moves_allowed
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.pointer_help import objection
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.terrain_placement import objection_to_laying

BREADTH: Final = 4
TRIES: Final = 8  # places to deploy, and plans to put to the rules


class StandardBot:
    def __init__(self, random: Random) -> None:
        self.random: Final = random
        # The rest of a plan, and the tank and the moment that it is for.
        self._pending: list[Pose] = []
        self._due: tuple[object, ...] = ()

    def answer(self, state: State[Position]) -> Answer:
        position, prompt = state.position, state.prompt
        if isinstance(prompt, Decision):
            return self._decide(position, prompt)
        assert isinstance(prompt, Placing)
        if prompt.tank is None:
            return self._lay_terrain(position, prompt)
        tank = position.tanks[prompt.tank]
        if prompt.topic == "deploy":
            return self.deployments(position, prompt, 1)[0]
        if prompt.topic == "pivot":
            x, y = PlaceValue(position, tank).focus
            pose = tank.pose.facing(bearing(tank.pose.point, (x, y)))
            return STAY if objection(position, prompt, pose) else pose
        if not self.has_plan(position, tank):
            self.adopt(position, tank, self._legal(position, prompt, self.plans(position, tank, BREADTH)))
        elif self._pending and objection(position, prompt, self._pending[0]):
            self._pending = []
        if not self._pending:
            self._due = ()
            return STAY
        pose = self._pending.pop(0)
        self._due = _moment(position, tank, pose, tank.moves + 1)
        return pose

    def has_plan(self, position: Position, tank: Tank) -> bool:
        return self._due == _moment(position, tank, tank.pose, tank.moves)

    def adopt(self, position: Position, tank: Tank, poses: list[Pose]) -> None:
        self._pending, self._due = list(poses), _moment(position, tank, tank.pose, tank.moves)

    def plans(self, position: Position, tank: Tank, breadth: int) -> list[Plan]:
        own_turn = position.phase == "movement" and not position.order[position.acting].extra
        moves = max(1, moves_allowed(tank) - tank.speed) if own_turn else 1
        driver = MovePlanner(position, tank, PlaceValue(position, tank))
        return driver.plans(moves, own_turn or position.phase == "shooting", self.random.random(), breadth)

    def _legal(self, position: Position, prompt: Placing, plans: list[Plan]) -> list[Pose]:
        for plan in plans[:TRIES]:
            poses = plan.poses()
            if not poses or objection(position, prompt, poses[0]) is None:
                return poses
        return []

    def deployments(self, position: Position, prompt: Placing, wanted: int) -> list[Pose]:
        """So many legal poses at the front of the zone, best first, ending with the rules' own suggestion."""
        assert prompt.tank is not None and isinstance(prompt.default, Pose)
        tank = position.tanks[prompt.tank]
        outlook, figures, zone = (
            PlaceValue(position, tank.at(prompt.default)),
            figures_of(tank.kit),
            position.zones[tank.side],
        )
        (x, y), (ox, oy) = zone.centre, position.zones[1 - tank.side].centre
        angle = atan2(oy - y, ox - x)
        c, s = cos(angle), sin(angle)
        # The edge of the zone that is nearest to the enemy's.
        sides = [(zone.points[i - 1], zone.points[i]) for i in range(len(zone.points))]
        _, a, b = max([((a[0] + b[0]) * c + (a[1] + b[1]) * s, a, b) for a, b in sides])
        ranked: list[tuple[float, Pose]] = []
        for index in range(TRIES):
            px, py = along(a, b, (index + self.random.random()) / TRIES)
            px, py = px + c * (figures.half_length - 1), py + s * (figures.half_length - 1)
            value = outlook.value(Stance(tank.number, figures, px, py, c, s, 0))
            ranked.append((-value, Pose(px, py, degrees(angle) % 360)))
        legal: list[Pose] = []
        for _, pose in sorted(ranked):
            if len(legal) < wanted and objection(position, prompt, pose) is None:
                legal.append(pose)
        return [*legal, prompt.default]

    def _lay_terrain(self, position: Position, prompt: Placing) -> Answer:
        assert position.laying is not None
        for _ in range(40):
            x, y, turn = self.random.random(), self.random.random(), self.random.random()
            pose = Pose(x * position.ground.width, y * position.ground.depth, 360 * turn)
            if objection_to_laying(position, position.laying, pose) is None:
                return pose
        return prompt.default

    def _decide(self, position: Position, prompt: Decision) -> str:
        """The rules' defaults for dice and cards already come from the exact odds."""
        if prompt.topic == "target" and prompt.tank is not None:
            return self._target(position, position.tanks[prompt.tank], prompt)
        if prompt.topic == "edge":
            return prompt.options[int(self.random.random() * len(prompt.options))].key
        if (
            prompt.topic == "card"
            and prompt.default == "no"
            and position.phase == "movement"
            and prompt.tank is not None
        ):
            return "yes" if self._worth_a_card(position, position.tanks[prompt.tank]) else "no"
        return prompt.default

    def _target(self, position: Position, tank: Tank, prompt: Decision) -> str:
        offered = [option.key for option in prompt.options]
        targets = [enemy for enemy in position.enemies(tank) if tank_key(enemy) in offered]
        if len(targets) == 1:
            return tank_key(targets[0])
        gunnery, prized, shooter = ShotEstimator(position), prizes(position), stance_of(tank, tank.speed)
        ranked: list[tuple[float, str]] = []
        for enemy in targets:
            damage = gunnery.damage(shooter, stance_of(enemy, enemy.speed), 1.0)
            ranked.append((min(damage, enemy.hull_left) * weight(enemy, prized.get(enemy.id, 1.0)), tank_key(enemy)))
        return max(ranked)[1]

    def _worth_a_card(self, position: Position, tank: Tank) -> bool:
        """A surge once the shooting has started, and a sprint if one more move would gain enough."""
        if position.acting < 0:
            return position.last_eventful_turn > 0
        if position.acting >= len(position.order) or not tank.kit.of(effects.Sprint):
            return False
        plans = self.plans(position, tank, BREADTH)
        staying = next(plan for plan in plans if plan.before is None)
        self._due = ()
        return plans[0].value > staying.value + 0.6


def _moment(position: Position, tank: Tank, pose: Pose, moves: int) -> tuple[object, ...]:
    return position.turn, position.phase, position.acting, tank.number, pose, moves
