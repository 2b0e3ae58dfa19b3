"""The bundled catalog, examples and lessons."""

import tomllib
from functools import cache
from pathlib import Path

from hulldown_core.documents import Campaign, CatalogFile, Design, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.gallery import Gallery
from hulldown_core.documents.lesson import Lesson
from hulldown_core.documents.reader import parse
from hulldown_core.own_files import own_files

_FOLDER = Path(__file__).parent


@cache
def catalog() -> CatalogFile:
    bundled = parse((_FOLDER / "catalog.json").read_text("utf-8"), "catalog.json")
    assert isinstance(bundled, CatalogFile)
    return bundled.illustrated(Gallery(_FOLDER))


def example_names() -> list[str]:
    return sorted(file.stem for file in own_files(_FOLDER / "examples", "*.json"))


def platoons() -> list[PlatoonFile]:
    return [bundled for bundled in map(example, example_names()) if isinstance(bundled, PlatoonFile)]


@cache
def example(name: str) -> Design | Campaign:
    bundled = parse((_FOLDER / "examples" / f"{name}.json").read_text("utf-8"), name)
    assert isinstance(bundled, PlatoonFile | SkirmishScenario | FlickScenario | Campaign)
    return bundled


def lesson_names() -> list[str]:
    return sorted(file.stem for file in own_files(_FOLDER / "lessons", "*.toml"))


@cache
def lesson(name: str) -> Lesson:
    """Its steps are in one file, and its mission in another, which the editor can open."""
    steps = tomllib.loads((_FOLDER / "lessons" / f"{name}.toml").read_text("utf-8"))
    scenario = parse((_FOLDER / "lessons" / f"{name}.json").read_text("utf-8"), name)
    return Lesson.validated(steps | {"id": name, "scenario": scenario})
