"""A club's own pieces and kinds of terrain, as entries of its catalog."""

import re
from collections.abc import Collection

from hulldown_core.art.own_looks import OWN_LOOKS, OwnLookId
from hulldown_core.documents.catalog import Catalog, OwnTerrain
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.things import around_its_centre
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import LANGUAGES, folded, render

UNNAMED = "terrain"  # the id of an entry until it has a name to make one from


def entry_like(piece: Terrain, catalog: Catalog) -> OwnTerrain:
    """With the piece's outline, and the rules of its kind."""
    _, outline = around_its_centre(piece.outline)
    own = [entry for entry in catalog.terrain if entry.id == piece.kind]
    entry = own[0] if own else OwnTerrain(id=UNNAMED, name="", like=piece.kind)
    return entry.changed(id=UNNAMED, outline=outline, owned=1)


def look_named(name: str) -> OwnLookId | None:
    """The look that a kind's name asks for, as "Smoke screen" or "Humo" does."""
    said = re.findall(r"\w+", folded(name))
    for look_id, look in OWN_LOOKS.items():
        if any(folded(render(look.name, language)) in said for language in LANGUAGES):
            return look_id
    return None


def id_for(name: str, taken: Collection[str]) -> str:
    """Pieces are labelled by it, as in smoke-2."""
    stem = re.sub(r"\W+", "-", folded(name)).strip("-")[:60] or UNNAMED
    if stem in TERRAIN_KINDS:
        stem = f"my-{stem}"
    return fresh_id(stem, taken) if stem in taken else stem
