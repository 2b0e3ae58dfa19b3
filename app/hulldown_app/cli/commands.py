"""The list of commands."""

from functools import partial
from typing import Annotated

import typer

from hulldown_app import __version__
from hulldown_app.cli import files, import_export, lab, play, price, print_pack, rulings, simulate, standings
from hulldown_app.cli.usage import TranslatedCommand, TranslatedGroup
from hulldown_core.builds.store import is_compiled

app = typer.Typer(
    cls=TranslatedGroup,
    help="Build platoons, design missions and print tank cards for two tabletop tank games.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _say_version(wanted: bool) -> None:
    if wanted:
        build = "compiled" if is_compiled() else "source"
        print(f"hulldown {__version__} ({build} core)")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_say_version, help="Say which build this is.")] = False,
) -> None: ...


command = partial(app.command, cls=TranslatedCommand)
command()(files.edit)
command()(play.play)
command()(files.examples)
command()(files.check)
command("print")(print_pack.print_pack)
command()(files.catalog)
command()(standings.standings)
command("import")(import_export.import_files)
command()(import_export.export)
command()(rulings.odds)
command()(rulings.sight)
command()(rulings.flick)
command()(simulate.simulate)
command()(lab.lab)
command()(lab.balance)
command()(lab.suggest)
command()(price.price)
