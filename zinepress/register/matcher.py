"""Which game an entry is, from all that is known of both.

An entry comes as a `Game` that holds only what the entry itself says. What either side leaves
unsaid counts neither way.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from threading import Lock
from typing import Literal, NamedTuple

from rapidfuzz.fuzz import ratio

from zinepress.model.entries import Result
from zinepress.model.names import fold, unaccented
from zinepress.model.stints import Stint
from zinepress.register.games import Game, Seat
from zinepress.register.near_names import Name, are_near

_FEWEST_PLAYERS = 4
"""Fewer than this may well meet again in the same seats."""
_FEWEST_COUNTS = 12
"""A smaller chart may come about twice by chance."""
_SLIP = 82
"""How alike, out of 100, a mistyped nickname still is."""
_SERIAL = re.compile(r"\b(?:[0-9]+|[ivx]+|[a-z]|one|two|three|four|five|six|seven)\b")
Agreement = bool | None
"""None where too little is known to say."""
Shelf = Literal["started", "running", "numbered", "unnumbered"]


class Verdict(Enum):
    THIS = auto()
    DIFFERENT = auto()
    """It is this game's start or finish over again, but says something else."""
    PERHAPS = auto()
    NEW = auto()


class Difference(NamedTuple):
    key: str
    on_record: str
    said: str
    power: str = ""


class Match(NamedTuple):
    verdict: Verdict
    games: tuple[Game, ...] = ()
    """The game; or for `PERHAPS`, all that it may be."""
    agreeing: tuple[str, ...] = ()
    """Of nickname, GM, players and chart, those that speak for the first of them."""
    contradictions: tuple[str, ...] = ()
    """What speaks against the game that has the entry's number. It never names a player."""
    differences: tuple[Difference, ...] = ()

    @property
    def is_borne_out(self) -> bool:
        """Whether more than a number or a GM, who runs many games, speaks for it."""
        return bool(set(self.agreeing) - {"GM"})


_NEW = Match(Verdict.NEW)


class _Facts:
    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def seats(self) -> dict[str, list[str]]:
        """All who held each power. Players who have no power are under the empty one."""
        seats = defaultdict(list)
        held = (
            (s.power, one.name) for s in self.game.seats if s.stints[0].name for one in s.stints
        )
        for power, name in chain(((one.power, one.name) for one in self.game.roster), held):
            if name:
                seats[fold(power)].append(name)
        return seats

    @cached_property
    def rows(self) -> Counter[tuple[int, ...]]:
        return Counter(_row(seat) for seat in self.game.seats if seat.centres)

    @cached_property
    def has_chart(self) -> bool:
        return sum(len(seat.centres) for seat in self.game.seats) >= _FEWEST_COUNTS

    @cached_property
    def gist(self) -> Hashable:
        """What the same report would give again, however little it says."""
        game, ending = self.game, self.game.ending
        figures = sorted((_row(seat), seat.final or 0) for seat in game.seats)
        names = sorted((power, *map(fold, names)) for power, names in self.seats.items())
        outcome = ending and (_in_words(ending.result), *figures)
        return _bare(game.nickname), fold(game.gm), fold(game.zine), outcome, *names

    def marks(self) -> Iterator[tuple[Hashable, int]]:
        """Yields what to file the game under, each with its weight."""
        yield self.gist, _FEWEST_PLAYERS
        if self.game.nickname:
            yield _bare(self.game.nickname), _FEWEST_PLAYERS
        if self.has_chart:
            yield frozenset(self.rows), _FEWEST_PLAYERS
        for power, names in self.seats.items():
            yield from (((power, name), 1) for name in set(names))


