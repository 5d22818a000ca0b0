"""Recording a new game's start, with its number, and wording the reply to its GM."""

from datetime import date
from typing import NamedTuple

from zinepress.actions.editing.edited_file import file_to_edit
from zinepress.actions.games.numbers import Assigned, log_numbers, number_supply, variant_named
from zinepress.actions.issues.coming_issue import coming_issue
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.definitions.registry import last_letters
from zinepress.desk.entry_edits import EntryEdits
from zinepress.files.amending import amended
from zinepress.files.nodes import plain
from zinepress.files.yaml_files import yaml_tree
from zinepress.model.fields import keys_in
from zinepress.model.numbers import LONGEST_RANGE, MillerNumber, NumberRange
from zinepress.model.phrases import Phrase
from zinepress.model.problems import NOWHERE
from zinepress.model.registry import NUMBERING_FILE, Variant
from zinepress.publish.archive.addresses import report_form
from zinepress.register.numbering import NumberSupply


class StartRequest(NamedTuple):
    variant: str
    gm: str | None = None
    zine: str | None = None
    """The zine that runs the game."""
    nicknames: tuple[str, ...] = ()
    players: tuple[tuple[str, str], ...] = ()
    gunboat: bool = False
    games: int | None = None
    """By default as many as there are nicknames, or one."""
    year: int | None = None
    """By default this year."""
    into: str | None = None
    """The draft that is to print it, as ZINE or ZINE/N. By default the zine of recent starts."""
    listed_players: tuple[str, ...] = ()
    """Players who have no power of their own, as in a round robin."""
    is_another: bool = False
    """It is a new game, however like a running one."""
    last: str = ""
    """The year's last number before this desk, or none, where the desk does not know it."""


class StartResult(NamedTuple):
    assigned: Assigned
    reply: str


def start(workspace: Workspace, request: StartRequest) -> StartResult:
    _require_sense(request)
    zine, _, number = (request.into or "").partition("/")
    year = request.year or date.today().year
    games = request.games or len(request.nicknames) or 1
    with workspace.editing("Start a game") as edit:
        project = edit.project
        supply = number_supply(project)
        ref = coming_issue(project.desk, zine, number).ref
        variant = variant_named(project, request.variant, NOWHERE)
        if request.last.strip():
            _follow_last(edit, supply, year, request.last)
        assigned = Assigned(supply.take(year, variant.designator, games), variant, ref)
        manifest = EntryEdits(edit.read(ref.manifest), ref.manifest)
        manifest.add("starts", [_manifest_keys(request, assigned)])
        edit.write(ref.manifest, manifest.encode())
        log_numbers(edit, [assigned.given])
        edit.summary = Phrase.of(f"Start {assigned.numbers} in ", ref)
    nickname = request.nicknames[0] if request.nicknames else ""
    reply = reply_to_gm(
        assigned.numbers,
        variant,
        gm=request.gm,
        zine=request.zine,
        nickname=nickname,
        gunboat=request.gunboat,
        site_url=project.desk.settings.site.url,
    )
    return StartResult(assigned, reply)


def _follow_last(edit: Edit, supply: NumberSupply, year: int, typed: str) -> None:
    """Tells the supply of a year's last number, and has the desk remember it."""
    try:
        last = MillerNumber.parse(typed)
    except ValueError:
        try:
            last = MillerNumber(year, last_letters(typed.strip()))
        except ValueError as fault:
            raise BadRequest(str(fault)) from None
    if last.year != year:
        raise BadRequest(f"{last} is not a number of {year}, in which this game is to be numbered.")
    if edit.project.desk.registry.numbering.issued_before.get(year, last.serial) != last.serial:
        raise BadRequest(f"Another last number of {year} is in {NUMBERING_FILE}. Mend it there.")
    supply.follow(year, last.serial)
    data = file_to_edit(edit, NUMBERING_FILE)
    value = keys_in(plain(yaml_tree(data, NUMBERING_FILE)))
    value["issued_before"] = keys_in(value.get("issued_before", {})) | {
        str(year): last.letters or "none"
    }
    edit.write(NUMBERING_FILE, amended(data, NUMBERING_FILE, value))


def _require_sense(request: StartRequest) -> None:
    games, nicknames = request.games, request.nicknames
    if not all(power.strip() and name.strip() for power, name in request.players):
        raise BadRequest("Give each player both a power and a name.")
    if request.players and request.listed_players:
        raise BadRequest("Give the players either by their powers or as a list.")
    if len(dict(request.players)) < len(request.players):
        raise BadRequest("A power has two players.")
    if games is not None and not 1 <= games <= LONGEST_RANGE:
        raise BadRequest(f"A round robin has from 1 to {LONGEST_RANGE} games.")
    if games and nicknames and games != len(nicknames):
        raise BadRequest(f"Give {games} nicknames for {games} games, or none.")
    if request.year is not None and not 1000 <= request.year <= 9999:
        raise BadRequest("Give the year in four figures.")


def _manifest_keys(request: StartRequest, assigned: Assigned) -> dict[str, object]:
    """Returns the start as the editor would type it. Its number tells the variant and the size."""
    keys: dict[str, object] = {
        "number": str(assigned.numbers),
        "gunboat": request.gunboat,
        "gm": request.gm,
        "zine": request.zine,
    }
    if len(request.nicknames) == 1:
        keys["nickname"] = request.nicknames[0]
    else:
        keys["nicknames"] = request.nicknames
    keys["players"] = dict(request.players) or request.listed_players
    said = {key: value for key, value in keys.items() if value}
    return said | {"same_game": False} if request.is_another else said


def reply_to_gm(
    numbers: NumberRange,
    variant: Variant,
    *,
    gm: str | None,
    zine: str | None,
    nickname: str,
    gunboat: bool,
    site_url: str,
) -> str:
    words = ["Your"]
    if gunboat and not variant.gunboat:
        words.append("gunboat")
    words.append(variant.name)
    words.append("game" if numbers.games == 1 else f"round robin of {numbers.games} games")
    if nickname and numbers.games == 1:
        words.append(f'"{nickname}"')
    if zine:
        words.append(f"in {zine}")
    greeting = f"Dear {gm}" if gm else "Hello"
    forms = "".join(f"\n{site_url}{report_form(number)}" for number in numbers.numbers())
    return (
        f"{greeting},\n\n{' '.join(words)} is {numbers}.\n"
        "When it ends, please send me the result, the supply-centre chart, and the players,\n"
        "with the season and the reason for any change."
    ) + (f" This form makes the report:{forms}" if site_url else "")
