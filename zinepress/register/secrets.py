"""Who plays in the games that are secret, and which of those games a text speaks of."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from zinepress.model.dates import MONTHS
from zinepress.model.numbers import MillerNumber, letters_to_serial
from zinepress.model.registry import REGULAR_POWERS
from zinepress.register.games import Game, Register
from zinepress.register.masks import WITHHELD, Mask, surname
from zinepress.register.people import People

_LETTERS = r"([A-Z]{1,4})(?![A-Z]|[a-z]{3})"
_AFTER_THE_YEAR = (
    rf"[ \u00a0-]?{_LETTERS}(?:(?:[a-z]{{1,2}}[0-9]*(?:-[a-z])?)?[-–][0-9]*{_LETTERS})?"
)
_BETWEEN_PARAGRAPHS = re.compile(r"(\n\s*\n|\n(?=[-*+#] |\||[0-9]+[.)] )|(?<=\|)\n)")
_ITEM = re.compile(r"\s*(?:[-*+] |\||[0-9]+[.)] )")
_NO_SURNAMES = (*REGULAR_POWERS, *MONTHS, "Spring", "Summer", "Fall", "Autumn", "Winter", "Gunboat")
_SHORTEST_TELLING_WORD = 4


class Secrets:
    """The players of some games, under all their names, with those whom a correction replaced."""

    def __init__(self, register: Register, people: People, keys: Collection[str]) -> None:
        self._people, self._register = people, register
        self.games: dict[str, Game] = {}
        """By key, those of the games whose players the desk knows."""
        self._players: dict[str, set[str]] = defaultdict(set)
        self._gms: dict[str, set[str]] = defaultdict(set)
        self._nicknames: dict[str, set[str]] = defaultdict(set)
        for issue in register.issues:
            for game in (game for games in issue.printed for game in games if game.key in keys):
                if game.roster or not game.has_result:
                    self._players[game.key].update(game.players)
                self._gms[game.key].add(game.gm)
                self._nicknames[game.key].add(game.nickname)
                if self._players[game.key]:
                    self.games[game.key] = game
        self.keys_by_id = {game.id: key for key, game in self.games.items()}
        self._masks: dict[tuple[str, bool, bool], Mask] = {}
        self._meant: dict[tuple[str, ...], list[str]] = {}

    def __bool__(self) -> bool:
        return bool(self.games)

    def players(self, key: str) -> list[str]:
        return sorted(self._people.every_name(self._players[key]))

    def mask(self, key: str, *, surnames: bool = False, gm: bool = False) -> Mask:
        """Returns the mask that withholds a game's players, if asked by surname alone too.

        A GM is named beside his game in any case, so one who also plays is left unless asked for.
        """
        if (key, surnames, gm) not in self._masks:
            players = self._players[key] if gm else self._players[key] - self._gms[key]
            names = sorted(self._people.every_name(players))
            others = (
                n for name in names for n in self._namesakes[surname(name)] if n not in players
            )
            spared = [*others, *self._gms[key] - players - {""}]
            if surnames:
                names = [*names, *self._telling_surnames(self.games[key], names)]
            self._masks[key, surnames, gm] = Mask(dict.fromkeys(names, WITHHELD), spared)
        return self._masks[key, surnames, gm]

    def numbered_in(self, text: str) -> list[str]:
        if not self._numbered:
            return []
        keys = []
        for match in self._numbers.finditer(text):
            before = text[max(match.start() - 2, 0) : match.start()]
            written = (before if before[-1:].isdigit() else "", *match.groups())
            if written not in self._meant:
                self._meant[written] = list(self._keys_of(*written))
            keys += self._meant[written]
        return list(dict.fromkeys(keys))

    def _keys_of(self, century: str, year: str, first: str, last: str | None) -> Iterator[str]:
        serials = range(letters_to_serial(first), letters_to_serial(last or first) + 1)
        for number, key in self._numbered[year]:
            if century in ("", str(number.year // 100)) and number.serial in serials:
                yield key

    def named_in(self, text: str) -> list[str]:
        nicknamed = (
            key
            for nickname, key in self._own_nicknames
            if nickname in text and re.search(rf"\b{re.escape(nickname)}(?!\w)", text)
        )
        return list(dict.fromkeys([*self.numbered_in(text), *nicknamed]))

    def withheld(
        self,
        prose: str,
        about: Iterable[str] = (),
        may_print: Callable[[str, str], bool] = lambda key, paragraph: False,
    ) -> str:
        """Returns prose with no player in a paragraph, or under a heading, that names his game.

        `about` are games that all of it is about. `may_print` is asked of each paragraph at fault.
        """
        if not about and not self.named_in(prose):
            return prose
        pieces = _BETWEEN_PARAGRAPHS.split(prose)
        for n, games in enumerate(self._spoken_of(pieces[::2])):
            paragraph = pieces[2 * n]
            for key in dict.fromkeys([*about, *games]):
                mask = self.mask(key, surnames=True)
                if mask.found(paragraph) and not may_print(key, paragraph):
                    pieces[2 * n] = mask(pieces[2 * n])
        return "".join(pieces)

    def _spoken_of(self, paragraphs: Iterable[str]) -> Iterator[list[str]]:
        """Yields the games of each paragraph: its own, its heading's, and its lead-in's."""
        headed: list[str] = []
        lead_in: list[str] = []
        before = ""
        for paragraph in paragraphs:
            named = self.named_in(" ".join(paragraph.split()))
            is_item = bool(_ITEM.match(paragraph))
            if paragraph.startswith("#"):
                headed = named
            if not is_item and not before.rstrip(" *_").endswith(":"):
                lead_in = []
            yield [*headed, *lead_in, *named]
            if not is_item:
                lead_in = named
            elif paragraph.startswith("|") and not before.startswith("|"):
                lead_in = [*lead_in, *named]
            before = paragraph

    @cached_property
    def _numbered(self) -> dict[str, list[tuple[MillerNumber, str]]]:
        """By the last two figures of the year."""
        by_year = defaultdict(list)
        for key, game in self.games.items():
            if game.number:
                by_year[f"{game.number.year % 100:02}"].append((game.number, key))
        return by_year

    @cached_property
    def _numbers(self) -> re.Pattern[str]:
        return re.compile(f"({'|'.join(self._numbered)}){_AFTER_THE_YEAR}")

    @cached_property
    def _own_nicknames(self) -> list[tuple[str, str]]:
        """A nickname that an open game has too, or that is a very short word, tells nothing."""
        games = self._register.games() if self.games else ()
        shared = {game.nickname for game in games if game.key not in self.games}
        return [
            (nickname, key)
            for key in self.games
            for nickname in sorted(self._nicknames[key])
            if len(nickname) >= _SHORTEST_TELLING_WORD and nickname not in shared
        ]

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        by_surname = defaultdict(list)
        for name in self._people.names():
            by_surname[surname(name)].append(name)
        return by_surname

    @staticmethod
    def _telling_surnames(game: Game, names: Iterable[str]) -> Iterator[str]:
        powers = (seated.power for seated in game.roster)
        words = " ".join([*_NO_SURNAMES, game.variant.name, *game.variant.powers, *powers]).split()
        for name in names:
            last = re.sub(r",? [JS]r\.$", "", name).split()[-1]
            if len(last) >= _SHORTEST_TELLING_WORD and last[0].isupper() and last not in words:
                yield last
