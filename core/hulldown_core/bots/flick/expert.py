"""The bot that looks ahead. It plays firefights out to find the ground that favours it, and tries flicks in physics."""

from math import exp
from random import Random
from typing import Final

from hulldown_core.bots.flick.actions import Action
from hulldown_core.bots.flick.firefight import MOST_TANKS, Firefight
from hulldown_core.bots.flick.firing_spots import FINE_RAYS, FiringSpot, LinesOfFire, best_firing_spots
from hulldown_core.bots.flick.shot_estimate import DICE_CHANCE, USUAL_SPREAD, FlickEstimator, tank_target
from hulldown_core.bots.flick.standard import DIRECTIONS, StandardBot, tank_with_id
from hulldown_core.bots.style import OWN_JUDGEMENT, Style
from hulldown_core.bots.trials import Tick
from hulldown_core.flick import hands
from hulldown_core.flick.hands import FlickAim, Hand
from hulldown_core.flick.position import Position, Tank
from hulldown_core.flick.referee import rule

# What its effort buys.
SPOTS_PER_EFFORT: Final = 5
EFFORT_PER_FLICK: Final = 12
EFFORT_PER_DIRECTION: Final = 40
EFFORT_PER_REPLY: Final = 200

PATIENCE: Final = 25  # quiet rounds, after which it stops waiting for better ground
LEAST_GAIN: Final = 1e-4  # in the chance of winning, for a move to be better than none

# A kept command point is worth so much chance of a kill: more with tanks to come, and less with points to spare.
KEPT_POINT_WORTH: Final = 0.3
BASE_FUTURE: Final = 0.45
FUTURE_PER_TANK: Final = 0.25
BASE_PLENTY: Final = 0.75
PLENTY_PER_POINT: Final = 0.25

# The fan of headings that it tries in physics.
FEWEST_FLICKS: Final = 9
LEAST_SCATTER: Final = 0.3  # degrees
FAN_HALF_WIDTH: Final = 3.5  # times its hand's scatter
OFF_CENTRE_PENALTY: Final = 1e-6  # for each degree, to break ties


