from math import dist

import pypdfium2 as pdfium
import pytest
from PySide6.QtWidgets import QDialog

import hulldown_scenarios
from hulldown_app.widgets.fields import NumberField
from tests.app.user import CTRL, Key
from tests.core.skirmish.table import piece, scenario, tank

DENT = {"id": "dent", "name": "Dent", "copies": 1, "damage": 1}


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
    assert "shoots" not in page.log.toPlainText() and not user.button("Step back").isEnabled()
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
def test_a_tie_is_offered_only_while_it_is_the_tied_tanks_turn(user):
    turned_away = [tank(at=(x, 400, 270), initiative=9, keywords=["assault-gun"]) for x in (300, 600)]
    play(user, tank(initiative=1), turned_away)
    user.sees("Choose a target for r1.")
    assert "go first" not in user.screen


@pytest.mark.slow
def test_a_drag_slides_along_a_wall_and_says_why_it_stopped(user):
    page = play(user, terrain=[piece("building", 300, 470, 700, 560)], phase="movement")
    user.qtbot.waitUntil(lambda: bool(page.move_tool.reach))
    with user.dragging((450, 400), (470, 490)):
        assert "would overlap" in page.card.remarks.text()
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
def test_a_far_click_plans_every_move_and_a_snap_is_no_error(user):
    page = play(user, phase="movement")
    user.click((450, 700))
    user.sees("This is as near as it can go. The arrow does not reach that far.")
    assert not page.card.refusal.isVisible()
    user.click((450, 530))
    assert not page.card.remarks.isVisible()
    user.view.grab()
    user.press("Make these 2 moves")
    moved = page.position.tanks[1]
    assert moved.speed == 2 and dist(moved.pose.point, (450, 530)) < 3


@pytest.mark.slow
def test_each_answer_has_its_odds_from_the_dice_as_they_lie(user):
    page = play(user, tank(attack=1), tank(defence=0, hull=1), carried={"criticals": [DENT]})
    user.sees("Mean damage 0.75 · destroys 75%")
    user.press("Type real dice")
    user.press("Shoot at b1")
    user.fill(page.dice_field, "2")
    user.sees("0 damage for certain")
    user.sees("Mean damage 0.50 · destroys 50%")
    user.sees("Destroys it: 50.0%")


@pytest.mark.slow
def test_of_many_ways_to_re_roll_the_best_is_shown_and_the_rest_are_folded(user):
    page = play(user, tank(attack=3, keywords=["semi-indirect-fire"]), tank(defence=0), carried={"criticals": [DENT]})
    user.press("Type real dice")
    user.press("Shoot at b1")
    user.fill(page.dice_field, "1 2 5")
    user.sees("Re-roll 1 and 2")
    assert "Keep the roll" in user.screen and "Re-roll all" not in user.screen
    user.press("Re-roll other dice…")
    user.press("Re-roll all")
    user.sees("re-rolls 3 dice")


@pytest.mark.slow
def test_a_set_up_shows_its_odds_during_a_drag_and_is_tried_beside_the_game(user):
    page = play(user, phase="movement")
    user.press("Stay here")
    log = page.log.toPlainText()
    user.press("Set up by hand…")
    with user.dragging((450, 400), (450, 700)):
        user.sees("Close range")
        user.sees("Destroys it")
    user.press("Try it in a new tab")
    assert user.sandbox is not page and dist(user.sandbox.position.tanks[1].pose.point, (450, 700)) < 3
    user.key(Key.Key_W, CTRL)
    assert user.sandbox is page and page.log.toPlainText() == log


@pytest.mark.slow
def test_pointing_at_a_hidden_enemy_names_the_blocker_and_the_odds_follow_the_ghost(user):
    page = play(user, terrain=[piece("building", 420, 700, 480, 740)], phase="movement")
    user.point_at((450, 800))
    user.sees("the one shown by Building 420 700")
    user.drag((450, 400), (540, 400))
    user.sees("In sight, but in cover: 3 corners are hidden by Building 420 700")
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
    assert "Victory for Red: the enemy has no tank left." in user.screen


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


@pytest.mark.slow
def test_the_list_names_each_type_and_opens_its_card(user):
    user.window.open_document(hulldown_scenarios.example("barkmanns-corner"))
    user.press("Play")
    user.press("Got it")
    assert "Sherman (75mm)" in user.screen
    user.press("The card of Able 2")
    card = user.top.card
    user.qtbot.waitUntil(lambda: bool(card.pdf), timeout=30_000)
    assert "Able 2" in pdfium.PdfDocument(card.pdf)[0].get_textpage().get_text_range()
    user.key(Key.Key_Escape)
    assert user.top is user.window


@pytest.mark.slow
def test_an_arrow_key_drives_on_into_the_next_move_and_back(user):
    page = play(user, phase="movement")
    for key, presses, moves, y in ((Key.Key_Up, 15, 2, 550), (Key.Key_Down, 10, 1, 450)):
        for _ in range(presses):
            user.key(key)
        assert len(page.move_tool.moves) == moves and page.move_tool.ghost.point == pytest.approx((450, y))


@pytest.mark.slow
def test_the_marked_target_is_the_better_shot_and_keys_choose_another(user):
    page = play(user, blue=[tank(hull=5, defence=4), tank(hull=6, defence=0), tank(hull=6, defence=4)])
    assert [choice.text for choice in page.card.buttons.values() if choice.default] == ["Shoot at b2"]
    for key, target in ((Key.Key_T, "b3"), (Key.Key_T, "b1"), (Key.Key_Down, "b2"), (Key.Key_Up, "b1")):
        user.key(key)
        assert page.odds.title.text() == f"r1 at {target}"
    user.key(Key.Key_Return)
    assert "r1 shoots at b1" in page.log.toPlainText()
