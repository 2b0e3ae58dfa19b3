"""Who plays in a run."""

from collections.abc import Sequence
from typing import NamedTuple

from hulldown_core.documents import Campaign, PlatoonFile, SkirmishScenario
from hulldown_core.documents.carried_entries import with_entries
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.run import Entrant, Run
from hulldown_core.text import Name


class Recruit(NamedTuple):
    name: str
    faction: str
    platoon: PlatoonFile | None = None


def samples_for(campaign: Campaign, faction: str) -> list[PlatoonFile]:
    """The platoon that the first mission gives this faction, if it gives one."""
    seat = campaign.faction_ids.index(faction)
    platoons = [m.scenario.platoons[seat] for m in campaign.missions[:1] if isinstance(m.scenario, SkirmishScenario)]
    return [PlatoonFile.of(p) for p in platoons if p.tanks and campaign.faction(faction).nation in (None, p.nation)]


def enrolled(campaign: Campaign, recruits: Sequence[Recruit], joining: int = 1) -> Campaign:
    """Starts the run, or joins it in a later round. It takes in whatever catalog entries the platoons bring."""
    players = list(campaign.run.players) if campaign.run else []
    for name, faction, file in recruits:
        player = Entrant(id=fresh_id("player", (other.id for other in players)), name=name, faction=faction)
        if file and campaign.game == "skirmish":
            campaign, player = with_entries(campaign, file.catalog), player.changed(platoon=file.bare())
        players.append(player.changed(joins=joining) if joining > 1 else player)
    return campaign.changed(run=campaign.run.changed(players=players) if campaign.run else Run(players=tuple(players)))


def renamed(campaign: Campaign, player: str, name: Name) -> Campaign:
    assert campaign.run is not None
    players = [other.changed(name=name) if other.id == player else other for other in campaign.run.players]
    return campaign.changed(run=campaign.run.changed(players=players))
