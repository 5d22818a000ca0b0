"""What a change of a zine's or an issue's name does to the subscriber list."""

from collections.abc import Iterator
from contextlib import suppress

from zinepress.desk.renames import Rename
from zinepress.model.desk import Desk
from zinepress.model.problems import Problem, warning
from zinepress.model.sections import UNPLACED, IssueRef
from zinepress.office.readers.edited_list import EditedList
from zinepress.office.readers.readers import issue_order
from zinepress.office.readers.subscriber_rows import ReaderRow


def renamed_list(listed: EditedList, names: Rename, after: Desk) -> EditedList:
    """A last issue follows only where the reader would lose it, for 42 may be a slip for 24."""
    edited = listed
    for line, row in listed.rows.items():
        if names.is_of_a_zine:
            zines = names.zines_in(row.cell("zine"), after.zines[names.new].title)
            if zines != row.cell("zine"):
                edited = edited.with_cells(line, {listed.head_of("zine"): zines})
        elif _zines_ended(row, names) == {IssueRef.parse(names.new).zine}:
            number = IssueRef.parse(names.new).number
            if issue_order(number) > issue_order(row.last_issue()):
                followed = edited.with_cells(line, {listed.head_of("last issue"): number})
                with suppress(ValueError):  # Not every issue's number can be a last issue.
                    followed.row(line).last_issue()
                    edited = followed
    return edited


def last_issues_left(listed: EditedList, names: Rename) -> Iterator[Problem]:
    for row in listed.rows.values():
        if not names.is_of_a_zine and _zines_ended(row, names):
            message = (
                f"This reader's last issue is still {row.last_issue()}. If that meant the one "
                f"that is now {names.new}, change it."
            )
            yield warning("renamed", row.place, message)


def _zines_ended(row: ReaderRow, names: Rename) -> set[str]:
    """Returns the zines that a reader takes, if the old name is that of his last issue."""
    old = IssueRef.parse(names.old)
    with suppress(ValueError):
        zines = set(row.zines()) or row.desk.zines.keys() - {UNPLACED}
        if old.zine in zines and issue_order(row.last_issue()) == issue_order(old.number):
            return zines
    return set()
