"""The names that may be one person's, and saying whether they are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from zinepress.actions.editing.edited_file import file_to_edit
from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.paging import Page, page_of
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.registry_edits import records_of, with_records
from zinepress.issues.edition.words import listed, sentence
from zinepress.model.names import by_surname, fold, tidy
from zinepress.model.problems import Problem, nearest, refusal
from zinepress.model.registry import PEOPLE_FILE
from zinepress.register.games import Game
from zinepress.register.near_names import near_pairs
from zinepress.register.people import People

_PAIRS_TO_A_PAGE = 20


class SettleNamesResult(NamedTuple):
    outcome: str
    is_changed: bool
    warnings: list[Problem]


def settle_names(
    workspace: Workspace, name: str, others: Sequence[str], *, same: bool
) -> SettleNamesResult:
    """Joins names, or marks them as different people, in people.yaml. Each undoes the other."""
    _require_sense(name, others)
    with workspace.editing(f"Settle {listed([name, *others])}") as edit:
        people = _PeopleEdit(edit, edit.project.replayed.people)
        outcome = people.join(name, others) if same else people.separate(name, others)
        people.save()
        return SettleNamesResult(outcome, bool(edit.changes), edit.added_problems())


def keep_apart(edit: Edit, different: Mapping[str, Sequence[str]]) -> None:
    """Marks each name, if the edit so far has it, as none of the people whom it is like."""
    if different:
        people = _PeopleEdit(edit, edit.trial.replayed.people)
        for name in filter(people.people.find, different):
            people.separate(name, list(filter(people.people.find, different[name])))
        people.save()


def _require_sense(name: str, others: Sequence[str]) -> None:
    folded = [fold(one) for one in (name, *others)]
    if len(folded) < 2 or not all(folded):
        raise BadRequest("Give two names or more.")
    if len(set(folded)) < len(folded):
        raise BadRequest(
            "One name is given twice: case, spacing and stops make no difference. "
            "To tell two people of one name apart, give one an initial or a Jr. in his games."
        )


class _PeopleEdit:
    """The records of people.yaml as they are changed, beside the people as they were."""

    def __init__(self, edit: Edit, people: People) -> None:
        self._edit, self._data = edit, file_to_edit(edit, PEOPLE_FILE)
        self.people, self.records = people, records_of(self._data, PEOPLE_FILE)
        self._keys = {fold(key): key for key in self.records}

    def save(self) -> None:
        if self.records != records_of(self._data, PEOPLE_FILE):
            self._edit.write(PEOPLE_FILE, with_records(self._data, PEOPLE_FILE, self.records))

    def join(self, name: str, others: Sequence[str]) -> str:
        """Makes the others aliases of the first, and returns a sentence that says so."""
        person = self._person(name)
        for spelling in others:
            other = self._person(spelling)
            if other != person:
                self._require_main_name(name)
                self._require_main_name(spelling)
                self._merge(person, other)
        printed = self._record(person).get("pseudonym") or person
        names = listed([tidy(one) for one in (name, *others)])
        return sentence(f"{names} are one person, printed as {printed}")

    def separate(self, name: str, others: Sequence[str]) -> str:
        """Marks the first as none of the others, and returns a sentence that says so."""
        person = self._person(name)
        for spelling in others:
            other = self._person(spelling)
            if other == person:
                self._free_alias(person, name, spelling)
            elif not self.people.are_distinct(person, other):
                self._add(person, "distinct_from", [other])
        return sentence(f"{tidy(name)} is not {' or '.join(map(tidy, others))}")

    def _person(self, spelling: str) -> str:
        person = self.people.find(spelling)
        if person:
            return person
        match = nearest(spelling, self.people.names())
        remedy = f"Did you mean {match}?" if match else 'Put each name in "quotes".'
        raise refusal("unknown-person", f"Nobody on this desk is called {spelling}. {remedy}")

    def _require_main_name(self, spelling: str) -> None:
        """Refuses an alias, lest a person whom the editor never named be joined to another."""
        person = self._person(spelling)
        if fold(person) != fold(spelling):
            message = (
                f"{spelling} already stands for {person}. If you mean that person, give that "
                f"name. If not, first mark {spelling} and {person} as different."
            )
            raise refusal("name-clash", message, self.people.listed[person].place)

    def _merge(self, person: str, other: str) -> None:
        mine, his = self._record(person), self._record(other)
        pseudonyms = [record["pseudonym"] for record in (mine, his) if record.get("pseudonym")]
        if len(pseudonyms) > 1:
            message = f"Each has a pseudonym, {listed(pseudonyms)}. Make one of those an alias."
            raise refusal("name-clash", message, self.people.listed[other].place)
        self._add(person, "aliases", [other, *_items(his.get("aliases"))])
        for key in ("distinct_from", "waive"):
            self._add(person, key, _items(his.get(key)))
        if pseudonyms:
            self._record(person)["pseudonym"] = pseudonyms[0]
        self.records.pop(self._key(other), None)
        self._remove(person, "distinct_from", [person, *self._record(person)["aliases"]])

    def _free_alias(self, person: str, one: str, other: str) -> None:
        place = self.people.listed[person].place
        aliases = [name for name in (one, other) if fold(name) != fold(person)]
        if len(aliases) > 1:
            message = f"Both stand for {person}. Give that name, with the one that is not his."
            raise refusal("name-clash", message, place)
        if self._record(person).get("pseudonym"):
            message = (
                f"{person} has a pseudonym, and this would let {aliases[0]} be published. "
                "If you mean that, take the name out of this entry by hand."
            )
            raise refusal("not-private", message, place)
        self._add(person, "distinct_from", self._remove(person, "aliases", aliases))

    def _key(self, person: str) -> str:
        return self._keys.get(fold(person), person)

    def _record(self, person: str) -> dict[str, Any]:
        return self.records.get(self._key(person), {})

    def _add(self, person: str, key: str, names: list[str]) -> None:
        held = _items(self._record(person).get(key))
        new = [name for name in names if fold(name) not in map(fold, held)]
        if new:
            self.records.setdefault(self._key(person), {})[key] = [*held, *new]

    def _remove(self, person: str, key: str, names: list[str]) -> list[str]:
        """Takes names out of one of a person's lists, and returns them as they were typed."""
        record, unwanted = self._record(person), set(map(fold, names))
        held = _items(record.get(key))
        removed = [name for name in held if fold(name) in unwanted]
        if removed:
            record[key] = [name for name in held if name not in removed]
            if not record[key]:
                del record[key]
        return removed


