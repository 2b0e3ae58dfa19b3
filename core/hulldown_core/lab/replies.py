"""Each team in turn looks for its best reply to the others, until none can do better.

The search knows tactics only by their numbers, and judges them only by the results of games.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle, product
from math import ceil, hypot, log2
from typing import Final, TypeAlias

from hulldown_core.lab.mixes import Mix, Plan, steady_plan, with_mix
from hulldown_core.simulation.rates import Rate, Z
from hulldown_core.simulation.tally import Tally

# Plays those games of each plan, on the seeds of the stage that is named.
Arena: TypeAlias = Callable[[Mapping[Plan, range], str], Sequence[Tally]]

# In full runs
WHOLE_SEARCH: Final = 3.4
RACE: Final = 0.8  # among one team's tactics
TRIAL_STEPS: Final = (0.15, 0.3, 0.45)  # of the race's winner against the present tactic, until the gain is clear
ONE_REPLY: Final = RACE + 2 * TRIAL_STEPS[-1]  # at the most
LEAST_EFFORT: Final = 0.1  # of that, below which a search is not worth starting

LEAST_GAIN: Final = 0.03  # for which a team changes its tactic
SENSIBLE_LOSS: Final = 0.1  # a tactic that gives away more than this is a mistake
# In standard errors
CLEAR: Final = 2.5
LIKELY: Final = 1.5


def score(tally: Tally, team: int, teams: Sequence[int]) -> Rate:
    """What a team plays for: its wins, and an even part of the games that nobody won."""
    undecided = tally.games - sum(tally.results[each] for each in teams)
    consolation = undecided / len(teams) if len(teams) > 1 else 0
    return Rate(tally.results[team] + consolation, tally.games)


def _is_ahead(one: Rate, other: Rate, errors: float) -> bool:
    return one.share - other.share > errors * hypot(one.margin, other.margin) / Z


class ReplySearch:
    """`choices` has the number of tactics of each team, and `games` is the size of a full run.

    The winner of a race owes some of its score to luck, so it must prove itself again in a trial, on other seeds.
    A team's seat is its place in a plan.
    """

    def __init__(self, choices: Mapping[int, int], games: int, arena: Arena) -> None:
        self._teams = list(choices)
        self._choices = list(choices.values())
        self._games = games
        self._arena = arena
        self._tried = [[0] for _ in choices]  # the tactics that each seat has taken up
        self._trials: dict[Plan, Tally] = {}
        self._runs_left = WHOLE_SEARCH
        self._usual_turns = 0.0
        self.plan: Plan = tuple((0,) for _ in choices)
        self.unanswered_gain = 0.0  # from the last change of tactic, if the games ran out before everyone had replied

    def changes(self) -> Iterator[Plan]:
        """Searches, and yields the plan each time that it changes."""
        seats = [seat for seat, count in enumerate(self._choices) if count > 1]
        if not seats:
            return
        self._try([self.plan], TRIAL_STEPS[0])
        seats.sort(key=lambda seat: self._score(self.plan, seat).share)  # the weakest has the most to gain
        to_reply = len(seats)
        for seat in cycle(seats):
            if not to_reply:
                self.unanswered_gain = 0
                return
            # Something is always kept for the answer to a reply.
            effort = min(1, self._runs_left / (ONE_REPLY * (to_reply + 0.5)))
            if effort < LEAST_EFFORT:
                return
            to_reply -= 1
            tactic = self._race(seat, effort)
            if tactic is not None and self._proves_better(seat, tactic, effort):
                self._take_up(seat, tactic)
                to_reply = len(seats) if self.is_mixed else len(seats) - 1
                yield self.plan

    @property
    def is_mixed(self) -> bool:
        return any(len(set(mix)) > 1 for mix in self.plan)

    def sensible_tallies(self) -> list[Tally]:
        """Of the other plans that were tried, those in which no team is known to make a mistake."""
        mistakes = self._mistakes()
        sensible = []
        for plan, tally in self._trials.items():
            unusual = {(seat, mix) for seat, mix in enumerate(plan) if not set(mix) <= set(self.plan[seat])}
            if plan != self.plan and not unusual & mistakes:
                sensible.append(tally)
        return sensible

    def _mistakes(self) -> set[tuple[int, Mix]]:
        """Each seat's mixes that did much worse than another of its own, against the same enemies."""
        mistakes = set()
        for plan, other, seat in product(self._trials, self._trials, range(len(self.plan))):
            loss = self._score(other, seat).share - self._score(plan, seat).share
            if with_mix(plan, seat, other[seat]) == other and loss > SENSIBLE_LOSS:
                mistakes.add((seat, plan[seat]))
        return mistakes

    def _race(self, seat: int, effort: float) -> int | None:
        """The most promising of the other tactics. Each round drops the worse half, and any that is clearly behind."""
        self._try([self.plan], TRIAL_STEPS[0] * effort)
        present = self._score(self.plan, seat)
        if present.share > 1 - LEAST_GAIN:
            return None
        tallies = {tactic: Tally() for tactic in range(self._choices[seat]) if tactic not in self.plan[seat]}
        runners = list(tallies)
        places = len(runners)
        rounds = ceil(log2(max(1, places)))
        played = 0
        while len(runners) > 1:
            numbers = range(played, played + self._share(RACE * effort / (rounds * places)))
            played = numbers.stop
            orders = {with_mix(self.plan, seat, (tactic,)): numbers for tactic in runners}
            for tactic, tally in zip(runners, self._play(orders, "race"), strict=True):
                tallies[tactic].add(tally)
            scores = {tactic: score(tallies[tactic], self._teams[seat], self._teams) for tactic in runners}
            places = ceil(places / 2)
            runners = sorted(runners, key=lambda tactic: -scores[tactic].share)[:places]
            best = max(present, scores[runners[0]], key=lambda rate: rate.share)
            runners = [tactic for tactic in runners if not _is_ahead(best, scores[tactic], CLEAR)]
        return runners[0] if runners else None

    def _proves_better(self, seat: int, tactic: int, effort: float) -> bool:
        challenge = with_mix(self.plan, seat, (tactic,))
        for step in TRIAL_STEPS:
            self._try([self.plan, challenge], step * effort)
            old, new = self._score(self.plan, seat), self._score(challenge, seat)
            if new.share - old.share < LEAST_GAIN:
                return False
            if _is_ahead(new, old, LIKELY if step == TRIAL_STEPS[-1] else CLEAR):
                self.unanswered_gain = new.share - old.share
                return True
        return False

    def _take_up(self, seat: int, tactic: int) -> None:
        """A team that comes back to a tactic has met a circle of replies, out of which only a mix leads."""
        goes_round = self.is_mixed or tactic in self._tried[seat]
        if tactic not in self._tried[seat]:
            self._tried[seat].append(tactic)
        if not goes_round:
            self.plan = with_mix(self.plan, seat, (tactic,))
            return
        plans = {tactics: tuple(map(_only, tactics)) for tactics in product(*self._tried)}
        self._try(list(plans.values()), min(TRIAL_STEPS[1], self._runs_left / (2 * len(plans))))
        seats = range(len(self.plan))
        scores = {tactics: [self._score(plan, seat).share for seat in seats] for tactics, plan in plans.items()}
        self.plan = steady_plan(scores)

    def _score(self, plan: Plan, seat: int) -> Rate:
        return score(self._trials[plan], self._teams[seat], self._teams)

    def _try(self, plans: Sequence[Plan], runs: float) -> None:
        """Until each has played at least that much of a run in trials."""
        games = self._share(runs)
        tallies = {plan: self._trials.setdefault(plan, Tally()) for plan in plans}
        orders = {plan: range(tally.games, games) for plan, tally in tallies.items() if tally.games < games}
        for plan, tally in zip(orders, self._play(orders, "trial"), strict=True):
            tallies[plan].add(tally)

    def _play(self, orders: Mapping[Plan, range], stage: str) -> Sequence[Tally]:
        """Games that drag on count for more than one."""
        tallies = self._arena(orders, stage)
        for tally in tallies:
            turns = max(1, tally.mean_turns)
            self._usual_turns = self._usual_turns or turns
            self._runs_left -= tally.games * max(1, turns / self._usual_turns) / self._games
        return tallies

    def _share(self, runs: float) -> int:
        return max(1, round(runs * self._games))


def _only(tactic: int) -> Mix:
    return (tactic,)
