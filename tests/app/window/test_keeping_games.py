"""Every way out of a game, and the way back."""

import json

import pytest
from PySide6.QtWidgets import QAbstractButton, QMessageBox

from hulldown_app.games.kept_games import MOST_GAMES, KeptGames
from hulldown_app.games.live_game import LiveGame
from hulldown_app.window import saving
from hulldown_core.documents import SavedGame
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import save
from tests.app.sandbox.test_flick import with_typed_dice
from tests.app.test_campaigns import running
from tests.app.user import CTRL, SHIFT, Key
from tests.app.window.windows import crash, reopen, start_again
from tests.core.random_play import random_game
from tests.core.skirmish.table import scenario, tank
from tests.samples import DATA, written

BUTTONS = QMessageBox.StandardButton


def mission(name="Ford"):
    return scenario(tank(speed=1)).changed(name=name)


def shoot(user):
    """Leaves the game waiting for dice to be typed."""
    user.press("Play")
    user.press("Type real dice")
    user.press("Shoot at b1")
    return game_of(user).saved()


def begin(user, name="Ford"):
    user.window.open_document(mission(name))
    return shoot(user)


def game_of(user):
    return user.window.workspace.game_on_show


def offered(user):
    user.window.tabs.setCurrentIndex(0)
    names = [button.accessibleName() for button in user.visible(QAbstractButton)]
    return [name.removeprefix("Continue ") for name in names if name.startswith("Continue ")]


def go_on(user):
    (name,) = offered(user)
    user.press(f"Continue {name}")
    return game_of(user)


def close_the_tab(user, folder):
    user.key(Key.Key_W, CTRL)
    return user


@pytest.mark.slow
@pytest.mark.parametrize("leave", [close_the_tab, reopen, crash])
def test_a_game_comes_back_with_its_seats_and_its_dice_still_to_type(user, tmp_path, leave):
    page = with_typed_dice(user)
    page.game.seat(1, "expert")
    user.press("Roll to shoot")
    before = page.game.saved()
    user = leave(user, tmp_path)
    game = go_on(user)
    assert game.saved() == before and user.sandbox.dice_field and user.sandbox.controls.typed_dice.isChecked()
    assert (game.bots, game.hands) == ({1: "expert"}, {0: "perfect", 1: "perfect"})


def new_game(user):
    user.press("New game")


def set_up_by_hand(user):
    user.press("Set up by hand…")
    user.drag((450, 400), (450, 750))
    user.press("Play from here")


def edit_the_scenario(user):
    user.press("Edit")
    user.fill(user.page.table.name, "Bridge")
    user.press("Play")
    user.press("Start again with the changes")


@pytest.mark.slow
@pytest.mark.parametrize("replace", [new_game, set_up_by_hand, edit_the_scenario])
def test_a_game_that_gives_way_to_another_is_one_click_away(user, replace):
    before = begin(user)
    replace(user)
    assert game_of(user).saved() != before and "kept on Home" in user.screen
    user.press("Go back to it")
    assert game_of(user).saved() == before and len(user.window.workspaces) == 1
    assert ("has been edited" in user.screen) == (replace is edit_the_scenario)


@pytest.mark.slow
def test_a_position_set_up_by_hand_is_kept_and_new_game_still_means_the_missions_own(user, tmp_path):
    user.window.open_path(written(tmp_path, mission().model_dump(mode="json", exclude_unset=True)))
    user.press("Play")
    set_up_by_hand(user)
    staged = game_of(user).saved()
    user = reopen(user, tmp_path)
    assert go_on(user).saved() == staged and user.window.workspace.file.path == tmp_path / "file.json"
    assert "has been edited" not in user.screen
    user.press("New game")
    assert game_of(user).scenario == user.design


@pytest.mark.slow
def test_home_lists_no_game_that_is_untouched_over_or_between_bots(user):
    user.window.open_document(mission())
    user.press("Play")
    user.press("New game")
    assert "kept on Home" not in user.screen
    user.window.open_path(DATA / "frozen" / "skirmish-game-1.json")
    user.window.opener.replay(load(DATA / "frozen" / "flick-game-1.json"))
    assert offered(user) == [] and "Clear the list" not in user.screen


