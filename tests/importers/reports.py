"""Small reports, each with its right values. A value that is not given must be a gap or absent."""

from typing import NamedTuple

from tests.importers.games import DRAW, PLAYERS, ROWS, joined, lined_up, table

FINALS = {power: [*row, 0, 0][4] for power, row in ROWS.items()}
SOLO = dict.fromkeys(ROWS, 0) | {"France": 7, "Italy": 9, "Turkey": 18}
CHART = joined([row[:-1] for row in table()])
DREW = "England and France drew."


class Report(NamedTuple):
    text: str
    games: list[dict]


def listed(form, finals=FINALS):
    """A line for each power, from its `power`, `player`, `n` centres and a `score`."""
    return "\n".join(
        form.format(power=power, player=PLAYERS[power], n=n, score=n * n / 3.24, points=n * 5)
        for power, n in finals.items()
    )


def game(result=DRAW, players=PLAYERS, **others):
    return {"result": result, "players": players, **others}


def finals(form, heads=""):
    return Report(f"{DREW}\n\n{heads}{listed(form)}", [game(final=FINALS)])


def with_columns(heads, cells):
    """The game's chart, with more columns after the player's."""
    return [[*row[:2], *(cells if n else heads), *row[2:-1]] for n, row in enumerate(table())]


WITH_STANDBY = PLAYERS | {"Italy": "Player I (???); Al One"}
ROSTER = listed("{power}: {player}")
COUNTS = listed("{power} ({player}): {n}")
SOLO_COUNTS = listed("{power} ({player}): {n}", SOLO)
TURKISH_WIN = game({"win": "Turkey"}, final=SOLO)
NO_ITALIAN = {power: name for power, name in PLAYERS.items() if power != "Italy"}

