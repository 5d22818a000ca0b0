"""The one conversion of HTML to prose, for Word files, mail, pages and pastes alike."""

import re
import textwrap
from base64 import b64decode
from collections.abc import Iterator, Mapping
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement
from markdownify import MarkdownConverter

from zinepress.files.prose.characters import plain_characters
from zinepress.files.prose.link_targets import is_whole
from zinepress.files.prose.list_items import is_lettered
from zinepress.importers.articles import page
from zinepress.importers.articles.contribution import (
    MOST_PICTURES,
    KeepPicture,
    TooLarge,
    require_few_letters,
)
from zinepress.importers.articles.runs import Run, escaped, typed
from zinepress.model.numbers import counted_as
from zinepress.model.problems import Refusal, printable

_STRUCTURE = ["ul", "ol", "li", "table", "tr", "td", "th", "blockquote", "hr", "pre", "note"]
_STRUCTURE += page.HEADINGS
_PARAGRAPHS = ["p", "section", "article", "aside", "header", "footer", "main", "figure", "dl"]
_PARAGRAPHS += ("figcaption", "center", "address", "details", "summary", "form", "fieldset")
_LINES = ("div", "dt", "dd")
_LOOKS = {
    "strong": (("b", "strong"), r"font-weight:(?:(bold|[6-9]00)|\w)"),
    "em": (("i", "em", "cite", "var", "dfn"), r"font-style:(?:(italic|oblique)|\w)"),
    "u": (("u",), r"text-decoration(?:-line)?:[^;]*(underline)"),
    "s": (("s", "strike", "del"), r"text-decoration(?:-line)?:[^;]*(line-through)"),
    "sup": (("sup",), r"vertical-align:(super)"),
    "code": (("code", "tt", "kbd", "samp"), "(?!)"),
    "lines": ((), r"white-space:(?:(pre)|\w)"),
}
_NO_CAPTION = re.compile(
    r"(?is).*(automatically generated|AI-generated|\.\w{3,4}$).*|image|picture ?\d*"
)
_KEPT_WIDTHS = range(3, 130)
"""In millimetres. A wider picture filled its writer's line, and so fills ours."""
_LINE, _PARAGRAPH = Run("\v"), Run("\n\n")
"""The edge of a block: that of a line ends one only if it has words."""


def to_prose(
    soup: BeautifulSoup, pictures: Mapping[str, bytes], keep: KeepPicture, first_note: int = 1
) -> tuple[str, list[str]]:
    """Returns a page as prose, and what was left out. No address in it is ever opened."""
    left_out = list(page.take_out_unseen(soup))
    require_few_letters(soup.get_text())
    if len(soup.find_all("img", src=re.compile("^(cid|data):"))) > MOST_PICTURES:
        raise TooLarge(f"has over {MOST_PICTURES} pictures")
    page.gather_notes(soup, first_note)
    page.gather_lists(soup)
    page.gather_captions(soup)
    page.gather_columns(soup)
    page.square_tables(soup)
    words = _Words(soup, pictures, keep)
    words.type_into(soup, Run(""))
    prose = _Blocks(heading_style="atx").convert_soup(soup)
    return prose.strip("\n"), left_out + words.left_out


