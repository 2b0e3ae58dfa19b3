"""The builder on a laptop: with no mouse, under restrictions, and with a whole platoon in view."""

import pytest
from PySide6.QtCore import Qt

from hulldown_app.editors.platoon.builder import PlatoonBuilder
from hulldown_core.documents.restrictions import Restrictions
from tests.app.editors.test_platoon import build, on_offer
from tests.app.user import CTRL, Key
from tests.core.campaign.samples import ANA, BO, army, fields
from tests.samples import document, platoon, raw


def add(user, name):
    user.type(name)
    user.key(Key.Key_Return)


def test_a_list_is_built_with_no_mouse(user):
    build(user, nation="germany")
    assert "Build your platoon" in user.screen and "Not legal" not in user.screen and "Enter add" in user.screen
    user.key(Key.Key_F, CTRL)
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Return):  # by name: Jagdpanther, Pak-Wagen
        user.key(key)
    add(user, "pz4")
    add(user, "schurzen")
    add(user, "sturmgeschutz")
    user.key(Key.Key_Down, CTRL)  # round to the first
    add(user, "tool kit")
    add(user, "tiger")
    user.key(Key.Key_Z, CTRL)
    built = [(tank.type, *tank.cards) for tank in user.design.tanks]
    assert built == [("pak-wagen", "tool-kit"), ("panzer-iv", "schurzen"), ("stug-g",)]


def test_the_arrows_reach_the_cards_without_a_search(user):
    builder = build(user, ["m10"])
    user.key(Key.Key_F, CTRL)
    user.key(Key.Key_Right)
    first = on_offer(builder)[0]
    user.key(Key.Key_Down)
    user.key(Key.Key_Return)
    assert user.design.tanks[0].cards == (first,)


def test_numbers_close_up_after_a_removal(user):
    builder = build(user)
    for _ in range(3):
        user.pick(builder.catalog_list, "M10")
    user.press("Remove tank")
    assert [panel.call_sign.placeholderText() for panel in builder.tanks.cards.values()] == ["Tank 1", "Tank 2"]


def restrict_to_1943_without(user, name):
    user.press("Restrictions…")
    user.choose(user.top.until, "1943")
    next(row for row in user.top.bans.rows if row.text(0).startswith(name)).setCheckState(0, Qt.CheckState.Checked)
    user.press("OK")


def test_the_list_says_what_the_restrictions_hide(user):
    builder = build(user, ["pershing"])
    restrict_to_1943_without(user, "M10 (1942)")
    assert user.design.restrictions == Restrictions(until=1943, banned=("m10",))
    assert on_offer(builder) == ["sherman-75"] and "hide 4 from after 1943 and 1 that is banned" in user.screen
    assert "Pershing entered service in 1945, after 1943" in user.screen
    builder.catalog_list.search.setText("wolverine")
    assert [item.objection for item in builder.catalog_list.list.listed] == ["The restrictions ban M10."]
    user.press("Restrictions…")
    user.press("Clear all")
    user.press("OK")
    assert "restrictions" not in user.design.given()


@pytest.mark.slow
def test_a_campaigns_restrictions_reach_a_refit_and_do_not_stick_to_the_roster(user):
    user.window.open_document(document(fields() | {"restrictions": {"until": 1943}, "run": {"players": [ANA, BO]}}))
    user.press("Refit: Ana")
    (builder,) = user.visible(PlatoonBuilder)
    assert on_offer(builder) == ["m10", "sherman-75"]
    user.press("Remove tank")
    user.press("Confirm the refit")
    assert user.design.run.entries[0].platoon.restrictions is None


@pytest.mark.slow
def test_a_clubs_restrictions_start_a_new_platoon(user):
    user.window.edit_club()
    profile = user.top
    user.press("Restrictions…")
    user.choose(user.top.until, "1942")
    user.press("OK")
    profile.accept()
    user.press("New platoon")
    assert on_offer(user.page) == ["m10", "sherman-75"]


@pytest.mark.slow
@pytest.mark.parametrize("where", ["platoon", "side", "refit"])
def test_four_tanks_with_cards_fit_a_laptops_screen(user, where):
    tanks = [["sherman-76", "superb-commander", "cunning-driver", "hyper-velocity-shot", "tool-kit"]] * 4
    user.window.resize(1366, 700)  # of 768, less a title bar and a task bar
    if where == "platoon":
        user.window.open_document(document(platoon(*tanks)))
    elif where == "side":
        scenario = raw("skirmish")
        scenario["sides"][0]["platoon"] = army(*tanks)
        user.window.open_document(document(scenario))
        user.tab(user.page.tabBar(), 1)
    else:
        ana = ANA | {"platoon": army(*tanks)}
        user.window.open_document(document(fields(budget=200) | {"run": {"players": [ana, BO]}}))
        user.press("Refit: Ana")
    (builder,) = user.visible(PlatoonBuilder)
    user.qtbot.wait(20)
    assert user.window.height() == 700 and len(builder.tanks.cards) == 4
    assert builder.tanks.verticalScrollBar().maximum() == 0
