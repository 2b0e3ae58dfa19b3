"""An enemy tank as one of ours sees it: what they would do to each other, in this turn and in the next."""

from typing import Final

from hulldown_core.bots.obstacles import length
from hulldown_core.bots.skirmish.forces import Fighter
from hulldown_core.bots.skirmish.shot_estimate import SEEN, ShotEstimator
from hulldown_core.bots.skirmish.stance import Stance

# Set by hand and by self-play. The chance that an enemy which could move stays where it is:
STAYS: Final = 0.35
STAYS_AGAIN: Final = 0.7  # if it did in the last turn
# If it moves, the chance of a shot each way:
KEEPS_IN_SIGHT: Final = 0.75
KEEPS_ITS_SHOT: Final = 0.8
COMES_INTO_SIGHT: Final = 0.45  # if it must move to see us
FINDS_A_SHOT: Final = 0.65
ONE_WAY_ROUND: Final = 0.8  # the share of those two that is left if only one way leads to a view

# Where it might drive for a view of us, as shares of its turn's drive.
SIDESTEP: Final = 0.85
ADVANCE: Final = 0.4


class Exchange:
    """The mean damage each way between two tanks. The next turn's is for ours standing still."""

    def __init__(self) -> None:
        self.dealt = 0.0
        self.taken = 0.0
        self.dealt_next = 0.0
        self.taken_next = 0.0


class Enemy:
    """A target and a threat."""

    def __init__(self, fighter: Fighter, worth: float, seen_from: Stance, is_sitting: bool) -> None:
        self.stance: Final = fighter.stance
        self.hull_left: Final = fighter.hull_left
        self.worth: Final = worth  # of a point of damage to it
        self._stays_next: Final = (STAYS_AGAIN if is_sitting else STAYS) if fighter.figures.moves else 1.0
        self._stays: Final = self._stays_next if fighter.may_move else 1.0
        self._speed: Final = 0 if fighter.may_move else fighter.stance.speed
        self._full_speed: Final = min(2, fighter.figures.moves)
        self.shoots_now = True
        # The most that it can do to another of our tanks.
        self.threat_to_friends = 0.0
        self.next_threat_to_friends = 0.0

        dx, dy = seen_from.x - self.stance.x, seen_from.y - self.stance.y
        drive = fighter.turns_drive / (length(dx, dy) or 1.0)
        self._ahead_x: Final = self.stance.x + dx * min(1.0, drive * ADVANCE)
        self._ahead_y: Final = self.stance.y + dy * min(1.0, drive * ADVANCE)
        self._aside_x: Final = -dy * drive * SIDESTEP
        self._aside_y: Final = dx * drive * SIDESTEP

    def exchange(self, shots: ShotEstimator, ours: Stance) -> Exchange:
        theirs = self.stance
        our_view, their_view = shots.views(ours, theirs)
        we_see = 1.0 if our_view & SEEN else 0.0
        it_sees = 1.0 if their_view & SEEN else 0.0
        exposure = 0.0 if (we_see and it_sees) or not self._full_speed else self._exposure(shots, ours)
        we_will_see = KEEPS_IN_SIGHT if we_see else COMES_INTO_SIGHT * exposure
        it_will_see = KEEPS_ITS_SHOT if it_sees else FINDS_A_SHOT * exposure
        result = Exchange()
        if not we_will_see and not it_will_see:
            return result

        us, it = ours.figures, theirs.figures
        stays, full_speed = self._stays, self._full_speed
        result.dealt = stays * we_see * shots.mean(us, ours.speed, it, self._speed, our_view)
        result.taken = stays * it_sees * shots.mean(it, self._speed, us, ours.speed, their_view)
        if stays < 1:
            result.dealt += (1 - stays) * we_will_see * shots.mean(us, ours.speed, it, full_speed, our_view)
            result.taken += (1 - stays) * it_will_see * shots.mean(it, full_speed, us, ours.speed, their_view)

        stays = self._stays_next
        result.dealt_next = stays * we_see * shots.mean(us, 0, it, 0, our_view)
        result.dealt_next += (1 - stays) * we_will_see * shots.mean(us, 0, it, full_speed, our_view)
        result.taken_next = stays * it_sees * shots.mean(it, 0, us, 0, their_view)
        result.taken_next += (1 - stays) * it_will_see * shots.mean(it, full_speed, us, 0, their_view)
        return result

    def _exposure(self, shots: ShotEstimator, ours: Stance) -> float:
        """From 0 to 1: how easily it could drive to where it sees us, by going left or right."""
        left = shots.is_open(self._ahead_x + self._aside_x, self._ahead_y + self._aside_y, ours)
        right = shots.is_open(self._ahead_x - self._aside_x, self._ahead_y - self._aside_y, ours)
        if left and right:
            return 1.0
        return ONE_WAY_ROUND if left or right else 0.0
