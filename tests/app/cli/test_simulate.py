import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.samples import DATA, raw, written


@pytest.mark.slow
def test_the_counts_add_up_and_do_not_depend_on_the_jobs(hulldown):
    one, two = (
        hulldown("simulate", DATA / "skirmish.json", "--games", 24, "--seed", 3, "--jobs", jobs, "--json")
        for jobs in (1, 2)
    )
    assert one == two and one["wins"].keys() == {"germans", "americans"} and 2 < one["mean_turns"] < 12
    assert sum(one["wins"].values()) + one["draws"] + one["lost"] + one["unfinished"] == one["games"] == 24


def test_the_plain_tactics_are_bots(hulldown):
    flags = (DATA / "verdicts" / "stay-hidden.json", "--games", 2, "--jobs", 1, "--json")
    assert hulldown("simulate", *flags, "--bots", "still,halt")["wins"]["americans"] == 2
    assert hulldown("simulate", *flags, "--bots", "charge,still")["wins"]["germans"] == 2


@pytest.mark.slow
def test_bots_go_to_the_sides_in_order_and_hands_matter(hulldown):
    flags = ("--games", 12, "--jobs", 1, "--json")
    assert hulldown("simulate", "breakfast-duel", "--bots", "random,standard", *flags)["wins"]["blue"] >= 10
    steady, shaky = (hulldown("simulate", "breakfast-duel", "--hand", hand, *flags) for hand in ("perfect", "novice"))
    assert steady["mean_turns"] < shaky["mean_turns"]


@pytest.mark.slow
def test_people_get_counts_intervals_and_caveats(hulldown, tmp_path):
    fields = raw("skirmish") | {"mission": {"type": "annihilation", "special_rules": "Fog."}}
    out = hulldown("simulate", written(tmp_path, fields), "--games", 10, "--jobs", 1, "--bots", "standard,random")
    assert "100.0% (72.2 to 100.0)" in out and "10 games between bots" in out and "special rules" in hulldown.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("baker-platoon --games 5", "needs a scenario"),
        ("four-corners --games 5 --bots random,expert", "--bots names 2, but there are 4 sides"),
        ("breakfast-duel --games 5 --bots standard,halt", "“halt” is a tactic of the other game"),
        ("the-sawmill --games 5 --bots clever", "--bots has no “clever”"),
        ("the-sawmill --games 0", "--games"),
        ("four-corners --games 5 --hand shaky", "shaky"),
    ],
)
def test_wrong_usage(hulldown, arguments, cause):
    assert cause in hulldown("simulate", *arguments.split(), status=2)


def test_a_game_that_cannot_start_is_an_error_with_the_file(hulldown, tmp_path):
    fields = raw("skirmish")
    fields["sides"][0]["platoon"]["tanks"][0]["type"] = "maus"
    assert "file.json: Tank 1 (Kampfgruppe): the catalog has no tank “maus”" in hulldown(
        "simulate", written(tmp_path, fields), "--games", 4, status=2
    )


def in_session(session):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, own = stat.read_text().rpartition(")")[2].split()[:4]
            found += [stat] * (int(own) == session and state != "Z")
    return len(found)


def heed_ctrl_c():
    """Tests that a shell starts in the background inherit an order to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_no_worker_outlives_the_command(how):
    command = [sys.executable, "-m", "hulldown_app", "simulate", "the-sawmill", "--games", "999999", "--jobs", "2"]
    with subprocess.Popen(command, start_new_session=True, preexec_fn=heed_ctrl_c, stderr=PIPE, text=True) as process:
        try:
            assert any(time.sleep(0.05) or in_session(process.pid) >= 4 for _ in range(600))  # with a resource tracker
            os.killpg(process.pid, signal.SIGINT) if how == "ctrl-c" else process.kill()
            errors = process.communicate(timeout=60)[1]
            assert any(time.sleep(0.05) or not in_session(process.pid) for _ in range(600))
            assert how == "kill" or (process.returncode, "Traceback" in errors) == (130, False), errors
        finally:
            process.kill()
