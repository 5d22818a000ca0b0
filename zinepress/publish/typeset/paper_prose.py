"""What the HTML of prose needs before it goes on paper."""

import re
from html import unescape

from zinepress.publish.typeset.line_breaks import with_whole_orders

_CELL_PADDING = 2
_SMALLEST_LISTING = 0.6
_MOST_LINES_KEPT_WHOLE = 8
_LISTING = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
_LINK = re.compile(r'<a href="([^"]*)"(?: title="([^"]*)")?>(.*?)</a>', re.DOTALL)


def for_paper(html: str, columns: int) -> str:
    # WeasyPrint ignores a list's start, and would letter rule e as a.
    html = re.sub(
        r'<ol start="([0-9]+)"',
        lambda ol: f'<ol style="counter-reset: list-item {int(ol[1]) - 1}"',
        html,
    )
    html = re.sub(
        r'<li value="([0-9]+)"',
        r'<li style="counter-increment: none; counter-set: list-item \1"',
        html,
    )
    html = _LISTING.sub(lambda listing: _shrunk(listing[0], columns), html)
    return re.sub(
        "<table>(.*?)</table>",
        lambda table: _fitted(table[1], columns),
        with_whole_orders(_LINK.sub(_spelt_out, html), columns),
        flags=re.DOTALL,
    )


def with_short_tables_whole(html: str) -> str:
    """Keeps a table or a listing of a few lines on one page, unless its cells wrap."""

    def kept(block: re.Match[str]) -> str:
        lines = block[0].count("<tr>" if block[1] == "table" else "\n")
        whole = f'<{block[1]} style="break-inside: avoid"{block[2]}'
        return whole if lines <= _MOST_LINES_KEPT_WHOLE else block[0]

    return re.sub(r"<(table|pre)(>.*?</\1>)", kept, html, flags=re.DOTALL)


def widest_line(html: str) -> int:
    """Returns the characters needed by what cannot wrap: a table's words, or a listing's lines."""
    widths = [0]
    for rows in re.findall(r"<table[^>]*>(.*?)</table>", html, flags=re.DOTALL):
        widths.append(sum(_longest_word(column) + _CELL_PADDING for column in _columns(rows)))
    for listing in _LISTING.findall(html):
        widths += map(len, _text(listing).split("\n"))
    return max(widths)


def link_note(words: str, address: str, title: str) -> str:
    """Returns what follows a link's words where nobody can click it or point at it."""
    address = "" if address.startswith("#") else address.removeprefix("mailto:")
    words = unescape(words).strip("<>").removeprefix("mailto:")
    note = "" if unescape(address) in ("", words, f"https://{words}") else f" <{address}>"
    return f"{note} ({title})" if title else note


def _spelt_out(link: re.Match[str]) -> str:
    note = link_note(link[3], link[1], link[2] or "")
    return link[0] + note.replace("<", "&lt;").replace(">", "&gt;")


def _shrunk(listing: str, line: int) -> str:
    """Returns a listing in letters small enough that its lines need not wrap, if any will do."""
    scale = line / max(widest_line(listing), 1)
    if not _SMALLEST_LISTING <= scale < 1:
        return listing
    return listing.replace("<pre><code>", f'<pre><code style="font-size: {int(scale * 100)}%">')


def _fitted(rows: str, line: int) -> str:
    """Returns a table, with set widths if its cells must wrap.

    Left to itself, WeasyPrint gives a long cell all the room, and takes minutes to measure it.
    """
    columns = _columns(rows)
    natural = [max(map(len, column)) + _CELL_PADDING for column in columns]
    if sum(natural) <= line:
        return f"<table>{rows}</table>"
    words = map(_longest_word, columns)
    widths = _narrowed(natural, [min(word, line // 3) + _CELL_PADDING for word in words], line)
    cols = "".join(f'<col style="width: {width / sum(widths):.2%}">' for width in widths)
    return f'<table class="fitted"><colgroup>{cols}</colgroup>{rows}</table>'


def _columns(rows: str) -> list[list[str]]:
    cells = [re.split("</t[hd]>", row)[:-1] for row in rows.split("</tr>")[:-1]]
    return [[_text(cell).strip() for cell in column] for column in zip(*cells, strict=True)]


def _text(html: str) -> str:
    return unescape(re.sub("<[^>]*>", "", html))


def _longest_word(cells: list[str]) -> int:
    return max(map(len, " ".join(cells).split()), default=0)


def _narrowed(natural: list[int], least: list[int], line: int) -> list[int]:
    """Narrows the widest columns until all fit the line, but none to less than its least."""
    for widest in range(line, 0, -1):
        widths = [max(low, min(width, widest)) for width, low in zip(natural, least, strict=True)]
        if sum(widths) <= line:
            break
    return widths
