"""Sharing the page for phones from the window, and accepting what the players send back."""

import pytest

from tests.app.test_club_night import drop, paste
from tests.core.chat.messages import SHAPES, buys, club, message

pytestmark = pytest.mark.slow

PAST = club()
WON = message(PAST, "result", "ana bo", "Victory: Us", stamp=5)
LOST = message(PAST, "result", "ana bo", "Victory: Them", stamp=6)
CHAT = SHAPES["whatsapp on android"]([buys(PAST, "<b>Fury</b> = M10", "cy"), "Dice, anyone?", WON, LOST])


def test_a_pasted_chat_is_ruled_on_and_accepted_as_one_step_and_only_once(user):
    user.window.open_document(PAST.now.campaign)
    paste(user, CHAT)
    assert "Buys <b>Fury</b> (M10)." in user.screen and user.screen.count("In conflict") == 2
    user.click_on(user.top.cards.reveal(2).accept)
    user.press("Accept 2 messages")
    refit, game = user.design.run.entries
    assert (refit.player, game.outcome, user.window.tabs.count()) == ("cy", "them", 2)
    user.press("Players' messages…")
    assert user.screen.count("It has been accepted already.") == 2
    assert not user.button("Accept 0 messages").isEnabled()
    user.press("Cancel")
    user.press("Undo")
    assert not (user.design.run.entries or user.design.run.messages)


def test_an_exported_chat_may_be_dropped_on_the_window(user, tmp_path):
    user.window.open_document(PAST.now.campaign)
    (tmp_path / "result.json").write_text(SHAPES["telegram json"]([WON]), "utf-8")
    drop(user.window, tmp_path / "result.json")
    user.press("Accept 1 message")
    assert [entry.outcome for entry in user.design.run.entries] == ["us"]


def test_a_run_shares_its_page(user):
    user.window.open_document(PAST.now.campaign)
    user.press("Page for phones…")
    user.qtbot.waitUntil(lambda: user.top.exported is not None, timeout=30_000)
    assert "Tonight's tables" in user.top.text.toPlainText() and b"Ridge" in user.top.exported.files[0]
