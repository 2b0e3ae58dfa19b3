"""Every card in play. Each check is run with the card whole, and must fail with any one of its effects taken away."""

from functools import partial

import pytest

import hulldown_scenarios
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.geometry import Pose
from hulldown_core.match import Refused
from tests.core.skirmish.table import FAR_LEFT, NEAR, Table, tank
from tests.samples import document, platoon

CATALOG = hulldown_scenarios.catalog()
MECHANICAL = ("busted-track", "damaged-engine", "jammed-turret")
MORALE = ("bailed-out", "shell-shocked", "stunned-crew")
REPAIRABLE = (*MECHANICAL, *MORALE, "engine-fire")
FIRST = {"initiative": 20}

# A check takes the card's id, and a maker of tables that use the catalog under test.


def initiative(moving, shooting):
    def check(card, table):
        t = table(tank(card), phase="movement")
        assert t.until("move", turn=1).initiative("r1") == 5 + moving
        assert t.until("target").initiative("r1") == 5 + shooting

    return check


def attack(usually=0, stationary=None, close=None):
    def check(card, table):
        assert table(tank(card, speed=1)).dice()[0] == 4 + usually
        assert table(tank(card)).dice()[0] == 4 + (stationary or usually)
        assert table(tank(card, speed=1, at=NEAR)).dice()[0] == 4 + (close or usually)

    return check


def defence(usually=0, stationary=None, close=None):
    def check(card, table):
        assert table(blue=tank(card, speed=1)).dice()[1] == 2 + usually
        assert table(blue=tank(card)).dice()[1] == 1 + (stationary or usually)
        assert table(tank(at=NEAR), tank(card, speed=1)).dice()[1] == 1 + (close or usually)

    return check


def weakens_target(card, table):
    assert table(tank(card)).dice()[1] == 0


def missed(t):
    """r1, which has moved, rolls four misses at b1."""
    return t.fire().roll(2, 2, 2, 2)


def rerolls_attack(dice, red=lambda card: tank(card, speed=1), unless=None):
    def check(card, table):
        t = missed(table(red(card)))
        assert t.asked == ("reroll", "r1") and len(t.options) == dice + 1
        assert t.roll(*[4] * dice).roll(1, 1).settle()["b1"].damage == dice
        if unless:
            assert missed(table(unless(card))).asked[0] != "reroll"

    return check


def once_a_turn(card, table):
    t = missed(table(tank(card, "barkmann", speed=1))).roll(2)
    assert missed(t).asked[0] != "reroll"
    assert "uses" in missed(t.move("r1", 450, 800)).roll(2).log.split("Turn 2")[1]


def rerolls_defence(dice, speed=0):
    def check(card, table):
        t = table(tank(**FIRST), tank(card, speed=speed, defence=3)).fire().roll(4, 4, 4, 4).roll(*[1] * (3 + speed))
        assert t.asked == ("reroll", "b1") and len(t.options) == dice + 1
        assert t.roll(*[4] * dice).settle()["b1"].damage == 4 - dice

    return check


def three_hits(t):
    t.fire().roll(4, 4, 4, *[2] * (t.settle().prompt.dice - 3)).settle()
    return t.roll(*[1] * t.prompt.dice) if t.asked[0] == "roll" else t


def upgrades(hits, speed=0):
    def check(card, table):
        t = three_hits(table(tank(card, speed=speed))).draw(*["lucky-hit"] * hits).settle()
        assert t["b1"].damage == 3 + hits and t.asked[0] != "draw"

    return check


def trades_a_critical(card, table):
    t = table(tank(card)).fire().roll(6, 1, 1, 1).roll(1)
    assert t.pick("2 hits")["b1"].damage == 2 and not t.criticals("b1")


def picks_a_critical(card, table):
    t = table(tank(card)).fire().roll(6, 6, 4, 4).roll(4).draw("ammo-explosion", "bailed-out")
    assert t.prompt.side == 0
    t.pick("Bailed Out").draw("lucky-hit")
    assert t.criticals("b1") == ["bailed-out", "lucky-hit"] and t.position.discards[0].id == "ammo-explosion"


def loses_fast(card, table):
    t = table(tank(initiative=9), tank(card, keywords=["fast"]), phase="movement")
    assert t.moves_made("b1") == 2


