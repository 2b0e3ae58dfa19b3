"""Designing for platoons that nobody has seen yet, in the window."""

import pytest
from PySide6.QtWidgets import QMessageBox

from hulldown_core.text import render
from tests.app.test_campaigns import enter
from tests.app.user import Key
from tests.core.campaign.samples import ANA, BO
from tests.core.campaign.test_branches import two_missions, with_limit
from tests.core.skirmish.table import scenario, tank
from tests.samples import document

THREE = [tank(at=None, points=points) for points in (20, 15, 10)]


@pytest.mark.slow
def test_reinforcements_become_reserves_which_a_player_chooses_by_mouse_and_keys(user):
    user.window.open_document(scenario(THREE, phase="movement", red_side={"reinforcements": {"r1": 3}}))
    user.tab(user.page.tabBar(), 1)
    user.press("Players bring their own")
    user.sees("Only the sample has reinforcements (r1)")
    user.press("Turn them into reserves")
    side = user.design.sides[0]
    assert (side.reinforcements, side.reserves.share, side.reserves.turn) == ({}, 0.44, 3)

    user.press("Play")
    user.press("Hold back r2 (15 points)")
    user.sees("at least 5 points still to hold back")
    user.key(Key.Key_Return)
    assert [tank.arrives for tank in user.sandbox.position.platoon(0)] == [0, 3, 3]


@pytest.mark.slow
def test_a_new_mission_lists_its_steps_and_no_error(user):
    user.press("New skirmish mission")
    user.sees("Not ready yet: 2 steps to go")
    user.tab(user.page.tabBar(), 1)
    user.press("Players bring their own")
    user.tab(user.page.tabBar(), 0)
    user.sees("Not ready yet: 1 step to go")
    assert "Not legal" not in user.screen


@pytest.mark.slow
def test_a_side_with_no_sample_says_so_and_can_have_one_made(user):
    user.press("New skirmish mission")
    user.tab(user.page.tabBar(), 1)
    user.press("Players bring their own")
    user.sees("There are no sample tanks")
    user.press("Make a sample")
    assert user.design.sides[0].platoon.tanks and "There are no sample tanks" not in user.screen


@pytest.mark.slow
def test_another_platoon_takes_nothing_away_unasked(user):
    user.window.open_document(scenario(THREE, red_side={"reinforcements": {"r1": 3}}))
    user.tab(user.page.tabBar(), 1)
    with user.answering(QMessageBox.StandardButton.Cancel):
        user.menu(user.page.sides[0].ready_made.menu(), "Dog Company")
    assert user.design.sides[0].reinforcements == {"r1": 3}


@pytest.mark.slow
def test_a_chain_of_missions_is_legal_with_no_link_drawn_and_takes_rewards_and_limits(user):
    user.press("New skirmish campaign")
    designer = user.page
    assert "Not legal" not in user.screen
    user.fill(designer.general.factions.widgets[0].name, "Soviets")
    for _ in range(2):
        user.menu(designer.menu, "A blank table")
    user.press("Add an ending")
    user.sees("✓ Legal")

    designer.view.select("mission-1")
    form = designer.node.mission
    user.fill(form.links.widgets[0].rewards.widgets[1], "-5")
    user.fill(form.limits.widgets[0].limit, "30")
    first = user.design.missions[0]
    assert [first.link(outcome).extra_points for outcome in ("red", "blue")] == [{"blue": -5}, {}]
    side = first.scenario.sides[0]
    assert (render(side.label, "es"), side.keeps_limit, side.platoon.limit) == ("Soviets", True, 30)


@pytest.mark.slow
def test_a_run_tells_of_a_penalty_and_lets_a_tank_stay_at_home(user):
    campaign = with_limit(two_missions(), 1, 0, 30, keeps_limit=True)
    user.window.open_document(document(campaign | {"run": {"players": [ANA, BO]}}))
    user.press("Play")
    enter(user, "A draw")
    user.sees("Us: −5 points from the last result.")
    user.press("Refit: Ana")
    refit = user.page.guest
    assert not refit.confirm.isEnabled()
    user.click_on(refit.at_home.widgets[0])
    user.press("Confirm the refit")
    user.sees("stays at home")
