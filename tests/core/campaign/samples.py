"""Small campaigns and runs, from plain dictionaries."""

import hulldown_scenarios
from hulldown_core.campaign.history import history
from hulldown_core.lab.campaign_findings import CampaignFindings
from hulldown_core.lab.campaigns import CampaignTally, PlayedRuns
from tests.samples import document, platoon, raw

CATALOG = hulldown_scenarios.catalog()


def mission(name, game="skirmish", **links):
    scenario = raw(game) | {"name": name}
    if game == "skirmish":
        scenario["sides"] = [side | {"brings_own": True} for side in scenario["sides"]]
    return {"id": name, "scenario": scenario, "links": {outcome: {"to": to} for outcome, to in links.items()}}


def onward(name, to, game="skirmish"):
    return mission(name, game, us=to, them=to, draw=to)


def fields(*missions, endings=("end",), game="skirmish", **carry_over):
    """By default: a win in A leads to B and anything else to C, then both to D, and D to the end."""
    usual = [
        mission("a", game, us="b", them="c", draw="c"),
        *(onward(*pair, game) for pair in ("bd", "cd", ("d", "end"))),
    ]
    return {
        "format": "hulldown-campaign",
        "version": 1,
        "game": game,
        "factions": [{"id": "us", "name": "Us"}, {"id": "them", "name": "Them"}],
        "missions": list(missions) or usual,
        "endings": [{"id": name} for name in endings],
        "carry_over": carry_over,
    }


def army(*tanks, nation="usa"):
    return {key: value for key, value in platoon(*tanks, nation=nation).items() if key not in ("format", "version")}


ANA = {"id": "ana", "name": "Ana", "faction": "us", "platoon": army(["sherman-75", "boggs"], ["sherman-75"])}
BO = {"id": "bo", "name": "Bo", "faction": "them", "platoon": army(["panther"], ["panzer-iv"], nation="germany")}


def result(number, played, outcome, **seats):
    """Each seat is a player's id, with the fates of their tanks or the fields of a flick seat."""
    seats = seats or {"ana": {}, "bo": {}}
    listed = [
        {"player": name} | ({"tanks": seat} if all(isinstance(v, dict) for v in seat.values()) else seat)
        for name, seat in seats.items()
    ]
    return {"type": "result", "round": number, "mission": played, "outcome": outcome, "seats": listed}


def refit(number, player, new, **repairs):
    return {"type": "refit", "round": number, "player": player, "platoon": new, "repairs": repairs}


def run(campaign, *entries, players=(ANA, BO)):
    return history(document(campaign | {"run": {"players": list(players), "entries": list(entries)}}), CATALOG)


def club(players, rounds):
    """A run of one mission that always leads back to itself, with every table played but those of the last round."""
    members = [(ANA, BO)[n % 2] | {"id": f"p{n}", "name": f"Player {n}"} for n in range(players)]
    entries = []
    for number in range(1, rounds + 1):
        for table in range(players // 2):
            outcome = ("us", "them", "draw")[(number + table) % 3]
            entries.append(result(number, "a", outcome, **{f"p{2 * table}": {}, f"p{2 * table + 1}": {}}))
    last_round = players // 2
    run = {"players": members, "entries": entries[:-last_round]}
    return document(fields(onward("a", "a"), survival_experience=1) | {"run": run})


def made_up(campaign, victors, **missions):
    """The final findings of runs that had those victors, and for each mission, those outcomes."""
    tally = CampaignTally()
    tally.victors.update(victors)
    tally.endings["end"] = tally.victors.total()
    for name, outcomes in missions.items():
        tally.branches.update({(name, outcome): count for outcome, count in outcomes.items()})
    return CampaignFindings(campaign, PlayedRuns(tally, {}), is_final=True)
