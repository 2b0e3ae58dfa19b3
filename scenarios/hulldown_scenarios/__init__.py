"""The bundled catalog and examples."""

from functools import cache
from pathlib import Path

from hulldown_core.documents import Campaign, CatalogFile, Design, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.reader import parse
from hulldown_core.own_files import own_files

_FOLDER = Path(__file__).parent


@cache
def catalog() -> CatalogFile:
    bundled = parse((_FOLDER / "catalog.json").read_bytes(), "catalog.json")
    assert isinstance(bundled, CatalogFile)
    return bundled


def example_names() -> list[str]:
    return sorted(file.stem for file in own_files(_FOLDER / "examples", "*.json"))


@cache
def example(name: str) -> Design | Campaign:
    bundled = parse((_FOLDER / "examples" / f"{name}.json").read_bytes(), name)
    assert isinstance(bundled, PlatoonFile | SkirmishScenario | FlickScenario | Campaign)
    return bundled
