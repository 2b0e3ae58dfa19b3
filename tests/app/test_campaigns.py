import os
import re

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QPushButton

from hulldown_core.documents.reader import load
from hulldown_core.documents.writer import save
from hulldown_core.match import End
from tests.app.test_print_page import made
from tests.app.user import LEFT, Key
from tests.core.campaign.samples import ANA, BO, fields, result
from tests.core.random_play import random_game
from tests.reading_pdfs import page_texts, text_of
from tests.samples import document, written

OK = QMessageBox.StandardButton.Ok


def drag(user, start, end):
    view = user.page.view
    a, b = (view.to_screen(point).toPoint() for point in (start, end))
    QTest.mousePress(view, LEFT, pos=a)
    for step in (1, 2, 3):
        QTest.mouseMove(view, a + (b - a) * step / 3)
    QTest.mouseRelease(view, LEFT, pos=b)


def link(user, mission, outcome, target):
    chart = user.page.view.chart
    drag(user, chart.ports[mission, outcome], chart.boxes[target].centre)


def enter(user, outcome, *ticks, by="Enter the result…"):
    user.press(by)
    for name in (outcome, *ticks):
        user.press(name)
    consequences = user.top.consequences.text()
    user.press("OK")
    return consequences


@pytest.mark.slow
def test_design_three_missions_run_to_an_ending_correct_the_first_result_and_print(user, tmp_path):
    user.press("New skirmish campaign")
    designer = user.page
    user.fill(designer.general.name, "Three Villages")
    for name in ("The Twin Silos", "The Sawmill", "The Mill Pond"):
        user.menu(designer.menu, name)
    user.sees("Not ready yet")
    user.press("Add an ending")
    for outcome, target in (("red", "mission-2"), ("blue", "mission-3"), ("draw", "mission-3")):
        link(user, "mission-1", outcome, target)
        link(user, "mission-2", outcome, "mission-3")
        link(user, "mission-3", outcome, "ending-1")
    user.sees("✓ Legal")
    user.tab(designer.tabs.tabBar(), 1)
    user.press("Lost tanks stay lost")
    user.fill(designer.carry_over.numbers["growth"], "10")

    QTest.mouseDClick(
        designer.view, LEFT, pos=designer.view.to_screen(designer.view.chart.boxes["mission-2"].centre).toPoint()
    )
    user.press("As the boxed game is played")
    user.press("← Flow chart")
    assert [m.scenario.rules.as_boxed for m in user.design.missions] == [False, True, True]

    user.press("Play")
    for recruit, name in zip(user.page.sign_up.content.rows, ("Ana", "Bo"), strict=True):
        user.fill(recruit.name, name)
    user.press("Start the run")
    follows = enter(user, "Victory: Red", "Lost: Falke 2")
    assert "• Ana: +3 campaign points" in follows and follows.endswith("• Round 2: The Sawmill.")
    assert "Lost for good: Falke 2" in user.screen and "Budget for other missions 48" in user.screen  # 50 - 12 + 10
    enter(user, "Victory: Blue")
    enter(user, "Victory: Red")
    user.sees("The end: Ending 1. Victory: Red")

    user.page.overview.round.reveal(0).findChild(QPushButton).click()  # Correct…
    user.press("Victory: Blue")
    consequences = user.top.consequences.text()
    user.press("OK")
    assert consequences.count("set aside, but kept") == 2 and consequences.endswith("Round 2: The Mill Pond.")
    assert user.screen.count("Set aside.") == 2 and len(user.design.run.entries) == 3

    user.press("Print")
    made(user)
    with user.answering(tmp_path / "booklet"):
        user.press("Export PDF…")
    pages = page_texts(tmp_path / "booklet.pdf")
    titles = ["Contents", "Flow chart", "The Twin Silos", "The Sawmill", "The Mill Pond", "Endings"]
    assert "Three Villages" in pages[0] and len(pages) == 10
    assert all(map(str.startswith, pages[1:], [*titles, "Roster: Ana", "Roster: Bo", "Result slips"]))
    assert "1. ■ Bo 3 1 1 0 0" in pages[1] and "Lost for good: Falke 2" in pages[8]


@pytest.mark.slow
def test_the_chart_is_edited_by_mouse_and_keys_and_each_edit_undoes(user):
    user.window.open_document(original := document(fields()))
    view = user.page.view
    x, y = view.chart.boxes["b"].centre
    drag(user, (x, y), (x - 60, y))
    assert user.design.nodes["b"].x == pytest.approx(x - 60, abs=2)
    drag(user, view.chart.ports["a", "us"], (x - 250, y + 130))
    assert user.design.nodes["a"].link("us").to is None
    view.setFocus()
    for key in (Key.Key_Space, Key.Key_Delete):
        user.key(key)
    assert "b" not in user.design.nodes
    for _ in range(3):
        user.press("Undo")
    assert user.design == original


@pytest.mark.slow
def test_undoing_a_new_mission_closes_its_table(user):
    user.press("New flick campaign")
    user.menu(user.page.menu, "A blank table")
    user.press("Open its table")
    user.press("Undo")
    assert user.page.guest is None and not user.design.missions


def running(user, *entries, **carry_over):
    user.window.open_document(
        document(fields(**carry_over) | {"run": {"players": [ANA, BO], "entries": list(entries)}})
    )


