"""The `print` command."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

import hulldown_scenarios
from hulldown_app.cli.terminal import complain, read, say, system_language
from hulldown_core.documents import Editable, PlatoonFile, SavedGame, SkirmishScenario
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.writer import write_whole
from hulldown_core.text import Language, UserError, msg
from hulldown_printables.contents import PART_NAMES, Part, PrintSource, for_tonight, needed, offered
from hulldown_printables.options import CARD_SIZES, Ink, Options, Paper, Sides, Size


def _flag(help_: str, metavar: str | None = None) -> Any:
    return typer.Option(help=help_, metavar=metavar, case_sensitive=False)


def print_pack(
    out: Annotated[Path, typer.Option("-o", "--out", metavar="OUT.pdf", help="The PDF to write.", readable=False)],
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Paths, or names of bundled examples.")
    ] = None,
    paper: Annotated[Paper, _flag("The paper size.")] = "a4",
    lang: Annotated[Language | None, _flag("By default, the system's language.")] = None,
    ink: Annotated[Ink, _flag("Low ink draws outlines in place of fills.")] = "colour",
    parts: Annotated[str | None, _flag(f"Only these, or all: {', '.join(PART_NAMES)}.", "PART,...")] = None,
    tonight: Annotated[
        bool, typer.Option("--tonight", help="For a campaign: its next round's pack, in place of the booklet.")
    ] = False,
    only: Annotated[list[str] | None, _flag("Only the cards or pieces with these ids.", "ID,...")] = None,
    skip: Annotated[list[str] | None, _flag("Leave out these parts, cards or pieces.", "PART|ID,...")] = None,
    owner: Annotated[list[str] | None, _flag("For each card; once for each platoon file, in order.", "NAME")] = None,
    picture: Annotated[list[str] | None, _flag("A picture for the tank of that id or type.", "TANK=FILE")] = None,
    card_size: Annotated[str, _flag(f"In mm, or one of: {', '.join(CARD_SIZES)}.", "WxH")] = "standard",
    crop_marks: Annotated[bool, _flag("Marks in the margins, where cards are cut.")] = True,
    bleed: Annotated[float, _flag("Colour beyond each card's edge; fewer fit a page.", "MM")] = 0,
    sides: Annotated[Sides, _flag("No backs, backs that fold over, or duplex on either edge.")] = "single",
    offset: Annotated[str, _flag("Moves a duplex print's backs right and up, in mm.", "X,Y")] = "0,0",
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Add the sheet that measures that offset.")
    ] = False,
    token: Annotated[float | None, _flag("Size the flick tiles' circles for tokens this wide.", "MM")] = None,
    printer: Annotated[str | None, _flag("Also send it to this CUPS printer, or to the “default”.", "NAME")] = None,
) -> None:
    """Print all that the files need, as one PDF. An illegal file prints too, and is marked."""
    from hulldown_printables.pack import pack

    files = files or []
    if not files and not calibration:
        raise UserError(msg("name at least one file to print"))
    size = CARD_SIZES.get(card_size.lower()) or _two_numbers(card_size, "--card-size", "63x88")
    shift = _two_numbers(offset, "--offset", "1.5,-0.5")
    options = Options(paper, lang or system_language(), ink, size, crop_marks, bleed, sides, shift, token, calibration)
    designs = [doc.scenario if isinstance(doc, SavedGame) else doc for doc in map(read, files)]
    if out.resolve() in (Path(file).resolve() for file in files):
        raise FileError(out, msg("the PDF would replace a file that is being printed"))
    for given in picture or []:
        designs = _with_picture(designs, given)
    sources = [s._replace(parts=(for_tonight if tonight else needed)(s.design)) for s in _owned(designs, owner or [])]
    sources = _picked(sources, _listed([parts or ""]), _listed(only), _listed(skip))
    made = pack(sources, hulldown_scenarios.catalog(), options)
    for warning in made.warnings:
        complain(warning)
    write_whole(out, made.pdf)
    if out.is_file():
        say(msg("Wrote {file}: {n} {n:page|pages}.", file=str(out), n=made.pages))
    if printer:
        _send(made.pdf, printer, options)


def _two_numbers(given: str, flag: str, example: str) -> Size:
    try:
        first, second = map(float, re.split("[x×,]", given.lower().removesuffix("mm")))
    except ValueError:
        raise UserError(msg("{flag} takes two numbers, such as {example}", flag=flag, example=example)) from None
    return first, second


def _listed(values: list[str] | None) -> set[str]:
    return {name.strip() for value in values or [] for name in value.split(",") if name.strip()}


def _owned(designs: Sequence[Editable], owners: list[str]) -> list[PrintSource]:
    """With no platoon file, the names go to the files that there are."""
    places = [i for i, design in enumerate(designs) if isinstance(design, PlatoonFile)] or list(range(len(designs)))
    if len(owners) > len(places):
        raise UserError(msg("there are more owners than platoon files"))
    names = dict(zip(places, owners, strict=False))
    return [PrintSource(design, names.get(index, "")) for index, design in enumerate(designs)]


def _picked(sources: list[PrintSource], parts: set[str], only: set[str], skip: set[str]) -> list[PrintSource]:
    offers = [offered(source.design, hulldown_scenarios.catalog()) for source in sources]
    ids = {single for offer in offers for singles in offer.values() for single in singles}
    for unknown in sorted(parts - {*PART_NAMES, "all"}):
        raise UserError(msg("there is no part “{name}”; choose from {parts}", name=unknown, parts=list(PART_NAMES)))
    for unknown in sorted((only | skip - {*PART_NAMES}) - ids):
        raise UserError(msg("these files have no card or piece with the id “{id}”", id=unknown))
    picked = []
    for source, offer in zip(sources, offers, strict=True):
        wanted: set[Part] = {part for part in offer if part in parts or "all" in parts}
        if not parts:
            wanted = set(offer) - {"paper-tanks"} if only else set(source.parts or ())
        if only:
            wanted = {part for part in wanted if only & offer[part].keys()}
        left_out = [
            (p, name) for p, names in offer.items() for name in names if name in skip or name not in (only or ids)
        ]
        picked.append(
            source._replace(parts=frozenset(p for p in wanted if p not in skip), left_out=frozenset(left_out))
        )
    return picked


def _with_picture(designs: list[Editable], given: str) -> list[Editable]:
    from hulldown_printables.photos import to_data_url

    tank, _, file = given.partition("=")
    if not file:
        raise UserError(msg("--picture takes a tank and a file, such as {example}", example="panther=photo.jpg"))
    url, found = to_data_url(Path(file)), []

    def pictured(platoon: Platoon) -> Any:
        for entry in platoon.tanks:
            if tank in (entry.id, entry.type):
                found.append(entry)
                platoon = platoon.with_tank(entry.changed(picture=url))
        return platoon

    changed: list[Editable] = []
    for design in designs:
        if isinstance(design, SkirmishScenario):
            design = design.changed(sides=[side.changed(platoon=pictured(side.platoon)) for side in design.sides])
        changed.append(pictured(design) if isinstance(design, PlatoonFile) else design)
    if not found:
        raise UserError(msg("these files have no tank of the id or type “{id}”", id=tank))
    return changed


def _send(pdf: bytes, printer: str, options: Options) -> None:
    if not (lp := shutil.which("lp")):
        raise UserError(msg("--printer needs the “lp” command of CUPS; print from the window, or from a PDF viewer"))
    sides = f"two-sided-{options.sides}" if options.duplex else "one-sided"
    settings = ["print-scaling=none", f"media={options.paper.capitalize()}", f"sides={sides}"]
    command = [lp, *(["-d", printer] * (printer != "default")), *(word for s in settings for word in ("-o", s))]
    done = subprocess.run(command, input=pdf, capture_output=True, check=False)
    if done.returncode:
        raise UserError(msg("the system reports “{error}”", error=done.stderr.decode(errors="replace").strip()))
    say(msg("Sent to the printer."))
