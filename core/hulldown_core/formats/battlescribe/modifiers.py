"""Modifiers, which change an entry's name, cost, figures or visibility, always or under conditions."""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import reduce
from typing import Final, NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from hulldown_core.formats.battlescribe.data_file import number_in

TankSet: TypeAlias = int  # a bit for each tank of a game, so that a group that they all share is looked at once

_ARITHMETIC: Final[dict[str, Callable[[float, float], float]]] = {
    "increment": operator.add,
    "decrement": operator.sub,
    "multiply": operator.mul,
}
_COMPARISONS: Final[dict[str, Callable[[float, float], bool]]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
}
_TANK_SCOPES: Final = ("ancestor", "parent", "root-entry", "unit", "model", "model-or-unit")
_LONGEST_VALUE: Final = 10_000


class FieldModifier(NamedTuple):
    """One change to one field."""

    element: Element
    guards: tuple[Element, ...]  # itself and the groups around it, whose conditions must all hold

    @property
    def field(self) -> str:
        return self.element.get("field", "")

    @property
    def always_applies(self) -> bool:
        """Whether it has no conditions, and is of a type that is understood."""
        is_understood = self.element.get("type") in ("set", "append", "prepend", "replace", *_ARITHMETIC)
        paths = ("conditions/*", "conditionGroups/*", "repeats/*")
        is_guarded = any(guard.find(path) is not None for guard in self.guards for path in paths)
        return is_understood and not is_guarded and self.element.get("repeat") != "true"

    def applied_to(self, old: str) -> str:
        value, join = self.element.get("value", ""), self.element.get("join", " ")
        match self.element.get("type", ""):
            case "set":
                return value
            case "append":
                return old + join + value
            case "prepend":
                return value + join + old
            case "replace":
                return old.replace(self.element.get("arg") or old, value, 1)
            case kind:
                return f"{_ARITHMETIC[kind](number_in(old or '0'), number_in(value)):g}"


def modifiers_of(elements: Iterable[Element], guards: tuple[Element, ...] = ()) -> Iterator[FieldModifier]:
    for element in elements:
        for modifier in element.iterfind("modifiers/modifier"):
            yield FieldModifier(modifier, (*guards, modifier))
        for group in element.iterfind("modifierGroups/modifierGroup"):
            yield from modifiers_of([group], (*guards, group))


def modified(value: str, fields: Collection[str], elements: Iterable[Element]) -> str:
    """The value after those of the elements' modifiers that always apply to a field with one of these names."""
    for modifier in modifiers_of(elements):
        if modifier.field in fields and modifier.always_applies:
            value = modifier.applied_to(value)[:_LONGEST_VALUE]
    return value


class Truth(NamedTuple):
    """The tanks for which something holds. It may also depend on what else is in the platoon."""

    surely: TankSet
    possibly: TankSet


class Visibility:
    """Works out for which tanks an entry, a group or a link is shown."""

    def __init__(self, every_tank: TankSet, tanks_by_id: Mapping[str | None, TankSet]) -> None:
        """A tank has the ids of its entry, its link, its categories and its catalogue."""
        self._every = every_tank
        self._by_id = tanks_by_id

    def shown(self, elements: Collection[Element]) -> Truth:
        """Of an entry and its link together."""
        hidden = self._every if any(element.get("hidden") == "true" for element in elements) else 0
        surely = possibly = self._every & ~hidden
        for modifier in modifiers_of(elements):
            if modifier.field == "hidden":
                applies = self._combined([self._holds(guard) for guard in modifier.guards], "and")
                if modifier.element.get("value") == "true":
                    surely, possibly = surely & ~applies.possibly, possibly & ~applies.surely
                else:
                    surely, possibly = surely | applies.surely, possibly | applies.possibly
        return Truth(surely, possibly)

    def _holds(self, guard: Element) -> Truth:
        parts = [self._condition(condition) for condition in guard.iterfind("conditions/condition")]
        parts += [self._holds(group) for group in guard.iterfind("conditionGroups/conditionGroup")]
        return self._combined(parts, guard.get("type"))

    def _combined(self, parts: list[Truth], how: str | None) -> Truth:
        join, start = (operator.or_, 0) if how == "or" and parts else (operator.and_, self._every)
        surely = reduce(join, (part.surely for part in parts), start)
        return Truth(surely, reduce(join, (part.possibly for part in parts), start))

    def _condition(self, condition: Element) -> Truth:
        kind, scope = condition.get("type", ""), condition.get("scope")
        tanks = self._by_id.get(condition.get("childId"), 0)
        if kind in ("instanceOf", "notInstanceOf") and scope in (*_TANK_SCOPES, "primary-catalogue"):
            if_it_is, if_not = kind == "instanceOf", kind != "instanceOf"
        elif tanks and kind in _COMPARISONS and scope in _TANK_SCOPES and condition.get("field") == "selections":
            count = number_in(condition.get("value", "0"))
            if_it_is, if_not = _COMPARISONS[kind](1, count), _COMPARISONS[kind](0, count)
        else:
            return Truth(0, self._every)
        holds = (tanks if if_it_is else 0) | (self._every & ~tanks if if_not else 0)
        return Truth(holds, holds)
