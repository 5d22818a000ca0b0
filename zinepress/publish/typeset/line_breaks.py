"""The places where a line of print should not end, though WeasyPrint would end it there.

Each mark takes in the punctuation beside its words, which could else be left on another line.
"""

import re
from collections.abc import Callable
from html import escape, unescape

from zinepress.files.prose.order_patterns import MOVE
from zinepress.issues.edition.words import NO_BREAK

_NOT_RUNNING_TEXT = re.compile(r"(<pre.*?</pre>|<table.*?</table>|<[^>]*>)", re.DOTALL)
_NAME_AND_NUMBER = r"\S+ #[0-9]\S*"
_JOINED_NUMBER = r"(?=\S*[0-9])\S*\w(?:--|[-\u2013/])\w\S*"
"""Such as 1989Irb32-Orb32 and 88HK/part."""
_NUMBER = re.compile(rf"(?<!\S)(?:{_NAME_AND_NUMBER}|{_JOINED_NUMBER})")
_LINK_OR_NUMBER = re.compile(rf"(?<!\S)\S*(?:{NO_BREAK}\S*)+|{_NUMBER.pattern}")
_BEFORE_A_DASH = re.compile(r"(?<!\S)\S+ (?:---?|[\u2013\u2014])(?!\S)")
_WORD_BEFORE_A_MARK = re.compile(r"(?<!>)[ \n][^\s<>]+[ \n](?=<(?:em|strong|u|s|a|code|span)\b)")
_LAST_WORD = re.compile(r"(?<= )[a-z]{6,}[^\s<]*(?=</p>|</li>)")
_NAME = re.compile(r"(?<!\S)(?:[A-Z][a-z]{5}|\S*(?:://|@|\w\.[a-z]{2}))\S*")
"""A word with a capital, or a web or e-mail address."""
_MOVE = re.compile(rf"(?<!\S)[^\s\w]*{MOVE.replace('>', '(?:>|&gt;)')}\S*")
_BETWEEN_FACTS = re.compile(r"(?<=[.!?]) (?=(?:Zine|Ended|Vote|Not rated): )")
_SHARE_OF_LINE = 0.8
"""Only what is well short of the line is kept whole, since bold and capitals are wider."""
_TITLE_LINE = 22
"""About the fewest characters in a line of a title."""


def with_whole_numbers(html: str, line: float) -> str:
    return _marked(html, _NUMBER, lambda words: _whole(words, line))


def with_whole_orders(html: str, line: float) -> str:
    return _marked(html, _MOVE, lambda words: _whole(words, line))


def with_unbroken_orders(text: str) -> str:
    return _MOVE.sub(lambda move: move[0].replace(" ", NO_BREAK), text)


def with_spaces_apart(html: str) -> str:
    """Leaves no run of words ending in a space before emphasis or another mark.

    If just that space overran the line, WeasyPrint would end the line after its first word. A
    space in an element by itself would be missing from the PDF's text.
    """
    html = html.replace(' <span class="name">', '<span class="name"> ')
    return _WORD_BEFORE_A_MARK.sub(r"<span>\g<0></span>", html)


def with_whole_links(html: str, line: float) -> str:
    if _has_room(html, line):
        return html.replace(NO_BREAK, " ")
    return _marked(html, _LINK_OR_NUMBER, lambda words: _whole(words.replace(NO_BREAK, " "), line))


def with_whole_names(html: str) -> str:
    """Spares names from hyphens, and a paragraph's last word too."""
    html = _marked(html, _NAME, lambda word: f'<span class="name">{word}</span>')
    return _LAST_WORD.sub(r'<span class="name">\g<0></span>', html)


def with_no_leading_dashes(html: str, line: float) -> str:
    return _marked(html, _BEFORE_A_DASH, lambda words: _whole(words, line))


def with_whole_facts(html: str, line: float) -> str:
    rows = []
    for row in html.split("<br>"):
        facts = (_whole(fact, line) for fact in _BETWEEN_FACTS.split(row))
        rows.append(row if _has_room(row, line) else " ".join(facts))
    return "<br>".join(rows)


def title_html(name: str) -> str:
    return with_whole_numbers(escape(name, quote=False), _TITLE_LINE)


def _marked(html: str, pattern: re.Pattern[str], mark: Callable[[str], str]) -> str:
    pieces = _NOT_RUNNING_TEXT.split(html)
    pieces[::2] = [pattern.sub(lambda found: mark(found[0]), text) for text in pieces[::2]]
    return "".join(pieces)


def _whole(html: str, line: float) -> str:
    return f'<span class="whole">{html}</span>' if _has_room(html, line) else html


def _has_room(html: str, line: float) -> bool:
    return len(unescape(html)) <= line * _SHARE_OF_LINE
