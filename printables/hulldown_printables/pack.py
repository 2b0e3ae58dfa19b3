"""One PDF with all that some files need: their sheets first, then their cards on shared pages."""

from collections.abc import Callable, Sequence

from hulldown_core.checks import check, is_legal
from hulldown_core.documents import Design, FlickScenario, PlatoonFile
from hulldown_core.documents.carrying import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.text import msg
from hulldown_printables.cards import Built, Face, tank_faces
from hulldown_printables.imposition import impose
from hulldown_printables.mission_sheet import mission_sheet
from hulldown_printables.options import Options
from hulldown_printables.pen import DRAWING, Pen
from hulldown_printables.platoon_sheet import platoon_sheet


def pack(
    designs: Sequence[Design], base: Catalog, options: Options, progress: Callable[[float], None] = lambda _: None
) -> bytes:
    """The same input gives the same bytes. `progress` is told the fraction done, and may raise to cancel."""
    with DRAWING:
        return _pack(designs, base, options, progress)


def _pack(designs: Sequence[Design], base: Catalog, options: Options, progress: Callable[[float], None]) -> bytes:
    pen = Pen(options, msg("{parts:,}", parts=[design.name for design in designs]))
    tanks: list[Built] = []
    for done, design in enumerate(designs):
        progress(0.3 * done / len(designs))
        issues = check(design, base)
        catalog = catalog_for(design, base)
        if isinstance(design, PlatoonFile):
            platoon_sheet(pen, design, catalog, issues)
        else:
            mission_sheet(pen, design, base, issues)
        if isinstance(design, FlickScenario):
            continue
        rules = HouseRules() if isinstance(design, PlatoonFile) else design.rules
        tanks += [
            Built(entry, platoon, catalog, rules, is_legal(issues))
            for platoon in design.platoons
            for entry in platoon.tanks
        ]
    faces: list[Face] = []
    for done, built in enumerate(tanks):
        progress(0.3 + 0.3 * done / len(tanks))
        faces += tank_faces(pen, built)
    for done, _ in enumerate(impose(pen, faces)):
        progress(0.6 + 0.4 * done / len(faces))
    return pen.finish()
