"""End-game statements: a byline that names a power or a player, and the prose that follows it."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import NamedTuple

from zinepress.importers.known import Known
from zinepress.importers.lines import Line, paragraphs
from zinepress.importers.report.outcomes import speaks_of_an_outcome
from zinepress.importers.report.players import Succession
from zinepress.importers.report.titles import field_of, names_a_game
from zinepress.importers.report.wording import is_name, is_prose

_WORDS = r"(?:(?:end[- ]?(?:of[- ])?game|eog) statements?|statements?|eogs?)"
_HEADING = re.compile(rf"(?i)\W*(?:the |players?'?s?'? )?{_WORDS}\W*")
_BYLINE = re.compile(
    rf"\s*(?:{_WORDS}(?: from| by| of| for|:| -) )?(?P<first>[^\W\d][\w .'’+]{{0,40}}?)"
    r"(?: ?\((?P<bracketed>[^()]{1,60})\)|(?:,| [-–—]|/) ?(?P<second>[^:,]{1,40}?)(?=:))?"
    rf"(?:(?:['’]s)? {_WORDS})?(?: ?:| [-–—]+ |$)\s*(?P<body>.*)",
    re.IGNORECASE,
)
_FIRST_PERSON = re.compile(r"\bI\b|(?i:\b(?:my|me|we|our|thanks?)\b)")
_SENTENCES = re.compile(r"(?!\s*(?:P\.?S\b|-- |\w+(?: \w+)?,\s+[A-Z]\w+ [A-Z])).*[.!?][\"')]?")
_NONE_CAME = re.compile(r"(?i)\W*(?:none|nothing|no (?:\w+ ){0,2}statement)(?: \w+){0,2}\W*")


class Statement(NamedTuple):
    power: str
    """The power as typed, its player, or GM."""
    text: str
    lines: list[Line]
    is_signed: bool
    """Whether it is plainly the player's own, and not the GM's remark on that power."""
    is_open_ended: bool = False
    """Whether it has several paragraphs, and no byline follows to show where it ends."""


def find_statements(
    lines: list[Line], is_power: Callable[[str], bool], known: Known
) -> list[Statement]:
    """Returns the statements among some lines, and marks only their heading as read.

    A statement runs to the next byline. The last runs for as long as its paragraphs are sentences.
    """
    statements: list[Statement] = []
    heading: Line | None = None
    since: list[list[Line]] | None = None
    """The paragraphs since the last statement, while they may yet be its own."""
    last_entry = -1
    """The number of the last line that named a power and was no statement."""
    breaks = _after_breaks(lines)
    for block in _blocks(lines, is_power, known):
        first = block[0]
        statement = _statement(block, is_power, known, under_heading=heading is not None)
        if statement and (statement.power != "GM" or since is not None or heading):
            if since:
                statements[-1] = _with_more(statements[-1], since)
            # Amid a list of players, it is the GM's remark.
            is_signed = statement.is_signed and first.number != last_entry + 1
            statements.append(statement._replace(is_signed=is_signed))
            since = []
            if heading:
                heading.used = True
            continue
        if _HEADING.fullmatch(first.text):
            heading = first
        elif any(names_a_game(line.text) for line in block):
            heading = None
        elif field_of(first.text) or _byline(first.text, is_power, known):
            last_entry = -1 if field_of(first.text) else first.number
        else:
            if since is not None:
                since.append(block)
            continue
        if since:
            statements[-1] = _as_the_last(statements[-1], since, breaks)
        since = None
    if since:
        statements[-1] = _as_the_last(statements[-1], since, breaks)
    return statements


def _blocks(lines: list[Line], is_power: Callable[[str], bool], known: Known) -> list[list[Line]]:
    """Returns the paragraphs, split at each byline. One that stands alone takes the next."""
    blocks: list[list[Line]] = []
    were_alone = 0
    for paragraph in paragraphs(lines):
        for line in paragraph:
            byline = _byline(line.text, is_power, known)
            follows_break = line is paragraph[0] or _HEADING.fullmatch(blocks[-1][-1].text)
            if names_a_game(line.text):
                blocks.append([])
            elif byline or field_of(line.text) or _HEADING.fullmatch(line.text):
                # Amid a sentence, a power that ends its line is no byline.
                if (
                    follows_break
                    or re.search(":| - ", line.text)
                    or not is_prose(blocks[-1][-1].text)
                ):
                    blocks.append([])
            elif were_alone > 1 or (follows_break and were_alone != 1):
                blocks.append([])
            blocks[-1].append(line)
            # Several bylines in a row, with nothing under them, are a list of players.
            is_alone = byline is not None and not is_prose(byline.text)
            were_alone = were_alone + (2 if byline and byline.text else 1) if is_alone else 0
    return blocks


def _byline(text: str, is_power: Callable[[str], bool], known: Known) -> Statement | None:
    """Returns the power that a line opens with, and the rest of that line."""
    byline = _BYLINE.fullmatch(text)
    if byline is None:
        return None
    names = [name.strip() for name in byline.group("first", "bracketed", "second") if name]
    powers = [name for name in names if name == "GM" or is_power(name)]
    others = [name for name in names if name not in powers]
    if names == others and len(names) == 1 and " " in names[0] and is_prose(byline["body"]):
        return Statement(names[0], byline["body"], [], False) if is_name(names[0], known) else None
    if len(powers) != 1 or (others == names[:1] and not is_name(others[0], known)):
        return None
    is_signed = bool(
        (others and is_name(others[0], known)) or re.search(f"(?i){_WORDS}", text[:60])
    )
    return Statement(powers[0], byline["body"], [], is_signed)


def _statement(
    block: list[Line], is_power: Callable[[str], bool], known: Known, *, under_heading: bool
) -> Statement | None:
    byline = _byline(block[0].text, is_power, known)
    if byline is None:
        return None
    text = " ".join([byline.text, *(line.text for line in block[1:])]).strip()
    if not text or text[0].isdigit():
        return None
    opening = re.split(r"[,;(]", text)[0]
    players = Succession(0).read(opening)
    if players.are_names(known) and (players.turns or players.fate) and not under_heading:
        is_an_entry = not re.search(r"\w\w[.!?] ", opening)
        if (is_an_entry and not byline.is_signed) or not is_prose(text):
            return None
    if not (is_prose(text) or under_heading or text.endswith((".", "!"))):
        return None
    is_signed = under_heading or byline.is_signed or bool(_FIRST_PERSON.search(text))
    if _NONE_CAME.fullmatch(text):
        text = ""
    return Statement(byline.power, " ".join(text.split()), block, is_signed)


def _after_breaks(lines: list[Line]) -> set[Line]:
    """Returns the lines that follow a rule, or at which quoted mail starts or stops."""
    pairs = pairwise(line for line in lines if line.text or line.is_rule)
    return {line for above, line in pairs if above.is_rule or above.quoted != line.quoted}


def _as_the_last(statement: Statement, blocks: list[list[Line]], breaks: set[Line]) -> Statement:
    """Adds the paragraphs that come before a break, a result, a postscript or a signature."""

    def goes_on(block: list[Line]) -> bool:
        text = " ".join(line.text for line in block)
        is_a_result = speaks_of_an_outcome(text) and not _FIRST_PERSON.search(text)
        return bool(_SENTENCES.fullmatch(text)) and not is_a_result and breaks.isdisjoint(block)

    own = list(takewhile(goes_on, blocks)) if statement.text else []
    return _with_more(statement, own)._replace(is_open_ended=bool(own))


def _with_more(statement: Statement, blocks: list[list[Line]]) -> Statement:
    more = (" ".join(line.text.strip() for line in block) for block in blocks)
    lines = [*statement.lines, *(line for block in blocks for line in block)]
    return statement._replace(text="\n\n".join([statement.text, *more]), lines=lines)
