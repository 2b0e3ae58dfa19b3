"""The files in tests/data, and documents made from plain dictionaries."""

import json
from pathlib import Path

import hulldown_scenarios
from hulldown_core.documents.reader import parse
from hulldown_core.simulation.batches import tallies

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def raw(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()]


def document(fields):
    return parse(json.dumps(fields).encode(), "test.json")


def written(folder, fields, name="file.json"):
    path = folder / name
    path.write_text(json.dumps(fields), "utf-8")
    return path


def platoon(*tanks, nation="usa", limit=500, **fields):
    """Each tank is its type followed by its cards."""
    entries = [{"id": f"t{n}", "type": kind, "cards": cards} for n, (kind, *cards) in enumerate(tanks, 1)]
    return {"format": "hulldown-platoon", "version": 1, "nation": nation, "limit": limit, "tanks": entries} | fields


def slab(name, west, south, east, north, **fields):
    """A rectangular piece of terrain, scenery or zone, by its edges."""
    x, y, dx, dy = (west + east) / 2, (south + north) / 2, (east - west) / 2, (north - south) / 2
    return {"id": name, "x": x, "y": y, "heading": 0, "outline": [[-dx, -dy], [dx, -dy], [dx, dy], [-dx, dy]]} | fields


def mirrored(mission, side):
    """skirmish.json with that side's platoon on both sides."""
    fields = raw("skirmish") | {"mission": {"type": mission}}
    own = fields["sides"][side]["platoon"]
    fields["sides"][1 - side]["platoon"] = own | {
        "tanks": [tank | {"id": f"{tank['id']}-twin"} for tank in own["tanks"]]
    }
    return document(fields)


def bundled_missions():
    """Every bundled scenario, and every mission of a bundled campaign."""
    found = {}
    for name in hulldown_scenarios.example_names():
        example = hulldown_scenarios.example(name)
        found |= (
            {name: example}
            if hasattr(example, "sides")
            else {m.id: m.scenario for m in getattr(example, "missions", ())}
        )
    return found


def tally_of(match, games, series, workers):
    return tallies([match], games, series, workers)[0]
