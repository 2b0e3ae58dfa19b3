"""The share dialog: a list, a picture or a spreadsheet of the open file, to copy or to save."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLabel, QPlainTextEdit, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.dialogs.questions import ask_where, confirm, tell_error
from hulldown_app.jobs import Job, Progress
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, button, column, dialog_buttons, form, frame, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import language, tr
from hulldown_core.documents.reader import FileError
from hulldown_core.text import LANGUAGES, UserError
from hulldown_printables.exports import WAYS, Export, Exported, exported, ways_out

PREVIEW = 620, 540


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, file: OpenFile) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Share"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._file = file
        self.made: Exported | None = None
        self.job = Job(self)
        self.way = ChoiceField([(way, WAYS[way][0]) for way in ways_out(file.design)], lambda _: self._make())
        self.language = ChoiceField(LANGUAGES.items(), lambda _: self._make())
        self.language.display(language())
        self.scale = NumberField(0, 1200, lambda _: self._make())
        self.scale.setSpecialValueText(tr("Automatic"))
        self.scale.setSingleStep(10)
        self._bare = switch(tr("No zones, labels or scale bar"), lambda _: self._make())
        self._form = form((tr("As"), self.way), (tr("Language"), self.language), (tr("Pixels an inch"), self.scale))
        self._remarks = label(role="muted", wrap=True)
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._copy, self._save = button(tr("Copy"), self._to_clipboard), button(tr("Save…"), self._to_file, "primary")
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Close)
        for action in (self._copy, self._save):
            buttons.addButton(action, QDialogButtonBox.ButtonRole.ActionRole)
        waiting = ProgressBar(self.job, lambda: self._remarks.setText(tr("Cancelled.")))
        left = frame(column(self._form, self._bare, self._remarks, STRETCH, waiting), width=340)
        self.setLayout(
            column(row(left, column(self.text, self.picture), spacing=14, grow=1), buttons, margin=14, grow=0)
        )
        self.resize(1010, 620)
        self._make()

    def _make(self) -> None:
        way, design = self.way.chosen, self._file.design
        pictorial = WAYS[way][1] in ("png", "svg")
        export = Export(
            way, self.language.chosen, (self.scale.amount or None) if pictorial else None, self._bare.isChecked()
        )
        self._form.setRowVisible(self.scale, pictorial)
        self._bare.setVisible(way.startswith("table"))
        self.text.setVisible(not pictorial)
        self.picture.setVisible(pictorial)
        self._offer(None)

        def work(progress: Progress) -> tuple[Exported, bytes] | UserError:
            base = hulldown_scenarios.catalog()
            try:
                made = exported(design, base, export, progress)
                # The PNG is drawn from the same shapes, and needs no SVG reader.
                twin = (
                    exported(design, base, export._replace(way="table-png", scale=None)) if way == "table-svg" else made
                )
            except UserError as error:
                return error
            return made, twin.files[0]

        self.job.start(work, self._show)

    def _offer(self, made: Exported | None) -> None:
        self.made = made
        self._save.setEnabled(made is not None)
        self._copy.setEnabled(made is not None and len(made.files) == 1)
        self._remarks.setText(tr("{sentences: }", sentences=made.remarks) if made else "")

    def _show(self, result: tuple[Exported, bytes] | UserError) -> None:
        if isinstance(result, UserError):
            self.picture.clear()
            self._remarks.setText(tr("{effect:cap}.", effect=result.message))
            return
        made, shown = result
        self._offer(made)
        if self.picture.isVisibleTo(self):
            ratio = self.devicePixelRatio()
            size = (round(length * ratio) for length in PREVIEW)
            image = QImage.fromData(QByteArray(shown)).scaled(
                next(size), next(size), Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            image.setDevicePixelRatio(ratio)
            self.picture.setPixmap(QPixmap.fromImage(image))
        else:
            self.text.setPlainText(shown.decode("utf-8-sig"))

    def _to_clipboard(self) -> None:
        if self.made and WAYS[self.way.chosen][1] == "png":
            QApplication.clipboard().setImage(QImage.fromData(QByteArray(self.made.files[0])))
        elif self.made:
            QApplication.clipboard().setText(self.made.files[0].decode("utf-8-sig"))
        self._remarks.setText(tr("Copied."))

    def _to_file(self) -> None:
        made, file = self.made, self._file
        path = ask_where(self, tr("Save as"), file.title, WAYS[self.way.chosen][1], file.path)
        if not (made and path):
            return
        taken = [each.name for each in made.paths(path) if each != path and each.exists()]
        if taken and not confirm(self, tr("Replace {n} {n:file|files}?", n=len(taken)), ", ".join(taken[:10])):
            return
        try:
            made.write(path)
        except FileError as error:
            tell_error(self, tr("The file was not saved. Your work is still open."), error.message)
        else:
            self._remarks.setText(tr("Wrote {file}.", file=made.written(path)))
