"""A correction, a change or a finish that starts from the game as the register has it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from zinepress.actions.editing.typed_over import Unanswered
from zinepress.actions.games.game_values import changes_only, game_keys
from zinepress.actions.games.lookup import game_blocks
from zinepress.actions.games.new_entries import NewEntry, entry_field
from zinepress.actions.issues.coming_issue import DraftChoices, draft_choices
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.merging import Merge
from zinepress.issues.edition.blocks import Block
from zinepress.model.entries import Change, Correction, Entry, Finish
from zinepress.model.fields import RecordField, Typed, keys_in
from zinepress.model.problems import refusal
from zinepress.model.sections import IssueRef
from zinepress.register.games import Game
from zinepress.register.lookup import look_up

__all__ = ["Game", "GameForm", "find_games", "game_form"]

_ENTRIES: dict[str, type[Entry]] = {
    "corrections": Correction,
    "changes": Change,
    "finishes": Finish,
}
_OF_AN_ENDING = ("first_year", "ended", "result", "vote", "unrated", "positions", "statements")
_MOST_FOUND = 50


def find_games(workspace: Workspace, text: str, *, private: bool = False) -> list[Game]:
    """Returns the printed games that have a number, a nickname, a player or a GM, latest first.

    A secret game is found, and given, as the public has it, unless `private`.
    """
    project = workspace.read()
    replayed, secret = project.replayed, () if private else project.view.secret
    public = {game.key: game for game in project.view.register.games() if game.key in secret}
    found = look_up(text.strip(), replayed)
    games, people = [public.get(game.key, game) for game in found.games], set(found.people)
    if not games:
        for game in replayed.register.games():
            if people & {game.gm, *(() if game.key in secret else game.players)}:
                games.append(public.get(game.key, game))
    return [game for game in reversed(games) if game.mentions][:_MOST_FOUND]


class GameForm(NamedTuple):
    game: Game
    kind: str
    kinds: tuple[str, ...]
    field: RecordField
    keys: dict[str, Typed]
    drafts: DraftChoices
    unreleased: dict[IssueRef, str]
    """The titles of the drafts that speak of the game, where it can still be mended in place."""

    def blocks(self) -> Iterator[Block]:
        return game_blocks(self.game)

    def entry(
        self, opened: dict[str, Typed], typed: dict[str, Typed], answers: Mapping[str, str]
    ) -> NewEntry:
        """Returns the entry that says only what was changed since the form was `opened`.

        Whatever else the register has learnt of the game meanwhile stands.
        """
        merge = Merge(answers)
        if opened != self.keys:
            typed = keys_in(merge.value(opened, typed, self.keys))
        if merge.clashes:
            raise Unanswered(merge.asked)
        game, has_number = self.game, self.game.number is not None
        named: dict[str, Typed] = {"number": game.label} if has_number else {"game": game.key}
        before = _without(self.keys, "gunboat")
        if self.kind == "finishes":
            # The players on record only save typing: a finish must name them all itself.
            before = _without(before, "positions")
        changed = changes_only(before, _without(typed, "gunboat"))
        if "gunboat" in self.field.keys:
            # Left blank, it is as the variant has it.
            is_gunboat = typed.get("gunboat", game.variant.gunboat)
            if is_gunboat != (game.gunboat or game.is_secret) or (
                "variant" in changed and "gunboat" in typed
            ):
                changed["gunboat"] = is_gunboat
        if not changed.keys() - {"season"}:
            raise BadRequest("Nothing has been changed, so there is nothing to add.")
        if "variant" in changed and has_number:
            named["number"] = game.id  # The old designator would contradict the new variant.
        return NewEntry(self.kind, named | changed)


def _without(keys: dict[str, Typed], left_out: str) -> dict[str, Typed]:
    return {key: value for key, value in keys.items() if key != left_out}


def game_form(workspace: Workspace, game: Game, kind: str = "corrections") -> GameForm:
    """Returns the form for a correction of a game or, if it is running, a change or its finish."""
    desk = workspace.read().desk
    if not (game.number or game.ending):
        message = "This start has no number yet. Mend it in its draft, or give it its number."
        raise refusal("unknown-game", message)
    kinds = tuple(_ENTRIES) if game.status == "running" else ("corrections",)
    if kind not in kinds:
        raise refusal("not-running", f"{game.label} is {game.status}. It can only be corrected.")
    unasked = {"game", "number"} if game.number else {"game"}
    if kind == "corrections" and not game.ending:
        unasked.update(_OF_AN_ENDING)
    asked = {key: one for key, one in entry_field(kind).keys.items() if key not in unasked}
    keys = {key: value for key, value in game_keys(game, kind).items() if key in asked}
    issues = [mention.issue for mention in game.mentions]
    unreleased = {ref: desk.issue_title(ref) for ref in issues if desk.issue(ref).released is None}
    drafts = draft_choices(desk, _ENTRIES[kind], earliest=issues[-1])
    return GameForm(game, kind, kinds, RecordField(asked), keys, drafts, unreleased)
