"""Two plain ways to play either game, for the bots to be measured against. Neither spends a command point."""

from math import dist
from typing import NamedTuple

from hulldown_core.flick import hands
from hulldown_core.flick.game import move_key, shot_key
from hulldown_core.flick.pointer_help import driven_towards
from hulldown_core.flick.position import Position as FlickPosition
from hulldown_core.geometry import bearing
from hulldown_core.match import Decision, Flick, Placing
from hulldown_core.skirmish.pointer_help import objection

CLOSE = 250  # at which a charging flick tank stops to shoot


def nearest(tanks, others):
    return min(((a, b) for a in tanks for b in others), key=lambda pair: dist(pair[0].pose.point, pair[1].pose.point))


def plain(charging, random):
    """Both shoot whenever they can, and take the rules' default for everything else."""

    def skirmish(position, prompt):
        if not (charging and isinstance(prompt, Placing) and prompt.topic == "move"):
            return prompt.default
        tank = position.tanks[prompt.tank]
        ahead = bearing(tank.pose.point, nearest([tank], position.enemies(tank))[1].pose.point)
        for turn in (0, 30, -30, 60, -60, 90, -90):
            for way in (97, 80):
                facing = tank.pose.facing(ahead + turn)
                if objection(position, prompt, pose := facing.at(facing.ahead(way))) is None:
                    return pose
        return prompt.default

    def flick(position, prompt):
        enemies = [tank for tank in position.active if tank.side != prompt.side]
        if isinstance(prompt, Flick):
            tank = position.tanks[prompt.tank]
            aim = hands.HANDS["regular"].flick(hands.straight_at(position, tank, position.duel.target), random)
            return hands.play(position, tank, aim)[0]
        if isinstance(prompt, Decision) and prompt.topic != "action":
            return "no"
        tank, enemy = nearest(position.tanks_of(prompt.side), enemies)
        pose = driven_towards(position, tank, enemy.pose.point)[0]
        if isinstance(prompt, Placing):
            return pose
        far = dist(tank.pose.point, enemy.pose.point) > CLOSE and dist(tank.pose.point, pose.point) > 20
        return move_key(tank) if charging and far else shot_key(tank, enemy.id)

    return lambda state: (flick if isinstance(state.position, FlickPosition) else skirmish)(
        state.position, state.prompt
    )


class Baseline(NamedTuple):
    charging: bool
    skill: str = "baseline"

    def seated(self, game, random, tick):
        return plain(self.charging, random)


STAND, CHARGE = Baseline(False), Baseline(True)
