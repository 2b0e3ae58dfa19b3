"""The `print` command."""

import re
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, TypeAlias, TypeVar

import typer

import hulldown_scenarios
from hulldown_app.cli.terminal import comma_separated, complain, paths_of, read_design, say, system_language
from hulldown_app.printing import cups
from hulldown_core.documents import Editable, PlatoonFile, Scenario
from hulldown_core.documents.disk import require_spared, write_file
from hulldown_core.documents.platoon import Crop, Platoon
from hulldown_core.text import Language, Unit, UserError, msg
from hulldown_printables.belongings import BELONGINGS, with_belongings
from hulldown_printables.contents import PART_NAMES, Part, PrintSource, for_tonight, needed, offered
from hulldown_printables.options import CARD_SIZES, Ink, Options, Paper, Sides, Size

P = TypeVar("P", bound=Platoon)
_Offer: TypeAlias = Mapping[Part, Collection[str]]  # the parts that a file can print, with the ids of what is in each


def _flag(help_: str, metavar: str | None = None) -> object:
    return typer.Option(help=help_, metavar=metavar, case_sensitive=False)


def print_pack(
    out: Annotated[Path, typer.Option("-o", "--out", metavar="OUT.pdf", help="The PDF to write.", readable=False)],
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Paths, or names of bundled examples.")
    ] = None,
    paper: Annotated[Paper, _flag("The paper size.")] = "a4",
    lang: Annotated[Language | None, _flag("By default, the system's language.")] = None,
    ink: Annotated[Ink, _flag("Low ink draws outlines in place of fills.")] = "colour",
    unit: Annotated[Unit, _flag("For the lengths on sheets.")] = "cm",
    exact_figures: Annotated[
        bool, typer.Option("--exact-figures", help="Also place each piece of terrain to the millimetre.")
    ] = False,
    parts: Annotated[str | None, _flag(f"Only these, or all: {', '.join(PART_NAMES)}.", "PART,...")] = None,
    tonight: Annotated[
        bool, typer.Option("--tonight", help="For a campaign: its next round's pack, in place of the booklet.")
    ] = False,
    changed: Annotated[
        bool, typer.Option("--changed", help="Tonight's pack, without the cards that players have from earlier games.")
    ] = False,
    have: Annotated[
        list[str] | None,
        _flag(f"Leave out what you own, or all: {', '.join(BELONGINGS)}. For two tables only: deck=2.", "THING,..."),
    ] = None,
    roads: Annotated[bool, typer.Option("--roads", help="Add templates for the roads.")] = False,
    only: Annotated[list[str] | None, _flag("Only the cards or pieces with these ids.", "ID,...")] = None,
    skip: Annotated[list[str] | None, _flag("Leave out these parts, cards or pieces.", "PART|ID,...")] = None,
    owner: Annotated[list[str] | None, _flag("For each card; once for each platoon file, in order.", "NAME")] = None,
    picture: Annotated[list[str] | None, _flag("A picture for the tank of that id or type.", "TANK=FILE")] = None,
    card_size: Annotated[str, _flag(f"In mm, or one of: {', '.join(CARD_SIZES)}.", "WxH")] = "standard",
    crop_marks: Annotated[bool, _flag("Marks in the margins, where cards are cut.")] = True,
    bleed: Annotated[float, _flag("Colour beyond each card's edge; fewer fit a page.", "MM")] = 0,
    print_shop: Annotated[
        bool, typer.Option("--print-shop", help="Only the cards: a page for each side, with bleed and trim boxes.")
    ] = False,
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
    if print_shop and printer:
        raise UserError(msg("{a} cannot be used with {b}", a="--print-shop", b="--printer"))
    size = CARD_SIZES.get(card_size.lower()) or _two_numbers(card_size, "--card-size", "63x88")
    shift = _two_numbers(offset, "--offset", "1.5,-0.5")
    options = Options(paper, lang or system_language(), ink, size, crop_marks, bleed, sides, shift, token, calibration)
    options = options._replace(unit=unit, exact_figures=exact_figures, print_shop=print_shop)

    designs = [read_design(file) for file in files]
    picture_files = [given.partition("=")[2] for given in picture or []]
    require_spared(out, paths_of(*files, *picture_files))
    for given in picture or []:
        designs = _with_picture(designs, given)
    usual_parts = for_tonight if tonight or changed else needed
    selection = _Selection(set(comma_separated(parts or "")), _names_in(only), _names_in(skip), _names_in(have), roads)
    sources = [
        PrintSource(design, name, parts=usual_parts(design), only_changes=changed)
        for design, name in zip(designs, _owner_of_each(designs, owner or []), strict=True)
    ]

    printed = pack(_selected(sources, selection), hulldown_scenarios.catalog(), options)
    for warning in printed.warnings:
        complain(warning)
    write_file(out, printed.pdf)
    if out.is_file():
        say(msg("Wrote {file}: {n} {n:page|pages}.", file=str(out), n=printed.pages))
    if printer:
        _send_to_printer(printed.pdf, printer, options)


def _two_numbers(given: str, flag: str, example: str) -> Size:
    try:
        first, second = map(float, re.split("[x×,]", given.lower().removesuffix("mm")))
    except ValueError:
        raise UserError(msg("{flag} takes two numbers, such as {example}", flag=flag, example=example)) from None
    return first, second


