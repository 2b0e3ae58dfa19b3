import multiprocessing
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QScrollArea

import hulldown_scenarios
from hulldown_app.lab.charts import Bars
from hulldown_core.documents.reader import load
from hulldown_core.games import GAMES, SKIRMISH
from hulldown_core.lab.campaign_balance import CampaignRemedy
from hulldown_core.lab.handicaps import mission_ladder
from hulldown_core.match import End
from tests.app.test_print_page import made
from tests.core.campaign.samples import fields, made_up, onward
from tests.core.test_lab import lopsided, many_games
from tests.reading_pdfs import text_of
from tests.samples import DATA, document, raw, written

PATIENCE = 100_000


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    for name, game in list(GAMES.items()):
        monkeypatch.setitem(GAMES, name, replace(game, usual_games=12, usual_runs=4))


def finished(user, lab):
    user.qtbot.waitUntil(lambda: not lab.job.busy, timeout=PATIENCE)
    return lab


def lab_of(user, design):
    user.window.open_document(design)
    user.press("Balance")
    return finished(user, user.page)


def no_process_is_left(user):
    user.qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)


@pytest.mark.slow
def test_run_cancel_and_rerun_with_no_process_left_behind(user):
    lab = lab_of(user, document(raw("skirmish")))
    first = lab.findings.tally
    assert first.games == 12 and "12 games between bots" in user.screen and "Too few games" in lab.headline.text()
    no_process_is_left(user)

    user.fill(lab.games, "100000")
    user.press("Run")
    user.qtbot.waitUntil(lambda: lab.findings is not None, timeout=PATIENCE)
    early = lab.findings.tally.games
    user.qtbot.waitUntil(lambda: lab.findings.tally.games > early, timeout=PATIENCE)
    assert multiprocessing.active_children() and not user.button("Balance it").isEnabled()
    user.press("Cancel")
    no_process_is_left(user)
    assert f"From {lab.findings.tally.games} games" in user.screen and "Cancelled" in user.screen
    assert lab.headline.text().startswith("So far") and not lab.print_verdict.isEnabled()

    user.fill(lab.games, "12")
    user.press("Run")
    assert finished(user, lab).findings.tally == first
    no_process_is_left(user)


@pytest.mark.slow
def test_closing_the_window_stops_the_workers(user, monkeypatch):
    monkeypatch.setitem(GAMES, "skirmish", replace(SKIRMISH, usual_games=100_000))
    user.window.open_document(document(raw("skirmish")))
    user.press("Balance")
    user.qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=PATIENCE)
    user.window.close()
    no_process_is_left(user)


@pytest.mark.slow
def test_results_go_stale_with_an_edit_but_not_with_a_new_name(user):
    lab, file = lab_of(user, document(raw("skirmish"))), user.window.workspace.file
    file.edit("Rename", user.design.changed(name="Elsewhere"))
    assert "has changed since" not in user.screen
    file.edit("Remove", user.design.changed(terrain=()))
    assert "has changed since" in user.screen and not lab.print_verdict.isEnabled()
    user.press("Undo")
    assert "has changed since" not in user.screen


@pytest.mark.slow
def test_a_replay_the_csv_and_the_verdict_on_the_sheet(user, tmp_path):
    lab = lab_of(user, lopsided())
    with user.answering(tmp_path / "results"):
        user.press("Export CSV…")
    assert (tmp_path / "results.csv").read_text("utf-8-sig").count("\ngame,") == 12
    user.press("Print the verdict on the sheet")
    user.press("Print")
    assert lab.headline.text() in text_of(made(user).pdf)
    user.press("Balance")
    user.press("Open as a replay")
    user.qtbot.waitUntil(lambda: user.window.workspace.stage == "play", timeout=PATIENCE)
    record = user.sandbox.game.record
    assert record.cursor < 3 and isinstance(record.states[-1].prompt, End)
    assert record.states[-1].position.turn == min(lab.findings.summaries).turns


