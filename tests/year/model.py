"""What the editor believes of his desk, kept with no help from the program."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from random import Random
from string import ascii_lowercase, ascii_uppercase

from tests.desks import POWERS

PRICE = Decimal("0.50")
PAPER_ADDRESS = "9 Sequestered Lane"
# A surname is a word that nothing else prints, so finding it anywhere is finding its owner.
REGULARS = [
    f"Player {n}" for n in ("Sépia", "Ochre", "Sienna", "Cobalt", "Fuchsia", "Maroon", "Saffron")
]
READERS = {"Reader One": "", "Reader Two": "two@example.org", "Reader Three": "three@example.org"}


@dataclass(eq=False)
class Issue:
    place: int
    number: str
    is_released: bool = field(default=False, repr=False)
    is_charged: bool = field(default=False, repr=False)
    edition: int = field(default=0, repr=False)
    released_from: object = field(default=None, repr=False)


@dataclass(eq=False)
class Note:
    """A section of prose, which a word of its own marks."""

    title: str
    word: str
    issue: Issue
    naming: str = field(repr=False)
    removed_by: int | None = field(default=None, repr=False)
    """The change in the history that took it out."""

    @property
    def text(self):
        return f"{self.naming} writes of {self.word}."


@dataclass(eq=False)
class Game:
    number: str
    gm: str = field(repr=False)
    players: list = field(repr=False)
    is_gunboat: bool = field(repr=False)
    started_in: Issue = field(repr=False)
    finished_in: Issue | None = field(default=None, repr=False)
    corrected_in: Issue | None = field(default=None, repr=False)
    is_void: bool = field(default=False, repr=False)
    is_told: bool = field(default=False, repr=False)
    """Whether an issue has been released that may print its players."""

    @property
    def nickname(self):
        return f"Bout {self.number[4:-4] * 3}"

    @property
    def status(self):
        return "void" if self.is_void else "finished" if self.finished_in else "running"

    @property
    def last_place(self):
        return max(i.place for i in (self.started_in, self.finished_in, self.corrected_in) if i)


class Model:
    def __init__(self):
        self.zine = "zed"
        self.issues, self.notes, self.games = [], [], []
        self.discarded = []
        """The last issue, if it is out of the desk, with the change that took it out."""
        self.pseudonyms = {}
        self.addresses = dict(READERS)
        self.balances = dict.fromkeys(READERS, Decimal(0))
        self.copies = Counter()
        """How many messages came, by reader, issue and edition."""
        self._serials, self._letters = count(1), Random(0)

    def fresh(self, stem):
        return f"{stem}{next(self._serials):03}"

    def next_letters(self):
        rounds, letter = divmod(len(self.games), 26)
        return ("", *ascii_uppercase)[rounds] + ascii_uppercase[letter]

    def strangers(self):
        """Seven players who are in no other game, and whose names are like no others."""
        return [f"Player V{''.join(self._letters.choices(ascii_lowercase, k=9))}" for _ in POWERS]

    def drafts(self):
        return [issue for issue in self.issues if not issue.is_released]

    def released(self):
        return [issue for issue in self.issues if issue.is_released]

    def notes_in(self, *issues):
        return [note for note in self.notes if note.issue in issues and not note.removed_by]

    def open_notes(self):
        return self.notes_in(*self.drafts())

    def removed_notes(self):
        return [note for note in self.notes if note.removed_by and note.issue in self.issues]

    def games_in(self, status):
        return [game for game in self.games if game.status == status]

    def sequels(self, *statuses):
        """Each game, with each draft that comes after all that is said of it."""
        games = [game for status in statuses for game in self.games_in(status)]
        return [(g, draft) for g in games for draft in self.drafts() if draft.place > g.last_place]

    def release(self, issue):
        """It is a new edition unless all that it could print is as it was."""
        games = [(g.number, g.gm, g.is_gunboat, g.status, g.last_place) for g in self.games]
        words = [note.text for note in self.notes_in(issue)]
        printable = (words, games, dict(self.pseudonyms))
        issue.edition += printable != issue.released_from
        issue.is_released, issue.released_from = True, printable
        for game in self.games_in("finished"):
            game.is_told |= game.finished_in.place <= issue.place

    def secrets(self, drafts_count):
        """The words that nothing public may hold."""
        hidden = [
            player
            for game in self.games
            if game.is_gunboat and not game.is_told and not (drafts_count and game.finished_in)
            for player in game.players
        ]
        return [name.split()[1] for name in (*hidden, *self.pseudonyms, PAPER_ADDRESS)]
