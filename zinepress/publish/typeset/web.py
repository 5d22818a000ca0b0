"""Blocks as HTML for a browser: real tables, and links to games and players."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from zinepress.issues.edition.blocks import Column, Items, Link, Phrase, Row, Table
from zinepress.model.numbers import MillerNumber
from zinepress.publish.typeset import prose
from zinepress.publish.typeset.line_breaks import with_whole_orders
from zinepress.publish.typeset.markup import Medium

_NUMBER_IN_PROSE = re.compile(
    r"\b(?P<id>(?:[0-9]{2}){1,2} ?[A-Z]{1,4})(?:[a-z]{1,2}(?:[0-9]{2})?(?:-[a-z])?)?\b"
)
# "12 A" and "1989 In" are words, while "1988 HKrb32" can only be a number.
_MERELY_WORDS = re.compile(r"[0-9]+ [A-Za-z]+")
_PHONE_LINE = 36
# Regular games are numbered in the same way, but are not in this register.
_SAID_BEFORE = re.compile(
    r"(?i:\bboardman(?:[\s-]+(?:numbers?|nos?\.?|is|was|are|were|of))*|\bBN)[\s:#(]*"
    r"(?:[0-9]{2,4} ?[A-Z]{1,4}(?:[\s,]|and|or)+)*$"
)
_SAID_AFTER = re.compile(
    r"(?i)[\s,(]+(?:(?:is|was|its|a|the|which)\s+)*boardman\s*(?:number|no\b|#|\))"
)
# A wide table scrolls by itself, and must then be reachable from the keyboard.
_SCROLLER = '<div class="scroll" tabindex="0">'


class Html(str):
    """A whole phrase that is markup already. It equals no text, even one that reads the same."""

    __slots__ = ()
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__


class Phrases(dict[Phrase | Link, str]):
    """Each phrase's HTML, kept because an archive says the same few things over and over."""

    def __init__(self, href: Callable[[Link], str | None]) -> None:
        self._href = href
        """The address of a game's or player's page, if it has one."""

    def __missing__(self, phrase: Phrase | Link) -> str:
        if isinstance(phrase, Html):
            html: str = phrase
        elif isinstance(phrase, str):
            html = self.with_numbers(escape(phrase, quote=False)).replace("\n", "<br>")
        elif isinstance(phrase, Link):
            href, text = self._href(phrase), escape(phrase.text, quote=False)
            html = f'<a href="{href}">{text}</a>' if href else text
        else:
            html = "".join(map(self.__getitem__, phrase))
        self[phrase] = html
        return html

    def with_numbers(self, html: str) -> str:
        return _NUMBER_IN_PROSE.sub(self._number, html)

    def _number(self, number: re.Match[str]) -> str:
        text, (start, end) = number.string, number.span()
        is_boardman = number[0] == number["id"] and (
            _SAID_BEFORE.search(text, max(start - 120, 0), start) or _SAID_AFTER.match(text, end)
        )
        if is_boardman or _MERELY_WORDS.fullmatch(number[0]):
            return number[0]
        return self[Link(number[0], MillerNumber.parse(number["id"]).id)]


class Web(Medium):
    keeps_relative_links = True

    def __init__(self, phrases: Phrases, source_of: Callable[[str], str] = str) -> None:
        super().__init__(source_of)
        self.phrases = phrases

    def phrase(self, phrase: Phrase) -> str:
        return self.phrases[phrase]

    def prose(self, markdown: str, *, keep_lines: bool = False) -> str:
        html = super().prose(markdown, keep_lines=keep_lines)
        if not self.keeps_relative_links:
            html = prose.without_relative_links(html)
        html = with_whole_orders(html, _PHONE_LINE)
        html = re.sub("(?s)<pre>.*?</pre>", rf"{_SCROLLER}\g<0></div>", html)
        html = prose.with_text(html, self.phrases.with_numbers)
        return html.replace("<table>", f"{_SCROLLER}<table>").replace("</table>", "</table></div>")

    def items(self, items: Items) -> str:
        html = "".join(f"<li>{self.phrases[item]}</li>" for item in items.items)
        return f'<ul class="items">{html}</ul>'

    def table(self, table: Table) -> str:
        thead, headed, unheaded = _head_and_row_formats(table.columns)
        html_of, span = self.phrases.__getitem__, len(table.columns)
        rows: list[str] = []
        for row in table.rows:
            cells, under = row.cells, row.under
            if row.heading:
                if rows:
                    rows.append("</tbody><tbody>")
                rows.append(self._group(row, table))
            row_format = headed if cells[0] else unheaded
            rows.append(row_format % tuple(map(html_of, cells)))
            if under:
                lines = "<br>".join(map(html_of, under))
                rows.append(f'<tr class="under"><td colspan="{span}">{lines}</td></tr>\n')
        return (
            f'{_SCROLLER}<table class="{escape(table.kind)}">{thead}'
            f"<tbody>{''.join(rows)}</tbody></table></div>"
        )

    def _group(self, row: Row, table: Table) -> str:
        is_a_gm = table.kind == "overdue"
        heading = self.phrases[Link(row.heading, player=row.heading) if is_a_gm else row.heading]
        span = len(table.columns)
        return f'<tr class="group"><th scope="rowgroup" colspan="{span}">{heading}</th></tr>'


@lru_cache(maxsize=256)
def _head_and_row_formats(columns: tuple[Column, ...]) -> tuple[str, str, str]:
    classes = ["" if column.role == "text" else ' class="n"' for column in columns]
    heads = "".join(
        f'<th scope="col"{attribute}>{escape(column.head)}</th>' if column.head else "<td></td>"
        for column, attribute in zip(columns, classes, strict=True)
    )
    rest = "".join(f"<td{attribute}>%s</td>" for attribute in classes[1:]) + "</tr>\n"
    return (
        f"<thead><tr>{heads}</tr></thead>" if "<th" in heads else "",
        f'<tr><th scope="row"{"".join(classes[:1])}>%s</th>{rest}',
        f"<tr><td>%s</td>{rest}",
    )
