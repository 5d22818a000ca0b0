"""A Word file as HTML. What mammoth would show or lose wrongly is first put right in the XML."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import mammoth
from PIL import Image

from zinepress.importers.articles.contribution import (
    LARGEST_MARKUP,
    LARGEST_UNPACKED,
    MOST_WORD_TAGS,
    Contribution,
    TooLarge,
)
from zinepress.model.numbers import counted_as

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_VALUE = f"{_W}val"
_MOST_COLUMNS = 63
_LEAST_INDENT = 500
"""In twentieths of a point."""
_STORY = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_LOOKS = ("vanish", "b", "i", "u", "strike", "vertAlign")
_RENAMED = {f"{_W}{old}": f"{_W}{new}" for old, new in (
    ("fldSimple", "smartTag"), ("cr", "br"), ("ptab", "tab"),
    ("dstrike", "strike"), ("dir", "smartTag"), ("bdo", "smartTag"),
)}  # fmt: skip
_LEFT_OUT = {
    "commentReference": "Comments",
    "del": "Words that a tracked change deleted",
    "oMath": "An equation",
    "chart": "A chart",
    "relIds": "A diagram",
    "wsp": "The lines of a shape or text box",
    "OLEObject": "An embedded object",
    "altChunk": "An embedded document",
}
_STYLE_MAP = """
p[style-name='Title'] => h1.title:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
p[style-name='Quotations'] => blockquote > p:fresh
p[style-name='Caption'] => p.caption:fresh
p[style-name='Image Caption'] => p.caption:fresh
p.Rule => hr:fresh
p.Indented => blockquote > p:fresh
p.Cell-right => p[align='right']:fresh
p.Cell-center => p[align='center']:fresh
br[type='page'] => br
br[type='column'] => br
u => u
"""
_NO_AUTHOR = re.compile(r"(?i).*(\buser\b|@).*|\S*")
"""One word in a file's properties is the name of a login or a program."""
_DRAWN_RULE = "*/*/*[@{urn:schemas-microsoft-com:office:office}hr]"
_SHOWN = "\ue001"
"""Put after a picture's description, with its width and crop, of which mammoth says nothing."""
_UNITS_TO_A_PIXEL = 9525
ITEM = "\ue000{}\ue000{}\ue000"
"""Put before a paragraph that is an item of a list, with its depth and its mark."""


def read_word(data: bytes) -> Contribution:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = _unpacked(archive)
    if not any(map(_STORY.fullmatch, parts)):
        raise ValueError("It is some other kind of archive.")

    def tree(name: str) -> Element:
        return fromstring(parts.get(name, b"<none/>").replace(_STRICT, _W[1:-1].encode()))

    styles = {one.get(f"{_W}styleId", ""): one for one in tree("word/styles.xml")}
    lists, left_out = _Lists(tree("word/numbering.xml")), list[str]()
    parts.pop("word/numbering.xml", None)  # So that mammoth makes no lists of its own.
    for name in list(parts):
        if _STORY.fullmatch(name):
            story = tree(name)
            left_out += _mend(story, styles)
            _mark_items(story, styles, lists)
            _mark_quotations(story)
            _mark_tables(story, styles)
            parts[name] = tostring(story)
        elif re.match(r"word/(header|footer)", name) and "".join(tree(name).itertext()).strip():
            left_out.append("The pages' headers and footers")
    html, pictures, unread = _converted(parts)
    about = tree("docProps/core.xml")
    title, by = (about.findtext(f"{{*}}{key}", "") for key in ("title", "creator"))
    by = "" if _NO_AUTHOR.fullmatch(by) else by
    html = f'<body style="white-space:pre-wrap">{html}'
    return Contribution(html, True, pictures, title, by, (*left_out, *unread))


def _unpacked(archive: zipfile.ZipFile) -> dict[str, bytes]:
    # zipfile never unpacks more than a part declares.
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    if sum(sizes.values()) > LARGEST_UNPACKED:
        raise TooLarge(f"unpacks to over {LARGEST_UNPACKED // 1_000_000} MB")
    parts = {name: archive.read(name) for name in sizes}
    markup = [part for name, part in parts.items() if name.endswith((".xml", ".rels"))]
    if sum(map(len, markup)) > LARGEST_MARKUP:
        raise TooLarge(f"unpacks to over {LARGEST_MARKUP // 1_000_000} MB without its pictures")
    if sum(part.count(b"<") for part in markup) > MOST_WORD_TAGS:
        raise TooLarge(f"unpacks to over {MOST_WORD_TAGS:,} tags")
    if any(b"<!DOCTYPE" in part.replace(b"\0", b"") for part in markup):
        raise ValueError("Word declares no entities, and they can expand for ever.")
    return parts


