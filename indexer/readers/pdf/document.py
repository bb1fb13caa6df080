"""Takes each page of a PDF from its text, from OCR, or from both."""

import threading
from contextlib import closing
from functools import partial
from typing import Any

import pypdfium2
from PIL import Image, ImageDraw

from annotate.errors import MinutebookError
from indexer.readers import limits
from indexer.readers.base import Record, Source
from indexer.readers.pdf import garbled
from indexer.readers.pdf.drawing import PageDrawing, Picture
from indexer.readers.pdf.forms import with_fields
from indexer.readers.pdf.letters import visible_lines
from indexer.readers.programs import MissingProgramError
from indexer.readers.scans.ocr import Scanner
from indexer.readers.written.layout.pages import PrintedLine
from indexer.readers.written.layout.printout import listed, read_printout
from indexer.report import MissingProgramNotice

# PDFium must not be entered from two threads, and the browser's uploads come on threads.
_PDFIUM = threading.Lock()
# A scan may bear a little text, such as a stamp or a page number.
_STAMP_LETTERS = 200


def read_pdf(source: Source) -> list[Record]:
    with _PDFIUM:
        document = _open(source.data)
    try:
        with _PDFIUM:
            pages, scanned = _text_pages(document)
        doubtful = [n for n, lines in enumerate(pages, 1) if n in scanned or garbled.needs_ocr(lines)]
        scanner, notices = Scanner(source), []
        try:
            for number in scanner.progress(doubtful):
                seen = scanner.lines(number, partial(_picture, document, number))
                pages[number - 1] = garbled.merged(pages[number - 1], seen, number in scanned)
        except MissingProgramError as error:
            if len(scanned) == len(pages) or not any(pages):
                raise
            notice = f"pages that are scans or garbled are not read in full ({listed(doubtful)}), as {error}"
            notices.append(MissingProgramNotice(notice))
    except pypdfium2.PdfiumError:
        raise MinutebookError("one of its pages is damaged") from None
    finally:
        with _PDFIUM:
            document.close()
    if scanned and not any(pages):
        raise MinutebookError("a scanned PDF in which OCR finds no text")
    return read_printout(pages, source, [*notices, *scanner.notices])


def _open(data: bytes) -> Any:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise MinutebookError("it is encrypted: save a copy without the password") from None
        raise MinutebookError("it is cut short or damaged" if b"%PDF" in data[:1024] else "it is not a PDF") from None
    if document.get_formtype() == pypdfium2.raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    return document


def _text_pages(document: Any) -> tuple[list[list[PrintedLine]], set[int]]:
    """Each page's lines, and the numbers of the pages that show more than their text holds."""
    limits.check_pages(len(document))
    pages, scanned, size = [], set(), 0
    for number, page in enumerate(document, 1):
        with closing(page):
            drawing = PageDrawing(page)
            pages.append(with_fields(visible_lines(page, drawing, number), page, number))
        letters = sum(len(line.text) for line in pages[-1])
        if (drawing.is_scan and letters < _STAMP_LETTERS) or (drawing.has_pictures and not letters):
            scanned.add(number)
        limits.check_size("its text", size := size + letters, limits.TEXT_BYTES)
    return pages, scanned


def _picture(document: Any, number: int) -> tuple[Image.Image, float, float]:
    """The page as a viewer turns it, its dots to the inch, and the depth of its top."""
    with _PDFIUM, closing(document[number - 1]) as page:
        turn, drawing = page.get_rotation(), PageDrawing(page)
        # To enlarge a scan would enlarge its specks.
        picture = Picture(page, min(max(drawing.dpi, 200), 300) / 72)
        image = Image.fromarray(picture.pixels)
        for box in drawing.redactions:
            ImageDraw.Draw(image).rectangle(picture.place(box), fill=0)
        return image.rotate(-turn, expand=True), 72 * picture.scale, -picture.top
