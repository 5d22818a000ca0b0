"""Games as the register knows them, with every name, power and season settled."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from zinepress.model.dates import IssueDate
from zinepress.model.entries import Result
from zinepress.model.numbers import MillerNumber
from zinepress.model.problems import NOWHERE, Place
from zinepress.model.registry import Variant
from zinepress.model.seasons import Season
from zinepress.model.sections import IssueRef
from zinepress.model.stints import Stint

Status = Literal["running", "finished", "abandoned", "void"]
MentionKind = Literal["start", "change", "finish", "correction"]
UNKNOWN_VARIANT = Variant()


class Seat(NamedTuple):
    """A position in a finished game: usually one power, in Woolworth two."""

    power: str
    stints: tuple[Stint, ...]
    """Never empty. The first is the starting player's."""
    centres: tuple[int, ...]
    final: int | None
    survived: bool | None
    """None where the report does not say."""
    in_result: bool
    """Whether it won or drew."""
    place: Place = NOWHERE

    @property
    def in_civil_disorder(self) -> bool:
        """Whether its last player left, and nobody took over."""
        return self.stints[-1].reason is not None


class SignedStatement(NamedTuple):
    power: str
    """Or GM."""
    name: str
    """Empty where it is not known which of the power's players wrote."""
    text: str
    is_new: bool = True
    """Whether the latest entry about the game's end gave it."""


class Ending(NamedTuple):
    issue: IssueRef
    year: int
    """The year of the issue that printed it."""
    position: str
    """Its place in that issue, as in alpha-omega/19/3."""
    order: tuple[int, int, int]
    """Sorts results from oldest to newest. A correction leaves it alone."""
    first_year: int = 0
    ended: Season | None = None
    result: Result | None = None
    vote: str = ""
    unrated: str = ""
    seats: tuple[Seat, ...] = ()
    place: Place = NOWHERE
    statements: tuple[SignedStatement, ...] = ()
    picture: str = ""
    """Its address in that issue."""
    is_withheld: bool = False
    """Whether its players have been taken out."""

    @property
    def years(self) -> range:
        longest = max((len(seat.centres) for seat in self.seats), default=0)
        return range(self.first_year, self.first_year + longest)

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.in_result]


class Seated(NamedTuple):
    """A player at the start or, with `standby`, one who came in while the game ran."""

    power: str
    name: str | None
    standby: bool = False
    season: Season | None = None


class Mention(NamedTuple):
    issue: IssueRef
    date: IssueDate
    kind: MentionKind
    note: str = ""
    keys: tuple[str, ...] = ()
    """What a change or a correction touched."""
    powers: tuple[str, ...] = ()


class Game(NamedTuple):
    key: str
    """Year and letters or, for a game first known without a number, its place in an issue."""
    number: MillerNumber | None = None
    variant: Variant = UNKNOWN_VARIANT
    gunboat: bool = False
    nickname: str = ""
    gm: str = ""
    zine: str = ""
    roster: tuple[Seated, ...] = ()
    ending: Ending | None = None
    void: bool = False
    mentions: tuple[Mention, ...] = ()
    hides_players: bool = False
    """Whether anything has said or hinted that it is gunboat, and no erratum has denied it."""
    same_game: bool | None = None
    """The editor's word on its finish or, while it runs, on its start."""

    @property
    def has_result(self) -> bool:
        return self.ending is not None and self.ending.result is not None

    @property
    def is_secret(self) -> bool:
        """Whether its players may not be named yet."""
        return self.hides_players and not self.has_result

    def without_players(self) -> "Game":
        seats = tuple(seat._replace(stints=(Stint(None),)) for seat in self.seats)
        ending = self.ending and self.ending._replace(seats=seats, statements=(), is_withheld=True)
        return self._replace(roster=(), ending=ending)

    @property
    def status(self) -> Status:
        if self.void:
            return "void"
        if self.ending is None:
            return "running"
        abandoned = self.ending.result and self.ending.result.kind == "abandoned"
        return "abandoned" if abandoned else "finished"

    @property
    def id(self) -> str:
        """Its number's year and letters, or its key if it has no number."""
        return self.number.id if self.number else self.key

    @property
    def label(self) -> str:
        return str(self.number or self.nickname or self.key)

    @property
    def variant_name(self) -> str:
        """The variant's name with the word gunboat where it applies, as in `Gunboat Colonia VI`."""
        plain = not self.gunboat or "gunboat" in self.variant.name.lower()
        return self.variant.name if plain else f"Gunboat {self.variant.name}".strip()

    @property
    def start(self) -> Mention | None:
        return next((mention for mention in self.mentions if mention.kind == "start"), None)

    @property
    def start_year(self) -> int | None:
        """The year of its number, or else of the issue that printed its start."""
        if self.number:
            return self.number.year
        return self.start.date.year if self.start else None

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.ending.seats if self.ending else ()

    @property
    def seats_so_far(self) -> list[tuple[str, str]]:
        """Each power of a running game, with its players on record as a finish would give them."""
        held: dict[str, list[Stint]] = {}
        for seated in self.roster:
            if seated.power:
                stints = held.setdefault(seated.power, [])
                if stints and seated.season:
                    stints[-1] = stints[-1]._replace(reason="left", left=seated.season)
                stints.append(Stint(seated.name, None if stints else seated.season))
        taken = {power for seat in held for power in seat.split("+")}
        order = {power: n for n, power in enumerate(self.variant.powers)}
        is_full = len(held) == self.variant.players
        seats = [*held, *(power for power in order if power not in taken and not is_full)]
        seats.sort(key=lambda seat: order.get(seat.partition("+")[0], len(order)))
        return [(seat, "; ".join(map(str, held.get(seat, ())))) for seat in seats]

    @property
    def statements(self) -> tuple[SignedStatement, ...]:
        return self.ending.statements if self.ending else ()

    @property
    def players(self) -> list[str]:
        names = [stint.name for seat in self.seats for stint in seat.stints]
        return [name for name in dict.fromkeys([*names, *(s.name for s in self.roster)]) if name]


class IssueGames(NamedTuple):
    ref: IssueRef
    date: IssueDate
    printed: tuple[tuple[Game, ...], ...]
    """For each of the issue's entries, its games as that entry left them."""
    changed: Mapping[str, Game | None]
    """By key. None retires a start that turned out to be an unnumbered finish's."""


class Register(NamedTuple):
    issues: tuple[IssueGames, ...] = ()
    voided: tuple[Game, ...] = ()
    """Numbers that were given but never printed."""
    aliases: Mapping[str, tuple[str, ...]] = {}

    def games(self, through: IssueRef | None = None) -> list[Game]:
        """Returns the games as they stood after an issue: by number, then the unnumbered."""
        games: dict[str, Game | None] = {} if through else {game.key: game for game in self.voided}
        for issue in self.issues:
            games.update(issue.changed)
            if issue.ref == through:
                break
        return by_number(game for game in games.values() if game)


def by_number(games: Iterable[Game]) -> list[Game]:
    """Returns the games in order of number, and then the unnumbered as they came."""
    return sorted(games, key=lambda game: (game.number is None, game.number or ()))
