"""What an import changes in the entries that the desk has, and what it leaves to the editor."""

from typing import Literal, NamedTuple

from zinepress.files.yaml_text import dump_value
from zinepress.model.sections import IssueRef

Outcome = Literal["updated", "removed", "held", "missing", "released"]


class Difference(NamedTuple):
    outcome: Outcome
    """`updated` and `removed` are done. The others leave the desk as it is: `held` for an edit by
    hand, `missing` for a game that the history has dropped, `released` for an issue in print."""
    game: str
    """Its number or nickname; for an issue's date, the issue."""
    file: str
    line: int
    """Where the entry starts, before the import."""
    key: str
    """Such as `Austria players`, `issue` or `date`. It is empty for the whole entry."""
    on_desk: str
    in_history: str
    """Empty, like `on_desk`, where there is nothing."""


def shown(value: object) -> str:
    if value is None:
        return ""
    return str(value) if isinstance(value, str | IssueRef) else dump_value(value)
