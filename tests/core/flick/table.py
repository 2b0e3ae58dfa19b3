"""A small language for playing out flick positions in tests. The first side always wins the roll to start."""

from hulldown_core.flick import hands
from hulldown_core.flick.game import move_key, shot_key, start
from hulldown_core.geometry import Pose, bearing
from hulldown_core.match import Decision, End
from hulldown_core.physics.report import Contact, FlickReport
from tests.core.scripted_game import ScriptedGame
from tests.samples import document


def side(name, *poses, **fields):
    tanks = [{"id": f"{name[0]}{n}", "x": x, "y": y, "heading": h} for n, (x, y, h) in enumerate(poses, 1)]
    return {"id": name, "tanks": tanks} | fields


RED = side("red", (350, 100, 90), (100, 100, 90))
BLUE = side("blue", (350, 400, 270), (600, 600, 270))


def scenario(*sides, scenery=(), mission="last-tank", **fields):
    head = {"format": "hulldown-scenario", "version": 1, "game": "flick", "table": {"width": 700, "depth": 700}}
    mission = {"type": mission} if isinstance(mission, str) else mission
    return document(head | {"sides": sides or [RED, BLUE], "scenery": scenery, "mission": mission} | fields)


class Table(ScriptedGame):
    def __init__(self, *sides, started=True, **fields):
        self.state, self.events = start(scenario(*sides, **fields))
        if started and len(self.position.teams) > 1:
            self.say((6,), *[(1,)] * (len(self.position.teams) - 1))

    @property
    def standing(self):
        return [tank.id for tank in self.position.active]

    @property
    def result(self):
        assert isinstance(self.prompt, End), self.prompt
        return self.prompt.winners, self.prompt.ending

    @property
    def carriers(self):
        """Who has each flag; None while it is on its spot."""
        return [None if flag.carrier is None else self.position.tanks[flag.carrier].id for flag in self.position.flags]

    def __getitem__(self, name):
        return next((thing for thing in (*self.position.tanks, *self.position.scenery) if thing.id == name), None)

    def wait(self, actions=1):
        """Whoever's turn it is stays where they are."""
        for _ in range(actions):
            self.say(self.prompt.options[0].key, "stay") if isinstance(self.prompt, Decision) else self.say("stay")
        return self

    def move(self, name, x, y, heading):
        if isinstance(self.prompt, Decision):
            self.say(move_key(self[name]))
        return self.say(Pose(x, y, heading))

    def declare(self, name, target):
        return self.say(shot_key(self[name], target))

    def win_duel(self, name, target):
        """The dice succeed, and nobody spends a point."""
        self.declare(name, target)
        for die in ((1,), (6,)):
            self.say(die)
            while isinstance(self.prompt, Decision):
                self.say("no")
        return self

    def stage(self, name, target, *strikes, **rest):
        """A flick with no physics: who strikes whom at rest, and where each body ends, or None if it falls."""
        places = {body.id: body.pose.point for body in self.position.bodies()}
        contacts = tuple(
            Contact(0, striker, struck, True, places[struck], places[struck]) for striker, struck in strikes
        )
        poses = {body: point and Pose(*point) for body, point in rest.items()}
        return self.win_duel(name, target).say(FlickReport(0, 1000, contacts, poses))

    def fell(self, name, *victims):
        """A direct hit on each."""
        return self.stage(name, victims[0], *((name, victim) for victim in victims), **dict.fromkeys(victims))

    def shoot(self, name, target, towards=None, speed=3000):
        """The duel is won, and the flick is exact."""
        self.win_duel(name, target)
        tank = self[name]
        heading = (
            bearing(tank.pose.point, towards) if towards else hands.straight_at(self.position, tank, target).heading
        )
        return self.say(hands.play(self.position, tank, hands.FlickAim(heading, speed))[0])
