"""The `hulldown` command. Only `edit` loads Qt, and pymunk and ReportLab load on first use."""

import io
import sys

import typer

from hulldown_app.cli import files, rulings
from hulldown_app.cli.terminal import UNREADABLE, complain
from hulldown_core.text import Explained

app = typer.Typer(
    help="Build platoons, design missions and print tank cards for two tabletop tank games.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(files.edit)
app.command()(files.examples)
app.command()(files.check)
app.command("print")(files.print_pack)
app.command()(files.catalog)
app.command()(rulings.odds)
app.command()(rulings.sight)
app.command()(rulings.flick)


@app.callback(invoke_without_command=True)
def _without_a_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        files.edit(None)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an old console may lack the characters of a name
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="hulldown")
    except Explained as error:
        complain(error.message)
        sys.exit(UNREADABLE)