def voids(*criticals, spent=True):
    def check(card, table):
        for critical in ("injured-crew", *REPAIRABLE):
            t = table(tank(**FIRST), tank(card, "cunning-driver")).hit_with(critical)
            if critical in criticals:
                t.pick("Spend" if spent else "Use")
                t = t if spent else t.pick("Cunning Driver")
                assert t.criticals("b1") == [] and t.cards("b1") == ["cunning-driver" if spent else card]
            else:
                assert t.asked[0] != "card"

    return check


def repair_roll(table, card, critical):
    return table(blue=tank(card, criticals=[critical])).until("roll", phase="command")


def rerolls_repair(*criticals):
    def check(card, table):
        for critical in REPAIRABLE:
            t = repair_roll(table, card, critical).roll(3).settle()
            assert (t.asked[0] == "roll") is (critical in criticals)
            assert critical not in criticals or t.roll(4).criticals("b1") == []

    return check


def repairs_and_blitzes(card, table):
    t = table(tank(card, keywords=["blitzkrieg"], criticals=["stunned-crew"])).until("repair").pick("Repair").roll(4)
    assert (t.asked, t.position.phase) == (("move", "r1"), "command")


def shell(dice, faces, damage, at=...):
    def check(card, table):
        t = table(tank(card, at=at), tank(defence=0)).fire().pick("Spend")
        assert t.prompt.dice == 4 + dice
        assert t.roll(*faces).settle()["b1"].damage == damage and t.cards("r1") == []

    return check


def only_at_close_range(card, table):
    assert table(tank(card)).fire().asked[0] == "roll"


def shares(phase, asked):
    def check(card, table):
        t = table([tank(card, initiative=9), tank(at=FAR_LEFT, initiative=1)], phase="movement").until("friend")
        assert t.position.phase == phase and t.pick("r2").until(asked).initiative("r2") == 9

    return check


def free_move(*movers):
    def check(card, table):
        t = table([tank(card), tank(), tank(at=FAR_LEFT)], phase="movement").settle()
        for mover in movers:
            assert (t.asked, t.position.turn) == (("move", mover), 0)
            t.say(t[mover].pose.at(t[mover].pose.ahead(50)))
        assert t.position.turn == 1 and all(t[mover].stationary and t[mover].pose.y == 750 for mover in movers)

    return check


def allows(*cards, not_these):
    def check(card, table):
        def codes(extra):
            return {
                i.code
                for i in platoon_issues(document(platoon(["sherman-76", card, *extra])), table.keywords["catalog"])
            }

        assert codes(cards) == set() and codes(not_these) == {"slot-taken"}

    return check


def one_copy_a_turn(card, table):
    t = table(tank(card, "barkmann", "hyper-velocity-shot", "hyper-velocity-shot")).fire().pick("Spend")
    assert t.roll(1, 1, 1, 1, 1).fire().prompt.dice == 4
    assert t.roll(1, 1, 1, 1).fire().pick("Spend").prompt.dice == 5


def assassin(card, table):
    t = three_hits(table(tank(card), tank("cunning-driver", "tool-kit"))).pick("1 hit, 1 crew card lost")
    assert (t["b1"].damage, t.cards("b1")) == (1, ["tool-kit"])


def clever_loader(card, table):
    for face, kept in ((1, [card, "hyper-velocity-shot"]), (4, [card])):
        t = table(tank(card, "hyper-velocity-shot")).fire().pick("Spend").roll(face, 1, 1, 1, 1).settle()
        assert t.cards("r1") == kept


def extra_ammunition(card, table):
    t = missed(table(tank(card, speed=1))).pick("Re-roll all").roll(4, 4, 4, 4)
    assert t.cards("r1") == []
    assert three_hits(table(blue=tank(card))).draw("ammo-explosion")["b1"].damage == 2 + 3


def one_more_hull(card, table):
    assert table(blue=tank(card, damage=6)).until("move")["b1"].hull_left == 1


def concrete_armour(card, table):
    t = table(blue=tank(card)).fire().roll(6, 4, 1, 1).roll(1).settle().pick("Spend")
    assert (t["b1"].damage, t.cards("b1"), t.asked[0]) == (1, [], "target")


