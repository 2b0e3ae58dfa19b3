"""Two plain ways to play either game, for the bots to be measured against. Neither spends a command point."""

from functools import partial
from itertools import product
from math import dist
from typing import NamedTuple

from hulldown_core.flick import hands
from hulldown_core.flick.game import move_key, shot_key
from hulldown_core.flick.pointer_help import driven_towards
from hulldown_core.geometry import bearing
from hulldown_core.match import Decision, Flick, Placing
from hulldown_core.skirmish.pointer_help import objection

CHARGE_TURNS = (0, 30, -30, 60, -60, 90, -90)  # degrees from straight at the enemy, in order of preference
CHARGE_DISTANCES = (97, 80)
CLOSE = 250  # mm, at which a charging flick tank stops to shoot
STUCK = 20  # mm; if it can get no farther, it shoots too


def nearest_pair(tanks, enemies):
    return min(product(tanks, enemies), key=lambda pair: dist(pair[0].pose.point, pair[1].pose.point))


def skirmish_answer(charging, random, state):
    position, prompt = state.position, state.prompt
    if not (charging and isinstance(prompt, Placing) and prompt.topic == "move"):
        return prompt.default
    tank = position.tanks[prompt.tank]
    _, enemy = nearest_pair([tank], position.enemies(tank))
    ahead = bearing(tank.pose.point, enemy.pose.point)
    for turn, distance in product(CHARGE_TURNS, CHARGE_DISTANCES):
        turned = tank.pose.facing(ahead + turn)
        pose = turned.at(turned.ahead(distance))
        if objection(position, prompt, pose) is None:
            return pose
    return prompt.default


def flick_answer(charging, random, state):
    position, prompt = state.position, state.prompt
    if isinstance(prompt, Flick):
        tank = position.tanks[prompt.tank]
        aim = hands.straight_at(position, tank, position.duel.target)
        return hands.play(position, tank, hands.HANDS["regular"].flick(aim, random))[0]
    if isinstance(prompt, Decision) and prompt.topic != "action":
        return "no"
    enemies = [tank for tank in position.active if tank.side != prompt.side]
    tank, enemy = nearest_pair(position.tanks_of(prompt.side), enemies)
    pose = driven_towards(position, tank, enemy.pose.point)[0]
    if isinstance(prompt, Placing):
        return pose
    is_far = dist(tank.pose.point, enemy.pose.point) > CLOSE
    can_advance = dist(tank.pose.point, pose.point) > STUCK
    if charging and is_far and can_advance:
        return move_key(tank)
    return shot_key(tank, enemy.id)


ANSWERS = {"skirmish": skirmish_answer, "flick": flick_answer}


class Baseline(NamedTuple):
    """Stands or charges, shoots whenever it can, and takes the rules' default for everything else."""

    charging: bool
    skill: str = "baseline"

    def seated(self, game, random, tick):
        return partial(ANSWERS[game], self.charging, random)


STAND = Baseline(charging=False)
CHARGE = Baseline(charging=True)
