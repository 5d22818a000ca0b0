"""The one view of the register that may be published.

It has lost the players of running gunboat games and the real names behind pseudonyms, so no
template has to remember to hide anything.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from zinepress.model.names import SUFFIXES, fold, tidy
from zinepress.model.registry import Variant
from zinepress.register.games import Game, IssueGames, Register, Seat
from zinepress.register.people import People
from zinepress.register.replay import Replayed

WITHHELD = "[name withheld]"
_BETWEEN_WORDS = r"(?:[\s.,*_>]|&nbsp;){1,40}"


class Mask:
    """Swaps names wherever they stand in a text, however they are cased or spaced."""

    def __init__(self, swaps: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        """`spared` are other people's names, which stay whole even if they hold one of these."""
        holding = filter(Mask(swaps).finds, spared) if swaps and spared else ()
        every: dict[str, str | None] = {**dict.fromkeys(holding), **swaps}
        longest_first = sorted(every.items(), key=lambda swap: -len(swap[0]))
        self._new = [new for _, new in longest_first]
        names = "|".join(f"({_pattern(old)})" for old, _ in longest_first)
        self._names = re.compile(rf"(?<![^\W_])(?:{names})", re.IGNORECASE) if swaps else None

    def __bool__(self) -> bool:
        return self._names is not None

    def finds(self, text: str) -> bool:
        """Returns whether a text holds any of the names."""
        return bool(self._names and self._names.search(text))

    def __call__(self, text: str) -> str:
        """Returns a text with the names swapped."""
        if self._names is None:
            return text
        text = unicodedata.normalize("NFC", text)
        return self._names.sub(lambda m: self._new[(m.lastindex or 1) - 1] or m[0], text)


def _pattern(name: str) -> str:
    words = [re.escape(word).replace("'", "['’]") for word in re.split(r"[\s.,]+", name) if word]
    if len(words) == 1:
        # A bare surname may be a common word too.
        return rf"(?-i:{words[0]}|{words[0].upper()})(?![^\W_])"
    stop = r"\.?" if name.endswith(".") else ""
    # Lee Kendter is not the first half of Lee Kendter Jr.
    no_suffix = "" if fold(words[-1]) in SUFFIXES else r"(?!,? [js]r\b)"
    return rf"{_BETWEEN_WORDS.join(words)}(?![^\W_]){stop}{no_suffix}"


class PublicView:
    """The register and the variants, with all that is private withheld or masked."""

    def __init__(self, replayed: Replayed, also_secret: Iterable[str] = ()) -> None:
        """`also_secret` are the keys of games that an issue left out of the replay made gunboat."""
        self._people: People = replayed.people
        listed = self._people.listed
        self._pseudonyms = {name: tidy(p.pseudonym) for name, p in listed.items() if p.pseudonym}
        swaps = {pseudonym: pseudonym for pseudonym in self._pseudonyms.values()}
        for name, pseudonym in self._pseudonyms.items():
            swaps |= dict.fromkeys(self._people.spellings(name), pseudonym)
        others = (name for name in self._people.names() if name not in self._pseudonyms)
        self.mask = Mask(swaps, others)
        self.catalogue = replayed.catalogue
        self.variants = {key: self._variant(v) for key, v in self.catalogue.variants.items()}
        private = replayed.register
        self._private = private
        self.secret = secret_games(private).union(also_secret)
        """The keys of the games whose players may not be named now."""
        self._ever_seated = _ever_seated(private)
        self.register = Register(
            tuple(map(self._issue_games, private.issues)),
            private.voided,
            {name: also for name, also in private.aliases.items() if name not in self._pseudonyms},
        )

    def name(self, spelling: str) -> str | None:
        """Returns the name that a person is published under, or None if he is not known."""
        name = self._people.find(spelling)
        return name and self._pseudonyms.get(name, name)

    def news(self) -> Iterator[Game]:
        """Yields a game as each change and correction left it, hiding only what is secret now."""
        for issue in self._private.issues:
            for games in issue.printed:
                if games and games[0].mentions[-1].kind in ("change", "correction"):
                    yield self._game(games[0], is_secret=games[0].key in self.secret)

    def players_mask(self, keys: Iterable[str]) -> Mask:
        """Returns the mask that withholds every name of all who have played in some games."""
        players = [name for key in keys for name in self._ever_seated.get(key, ())]
        return self.names_mask(players)

    def names_mask(self, typed: Iterable[str]) -> Mask:
        """Returns the mask that withholds every name of some people."""
        players = [self._people.find(spelling) or spelling for spelling in typed]
        names = [spelling for name in players for spelling in self._people.spellings(name)]
        names += (self._pseudonyms[name] for name in players if name in self._pseudonyms)
        return Mask(dict.fromkeys(names, WITHHELD))

    def _issue_games(self, issue: IssueGames) -> IssueGames:
        def public(game: Game) -> Game:
            # An issue may be mailed before the one that ends the game, so it keeps its own secrets.
            was_secret = (issue.changed.get(game.key) or game).is_secret
            return self._game(game, is_secret=was_secret or game.key in self.secret)

        return issue._replace(
            printed=tuple(tuple(map(public, games)) for games in issue.printed),
            changed={key: game and public(game) for key, game in issue.changed.items()},
        )

    def _game(self, game: Game, *, is_secret: bool) -> Game:
        if is_secret and game.key in self._ever_seated:
            game = game.without_players()
            if any(mention.note for mention in game.mentions):
                withhold = self.players_mask([game.key])
                mentions = tuple(m._replace(note=withhold(m.note)) for m in game.mentions)
                game = game._replace(mentions=mentions)
        return self._masked(game) if self.mask else game

    def _masked(self, game: Game) -> Game:
        mask, ending = self.mask, game.ending
        if ending:
            seats = tuple(map(self._seat, ending.seats))
            statements = tuple(
                s._replace(name=self._public(s.name) or "", text=mask(s.text))
                for s in ending.statements
            )
            ending = ending._replace(
                seats=seats,
                vote=mask(ending.vote),
                unrated=mask(ending.unrated),
                statements=statements,
            )
        return game._replace(
            variant=self.variants.get(game.variant.designator) or self._variant(game.variant),
            nickname=mask(game.nickname),
            gm=self._pseudonyms.get(game.gm, game.gm),
            zine=mask(game.zine),
            roster=tuple(seated._replace(name=self._public(seated.name)) for seated in game.roster),
            ending=ending,
            mentions=tuple(m._replace(note=mask(m.note)) for m in game.mentions),
        )

    def _seat(self, seat: Seat) -> Seat:
        if not any(stint.name in self._pseudonyms for stint in seat.stints):
            return seat
        return seat._replace(
            stints=tuple(s._replace(name=self._public(s.name)) for s in seat.stints)
        )

    def _public(self, name: str | None) -> str | None:
        return name and self._pseudonyms.get(name, name)

    def _variant(self, variant: Variant) -> Variant:
        if not self.mask:
            return variant
        name, designer, note = map(self.mask, (variant.name, variant.designer, variant.note))
        source = self.mask(variant.source)
        return replace(variant, name=name, designer=designer, note=note, source=source)


def _ever_seated(register: Register) -> dict[str, list[str]]:
    """Returns each game's players by its key, with those whom a correction has since replaced."""
    seated: dict[str, list[str]] = defaultdict(list)
    for issue in register.issues:
        for game in (
            game for games in issue.printed for game in games if game.roster or not game.has_result
        ):
            seated[game.key] += game.players
    return seated


def secret_games(register: Register) -> set[str]:
    """Returns the keys of the games whose players a register leaves secret."""
    return {game.key for game in register.games() if game.is_secret}
