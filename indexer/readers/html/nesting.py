"""Keeps a page shallow enough to parse, as parsing takes time by the square of the depth."""

import re

from indexer.readers import limits

TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)([^<>]*+)>")
_EMPTY = frozenset("area base br col embed hr img input link meta param source track wbr".split())  # noqa: SIM905
_SELF_ENDING = frozenset(("a", "dd", "dt", "li", "option", "p", "td", "th", "tr"))
_CONTAINER = re.compile(
    r"a(?:ddress|rticle|side)|blockquote|caption|center|d(?:[dlt]|etails|iv)|f(?:ieldset|ig\w+|orm|ooter)|header|main"
    r"|s(?:ection|ummary|vg)|[ou]l|t(?:able|[dhr])"
)
_DECORATION = frozenset(("b", "big", "em", "font", "i", "small", "span", "strong", "u"))
_MAY_HIDE = re.compile(r"hid|class|none|line-through|background", re.IGNORECASE)
_MOST_DECORATIONS = 40


def shallow(text: str) -> str:
    """Closes the tags such as <font> that old editors leave open by the thousand, and refuses other depth.

    The count is rough, as the parser closes more tags than this does. The walk checks the limit itself.
    """
    # Each open tag's name, and whether closing it early would change only the type.
    opened: list[tuple[str, bool]] = []
    pieces, done, drawings = [], 0, 0
    for tag in TAG.finditer(text):
        closes, name = bool(tag[1]), tag[2].lower()
        recent = [other for other, _ in opened[:-61:-1]] if closes or name in _SELF_ENDING else []
        if name in recent:
            inside = recent[: recent.index(name)]
            if _CONTAINER.fullmatch(name) or not any(map(_CONTAINER.fullmatch, inside)):
                del opened[-1 - len(inside) :]
        if name in ("svg", "math") and not tag[3].endswith("/"):
            drawings = max(0, drawings + (-1 if closes else 1))
        # HTML ignores the slash of <div/>. Only a drawing's own elements obey it.
        if closes or name in _EMPTY or (drawings and tag[3].endswith("/") and not _CONTAINER.fullmatch(name)):
            continue
        if name in _DECORATION and len(opened) > _MOST_DECORATIONS and opened[-1][1]:
            pieces += [text[done : tag.start()], f"</{opened.pop()[0]}>"]
            done = tag.start()
        opened.append((name, name in _DECORATION and not _MAY_HIDE.search(tag[3])))
        limits.check_nesting(len(opened) // 10)
    return "".join([*pieces, text[done:]])
