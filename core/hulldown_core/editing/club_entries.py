"""The club's nations, tanks and cards are on offer in every file, which takes in those that it comes to use."""

from typing import cast

from hulldown_core.documents import CatalogFile, Editable
from hulldown_core.documents.carried_entries import D, catalog_for, ids_in_use, with_entries
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of


def on_offer(design: Editable, base: Catalog, club: Catalog) -> Catalog:
    """What the file may be built from. Whatever it carries or already uses keeps the figures that it has."""
    if isinstance(design, CatalogFile) or not game_of(design).has_platoons:
        return catalog_for(design, base)
    spare: dict[str, object] = {}
    for section, used in ids_in_use(design).items():
        spare[section] = [entry for entry in club.sections()[section] if entry.id not in used]
    return catalog_for(design, base.under(Catalog.validated(spare)))


def adopting(edited: D, before: Editable, club: Catalog) -> D:
    """The edited file, carrying the club's entries that the edit has put to use."""
    if isinstance(edited, CatalogFile) or isinstance(before, CatalogFile) or not game_of(edited).has_platoons:
        return edited
    used_before = ids_in_use(before)
    wanted = {section: used - used_before[section] for section, used in ids_in_use(edited).items()}
    for card in club.known_cards(wanted["cards"]):
        wanted["tanks"] |= set(card.only_on) - used_before["tanks"]  # the card prints their names
    brought: dict[str, object] = {}
    for section, ids in wanted.items():
        brought[section] = [entry for entry in club.sections()[section] if entry.id in ids]
    if not any(brought.values()):
        return edited
    return cast(D, with_entries(edited, Catalog.validated(brought)))
