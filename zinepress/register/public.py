"""The one view of the register that may be published.

It has lost the players of running gunboat games and the real names behind pseudonyms, so no
template has to remember to hide anything.
"""

from collections.abc import Callable, Collection, Iterable, Iterator

from msgspec.structs import replace

from zinepress.model.names import tidy
from zinepress.model.registry import Variant
from zinepress.register.games import Game, IssueGames, Register, Seat
from zinepress.register.masks import WITHHELD, Mask, without_middle
from zinepress.register.people import People
from zinepress.register.replay import Replayed
from zinepress.register.secrets import Secrets


class PublicView:
    """The register and the variants, with all that is private withheld or masked."""

    def __init__(self, replayed: Replayed, also_secret: Iterable[str] = ()) -> None:
        """`also_secret` are the keys of games that an issue left out of the replay made gunboat."""
        self._people: People = replayed.people
        self._pseudonyms = _pseudonyms(self._people)
        swaps = {
            spelling: pseudonym
            for name, pseudonym in self._pseudonyms.items()
            for spelling in self._people.spellings(name)
        }
        others = (name for name in self._people.names() if name not in self._pseudonyms)
        self.mask = Mask(swaps, [*self._pseudonyms.values(), *others])
        self.catalogue = replayed.catalogue
        self.variants = {key: self._variant(v) for key, v in self.catalogue.variants.items()}
        private = replayed.register
        self._private = private
        self.secret = secret_games(private).union(also_secret)
        """The keys of the games whose players may not be named now."""
        self.secrets = self.secrets_of(self.secret)
        printed = (game for issue in private.issues for games in issue.printed for game in games)
        self._once_secret = self.secrets_of(self.secret | {g.key for g in printed if g.is_secret})
        self.register = Register(
            tuple(map(self._issue_games, private.issues)),
            private.voided,
            {name: also for name, also in private.aliases.items() if name not in self._pseudonyms},
        )

    def name(self, spelling: str) -> str | None:
        name = self._people.find(spelling)
        return name and self._pseudonyms.get(name, name)

    def news(self) -> Iterator[Game]:
        """Yields a game as each change and correction left it, hiding only what is secret now."""
        for issue in self._private.issues:
            for games in issue.printed:
                if games and games[0].mentions[-1].kind in ("change", "correction"):
                    yield self._game(games[0], is_secret=games[0].key in self.secret)

    def secrets_of(self, keys: Collection[str]) -> Secrets:
        return Secrets(self._private, self._people, keys)

    def names_mask(self, typed: Iterable[str]) -> Mask:
        return Mask(dict.fromkeys(sorted(self._people.every_name(typed)), WITHHELD))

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
        if is_secret and game.key in self._once_secret.games:
            withhold = self._once_secret.mask(game.key, surnames=True, gm=True)
            game = game._replace(nickname=withhold(game.nickname), zine=withhold(game.zine))
            game = _with_powers(_reworded(game, withhold), withhold)
            game = game.without_players()
        if self.secrets:  # What is said of one game may give away another's players.
            game = _reworded(game, self.secrets.withheld)
        return self._masked(game) if self.mask else game

    def _masked(self, game: Game) -> Game:
        mask = self.mask
        game = _with_powers(_reworded(game, mask), mask)
        ending = game.ending and game.ending._replace(
            seats=tuple(map(self._seat, game.seats)),
            picture=mask(game.ending.picture),
            statements=tuple(s._replace(name=self._public(s.name) or "") for s in game.statements),
        )
        return game._replace(
            variant=self.variants.get(game.variant.designator) or self._variant(game.variant),
            nickname=mask(game.nickname),
            gm=self._pseudonyms.get(game.gm, game.gm),
            zine=mask(game.zine),
            roster=tuple(seated._replace(name=self._public(seated.name)) for seated in game.roster),
            ending=ending,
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
        mask = self.mask
        return replace(
            variant,
            **{key: mask(getattr(variant, key)) for key in ("name", "designer", "note", "source")},
            powers=tuple(map(mask, variant.powers)),
            other_names={
                mask(p): tuple(map(mask, also)) for p, also in variant.other_names.items()
            },
            subgames={letter: mask(name) for letter, name in variant.subgames.items()},
        )


def _pseudonyms(people: People) -> dict[str, str]:
    """Returns them by name. A name that differs only in accents or middle is taken for his."""
    pseudonyms = {name: tidy(p.pseudonym) for name, p in people.listed.items() if p.pseudonym}
    for name, pseudonym in list(pseudonyms.items()):
        spellings = people.spellings(name)
        mask, keys = Mask(dict.fromkeys(spellings, "")), set(map(without_middle, spellings))
        for other in filter(mask.found, people.first_met):
            is_another = other in people.listed or people.are_distinct(name, other)
            if not is_another and without_middle(other) in keys:
                pseudonyms[other] = pseudonym
    return pseudonyms


def _reworded(game: Game, swap: Callable[[str], str]) -> Game:
    if any(mention.note for mention in game.mentions):
        game = game._replace(mentions=tuple(m._replace(note=swap(m.note)) for m in game.mentions))
    ending = game.ending
    if ending and (ending.vote or ending.unrated or ending.statements):
        statements = tuple(s._replace(text=swap(s.text)) for s in ending.statements)
        vote, unrated = swap(ending.vote), swap(ending.unrated)
        return game._replace(
            ending=ending._replace(vote=vote, unrated=unrated, statements=statements)
        )
    return game


def _with_powers(game: Game, mask: Mask) -> Game:
    """Where players name their own powers, one may give his own name."""
    told = (power for mention in game.mentions for power in mention.powers)
    powers = [*(one.power for one in game.roster), *(one.power for one in game.seats), *told]
    if not mask.may_find("|".join(powers)):
        return game
    ending = game.ending
    if ending:
        result = ending.result
        ending = ending._replace(
            result=result and result._replace(powers=tuple(map(mask, result.powers))),
            seats=tuple(seat._replace(power=mask(seat.power)) for seat in ending.seats),
            statements=tuple(s._replace(power=mask(s.power)) for s in ending.statements),
        )
    return game._replace(
        roster=tuple(seated._replace(power=mask(seated.power)) for seated in game.roster),
        ending=ending,
        mentions=tuple(m._replace(powers=tuple(map(mask, m.powers))) for m in game.mentions),
    )


def secret_games(register: Register) -> set[str]:
    return {game.key for game in register.games() if game.is_secret}
