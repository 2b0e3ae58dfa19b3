"""The `play` command, with a test's window in place of a new one."""

import json

import pytest

from hulldown_app.cli import play
from tests.samples import DATA, platoon, raw, written


@pytest.fixture
def played(hulldown, user, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(play, "launch", lambda then: then(user.window) or 0)
        hulldown("play", *arguments)
        assert user.window.workspace.stage == "play"
        return user.window.workspace.game_on_show

    return run


def test_a_person_has_the_first_side_and_bots_the_others(played):
    game = played("four-corners", "--bot", "expert", "--seed", 7)
    assert (game.bots, game.record.seed) == ({1: "expert", 2: "expert", 3: "expert"}, 7)


@pytest.mark.slow
def test_a_typed_list_is_tried_and_what_was_guessed_is_told(played, hulldown, tmp_path):
    (tmp_path / "list.txt").write_text("Panther\nPanzer IV\n", "utf-8")
    game = played(tmp_path / "list.txt")
    assert [entry.type for entry in game.scenario.platoons[0].tanks] == ["panther", "panzer-iv"]
    assert game.bots == {1: "standard"} and "taken to be Germany" in hulldown.err


@pytest.mark.slow
@pytest.mark.parametrize("name", ["skirmish-game-1", "flick-game-seats"])
def test_a_saved_game_goes_on_with_its_own_seats_if_it_has_any(played, name):
    path = DATA / "frozen" / f"{name}.json"
    fields = json.loads(path.read_bytes())
    seats = [seat.get("bot") for seat in fields["seats"].values()] if "seats" in fields else [None, "standard"]
    game = played(path)
    assert [game.bots.get(side) for side in (0, 1)] == seats and game.record.cursor >= len(fields["answers"])


@pytest.mark.slow
def test_an_illegal_mission_is_played_with_a_warning(played, hulldown, user, tmp_path):
    fields = raw("skirmish")
    fields["sides"][0]["platoon"]["limit"] = 10
    played(written(tmp_path, fields))
    assert "Not legal, but played as it is" in hulldown.err and "Not legal, but played as it is" in user.screen


def test_what_cannot_be_played_opens_no_window(hulldown, tmp_path, monkeypatch):
    monkeypatch.setattr(play, "launch", None)
    for catalog in (DATA / "tanks.csv", DATA / "frozen" / "catalog-1.json"):
        assert "needs a scenario, a platoon" in hulldown("play", catalog, status=2)
    assert "no such file" in hulldown("play", "nowhere", status=2)
    assert "“clever”" in hulldown("play", "four-corners", "--bot", "clever", status=2)
    hulldown("play", written(tmp_path, platoon()), status=1)
    assert "at least one tank" in hulldown.err
