"""An organiser's evening in the window: signing up, who is here, the tables, the standings and pasted lists."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from hulldown_app.editors.table.rules_page import RulesPage
from tests.app.user import CTRL, LEFT, PLAIN, Key
from tests.core.campaign.samples import ANA, BO, fields, result
from tests.samples import document, platoon, written

pytestmark = pytest.mark.slow

FIVE = [ANA, BO, ANA | {"id": "cy", "name": "Cy"}, BO | {"id": "di", "name": "Di"}, ANA | {"id": "ed", "name": "Ed"}]


def running(user, *entries, players=FIVE, **rules):
    user.window.open_document(document(fields(**rules) | {"run": {"players": players, "entries": list(entries)}}))


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.key(Key.Key_V, CTRL)


def accept_import(user):
    user.qtbot.waitUntil(lambda: user.button("Import").isEnabled())
    user.press("Import")


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    copy = Qt.DropAction.CopyAction
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(widget.rect().center()), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(widget, QDropEvent(QPointF(widget.rect().center()), copy, data, LEFT, PLAIN))


def test_sign_up_takes_names_a_pasted_list_and_a_dropped_file(user, tmp_path):
    user.press("The Road to Vaudrey")
    user.press("Play")
    rows = user.page.sign_up.content.rows
    user.click_on(rows[0].name)
    paste(user, "Tonight:\n1. Ana\n2. Bo\n3. Íñigo")
    assert [line.name.text() for line in rows] == ["Ana", "Bo", "Íñigo"]
    paste(user, "Germany, 50 points\nPanther\nPanzer IV")
    accept_import(user)
    drop(rows[2], written(tmp_path, platoon(["m10"])))
    user.press("Start the run")
    brought = [[tank.type for tank in player.platoon.tanks] for player in user.design.run.players[1:]]
    assert brought == [["panther", "panzer-iv"], ["m10"]] and user.window.tabs.count() == 2


def test_sign_up_gives_a_list_to_the_player_in_its_title_and_says_if_it_is_over_budget(user):
    user.press("The Road to Vaudrey")
    user.press("Play")
    paste(user, "Ana\nSherman\nÉlodie\nBo\nAnabel")
    user.press("Add a player")
    user.type("Di")
    user.button("Start the run").setFocus()
    paste(user, "Elodie's list\nUS, 100 points\n4x M10")
    accept_import(user)
    rows = user.page.sign_up.content.rows
    assert [line.name.text() for line in rows] == ["Ana", "Sherman", "Élodie", "Bo", "Anabel", "Di"]
    assert [line.name.text() for line in rows if line.has_own_list] == ["Élodie"]
    assert "Must refit. 60 points is 10 over the limit of 50." in user.screen
    user.press("Start the run")
    assert "Must refit first: Élodie." in user.screen


def test_a_name_pasted_among_the_players_is_a_newcomers(user):
    running(user)
    user.press("Players…")
    paste(user, "Greta")
    user.press("OK")
    assert [player.name for player in user.design.run.players] == ["Ana", "Bo", "Cy", "Di", "Ed", "Greta"]


def test_a_list_pasted_into_a_refit_keeps_its_veterans(user):
    running(user, result(1, "a", "us", ana={"t2": {"damage": 2}}, bo={}), players=[ANA, BO], damage_persists=True)
    user.press("Refit: Ana")
    user.page.guest.confirm.setFocus()
    paste(user, "US, 50 points\nM10\nSherman 75")
    accept_import(user)
    user.press("Confirm the refit")
    roster = user.page.past.now.rosters["ana"]
    assert [tank.type for tank in roster.tanks] == ["m10", "sherman-75"]
    assert roster.damage == {roster.tanks[1].id: 2} and user.window.tabs.count() == 2


def test_an_absence_and_a_swap_change_the_tables_and_undo(user):
    running(user)
    assert "Table 1: Ana against Bo" in user.screen and "With a bye: Ed." in user.screen
    user.press("Players…")
    user.choose(user.top.attendance["ana"], "Away this round")
    user.press("OK")
    assert "Table 1: Ed against Bo" in user.screen and "Away: Ana." in user.screen
    user.press("Change the tables…")
    user.choose(user.top.seats[0, 1], "Di")
    user.press("OK")
    user.press("Copy the tables")
    said = "Round 1: a\nTable 1: Ed against Di\nTable 2: Cy against Bo\nAway: Ana."
    assert QApplication.clipboard().text() == said
    assert user.design.run.rounds[0].tables == (("ed", "di"), ("cy", "bo"))
    user.press("Undo")
    assert "Table 1: Ed against Bo" in user.screen


def test_a_house_rule_goes_into_every_mission_and_is_announced_once(user):
    running(user, result(1, "a", "us", ana={}, bo={}), players=[ANA, BO])
    user.press("Edit")
    user.page.open_mission("b")
    spread = "Use its house rules in every mission"
    assert spread not in [button.text() for button in user.visible(QPushButton)]
    editor = user.page.guest
    user.tab(editor.tabBar(), 3)
    user.fill(user.visible(RulesPage)[0].house_rules.fields["max_defence_dice"], "5")
    user.press(spread)
    assert {mission.scenario.rules.max_defence_dice for mission in user.design.missions} == {5}
    user.press("Play")
    assert "New this round: A tank rolls at most 5 defence dice." in user.screen


def test_the_standings_sort_and_copy_and_impossible_kills_are_queried(user):
    running(user)
    user.press("Enter the result…")
    user.press("Victory: Them")
    user.fill(user.top.forms[1].tanks["t1"].kills, "3")
    assert "Bo has 3 kills, but the other side lost 0 tanks." in user.screen
    with user.answering(QMessageBox.StandardButton.Cancel):
        user.press("OK")
    assert not user.design.run.entries
    user.fill(user.top.forms[1].tanks["t1"].kills, "0")
    user.press("OK")
    table = user.page.overview.standings.table

    def names():
        return [table.model().index(row, 1).data()[2:] for row in range(5)]

    assert names() == ["Bo", "Ana", "Cy", "Di", "Ed"]
    table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    assert names() == ["Ed", "Di", "Cy", "Bo", "Ana"]
    user.press("Copy the standings")
    assert "1. Bo, Them: 3 points (1 won, 0 drawn, 0 lost; opponents 0, 0 kills)" in QApplication.clipboard().text()
