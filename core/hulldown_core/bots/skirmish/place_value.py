"""How good a place is for one tank: what it would deal, what it would take, and what the mission wants."""

from typing import Final

from hulldown_core.bots.obstacles import length
from hulldown_core.bots.skirmish.enemy import Enemy
from hulldown_core.bots.skirmish.forces import Fighter, is_deploying, turns_drive
from hulldown_core.bots.skirmish.outlook import Outlook, useful
from hulldown_core.bots.skirmish.places import CELLS_AHEAD
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator
from hulldown_core.bots.skirmish.stance import Stance, stance_of
from hulldown_core.bots.skirmish.standing import leader_on_points
from hulldown_core.bots.skirmish.targets import coordinates
from hulldown_core.bots.skirmish.tasks import orders_for
from hulldown_core.bots.style import Style
from hulldown_core.geometry import Point
from hulldown_core.skirmish.position import Position, Tank

# Set by hand and by self-play. Damage dealt in this turn counts 1.
CAUTION: Final = 1.0  # for damage taken
NEXT_TURN: Final = 0.26  # for damage dealt in the next turn
NEXT_TURNS_CAUTION: Final = 0.9
DECOY_DISCOUNT: Final = 0.8  # the share of a threat that is discounted if a friend is as good a target
UNMOVED_DECOY: Final = 0.8  # how good a target a friend is that may yet drive off
SECOND_TARGET: Final = 0.1  # for the shots that it could take instead of its best
COORDINATED_FIRE: Final = 0.15  # the share that a friend nearby adds to a shot
EAGERNESS: Final = 0.0015  # for each millimetre nearer the enemy
ENGAGED_EAGERNESS: Final = 0.22  # the share of that which is left with a target in sight
LEADERS_EAGERNESS: Final = 0.6  # and for a leader whose friends are under fire
PATIENCE: Final = 8.0  # caution is halved when the square of the quiet turns comes to this

HIDING: Final = 8.0  # how many times more cautious a tank is that means to keep out of sight