def _converted(parts: dict[str, bytes]) -> tuple[str, dict[str, bytes], list[str]]:
    mended = io.BytesIO()
    with zipfile.ZipFile(mended, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    addresses: dict[bytes, str] = {}

    def held(image: Any) -> dict[str, str]:
        alt, width, cuts = f"{image.alt_text or ''}{_SHOWN * 2}".split(_SHOWN)[:3]
        try:
            with image.open() as picture:
                data = picture.read()
        except (ValueError, KeyError):  # It is linked to, and mammoth is not let fetch it.
            return {"src": "", "alt": alt}
        data = _cropped(data, cuts) if cuts else data
        return {
            "src": addresses.setdefault(data, f"cid:{len(addresses)}"),
            "alt": alt,
            "width": width,
        }

    result = mammoth.convert_to_html(
        mended,
        style_map=_STYLE_MAP,
        include_embedded_style_map=False,
        external_file_access=False,
        convert_image=mammoth.images.img_element(held),
    )
    lost = (
        re.search(r"ignored: (w:(?!\w*(?:Pr|PrEx|Start|End)$)\w+|char .*)", m.message)
        for m in result.messages
    )
    unread = [f"Something that only Word can show ({one[1]})" for one in lost if one]
    return result.value, {address: data for data, address in addresses.items()}, unread


def _cropped(data: bytes, cuts: str) -> bytes:
    """Word keeps the whole of a cropped picture, and its writer never meant the rest to show."""
    left, top, right, bottom = (max(int(cut), 0) / 100_000 for cut in cuts.split())
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "TIFF")) as whole:
            width, height = whole.size
            part = whole.crop(
                (left * width, top * height, (1 - right) * width, (1 - bottom) * height)
            )
            part.save(
                saved := io.BytesIO(), "JPEG" if whole.format == "JPEG" else "PNG", quality=95
            )
    except (OSError, ValueError, Image.DecompressionBombError):
        return b""
    return saved.getvalue()


def _mend(story: Element, styles: dict[str, Element]) -> Iterator[str]:
    """Spells out each run's looks and each picture's size, and yields what will be left out."""
    for element in story.iter():
        element.tag = _RENAMED.get(element.tag, element.tag)
        if lost := _LEFT_OUT.get(element.tag.rpartition("}")[2]):
            yield lost
    for drawing in story.iter(f"{_W}drawing"):
        about, cut = drawing.find("*/{*}docPr"), drawing.find(".//{*}blipFill/{*}srcRect")
        size = drawing.find("*/{*}extent[@cx]")
        width = 0 if size is None else int(size.attrib["cx"]) // _UNITS_TO_A_PIXEL
        cuts = (
            " ".join(cut.get(side, "0") for side in "ltrb")
            if cut is not None and cut.attrib
            else ""
        )
        if about is not None:
            described = about.get("descr", "").strip() or about.get("title", "")
            about.set("descr", _SHOWN.join((described, str(width), cuts)))
    for paragraph in story.findall(f".//{_W}p"):
        own = list(_lineage(styles, paragraph.find(f"{_W}pPr/{_W}pStyle")))
        if any(re.fullmatch("(?i)toc [1-9]", _value(style, "name")) for style in own):
            for words in paragraph.iter(f"{_W}t"):
                words.clear()
            yield "Its table of contents, since its pages will not be the issue's"
        if paragraph.find(f"{_W}pPr/{_W}framePr[@{_W}dropCap]") is not None:
            # Its letter is a paragraph of its own, and runs on once that has lost its end.
            SubElement(_child(_child(paragraph, "pPr"), "rPr"), f"{_W}del")
        for run in paragraph.iter(f"{_W}r"):
            _inherit(run, [*_lineage(styles, run.find(f"{_W}rPr/{_W}rStyle")), *own])
            if _value(run, "rPr/vanish", "0", "1") not in ("0", "false", "off"):
                run.clear()
                yield "Hidden text"
        if paragraph.find(_DRAWN_RULE) is not None and not "".join(paragraph.itertext()).strip():
            paragraph.clear()
            SubElement(SubElement(paragraph, f"{_W}pPr"), f"{_W}pStyle", {_VALUE: "Rule"})


def _mark_items(story: Element, styles: dict[str, Element], lists: "_Lists") -> None:
    joined = []
    for paragraph in story.iter(f"{_W}p"):
        joined.append(paragraph)
        # A paragraph whose end was deleted runs on into the next.
        if paragraph.find(f"{_W}pPr/{_W}rPr/{_W}del") is None:
            own = _lineage(styles, paragraph.find(f"{_W}pPr/{_W}pStyle"))
            if item := lists.item([paragraph, *own]):
                run = Element(f"{_W}r")
                SubElement(run, f"{_W}t").text = item
                joined[0].insert(0, run)
            joined.clear()


def _mark_quotations(story: Element) -> None:
    """Most writers set off a quotation by indenting it, and not by a style."""
    plain = [one for one in story.iterfind(f"*/{_W}p") if "".join(one.itertext()).strip()]
    indented = [one for one in plain if _is_indented(one)]
    for paragraph in indented if 2 * len(indented) < len(plain) else ():
        SubElement(_child(paragraph, "pPr"), f"{_W}pStyle", {_VALUE: "Indented"})


