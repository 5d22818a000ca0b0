"""Taking variants into the catalogue: their numbers, and the keys to write for them."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from zinepress.desk.definitions.registry import VARIANTS
from zinepress.desk.values import line
from zinepress.files.shapes import Value
from zinepress.model.names import fold
from zinepress.model.problems import Place, Problem, refusal, warning
from zinepress.model.registry import CATEGORIES, REGULAR_POWERS, VARIANTS_FILE, Variant
from zinepress.register.catalogue import Catalogue

Facts = dict[str, object]

# The banks' own numbers end in the count of players, as hn03/06 does.
_NUMBER = re.compile(
    r"(?P<star>\*?) ?(?P<letters>[a-z]{2}) ?(?P<serial>[0-9]{1,2})?(?:/(?P<players>[0-9]+))?"
)
_LAST_SERIAL = 99


class Accession(NamedTuple):
    designator: str
    name: str
    is_new: bool
    keys: Facts

    def gains(self) -> list[str]:
        """Returns in words each fact that it gains, but for its name and a board left unknown."""
        return [
            f"{key.replace('_', ' ')}: {_worded(value)}"
            for key, value in self.keys.items()
            if key != "name" and (key, value) != ("powers", "any")
        ]


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value)


def read_fact(key: str, text: str) -> object:
    if key == "powers":
        if text.strip().lower() in ("any", "regular"):
            return text.strip().lower()
        return [line(power) for power in re.split("[,;\n]", text) if power.strip()]
    shape = VARIANTS.record.keys[key].shape
    assert isinstance(shape, Value)
    return shape.parse(text.strip())


def read_number(text: str) -> tuple[str, Facts]:
    """Returns a designator or a sub-category, and what a * before it or a /07 after it tells."""
    match = _NUMBER.fullmatch(text.strip().lower())
    if not match:
        raise ValueError(
            f"{text} is neither a catalogue number, as hn03, nor a sub-category's two letters."
        )
    if not match["serial"] and match["letters"][0] not in CATEGORIES:
        raise ValueError(f"{text} is in no category. Start it with one of {' '.join(CATEGORIES)}.")
    facts: Facts = {"provisional": True} if match["star"] else {}
    if match["players"]:
        facts["players"] = read_fact("players", match["players"])
    return match["letters"] + (match["serial"].zfill(2) if match["serial"] else ""), facts


class Intake:
    """The catalogue, and the variants that are being taken into it."""

    def __init__(self, catalogue: Catalogue, in_use: Iterable[str]) -> None:
        """`in_use` are the designators of games, which keep them even if the catalogue does not."""
        self._catalogue = catalogue
        self._taken = {*catalogue.variants, *in_use}
        self.accessions: dict[str, Accession] = {}
        self.warnings: list[Problem] = []

    def namesake(self, name: str, letters: str = "") -> str | None:
        """Returns the designator of a variant of this name, if one starts with those letters."""
        known = [variant.designator for variant in self._catalogue.named(name)]
        known += (
            one.designator for one in self.accessions.values() if fold(one.name) == fold(name)
        )
        return next((designator for designator in known if designator.startswith(letters)), None)

    def next_number(self, letters: str, place: Place) -> str:
        """Returns the number after a sub-category's highest. A gap may be another bank's."""
        taken = [d[2:4] for d in (*self._taken, *self.accessions) if d[:2] == letters]
        serial = max((int(figures) for figures in taken if figures.isdecimal()), default=0) + 1
        if serial > _LAST_SERIAL:
            message = (
                f"{letters} has reached {letters}99. Give a free number in full, or other letters."
            )
            raise refusal("category-full", message, place)
        return f"{letters}{serial:02}"

    def take(
        self, designator: str, facts: Facts, place: Place, replacing: Collection[str] = ()
    ) -> Accession:
        """Adds a variant, or the facts that the catalogue lacks of one or that are `replacing`."""
        known = self._catalogue.variants.get(designator)
        name = str(facts.get("name") or (known.name if known else ""))
        if not name:
            raise refusal("missing-key", f"{designator} is new, and has no name. Give one.", place)
        if known and fold(known.name) not in (fold(name), designator):
            message = f"{designator} is {known.name}, not {name}. Mend the number or the name."
            raise refusal("number-taken", message, place)
        if known and known.place.file == VARIANTS_FILE:
            others = {key: value for key, value in facts.items() if key not in replacing}
            keys = self._lacking(known, others, place) | {key: facts[key] for key in replacing}
        else:
            keys = _whole_entry(name, facts, known)
        self.accessions[designator] = Accession(designator, name, known is None, keys)
        return self.accessions[designator]

    def _lacking(self, known: Variant, facts: Facts, place: Place) -> Facts:
        lacking = {}
        for key, value in facts.items():
            old, new = getattr(known, key), _as_stored(key, value)
            has_arrived = (key, old, new) == ("copy", "wanted", "held")
            if key in known.assumed or has_arrived or (not old and old != new):
                lacking[key] = value
            elif old != new and key != "name":
                message = (
                    f"{known.designator} keeps the {key} that it has in {known.place.at(key)}. "
                    f"If {value} is right, write it there."
                )
                self.warnings.append(warning("catalogue-differs", place, message))
        if lacking.get("powers") == "any":
            del lacking["powers"]
        return lacking


def _as_stored(key: str, value: object) -> object:
    if key != "powers":
        return value
    if isinstance(value, list):
        return tuple(value)
    return REGULAR_POWERS if value == "regular" else ()


def _whole_entry(name: str, facts: Mapping[str, object], in_recat: Variant | None) -> Facts:
    """An entry takes the place of what the recat implies, and must say no more and no less."""
    entry: Facts = {"name": name, **facts}
    # Its games would otherwise be checked against the regular board.
    entry.setdefault("powers", "any")
    if "gunboat" in name.lower():
        entry.setdefault("gunboat", True)
    if in_recat and in_recat.provisional:
        entry.setdefault("provisional", True)
    if in_recat and in_recat.copy:
        entry.setdefault("copy", in_recat.copy)
    return entry
