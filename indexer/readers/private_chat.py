"""Leaves out private chat. A message that has a recipient is kept only if it is known to be to everyone.

The words here are those that Zoom, Webex and GoTo write, in the language of whoever saved the chat. That need not be
the language of the record.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from annotate.languages import LazyPattern
from indexer.readers.timed.times import TIME
from indexer.readers.written.blocks import Block

_EVERYONE = (
    r"every(?:one|body)(?: in (?:the )?(?:meeting|webinar))?|all(?: participants| attendees| panelists and attendees)?"
    r"|entire audience|alle[ns]?|alla|jede[nr]|tout le monde|tous|todos|todo el mundo|tutti|iedereen|kaikki|kaikille"
    r"|wszyscy|wszystkich|všichni|všem|mindenki|toți|herkes|herkese|semua orang|mọi người|все[мх]?|усі[мх]?|όλους"
    r"|所有人|全員|皆様|모두|모든 사람"
)
_DIRECTLY = (
    r"direct message|dm|private(?:ly| message| chat)?|direktnachricht|privat|message direct|(?:en )?privé"
    r"|mensaje directo|mensagem direta|(?:em )?privad[oa]|privadamente|messaggio diretto|privatamente|direct bericht"
    r"|privébericht|direktmeddelande|wiadomość bezpośrednia|личное сообщение|私聊|私信|私人訊息"
    r"|ダイレクト ?メッセージ|プライベート|다이렉트 메시지|비공개"
)
_FROM = r"von|de|da|van|från|fra|od|от|від|dari|từ|开始|從|从|来自|開始|送信元|시작|발신자"
_TO = r"to|an|à|a|para|per|aan|naar|till|til|do|для|кому|до|ke|kepada|đến|tới|到|至|对|對|に|宛先|수신자|->|→"
_WHEN = rf"[\[(]?(?:[\w,./ -]{{0,24}}?\d\d[T,\s]\s{{0,8}})?(?P<time>{TIME})[\])]?"
_WHO = r"(?P<sender>[^\s:][^:\t]{0,80}?)"
_WHOM = r"(?P<to>(?:\([^()]{0,60}\)|[^:()\t]){1,80}?)"
# After "from" only "to" will do, as "An" and "Do" are also names.
_FROM_TO = rf"(?:(?P<english>from)|{_FROM})\s{{1,8}}{_WHO}\s{{1,8}}(?(english)to|(?:{_TO}))\s{{1,8}}{_WHOM}"
_COLON = r"\s{0,8}[:：]"

_IS_EVERYONE = LazyPattern(_EVERYONE, re.IGNORECASE)
_MARKED = re.compile(rf"[(（\[](?:{_DIRECTLY})(?: (?:{_TO}|from) [^()\[\]]{{1,60}})?[)）\]]", re.IGNORECASE)
_HAS_TIME = re.compile(r"\d:\d\d")
_ADDRESSED = LazyPattern(rf"\s(?:from|{_FROM})\s.*\s(?:{_TO})\s", re.IGNORECASE)
_TO_EVERYONE = LazyPattern(rf"(?<!\w)(?:{_EVERYONE})\)?{_COLON}\s*$", re.IGNORECASE)
_SOMEBODY_SAYS = LazyPattern(rf"{_WHEN}\s+(?:[^:]{{1,120}}[:：](?:\s|$)|<\S+> )")
_NAME_SAYS = re.compile(r"[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){1,3}: \S")
_OPENS_MESSAGE = LazyPattern(rf"{_WHEN}\s+\S.{{0,200}}[:：]$")
_WHISPER = LazyPattern(rf"{_WHEN} (?:-> \*\S+\*|\[(?:msg\()?\S+\(\S+@\S+\)\]|\[msg\(\S+\)\]) ")
_LAYOUTS = tuple(
    LazyPattern(pattern, re.IGNORECASE)
    for pattern in (
        # Zoom's files, and Webex's with dates: 10:01:02 From Ana to Everyone: text
        rf"{_WHEN}\s{{1,8}}{_FROM_TO}{_COLON}",
        # Webex, and copied from a window: from Ana to everyone:  10:01 AM
        rf"(?:(?:from|{_FROM})\s+)?{_WHO}\s{{1,8}}(?:{_TO})\s{{1,8}}{_WHOM}:?\s{{1,8}}(?P<time>{TIME})$",
        # GoTo: Ana (to Everyone): 10:01 AM: text
        rf"{_WHO} \((?:{_TO}) {_WHOM}\):\s+(?P<time>{TIME}):",
        # [10:01] Ana -> Everyone: text
        rf"{_WHEN}\s{{1,8}}{_WHO}\s{{1,8}}\(?(?:to|->|→|>)\s{{1,8}}{_WHOM}\)?{_COLON}",
        # Adobe Connect: Ana (to Everyone): text
        rf"(?P<time>){_WHO} \(to {_WHOM}\):(?! +{TIME}:)",
        # From Ana to Everyone: text
        rf"(?P<time>){_FROM_TO}{_COLON}",
    )
)
_RECIPIENT_FIELD = re.compile(r"(?:sent|message)?to(?:name|user|email)?|(?:recipient|receiver)s?(?:name|email|id)?")
_PRIVATE_FIELD = re.compile(r"(?:is)?(?:private|direct|dm|whisper)(?:message|chat)?")
_SCOPE_FIELD = re.compile(r"(?:message|chat|channel|conversation)?(?:type|scope)|visibility|privacy|audience")
_PRIVATE_SCOPE = re.compile(rf"{_DIRECTLY}|direct|im|whisper|1:1|one.?(?:on|to).?one", re.IGNORECASE)
_NUMERIC = re.compile(r"\W*\d[\d\W]*(?:[ap]\.?m\.?|m?s)?|\d{4}-\d\d-\d\dT.*", re.IGNORECASE)


class _Heading(NamedTuple):
    """The line that opens a message. `plain` is that line as Zoom writes it in English, without the recipient."""

    private: bool
    plain: str


def is_marked_private(label: str) -> bool:
    return _MARKED.search(label) is not None


def is_everyone(recipient: str) -> bool:
    return _IS_EVERYONE.fullmatch(" ".join(recipient.split())) is not None


def notice(count: int) -> list[str]:
    return [f"private messages are left out: {count}"] * bool(count)


def privacy_fields(names: Iterable[str]) -> list[str]:
    """The columns or keys that may say who a message is for."""
    kinds = _RECIPIENT_FIELD, _PRIVATE_FIELD, _SCOPE_FIELD
    return [name for name in names if any(kind.fullmatch(_plain(name)) for kind in kinds)]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def is_private_row(row: Mapping[str, object]) -> bool:
    """Whether a message in a table or in JSON has a recipient other than everyone, or a field that calls it private."""
    return any(_makes_private(_plain(name), value) for name, value in row.items())


def _makes_private(field: str, value: object) -> bool:
    text = str((value.get("name") or value) if isinstance(value, dict) else value or "").strip()
    if _RECIPIENT_FIELD.fullmatch(field):
        names = map(str, value) if isinstance(value, list) else [text]
        # "To" is also the end of a span of time.
        return bool(text) and not all(map(is_everyone, names)) and not (field == "to" and _NUMERIC.fullmatch(text))
    if _PRIVATE_FIELD.fullmatch(field):
        return text.lower() not in ("", "0", "no", "n", "false")
    return bool(_SCOPE_FIELD.fullmatch(field) and _PRIVATE_SCOPE.fullmatch(text.replace("_", " ")))


def without_private_messages(blocks: Sequence[Block]) -> tuple[Sequence[Block], int]:
    """The blocks that are left, and how many messages went. A message lasts until the next, or until a heading."""
    lines = [block.text.split("\n") for block in blocks]
    headings = _headings({line for own in lines for line in map(str.strip, own) if _may_open_message(line)})
    if not headings:
        return blocks, 0
    kept, count, private, opener = [], 0, False, ""
    for block, own in zip(blocks, lines, strict=True):
        public = []
        private &= block.form != "heading"
        for line in own:
            if heading := headings.get(line.strip()):
                opener, (private, line) = line.strip(), heading
                count += private
            elif private and _is_next_message(line.strip(), opener):
                private = False
            if not private:
                public.append(line)
        if public == own:
            kept.append(block)
        elif public:
            kept.append(block._replace(text="\n".join(public), bold=0))
    return kept, count


def private_lines(lines: Iterable[str]) -> set[str]:
    """Those that open a private message."""
    return {line for line, heading in _headings(set(filter(_may_open_message, lines))).items() if heading.private}


def _is_next_message(line: str, opener: str) -> bool:
    """One without a recipient. Its time is written like the last one's, as a time within a message seldom is."""
    said, before = _SOMEBODY_SAYS.match(line), re.match(_WHEN, opener)
    if said is None and not _HAS_TIME.search(opener) and not opener.endswith(":"):
        return _NAME_SAYS.match(line) is not None
    return said is not None and said["time"].count(":") >= (before["time"].count(":") if before else 2)


