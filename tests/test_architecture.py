"""What keeps the source easy to change: names that differ, and each kind of thing in one table."""

import ast
import re
from collections import Counter
from typing import get_args

import pytest

from hulldown_core.documents.flick import ModeId
from hulldown_core.documents.scenario import GameId
from hulldown_core.documents.skirmish import MissionTypeId
from hulldown_core.flick import position as flick
from hulldown_core.flick.modes import MODES
from hulldown_core.games import GAMES
from hulldown_core.skirmish.keywords import KEYWORDS, Keyword
from hulldown_core.skirmish.mission_types import MISSION_TYPES
from hulldown_core.terrain import TERRAIN_KINDS
from tests.samples import ROOT

SOURCES = {file: file.read_text("utf-8") for file in ROOT.glob("*/hulldown_*/**/*.py")}
COUNTERPARTS = {"Tank", "Position", "RandomBot", "StandardBot", "ExpertBot"}
ASKS_WHICH_GAME = re.compile(
    r"isinstance\(.*\b((Skirmish|Flick)(Scenario|Side)|Position)\b"
    r"|case .*(Skirmish|Flick)Scenario\("
    r"|(==|!=|case) \"(skirmish|flick)\""
    r"|(is|is not|==|!=) (SKIRMISH|FLICK)\b"
)


def test_only_the_two_games_counterparts_share_a_class_name():
    names = Counter(name for source in SOURCES.values() for name in re.findall(r"(?m)^class (\w+)", source))
    assert {name for name, count in names.items() if count > 1} == COUNTERPARTS


@pytest.mark.slow
def test_every_public_class_says_what_it_is_for():
    silent = []
    for source in SOURCES.values():
        classes = [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
        silent += [node.name for node in classes if not node.name.startswith("_") and not ast.get_docstring(node)]
    assert silent == []


@pytest.mark.parametrize("kind", sorted({*TERRAIN_KINDS, *MISSION_TYPES, *MODES}))
def test_a_kind_of_terrain_or_mission_is_spelt_in_at_most_three_files(kind):
    files = [file.name for file, source in SOURCES.items() if f'"{kind}"' in source]
    # Each game has a "custom" of its own.
    assert 1 <= len(files) <= (4 if kind == "custom" else 3), files


def test_few_files_ask_which_game_they_have():
    files = [file.name for file, source in SOURCES.items() if ASKS_WHICH_GAME.search(source)]
    assert 1 <= len(files) <= 25, files


@pytest.mark.parametrize(
    ("ids", "table"), [(MissionTypeId, MISSION_TYPES), (ModeId, MODES), (GameId, GAMES), (Keyword, KEYWORDS)]
)
def test_whatever_a_file_may_name_has_its_row(ids, table):
    assert set(get_args(ids)) == set(table)


def test_flick_play_changes_only_fields_that_exist():
    assert set(flick.FlickChanges.__annotations__) <= set(flick.Position._fields)
