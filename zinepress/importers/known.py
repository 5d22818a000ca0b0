"""What the desk already knows, which tells a zine from a GM and a power from its player."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from zinepress.files.grids import Naming
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_POWERS, Registry, Variant
from zinepress.register.catalogue import Catalogue
from zinepress.register.games import Game

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
_OTHER_NAMES = {
    **dict.fromkeys(("austria-hungary", "austria hungary", "a-h", "a/h", "ah"), "Austria"),
    "gmy": "Germany",
    "tky": "Turkey",
}
_SMALL_WORDS = frozenset({"a", "and", "at", "de", "for", "in", "of", "on", "the", "to"})
_STAYS_CAPITAL = re.compile(r"[IVX]+\W*|[^AEIOUY]*|U\.?S\.?(A|S\.?R)?\.?|UK")
_LIKENESS = 0.82
_JOINED = re.compile(r" ?[+/&] ?")


class Known:
    def __init__(
        self,
        registry: Registry | None = None,
        games: Iterable[Game] = (),
        naming: Naming | None = None,
    ) -> None:
        self.naming = naming or Naming()
        self.progress: Progress = lambda work, _: work
        self.catalogue = Catalogue(registry or Registry())
        variants = self.catalogue.variants.values()
        self.variants = {fold(variant.name): variant.name for variant in variants}
        self.zines: dict[str, str] = {}
        self.nicknames: dict[str, str] = {}
        self.gms: dict[str, str] = {}
        self.players: set[str] = set()
        for game in games:
            seats = game.ending.seats if game.ending else ()
            stints = (stint for seat in seats for stint in seat.stints)
            names = [*(each.name for each in game.roster), *(stint.name for stint in stints)]
            self.players.update(fold(name) for name in names if name)
            self.learn(game.variant.name, game.gm, game.zine, game.nickname)
        powers = [*REGULAR_POWERS, *(power for variant in variants for power in variant.powers)]
        powers += (name for variant in variants for name in _other_names(variant))
        self._powers = {fold(power): power for power in powers} | _OTHER_NAMES
        self._starts = {name[:n] for name in self._powers for n in range(3, len(name))}

    def __copy__(self) -> "Known":
        """Returns one that can learn a file's names without teaching them to this one."""
        other = Known.__new__(Known)
        tables = {n: dict(getattr(self, n)) for n in ("variants", "gms", "zines", "nicknames")}
        vars(other).update(vars(self) | tables)
        return other

    def learn(self, variant: str, gm: str, zine: str, nickname: str = "") -> None:
        """Adds names, keeping the first spelling of each."""
        tables = (self.variants, self.gms, self.zines, self.nicknames)
        for table, name in zip(tables, (variant, gm, zine, nickname), strict=True):
            if name:
                table.setdefault(fold(name), name)

    def zine(self, text: str) -> str | None:
        """Returns the known zine that a text names, as `run in X` and `X #44` do."""
        bare = re.sub(
            r"^(?:(?:run|played|published) )?in | (?:#|no |issue )?[0-9]+$", "", fold(text)
        )
        return self.zines.get(fold(text)) or self.zines.get(bare)

    def variant(self, designator: str, name: str = "") -> Variant | None:
        if designator in self.catalogue.variants:
            return self.catalogue.variants[designator]
        named = self.catalogue.named(name) if name else []
        if not named and designator in self.catalogue.recat:
            named = [self.catalogue.variants[new] for new in self.catalogue.recat[designator].new]
        return named[0] if len(named) == 1 else None

    def is_person(self, text: str) -> bool:
        return fold(text) in self.players or fold(text) in self.gms

    def is_power(self, text: str, *, briefly: bool = True) -> bool:
        """Whether any variant has such a power. `briefly` allows any start of three letters."""
        name = fold(text)
        if name in self._powers or (name in self._starts and (briefly or len(name) == 3)):
            return True
        pieces = _JOINED.split(name)
        return len(pieces) > 1 and all(p in self._powers or p in self._starts for p in pieces)

    def full_names(self, labels: Sequence[str], variant: Variant | None) -> list[str]:
        """Returns the powers of one game, spelled out."""
        board = variant.powers if variant else ()
        if not board and all(which_power(label, REGULAR_POWERS) for label in labels):
            board = REGULAR_POWERS
        # The register reads a power's other name, so that stays as the source has it.
        others = {fold(name): name for name in _other_names(variant)} if variant else {}
        return [others.get(fold(label)) or self._full_name(label, board) for label in labels]

    def _full_name(self, label: str, board: Sequence[str]) -> str:
        power = which_power(label, board)
        if power:
            return power
        pieces = [which_power(piece, board) for piece in _JOINED.split(label)]
        if all(pieces):
            return "+".join(filter(None, pieces))
        name = fold(label)
        regular = which_power(label, REGULAR_POWERS) if not board and len(name) == 3 else None
        if regular:
            return regular
        if name in self._powers and name not in _OTHER_NAMES:
            return self._powers[name]
        return title_case(label)


def _other_names(variant: Variant) -> list[str]:
    return [name for names in variant.other_names.values() for name in names]


def which_power(label: str, powers: Sequence[str]) -> str | None:
    """Returns the one power that a label names or abbreviates, if there is just one."""
    name = fold(label)
    exact = [power for power in powers if fold(power) == name or _OTHER_NAMES.get(name) == power]
    fitting = exact or [power for power in powers if name and fold(power).startswith(name)]
    return fitting[0] if len(fitting) == 1 else None


def near_miss(name: str, names: Mapping[str, str]) -> str | None:
    """Returns the known name that this one may be a slip for. Figures differ on purpose."""
    typed = fold(name)[:100]
    if typed in names:
        return None
    close = get_close_matches(typed, names, cutoff=_LIKENESS)
    figures = re.findall("[0-9]+", typed)
    return next((names[c] for c in close if re.findall("[0-9]+", c) == figures), None)


def title_case(text: str) -> str:
    """Turns `HOUSE OF HABSBURG` into `House of Habsburg`. Initials and mixed case stay."""
    words = text.split()
    if any(word != word.upper() and word not in _SMALL_WORDS for word in words):
        return " ".join(words)
    for n, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=False)):
        if n and word.lower() in _SMALL_WORDS and after:
            words[n] = word.lower()
        elif not (_STAYS_CAPITAL.fullmatch(word) or "-" in word or after.startswith("#")):
            words[n] = word.capitalize()
    return " ".join(words)
