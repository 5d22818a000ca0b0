"""Which issue a charge is for, however the editor has retyped it."""

import re
from collections import defaultdict

from zinepress.model.desk import Desk
from zinepress.model.names import fold, unaccented
from zinepress.model.sections import IssueRef

_Key = tuple[str, ...]


class IssueNames:
    """The desk's issues, by folder or title and number, whatever the case and punctuation."""

    def __init__(self, desk: Desk) -> None:
        self.exact = frozenset(str(issue.ref) for issue in desk.issues)
        self._loose: dict[_Key, set[str]] = defaultdict(set)
        for ref in (issue.ref for issue in desk.issues):
            self._loose[_key(str(ref))].add(str(ref))
            if ref.zine in desk.zines:
                self._loose[_key(desk.issue_title(ref))].add(str(ref))

    def spelling(self, typed: str) -> str:
        """Returns `my-zine/1` for `My Zine #01`, or the text itself if no one issue is meant."""
        if typed in self.exact:
            return typed
        meant = self._loose.get(_key(typed), set())
        return next(iter(meant)) if len(meant) == 1 else typed


def may_mean(subject: str, ref: IssueRef) -> bool:
    """Says whether a subject that names no issue may have been meant for this one."""
    numbers, wanted = _numbers(subject), _numbers(ref.number)
    if numbers and wanted:
        return numbers[-len(wanted) :] == wanted
    words = "".join(_key(subject))
    return not words or words.startswith("".join(_key(ref.zine)))


def _key(text: str) -> _Key:
    plain = re.sub(r"\b(?:issue|no)\b(?=\W*[0-9])", "", unaccented(fold(text)))
    pieces = (re.sub(r"[\W_]", "", piece) for piece in re.split("([0-9]+)", plain))
    return tuple(piece.lstrip("0") or "0" for piece in pieces if piece)


def _numbers(text: str) -> list[str]:
    return [piece for piece in _key(text) if piece.isdecimal()]
