"""Looking up a number, a designator, a nickname, a variant or a person."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.json_answers import picked
from zinepress.actions.workspace import Workspace
from zinepress.issues.edition.blocks import Block, Heading, Note, joined
from zinepress.issues.edition.finishes import finish_block, headline
from zinepress.issues.edition.starts import games_table, roster
from zinepress.model.desk import Desk
from zinepress.model.problems import Refusal, nearest, refusal
from zinepress.model.registry import OldDesignator, Variant
from zinepress.register.export import details
from zinepress.register.games import Game
from zinepress.register.lookup import look_up
from zinepress.register.replay import Replayed

_MOST_IN_FULL = 3
_OLD_DESIGNATOR_KEYS = ("name", "new", "provisional", "covers", "copy", "note", "doubt")


VariantFacts = dict[str, Any]
"""A variant's facts and its games. Those "assumed" are the regular board's."""


class PersonFacts(NamedTuple):
    name: str
    aliases: list[str]
    played: list[str]
    ran: list[str]


class LookupResult(NamedTuple):
    games: list[Game]
    old_designators: list[OldDesignator]
    variants: list[VariantFacts]
    people: list[PersonFacts]
    may_be_incomplete: bool
    """Whether the desk has errors, which can hide an entry."""
    desk: Desk

    def blocks(self) -> Iterator[Block]:
        if len(self.games) > _MOST_IN_FULL:
            yield games_table(self.games)
        else:
            for game in self.games:
                yield from game_blocks(game, self.desk)
        for row in self.old_designators:
            yield from old_designator_blocks(row)
        for variant in self.variants:
            unsaid = ("designator", "name", "assumed", *variant["assumed"])
            yield Heading(f"{variant['designator']}  {variant['name']}")
            yield Note(_fact_lines(variant, but=unsaid))
        for person in self.people:
            yield Heading(person.name)
            yield Note(_fact_lines(person._asdict(), but=("name",)))

    def as_json(self) -> object:
        return {
            "games": list(map(details, self.games)),
            **picked(self, "old_designators", "variants", "people"),
        }


def lookup(workspace: Workspace, text: str, *, private: bool = False) -> LookupResult:
    """Returns whatever has the name asked for, or else whatever holds it. Refuses if none does.

    Real names and gunboat games' players are shown only if `private`.
    """
    project = workspace.read()
    text, replayed = text.strip(), project.replayed
    found = look_up(text, replayed)
    unseen = set() if private else SecretPlayers(project).names
    found = found._replace(people=[name for name in found.people if name not in unseen])
    if not text or not any(found):
        raise _not_found(text, replayed, unseen)
    if private:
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
        desk=project.desk,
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
    return {
        **picked(variant, "designator", "name", "category", "gunboat", "provisional"),
        **picked(variant, "powers", "centres", "designer", "copy", "note"),
        "players": variant.players or len(variant.powers) or None,
        "first_year": variant.first_year if variant.powers else None,
        "subgames": [f"-{letter} {name}" for letter, name in variant.subgames.items()],
        "old_designators": replayed.catalogue.old_designators(variant),
        "games": [game.id for game in games if game.variant.designator == variant.designator],
        **picked(variant, "year", "source", "rules", "map", "sheets", "public"),
        "assumed": [*variant.assumed, *([] if variant.known_players else ["players"])],
    }


def old_designator_blocks(row: OldDesignator) -> Iterator[Block]:
    lines = [_fact_lines(picked(row, *_OLD_DESIGNATOR_KEYS))]
    if row.covers:
        lines.append("It stood for several games, so ask the GM which.")
    elif not row.new:
        lines.append("It has no catalogue number.")
    yield Heading(f"Old designator {row.old}")
    yield Note(joined(lines, "\n"))


def game_blocks(game: Game, desk: Desk) -> Iterator[Block]:
    if game.ending:
        yield finish_block(game)
    else:
        facts = _fact_lines({"GM": game.gm, "zine": game.zine})
        yield Heading(headline(game))
        yield Note(joined([facts, roster(game.roster)], "\n"))
    printed = [f"{desk.issue_title(mention.issue)} ({mention.kind})" for mention in game.mentions]
    key = "" if game.number else game.key
    yield Note(_fact_lines({"game": key, "status": game.status, "printed in": printed}))


def _fact_lines(facts: Mapping[str, object], but: tuple[str, ...] = ()) -> str:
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
