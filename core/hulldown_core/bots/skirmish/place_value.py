"""How good a place is for one tank: what it would deal, what it would take, and what the mission wants."""

from typing import Final

from hulldown_core.bots.obstacles import length
from hulldown_core.bots.skirmish.goals import TankImportance, cost_grid_of, goals_of
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, Stance, stance_of
from hulldown_core.geometry import Point
from hulldown_core.skirmish.position import Position, Tank

# These were tuned by self-play. Damage dealt this turn counts 1.
CAUTION: Final = 1.2  # for damage taken
DECOY_DISCOUNT: Final = 0.7  # the share of that which is discounted if a friend is as good a target
EAGERNESS: Final = 0.001  # for each millimetre nearer the enemy, when there is no goal
PATIENCE: Final = 8  # caution is halved when the square of the quiet turns comes to this

# Against an enemy that will move before it shoots: how much its present place tells, and how much being unseen does.
UNSETTLED_DEALT: Final = 0.55
UNSETTLED_TAKEN: Final = 0.38
UNSEEN_DEALT: Final = 0.25
UNSEEN_TAKEN: Final = 0.6

# After the Movement phase, a move is for the next turn, before which everyone may move again.
DEALT_AFTER_SHOOTING: Final = 0.3
DEALT_BETWEEN_TURNS: Final = 0.7

# What makes a tank worth damaging.
USUAL_ATTACK: Final = 5
BASE_WORTH: Final = 0.55
NEAR_DEATH_WORTH: Final = 2.2


def damage_worth(tank: Tank, importance: TankImportance) -> float:
    """What a point of damage to the tank is worth: more if its gun is good and its end is near."""
    if not tank.hull_left:
        return 0.0
    frailty = BASE_WORTH + NEAR_DEATH_WORTH / (1 + tank.hull_left)
    return importance.of(tank) * (1 + tank.kit.attack) / (1 + USUAL_ATTACK) * frailty


class Enemy:
    """An enemy tank, as a target and as a threat."""

    def __init__(self, tank: Tank, damage_worth: float, settled: bool) -> None:
        self.stance: Final = stance_of(tank, tank.speed if settled else 1)
        self.hull_left: Final = tank.hull_left
        self.damage_worth: Final = damage_worth
        self.settled: Final = settled  # it will be where it is when it shoots
        self.threat_to_friends = 0.0  # the most that it can do to another of our tanks


class PlaceValue:
    """Scores the places that one tank might go to, with every other tank where it is."""

    def __init__(self, position: Position, tank: Tank) -> None:
        importance = TankImportance(position)
        grid = cost_grid_of(position)
        self.shots: Final = ShotEstimator(position)
        self._goals: Final = goals_of(position, tank, grid)
        self._damage_worth: Final = damage_worth(tank, importance)
        self._dealt_weight: Final = _dealt_weight(position)

        self._enemies: Final = _enemies_of(position, tank, importance)
        for friend in position.friends(tank):
            self._note_threats_to(friend, damage_worth(friend, importance))
        self.focus: Final = _focus(position, tank, self._enemies)
        self._to_focus: Final = grid.rough_distances_to(*self.focus)

        # The longer nothing happens, the bolder it gets, so that games do not stall.
        quiet_turns = max(0, position.turn - position.last_eventful_turn - 1)
        self._caution: Final = CAUTION / (1 + quiet_turns * quiet_turns / PATIENCE)
        self._eagerness: Final = EAGERNESS * (1 + quiet_turns * quiet_turns)

    def value(self, stance: Stance) -> float:
        best_shot = danger = 0.0
        for enemy in self._enemies:
            best_shot = max(best_shot, self._dealt(stance, enemy))
            danger += self._taken(stance, enemy)
        return best_shot * self._dealt_weight - self._caution * danger + self._progress(stance)

    def _dealt(self, stance: Stance, enemy: Enemy) -> float:
        damage = self.shots.damage(stance, enemy.stance, 0.0 if enemy.settled else UNSEEN_DEALT)
        dealt = min(damage, enemy.hull_left) * enemy.damage_worth
        return dealt if enemy.settled else dealt * UNSETTLED_DEALT

    def _taken(self, stance: Stance, enemy: Enemy) -> float:
        damage = self.shots.damage(enemy.stance, stance, 0.0 if enemy.settled else UNSEEN_TAKEN)
        taken = damage * self._damage_worth
        taken -= DECOY_DISCOUNT * min(taken, enemy.threat_to_friends)
        return taken if enemy.settled else taken * UNSETTLED_TAKEN

    def _progress(self, stance: Stance) -> float:
        """Towards the best of its goals, or without any, towards the enemy."""
        if not self._goals:
            return -self._eagerness * self._to_focus.distance_from(stance.x, stance.y)
        best = -1e9
        for goal in self._goals:
            best = max(best, goal.value(stance))
        return best

    def _note_threats_to(self, friend: Tank, worth: float) -> None:
        stance = stance_of(friend, friend.speed)
        for enemy in self._enemies:
            threat = self.shots.damage(enemy.stance, stance) * worth
            enemy.threat_to_friends = max(enemy.threat_to_friends, threat)


def _dealt_weight(position: Position) -> float:
    if position.phase == "movement":
        return 1.0
    return DEALT_AFTER_SHOOTING if position.phase == "shooting" else DEALT_BETWEEN_TURNS


def _enemies_of(position: Position, tank: Tank, importance: TankImportance) -> list[Enemy]:
    yet_to_act = [slot.tank for slot in position.order[position.acting + 1 :]]
    enemies: list[Enemy] = []
    for enemy in position.enemies(tank):
        has_moved = position.phase == "movement" and enemy.number not in yet_to_act
        is_about_to_shoot = position.phase == "shooting" and enemy.number in yet_to_act
        enemies.append(Enemy(enemy, damage_worth(enemy, importance), settled=has_moved or is_about_to_shoot))
    return enemies


def _focus(position: Position, tank: Tank, enemies: list[Enemy]) -> Point:
    """The point to face: the nearest enemy, or without any, the middle of the table."""
    focus = (position.ground.width / 2, position.ground.depth / 2)
    least = 1e9
    for enemy in enemies:
        distance = length(enemy.stance.x - tank.pose.x, enemy.stance.y - tank.pose.y)
        if distance < least:
            least = distance
            focus = (enemy.stance.x, enemy.stance.y)
    return focus
