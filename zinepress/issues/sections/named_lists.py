"""What the two kinds of section that name a rating list share."""

from collections.abc import Iterable, Iterator

from zinepress.files.shapes import Key, ListOf, choice
from zinepress.issues.edition.rating_tables import LIST_PARTS
from zinepress.model.desk import Desk
from zinepress.model.problems import Place, Problem, error, suggest

SHOW = Key(
    ListOf(choice(*LIST_PARTS)), "Which parts to print; by default all.", label="Parts to print"
)


def missing_list(
    desk: Desk, folder: str, name: str, known: Iterable[str], place: Place
) -> Iterator[Problem]:
    # A file that is there but unreadable has its own error.
    if f"{folder}/{name}.yaml" not in desk.texts:
        message = f"There is no file {folder}/{name}.yaml. {suggest(name, known)}"
        yield error("unknown-list", place, message)
