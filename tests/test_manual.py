import json
import re
import shlex
import shutil

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.cli.commands import app
from hulldown_app.dialogs.manual import PAGES, PAGES_FOR_CONTRIBUTORS, Manual, anchor_of, page_file
from hulldown_app.window.help_topics import TOPICS
from hulldown_core.campaign.checks import check
from hulldown_core.text import LANGUAGES, msg, render
from tests.app.conftest import hulldown, user  # noqa: F401
from tests.app.user import Key
from tests.club_walkthrough import club_of_seven
from tests.phone.browser import CHROMIUM, DRIVER, Phone
from tests.reading_pdfs import text_of
from tests.samples import DATA, ROOT
from tests.walkthroughs import first_campaign, first_tank

SPANISH = ROOT / "core" / "hulldown_core" / "text" / "es"
FILES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(ROOT).as_posix())


def commands(file):
    blocks = re.findall(r"```sh\n(.*?)```", file.read_text("utf-8"), re.DOTALL)
    lines = [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]
    assert all(line[:2] == ["python3", "run.py"] for line in lines)
    # Opening the window, testing and bundling are what .ci/run does.
    return [line[2:] for line in lines if line[2:] not in ([], ["test"], ["bundle"])]


@pytest.mark.slow
@pytest.mark.parametrize("file", [f for f in FILES if commands(f)], ids=lambda file: file.relative_to(ROOT).as_posix())
def test_its_commands_run(file, hulldown, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(shutil.copytree(DATA, tmp_path / "here"))
    for arguments in commands(file):
        short = {"simulate", "lab", "balance", "suggest"} & set(arguments)
        assert hulldown(*arguments, *(["--games", 4, "--jobs", 1] if short else []))


@each_page
def test_its_links_lead_somewhere_that_help_can_follow(file):
    for link in re.findall(r"]\((?!https:)([^)]+)\)", file.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = (file.parent / name).resolve() if name else file
        assert target.is_file() and (file.name == "README.md" or target.is_relative_to(ROOT / "docs")), link
        assert not anchor or anchor in map(anchor_of, re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))), link


def test_every_page_is_listed_and_every_command_described():
    names = sorted(PAGES + PAGES_FOR_CONTRIBUTORS)
    assert names == sorted(file.stem for file in (ROOT / "docs").glob("*.md"))
    assert all(f"(docs/{name}.md)" in FILES[0].read_text("utf-8") for name in names)
    reference = (ROOT / "docs" / "files.md").read_text("utf-8")
    assert all(f"| `{command.name or command.callback.__name__}" in reference for command in app.registered_commands)


@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_the_spanish_rules_have_the_same_numbers_and_marks(name):
    def rules(folder):
        rows = re.findall(r"(?m)^\| (\d+\.\d+) \|(.*)", (folder / f"{name}.md").read_text("utf-8"))
        return {n: (re.findall(r"\d+", words), re.findall(r"\b[SCR]\b(?=[,)])", words)) for n, words in rows}

    assert rules(ROOT / "docs" / "es") == rules(ROOT / "docs") != {}


@pytest.mark.slow
def test_help_opens_the_page_for_the_work_in_hand_in_the_windows_language(user):  # noqa: F811
    user.window.prefer("language", "es")
    user.press("Nuevo pelotón")
    user.key(Key.Key_F1)
    manual = user.top
    assert manual.page.toPlainText().startswith("Montar un pelotón")
    assert manual.page.verticalScrollBar().value() == 0
    manual.follow(QUrl("files.md#límites"))
    assert manual.contents.currentItem().text() == "Archivos y comandos" and manual.page.verticalScrollBar().value() > 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_help_topic_names_a_widget_and_a_heading_that_exist(language):
    source = "".join(file.read_text("utf-8") for file in (ROOT / "app").rglob("*.py"))
    for widget, (page, anchors) in TOPICS.items():
        headings = re.findall(r"(?m)^#+ (.*)", page_file(page, language).read_text("utf-8"))
        assert f"class {widget}(" in source
        assert not anchors or set(anchors) & set(map(anchor_of, headings)), (page, anchors)


@pytest.mark.slow
def test_help_opens_at_the_heading_for_what_is_in_view_also_in_a_dialog(user):  # noqa: F811
    def top_line_after_f1():
        user.key(Key.Key_F1)
        (manual,) = [manual for manual in user.window.findChildren(Manual) if manual.isVisible()]
        line = manual.page.cursorForPosition(QPoint(30, 12)).block().text()
        manual.close()
        return line

    user.window.open_document(hulldown_scenarios.example("breakfast-duel"))
    assert top_line_after_f1() == "Tables"
    user.press("Play")
    assert top_line_after_f1() == "The flick game"
    user.window.calculate_odds()
    user.qtbot.waitUntil(lambda: user.top.isActiveWindow())
    assert top_line_after_f1() == "The skirmish game"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["first-tank", "first-campaign", "club", "phones"])
def test_a_walkthrough_uses_the_windows_own_words(name, language):
    templates = {key for page in SPANISH.glob("*.json") for key in json.loads(page.read_text("utf-8"))}
    known = {render(msg(template), language).replace("&", "") for template in templates if "{" not in template}
    known |= {"+", "OK", "Aceptar", render(msg("Add {n:a bridge|bridges}", n=1), language)}
    text = " ".join(page_file(name, language).read_text("utf-8").split())
    assert set(re.findall(r"\*\*(.+?)\*\*", text)) - known == set()


@pytest.mark.slow
def test_the_walkthroughs_lead_to_a_printed_tank_and_a_legal_campaign(user):  # noqa: F811
    pictures = [name for name, _ in first_tank(user)]
    assert "kv-1s" in text_of(user.page.pack.pdf).lower() and user.design.points(user.design.catalog) == 27
    user.window.tabs.setCurrentIndex(0)
    pictures += [name for name, _ in first_campaign(user)]
    bridge, hill, last = user.design.missions
    assert check(user.design, hulldown_scenarios.catalog()) == [] and bridge.scenario.sides[1].reserves
    assert [bridge.link(outcome).to for outcome in user.design.faction_ids] == [last.id, hill.id]
    assert [kind.look for kind in user.design.catalog.terrain] == ["smoke"]
    pages = "".join(page_file(name, "en").read_text("utf-8") for name in ("first-tank", "first-campaign"))
    assert pictures == re.findall(r"pictures/(.+)\.png", pages)


@pytest.mark.slow
@pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")
def test_the_club_of_seven_plays_three_rounds_as_the_manual_tells(user, tmp_path):  # noqa: F811
    phone = Phone()
    with phone.driver:
        pictures = [name for name, _ in club_of_seven(user, phone, tmp_path)]
    assert pictures == re.findall(r"pictures/(.+)\.png", page_file("club", "en").read_text("utf-8"))
    past = user.page.past
    assert past.now.round == 4 and not any(step.objection for step in past.steps)
    assert len({frozenset(result.players) for result in past.now.all_results}) == 9
    assert [tank.type for tank in past.now.rosters["player-6"].tanks] == ["panther", "panzer-iv"]
    places = re.findall(r"(?m)^\d\. (\w+), \w+: (\d)", QApplication.clipboard().text())
    assert " ".join(map(" ".join, places)) == "Ana 6 Elena 6 Dani 5 Carmen 4 Bruno 3 Greta 1 Fergus 0"
