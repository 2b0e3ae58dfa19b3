"""The `price` command. The lab and the bots load on first use."""

from difflib import get_close_matches
from typing import Annotated

import typer

import hulldown_scenarios
from hulldown_app.cli.files import OptionalFile
from hulldown_app.cli.simulate import Jobs, Seed
from hulldown_app.cli.terminal import AsJson, read_design, say, say_json, words
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.documents.reader import FileError
from hulldown_core.text import UserError, msg


def price(
    file: OptionalFile = None,
    tank: Annotated[str | None, typer.Option(metavar="ID", help="The tank to price.")] = None,
    card: Annotated[str | None, typer.Option(metavar="ID", help="The card to price.")] = None,
    games: Annotated[int | None, typer.Option(min=2, max=100_000, help="The most to play; by default, 1,200.")] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Find a fair price for a tank or a card, from games against the bundled tanks."""
    from hulldown_app.cli.bot_games import BotGames, show_beside_the_bar
    from hulldown_app.cli.results import doubts_json, say_doubts
    from hulldown_core.lab.prices import USUAL_GAMES, prices

    if (tank is None) == (card is None):
        raise UserError(msg("give either --tank or --card"))
    base = hulldown_scenarios.catalog()
    catalog = catalog_for(read_design(file), base) if file else base
    source = file or "catalog.json"
    entry = _entry(catalog, tank, card, source)
    with BotGames(source, games or USUAL_GAMES, seed, jobs, "standard").skirmishes() as experiment:
        for found in prices(entry, catalog, experiment):
            show_beside_the_bar(found.words)

    if as_json:
        figures = {"points": found.points, "range": found.range, "exact": round(found.exact, 2), "games": found.games}
        say_json(figures | {"message": words(found.basis), "doubts": doubts_json(found.doubts)})
        return
    say(msg("{name}: {price}. It is listed at {n}.", name=entry.name, price=found.words, n=entry.points))
    say(found.basis)
    say_doubts(found.doubts)


def _entry(catalog: Catalog, tank: str | None, card: str | None, source: str) -> TankType | Card:
    wanted = tank or card or ""
    entries = catalog.cards if tank is None else catalog.tanks
    by_id: dict[str, TankType | Card] = {entry.id: entry for entry in entries}
    if wanted in by_id:
        return by_id[wanted]
    if tank is None:
        problem = msg("The catalog has no card “{id}”.", id=wanted)
    else:
        problem = msg("The catalog has no tank “{id}”.", id=wanted)
    if alike := get_close_matches(wanted.lower(), by_id):
        problem = msg("{problem} Did you mean {ids:or}?", problem=problem, ids=alike)
    raise FileError(source, problem)
