import pytest
from PySide6.QtWidgets import QLabel

from hulldown_app.sandbox.flick.phases import Choosing, Flicking, PlacingTile, Practising, Reviewing, Waiting, Watching
from hulldown_core.bots.hints import Hint
from hulldown_core.flick import hands
from hulldown_core.flick.game import move_key, shot_key
from hulldown_core.geometry import Pose, box
from hulldown_core.text import msg
from tests.app.sandbox.test_flick import play, with_typed_dice
from tests.app.user import Key
from tests.core.flick.table import BLUE, RED, side

R1, BEHIND_R1, R2 = (350, 100), (350, 0), (100, 100)


def roll(user, *faces):
    """The difficulty comes first, and then the shooter's die."""
    for face in faces:
        user.fill(user.sandbox.dice_field, str(face))


@pytest.mark.slow
def test_rolling_first_goes_through_each_phase_of_a_shot(user):
    page = with_typed_dice(user)
    assert isinstance(page.phase, Choosing) and page.phase.tile.tank.id == "r1"
    user.press("Roll to shoot")
    assert page.phase == Waiting()
    roll(user, 3, 3)
    assert page.phase == Flicking(page.position.tanks[0], "b1")
    user.press("Flick as aimed")
    assert page.phase == Watching()
    user.press("Skip")
    assert isinstance(page.phase, Choosing) and page.phase.tile.tank.id == "b2"


def test_a_turret_pulled_before_the_dice_says_so_and_spends_nothing(user):
    page = with_typed_dice(user)
    state = page.game.record.state
    user.drag(R1, BEHIND_R1)
    assert page.game.record.state is state and not page.moving and "Roll first" in user.screen


@pytest.mark.slow
def test_practice_leaves_the_game_as_it_was_and_shows_none_of_its_dice(user):
    page = with_typed_dice(user)
    user.press("Roll to shoot")
    roll(user, 6, 1)
    state = page.game.record.state
    user.press("Practice shots")
    user.drag(R2, (100, 0))
    assert page.phase == Watching() and "Difficulty" not in user.screen
    user.press("Skip")
    assert page.phase == Practising() and page.aim_card.plan.tank.id == "r2"
    user.press("Practice shots")
    assert page.game.record.state is state


@pytest.mark.slow
def test_a_bots_flick_flies_beside_its_own_dice(user):
    page = with_typed_dice(user)
    user.press("Roll to shoot")
    roll(user, 6, 1)
    tank = page.position.tanks[2]
    report, _ = hands.play(page.position, tank, hands.FlickAim(270, 3000))
    for answer in (shot_key(tank, "r1"), (2,), (5,)):
        page.game.record.answer(answer)
    page.answer(report)
    shown = [label.text() or label.accessibleName() for label in page.latest_dice.content.findChildren(QLabel)]
    assert page.phase == Watching()
    assert shown[:7] == ["Blue 1 shoots at Red 1.", "2", "▲ Red", "Difficulty", "5", "■ Blue", "Roll"]


@pytest.mark.slow
def test_a_bot_waits_over_a_casualty_until_any_key(user):
    page = with_typed_dice(user)
    page.game.seat(1, "standard")
    user.press("Roll to shoot")
    roll(user, 1, 6)
    user.key(Key.Key_Return)
    user.key(Key.Key_X)
    assert page.phase == Reviewing(casualty=True) and not page.bot_turns.pause.isActive()
    assert "Blue 1 is out of the game." in user.screen
    user.key(Key.Key_X)
    assert page.phase == Waiting() and page.bot_turns.pause.isActive()


@pytest.mark.slow
def test_keys_pick_the_tank_and_the_target_and_aim_and_a_key_that_skips_is_not_lost(user):
    page = with_typed_dice(user)
    user.key(Key.Key_Space)
    user.key(Key.Key_T)
    assert (page.aim_card.plan.tank.id, page.aim_card.plan.target) == ("r2", "b2")
    user.key(Key.Key_Return)
    roll(user, 1, 6)
    for key in (Key.Key_Left, Key.Key_Left, Key.Key_Down):
        user.key(key)
    assert page.aim_card.plan.aim == pytest.approx((47, 3000))
    user.key(Key.Key_Return)
    assert page.phase == Watching()
    user.key(Key.Key_Up)
    assert page.moving and page.tile.tank.side == 1


@pytest.mark.slow
def test_enter_moves_when_no_shot_can_succeed_even_at_a_target_that_was_picked(user):
    wall = {"id": "wall", "x": 350, "y": 250, "outline": box(-300, -10, 300, 10), "mass": None}
    page = with_typed_dice(user, RED, BLUE, scenery=[wall])
    user.click((350, 400))
    user.key(Key.Key_Return)
    assert page.moving and page.position.duel is None


@pytest.mark.slow
def test_a_move_passes_the_turn_and_stepping_back_finds_its_tile_being_placed(user):
    page = with_typed_dice(user)
    user.drag((100, 78), (100, 130))
    assert page.phase.tile.tank.id == "r2" and not page.aim_card.isVisible()
    user.key(Key.Key_Escape)
    assert page.aim_card.isVisible()
    user.press("Stay here")
    assert isinstance(page.phase, Choosing) and page.phase.tile.tank.id == "b1"
    user.press("Step back")
    assert isinstance(page.phase, PlacingTile) and page.phase.tile.tank.id == "r2"


