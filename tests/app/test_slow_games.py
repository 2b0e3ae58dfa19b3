"""What the lab and the commands do while the core is not compiled, and when it comes to be."""

import json
import multiprocessing
import os
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from hulldown_app.cli import compiler_wait
from hulldown_app.lab import slow_notice
from hulldown_core.builds.compilation import Slowness
from hulldown_core.builds.store import is_compiled
from hulldown_core.games import GAMES, SKIRMISH
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import render
from tests.samples import document, raw

PATIENCE = 100_000


def process_id(tick):
    return os.getpid()


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [0, 1])
def test_renewed_workers_do_the_remaining_tasks_in_a_new_process_and_lose_none(jobs):
    done_by = []
    with Workers(jobs) as workers:
        for process in workers.run([process_id] * 10):
            done_by.append(process)
            if len(done_by) == 3:
                workers.renew()
    assert len(done_by) == 10 and len(set(done_by[:3])) == len(set(done_by[5:])) == 1
    assert done_by[-1] not in (done_by[0], os.getpid()) and not multiprocessing.active_children()


@pytest.mark.slow
def test_the_lab_says_why_it_is_slow_and_changes_workers_as_soon_as_it_need_not_be(user, monkeypatch):
    compiler = SimpleNamespace(start=lambda: None, slowness=lambda: Slowness.COMPILING)
    monkeypatch.setattr(slow_notice, "compiler", compiler)
    monkeypatch.setattr(slow_notice, "POLL_MS", 10)
    monkeypatch.setitem(GAMES, "skirmish", replace(SKIRMISH, usual_games=100_000, games_a_task=1))
    user.window.open_document(document(raw("skirmish")))
    user.press("Balance")
    assert "while the rules are being compiled" in user.screen
    user.qtbot.waitUntil(lambda: user.page.findings is not None, timeout=PATIENCE)
    slow_workers = set(multiprocessing.active_children())

    for slowness, reason in [
        (Slowness.NO_COMPILER, "no C compiler"),
        (Slowness.FAILED, "failure.log"),
        (Slowness.SWITCHED_OFF, "HULLDOWN_BUILD=source"),
        (Slowness.INSTALLED_AS_SOURCE, "built without"),
    ]:
        compiler.slowness = lambda slowness=slowness: slowness
        user.qtbot.waitUntil(lambda reason=reason: reason in user.screen, timeout=PATIENCE)
    assert set(multiprocessing.active_children()) == slow_workers

    compiler.slowness = lambda: None
    user.qtbot.waitUntil(lambda: bool(set(multiprocessing.active_children()) - slow_workers), timeout=PATIENCE)
    assert "slower" not in user.screen and user.page.job.busy
    user.press("Cancel")
    user.qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)


@pytest.mark.parametrize("slowness", Slowness)
def test_every_reason_is_told_in_spanish(slowness):
    assert "más lentas" in render(slow_notice.REASONS[slowness], "es")


@pytest.fixture
def command(monkeypatch):
    """A command on the source, on a computer that compiles in 100 seconds. It returns what happened, in order."""

    def play(seconds, obstacle=None, compiles=True, built_meanwhile=False):
        happened, clock = [], [1000.0]
        compilation = SimpleNamespace(wait=lambda: happened.append(f"compiled at {clock[0] - 1000:.0f}") or compiles)
        stand_ins = {
            "monotonic": lambda: clock[0],
            "compiling_seconds": lambda: 100,
            "is_compiled": lambda: False,
            "current_build": lambda: built_meanwhile,
            "obstacle": lambda: obstacle,
            "Compilation": lambda: compilation,
        }
        for name, stand_in in stand_ins.items():
            monkeypatch.setattr(compiler_wait, name, stand_in)
        wait = compiler_wait.CompilerWait(SimpleNamespace(renew=lambda: happened.append("renewed")))
        for second in range(seconds + 1):
            wait.consider(second / seconds)
            clock[0] += 1
        return happened

    return play


def test_a_command_waits_for_the_compiler_only_if_that_finishes_it_sooner(command, capsys):
    # After 5 s of 119, compiling and an eighth of the rest take 114.25 s against 114. Of 120, 114.4 against 115.
    assert command(3) == command(119) == [] and not capsys.readouterr().err
    assert command(120) == command(9000) == ["compiled at 5", "renewed"]
    assert "Compiling the rules first" in capsys.readouterr().err


def test_a_long_command_plays_on_when_it_cannot_compile_or_need_not(command, capsys):
    assert command(500, obstacle=Slowness.NO_COMPILER) == []
    assert command(500, built_meanwhile=True) == ["renewed"] and not capsys.readouterr().err
    assert command(500, compiles=False) == ["compiled at 5"] and "failure.log" in capsys.readouterr().err


# Every kind of task and result, between a parent of one build and workers of the other.
MIXED = """
import os, sys
from hulldown_app.cli.commands import app
os.environ["HULLDOWN_BUILD"] = sys.argv[1]
for command in (
    "lab the-sawmill --why", "lab breakfast-duel", "lab the-road-to-vaudrey", "simulate four-corners",
):
    app([*command.split(), "--games", "4", "--jobs", "2", "--json"], standalone_mode=False)
"""


@pytest.mark.slow
@pytest.mark.skipif(not is_compiled(), reason="the core is not compiled")
def test_a_parent_and_its_workers_need_not_have_the_same_build():
    def results(parent, workers):
        variables = os.environ | {"HULLDOWN_BUILD": parent}
        said = subprocess.check_output([sys.executable, "-c", MIXED, workers], env=variables, text=True)
        return json.loads("[" + said.replace("}\n{", "},{") + "]")

    expected = results("compiled", "compiled")
    assert len(expected) == 4
    assert results("source", "compiled") == expected == results("compiled", "source")
