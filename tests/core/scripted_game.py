from hulldown_core.match import apply
from hulldown_core.text import render


class ScriptedGame:
    """A game of either kind under way in a test. A subclass sets `state` and `events`."""

    @property
    def prompt(self):
        return self.state.prompt

    @property
    def position(self):
        return self.state.position

    @property
    def log(self):
        return "\n".join(render(event.message, "en") for event in self.events)

    def say(self, *answers):
        for answer in answers:
            self.state, events = apply(self.state, answer)
            self.events += events
        return self