@pytest.mark.slow
def test_a_game_leaves_home_when_it_ends(user):
    begin(user)
    game = game_of(user)
    assert offered(user) == ["Ford"]
    game.record = random_game(lambda _: game.scenario, 1)[1]
    user.window.autosave.check_files()
    assert offered(user) == []


@pytest.mark.slow
def test_opening_a_game_twice_goes_to_its_tab(user, tmp_path):
    begin(user)
    game = game_of(user)
    assert go_on(user) is game
    with user.answering(tmp_path / "game.json"):
        user.key(Key.Key_S, CTRL)
    user.window.open_path(tmp_path / "game.json")
    assert game_of(user) is game and len(user.window.workspaces) == 1


@pytest.mark.slow
def test_play_points_out_an_unfinished_game_of_the_same_mission(user, tmp_path):
    before = begin(user)
    user = reopen(user, tmp_path)
    user.window.open_document(mission("Another"))
    user.press("Play")
    assert "unfinished game" not in user.screen
    user.window.open_document(mission())
    user.press("Play")
    user.press("Continue it")
    assert game_of(user).saved() == before and len(user.window.workspaces) == 2


@pytest.mark.slow
def test_playing_a_continued_game_again_from_its_start_adds_nothing_to_home(user):
    begin(user)
    user.press("New game")
    user.press("Go back to it")
    game = game_of(user)
    game.record = random_game(lambda _: game.scenario, 1)[1]
    game.changed.emit()
    user.press("Play again")
    assert offered(user) == []


@pytest.mark.slow
def test_a_cut_off_game_opens_its_backup(user, tmp_path):
    before = begin(user)
    with user.answering(tmp_path / "game.json"):
        user.key(Key.Key_S, CTRL)
    user.fill(user.sandbox.dice_field, "1111")
    user.key(Key.Key_S, CTRL)
    user.key(Key.Key_W, CTRL)
    (tmp_path / "game.json").write_text('{"format": "hulldown-game"')
    user.window.open_path(tmp_path / "game.json")
    assert "This is its backup" in user.screen and game_of(user).saved() == before


@pytest.mark.slow
def test_save_saves_the_game_in_play_and_the_mission_in_edit(user, tmp_path):
    path = written(tmp_path, mission().model_dump(mode="json", exclude_unset=True))
    user.window.open_path(path)
    user.fill(user.page.table.name, "Bridge")
    shoot(user)
    with user.answering(tmp_path / "game.json"):
        user.key(Key.Key_S, CTRL)
    assert load(tmp_path / "game.json") == game_of(user).saved() and load(path).name == "Ford"
    user.fill(user.sandbox.dice_field, "1111")
    user.key(Key.Key_S, CTRL)
    assert load(tmp_path / "game.json").answers[-1].dice == (1, 1, 1, 1)
    user.press("Edit")
    user.key(Key.Key_S, CTRL)
    assert load(path).name == "Bridge" and offered(user) == []


@pytest.mark.slow
def test_a_new_game_is_never_saved_over_the_one_before(user, tmp_path):
    before = begin(user)
    with user.answering(tmp_path / "first.json"):
        user.key(Key.Key_S, CTRL | SHIFT)
    user.press("New game")
    with user.answering(tmp_path / "second.json"):
        user.key(Key.Key_S, CTRL)
    assert load(tmp_path / "first.json") == before != load(tmp_path / "second.json")


@pytest.mark.slow
def test_a_continued_game_asks_before_replacing_its_file_if_that_has_changed(user, tmp_path):
    begin(user)
    with user.answering(tmp_path / "game.json"):
        user.key(Key.Key_S, CTRL)
    user.fill(user.sandbox.dice_field, "1111")
    user = crash(user, tmp_path)
    theirs = (DATA / "frozen" / "flick-game-1.json").read_bytes()
    (tmp_path / "game.json").write_bytes(theirs)
    go_on(user)
    with user.answering(BUTTONS.Cancel):
        user.key(Key.Key_S, CTRL)
    assert (tmp_path / "game.json").read_bytes() == theirs


