"""Sharing a side's goals out among its tanks, by their worth, and by turns needed against turns left."""

from math import pow
from typing import Final

from hulldown_core.bots.skirmish.forces import Fighter, ZoneRun
from hulldown_core.bots.skirmish.goals import NEVER, HoldGoal
from hulldown_core.bots.skirmish.outlook import Outlook, chance_to_destroy
from hulldown_core.bots.skirmish.places import Place
from hulldown_core.skirmish.objectives import FIRST_SCORING_TURN

# Set by hand and by self-play. Shares of what is due at a place:
LOST_PER_TURN_LATE: Final = 0.85
LOST_BY_WAITING: Final = 0.25  # for a turn's drive that is put off, while there is time
LAST_CHANCE: Final = 0.55  # for being there at the very end, whoever else is
SECOND_TANK: Final = 0.15  # for one more tank there, however safe the first
UNHURRIED_RUN: Final = 0.65  # for a turn that a run gains before its last
GUARD: Final = 0.04  # for being at the end of an enemy's run, a turn before it
# How much less a task calls for a tank, for each turn until it is due, and for each turn's drive.
PUT_OFF: Final = 0.2
FAR_OFF: Final = 0.3
# Chances.
ENEMY_COMES: Final = 0.8  # to an objective that it can get to
FIRE_ON_ONE: Final = 0.95  # the share of a side's fire that one tank draws
RUNNING_FIRE: Final = 0.4  # and that tells on tanks at full speed
UNDERDOG_POWER: Final = 0.2  # the weaker side has more need of points, and the stronger of denying them


class Deadline:
    """What is lost if no tank is at a place in the Command phase of a turn."""

    def __init__(self, worth: float, turn: int) -> None:
        self.worth: Final = worth
        self.turn: Final = turn


class Task:
    """A place that a side has reasons to be at, and the tanks that would do."""

    def __init__(self, place: Place, fighters: list[Fighter], tanks_needed: int) -> None:
        self.place: Final = place
        self.fighters: Final = fighters
        self.deadlines: Final[list[Deadline]] = []
        self.tanks_needed = tanks_needed
        self.unmet = 1.0  # the share of its worth that the tanks sent so far leave unsure

    def add(self, worth: float, turn: int) -> None:
        if worth and turn < NEVER:
            self.deadlines.append(Deadline(worth, turn))

    def cost(self, turns_away: float, turn: int) -> float:
        """Of being so many turns' drive away when that turn is scored."""
        cost = 0.0
        for deadline in self.deadlines:
            spare = max(0, deadline.turn - turn)
            cost += deadline.worth * LOST_BY_WAITING * min(turns_away, float(spare)) / (1 + spare)
            if turns_away > spare:
                cost += deadline.worth * (1 + LOST_PER_TURN_LATE * (turns_away - spare))
        return cost

    def gain(self, fighter: Fighter, now: int, last_turn: int) -> float:
        """Of sending that tank: the less, the later it would be, and the farther off the need is."""
        arrival = fighter.arrival(self.place)
        if arrival > min(last_turn, NEVER - 1):
            return 0.0
        gain = 0.0
        for deadline in self.deadlines:
            lateness = max(0, arrival - deadline.turn)
            gain += deadline.worth / (1 + lateness) / (1 + PUT_OFF * max(0, deadline.turn - now))
        return self.unmet * gain / (1 + FAR_OFF * fighter.turns_to(self.place))


class Orders:
    """One tank's task, and the share of its worth that falls to that tank."""

    def __init__(self, task: Task, share: float) -> None:
        self.task: Final = task
        self.share: Final = share


def orders_for(outlook: Outlook, side: int, number: int) -> Orders | None:
    """The best pair of tank and task is settled first, and so on, until this tank has its own."""
    standing = outlook.standing
    tasks = _tasks_of(outlook, side)
    sent: list[Fighter] = []
    while True:
        best_gain = 0.0
        best_task: Task | None = None
        best_fighter: Fighter | None = None
        for task in tasks:
            for fighter in task.fighters:
                if fighter not in sent:
                    gain = task.gain(fighter, standing.now, standing.last_turn)
                    if gain > best_gain:
                        best_gain, best_task, best_fighter = gain, task, fighter
        if best_task is None or best_fighter is None:
            return None
        if best_fighter.number == number:
            return Orders(best_task, best_task.unmet)
        sent.append(best_fighter)
        best_task.tanks_needed -= 1
        if best_task.tanks_needed <= 0:
            fire = FIRE_ON_ONE * standing.forces[1 - side].firepower
            best_task.unmet *= min(1.0, SECOND_TANK + chance_to_destroy(fire, best_fighter.endurance))


