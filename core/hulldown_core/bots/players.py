"""The bots by name."""

from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.bots.flick import expert as flick_expert
from hulldown_core.bots.flick import standard as flick
from hulldown_core.bots.seating import Bot
from hulldown_core.bots.skirmish.expert import ExpertBot
from hulldown_core.bots.skirmish.random_bot import RandomBot
from hulldown_core.bots.skirmish.standard import StandardBot
from hulldown_core.bots.trials import Tick
from hulldown_core.flick.hands import HANDS
from hulldown_core.text import Message, msg

Skill: TypeAlias = Literal["random", "standard", "expert"]
SKILLS: Final[dict[Skill, Message]] = {
    "random": msg("Random bot"),
    "standard": msg("Standard bot"),
    "expert": msg("Expert bot"),
}
# The work that `expert` puts into a decision: in the skirmish game, so many tanks' turns played on in its head.
FULL_EFFORT: Final = 2400


class BotPlayer(NamedTuple):
    """A bot as a value that can go to another process."""

    skill: Skill = "standard"
    hand: str = "regular"
    effort: int = FULL_EFFORT

    def seated(self, game: str, random: Random, tick: Tick = lambda: None) -> Bot:
        if game == "flick":
            hand = HANDS[self.hand]
            if self.skill == "expert":
                return flick_expert.ExpertBot(random, hand, self.effort, tick).answer
            return (flick.StandardBot if self.skill == "standard" else flick.RandomBot)(random, hand).answer
        if self.skill == "expert":
            return ExpertBot(random, self.effort, tick).answer
        return StandardBot(random).answer if self.skill == "standard" else RandomBot(random).answer
