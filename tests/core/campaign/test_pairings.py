"""Who plays whom. Players are named a0, a1… for Us, and b0, b1… for Them."""

from collections import Counter
from random import Random

import pytest

from hulldown_core.campaign.attendance import attendance, with_attendance
from hulldown_core.campaign.history import history, spliced
from hulldown_core.campaign.matching import Meetings, best_tables
from hulldown_core.campaign.pairings import pairings, round_tables, sitting_out
from hulldown_core.campaign.round_plans import paired_again, stored, swapped
from hulldown_core.campaign.sign_up import Recruit, enrolled
from hulldown_core.documents.reader import load
from hulldown_core.lab.snapshots import RunSnapshot
from hulldown_core.text import UserError
from tests.core.campaign.samples import CATALOG, fields, onward, result, run
from tests.samples import DATA

END = slice(9999, 9999)


def ladder(ours, theirs):
    players = [{"id": f"a{n}", "name": f"A{n}", "faction": "us"} for n in range(ours)]
    players += [{"id": f"b{n}", "name": f"B{n}", "faction": "them"} for n in range(theirs)]
    return run(fields(onward("a", "a", "flick"), game="flick"), players=players)


def edit(past, campaign, store=True):
    """As the window makes it; or, if not stored, as a script does."""
    future = history(stored(past, campaign, CATALOG) if store else campaign, CATALOG, past)
    assert not any(step.objection for step in future.steps)
    return future


def play(past, table, store=True):
    entry = result(past.now.round, past.now.mission.id, "draw", **{player: {} for player in table})
    return edit(past, spliced(past.now.campaign, END, entry), store)


def play_round(past, store=True):
    for table in pairings(past.now):
        past = play(past, table, store)
    return past


def mark(past, player, wanted):
    return edit(past, with_attendance(past.now.campaign, player, past.now.round, wanted))


@pytest.mark.parametrize("store", [True, False])
@pytest.mark.parametrize(("ours", "theirs"), [(4, 2), (2, 4), (3, 3), (4, 3), (5, 3), (6, 4), (3, 1)])
def test_all_pairs_meet_before_any_meets_twice_and_byes_are_shared(ours, theirs, store):
    past = ladder(ours, theirs)
    chance = Random(ours)
    met, byes = Counter(), Counter(dict.fromkeys(max(past.now.players_by_faction().values(), key=len), 0))
    for _ in range(max(ours, theirs)):
        byes.update(sitting_out(past.now))
        listed = pairings(past.now)
        while listed:
            assert pairings(past.now) == listed  # a result leaves the other tables as they were announced
            table = listed.pop(chance.randrange(len(listed)) if store else 0)
            met[table] += 1
            past = play(past, table, store)
        assert max(byes.values()) - min(byes.values()) <= 1
    assert len(met) == ours * theirs and set(met.values()) == {1}


def test_four_against_two_do_not_repeat_their_first_round():
    past = history(load(DATA / "faults" / "club-4-against-2.json"), CATALOG)
    unmet = {("S1", "F2"), ("S2", "F1"), ("S3", "F1"), ("S4", "F2")}
    assert len(unmet.intersection(pairings(past.now))) == 2


def test_a_round_that_the_first_release_began_keeps_its_tables():
    past = history(load(DATA / "frozen" / "campaign-round-begun.json"), CATALOG)
    assert pairings(past.now) == [("a0", "b1"), ("a2", "b0")]  # as that release lists them
    past = play(past, ("a0", "b1"))
    assert pairings(past.now) == [("a2", "b0")] and len(past.now.campaign.run.rounds) == 5


@pytest.mark.parametrize(
    ("name", "number", "listed"), [("campaign-club-1", 5, [(2, 6), (4, 8)]), ("campaign-club-2", 5, [(8, 7), (9, 5)])]
)
def test_a_club_as_each_release_saved_it_finishes_its_round_at_the_tables_that_it_listed(name, number, listed):
    past = history(load(DATA / "frozen" / f"{name}.json"), CATALOG)
    first, last = (tuple(f"player-{n}" for n in table) for table in listed)
    assert past.now.round == number and pairings(past.now) == [first, last]
    assert pairings(play(past, last).now) == [first] and play_round(past).now.round == number + 1


