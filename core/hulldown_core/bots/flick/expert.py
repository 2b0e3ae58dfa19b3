"""The bot that looks ahead. It plays firefights out to find the ground that favours it, and tries flicks in physics."""

from math import exp, radians
from random import Random
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.bots.flick.actions import DUEL, USUAL_SPREAD, Action
from hulldown_core.bots.flick.firefight import MOST, Firefight
from hulldown_core.bots.flick.shot_estimate import Mark, Sights
from hulldown_core.bots.flick.standard import TURNS, StandardBot
from hulldown_core.bots.trials import Tick
from hulldown_core.flick import hands
from hulldown_core.flick.hands import FlickAim, Hand
from hulldown_core.flick.legal_moves import FAN, ROD, objection_to_moving
from hulldown_core.flick.position import Position, Tank
from hulldown_core.flick.referee import rule
from hulldown_core.geometry import Pose
from hulldown_core.match import State

PLACES_AN_EFFORT: Final = 5
EFFORT_A_FLICK: Final = 12
EFFORT_A_REPLY: Final = 200
RAYS: Final = 20
A_POINT_LATER: Final = 0.3
CAUTIONS: Final = (0.0, 0.5, 0.9, 1.3, 3.0)  # how much a lane into a place counts against a lane out of it
PATIENCE: Final = 25  # quiet rounds, after which it stops waiting for better ground


Lanes: TypeAlias = tuple[list[float], list[float]]  # a tank's chances against each enemy, and theirs against it


class FireLanes:
    """What each side's tanks can do to the other's, if one of ours is moved."""

    def __init__(self, position: Position, side: int, spread: float) -> None:
        self.ours: Final = position.tanks_of(side)
        self.theirs: Final = [tank for tank in position.active if tank.side != side]
        self.sights: Final = Sights(position, RAYS)
        self.marks: Final = [Mark(tank.id, tank.pose.x, tank.pose.y, 1.0) for tank in self.theirs]
        self._spread: Final = spread
        self._lanes: Final = [self.lanes_at(tank, tank.pose) for tank in self.ours]

    def lanes_at(self, tank: Tank, pose: Pose) -> Lanes:
        mark = Mark(tank.id, pose.x, pose.y, 1.0)
        out = [DUEL * self.sights.shot(tank.id, mark.x, mark.y, other, self._spread).chance for other in self.marks]
        back = [
            DUEL * self.sights.shot(other.name, other.x, other.y, mark, USUAL_SPREAD).chance for other in self.marks
        ]
        return out, back

    def firefight(self, *moved: "Post") -> Firefight:
        lanes = list(self._lanes)
        for post in moved:
            lanes[post.tank] = post.lanes
        return Firefight([out for out, _ in lanes], [[back[j] for _, back in lanes] for j in range(len(self.theirs))])


class Post(NamedTuple):
    """Somewhere that one of our tanks could move to."""

    tank: int
    pose: Pose
    lanes: Lanes
    merit: float = -1.0
    turn: float = 0.0
    way: float = 0.0