def test_a_tile_is_placed_by_a_person_but_waited_for_from_a_bot(user):
    page = play(user, side("red"), side("blue"))
    assert isinstance(page.phase, PlacingTile) and page.phase.tile.deploying
    page.game.seat(0, "random")
    assert page.phase == Waiting()


@pytest.mark.slow
def test_no_hint_is_given_while_a_film_shows_or_once_it_has_ended_the_game(user):
    page = with_typed_dice(user, side("red", (350, 100, 90)), side("blue", (350, 400, 270)))
    user.press("Roll to shoot")
    roll(user, 1, 6)
    assert user.button("Hint").isEnabled()
    user.press("Flick as aimed")
    assert page.phase == Watching() and not user.button("Hint").isEnabled()
    user.press("Skip")
    assert page.game.over and not user.button("Hint").isEnabled()


@pytest.mark.slow
def test_hints_wait_for_a_film_that_is_watched_again_even_across_a_change_of_page(user):
    page = with_typed_dice(user)
    user.press("Roll to shoot")
    roll(user, 1, 6)
    user.drag(R1, BEHIND_R1)
    user.press("Skip")
    page.replay.slider.setValue(0)
    user.press("Edit")
    user.press("Play")
    assert page.replay.showing and not user.button("Hint").isEnabled()
    user.click((10, 10))
    assert user.button("Hint").isEnabled()


@pytest.mark.slow
def test_the_aim_card_shows_for_a_hinted_shot_and_never_beside_a_ghost(user):
    page = with_typed_dice(user)
    user.drag((100, 78), (100, 130))
    page.show_hint(Hint(msg("Move"), tank=0, pose=Pose(350, 150, 90)))
    assert page.tile.ghost == (350, 150, 90) and not page.aim_card.isVisible()
    page.show_hint(Hint(msg("Move"), tank=0, target="b1"))
    assert page.tile.ghost is None and page.aim_card.isVisible()


@pytest.mark.slow
def test_the_difficulty_die_is_still_its_owners_once_the_target_has_fallen(user):
    page = with_typed_dice(user)
    user.press("Roll to shoot")
    roll(user, 1, 6)
    user.press("Flick as aimed")
    user.press("Skip")
    shown = [label.text() or label.accessibleName() for label in page.latest_dice.content.findChildren(QLabel)]
    assert page.position.tanks[2].destroyed and shown[1:7] == ["1", "■ Blue", "Difficulty", "6", "▲ Red", "Roll"]


@pytest.mark.slow
def test_a_late_click_on_go_on_finds_no_other_button_in_its_place(user):
    page = with_typed_dice(user)
    page.game.seat(1, "standard")
    user.press("Roll to shoot")
    roll(user, 6, 1)
    user.press("Go on")
    assert page.game.bots_turn and page.card.buttons == {}


@pytest.mark.slow
def test_a_bots_tile_slides_until_any_key_and_its_track_stays_until_the_next_action(user):
    page = with_typed_dice(user)
    user.press("Stay here")
    page.game.seat(1, "standard")
    tank = page.position.tanks[2]
    end = tank.pose.at(tank.pose.ahead(40))
    page.answer(move_key(tank))
    page.answer(end)
    assert page.tracks.sliding and user.view.sprite(tank.id).pose == tank.pose
    user.key(Key.Key_Up)
    assert user.view.sprite(tank.id).pose == end and page.moving and page.tracks.moves == [(tank, end)]
    user.key(Key.Key_Return)
    assert [move.tank.side for move in page.tracks.moves] == [0] and not page.tracks.sliding


@pytest.mark.slow
def test_the_target_offered_is_the_nearest_enemy_when_all_are_hidden(user):
    wall = {"id": "wall", "x": 350, "y": 250, "outline": box(-300, -10, 300, 10), "mass": None}
    page = with_typed_dice(user, side("red", (350, 100, 90)), BLUE, scenery=[wall])
    assert page.aim_card.plan.target == "b1"


def test_tab_leads_from_the_table_to_the_choices(user):
    with_typed_dice(user)
    reached = []
    for _ in range(5):
        user.key(Key.Key_Tab)
        reached.append(user.window.focusWidget().accessibleName())
    assert reached == ["Roll to shoot", "Suggest a move", "Stay here", "Who plays", "Hint"]


@pytest.mark.slow
def test_a_hint_marks_its_answer_and_enter_takes_it(user):
    page = with_typed_dice(user, RED | {"command_points": 1}, BLUE)
    user.press("Roll to shoot")
    roll(user, 5)
    assert page.game.prompt.default == "yes"
    user.press("Hint")
    user.qtbot.waitUntil(lambda: "Hint: Let it stand" in user.screen, timeout=30_000)
    user.key(Key.Key_Return)
    assert page.game.record.answers[-1] == "no" and page.position.command_points[0] == 1
