"""The Print page: what goes in the pack, a preview of the very PDF, and how it is to be produced."""

from typing import TYPE_CHECKING, Self

from PySide6.QtGui import QShowEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QWidget

import hulldown_scenarios
from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.dialogs.questions import ask_where, choose, tell_error
from hulldown_app.jobs import Job, Progress
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.printing.choices import PaperPlan, PrintChoices, cautions, page_order, paper_plans, size_of
from hulldown_app.printing.contents_list import ContentsList
from hulldown_app.printing.job_dialog import PrintJobDialog
from hulldown_app.printing.options_form import OptionsForm
from hulldown_app.printing.preview import PackPreview
from hulldown_app.printing.printer import ask_for_printer, choices_of, hand_over
from hulldown_app.printing.usual_paper import usual_paper
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row, scrolling
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.disk import write_file
from hulldown_core.documents.reader import FileError
from hulldown_core.text import Message, UserError, msg
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options, Paper
from hulldown_printables.print_job import arranged, in_grey

if TYPE_CHECKING:
    from hulldown_printables.pack import Pack

WARNINGS_SHOWN = 4


class PrintPage(QWidget):
    """Makes the pack again, off the main thread, whenever its files or options change."""

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__()
        self._file, self._preferences = file, preferences
        self._requested: tuple[list[PrintSource], Options] | None = None  # None after a cancel, too
        self.pack: Pack | None = None
        self.contents = ContentsList(file, preferences)
        self.options_form = OptionsForm(preferences.printing._replace(paper=preferences.paper or usual_paper()))
        self.preview = PackPreview()
        self._job = Job(self)
        self._progress = ProgressBar(self._job, self._cancelled)
        self._warnings = label(wrap=True)
        self._notice = frame(row(self._warnings, margin=8), "notice")
        self._notice.hide()
        self.status = label(role="muted", wrap=True)
        self.outcome = label(wrap=True)  # of the last print job
        self.outcome.hide()
        self.export = button(tr("Export PDF…"), self.save, "primary")
        self._print = button(tr("Print…"), self._choose_printer)
        self._retry = button(tr("Make it again"), self._update_pack)
        self._retry.hide()

        self._lay_out()
        file.changed.connect(self._update_pack)
        self.contents.changed.connect(self._update_pack)
        self.options_form.paper_picked.connect(self._remember_paper)
        self.options_form.changed.connect(self._options_changed)

    def _lay_out(self) -> None:
        settings = scrolling(frame(column(label(tr("How to print"), "title"), self.options_form, STRETCH, margin=12)))
        actions = column(
            self._progress, self.outcome, self.status, self._retry, row(self.export, self._print), margin=12
        )
        right = frame(column(settings, actions, spacing=0, grow=0), width=310)
        middle = column(self._notice, self.preview, spacing=0, grow=1)
        left = frame(column(self.contents, margin=12), width=300)
        self.setLayout(row(left, middle, right, spacing=0, grow=1))

    def take_over(self, old: Self) -> None:
        self.contents.take_over(old.contents)
        self.options_form.take_over(old.options_form)

    def showEvent(self, event: QShowEvent) -> None:
        self._update_pack()

    def _remember_paper(self, paper: Paper) -> None:
        self._preferences.paper = paper

    def _options_changed(self) -> None:
        self._preferences.printing = self.options_form.options
        self._update_pack()

    def _update_pack(self) -> None:
        if not self.isVisible():
            return
        self.contents.refresh()
        sources, options = self.contents.sources, self.options_form.options
        self.options_form.show_what_applies(sources)
        if self._requested == (sources, options):
            return
        self._requested = sources, options
        self._tell_outcome("")
        self.pack = None
        self._set_status(tr("Making the PDF…"))
        self._job.start(lambda progress: _make_pack(sources, options, progress), self._show_pack)

    def _set_status(self, status: str) -> None:
        self.status.setText(status)
        self._retry.setVisible(self._requested is None)
        self.export.setEnabled(self.pack is not None)
        self._print.setEnabled(self.pack is not None and not self.options_form.options.print_shop)

    def _cancelled(self) -> None:
        self._requested = None
        self.preview.display(None)
        self._set_status(tr("Cancelled."))

    def _show_pack(self, made: "Pack | Message") -> None:
        """A message says why there is no pack."""
        options = self.options_form.options
        self.pack = None if isinstance(made, Message) else made
        self.preview.display(self.pack, options.page_size)
        self._show_warnings(self.pack.warnings if self.pack else [])
        if isinstance(made, Message):
            self._set_status(tr("{effect:cap}.", effect=made))
            return
        if options.print_shop:
            self._set_status(tr("{n} {n:card|cards}, each followed by its back.", n=made.pages // 2))
            return
        sheets = made.pages // 2 if options.duplex else made.pages
        self._set_status(
            tr(
                "{n} {n:page|pages}, on {sheets} {sheets:sheet|sheets}. Print at 100%, not “fit to page”.",
                n=made.pages,
                sheets=sheets,
            )
        )

    def _show_warnings(self, warnings: list[Message]) -> None:
        lines = [f"⚠ {words(warning)}" for warning in warnings]
        if len(lines) > WARNINGS_SHOWN:  # the last may be about missing glyphs, which the pages do not explain
            lines[WARNINGS_SHOWN - 1 : -1] = [tr("and {n} more", n=len(lines) - WARNINGS_SHOWN)]
        self._warnings.setText("\n".join(lines))
        self._notice.setVisible(bool(lines))

    def save(self) -> None:
        pack = self.pack  # the dialog runs the event loop, in which it may change
        if pack is None:
            return
        path = ask_where(self, tr("Export PDF"), self._file.title, "pdf", self._file.path)
        if path is None:
            return
        try:
            write_file(path, pack.pdf, self._file.paths)
        except FileError as error:
            tell_error(self, tr("The PDF was not saved."), error.message)
        else:
            self._set_status(tr("Wrote {file}.", file=str(path)))

    def _choose_printer(self) -> None:
        if self.pack is None:
            return
        self._tell_outcome("")
        if printer := ask_for_printer(self, self._file.title, self.pack.pages, self.options_form.options):
            self.print_on(printer)

    def print_on(self, printer: QPrinter) -> None:
        if self.pack is None:
            return
        shown, sources, options = self.pack, self.contents.sources, self.options_form.options
        choices = choices_of(printer, options)
        plan = self._agree_on_paper(choices, options)
        if plan is None:
            return
        if plan.layout != options.paper:
            self.options_form.set_paper(plan.layout)

        def prepare(progress: Progress) -> bytes:
            pack = shown
            if plan.layout != options.paper:
                pack = _laid_out_again(shown, sources, options._replace(paper=plan.layout), choices, progress)
            pdf = arranged(pack.pdf, page_order(choices, pack.pages, options.duplex), size_of(plan.paper))
            return in_grey(pdf, progress) if choices.grey else pdf

        inputs = self._file.paths
        dialog = PrintJobDialog(self, prepare, lambda pdf: hand_over(pdf, printer, plan.paper, inputs))
        dialog.sent.connect(lambda outcome: self._tell_outcome(words(outcome)))
        dialog.failed.connect(self._printing_failed)
        dialog.rejected.connect(lambda: self._tell_outcome(tr("Cancelled. Nothing was sent.")))
        dialog.open()

    def _agree_on_paper(self, choices: PrintChoices, options: Options) -> PaperPlan | None:
        """Asks only if something would not come out as the user may expect."""
        plans = paper_plans(choices, options.paper)
        if not plans:
            self._printing_failed(msg("this printer takes no paper as large as A4 or Letter"))
            return None
        detail = "\n\n".join(map(words, cautions(choices, options)))
        if not detail:
            return plans[0]
        picked = choose(self, tr("Before printing"), detail, [words(plan.action) for plan in plans])
        return None if picked is None else plans[picked]

    def _tell_outcome(self, outcome: str) -> None:
        self.outcome.setText(outcome)
        self.outcome.setVisible(bool(outcome))

    def _printing_failed(self, cause: Message) -> None:
        tell_error(self, tr("The pack was not printed."), msg("{effect:cap}.", effect=cause))


def _laid_out_again(
    shown: "Pack", sources: list[PrintSource], options: Options, choices: PrintChoices, progress: Progress
) -> "Pack":
    """Raises UserError if the page numbers that were picked from the preview would mean other pages."""
    pack = _make_pack(sources, options, progress)
    if isinstance(pack, Message):
        raise UserError(pack)
    if choices.ranges and (pack.pages, pack.bookmarks) != (shown.pages, shown.bookmarks):
        raise UserError(msg("on this paper the pages fall differently; look at the preview, and choose them again"))
    return pack


def _make_pack(sources: list[PrintSource], options: Options, progress: Progress) -> "Pack | Message":
    from hulldown_printables.pack import pack  # ReportLab loads on first use

    try:
        return pack(sources, hulldown_scenarios.catalog(), options, progress)
    except UserError as error:
        return error.message
