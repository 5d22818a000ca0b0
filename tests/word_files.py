"""Word files, written as Word writes them."""

import io
import zipfile
from html import escape

from PIL import Image

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONS}" '
    f'xmlns:wp="{_SCHEMAS}/drawingml/2006/wordprocessingDrawing" '
    f'xmlns:a="{_SCHEMAS}/drawingml/2006/main" xmlns:pic="{_SCHEMAS}/drawingml/2006/picture"'
)
LOOKS = {
    "strong": "<w:b/>",
    "em": "<w:i/>",
    "u": '<w:u w:val="single"/>',
    "s": "<w:strike/>",
    "sup": '<w:vertAlign w:val="superscript"/>',
    "hidden": "<w:vanish/>",
    "aside": '<w:rStyle w:val="Aside"/>',
}
_STYLES = "".join(
    f'<w:style w:type="{kind}" w:styleId="{name.replace(" ", "")}"><w:name w:val="{name}"/>'
    f"<w:rPr>{looks}</w:rPr></w:style>"
    for kind, name, looks in (
        ("paragraph", "Title", "<w:b/>"),
        ("paragraph", "Heading 1", "<w:b/>"),
        ("paragraph", "toc 1", ""),
        ("character", "Aside", "<w:vanish/>"),
    )
)
_STYLES += '<w:style w:type="table" w:styleId="Banded"><w:tblStylePr w:type="firstRow"/></w:style>'
_NUMBERING = "".join(
    f'<w:abstractNum w:abstractNumId="{n}">'
    + "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="%{depth + 1}."/></w:lvl>'
        for depth, (start, form) in enumerate(levels)
    )
    + f'</w:abstractNum><w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>'
    for n, levels in ((1, [(1, "bullet")] * 2), (2, [(7, "decimal"), (1, "lowerLetter")]))
)


def run(text, *looks):
    words = escape(text).replace("\n", "</w:t><w:br/><w:t>").replace("\t", "</w:t><w:tab/><w:t>")
    return f"<w:r><w:rPr>{''.join(map(LOOKS.get, looks))}</w:rPr><w:t>{words}</w:t></w:r>"


def paragraph(*runs, style="", item=None, about=""):
    """An `item` is 1 for bullets or 2 for rules from 7, with its depth."""
    about += f'<w:pStyle w:val="{style}"/>' if style else ""
    if item:
        about += f'<w:numPr><w:ilvl w:val="{item[1]}"/><w:numId w:val="{item[0]}"/></w:numPr>'
    inner = "".join(one if one.startswith("<w:") else run(one) for one in runs)
    return f"<w:p><w:pPr>{about}</w:pPr>{inner}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def note_mark(n):
    return f'<w:r><w:footnoteReference w:id="{n}"/></w:r>'


def picture(n, how="embed", cut="", inches=0):
    return (
        f'<w:r><w:drawing><wp:inline><wp:extent cx="{inches * 914_400}"/>'
        "<wp:docPr/><a:graphic><a:graphicData><pic:pic><pic:blipFill>"
        f'<a:blip r:{how}="p{n}"/><a:srcRect {cut}/></pic:blipFill></pic:pic></a:graphicData>'
        "</a:graphic></wp:inline></w:drawing></w:r>"
    )


def png(colour="red"):
    Image.new("RGB", (300, 120), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def docx(*blocks, notes=(), pictures=(), more=()):
    """A picture is its bytes, or an address that is linked to."""
    footnotes = "".join(f'<w:footnote w:id="{n}">{p}</w:footnote>' for n, p in enumerate(notes))
    targets = (one if isinstance(one, str) else f"media/{n}.png" for n, one in enumerate(pictures))
    relations = "".join(
        f'<Relationship Id="p{n}" Type="{_RELATIONS}/image" Target="{target}"/>'
        for n, target in enumerate(targets)
    )
    body = "".join(blocks)
    parts = {
        "word/document.xml": f"<w:document {_NAMES}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {_NAMES}>{_STYLES}</w:styles>",
        "word/numbering.xml": f"<w:numbering {_NAMES}>{_NUMBERING}</w:numbering>",
        "word/footnotes.xml": f"<w:footnotes {_NAMES}>{footnotes}</w:footnotes>",
        "word/_rels/document.xml.rels": (
            f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{relations}'
            "</Relationships>"
        ),
        **{f"word/media/{n}.png": one for n, one in enumerate(pictures) if isinstance(one, bytes)},
        **dict(more),
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()
