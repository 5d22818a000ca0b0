"""Recording a new game's start, with its number, and wording the reply to its GM."""

from collections.abc import Sequence
from datetime import date

from zinepress.actions.editing.edited_file import file_to_edit
from zinepress.actions.games.numbers import Assigned, log_numbers, number_supply, variant_named
from zinepress.actions.issues.coming_issue import coming_issue
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.definitions.registry import last_letters
from zinepress.desk.entry_edits import EntryEdits
from zinepress.files.amending import amended
from zinepress.files.yaml_files import yaml_value
from zinepress.model.fields import keys_in
from zinepress.model.numbers import LONGEST_RANGE, MillerNumber, NumberRange
from zinepress.model.phrases import Phrase
from zinepress.model.problems import NOWHERE
from zinepress.model.registry import NUMBERING_FILE
from zinepress.publish.archive.addresses import report_form
from zinepress.register.games import Game
from zinepress.register.numbering import NumberSupply


def start(
    workspace: Workspace,
    variant: str,
    *,
    gm: str = "",
    zine: str = "",
    nicknames: Sequence[str] = (),
    players: Sequence[tuple[str, str]] = (),
    listed_players: Sequence[str] = (),
    gunboat: bool = False,
    games: int | None = None,
    year: int | None = None,
    into: str | None = None,
    is_another: bool = False,
    last: str = "",
) -> tuple[Assigned, str]:
    """Returns its number and the reply to its GM. `into`, as ZINE or ZINE/N, is to print it.

    `listed_players` have no power of their own, as in a round robin. `is_another` says that it is
    new, however like a running game. `last` is the year's last number before this desk, or none.
    """
    if not all(power.strip() and name.strip() for power, name in players):
        raise BadRequest("Give each player both a power and a name.")
    if players and listed_players:
        raise BadRequest("Give the players either by their powers or as a list.")
    if len(dict(players)) < len(players):
        raise BadRequest("A power has two players.")
    if games is not None and not 1 <= games <= LONGEST_RANGE:
        raise BadRequest(f"A round robin has from 1 to {LONGEST_RANGE} games.")
    if games and nicknames and games != len(nicknames):
        raise BadRequest(f"Give {games} nicknames for {games} games, or none.")
    if year is not None and not 1000 <= year <= 9999:
        raise BadRequest("Give the year in four figures.")
    year, games = year or date.today().year, games or len(nicknames) or 1
    its_zine, _, number = (into or "").partition("/")
    nickname = nicknames[0] if nicknames else ""
    # The number tells the variant and the size.
    keys: dict[str, object] = {"gunboat": gunboat, "gm": gm, "zine": zine}
    keys |= {"nickname": nickname} if len(nicknames) == 1 else {"nicknames": nicknames}
    keys["players"] = dict(players) or listed_players
    keys = {key: value for key, value in keys.items() if value}
    if is_another:
        keys["same_game"] = False
    with workspace.editing("Start a game") as edit:
        project = edit.project
        supply = number_supply(project)
        ref = coming_issue(project.desk, its_zine, number).ref
        played = variant_named(project, variant, NOWHERE)
        if last.strip():
            _follow_last(edit, supply, year, last)
        assigned = Assigned(supply.take(year, played.designator, games), played, ref)
        manifest = EntryEdits(edit.read(ref.manifest), ref.manifest)
        manifest.add("starts", [{"number": str(assigned.numbers), **keys}])
        edit.write(ref.manifest, manifest.encode())
        log_numbers(edit, [assigned.given])
        edit.summary = Phrase.of(f"Start {assigned.numbers} in ", ref)
    game = Game("", variant=played, gm=gm, zine=zine, nickname=nickname, gunboat=gunboat)
    return assigned, reply_to_gm(assigned.numbers, game, project.desk.settings.site.url)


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
    value = keys_in(yaml_value(data, NUMBERING_FILE))
    value["issued_before"] = keys_in(value.get("issued_before", {})) | {
        str(year): last.letters or "none"
    }
    edit.write(NUMBERING_FILE, amended(data, NUMBERING_FILE, value))


def reply_to_gm(numbers: NumberRange, game: Game, site_url: str) -> str:
    words = ["Your"]
    if game.gunboat and not game.variant.gunboat:
        words.append("gunboat")
    words.append(game.variant.name)
    words.append("game" if numbers.games == 1 else f"round robin of {numbers.games} games")
    if game.nickname and numbers.games == 1:
        words.append(f'"{game.nickname}"')
    if game.zine:
        words.append(f"in {game.zine}")
    greeting = f"Dear {game.gm}" if game.gm else "Hello"
    forms = "".join(f"\n{site_url}{report_form(number)}" for number in numbers.numbers())
    return (
        f"{greeting},\n\n{' '.join(words)} is {numbers}.\n"
        "When it ends, please send me the result, the supply-centre chart, and the players,\n"
        "with the season and the reason for any change."
    ) + (f" This form makes the report:{forms}" if site_url else "")
