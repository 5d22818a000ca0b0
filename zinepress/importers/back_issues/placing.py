"""The issue that each entry of a history goes into, and the files that new ones need."""

import re
from collections.abc import Iterator, Mapping, Sequence

from zinepress.desk.file_names import is_fit_name, is_fit_number
from zinepress.desk.registry_edits import with_keys
from zinepress.files.nodes import compose, plain
from zinepress.files.yaml_text import dump, dump_sections, dump_value
from zinepress.importers.back_issues.log import PlacedEntry
from zinepress.importers.records import FoundEntry, Keys, Printing, keys_of
from zinepress.model.dates import IssueDate
from zinepress.model.desk import Desk
from zinepress.model.entries import GAP
from zinepress.model.numbers import DESIGNATOR, NumberRange
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, refusal
from zinepress.model.registry import VARIANTS_FILE
from zinepress.model.sections import UNPLACED, IssueRef, zine_file
from zinepress.project.json_schemas import schema_line
from zinepress.project.project import Project


def placed(found: FoundEntry, issue: IssueRef) -> PlacedEntry:
    read_back = plain(compose(dump([keys_of(found)]), issue.manifest))
    assert isinstance(read_back, list) and isinstance(read_back[0], dict)
    return PlacedEntry(issue, found.kind, read_back[0])


def issue_of(found: FoundEntry, zine: str, desk: Desk, file: str) -> IssueRef:
    """Returns the issue that printed an entry, or else its year in the unplaced zine."""
    printing = found.printing or Printing()
    if not printing.issue:
        if printing.date is None and isinstance(found.number, NumberRange):
            found.printing = printing._replace(date=IssueDate(found.number.first.year, 12))
            found.remark("A game with no issue or date was put under the year of its number.")
        date = found.printing.date if found.printing else None
        return IssueRef(UNPLACED, str(date.year) if date else "undated")
    named, slash, number = printing.issue.rpartition("/")
    if not slash:
        # As in `A&O #12`.
        number = re.split("[ #]", number)[-1]
        named = zine or _only_zine(desk)
    if not (is_fit_name(named) and is_fit_number(number)):
        message = f"{printing.issue} does not name an issue. Write it as 12, or alpha-omega/12."
        raise refusal("bad-name", message, Place(file, found.line))
    return IssueRef(named, number)


def _only_zine(desk: Desk) -> str:
    zines = [name for name in desk.zines if name != UNPLACED]
    if len(zines) != 1:
        message = Phrase("To say whose issues these are, {} with one of: {}").format(
            do("--zine"), ", ".join(zines)
        )
        raise refusal("unknown-zine", message)
    return zines[0]


def date_of(ref: IssueRef, entries: Sequence[FoundEntry]) -> IssueDate | None:
    dates = {found.printing.date for found in entries if found.printing and found.printing.date}
    dates = {date for date in dates if GAP not in date.words} or dates
    date = max(dates, key=lambda date: (date.as_date(), date.words), default=None)
    if len(dates) > 1 and not ref.is_unplaced:
        said = f"The history gives issue {ref.number} several dates. The last was used: {date}."
        entries[0].remark(said)
    return date


def require_same_issue(ref: IssueRef, date: IssueDate | None, desk: Desk) -> None:
    """Refuses to take an issue of the editor's own for a history's, by its number alone."""
    run = {issue.ref: issue for issue in desk.issues if issue.ref.zine == ref.zine}
    own = run.get(ref)
    if own is None or own.is_imported:
        return
    differs = date and _months(date).isdisjoint(_months(own.date))
    is_being_written = own.released is None and ref == list(run)[-1]
    if differs or (is_being_written and not (date and date.months < 12)):
        said = f"of {date.words.removeprefix(GAP).strip() or date}" if date else "with no date"
        message = Phrase(
            "The history has an issue {}, {}, but this is your own, of {}. Nothing was changed. "
            "If those are another zine's issues, {}. If the two are one issue, give it the same "
            "date in the history."
        ).format(ref.number, said, own.date, do("--zine", "NAME"))
        raise refusal("other-issue", message, own.place.at("date"))


def _months(date: IssueDate) -> set[int]:
    first = date.year * 12 + date.month
    return set(range(first, first + date.months))


def in_their_places(entries: Sequence[FoundEntry]) -> Iterator[FoundEntry]:
    """Yields an issue's entries, with each finish in the place where it was printed.

    An unnumbered finish is known by its place in its issue, so it must have that again.
    """
    finishes = [found for found in entries if found.kind == "finishes"]
    places = sorted((f.printing.place, n) for n, f in enumerate(finishes) if f.printing)
    ordered = [finishes[n] for place, n in places if not place]
    for place, n in places:
        if place:
            ordered.insert(place - 1, finishes[n])
    yield from (found for found in entries if found.kind != "finishes")
    yield from ordered


def new_manifest(
    ref: IssueRef, date: IssueDate | None, sections: Mapping[str, Sequence[Keys]]
) -> bytes:
    text = f"date: {dump_value(str(date or GAP))}\nimported: true\n{dump_sections(sections)}"
    return (schema_line(ref.manifest) + text).encode()


def is_emptied(ref: IssueRef, data: bytes) -> bool:
    """Returns whether a manifest holds nothing but what `new_manifest` heads one with."""

    def undated(manifest: bytes) -> list[bytes]:
        return [line for line in manifest.splitlines() if not re.fullmatch(b"date:[^#]*|", line)]

    return undated(data) == undated(new_manifest(ref, None, {}))


def new_zine(name: str) -> dict[str, bytes]:
    title = dump_value(name.replace("-", " ").title())
    return {zine_file(name): f"title: {title}\n".encode()}


def new_variants(names: Mapping[str, str], project: Project) -> dict[str, bytes]:
    """Returns the catalogue with any variants that it lacks added. Their boards are not known."""
    listed = project.replayed.catalogue.variants
    records = {
        designator: {"name": name, "powers": "any"}
        for designator, name in sorted(names.items())
        if designator not in listed and DESIGNATOR.fullmatch(designator)
    }
    if not records:
        return {}
    folder = project.folder
    before = folder.read(VARIANTS_FILE) if (folder.root / VARIANTS_FILE).exists() else b""
    return {VARIANTS_FILE: with_keys(before, VARIANTS_FILE, records)}
