"""Recognises a text again without keeping it, however it has been split, wrapped or lightly edited since."""

import base64
import re
import zlib

# A short hash of every run of three words.
Fingerprint = frozenset[int]
_BYTES = 3
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


def fingerprint(text: str) -> Fingerprint:
    words = _WORD.findall(text.casefold())
    runs = map(" ".join, zip(words, words[1:], words[2:], strict=False)) if len(words) > 2 else [" ".join(words)]
    return frozenset(zlib.crc32(run.encode(errors="replace")) >> 8 * (4 - _BYTES) for run in runs)


def share(part: Fingerprint, whole: Fingerprint) -> float:
    """How much of one text another has, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0.0


def to_text(hashes: Fingerprint) -> str:
    """Sorted, which loses the order of the words."""
    return base64.b64encode(b"".join(it.to_bytes(_BYTES) for it in sorted(hashes))).decode()


def from_text(text: str) -> Fingerprint:
    data = base64.b64decode(text)
    return frozenset(int.from_bytes(data[start : start + _BYTES]) for start in range(0, len(data), _BYTES))
