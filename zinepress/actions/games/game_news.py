"""A correction, a change or a finish that starts from the game as the register has it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from zinepress.actions.editing.forms import RefusedFields
from zinepress.actions.editing.typed_over import Unanswered
from zinepress.actions.games.lookup import game_blocks
from zinepress.actions.games.new_entries import NewEntry, entry_field
from zinepress.actions.issues.coming_issue import draft_choices
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.merging import Merge
from zinepress.issues.edition.blocks import Block
from zinepress.model.entries import GAP, Change, Correction, Entry, Finish
from zinepress.model.fields import KeyPath, RecordField, Typed, keys_in
from zinepress.model.problems import NOWHERE, error, refusal
from zinepress.model.registry import Variant
from zinepress.model.seasons import FALL, Season
from zinepress.register.games import Ending, Game, Seat, Seated, SignedStatement
from zinepress.register.lookup import look_up
from zinepress.register.statements import GM

Keys = dict[str, Typed]
_BY_NAME = ("positions", "players", "standbys", "statements")
"""The keys whose parts an entry replaces one by one."""
_UNKNOWN = "unknown"
_WHEN_EMPTIED: Keys = {"gm": _UNKNOWN, "unrated": "no", "void": False}
_CANNOT_EMPTY = "This can be put right, but not taken away. Put it back, and say so in the note."
_ENTRIES: dict[str, type[Entry]] = {
    "corrections": Correction,
    "changes": Change,
    "finishes": Finish,
}
_OF_AN_ENDING = ("first_year", "ended", "result", "vote", "unrated", "positions", "statements")
_MOST_FOUND = 50


def game_keys(game: Game, kind: str) -> Keys:
    gunboat = game.gunboat or game.is_secret
    # A change may replace anyone, and a correction only a standby who was announced.
    holders = (one for one in game.roster if one.power and (one.standby or kind == "changes"))
    keys: Keys = {
        "variant": game.variant.name,
        "gunboat": "" if gunboat == game.variant.gunboat else str(gunboat).lower(),
        "nickname": game.nickname,
        "gm": game.gm,
        "zine": game.zine,
        "void": game.void,
        "players": _roster(seated for seated in game.roster if not seated.standby),
        "standbys": _roster(holders),
    }
    if game.ending:
        keys |= _ending_keys(game.ending, game.variant)
    elif kind == "finishes":
        keys["positions"] = _positions_so_far(game)
    return _said(keys)


def _said(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value}


def _roster(roster: Iterable[Seated]) -> Typed:
    seated = list(roster)
    if all(one.power for one in seated):
        return {one.power: one.name or "" for one in seated}
    return [one.name or _UNKNOWN for one in seated]


def _positions_so_far(game: Game) -> Keys:
    """Returns each power's players so far, as a finish would give them.

    A change never says why a player left, so the finish has a gap for that.
    """
    positions: Keys = {}
    for power in dict.fromkeys(one.power for one in game.roster if one.power):
        held = [one for one in game.roster if one.power == power]
        if held[0].standby:
            held.insert(0, Seated(power, None))
        names = [one.name or _UNKNOWN for one in held]
        for n, standby in enumerate(held[1:]):
            names[n] += f" ({GAP} {standby.season})" if standby.season else f" ({GAP})"
        positions[power] = {"players": "; ".join(names)}
    return positions


def _ending_keys(ending: Ending, variant: Variant) -> Keys:
    # Left unsaid, the last season follows the chart when a year is added to that.
    is_usual_end = bool(ending.years) and ending.ended == Season(ending.years[-1], FALL)
    keys: Keys = {
        "first_year": "" if ending.first_year == variant.first_year else str(ending.first_year),
        "ended": "" if is_usual_end else str(ending.ended or ""),
        "vote": ending.vote,
        "unrated": ending.unrated,
        "positions": {seat.power: _position(seat, len(ending.years)) for seat in ending.seats},
        "statements": {_author(one): one.text for one in ending.statements},
    }
    if ending.result:
        kind, powers = ending.result
        keys["result"] = {kind: list(powers)} if powers else kind
    return keys


def _author(statement: SignedStatement) -> str:
    return GM if statement.power == GM else statement.name or statement.power


def _position(seat: Seat, years: int) -> Keys:
    stints = list(seat.stints)
    for n, (before, after) in enumerate(pairwise(seat.stints), 1):
        if after.start == before.left:
            stints[n] = after._replace(start=None)
    final = "survived" if seat.survived else ""
    if seat.final is not None:
        is_whole = len(seat.centres) == years or seat.final == 0
        final = "" if is_whole and seat.centres[-1:] == (seat.final,) else str(seat.final)
    players, centres = "; ".join(map(str, stints)), " ".join(map(str, seat.centres))
    return _said({"players": players, "centres": centres, "final": final})


def changes_only(before: Keys, after: Keys) -> Keys:
    """Returns the keys that would turn `before` into `after`. Refuses what no entry can unsay."""
    changed: Keys = {}
    emptied: list[KeyPath] = []
    for key in after | before:
        old, new = before.get(key, ""), after.get(key, "")
        if _is_same(old, new):
            continue
        if key in _BY_NAME and isinstance(old, dict) and isinstance(new or {}, dict):
            parts = _changed_parts(key, old, keys_in(new), emptied)
            changed |= _said({key: parts})
        elif new:
            changed[key] = new
        elif key in _WHEN_EMPTIED:
            changed[key] = _WHEN_EMPTIED[key]
        else:
            emptied.append((key,))
    if emptied:
        raise RefusedFields([(at, error("bad-form", NOWHERE, _CANNOT_EMPTY)) for at in emptied])
    return changed


def _changed_parts(key: str, before: Keys, after: Keys, emptied: list[KeyPath]) -> Keys:
    changed: Keys = {}
    for name in after | before:
        old, new = before.get(name, ""), after.get(name, "")
        if _is_same(old, new):
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            changed[name] = _changed_position(old, new, (key, name), emptied)
        elif new or key == "players":
            changed[name] = new or _UNKNOWN
        elif key != "standbys":
            emptied.append((key, name))
    return changed


def _changed_position(before: Keys, after: Keys, path: KeyPath, emptied: list[KeyPath]) -> Keys:
    changed = {key: new for key, new in after.items() if not _is_same(before.get(key, ""), new)}
    gone = before.keys() - after.keys()
    if "players" in gone:
        changed["players"] = _UNKNOWN
    # A correction's row does away with the old final count, unless that is given again.
    if "centres" in after and ("final" in gone or "centres" in changed):
        changed |= {key: after[key] for key in ("centres", "final") if key in after}
    elif gone & {"centres", "final"}:
        emptied.append(path)
    return changed


def _is_same(old: Typed, new: Typed) -> bool:
    """Whether two values are equal, but for the space round a text. All empty ones are."""
    if isinstance(old, str) and isinstance(new, str):
        return old.strip() == new.strip()
    return old == new or not (old or new)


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


class GameForm:
    """The form for a correction of a game or, if it is running, for a change or its finish."""

    def __init__(self, workspace: Workspace, game: Game, kind: str) -> None:
        desk = workspace.read().desk
        self.desk, self.game, self.kind = desk, game, kind
        if not (game.number or game.ending):
            message = "This start has no number yet. Mend it in its draft, or give it its number."
            raise refusal("unknown-game", message)
        self.kinds = tuple(_ENTRIES) if game.status == "running" else ("corrections",)
        if kind not in self.kinds:
            message = f"{game.label} is {game.status}. It can only be corrected."
            raise refusal("not-running", message)
        unasked = {"game", "number"} if game.number else {"game"}
        if kind == "corrections" and not game.ending:
            unasked.update(_OF_AN_ENDING)
        asked = {key: one for key, one in entry_field(kind).keys.items() if key not in unasked}
        self.field = RecordField(asked)
        self.keys = {key: value for key, value in game_keys(game, kind).items() if key in asked}
        issues = [desk.issue(mention.issue) for mention in game.mentions]
        self.unreleased = {i.ref: desk.issue_title(i.ref) for i in issues if i.released is None}
        """The drafts that speak of the game, where it can still be mended in place."""
        self.drafts = draft_choices(desk, _ENTRIES[kind], earliest=issues[-1].ref)

    def blocks(self) -> Iterator[Block]:
        return game_blocks(self.game, self.desk)

    def entry(self, opened: Keys, typed: Keys, answers: Mapping[str, str]) -> NewEntry:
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
