"""How often each bot beats the next, with equal forces and sides swapped.

python3 run.py python -m tests.benchmarks.strength [standard] [expert] [pace]
"""

import sys
import time
from itertools import pairwise
from statistics import median

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.games import game_of
from hulldown_core.simulation.games import Match, play
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import render
from tests.benchmarks.baselines import CHARGE, STAND
from tests.samples import document, mirrored, raw, tally_of

CATALOG = hulldown_scenarios.catalog()
EFFORT = 800  # a third of what the window and the command line use
TABLES = {
    "skirmish.json": [mirrored("king-of-the-hill", side) for side in (0, 1)],
    "annihilation": [mirrored("annihilation", side) for side in (0, 1)],
    "flick.json": [document(raw("flick"))],
}
RIVALS = {"random": BotPlayer("random"), "stand and shoot": STAND, "charge and shoot": CHARGE}
EXPERT_GAMES = 200
NOTICEABLE = 0.05  # seconds


def head_to_head(scenarios, ours, theirs, games, workers):
    """Each platoon in turn is given to both sides, and each bot takes each side equally often."""
    games_each = games // len(scenarios) // 2
    won = drawn = 0
    for number, scenario in enumerate(scenarios):
        for side, players in enumerate(((ours, theirs), (theirs, ours))):
            tally = tally_of(Match(scenario, CATALOG, players), games_each, f"{number}{side}", workers)
            won += tally.results[side]
            drawn += tally.results["draw"]
    return f"{won} won, {drawn} drawn, of {games}: {render(Rate(won, games).words, 'en')}"


def thinking_times(scenario, seed):
    """The seconds that `expert` takes over each answer of a game that makes it stop and think."""
    times = [time.process_time()]
    match = Match(scenario, CATALOG, [BotPlayer("expert")] * 2)
    start = game_of(scenario).start(scenario, CATALOG)[0]
    play(match, start, seed, lambda: None, lambda _: times.append(time.process_time()))
    return [after - before for before, after in pairwise(times) if after - before > NOTICEABLE]


def report_standard(workers):
    for name, scenarios in TABLES.items():
        games = game_of(scenarios[0]).usual_games
        for label, rival in RIVALS.items():
            result = head_to_head(scenarios, BotPlayer(), rival, games, workers)
            print(f"{name}, standard against {label}: {result}", flush=True)


def report_expert(workers):
    for name, scenarios in reversed(TABLES.items()):
        result = head_to_head(scenarios, BotPlayer("expert", effort=EFFORT), BotPlayer(), EXPERT_GAMES, workers)
        print(f"{name}, expert at {EFFORT} against standard: {result}", flush=True)


def report_pace():
    for name in ("skirmish", "flick"):
        times = []
        for seed in "123":
            times += thinking_times(document(raw(name)), seed)
        print(f"{name}: expert thought {len(times)} times, for {median(times):.2f} s, and {max(times):.1f} at most")


def main(parts):
    with Workers(usual_jobs()) as workers:
        if "standard" in parts:
            report_standard(workers)
        if "expert" in parts:
            report_expert(workers)
        if "pace" in parts:
            report_pace()


if __name__ == "__main__":
    main(sys.argv[1:] or ["standard", "expert", "pace"])
