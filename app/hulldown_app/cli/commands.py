"""The list of commands."""

from importlib.metadata import version
from typing import Annotated

import typer

from hulldown_app.cli import exchanging, files, lab, printing, rulings, simulating

app = typer.Typer(
    help="Build platoons, design missions and print tank cards for two tabletop tank games.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _say_version(wanted: bool) -> None:
    if wanted:
        from hulldown_core.geometry import polygons

        print(f"hulldown {version('hulldown')} ({'source' if polygons.__file__.endswith('.py') else 'compiled'} core)")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_say_version, help="Say which build this is.")] = False,
) -> None: ...


app.command()(files.edit)
app.command()(files.examples)
app.command()(files.check)
app.command("print")(printing.print_pack)
app.command()(files.catalog)
app.command("import")(exchanging.import_files)
app.command()(exchanging.export)
app.command()(rulings.odds)
app.command()(rulings.sight)
app.command()(rulings.flick)
app.command()(simulating.simulate)
app.command()(lab.lab)
app.command()(lab.balance)
app.command()(lab.suggest)
