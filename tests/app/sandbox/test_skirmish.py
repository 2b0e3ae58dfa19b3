from math import dist

import pytest
from PySide6.QtWidgets import QDialog

from hulldown_app.widgets.fields import NumberField
from tests.app.user import CTRL, Key
from tests.core.skirmish.table import piece, scenario, tank


def play(user, *arguments, **fields):
    user.window.open_document(scenario(*arguments, **fields))
    user.press("Play")
    return user.sandbox


@pytest.mark.slow
def test_typed_dice_and_cards_and_stepping_back_and_forward(user):
    page = play(user, tank(speed=1))
    user.press("Type real dice")
    user.press("Shoot at b1")
    user.fill(page.dice_field, "6 4 9 1")
    user.sees("Give 4 dice, each from 1 to 6.")
    user.fill(page.dice_field, "6,4 41")
    user.fill(page.dice_field, "12")
    user.press("I drew this card")
    user.sees("Hull 2/6")
    after = page.log.toPlainText()
    for _ in range(4):
        user.press("Step back")
    assert page.position.tanks[1].damage == 0 and len(page.position.deck) == 32
    assert "shoots" not in page.log.toPlainText() and not page.back.isEnabled()
    user.press("On to the latest move")
    assert page.log.toPlainText() == after
    user.key(Key.Key_Z, CTRL)
    user.sees("Draw a critical card.")


@pytest.mark.slow
def test_routine_choices_are_only_asked_on_request(user):
    page = play(user, blue=[tank(), tank()], phase="movement")
    user.press("Let b2 go first")
    user.sees("b2: move 1 of 2.")
    assert "now" in user.screen and "next" in user.screen
    user.press("Ask every choice")
    user.press("Step back")
    assert page.card.question.text() == "Which tank goes first?"


@pytest.mark.slow
def test_a_drag_slides_along_a_wall_and_says_why_it_stopped(user):
    page = play(user, terrain=[piece("building", 300, 470, 700, 560)], phase="movement")
    user.qtbot.waitUntil(lambda: bool(page.move_tool.reach))
    with user.dragging((450, 400), (470, 490)):
        assert "would overlap" in page.card.refusal.text()
        assert dist(page.move_tool.ghost.point, (470, 440)) < 4
        user.view.grab()
    user.key(Key.Key_Escape)
    assert page.move_tool.ghost is None
    user.key(Key.Key_Q)
    user.key(Key.Key_Return)
    assert page.position.tanks[1].pose == (450, 400, 105)


@pytest.mark.slow
def test_a_drag_turns_the_tank_when_only_that_gets_it_there(user):
    page = play(user, phase="movement")
    user.drag((450, 400), (510, 470))
    assert dist(page.move_tool.ghost.point, (510, 470)) < 3 and page.move_tool.ghost.heading == pytest.approx(49, abs=3)


@pytest.mark.slow
def test_pointing_at_a_hidden_enemy_names_the_blocker_and_the_odds_follow_the_ghost(user):
    page = play(user, terrain=[piece("building", 420, 700, 480, 740)], phase="movement")
    user.point_at((450, 800))
    user.sees("the one shown by building-420-700")
    user.drag((450, 400), (540, 400))
    user.sees("In sight, but in cover: 3 corners are hidden by building-420-700")
    user.press("Put it back")
    user.press("Stay here")
    user.drag((450, 800), (540, 800))
    user.point_at((450, 400))
    user.sees("Shooter's speed")
    user.sees("Destroys it")
    assert page.sight_lines.can_shoot and sum(page.odds.forecast.damage.values()) == 1


@pytest.mark.slow
def test_a_saved_game_resumes_and_replays(user, tmp_path):
    page = play(user, tank("knispel"))
    for _ in range(9):
        user.key(Key.Key_Return)
    with user.answering(tmp_path / "game.json"):
        user.press("Save game…")
    log = page.log.toPlainText()
    user.key(Key.Key_W, CTRL)
    with user.answering(tmp_path / "game.json"):
        user.key(Key.Key_O, CTRL)
    resumed = user.sandbox
    assert resumed is not page and resumed.log.toPlainText() == log
    user.press("Back to the start")
    assert "shoots" not in resumed.log.toPlainText()
    user.press("Step forward")
    assert "r1 shoots at b1" in resumed.log.toPlainText() and user.window.workspace.file.path is None


@pytest.mark.slow
def test_a_position_set_up_by_hand_leaves_the_scenario_alone(user):
    page = play(user, tank(at=None), phase="movement")
    before = user.design
    user.press("Set up by hand…")
    user.choose(user.top.phase, "Shooting")
    user.drag((450, 400), (450, 750))
    damage = next(field for field in user.visible(NumberField) if field.accessibleName() == "Damage")
    user.fill(damage, "5")
    user.press("Stunned Crew")
    user.press("Play from here")
    user.sees("Hull 1/6, stationary, Stunned Crew")
    user.sees("Close range")
    assert page.position.phase == "shooting" and user.design is before


@pytest.mark.slow
def test_a_game_played_to_its_end_by_defaults_announces_it(user):
    play(user, tank(attack=12), tank(hull=1))
    user.take_defaults_until(lambda: "Game over" in user.screen)
    assert "Victory for red: the enemy has no tank left." in user.screen


@pytest.mark.slow
def test_set_up_with_players_placing_the_terrain(user):
    open_sides = {"red_side": {"role": None, "edge": None}, "blue_side": {"role": None, "edge": None}}
    page = play(user, tank(at=None), tank(at=None), players_place_terrain=True, phase="movement", **open_sides)
    user.press("Building")
    user.click((20, 450))
    assert min(x for x, _ in page.move_tool.ghost.place(page.position.laying.kind.outline)) == pytest.approx(110, abs=1)
    user.view.grab()
    user.take_defaults_until(lambda: page.position.turn)
    assert len(page.position.ground.features) == 6 and len(page.position.active) == 2


@pytest.mark.slow
def test_an_edit_during_a_game_is_offered_not_forced(user):
    page = play(user)
    user.press("Hold fire")
    user.press("Edit")
    user.press("Water")
    user.press("Play")
    assert user.sandbox is page
    user.press("Start again with the changes")
    assert len(user.sandbox.position.ground.features) == 1


def test_a_scenario_with_no_tanks_says_what_it_needs(user):
    user.press("New skirmish mission")
    user.press("Play")
    user.sees("Red needs at least one tank")


def test_the_odds_calculator(user):
    user.window.calculate_odds()
    calculator = user.window.findChild(QDialog)
    user.choose(calculator.shooter.type, "Panzer IV")
    user.fill(calculator.shooter.speed, "1")
    user.sees("Shooter's speed")
    # Four dice against two is one of the worked cases, whose mean is 18289/15552.
    user.sees("Mean damage 1.18")
    user.press("Cover")
    user.sees("3 defence dice")
