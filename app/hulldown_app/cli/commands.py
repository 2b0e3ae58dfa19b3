"""The list of commands."""

from typing import Annotated

import typer

from hulldown_app import __version__
from hulldown_app.cli import files, import_export, lab, print_pack, rulings, simulate
from hulldown_core.builds.store import is_compiled

app = typer.Typer(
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


app.command()(files.edit)
app.command()(files.examples)
app.command()(files.check)
app.command("print")(print_pack.print_pack)
app.command()(files.catalog)
app.command("import")(import_export.import_files)
app.command()(import_export.export)
app.command()(rulings.odds)
app.command()(rulings.sight)
app.command()(rulings.flick)
app.command()(simulate.simulate)
app.command()(lab.lab)
app.command()(lab.balance)
app.command()(lab.suggest)