class PlaceValue:
    """Scores the places that one tank might go to. `sitting` has the tanks that stood still last turn."""

    def __init__(self, position: Position, tank: Tank, style: Style, sitting: list[int]) -> None:
        self.outlook: Final = Outlook(position)
        self.shots: Final = ShotEstimator(position)
        standing = self.outlook.standing
        start = stance_of(tank, tank.speed)
        self._charges: Final = style.driving == "charge"
        self._hull_left: Final = tank.hull_left
        self._worth: Final = self.outlook.worths[tank.number]
        self._turns_drive: Final = turns_drive(start.figures, position.rules.arrow_shaft)

        # A move in the Command phase, or before the first turn, is followed by the tank's own before anything counts.
        is_early = standing.now > position.turn or is_deploying(position)
        self._turn: Final = standing.now - int(is_early)
        self._shoots_now: Final = position.phase == "movement" and not is_early
        self._next_turn: Final = _weight_of_next_turn(is_early, standing.now == standing.last_turn)

        self._enemies: Final = _enemies_of(position, self.outlook, tank, start, sitting, is_early)
        self.has_target: Final = any(self.shots.damage(start, enemy.stance) > 0 for enemy in self._enemies)
        self._partners: Final[list[Stance]] = []  # friends that it could coordinate its fire with
        self._partner_range: Final[float] = position.rules.arrow_length + start.figures.half_length
        for friend in standing.forces[tank.side].fighters:
            if friend.on_table and friend.number != tank.number:
                self._note_threats_to(friend)
                if coordinates(position, tank):
                    self._partners.append(friend.stance)

        self._orders: Final = orders_for(self.outlook, tank.side, tank.number) if style.care_for_goals else None
        self._care: Final[float] = style.care_for_goals
        self.focus: Final = self._quarry(position, start)
        self.caution = CAUTION / style.boldness
        self._eagerness = 0.0
        self._set_temper(position, tank.side, style)
        # With a target in sight it need not find a way round anything, and so is spared the making of a map.
        is_searching = self._charges or (self._eagerness > 0 and not self.has_target)
        self._to_focus: Final = standing.goals.grid.rough_distances_to(*self.focus) if is_searching else None

    def value(self, stance: Stance) -> float:
        return self._fighting(stance, self._next_turn) + self._progress(stance)

    def value_of_shots(self, stance: Stance) -> float:
        """The part that comes from this turn's shots."""
        return self._fighting(stance, 0.0)

    def cost_of_damage(self, damage: float) -> float:
        return self.caution * self._worth * useful(damage, self._hull_left)

    def waypoint(self, stance: Stance) -> Point | None:
        """What to steer for, on the way to its task, or else to the enemy."""
        if self._orders and self.drive_to_task(stance):
            return self._orders.task.place.waypoint(stance)
        return self._to_focus.path_from(stance.x, stance.y, CELLS_AHEAD)[-1] if self._to_focus else None

    def drive_to_task(self, stance: Stance) -> float:
        return self._orders.task.place.drive(stance) if self._orders else 0.0

    def _fighting(self, stance: Stance, next_turn: float) -> float:
        if self._charges:
            return 0.0
        best_shot = all_shots = best_next_shot = danger = next_danger = 0.0
        for enemy in self._enemies:
            exchange = enemy.exchange(self.shots, stance)
            shot = useful(exchange.dealt, enemy.hull_left) * enemy.worth
            all_shots += shot
            best_shot = max(best_shot, shot)
            best_next_shot = max(best_next_shot, useful(exchange.dealt_next, enemy.hull_left) * enemy.worth)
            if enemy.shoots_now:
                danger += self._added_danger(exchange.taken, enemy.threat_to_friends)
            next_danger += self._added_danger(exchange.taken_next, enemy.next_threat_to_friends)
        dealt = best_shot + SECOND_TARGET * (all_shots - best_shot) if self._shoots_now else 0.0
        dealt += next_turn * best_next_shot
        if dealt and self._has_partner(stance):
            dealt *= 1 + COORDINATED_FIRE
        return dealt - self.caution * (danger + next_turn * NEXT_TURNS_CAUTION * next_danger)

    def _added_danger(self, damage: float, threat_to_friends: float) -> float:
        """An enemy has one shot, so what it would do to a friend anyway is no reason to hide."""
        threat = useful(damage, self._hull_left) * self._worth
        return threat - DECOY_DISCOUNT * min(threat, threat_to_friends)

    def _has_partner(self, stance: Stance) -> bool:
        return any(partner.gap_to(stance.x, stance.y) < self._partner_range for partner in self._partners)

    def _progress(self, stance: Stance) -> float:
        if self._to_focus is None:
            progress = -self._eagerness * length(self.focus[0] - stance.x, self.focus[1] - stance.y)
        else:
            progress = -self._eagerness * self._to_focus.distance_from(stance.x, stance.y)
        orders = self._orders
        if orders and not self._charges:
            turns_away = orders.task.place.drive(stance) / self._turns_drive
            progress -= self._care * orders.share * orders.task.cost(turns_away, self._turn)
        return progress

    def _note_threats_to(self, friend: Fighter) -> None:
        worth = self.outlook.worths[friend.number]
        for enemy in self._enemies:
            exchange = enemy.exchange(self.shots, friend.stance)
            threat = useful(exchange.taken, friend.hull_left) * worth * (UNMOVED_DECOY if friend.may_move else 1.0)
            enemy.threat_to_friends = max(enemy.threat_to_friends, threat)
            next_threat = useful(exchange.taken_next, friend.hull_left) * worth * UNMOVED_DECOY
            enemy.next_threat_to_friends = max(enemy.next_threat_to_friends, next_threat)

    def _quarry(self, position: Position, start: Stance) -> Point:
        """The enemy to face and to make for: the nearest, unless one is worth a longer drive."""
        quarry = position.zones[1 - position.tanks[start.number].side].centre
        least = 1e9
        for enemy in self._enemies:
            distance = length(enemy.stance.x - start.x, enemy.stance.y - start.y)
            if not self._charges:
                distance /= enemy.worth + 0.1
            if distance < least:
                least = distance
                quarry = (enemy.stance.x, enemy.stance.y)
        return quarry

    def _set_temper(self, position: Position, side: int, style: Style) -> None:
        """The side that would win can wait. Any other grows bolder, the longer nothing happens."""
        standing = self.outlook.standing
        leads = standing.leader == side
        if self._charges:
            self._eagerness = 1.0
        elif style.hides_when_ahead and (leads or leader_on_points(position, standing.points) == side):
            self.caution *= HIDING
        elif standing.need_only_stop_a_run(side):
            self._eagerness = 0.0
        elif leads:
            if any(enemy.threat_to_friends > 0 for enemy in self._enemies):
                self._eagerness = EAGERNESS * LEADERS_EAGERNESS
        elif self._enemies:
            quiet_turns = max(0, position.turn - position.last_eventful_turn - 1)
            haste = self.outlook.haste(side)
            self.caution /= 1 + quiet_turns * quiet_turns / PATIENCE
            self._eagerness = EAGERNESS * (1 + quiet_turns * quiet_turns + haste * haste)
        if not self._charges and self.has_target:
            self._eagerness *= ENGAGED_EAGERNESS


def _weight_of_next_turn(is_early: bool, is_last_turn: bool) -> float:
    if is_early:
        return 1.0
    return 0.0 if is_last_turn else NEXT_TURN


def _enemies_of(
    position: Position, outlook: Outlook, tank: Tank, start: Stance, sitting: list[int], is_early: bool
) -> list[Enemy]:
    yet_to_act = [slot.tank for slot in position.order[position.acting + 1 :]]
    enemies: list[Enemy] = []
    for fighter in outlook.standing.forces[1 - tank.side].fighters:
        if fighter.on_table:
            enemy = Enemy(fighter, outlook.worths[fighter.number], start, fighter.number in sitting)
            enemy.shoots_now = not is_early and (position.phase == "movement" or fighter.number in yet_to_act)
            enemies.append(enemy)
    return enemies
