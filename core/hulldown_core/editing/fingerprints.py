"""Telling whether an edit could change how a mission plays."""

import json
from hashlib import sha256
from typing import Any, Final

from hulldown_core.documents import Campaign, PlatoonFile, Scenario
from hulldown_core.documents.campaign import Charted
from hulldown_core.documents.carried_entries import own_kinds_used
from hulldown_core.documents.catalog import Catalog, CatalogEntry
from hulldown_core.documents.model import Model

_FOR_PEOPLE: Final = frozenset(
    {
        "name",
        "briefing",
        "story",
        "notes",
        "flavour",
        "picture",
        "crop",
        "player",
        "locked",
        "spacing_accepted",
        "owned",
        "look",
        "platoon_file",
        "verdict",
        "catalog",
        "run",
    }
)


def fingerprint(design: Scenario | Campaign | PlatoonFile, base: Catalog) -> str:
    """It takes in the figures of the tanks, cards and kinds of terrain in use, wherever they come from."""
    parts: list[object] = [design]
    if design.platoons or isinstance(design, Campaign):
        catalog = base.under(design.catalog)
        entries = [entry for platoon in design.platoons for entry in platoon.tanks]
        figures = [(catalog.tank(entry.type), catalog.known_cards(entry.cards)) for entry in entries]
        parts += [catalog.criticals, figures]
    if kinds := own_kinds_used(design, base.under(design.catalog)):
        parts.append([entry.changed(outline=None) for entry in kinds])  # each piece has an outline of its own
    return sha256(json.dumps(_in_play(parts)).encode()).hexdigest()[:16]


def _in_play(value: Any) -> Any:
    """Only what differs from its default, so that a field which a later version adds changes nothing."""
    if isinstance(value, Model):
        fields = type(value).model_fields
        names = fields.keys() - _FOR_PEOPLE
        if isinstance(value, Charted):
            names -= {"x", "y"}
        if isinstance(value, CatalogEntry):
            names -= value.DESCRIPTIVE
        values = dict(value)
        parts = {name: _in_play(values[name]) for name in sorted(names)}
        return {name: part for name, part in parts.items() if part != _default(fields[name])}
    if isinstance(value, dict):
        return {key: _in_play(part) for key, part in sorted(value.items())}
    if isinstance(value, list | tuple):
        return [_in_play(part) for part in value]
    return float(value) if type(value) is int else value


def _default(field: Any) -> Any:
    return ... if field.is_required() else _in_play(field.get_default(call_default_factory=True))
