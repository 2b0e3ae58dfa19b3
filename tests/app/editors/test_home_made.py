"""Making tanks and cards in the builder, and the club's catalog that keeps them."""

import json
import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import hulldown_scenarios
from hulldown_core.documents.reader import load
from hulldown_core.documents.writer import save
from tests.app.test_campaigns import running
from tests.app.user import CTRL, LEFT, Key
from tests.reading_pdfs import text_of
from tests.samples import DATA, document, platoon, raw, written

pytestmark = pytest.mark.slow


@pytest.fixture
def club(user):
    return user.window.preferences.club_catalog


@pytest.fixture
def stocked(club):
    """The Jumbo costs 27, Green Crew gives 2 points back, and the Pershing is hidden."""
    club.make()
    shutil.copyfile(DATA / "frozen" / "catalog-home-made.json", club.path)
    club.refresh()
    return club


def listed(shelf):
    return [item.id for item in shelf.list.listed]


def go_to(shelf, entry_id):
    shelf.list.setCurrentRow(listed(shelf).index(entry_id))


def test_from_nothing_to_a_tank_of_ones_own_with_a_card_of_ones_own(user, club):
    user.key(Key.Key_N, CTRL)
    go_to(user.page.catalog_list, "m10")
    user.press("New tank like this one…")
    dialog = user.top
    user.type("Hellcat")
    user.qtbot.waitUntil(lambda: bool(dialog.preview.pdf) and "hellcat" in text_of(dialog.preview.pdf).lower())
    user.fill(dialog.form.form.fields["points"], "17")
    user.choose(dialog.form.form.fields["paint"], "Desert sand")
    user.fill(dialog.form.form.fields["flavour"], "Quick.")  # which ends with Enter

    user.tab(user.page.catalog_list.tabs, 1)
    user.press("New card…")
    dialog = user.top
    user.type("Worn Gears")
    user.fill(dialog.form.form.fields["points"], "-2")
    user.press("Add an effect…")
    user.type("slower")
    user.key(Key.Key_Return)
    user.press("Save and add to the tank")

    assert "15 of 50" in user.screen
    kept = load(club.path)
    assert (kept.tank("hellcat").paint, kept.tank("hellcat").attack) == ("desert", 5)
    assert [(effect.type, effect.by) for effect in kept.card("worn-gears").effects] == [("moves", -1)]
    assert (user.design.catalog.tanks, user.design.catalog.cards) == (kept.tanks, kept.cards)


def test_a_reworked_tank_changes_in_this_file_and_is_offered_to_the_others(user, stocked):
    for _ in range(2):
        user.window.open_document(document(platoon(limit=50)))
        user.pick(user.page.catalog_list, "Jumbo")
    assert user.design.catalog.cards == ()
    go_to(user.page.catalog_list, "jumbo")
    user.press("Edit…")
    user.fill(user.top.form.form.fields["points"], "30")
    user.press("Save")
    assert "30 of 50" in user.screen and "differs" not in user.screen
    user.tab(user.window.tabs.tabBar(), 1)
    assert "27 of 50" in user.screen
    user.press("Review…")
    assert "Points: 27 → 30" in user.screen
    user.press("Update the ticked ones")
    assert "30 of 50" in user.screen


def test_a_hidden_tank_leaves_the_list_and_stays_in_a_platoon(user, club):
    user.window.open_document(document(platoon(["m10"], limit=50)))
    shelf = user.page.catalog_list
    go_to(shelf, "m10")
    user.menu(shelf.home_made.more.menu(), "Hide M10")
    assert "m10" not in listed(shelf) and "15 of 50" in user.screen and not user.window.workspace.file.modified
    user.menu(shelf.home_made.more.menu(), "Show M10 again")
    assert "m10" in listed(shelf)


def test_a_damaged_catalog_is_left_alone_and_an_outside_change_is_kept(user, stocked):
    good = stocked.path.read_bytes()
    user.key(Key.Key_N, CTRL)
    user.press("New tank…")
    dialog = user.top
    user.type("Mule")
    stocked.path.write_bytes(good[:90])
    user.press("Save only")
    assert "was not saved" in user.screen and stocked.path.read_bytes() == good[:90]
    user.press("OK")
    assert user.top is dialog
    stocked.path.write_text(json.dumps(json.loads(good) | {"name": "Theirs"}), "utf-8")
    user.press("Save only")
    kept = load(stocked.path)
    assert (kept.name, [tank.id for tank in kept.tanks], user.design.tanks) == ("Theirs", ["jumbo", "mule"], ())


def test_a_mission_that_was_saved_before_takes_in_the_clubs_tank(user, stocked, tmp_path):
    path = written(tmp_path, raw("skirmish"))
    user.window.open_path(path)
    user.tab(user.page.tabBar(), 2)
    user.pick(user.page.currentWidget().builder.catalog_list, "Jumbo")
    user.key(Key.Key_S, CTRL)
    assert load(path).catalog.tank("jumbo").points == 27 and load(path).catalog.card("green-crew") is None


def test_the_editor_sorts_by_number_and_its_changes_reach_open_files(user, stocked, tmp_path):
    save(document(platoon(["m10"])), tmp_path / "list.json")
    user.window.open_path(tmp_path / "list.json")
    user.window.open_club_catalog()
    table = user.page.table
    header = table.header()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(2) + 12, 8))
    points = [tank.points for tank in table.rows]
    assert points == sorted(points) and len(points) == 28
    table.select("m10")
    user.fill(user.page.form.form.fields["points"], "9")
    user.key(Key.Key_S, CTRL)
    assert [tank.id for tank in load(stocked.path).tanks] == ["jumbo", "m10"]
    user.tab(user.window.tabs.tabBar(), 1)
    assert "1 entry in this file differs" in user.screen


def test_a_new_kind_of_terrain_takes_its_id_from_its_name(user, club):
    user.window.open_club_catalog()
    user.tab(user.page.tabs, 4)
    user.press("New")
    user.fill(user.page.form.name, "Smoke")
    user.press("Tanks can drive through")
    user.key(Key.Key_S, CTRL)
    assert [(entry.id, entry.kind.passable) for entry in club.entries.terrain] == [("smoke", True)]


def test_another_catalogs_own_entries_join_the_clubs(user, stocked):
    theirs = hulldown_scenarios.catalog()
    user.window.open_document(theirs.changed(tanks=[*theirs.tanks, theirs.tanks[0].changed(id="turan", name="Turán")]))
    with user.answering(QMessageBox.StandardButton.Ok):
        user.press("Add to the club's catalog…")
    assert [tank.id for tank in load(stocked.path).tanks] == ["jumbo", "turan"]


def test_a_refit_may_buy_the_clubs_card(user, stocked):
    running(user)
    user.press("Refit: Ana")
    shelf = user.page.guest.builder.catalog_list
    user.tab(shelf.tabs, 1)
    user.pick(shelf, "Green Crew")
    user.press("Confirm the refit")
    assert user.design.catalog.card("green-crew").points == -2
    assert "green-crew" in user.page.past.now.rosters["ana"].tanks[0].cards