class _Weighing:
    def __init__(self, entry: _Facts, known: _Facts) -> None:
        self.entry, self.known = entry, known
        said, game = entry.game, known.game
        self.variant = _same_variant(said, game)
        self.nickname = _same_nickname(said.nickname, game.nickname)
        self.gm = _share_a_name(said.gm.split("; "), game.gm.split("; "))
        self.by_seat = bool(entry.seats.keys() & known.seats.keys() - {""})
        if self.by_seat:
            pairs = [(n, known.seats[p]) for p, n in entry.seats.items() if p in known.seats]
        else:
            fewer, more = sorted(([*chain(*f.seats.values())] for f in (entry, known)), key=len)
            pairs = [([name], more) for name in fewer]
        self.compared = len(pairs)
        self.kept = sum(bool(_share_a_name(*pair)) for pair in pairs)
        self.players: Agreement = None
        if 2 * self.kept > self.compared >= 2:
            self.players = True
        elif 3 * self.kept < self.compared >= 2:
            self.players = None if self.kept and self.nickname else False
        self.has_seats = bool(self.players) and self.by_seat and self.kept >= _FEWEST_PLAYERS
        self.chart: Agreement = None
        if entry.has_chart and known.has_chart:
            self.chart = 2 * (entry.rows & known.rows).total() > entry.rows.total()

    def match(self, verdict: Verdict) -> Match:
        signs = {"nickname": self.nickname, "GM": self.gm}
        signs |= {"players": self.players, "chart": self.chart}
        match = Match(verdict, (self.known.game,), tuple(key for key in signs if signs[key]))
        if verdict is Verdict.THIS and bool(self.entry.game.ending) <= bool(self.known.game.ending):
            found = tuple(_differences(self.entry.game, self.known.game))
            return match._replace(verdict=Verdict.DIFFERENT, differences=found) if found else match
        return match

    def contradictions(self) -> Iterator[str]:
        """Yields what shows that the entry is of another game. A new GM alone does not."""
        said, game = self.entry.game, self.known.game
        is_renamed = self.nickname is False and not (self.has_seats or self.chart)
        has_strangers = self.players is False and not (self.chart and self.nickname)
        # Unless nothing but the number speaks for a finish that would make secret players public.
        is_bare = self.gm is False and not (self.nickname or self.players or self.chart)
        is_risky = is_bare and game.is_secret and bool(game.players)
        if not (is_renamed or has_strangers or is_risky or self.variant is False):
            return
        if self.variant is False:
            yield f"it is a game of {game.variant.name}, not {said.variant.name}"
        if self.nickname is False:
            yield f'it is called "{game.nickname}", not "{said.nickname}"'
        if self.gm is False:
            yield f"its GM is {game.gm}, not {said.gm}"
        if self.players is False:
            yield "it has other players"

    @property
    def is_its_start(self) -> bool:
        """Whether a start fits the entry, with no number to go by."""
        if self.variant is False:
            return self.has_seats and bool(self.nickname)
        if self.has_seats:
            return self.nickname is not False or (bool(self.gm) and self.kept == self.compared)
        if self.nickname:
            return bool(self.players) or (self.players is None and self.gm is not False)
        is_whole_table = self.kept == self.compared >= _FEWEST_PLAYERS
        return self.nickname is None and is_whole_table and bool(self.gm) and not self.by_seat

    def as_second_finish(self) -> Verdict:
        """Says whether two finishes, of which one at most has a number, are one game's."""
        ours, theirs = self.entry.game.ending, self.known.game.ending
        assert ours
        assert theirs
        is_same_chart = bool(self.chart) and self.entry.rows == self.known.rows
        if self.nickname is False or self.variant is False:
            return Verdict.PERHAPS if self.chart and self.has_seats else Verdict.NEW
        if self.entry.gist == self.known.gist or (is_same_chart and self.players is not False):
            return Verdict.THIS
        if self.chart and (self.players or self.nickname):
            return Verdict.THIS
        if self.nickname and self.players is not False and (self.players or self.gm):
            return Verdict.THIS
        is_same_end = (_in_words(ours.result), ours.ended) == (
            _in_words(theirs.result),
            theirs.ended,
        )
        if self.has_seats and self.chart is None and self.gm:
            return Verdict.THIS if is_same_end else Verdict.PERHAPS
        return Verdict.PERHAPS if is_same_chart or (self.has_seats and is_same_end) else Verdict.NEW


def match_by_number(entry: Game, game: Game, *, is_confirmed: bool = False) -> Match:
    """Sets an entry against the game that has its number, on which the editor may insist."""
    weighing = _Weighing(_Facts(entry), _Facts(game))
    against = () if is_confirmed else tuple(weighing.contradictions())
    return weighing.match(Verdict.PERHAPS if against else Verdict.THIS)._replace(
        contradictions=against
    )


