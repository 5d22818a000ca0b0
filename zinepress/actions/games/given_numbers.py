"""What the screen for giving numbers asks: its form, the latest numbers, and the reply for each."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from zinepress.actions.games.numbers import Assigned, unnumbered
from zinepress.actions.games.starts import reply_to_gm, start
from zinepress.actions.issues.coming_issue import draft_choices
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.definitions.entries import START
from zinepress.model.entries import Start
from zinepress.model.fields import Asking, RecordField, Typed, keys_in
from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.problems import refusal
from zinepress.model.sections import IssueRef
from zinepress.project.project import Project
from zinepress.register.games import Game

_MOST_LISTED = 12
_ASKED = (
    *("variant", "gm", "zine", "nickname", "players", "gunboat"),
    *("games", "nicknames", "year", "same_game"),
)


def start_field() -> RecordField:
    field = START.field()
    assert isinstance(field, RecordField)
    keys = {key: field.keys[key] for key in _ASKED}
    keys["variant"] = keys["variant"]._replace(help="Its name or designator.", required=True)
    keys["gunboat"] = keys["gunboat"]._replace(asking=Asking("It is gunboat"), default=False)
    keys["games"] = keys["games"]._replace(asking=Asking("Games in a round robin", is_rare=True))
    keys["year"] = keys["year"]._replace(help="The year to number it in, if not this year.")
    return RecordField(keys)


def start_as_typed(
    workspace: Workspace, keys: Mapping[str, Typed], issue: IssueRef, last: str
) -> tuple[Assigned, str]:
    players, nicknames = keys.get("players", {}), keys.get("nicknames", [])
    if "variant" not in keys:
        raise BadRequest("Say which variant it is: the number ends in its designator.")
    if "nickname" in keys:
        if nicknames:
            raise BadRequest("Give either one nickname or a round robin's list of them.")
        nicknames = [keys["nickname"]]
    return start(
        workspace,
        variant=str(keys["variant"]),
        gm=str(keys.get("gm", "")),
        zine=str(keys.get("zine", "")),
        nicknames=_words(nicknames),
        players=tuple((power, str(name)) for power, name in keys_in(players).items()),
        listed_players=_words(players),
        gunboat=keys.get("gunboat") is True,
        games=_figure(keys.get("games"), "the count of games"),
        year=_figure(keys.get("year"), "the year"),
        into=str(issue),
        is_another=keys.get("same_game") is False,
        last=last,
    )


def _words(value: Typed) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else ()


def _figure(value: "Typed | None", name: str) -> int | None:
    if value is not None and not re.fullmatch("[0-9]{1,9}", str(value)):
        raise BadRequest(f"{value} will not do as {name}. Give it in figures.")
    return None if value is None else int(str(value))


class GivenNumber(NamedTuple):
    """A number as it now stands, or those of a round robin that have all fared alike."""

    numbers: NumberRange
    game: Game | None
    """None if its start has been taken out. Of a round robin, the first game."""
    issue: IssueRef | None
    issue_title: str
    void: str
    """Why it was taken out of use, if it was."""
    site_url: str

    @property
    def reply(self) -> str:
        """The letter that tells the number to its GM. A number not in use has none."""
        game = self.game
        if game is None or game.void or self.issue is None:
            return ""
        return reply_to_gm(self.numbers, game, self.site_url)


class NumbersOverview:
    def __init__(self, workspace: Workspace) -> None:
        project = workspace.read()
        desk = project.desk
        self.drafts, self.latest = draft_choices(desk, Start), _Standing(project).latest()
        drafts = (issue for issue in desk.issues if issue.released is None)
        self.unnumbered = [(s, desk.issue_title(i.ref)) for i in drafts for s in unnumbered(i)]


def given_number(workspace: Workspace, numbers: NumberRange) -> GivenNumber:
    for given in _Standing(workspace.read()).with_its_round_robin(numbers.first):
        if numbers.first.id in (number.id for number in given.numbers.numbers()):
            return given
    raise refusal("unknown-game", f"{numbers} was never given here. Check the number.")


def reply_for(workspace: Workspace, numbers: NumberRange) -> str:
    given = given_number(workspace, numbers)
    if not given.reply:
        fault = "is void" if given.game else "has had its start taken out"
        raise refusal("not-running", f"{given.numbers} {fault}, so there is no reply to send.")
    return given.reply


class _Standing:
    """The log says only which numbers were given. All else is the register's, which is mended."""

    def __init__(self, project: Project) -> None:
        self._desk, register = project.desk, project.replayed.register
        self._games = {game.id: game for game in register.games()}
        log = self._desk.registry.given
        self._logged = {n.id: given for given in log for n in given.number.numbers()}
        self._newest_first = [n for given in reversed(log) for n in given.number.numbers()]
        self._started_with = {
            game.id: games
            for issue in register.issues
            for games in issue.printed
            for game in games
            if game.mentions[-1].kind == "start"
        }

    def latest(self) -> list[GivenNumber]:
        found: dict[NumberRange, GivenNumber] = {}
        for number in self._newest_first:
            found |= {given.numbers: given for given in self.with_its_round_robin(number)}
            if len(found) >= _MOST_LISTED:
                break
        return list(found.values())

    def with_its_round_robin(self, number: MillerNumber) -> Iterator[GivenNumber]:
        """Yields the numbers that were started with this one, or else logged with it."""
        together = [game.number for game in self._started_with.get(number.id, ()) if game.number]
        if not together and number.id in self._logged:
            together = list(self._logged[number.id].number.numbers())
        for _, alike in groupby(map(self._one, together), self._fate):
            first, *rest = alike
            yield first._replace(numbers=first.numbers._replace(games=1 + len(rest)))

    def _one(self, number: MillerNumber) -> GivenNumber:
        game = self._games.get(number.id)
        issue = game.mentions[0].issue if game and game.mentions else None
        title = self._desk.issue_title(issue) if issue else ""
        void = self._logged[number.id].void if number.id in self._logged else ""
        numbers = NumberRange((game and game.number) or number)
        return GivenNumber(numbers, game, issue, title, void, self._desk.settings.site.url)

    def _fate(self, one: GivenNumber) -> object:
        game, number = one.game, one.numbers.first
        facts = game and (game.void, game.gm, game.zine, game.gunboat)
        return id(self._started_with.get(number.id)), number.designator, one.void, facts
