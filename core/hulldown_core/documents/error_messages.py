"""pydantic's complaints, in the user's language and with the place as the file spells it."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from hulldown_core.text import Message, UserError, msg

FAULTS_SHOWN = 5


def together(faults: list[Message]) -> UserError:
    shown = faults[:FAULTS_SHOWN]
    if len(faults) > FAULTS_SHOWN:
        shown.append(msg("and {n} more", n=len(faults) - FAULTS_SHOWN))
    return UserError(msg("{faults:;}", faults=shown))


def at_place(place: str, cause: Message) -> Message:
    return msg("{place}: {cause}", place=place, cause=cause) if place else cause


def describe(error: ValidationError, raw: Any) -> list[Message]:
    faults: dict[str, Message] = {}
    for details in error.errors(include_url=False):
        place = _place(details["loc"], raw, missing=details["type"] == "missing")
        # A list whose items were refused also counts as too short, which would only mislead.
        if details["type"] == "too_short" and next(reversed(faults), "").startswith(place + "["):
            continue
        faults.setdefault(place, _cause(details))
    return [at_place(place, cause) for place, cause in faults.items()]


def _place(steps: tuple[int | str, ...], raw: Any, missing: bool) -> str:
    """Follows the steps through the file itself, which drops the names that pydantic gives to a union's branches."""
    place = ""
    for number, step in enumerate(steps, 1):
        present = _has(raw, step)
        if present or (missing and number == len(steps)):
            place += f"[{step}]" if isinstance(step, int) else f".{step}"
        if present:
            raw = raw[step]
    return place.removeprefix(".")


def _has(raw: Any, step: int | str) -> bool:
    if isinstance(raw, list):
        return step in range(len(raw))
    return isinstance(raw, dict) and step in raw


def _cause(details: Mapping[str, Any]) -> Message:
    context = details.get("ctx", {})
    if isinstance(context.get("error"), UserError):
        cause: Message = context["error"].message
        return cause
    match details["type"]:
        case "missing":
            return msg("is missing")
        case "union_tag_not_found":
            return msg("needs a field {name}", name=context["discriminator"])
        case "literal_error" | "union_tag_invalid":
            options = context.get("expected") or context["expected_tags"]
            return msg("must be {options:or}", options=options.replace(" or ", ", ").replace("'", "").split(", "))
        case "greater_than_equal":
            return msg("must be at least {n}", n=context["ge"])
        case "less_than_equal":
            return msg("must be at most {n}", n=context["le"])
        case "too_short":
            return msg("needs at least {n} items", n=context["min_length"])
        case "too_long":
            return msg("can have at most {n} items", n=context["max_length"])
        case "string_too_short":
            return msg("cannot be empty")
        case "string_too_long":
            return msg("can have at most {n} characters", n=context["max_length"])
        case "string_pattern_mismatch":
            return msg("must be a colour such as #556b2f")
        case "float_type" | "float_parsing" | "finite_number":
            return msg("must be a number")
        case "int_type" | "int_parsing" | "int_from_float":
            return msg("must be a whole number")
        case "bool_type" | "bool_parsing":
            return msg("must be true or false")
        case "string_type":
            return msg("must be text in quotes")
        case "tuple_type":
            return msg("must be a list in square brackets")
        case "dict_type" | "model_type" | "model_attributes_type":
            return msg("must be an object in curly brackets")
    return msg("cannot be read ({detail})", detail=details["msg"])
