"""Finding the players' messages, whatever a chat has done to them."""

import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hulldown_core.chat.exported_chats import chat_in
from hulldown_core.chat.letters import letters_in
from hulldown_core.documents.reader import FileError
from hulldown_core.text import render
from tests.core.chat.messages import SHAPES, accepted, buys, club, inbox, message

PAST = club()
REFIT = buys(PAST, "Old Reformer = M10 + Tool Kit", "cy")
RESULT = message(PAST, "result", "ana bo", "Victory: Them", "Ana · Tank 2 · lost", "Bo · Tank 1 · damage 2 · kills 1")
CHATTER = ["Who has the dice?", "Hulldown is down • Ref 1 - 2", "8:30 then: • me"]


def assert_both_apply(chat):
    ana, bo, cy, _ = accepted(PAST, chat).now.rosters.values()
    bought = cy.tanks[-1]
    assert (bought.name.replace(" ", ""), bought.type, bought.cards) == ("OldReformer", "m10", ("tool-kit",))
    assert (len(ana.tanks), bo.damage, bo.points) == (1, {"t1": 2}, 3)


@pytest.mark.parametrize("shape", SHAPES)
def test_messages_are_read_in_each_programs_shape_and_known_again_in_it(shape):
    chat = SHAPES[shape]([CHATTER[0], REFIT, CHATTER[1], RESULT, CHATTER[2]])
    assert [(ruling.status, ruling.letter.copies) for ruling in inbox(PAST, chat).rulings] == [("ready", 1)] * 2
    assert_both_apply(chat)
    again = inbox(accepted(PAST, REFIT, RESULT), chat).rulings
    assert [render(ruling.reasons[0], "en") for ruling in again] == ["It has been accepted already."] * 2


@settings(max_examples=40)
@given(st.integers(3, 80), st.sampled_from(["", "> ", ">>> ", "| ", "    "]), st.sampled_from(["\n", "\r\n"]))
def test_a_line_may_be_broken_anywhere_and_quoted(width, quote, ending):
    lines = f"{REFIT}\n{RESULT}".splitlines()
    pieces = [line[start : start + width] for line in lines for start in range(0, len(line), width)]
    assert_both_apply(ending.join(quote + piece for piece in pieces))


@settings(max_examples=60)
@given(st.integers(0, len(RESULT) - 1), st.sampled_from(["", "…", "... Read more"]))
def test_a_message_that_is_cut_short_is_never_applied(length, mark):
    assert not inbox(PAST, RESULT[:length] + mark, "see you all at the club").accepted


@pytest.mark.parametrize("excerpt", [RESULT[:44] + "…", RESULT.replace("\n", " ")[:80] + "...", RESULT.split("\n")[0]])
def test_a_replys_excerpt_is_passed_over_and_a_whole_quotation_counts_once(excerpt):
    (ruling,) = inbox(PAST, RESULT, f"↪ {excerpt}", "Well played", SHAPES["quoted twice"]([RESULT])).rulings
    assert ruling.accepted and [render(remark, "en") for remark in ruling.remarks] == [
        "The chat has it 2 times, and it counts once."
    ]
    (alone,) = inbox(PAST, excerpt).rulings
    assert alone.status == "refused" and "cut short" in render(alone.reasons[0], "en")


def test_a_call_sign_is_not_taken_for_the_reference():
    past = accepted(PAST, buys(PAST, "Un-Reforming-Sinner = M10"))
    assert past.now.rosters["ana"].tanks[-1].name == "Un-Reforming-Sinner"


@settings(max_examples=150)
@given(
    st.sampled_from([REFIT, RESULT]),
    st.integers(0, 200),
    st.integers(0, 12),
    st.text("•·=+-0129 ²٣\nabé\0", max_size=9),
)
def test_a_damaged_message_gets_a_reason_or_shows_what_it_would_change(text, start, length, typed):
    box = inbox(PAST, text[:start] + typed + text[start + length :])
    assert all(ruling.changes or ruling.reasons for ruling in box.rulings)
    assert len(box.campaign.run.entries) == len(box.accepted)


def test_an_exported_chat_is_read_from_its_archive_or_in_utf_16(tmp_path):
    with zipfile.ZipFile(tmp_path / "WhatsApp Chat.zip", "w") as archive:
        archive.writestr("_chat.txt", SHAPES["whatsapp on an iphone"]([REFIT, RESULT]))
        archive.writestr("IMG-1.jpg", b"\xff\xd8")
    (tmp_path / "chat.txt").write_text(f"{REFIT}\n{RESULT}", "utf-16")
    for file in tmp_path.iterdir():
        assert [letter.kind for letter in letters_in(chat_in(file))] == ["refit", "result"]
    (tmp_path / "broken.zip").write_bytes(b"PK\x03\x04 and no more")
    with pytest.raises(FileError, match=r"broken\.zip"):
        chat_in(tmp_path / "broken.zip")
