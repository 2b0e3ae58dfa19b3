"""The list of commands."""

import typer

from hulldown_app.cli import exchanging, files, lab, printing, rulings, simulating

app = typer.Typer(
    help="Build platoons, design missions and print tank cards for two tabletop tank games.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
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