@pytest.mark.slow
@many_games
def test_balance_it_applies_one_edit_that_undoes(user):
    lab = lab_of(user, original := lopsided())
    user.fill(lab.games, "60")
    user.press("Balance it")
    finished(user, lab)
    assert "on 60 fresh games" in user.screen and user.design == original
    user.press("Apply this change")
    assert finished(user, lab).findings.scenario == user.design != original
    user.press("Undo")
    assert user.design == original and not user.window.workspace.file.modified


@pytest.mark.slow
@many_games
def test_why_and_suggestions(user):
    lab = lab_of(user, lopsided())
    user.press("Why?")
    finished(user, lab)
    assert "The lists:" in user.screen and "for Kampfgruppe" in user.screen
    user.choose(lab.side, "Able Platoon")
    user.press("Only my models")
    user.press("Suggest a platoon")
    finished(user, lab)
    assert "No tank in the collection" in user.screen
    user.window.preferences.collection = {"m10": 2}
    user.press("Suggest a platoon")
    finished(user, lab)
    user.press("Use it here")
    assert {tank.type for tank in user.design.platoons[1].tanks} == {"m10"}
    finished(user, lab)


@pytest.mark.slow
def test_headline_and_chart_agree_and_the_doubts_are_on_show_and_on_the_sheet(user):
    lab = lab_of(user, document(raw("verdicts/over-limit")))
    drawn = lab.findings._replace(tally=replace(lab.findings.tally, results=Counter({0: 440, 1: 360, "draw": 200})))
    lab.receive(drawn)
    assert lab.headline.text() == "Even, but in doubt: Germans 55%, Americans 45% of the wins; 20% of games drawn."
    assert [bar.figure for bar in lab.report.wins.bars] == ["55%", "45%", "20%"]
    assert "Germans 55% (52 to 58)" in user.screen and "33 over the limit of 40" in user.screen
    user.press("Print the verdict on the sheet")
    assert "33 over the limit of 40" in user.design.verdict.text["en"]


@pytest.mark.slow
def test_a_game_that_cannot_start_gives_an_error_and_no_rate(user):
    scenario = raw("skirmish")
    scenario["sides"][0]["platoon"]["tanks"] = []
    lab_of(user, document(scenario))
    assert "There is no result" in user.screen and "needs at least one tank" in user.screen and "%" not in user.screen
    user.press("Edit")
    user.window.workspace.file.edit("Add tanks", document(raw("skirmish")))
    user.press("Balance")
    assert "There is no result" not in user.screen and user.page.job.busy


@pytest.mark.slow
def test_a_campaign_and_one_of_its_missions(user):
    user.window.open_document(hulldown_scenarios.example("the-kitchen-wars"))
    user.press("Balance")
    assert not user.page.runs_lab.job.busy and "Press Run" in user.screen
    user.press("Why?")
    runs_lab = finished(user, user.page.runs_lab)
    assert "The first win" in user.screen and "The branches and endings: " in user.screen
    assert "From 4 campaigns" in user.screen and "→ The Last Biscuit" in user.screen
    user.menu(runs_lab.missions_menu, "The Breadboard")
    assert finished(user, user.page.guest).findings.tally.games == 12 and "Whoever starts" in user.screen
    assert "the command points that bots bring here" in user.screen


def test_a_campaigns_handicaps_are_one_edit_and_their_games_become_the_verdict(user):
    campaign = document(fields(onward("a", "b"), onward("b", "end")))
    user.window.open_document(campaign)
    user.press("Balance")
    lab = user.page.runs_lab
    handicaps = [mission_ladder(campaign, each, "them", hulldown_scenarios.catalog())[0] for each in campaign.missions]
    before, after = (made_up(campaign, {"us": won, "them": 400 - won}) for won in (320, 200))
    lab.clear_results()
    lab.receive(CampaignRemedy(before, handicaps, after))
    assert lab.headline.text() == "Lopsided, in favour of Us: Us 80%, Them 20%."
    assert "Us 80%; " in lab.findChildren(Bars)[0].accessibleDescription()
    user.press("Apply this change")
    assert [mission.extra_points for mission in user.design.missions] == [{"them": 2}] * 2
    assert lab.headline.text() == "Fair: Us 50%, Them 50%." and "has changed" not in user.screen
    lab.file.history.undo()
    assert user.design == campaign and "has changed" in user.screen


