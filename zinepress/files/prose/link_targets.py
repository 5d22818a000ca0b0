"""The addresses of links and pictures, as they are typed."""

import re
from functools import cache
from typing import NamedTuple

from linkify_it import LinkifyIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

# A word processor curls the quotes round a title.
TITLE = r"""(?:\s+(?:["“”„](?P<double>.{0,500}?)["“”]|['‘’](?P<single>.{0,500}?)['’]))?"""
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+-]*:")
_SAFE_SCHEME = re.compile(r"https?://|mailto:", re.IGNORECASE)
_MAY_BE_BARE = re.compile(r"://|www\.|\w@\w")
_RELATIVE = re.compile(r"^(\.{0,2}/|#[a-z])|/$|\w\.([a-z]{2,}|[A-Z]{3,4}$)")


class Target(NamedTuple):
    address: str
    title: str

    @classmethod
    def of(cls, match: re.Match[str]) -> "Target":
        return cls(match["address"], match["double"] or match["single"] or "")


class Definition(NamedTuple):
    """A line such as `[label]: address`, counted from 0."""

    label: str
    target: Target
    line: int


def definitions(env: EnvType) -> list[Definition]:
    found: list[Definition] = env.setdefault("definitions", [])
    return found


def label_of(text: str) -> str:
    return " ".join(text.lower().split())


def is_address(text: str) -> bool:
    """Tells an address that is safe to link to from words, as in `[Austria](resigned)`."""
    if _SCHEME.match(text):
        return bool(_SAFE_SCHEME.match(text))
    return bool(_RELATIVE.search(text)) and not re.search(r"\s", text)


def with_bare_links(tokens: list[Token]) -> list[Token]:
    """Makes a link of each address among the words. A bare name, such as Bul.to, is none."""
    linked: list[Token] = []
    depth = 0
    for token in tokens:
        depth += token.nesting if token.tag in ("a", "img") else 0
        text, start = token.content, 0
        may_have_one = token.type == "text" and not depth and _MAY_BE_BARE.search(text)
        for found in (_linkifier().match(text) or ()) if may_have_one else ():
            address = found.url if found.schema else found.raw
            if is_whole(address) and not address.startswith("/"):
                linked += [
                    Token("text", "", 0, content=text[start : found.index]),
                    Token("link_open", "a", 1, {"href": address}),
                    Token("text", "", 0, content=found.raw),
                    Token("link_close", "a", -1),
                ]
                start = found.last_index
        linked.append(Token("text", "", 0, content=text[start:]) if start else token)
    return linked


@cache
def _linkifier() -> LinkifyIt:
    return LinkifyIt(options={"fuzzy_link": True, "fuzzy_email": True})


def is_whole(address: str) -> bool:
    """Says whether an address leads to the same place from any page of a site."""
    return bool(_SAFE_SCHEME.match(address)) or address.startswith(("www.", "/"))