def test_four_factions_each_have_a_seat_at_every_table():
    benches = [["a0", "a1", "a2"], ["b0", "b1"], ["c0", "c1"], ["d0", "d1"]]
    meetings = Meetings.none()
    meetings.add_round(1, benches, [("a0", "b0", "c0", "d0"), ("a1", "b1", "c1", "d1")])
    tables = best_tables(benches, meetings)
    assert [[player[0] for player in table] for table in tables] == [list("abcd")] * 2
    assert len({*tables[0], *tables[1]}) == 8 and "a2" in {*tables[0], *tables[1]}


def test_an_absent_players_place_goes_to_whoever_had_the_bye_and_other_tables_stay():
    past = mark(ladder(4, 3), "a1", "away")
    assert pairings(past.now) == [("a0", "b0"), ("a3", "b1"), ("a2", "b2")]
    past = play_round(past)
    assert attendance(past.now.rosters["a1"].player, 2) == "here" and "a1" not in sitting_out(past.now)


def test_a_round_ends_when_the_last_tables_player_goes_home():
    past = mark(play(ladder(2, 2), ("a0", "b0")), "b1", "away")
    assert past.now.round == 2 and past.now.rosters["a1"].record.games == 0


def test_one_who_drops_out_is_not_paired_and_may_come_back():
    past = play_round(mark(play_round(ladder(2, 2)), "b1", "left"))
    assert past.now.round == 3 and len(pairings(past.now)) == 1
    past = mark(past, "b1", "here")
    assert past.now.round == 3 and len(pairings(past.now)) == 2 and past.now.rosters["b1"].player.absent == (2,)


def test_a_late_joiner_plays_on_the_first_night():
    past = play_round(play_round(play_round(ladder(3, 2))))
    past = edit(past, enrolled(past.now.campaign, [Recruit("Cy", "us")], joining=4))
    assert "player-1" not in sitting_out(past.now) and past.now.round == 4


def test_tables_changed_by_hand_are_stored_and_outlast_a_correction_and_an_absence():
    past = play_round(ladder(3, 3))
    past = edit(past, swapped(past.now, "b1", "b0"))
    chosen = [("a0", "b0"), ("a1", "b2"), ("a2", "b1")]
    assert pairings(past.now) == chosen
    first = past.steps[0].entry.changed(outcome="us")
    past = edit(past, spliced(past.now.campaign, slice(0, 1), first))
    assert pairings(history(past.now.campaign, CATALOG).now) == chosen
    assert pairings(mark(past, "a2", "away").now) == chosen[:2]
    assert ("a0", "b0") not in pairings(edit(past, paired_again(past.now)).now)
    with pytest.raises(UserError, match="already played"):
        swapped(play(past, chosen[0]).now, "a0", "a1")


def test_a_result_that_is_taken_out_brings_its_table_back():
    past = play_round(ladder(3, 3))
    past = edit(past, spliced(past.now.campaign, slice(1, 2)))
    assert [(table.number, table.players) for table in round_tables(past.now) if not table.result] == [
        (2, ("a1", "b1"))
    ]


def test_a_game_between_other_players_leaves_their_partners_to_meet():
    past = play(edit(ladder(3, 3), ladder(3, 3).now.campaign), ("a0", "b1"))
    assert sorted(pairings(past.now)) == [("a1", "b0"), ("a2", "b2")]


@pytest.mark.parametrize("tables", [[["a0", "ghost"]], [["a0", "a1"]], [["b1", "a0"], ["a0", "b0"]], [[]], []])
def test_stored_tables_that_make_no_sense_still_seat_everyone_once(tables):
    campaign = ladder(2, 2).now.campaign
    campaign = campaign.changed(run=campaign.run.changed(rounds=[{"round": 1, "tables": tables}]))
    listed = pairings(history(campaign, CATALOG).now)
    assert sorted(player for table in listed for player in table) == ["a0", "a1", "b0", "b1"]


def test_the_labs_bots_miss_no_round_that_their_players_will():
    past = ladder(1, 1)
    now = history(with_attendance(past.now.campaign, "a0", 2, "left"), CATALOG).now
    resumed = RunSnapshot.of(now, ["a0", "b0"]).resumed(now.campaign.changed(run=None), CATALOG)
    assert pairings(resumed._replace(round=2)) == [("a0", "b0")]
