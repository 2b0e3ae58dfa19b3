"""The tanks that are still in the game: how soon each can be somewhere, and how strong each side is."""

from math import ceil
from typing import Final

from hulldown_core.bots.skirmish.goals import NEVER, ReachGoal
from hulldown_core.bots.skirmish.places import Place
from hulldown_core.bots.skirmish.stance import NO_TANK, CombatFigures, stance_of
from hulldown_core.skirmish.position import Position, Tank

STRAIGHTNESS: Final = 0.95  # the share of a move's length that brings a tank nearer
LONGEST_TRIP: Final = 12  # turns; whatever is farther is cut off


def turns_drive(figures: CombatFigures, shaft: float) -> float:
    """A tank that cannot move counts as slow, since a repair may get it going again."""
    return STRAIGHTNESS * shaft * (figures.moves or 1)


class Fighter:
    """A tank that is on the table or to come. `now` is the turn that will be scored next."""

    def __init__(self, tank: Tank, now: int, shaft: float, may_move: bool) -> None:
        self.number: Final = tank.number
        self.side: Final = tank.side
        self.hull_left: Final = tank.hull_left
        self.on_table: Final = tank.status == "active"
        self.stance: Final = stance_of(tank, tank.speed)
        self.figures: Final = self.stance.figures
        self.endurance: Final = self.hull_left * self.figures.toughness
        self.may_move: Final = may_move and self.figures.moves > 0  # before that scoring
        self.turns_drive: Final = turns_drive(self.figures, shaft)
        self._first_turn: Final = now if self.on_table else max(now, tank.arrives)
        self._first_holding_turn: Final = self._first_turn if self.figures.can_hold else self._first_turn + 1

    def turns_to(self, place: Place) -> float:
        """Its drive there, in turns."""
        drive = place.drive(self.stance) if self.on_table else place.drive_from_zone(self.side)
        return drive / self.turns_drive

    def arrival(self, place: Place) -> int:
        """The first turn in whose Command phase it could count as being there."""
        turns = self.turns_to(place)
        if turns > LONGEST_TRIP:
            return NEVER
        return max(self._first_holding_turn, self._first_turn + ceil(turns) - int(self.may_move))


class Force:
    """One side's fighters."""

    def __init__(self) -> None:
        self.fighters: Final[list[Fighter]] = []
        self.firepower = 0.0  # damage a turn
        self.endurance = 0.0  # damage that it can take

    def add(self, fighter: Fighter) -> None:
        self.fighters.append(fighter)
        self.firepower += fighter.figures.firepower
        self.endurance += fighter.endurance

    def has(self, number: int) -> bool:
        """Whether that tank is in it, or with no tank named, whether any is."""
        return bool(self.named(number))

    def named(self, number: int) -> list[Fighter]:
        if number == NO_TANK:
            return self.fighters
        return [fighter for fighter in self.fighters if fighter.number == number]

    def first_arrival(self, place: Place) -> int:
        first = NEVER
        for fighter in self.fighters:
            first = min(first, fighter.arrival(place))
        return first


class ZoneRun:
    """How a side stands with a zone to reach: who may go, how many more must, and the turn by which they can."""

    def __init__(self, position: Position, goal: ReachGoal, force: Force) -> None:
        self.goal: Final = goal
        self.runners: Final = force.named(goal.tank)
        self.needed: Final = goal.tanks_needed - _gone(position, goal)
        arrivals = sorted([runner.arrival(goal.place) for runner in self.runners])
        if self.needed <= 0:
            self.turn = position.turn
        else:
            self.turn = arrivals[self.needed - 1] if self.needed <= len(arrivals) else NEVER


def _gone(position: Position, goal: ReachGoal) -> int:
    gone = 0
    for tank in position.tanks:
        if tank.status == "left" and tank.left_by == goal.exit and tank.side == goal.side:
            gone += goal.tank in (NO_TANK, tank.number)
    return gone


def next_scored_turn(position: Position) -> int:
    """Repairs, and the moves that go with them, come after the scoring."""
    is_scored = position.phase == "set-up" or (position.phase == "command" and position.acting >= 0)
    return position.turn + int(is_scored)


def forces_of(position: Position) -> list[Force]:
    now = next_scored_turn(position)
    shaft: float = position.rules.arrow_shaft
    has_moved = _have_moved(position, now)
    forces = [Force(), Force()]
    for tank in position.tanks:
        if tank.status == "waiting" or (tank.status == "active" and tank.hull_left):
            may_move = tank.status == "waiting" or not has_moved[tank.number]
            forces[tank.side].add(Fighter(tank, now, shaft, may_move))
    return forces


def is_deploying(position: Position) -> bool:
    """Whether the order is one of tanks that are coming on."""
    acting = position.acting
    return 0 <= acting < len(position.order) and position.tanks[position.order[acting].tank].status == "waiting"


def _have_moved(position: Position, now: int) -> list[bool]:
    """By tank: whether it has had its turn to move, of the turn that will be scored next."""
    if position.phase != "movement":
        return [now == position.turn] * len(position.tanks)
    moved = [False] * len(position.tanks)
    if not is_deploying(position):
        for index in range(position.acting):
            slot = position.order[index]
            if not slot.extra:
                moved[slot.tank] = True
    return moved
