"""`check` replays a saved game."""

import json

import pytest

from tests.samples import DATA, raw, written


def frozen(name):
    return json.loads((DATA / "frozen" / f"{name}-game-1.json").read_text("utf-8"))


def codes(report):
    return [issue["code"] for issue in report["issues"] if issue["severity"] == "error"]


@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_a_game_under_way_applies_whole(hulldown, tmp_path, name):
    game = frozen(name)
    (report,) = hulldown("check", written(tmp_path, game | {"answers": game["answers"][:5]}), "--json")
    assert report["legal"] and report["replay"] == {"answers": 5, "finished": False}


@pytest.mark.parametrize("name", ["skirmish", "flick"])
@pytest.mark.parametrize("wrong", [{"choice": "nonsense"}, {"dice": [7]}, {"pose": [-999, 0, 0]}])
def test_it_stops_at_an_answer_that_the_rules_refuse(hulldown, tmp_path, name, wrong):
    game = frozen(name)
    game["answers"][4] = wrong
    (report,) = hulldown("check", written(tmp_path, game), "--json", status=1)
    assert codes(report) == ["bad-answer"] and "answers[4]" in report["issues"][0]["message"]
    assert report["replay"] == {"answers": 4, "finished": False}


@pytest.mark.slow
def test_a_finished_game_takes_no_more_answers(hulldown, tmp_path):
    path = tmp_path / "game.json"
    hulldown("lab", DATA / "skirmish.json", "--games", 1, "--jobs", 1, "--replay", 1, "-o", path)
    game = json.loads(path.read_text("utf-8"))
    count = len(game["answers"])
    assert f"legal, {count} answers apply, the game is over" in hulldown("check", path)
    game["answers"].append({"choice": "stay"})
    (report,) = hulldown("check", written(tmp_path, game), "--json", status=1)
    assert codes(report) == ["bad-answer"] and report["replay"] == {"answers": count, "finished": True}


def test_a_game_that_the_window_cannot_replay_is_not_legal(hulldown):
    (report,) = hulldown("check", DATA / "faults" / "legal-but-unplayable-game.json", "--json", status=1)
    assert codes(report) == ["bad-answer"]


def test_a_game_that_cannot_start_applies_nothing(hulldown, tmp_path):
    game = frozen("flick") | {"scenario": raw("flick") | {"sides": raw("flick")["sides"][:1]}}
    (report,) = hulldown("check", written(tmp_path, game), "--json", status=1)
    assert "bad-answer" in codes(report) and report["replay"] == {"answers": 0, "finished": False}


def test_only_games_have_a_replay(hulldown):
    assert "replay" not in hulldown("check", DATA / "skirmish.json", "--json")[0]
