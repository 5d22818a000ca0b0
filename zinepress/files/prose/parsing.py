"""Prose to tokens. `check` and every medium read it here, so they cannot disagree."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.footnote import footnote_plugin

from zinepress.files.prose import block_rules, inline_rules
from zinepress.files.prose.block_rules import column_lines
from zinepress.files.prose.characters import plain_characters
from zinepress.files.prose.line_ends import line_ends
from zinepress.files.prose.link_targets import Definition, definitions, is_address, with_bare_links
from zinepress.files.prose.list_items import listing


class Parsed(NamedTuple):
    """A piece of prose. It is cached, so nothing may change its tokens."""

    tokens: list[Token]
    definitions: list[Definition]

    def inlines(self, kind: str) -> Iterator[tuple[Token, int]]:
        for block in self.tokens:
            for token in block.children or ():
                if token.type == kind:
                    yield token, line_of(block) + token.meta.get("line", 0)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return is_address(url)

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


def line_of(token: Token) -> int:
    return token.map[0] if token.map else 0


@lru_cache(maxsize=64)
def parse(markdown: str) -> Parsed:
    markdown = plain_characters(markdown)
    lines = markdown.split("\n")
    ends = line_ends(lines)
    env: EnvType = {**ends._asdict(), "columns": column_lines(lines, ends.wrapped)}
    tokens = _parser().parse(markdown, env)
    for token in tokens:
        if token.children:
            _keep_typed_lines(token, lines, ends.wrapped)
            _underline(token.children)
            _part_addresses(token.children)
            token.children = with_bare_links(token.children)
    return Parsed(_notes_last(tokens), definitions(env))


def _notes_last(tokens: list[Token]) -> list[Token]:
    """Moves the footnotes to the end. The plugin would drop one that nothing refers to."""
    words: list[Token] = []
    notes: list[Token] = []
    depth = 0
    for token in tokens:
        is_edge = token.type.startswith("footnote_reference")
        depth += token.nesting if is_edge else 0
        (notes if depth or is_edge else words).append(token)
    if not notes:
        return words
    return [*words, Token("notes_open", "div", 1), *notes, Token("notes_close", "div", -1)]


def counted_on(markdown: str) -> str:
    """Returns the prose with each list's numbers running on from its first."""
    lines = markdown.split("\n")
    # Older editions were printed with no line end closing a list.
    env: EnvType = {"wrapped": range(len(lines)), "new_paragraphs": set(), "columns": set()}
    counts: dict[int, Iterator[int]] = {}
    for token in _parser().parse(markdown, env):
        if token.type == "ordered_list_open":
            counts[token.level + 1] = count(int(token.attrs.get("start", 1)))
        elif token.type == "list_item_open" and token.markup[0].isdigit():
            line, number = line_of(token), next(counts[token.level])
            lines[line] = lines[line].replace(token.markup, f"{number}.", 1)
    return "\n".join(lines)


def parse_line(line: str) -> list[Token]:
    """Returns the tokens of one line's words, in which no sign starts a list or a heading."""
    tokens = _parser().parseInline(line)[0].children or []
    _underline(tokens)
    return with_bare_links(tokens)


def _underline(tokens: list[Token]) -> None:
    for token in tokens:
        if token.tag == "strong" and token.markup == "__":
            token.tag = "u"


def _part_addresses(tokens: list[Token]) -> None:
    """Keeps the brackets of `words<address>`, which is how mail gives a link in plain text."""
    for n, link in enumerate(tokens):
        if link.markup == "autolink" and link.nesting == 1:
            tokens[n + 1].content = f"<{tokens[n + 1].content}>"
            if n and tokens[n - 1].content[-1:].isalnum():
                tokens[n - 1].content += " "


def _keep_typed_lines(words: Token, lines: list[str], wrapped: frozenset[int]) -> None:
    """Keeps each line end that no margin forced, and any indent beyond the first line's."""
    first, typed = line_of(words), words.content.split("\n")
    own_indent = _indent(lines[first]) if words.level == 1 else 0
    for token in words.children or ():
        if token.type in ("softbreak", "hardbreak") and first + token.meta["line"] not in wrapped:
            token.type = "hardbreak"
            token.content = "\xa0" * (_indent(typed[token.meta["line"]]) - own_indent)


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip(" "))


@cache
def _parser() -> MarkdownIt:
    # What looks like HTML is the editor's text, and prints as he typed it.
    parser = _Parser("js-default").disable("image")
    footnote_plugin(parser, inline=False, move_to_end=False)
    interrupts = ["paragraph", "blockquote"]
    parser.block.ruler.at("code", block_rules.indented)
    parser.block.ruler.before("code", "columns", block_rules.columns)
    parser.block.ruler.at("paragraph", block_rules.paragraph)
    parser.block.ruler.at("heading", block_rules.heading, {"alt": interrupts})
    parser.block.ruler.at("lheading", block_rules.underlined_heading)
    parser.block.ruler.at("blockquote", block_rules.quotation, {"alt": interrupts})
    parser.block.ruler.at("fence", block_rules.fence, {"alt": interrupts})
    parser.block.ruler.at("reference", block_rules.definition, {"alt": interrupts})
    parser.block.ruler.at("list", listing, {"alt": interrupts})
    parser.inline.ruler.at("newline", inline_rules.line_end)
    parser.inline.ruler.at("escape", inline_rules.escape)
    parser.inline.ruler.at("backticks", inline_rules.code)
    parser.inline.ruler.at("emphasis", inline_rules.emphasis)
    parser.inline.ruler.at("strikethrough", inline_rules.struck)
    parser.inline.ruler.push("raised", inline_rules.raised)
    parser.inline.ruler.push("joint", inline_rules.joint)
    parser.inline.ruler.at("link", inline_rules.link)
    return parser
