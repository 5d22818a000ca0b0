"""Looking up a number, a designator, a nickname, a variant or a person."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.workspace import Workspace
from zinepress.issues.edition.blocks import Block, Heading, Note, joined
from zinepress.issues.edition.finishes import finish_block, headline
from zinepress.issues.edition.starts import games_table, roster
from zinepress.model.problems import Refusal, nearest, refusal
from zinepress.model.registry import OldDesignator, Variant
from zinepress.register.export import details
from zinepress.register.games import Game
from zinepress.register.lookup import look_up
from zinepress.register.replay import Replayed

_MOST_IN_FULL = 3
_OLD_DESIGNATOR_KEYS = ("old", "name", "new", "provisional", "covers", "copy", "note", "doubt")


class LookupRequest(NamedTuple):
    """The words to look up. Real names and gunboat games' players are shown only if `private`."""

    text: str
    private: bool = False


class VariantFacts(NamedTuple):
    """What the catalogue says of a variant, and the numbers of its games."""

    designator: str
    name: str
    category: str
    gunboat: bool
    provisional: bool
    powers: tuple[str, ...]
    centres: int | None
    designer: str
    copy: str | None
    note: str
    players: int | None
    first_year: int | None
    subgames: list[str]
    old_designators: list[str]
    games: list[str]
    year: int | None
    source: str
    rules: str
    map: str
    sheets: int | None
    public: bool
    assumed: list[str]
    """Those of these facts that are only the regular board's, by which its games are checked."""


class PersonFacts(NamedTuple):
    """A person's names, and the numbers of the games that he played and ran."""

    name: str
    aliases: list[str]
    played: list[str]
    ran: list[str]


class LookupResult(NamedTuple):
    """All that the words may mean."""

    games: list[Game]
    old_designators: list[OldDesignator]
    variants: list[VariantFacts]
    people: list[PersonFacts]
    may_be_incomplete: bool
    """Whether the desk has errors, which can hide an entry."""

    def blocks(self) -> Iterator[Block]:
        """Yields each thing found under its heading, or a table if the games are many."""
        if len(self.games) > _MOST_IN_FULL:
            yield games_table(self.games)
        else:
            for game in self.games:
                yield from game_blocks(game)
        for row in self.old_designators:
            yield from old_designator_blocks(row)
        for variant in self.variants:
            unsaid = ("designator", "name", "assumed", *variant.assumed)
            yield Heading(f"{variant.designator}  {variant.name}")
            yield Note(_fact_lines(variant._asdict(), but=unsaid))
        for person in self.people:
            yield Heading(person.name)
            yield Note(_fact_lines(person._asdict(), but=("name",)))

    def as_json(self) -> dict[str, Any]:
        """Returns what was found in its published JSON form."""
        return {
            "games": list(map(details, self.games)),
            "old_designators": list(map(_old_designator_facts, self.old_designators)),
            "variants": [variant._asdict() for variant in self.variants],
            "people": [person._asdict() for person in self.people],
        }


def lookup(workspace: Workspace, request: LookupRequest) -> LookupResult:
    """Returns whatever has the name asked for, or else whatever holds it. Refuses if none does."""
    project = workspace.read()
    text, replayed = request.text.strip(), project.replayed
    found = look_up(text, replayed)
    unseen = set() if request.private else SecretPlayers(project).names
    found = found._replace(people=[name for name in found.people if name not in unseen])
    if not text or not any(found):
        raise _not_found(text, replayed, unseen)
    if request.private:
        register, names, variants = replayed.register, found.people, found.variants
    else:
        register = project.view.register
        names = [project.view.name(name) or name for name in found.people]
        variants = [project.view.variants[variant.designator] for variant in found.variants]
    games = register.games()
    by_key = {game.key: game for game in games}
    return LookupResult(
        games=[by_key[game.key] for game in found.games],
        old_designators=found.old_designators,
        variants=[_variant_facts(variant, games, replayed) for variant in variants],
        people=_people_facts(names, games, register.aliases),
        may_be_incomplete=bool(project.errors),
    )


def _not_found(text: str, replayed: Replayed, unseen: set[str]) -> Refusal:
    names = [*replayed.people.names(), *(v.name for v in replayed.catalogue.variants.values())]
    near = nearest(text, (name for name in names if name not in unseen))
    remedy = f"Did you mean {near}?" if near else "Try a part of the name."
    return refusal("not-found", f"The desk knows no {text}. {remedy}")


def _people_facts(
    names: list[str], games: list[Game], aliases: Mapping[str, tuple[str, ...]]
) -> list[PersonFacts]:
    people = {name: PersonFacts(name, list(aliases.get(name, ())), [], []) for name in names}
    for game in games:
        for name in people.keys() & game.players:
            people[name].played.append(game.id)
        if game.gm in people:
            people[game.gm].ran.append(game.id)
    return list(people.values())


def _variant_facts(variant: Variant, games: list[Game], replayed: Replayed) -> VariantFacts:
    return VariantFacts(
        designator=variant.designator,
        name=variant.name,
        category=variant.category,
        gunboat=variant.gunboat,
        provisional=variant.provisional,
        powers=variant.powers,
        centres=variant.centres,
        designer=variant.designer,
        copy=variant.copy,
        note=variant.note,
        players=variant.players or len(variant.powers) or None,
        first_year=variant.first_year if variant.powers else None,
        subgames=[f"-{letter} {name}" for letter, name in variant.subgames.items()],
        old_designators=replayed.catalogue.old_designators(variant),
        games=[game.id for game in games if game.variant.designator == variant.designator],
        year=variant.year,
        source=variant.source,
        rules=variant.rules,
        map=variant.map,
        sheets=variant.sheets,
        public=variant.public,
        assumed=[*variant.assumed, *([] if variant.known_players else ["players"])],
    )


def _old_designator_facts(row: OldDesignator) -> dict[str, object]:
    return {key: getattr(row, key) for key in _OLD_DESIGNATOR_KEYS}


def old_designator_blocks(row: OldDesignator) -> Iterator[Block]:
    """Yields what the recat says of an old designator."""
    lines = [_fact_lines(_old_designator_facts(row), but=("old",))]
    if row.covers:
        lines.append("It stood for several games, so ask the GM which.")
    elif not row.new:
        lines.append("It has no catalogue number.")
    yield Heading(f"Old designator {row.old}")
    yield Note(joined(lines, "\n"))


def game_blocks(game: Game) -> Iterator[Block]:
    """Yields all that the register has of a game."""
    if game.ending:
        yield finish_block(game)
    else:
        facts = _fact_lines({"GM": game.gm, "zine": game.zine})
        yield Heading(headline(game))
        yield Note(joined([facts, roster(game.roster)], "\n"))
    printed = [f"{mention.issue} ({mention.kind})" for mention in game.mentions]
    key = "" if game.number else game.key
    yield Note(_fact_lines({"game": key, "status": game.status, "printed in": printed}))


def _fact_lines(facts: Mapping[str, object], but: tuple[str, ...] = ()) -> str:
    """Returns a line such as "First year: 1901" for each fact that is known."""
    lines = []
    for key, value in facts.items():
        if value and key not in but:
            label = key[0].upper() + key[1:].replace("_", " ")
            lines.append(f"{label}: {_worded(value)}")
    return "\n".join(lines)


def _worded(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(value)
    return "yes" if value is True else str(value)
