"""Leaving out the problems that only follow from another, and go when that one is mended."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from zinepress.model.desk import Desk
from zinepress.model.problems import Problem
from zinepress.model.registry import NUMBERING_FILE, PEOPLE_FILE, RECAT_FILE, VARIANTS_FILE

_OF_THE_CATALOGUE = ("unknown-designator", "variant-unknown", "variant-differs", "season-outside")
_OF_SHARED_FILES = {
    VARIANTS_FILE: _OF_THE_CATALOGUE,
    RECAT_FILE: _OF_THE_CATALOGUE,
    PEOPLE_FILE: ("near-name",),
    NUMBERING_FILE: ("letter-jump",),
}
_OF_AN_EARLIER_ISSUE = ("unknown-game", "not-running", "letter-jump")


def without_follow_on_errors(problems: Sequence[Problem], desk: Desk) -> Iterator[Problem]:
    """Yields the problems that do not merely follow from another.

    Whatever a follow-on error would block, its cause blocks too.
    """
    everywhere = {code for file in desk.unread for code in _OF_SHARED_FILES.get(file, ())}
    manifests = [issue.ref.manifest for issue in desk.issues]
    first = next((n for n, file in enumerate(manifests) if file in desk.unread), len(manifests))
    later = set(manifests[first:])
    faulty = {problem.file for problem in desk.problems if problem.is_error}
    # Told that these were lost, the editor might void the number of a live game.
    hidden = set()
    for given in desk.registry.given:
        file = f"issues/{given.issue}.yaml"
        is_unread = file in desk.unread or file not in desk.texts
        if file in faulty and (is_unread or str(given.number) in desk.texts[file]):
            hidden.add((given.place.file, given.place.line))
    for problem in _with_each_power_once(problems, desk):
        if not (
            problem.code in everywhere
            or (problem.code in _OF_AN_EARLIER_ISSUE and problem.file in later)
            or (problem.code == "number-lost" and (problem.file, problem.line) in hidden)
        ):
            yield problem


def _with_each_power_once(problems: Sequence[Problem], desk: Desk) -> Iterator[Problem]:
    """Yields the problems, with each unknown power of the imported issues only once.

    A history calls a power by the same name in every game, and one line mends them all.
    """
    imported = {issue.ref.manifest for issue in desk.issues if issue.is_imported}
    alike: dict[str, list[Problem]] = defaultdict(list)
    for problem in problems:
        if problem.code == "unknown-power" and problem.file in imported:
            alike[problem.message].append(problem)
        else:
            yield problem
    for first, *others in alike.values():
        count = f"{len(others) + 1} imported entries have this name. " if others else ""
        yield first._replace(message=count + first.message)
