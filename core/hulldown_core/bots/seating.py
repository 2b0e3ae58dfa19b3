"""Bots and dice around one table."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, TypeAlias

from hulldown_core.match import Answer, Draw, End, Roll, State, by_chance

Bot: TypeAlias = Callable[[State[Any]], Answer]


class Seating:
    """Passes each prompt to its side's bot. The dice have a generator of their own, which no bot is given."""

    def __init__(self, bots: Sequence[Bot], dice: Random) -> None:
        self._bots: Final = list(bots)
        self._dice: Final = dice

    def answer(self, state: State[Any]) -> Answer:
        prompt = state.prompt
        if isinstance(prompt, (Roll, Draw)):
            return by_chance(prompt, self._dice)
        assert not isinstance(prompt, End)
        return self._bots[prompt.side](state)
