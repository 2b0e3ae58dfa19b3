"""Who plays in a run."""

from collections.abc import Sequence
from typing import NamedTuple

from hulldown_core.campaign.history import history
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign, PlatoonFile
from hulldown_core.documents.carried_entries import with_entries
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.run import Entrant, Run
from hulldown_core.games import game_of
from hulldown_core.text import Name


class Recruit(NamedTuple):
    """Someone who is about to join a run."""

    name: str
    faction: str
    platoon: PlatoonFile | None = None


def samples_for(campaign: Campaign, faction: str) -> list[PlatoonFile]:
    """The platoon that the first mission gives this faction, if it gives one."""
    if not (campaign.missions and game_of(campaign).has_platoons):
        return []
    platoon = campaign.missions[0].scenario.platoons[campaign.faction_ids.index(faction)]
    sample = platoon.changed(restrictions=None)  # which are that mission's, and not for the whole run
    suits = campaign.faction(faction).nation in (None, platoon.nation)
    return [PlatoonFile.of(sample)] if platoon.tanks and suits else []


def enrolled(campaign: Campaign, recruits: Sequence[Recruit], joining: int = 1) -> Campaign:
    """Starts the run, or joins it in a later round. It takes in whatever catalog entries the platoons bring."""
    players = list(campaign.run.players) if campaign.run else []
    for name, faction, file in recruits:
        player = Entrant(id=fresh_id("player", (other.id for other in players)), name=name, faction=faction)
        if file and game_of(campaign).has_platoons:
            campaign = with_entries(campaign, file.catalog)
            player = player.changed(platoon=file.bare())
        if joining > 1:
            player = player.changed(joins=joining)
        players.append(player)
    run = campaign.run.changed(players=players) if campaign.run else Run(players=tuple(players))
    return campaign.changed(run=run)


def recruit_faults(campaign: Campaign, recruit: Recruit, base: Catalog) -> list[Issue]:
    """Why the recruit's platoon could not take the field, in the mission that is next to play."""
    if recruit.platoon is None:
        return []
    run = history(enrolled(campaign, [recruit], history(campaign, base).now.round), base).now
    *_, roster = run.rosters.values()
    return run.faults(roster)


def renamed(campaign: Campaign, player: str, name: Name) -> Campaign:
    assert campaign.run is not None
    players = [other.changed(name=name) if other.id == player else other for other in campaign.run.players]
    return campaign.changed(run=campaign.run.changed(players=players))
