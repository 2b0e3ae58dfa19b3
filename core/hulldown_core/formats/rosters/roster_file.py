"""A saved roster: the XML of a .ros, in schema 1.15, 2.00 or 2.03, or the same tree as New Recruit's JSON."""

import re
from collections.abc import Iterator
from typing import Any, Final
from xml.etree.ElementTree import Element, SubElement

from hulldown_core.documents.limits import MAX_ITEMS
from hulldown_core.formats.notes import excerpt
from hulldown_core.formats.rosters.roster import NESTED, ForeignRoster, PlacedLine, quoted
from hulldown_core.formats.vocabulary import field_named
from hulldown_core.text import UserError, msg

JSON_ROSTER_START: Final = re.compile(r'\s*\{\s*"roster"\s*:')
_JSON_LISTS: Final = {"forces": "force", "selections": "selection", "costs": "cost", "costLimits": "costLimit"}


def xml_roster(root: Element) -> ForeignRoster:
    for tag in ("force", "selection"):
        if len(list(root.iter(tag))) > MAX_ITEMS:
            raise UserError(msg("a roster can have at most {n} forces or selections", n=MAX_ITEMS))
    roster = ForeignRoster(
        name=_attribute(root, "name"),
        game=_attribute(root, "gameSystemName"),
        factions=[_attribute(force, "catalogueName") for force in root.iter("force")],
        limit=_points(root, "pointsLimit", "costLimits/costLimit"),
        total=_points(root, "points", "costs/cost"),
    )
    for number, selection in enumerate(_selections(root), 1):
        place = msg("selection {n}", n=number)
        roster.lines += [PlacedLine(place, raw) for raw in _lines(selection, "")]
    return roster


def json_roster(value: Any) -> ForeignRoster:
    """`value` is within the limits on nesting."""
    root = Element("roster")
    _fill(root, value["roster"])
    return xml_roster(root)


def _fill(element: Element, fields: Any) -> None:
    if not isinstance(fields, dict):
        raise UserError(msg("the roster is damaged: a “{tag}” has no fields", tag=element.tag))
    for key, value in fields.items():
        if key in _JSON_LISTS and isinstance(value, list):
            holder = SubElement(element, key)
            for item in value:
                _fill(SubElement(holder, _JSON_LISTS[key]), item)
        elif isinstance(value, str | int | float):
            element.set(key, str(value))


def _selections(holder: Element) -> Iterator[Element]:
    """The nearest below it, through any forces and categories."""
    for child in holder:
        if child.tag == "selection":
            yield child
        else:
            yield from _selections(child)


def _lines(selection: Element, indent: str) -> Iterator[str]:
    parts = list(_selections(selection))
    models = [part for part in parts if part.get("type") == "model"]
    if models and selection.get("type") == "unit":  # it only holds its tanks
        for model in models:
            if len(models) == 1 and not model.get("customName"):
                model.set("customName", selection.get("customName", ""))
            yield from _lines(model, indent)
        parts = [part for part in parts if part.get("type") != "model"]
    else:
        call_sign = "" if indent else quoted(_attribute(selection, "customName"))
        yield f"{indent}{_count(selection)}{_attribute(selection, 'name').lstrip('• ')} {call_sign}"
    if notes := quoted(selection.findtext("customNotes") or selection.get("customNotes", "")):
        yield f"{NESTED}Notes: {notes}"
    for part in parts:
        yield from _lines(part, NESTED)


def _count(selection: Element) -> str:
    number = selection.get("number", "1").strip()
    if not re.fullmatch(r"[0-9]{1,4}", number):
        raise UserError(msg("“{text}” is not a number", text=excerpt(number)))
    return "" if number == "1" else f"{number}x "


def _points(root: Element, attribute: str, path: str) -> int | None:
    """Schema 1.15 has an attribute, and the others a cost of each kind. No limit is 0 or -1."""
    costs = [cost.get("value", "") for cost in root.findall(path) if field_named(cost.get("name", "")) == "points"]
    found = re.fullmatch(r"([1-9][0-9]{0,4})(\.0*)?", root.get(attribute) or next(iter(costs), ""))
    return int(found[1]) if found else None


def _attribute(element: Element, name: str) -> str:
    return " ".join(element.get(name, "").split())
