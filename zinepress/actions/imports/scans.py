"""A box of scans as back issues. They are copied in, read and released, each step only once."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import file_digest
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from zinepress.actions.editing.edited_file import file_to_edit
from zinepress.actions.press.releases import store_editions
from zinepress.actions.press.scan_reading import read_scans, unread_scans
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import Workspace, plan_version, require_confirmed
from zinepress.desk.folder import LARGEST_FILE, digest
from zinepress.desk.renames import why_unusable
from zinepress.files.amending import amended
from zinepress.files.encoding import decode
from zinepress.files.media import rasters
from zinepress.files.media.faults import naming
from zinepress.files.media.pdf_pages import page_count
from zinepress.files.nodes import compose, plain
from zinepress.files.spellings import on_disk
from zinepress.importers.scan_names import number_and_date
from zinepress.issues.edition.words import counted
from zinepress.model.dates import parse_cover_date
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue, natural_key
from zinepress.model.phrases import Phrase
from zinepress.model.problems import NOWHERE, Problem, Refusal, error, refusal, require_no_errors
from zinepress.model.sections import IssueRef
from zinepress.project.project import Project
from zinepress.project.references import stray_pdfs

SUFFIXES = (".pdf", ".tif", ".tiff")
_BYTES_AN_EDIT = 200_000_000
_MADE_FROM = "# Its scan came from the file whose digest is "
_NO_NUMBER = "Give it the issue's number."


class Scan(NamedTuple):
    name: str
    number: str
    date: str
    state: str = "new"
    """Or `joins` a draft that has only its games; `here` already; a `draft`; or `left out`."""
    fault: str = ""
    digest: str = ""

    @property
    def is_to_come(self) -> bool:
        return self.state in ("new", "joins")


class ScansPlan(NamedTuple):
    scans: list[Scan]
    passed_over: list[str]
    """The files that are no scans."""
    unread: int
    """How many of the zine's scans have their words still to be read."""

    @property
    def version(self) -> str:
        """Of the files alone, for their numbers and dates are confirmed by being typed."""
        return plan_version(sorted((scan.name, scan.digest) for scan in self.scans))

    @property
    def faults(self) -> list[Problem]:
        at_fault = (scan for scan in self.scans if scan.fault)
        return [error("bad-scan", NOWHERE, f"{s.name}: {s.fault}", s.name) for s in at_fault]


class ScansResult(NamedTuple):
    added: list[IssueRef]
    read: list[IssueRef]
    released: list[IssueRef]
    problems: list[Problem]

    @property
    def summary(self) -> str:
        counts = {"Added": self.added, "Read the words of": self.read, "Released": self.released}
        said = (f"{verb} {counted(len(refs), 'issue')}." for verb, refs in counts.items() if refs)
        return " ".join(said) or "There was nothing new."


def files_in(folder: Path) -> dict[str, Path]:
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path for name, path in found.items() if path.is_file()}


def plan_scans(
    workspace: Workspace,
    zine: str,
    box: Mapping[str, Path],
    typed: Mapping[str, tuple[str, str] | None] = {},
    usual_date: str = "",
) -> ScansPlan:
    """`typed` has the number and date of a file in `box`, or None to leave it out.

    The PDFs left in the zine's folder are taken too, and so are its scans that are still drafts.
    """
    project = workspace.read()
    desk, title = project.desk, project.desk.zine(zine).title
    issues = {i.ref.number.casefold(): i for i in desk.issues if i.ref.zine == zine}
    here = {digest: issue for issue in issues.values() for digest in _digests(desk, issue)}
    box, planned, first_of = _with_strays(project, zine, box), [], dict[str, str]()
    names = sorted((n for n in box if n.lower().endswith(SUFFIXES)), key=natural_key)
    for name in workspace.progress(names, "Looking at the files"):
        with box[name].open("rb") as stream:
            digest = file_digest(stream, "sha256").hexdigest()[:32]
        number, date = typed.get(name) or number_and_date(name, title)
        scan = Scan(name, number.strip(), date.strip() or usual_date, digest=digest)
        if digest in here:
            issue = here[digest]
            scan = Scan(name, issue.ref.number, str(issue.date), "here", digest=digest)
        elif typed.get(name, True) is None or first_of.setdefault(digest, name) != name:
            scan = scan._replace(state="left out")
        elif box[name].stat().st_size > LARGEST_FILE:
            scan = scan._replace(fault=f"It is over {LARGEST_FILE // 10**6} MB. Make it smaller.")
        else:
            scan = _placed(scan, zine, issues.get(scan.number.casefold()))
        planned.append(scan)
    claims = Counter(scan.number.casefold() for scan in planned if scan.is_to_come)
    for n, scan in enumerate(planned):
        if scan.is_to_come and scan.number and claims[scan.number.casefold()] > 1:
            planned[n] = scan._replace(fault="Another file has this number. Change one.")
    drafts = {i.ref.number: i for i in _drafts(desk, zine)}
    planned = [scan for scan in planned if scan.state != "here" or scan.number not in drafts]
    planned += (Scan(i.scan, number, str(i.date), "draft") for number, i in drafts.items())
    planned.sort(key=lambda scan: natural_key(scan.number))
    return ScansPlan(planned, sorted(box.keys() - names), len(_unread(project, zine)))