def _is_indented(paragraph: Element) -> bool:
    indent = paragraph.find(f"{_W}pPr/{_W}ind")
    if indent is None or indent.get(f"{_W}hanging") or _value(paragraph, "pPr/numPr/numId"):
        return False
    left = indent.get(f"{_W}left") or indent.get(f"{_W}start", "")
    return left.isdecimal() and int(left) >= _LEAST_INDENT


def _mark_tables(story: Element, styles: dict[str, Element]) -> None:
    """Spells out a table's styled heads, its cells' alignment, and the cells that a row skips."""
    for table in story.iter(f"{_W}tbl"):
        own = _lineage(styles, table.find(f"{_W}tblPr/{_W}tblStyle"))
        is_styled = any(one.findall(f"*[@{_W}type='firstRow']") for one in own)
        if is_styled and not table.findall(f"{_W}tblPr/*[@{_W}firstRow='0']"):
            for row in table.findall(f"{_W}tr")[:1]:
                _child(_child(row, "trPr"), "tblHeader")
        for row in table.findall(f"{_W}tr"):
            skipped = min(int(_value(row, "trPr/gridBefore", "0")), _MOST_COLUMNS)
            row[:0] = [Element(f"{_W}tc") for _ in range(skipped)]
        for about in table.iterfind(f".//{_W}pPr"):
            if (side := _value(about, "jc").replace("end", "right")) in ("right", "center"):
                about.insert(0, Element(f"{_W}pStyle", {_VALUE: f"Cell-{side}"}))


def _child(parent: Element, name: str) -> Element:
    found = parent.find(_W + name)
    return SubElement(parent, _W + name) if found is None else found


def _value(parent: Element, path: str, missing: str = "", bare: str = "") -> str:
    found = parent.find(_W + path.replace("/", f"/{_W}"))
    return missing if found is None else found.get(_VALUE, bare)


def _lineage(styles: dict[str, Element], named: Element | None) -> Iterator[Element]:
    """Yields a style and those that it is based on, which a damaged file may have in a ring."""
    for _ in range(10):
        if named is None or (style := styles.get(named.get(_VALUE, ""))) is None:
            return
        yield style
        named = style.find(f"{_W}basedOn")


def _inherit(run: Element, styles: list[Element]) -> None:
    for look in (one for style in styles for one in style.iterfind(f"{_W}rPr/*")):
        if look.tag.removeprefix(_W) in _LOOKS:
            own = _child(run, "rPr")
            if own.find(look.tag) is None:
                own.append(look)


class _Lists:
    """Counts items as Word does. mammoth would start each list at 1, and rules go by number."""

    def __init__(self, numbering: Element) -> None:
        self._lists = {one.get(f"{_W}numId"): one for one in numbering.iter(f"{_W}num")}
        kinds = numbering.iter(f"{_W}abstractNum")
        self._kinds = {one.get(f"{_W}abstractNumId"): one for one in kinds}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def item(self, holders: list[Element]) -> str:
        """Returns the `ITEM` of a paragraph, given with its styles, if it is one."""
        name, level = (
            next(filter(None, (_value(one, f"pPr/numPr/{key}") for one in holders)), "0")
            for key in ("numId", "ilvl")
        )
        if name not in self._lists:
            return ""
        kind, depth = _value(self._lists[name], "abstractNumId"), int(level)
        holders = [self._kinds.get(kind, Element("")), self._lists[name]]
        levels = {int(n.get(f"{_W}ilvl", 0)): n for one in holders for n in one.iter(f"{_W}lvl")}
        if depth not in levels or _value(levels[depth], "numFmt") == "bullet":
            is_blank = depth in levels and _value(levels[depth], "lvlText") == " "
            return ITEM.format(depth, "" if is_blank else "-")
        counts = self._counts.setdefault(kind, {})
        restart = self._lists[name].find(f"*[@{_W}ilvl='{depth}']/{_W}startOverride")
        if restart is not None and (name, depth) not in self._begun:
            counts[depth] = int(restart.get(_VALUE, 1)) - 1
        self._begun.add((name, depth))
        counts[depth] = counts.get(depth, int(_value(levels[depth], "start", "1")) - 1) + 1
        self._counts[kind] = {n: count for n, count in counts.items() if n <= depth}

        def figure(place: re.Match[str]) -> str:
            n = int(place[1]) - 1
            form = _value(levels.get(n, levels[depth]), "numFmt")
            way = {"Letter": "letters", "Roman": "roman"}.get(form[5:], "numbers")
            mark = counted_as(counts.get(n, 1), way)
            return mark.upper() if form.startswith("upper") else mark.lower()

        pattern = _value(levels[depth], "lvlText", f"%{depth + 1}.")
        return ITEM.format(depth, re.sub("%([1-9])", figure, pattern))
