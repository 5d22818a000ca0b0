"""Markdown to safe HTML."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import unescape

import markdown
import nh3
from markdown.blockprocessors import HashHeaderProcessor, OListProcessor, UListProcessor

_TAGS = {"p", "br", "hr", "em", "strong", "code", "pre", "blockquote", "ul", "ol", "li", "a"}
_TAGS |= {"h3", "h4", "h5", "h6", "img", "table", "thead", "tbody", "tr", "th", "td"}
_ATTRIBUTES = {"a": {"href", "title"}, "img": {"src", "alt", "title"}, "ol": {"start"}}
_ATTRIBUTES |= {"th": {"align"}, "td": {"align"}}
_HEADING = re.compile(r"(?:^|\n)(?P<level>#{1,6}) (?P<header>.*?)(?: #+)?(?:\n|$)")
_NUMBERED = r"\d{1,3}\."


@cache
def _markdown() -> markdown.Markdown:
    reader = markdown.Markdown(
        extensions=["sane_lists", "fenced_code", "tables"],
        extension_configs={"tables": {"use_align_attribute": True}},
    )
    # What looks like HTML is the editor's text, and prints as he typed it.
    reader.preprocessors.deregister("html_block")
    reader.inlinePatterns.deregister("html")
    for processor in reader.parser.blockprocessors:
        # A line may begin "#19 is late" or "1989. A good year" and still be prose.
        if isinstance(processor, HashHeaderProcessor):
            vars(processor)["RE"] = _HEADING
        elif isinstance(processor, OListProcessor) and not isinstance(processor, UListProcessor):
            processor.RE = re.compile(rf"^ {{0,3}}{_NUMBERED} +(.*)")
            processor.CHILD_RE = re.compile(rf"^ {{0,3}}(({_NUMBERED})) +(.*)")
    return reader


@lru_cache(maxsize=32)
def to_html(text: str) -> str:
    html = _markdown().reset().convert(text)
    # The issue's name and its sections' titles are the first two levels.
    html = re.sub(r"<(/?)h([1-6])>", lambda h: f"<{h[1]}h{max(3, int(h[2]))}>", html)
    schemes = {"http", "https", "mailto"}
    return nh3.clean(html, _TAGS, attributes=_ATTRIBUTES, url_schemes=schemes, link_rel=None)


def with_pictures(html: str, source_of: Callable[[str], str]) -> str:
    """Each picture's address swapped for the one that it is published under."""
    return re.sub(
        r'(<img (?:\w+="[^"]*" )*?src=")([^"]*)',
        lambda image: image[1] + source_of(unescape(image[2])),
        html,
    )


def with_text(html: str, swap: Callable[[str], str]) -> str:
    """The text outside tags and links, still escaped, passed through `swap`."""
    pieces = re.split(r'(<a\b.*?</a>|<(?:[^>"]|"[^"]*")*>)', html, flags=re.DOTALL)
    return "".join(piece if n % 2 else swap(piece) for n, piece in enumerate(pieces))
