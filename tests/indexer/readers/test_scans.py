import io
import re
import zipfile
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from annotate.errors import MinutebookError
from indexer.readers.base import NotARecordError
from indexer.readers.cache import erase_cached
from indexer.readers.reading import read_drafts, read_record
from indexer.readers.scans import ocr
from tests.support.ingest import index, said, start, write
from tests.support.records import needs, pdf, titles, whole_text

pytestmark = [needs("tesseract"), pytest.mark.usefixtures("empty_cache")]

ROOF = [
    "**1. Roof**",
    "The roof of the hall leaks, and the builder came to the coun-",
    "cil with a price for the work.",
]
VAN = ["**2. Van**", "The van has done many miles and needs new brakes.", "It was resolved that the van be sold."]
PAGES = [["**Minutes of the meeting held on 4 March 2025**", "", "Present: Ana Ruiz, Ben Ode", "", *ROOF], VAN]


def scanned(pages=PAGES, **drawn):
    """The top of each page at 200 dpi, slightly turned and speckled."""
    chance, pictures = np.random.default_rng(1), []
    for page in pypdfium2.PdfDocument(pdf(pages, **drawn)):
        picture = page.render(200 / 72, crop=(0, 640, 200, 0)).to_pil().convert("L")
        pixels = np.array(picture.rotate(1.2, Image.Resampling.BICUBIC, fillcolor=255))
        pictures.append(Image.fromarray(np.where(chance.random(pixels.shape) < 0.001, 0, pixels).astype(np.uint8)))
    return pictures


def words(meeting):
    return [(turn.page, turn.form, word) for turn in meeting.turns for word in re.findall(r"\w+", turn.text)]


def saved(pictures, kind):
    more = {"save_all": True, "append_images": pictures[1:]} if len(pictures) > 1 else {}
    pictures[0].save(out := io.BytesIO(), kind, dpi=(200, 200), **more)
    return out.getvalue()


@pytest.mark.parametrize("kind", ["pdf", "tiff"])
def test_a_scan_reads_like_the_file_that_was_printed(kind):
    clean, scan = read_record("a.pdf", pdf(PAGES)), read_record(f"a.{kind}", saved(scanned(), kind))
    assert SequenceMatcher(None, words(scan), words(clean)).ratio() >= 0.97
    assert (scan.date, scan.attendees) == (clean.date, clean.attendees)
    assert (titles(scan), scan.turns[-1].page) == (["Roof", "Van"], 2)


@pytest.mark.parametrize(("kind", "turn"), [("png", 0), ("jpeg", 180)])
def test_a_picture_of_a_page_is_read_whichever_way_up(kind, turn):
    page = scanned([PAGES[0] + VAN])[0].rotate(turn)
    assert "resolved that the van be sold" in whole_text(read_record(f"a.{kind}", saved([page], kind)))


def test_words_that_are_struck_out_on_paper_are_left_out():
    lines = ["The council will not sell the hall.", *ROOF, *VAN]
    page = scanned([lines], over="0.6 w 121 783 m 136 783 l S")
    assert whole_text(read_record("a.png", saved(page, "png"))).startswith("The council will sell the hall.")


@pytest.mark.parametrize("picture", [Image.new("L", (40, 40)), Image.linear_gradient("L").resize((900, 600))])
def test_a_logo_or_a_photograph_is_skipped_without_ocr(picture, monkeypatch):
    monkeypatch.setattr(ocr, "_recognise", None)
    with pytest.raises(NotARecordError, match="not a page of text"):
        read_record("a.png", saved([picture], "png"))


def test_a_screenshot_is_no_record():
    with pytest.raises(NotARecordError, match="a screenshot"):
        read_record("Screenshot 2025-03-04 at 10.02.png", saved(scanned()[:1], "png"))


def test_garbled_text_is_read_by_ocr():
    letters = " ".join(f"<{code:02x}> <{0xE000 + code:04x}>" for code in range(33, 123))
    table = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange 90 beginbfchar {letters} endbfchar endcmap"
    data = pdf([VAN[1:]], extra=[f"<</Length {len(table)}>>\nstream\n{table}\nendstream"])
    data = data.replace(
        b"/Type/Font/Subtype/Type1/BaseFont/Helvetica>>", b"/Subtype/Type1/BaseFont/Arial/ToUnicode 6 0 R>>"
    )
    assert "van" not in pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()
    assert whole_text(read_record("a.pdf", data)) == " ".join(VAN[1:])


def test_a_stopped_run_continues_and_a_purge_erases_one_files_pages(empty_cache, monkeypatch):
    calls = []

    def recognise(*page):
        calls.append(page)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return [[ocr.ScannedWord(f"word{len(calls)}", 90, 0, 30, 10, 10, 1, False)]]

    monkeypatch.setattr(ocr, "_recognise", recognise)
    data = saved(scanned(), "pdf")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a.pdf", data)
    with pytest.raises(KeyboardInterrupt):
        read_record("a.pdf", data)
    assert whole_text(read_record("a.pdf", data)) == whole_text(read_record("b.pdf", data)) == "word1 word3"
    assert not any(path.stat().st_mode & 0o077 for path in (empty_cache, *empty_cache.rglob("*")))
    read_record("a.zip", packed.getvalue())
    erase_cached(packed.getvalue())
    assert len(list(empty_cache.glob("*/*"))) == 2
    erase_cached(data)
    assert not list(empty_cache.iterdir())


def test_without_tesseract_one_line_says_how_to_install_it(monkeypatch):
    scan = saved(scanned(), "pdf")
    mixed = pypdfium2.PdfDocument(pdf([VAN]))
    mixed.import_pages(pypdfium2.PdfDocument(scan))
    mixed.save(both := io.BytesIO())
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MinutebookError, match=r"^a.pdf: it needs Tesseract for OCR: apt install tesseract-ocr.*$"):
        read_record("a.pdf", scan)
    (draft,) = read_drafts(Path("a.pdf"), both.getvalue())
    assert "van be sold" in whole_text(draft.meeting)
    assert "(2, 3), as it needs Tesseract" in draft.notices[0]


def test_what_was_left_unread_for_want_of_a_program_is_read_once_it_is_there(tmp_path):
    scan, chat = saved(scanned([ROOF]), "pdf"), "10:00:00 From Ana Ruiz to Everyone: Good morning to you all"
    mixed = pypdfium2.PdfDocument(pdf([VAN]))
    mixed.import_pages(pypdfium2.PdfDocument(scan))
    mixed.save(both := io.BytesIO())
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("roof.pdf", scan)
        archive.writestr("van.pdf", pdf([VAN]))
    files = {"a/mixed.pdf": both.getvalue(), "b/papers.zip": packed.getvalue(), "c/hall.pdf": scan, "c/hall.txt": chat}
    records, folder = write(tmp_path / "records", files), tmp_path / "index"
    start("index", records, "--index", folder, PATH="").communicate()
    assert {id_[0]: "leaks" in text for id_, text in said(folder).items()} == dict.fromkeys("abc", False)
    index(folder, records)
    assert {id_[0] for id_, text in said(folder).items() if "leaks" in text} == set("abc")
