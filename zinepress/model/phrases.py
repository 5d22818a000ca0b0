"""Messages whose keys, files and remedies stay data, for each front end to word in its own way."""

from string import Formatter
from typing import Self, cast

from msgspec import Struct, convert, to_builtins


class KeyName(Struct, frozen=True, tag=True):
    """A key of a YAML file, which a form has as a field."""

    name: str

    def __str__(self) -> str:
        return f"{self.name}:"


class FileName(Struct, frozen=True, tag=True):
    """A file of the desk that has a screen of its own."""

    name: str

    def __str__(self) -> str:
        return self.name


class AsTyped(Struct, frozen=True, tag=True):
    """Words on how to type something, and what to say instead where there is a field for it."""

    typed: str
    in_form: str = ""

    def __str__(self) -> str:
        return self.typed


class Remedy(Struct, frozen=True, tag=True):
    """Something to do: a command, an option of the command in hand, or `set` for a key."""

    action: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.action == "set":
            return "write {}: {}".format(*self.arguments)
        opening = "use" if self.action.startswith("-") else "run: zinepress"
        return " ".join((opening, self.action, *self.arguments))


Piece = str | KeyName | FileName | AsTyped | Remedy


def do(action: str, *arguments: object) -> Remedy:
    return Remedy(action, tuple(map(str, arguments)))


class Phrase(str):
    """A message that reads as the terminal has it, and keeps its `pieces` for other front ends.

    In a template `{date}` is a key, `{post.yaml}` a file, and `{}` a place for `format` to fill.
    `+` and `str` keep the pieces. An f-string does not.
    """

    pieces: tuple[object, ...]

    def __new__(cls, template: str) -> Self:
        pieces: list[object] = []
        for text, name, _, _ in Formatter().parse(template):
            pieces.append(text)
            if name is not None:
                pieces.append((FileName if "." in name else KeyName)(name) if name else ...)
        return cast("Self", cls.of(*pieces))

    @classmethod
    def of(cls, *parts: object) -> str:
        """Joins parts. None is read as a template, so a user's text stays text."""
        pieces = tuple(piece for part in parts for piece in pieces_of(part) if piece != "")
        phrase = str.__new__(cls, "".join(map(str, pieces)))
        phrase.pieces = pieces
        return phrase

    def format(self, *values: object) -> str:  # type: ignore[override]
        given = iter(values)
        return self.of(*(next(given) if piece is ... else piece for piece in self.pieces))

    def __add__(self, other: str) -> str:
        return self.of(self, other)

    def __radd__(self, other: str) -> str:
        return self.of(other, self)

    def __str__(self) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Phrase.of, self.pieces


def stored(message: str) -> object:
    return to_builtins([p if isinstance(p, Piece) else str(p) for p in pieces_of(message)])


def restored(pieces: object) -> str:
    return Phrase.of(*convert(pieces, list[Piece]))


def pieces_of(part: object) -> tuple[object, ...]:
    """Returns a part as text, but for any records in it, such as a remedy or an issue's name."""
    if part is ... or isinstance(part, Struct | tuple):
        return (part,)
    text = str(part)
    return text.pieces if isinstance(text, Phrase) else (text,)
