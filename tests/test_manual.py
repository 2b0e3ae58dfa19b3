import re
import shlex
import shutil

import pytest
from PySide6.QtCore import QUrl

from hulldown_app.cli.commands import app
from hulldown_app.dialogs.manual import PAGES, PAGES_FOR_CONTRIBUTORS, anchor_of
from tests.app.conftest import hulldown, user  # noqa: F401
from tests.app.user import Key
from tests.samples import DATA, ROOT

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
    manual.follow(QUrl("../files.md#limits"))
    assert "(en inglés)" in manual.contents.currentItem().text() and manual.page.verticalScrollBar().value() > 0
