"""How often each bot beats the next, with equal forces and sides swapped.

python -m tests.benchmarks.strength [standard] [expert] [pace] [library]
"""

import sys
import time
from itertools import pairwise
from statistics import median

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.games import game_of
from hulldown_core.lab.verdict import shares
from hulldown_core.simulation.games import Match, play
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import render
from tests.benchmarks.baselines import CHARGE, STAND
from tests.samples import bundled_missions, document, mirrored, raw, tally_of

CATALOG = hulldown_scenarios.catalog()
EFFORT = 800  # a third of what the window and the command line use
TABLES = {
    "skirmish.json": [mirrored("king-of-the-hill", side) for side in (0, 1)],
    "annihilation": [mirrored("annihilation", side) for side in (0, 1)],
    "flick.json": [document(raw("flick"))],
}


def duel(name, ours, theirs, games, workers):
    """Each platoon in turn is given to both sides, and each bot takes each side equally often."""
    won = drawn = 0
    for number, scenario in enumerate(TABLES[name]):
        for side, players in enumerate(((ours, theirs), (theirs, ours))):
            tally = tally_of(
                Match(scenario, CATALOG, players), games // len(TABLES[name]) // 2, f"{number}{side}", workers
            )
            won, drawn = won + tally.results[side], drawn + tally.results["draw"]
    return f"{won} won, {drawn} drawn, of {games}: {render(Rate(won, games).words, 'en')}"


def pace(scenario, seed):
    """The seconds that `expert` takes over each answer of a game that makes it stop and think."""
    times = [time.process_time()]
    match = Match(scenario, CATALOG, [BotPlayer("expert")] * 2)
    play(
        match,
        game_of(scenario).start(scenario, CATALOG)[0],
        seed,
        lambda: None,
        lambda _: times.append(time.process_time()),
    )
    return [end - start for start, end in pairwise(times) if end - start > 0.05]


def main(parts):
    with Workers(usual_jobs()) as workers:
        for name in TABLES if "standard" in parts else ():
            games = 200 if name == "flick.json" else 1000
            for label, rival in (
                ("random", BotPlayer("random")),
                ("stand and shoot", STAND),
                ("charge and shoot", CHARGE),
            ):
                print(f"{name}, standard against {label}: {duel(name, BotPlayer(), rival, games, workers)}", flush=True)
        for name in reversed(TABLES) if "expert" in parts else ():
            result = duel(name, BotPlayer("expert", effort=EFFORT), BotPlayer(), 200, workers)
            print(f"{name}, expert at {EFFORT} against standard: {result}", flush=True)
        for name in ("skirmish", "flick") if "pace" in parts else ():
            times = [seconds for seed in "123" for seconds in pace(document(raw(name)), seed)]
            print(f"{name}: expert thought {len(times)} times, for {median(times):.2f} s, and {max(times):.1f} at most")
        for name, scenario in bundled_missions().items() if "library" in parts else ():
            games = 200 if scenario.game == "flick" else 1000
            tally = tally_of(Match(scenario, CATALOG, [BotPlayer()] * len(scenario.sides)), games, "library", workers)
            stalled = tally.endings["stalemate"] + tally.endings["unfinished"]
            split = ", ".join(f"{100 * rate.share:.1f}%" for rate in shares(scenario, tally).values())
            print(f"{name}: {split} of the wins; of {games}, {tally.results['draw']} drawn and {stalled} stalled")


if __name__ == "__main__":
    main(sys.argv[1:] or ["standard", "expert", "pace", "library"])
