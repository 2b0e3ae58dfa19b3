"""The manual, offline: the very pages that are in docs/."""

import re
from pathlib import Path
from typing import Final

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import row
from hulldown_app.widgets.language import language, tr

PAGES: Final = ("start", "platoons", "missions", "printing", "sandbox", "sharing", "skirmish", "flick", "files")
PAGES_FOR_CONTRIBUTORS: Final = ("performance", "architecture")
PICTURE_WIDTH: Final = 720
_IMAGE_LINK: Final = re.compile(r"!\[[^]]*]\(([^)]+)\)")  # ![caption](file)

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel and a bundle carry a copy; a checkout has the original.
FOLDER: Final = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent.parent / "docs"


def page_file(name: str, page_language: str) -> Path:
    """The page in that language, or in English if it has no translation."""
    translated = FOLDER / page_language / f"{name}.md"
    return translated if translated.exists() else FOLDER / f"{name}.md"


def anchor_of(heading: str) -> str:
    """The fragment by which a Markdown link names this heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).strip().replace(" ", "-")


class Manual(QDialog):
    """The list of the manual's pages, beside the chosen one."""

    def __init__(self, parent: QWidget, topic: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = [page_file(name, language()) for name in PAGES + PAGES_FOR_CONTRIBUTORS]
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setFixedWidth(230)
        self.contents.setAccessibleName(tr("Manual"))
        for file in self._files:
            title = file.read_text("utf-8").partition("\n")[0].lstrip("# ")
            self.contents.addItem(tr("{name} (in English)", name=title) if self._is_untranslated(file) else title)
        self.page = QTextBrowser(openLinks=False)
        self.page.document().setDocumentMargin(16)
        self.page.anchorClicked.connect(self.follow)
        self.contents.currentRowChanged.connect(lambda number: self._show(self._files[number]))
        self.contents.setCurrentRow(PAGES.index(topic))
        self.setLayout(row(self.contents, self.page, margin=10, grow=1))
        self.resize(1080, 680)

    @staticmethod
    def _is_untranslated(file: Path) -> bool:
        return language() != "en" and file.parent == FOLDER

    def _show(self, file: Path) -> None:
        self._file = file
        document = self.page.document()
        text = file.read_text("utf-8")
        document.setMarkdown(text)
        ratio = self.devicePixelRatio()
        for name in _IMAGE_LINK.findall(text):
            picture = QImage(str(file.parent / name))
            picture = picture.scaledToWidth(round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        _typeset(document)
        self.page.verticalScrollBar().setValue(0)

    def follow(self, link: QUrl) -> None:
        """Opens a link: another page or heading here, and anything else in the browser."""
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        name = Path(link.path() or self._file).stem
        self.contents.setCurrentRow([file.stem for file in self._files].index(name))
        document = self.page.document()
        for heading in _headings(document):
            if anchor_of(heading.text()) == link.fragment():
                top = document.documentLayout().blockBoundingRect(heading).top()
                self.page.verticalScrollBar().setValue(round(top))


def _headings(document: QTextDocument) -> list[QTextBlock]:
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [block for block in blocks if block.blockFormat().headingLevel()]


def _typeset(document: QTextDocument) -> None:
    """Qt sets Markdown with no room around headings or in tables."""
    for heading in _headings(document):
        style = heading.blockFormat()
        style.setTopMargin(18 if heading.blockNumber() > 0 else 0)
        style.setBottomMargin(8)
        QTextCursor(heading).setBlockFormat(style)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            table_format = table.format()
            table_format.setCellPadding(5)
            table_format.setCellSpacing(0)
            table_format.setBorder(1)
            table_format.setBorderCollapse(True)
            table_format.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            table_format.setBorderBrush(QColor(theme.shades().line))
            table_format.setTopMargin(6)
            table_format.setBottomMargin(10)
            table.setFormat(table_format)
