"""Where the entries that a file carries differ from a catalog's, and taking the catalog's."""

from typing import Any, Final, NamedTuple

from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, Critical
from hulldown_core.skirmish.wording import card_text, critical_summary

KINDS: Final = ("nations", "tanks", "cards", "criticals")


class Difference(NamedTuple):
    kind: str
    carried: CatalogEntry | None  # None for a critical that the file's deck lacks
    current: CatalogEntry

    def changes(self, catalog: Catalog) -> list[tuple[str, Any, Any]]:
        """Each field that differs, with the file's value and the catalog's."""
        old, new = self.carried, self.current
        names = [name for name in type(new).model_fields if old and getattr(old, name) != getattr(new, name)]
        return [(name, _shown(old, name, catalog), _shown(new, name, catalog)) for name in names]


def _shown(entry: CatalogEntry | None, name: str, catalog: Catalog) -> Any:
    if name == "effects" and isinstance(entry, Card | Critical):
        return card_text(entry, catalog) if isinstance(entry, Card) else critical_summary(entry)
    return getattr(entry, name)


def differences(carried: Catalog | None, current: Catalog) -> list[Difference]:
    found: list[Difference] = []
    for kind in KINDS if carried else ():
        own: dict[str, CatalogEntry] = {entry.id: entry for entry in getattr(carried, kind)}
        for entry in getattr(current, kind):
            difference = Difference(kind, own.get(entry.id), entry)
            if difference.changes(current) or (kind == "criticals" and own and entry.id not in own):
                found.append(difference)
    return found


def updated(carried: Catalog, accepted: list[Difference]) -> Catalog:
    for kind, old, new in accepted:
        entries = {entry.id: entry for entry in getattr(carried, kind)}
        # The file's own unknown fields stay.
        entries[new.id] = old.changed(**{name: getattr(new, name) for name in type(new).model_fields}) if old else new
        carried = carried.changed(**{kind: tuple(entries.values())})
    return carried
