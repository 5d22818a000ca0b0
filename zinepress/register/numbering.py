"""Which number comes next, and the checks that no number is lost or used twice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from zinepress.model.numbers import MillerNumber, NumberRange, serial_to_letters
from zinepress.model.phrases import AsTyped, Phrase, do
from zinepress.model.problems import NOWHERE, Place, Problem, error, refusal, warning
from zinepress.model.registry import Numbering, Registry
from zinepress.register.games import UNKNOWN_VARIANT, Game
from zinepress.register.replay_state import ReplayState

LONGEST_PLAIN_JUMP = 12


class NumberSupply:
    """Hands out each year's numbers after the highest one outside the reserved blocks."""

    def __init__(
        self,
        numbering: Numbering,
        used: Iterable[MillerNumber],
        inherited: Iterable[MillerNumber],
        own: Iterable[MillerNumber],
    ) -> None:
        """Of the used numbers, `inherited` came from a history, and `own` were given here."""
        self._numbering = numbering
        self._inherited_years = {number.year for number in inherited}
        self._own_years = {number.year for number in own}
        self._highest = defaultdict(int, numbering.issued_before)
        for year, serial, _ in used:
            if not numbering.is_reserved(year, serial):
                self._highest[year] = max(self._highest[year], serial)

    def follow(self, year: int, serial: int) -> None:
        """Takes the editor's word for the last number that a year had before this desk."""
        issued_before = {**self._numbering.issued_before, year: serial}
        self._numbering = replace(self._numbering, issued_before=issued_before)
        self._highest[year] = max(self._highest[year], serial)

    def _is_last_known(self, year: int) -> bool:
        """Whether it is known where a year stopped, if it ended before this desk took over."""
        stated, inherited = self._numbering.issued_before, self._inherited_years
        if year <= max(stated, default=0):
            return year in stated
        taken_over = min(self._own_years - stated.keys(), default=0)
        return year in inherited or (year > max(inherited, default=0) and year >= taken_over)

    def take(
        self, year: int, designator: str, games: int = 1, place: Place = NOWHERE
    ) -> NumberRange:
        """Returns the next numbers of a year, and counts them as used.

        A round robin's numbers run unbroken, so they all go after a block in their way.
        """
        if not self._is_last_known(year):
            message = Phrase(
                "The numbers of {} were given before this desk, so the next is not known. Say "
                "which was that year's last, or none, in {registry/numbers.yaml} under "
                "{issued_before}{}."
            ).format(year, AsTyped(", or with start --last"))
            raise refusal("last-number-unknown", message, place)
        first = self._highest[year] + 1
        for block in sorted(self._numbering.reserved, key=lambda block: block.first):
            in_the_way = block.first.serial < first + games and block.last.serial >= first
            if block.first.year == year and in_the_way:
                first = block.last.serial + 1
        self._highest[year] = first + games - 1
        return NumberRange(MillerNumber(year, first, designator), games)


def voided_games(registry: Registry, state: ReplayState) -> tuple[Game, ...]:
    variants = state.catalogue.variants
    return tuple(
        Game(key=n.id, number=n, variant=variants.get(n.designator, UNKNOWN_VARIANT), void=True)
        for given in registry.given
        if given.void
        for n in given.number.numbers()
    )


def numbering_problems(
    registry: Registry, games: list[Game], state: ReplayState
) -> Iterator[Problem]:
    yield from _log_problems(registry, state)
    yield from _jumps(registry.numbering, games, state)


def _log_problems(registry: Registry, state: ReplayState) -> Iterator[Problem]:
    void = {n.id: given for given in registry.given if given.void for n in given.number.numbers()}
    for name, given in void.items():
        place = state.started.get(name) or state.finished.get(name)
        if place:
            message = f"{name} was voided ({given.void}) and is never used again. Take it out."
            yield error("number-void", place, message)
    for given in registry.given:
        lost = [n for n in given.number.numbers() if n.id not in void and not state.find(n.id)]
        if lost and not given.pending:
            numbers = given.number if len(lost) == given.number.games else lost[0]
            message = Phrase(
                "{} was given in {}, but no issue starts it. Put its start back; or, if it will "
                "never be played, {}"
            ).format(numbers, given.issue, do("void", numbers, '"REASON"'))
            yield error("number-lost", given.place, message, str(numbers))


def _jumps(numbering: Numbering, games: list[Game], state: ReplayState) -> Iterator[Problem]:
    numbers = {game.number[:2] for game in games if game.number}
    known = [n for n in numbers if not numbering.is_reserved(*n)]
    known += numbering.issued_before.items()
    for (year, before), (same_year, serial) in pairwise(sorted(known)):
        if year != same_year or serial - before <= LONGEST_PLAIN_JUMP:
            continue
        if serial <= numbering.issued_before.get(year, 0):
            continue
        skipped = sum(not numbering.is_reserved(year, n) for n in range(before + 1, serial))
        name = MillerNumber(year, serial).id
        if skipped >= LONGEST_PLAIN_JUMP and name in state.started:
            message = Phrase(
                "{} skips {} numbers after {}{}, and the next would follow it. Mend it, or "
                "reserve its block in {registry/numbers.yaml}."
            ).format(name, skipped, year, serial_to_letters(before))
            yield warning("letter-jump", state.started[name], message)
