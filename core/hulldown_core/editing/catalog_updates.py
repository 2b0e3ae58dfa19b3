"""Where the entries that a file carries differ from a catalog's, and taking the catalog's."""

from typing import Any, NamedTuple

from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, Critical, Section
from hulldown_core.documents.model import with_item
from hulldown_core.skirmish.wording import card_text, critical_summary
from hulldown_core.text import Message


class FieldChange(NamedTuple):
    """One field of an entry, as the file has it and as the catalog does."""

    name: str
    old: Any
    new: Any


class Difference(NamedTuple):
    """An entry that a file carries, and the catalog's entry of the same id."""

    section: Section
    carried: CatalogEntry | None  # None for a critical that the file's deck lacks
    current: CatalogEntry

    def changes(self, catalog: Catalog) -> list[FieldChange]:
        if self.carried is None:
            return []
        old, new = _known_fields(self.carried), _known_fields(self.current)
        differing = [name for name in new if old[name] != new[name]]
        if "effects" in differing:
            old["effects"] = _effect_words(self.carried, catalog)
            new["effects"] = _effect_words(self.current, catalog)
        return [FieldChange(name, old[name], new[name]) for name in differing]


def _known_fields(entry: CatalogEntry) -> dict[str, object]:
    return {name: value for name, value in entry if name in type(entry).model_fields}


def _effect_words(entry: CatalogEntry, catalog: Catalog) -> Message:
    if isinstance(entry, Card):
        return card_text(entry, catalog)
    assert isinstance(entry, Critical)
    return critical_summary(entry)


def differences(carried: Catalog | None, current: Catalog) -> list[Difference]:
    if carried is None:
        return []
    found: list[Difference] = []
    for section, entries in current.sections().items():
        own = {entry.id: entry for entry in carried.sections()[section]}
        for entry in entries:
            difference = Difference(section, own.get(entry.id), entry)
            missing_from_deck = section == "criticals" and own and entry.id not in own
            if missing_from_deck or difference.changes(current):
                found.append(difference)
    return found


def updated(carried: Catalog, accepted: list[Difference]) -> Catalog:
    """The file's own unknown fields stay."""
    for section, old, new in accepted:
        entry = old.changed(**_known_fields(new)) if old else new
        carried = carried.changed(**{section: with_item(carried.sections()[section], entry)})
    return carried
