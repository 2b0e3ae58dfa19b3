"""The contract that both games keep: rules ask, and never roll.

`prompt(state)` is a decision, a roll, a draw, a placing, a flick or the end. `apply(state, answer)` gives the next
state and its events. A person, a bot, seeded dice or real dice typed in can answer.
"""

from hulldown_core.match.outcomes import EndedBy, Refused
from hulldown_core.match.play import Play, State, Step, apply, begin, play_out, prompt, step
from hulldown_core.match.prompts import (
    TIME_UP,
    Answer,
    Decision,
    Draw,
    End,
    Event,
    Flick,
    Option,
    Placing,
    Prompt,
    Roll,
    by_chance,
)

__all__ = [
    "TIME_UP",
    "Answer",
    "Decision",
    "Draw",
    "End",
    "EndedBy",
    "Event",
    "Flick",
    "Option",
    "Placing",
    "Play",
    "Prompt",
    "Refused",
    "Roll",
    "State",
    "Step",
    "apply",
    "begin",
    "by_chance",
    "play_out",
    "prompt",
    "step",
]
