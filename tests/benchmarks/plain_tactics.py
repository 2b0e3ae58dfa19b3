"""Whether a plain tactic does better than `standard`, in any seat of the bundled missions and of generated ones.

python3 run.py python -m tests.benchmarks.plain_tactics [--first SEED] [--missions N] [--no-bundled] [--jobs J]

Each tactic takes each seat against `standard`. Its gain is its share of the games, with a draw as half, less the share
that `standard` has there. A few games screen them all, and each suspect goes on to more games on fresh seeds, so the
last round's figure owes nothing to the luck that picked it. A gain a little over the limit can slip through the screen.
The bot was tuned on the seeds below 400, and on the bundled missions.
"""

import argparse
from collections import defaultdict
from statistics import mean
from typing import NamedTuple

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.tactics import Tactic, tactics_for
from hulldown_core.simulation.batches import tallies
from hulldown_core.simulation.games import DRAWN, UNFINISHED, Match
from hulldown_core.simulation.workers import Workers, usual_jobs
from tests.benchmarks.missions import CATALOG, generated, kind_of
from tests.samples import bundled_missions

RIVALS = ("still", "charge", "halt", "hide", "fight")
LIMIT = 0.10


class Round(NamedTuple):
    games: int
    suspicious: float  # a greater gain goes on


ROUNDS = (Round(20, 0.04), Round(60, 0.06), Round(200, LIMIT))


class Seat(NamedTuple):
    side: int
    tactic: Tactic

    @property
    def players(self):
        return [self.tactic.player if side == self.side else BotPlayer() for side in (0, 1)]


def share(tally, side):
    return (tally.results[side] + (tally.results[DRAWN] + tally.results[UNFINISHED]) / 2) / tally.games


def rounds_of(name, scenario, workers):
    """For each round that is needed: each seat that is still suspected, with the usual share there and its gain."""
    seats = [Seat(side, tactic) for side in (0, 1) for tactic in tactics_for(scenario, side, BotPlayer())]
    seats = [seat for seat in seats if seat.tactic.id in RIVALS]
    for number, (games, suspicious) in enumerate(ROUNDS):
        series = f"{name}:{number}"
        # Every tactic is compared with the same games, so those are given more in the screen.
        (usual,) = tallies([Match(scenario, CATALOG, [BotPlayer()] * 2)], max(games, 40), series, workers)
        seats = [seat for seat in seats if share(usual, seat.side) < 1 - suspicious]
        tried = tallies([Match(scenario, CATALOG, seat.players) for seat in seats], games, series, workers)
        results = []
        for seat, tally in zip(seats, tried, strict=True):
            before = share(usual, seat.side)
            results.append((seat, before, share(tally, seat.side) - before))
        yield results
        seats = [seat for seat, _, gain in results if gain > suspicious]
        if not seats:
            return


def report(title, missions, workers):
    gains = defaultdict(list)
    beaten = set()
    for name, scenario in missions:
        screen, *later = rounds_of(name, scenario, workers)
        for seat, _, gain in screen:
            gains[seat.tactic.id].append(gain)
        for seat, before, gain in later[-1] if len(later) == len(ROUNDS) - 1 else ():
            label = f"{name}, {scenario.sides[seat.side].id}"
            print(f"{label}: standard {before:.0%}, {seat.tactic.id} {100 * gain:+.0f}", flush=True)
            if gain > LIMIT:
                beaten.add(label)
    print(f"{title}: a tactic gains more than {100 * LIMIT:.0f} points in {len(beaten)} of {2 * len(missions)} seats")
    print("  mean gains:", ", ".join(f"{tactic} {100 * mean(each):+.0f}" for tactic, each in gains.items()), flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--first", type=int, default=400)
    parser.add_argument("--missions", type=int, default=100)
    parser.add_argument("--no-bundled", action="store_true")
    parser.add_argument("--jobs", type=int, default=usual_jobs())
    options = parser.parse_args()
    with Workers(options.jobs if options.jobs > 1 else 0) as workers:
        if not options.no_bundled:
            bundled = [(name, each) for name, each in bundled_missions().items() if each.game == "skirmish"]
            report("bundled", bundled, workers)
        seeds = range(options.first, options.first + options.missions)
        report("generated", [(f"{kind_of(seed)} {seed}", generated(seed)) for seed in seeds], workers)


if __name__ == "__main__":
    main()
