"""Anybody's HTML, tidied to the few elements that prose has."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement, PreformattedString, ResultSet

from zinepress.files.prose.block_rules import column_lines, lined_up
from zinepress.importers.articles.contribution import (
    LARGEST_MARKUP,
    MOST_TAGS,
    TooLarge,
    require_few_lines,
)
from zinepress.importers.articles.word import ITEM

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN = ("head", "title", "script", "style", "template", "noscript", "xml")
_LEFT_OUT = {
    **dict.fromkeys(("video", "audio", "iframe", "object", "embed", "canvas"), "Embedded media"),
    **dict.fromkeys(("input", "select", "textarea", "button"), "The controls of a form"),
    "svg": "A drawing within the page",
    "math": "An equation",
    "nav": "The page's menus",
}
_HIDDEN = re.compile(r"display:none|visibility:hidden|mso-hide:all")
_COMMENTS = re.compile(r"mso-element:comment|mso-special-character:comment|MsoCommentReference")
_AT_RULE = re.compile(r"/\*.*?\*/|<!--|@media[^{}]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}", re.DOTALL)
_ITEM = re.compile(ITEM.format("([0-9]+)", "(.*?)") + r"|^\s*([•▪●·\uf0b7])\s+")
_STRESS = re.compile(r"<(b|strong|u|i|em)\b|font-weight:(bold|[6-9]00)")
_ALIGNED = re.compile(r'(?: align="|text-align:)(left|right|center)')
_NOTE = re.compile(r"#((?!.*(?:ref|anc$))\w*?(?:foot|note|fn|ftn|edn).*)", re.IGNORECASE)


def soup_of(html: str) -> BeautifulSoup:
    if len(re.sub(r"base64,[\w+/=\s]+", "", html)) > LARGEST_MARKUP or html.count("<") > MOST_TAGS:
        raise TooLarge(f"has over {LARGEST_MARKUP // 1_000_000} MB or {MOST_TAGS:,} tags of HTML")
    require_few_lines(len(re.findall(r"(?i)<(?:br|div|li|tr)\b|(?<!<t[dh]>)<p\b", html)))
    return BeautifulSoup(html, "html5lib")


def style_of(tag: Tag) -> str:
    return str(tag.get("style", ""))


def take_out_unseen(soup: BeautifulSoup) -> Iterator[str]:
    """Takes out what a reader would not see or prose cannot hold, and yields a name for it."""
    styles = _class_styles(soup)
    for comment in soup.find_all(string=lambda text: isinstance(text, PreformattedString)):
        comment.extract()
    for back in soup.select('a[href^="#cmnt"]'):  # In a page saved from Google Docs.
        is_comment = "_ref" in back["href"]
        ((is_comment and back.find_parent("div")) or back)["class"] = "MsoCommentReference"
    for tag in soup.find_all(True):
        if tag.decomposed:
            continue
        classes = [str(name) for name in tag.get_attribute_list("class")]
        names = [f"{kind}.{name}" for name in classes for kind in ("", tag.name)]
        named = (styles.get(name, "") for name in (*names, f"#{tag.get('id')}"))
        tag["style"] = style = re.sub(r"\s", "", ";".join([*named, style_of(tag)])).lower()
        if tag.name in _UNSEEN:
            tag.decompose()
        elif _COMMENTS.search(style + "".join(classes)):
            yield "Comments"
            tag.decompose()
        elif "msoDel" in classes or (tag.name == "del" and tag.has_attr("datetime")):
            yield "Words that a tracked change deleted"
            tag.decompose()
        elif tag.name in _LEFT_OUT or tag.has_attr("hidden") or _HIDDEN.search(style):
            yield _LEFT_OUT.get(tag.name, "Hidden text")
            tag.decompose()
        elif "msoIns" in classes:
            del tag["style"]  # Word underlines what a tracked change put in.


def _class_styles(soup: BeautifulSoup) -> dict[str, str]:
    """Returns the page's own rules by their selectors. Some programs give every look a class."""
    sheet = _AT_RULE.sub("", " ".join(style.string or "" for style in soup.find_all("style")))
    rules = (rule.rpartition("{") for rule in sheet.split("}"))
    return {name.strip(): style for names, _, style in rules for name in names.split(",")}


