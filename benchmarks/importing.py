"""How long a back history takes to import: python -m benchmarks.importing [GAMES]"""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

from benchmarks.desks import Maker

HEADS = ("Number", "GM", "Zine", "Issue", "Date", "Result", "Winners", "Power", "Player", "Centres")
GAMES_AN_ISSUE = 20


def history(maker: Maker, games: int) -> Iterator[tuple[str, ...]]:
    """A row for each position, with its whole chart."""
    yield HEADS
    for n in range(games):
        issue = n // GAMES_AN_ISSUE
        year, month = 1970 + issue // 4, 1 + issue % 4 * 3
        start, finish = maker.start(year), maker.finish()
        ((result, powers),) = finish["result"].items()
        winners = powers if isinstance(powers, str) else "; ".join(powers)
        game = (start["number"], start["gm"], start["zine"], str(issue + 1), f"{year}-{month:02}")
        for power, position in finish["positions"].items():
            centres = " ".join(map(str, position["centres"]))
            yield *game, result, winners, power, position["players"], centres


def save(rows: list[tuple[str, ...]], file: Path) -> None:
    if file.suffix == ".csv":
        with file.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
        return
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)


def seconds(desk: Path, *arguments: str | Path) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "zinepress", "-C", desk, "import", *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def main(games: int = 2000) -> None:
    for suffix in ("csv", "xlsx"):
        with tempfile.TemporaryDirectory() as folder:
            desk, file = Path(folder, "desk"), Path(folder, f"history.{suffix}")
            save(list(history(Maker(desk, players=1500), games)), file)
            for how, flags in (("printed", ()), ("as back issues", ("--back-issues",))):
                print(f"{games} games from {suffix}, {how}: {seconds(desk, file, *flags):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