class ExpertBot(StandardBot):
    def __init__(self, random: Random, hand: Hand, effort: int, tick: Tick) -> None:
        super().__init__(random, hand)
        self._effort: Final = effort
        self._tick: Final = tick

    def choose(self, state: State[Position], side: int) -> Action | None:
        """A firefight is two-sided, so in other games it searches as `standard` does, but more finely."""
        position = state.position
        ground = FireLanes(position, side, radians(self.hand.degrees))
        two_sided = position.mode.only_kills_count and len({tank.side for tank in position.active}) == 2
        patient = position.round - position.last_eventful_round < PATIENCE
        if not (two_sided and patient) or max(len(ground.ours), len(ground.theirs)) > MOST:
            found = self.legal_actions(position, side, max(TURNS, self._effort // 40), 1)
            return found[0] if found else None
        posts = [post for index in range(len(ground.ours)) for post in self._posts(position, ground, index)]
        actions: list[Action] = []
        for post in posts:
            first = ground.firefight(post)
            seconds = [first.waiting_for(ground.firefight(post, other)) for other in posts if other.tank != post.tank]
            tank, follow_up = ground.ours[post.tank], max([first.waiting, *seconds]) - first.waiting
            moved = position.with_tank(tank._replace(pose=post.pose))
            actions.append(Action(tank, self._after_reply(moved, ground, first) + follow_up, None, post.pose))
        now = ground.firefight()
        on_a_miss = self._after_reply(position, ground, now) - now.waiting
        for index, tank in enumerate(ground.ours):
            for target, mark in enumerate(ground.marks):
                shot = ground.sights.shot(tank.id, tank.pose.x, tank.pose.y, mark, radians(self.hand.degrees))
                value = now.shooting(index, target) + (1 - DUEL * shot.chance) * on_a_miss
                actions.append(Action(tank, value, shot, tank.pose))
        best = max(actions, key=lambda action: action.value)
        return (
            best if best.value > now.waiting + 1e-4 or (best.shot and best.shot.chance) else super().choose(state, side)
        )

    def _after_reply(self, position: Position, ground: FireLanes, fight: Firefight) -> float:
        """Our chance once the other side has done what `standard` would, as a mean over several tries."""
        rival, ours = StandardBot(self.random, hands.HANDS["regular"]), [tank.id for tank in ground.ours]
        total, tries = 0.0, max(2, self._effort // EFFORT_A_REPLY)
        for _ in range(tries):
            self._tick()
            reply = next(iter(rival.legal_actions(position, ground.theirs[0].side, TURNS, 1)), None)
            if reply and reply.shot is None:
                moved = position.with_tank(reply.tank._replace(pose=reply.pose))
                total += (
                    FireLanes(moved, ground.ours[0].side, radians(self.hand.degrees)).firefight().after_their_shot(0, 0)
                )
            elif reply and reply.shot and reply.shot.mark.name in ours:
                total += fight.after_their_shot(ours.index(reply.shot.mark.name), DUEL * reply.shot.chance)
            else:
                total += fight.after_their_shot(0, 0)
        return total / tries

    def _posts(self, position: Position, ground: FireLanes, index: int) -> list[Post]:
        """The best for each of several tempers. Half of the tries go anywhere, and the rest close in on those."""
        tank, chance = ground.ours[index], self.random.random
        best = [Post(index, tank.pose, ([], []), -9.0) for _ in CAUTIONS]
        tries = max(2, self._effort * PLACES_AN_EFFORT // len(ground.ours))
        for number in range(tries):
            self._tick()
            turn, way = FAN * (2 * chance() - 1), ROD * chance() ** 0.5
            if 2 * number > tries:
                near, size = best[number % len(best)], chance() ** 2
                turn, way = near.turn + 20 * size * (chance() - 0.5), near.way + 30 * size * (chance() - 0.5)
            turned = tank.pose.facing(tank.pose.heading + turn)
            pose = turned.at(turned.ahead(way))
            out, back = lanes = ground.lanes_at(tank, pose)
            merits = [max(out) - caution * max(back) + 0.02 * sum(out) - 0.02 * sum(back) for caution in CAUTIONS]
            better = [merit > post.merit for merit, post in zip(merits, best, strict=True)]
            if any(better) and objection_to_moving(position, tank, pose) is None:
                best = [
                    Post(index, pose, lanes, merits[i], turn, way) if better[i] else best[i] for i in range(len(best))
                ]
        return [post for post in best if post.lanes[0]]

    def spends(self, position: Position, side: int) -> bool:
        """When that changes the chance of a kill by more than the point is likely to do later."""
        duel = position.duel
        target = next((tank for tank in position.active if duel and tank.id == duel.target), None)
        if not (duel and duel.roll and duel.difficulty and target) or not position.mode.only_kills_count:
            return super().spends(position, side)
        shooter, passing = position.tanks[duel.shooter], (7 - duel.difficulty) / 6
        ours = position.allied(shooter.side, side)
        if ours == (duel.roll >= duel.difficulty) or not (ours or position.allied(target.side, side)):
            return False
        mark = Mark(target.id, target.pose.x, target.pose.y, 1.0)
        chance = Sights(position, RAYS).shot(shooter.id, shooter.pose.x, shooter.pose.y, mark, USUAL_SPREAD).chance
        left = min(len(position.tanks_of(shooter.side)), len(position.tanks_of(target.side)))
        later = A_POINT_LATER * min(1.0, 0.45 + 0.25 * left) / (0.75 + 0.25 * position.command_points[side])
        return chance * (passing if ours else 1 - passing) > later

    def aim(self, position: Position, tank: Tank) -> FlickAim:
        """Flicks a fan of headings in physics, and aims where its hand's scatter would catch the most."""
        usual, spread = super().aim(position, tank), max(self.hand.degrees, 0.3)
        assert position.duel is not None
        target, count = position.duel.target, max(9, self._effort // EFFORT_A_FLICK) | 1
        if position.mode.zones_are_goals:
            return usual
        offsets = [3.5 * spread * (2 * index / (count - 1) - 1) for index in range(count)]
        gains = [self._gain(position, tank, target, FlickAim(usual.heading + off, usual.speed)) for off in offsets]

        def catch(centre: float) -> float:
            total = 0.0
            for off, gain in zip(offsets, gains, strict=True):
                total += gain * exp(-(((off - centre) / spread) ** 2) / 2)
            return total - 1e-6 * abs(centre)

        return FlickAim((usual.heading + max(offsets, key=catch)) % 360, usual.speed)

    def _gain(self, position: Position, tank: Tank, target: str, aim: FlickAim) -> float:
        self._tick()
        if not position.mode.only_kills_count:
            return float(next(hands.successes(position, tank, target, [aim])))
        fallen = rule(position, tank, target, hands.play(position, tank, aim)[0]).casualties
        return float(sum([-1 if position.allied(casualty.side, tank.side) else 1 for casualty in fallen]))
