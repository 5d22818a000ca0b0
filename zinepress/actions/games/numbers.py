"""Giving Miller numbers, and voiding them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import Workspace
from zinepress.desk.entry_edits import EntryEdits
from zinepress.desk.registry_edits import log_with
from zinepress.files.nodes import Collection, plain
from zinepress.model.entries import Start
from zinepress.model.fields import keys_in
from zinepress.model.issues import Issue
from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, Refusal, refusal, require_no_errors
from zinepress.model.registry import NUMBER_LOG_FILE, RECAT_FILE, VARIANTS_FILE, Given, Variant
from zinepress.model.sections import IssueRef
from zinepress.project import numbering_blockers
from zinepress.project.project import Project
from zinepress.register.numbering import NumberSupply

_CATALOGUE_FILES = (VARIANTS_FILE, RECAT_FILE)


class Assigned(NamedTuple):
    numbers: NumberRange
    variant: Variant
    issue: IssueRef

    @property
    def given(self) -> Given:
        return Given(number=self.numbers, issue=str(self.issue))


class AssignResult(NamedTuple):
    assigned: list[Assigned]
    problems: list[Problem]


def assign(workspace: Workspace) -> AssignResult:
    assigned: list[Assigned] = []
    problems: list[Problem] = []
    with workspace.editing("Number the new starts") as edit:
        project = edit.project
        supply = number_supply(project)
        for issue in project.desk.issues:
            if issue.released is None and unnumbered(issue):
                manifest = EntryEdits(edit.read(issue.ref.manifest), issue.ref.manifest)
                for node, given in _take_all(project, supply, issue, manifest, problems):
                    manifest.replace(node, _numbered(node, given.numbers))
                    assigned.append(given)
                edit.write(issue.ref.manifest, manifest.encode())
        log_numbers(edit, [one.given for one in assigned])
    if not problems:
        problems += numbering_blockers.unseen_start_warnings(project)
    return AssignResult(assigned, list(dict.fromkeys(problems)))


def unnumbered(issue: Issue) -> list[Start]:
    return [s for s in issue.entries() if isinstance(s, Start) and s.number is None]


def _numbered(start: Collection, numbers: NumberRange) -> dict[str, object]:
    """The number goes below the first key, so that the line with the dash stays as typed."""
    keys = list(keys_in(plain(start)).items())
    at = 0 if start.flow else 1
    if not start.get("number"):
        keys.insert(at, ("number", ""))
    return {**dict(keys), "number": str(numbers)}


def _take_all(
    project: Project,
    supply: NumberSupply,
    issue: Issue,
    manifest: EntryEdits,
    problems: list[Problem],
) -> Iterator[tuple[Collection, Assigned]]:
    nodes = [node for node in manifest.entries("starts") if not keys_in(plain(node)).get("number")]
    for start in unnumbered(issue):
        node = next(node for node in nodes if node.line == start.place.line)
        nodes = [other for other in nodes if other is not node]
        faults = numbering_blockers.start_errors(project, issue, start, node)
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
        yield node, Assigned(numbers, variant, issue.ref)


def variant_named(project: Project, name: str, place: Place) -> Variant:
    catalogue = project.replayed.catalogue
    found = catalogue.meant(name)
    if len(found) == 1:
        return found[0]
    require_no_errors(problem for problem in project.errors if problem.file in _CATALOGUE_FILES)
    if found or name in catalogue.recat:
        row = catalogue.recat.get(name)
        choices = (row.new or row.covers or [row.name]) if row else [v.designator for v in found]
        remedy = f"Say which catalogue number is meant: {', '.join(choices)}."
    else:
        remedy = catalogue.suggestion(name) if name else Phrase("Add {variant}.")
    subject = f"the variant {name}" if name else "the variant"
    message = f"No number can be given until {subject} is known. " + remedy
    raise refusal("unknown-designator", message, place)


def void(workspace: Workspace, numbers: NumberRange, *, reason: str = "") -> None:
    """Takes numbers that no issue prints out of use."""
    reason = " ".join(reason.split()) or "never played"
    with workspace.editing(f"Void {numbers}") as edit:
        project = edit.project
        require_no_errors(numbering_blockers.hiding_errors(project))
        games = {game.id: game for game in project.replayed.register.games()}
        logged = {n.id: n for g in project.desk.registry.given for n in g.number.numbers()}
        for number in numbers.numbers():
            if number.id in games:
                issues = [mention.issue for mention in games[number.id].mentions]
                raise refusal("number-in-use", _in_use(number, issues))
            if number.id not in logged:
                message = f"{number.id} was never given here. Check the number."
                raise refusal("unknown-game", message)
        voided = numbers._replace(first=logged[numbers.first.id])
        log_numbers(edit, [Given(number=voided, void=reason)])


def _in_use(number: MillerNumber, issues: list[IssueRef]) -> str:
    if not issues:
        return f"{number.id} is void already."
    return Phrase(
        "{} prints {}. If that is a draft, take the entry out first. If it is released, {} in a "
        "correction in the next issue."
    ).format(issues[0], number.id, do("set", "void", "true"))


def number_supply(project: Project) -> NumberSupply:
    """Refuses unless it is certain which numbers are taken."""
    require_no_errors(dict.fromkeys(numbering_blockers.numbering_errors(project)))
    registry = project.desk.registry
    games = {game.number: game for game in project.replayed.register.games() if game.number}
    imported = {issue.ref for issue in project.desk.issues if issue.is_imported}
    inherited = [n for n, g in games.items() if any(m.issue in imported for m in g.mentions)]
    logged = [n for given in registry.given for n in given.number.numbers()]
    entries = (e for issue in project.desk.issues if not issue.is_imported for e in issue.entries())
    started = [entry.number.first for entry in entries if isinstance(entry, Start) and entry.number]
    return NumberSupply(registry.numbering, [*games, *logged], inherited, [*started, *logged])


def log_numbers(edit: Edit, added: Sequence[Given]) -> None:
    if added:
        edit.write(NUMBER_LOG_FILE, log_with(edit.read(NUMBER_LOG_FILE, missing=b""), added))
