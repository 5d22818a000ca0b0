"""One paragraph's words as typed prose, with no more signs than it needs to print as it was."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from zinepress.files.prose.inline_rules import JOINT
from zinepress.files.prose.list_items import BULLET, LETTERED_MARK
from zinepress.files.prose.parsing import parse

_MARKS = {"s": "~~", "u": "__", "strong": "**", "em": "*", "sup": "^"}
"""By each look's tag, from the outermost."""
_OPEN, _CLOSE = "\x02", "\x03"  # Where a mark may need a joint. No run has control characters.
_NEEDLESS_JOINT = re.compile(
    rf"(?<![^\s(“]){_OPEN}(?=[*_~]+\w)|(?<=[*_~^]){_CLOSE}(?![^\s.,;:!?)”])|{_OPEN}(?=\^\w+\^)"
)
# Whether these are read as markup depends on the other paragraphs, so no trial would show it.
_ALWAYS = re.compile(r"\*|\[(?=\^)|`(?=``)|~(?=~~)")
_LINE_START = re.compile(
    rf"^ *(?:[>|]|#(?=#* )|[-+=:](?=[-=:| ]|$)|(?:[0-9]{{1,3}}\.|{LETTERED_MARK}|{BULLET})(?= ))",
    re.MULTILINE,
)
# An escape would cut short the link of an address such as /~one/two_words.
_ANY = re.compile(
    r"[*\[\]`^<\\]|(?<![^\W_])_|_(?![^\W_])|(?<!/)~|~(?!\w)|&(?=#?\w*(;|$))|\{(?=\}|$)|!$|^[(:}]"
)
_ESCAPABLE = "*_[]()>#+-.!`|"


class Run(NamedTuple):
    """Words that all look alike. A line end among them is a line break."""

    text: str
    looks: frozenset[str] = frozenset()
    link: str = ""
    sign: str = ""
    """What is typed for it, if it is a picture or a footnote's mark."""


def typed(runs: list[Run]) -> str:
    """Returns the plainest prose that the parser reads back as these runs."""
    runs = _tidied(runs)
    wanted = list(_letters(runs))
    for signs in (_ALWAYS, _ANY):
        marked = _marked(runs, ("link", *_MARKS), signs)
        marked = re.sub(
            rf"{_OPEN}[*_~^{_OPEN}]+", lambda m: _OPEN + m[0].replace(_OPEN, ""), marked
        )
        marked = re.sub(rf"{_CLOSE}(?=[*_~^]+{_CLOSE})", "", marked)
        marked = marked.replace(_CLOSE + _OPEN, _CLOSE)
        for joints, joint in (
            (marked, ""),
            (_NEEDLESS_JOINT.sub("", marked), JOINT),
            (marked, JOINT),
        ):
            prose = _LINE_START.sub(_unmarked, re.sub(f"[{_OPEN}{_CLOSE}]", joint, joints))
            prose = prose.replace("\n", "  \n")
            if list(_letters(_read_back(prose))) == wanted:
                return prose
    return prose


def escaped(text: str) -> str:
    """Returns words in which no sign is markup, wherever they stand within a line."""
    return _ANY.sub(_unmarked, text)


def _unmarked(found: re.Match[str]) -> str:
    words, sign = found[0][:-1], found[0][-1]
    return words + (f"\\{sign}" if sign in _ESCAPABLE else f"&#{ord(sign)};")


def _tidied(runs: list[Run]) -> list[Run]:
    """Joins runs that look alike, since a sign's meaning depends on its neighbours."""
    tidy: list[Run] = []
    for run in runs:
        if run.sign:
            tidy.append(run)
        elif tidy and tidy[-1][1:] == run[1:]:
            tidy[-1] = run._replace(text=tidy[-1].text + run.text)
        elif run.text:
            tidy.append(run)
    return tidy


def _marked(runs: list[Run], looks: tuple[str, ...], signs: re.Pattern[str]) -> str:
    if not looks:
        return "".join(run.sign or _words(run, signs) for run in runs)
    look, pieces = looks[0], []
    for key, alike in groupby(runs, lambda run: run.link if look == "link" else look in run.looks):
        inner = _marked(list(alike), looks[1:], signs)
        if look == "link" and key and inner.strip() not in (key, str(key).removeprefix("mailto:")):
            inner = re.sub(r"(?s)\S(.*\S)?", rf"[\g<0>]({key})", inner)
        elif key is True:
            # A mark hugs its words, and a superscript has no spaces.
            words = r"\S+" if look == "sup" else r"\S(.*\S)?"
            inner = re.sub(words, rf"{_OPEN}{_MARKS[look]}\g<0>{_MARKS[look]}{_CLOSE}", inner)
        pieces.append(inner)
    return "".join(pieces)


def _words(run: Run, signs: re.Pattern[str]) -> str:
    if "code" in run.looks and signs is _ALWAYS and "`" not in run.text:
        return re.sub(r"\S(.*\S)?", r"`\g<0>`", run.text)
    return signs.sub(_unmarked, run.text)


def _letters(runs: Iterable[Run]) -> Iterator[tuple[str, frozenset[str]]]:
    for run in runs:
        looks = run.looks.intersection(_MARKS)
        yield from ((letter, looks) for letter in run.text if not letter.isspace())


def _read_back(prose: str) -> Iterator[Run]:
    tokens = parse(prose).tokens
    if [token.tag for token in tokens] != ["p", "", "p"]:
        return
    opened: list[str] = []
    for token in tokens[1].children or ():
        if token.nesting == 1:
            opened.append(token.tag)
        elif token.nesting == -1:
            opened.pop()
        elif "img" not in opened:
            yield Run(token.content, frozenset(opened))
