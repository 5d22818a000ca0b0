"""Prose as safe HTML."""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape, unescape

from markdown_it.token import Token

from zinepress.files.prose.characters import plain_characters
from zinepress.files.prose.link_targets import is_whole
from zinepress.files.prose.list_items import is_lettered
from zinepress.files.prose.parsing import parse, parse_line

_SPACED_OUT = re.compile(r"\S {3,}\S|\S\t")


def stanzas(text: str) -> list[list[str]]:
    lines = "\n".join(line.expandtabs().rstrip() for line in text.split("\n"))
    return [run.split("\n") for run in re.split(r"\n{2,}", lines.strip("\n")) if run]


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def kept_lines_html(text: str, line_html: Callable[[str], str]) -> str:
    # Columns that were lined up with spaces stay so only in typewriter letters.
    classes = "stanza spaced-out" if _SPACED_OUT.search(text) else "stanza"
    return "".join(
        f'<div class="{classes}">'
        + "".join(f"<div>{' ' * indent_of(line)}{line_html(line.strip())}</div>" for line in lines)
        + "</div>"
        for lines in stanzas(text)
    )


_SIGNS = {"-": "", "*": ' class="asterisk"', "+": ' class="plus"'}
_NOTE = "\0"
"""Stands for the start of a footnote's id. No prose has this character."""
_CELL = re.compile(r"\S+(?: \S+)*")
_NO_HEADS = re.compile(r"<thead>\n<tr>\n(?:<th[^>]*></th>\n)+</tr>\n</thead>\n(?=<tbody>)")
_LINE_AFTER_OPENING = ("ul", "ol", "blockquote", "table", "thead", "tbody", "tr")


@lru_cache(maxsize=32)
def to_html(markdown: str) -> str:
    html = _NO_HEADS.sub("", "".join(_blocks(parse(markdown).tokens)).strip())
    # Other prose on the same page may have notes with the same labels.
    return html.replace(_NOTE, f"note-{zlib.crc32(markdown.encode(errors='replace')):x}-")


def line_html(line: str) -> str:
    return _inlines(parse_line(line))


def lines_html(text: str) -> str:
    return kept_lines_html(plain_characters(text), line_html)


def with_pictures(html: str, source_of: Callable[[str], str]) -> str:
    return re.sub(
        r'(<img (?:\w+="[^"]*" )*?src=")([^"]*)',
        lambda image: image[1] + source_of(unescape(image[2])),
        html,
    )


def without_relative_links(html: str) -> str:
    return re.sub(
        r'<a href="([^"]*)"[^>]*>(.*?)</a>',
        lambda link: link[0] if is_whole(link[1]) else link[2],
        html,
        flags=re.DOTALL,
    )


def with_text(html: str, swap: Callable[[str], str]) -> str:
    pieces = re.split(r'(<a\b.*?</a>|<(?:[^>"]|"[^"]*")*>)', html, flags=re.DOTALL)
    return "".join(piece if n % 2 else swap(piece) for n, piece in enumerate(pieces))


def _blocks(tokens: list[Token]) -> Iterator[str]:
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for n, token in enumerate(tokens):
        if token.type == "inline":
            stands_alone = tokens[n - 1].tag == "p" and _is_picture(token)
            yield _inlines(token.children or [], stands_alone)
        elif token.type in ("fence", "code_block"):
            yield f"<pre><code>{escape(token.content, quote=False)}</code></pre>\n"
        elif token.type == "columns":
            yield f"<pre><code>{_CELL.sub(_cell, token.content)}\n</code></pre>\n"
        elif token.type == "notes_open":
            yield '<div class="footnotes">\n'
        elif token.type == "footnote_reference_open":
            label = escape(token.meta["label"])
            yield f'<div class="footnote" id="{_NOTE}{label}"><sup class="label">{label}</sup>'
        elif token.type == "footnote_reference_close":
            yield "</div>\n"
        elif token.type == "hr":
            yield "<hr>\n"
        elif token.type == "paragraph_open" and not token.hidden and _has_picture(tokens[n + 1]):
            yield '<p class="with-picture">'
        elif token.hidden and token.nesting == 1 and tokens[n - 1].hidden:
            yield "<br>\n"  # A close list's paragraphs have no tags to part them.
        elif token.tag != "p" or not (token.hidden or _is_picture(tokens[n + token.nesting])):
            yield _tag(token, levels)