def gather_notes(soup: BeautifulSoup, first: int) -> None:
    """Makes each footnote a `note` at the end, and each link to one a `note-mark`."""
    targets = {str(t[key]): t for t in soup.find_all(True) for key in ("id", "name") if t.get(key)}
    labels: dict[str, str] = {}
    for link in soup.find_all("a", href=True):
        found = None if link.decomposed else _NOTE.search(str(link["href"]))
        if not found or found[1] not in targets or len(link.get_text().strip()) > 6:
            continue
        if found[1] not in labels:
            target = targets[found[1]]
            note = (
                target
                if target.name in ("li", "div", "p", "aside")
                else target.find_parent(["li", "p", "div"])
            )
            if note is None or any(note is parent for parent in link.parents):
                continue
            if (
                note.name == "p"
                and note.parent
                and re.search("ftn|edn|note[0-9]", str(note.parent.get("id")))
            ):
                note = note.parent
            for back in note.find_all("a", href=re.compile(r"#.*(ref|anc$)")):
                back.decompose()
            labels[found[1]] = str(first + len(labels))
            note.name, note.attrs = "note", {"label": labels[found[1]]}
            (soup.body or soup).append(note)
        link.clear()
        link.name, link.attrs = "note-mark", {"label": labels[found[1]]}
    for rule in soup.select('ol:empty, [style*="note-list"] hr, .footnotes > hr'):
        rule.decompose()


def gather_lists(soup: BeautifulSoup) -> None:
    """Makes lists of Word's items, which are paragraphs that each start with their own mark."""
    for mark in soup.select('[style*="mso-list:ignore"]'):
        holder, sign = mark.find_parent(["p", *HEADINGS]), mark.get_text().strip()
        level = re.search("level([1-9])", style_of(holder)) if holder else None
        is_bullet = len(sign) == 1 and not sign.isdigit()
        mark.replace_with(
            ITEM.format(int(level[1]) - 1 if level else 0, "-" if is_bullet else sign)
        )
    # Google Docs puts a sub-list after its item, and not within it.
    for inner in soup.select("li + ul, li + ol"):
        if item := inner.find_previous_sibling("li"):
            item.append(inner)
    above: list[tuple[int, Tag]] = []
    for text in soup.find_all(string=_ITEM):
        found, holder = (
            _ITEM.search(str(text)),
            text.find_parent(["p", "div", "li", "td", "th", *HEADINGS]),
        )
        if not found or not holder or not holder.get_text().lstrip().startswith(found[0].strip()):
            continue
        if holder.name not in ("p", "div") or (found[3] and holder.find(["br", "p", "div"])):
            sign = "" if holder.name == "li" and found[2] in (None, "-") else found[2] or found[3]
            text.replace_with(str(text).replace(found[0], f"{sign or ''} ", 1))
            continue
        text.replace_with(_ITEM.sub("", str(text), count=1))
        holder.name, holder["data-mark"] = "li", found[2] if found[1] else "-"
        _nest(soup, holder, int(found[1] or 0), above)


def _nest(soup: BeautifulSoup, item: Tag, depth: int, above: list[tuple[int, Tag]]) -> None:
    before = next((one for one in item.previous_siblings if one.get_text().strip()), None)
    if not above or before is not above[0][1].parent:
        above.clear()
    sibling = None
    while above and above[-1][0] >= depth:
        sibling = above.pop()[1]
    if sibling and sibling.parent:
        sibling.parent.append(item)
    elif above:
        above[-1][1].append(item.wrap(soup.new_tag("ul")))
    else:
        item.wrap(soup.new_tag("ul"))
    above.append((depth, item))


def gather_captions(soup: BeautifulSoup) -> None:
    """Gives a picture the caption that stands under it, which would else print twice or apart."""
    for caption in soup.select("figcaption, p.caption, p.MsoCaption"):
        above = caption.find_previous_sibling()
        if above is None or above.get_text().strip() or caption.select("note-mark, a[href]"):
            continue
        pictures = [above] if above.name == "img" else above.find_all("img")
        if len(pictures) == 1:
            pictures[0]["caption"] = caption.extract().get_text()


def gather_columns(soup: BeautifulSoup) -> None:
    """Makes a listing of the paragraphs that are lined up with tabs or spaces."""
    parents = {id(one.parent): one.parent for one in soup.find_all("p")}
    for parent in filter(None, parents.values()):
        blocks = [one for one in parent.children if isinstance(one, Tag) or one.get_text().strip()]
        texts = [_as_spaced(one) for one in blocks]
        if not any("\t" in text or "  " in text for text in texts):
            continue
        lines = [(n, line) for n, text in enumerate(texts) for line in text.split("\n")]
        lined = {lines[n][0] for n in column_lines([line for _, line in lines], frozenset())}
        for is_lined, run in groupby(range(len(blocks)), lined.__contains__):
            if is_lined:
                numbers, listing = list(run), soup.new_tag("pre")
                listing.string = lined_up("\n".join(texts[n] for n in numbers))
                blocks[numbers[0]].insert_before(listing)
                for n in numbers:
                    blocks[n].extract()


