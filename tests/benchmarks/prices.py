"""How near `price` comes to the published prices, each left out in turn.

python3 run.py python -m tests.benchmarks.prices [tanks] [cards] [--games N] [--seed S] [--jobs J]

A tank is left out of the regression and of the platoons that it meets. No card's price is ever read.
"""

import argparse
from collections import deque
from statistics import correlation, mean

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.price_formula import PriceFormula
from hulldown_core.lab.prices import USUAL_GAMES, prices
from hulldown_core.simulation.workers import Workers, usual_jobs

CATALOG = hulldown_scenarios.catalog()
EVERY = 8  # the sample of cards is every eighth, in order of price


def report(method, entries, found):
    published = [entry.points for entry in entries]
    errors = [abs(price - points) for price, points in zip(found, published, strict=True)]
    near = sum(error <= 2 for error in errors)
    print(
        f"{method}: {mean(errors):.1f} points out on average, {max(errors):.1f} at worst;"
        f" {near} of {len(errors)} within 2; correlation {correlation(found, published):.2f}"
    )


def priced(entries, options, workers):
    found = []
    for entry in entries:
        experiment = Experiment(CATALOG, [BotPlayer()] * 2, options.games, options.seed, workers)
        (price,) = deque(prices(entry, CATALOG, experiment), maxlen=1)
        found.append(price)
        doubts = " ".join(doubt.code for doubt in price.doubts)
        print(f"{entry.id:24}{entry.points:3}{price.exact:6.1f} {price.range!s:9} games {price.by_games:5.1f} {doubts}")
    covered = [price.range[0] <= entry.points <= price.range[1] for entry, price in zip(entries, found, strict=True)]
    width = mean(price.range[1] - price.range[0] for price in found)
    print(f"The range, {width:.1f} points wide on average, holds {sum(covered)} of {len(entries)} published prices")
    return found


def tanks(options, workers):
    entries = CATALOG.tanks
    found = priced(entries, options, workers)
    by_formula = [PriceFormula([other for other in entries if other != tank]).price(tank) for tank in entries]
    report("The regression alone", entries, by_formula)
    report("Games alone", entries, [price.by_games for price in found])
    report("Both, as `price` has them", entries, [price.exact for price in found])


def cards(options, workers):
    entries = sorted(CATALOG.cards, key=lambda card: (-card.points, card.id))[::EVERY]
    found = priced(entries, options, workers)
    others = [mean(other.points for other in CATALOG.cards if other != card) for card in entries]
    errors = [abs(points - card.points) for points, card in zip(others, entries, strict=True)]
    print(f"The mean price of the other cards: {mean(errors):.1f} points out on average, {max(errors):.1f} at worst")
    report("Games, as `price` has them", entries, [price.exact for price in found])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["tanks", "cards"])
    parser.add_argument("--games", type=int, default=USUAL_GAMES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=usual_jobs())
    options = parser.parse_args()
    with Workers(options.jobs if options.jobs > 1 else 0) as workers:
        for part in options.parts:
            {"tanks": tanks, "cards": cards}[part](options, workers)
