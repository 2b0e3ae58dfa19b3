"""The bots by name."""

from collections.abc import Callable
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.bots.flick import expert as flick_expert
from hulldown_core.bots.flick import random_bot as flick_random
from hulldown_core.bots.flick import standard as flick_standard
from hulldown_core.bots.seating import Bot
from hulldown_core.bots.skirmish import expert, random_bot, standard
from hulldown_core.bots.style import OWN_JUDGEMENT, Style
from hulldown_core.bots.trials import Tick
from hulldown_core.documents.scenario import GameId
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
    style: Style = OWN_JUDGEMENT

    def seated(self, game: GameId, random: Random, tick: Tick = lambda: None) -> Bot:
        """A fresh bot, to play one side of one game."""
        return _BOT_MAKERS[game](self, random, tick)


def _skirmish_bot(player: BotPlayer, random: Random, tick: Tick) -> Bot:
    match player.skill:
        case "random":
            return random_bot.RandomBot(random).answer
        case "standard":
            return standard.StandardBot(random, player.style).answer
        case "expert":
            return expert.ExpertBot(random, player.style, player.effort, tick).answer


def _flick_bot(player: BotPlayer, random: Random, tick: Tick) -> Bot:
    hand = HANDS[player.hand]
    match player.skill:
        case "random":
            return flick_random.RandomBot(random, hand).answer
        case "standard":
            return flick_standard.StandardBot(random, hand, player.style).answer
        case "expert":
            return flick_expert.ExpertBot(random, hand, player.style, player.effort, tick).answer


_BOT_MAKERS: Final[dict[GameId, Callable[[BotPlayer, Random, Tick], Bot]]] = {
    "skirmish": _skirmish_bot,
    "flick": _flick_bot,
}