@pytest.mark.slow
def test_a_refit_stays_within_the_budget_and_tonights_cards_show_the_damage(user):
    hurt = result(1, "a", "us", ana={"t2": {"damage": 3}}, bo={})
    running(user, hurt, growth=13, damage_persists=True, repair_price=2)
    user.press("Refit: Ana")
    refitting = user.page.guest
    user.pick(refitting.builder.catalog_list, "M10")
    user.fill(refitting.repairs["t2"], "2")
    assert "61 of 59 points" in user.screen and not user.button("Confirm the refit").isEnabled()
    user.press("Undo")
    user.fill(refitting.repairs["t2"], "1")
    user.press("Confirm the refit")
    assert "Tank 2: Sherman (75mm), 2 damage" in user.screen and "Budget 61" in user.screen
    user.press("Print tonight's pack")
    text = text_of(made(user).pdf)
    assert re.search(r"M10 United States · 3 crew slots 15 POINTS ((?!POINTS).)* Tank 3 Ana", text)
    assert "Flow chart" not in text and "Tank 2 · Sherman (75mm) 1 0 In service, 2 damage" in text


@pytest.mark.slow
def test_a_result_comes_from_the_sandbox_or_from_a_saved_game(user, tmp_path):
    running(user, tanks_stay_lost=True)
    user.press("Play in the sandbox")
    assert not user.button("Use this game's result").isEnabled()
    playing = user.page.guest.game
    playing.record = random_game(lambda _: playing.scenario, 1)[1]
    playing.changed.emit()
    assert isinstance(playing.prompt, End)
    save(playing.saved(), tmp_path / "game.json")
    wrecks = sum(tank.status == "wrecked" for tank in playing.record.state.position.tanks)
    user.press("Use this game's result")
    user.press("OK")
    (taken,) = user.design.run.entries
    assert sum(len(roster.lost_tanks) for roster in user.page.past.now.rosters.values()) == wrecks > 0

    with user.answering(OK):
        user.press("Remove")
    user.press("Enter the result…")
    with user.answering(tmp_path / "game.json"):
        user.press("From a saved game…")
    user.press("OK")
    assert user.design.run.entries == (taken,)


@pytest.mark.slow
def test_a_battle_ends_with_the_way_on_and_enter_takes_it(user):
    running(user)
    user.press("Play in the sandbox")
    user.press("Time is up")
    user.take_defaults_until(lambda: "Next in the campaign: " in user.screen)
    assert user.button("Use this game's result").isEnabled()
    user.key(Key.Key_Return)
    user.press("OK")
    assert user.page.guest is None and user.page.past.now.round == 2


@pytest.mark.slow
def test_a_player_with_every_tank_lost_is_sent_to_refit(user):
    rout = result(1, "a", "them", ana={"t1": {"lost": True}, "t2": {"lost": True}}, bo={})
    running(user, rout, tanks_stay_lost=True)
    user.press("Play in the sandbox")
    assert "Ana has no tank to field" in user.screen and "Edit" not in user.screen
    user.press("Refit…")
    assert user.page.guest.player == "ana"


@pytest.mark.slow
def test_a_club_plays_several_tables_and_takes_a_newcomer(user):
    user.press("The Kitchen Wars")
    user.press("Play")
    user.press("A club")
    user.press("Start the run")
    assert enter(user, "Victory: Forks").endswith("• 2 tables are still to play in round 1.")
    user.press("Close the round early")
    user.sees("Round 2: The Dash for the Sugar")
    user.press("Players…")
    user.press("Add a player")
    user.press("OK")
    assert (user.design.run.players[-1].name, user.design.run.players[-1].joins) == ("Player 7", 2)


def test_a_failed_save_leaves_the_campaign_whole_and_a_cut_off_one_offers_its_backup(user, tmp_path, monkeypatch):
    path = written(tmp_path, fields() | {"run": {"players": [ANA, BO]}})
    user.window.open_path(path)
    for outcome in ("Victory: Us", "A draw"):
        enter(user, outcome)
        user.press("Save")
    enter(user, "Victory: Us")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: (_ for _ in ()).throw(OSError(28, "No space left on device")))
        user.press("Save")
    assert "No space left" in user.screen and len(load(path).run.entries) == 2
    user.press("OK")
    user.window.workspace.file.history.setClean()
    user.window.close_tab(1)
    path.write_bytes(path.read_bytes()[:-200])
    user.window.open_path(path)
    assert "This is its backup" in user.screen and len(user.design.run.entries) == 1


@pytest.mark.slow
def test_the_commands_take_campaigns(hulldown, tmp_path):
    assert {"name": "the-kitchen-wars", "kind": "campaign", "game": "flick"} in hulldown("examples", "--json")
    broken = written(tmp_path, fields(endings=()))
    (report,) = hulldown("check", broken, "--json", status=1)
    assert not report["legal"] and report["issues"][0]["code"] == "leads-nowhere"
    hulldown("print", broken, "-o", tmp_path / "out.pdf")
    assert all("NOT LEGAL" in page and "Nothing follows" in page for page in page_texts(tmp_path / "out.pdf")[:1])
    hulldown("print", "the-road-to-vaudrey", "--tonight", "-o", tmp_path / "out.pdf")
    text = text_of(tmp_path / "out.pdf")
    assert "First Light" in text and "Paper tanks" in text and "The Crossroads" not in text


def test_a_new_player_who_is_removed_again_leaves_their_place_free(user, monkeypatch):
    monkeypatch.setattr("hulldown_app.campaigns.run.recruits.MOST_PLAYERS", 3)
    user.window.open_document(document(fields() | {"run": {"players": [ANA, BO]}}))
    for name in ("Players…", "Add a player", "Remove", "Add a player", "OK"):
        user.press(name)
    assert [player.name for player in user.design.run.players[2:]] == ["Player 3"]
