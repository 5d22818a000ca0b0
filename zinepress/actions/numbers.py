"""Giving Miller numbers, and voiding them.

A number goes into two files, the log and a manifest, and a crash may come between. So it is
logged as pending, then written to the manifest, then confirmed, and only then told to anyone.
The next command confirms a pending number that reached its manifest, and drops any other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from zinepress.actions.workspace import Workspace
from zinepress.desk.appending import Manifest
from zinepress.desk.folder import Folder
from zinepress.desk.number_log import NumberLog
from zinepress.desk.writing import locked, within, write_atomically
from zinepress.model.entries import Start
from zinepress.model.issues import Issue
from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.problems import Place, Problem, Refusal, refusal
from zinepress.model.registry import RECAT_FILE, VARIANTS_FILE, Given, Variant
from zinepress.model.sections import IssueRef
from zinepress.project import numbering_blockers
from zinepress.project.project import Project
from zinepress.register.numbering import NumberSupply

_CATALOGUE_FILES = (VARIANTS_FILE, RECAT_FILE)


class Assigned(NamedTuple):
    """The numbers given to one start, its variant, and the issue that records it."""

    numbers: NumberRange
    variant: Variant
    issue: IssueRef


class AssignResult(NamedTuple):
    """The starts that were numbered, and the problems of those that could not be."""

    assigned: list[Assigned]
    problems: list[Problem]


def assign(workspace: Workspace) -> AssignResult:
    """Gives the next numbers to the drafts' starts that have none."""
    folder = workspace.folder
    assigned: list[Assigned] = []
    problems: list[Problem] = []
    with numbering(workspace) as (project, supply, log):
        manifests = []
        for issue in project.desk.issues:
            if issue.released is None and _unnumbered(issue):
                manifest = Manifest(folder.read(issue.ref.manifest), issue.ref.manifest)
                given = dict(_take_all(project, supply, issue, manifest, problems))
                # From the bottom up, so that the lines above stay where they were.
                for line, nth in sorted(given, reverse=True):
                    start = [s for s in manifest.unnumbered_starts() if s.line == line][nth]
                    manifest.number_start(start, given[line, nth].numbers)
                assigned += given.values()
                if given:
                    manifests.append(manifest)
        save_numbers(workspace, log, assigned, manifests)
    if not problems:
        problems += numbering_blockers.unseen_start_warnings(project)
    return AssignResult(assigned, list(dict.fromkeys(problems)))


def _unnumbered(issue: Issue) -> list[Start]:
    return [s for s in issue.entries() if isinstance(s, Start) and s.number is None]


def _take_all(
    project: Project,
    supply: NumberSupply,
    issue: Issue,
    manifest: Manifest,
    problems: list[Problem],
) -> Iterator[tuple[tuple[int, int], Assigned]]:
    """Yields each start's numbers, by its line and its place among the starts on that line."""
    on_line: dict[int, int] = defaultdict(int)
    nodes = {node.line: node for node in manifest.unnumbered_starts()}
    for start in _unnumbered(issue):
        place = start.place.line, on_line[start.place.line]
        on_line[start.place.line] += 1
        node = nodes.get(start.place.line)
        faults = numbering_blockers.start_errors(project, issue, start, node) if node else []
        if faults:
            problems += faults
            continue
        try:
            variant = variant_named(project, start.variant or "", start.place.at("variant"))
            year = start.year or issue.date.year
            numbers = supply.take(year, variant.designator, start.game_count, start.place)
        except Refusal as refused:
            problems += refused.problems
            continue
        yield place, Assigned(numbers, variant, issue.ref)


def variant_named(project: Project, name: str, place: Place) -> Variant:
    """Returns the one variant that a name or a designator means, or refuses."""
    catalogue = project.replayed.catalogue
    found = catalogue.meant(name)
    if len(found) == 1:
        return found[0]
    faults = [problem for problem in project.errors if problem.file in _CATALOGUE_FILES]
    if faults:
        raise Refusal(*faults)
    if found or name in catalogue.recat:
        row = catalogue.recat.get(name)
        choices = (row.new or row.covers or [row.name]) if row else [v.designator for v in found]
        remedy = f"Say which catalogue number is meant: {', '.join(choices)}."
    else:
        remedy = catalogue.suggestion(name) if name else "Add variant:."
    subject = f"the variant {name}" if name else "the variant"
    message = f"No number can be given until {subject} is known. {remedy}"
    raise refusal("unknown-designator", message, place)


class VoidRequest(NamedTuple):
    """The numbers to take out of use, and why."""

    numbers: NumberRange
    reason: str = ""


def void(workspace: Workspace, request: VoidRequest) -> None:
    """Takes numbers that no issue prints out of use."""
    folder, numbers = workspace.folder, request.numbers
    reason = " ".join(request.reason.split()) or "never played"
    with locked(folder.root):
        project = workspace.read()
        faults = list(numbering_blockers.hiding_errors(project))
        if faults:
            raise Refusal(*faults)
        games = {game.id: game for game in project.replayed.register.games()}
        logged = {n.id: n for g in project.desk.registry.given for n in g.number.numbers()}
        for number in numbers.numbers():
            if number.id in games:
                issues = [mention.issue for mention in games[number.id].mentions]
                raise refusal("number-in-use", _in_use(number, issues))
            if number.id not in logged:
                raise refusal(
                    "unknown-game", f"{number.id} was never given here. Check the number."
                )
        log = _settled_log(folder, project)
        log.save([Given(number=numbers._replace(first=logged[numbers.first.id]), void=reason)])


def _in_use(number: MillerNumber, issues: list[IssueRef]) -> str:
    if not issues:
        return f"{number.id} is void already."
    return (
        f"{issues[0]} prints {number.id}. If that is a draft, take the entry out first. "
        "If it is released, add a correction with void: true to the next issue."
    )


@contextmanager
def numbering(workspace: Workspace) -> Iterator[tuple[Project, NumberSupply, NumberLog]]:
    """Locks the desk for giving numbers. Refuses unless it is certain which are taken."""
    folder = workspace.folder
    with locked(folder.root):
        project = workspace.read()
        registry = project.desk.registry
        games = {game.number: game for game in project.replayed.register.games() if game.number}
        imported = {issue.ref for issue in project.desk.issues if issue.is_imported}
        inherited = [n for n, g in games.items() if any(m.issue in imported for m in g.mentions)]
        used = list(games)
        used += (n for given in registry.given if not given.pending for n in given.number.numbers())
        faults = list(dict.fromkeys(numbering_blockers.numbering_errors(project)))
        if faults:
            raise Refusal(*faults)
        supply = NumberSupply(registry.numbering, used, inherited)
        yield project, supply, _settled_log(folder, project)


def _settled_log(folder: Folder, project: Project) -> NumberLog:
    started = {game.id for game in project.replayed.register.games()}
    pending = [given for given in project.desk.registry.given if given.pending]
    return NumberLog(folder, pending, [g for g in pending if g.number.first.id in started])


def save_numbers(
    workspace: Workspace,
    log: NumberLog,
    assigned: Sequence[Assigned],
    manifests: Iterable[Manifest],
) -> None:
    """Logs numbers as pending, writes the manifests that have them, and then confirms them."""
    root = workspace.folder.root
    paths = [(within(root, manifest.file), manifest.encode()) for manifest in manifests]
    log.save([Given(number=a.numbers, issue=str(a.issue), pending=True) for a in assigned])
    for path, data in paths:
        write_atomically(path, data)
    log.save([Given(number=a.numbers, issue=str(a.issue)) for a in assigned])