class _Words:
    """Leaves in a page only its structure, with each paragraph as a `p` that has its prose."""

    def __init__(self, soup: BeautifulSoup, pictures: Mapping[str, bytes], keep: KeepPicture):
        self._soup, self._pictures, self._keep = soup, pictures, keep
        self.left_out: list[str] = []

    def type_into(self, block: Tag, like: Run) -> None:
        pieces = [piece for child in list(block.children) for piece in self._pieces(child, like)]
        block.clear()
        runs: list[Run] = []
        for piece in (*pieces, None):
            if isinstance(piece, Run):
                runs.append(piece)
                continue
            for paragraph in self._paragraphs(runs, block):
                block.append(self._soup.new_tag("p", attrs={"prose": typed(paragraph)}))
            runs = []
            if piece:
                block.append(piece)

    def _paragraphs(self, runs: list[Run], block: Tag) -> Iterator[list[Run]]:
        """Runs spaces together as a browser does. Two line breaks start a paragraph."""
        is_heading, is_cell = block.name in page.HEADINGS, block.name in ("td", "th")
        paragraph: list[Run] = []
        gap = ""
        for run in runs:
            for piece in (
                [run.sign] if run.sign else re.findall(r"\s+|\S+(?:[ \xa0]\S+)*", run.text)
            ):
                if piece.isspace():
                    gap += piece
                    continue
                breaks = re.sub("\n?\v[ \v]*", "\n", gap.replace(" ", "")).count("\n")
                if paragraph and breaks and is_cell:
                    self.left_out.append("The line breaks within a table's cells")
                if paragraph and breaks > 1 and not (is_heading or is_cell):
                    yield paragraph
                    paragraph = []
                looks = run.looks - {"strong", "em", "u"} if is_heading else run.looks
                if paragraph and gap:
                    indent = " " * gap.rpartition("\n")[2].count("\xa0")
                    space = f"\n{indent}" if breaks and not (is_heading or is_cell) else " "
                    last = paragraph[-1]
                    paragraph.append(
                        Run(space, last.looks & looks, run.link * (run.link == last.link))
                    )
                paragraph.append(run if run.sign else Run(piece, looks, run.link))
                gap = ""
        if paragraph:
            yield paragraph

    def _pieces(self, node: PageElement, like: Run) -> Iterator[Run | Tag]:
        if not isinstance(node, Tag):
            text = str(node) if "lines" in like.looks else re.sub("[\r\n]", " ", str(node))
            yield like._replace(text=plain_characters(text).replace("\xad", ""))
        elif node.name == "br":
            yield Run("\n")
        elif node.name == "img":
            yield from self._picture(node)
        elif node.name == "note-mark":
            yield Run(f"[^{node['label']}]", sign=f"[^{node['label']}]")
        elif node.name == "pre":
            yield from self._listing(node)
        elif node.name in _STRUCTURE:
            self.type_into(node, self._within(node, like))
            yield node if node.contents or node.name not in page.HEADINGS else _PARAGRAPH
        else:
            edge = (
                _PARAGRAPH if node.name in _PARAGRAPHS else _LINE if node.name in _LINES else None
            )
            like = self._within(node, like)
            yield edge or Run("“" * (node.name == "q"))
            for child in list(node.children):
                yield from self._pieces(child, like)
            yield edge or Run("”" * (node.name == "q"))

    def _listing(self, listing: Tag) -> Iterator[Run | Tag]:
        for end in listing.find_all(["br", "div", "p"]):
            end.insert_after("\n")
        listing["lines"] = plain_characters(listing.get_text()).expandtabs().strip("\n")
        yield listing
        for picture in listing.find_all("img"):
            yield from self._picture(picture)

    def _within(self, tag: Tag, like: Run) -> Run:
        looks, link = set(like.looks), like.link
        for look, (tags, style) in _LOOKS.items():
            said = re.findall(f"(?:^|;){style}", page.style_of(tag))
            if said[-1] if said else tag.name in tags:
                looks.add(look)
            elif said:
                looks.discard(look)
        if tag.name == "sub":
            self.left_out.append("The lowering of subscripts")
        address = str(tag.get("href", "")).strip() if tag.name == "a" else ""
        if is_whole(address) and not address.startswith("/"):
            link = quote(address, safe="%/:?#@!$&+,;=~")
        elif address and "#" not in address:
            self.left_out.append(f"The link to {printable(address, 60)}, but not its words")
        return Run("", frozenset(looks - {"u"} if link else looks), link)

    def _picture(self, image: Tag) -> Iterator[Run]:
        address, described = str(image.get("src", "")), str(image.get("alt", ""))
        caption = str(image.get("caption", "" if _NO_CAPTION.fullmatch(described) else described))
        caption = " ".join(plain_characters(caption).split())
        try:
            is_inline = address.startswith("data:")
            data = (
                b64decode(unquote(address.partition(",")[2]))
                if is_inline
                else self._pictures[address]
            )
            millimetres = round(_figure(image, "width", 0) * 25.4 / 96)
            width = f' "{millimetres} mm"' if millimetres in _KEPT_WIDTHS else ""
            yield Run("", sign=f"![{escaped(caption)}]({self._keep(data)}{width})")
        except KeyError:
            called = printable(caption or address.rpartition("/")[2], 60)
            self.left_out.append(f"A picture that is only linked to{called and ': '}{called}")
        except (Refusal, ValueError):
            self.left_out.append(
                "A picture that is damaged, too large, or not PNG, JPEG, GIF or TIFF"
            )