def sandbag_armour(card, table):
    t = table(blue=tank(card, defence=2)).fire().roll(4, 4, 1, 1).roll(4, 1).pick("Re-roll all").roll(4, 4)
    assert (t["b1"].damage, t.cards("b1")) == (0, [])


def lost_at_the_first_damage(card, table):
    assert three_hits(table(blue=tank(card))).settle().cards("b1") == []
    assert missed(table(blue=tank(card))).settle().cards("b1") == [card]


def supercharger(card, table):
    t = table(blue=tank(card), phase="movement")
    assert t.moves_made("b1") == 2
    assert t.pick("Spend").moves_made("b1") == 1 and t["b1"].speed == 3 and t.cards("b1") == []


def quick_turn(card, table):
    t = table(tank(card, initiative=1), phase="movement").until("move", "b1").idle().pick("Spend")
    with pytest.raises(Refused):
        t.say(Pose(450, 790, 0))
    t.say(Pose(450, 800, 33))
    assert (t["r1"].pose.heading, t["r1"].speed, t.initiative("r1")) == (33, 0, 0)
    assert t.until("move", turn=2).initiative("r1") == 1


def barkmann(card, table):
    t = table(tank(card)).fire().roll(4, 1, 1, 1).roll(4).settle()
    assert t.asked == ("target", "r1")
    assert missed(t).settle().asked == ("target", "b1")
    assert three_hits(table(tank(card))).settle().asked == ("target", "b1")


def woll(card, table):
    blue = [tank(), tank(), tank(at=(100, 400, 90))]
    t = three_hits(table(tank(card), blue)).settle()
    assert t.options == ["Shoot at b2", "Hold fire"] and t.pick("Shoot").prompt.dice == 3
    assert missed(table(tank(card), blue)).settle().asked[1] != "r1"


def schurzen(card, table):
    t = table(blue=tank(card)).hit_with("ammo-explosion").pick("Spend").draw("stunned-crew")
    assert (t["b1"].damage, t.criticals("b1"), t.cards("b1")) == (1, ["stunned-crew"], [])


def clever_hans(card, table):
    assert [repair_roll(table, card, "busted-track").roll(face).criticals("b1") for face in (2, 3)] == [
        ["busted-track"],
        [],
    ]


def pool(card, table):
    t = table(tank(card, "woll"), [tank(), tank()])
    three_hits(t).draw("lucky-hit").fire("r1", "b2").roll(4, 4, 4).roll(1).settle()
    assert (t["b1"].damage, t["b2"].damage) == (4, 3)
    t = table(tank(**FIRST), tank(card)).hit_with("injured-crew")
    assert t.cards("b1") == [card]
    assert t.hit_with("injured-crew").cards("b1") == []


def richards(card, table):
    t = table(tank(card), phase="movement")
    assert t.order == ["r1", "b1", "r1"]
    assert t.move("r1", 450, 750)["r1"].speed == 0 and not t["r1"].stationary
    assert t.idle().moves_made("r1") == 2


def murphy(card, table):
    t = table(tank(damage=5), tank(card, "boggs", "tool-kit", damage=6, criticals=["bailed-out"]))
    t.until("target", "b1", phase="command")
    assert (t.cards("b1"), t.criticals("b1")) == (["tool-kit"], [])
    t.pick("Shoot").roll(4, 4, 1).roll(1).settle()
    assert (t["r1"].status, t["b1"].status) == ("wrecked", "wrecked")


def best_job(card, table):
    t = table(blue=tank(card, criticals=MECHANICAL)).until("repair").pick("Repair Busted").roll(1)
    assert t.options == ["Repair Damaged Engine", "Repair Jammed Turret", "No repair"]
    assert (
        t.pick("Repair Jammed").roll(4).criticals("b1") == ["busted-track", "damaged-engine"] and t.position.turn == 2
    )


def seek_strike_destroy(card, table):
    assert missed(table(tank(card, keywords=["cautious"]))).roll(3).roll(4).asked == ("move", "r1")


def ekins(card, table):
    t = table(tank(card, keywords=["semi-indirect-fire"])).fire().roll(6, 5, 4, 1)
    assert "Re-roll 1 and 4" in t.options and "Re-roll 1" not in t.options


