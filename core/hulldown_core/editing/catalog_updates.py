"""Where the entries that a file carries differ from a catalog's, and taking the catalog's."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, Critical, Section
from hulldown_core.documents.model import with_item
from hulldown_core.skirmish.wording import card_text, critical_summary
from hulldown_core.text import Message

_NEVER_FOLLOWED: Final = ("owned", "aliases")  # which neither play nor print


class FieldChange(NamedTuple):
    """One field of an entry, as the file has it and as the catalog does."""

    name: str
    old: Any
    new: Any


class Difference(NamedTuple):
    """An entry that a file carries, and the catalog's entry of the same id."""

    section: Section
    carried: CatalogEntry | None  # None for one that the file uses, or whose deck should have, but lacks
    current: CatalogEntry

    def is_about(self, entry: CatalogEntry) -> bool:
        return type(self.current) is type(entry) and self.current.id == entry.id

    def changes(self, catalog: Catalog) -> list[FieldChange]:
        if self.carried is None:
            return []
        old, new = _known_fields(self.carried), _known_fields(self.current)
        differing = [name for name in new if old[name] != new[name] and name not in _NEVER_FOLLOWED]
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


def differences(
    carried: Catalog | None, current: Catalog, base: Catalog, in_use: Mapping[Section, set[str]]
) -> list[Difference]:
    """A descriptive field that either lacks is taken from `base`, as it is wherever the entry is shown."""
    if carried is None:
        return []
    found: list[Difference] = []
    for section, entries in current.sections().items():
        beneath = {entry.id: entry for entry in base.sections()[section]}
        own = {entry.id: entry.described_by(beneath.get(entry.id)) for entry in carried.sections()[section]}
        for entry in entries:
            difference = Difference(section, own.get(entry.id), entry.described_by(beneath.get(entry.id)))
            is_needed = bool(own) if section == "criticals" else entry.id in in_use.get(section, ())
            if (is_needed and entry.id not in own) or difference.changes(current):
                found.append(difference)
    return found


def updated(carried: Catalog, accepted: list[Difference]) -> Catalog:
    """The file's own unknown fields stay."""
    for section, old, new in accepted:
        entry = old.changed(**_known_fields(new)) if old else new
        carried = carried.changed(**{section: with_item(carried.sections()[section], entry)})
    return carried
