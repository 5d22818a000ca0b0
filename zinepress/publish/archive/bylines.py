"""An issue's sections as a reader would cite them, and the people who signed them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zinepress.issues.edition.blocks import Edition, Link, Note, Part, Prose, joined, plain
from zinepress.model.names import SUFFIXES
from zinepress.model.sections import IssueRef
from zinepress.publish.archive import addresses
from zinepress.publish.typeset.markup import anchor
from zinepress.register.public import PublicView
from zinepress.register.secrets import Secrets

_AND = re.compile(r",? (?:and|&|with) |; ?")
_COMMA = re.compile(rf", ?(?! ?(?:{'|'.join(sorted(SUFFIXES))})\b)", re.IGNORECASE)
_ASIDE = re.compile(r" ?\(.*")


class Headed(NamedTuple):
    """A part that has a title or a byline, with the untitled parts that follow it."""

    issue: IssueRef
    start: int
    end: int
    title: str
    by: str
    letters_from: tuple[str, ...]
    is_article: bool

    @property
    def address(self) -> str:
        return f"{addresses.issue(self.issue)}#{anchor(self.start)}"


def headed_sections(edition: Edition, secrets: Secrets) -> Iterator[Headed]:
    parts = edition.parts
    starts = [
        n
        for n, part in enumerate(parts)
        if part.title or (part.by and not (n and parts[n - 1].title and not parts[n - 1].blocks))
    ]
    for start, end in zip(starts, [*starts[1:], len(parts)], strict=False):
        own, title = parts[start:end], parts[start].title or "Untitled"
        by = next((part.by for part in own if part.by), "")
        writers = tuple(writer for part in own for writer in _letter_writers(part))
        is_article = bool(by) or _is_prose(next((part for part in own if part.blocks), own[0]))
        # Whoever he is, for to leave out only its players would tell who they are.
        if secrets and secrets.named_in(f"{title} | {by}"):
            by, writers = "", ()
        yield Headed(edition.ref, start, end, title, by, writers, is_article)


def _letter_writers(part: Part) -> Iterator[str]:
    for block in part.blocks if part.kind == "letters" else ():
        if isinstance(block, Note) and block.kind == "speaker":
            yield plain(block.words).removeprefix("From ")


def _is_prose(part: Part) -> bool:
    """A box is a notice, such as a deadline."""
    is_text = any(isinstance(block, Prose) and not block.kind for block in part.blocks)
    return bool(part.reprint_of) or (part.kind == "text" and is_text)


def names_in(byline: str, view: PublicView) -> list[str]:
    """Returns the people in a byline, less a town or an office. In doubt it is all one name."""
    if view.name(byline):
        return [byline]
    words = _ASIDE.sub("", byline)
    *others, last = _AND.split(words)
    pieces = [*(name for some in others for name in _COMMA.split(some)), _COMMA.split(last)[0]]
    names = [piece.strip() for piece in pieces]
    if all(" " in name or view.name(name) for name in names):
        return names
    return [name for name in names if view.name(name)] or [words or byline]


def linked(byline: str, view: PublicView) -> Iterator[str | Link]:
    for name in names_in(byline, view) if byline else ():
        before, _, byline = byline.partition(name)
        yield from (before, Link(name, player=name))
    yield byline


def with_linked_bylines(
    edition: Edition, sections: tuple[Headed, ...], view: PublicView
) -> Edition:
    parts = list(edition.parts)
    for n in (n for one in sections if one.by for n in range(one.start, one.end) if parts[n].by):
        byline = Note(joined(["by ", *linked(parts[n].by, view)]), "byline")
        parts[n] = parts[n]._replace(blocks=(byline, *parts[n].blocks[1:]))
    return edition._replace(parts=tuple(parts))