def calculating_driver(card, table):
    t = table(tank(card), phase="movement")
    assert t.pick("Initiative +2").initiative("r1") == 7 and t.until("target").initiative("r1") == 5
    assert t.until("initiative").pick("Initiative −4").initiative("r1") == 1


def storozhenko(card, table):
    t = table([tank(card), tank(), tank(at=FAR_LEFT)], phase="movement")
    assert t.options == ["r2", "Nobody"]
    assert t.pick("r2").initiative("r2") == 6
    assert t.until("friend", phase="shooting").pick("Nobody").initiative("r2") == 5


def not_when_moving(card, table):
    assert three_hits(table(tank(card, speed=1))).settle()["b1"].damage == 3


def oktyabrskaya(card, table):
    assert [table(blue=tank(card, speed=s, defence=d)).dice()[1] for s, d in ((0, 1), (1, 0), (1, 3))] == [1, 3, 4]
    assert table(blue=tank(card, criticals=["busted-track"])).until("move", turn=2).criticals("b1") == []


def vodka(card, table):
    t = table(tank(card), phase="movement").pick("Spend")
    assert [t.initiative("r1"), t.until("target").initiative("r1"), t.until("move").initiative("r1")] == [7, 7, 5]


def with_friend(card):
    return [tank(card, speed=1, initiative=9), tank()]


def alone(card):
    return [tank(card, speed=1, initiative=9), tank(at=FAR_LEFT)]


CHECKS = {
    "aggressive-commander": [initiative(0, 1)],
    "cunning-commander": [initiative(1, 0)],
    "superb-commander": [initiative(1, 1)],
    "inspired-commander": [initiative(2, 2)],
    "precise-commander": [rerolls_attack(1), once_a_turn],
    "bloodthirsty-gunner": [attack(close=1)],
    "dead-eye-gunner": [upgrades(1, speed=1)],
    "deadly-gunner": [trades_a_critical],
    "sharpshooter-gunner": [picks_a_critical],
    "cunning-driver": [initiative(1, 0)],
    "racing-driver": [initiative(2, -1)],
    "determined-driver": [
        rerolls_attack(
            1, lambda card: tank(card, speed=1, criticals=["busted-track"]), lambda card: tank(card, speed=1)
        )
    ],
    "defensive-driver": [rerolls_defence(1)],
    "assassin": [assassin],
    "aggressive-loader": [initiative(0, 1)],
    "resourceful-loader": [
        allows("extra-ammunition", "extra-ammunition", not_these=["extra-ammunition", "hyper-velocity-shot"]),
        one_copy_a_turn,
    ],
    "clever-loader": [clever_loader],
    "hasty-loader": [initiative(-1, 2)],
    "precise-loader": [rerolls_attack(1), once_a_turn],
    "radio-coordinator": [shares("shooting", "target")],
    "scout": [shares("movement", "move")],
    "extra-ammunition": [extra_ammunition],
    "improvised-armour": [one_more_hull, loses_fast],
    "concrete-armour": [concrete_armour, loses_fast],
    "sandbag-armour": [sandbag_armour],
    "camouflage-netting": [defence(stationary=1), lost_at_the_first_damage],
    "add-on-armour": [rerolls_defence(1), initiative(-1, -1), loses_fast],
    "supercharger": [supercharger],
    "quick-turn": [quick_turn],
    "bigger-hammer": [voids(*MECHANICAL)],
    "tool-kit": [rerolls_repair(*MECHANICAL)],
    "liquid-courage": [rerolls_repair(*MORALE)],
    "fire-extinguisher": [voids("engine-fire")],
    "medical-kit": [voids("injured-crew")],
    "panzer-ace": [initiative(1, 1), rerolls_attack(1), once_a_turn],
    "bake": [attack(close=1), free_move("r1")],
    "von-luck": [initiative(1, 1), defence(stationary=1)],
    "rettemeier": [initiative(0, 2), rerolls_attack(1), once_a_turn],
    "barkmann": [barkmann, repairs_and_blitzes],
    "biermeyer": [initiative(2, 0), defence(close=1)],
    "knispel": [initiative(3, 3), rerolls_attack(2)],
    "wittmann": [initiative(2, 2), attack(1), rerolls_repair("bailed-out", "stunned-crew")],
    "carius": [initiative(0, 2), attack(stationary=1), weakens_target],
    "woll": [woll],
    "schurzen": [schurzen],
    "tungsten-shot": [shell(1, (4, 4, 4, 2, 1), 3), shell(1, (4, 4, 4, 1, 1), 0)],
    "quick-thinking": [repairs_and_blitzes],
    "clever-hans": [clever_hans],
    "pool": [initiative(2, 2), pool],
    "oller": [rerolls_attack(1), once_a_turn, picks_a_critical],
    "irwin": [initiative(0, 2), trades_a_critical],
    "richards": [richards],
    "mason": [defence(1), rerolls_repair(*REPAIRABLE)],
    "boggs": [attack(1)],
    "murphy": [murphy],
    "true-boy-scout": [initiative(1, 0), allows("tool-kit", "medical-kit", not_these=["tool-kit", "tool-kit"])],
    "hyper-velocity-shot": [shell(1, (4, 4, 4, 1, 1), 3)],
    "best-job-i-ever-had": [best_job],
    "seek-strike-destroy": [seek_strike_destroy],
    "radley-walters": [weakens_target, upgrades(1, speed=1)],
    "harris": [initiative(1, 1), picks_a_critical],
    "ekins": [ekins],
    "nicholls": [initiative(0, 1), attack(stationary=1)],
    "calculating-driver": [calculating_driver],
    "super-velocity-shot": [shell(2, (5, 5, 4, 4, 1, 1), 2)],
    "bulldog-mascot": [initiative(1, 1), voids(*MORALE)],
    "one-foot-on-the-ground": [defence(stationary=1)],
    "kolobanov": [initiative(3, 0), free_move("r1", "r2")],
    "storozhenko": [initiative(2, 2), storozhenko],
    "lavrinenko": [initiative(0, 3), rerolls_attack(2, with_friend, alone)],
    "oskin": [initiative(0, 2), upgrades(2), not_when_moving],
    "oktyabrskaya": [oktyabrskaya],
    "krysov": [initiative(2, 2), rerolls_defence(1, speed=1), rerolls_defence(2, speed=2)],
    "komissar": [voids(*MORALE, spent=False)],
    "arrowhead-shot": [shell(1, (4, 4, 4, 1, 1), 3, at=NEAR), only_at_close_range],
    "there-is-always-vodka": [initiative(1, 1), vodka],
    "no-retreat": [rerolls_attack(1, alone, with_friend), rerolls_defence(1)],
}


