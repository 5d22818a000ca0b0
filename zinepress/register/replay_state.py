"""The register while it is being replayed: the state that every kind of entry works on."""

from collections.abc import Iterable, Sequence

from zinepress.model.entries import Entry, Finish, Player, Start
from zinepress.model.issues import Issue
from zinepress.model.numbers import MillerNumber
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Place, Problem, error, warning
from zinepress.model.registry import Variant
from zinepress.register.catalogue import Catalogue
from zinepress.register.games import Game, Mention, MentionKind, Seated
from zinepress.register.gunboat import ReleasedAsGunboat, Secrecy
from zinepress.register.people import People
from zinepress.register.powers import power_in


class ReplayState:
    issue: Issue
    index: int
    changed: dict[str, Game | None]

    def __init__(self, catalogue: Catalogue, people: People, released: ReleasedAsGunboat) -> None:
        self.catalogue = catalogue
        self.people = people
        self.problems: list[Problem] = []
        self._secrecy = Secrecy(released, self.problems)
        self.started: dict[str, Place] = {}
        """Where each number was started, by year and letters."""
        self.finished: dict[str, Place] = {}
        self.reports: dict[str, Finish] = {}
        """Each finish as typed and since corrected, by its game's key."""
        self.starts: dict[str, Start] = {}
        self.finishes: dict[str, Finish] = {}
        self.borne_out: set[str] = set()
        """The numbers whose finishes have more than the number to tie them to their starts."""
        self.set_apart: set[str] = set()
        """The keys of the finishes that were kept from the games of their numbers."""
        self.confirmed: set[str] = set()
        """The numbers whose released finishes a correction says are rightly theirs."""
        self._games: dict[str, Game] = {}

    def begin_issue(self, issue: Issue, index: int) -> None:
        self.issue, self.index, self.changed = issue, index, {}
        self._secrecy.begin_issue(issue)

    def keep(self, game: Game) -> Game:
        self._games[game.id] = self.changed[game.key] = game
        if game.ending:
            self._games[game.ending.position] = game
        return game

    def find(self, name: str) -> Game | None:
        return self._games.get(name)

    def error(self, code: str, place: Place, message: str) -> None:
        self.problems.append(error(code, place, message))

    def warn(self, code: str, place: Place, message: str) -> None:
        self.problems.append(warning(code, place, message))

    def claim(self, verb: str, number: MillerNumber, entry: Entry) -> bool:
        """Notes that a number is started, or finished, and says whether for the first time."""
        place = entry.place.at("number")
        first = (self.started if verb == "started" else self.finished).setdefault(number.id, place)
        if first is not place:
            message = Phrase(
                "{} was already {}, at {}. Mend the number; or, to change what was printed, put "
                "it under {corrections}."
            ).format(number.id, verb, first)
            self.error(f"{verb}-twice", place, message)
        return first is place

    def variant(self, entry: Entry, number: MillerNumber | None, known: Variant) -> Variant:
        return self.catalogue.identify(entry, number, known, self.problems)

    def roster(self, entry: Entry, players: Sequence[Player], variant: Variant) -> list[Seated]:
        roster: list[Seated] = []
        beside = tuple(player.power for player in players if player.power)
        for player in players:
            place = player.place if player.power else entry.place.at("players")
            try:
                power = player.power and power_in(variant, player.power, beside)
            except ValueError as fault:
                self.error("unknown-power", place, str(fault))
                continue
            if power and any(seated.power == power for seated in roster):
                self.error("repeated-key", place, f"{power} already has a player. Keep one.")
            name = self.people.meet(player.name, place) if player.name else None
            roster.append(Seated(power, name))
        return roster

    def with_entry(
        self,
        game: Game,
        entry: Entry,
        kind: MentionKind,
        number: MillerNumber | None,
        variant: Variant,
        powers: Iterable[str] = (),
    ) -> Game:
        keys = tuple(entry.place.keys) if kind in ("change", "correction") else ()
        ref, date = self.issue.ref, self.issue.date
        mention = Mention(ref, date, kind, entry.note or "", keys, tuple(powers))
        if number and not number.designator:
            number = number._replace(designator=variant.designator)
        named = self.catalogue.meant(entry.variant) if entry.variant else []
        game = self._secrecy.applied(game, entry, variant, named)
        gm = self.people.meet(entry.gm, entry.place.at("gm")) if entry.gm else game.gm
        if keys and entry.gm == "":
            gm = ""  # News or an erratum that says `unknown` takes the old name back.
        if kind == "finish" or entry.same_game is not None:
            game = game._replace(same_game=entry.same_game)
        return game._replace(
            number=number,
            variant=variant,
            nickname=entry.nickname or game.nickname,
            gm=gm,
            zine=entry.zine or game.zine,
            mentions=(*game.mentions, mention),
        )
