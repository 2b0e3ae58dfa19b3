import ast
import multiprocessing
import os
import runpy
import subprocess
import sys
from dataclasses import replace
from typing import NamedTuple

import pytest

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.checks import check
from hulldown_core.games import GAMES, SKIRMISH
from hulldown_core.geometry import polygons
from hulldown_core.simulation.batches import simulate
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import UserError
from tests.samples import ROOT, document, raw, slab, tally_of

CATALOG = hulldown_scenarios.catalog()
HERE = Workers(0)


def match(fields, *players):
    return Match(document(fields), CATALOG, players or [BotPlayer()] * len(fields["sides"]))


@pytest.mark.slow
def test_the_tally_depends_on_the_seed_and_not_on_the_processes():
    with Workers(2) as two:
        for name, count in (("skirmish", 30), ("flick", 6)):
            alone = tally_of(match(raw(name)), count, 5, HERE)
            assert alone == tally_of(match(raw(name)), count, 5, two) != tally_of(match(raw(name)), count, 6, HERE)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("part", "games", "interval"),  # from Newcombe, "Two-sided confidence intervals for the single proportion", 1998
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_intervals(part, games, interval):
    assert Rate(part, games).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.slow
def test_a_side_with_nowhere_to_deploy_is_reported_and_hangs_nothing():
    fields = raw("skirmish") | {
        "terrain": [slab("lake", 0, 0, 900, 200, kind="water")],
        "mission": {"type": "annihilation"},
    }
    assert "no-room-to-deploy" in {issue.code for issue in check(document(fields), CATALOG)}
    assert tally_of(match(fields), 1, 0, HERE).endings == {"stalemate": 1}


def test_games_that_reach_the_cap_are_counted_apart(monkeypatch):
    monkeypatch.setitem(GAMES, "skirmish", replace(SKIRMISH, turn_cap=lambda _: 1))
    tally = tally_of(match(raw("skirmish")), 5, 0, HERE)
    assert tally.results == {"unfinished": 5} and tally.mean_turns == 1


@pytest.mark.slow
def test_a_team_wins_under_its_first_side_and_a_lone_player_loses():
    teams = Match(hulldown_scenarios.example("flags-at-teatime"), CATALOG, [BotPlayer()] * 4)
    assert set(tally_of(teams, 6, 0, HERE).results) == {0, 2}
    alone = Match(hulldown_scenarios.example("the-firing-range"), CATALOG, [BotPlayer("random", "novice")])
    assert tally_of(alone, 4, 0, HERE).results == {"lost": 4}


class Faulty(NamedTuple):
    fatal: bool
    skill: str = "standard"

    def seated(self, game, random, tick):
        return lambda state: os._exit(1) if self.fatal else "nonsense"


@pytest.mark.slow
@pytest.mark.parametrize(("fatal", "cause"), [(False, r"game \d could not be played"), (True, "a worker process died")])
def test_a_failure_is_an_error_and_never_a_loss(fatal, cause):
    with pytest.raises(UserError, match=cause), Workers(2) as workers:
        tally_of(match(raw("skirmish"), BotPlayer(), Faulty(fatal)), 8, 0, workers)
    assert not multiprocessing.active_children()


@pytest.mark.slow
def test_a_vast_batch_starts_at_once_and_can_be_cancelled():
    ticks = iter(range(60))
    with pytest.raises(ZeroDivisionError), Workers(2, lambda: 1 / (59 - next(ticks))) as workers:
        for _ in simulate(match(raw("skirmish"), BotPlayer("expert"), BotPlayer("expert")), 10**8, 0, workers):
            pass
    assert not multiprocessing.active_children()


def test_no_compiled_class_derives_from_one_that_is_not():
    hot = runpy.run_path(ROOT / "core" / "compile_core.py")["HOT"]
    files = [
        ROOT / "core" / "hulldown_core" / folder / f"{name}.py"
        for folder, names in hot.items()
        for name in names.split()
    ]
    classes = [
        node
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ClassDef)
    ]
    bases = {ast.unparse(base).split("[")[0] for node in classes for base in node.bases}
    assert bases - {node.name for node in classes} == {"NamedTuple", "TypedDict", "Generic", "Exception"}


FINGERPRINT = """
import hashlib, random, sys
import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.geometry import polygons
from hulldown_core.simulation.games import Match, recorded
from hulldown_core.text import render
from tests.core.random_play import random_skirmish
from tests.samples import bundled_missions

print(polygons.__file__.endswith(".py"))
scenarios = [*bundled_missions().values(), *(random_skirmish(random.Random(seed)) for seed in range(12))]
for number, scenario in enumerate(scenarios):
    players = [BotPlayer()] * len(scenario.sides)
    if number in (1, 2):
        players[0] = BotPlayer("expert", effort=16)
    record = recorded(Match(scenario, hulldown_scenarios.catalog(), players), str(number))
    poses = [[float(n) for n in answer] for answer in record.answers if type(answer).__name__ == "Pose"]
    print(hashlib.sha256(repr(([render(event.message, "en") for event in record.log], poses)).encode()).hexdigest())
"""


@pytest.mark.slow
def test_the_compiled_core_and_its_source_play_the_very_same_games():
    if polygons.__file__.endswith(".py"):
        assert os.environ.get("HULLDOWN_BUILD") != "compiled"
        pytest.skip("the core is not compiled")
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", FINGERPRINT],
            cwd=ROOT,
            env=os.environ | {"HULLDOWN_BUILD": build},
            stdout=subprocess.PIPE,
        )
        for build in ("compiled", "source")
    ]
    compiled, source = (run.communicate()[0].split() for run in runs)
    assert (compiled[0], source[0]) == (b"False", b"True") and len(source) > 30 and compiled[1:] == source[1:]