def _items(value: str | list[str] | None) -> list[str]:
    """Returns a list as typed, which may be one bare item or blank."""
    if not value:
        return []
    return [value] if isinstance(value, str) else value


class NearName(NamedTuple):
    name: str
    games: list[Game]


class NearPair(NamedTuple):
    earlier: NearName
    later: NearName
    shared: list[Game]
    """The games that both are in, which suggests two people."""
    warning: Problem
    """It stands where the later name is first met."""


def near_names(workspace: Workspace, page: int = 1, *, private: bool = False) -> Page[NearPair]:
    """Returns the pairs of near names that have been neither settled nor waived.

    Those that would give away a secret player are left out, unless `private`.
    """
    project = workspace.read()
    people, secrets = project.replayed.people, SecretPlayers(project)
    warnings = {p.subject: p for p in project.problems if p.code == "near-name"}
    games: dict[str, list[Game]] = defaultdict(list)
    for game in project.view.register.games():
        for name in {game.gm, *game.players}:
            games[name].append(game)
    pairs = []
    for person, others in near_pairs(people):
        warning = warnings.get(person)
        if warning is None or (not private and secrets.gives_away(warning)):
            continue
        later, his_keys = NearName(person, games[person]), {game.key for game in games[person]}
        for other in others:
            shared = [game for game in games[other] if game.key in his_keys]
            pairs.append(NearPair(NearName(other, games[other]), later, shared, warning))
    return page_of(pairs, page, _PAIRS_TO_A_PAGE)


class SettledPair(NamedTuple):
    """A person, and a name that is either his too or somebody else's."""

    name: str
    other: str
    same: bool


def settled_names(workspace: Workspace, page: int = 1) -> Page[SettledPair]:
    listed = workspace.read().replayed.people.listed
    pairs = []
    for name in sorted(listed, key=by_surname):
        pairs += [SettledPair(name, alias, True) for alias in listed[name].aliases]
        pairs += [SettledPair(name, other, False) for other in listed[name].distinct_from]
    return page_of(pairs, page)
