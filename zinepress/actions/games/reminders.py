"""Letters that ask GMs for the results of their overdue games."""

import re
import textwrap
from typing import NamedTuple

from zinepress.actions.games.register import USUAL_YEARS, overdue
from zinepress.actions.workspace import Workspace
from zinepress.model.dates import IssueDate
from zinepress.publish.archive.addresses import report_form
from zinepress.register.export import summary
from zinepress.register.games import Game
from zinepress.register.masks import WITHHELD

_WIDTH = 72
_BLANK_YEARS = 12
_BLANK_ROWS = 7
_BLANK = "_" * 40
_HOW_TO_FILL = (
    "If it has ended, please fill in its chart below and send it back. The result is win, "
    "concession, draw or abandoned, and Ended is the last season played. Give each year's "
    "centres, with 0 once a power is out, and run on if there are more years. Give a standby as: "
    "A (dropped F1903); B"
)


class Reminder(NamedTuple):
    gm: str
    games: list[Game]
    text: str

    @property
    def sheets(self) -> list[str]:
        """The text in pieces that printing should not part, with a blank chart in each."""
        return re.split(r"(?<=END OF FORM\n\n)(?=ZINEPRESS)", self.text)


class Reminders(NamedTuple):
    letters: list[Reminder]
    years: int
    has_links: bool

    def as_json(self) -> object:
        return {
            "games": [summary(game) for letter in self.letters for game in letter.games],
            "letters": [{"gm": letter.gm, "text": letter.text} for letter in self.letters],
        }


def reminders(
    workspace: Workspace,
    *,
    years: int = USUAL_YEARS,
    on: IssueDate | None = None,
    blank: bool = False,
) -> Reminders:
    """Returns a letter for each GM. It has blank charts if asked, or if the site has no address."""
    by_gm: dict[tuple[str, str], list[Game]] = {}
    for game in overdue(workspace, years=years, on=on).games:
        # Games with no GM on record need not be one person's.
        by_gm.setdefault((game.gm, "" if game.gm else game.key), []).append(game)
    project = workspace.read()
    url = "" if blank else project.desk.settings.site.url
    letters = [
        Reminder(gm, games, project.gate.passed_text(_letter(gm, games, url)))
        for (gm, _), games in by_gm.items()
    ]
    return Reminders(letters, years, bool(url))


def _letter(gm: str, games: list[Game], url: str) -> str:
    which = "this game. If it" if len(games) == 1 else "these games. If one"
    asking = f"I have no result for {which} is still running, a line to say so will do."
    how = (
        "If it has ended, the form at its link makes a report to send me." if url else _HOW_TO_FILL
    )
    paragraphs = [f"Dear {gm}," if gm else "Hello,", textwrap.fill(f"{asking} {how}", _WIDTH)]
    for game in games:
        names = (str(game.number or ""), game.nickname, game.variant_name, game.zine)
        named = ", ".join(name for name in names if name and WITHHELD not in name)
        linked = f"{named}\n{url}{report_form(game.number or game.id)}"
        paragraphs.append(linked if url else _blank_chart(game))
    return "\n\n".join([*paragraphs, "Thank you."])


def _blank_chart(game: Game) -> str:
    """Returns the letter that importers/form_letters.py reads, with blanks for what is wanted."""
    known = {"Number": str(game.number or ""), "Variant": game.variant.name}
    known |= {"Nickname": game.nickname, "GM": game.gm, "Zine": game.zine}
    years = range(game.variant.first_year, game.variant.first_year + _BLANK_YEARS)
    paragraphs = [
        {label: words for label, words in known.items() if words and WITHHELD not in words},
        dict.fromkeys(("Result", "Winners", "Ended"), _BLANK),
        {"Years": " ".join(f"{year:4}" for year in years)},
        *(
            {
                "Power": f"{power or '_' * 9:9} Players: {players} ___".ljust(_WIDTH - 13, "_"),
                "Centres": " ".join(["____"] * _BLANK_YEARS),
            }
            for power, players in game.seats_so_far or [("", "")] * _BLANK_ROWS
        ),
    ]
    typed = ("\n".join(f"{k + ':':10}{v}" for k, v in lines.items()) for lines in paragraphs)
    return "\n\n".join(["ZINEPRESS GAME REPORT", *filter(None, typed), "END OF FORM"])
