import random
import re

from indexer.readers import markdown

PIECES = ["Pier", "fee", "12", "3.", "4)", "(a)", "“so”", ":", "**", "**", "*", "_", "|", "#", ">", "-", "---", "==="]
PIECES += ["[x]", "[x]: /y", "```", "<b>", "☐", "•", " ", " ", "    ", "\t", "\n", "\n", "\n\n", "\n\n", "\n \n"]


def test_plain_and_bold_paragraphs_read_as_the_full_parser_reads_them(monkeypatch):
    rng = random.Random(0)
    texts = ["".join(rng.choices(PIECES, k=rng.randint(1, 14))) + "\n\n" for _ in range(3000)]
    texts += [f"**{''.join(rng.choices(PIECES, k=rng.randint(1, 3)))}**\n\n" for _ in range(1000)]
    quick = [list(markdown._blocks(text)) for text in texts]
    for shortcut in ("_PARAGRAPH", "_BOLD_LINE"):
        monkeypatch.setattr(markdown, shortcut, re.compile("(?!)"))
    assert [list(markdown._blocks(text)) for text in texts] == quick
