"""Mistakes as values, so that one run can report them all."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from zinepress.model.phrases import Remedy, pieces_of

REAL_NAME, SECRET_PLAYER = "real-name", "secret-player"
WARNINGS = {
    "comment": "a # that was read as a comment but may be part of the text",
    "indent": "an item or key that its indent joins to the text above",
    "encoding": "a file whose encoding was guessed, so that its accents may be wrong",
    "glyph": "a character that the fonts lack",
    "markdown": "prose that would not print as it was typed",
    "letter-jump": "a number far beyond the year's last",
    "number-year": "a number of a later year than its issue",
    "near-name": "two names that may be one person",
    "variant-unknown": "a variant named only in words, or only by its category",
    "variant-differs": "a variant that is not the one that the number or the start gives",
    "maybe-gunboat": "a game whose players are withheld, though it is not clearly gunboat",
    "positions": "more or fewer positions than the variant has",
    "nicknames": "more or fewer nicknames than a round robin has games",
    "chart": "a row that stops early, comes back from 0 or disagrees with its final count",
    "no-result": "a finish without a result",
    "odd-result": "a winner who is not the largest power, or a draw of one",
    "players": "replacements out of order, or one player starting two positions",
    "rated-in-part": "a player left for an unknown reason, so the game is rated in part",
    "not-running": "news of a game that is not running",
    "finish-first": "a start printed after the game's finish",
    "mixed-games": "a Colonia list of regular and gunboat games together",
    "reprint-results": "results in a reprint's row that do not give its printed rating",
    "reprint-games": "a game that a list's reprint may hold, or a correction to one that it does",
    "reprint-positions": "a position in a reprint that none of the list's games has",
    "issue-order": "an issue dated before the one numbered before it",
    "sync-copy": "a file that looks like a sync tool's copy of another",
    "other-game": "a released finish that contradicts the start of its number",
    "same-finish": "a finish without a number that looks like one already printed",
    "bank-file": "a variant's rules or map that is not in registry/bank/",
    "not-enclosed": "a PDF that is to be posted, but that no issue encloses",
    "draft-catalogue": "an update of a catalogue that is still a draft",
    "stray-file": "a file that looks like a manifest but is not read",
    "stray-pdf": "a PDF in a zine's folder that no issue uses",
    "unread-scan": "a scan whose words have not been read",
    "name-withheld": "a nickname, zine or note from which a secret player's name is withheld",
    SECRET_PLAYER: "a player named beside his secret game, which is an error until waived",
    REAL_NAME: "a real name that cannot be changed to its pseudonym, an error until waived",
}
"""Every warning about a desk, and the gate's two errors, by the code that waives it."""


class Place(Struct, frozen=True, gc=False):
    """A line of a file, and for a record the line of each of its keys."""

    file: str
    line: int = 1
    keys: Mapping[str, int] = {}
    key: str = ""
    """The key that this is the place of, even if the record lacks it."""

    def at(self, key: str) -> "Place":
        """Returns the place of one of a record's keys, or the record's own if it lacks the key."""
        return Place(self.file, self.keys.get(key, self.line), key=key)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


NOWHERE = Place("", 0)


class Problem(NamedTuple):
    """One mistake. Its message says what is wrong and then how to mend it."""

    severity: Literal["error", "warning"]
    code: str
    file: str
    line: int
    message: str
    """A `Phrase`, wherever it names a key, a file or a remedy. Nothing reads meaning from it."""
    key: str = ""
    subject: str = ""
    """What it is about, such as a game or a person."""
    excerpt: str = ""
    """Lines to show as they are, beneath the message."""

    @property
    def remedies(self) -> list[Remedy]:
        return [piece for piece in pieces_of(self.message) if isinstance(piece, Remedy)]

    @property
    def full_text(self) -> str:
        return "\n".join(filter(None, ("".join(self.message), self.excerpt)))

    def as_json(self) -> dict[str, object]:
        remedies = [{"action": r.action, "arguments": r.arguments} for r in self.remedies]
        given = {key: value for key, value in self._asdict().items() if key != "excerpt"}
        return given | {"message": self.full_text, "remedies": remedies}

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def may_be_waived(self) -> bool:
        return not self.is_error or self.code in (REAL_NAME, SECRET_PLAYER)

    def without_place(self) -> "Problem":
        return self._replace(file=NOWHERE.file, line=NOWHERE.line)


def error(code: str, place: Place, message: str, subject: str = "") -> Problem:
    return Problem("error", code, place.file, place.line, message, place.key, subject)


def warning(code: str, place: Place, message: str, subject: str = "") -> Problem:
    return Problem("warning", code, place.file, place.line, message, place.key, subject)


class Waiver(NamedTuple):
    """The editor's word that a warning may pass within some lines of a file."""

    code: str
    file: str
    lines: range


class Refusal(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(problem.full_text for problem in self.problems)


def refusal(code: str, message: str, place: Place = NOWHERE) -> Refusal:
    return Refusal(error(code, place, message))


def require_no_errors(problems: Iterable[Problem]) -> None:
    errors = [problem for problem in problems if problem.is_error]
    if errors:
        raise Refusal(*errors)


def printable(text: str, longest: int) -> str:
    """Returns somebody else's text cut short, with nothing that could steer a terminal."""
    shown = "".join(c if c.isprintable() else " " for c in text[:longest])
    return shown if len(text) <= longest else f"{shown}..."


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_case = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], by_case, n=1)
    return by_case[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str], taken: Iterable[str] = ()) -> str:
    """Returns a sentence that offers the nearest right word, or else the choices.

    A word in `taken` is there already and cannot be given twice, so it is never offered.
    """
    all_choices, taken = list(choices), set(taken)
    choices = [choice for choice in all_choices if choice not in taken]
    match = nearest(word, all_choices)
    if match in taken:
        other = nearest(word, choices)
        remedy = f"It is like {match}, which is there already: join the two, or take this one out."
        return f"{remedy} Or did you mean {other}?" if other else remedy
    if match:
        return f"Did you mean {match}?"
    if all_choices and not choices:
        return "All the choices are there already, so take this one out."
    if not choices:
        return "There are none yet."
    return f"Choose from: {', '.join(choices[:20])}{', ...' if len(choices) > 20 else '.'}"