REPORTS = {
    "player in brackets": finals("{power} ({player}): {n}"),
    "player before the power": finals("{player} ({power}) {n}"),
    "dashes": finals("{player} - {power} - {n}"),
    "count first": finals("{power} {n} ({player})"),
    "centres said": finals("{power}: {player}, {n} centers"),
    "count in the player's brackets": finals("{power} ({player}, {n} SCs)"),
    "score": finals("{power} ({player}): {n}; {score:.3f} points."),
    "score first": finals("{power} ({player}) {score:.1f}% {n}"),
    "whole score": finals("{power} ({player}): {n} ({points})"),
    "ranked list": finals("3. {player} ({power}) {n} SC"),
    "count before the power": finals("{n} centres: {power} ({player})"),
    "count beneath": Report(f"{DREW}\n\n" + listed("{power}\n{player}\n{n} centres"), [game()]),
    "linking words": finals("{power}, played by {player}, finished with {n} centres"),
    "table with single spaces": finals("{player} {power} {n}", "Player Power Centres\n"),
    "table with a code": finals("{power} {player} NZ {n}", "Power Name From Centres\n"),
    "table with a club": finals(
        "1 | {player} | {power} | New Town | {n} | {points}",
        "Rank | Player | Country | Club | SCs | Score\n",
    ),
    "table whose club runs into the name": Report(
        f"{DREW}\n\nPower Player Club SC\n" + listed("{power} {player} New Town {n}"),
        [game(players={}, final=FINALS)],
    ),
    "table of scores": Report(
        f"{DREW}\n\nPower  Player  Score\n" + listed("{power}  {player}  {n}"), [game()]
    ),
    "a sentence straight under a table": Report(
        "Power  Player  Score\n"
        + listed("{power}  {player}  {n}")
        + "\nTurkey won the race to Tunis.",
        [game(None)],
    ),
    "bare scores": Report(f"{DREW}\n\n" + listed("{power} ({player}) {points}"), [game()]),
    "survivors and their centres": Report(
        "Turkey wins.\nFrance (7): Bre, Par, Mar, Spa, Por, Lon, Lvp\n"
        "Italy (9): Rom, Nap, Ven, Tun, Mun, Kie,\n  Hol, Bel, Edi\nTurkey (18)",
        [game({"win": "Turkey"}, {}, final=SOLO)],
    ),
    "all survivors": Report(
        f"It ended in a three-way draw.\n\n{SOLO_COUNTS.replace('18', '17')}",
        [game({"draw": ["France", "Italy", "Turkey"]}, final=SOLO | {"Turkey": 17})],
    ),
    "DIAS with no word of who survived": Report(f"DIAS\n\n{ROSTER}", [game(None)]),
    "DIAS in a list cut short": Report(
        "DIAS\nEngland: 12 centres\nFrance: 11 centres",
        [game(None, {}, final={"England": 12, "France": 11})],
    ),
    "a winner who was eliminated": Report(f"Austria wins.\n\n{COUNTS}", [game(None, final=FINALS)]),
    "a win in a story": Report(
        f"There was a fight for Belgium. England won. Then came the stab.\n\n{COUNTS}",
        [game(None, final=FINALS)],
    ),
    "a label and a story": Report(
        f"{ROSTER}\nDraw: France, England\n\nOnce Italy had given up, Turkey asked for a draw.",
        [game()],
    ),
    "boards": Report(
        f"Board 1\n{COUNTS}\n{DREW}\n\nBoard 2\n{SOLO_COUNTS}\nPlayer T soloed as Turkey.",
        [game(final=FINALS), TURKISH_WIN],
    ),
    "games told apart by their lead-ins": Report(
        f"Game No. 8, played at the club, ended in Fall 1905 in an E/F draw.\n\n{COUNTS}\n\n"
        f"Game No. 9 ended in a solo for Turkey.\n\n{SOLO_COUNTS}",
        [game(None, final=FINALS), TURKISH_WIN],
    ),
    "a result that may be either game's": Report(
        f"{COUNTS}\n\nFrance and Turkey drew.\n\n{SOLO_COUNTS.replace('18', '17')}",
        [game(None, final=FINALS), game(None, final=SOLO | {"Turkey": 17})],
    ),
    "a chart and its final counts": Report(
        f"{DREW}\n\n{COUNTS}\n\n" + joined([[row[0], *row[2:-1]] for row in table()]),
        [game(centres=ROWS)],
    ),
    "a standby on the row beneath": Report(
        f"{DREW}\n\n"
        + lined_up([[row[0], *row[2:-1], row[1]] for row in table()]).replace(
            "5     4     3     Player I",
            "5                 Player I\n" + " " * 27 + "4     3     Al One",
        ),
        [game(players=WITH_STANDBY, centres=ROWS)],
    ),
    **{
        f"{words} is no player": Report(
            f"{DREW}\n\n{ROSTER.replace('Player I', words)}", [game(players=NO_ITALIAN)]
        )
        for words in (
            *("defeated", "Well Played", "Rom, Nap, Ven"),
            *("Al One, Leeds", "Al One Bo Two", "Canada's Al One"),
        )
    },
    "titles and results alone": Report(
        '1990Ard10 "Heron"\n\nConceded to Italy in Fall 1908.\n\n"Never trust a Turk"\n\n'
        "1990Brd10 ended in a draw between England and France.",
        [
            game({"concession": "Italy"}, {}, number="1990Ard10", nickname="Heron", ended="F1908"),
            game(players={}, number="1990Brd10"),
        ],
    ),
    "two GMs": Report(f"GM: Al One\n{DREW}\n{CHART}\nGM: Bo Two", [game(centres=ROWS)]),
    "headings": Report(
        f"1990Ard10 Heron\nGM: Al One\nResult: E/F draw\n\n{CHART}",
        [game(centres=ROWS, number="1990Ard10", nickname="Heron", gm="Al One")],
    ),
    "a standby on a line of the list": Report(
        f"{DREW}\n" + COUNTS.replace("I): 3", "I): dropped F1903\nItaly (Al One): 3"),
        [game(players=PLAYERS | {"Italy": "Player I (dropped F1903); Al One"}, final=FINALS)],
    ),
    "a standby on a row of the table": Report(
        f"{DREW}\nPower\tPlayer\tSCs\n"
        + listed("{power}\t{player}\t{n}").replace("I\t3", "I\t5\n\tAl One\t3"),
        [game(players=WITH_STANDBY, final=FINALS)],
    ),
    "a standby whose row names the power again": Report(
        f"{DREW}\n" + CHART.replace("I\t4\t4\t5\t", "I\t4\t4\t5\nItaly\tAl One\t"),
        [game(players=WITH_STANDBY, centres=ROWS)],
    ),
    "a chart with idle columns": Report(
        f"{DREW}\n" + joined(with_columns(["Home", "NMRs"], ["New Town", "2"])),
        [game(centres=ROWS)],
    ),
    "a town on every line": Report(
        f"{DREW}\n" + listed("{power}: {player}, New Town"), [game(players={})]
    ),
    "a list said twice": Report(f"{DREW}\n{COUNTS}\n{COUNTS}", [game(final=FINALS)]),
    "a draw in a remark": Report(
        COUNTS.replace(": 3", ": 3 (no draw)").replace(": 7", ": 7 (wanted a draw)"),
        [game(None, final=FINALS)],
    ),
    "a club's lead-in": Report(
        f"Game No. 8 ended by draw vote during the Spring 1906 turn with these counts:\n{COUNTS}",
        [game(None, final=FINALS)],
    ),
    "powers that the desk does not know": Report(
        "Elves win.\nElves (Al One): 18 centres\nDwarves (Bo Two): 9 centres",
        [
            game(
                {"win": "Elves"},
                {"Elves": "Al One", "Dwarves": "Bo Two"},
                final={"Elves": 18, "Dwarves": 9},
            )
        ],
    ),
    **{
        f"{passage!r} is of another matter": Report(
            f"{passage}\n\n{listed('{power} {n}')}", [game(None, {}, final=FINALS)]
        )
        for passage in (
            "Draw proposals:\nE/F draw\nE/F/T draw",
            "Best Stab\nWinner: England",
            "Our next game:\nAustria: Al One\nEngland: Bo Two",
            "Austria: Unready\nEngland: Brilliant\nFrance: Careful",
            "Austria: A Vie-Gal\nEngland: F Lon-Nth",
            "Former GM: Al One",
            "Result: to follow\nEngland wins.",
            "1990Ard10 and 1990Brd10 have both ended.",
        )
    },
    **{
        f"{lead_in!r} is of this game": Report(f"{lead_in}\n{COUNTS}", [game(None, final=FINALS)])
        for lead_in in ("All the best for now", "The proposal passed, with these final counts:")
    },
    "initials": finals("{power[0]}: {player} {n}"),
    "a forum's markup": finals("[b]{power}[/b] ({player}): {n}"),
    "emoji for bullets": finals("🏳 {power} — {player} — {n}"),
    "a name in two columns": Report(
        f"{DREW}\nPower\tName\tSurname\tSCs\n" + listed("{power}\tAl\tOne{power[0]}\t{n}"),
        [game(players={power: f"Al One{power[0]}" for power in ROWS}, final=FINALS)],
    ),
    "powers across the top": Report(
        f"{DREW}\n\n" + lined_up([ROWS, [str(n) for n in FINALS.values()]]),
        [game(players={}, final=FINALS)],
    ),
    "a table on its side": Report(
        f"{DREW}\n\n|Power|{'|'.join(ROWS)}|\n{'|--' * 8}|\n|Player|{'|'.join(PLAYERS.values())}|\n"
        "|Score|0|44|37|0|3|1|15|\n|SCs|0|12|11|0|3|1|7|",
        [game(final=FINALS)],
    ),
    "powers grouped by fate": Report(
        "Draw:\nEngland (Player E) 12\nFrance (Player F) 11\n\nSurvivors:\nTurkey (Player T) 7\n"
        "Italy (Player I) 3\nRussia (Player R) 1\n\nEliminated:\nAustria (Player A) 0\n"
        "Germany (Player G) 0",
        [game(final=FINALS)],
    ),
    "a count that happens to stand under a year": Report(
        "Power  1901 1902\nFrance 5 15\nTurkey 4 10",
        [game(None, {}, centres={"France": [5, 15], "Turkey": [4, 10]})],
    ),
    **{
        f"a standby's row padded with dashes, under {power!r}": Report(
            f"{DREW}\n" + CHART.replace("5\t4\t3\n", f"5\t-\t-\n{power}\tAl One\t-\t-\t-\t4\t3\n"),
            [game(players=WITH_STANDBY, centres=ROWS)],
        )
        for power in ("", "Italy")
    },
    **{
        f"a standby in a column of {head}": Report(
            f"{DREW}\nPower\tPlayer\tSCs\t{head}\n"
            + listed("{power}\t{player}\t{n}").replace("I\t3", f"I\t3\t{cell}"),
            [game(players=WITH_STANDBY, final=FINALS)],
        )
        for head, cell in (("Standbys", "Al One"), ("Notes", "replaced by Al One"))
    },
    "a standby's name alone beneath": Report(
        f"{DREW}\n" + COUNTS.replace("I): 3", "I): 3\n       Al One"),
        [game(players=WITH_STANDBY, final=FINALS)],
    ),
    **{
        f"a standby who is named first: {words}": Report(
            f"{DREW}\n\n{ROSTER.replace('Player I', f'Player I ({words} Al One)')}",
            [game(players=NO_ITALIAN)],
        )
        for words in ("replacing", "took over from", "sub for", "was", "originally")
    },
    "a count of another time": Report(
        f"{DREW}\n" + COUNTS.replace(": 3", ": 3, down from 5 centres"),
        [game(players=NO_ITALIAN, final={p: FINALS[p] for p in NO_ITALIAN})],
    ),
    "scores that are made from centres": Report(
        f"{DREW}\nScores (five for each centre):\n" + listed("{power} ({player}) {points}"),
        [game()],
    ),
    **{
        f"{words!r} is no nickname": Report(f"{words}\n{COUNTS}", [game(None, final=FINALS)])
        for words in (
            *("Herewith", "CLUB NEWS", "Final Results - Top Board"),
            *("HAL EIGHT", "End game report - Hal Eight", "Final report: Eight"),
        )
    },
    "a stranger beside the number": Report(
        f"1990Ard10 - Hal Eight\n{COUNTS}", [game(None, final=FINALS, number="1990Ard10")]
    ),
    "a stranger after the nickname": Report(
        f'End game report: "Heron" (Hal Eight)\n{COUNTS}',
        [game(None, final=FINALS, nickname="Heron")],
    ),
    "a winner who only topped the board": Report(
        f"Winner: England\n{COUNTS}", [game(None, final=FINALS)]
    ),
    "a winner who only topped a chart": Report(
        f"1990Arb32\n{CHART}England wins.", [game(None, centres=ROWS, number="1990Arb32")]
    ),
    "a winner by vote": Report(
        f"England wins by unanimous vote.\n{COUNTS}", [game({"win": "England"}, final=FINALS)]
    ),
    "a table of something else after the game": Report(
        f"{DREW}\n{CHART}\nPower\tLetters\tCards\n"
        + listed("{power}\t{points}\t{n}0")
        + "\n\nNote: Postage was dear.",
        [game(centres=ROWS)],
    ),
    "a dash for no centres": Report(
        f"{DREW}\n{COUNTS.replace(': 0', ': -')}", [game(final=FINALS)]
    ),
    "a surname that is a power": Report(
        f"{DREW}\n" + listed("{player} - {power} - {n}").replace("Player T", "Al France"),
        [game(players=PLAYERS | {"Turkey": "Al France"}, final=FINALS)],
    ),
    "idle columns after the player and the power": Report(
        f"{DREW}\n" + joined([[b, a, *rest] for a, b, *rest in with_columns(["Rank"], ["2"])]),
        [game(centres=ROWS)],
    ),
    "a roster and the survivors' counts": Report(
        f"Turkey wins.\n\n{ROSTER}\n\nFinal centres:\nTurkey 18\nItaly 9\nFrance 7", [TURKISH_WIN]
    ),
    "a season's heading over a list": Report(
        f"Spring 1907 results\n\nThe E/F draw fails.\n\n{COUNTS}", [game(None, final=FINALS)]
    ),
    "a chart with no result": Report(CHART, [game(None, centres=ROWS)]),
    "a chart with no players": Report(
        joined([[row[0], *row[2:]] for row in table()]), [game(players={}, centres=ROWS)]
    ),
    "counts with no players": Report(listed("{power} {n}"), [game(None, {}, final=FINALS)]),
}