def _as_spaced(block: PageElement) -> str:
    """Returns a plain paragraph's words with the spaces that its writer saw."""
    if not isinstance(block, Tag) or block.name != "p":
        return ""
    text = ""
    for node in block.descendants:
        if isinstance(node, Tag):
            if node.name in ("img", "note-mark") or node.has_attr("href"):
                return ""
            text += "\n" * (node.name == "br")
        elif any("white-space:pre" in style_of(tag) for tag in node.parents):
            text += str(node)
        elif any("mso-tab-count" in style_of(tag) for tag in node.parents):
            text += "\t"
        else:
            text += re.sub(r"[ \t\r\n]+", " ", str(node))
    return text.replace("\xa0", " ")


def square_tables(soup: BeautifulSoup) -> None:
    """Gives each row a cell for every column. A table that only lays out the page is undone."""
    for table in soup.find_all("table"):
        rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
        cells = [row.find_all(["td", "th"], recursive=False) for row in rows]
        is_frame = table.find(["table", "pre"]) or table.get("role") == "presentation"
        if is_frame or max(map(len, cells), default=0) < 2:
            for part in (table, *rows, *(cell for row in cells for cell in row)):
                part.name = "section"
            continue
        grid: list[dict[int, Tag | None]] = [{} for _ in rows]
        for n, row in enumerate(cells):
            for cell in row:
                column = next(c for c in range(len(grid[n]) + 1) if c not in grid[n])
                for spanned in grid[n : n + _span(cell, "rowspan")]:
                    spanned |= dict.fromkeys(range(column, column + _span(cell, "colspan")))
                grid[n][column] = cell
        width = max(max(row, default=0) for row in grid) + 1
        if width * len(rows) > MOST_TAGS:
            raise TooLarge(f"has a table of over {MOST_TAGS:,} cells")
        for caption in table.find_all("caption"):
            caption.name = "section"
            table.insert_before(caption)
        has_heads = _has_heads(cells)
        table.clear()
        for places in grid:
            table.append(squared := soup.new_tag("tr"))
            for column in range(width):
                squared.append(places.get(column) or soup.new_tag("td"))
                squared.contents[-1].attrs.pop("colspan", None)  # type: ignore[attr-defined]
        body = grid[1:] if has_heads and grid[1:] else grid
        dashes = (_dashes([row.get(column) for row in body]) for column in range(width))
        first = table.find_all("tr")[0]
        first["data-dashes"] = f"| {' | '.join(dashes)} |"
        if has_heads:
            first["data-heads"] = ""


def _has_heads(rows: list[ResultSet[Tag]]) -> bool:
    """Says whether the first row is marked or styled apart, or has words or years over figures."""
    first, *rest = rows
    if all(cell.name == "th" or cell.find_parent("thead") for cell in first):
        return True
    if _is_stressed(first) and not all(map(_is_stressed, rest)):
        return True
    for column in zip(*rows, strict=False):
        head, *below = (_kind(cell.get_text().strip()) for cell in column)
        figures = below.count("figure") + below.count("year") * (head == "words")
        if head in ("year", "words") and 2 * figures > len(below):
            return True
    return False


def _kind(cell: str) -> str:
    if re.fullmatch(r"19[0-9]{2}|['\u2019]?0[0-9]", cell):
        return "year"
    return "figure" if re.match(r"\W*[0-9]", cell) else cell and "words"


def _is_stressed(row: list[Tag]) -> bool:
    filled = [str(cell) for cell in row if cell.get_text().strip()]
    return bool(filled) and all(map(_STRESS.search, filled))


def _dashes(column: list[Tag | None]) -> str:
    """Returns the dashes that align a column as most of its cells are."""
    sides = Counter(
        ["", *_ALIGNED.findall(str(cell))][-1]
        for cell in column
        if cell and cell.get_text().strip()
    )
    return {"right": "--:", "center": ":-:"}.get(
        max(sides, key=sides.__getitem__, default=""), "---"
    )


def _span(cell: Tag, way: str) -> int:
    span = str(cell.get(way, ""))
    return max(int(span), 1) if re.fullmatch("[0-9]{1,2}", span) else 1