class _Blocks(MarkdownConverter):
    """markdownify, where our prose differs from its Markdown."""

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        prose = str(el["prose"])
        if parent_tags & {"td", "th"}:
            return " " + re.sub(r"\\?\|", r"\\|", prose.replace("  \n", " "))
        if "_inline" in parent_tags:  # "# of centres" is no heading, and a last # is dropped.
            return re.sub(r"^o(?=f\b)|(?<!\\)#$", lambda sign: f"&#{ord(sign[0])};", prose)
        if "blockquote" in parent_tags:  # Nor is "> 17 centres" a quotation.
            prose = re.sub("^[0-9](?=[0-9]* )", lambda digit: f"&#{ord(digit[0])};", prose)
        is_last_of_item = "li" in parent_tags and not el.find_next_sibling(["p", "table", "hr"])
        return f"\n\n{prose}\n" + "\n" * (not is_last_of_item)

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        mark, text = str(el.get("data-mark", "-")), text.strip()
        if el.parent and el.parent.name == "ol" and not el.has_attr("data-mark"):
            before = el.find_previous_sibling("li")
            usual = int(str(before["value"])) + 1 if before else _figure(el.parent, "start", 1)
            el["value"], kind = str(_figure(el, "value", usual)), str(el.parent.get("type", ""))
            way = {"a": "letters", "i": "roman"}.get(kind.lower(), "numbers")
            mark = counted_as(int(str(el["value"])), way).lower() + "."
            mark = mark.upper() if kind.isupper() else mark
        if "_inline" in parent_tags:
            return f" {mark} {text}"
        if not (re.fullmatch(r"[-+*]|[0-9]{1,3}\.", mark) or is_lettered(mark)):
            return f"\n\n{escaped(mark)} {text}".replace("\n ", "\n") + "\n\n"  # Such as 1.2 or IV.
        return f"{mark} {textwrap.indent(text, ' ' * (len(mark) + 1)).lstrip()}\n" if text else ""

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Only a table's first row has `data-dashes`. Heads that are all empty do not print."""
        row, dashes = f"|{text}\n", str(el.get("data-dashes", ""))
        if dashes and not el.has_attr("data-heads"):
            return f"{re.sub('[-:]', '', dashes)}\n{dashes}\n{row}"
        return row + (dashes and f"{dashes}\n")

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        lines = str(el["lines"])
        fence = "`" + max(re.findall("`{2,}", lines), default="``")
        return f"\n\n{fence}\n{lines}\n{fence}\n\n" if lines.strip() else ""

    def convert_blockquote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" + super().convert_blockquote(el, text, parent_tags)  # type: ignore[misc,no-any-return]

    def convert_note(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n[^{el['label']}]: {textwrap.indent(text.strip(), '    ').lstrip()}\n\n"


def _figure(tag: Tag, key: str, usual: int) -> int:
    return int(str(tag[key])) if re.fullmatch("[0-9]{1,3}", str(tag.get(key))) else usual