def _names_in(values: list[str] | None) -> set[str]:
    """From a flag that may be given many times, each with a list."""
    return set(comma_separated(",".join(values or [])))


def _owner_of_each(designs: Sequence[Editable], owners: list[str]) -> list[str]:
    """The names go to the platoon files in order; or with none, to the files that there are."""
    platoon_files = [index for index, design in enumerate(designs) if isinstance(design, PlatoonFile)]
    owned = platoon_files or range(len(designs))
    if len(owners) > len(owned):
        raise UserError(msg("there are more owners than platoon files"))
    names = dict(zip(owned, owners, strict=False))
    return [names.get(index, "") for index in range(len(designs))]


class _Selection(NamedTuple):
    """What the flags say to print. Each set is empty if its flag was not given."""

    parts: set[str]
    only: set[str]
    skip: set[str]
    have: set[str]
    roads: bool

    def check(self, offers: list[_Offer]) -> None:
        if unknown := self.parts - {*PART_NAMES, "all"}:
            parts = list(PART_NAMES)
            raise UserError(msg("there is no part “{name}”; choose from {parts}", name=min(unknown), parts=parts))
        if unknown := {re.sub(r"=\d{1,3}$", "", thing) for thing in self.have} - {*BELONGINGS, "all"}:
            raise UserError(
                msg("--have takes {things:or}, and not “{name}”", things=[*BELONGINGS, "all"], name=min(unknown))
            )
        unknown = self.only | self.skip.difference(PART_NAMES)
        for offer in offers:
            for ids in offer.values():
                unknown.difference_update(ids)
        if unknown:
            raise UserError(msg("these files have no card or piece with the id “{id}”", id=min(unknown)))

    def wanted_parts(self, offer: _Offer, usual: Iterable[Part]) -> frozenset[Part]:
        if "all" in self.parts:
            wanted = set(offer)
        elif self.parts:
            wanted = {part for part in offer if part in self.parts}
        elif self.only:
            wanted = set(offer) - {"paper-tanks"}
        else:
            wanted = set(usual)
        if self.roads:
            wanted.add("roads")
        if self.only:
            wanted = {part for part in wanted if not self.only.isdisjoint(offer[part])}
        return frozenset(part for part in wanted if part not in self.skip)

    def sparing(self, source: PrintSource) -> PrintSource:
        """What is asked for by name is printed, even if the user has it."""
        if self.only:
            return source
        of_all = [
            thing.replace("all", name, 1) for thing in self.have if thing.startswith("all") for name in BELONGINGS
        ]
        source = with_belongings(source, [*of_all, *self.have], hulldown_scenarios.catalog())
        return source._replace(spared=source.spared.difference(self.parts))

    def left_out(self, offer: _Offer) -> frozenset[tuple[Part, str]]:
        left_out = set()
        for part, ids in offer.items():
            for item_id in ids:
                if item_id in self.skip or (self.only and item_id not in self.only):
                    left_out.add((part, item_id))
        return frozenset(left_out)


def _selected(sources: list[PrintSource], selection: _Selection) -> list[PrintSource]:
    offers: list[_Offer] = [offered(source.design, hulldown_scenarios.catalog()) for source in sources]
    selection.check(offers)
    return [
        selection.sparing(source)._replace(
            parts=selection.wanted_parts(offer, source.parts or ()),
            left_out=selection.left_out(offer),
        )
        for source, offer in zip(sources, offers, strict=True)
    ]


def _with_picture(designs: list[Editable], given: str) -> list[Editable]:
    """From TANK=FILE, for every tank of that id or type."""
    from hulldown_printables.photos import to_data_url

    tank, _, file = given.partition("=")
    if not file:
        raise UserError(msg("--picture takes a tank and a file, such as {example}", example="panther=photo.jpg"))
    url = to_data_url(Path(file))
    found = False

    def pictured(platoon: P) -> P:
        nonlocal found
        for entry in platoon.tanks:
            if tank in (entry.id, entry.type):
                found = True
                platoon = platoon.with_tank(entry.changed(picture=url, crop=Crop(zoom=1)))
        return platoon

    changed: list[Editable] = []
    for design in designs:
        if isinstance(design, PlatoonFile):
            design = pictured(design)
        elif isinstance(design, Scenario) and design.platoons:
            pairs = zip(design.sides, design.platoons, strict=True)
            design = design.changed(sides=[side.changed(platoon=pictured(platoon)) for side, platoon in pairs])
        changed.append(design)
    if not found:
        raise UserError(msg("these files have no tank of the id or type “{id}”", id=tank))
    return changed


def _send_to_printer(pdf: bytes, printer: str, options: Options) -> None:
    if not shutil.which("lp"):
        raise UserError(msg("--printer needs the “lp” command of CUPS; print from the window, or from a PDF viewer"))
    name = "" if printer == "default" else printer
    paper = options.paper.capitalize()
    listed = cups.papers_of(name)
    if listed and not any(size.startswith(paper) for size in listed):
        raise UserError(msg("the printer does not take {paper}, and would crop the pack; try --paper", paper=paper))
    cups.submit(pdf, name, paper, options.sides, {})
    say(msg("Sent to the printer."))