def fill_home(user, folder, count):
    begin(user, "Game 0")
    user.key(Key.Key_W, CTRL)
    kept = KeptGames(folder / "home" / "games")
    ((key, note),) = kept.notes().items()
    for number in range(1, count):
        kept.add(kept.load(key), note.changed(name=f"Game {number}", kept_at=note.kept_at + number / 1000))
    user.window.list_games()
    return kept


@pytest.mark.slow
def test_the_list_is_bounded_and_the_game_that_goes_can_still_be_saved(user, tmp_path):
    kept = fill_home(user, tmp_path, MOST_GAMES)
    begin(user)
    user.window.autosave.check_files()
    assert len(kept.notes()) == MOST_GAMES and "the oldest has gone: “Game 0”" in user.screen
    with user.answering(tmp_path / "old.json"):
        user.press("Save it…")
    assert load(tmp_path / "old.json").scenario.name == "Game 0"


@pytest.mark.slow
def test_the_list_shows_one_row_opens_out_and_is_cleared_only_if_the_user_confirms(user, tmp_path):
    fill_home(user, tmp_path, 5)
    assert offered(user) == ["Game 4", "Game 3", "Game 2"]
    user.press("Show all 5")
    with user.answering(BUTTONS.Ok):
        user.press("Forget this game")
    with user.answering(BUTTONS.Cancel):
        user.press("Clear the list…")
    assert offered(user) == ["Game 3", "Game 2", "Game 1", "Game 0"] and user.window.size().toTuple() == (1366, 730)
    with user.answering(BUTTONS.Ok):
        user.press("Clear the list…")
    assert offered(user) == [] and not list((tmp_path / "home" / "games").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["", "[]", '{"name": 1}', "[" * 100_000])
def test_a_damaged_note_is_passed_over_and_a_damaged_game_is_explained(user, tmp_path, damage):
    first, second = fill_home(user, tmp_path, 2).notes()
    (tmp_path / "home" / "games" / f"{first}.note").write_text(damage)
    (tmp_path / "home" / "games" / f"{second}.json").write_text(damage)
    user = reopen(user, tmp_path)
    assert offered(user) == ["Game 0"]
    user.press("Continue Game 0")
    assert "The game could not be opened" in user.screen


@pytest.mark.slow
def test_where_no_game_can_be_kept_the_user_is_told_and_asked(user, tmp_path):
    (tmp_path / "home").write_text("a file where the folder should be")
    before = begin(user)
    user.window.autosave.check_files()
    assert "cannot be kept" in user.screen
    with user.answering(BUTTONS.Cancel):
        user.key(Key.Key_W, CTRL)
    user.press("New game")
    with user.answering(tmp_path / "left.json"):
        user.press("Save it…")
    assert load(tmp_path / "left.json") == before


@pytest.mark.slow
def test_two_windows_that_play_on_from_one_game_both_keep_theirs(user, tmp_path):
    begin(user)
    user.window.autosave.check_files()
    first = game_of(user)
    other = start_again(user, tmp_path)
    go_on(other).answer((6, 6, 6, 6))
    first.answer((1, 1, 1, 1))
    assert other.window.close() and user.window.close()
    kept = KeptGames(tmp_path / "home" / "games")
    assert sorted(kept.load(key).answers[-1].dice for key in kept.notes()) == [(1, 1, 1, 1), (6, 6, 6, 6)]


def begin_a_battle(user):
    running(user)
    user.press("Play in the sandbox")
    user.press("Place it here")
    return game_of(user).saved()


def save_the_campaign(user, folder):
    user.press("← Campaign")
    with user.answering(folder / "war.json"):
        user.key(Key.Key_S, CTRL)


