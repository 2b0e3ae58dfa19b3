"""An edit leaves the widgets, the focus, the typing and the scrolling where they were."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.editors.platoon.builder import PlatoonBuilder
from hulldown_app.widgets.focus_ring import FocusRing
from tests.app.user import CTRL, LEFT, Key
from tests.core.campaign.samples import ANA, BO, club, fields
from tests.samples import document, platoon, raw


def in_a_platoon(user):
    user.window.open_document(document(raw("platoon-50")))
    return lambda: user.design.tanks


def in_a_scenario(user):
    user.window.open_document(document(raw("skirmish")))
    user.tab(user.page.tabBar(), 1)
    return lambda: user.design.sides[0].platoon.tanks


def in_a_refit(user):
    user.window.open_document(document(fields() | {"run": {"players": [ANA, BO]}}))
    user.press("Refit: Ana")

    def confirmed():
        user.press("Confirm the refit")
        return user.design.run.entries[0].platoon.tanks

    return confirmed


def widgets(user):
    return {widget for widget in user.visible(QWidget) if not isinstance(widget, FocusRing)}


def retype(user, field, text):
    user.click_on(field)
    user.key(Key.Key_A, CTRL)
    user.type(text)


@pytest.mark.slow
@pytest.mark.parametrize("opened", [in_a_platoon, in_a_scenario, in_a_refit])
def test_typing_a_call_sign_then_clicking_the_next_and_typing(user, opened):
    tanks = opened(user)
    (builder,) = user.visible(PlatoonBuilder)
    first, second, *_ = builder.tanks.cards.values()
    before = widgets(user)
    retype(user, first.call_sign, "Fury")
    retype(user, second.call_sign, "Thunderbolt")
    user.key(Key.Key_Return)
    assert second.call_sign.hasFocus() and widgets(user) == before
    assert [tank.name for tank in tanks()[:2]] == ["Fury", "Thunderbolt"]


def test_the_click_that_ends_typing_still_presses_its_button(user):
    tanks = in_a_platoon(user)
    user.page.tanks.verticalScrollBar().setValue(12)  # so that the first call sign is half way out of view
    first, second, *_ = user.page.tanks.cards.values()
    retype(user, first.call_sign, "Muddy")
    user.click_on(next(button for button in second.findChildren(QPushButton) if button.text() == "Duplicate"))
    assert tanks()[0].name == "Muddy" and [tank.id for tank in tanks()[:4]] == ["t0", "t1", "tank-1", "t2"]


def test_a_card_goes_to_the_tank_clicked_while_typing_in_another(user):
    tanks = in_a_platoon(user)
    first, second, *_ = user.page.tanks.cards.values()
    user.tab(user.page.catalog_list.tabs, 1)
    retype(user, first.call_sign, "Fury")
    user.click_on(second, QPoint(4, 4))
    user.pick(user.page.catalog_list, "Tool Kit")
    assert (tanks()[0].name, tanks()[1].cards) == ("Fury", ("cunning-driver", "tool-kit"))


def test_a_long_platoon_keeps_its_place_and_makes_only_the_panels_in_view(user):
    tanks = in_a_platoon(user)
    panels = user.page.tanks
    panel = panels.reveal("t30")

    def place():
        QApplication.processEvents()
        return panel.mapTo(panels, QPoint(0, 0))

    start = place()
    retype(user, panel.call_sign, "Half typed")
    file = user.window.workspace.file
    file.edit("", file.design.without_tank("t2").without_tank("t40"))
    assert place() == start and panel.call_sign.text() == "Half typed"
    user.type("!")
    user.key(Key.Key_Return)
    assert place() == start and tanks()[29].name == "Half typed!" and len(panels.cards) <= 8


def test_typing_survives_scrolling_its_tank_out_of_view(user):
    tanks = in_a_platoon(user)
    retype(user, user.page.tanks.cards["t0"].call_sign, "Fu")
    bar = user.page.tanks.verticalScrollBar()
    bar.setValue(bar.maximum())
    user.type("ry")
    user.key(Key.Key_Return)
    assert tanks()[0].name == "Fury" and "t49" in user.page.tanks.cards


@pytest.mark.slow
def test_a_tank_is_moved_again_and_again_by_one_button(user):
    tanks = in_a_platoon(user)
    user.press("Move down")
    for _ in range(5):
        user.key(Key.Key_Space)
    assert tanks()[6].id == "t0" and not user.page.tanks.cards["t0"].visibleRegion().isEmpty()


@pytest.mark.slow
def test_tab_goes_through_the_tanks_in_order_and_shows_each_field(user):
    user.window.open_document(document(platoon(*[["m10"]] * 6)))
    user.page.tanks.cards["t1"].type.setFocus()
    user.page.catalog_list.card_picked.emit("boggs")  # a line that is newer than the rest
    visited = []
    while user.page.tanks.isAncestorOf(focused := QApplication.focusWidget()):
        assert not focused.visibleRegion().isEmpty()
        visited.append(focused.accessibleName())
        user.key(Key.Key_Tab)
    assert [name for name in visited if name.startswith("Tank ")] == [f"Tank {n}" for n in range(1, 7)]
    removal = next(index for index, name in enumerate(visited) if "Boggs" in name)
    assert visited[removal - 1] == "Add crew or upgrades" and visited[removal + 1] == "Tank"


def test_the_catalog_keeps_its_place_when_a_card_is_bought(user):
    user.window.open_document(document(platoon(["pershing"])))
    user.press("Add crew or upgrades")
    shelf = user.page.catalog_list.list
    QApplication.processEvents()
    shelf.verticalScrollBar().setValue(300)
    user.click_on(shelf.viewport(), QPoint(shelf.viewport().width() - 12, 100))
    assert len(user.design.tanks[0].cards) == 1 and shelf.verticalScrollBar().value() == 300


@pytest.mark.slow
@pytest.mark.parametrize("example", ["barkmanns-corner", "breakfast-duel", "the-road-to-vaudrey"])
def test_the_note_on_an_empty_list_of_issues_is_not_an_issue(user, example):
    user.window.open_document(hulldown_scenarios.example(example))
    user.sees("Every rule is checked as you go")
    issues = getattr(user.page, "table", user.page).issues
    chosen = []
    issues.chosen.connect(chosen.append)
    user.click_on(issues.list.viewport(), QPoint(30, 12))
    QTest.mouseDClick(issues.list.viewport(), LEFT, pos=QPoint(30, 12))
    for key in (Key.Key_Down, Key.Key_Return):
        user.key(key)
    assert not chosen


def test_the_inspectors_own_fields_take_one_step_after_another(user):
    user.window.open_document(document(raw("flick")))
    piece = next(piece for piece in user.design.scenery if piece.mass)
    user.click(piece.point)
    inspector = user.page.table.inspector
    before = widgets(user)
    retype(user, inspector.name, "Mug")
    retype(user, inspector.own_fields.mass, "40")
    for key in (Key.Key_Return, Key.Key_Up, Key.Key_Up):
        user.key(key)
    edited = user.design.things[piece.id]
    assert (edited.name, edited.mass) == ("Mug", 42) and widgets(user) == before


def test_a_sides_fields_outlive_changes_to_its_tanks_and_conditions(user):
    user.window.open_document(document(raw("skirmish") | {"mission": {"type": "custom"}}))
    user.tab(user.page.tabBar(), 3)
    side = user.page.rules.sides[0]
    user.menu(side.conditions.add.menu(), "Protect a tank")
    (form,) = side.conditions.forms
    before = widgets(user)
    user.menu(side.conditions.add.menu(), "Survive")
    retype(user, form.fields["turns"], "7")
    own = user.design.sides[0]
    renamed = own.platoon.with_tank(own.platoon.tanks[0].changed(name="Fury"))
    user.window.workspace.file.edit("", user.design.with_side(own.with_platoon(renamed)))
    user.key(Key.Key_Return)
    assert widgets(user) > before and form.fields["tank"].currentText() == "Fury"
    assert side.arrivals.widgets[0].accessibleName() == "Fury" and user.design.sides[0].conditions[0].turns == 7


def test_a_catalogs_list_and_form_stay_through_an_edit(user):
    user.window.open_new_catalog()
    editor = user.page
    user.tab(editor.tabs, 1)
    editor.table.select(user.design.cards[-5].id)
    before = widgets(user)
    scrolled = editor.table.verticalScrollBar().value()
    retype(user, editor.form.name, "Spare track")
    retype(user, editor.form.form.fields["points"], "9")
    user.key(Key.Key_Return)
    card = user.design.cards[-5]
    assert card.points == 9 and editor.table.currentIndex().data() == "Spare track"
    assert editor.table.verticalScrollBar().value() == scrolled > 0 and widgets(user) == before


@pytest.mark.slow
def test_one_form_serves_each_mission_of_a_campaign(user):
    user.window.open_document(document(fields()))
    view, form = user.page.view, user.page.node.mission
    for mission in "ab":
        user.click_on(view, view.to_screen(view.chart.boxes[mission].centre).toPoint())
        retype(user, form.name, f"Hill {mission}")
        retype(user, form.links.widgets[0].story, f"Won {mission}")
        retype(user, form.links.widgets[1].story, f"Lost {mission}")
    user.click_on(form.name)
    told = [(m.scenario.name, m.link("us").story, m.link("them").story) for m in user.design.missions[:2]]
    assert told == [("Hill a", "Won a", "Lost a"), ("Hill b", "Won b", "Lost b")]


@pytest.mark.slow
def test_names_typed_for_a_run_outlive_another_line_up_and_an_edit(user):
    user.window.open_document(document(fields()))
    user.press("Play")
    retype(user, user.visible(QLineEdit)[0], "Ana")
    user.press("A club")
    user.press("Edit")
    user.fill(user.page.general.name, "Renamed")
    user.press("Play")
    user.press("Start the run")
    assert user.design.name == "Renamed" and len(user.design.run.players) == 6
    assert user.design.run.players[0].name == "Ana"


@pytest.mark.slow
def test_a_long_run_keeps_its_cards_and_its_place_when_a_result_is_entered(user):
    user.window.open_document(club(60, 50))
    overview = user.page.overview
    QApplication.processEvents()
    overview.standings.players.reveal(40)
    standings = overview.standings.players.cards
    tables = overview.round.cards
    assert len(tables) + len(standings) < 20
    user.press("Enter the result…")
    user.press("Victory: Us")
    user.press("OK")
    assert len(user.design.run.entries) == 30 * 49 + 1
    assert overview.standings.players.cards == standings and overview.round.cards == tables

    card = overview.round.reveal(700)
    QApplication.processEvents()
    place = card.mapTo(overview, QPoint(0, 0))
    user.press("Undo")
    assert card.mapTo(overview, QPoint(0, 0)) == place and "Round 24, a (Player 20 and Player 21)" in user.screen
