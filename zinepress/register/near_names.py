"""Names that may belong to one person. We suggest; only the editor merges.

Two near names have the same surname, the same letters run together, or the same given name and a
piece of the surname. A name is compared with all earlier ones that share so much with it, so no
pair is missed.
"""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from zinepress.model.names import parts
from zinepress.model.phrases import Phrase, Remedy, do
from zinepress.model.problems import Problem, warning
from zinepress.register.people import People

_MOST_IN_A_MESSAGE = 5
_SHORTEST_WITH_A_SLIP = 3
_LONG_SURNAME = 7
_SLIPS_IN_A_LONG_SURNAME = 2
_PIECE_STARTS, _PIECE_LENGTH = (0, 4, 8), 3
_DIGIT = re.compile("[0-9]")
_FAMILIAR = """
    albert:bert alexander:sandy andrew:andy,drew anthony:tony catherine:cathy,kate,kathy
    charles:charlie,chuck daniel:danny david:dave,davey edward:eddie,ned,ted elizabeth:beth,liz
    eugene:gene francis:frank gerald:jerry henry:hank,harry james:jamie,jim,jimmy john:jack,johnny
    joseph:joe katherine:kathy kathleen:kathy kenneth:kenny lawrence:larry margaret:maggie,peggy
    michael:mick,mike nicholas:nick randall:randy randolph:randy richard:dick,rick robert:bob,bobby
    stephen:steve,steven susan:sue terence:terry theodore:ted thomas:tom,tommy william:bill,billy
"""
_FORMAL = {
    short: formal
    for formal, _, shorts in (entry.partition(":") for entry in _FAMILIAR.split())
    for short in shorts.split(",")
}


class Name(NamedTuple):
    person: str
    given: str
    """The first given name, in its formal form."""
    middle: str
    surname: str
    suffix: str
    run_together: str
    """The name with no spaces, hyphens or suffix."""

    @classmethod
    def of(cls, person: str, spelling: str) -> "Name":
        before, comma, after = spelling.partition(",")
        if comma and len(after.strip()) > 3 and " " not in before:
            spelling = f"{after} {before}"
        given_names, surname, suffix = parts(spelling)
        first, *middle = given_names or [""]
        given = _FORMAL.get(first, first)
        run_together = "".join([given, *middle, surname]).replace("-", "")
        return cls(person, given, " ".join(middle), surname, suffix, run_together)


def are_near(a: Name, b: Name) -> bool:
    if a.suffix and b.suffix and a.suffix != b.suffix:
        return False
    if a.middle and b.middle and a.middle[0] != b.middle[0]:
        return False
    if a.run_together == b.run_together:
        return True
    if a.surname == b.surname:
        shorter, longer = sorted((a.given, b.given), key=len)
        is_short_for = longer.startswith(shorter) and not _DIGIT.search(longer)
        return is_short_for or _is_slip(a.given, b.given, 1)
    if not a.given or a.given != b.given:
        return False
    are_long = min(len(a.surname), len(b.surname)) >= _LONG_SURNAME
    return _is_slip(a.surname, b.surname, _SLIPS_IN_A_LONG_SURNAME if are_long else 1)


def _is_slip(one: str, other: str, most_slips: int) -> bool:
    """Returns whether a few letters added, dropped, changed or swapped make one word the other."""
    # Digits tell names apart on purpose.
    if _DIGIT.search(one + other) or max(len(one), len(other)) < _SHORTEST_WITH_A_SLIP:
        return False
    return OSA.distance(one, other) <= most_slips


def _pieces(surname: str) -> set[str]:
    """Returns three pieces of a surname, of which two slips must leave one whole.

    A letter lies between them, so that no swap touches two. A surname that is too short for that
    has only the empty piece, which every surname holds.
    """
    pieces = [surname[start : start + _PIECE_LENGTH] for start in _PIECE_STARTS]
    return set(pieces) if len(pieces[-1]) == _PIECE_LENGTH else {""}


def _possible_pieces(surname: str) -> set[str]:
    """Returns all that may be a piece of a surname two slips away, which can shift its letters."""
    starts = range(_PIECE_STARTS[-1] + _SLIPS_IN_A_LONG_SURNAME + 1)
    return {"", *(surname[start : start + _PIECE_LENGTH] for start in starts)}


class EarlierNames:
    """The names met so far, filed by what a near one would share with them."""

    def __init__(self) -> None:
        self._by_surname: dict[str, list[Name]] = defaultdict(list)
        self._by_letters: dict[str, list[Name]] = defaultdict(list)
        self._surnames_by_given_and_piece: dict[tuple[str, str], list[str]] = defaultdict(list)

    def add(self, name: Name) -> None:
        self._by_surname[name.surname].append(name)
        self._by_letters[name.run_together].append(name)
        if not _DIGIT.search(name.surname):
            for piece in _pieces(name.surname):
                self._surnames_by_given_and_piece[name.given, piece].append(name.surname)

    def near(self, name: Name) -> list[Name]:
        filed: list[str] = []
        for piece in _possible_pieces(name.surname):
            filed += self._surnames_by_given_and_piece.get((name.given, piece), ())
        like_surnames = process.extract(
            name.surname,
            filed,
            scorer=OSA.distance,
            score_cutoff=_SLIPS_IN_A_LONG_SURNAME,
            limit=None,
        )
        surnames = {name.surname, *(surname for surname, _, _ in like_surnames)}
        candidates = [other for surname in surnames for other in self._by_surname[surname]]
        candidates += self._by_letters[name.run_together]
        return [other for other in candidates if are_near(name, other)]


def near_pairs(people: People) -> Iterator[tuple[str, list[str]]]:
    order = {person: n for n, person in enumerate(people.names())}
    earlier = EarlierNames()
    for person in order:
        names = [Name.of(person, spelling) for spelling in people.spellings(person)]
        near = {other.person for name in names for other in earlier.near(name)}
        others = [other for other in near if not people.are_distinct(person, other)]
        if others:
            yield person, sorted(others, key=order.__getitem__)
        for name in names:
            earlier.add(name)


def alternatives(names: Sequence[str]) -> str:
    shown, rest = names[:_MOST_IN_A_MESSAGE], names[_MOST_IN_A_MESSAGE:]
    return " or ".join([*shown, f"{len(rest)} more"] if rest else shown)


def _command(names: list[str], flag: str) -> Remedy:
    """Returns the command that settles some names, quoted for any shell where that can be done."""
    quoted = (shlex.quote(name) if re.search(r'["$`!\\]', name) else f'"{name}"' for name in names)
    return do("people", *quoted, flag)


def near_name_warning(people: People, person: str, others: Sequence[str]) -> Problem:
    place = people.first_met.get(person) or people.listed[person].place
    # The name met first is offered as the one to print.
    join = _command([others[0], person], "--same")
    separate = _command([person, *others[:_MOST_IN_A_MESSAGE]], "--different")
    message = Phrase(
        "{} may be {}, and is rated apart until you say. If it is a slip, mend it here. If he is "
        "{}, {} ; if he is someone else, {}"
    ).format(person, alternatives(others), others[0], join, separate)
    return warning("near-name", place, message, person)


def near_name_warnings(people: People) -> list[Problem]:
    return [near_name_warning(people, person, others) for person, others in near_pairs(people)]