def leave_it(user, folder):
    user.press("← Campaign")
    user.press("Continue the battle")
    return user


def change_the_units(user, folder):
    user.window.prefer("unit", "in")
    return user


def reopen_from_home(user, folder):
    save_the_campaign(user, folder)
    user = reopen(user, folder)
    go_on(user)
    return user


def reopen_the_moved_file(user, folder):
    save_the_campaign(user, folder)
    user = reopen(user, folder)
    user.window.open_path((folder / "war.json").rename(folder / "moved.json"))
    user.press("Continue the battle")
    return user


def crash_unsaved(user, folder):
    user.window.workspace.file.edit("Rename", user.design.changed(name="Never saved"))
    user = crash(user, folder)
    go_on(user)
    return user


@pytest.mark.slow
@pytest.mark.parametrize("away", [leave_it, change_the_units, reopen_from_home, reopen_the_moved_file, crash_unsaved])
def test_a_campaign_keeps_its_battle_until_the_result_is_entered(user, tmp_path, away):
    before = begin_a_battle(user)
    user = away(user, tmp_path)
    game = game_of(user)
    assert game.saved() == before and "has been edited" not in user.screen and len(user.window.workspaces) == 1
    game.record = random_game(lambda _: game.scenario, 1)[1]
    game.changed.emit()
    assert go_on(user) is game
    user.press("Use this game's result")
    user.press("OK")
    assert len(user.design.run.entries) == 1 and offered(user) == []


@pytest.mark.slow
def test_a_copy_of_a_campaign_does_not_take_the_originals_battle(user, tmp_path):
    begin_a_battle(user)
    save_the_campaign(user, tmp_path)
    user.key(Key.Key_W, CTRL)
    (tmp_path / "copy.json").write_bytes((tmp_path / "war.json").read_bytes())
    user.window.open_path(tmp_path / "copy.json")
    assert user.button("Play in the sandbox") and len(offered(user)) == 1


def test_a_battle_whose_campaign_has_gone_goes_on_as_a_game(user):
    before = begin_a_battle(user)
    user.key(Key.Key_W, CTRL)
    assert go_on(user).saved() == before and "No campaign" in user.screen


def test_a_released_game_has_people_in_every_seat_and_the_sample_with_seats_has_its_own(qtbot):
    old = LiveGame.resumed(load(DATA / "frozen" / "flick-game-1.json"))
    new = LiveGame.resumed(load(DATA / "frozen" / "flick-game-seats.json"))
    assert (old.bots, old.hands, old.typed_dice) == ({}, {}, False)
    assert (new.bots, new.hands, new.typed_dice) == ({1: "expert"}, {0: "novice", 1: "perfect"}, True)


def test_a_seat_must_be_a_sides_but_may_name_a_bot_of_a_later_version(qtbot, tmp_path):
    fields = json.loads((DATA / "frozen" / "flick-game-1.json").read_bytes())
    side = fields["scenario"]["sides"][0]["id"]
    game = LiveGame.resumed(SavedGame.validated(fields | {"seats": {side: {"bot": "oracle", "hand": "robot"}}}))
    assert (game.bots, game.hand_of(0)) == ({0: "standard"}, "regular")
    with pytest.raises(FileError, match="no side “nobody”"):
        load(written(tmp_path, fields | {"seats": {"nobody": {}}}))


def test_a_game_is_never_saved_over_its_own_mission_and_keeps_any_other_file(user, tmp_path, monkeypatch):
    own, other = tmp_path / "mission.json", tmp_path / "other.json"
    for path in (own, other):
        save(mission(), path)
    user.window.open_path(own)
    shoot(user)
    answers = iter([other, own])
    monkeypatch.setattr(saving, "ask_where", lambda *_: next(answers))
    user.press("Save game…")
    assert isinstance(load(other), SavedGame) and load(tmp_path / "other.json.bak") == mission()
    user.press("Save game…")
    assert "would replace the file that is read" in user.top.text() and load(own) == mission()
    user.top.accept()
