"""The fields of a document's part as plain descriptions, from which a window can build a form with no code per part."""

from collections.abc import Mapping
from typing import Any, Final, Literal, NamedTuple, TypeAlias, TypeVar, get_args

from hulldown_core.documents.model import Model

M = TypeVar("M", bound=Model)
FieldKind: TypeAlias = Literal["whole", "number", "switch", "id", "words"]

_KINDS: Final[dict[str, FieldKind]] = {"integer": "whole", "number": "number", "boolean": "switch"}


class FieldSpec(NamedTuple):
    """One field. With options it is a choice, or with `many` several."""

    name: str
    kind: FieldKind
    optional: bool
    many: bool
    options: tuple[Any, ...]
    least: float
    most: float


def field_specs(model: type[Model]) -> dict[str, FieldSpec]:
    return {name: _field_spec(name, schema) for name, schema in model.model_json_schema()["properties"].items()}


def _field_spec(name: str, schema: Mapping[str, Any]) -> FieldSpec:
    """From the field's JSON Schema."""
    alternatives = schema.get("anyOf", [schema])
    branches = [branch for branch in alternatives if branch.get("type") != "null"]
    optional = len(branches) < len(alternatives)
    many = branches[0].get("type") == "array"
    value = branches[0].get("items", {}) if many else branches[0]
    least = value.get("minimum", value.get("ge", 0))
    most = value.get("maximum", value.get("le", 100_000))
    options = tuple(value.get("enum", ()))
    if value.get("type") == "integer" and len(branches) > 1:  # a number, or one of some words
        options = (*range(least, most + 1), *branches[1]["enum"])
    kind = _KINDS.get(value.get("type", ""), "id")
    if any(branch.get("type") == "object" for branch in branches):  # one text for each language
        kind = "words"
    return FieldSpec(name, kind, optional, many, options, least, most)


def variants(union: Any) -> dict[str, type[Model]]:
    """The class for each `type` of a discriminated union."""
    classes = get_args(get_args(union)[0])
    return {tag: model for model in classes for tag in get_args(model.model_fields["type"].annotation)}


def starter(model: type[M], **given: object) -> M:
    """A valid part, with a plain value in each required field that is not given. Raises UserError."""
    fields = dict(given)
    for name, spec in field_specs(model).items():
        if name not in fields and model.model_fields[name].is_required():
            fields[name] = _plain_value(spec)
    return model.validated(fields)


def _plain_value(spec: FieldSpec) -> object:
    if spec.many:
        return 1, -1
    if spec.options:
        return spec.options[0]
    return 1 if spec.kind in ("whole", "number") else spec.name