@pytest.mark.slow
@pytest.mark.parametrize("name", ["steel-in-the-wheat", "four-corners"])
def test_the_lab_fits_a_laptop_in_spanish(user, name):
    user.window.prefer("language", "es")
    user.window.open_document(hulldown_scenarios.example(name))
    user.window.workspace.go("lab")
    finished(user, user.page)
    user.window.grab()
    assert user.window.size().toTuple() == (1366, 730)
    assert all(area.widget().width() <= area.viewport().width() for area in user.visible(QScrollArea))


@pytest.mark.slow
def test_the_lab_on_the_command_line(hulldown, tmp_path):
    quick = ("--games", 8, "--jobs", 1)
    files = ("--csv", tmp_path / "out.csv", "-o", tmp_path / "out.json")
    report = hulldown("lab", DATA / "skirmish.json", *quick, "--why", *files, "--json")
    assert report["games"] == 8 and report["causes"].keys() == {"map", "role", "lists"} and len(report["tanks"]) == 4
    assert (
        load(tmp_path / "out.json").verdict.text["en"].startswith(report["message"]) and (tmp_path / "out.csv").exists()
    )
    hulldown("lab", "breakfast-duel", *quick, "--hand", "perfect,novice", "--replay", 2, "-o", tmp_path / "game.json")
    assert load(tmp_path / "game.json").answers
    assert "Novice: " in hulldown("lab", "the-firing-range", *quick, "--why")
    report = hulldown("lab", "the-road-to-vaudrey", "--games", 2, "--jobs", 1, "--json")
    assert report["reached"]["first-light"]["share"] == 1 and sum(report["victors"].values()) == 2
    assert report["missions"]["first-light"]["undecided"]["of"] == 2 and report["verdict"] != "fair"
    assert "What carries over" in hulldown("lab", "the-road-to-vaudrey", "--games", 1, "--why")


@pytest.mark.slow
def test_the_command_line_gives_range_tactics_and_doubts_and_simulate_warns(hulldown):
    file = DATA / "late-reinforcements.json"
    report = hulldown("lab", file, "--games", 20, "--jobs", 1, "--json")
    assert report["range"].keys() == report["tactics"].keys() == report["shares"].keys() == {"relief", "garrison"}
    low, high = report["range"]["garrison"]
    assert low < report["shares"]["garrison"]["share"] == 1 == pytest.approx(high)
    assert f"They do best by {report['tactics']['garrison']}." in report["message"]
    late = report["doubts"][0]
    assert late["code"] == "arrives-too-late" and late["message"] in report["caveats"]
    assert f"Doubt: {late['message']}" in hulldown("lab", file, "--games", 4, "--jobs", 1)
    assert hulldown("simulate", DATA / "verdicts" / "over-limit.json", "--games", 1, "--json")["games"] == 1
    assert "Not legal" in hulldown.err and "33 over the limit" in hulldown.err


@pytest.mark.slow
@many_games
def test_balance_and_suggest_on_the_command_line(hulldown, tmp_path):
    file, out = written(tmp_path, lopsided().model_dump(mode="json", exclude_unset=True)), tmp_path / "out.json"
    remedy = hulldown("balance", file, "--games", 30, "--jobs", 1, "-o", out, "--json")
    assert (
        remedy["before"]["germans"]["share"] > remedy["after"]["germans"]["share"]
        and len(load(out).platoons[1].tanks) > 1
    )
    best, *_ = hulldown(
        "suggest", file, "--side", "americans", "--own", "pershing", "--games", 8, "--jobs", 1, "-o", out, "--json"
    )
    assert [tank["type"] for tank in best["tanks"]] == ["pershing"] == [tank.type for tank in load(out).tanks]
    assert "no side “x”" in hulldown("suggest", file, "--side", "x", status=2)
    assert "--own takes" in hulldown("suggest", file, "--side", "germans", "--own", "maus=1", status=2)
