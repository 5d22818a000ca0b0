"""The addresses of links and pictures, as they are typed."""

import re
from typing import NamedTuple

from markdown_it.utils import EnvType

# A word processor curls the quotes round a title.
TITLE = r"""(?:\s+(?:["“”„](?P<double>.{0,500}?)["“”]|['‘’](?P<single>.{0,500}?)['’]))?"""
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+-]*:")
_SAFE_SCHEME = re.compile(r"https?://|mailto:", re.IGNORECASE)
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


def is_whole(address: str) -> bool:
    """Says whether an address leads to the same place from any page of a site."""
    return bool(_SAFE_SCHEME.match(address)) or address.startswith(("www.", "/"))
