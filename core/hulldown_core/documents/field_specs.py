"""The fields of a document's part as plain descriptions, from which a window can build a form with no code per part."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from hulldown_core.documents.model import Model

M = TypeVar("M", bound=Model)


class FieldSpec(NamedTuple):
    """One field. With options it is a choice, or with `many` several."""

    name: str
    kind: Literal["whole", "number", "switch", "id", "words"]
    optional: bool
    many: bool
    options: tuple[Any, ...]
    least: float
    most: float


def field_specs(model: type[Model]) -> dict[str, FieldSpec]:
    return {name: _field_spec(name, schema) for name, schema in model.model_json_schema()["properties"].items()}


def _field_spec(name: str, schema: Mapping[str, Any]) -> FieldSpec:
    branches = [branch for branch in schema.get("anyOf", [schema]) if branch.get("type") != "null"]
    optional, many = len(branches) < len(schema.get("anyOf", [schema])), branches[0].get("type") == "array"
    first = branches[0].get("items", {}) if many else branches[0]
    least, most = first.get("minimum", first.get("ge", 0)), first.get("maximum", first.get("le", 100_000))
    options = tuple(first.get("enum", ()))
    if first.get("type") == "integer" and len(branches) > 1:  # a number, or one of some words
        options = (*range(least, most + 1), *branches[1]["enum"])
    if any(branch.get("type") == "object" for branch in branches):
        return FieldSpec(name, "words", optional, many, options, least, most)
    kinds: dict[str, Literal["whole", "number", "switch"]] = {
        "integer": "whole",
        "number": "number",
        "boolean": "switch",
    }
    return FieldSpec(name, kinds.get(first.get("type", ""), "id"), optional, many, options, least, most)


def variants(union: Any) -> dict[str, type[Model]]:
    """The class for each `type` of a discriminated union."""
    classes = get_args(get_args(union)[0])
    return {tag: model for model in classes for tag in get_args(model.model_fields["type"].annotation)}


def starter(model: type[M], **given: object) -> M:
    """A valid part, with a plain value in each required field that is not given. Raises UserError."""
    fields = dict(given)
    for name, blank in field_specs(model).items():
        if name not in fields and model.model_fields[name].is_required():
            plain = blank.options[0] if blank.options else 1 if blank.kind in ("whole", "number") else name
            fields[name] = (1, -1) if blank.many else plain
    return model.validated(fields)
