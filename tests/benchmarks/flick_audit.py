"""What each plain tactic gains on `standard` in the flick game, on the bundled missions and on generated ones.

python3 run.py python -m tests.benchmarks.flick_audit [FIRST_SEED COUNT]
"""

import sys
from random import Random

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.tactics import tactics_for
from hulldown_core.checks import check
from hulldown_core.flick.modes import MODES
from hulldown_core.simulation.games import Match, play
from tests.samples import bundled_missions, document, slab

CATALOG = hulldown_scenarios.catalog()
SCREENING, CONFIRMING = 40, 300
SUSPECT, TOO_MUCH = 0.15, 0.10


def conditions_for(side, enemy, scenery, luck):
    """One way to win besides the last tank, or none."""
    zone = f"{enemy}-home"
    return luck.choice(
        [
            [],
            [{"type": "survive", "turns": luck.randint(6, 14)}],
            [{"type": "protect", "tank": f"{side}-1", "turns": luck.randint(6, 14)}],
            [{"type": "destroy", "tank": f"{enemy}-1"}],
            [{"type": luck.choice(["reach", "leave"]), "zone": zone, "tanks": luck.randint(1, 2)}],
            [{"type": "hit", "objects": [piece["id"] for piece in luck.sample(scenery, 3)]}],
        ]
    )


def generated(seed):
    """A legal mission of any mode."""
    luck = Random(seed)
    while True:
        width, depth = luck.choice([700, 800, 1000]), luck.choice([700, 900])
        scenery = []
        for number in range(luck.randint(4, 10)):
            x, y = luck.uniform(60, width - 160), luck.uniform(150, depth - 230)
            mass = luck.choice([None, 8, 25, 200])
            scenery.append(
                slab(f"piece-{number}", x, y, x + luck.uniform(25, 100), y + luck.uniform(20, 70), mass=mass)
            )
        mode = luck.choice([*MODES, "custom", "custom", "custom"])
        mission = {"type": mode}
        sides = [{"id": name, "deploys": luck.choice([2, 3, 3])} for name in ("red", "blue")]
        if mode == "custom":
            mission["zones"] = [slab("red-home", 0, 0, width, 90), slab("blue-home", 0, depth - 90, width, depth)]
            for side, enemy in zip(sides, reversed(sides), strict=True):
                side["conditions"] = conditions_for(side["id"], enemy["id"], scenery, luck)
        if mode == "obstacle-race":
            sides = [{"id": name} for name in ("red", "blue")]
        if luck.random() < 0.4:
            mission["round_limit"] = luck.randint(14, 24)
        header = {"format": "hulldown-scenario", "version": 1, "game": "flick"}
        table = {"width": width, "depth": depth}
        scenario = document(header | {"table": table, "scenery": scenery, "mission": mission, "sides": sides})
        if MODES[mode].lacks(scenario):
            scenario = MODES[mode].completed(scenario)
        if not check(scenario, CATALOG):
            return scenario


def score(scenario, side, player, games, series):
    """That team's share of the games, a draw counting half. The seeds are the same for every tactic."""
    team = scenario.teams[side]
    players = [player if other == team else BotPlayer() for other in scenario.teams]
    match = Match(scenario, CATALOG, players)
    start = match.start()[0]
    results = [play(match, start, f"{series}{game}", lambda: None).result for game in range(games)]
    return (results.count(team) + results.count("draw") / 2) / games


def gains(scenario, side):
    """Of each tactic that seems to gain in a few games, measured again in many fresh ones."""
    usual, *others = tactics_for(scenario, side, BotPlayer())
    if not others:
        return
    rough = score(scenario, side, usual.player, 2 * SCREENING, "screen")
    if rough > 1 - TOO_MUCH:
        return
    suspects = [
        tactic for tactic in others if score(scenario, side, tactic.player, SCREENING, "screen") > rough + SUSPECT
    ]
    own = score(scenario, side, usual.player, CONFIRMING, "confirm") if suspects else rough
    for tactic in suspects:
        yield tactic.id, own, score(scenario, side, tactic.player, CONFIRMING, "confirm")


def main(arguments):
    if arguments:
        first, count = map(int, arguments)
        missions = {f"generated {seed}": generated(seed) for seed in range(first, first + count)}
    else:
        missions = {name: mission for name, mission in bundled_missions().items() if mission.game == "flick"}
    seats = beaten = 0
    for name, scenario in missions.items():
        for side in sorted(set(scenario.teams))[:2]:
            found = [(tactic, own, other) for tactic, own, other in gains(scenario, side) if other - own > TOO_MUCH]
            seats += 1
            beaten += bool(found)
            goals = [[condition.type for condition in player.conditions] for player in scenario.sides]
            for tactic, own, other in found:
                print(
                    f"{name} {scenario.mission.type} {goals}, side {side}: {own:.0%}, {tactic} {other:.0%}", flush=True
                )
    print(f"A plain tactic gains more than 10 points in {beaten} of {seats} seats.")


if __name__ == "__main__":
    main(sys.argv[1:])
