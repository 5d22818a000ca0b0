"""Setting each entry of a history against the desk's, by what was imported last time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from zinepress.files.nodes import Scalar
from zinepress.importers.back_issues.differences import Difference, Outcome, shown
from zinepress.importers.back_issues.log import LoggedHistory, PlacedEntry
from zinepress.importers.back_issues.manifests import DeskEntry, Manifests
from zinepress.importers.back_issues.merging import Differing, HandEdits, Merger
from zinepress.importers.back_issues.pairing import game_id, pair_entries
from zinepress.importers.matching import Matched
from zinepress.importers.records import FoundEntry
from zinepress.model.dates import IssueDate
from zinepress.model.sections import IssueRef


class Choices(NamedTuple):
    hand_edits: HandEdits
    remove_missing: bool
    games: Sequence[str]
    """If any, the other two apply only to the differences of these games."""

    def of(self, game: str) -> "Choices":
        return self if not self.games or game in self.games else Choices("ask", False, ())


class Update:
    """One import of a history. It changes `manifests`, and notes what to log and to show."""

    def __init__(self, manifests: Manifests, earlier: LoggedHistory, choices: Choices) -> None:
        self.manifests, self.earlier, self.choices = manifests, earlier, choices
        self.on_desk = list(manifests.entries())
        self.located = pair_entries(
            earlier.entries, [e.placed for e in self.on_desk], self._is_near
        )
        taken = set(self.located.values())
        self._unlocated = [entry for m, entry in enumerate(self.on_desk) if m not in taken]
        self.logged: list[PlacedEntry] = []
        self.logged_dates: dict[str, str] = {}
        self.differences: list[Difference] = []
        self.games: set[str] = set()
        """The names by which the choices may mean a game."""
        issues = {self.on_desk[m].placed.issue for m in self.located.values()}
        self.drafts = {ref for ref in issues if not manifests.is_released(ref)}
        """The drafts that hold entries from the last import."""

    def _is_near(self, logged: PlacedEntry, on_desk: PlacedEntry) -> bool:
        is_renamed = logged.issue not in self.manifests.issues and not game_id(logged)
        return logged.issue == on_desk.issue or logged.keys == on_desk.keys or is_renamed

    def compare(self, matched: Matched, entries: Sequence[PlacedEntry]) -> list[FoundEntry]:
        found, unseen = matched.in_file.entries, set(map(id, matched.new))
        to_logged = pair_entries(entries, self.earlier.entries, _may_be_mended)
        unlogged = self._unlogged({n: e for n, e in enumerate(entries) if n not in to_logged})
        new = []
        for n, entry in enumerate(entries):
            m = to_logged.get(n)
            if m is not None and m in self.located:
                found[n].why_not_new = ""
                self._update(self.earlier.entries[m], self.on_desk[self.located[m]], entry)
            elif n in unlogged:
                found[n].why_not_new = ""
                self._update(None, unlogged[n], entry)
            elif id(found[n]) in unseen and (m is None or self._comes_back(m, entry)):
                if self.manifests.is_released(entry.issue):
                    self._too_late(entry)
                else:
                    self.logged.append(entry)
                    new.append(found[n])
        finished = {game_id(entry) for entry in entries if entry.kind == "finishes"} - {None}
        for m in sorted(self.located.keys() - to_logged.values()):
            logged = self.earlier.entries[m]
            # A history has no more to say of a game's start once the game is over.
            if logged.kind == "starts" and game_id(logged) in finished:
                self.logged.append(logged)
            else:
                self._missing(logged, self.on_desk[self.located[m]])
        return new

    def _unlogged(self, entries: Mapping[int, PlacedEntry]) -> dict[int, DeskEntry]:
        """Finds entries in imported drafts that the log does not have for this history."""
        issues = self.manifests.issues
        imported = (ref for ref in issues if issues[ref].is_imported)
        drafts = self.drafts | {ref for ref in imported if not self.manifests.is_released(ref)}
        free = [entry for entry in self._unlocated if entry.placed.issue in drafts]
        indexes = list(entries)
        pairs = pair_entries(list(entries.values()), [e.placed for e in free], _may_be_one)
        return {indexes[n]: free[m] for n, m in pairs.items()}

    def _choices(self, game: str) -> Choices:
        self.games.add(game)
        return self.choices.of(game)

    def _update(self, logged: PlacedEntry | None, entry: DeskEntry, new: PlacedEntry) -> None:
        old, game = entry.placed, entry.placed.label
        is_released = self.manifests.is_released(old.issue)
        hand_edits = self._choices(game).hand_edits
        merger = Merger(hand_edits, is_logged=logged is not None)
        base = logged or old
        keys = merger.merge(base.keys, old.keys, new.keys)
        issue = merger.merge(base.issue, old.issue, new.issue, ("issue",))
        is_released |= self.manifests.is_released(issue.on_desk)
        for differing in merger.differences:
            self._note(differing, game, old.issue, entry.node.line, is_released=is_released)
        if is_released:
            self.logged.append(new if hand_edits == "keep" else base)
            return
        merged = PlacedEntry(issue.on_desk, old.kind, keys.on_desk)
        if merged.issue != old.issue:
            self.manifests.remove(entry)
            # A crash may have left it in both issues.
            if not any(stray.placed == merged for stray in self._unlocated):
                self.manifests.add(merged)
        elif keys.on_desk != old.keys:
            self.manifests.open[old.issue].replace(entry.node, merged.keys_to_write)
        if logged or not any(differing.is_held for differing in merger.differences):
            self.logged.append(PlacedEntry(issue.logged, new.kind, keys.logged))

    def _comes_back(self, m: int, entry: PlacedEntry) -> bool:
        """Whether to add an entry that was imported once, and is no longer on the desk."""
        logged, hand_edits = self.earlier.entries[m], self._choices(entry.label).hand_edits
        if logged.issue not in self.manifests.issues or hand_edits == "overwrite":
            return True
        if logged.issue != entry.issue and self.manifests.is_released(logged.issue):
            return True
        is_left_out = logged.is_left_out or hand_edits == "keep"
        self.logged.append(replace(logged, is_left_out=is_left_out))
        if not is_left_out:
            file = logged.issue.manifest
            self.differences.append(Difference("held", entry.label, file, 1, "", "", entry.kind))
        return False

    def _too_late(self, entry: PlacedEntry) -> None:
        """Leaves out an entry that is new to a released issue, and lists it until it is kept so."""
        if self._choices(entry.label).hand_edits == "keep":
            self.logged.append(replace(entry, is_left_out=True))
        else:
            file = entry.issue.manifest
            self.differences.append(
                Difference("released", entry.label, file, 1, "", "", entry.kind)
            )

    def _missing(self, logged: PlacedEntry, entry: DeskEntry) -> None:
        old, choices = entry.placed, self._choices(entry.placed.label)
        if self.manifests.is_released(old.issue):
            return
        may_go = old.keys == logged.keys or choices.hand_edits == "overwrite"
        outcome: Outcome = "held" if choices.remove_missing else "missing"
        if choices.remove_missing and may_go:
            outcome = "removed"
            self.manifests.remove(entry)
        elif choices.hand_edits == "keep":
            return
        else:
            self.logged.append(logged)
        place = old.issue.manifest, entry.node.line
        self.differences.append(Difference(outcome, old.label, *place, "", old.kind, ""))

    def date(self, ref: IssueRef, date: IssueDate | None) -> None:
        """Sets the date that the history gives an issue against that of its draft."""
        logged = self.earlier.dates.get(str(ref))
        self.logged_dates[str(ref)] = str(date or logged or "")
        node = self.manifests.open[ref].get("date") if ref in self.manifests.issues else None
        if date is None or not isinstance(node, Scalar) or self.manifests.is_released(ref):
            return
        is_same_month = self.manifests.issues[ref].date[:2] == date[:2]
        if not logged and (ref.is_unplaced or (is_same_month and str(date.year) in node.text)):
            return
        merger = Merger(self._choices(str(ref)).hand_edits)
        merged = merger.merge(logged, node.text, str(date), ("date",))
        self.logged_dates[str(ref)] = merged.logged or ""
        for differing in merger.differences:
            self._note(differing, str(ref), ref, node.line, is_released=False)
        if merged.on_desk != node.text:
            self.manifests.open[ref].replace(node, merged.on_desk)

    def _note(
        self, differing: Differing, game: str, ref: IssueRef, line: int, *, is_released: bool
    ) -> None:
        outcome: Outcome = "held" if differing.is_held else "updated"
        if is_released:
            outcome = "released"
        path = differing.path
        key = "power" if path[1:] == ("name",) else " ".join(path).removeprefix("positions ")
        values = shown(differing.on_desk), shown(differing.in_history)
        self.differences.append(Difference(outcome, game, ref.manifest, line, key, *values))


def _may_be_mended(found: PlacedEntry, logged: PlacedEntry) -> bool:
    """Whether a history's entry may be a logged one that has since been mended.

    A game with both another number and another issue is another game, however alike.
    """
    is_in_place = found.issue == logged.issue or logged.issue.is_unplaced
    return is_in_place or not (game_id(found) and game_id(logged))


def _may_be_one(found: PlacedEntry, on_desk: PlacedEntry) -> bool:
    """Whether a history's entry may be one on the desk that was never logged.

    With no log to go by, two numbers are two games, and so are two issues' unnumbered ones.
    """
    return found.issue == on_desk.issue and not (game_id(found) and game_id(on_desk))
