"""A small language for playing out skirmish positions in tests.

Red attacks from the north with r1, r2...; blue defends from the south with b1, b2... Unless a test says otherwise
a tank is 60 by 30, with initiative 5, attack 4, defence 1 and hull 6, and r1 and b1 face each other 400 apart.
"""

import hulldown_scenarios
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, Draw, End, Placing, Roll
from hulldown_core.skirmish.game import start
from hulldown_core.skirmish.pools import aim, total
from hulldown_core.text import render
from tests.core.scripted_game import ScriptedGame
from tests.samples import document, slab

PLAIN = {"nation": "any", "points": 10, "initiative": 5, "attack": 4, "defence": 1, "hull": 6, "crew_slots": 4}
NEAR = (450, 530, 270)  # red, at close range of b1
FAR_LEFT, FAR_RIGHT = (100, 800, 270), (800, 800, 270)


def tank(*cards, at=..., speed=0, damage=0, criticals=(), **figures):
    """With `at` None, it deploys in play."""
    state = {"speed": speed, "damage": damage, "criticals": criticals}
    return {"cards": cards, "at": at, "state": state, "figures": figures}


def piece(kind, west, south, east, north):
    return slab(f"{kind}-{west}-{south}", west, south, east, north, kind=kind)


def homemade(**effects):
    """A catalog with a card for each effect, named by its keyword."""
    cards = [
        {"id": name, "name": name, "slot": "equipment", "points": 1, "effects": [effects[name]]} for name in effects
    ]
    return {"cards": cards}


def scenario(red=None, blue=None, terrain=(), phase="shooting", mission=None, red_side=None, blue_side=None, **fields):
    types, sides = [], []
    for name, tanks, role, edge, y, heading, extra in (
        ("red", red, "attacker", "north", 800, 270, red_side),
        ("blue", blue, "defender", "south", 400, 90, blue_side),
    ):
        entries, placed = [], {}
        for n, spec in enumerate([tanks] if isinstance(tanks, dict) else tanks or [tank()], 1):
            tank_id = f"{name[0]}{n}"
            types.append({"id": tank_id, "name": tank_id} | PLAIN | spec["figures"])
            entries.append({"id": tank_id, "name": tank_id, "type": tank_id, "cards": spec["cards"]})
            if at := (450 + 80 * (n - 1), y, heading) if spec["at"] is ... else spec["at"]:
                placed[tank_id] = dict(zip(("x", "y", "heading"), at, strict=True)) | spec["state"]
        platoon = {"nation": "any", "tanks": entries}
        sides.append({"id": name, "role": role, "edge": edge, "platoon": platoon, "placed": placed} | (extra or {}))
    head = {"format": "hulldown-scenario", "version": 1, "game": "skirmish", "table": {"width": 900, "depth": 900}}
    body = {"terrain": terrain, "mission": mission or {"type": "annihilation"}, "sides": sides, "first_phase": phase}
    catalog = {"tanks": types} | fields.pop("carried", {})
    return document(head | body | {"catalog": catalog} | fields)


class Table(ScriptedGame):
    def __init__(self, *arguments, catalog=None, **fields):
        self.state, self.events = start(scenario(*arguments, **fields), catalog or hulldown_scenarios.catalog())

    @property
    def asked(self):
        """The topic of the prompt, and the id of the tank that it is about."""
        number = getattr(self.prompt, "tank", None)
        topic = getattr(self.prompt, "topic", type(self.prompt).__name__.lower())
        return topic, None if number is None else self.position.tanks[number].id

    @property
    def options(self):
        assert isinstance(self.prompt, Decision), self.prompt
        return [render(option.label, "en") for option in self.prompt.options]

    @property
    def suggested(self):
        """The label of the default option."""
        return next(render(option.label, "en") for option in self.prompt.options if option.key == self.prompt.default)

    @property
    def order(self):
        return [self.position.tanks[slot.tank].id for slot in self.position.order]

    def __getitem__(self, tank_id):
        return next(tank for tank in self.position.tanks if tank.id == tank_id)

    def cards(self, tank_id):
        return [card.id for card in self[tank_id].kit.cards]

    def criticals(self, tank_id):
        return [card.id for card in self[tank_id].kit.criticals]

    def initiative(self, tank_id):
        return max(slot.initiative for slot in self.position.order if slot.tank == self[tank_id].number)

    def dice(self, shooter="r1", target="b1"):
        pools = aim(self.position, self[shooter], self[target]).pools()
        return total(pools.attack), total(pools.defence)

    def pick(self, words):
        """The option whose label starts with these words."""
        assert isinstance(self.prompt, Decision), self.prompt
        keys = [option.key for option in self.prompt.options if render(option.label, "en").startswith(words)]
        assert keys, self.options
        return self.say(keys[0])

    def idle(self):
        """Does as little as the prompt allows: stays, holds fire, spends nothing, rolls 1s."""
        prompt = self.prompt
        assert not isinstance(prompt, End), render(prompt.reason, "en")
        if isinstance(prompt, Roll):
            return self.say((1,) * prompt.dice)
        if isinstance(prompt, Draw):
            return self.say(prompt.cards[0].key)
        keys = [] if isinstance(prompt, Placing) else [option.key for option in prompt.options]
        return self.say(next((key for key in ("hold-fire", "no", "0-0-0-0") if key in keys), prompt.default))

    def until(self, topic, tank_id=None, phase=None, turn=None):
        """Idles until that prompt. It must come within two turns of the one named, or of this one."""
        last = (turn or self.position.turn) + 1
        while not (
            self.asked[0] == topic
            and tank_id in (None, self.asked[1])
            and phase in (None, self.position.phase)
            and turn in (None, self.position.turn)
        ):
            assert self.position.turn <= last or topic == "end", f"no {topic} prompt came"
            self.idle()
        return self

    def settle(self):
        """Takes routine defaults, except that a stationary tank keeps its roll."""
        while isinstance(prompt := self.prompt, Decision):
            if render(prompt.question, "en").startswith("Stationary"):
                self.pick("Keep")
            elif prompt.routine:
                self.say(prompt.default)
            else:
                break
        return self

    def roll(self, *faces):
        self.settle()
        assert isinstance(self.prompt, Roll) and self.prompt.dice == len(faces), self.prompt
        return self.say(faces)

    def draw(self, *cards):
        for card in cards:
            assert isinstance(self.settle().prompt, Draw), self.prompt
            self.say(card)
        return self

    def fire(self, shooter="r1", target="b1"):
        return self.until("target", shooter).pick(f"Shoot at {target}")

    def hit_with(self, critical):
        """r1 lands one critical, and nothing else, on b1."""
        self.fire().roll(6, 1, 1, 2).settle()
        if isinstance(self.prompt, Roll):
            self.roll(*[1] * self.prompt.dice)
        return self.draw(critical)

    def move(self, tank_id, x, y, heading=None):
        return self.until("move", tank_id).say(Pose(x, y, self[tank_id].pose.heading if heading is None else heading))

    def moves_made(self, tank_id):
        """How many moves the tank can make in its activation, made on the spot."""
        made = 0
        while self.settle().asked == ("move", tank_id) and self.position.phase == "movement":
            self.say(self[tank_id].pose)
            made += 1
        return made
