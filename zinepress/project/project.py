"""Read, check, replay and rate: all that is known of a desk."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from zinepress.desk.folder import Folder
from zinepress.files.fonts import glyph_warnings
from zinepress.issues.edition.withholding import released_as_gunboat
from zinepress.issues.sections.context import PublicDesk, public_desk
from zinepress.issues.sections.editions import Editions
from zinepress.issues.themes import Themes
from zinepress.issues.themes.checks import theme_warnings
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.problems import NOWHERE, Place, Problem, Refusal, refusal, suggest
from zinepress.model.sections import IssueRef, zine_file
from zinepress.project.computed_lists import compute_list, continued_reprints, double_count_problems
from zinepress.project.follow_on_errors import without_follow_on_errors
from zinepress.project.gate import Gate
from zinepress.project.loader import load
from zinepress.project.moved_lines import Moves, moved_lines
from zinepress.project.references import reference_problems, unprinted_key_problems
from zinepress.rating.computed_list import ComputedList
from zinepress.register import mismatches
from zinepress.register.public import PublicView
from zinepress.register.replay import replay

# These can be mended even after release.
_STILL_WORTH_SAYING = ("near-name", "letter-jump", "same-finish", "other-game")


def read_project(folder: Folder) -> "Project":
    return Project(folder, load(folder))


class Computed:
    """The register and the rating lists, which follow from the entries and never from prose."""

    def __init__(
        self, desk: Desk, also_secret: Iterable[str], all_issues: Sequence[IssueRef]
    ) -> None:
        self.desk = desk
        self.replayed = replay(
            desk.issues, desk.registry, continued_reprints(desk), released_as_gunboat
        )
        self.view = PublicView(self.replayed, also_secret)
        self.problems = list(self.replayed.problems)
        self.computed_lists: dict[str, ComputedList] = {}
        for name, settings in desk.lists.items():
            computed_list, problems = compute_list(settings, desk, self.view, all_issues)
            self.problems += problems
            if computed_list:
                self.computed_lists[name] = computed_list

    def moves_to(self, desk: Desk) -> Moves | None:
        """Returns where the entries' lines stand in another desk, if this holds for that too."""
        # An error's message may name a line, which would be out of date.
        is_sound = not any(problem.is_error for problem in self.problems)
        return moved_lines(self.desk, desk) if is_sound or self.desk.texts == desk.texts else None


