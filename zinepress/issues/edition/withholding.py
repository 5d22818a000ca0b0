"""Which games a stored edition calls gunboat, and taking secret players out of an edition."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from zinepress.issues.edition.blocks import (
    Block,
    Contents,
    Edition,
    Figure,
    FinishedPage,
    Heading,
    Items,
    Link,
    Note,
    Part,
    Phrase,
    Prose,
    Row,
    Table,
    Together,
    joined,
    plain,
)
from zinepress.model.issues import Issue
from zinepress.register.gunboat import says_gunboat
from zinepress.register.masks import WITHHELD
from zinepress.register.secrets import Secrets

ROSTER_WITHHELD = "[players withheld]"
_SIGNATURES = ("speaker", "byline")
_OF_GAMES = ("starts", "changes", "finishes", "corrections")


class _Part(msgspec.Struct):
    kind: str = ""
    blocks: msgspec.Raw = msgspec.Raw(b"[]")


class _Edition(msgspec.Struct):
    """Enough of a stored edition to pass over most of it unread, for every command reads all."""

    parts: tuple[_Part, ...] = ()


def released_as_gunboat(issue: Issue) -> set[str]:
    ids: set[str] = set()
    # A damaged edition is refused where it is used.
    with suppress(msgspec.DecodeError, LookupError, TypeError):
        parts = msgspec.json.decode(issue.released, type=_Edition).parts if issue.released else ()
        for part in parts:
            if part.kind in _OF_GAMES and b"gunboat" in bytes(part.blocks).lower():
                for link, variant in _games_in(msgspec.json.decode(part.blocks)):
                    if (
                        isinstance(link, dict)
                        and isinstance(variant, str)
                        and says_gunboat(variant)
                    ):
                        ids.add(link["game"])
    return ids


def _games_in(blocks: list[dict[str, Any]]) -> Iterator[tuple[object, object]]:
    """Yields the link to each game that has a row or a heading, and the words for its variant."""
    for block in blocks:
        if block["is"] == "Table":
            yield from ((row["cells"][0][0], row["cells"][1]) for row in block["rows"])
        elif block["is"] == "Together":
            link, *rest = block["blocks"][0]["words"]
            if rest[-2:-1] == [", "]:
                yield link, rest[-1]


def without_secret_players(
    edition: Edition, secrets: Secrets, may_print: Callable[[int | None, str, str], bool]
) -> Edition:
    """Returns an edition with no player beside his secret game.

    A game's own entries simply lose them. Of any other paragraph that has one, `may_print` is
    asked, with the part's place in the edition and the game's key.
    """
    parts = (
        _Withholder(secrets, partial(may_print, n)).part(p) for n, p in enumerate(edition.parts)
    )
    front = _Withholder(secrets, partial(may_print, None))
    words: dict[str, Any] = {
        key: front.prose(getattr(edition, key), ())
        for key in ("title", "masthead", "notice", "last_line")
    }
    return edition._replace(parts=tuple(parts), **words)


class _Withholder:
    """`about` is always the keys of the secret games that a title or a row speaks of."""

    def __init__(self, secrets: Secrets, may_print: Callable[[str, str], bool]) -> None:
        self.secrets, self.may_print = secrets, may_print

    def part(self, part: Part) -> Part:
        about = () if part.kind in _OF_GAMES else self.secrets.named_in(part.title)
        blocks: list[Block] = []
        is_after_secret = False
        for block in part.blocks:
            # A finish's or an erratum's statements follow it, and each tells who played.
            if isinstance(block, Note | Prose) and block.kind in ("speaker", "statement"):
                if is_after_secret:
                    continue
            else:
                is_after_secret = isinstance(block, Together) and bool(self.subjects(block))
            blocks.append(self.block(block, about))
        return part._replace(title=self.prose(part.title, ()), blocks=tuple(blocks))

    def block(self, block: Any, about: Sequence[str]) -> Any:
        match block:
            case Prose():
                return block._replace(markdown=self.prose(block.markdown, about))
            case Note(on_paper=str(brief)) if brief:
                words = self.phrase(block.words, about)
                return block._replace(words=words, on_paper=self.prose(brief, about))
            case Note() | Heading():
                is_signature = isinstance(block, Note) and block.kind in _SIGNATURES
                return block._replace(words=self.phrase(block.words, () if is_signature else about))
            case Items():
                return Items(tuple(self.prose(item, about) for item in block.items))
            case Figure():
                return block._replace(caption=self.prose(block.caption, about))
            case FinishedPage():  # The gate judges the PDF itself, which cannot be reworded.
                lines_said = map(self.secrets.withheld, block.words.split("\n"))
                return block._replace(words="\n".join(lines_said))
            case Contents():
                withheld = self.secrets.withheld
                lines = (
                    line._replace(title=withheld(line.title), by=withheld(line.by))
                    for line in block.lines
                )
                return Contents(tuple(lines))
            case Table():
                heads = self.secrets.named_in(" | ".join(column.head for column in block.columns))
                about = [*about, *heads] if block.kind == "grid" else ()
                return block._replace(
                    rows=tuple(self.row(r, block.kind, about) for r in block.rows)
                )
            case Together():
                own = self.subjects(block)
                inner = (self.entry(one, own) if own else one for one in block.blocks)
                return Together(tuple(self.block(one, ()) for one in inner))
        return block

    def subjects(self, block: Together) -> list[str]:
        first = block.blocks[0] if block.blocks else None
        return self.linked(first.words) if isinstance(first, Heading) else []

    def linked(self, phrase: Phrase) -> list[str]:
        """A round robin links only its first and last games."""
        ids = [piece.game for piece in _links(phrase) if piece.game]
        keys = filter(None, map(self.secrets.keys_by_id.get, ids))
        return [*keys, *(self.secrets.numbered_in(plain(phrase)) if len(ids) > 1 else ())]

    def entry(self, block: Any, own: Sequence[str]) -> Any:
        if isinstance(block, Note | Heading):
            return block._replace(words=self.news(block.words, own))
        if isinstance(block, Table):
            rows = (Row((self.news(r.cells[0], own), WITHHELD, *r.cells[2:])) for r in block.rows)
            return block._replace(rows=tuple(rows))
        return block

    def row(self, row: Row, kind: str, about: Sequence[str]) -> Row:
        own = self.linked(row.cells[0]) if row.cells else []
        cells, under = row.cells, row.under
        if not (own or about or self.secrets.named_in("|".join(map(plain, (*cells, *under))))):
            return row
        if own:
            cells = tuple(self.news(cell, own) for cell in cells)
            # Of the lines beneath a start, only the roster has links.
            under = tuple(
                ROSTER_WITHHELD if kind == "starts" and _links(line) else self.news(line, own)
                for line in under
            )
        elif kind == "grid":
            about = [*about, *self.secrets.named_in(" | ".join(map(plain, cells)))]
        cells, under = (tuple(self.phrase(one, about) for one in some) for some in (cells, under))
        return row._replace(cells=cells, under=under)

    def news(self, phrase: Phrase, own: Sequence[str]) -> Phrase:
        """Anyone who is linked in news of a game plays in it, unless he is given as its GM."""
        if isinstance(phrase, str):
            return self.secrets.withheld(phrase, own)
        pieces: list[str | Link] = []
        for before, piece in zip(("", *phrase), phrase, strict=False):
            if isinstance(piece, str):
                pieces.append(self.secrets.withheld(piece, own))
            elif (
                piece.player
                and len(phrase) > 1
                and not (isinstance(before, str) and "GM" in before)
            ):
                pieces.append(WITHHELD)
            else:
                pieces.append(
                    piece._replace(text=self.secrets.withheld(piece.text, own))
                    if piece.game
                    else piece
                )
        return joined(pieces)

    def phrase(self, phrase: Phrase, about: Sequence[str]) -> Phrase:
        if isinstance(phrase, str):
            return self.prose(phrase, about)
        return tuple(self.prose(piece, ()) if isinstance(piece, str) else piece for piece in phrase)

    def prose(self, text: str, about: Sequence[str]) -> str:
        return self.secrets.withheld(text, about, self.may_print)


def _links(phrase: Phrase) -> list[Link]:
    return [] if isinstance(phrase, str) else [p for p in phrase if isinstance(p, Link)]
