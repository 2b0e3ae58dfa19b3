import pytest

from hulldown_app.sandbox.flick.phases import Choosing, Flicking, PlacingTile, Practising, Waiting, Watching
from hulldown_core.bots.hints import Hint
from hulldown_core.geometry import Pose
from hulldown_core.physics.report import FlickReport
from hulldown_core.text import msg
from tests.app.sandbox.test_flick import play, with_typed_dice
from tests.app.user import Key
from tests.core.flick.table import side

R1, BEHIND_R1, R2 = (350, 100), (350, 0), (100, 100)


def roll(user, *faces):
    """The difficulty comes first, and then the shooter's die."""
    for face in faces:
        user.fill(user.sandbox.dice_field, str(face))


def flicks(page):
    return sum(isinstance(answer, FlickReport) for answer in page.game.record.answers)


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


@pytest.mark.slow
@pytest.mark.parametrize(("face", "phase", "played"), [(4, Watching, 1), (3, Choosing, 0)])
def test_a_flick_made_first_is_held_and_played_only_if_the_dice_allow(user, face, phase, played):
    page = with_typed_dice(user)
    user.drag(R1, BEHIND_R1)
    assert isinstance(page.phase, Waiting) and page.phase.held.target == "b1"
    roll(user, 4, face)
    assert isinstance(page.phase, phase) and flicks(page) == played


def test_stepping_back_to_the_choice_drops_the_held_flick(user):
    page = with_typed_dice(user)
    user.drag(R1, BEHIND_R1)
    user.press("Step back")
    user.press("Step forward")
    assert page.phase == Waiting()
    roll(user, 1, 6)
    assert isinstance(page.phase, Flicking) and flicks(page) == 0


@pytest.mark.slow
def test_practice_leaves_the_game_and_its_held_flick_as_they_were(user):
    page = with_typed_dice(user)
    user.drag(R1, BEHIND_R1)
    held, state = page.phase.held, page.game.record.state
    user.press("Practice shots")
    assert page.phase == Practising(held)
    user.drag(R2, (100, 0))
    assert page.phase == Watching(held)
    user.press("Skip")
    assert page.phase == Practising(held) and page.aim_card.plan.tank.id == "r2"
    user.press("Practice shots")
    assert page.phase == Waiting(held) and page.game.record.state is state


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
def test_a_held_flick_that_comes_due_in_practice_waits_and_then_counts(user):
    page = with_typed_dice(user)
    user.drag(R1, BEHIND_R1)
    held = page.phase.held
    page.game.record.answer((1,))
    user.press("Practice shots")
    page.answer((6,))
    assert page.phase == Practising(held) and not page.replay.showing and flicks(page) == 0
    user.press("Practice shots")
    assert page.phase == Watching() and flicks(page) == 1


@pytest.mark.slow
def test_a_held_flick_whose_dice_fail_in_practice_is_dropped(user):
    page = with_typed_dice(user)
    user.drag(R1, BEHIND_R1)
    roll(user, 6)
    user.press("Practice shots")
    page.answer((1,))
    assert page.phase == Practising()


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
    user.drag(R1, BEHIND_R1)
    roll(user, 1, 6)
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
