"""A price and a platoon's strength, from the command line and in the window."""

import pytest

from tests.app.user import CTRL, Key
from tests.samples import DATA

pytestmark = pytest.mark.slow


def test_price_gives_points_in_a_range_whatever_the_jobs(hulldown):
    command = ["price", DATA / "frozen" / "catalog-home-made.json", "--tank", "m10", "--games", 12, "--json"]
    found = hulldown(*command, "--jobs", 1)
    assert found["range"][0] <= found["points"] <= found["range"][1]
    assert found["games"] == 12
    assert found == hulldown(*command, "--jobs", 2)


def test_price_says_what_is_wrong_with_its_arguments(hulldown):
    assert "either --tank or --card" in hulldown("price", status=2)
    assert "either --tank or --card" in hulldown("price", "--tank", "m10", "--card", "boggs", status=2)
    assert "no tank “panter”. Did you mean panther" in hulldown("price", "--tank", "panter", status=2)
    assert "no card “m10”" in hulldown("price", "--card", "m10", status=2)


def test_lab_takes_a_platoon(hulldown, tmp_path):
    found = hulldown("lab", "baker-platoon", "--games", 8, "--jobs", 1, "--csv", tmp_path / "out.csv", "--json")
    assert found["games"] == 8
    assert found["wins"]["count"] == sum(rival["wins"]["count"] for rival in found["rivals"])
    assert all(45 <= rival["points"] <= 50 for rival in found["rivals"])
    assert found["rivals"][0]["name"] in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


def test_a_suggested_price_is_used_in_one_click_and_withdrawn_by_an_edit(user, monkeypatch):
    monkeypatch.setattr("hulldown_app.editors.catalog.price_advice.usual_jobs", lambda: 0)
    user.key(Key.Key_N, CTRL)
    user.page.catalog_list.list.setCurrentRow(0)
    user.press("New tank like this one…")
    dialog = user.top
    fields, advice = dialog.form.form.fields, dialog.form.advice
    fields["points"].setValue(999)
    user.press("Suggest a price")
    user.sees("So far")
    advice.job.cancel()
    user.press(f"Use {advice.price.points}")
    assert 10 < dialog.entry.points == advice.price.points < 60
    assert advice.isVisible()
    fields["attack"].stepUp()
    assert not advice.isVisible()
    dialog.done(0)


def test_a_platoon_has_a_balance_page(user, monkeypatch):
    monkeypatch.setattr("hulldown_app.lab.page.usual_jobs", lambda: 0)
    user.key(Key.Key_N, CTRL)
    user.press("Balance")
    user.sees("The platoon has no tank")
    user.page.games.display(4)
    user.page.file.edit("", user.design.changed(tanks=[{"id": "a", "type": "pershing"}]))
    user.press("Run again")
    user.qtbot.waitUntil(lambda: not user.page.job.busy, timeout=60_000)
    assert "From 4 games" in user.screen
    assert "It spends only 33 of its 50 points." in user.screen
    assert len(user.page.chart.bars) == 4
