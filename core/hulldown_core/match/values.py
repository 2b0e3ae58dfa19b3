"""The base of the records that a game makes by the thousand."""

from functools import partial
from typing import Any


class Value:
    """It compares, prints and pickles by its fields, which must be `Final` and named as `__init__` names them.

    Compiled, such a class is many times quicker to make and to ask than a named tuple, which does for rarer records.
    """

    def fields(self) -> dict[str, Any]:
        state: Any = self.__getstate__()  # a compiled class has no `__dict__`
        return dict(state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and type(other) is type(self) and self.fields() == other.fields()

    def __hash__(self) -> int:
        return hash(tuple(self.fields().values()))

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), **self.fields()), ()

    def __repr__(self) -> str:
        fields = [f"{name}={value!r}" for name, value in self.fields().items()]
        return f"{type(self).__name__}({', '.join(fields)})"
