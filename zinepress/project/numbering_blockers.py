"""Which of a desk's mistakes could make a Miller number a wrong one. No other stops it."""

import re
from collections.abc import Iterator

from zinepress.files.nodes import Collection, plain
from zinepress.model.entries import Start
from zinepress.model.issues import Issue
from zinepress.model.numbers import MillerNumber
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, error
from zinepress.model.registry import NUMBER_LOG_FILE, NUMBERING_FILE
from zinepress.project.project import Project

_NUMBERING_CODES = (
    *("bad-number", "started-twice", "finished-twice"),
    *("number-lost", "number-void", "missing-manifest", "sync-copy"),
)
_NUMBERING_FILES = (NUMBERING_FILE, NUMBER_LOG_FILE)
_UNREAD_FILES = {"stray-file": ("issues/", "registry/"), "sync-copy": ("registry/",)}
"""For each warning of a file that is not read, the folders where it may hold a number."""
_LAYOUT_CODES = ("unknown-key", "repeated-key", "two-kinds", "wrong-shape")
_DECIDING_KEYS = ("number", "variant", "year", "games", "nicknames")
_TYPED_NUMBER = re.compile(r"""\w"?: *["']?([0-9]{4} ?[A-Z]{1,4})(?:[a-z]{1,2}[0-9]*)?\b""")


def numbering_errors(project: Project) -> Iterator[Problem]:
    """Yields the mistakes that leave doubt about which numbers are taken."""
    for problem in project.problems:
        if problem.file.startswith(_UNREAD_FILES.get(problem.code, ())):
            yield problem._replace(severity="error")
        elif problem.is_error and (
            problem.code in _NUMBERING_CODES or problem.file in _NUMBERING_FILES
        ):
            yield problem
    yield from hiding_errors(project)


def hiding_errors(project: Project) -> Iterator[Problem]:
    """Yields the mistakes, such as a misspelt key, that may hide a number already given."""
    desk = project.desk
    manifests = {issue.ref.manifest for issue in desk.issues}
    unread = manifests & desk.unread
    yield from (problem for problem in project.errors if problem.file in unread)
    known = {game.id for game in project.replayed.register.games()}
    for file in sorted(manifests & {problem.file for problem in project.errors} - unread):
        for line, text in enumerate(desk.texts[file].split("\n"), 1):
            typed = (
                MillerNumber.parse(m).id for m in _TYPED_NUMBER.findall(text.partition(" #")[0])
            )
            hidden = next((name for name in typed if name not in known), None)
            if hidden:
                message = Phrase(
                    "A mistake hides {} from the register. Mend it first. To find it, {}"
                ).format(hidden, do("check"))
                yield error("number-hidden", Place(file, line), message)


def start_errors(project: Project, issue: Issue, start: Start, node: Collection) -> list[Problem]:
    """Returns the mistakes that put in doubt a start's year, variant or count of games."""
    keys = start.place.keys
    is_illegible = any(key in keys and not getattr(start, key) for key in _DECIDING_KEYS)
    typed = [plain(key) for key, _ in node.pairs()]
    # Two games that lack the dash between them, or several nicknames given as one.
    may_be_more = any(typed.count(key) > 1 for key in _DECIDING_KEYS) or isinstance(
        node.get("nickname"), Collection
    )
    date_line = None if start.year else issue.place.at("date").line

    def blocks_start(problem: Problem) -> bool:
        if problem.is_error and problem.line == date_line:
            return True
        is_doubt = problem.code in ("nicknames", "same-start") or (
            problem.is_error and (is_illegible or may_be_more)
        )
        return is_doubt and node.line <= problem.line <= node.last_line

    own = (problem for problem in project.problems if problem.file == start.place.file)
    return [problem._replace(severity="error") for problem in own if blocks_start(problem)]


def unseen_start_warnings(project: Project) -> Iterator[Problem]:
    """Yields a warning for each mistake in a draft's layout that may hide a start."""
    drafts = {issue.ref.manifest for issue in project.desk.issues if issue.released is None}
    for problem in project.errors:
        if problem.file in drafts and problem.code in _LAYOUT_CODES:
            message = Phrase("{} If this hides a start, mend it. To give the number, {}").format(
                problem.message, do("assign")
            )
            yield problem._replace(severity="warning", message=message)
