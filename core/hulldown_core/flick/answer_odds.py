"""The chance that a shot gets its flick, after each answer to a command-point question (3.3)."""

from fractions import Fraction

from hulldown_core.flick.position import Position
from hulldown_core.flick.shooting import DUEL_CHANCE
from hulldown_core.match import Decision, State
from hulldown_core.text import Message, msg


def flick_chances(state: State[Position]) -> dict[str, Fraction]:
    """By the answer's key, if nobody spends another point."""
    prompt, duel = state.prompt, state.position.duel
    if not (isinstance(prompt, Decision) and prompt.topic == "command-point" and duel and duel.difficulty):
        return {}
    reaching_it = Fraction(7 - duel.difficulty, 6)
    if duel.roll is None:
        return {"yes": DUEL_CHANCE, "no": reaching_it}
    return {"yes": reaching_it, "no": Fraction(duel.roll >= duel.difficulty)}


def answer_odds(state: State[Position]) -> dict[str, Message]:
    return {key: msg("{p:.0%} that the shot is taken", p=float(p)) for key, p in flick_chances(state).items()}
