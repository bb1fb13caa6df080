"""The rules, common to all formats, for reading text as it looks on the page."""

import re

# Stands for words that are blacked out, so that the sentence does not close up into another.
REDACTED = "[redacted]"
# Red, green and blue, from 0 to 1.
Colour = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (1, 1, 1)

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_EXPONENT = re.compile(r"[-+−]?\d{1,3}(?:,\d{1,3})*")
_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_WORD_END = re.compile(r"[^\W\d_]{3}$")


def blends(ink: Colour, ground: Colour) -> bool:
    """Whether text of one colour cannot be made out on the other."""
    return max(abs(a - b) for a, b in zip(ink, ground, strict=True)) < 0.08 or (is_dark(ink) and is_dark(ground))


def is_dark(colour: Colour) -> bool:
    return max(colour) < 0.22


def raised(text: str, before: str) -> str:
    """Superscript as plain text: "10²" and "m²". A footnote's number stands apart from its word, and "4th" stays."""
    if not _EXPONENT.fullmatch(text.strip()):
        return text
    return " " * bool(_WORD_END.search(before[-3:])) + text.translate(_RAISED)


def add_run(runs: list[tuple[str, bool]], text: str, bold: bool, *, covered: bool, superscript: bool) -> None:
    """Appends a piece of a paragraph. Covered pieces in a row give one mark."""
    before = runs[-1][0] if runs else ""
    if covered and text.strip():
        lead, trail = " " * text[0].isspace(), " " * text[-1].isspace()
        if before.strip() == REDACTED:
            runs[-1] = (before.rstrip() + trail, bold)
        else:
            runs.append((lead + REDACTED + trail, bold))
    elif text:
        runs.append((raised(text, before) if superscript else text, bold))


def list_number(count: int, style: str) -> str:
    """A count as a list shows it. The styles have Word's names, such as "lowerLetter" and "upperRoman"."""
    if style == "none":
        return ""
    if style.endswith("Letter") and 0 < count <= 260:
        text = chr(ord("A") + (count - 1) % 26) * ((count + 25) // 26)
    elif style.endswith("Roman") and 0 < count < 400:
        text = "C" * (count // 100) + _TENS[count // 10 % 10] + _UNITS[count % 10]
    else:
        text = f"{count:02}" if style == "decimalZero" else str(count)
    return text.lower() if style.startswith("lower") else text
