"""Blocks as HTML for a browser: real tables, and links to games and players."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from zinepress.edition.blocks import Column, Items, Link, Phrase, Row, Table
from zinepress.model.numbers import MillerNumber
from zinepress.typeset import prose
from zinepress.typeset.markup import Medium

_NUMBER_IN_PROSE = re.compile(
    r"\b(?P<id>(?:[0-9]{2}){1,2} ?[A-Z]{1,4})(?:[a-z]{1,2}(?:[0-9]{2})?(?:-[a-z])?)?\b"
)
# "12 A" and "1989 In" are words, while "1988 HKrb32" can only be a number.
_MERELY_WORDS = re.compile(r"[0-9]+ [A-Za-z]+")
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
        if _MERELY_WORDS.fullmatch(number[0]):
            return number[0]
        return self[Link(number[0], MillerNumber.parse(number["id"]).id)]


class Web(Medium):
    def __init__(self, phrases: Phrases, source_of: Callable[[str], str] = str) -> None:
        super().__init__(source_of)
        self.phrases = phrases

    def phrase(self, phrase: Phrase) -> str:
        return self.phrases[phrase]

    def prose(self, markdown: str) -> str:
        html = prose.with_text(super().prose(markdown), self.phrases.with_numbers)
        return html.replace("<table>", f"{_SCROLLER}<table>").replace("</table>", "</table></div>")

    def items(self, items: Items) -> str:
        return (
            f'<ul class="items">{"".join(f"<li>{self.phrases[i]}</li>" for i in items.items)}</ul>'
        )

    def table(self, table: Table) -> str:
        thead, headed, unheaded = _ruling(table.columns)
        html_of, span = self.phrases.__getitem__, len(table.columns)
        rows: list[str] = []
        for row in table.rows:
            cells, under, heading = row
            if heading:
                rows.append("</tbody><tbody>" * bool(rows) + self._group(row, table))
            rows.append((headed if cells[0] else unheaded) % tuple(map(html_of, cells)))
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
def _ruling(columns: tuple[Column, ...]) -> tuple[str, str, str]:
    """The head of a table, and blanks for a row whose first cell is filled and is empty."""
    marks = ["" if column.role == "text" else ' class="n"' for column in columns]
    heads = "".join(
        f'<th scope="col"{mark}>{escape(column.head)}</th>' if column.head else "<td></td>"
        for column, mark in zip(columns, marks, strict=True)
    )
    rest = "".join(f"<td{mark}>%s</td>" for mark in marks[1:]) + "</tr>\n"
    return (
        f"<thead><tr>{heads}</tr></thead>" if "<th" in heads else "",
        f'<tr><th scope="row"{"".join(marks[:1])}>%s</th>{rest}',
        f"<tr><td>%s</td>{rest}",
    )
