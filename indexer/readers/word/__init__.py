"""Word, OpenDocument and RTF files. The content decides which a file is, as old files are often misnamed."""

import re
from dataclasses import replace

from annotate.errors import MinutebookError
from indexer.readers import limits
from indexer.readers.base import Reader, Record, Source
from indexer.readers.cache import FileCache
from indexer.readers.details.dates import find_date
from indexer.readers.written.blocks import Block

# Both old Word files and encrypted new ones are compound files.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_MIME = re.compile(rb"\s*(?:MIME-Version|Content-Type|Message-ID|From|Subject):", re.IGNORECASE)
_HTML = re.compile(rb"<(?:!doctype html|html|body|p|div|table|h1)[\s>]", re.IGNORECASE)
_DEEPEST_CHUNK = 3


def read(source: Source) -> list[Record]:
    from indexer.readers.written.document import read_blocks

    with FileCache(source.data).with_contents():
        blocks, headers = _WordFile(source).parts(source.data, 0)
    records = read_blocks(blocks, source)
    if records[0].date is None:
        date = find_date(" ".join(block.text for block in headers)[:500])
        return [replace(records[0], date=date.text if date else None)]
    return records


class _WordFile:
    """One file and the files that are inserted in it, which share one limit of size."""

    def __init__(self, source: Source) -> None:
        self._source, self._room = source, limits.TEXT_BYTES

    def parts(self, data: bytes, depth: int) -> tuple[list[Block], list[Block]]:
        """The blocks of the body, and those of the page headers."""
        from indexer.readers.word.converter import to_docx
        from indexer.readers.word.package import open_document
        from indexer.readers.word.walk import Walk

        if depth > _DEEPEST_CHUNK:
            raise MinutebookError(f"it has documents within documents, past the limit of {_DEEPEST_CHUNK} levels")
        if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
            raise MinutebookError("it is encrypted: save a copy without the password")
        if older := _older_format(data):
            data = to_docx(data, older)
        elif not data.startswith(b"PK") and (depth or self._source.suffix != ".docx"):
            return self._text_blocks(data), []
        document, size = open_document(data, self._room)
        self._room -= size
        walk = Walk(document, lambda chunk: self.parts(chunk, depth + 1)[0])
        return walk.body(), walk.headers()

    def _text_blocks(self, data: bytes) -> list[Block]:
        """Word opens web pages and plain text too, so some systems save them as .doc."""
        from indexer.readers.html.walk import HtmlPage
        from indexer.readers.mail import message_blocks
        from indexer.readers.written.layout.pages import text_lines
        from indexer.readers.written.layout.plain import plain_blocks

        if _MIME.match(data) and re.search(rb"(?im)^Content-Type:", data[:2000]):
            return message_blocks(data, self._source.options)
        text = replace(self._source, data=data).text
        return HtmlPage(text).blocks() if _HTML.search(text[:4000].encode()) else list(plain_blocks(text_lines(text)))


def _older_format(data: bytes) -> str | None:
    if data.startswith(_COMPOUND_FILE):
        return ".doc"
    if data[:100].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return ".rtf"
    return ".odt" if data.startswith(b"PK") and b"content.xml" in data and b"[Content_Types].xml" not in data else None


READER = Reader((".docx", ".doc", ".odt", ".rtf"), read)
