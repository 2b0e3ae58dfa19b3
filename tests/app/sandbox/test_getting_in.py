"""From Home to a game, what it tells on the way, and its end."""

import pytest
from PySide6.QtWidgets import QLabel

import hulldown_scenarios
from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox import bot_turns
from hulldown_app.sandbox.sheet_viewer import SheetViewer
from tests.app.user import Key
from tests.core.skirmish.table import piece, scenario, tank
from tests.samples import document, platoon

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(bot_turns, "PAUSE_MS", 0)


def sit_down(user, mission):
    """With a person at each side."""
    user.window.opener.open_game(LiveGame(mission, seed=1))
    return user.sandbox.game


@pytest.mark.parametrize("tile", ["Play against the computer", "Flick against the computer"])
def test_one_click_on_home_starts_a_game_and_tells_how_to_win(user, tile):
    user.press(tile)
    assert user.sandbox.game.bots == {1: "standard"}
    assert all(words in user.screen for words in ("How it is won", "(you)", "every enemy tank"))


def test_the_briefing_gives_way_at_the_first_move_and_the_goal_stays(user):
    sit_down(user, scenario(briefing="Hold the <b>ford</b>.", mission={"type": "annihilation", "turn_limit": 4}))
    assert "Hold the <b>ford</b>." in user.screen
    user.press("Hold fire")
    assert "ford" not in user.screen and "4 turns left" in user.screen and "Destroy every enemy tank" in user.screen
    user.press("Briefing")
    assert "ford" in user.screen


@pytest.mark.parametrize("link", ["Mission sheet", "Rules"])
def test_the_sheets_open_beside_the_game(user, link):
    sit_down(user, hulldown_scenarios.example("breakfast-duel"))
    user.press(link)
    viewer = user.window.findChild(SheetViewer)
    user.qtbot.waitUntil(lambda: viewer.pages.count() > 0, timeout=20_000)
    assert not viewer.isModal() and any(page.pixmap().width() > 800 for page in viewer.findChildren(QLabel))


def test_terrain_and_the_choice_of_role_explain_themselves(user):
    mission = scenario(tank(at=None), tank(at=None), [piece("woods", 400, 400, 600, 600)], "movement")
    sit_down(user, mission.changed(sides=[side.changed(role=None, edge=None) for side in mission.sides]))
    assert "On equal initiative, your tanks move later" in user.screen and "You pick your edge" in user.screen
    assert user.sandbox.tips.text_at((500, 500)).startswith("Woods. ") and not user.sandbox.tips.text_at((50, 450))


def test_a_platoon_is_tried_in_a_tab_of_its_own(user):
    user.window.open_document(document(platoon(["sherman-75"], ["m10"])))
    user.press("Try this list")
    game = user.sandbox.game
    assert [entry.type for entry in game.scenario.platoons[0].tanks] == ["sherman-75", "m10"]
    assert game.bots == {1: "standard"} and len(user.window.workspaces) == 2


@pytest.mark.parametrize("pressed", ["Hint", "Save game…", "Briefing"])
def test_enter_takes_the_marked_choice_whatever_was_clicked_last(user, tmp_path, pressed):
    game = sit_down(user, scenario())
    if pressed == "Save game…":
        with user.answering(tmp_path / "game.json"):
            user.press(pressed)
    else:
        user.press(pressed)
    default, asked_at = game.prompt.default, game.record.cursor
    user.key(Key.Key_Return)
    assert game.record.answers[asked_at] == default


def test_a_game_ends_with_a_summary_and_sides_can_be_changed(user):
    game = sit_down(user, scenario(tank(attack=12), tank(hull=1, defence=0, attack=1)))
    user.seat(["A person", "Random bot"])
    user.take_defaults_until(lambda: game.bots_turn or game.over)
    user.sees("Game over")
    assert all(words in user.screen for words in ("You win!", "It took 1 turn.", "0/1", "1/1", "Best shot: ▲ r1"))
    user.press("Change sides and play again")
    assert game.bots == {0: "random"} and not game.over