def _may_open_message(line: str) -> bool:
    """A quick test that spares most lines the patterns."""
    start = line[:200]
    return (":" in start or "：" in start) and bool(
        _HAS_TIME.search(start) or start[:5].lower() == "from " or " (to " in start or _MARKED.search(start)
    )


def _headings(lines: set[str]) -> dict[str, _Heading]:
    headings = {line: _Heading(True, "") for line in lines if _WHISPER.match(line) or _is_marked_heading(line)}
    for layout in _LAYOUTS:
        found = [match for line in lines if (match := layout.match(line, 0, 400))]
        # "10:30 From Leeds to York: a talk" is on an agenda. A chat shows itself by its recipients or its seconds.
        zoom = layout is _LAYOUTS[0] and any(match["time"].count(":") == 2 for match in found)
        if zoom or any(_public_sender(match) or is_marked_private(match["to"]) for match in found):
            headings = dict(map(_heading, found)) | headings
    # In another language, or with a colon in a name, only the word for everyone may be known.
    opening = [line for line in lines if _OPENS_MESSAGE.match(line)]
    if any(map(_TO_EVERYONE.search, opening)):
        headings = dict(_unparsed(opening)) | headings
    return headings


def _is_marked_heading(line: str) -> bool:
    """A message opens with "Ana (Direct Message):", but "Elm Road (private):" needs a time to be one."""
    mark = _MARKED.search(line, 0, 200)
    if mark is None or not re.match(rf"{_COLON}|\s+{TIME}$", line[mark.end() :]):
        return False
    timed = re.search(r"\d:\d\d:\d\d", line[: mark.start()]) or re.match(rf":?\s+{TIME}(?::|$)", line[mark.end() :])
    return bool(timed) or mark[0][1:-1].lower() not in ("private", "privat", "privé", "privado", "privada", "dm")


def _public_sender(match: re.Match[str]) -> str | None:
    """A sender's name may itself hold a "to", as "Clerk to the Council" does."""
    names = match.string[match.start("sender") : match.end("to")]
    public = re.fullmatch(rf"(.+?)\s+\(?(?:{_TO}|>)\s+(?:{_EVERYONE})\s*", names, re.IGNORECASE)
    return public[1] if public else None


def _heading(match: re.Match[str]) -> tuple[str, _Heading]:
    line, sender = match.string, _public_sender(match)
    when = line[: match.end("time")] if match.start("time") < match.start("sender") else match["time"]
    if not re.match(r"[\d\[(]", when):
        when = match["time"]
    when += {"[": "]", "(": ")"}.get(when[:1], "")
    opening = f"{when} From {sender}" if when else sender
    return line, _Heading(sender is None, f"{opening}: {line[match.end() :].strip()}".strip())


def _unparsed(opening: list[str]) -> Iterator[tuple[str, _Heading]]:
    for line in opening:
        # Zoom's older layout has no recipient, and its text may end in a colon.
        if ":\t" not in line and (_ADDRESSED.search(line) or len(re.findall(r"[:：](?!\d)", line)) == 1):
            yield line, _Heading(not _TO_EVERYONE.search(line), line)
