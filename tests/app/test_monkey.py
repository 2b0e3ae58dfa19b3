"""A monkey works every page of every kind of file. Nothing may raise, and all that it did can be undone and redone.

`HULLDOWN_MONKEY=100:7` takes about 100 steps on each page, with seed 7. An odd seed starts in Spanish and inches.
A case that is to take over five minutes needs `-o faulthandler_timeout=0`.
"""

import os

import pytest
from PySide6.QtWidgets import QDialog

import hulldown_scenarios
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import speak
from hulldown_app.window.workspace import Workspace
from hulldown_core.campaign.sign_up import Recruit, enrolled, samples_for
from hulldown_core.documents import Campaign
from hulldown_core.documents.reader import load
from hulldown_core.documents.writer import save
from tests.app.enclosure import Enclosure
from tests.app.monkey import Monkey

_steps, _, _seed = os.environ.get("HULLDOWN_MONKEY", "").partition(":")
STEPS, SEED = int(_steps or 8), int(_seed or 0)

CAMPAIGN_PAGES = {"DesignPage", "SignUpPage", "RunOverview", "CampaignLab"}
# For each kind of file, the pages that must be reached, and the examples that the seeds take in turn.
KINDS = {
    "platoon": ({"PlatoonEditor"}, ["baker-platoon", "kampfgruppe-luchs", "burya-company"]),
    "catalog": ({"CatalogEditor"}, ["catalog"]),
    "skirmish": (
        {"SkirmishEditor", "SkirmishSandbox", "MissionLab"},
        ["barkmanns-corner", "the-sawmill", "the-firing-range", "steel-in-the-wheat", "the-twin-silos"],
    ),
    "flick": ({"FlickEditor", "FlickSandbox", "MissionLab"}, ["breakfast-duel", "flags-at-teatime", "the-block-run"]),
    "skirmish-campaign": (CAMPAIGN_PAGES, ["the-road-to-vaudrey"]),
    "flick-campaign": (CAMPAIGN_PAGES, ["the-kitchen-wars"]),
}


class Tour:
    """Takes the monkey through the stages of one file, and brings it back whenever it strays."""

    def __init__(self, monkey):
        self.monkey = monkey
        self.window = monkey.window
        self.file = self.window.workspace.file

    @property
    def workspace(self):
        """It is made anew after a change of language, theme or units."""
        return next(workspace for workspace in self.window.workspaces if workspace.file is self.file)

    def go(self, stage):
        self.window.tabs.setCurrentWidget(self.workspace)
        self.workspace.go(stage)
        return self.workspace.pages[stage]

    def visit(self, stage, steps):
        self.monkey.trail.append(f"go to {stage}")
        page = self.go(stage)
        self.monkey.wait()
        self.monkey.wait()
        self.monkey.click_every_list(page)
        for step in range(1, steps + 1):
            self.monkey.step(self.go(stage))
            if step % 10 == 0:
                self.monkey.step(self.window)  # which has the menus and the tabs

    def visit_home(self):
        for _ in range(1 + STEPS // 20):
            self.window.tabs.setCurrentIndex(0)
            self.monkey.step(self.window.home_page)
            self.monkey.step(self.window)

    def start_a_run(self):
        """Unless the monkey has happened to."""
        campaign = self.file.design
        if campaign.run is None:
            recruits = [Recruit(side, side, *samples_for(campaign, side)) for side in campaign.faction_ids]
            self.file.edit("Start the run", enrolled(campaign, recruits))

    def visit_all(self):
        """Edits may leave a file unfit to play, so the later stages come both before and after them."""
        later = [stage for stage in self.workspace.buttons if stage != "edit"]
        if isinstance(self.file.design, Campaign):
            self.visit("play", STEPS)
            self.start_a_run()
        for stage in later:
            self.visit(stage, STEPS if stage == "play" else STEPS // 2)
        self.visit("edit", 2 * STEPS)
        for stage in later:
            self.visit(stage, STEPS // 4)
        self.visit_home()


def undo_and_redo_everything(tour, original):
    tour.go("edit")
    finish_typing()
    final, edits = tour.file.design, tour.file.history.index()
    tour.monkey.trail.append(f"undo and redo {edits} edits")
    for _ in range(edits):
        tour.workspace.undo()
    tour.monkey.wait()
    assert tour.file.design == original and not tour.file.history.canUndo()
    for _ in range(edits):
        tour.workspace.redo()
    tour.monkey.wait()
    assert tour.file.design == final


def short_catalog():
    """Its cards are quick to print."""
    catalog = hulldown_scenarios.catalog()
    return catalog.changed(tanks=catalog.tanks[::8], cards=catalog.cards[::16])


@pytest.fixture
def enclosure(qapp, monkeypatch, tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    for name in ("dog-company", "four-corners"):
        save(hulldown_scenarios.example(name), folder / f"{name}.json")
    (folder / "list.txt").write_text("Sherman\nPanther", "utf-8")
    enclosure = Enclosure(monkeypatch, folder, SEED)
    yield enclosure
    enclosure.watchdog.stop()
    speak("en", "cm")


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_monkey_breaks_nothing_and_all_it_did_can_be_undone(enclosure, user, monkeypatch, tmp_path, kind):
    pages, examples = KINDS[kind]
    name = examples[SEED % len(examples)]
    window = user.window
    if SEED % 2:
        window.preferences.unit = "in"
        window.prefer("language", "es")
    original = short_catalog() if name == "catalog" else hulldown_scenarios.example(name)
    window.open_document(original)
    monkey = Monkey(window, enclosure, f"{SEED}:{name}")
    tour = Tour(monkey)
    may_leave = Workspace.may_leave
    monkeypatch.setattr(Workspace, "may_leave", lambda tab: may_leave(tab) and tab.file is not tour.file)
    monkeypatch.setattr(QDialog, "exec", lambda dialog: monkey.work_in(dialog))

    try:
        tour.visit_all()
        undo_and_redo_everything(tour, original)
        save(tour.file.carrying(), tmp_path / "final.json")
        assert load(tmp_path / "final.json") == tour.file.carrying()
        assert monkey.reached >= pages | {"HomePage", "PrintPage"}
    except Exception as error:
        error.add_note("\n".join([f"HULLDOWN_MONKEY={STEPS}:{SEED}", *monkey.trail]))
        raise
