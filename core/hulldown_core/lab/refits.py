"""How a bot refits its platoon between the games of a campaign."""

from hulldown_core.campaign.rosters import Roster, after_refit
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents.run import Refit
from hulldown_core.lab.list_maker import ListMaker


def plain_refit(run: RunState, roster: Roster) -> Refit:
    """Repairs everything, sells cards and then tanks until that is paid for, and spends the rest."""
    platoon = run.fielded(roster)
    if platoon.nation == "?":  # the roster has no platoon yet
        platoon = platoon.changed(nation=run.catalog.nations[0].id)
    refit = Refit(type="refit", round=run.round, player=roster.player.id, platoon=platoon, repairs=dict(roster.damage))
    taken_ids = [entry.id for entry in (*roster.tanks, *roster.lost_tanks)]
    maker = ListMaker(run.catalog, platoon.nation, taken_ids, barred_cards=roster.lost_heroes)

    while True:
        platoon = run.fielded(after_refit(roster, refit, run.campaign.carry_over, run.catalog))
        without_cards = platoon.changed(tanks=[entry.changed(cards=()) for entry in platoon.tanks])
        paid_for = maker.spare_points(platoon) >= 0
        cards_cost_a_tank = maker.tanks_for(without_cards) and not maker.tanks_for(platoon)
        if paid_for and (run.round == 1 or not cards_cost_a_tank):
            return refit.changed(platoon=maker.filled_plainly(platoon))
        if platoon != without_cards:
            refit = refit.changed(platoon=without_cards)
        elif len(platoon.tanks) > 1:
            refit = refit.changed(platoon=platoon.without_tank(platoon.tanks[-1].id))
        else:
            return refit.changed(repairs={})
