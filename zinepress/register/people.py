"""One name for each person."""

from collections.abc import Iterable

from zinepress.model.names import fold, tidy
from zinepress.model.problems import Place, Problem, error
from zinepress.model.registry import Person


class People:
    """Gives each person one name: that in people.yaml, or else the first spelling met."""

    def __init__(self, listed: Iterable[Person], preferred: Iterable[str] = ()) -> None:
        """A `preferred` spelling prevails over the first met, if only capitals or stops differ."""
        self._preferred = {fold(spelling): spelling for spelling in preferred}
        self.misprints: set[str] = set()
        """Names that were corrected away. They are still known, for earlier issues print them."""
        self.listed: dict[str, Person] = {}
        self.problems: list[Problem] = []
        self.first_met: dict[str, Place] = {}
        self._by_fold: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}
        for person in listed:
            self._list(person)

    def _list(self, person: Person) -> None:
        name = tidy(person.name)
        if name in self.listed:
            message = f"{name} is already listed on line {self.listed[name].place.line}. Join them."
            self.problems.append(error("name-clash", person.place, message))
        self.listed[name] = person
        for spelling in filter(None, (name, *person.aliases, person.pseudonym)):
            owner = self._by_fold.setdefault(fold(spelling), name)
            if owner != name:
                message = f"{spelling} already stands for {owner}. Give each name to one person."
                self.problems.append(error("name-clash", person.place, message))

    def meet(self, spelling: str, place: Place) -> str:
        name = self._by_spelling.get(spelling)
        if name is None:
            folded = fold(spelling)
            name = self._by_fold.setdefault(folded, tidy(self._preferred.get(folded, spelling)))
            self._by_spelling[spelling] = name
            self.first_met.setdefault(name, place)
        self.misprints.discard(name)
        return name

    def find(self, spelling: str) -> str | None:
        return self._by_fold.get(fold(spelling))

    def names(self) -> list[str]:
        """Returns everyone's name: the listed first, and then the rest as they were met."""
        met = (name for name in self.first_met if name not in self.misprints)
        return list(dict.fromkeys([*self.listed, *met]))

    def spellings(self, name: str) -> tuple[str, ...]:
        return (name, *self.listed[name].aliases) if name in self.listed else (name,)

    def every_name(self, names: Iterable[str]) -> set[str]:
        found = [self.find(name) or name for name in names]
        pseudonyms = (self.listed[name].pseudonym for name in found if name in self.listed)
        return {s for name in found for s in self.spellings(name)}.union(filter(None, pseudonyms))

    def are_distinct(self, one: str, other: str) -> bool:
        return any(
            self.find(spelling) == b
            for a, b in ((one, other), (other, one))
            if a in self.listed
            for spelling in self.listed[a].distinct_from
        )
