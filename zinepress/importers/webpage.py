"""A web page, or HTML mail, as the lines that a browser would show."""

import re
from html.parser import HTMLParser

from zinepress.importers.lines import Line, tidied

_SIGNS = re.compile(r"<(?:!doctype html|html|body|table|div|tr|p|br)[ />]", re.IGNORECASE)
# The standard parser looks for the end of each unclosed tag again and again.
_UNCLOSED = re.compile(r"<(?![^<>]{0,5000}>)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# Run on after a count, a footnote's number would read as part of it.
_FOOTNOTE = re.compile(r"<sup\b[^<>]{0,200}>(?:<a [^<>]{0,200}>)?([0-9]{1,2})(?=</)", re.I)
_PARAGRAPHS = frozenset({"p", "table", "pre", "h1", "h2", "h3", "h4", "ul", "ol", "hr", "dl"})
_LINES = frozenset({"br", "div", "li", "dt", "caption", "section", "article", "blockquote"})
_HIDDEN = frozenset({"script", "style", "title", "svg"})


def is_page(text: str) -> bool:
    return bool(_SIGNS.search(text, 0, 20_000))


def page_lines(text: str, first: int = 1) -> list[Line]:
    """Returns the lines that a browser would show, with tabs between a table's cells."""
    page = _Page(first)
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    text = _FOOTNOTE.sub(r"[\1]", text)
    page.feed(_UNCLOSED.sub("&lt;", text).replace("<![", "<!"))
    page.close()
    page.end_line()
    return tidied(page.lines)


class _Page(HTMLParser):
    def __init__(self, first: int) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self._offset = first - 1
        self._number = 0
        self._pieces: list[str] = []
        self._cells = 0
        self._row = 1
        self._merged_to: dict[int, int] = {}
        """For each column, the last row that a cell takes up."""
        self._hidden = ""
        self._typed = False

    def end_line(self, *, even_if_empty: bool = False) -> None:
        text = "".join(self._pieces)
        if not self._typed:
            text = "\t".join(cell.strip(" ") for cell in text.split("\t"))
        if text.strip() or even_if_empty:
            self.lines.append((self._number or self.getpos()[0] + self._offset, text))
        self._pieces, self._number, self._cells = [], 0, 0
        self._merged_to = {at: row for at, row in self._merged_to.items() if row > self._row}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self._begin_cell(dict(attrs))
        elif tag in _HIDDEN:
            self._hidden = self._hidden or tag
        else:
            self._break(tag)
            self._typed |= tag == "pre"
            self._row += {"tr": 1, "table": 100}.get(tag, 0)

    def _begin_cell(self, attrs: dict[str, str | None]) -> None:
        """Leaves an empty cell wherever a merged one, beside it or above, takes up a place."""
        across, down = (
            int(span) if re.fullmatch("[1-9][0-9]?", span := attrs.get(name) or "") else 1
            for name in ("colspan", "rowspan")
        )
        at = self._cells
        while self._merged_to.get(at, 0) >= self._row:
            at += 1
        self._pieces.append("\t" * (at - max(self._cells - 1, 0)))
        self._merged_to |= dict.fromkeys(range(at, at + across), self._row + down - 1)
        self._cells = at + 1

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _HIDDEN:
            self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._break(tag)
        self._typed &= tag != "pre"
        if tag == self._hidden:
            self._hidden = ""

    def _break(self, tag: str) -> None:
        # A lone cell is more likely a page's frame than a chart's.
        if self._cells > 1 and tag not in ("tr", "table"):
            self._pieces.append({"br": "; ", "p": " ", "div": " ", "li": "; "}.get(tag, ""))
        elif tag == "tr" or tag in _LINES or tag in _PARAGRAPHS:
            if self._cells == 1 and tag in ("p", "div"):
                self._pieces.append(" ")
                return
            self.end_line(even_if_empty=tag == "br")
            if tag in _PARAGRAPHS:
                self.end_line(even_if_empty=True)

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        pieces = data.split("\n") if self._typed else [re.sub(r"[ \t\r\n]+", " ", data)]
        for n, piece in enumerate(pieces):
            if n:
                self.end_line(even_if_empty=True)
            if piece.strip() and not self._number:
                self._number = self.getpos()[0] + self._offset + n
            self._pieces.append(piece)
