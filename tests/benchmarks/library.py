"""The lab's verdict on each bundled mission that stands alone. `hulldown lab` gives those of the campaigns.

python3 run.py python -m tests.benchmarks.library [NAME...] [--jobs J]
"""

import argparse

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.games import game_of
from hulldown_core.lab.examination import examine
from hulldown_core.lab.experiment import Experiment
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import render


def report(name, workers):
    scenario = hulldown_scenarios.example(name)
    if not hasattr(scenario, "sides"):
        return
    players = [BotPlayer()] * len(scenario.sides)
    experiment = Experiment(hulldown_scenarios.catalog(), players, game_of(scenario).usual_games, 0, workers)
    findings = examine(scenario, experiment)
    print(f"{name}: {render(findings.summary(), 'en')}")
    print(f"  endings {dict(findings.tally.endings)}; doubts {[doubt.code for doubt in findings.doubts]}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=hulldown_scenarios.example_names())
    parser.add_argument("--jobs", type=int, default=usual_jobs())
    options = parser.parse_args()
    with Workers(options.jobs if options.jobs > 1 else 0) as workers:
        for name in options.names:
            report(name, workers)
