"""The simulator's speed, against shapely and against a plain loop.

python3 run.py python -m tests.benchmarks.simulation
"""

import resource
import time
from collections import deque
from functools import partial
from random import Random
from statistics import median

import shapely

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.games import game_of
from hulldown_core.geometry import Pose, polygons, rectangle
from hulldown_core.lab.examination import Examination
from hulldown_core.lab.experiment import Experiment
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.workers import Workers
from tests.samples import document, raw, tally_of

RUNS = 7
SAWMILL = hulldown_scenarios.example("the-sawmill")
SKIRMISH, FLICK = (
    Match(document(raw(name)), hulldown_scenarios.catalog(), [BotPlayer()] * 2) for name in ("skirmish", "flick")
)


def timed(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def cover_queries(count):
    """For each of four corners, a LineString against 14 prepared polygons."""
    random = Random(1)

    def somewhere(length, width):
        return Pose(random.uniform(50, 850), random.uniform(50, 850), random.uniform(0, 360)).place(
            rectangle(length, width)
        )

    obstacles = shapely.polygons([somewhere(96, 76) for _ in range(6)] + [somewhere(60, 30) for _ in range(8)])
    shapely.prepare(obstacles)
    shots = [(somewhere(1, 1)[0], somewhere(60, 30)) for _ in range(count)]
    return lambda: [
        [shapely.intersects(obstacles, shapely.LineString([gun, c])).any() for c in hull] for gun, hull in shots
    ]


def plain_loop(tick):
    return sum(number * number % 7 for number in range(2_000_000))


def plain_loops(workers):
    list(workers.run([plain_loop] * 40))


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def verdict_cost(name, scenario):
    """In one process, so that all of its time and memory are counted."""
    match = Match(scenario, hulldown_scenarios.catalog(), [BotPlayer()] * 2)
    plain = timed(partial(tally_of, match, 1000, "plain", Workers(0)), time.process_time)
    experiment = Experiment(match.base, match.players, game_of(scenario).usual_games, 0, Workers(0))
    firming_up = Examination(scenario, experiment).firming_up()
    first = timed(partial(next, firming_up), time.process_time)
    whole = first + timed(partial(deque, firming_up, 1), time.process_time)
    print(
        f"a verdict on {name}: a first figure in {first:.1f} s, and all in {whole / plain:.1f} times 1,000 plain games"
        f" (at most 6); peak memory {peak_megabytes():.0f} MB"
    )


def main():
    print("the core is", "source" if polygons.__file__.endswith(".py") else "compiled")
    here, queries = Workers(0), cover_queries(5000)
    tally_of(SKIRMISH, 300, "warm", here)
    game_times = []
    query_times = []
    for run in range(RUNS):
        game_times.append(timed(partial(tally_of, SKIRMISH, 200, run, here), time.process_time) / 200)
        query_times.append(timed(queries, time.process_time) / 5000)
    game = median(game_times)
    query = median(query_times)
    print(f"a game: {game * 1e3:.1f} ms, or {game / query:.0f} queries of {query * 1e6:.0f} µs (at most 100)")

    with Workers(1) as one, Workers(2) as two:
        for workers in (one, two):
            tally_of(SKIRMISH, 200, "warm", workers)
        times_on_two = []
        game_speed_ups = []
        loop_speed_ups = []
        for run in range(RUNS):
            on_one = timed(partial(tally_of, SKIRMISH, 1000, run, one))
            on_two = timed(partial(tally_of, SKIRMISH, 1000, run, two))
            times_on_two.append(on_two)
            game_speed_ups.append(on_one / on_two)
            loop_speed_ups.append(timed(partial(plain_loops, one)) / timed(partial(plain_loops, two)))
        games = median(game_speed_ups)
        loop = median(loop_speed_ups)
        print(f"1,000 games on two processes: {median(times_on_two):.1f} s")
        print(f"speed-up {games:.2f}, against {loop:.2f} for a plain loop: {games / loop:.0%} (at least 85%)")
        print(f"flick: {200 / timed(partial(tally_of, FLICK, 200, 0, two)):.0f} games a second on two processes")

    print(f"peak memory before any verdict: {peak_megabytes():.0f} MB")
    for name, scenario in (
        ("skirmish.json", SKIRMISH.scenario),
        ("The Sawmill", SAWMILL),
        ("flick.json", FLICK.scenario),
    ):
        verdict_cost(name, scenario)

    for games in (1000, 5000):
        tally_of(SKIRMISH, games, "memory", here)
        print(f"peak memory after {games} more games: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
