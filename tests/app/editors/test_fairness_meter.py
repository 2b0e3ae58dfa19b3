import multiprocessing
from dataclasses import replace

import pytest

import hulldown_scenarios
from hulldown_app.lab.mission import MissionLab
from hulldown_core.games import GAMES
from tests.app.test_lab import PATIENCE, no_process_is_left
from tests.samples import document, raw


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr("hulldown_app.editors.table.fairness_meter.usual_jobs", lambda: 1)
    for name, game in list(GAMES.items()):
        monkeypatch.setitem(GAMES, name, replace(game, usual_games=12, usual_runs=4))


def meter_of(user, design):
    user.window.preferences.fairness_meter = True
    user.window.open_document(design)
    return user.page.table.meter


def settles_on(user, meter, words):
    user.qtbot.waitUntil(lambda: words in meter.reading.text() and not meter.job.busy, timeout=PATIENCE)


def processes():
    return {process.pid for process in multiprocessing.active_children()}


@pytest.mark.slow
def test_it_follows_edits_on_warm_processes_and_rests_out_of_view(user):
    meter = meter_of(user, document(raw("late-reinforcements")))
    settles_on(user, meter, "In doubt. Roughly Relief 0%, Garrison 100%.")
    assert "Dog 1" in meter.reading.toolTip()
    warm = processes()

    relief, garrison = user.design.sides
    late = dict.fromkeys(garrison.platoon.tank_labels(), 7)
    sides = [relief.changed(name="Help", reinforcements={}), garrison.changed(reinforcements=late)]
    user.window.workspace.file.edit("Swap", user.design.changed(sides=sides))
    settles_on(user, meter, "Help 100%, Garrison 0%")
    assert processes() == warm != set()

    with user.qtbot.assertNotEmitted(meter.job.running, wait=100):
        user.window.workspace.file.edit("Rename", user.design.with_side(sides[0].changed(name="Aid")))
    assert "Aid 100%" in meter.reading.text()

    user.window.workspace.go("play")
    no_process_is_left(user)


@pytest.mark.slow
def test_a_drag_stops_its_games_and_the_drop_starts_them_again(user, monkeypatch):
    monkeypatch.setitem(GAMES, "skirmish", replace(GAMES["skirmish"], usual_games=1000))
    meter = meter_of(user, hulldown_scenarios.example("barkmanns-corner"))
    user.qtbot.waitUntil(lambda: "Still playing" in meter.reading.text(), timeout=PATIENCE)
    with user.dragging((733, 735), (720, 760)):
        assert not meter.job.busy
    user.qtbot.waitUntil(lambda: meter.job.busy)
    user.press("Fairness")
    assert not meter.job.busy and not user.window.preferences.fairness_meter and not meter.reading.isVisible()
    no_process_is_left(user)


def test_it_says_why_it_has_no_figure(user):
    scenario = raw("flick")
    scenario["mission"] = {"type": "capture-the-flag"}
    settles_on(user, meter_of(user, document(scenario)), "No figure: Capture the Flag needs two teams")


@pytest.mark.slow
def test_it_leads_to_the_lab_of_the_very_mission(user):
    meter_of(user, document(raw("flick")))
    user.press("Full verdict ›")
    assert isinstance(user.page, MissionLab)

    campaign = hulldown_scenarios.example("the-kitchen-wars")
    user.window.open_document(campaign)
    user.page.open_mission(campaign.missions[1].id)
    user.press("Full verdict ›")
    assert user.page.guest.file.mission == campaign.missions[1]
