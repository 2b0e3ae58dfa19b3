"""The share dialog: a list, a picture, a spreadsheet or a page of the open file, to copy or to save."""

from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLabel, QPlainTextEdit, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.dialogs.questions import ask_where, confirm, tell_error
from hulldown_app.jobs import Job, Progress
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, button, column, dialog_buttons, form, frame, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import bullets, language, tr, unit
from hulldown_core.documents import Editable
from hulldown_core.documents.reader import FileError
from hulldown_core.text import LANGUAGES, UserError
from hulldown_printables.exports import EXPORT_FORMATS, Exported, ExportOptions, exported, formats_for

PREVIEW_WIDTH = 620
PREVIEW_HEIGHT = 540


class _PreviewedExport(NamedTuple):
    exported: Exported
    preview: bytes  # a PNG, or text


class ExportDialog(QDialog):
    """Previews the open file in the chosen form, made afresh whenever an option changes."""

    def __init__(self, parent: QWidget, file: OpenFile) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Share"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._file = file
        self.exported: Exported | None = None
        self.job = Job(self)

        self.way = ChoiceField(
            [(way, EXPORT_FORMATS[way].name) for way in formats_for(file.design)], lambda _: self._export()
        )
        self.language = ChoiceField(LANGUAGES.items(), lambda _: self._export())
        self.language.display(language())
        self.scale = NumberField(0, 1200, lambda _: self._export())
        self.scale.setSpecialValueText(tr("Automatic"))
        self.scale.setSingleStep(10)
        self._bare = switch(tr("No zones, labels or scale bar"), lambda _: self._export())
        self._form = form((tr("As"), self.way), (tr("Language"), self.language), (tr("Pixels an inch"), self.scale))

        self._remarks = label(role="muted", wrap=True)
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._copy_button = button(tr("Copy"), self._copy)
        self._save_button = button(tr("Save…"), self._save, "primary")
        self._browse_button = button(tr("Try it in a browser"), self._browse)
        self._lay_out()
        self._export()

    def _lay_out(self) -> None:
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Close)
        for action in (self._browse_button, self._copy_button, self._save_button):
            buttons.addButton(action, QDialogButtonBox.ButtonRole.ActionRole)
        progress_bar = ProgressBar(self.job, lambda: self._remarks.setText(tr("Cancelled.")))
        options = frame(column(self._form, self._bare, self._remarks, STRETCH, progress_bar), width=340)
        body = row(options, column(self.text, self.picture), spacing=14, grow=1)
        self.setLayout(column(body, buttons, margin=14, grow=0))
        self.resize(1010, 620)

    @property
    def _suffix(self) -> str:
        _, suffix = EXPORT_FORMATS[self.way.chosen]
        return suffix

    def _export(self) -> None:
        """Shows the options that apply, and starts a job to make the files."""
        way = self.way.chosen
        is_picture = self._suffix in ("png", "svg")
        self._form.setRowVisible(self.scale, is_picture)
        self._bare.setVisible(way.startswith("table"))
        self._browse_button.setVisible(way == "html")
        self._copy_button.setVisible(way != "html")
        self.text.setVisible(not is_picture)
        self.picture.setVisible(is_picture)
        self._set_exported(None)

        scale = self.scale.amount if is_picture else 0
        options = ExportOptions(
            way, self.language.chosen, scale or None, self._bare.isChecked(), semicolons=self.language.chosen == "es"
        )
        self.job.start(
            partial(_export_with_preview, self._file.design, options._replace(unit=unit())), self._show_result
        )

    def _set_exported(self, result: Exported | None) -> None:
        self.exported = result
        self._save_button.setEnabled(result is not None)
        self._browse_button.setEnabled(result is not None)
        self._copy_button.setEnabled(result is not None and len(result.files) == 1)
        self._remarks.setText(tr("{sentences: }", sentences=result.remarks) if result else "")

    def _show_result(self, result: _PreviewedExport | UserError) -> None:
        if isinstance(result, UserError):
            self.picture.clear()
            self._remarks.setText(tr("{effect:cap}.", effect=result.message))
            return
        self._set_exported(result.exported)
        if self.picture.isVisibleTo(self):
            self._show_picture(result.preview)
        elif result.exported.outline:
            self.text.setPlainText(bullets(result.exported.outline))
        else:
            self.text.setPlainText(result.preview.decode("utf-8-sig"))

    def _show_picture(self, png: bytes) -> None:
        ratio = self.devicePixelRatio()
        image = QImage.fromData(QByteArray(png)).scaled(
            round(PREVIEW_WIDTH * ratio),
            round(PREVIEW_HEIGHT * ratio),
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        image.setDevicePixelRatio(ratio)
        self.picture.setPixmap(QPixmap.fromImage(image))

    def _copy(self) -> None:
        if self.exported:
            data = self.exported.files[0]
            if self._suffix == "png":
                QApplication.clipboard().setImage(QImage.fromData(QByteArray(data)))
            else:
                QApplication.clipboard().setText(data.decode("utf-8-sig"))
        self._remarks.setText(tr("Copied."))

    def _browse(self) -> None:
        """From a folder that goes when the application ends, since a browser may be slow to read it."""
        if self.exported:
            path = Path(_scratch_folder().name, "hulldown.html")
            self.exported.write(path, [])
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
                self._remarks.setText(tr("No browser could be started. Save the page, and open it yourself."))

    def _save(self) -> None:
        result = self.exported
        path = ask_where(self, tr("Save as"), self._file.title, self._suffix, self._file.path)
        if not (result and path):
            return
        # The file dialog has asked about the path itself, but not about numbered files beside it.
        taken = [each.name for each in result.paths(path) if each != path and each.exists()]
        if taken and not confirm(self, tr("Replace {n} {n:file|files}?", n=len(taken)), ", ".join(taken[:10])):
            return
        try:
            result.write(path, self._file.paths)
        except FileError as error:
            tell_error(self, tr("The file was not saved. Your work is still open."), error.message)
        else:
            self._remarks.setText(tr("Wrote {file}.", file=result.written(path)))


@cache
def _scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="hulldown-", ignore_cleanup_errors=True)


def _export_with_preview(design: Editable, options: ExportOptions, progress: Progress) -> _PreviewedExport | UserError:
    base = hulldown_scenarios.catalog()
    try:
        result = shown = exported(design, base, options, progress)
        if options.format == "table-svg":  # the PNG is drawn from the same shapes, and needs no SVG reader
            shown = exported(design, base, options._replace(format="table-png", scale=None))
    except UserError as error:
        return error
    return _PreviewedExport(result, shown.files[0])
