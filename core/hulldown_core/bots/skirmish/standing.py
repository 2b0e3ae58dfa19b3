"""Who wins if no more damage is done, while every tank drives for its goals."""

from typing import Final

from hulldown_core.bots.skirmish.forces import Fighter, Force, ZoneRun, forces_of, next_scored_turn
from hulldown_core.bots.skirmish.goals import NEVER, OUTRIGHT, HoldGoal, SurviveGoal, goals_of
from hulldown_core.bots.skirmish.stance import NO_TANK
from hulldown_core.skirmish.missions import STALEMATE_TURNS
from hulldown_core.skirmish.objectives import FIRST_SCORING_TURN
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.victory import points_destroyed

NOBODY: Final = -1
HORIZON: Final = 40  # turns that are scored one by one


class Income:
    """Points that a side will score in each turn from the first to the last, perhaps thanks to one named tank."""

    def __init__(self, side: int, points: int, first: int, last: int, tank: int = NO_TANK) -> None:
        self.side: Final = side
        self.points: Final = points
        self.first: Final = first
        self.last: Final = last
        self.tank: Final = tank


class Standing:
    """How the game stands: which goals are still open, and who wins when, unless shooting changes it."""

    def __init__(self, position: Position) -> None:
        self.goals: Final = goals_of(position)
        self.forces: Final = forces_of(position)
        self.now: Final = next_scored_turn(position)
        self.points: Final[list[int]] = list(position.victory_points)
        self.survivals: Final[list[SurviveGoal]] = []
        self.last_turn = self.goals.turn_limit  # beyond which the game cannot go
        self.ends_on_points = True  # if it gets that far
        self._note_survivals(position)
        self.runs: Final[list[ZoneRun]] = []
        self._note_runs(position)

        self.leader = NOBODY
        self.end_turn = self.now
        self.key_tank = NO_TANK  # on which the leader's win rests
        self._play_on(position, self._incomes())

    def need_only_stop_a_run(self, side: int) -> bool:
        """The enemy has somewhere to get to, and this side wins by outlasting it."""
        outlasts = any(goal.side == side and goal.points == OUTRIGHT for goal in self.survivals)
        return outlasts and any(run.goal.side != side for run in self.runs)

    def _note_survivals(self, position: Position) -> None:
        for goal in self.goals.survivals:
            survives = self.forces[goal.side].has(goal.tank) or _has_left(position, goal)
            if survives and not goal.is_met(position):
                self.survivals.append(goal)
                if goal.points == OUTRIGHT and goal.turn <= self.last_turn:
                    self.ends_on_points = False
                    if goal.tank == NO_TANK:
                        self.last_turn = goal.turn

    def _note_runs(self, position: Position) -> None:
        for goal in self.goals.reaches:
            if not goal.is_met(position):
                run = ZoneRun(position, goal, self.forces[goal.side])
                if run.turn <= min(self.last_turn, NEVER - 1) and not self._is_futile(run):
                    self.runs.append(run)

    def _is_futile(self, run: ZoneRun) -> bool:
        """Whether it takes the side's last tank off the table, for points that do not win (8.5)."""
        goal = run.goal
        if goal.exit is None or run.needed < len(self.forces[goal.side].fighters):
            return False
        ours, theirs = self.points[goal.side] + goal.points, self.points[1 - goal.side]
        for survival in self.survivals:
            if survival.side != goal.side:
                theirs += survival.points
        return ours < self.goals.target and (ours <= theirs or theirs >= self.goals.target)

    def _incomes(self) -> list[Income]:
        incomes: list[Income] = []
        for run in self.runs:
            turn = max(self.now, run.turn)
            incomes.append(Income(run.goal.side, run.goal.points, turn, turn, run.goal.tank))
        for goal in self.survivals:
            turn = max(self.now, goal.turn) if self.forces[1 - goal.side].fighters else self.now
            incomes.append(Income(goal.side, goal.points, turn, turn, goal.tank))
        if self.goals.holds:
            holds = list(self.goals.holds.values())
            arrivals = [_arrivals(force, holds) for force in self.forces]
            for index, hold in enumerate(holds):
                for side in (0, 1):
                    first = max(FIRST_SCORING_TURN, arrivals[side][index])
                    last = arrivals[1 - side][index] - 1
                    if hold.points[side] and first <= last:
                        incomes.append(Income(side, hold.points[side], first, last))
        return incomes

    def _play_on(self, position: Position, incomes: list[Income]) -> None:
        points = list(self.points)
        last_event = position.last_eventful_turn
        turn = _next_income(incomes, self.now)
        while turn <= min(self.last_turn, NEVER - 1):
            for income in incomes:
                if income.first <= turn <= income.last:
                    points[income.side] += income.points
                    if points[income.side] >= self.goals.target:
                        self.key_tank = income.tank
            last_event = turn
            if max(points[0], points[1]) >= self.goals.target:
                self._end(position, points, turn)
                return
            if turn > self.now + HORIZON:
                break
            turn = _next_income(incomes, turn + 1)
        self._end(position, points, self.last_turn if self.last_turn < NEVER else last_event + STALEMATE_TURNS)

    def _end(self, position: Position, points: list[int], turn: int) -> None:
        self.end_turn = max(self.now, turn)
        if min(points[0], points[1]) >= OUTRIGHT:  # both win together, and only real points are compared
            points = [each % OUTRIGHT for each in points]
        self.leader = leader_on_points(position, points)


def leader_on_points(position: Position, points: list[int]) -> int:
    """8.3."""
    lead = points[0] - points[1] or points_destroyed(position, 0) - points_destroyed(position, 1)
    if not lead:
        return NOBODY
    return 0 if lead > 0 else 1


def _has_left(position: Position, goal: SurviveGoal) -> bool:
    """A tank that has left the table is safe."""
    for tank in position.tanks:
        if tank.status == "left" and (goal.tank == tank.number or (goal.tank == NO_TANK and tank.side == goal.side)):
            return True
    return False


def _next_income(incomes: list[Income], turn: int) -> int:
    """The first turn from this one on in which anything is scored."""
    soonest = NEVER
    for income in incomes:
        if income.last >= turn:
            soonest = min(soonest, max(turn, income.first))
    return soonest


def _arrivals(force: Force, holds: list[HoldGoal]) -> list[int]:
    """The turn at which the side gets to each objective. A tank can go to only one, and the nearest go first."""
    arrivals = [NEVER] * len(holds)
    free = list(force.fighters)
    for _ in holds:
        soonest, chosen = NEVER, 0
        nearest: Fighter | None = None
        for index, hold in enumerate(holds):
            if arrivals[index] == NEVER:
                for fighter in free:
                    arrival = fighter.arrival(hold.place)
                    if arrival < soonest:
                        soonest, chosen, nearest = arrival, index, fighter
        if nearest is None:
            break
        arrivals[chosen] = soonest
        free.remove(nearest)
    return arrivals