def _tasks_of(outlook: Outlook, side: int) -> list[Task]:
    tasks = [_task_to_hold(outlook, side, hold) for hold in outlook.standing.goals.holds.values()]
    for run in outlook.standing.runs:
        tasks.append(_task_to_run(outlook, run) if run.goal.side == side else _task_to_guard(outlook, run))
    return tasks


def _task_to_hold(outlook: Outlook, side: int, hold: HoldGoal) -> Task:
    """To score there as soon as may be, and to be there by the time that an enemy can."""
    standing = outlook.standing
    own, other = standing.forces[side], standing.forces[1 - side]
    task = Task(hold.place, own.fighters, 1)
    first = max(standing.now, FIRST_SCORING_TURN)
    need = _need_of_points(outlook, side)

    ours = outlook.worth_of(side, hold.points[side], recurs=True) * need
    our_turn = max(first, own.first_arrival(hold.place))
    task.add(ours * _chance_it_is_free(outlook, side, hold.place, our_turn), first)
    task.add(ours * LAST_CHANCE, standing.last_turn)

    their_turn = max(first, other.first_arrival(hold.place))
    won_by_then = standing.leader == side and their_turn > standing.end_turn + 1
    if their_turn <= standing.last_turn and not won_by_then:
        task.add(outlook.worth_of(1 - side, hold.points[1 - side], recurs=True) / need, their_turn)
    return task


def _chance_it_is_free(outlook: Outlook, side: int, place: Place, turn: int) -> float:
    """That no enemy is there when that turn is scored: either none comes, or those that do are destroyed."""
    standing = outlook.standing
    enemies = standing.forces[1 - side]
    guarded = guards = reinforcement = 0.0
    for enemy in enemies.fighters:
        if enemy.arrival(place) > turn:
            continue
        if enemy.on_table and not place.drive(enemy.stance):
            guarded = 1.0
            guards += enemy.endurance
        else:
            guarded = max(guarded, ENEMY_COMES)
            reinforcement = max(reinforcement, enemy.endurance)
    to_destroy = guards or reinforcement
    if to_destroy >= enemies.endurance:  # that would win anyway
        return 1 - guarded
    return 1 - guarded * (1 - chance_to_destroy(FIRE_ON_ONE * standing.forces[side].firepower, to_destroy))


def _task_to_run(outlook: Outlook, run: ZoneRun) -> Task:
    """A run that would be shot to pieces waits for the fight, for as long as it can."""
    standing, goal = outlook.standing, run.goal
    task = Task(goal.place, run.runners, run.needed)
    worth = outlook.worth_of(goal.side, goal.points)
    turns = max(1, run.turn - standing.now + 1)
    endurance = 0.0
    for runner in run.runners:
        endurance += runner.endurance / max(1, run.needed)
    fire = RUNNING_FIRE * standing.forces[1 - goal.side].firepower * turns
    chance = 1 - chance_to_destroy(fire, endurance)
    hurry = 1.0 if turns == 1 else UNHURRIED_RUN * _need_of_points(outlook, goal.side)
    task.add(worth * chance * hurry, standing.now)
    task.add(worth * LAST_CHANCE, standing.last_turn)
    if standing.last_turn < NEVER:  # a turn in hand, since a drive is seldom as straight as it was reckoned
        task.add(worth, max(standing.now, standing.last_turn - 1))
    return task


def _task_to_guard(outlook: Outlook, run: ZoneRun) -> Task:
    """A tank that stays near the enemy's goal is never driven past, and has a shot in every turn of the run."""
    standing, goal = outlook.standing, run.goal
    guards = standing.forces[1 - goal.side].fighters
    task = Task(goal.place, guards, len(guards))
    task.add(GUARD * outlook.worth_of(goal.side, goal.points), max(standing.now, run.turn - 1))
    return task


def _need_of_points(outlook: Outlook, side: int) -> float:
    own, other = outlook.standing.forces[side], outlook.standing.forces[1 - side]
    odds = (other.firepower * other.endurance + 1) / (own.firepower * own.endurance + 1)
    return pow(odds, UNDERDOG_POWER)