class Matcher:
    def __init__(self, games: Iterable[Game] = ()) -> None:
        # A shelf is filed only once it is searched, which most desks never need.
        self._games: dict[Shelf, list[_Facts]] = defaultdict(list)
        self._filing = Lock()
        self._filed: Counter[Shelf] = Counter()
        self._marks: dict[tuple[Shelf, Hashable], list[int]] = defaultdict(list)
        for game in games:
            self.add(game)

    def add(self, game: Game) -> None:
        if game.start:
            self._games["started"].append(_Facts(game._replace(ending=None)))
        if game.ending:
            self._games["numbered" if game.number else "unnumbered"].append(_Facts(game))
        elif game.status == "running" and game.number:
            self._games["running"].append(_Facts(game))

    def running_game(self, finish: Game, *, with_slips: bool = False) -> Match:
        """Returns the running games that a finish may be of. Seeking slips is slow."""
        fitting = [w for w in self._beside(finish, "running", with_slips) if w.is_its_start]
        if not fitting:
            return _NEW
        named = [weighing for weighing in fitting if weighing.nickname] or fitting
        return named[0].match(Verdict.PERHAPS)._replace(games=tuple(w.known.game for w in named))

    def repeats(self, entry: Game) -> list[Match]:
        """Returns the starts or finishes that an entry may repeat, the surest first."""
        if entry.ending is None:
            beside = self._beside(entry, "started")
            matches = [
                w.match(Verdict.THIS if w.nickname is not False else Verdict.PERHAPS)
                for w in beside
                if w.is_its_start or (w.entry.gist == w.known.gist and w.variant is not False)
            ]
        else:
            # Two numbers are two games.
            shelves: list[Shelf] = ["unnumbered"] if entry.number else ["unnumbered", "numbered"]
            weighed = ((w, w.as_second_finish()) for s in shelves for w in self._beside(entry, s))
            matches = [w.match(verdict) for w, verdict in weighed if verdict is not Verdict.NEW]
        return sorted(matches, key=lambda match: match.verdict.value)

    def before_mending(self, entry: Game) -> list[Match]:
        """Returns what an entry may have been in an earlier copy of its own record.

        Any one of its facts may have been mended since, so less will do than for a repeat.
        """
        return [
            w.match(Verdict.THIS)
            for w in self._beside(entry, "unnumbered" if entry.ending else "started", least=2)
            if (w.nickname and w.players is not False)
            or (w.players if w.chart is None else w.chart)
        ]

    def file_shelves(self) -> None:
        for shelf in list(self._games):
            self._file(shelf)

    def _file(self, shelf: Shelf) -> None:
        with self._filing:
            games = self._games[shelf]
            for n in range(self._filed[shelf], len(games)):
                for mark, _ in games[n].marks():
                    self._marks[shelf, mark].append(n)
            self._filed[shelf] = len(games)

    def _beside(
        self, entry: Game, shelf: Shelf, every_one: bool = False, least: int = _FEWEST_PLAYERS
    ) -> list[_Weighing]:
        """Sets an entry beside each game of a shelf that has something telling in common."""
        games, facts = self._games[shelf], _Facts(entry)
        if every_one or not games:
            return [_Weighing(facts, known) for known in games]
        self._file(shelf)
        shared = Counter(
            chain.from_iterable(
                self._marks.get((shelf, mark), []) * weight for mark, weight in facts.marks()
            )
        )
        likely = sorted(n for n, weight in shared.items() if weight >= least)
        return [_Weighing(facts, games[n]) for n in likely]


def _same_variant(said: Game, game: Game) -> Agreement:
    one, other = said.variant, game.variant
    if one.designator and other.designator:
        return one.designator.partition("-")[0] == other.designator.partition("-")[0]
    if not (one.name and other.name):
        return None
    # A name that the catalogue lacks may be a longer or a shorter one for the same thing.
    ours, theirs = set(_words(said.variant_name)), set(_words(game.variant_name))
    return None if ours <= theirs or theirs <= ours else False


def _words(text: str) -> list[str]:
    return re.findall(r"#?\w+", unaccented(fold(text)))