def _cell(cell: re.Match[str]) -> str:
    tokens = parse_line(cell[0])
    unprinted = len(cell[0]) - sum(len(token.content) for token in tokens)
    return _inlines(tokens) + " " * unprinted


def _tag(token: Token, levels: list[str]) -> str:
    # The issue's name and its sections' titles are the first two levels.
    tag = f"h{min(levels.index(token.tag) + 3, 6)}" if token.tag in levels else token.tag
    if token.nesting == -1:
        return f"</{tag}>\n"
    is_signed = tag == "li" and len(token.markup) == 1
    attributes = _SIGNS.get(token.markup, ' class="bullet"') if is_signed else ""
    if tag == "li" and is_lettered(token.markup):
        # The rules refer to each other by letter, so each keeps the one that was typed.
        attributes = f' data-mark="{token.markup}" style="list-style-type: \'{token.markup} \'"'
    for name in token.attrs.keys() & {"start", "value"}:
        attributes = f' {name}="{token.attrs[name]}"'
    if "style" in token.attrs:
        attributes = f' align="{str(token.attrs["style"]).removeprefix("text-align:")}"'
    return f"<{tag}{attributes}>" + ("\n" if tag in _LINE_AFTER_OPENING else "")


def _has_picture(inline: Token) -> bool:
    return any(token.tag == "img" for token in inline.children or []) and not _is_picture(inline)


def _is_picture(inline: Token) -> bool:
    tokens = inline.children or []
    return bool(tokens) and tokens[0].tag == "img" and _end_of(tokens, 0) == len(tokens) - 1


def _end_of(tokens: list[Token], start: int) -> int:
    depth = 0
    for n in range(start, len(tokens)):
        depth += tokens[n].nesting
        if depth == 0:
            break
    return n


def _inlines(tokens: list[Token], stands_alone: bool = False) -> str:
    html = []
    n = 0
    while n < len(tokens):
        if tokens[n].type == "picture_open":
            end = _end_of(tokens, n)
            html.append(_picture(tokens[n], tokens[n + 1 : end], stands_alone))
            n = end
        else:
            html.append(_inline(tokens[n]))
        n += 1
    return "".join(html)


def _inline(token: Token) -> str:
    match token.type:
        case "softbreak":
            return "\n"
        case "hardbreak":
            return f"<br>\n{token.content}"
        case "footnote_ref":
            label = escape(token.meta["label"])
            link = f'<a role="doc-noteref" href="#{_NOTE}{label}">{label}</a>'
            return f'<sup class="note">{link}</sup>'
        case "code_inline":
            return f"<code>{escape(token.content, quote=False)}</code>"
        case "link_open":
            address, title = str(token.attrs["href"]), str(token.attrs.get("title", ""))
            if address.startswith("#"):
                return "<a>"  # Prose marks no place for it to lead to.
            if address.startswith("www."):
                address = f"https://{address}"
            return f'<a href="{escape(address)}"' + (f' title="{escape(title)}">' if title else ">")
    if token.nesting:
        return f"<{token.tag}>" if token.nesting == 1 else f"</{token.tag}>"
    return escape(token.content, quote=False)


def _picture(picture: Token, words: list[Token], stands_alone: bool) -> str:
    caption, title = _inlines(words), escape(str(picture.attrs.get("title", "")), quote=False)
    width = re.fullmatch("([1-9][0-9]{0,2}) ?(mm|%)", title)
    if title and not width:
        caption = f"{caption} ({title})" if caption else title
    alt = "".join(token.content or " " for token in words if not token.nesting)
    style = f' style="width: {width[1]}{width[2]}"' if width else ""
    image = f'<img alt="{escape(alt)}" src="{escape(str(picture.attrs["src"]))}"{style}>'
    if stands_alone:
        figure = '<figure class="sized">' if width else "<figure>"
        return f"{figure}{image}{caption and f'<figcaption>{caption}</figcaption>'}</figure>"
    if caption:
        return f'<span class="figure">{image}<span class="caption">{caption}</span></span>'
    return image
