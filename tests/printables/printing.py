import hulldown_scenarios
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from tests.samples import document

CATALOG = hulldown_scenarios.catalog()
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def packed(design, *parts, **options):
    source = PrintSource(document(design) if isinstance(design, dict) else design, parts=frozenset(parts) or None)
    return pack([source], CATALOG, Options(**options))


def printed(design, *parts, **options):
    """All that it needs, or just the parts named."""
    return packed(design, *parts, **options).pdf
