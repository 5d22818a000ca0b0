"""What importing a history again changes, and what it leaves, in words."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zinepress.actions.imports.importing import Difference

_MOST_UPDATES = 40
_HEADINGS = {
    "updated": "Updated from the history:",
    "removed": "Taken out:",
    "missing": "No longer in the history, but left on the desk:",
    "held": "Left as it is, since it was typed or changed by hand:",
    "released": "Left as it is, since the issue has been released:",
}
_IN_A_DRY_RUN = {"updated": "Would be updated from the history:", "removed": "Would be taken out:"}
_REMEDIES = {
    "missing": "Add --remove-missing to take these out, or --keep to hear no more of them.",
    "held": "Add --overwrite to take the history's, or --keep to keep yours. --game picks a game.",
    "released": "If the history is right, print a correction. --keep then silences these.",
}


def difference_lines(differences: Sequence["Difference"], *, is_dry_run: bool) -> Iterator[str]:
    headings = _HEADINGS | _IN_A_DRY_RUN if is_dry_run else _HEADINGS
    for outcome, heading in headings.items():
        listed = [difference for difference in differences if difference.outcome == outcome]
        if not listed:
            continue
        shown = listed[:_MOST_UPDATES] if outcome == "updated" and not is_dry_run else listed
        yield heading
        yield from (f"  {each.file}:{each.line}: {_said(each)}" for each in shown)
        if len(shown) < len(listed):
            yield f"  And {len(listed) - len(shown)} more."
        if outcome in _REMEDIES:
            yield _REMEDIES[outcome]


def _said(difference: "Difference") -> str:
    game, key = difference.game, difference.key
    old, new = difference.on_desk or "nothing", difference.in_history or "nothing"
    if key and difference.outcome == "updated":
        return f"{game}, {key}: {old} -> {new}"
    if key:
        return f"{game}, {key}: the desk has {old}, and the history {new}"
    if difference.outcome == "released":
        return f"{game} was not added. Give it another issue in the history, or put it in your next"
    if difference.outcome != "held":
        return game
    if difference.on_desk:
        return f"{game} has been edited, and the history no longer has it"
    return f"{game} has been taken out, and the history still has it"