def _with_strays(project: Project, zine: str, box: Mapping[str, Path]) -> dict[str, Path]:
    root, given = project.folder.root, {path.resolve() for path in box.values()}
    strays = (on_disk(root, file) for file in stray_pdfs(project.desk, zine))
    shown = {name: path for name, path in box.items() if "/." not in f"/{name}"}
    return {path.name: path for path in strays if path not in given} | shown


def _digests(desk: Desk, issue: Issue) -> list[str]:
    """A scan is known again though it was a TIFF, or an address has since been covered in it."""
    made_from = re.findall(rf"{_MADE_FROM}(\w+)", desk.texts.get(issue.ref.manifest, ""))
    return [*made_from, issue.sources[issue.scan]] if issue.scan in issue.sources else []


def _placed(scan: Scan, zine: str, there: Issue | None) -> Scan:
    fault = why_unusable(f"{zine}/{scan.number}") if scan.number else _NO_NUMBER
    try:
        date = parse_cover_date(scan.date) if scan.date else None
    except ValueError as why:
        return scan._replace(fault=str(why))
    if there and there.imported and there.released is None and not there.scan:
        if not date or date.year == there.date.year:
            return scan._replace(number=there.ref.number, date=str(there.date), state="joins")
        fault = f"The desk has this issue as of {there.date}. Mend the number or the date."
    elif there:
        fault = (
            f"The desk has another issue {there.ref.number}. Change the number, or leave this out."
        )
    elif not date:
        fault = f"{fault} Give it a date. The year will do.".strip()
    return scan._replace(date=str(date or ""), fault=fault)


def _drafts(desk: Desk, zine: str) -> list[Issue]:
    """One that has games too is released by itself, for its figures want looking over."""
    drafts = (i for i in desk.issues if i.ref.zine == zine and i.released is None)
    return [issue for issue in drafts if issue.scan and not issue.sections]


def _unread(project: Project, zine: str) -> list[Issue]:
    return unread_scans(project.folder, (i for i in project.desk.issues if i.ref.zine == zine))


def import_scans(
    workspace: Workspace,
    zine: str,
    box: Mapping[str, Path],
    plan: ScansPlan,
    *,
    as_drafts: bool = False,
) -> ScansResult:
    """Carries out a plan. If it is stopped, the same request goes on from there."""
    require_no_errors(plan.faults)
    box = _with_strays(workspace.read(), zine, box)
    coming = [scan for scan in plan.scans if scan.is_to_come]
    problems: list[Problem] = []
    added = _copy_in(workspace, zine, box, coming, problems)
    read = read_scans(workspace, _unread(workspace.read(), zine), problems)
    drafts = []
    try:
        with workspace.editing(f"Release the scans of {zine}") as edit:
            if not as_drafts and (drafts := _drafts(edit.project.desk, zine)):
                edit.project.require_sound(drafts[-1].ref)
                require_no_errors(p for one in drafts for p in edit.project.gate.errors_of(one))
                store_editions(workspace, edit, drafts)
    except Refusal as refused:
        message = "The scans stay drafts. Mend what follows, and bring in scans again."
        problems += error("not-released", NOWHERE, message), *refused.problems
        drafts = []
    return ScansResult(added, read, [issue.ref for issue in drafts], problems)


def _copy_in(
    workspace: Workspace,
    zine: str,
    box: Mapping[str, Path],
    coming: Sequence[Scan],
    problems: list[Problem],
) -> list[IssueRef]:
    """An edit is held in memory, so a large box takes several."""
    added, ready = [], dict[Scan, bytes]()
    for scan in workspace.progress(coming, "Copying the scans"):
        try:
            ready[scan] = _as_pdf(scan, box[scan.name])
        except Refusal as refused:
            problems += refused.problems
        if scan is coming[-1] or sum(map(len, ready.values())) > _BYTES_AN_EDIT:
            with workspace.editing(f"Import {counted(len(ready), 'scan')} of {zine}") as edit:
                added += [_add(edit, zine, one, pdf, box[one.name]) for one, pdf in ready.items()]
            ready.clear()
    return added


def _as_pdf(scan: Scan, path: Path) -> bytes:
    data = path.read_bytes()
    require_confirmed(scan.digest, digest(data))
    with naming(scan.name, "unreadable", NOWHERE):
        pdf = data if scan.name.lower().endswith(".pdf") else rasters.as_pdf(data)
    page_count(scan.name, pdf, NOWHERE)
    return pdf


def _add(edit: Edit, zine: str, scan: Scan, pdf: bytes, source: Path) -> IssueRef:
    ref, folder = IssueRef(zine, scan.number), edit.root / "issues" / zine
    if source.resolve().parent == folder and source.suffix.lower() == ".pdf":
        name = source.name
    else:
        names = (f"{ref.number}{'-scan' * n}.pdf" for n in count())
        name = next(name for name in names if not edit.exists(f"issues/{zine}/{name}"))
        edit.write(f"issues/{zine}/{name}", pdf)
    if edit.exists(ref.manifest) != (scan.state == "joins"):
        message = Phrase.of(ref, " has changed since you were shown this. Look again.")
        raise refusal("plan-changed", message)
    data = file_to_edit(edit, ref.manifest)
    keys: Any = {"date": scan.date, "imported": True}
    if scan.state == "joins":
        keys = plain(compose(decode(data, ref.manifest).text, ref.manifest))
    saved = decode(amended(data, ref.manifest, keys | {"scan": name}), ref.manifest)
    note = f"{_MADE_FROM}{scan.digest}{saved.newline}"
    edit.write(ref.manifest, saved._replace(raw=note + saved.raw).encode_or_utf8())
    return ref
