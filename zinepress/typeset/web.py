"""Blocks as HTML for a browser: real tables, and links to games and players."""

import re
from collections.abc import Callable
from html import escape

from zinepress.edition.blocks import Items, Link, Phrase, Row, Table
from zinepress.model.numbers import MillerNumber
from zinepress.typeset import prose
from zinepress.typeset.markup import Medium

_NUMBER_IN_PROSE = re.compile(
    r"\b(?P<id>(?:[0-9]{2}){1,2} ?[A-Z]{1,4})(?:[a-z]{1,2}(?:[0-9]{2})?(?:-[a-z])?)?\b"
)
# "12 A" and "1989 I" are words, while "1988 HKrb32" can only be a number.
_MERELY_WORDS = re.compile(r"[0-9]+ [A-Za-z]+")
# A wide table scrolls by itself, and must then be reachable from the keyboard.
_SCROLLER = '<div class="scroll" tabindex="0">'


class Html(str):
    """A whole phrase that is markup already. Every other string is text, and is escaped."""

    __slots__ = ()


class Web(Medium):
    def __init__(self, href: Callable[[Link], str | None], source_of: Callable[[str], str] = str):
        super().__init__(source_of)
        self.href = href
        """The address of a game's or player's page, if it has one."""
        # An archive says the same few words and names over and over.
        self._known: dict[Phrase | Link, str] = {}

    def phrase(self, phrase: Phrase | Link) -> str:
        if type(phrase) is Html:
            return phrase
        html = self._known.get(phrase)
        if html is None:
            if isinstance(phrase, str):
                html = self._text(phrase)
            elif isinstance(phrase, Link):
                html = self._link(phrase)
            else:
                html = "".join(map(self.phrase, phrase))
            self._known[phrase] = html
        return html

    def _text(self, text: str) -> str:
        return self._with_numbers(escape(text, quote=False)).replace("\n", "<br>")

    def _link(self, link: Link) -> str:
        href, text = self.href(link), escape(link.text, quote=False)
        return f'<a href="{href}">{text}</a>' if href else text

    def _with_numbers(self, html: str) -> str:
        return _NUMBER_IN_PROSE.sub(self._number, html)

    def _number(self, number: re.Match[str]) -> str:
        if _MERELY_WORDS.fullmatch(number[0]):
            return number[0]
        return self._link(Link(number[0], MillerNumber.parse(number["id"]).id))

    def prose(self, markdown: str) -> str:
        html = prose.with_text(super().prose(markdown), self._with_numbers)
        return html.replace("<table>", f"{_SCROLLER}<table>").replace("</table>", "</table></div>")

    def items(self, items: Items) -> str:
        return f'<ul class="items">{"".join(f"<li>{self._text(i)}</li>" for i in items.items)}</ul>'

    def table(self, table: Table) -> str:
        marks = ["" if column.role == "text" else ' class="n"' for column in table.columns]
        heads = "".join(
            f'<th scope="col"{mark}>{escape(column.head)}</th>' if column.head else "<td></td>"
            for column, mark in zip(table.columns, marks, strict=True)
        )
        thead = f"<thead><tr>{heads}</tr></thead>" if "<th" in heads else ""
        rest = "".join([f"<td{mark}>%s</td>" for mark in marks[1:]]) + "</tr>\n"
        headed = f'<tr><th scope="row"{"".join(marks[:1])}>%s</th>{rest}'
        unheaded = f"<tr><td>%s</td>{rest}"
        rows: list[str] = []
        for row in table.rows:
            if row.heading:
                rows.append("</tbody><tbody>" * bool(rows) + self._group(row, table))
            rows.append((headed if row.cells[0] else unheaded) % (*map(self.phrase, row.cells),))
            if row.under:
                under = "<br>".join(map(self.phrase, row.under))
                rows.append(f'<tr class="under"><td colspan="{len(marks)}">{under}</td></tr>\n')
        html = f'<table class="{escape(table.kind)}">{thead}<tbody>{"".join(rows)}</tbody></table>'
        return f"{_SCROLLER}{html}</div>"

    def _group(self, row: Row, table: Table) -> str:
        is_a_gm = table.kind == "overdue"
        heading = self.phrase(Link(row.heading, player=row.heading) if is_a_gm else row.heading)
        span = len(table.columns)
        return f'<tr class="group"><th scope="rowgroup" colspan="{span}">{heading}</th></tr>'