class Project:
    def __init__(
        self,
        folder: Folder,
        desk: Desk,
        earlier: Iterable[Computed | None] = (),
        also_secret: Iterable[str] = (),
        all_issues: Sequence[IssueRef] = (),
    ) -> None:
        """Keeps what was computed `earlier` if the entries, registry and lists are the same.

        `also_secret` and `all_issues` tell of the whole desk, where `desk` is only a part of it.
        """
        self.folder = folder
        self.desk = desk
        self._all_issues = all_issues or [issue.ref for issue in desk.issues]
        for computed in filter(None, earlier):
            if (moves := computed.moves_to(desk)) is not None:
                break
        else:
            computed, moves = Computed(desk, also_secret, self._all_issues), {}
        self.computed, self._moves = computed, moves
        self.replayed, self.view = self.computed.replayed, self.computed.view
        self.computed_lists = self.computed.computed_lists
        self.themes = Themes(desk.templates)

    def of_only(self, issues: Iterable[Issue]) -> "Project":
        """Returns the project as if it had no other issues, still hiding whom those hide."""
        issues = tuple(issues)
        if len(issues) == len(self.desk.issues):
            return self
        part = replace(self.desk, issues=issues)
        return Project(self.folder, part, also_secret=self.view.secret, all_issues=self._all_issues)

    def computed_list(self, name: str, through: IssueRef | None = None) -> ComputedList:
        if name not in self.computed_lists:
            raise refusal(
                "unknown-list", f"There is no list {name}. {suggest(name, self.computed_lists)}"
            )
        too_early = self.computed_lists[name].why_not_begun(through)
        if too_early:
            raise refusal("before-reprint", too_early)
        return self.computed_lists[name]

    @cached_property
    def public_desk(self) -> PublicDesk:
        return public_desk(self.desk, self.view, self.computed_lists, self._page_words)

    def _page_words(self, file: str, place: Place) -> list[str]:
        from zinepress.files.media.finished_pages import page_words  # It loads the PDF libraries.

        return page_words(file, self.folder.read(file, place), place)

    @cached_property
    def editions(self) -> Editions:
        return Editions(self.public_desk, self.gate.edition)

    @cached_property
    def gate(self) -> Gate:
        return Gate(self.folder, self.desk, self.view, lambda issue: self.editions.of(issue))

    @cached_property
    def problems_and_leaks(self) -> list[Problem]:
        """With the gate's, which keep an issue from going out but block no other work."""
        leaks = _unwaived(dict.fromkeys(self.gate.problems(self.sound_issues)), self.desk)
        return sorted([*self.problems, *leaks], key=lambda p: (p.file, p.line))

    def problems_in(self, file: str) -> Iterator[Problem]:
        """Yields a file's problems, with those of the Markdown that it brings in."""
        for problem in self.problems_and_leaks:
            if file in (problem.file, self.desk.included.get(problem.file, NOWHERE).file):
                yield problem

    @cached_property
    def problems(self) -> list[Problem]:
        """Every mistake, less the warnings that are waived, by file and line."""
        found = without_follow_on_errors(list(dict.fromkeys(self._all_problems())), self.desk)
        return sorted(_unwaived(found, self.desk), key=lambda p: (p.file, p.line))

    def _all_problems(self) -> Iterator[Problem]:
        desk = self.desk
        yield from desk.problems
        for problem in self.computed.problems:
            yield problem._replace(line=self._moves.get((problem.file, problem.line), problem.line))
        yield from reference_problems(desk)
        for computed_list in self.computed_lists.values():
            yield from double_count_problems(computed_list, desk)
        yield from glyph_warnings(desk.texts)
        for zine in desk.zines.values():
            yield from self.themes.problems(zine)
            yield from theme_warnings(self.themes, zine.style)
        yield from unprinted_key_problems(desk, self.themes)
        for issue in desk.issues:
            if issue.style:
                yield from self.themes.problems(issue)
                yield from theme_warnings(self.themes, issue.style)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]

    def errors_through(self, ref: IssueRef | None) -> list[Problem]:
        """Returns the errors that block an issue: its own, earlier ones', and the whole desk's."""
        if ref is None:
            return self.errors
        last = [issue.ref for issue in self.desk.issues].index(self.desk.issue(ref).ref)
        own = self.desk.issues[last].ref.manifest
        return [p for p in self.errors if p.file == own or self._first_blocked(p) <= last]

    @cached_property
    def sound_issues(self) -> tuple[Issue, ...]:
        return self.desk.issues[: min(map(self._first_blocked, self.errors), default=None)]

    def require_sound(self, through: IssueRef | None = None) -> None:
        """Refuses if an error blocks an issue or, if none is named, if there is any error."""
        errors = self.errors_through(through)
        if errors:
            raise Refusal(*errors)

    def _first_blocked(self, problem: Problem) -> int:
        file = problem.file
        if problem.code == "reprint-games":
            released = (n for n, i in enumerate(self.desk.issues, 1) if i.released is not None)
            return max(released, default=0)
        if problem.code in mismatches.CODES:
            # Its entry has touched no game, so an issue that is in print need not wait for it.
            issues, own = self.desk.issues, self._first_issue_by_file.get(file, 0)
            if any(issue.released is not None for issue in issues[own:]):
                return max(n for n, issue in enumerate(issues) if issue.released is not None) + 1
        if problem.code == "number-lost":
            given = next(g for g in self.desk.registry.given if g.place.line == problem.line)
            return self._first_issue_by_file.get(
                f"issues/{given.issue}.yaml", len(self.desk.issues) - 1
            )
        return self._first_issue_by_file.get(self.desk.copies.get(file, file), 0)

    @cached_property
    def _first_issue_by_file(self) -> dict[str, int]:
        """For each file that belongs to issues, the first of them."""
        first: dict[str, int] = {}
        for n, issue in enumerate(self.desk.issues):
            for file in (
                *issue.sources,
                issue.ref.edition_file,
                zine_file(issue.ref.zine),
            ):
                first.setdefault(file, n)
        return first


def _unwaived(problems: Iterable[Problem], desk: Desk) -> Iterator[Problem]:
    waived: dict[tuple[str, str], list[range]] = defaultdict(list)
    for waiver in desk.waivers:
        waived[waiver.code, waiver.file].append(waiver.lines)
    # A released manifest can be neither mended nor given a waiver.
    frozen = {f for issue in desk.issues if issue.released is not None for f in issue.sources}
    for problem in problems:
        passes = any(problem.line in lines for lines in waived[problem.code, problem.file])
        too_late = problem.file in frozen and problem.code not in _STILL_WORTH_SAYING
        if problem.is_error or not (passes or too_late):
            yield problem
