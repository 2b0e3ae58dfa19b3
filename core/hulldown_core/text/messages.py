"""The making of a message, apart from its wording, so that it can be compiled: a game makes a thousand."""

from typing import Final


class Message:
    """An English template and its values, not yet in any language."""

    def __init__(self, template: str, values: dict[str, object]) -> None:
        self.template: Final = template
        self.values: Final = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.template == other.template and self.values == other.values

    def __reduce__(self) -> tuple[object, ...]:
        return Message, (self.template, self.values)

    def __repr__(self) -> str:
        return f"Message({self.template!r}, {self.values!r})"


def msg(template: str, /, **values: object) -> Message:
    return Message(template, values)
