"""The `standings` command, as a script that runs a club would use it."""

import json

from tests.samples import DATA

CLUB = DATA / "faults" / "club-4-against-2.json"


def test_a_result_appended_for_a_listed_table_applies(hulldown, tmp_path):
    found = hulldown("standings", CLUB, "--json")
    assert (found["round"], found["over"], len(found["byes"])) == (3, False, 2)
    assert [(line["player"], line["points"], line["played"]) for line in found["standings"]] == [
        *[(name, 3, 1) for name in ("S1", "S2", "S3", "S4")],
        *[(name, 0, 2) for name in ("F1", "F2")],
    ]
    waiting, table = found["tables"]
    fields = json.loads(CLUB.read_bytes())
    seats = [{"player": player} for player in table["players"]]
    result = {"type": "result", "round": 3, "mission": table["mission"], "outcome": "blue", "seats": seats}
    fields["run"]["entries"].append(result)
    (tmp_path / "club.json").write_text(json.dumps(fields), "utf-8")
    assert hulldown("standings", tmp_path / "club.json", "--json")["tables"] == [waiting]


def test_people_get_the_tables_and_the_tie_breaks(hulldown):
    said = hulldown("standings", CLUB)
    assert "Table 2: S" in said and "With a bye: S" in said and "Ties go to most wins" in said
    assert "No run of this campaign" in hulldown("standings", "the-kitchen-wars")
    assert "needs a campaign" in hulldown("standings", "baker-platoon", status=2)
