import threading

import pytest

import hulldown_scenarios
from hulldown_app.sandbox import bot_turns
from hulldown_core.match import End, Flick
from hulldown_core.skirmish.pointer_help import objection


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(bot_turns, "PAUSE_MS", 0)


def play(user, name, **seats):
    user.window.open_document(hulldown_scenarios.example(name))
    user.press("Play")
    user.sandbox.game.restart(user.sandbox.game.scenario, 5)
    user.seat([seats.get(side.label["en"], "A person") for side in user.design.sides])
    return user.sandbox.game


@pytest.mark.slow
def test_a_bot_takes_its_seat_and_stepping_back_skips_its_moves(user):
    game = play(user, "barkmanns-corner", Americans="Standard bot")
    user.sees("Deploy Panther 424")
    deployed = game.record.cursor
    user.press("Place it here")
    user.sees("Panther 424: move 1 of 2")
    assert game.record.cursor > deployed + 2
    answers = list(game.record.answers)
    user.press("Step back")
    user.qtbot.wait(50)
    assert game.record.cursor == deployed and game.record.answers == answers


@pytest.mark.parametrize(
    ("name", "sides"), [("barkmanns-corner", ("Germans", "Americans")), ("breakfast-duel", ("Red", "Blue"))]
)
@pytest.mark.slow
def test_two_bots_play_to_the_end(user, name, sides):
    game = play(user, name, **dict(zip(sides, ("Standard bot", "Random bot"), strict=True)))

    def over():
        if name == "breakfast-duel" and user.sandbox.replay.showing:
            user.press("Skip")
        return isinstance(game.prompt, End)

    user.qtbot.waitUntil(over, timeout=60_000)
    user.sees("Game over")
    assert game.prompt.winners == (0,)


@pytest.mark.slow
def test_a_bot_thinks_off_the_windows_thread_and_a_person_can_take_over(user, monkeypatch):
    threads, release = [], threading.Event()

    def slow(state):
        threads.append(threading.current_thread())
        release.wait(10)
        return state.prompt.default

    monkeypatch.setattr(bot_turns.BotPlayer, "seated", lambda *_: slow)
    game = play(user, "barkmanns-corner", Americans="Expert bot", Germans="Expert bot")
    cursor = game.record.cursor
    user.qtbot.waitUntil(lambda: bool(threads))
    user.sees("Expert bot: thinking…")
    user.press("Take over this seat")
    release.set()
    user.qtbot.wait(80)
    assert threads[0] is not threading.main_thread() and game.record.cursor == cursor and "Deploy Able 1" in user.screen


@pytest.mark.slow
def test_a_hint_is_shown_on_the_table_and_left_for_the_person_to_take(user):
    game = play(user, "barkmanns-corner")
    state, default = game.record.state, user.sandbox.move_tool.ghost
    user.press("Hint")
    user.qtbot.waitUntil(lambda: "Hint: Put it" in user.screen, timeout=60_000)
    ghost = user.sandbox.move_tool.ghost
    assert game.record.state is state and ghost != default and objection(state.position, state.prompt, ghost) is None
    user.press("Place it here")
    assert "Hint:" not in user.screen


@pytest.mark.slow
def test_hints_in_the_flick_game_choose_a_target_and_then_aim(user):
    game = play(user, "the-firing-range")
    for _ in range(20):
        user.press("Hint")
        user.qtbot.waitUntil(lambda: "Hint: " in user.screen, timeout=60_000)
        if isinstance(game.prompt, Flick):
            break
        user.sandbox.card.take_default()
    assert "Hint: Flick as it is now aimed" in user.screen and user.sandbox.aim_card.plan.aim.speed == 4000
