"""The subscriber list, with every mistake in it."""

from pathlib import Path
from typing import NamedTuple

from zinepress.desk.named_columns import read_naming
from zinepress.desk.private import LIST_FILES, name_of, read_private
from zinepress.files.grids import Naming
from zinepress.files.sheets import read_sheets
from zinepress.model.desk import Desk
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import Problem, Refusal, error, refusal, warning
from zinepress.office.readers.header import find_listing
from zinepress.office.readers.readers import Reader, in_hidden_rows, lookalikes
from zinepress.office.readers.subscriber_rows import reader_rows


class Subscribers(NamedTuple):
    file: str
    readers: tuple[Reader, ...]
    warnings: tuple[Problem, ...]

    def of(self, zine: str) -> list[Reader]:
        return [reader for reader in self.readers if reader.takes(zine)]


def load_subscribers(root: Path, desk: Desk, named: Path | None = None) -> Subscribers:
    file = name_of(root, named) if named else list_file(root)
    return read_subscribers(read_private(root, file), file, desk, read_naming(root))


def has_subscribers(root: Path) -> bool:
    return any((root / file).is_file() for file in LIST_FILES)


def list_file(root: Path) -> str:
    found = [file for file in LIST_FILES if (root / file).is_file()]
    if len(found) > 1:
        message = f"There are two lists, {found[0]} and {found[1]}. Move the old one away."
        raise refusal("two-lists", message)
    if not found:
        message = (
            f"There is no {LIST_FILES[0]} or .xlsx. Make one with the columns name and address."
        )
        if (root / "examples/subscribers.csv").is_file():
            trial = AsTyped(" To try a mailing, give mail: --subscribers examples/subscribers.csv")
            message = Phrase.of(message, trial)
        raise refusal("no-subscribers", message)
    return found[0]


def read_subscribers(
    data: bytes, file: str, desk: Desk, naming: Naming | None = None
) -> Subscribers:
    """Returns the readers in a list's bytes.

    Refuses the whole list for one bad row, so that nobody is left out unnoticed.
    """
    sheets = read_sheets(data, file)
    listing = find_listing(sheets, file, naming or Naming())
    problems = [problem for sheet in sheets for problem in sheet.encoding_warnings]
    problems += listing.problems(file)
    readers = []
    for row in reader_rows(listing, file, desk):
        try:
            readers.append(row.reader())
        except ValueError as fault:
            problems.append(error("bad-row", row.place, str(fault)))
        problems += (warning("doubtful-row", row.place, message) for message in row.warnings)
    problems += [*lookalikes(readers), *in_hidden_rows(readers, listing.formatting.hidden_lines)]
    problems.sort(key=lambda problem: problem.line)
    if any(problem.is_error for problem in problems):
        raise Refusal(*problems)
    return Subscribers(file, tuple(readers), tuple(problems))