def run_checks(card, catalog):
    for check in CHECKS[card.id]:
        check(card.id, partial(Table, catalog=catalog))


@pytest.mark.parametrize("card", CATALOG.cards, ids=lambda card: card.id)
def test_the_card_plays_as_written(card):
    run_checks(card, CATALOG)


@pytest.mark.parametrize(
    ("card", "index"),
    [
        pytest.param(card, i, id=f"{card.id}-{effect.type}")
        for card in CATALOG.cards
        for i, effect in enumerate(card.effects)
    ],
)
def test_its_checks_notice_an_effect_that_is_removed(card, index):
    maimed = card.changed(effects=card.effects[:index] + card.effects[index + 1 :])
    with pytest.raises(AssertionError):
        run_checks(card, CATALOG.changed(cards=[maimed if other is card else other for other in CATALOG.cards]))


def test_a_card_that_was_saved_can_still_void_a_critical_after_a_failed_repair():
    t = Table(blue=tank("fire-extinguisher")).hit_with("engine-fire").pick("Not now").until("roll", phase="command")
    assert t.roll(1).pick("Spend").criticals("b1") == []


def test_a_card_invented_from_the_vocabulary_plays_with_no_code():
    effects = [{"type": "attack", "by": 2, "when": ["stationary", "close-range"]}]
    carried = {"cards": [{"id": "ambusher", "name": "Ambusher", "slot": "gunner", "points": 3, "effects": effects}]}
    assert [Table(tank("ambusher", at=at), carried=carried).dice()[0] for at in (NEAR, FAR_LEFT)] == [6, 4]
