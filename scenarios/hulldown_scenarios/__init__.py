"""The bundled catalog and examples."""

from functools import cache
from importlib.resources import files

from hulldown_core.documents import Campaign, CatalogFile, Design, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.reader import parse

_FOLDER = files(__name__)


@cache
def catalog() -> CatalogFile:
    bundled = parse((_FOLDER / "catalog.json").read_bytes(), "catalog.json")
    assert isinstance(bundled, CatalogFile)
    return bundled


def example_names() -> list[str]:
    return sorted(file.name.removesuffix(".json") for file in (_FOLDER / "examples").iterdir())


@cache
def example(name: str) -> Design | Campaign:
    bundled = parse((_FOLDER / "examples" / f"{name}.json").read_bytes(), name)
    assert isinstance(bundled, PlatoonFile | SkirmishScenario | FlickScenario | Campaign)
    return bundled
