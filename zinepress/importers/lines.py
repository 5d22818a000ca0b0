"""Pasted text as plain lines, each of which remembers whether anything was made of it."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator

from msgspec import Struct

from zinepress.importers.records import Remark

LONGEST_LINE = 2000
_QUOTING = re.compile(r"(?: {0,3}>)+ ?")
_MARKUP = re.compile(
    r"</?(?:[ubis]|em|strong|pre|tt|code|span|font|br|p)\b[^<>@]{0,200}>|\x1b\[[0-9;]*m"
    r"|\[/?(?:(?-i:[ubi])|code|colou?r|size|font)(?:=[^][]{1,40})?\]",
    re.IGNORECASE,
)
_STRESS = re.compile(r"(?<![\w*_])(\*\*?|__?)([^\W_][^*_\t]{0,80}?)(?<! )\1(?![\w*_])")
_EMOJI = "[\U0001f1e6-\U0001faff\U000e0020-\U000e007f\u2600-\u27bf\ufe0f]{1,8}"
_BULLET = re.compile(rf"^( *)(?:[-*•·+]|#{{1,4}}|[0-9]{{1,2}}[.)]|{_EMOJI}) +(?=[^\W\d_])")
_ENTITY = re.compile(r"&#?\w{2,8};")
_RULE = re.compile(r"[-=_*~+#|:.`\\ \t]*")
_PLAIN = {
    **dict.fromkeys([*range(9), 11, 12, *range(14, 32), *range(127, 160)], " "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff\xad\u0332")),
    **dict.fromkeys(range(0x2500, 0x2580), "-"),
    **dict.fromkeys(map(ord, "│┃║¦"), "|"),
    **dict.fromkeys([0xA0, 0x2028, 0x2029, 0x202F, 0x3000, *range(0x2000, 0x200B)], " "),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "‐‑−"), "-"),
    **dict.fromkeys(map(ord, "“”"), '"'),
}


class Line(Struct, eq=False):
    """One line of the source, and whether anything has been read from it."""

    number: int
    text: str
    """Cells are parted by tabs. A line that was only a rule has no text."""
    is_rule: bool = False
    used: bool = False
    quoted: int = 0
    """How many `>` marks stood before it."""

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip())].expandtabs())


def lines_of(text: str, first: int = 1) -> list[Line]:
    return tidied(enumerate(text.split("\n"), first))


def tidied(numbered: Iterable[tuple[int, str]]) -> list[Line]:
    """Returns lines without markup or quoting, and with those that mail broke joined again."""
    lines: list[Line] = []
    for number, raw in numbered:
        text = _plain(raw) if 0 < len(raw) <= LONGEST_LINE else raw
        # A lone dash or two may be a zero, in a table pasted with one cell to a line.
        if _RULE.fullmatch(text) and re.search(r"[-=_*~#`]{3}|[*=] [*=]|\|:?-+:?\|", text):
            lines.append(Line(number, "", is_rule=True))
        elif lines and _runs_on(lines[-1].text, text):
            lines[-1].text += " " + text.strip()
        else:
            quoting = _QUOTING.match(raw)
            lines.append(Line(number, text, quoted=quoting[0].count(">") if quoting else 0))
    return lines


def plain_letters(text: str) -> str:
    """Returns a text without markup, and with ordinary characters for their lookalikes."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))
    return unicodedata.normalize("NFC", text).translate(_PLAIN)


def _plain(text: str) -> str:
    text = plain_letters(text).replace("\n", " ")
    quoting = _QUOTING.match(text)
    if quoting:
        text = text[quoting.end() :]
    text = _BULLET.sub(r"\1", _STRESS.sub(r"\2", text))
    if "|" in text and not _RULE.fullmatch(text):
        text = "\t".join(cell.strip() for cell in text.strip().removeprefix("|").split("|"))
    return text.rstrip() if text.strip(" \t|") else ""


def _runs_on(before: str, text: str) -> bool:
    """Whether a mail program broke the line inside a bracket, or inside `2 way draw`."""
    if not before or len(before) + len(text) > LONGEST_LINE:
        return False
    if before.count("(") > before.count(")"):
        return ")" in text.partition("(")[0]
    return before[-1].isdigit() and text.lstrip().lower().startswith("way ")


def paragraphs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    run: list[Line] = []
    for line in lines:
        if line.text and not line.used and len(line.text) <= LONGEST_LINE:
            run.append(line)
        elif run:
            yield run
            run = []
    if run:
        yield run


def use(lines: Iterable[Line]) -> None:
    for line in lines:
        line.used = True


def unused(lines: Iterable[Line]) -> list[Remark]:
    return [Remark(line.number, line.text.strip()) for line in lines if line.text and not line.used]