class ExpertBot(StandardBot):
    """Values each move and shot by the firefight that follows, and aims by trying flicks."""

    def __init__(self, random: Random, hand: Hand, style: Style, effort: int, tick: Tick) -> None:
        super().__init__(random, hand, style)
        self._effort: Final = effort
        self._tick: Final = tick

    def best_action(self, position: Position, side: int) -> Action | None:
        """In a game that is not a plain firefight, it searches as `standard` does, but more finely."""
        quiet_rounds = position.round - position.last_eventful_round
        if quiet_rounds >= PATIENCE or self.style != OWN_JUDGEMENT or not _is_firefight(position):
            return self.search(position, side, max(DIRECTIONS, self._effort // EFFORT_PER_DIRECTION))
        lines = LinesOfFire(position, side, self.spread)
        as_it_stands = lines.firefight()
        actions = self._moves(lines) + self._shots(lines, as_it_stands)
        best = max(actions, key=lambda action: action.value)
        can_hit = best.shot is not None and best.shot.chance > 0
        if can_hit or best.value > as_it_stands.on_their_turn() + LEAST_GAIN:
            return best
        return super().best_action(position, side)

    def _moves(self, lines: LinesOfFire) -> list[Action]:
        tries = max(2, self._effort * SPOTS_PER_EFFORT // len(lines.ours))
        spots: list[FiringSpot] = []
        for index in range(len(lines.ours)):
            spots += best_firing_spots(lines, index, tries, self.random, self._tick)
        actions: list[Action] = []
        for spot in spots:
            tank = lines.ours[spot.tank]
            fight = lines.firefight(spot)
            moved = lines.position.with_tank(tank._replace(pose=spot.pose))
            value = self._chance_after_reply(moved, lines, fight) + _gain_from_second_move(lines, fight, spot, spots)
            actions.append(Action(tank, value, None, spot.pose))
        return actions

    def _shots(self, lines: LinesOfFire, fight: Firefight) -> list[Action]:
        # The firefight expects their best shot after a miss, and their likely reply may be better or worse for us.
        gain_on_a_miss = self._chance_after_reply(lines.position, lines, fight) - fight.on_their_turn()
        actions: list[Action] = []
        for index, tank in enumerate(lines.ours):
            for target, shot in enumerate(lines.shots_from(tank, tank.pose)):
                miss_chance = 1 - DICE_CHANCE * shot.chance
                value = fight.if_we_shoot(index, target) + miss_chance * gain_on_a_miss
                actions.append(Action(tank, value, shot, tank.pose))
        return actions

    def _chance_after_reply(self, position: Position, lines: LinesOfFire, fight: Firefight) -> float:
        """Our chance once the other side has done what `standard` would, as a mean over several tries."""
        rival = StandardBot(self.random, hands.HANDS["regular"], OWN_JUDGEMENT)
        our_ids = [tank.id for tank in lines.ours]
        tries = max(2, self._effort // EFFORT_PER_REPLY)
        total = 0.0
        for _ in range(tries):
            self._tick()
            reply = rival.best_action(position, lines.theirs[0].side)
            if reply is None:
                total += fight.on_our_turn()
            elif reply.shot is None:
                moved = position.with_tank(reply.tank._replace(pose=reply.pose))
                total += LinesOfFire(moved, lines.side, self.spread).firefight().on_our_turn()
            elif reply.shot.target.id in our_ids:
                total += fight.if_they_shoot(our_ids.index(reply.shot.target.id), DICE_CHANCE * reply.shot.chance)
            else:  # a shot at scenery
                total += fight.on_our_turn()
        return total / tries

    def spends_command_point(self, position: Position, side: int) -> bool:
        """When that changes the chance of a kill by more than the point is likely to do later."""
        duel = position.duel
        if duel is None or duel.roll is None or duel.difficulty is None:
            return False
        target = tank_with_id(position, duel.target)
        if target is None or not position.mode.only_kills_count:
            return super().spends_command_point(position, side)
        shooter = position.tanks[duel.shooter]
        passed = duel.roll >= duel.difficulty
        chance_to_pass = (7 - duel.difficulty) / 6
        we_shoot = position.allied(shooter.side, side)
        if we_shoot and not passed:
            chance_to_overturn = chance_to_pass
        elif passed and not we_shoot and position.allied(target.side, side):
            chance_to_overturn = 1 - chance_to_pass
        else:
            return False
        estimator = FlickEstimator(position, FINE_RAYS)
        shot = estimator.shot(shooter, shooter.pose, tank_target(target, target.pose), USUAL_SPREAD)
        tanks_left = min(len(position.tanks_of(shooter.side)), len(position.tanks_of(target.side)))
        return shot.chance * chance_to_overturn > _worth_of_keeping(position.command_points[side], tanks_left)

    def aim(self, position: Position, tank: Tank) -> FlickAim:
        """Flicks a fan of headings in physics, and aims where its hand's scatter would catch the most."""
        usual = super().aim(position, tank)
        if position.mode.zones_are_goals:
            return usual
        scatter = max(self.hand.degrees, LEAST_SCATTER)
        count = max(FEWEST_FLICKS, self._effort // EFFORT_PER_FLICK) | 1  # odd, so that one is the usual aim
        offsets = [FAN_HALF_WIDTH * scatter * (2 * index / (count - 1) - 1) for index in range(count)]
        gains = [self._try_flick(position, tank, FlickAim(usual.heading + offset, usual.speed)) for offset in offsets]

        def expected_gain(centre: float) -> float:
            total = 0.0
            for offset, gain in zip(offsets, gains, strict=True):
                deviations = (offset - centre) / scatter
                total += gain * exp(-(deviations**2) / 2)
            return total - OFF_CENTRE_PENALTY * abs(centre)

        best_offset = max(offsets, key=expected_gain)
        return FlickAim((usual.heading + best_offset) % 360, usual.speed)

    def _try_flick(self, position: Position, tank: Tank, aim: FlickAim) -> float:
        """What it gains: 1 for a success, or where only kills count, the enemies destroyed less the friends."""
        self._tick()
        assert position.duel is not None
        target = position.duel.target
        if not position.mode.only_kills_count:
            return float(next(hands.successes(position, tank, target, [aim])))
        report = hands.play(position, tank, aim)[0]
        gain = 0.0
        for casualty in rule(position, tank, target, report).casualties:
            gain += -1 if position.allied(casualty.side, tank.side) else 1
        return gain


def _is_firefight(position: Position) -> bool:
    """Whether two sides, small enough to play out, have only to destroy each other."""
    sides = {tank.side for tank in position.active}
    is_small = all(len(position.tanks_of(side)) <= MOST_TANKS for side in sides)
    return position.mode.only_kills_count and len(sides) == 2 and is_small


def _gain_from_second_move(lines: LinesOfFire, fight: Firefight, first: FiringSpot, spots: list[FiringSpot]) -> float:
    """What the best move of another tank, on our next turn, would add to our chance."""
    best = fight.on_their_turn()
    for second in spots:
        if second.tank != first.tank:
            best = max(best, fight.on_their_turn_before(lines.firefight(first, second)))
    return best - fight.on_their_turn()


def _worth_of_keeping(command_points: int, tanks_left: int) -> float:
    future = min(1.0, BASE_FUTURE + FUTURE_PER_TANK * tanks_left)
    plenty = BASE_PLENTY + PLENTY_PER_POINT * command_points
    return KEPT_POINT_WORTH * future / plenty