def _bare(nickname: str) -> str:
    """Returns a nickname less its zine and number, as `minnesota` for `THO #28 Minnesota`."""
    words = _words(nickname)
    numbered = [n for n, word in enumerate(words[:-1], 1) if word.startswith("#")]
    return " ".join(words[max(numbered, default=0) :])


def _same_nickname(one: str, other: str) -> Agreement:
    if not (one and other):
        return None
    if one == other:
        return True
    ours, theirs = _bare(one), _bare(other)
    shorter, longer = sorted((set(_words(one)), set(_words(other))), key=len)
    # Figures differ on purpose, as between the games of a round robin.
    if _SERIAL.findall(ours) != _SERIAL.findall(theirs):
        return shorter <= longer and any(word.startswith("#") for word in shorter)
    return shorter <= longer or ratio(ours, theirs) >= _SLIP


def _share_a_name(ours: list[str], theirs: list[str]) -> Agreement:
    if not (any(ours) and any(theirs)):
        return None
    return not set(ours).isdisjoint(theirs) or any(
        are_near(Name.of(one, one), Name.of(other, other)) for one in ours for other in theirs
    )


def _listed(values: Iterable[object], between: str) -> str:
    return between.join(map(str, values))


def _row(seat: Seat) -> tuple[int, ...]:
    return tuple(filter(None, seat.centres))


def _in_words(result: Result | None) -> str:
    return f"{result.kind} {', '.join(sorted(result.powers))}".strip() if result else ""


def _differences(said: Game, game: Game) -> Iterator[Difference]:
    if said.ending and said.number and not game.number:
        yield Difference("number", "", str(said.number))
    if said.variant.designator and said.variant.designator != game.variant.designator:
        yield Difference("variant", game.variant.name, said.variant.name)
    if said.gunboat and not game.gunboat:
        yield Difference("gunboat", "no", "yes")
    if said.nickname and not _same_nickname(said.nickname, game.nickname):
        yield Difference("nickname", game.nickname, said.nickname)
    values = {"gm": (game.gm, said.gm), "zine": (game.zine, said.zine)}
    if said.ending and game.ending:
        old, new = game.ending, said.ending
        values["result"] = _in_words(old.result), _in_words(new.result)
        values["ended"] = str(old.ended or ""), str(new.ended or "")
        values["vote"] = old.vote, new.vote
        values["unrated"] = old.unrated, new.unrated
        seats = {seat.power: seat for seat in old.seats}
        for seat in new.seats:
            for found in _seat_differences(seat, seats.get(seat.power)):
                is_secret = game.is_secret and found.key == "players"
                yield found._replace(on_record="another") if is_secret else found
        texts = {fold(statement.text) for statement in old.statements}
        for statement in new.statements:
            if fold(statement.text) not in texts:
                yield Difference("statements", "", "new words", statement.power)
    else:
        yield from _starter_differences(said, game)
    for key, (was, now) in values.items():
        if now and fold(now) != fold(was):
            yield Difference(key, was, now)


def _seat_differences(said: Seat, seat: Seat | None) -> Iterator[Difference]:
    power = said.power
    seat = seat or Seat(power, (Stint(None),), (), None, None, False)
    ours, theirs = ([stint for stint in each.stints if stint.name] for each in (said, seat))
    is_same = len(ours) == len(theirs) and all(
        new.name == old.name and new.reason in (None, old.reason) and new.left in (None, old.left)
        for new, old in zip(ours, theirs, strict=True)
    )
    if ours and not is_same:
        yield Difference("players", _listed(seat.stints, "; "), _listed(said.stints, "; "), power)
    if said.centres and _row(said) != _row(seat):
        yield Difference("centres", _listed(seat.centres, " "), _listed(said.centres, " "), power)
    elif said.final is not None and said.final != seat.final and said.centres[-1:] != (said.final,):
        yield Difference(
            "final", "" if seat.final is None else str(seat.final), str(said.final), power
        )


def _starter_differences(said: Game, game: Game) -> Iterator[Difference]:
    starters = {one.power: one.name or "" for one in game.roster if not one.standby}
    for power, name, *_ in said.roster:
        if name and (name != starters.get(power) if power else name not in game.players):
            is_secret = game.is_secret
            on_record = "another" if is_secret or not power else starters.get(power, "")
            yield Difference("players", on_record, name, power)
