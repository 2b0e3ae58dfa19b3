"""The records of play are written out by hand, so each field is held to copying, comparing and pickling."""

import pickle

import pytest

import hulldown_scenarios
from hulldown_core.geometry import Pose, Shape, box
from hulldown_core.match import Decision, Option, Roll
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.position import Laying, Shot, SkirmishChanges, Slot, TankChanges, Use
from hulldown_core.terrain import WRECK
from hulldown_core.text import msg
from tests.samples import document, raw

POSITION = position_of(document(raw("skirmish")), hulldown_scenarios.catalog())
TANK, OTHER = POSITION.tanks[:2]
CARDS = POSITION.deck[:1]
SQUARE = Shape(box(0, 0, 1, 1))

NEW_TANK = {
    "kit": OTHER.kit, "status": "left", "arrives": 1, "left_by": "road", "pose": Pose(1, 2), "hull": SQUARE,
    "damage": 2, "used": (Use("card", "effect", "turn"),), "dealt": 3, "kills": 4, "speed": 5, "moves": 6,
    "bogged": True, "new_criticals": CARDS, "turn_initiative": 7, "pivoted": True, "phase_initiative": 8,
    "shared_initiative": 9, "shot_at": (1,),
}  # fmt: skip
NEW_POSITION = {
    "tanks": (TANK,), "ground": POSITION.ground.plus(TANK.footprint), "deck": (), "discards": CARDS, "attacker": 1,
    "edges": ("north", "south"), "zones": (SQUARE,), "objectives": ("any",), "turn": 2, "phase": "command",
    "order": (Slot(0, 1),), "acting": 3, "shot": Shot(0, 2), "card_attack": 4, "laying": Laying("a", WRECK, 1.0),
    "victory_points": (1, 2), "achieved": frozenset({(0, 0)}), "last_eventful_turn": 5, "cards_used": frozenset("a"),
}  # fmt: skip


@pytest.mark.parametrize(
    ("record", "allowed", "new"), [(TANK, TankChanges, NEW_TANK), (POSITION, SkirmishChanges, NEW_POSITION)]
)
def test_a_change_sets_its_own_field_and_keeps_every_other(record, allowed, new):
    assert set(new) == set(allowed.__annotations__)
    for name, value in new.items():
        assert record.changed(**{name: value}).fields() == record.fields() | {name: value}
        assert record.changed(**{name: value}) != record
    assert record.changed(**new).changed().fields() == record.fields() | new


def test_values_are_equal_by_kind_and_fields_and_survive_pickling():
    assert Slot(1, 2) == Slot(1, 2) != Slot(1, 2, extra=True) and len({Slot(1, 2), Slot(1, 2)}) == 1
    assert Roll(0, 1, msg("{n}", n=1)) == Roll(0, 1, msg("{n}", n=1)) != Roll(0, 1, msg("{n}", n=2))
    assert repr(Slot(1, 2)) == "Slot(tank=1, initiative=2, extra=False)"
    for value in (POSITION, Decision(0, "role", msg("{n}", n=1), (Option("a", "A"),), "a", tank=3)):
        assert pickle.loads(pickle.dumps(value)) == value
