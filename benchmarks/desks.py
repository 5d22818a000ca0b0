"""Seeded desks of any size: python -m benchmarks.desks DIR [SCALE]"""

import random
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from zinepress.desk.edition_files import Release
from zinepress.desk.folder import Folder
from zinepress.desk.spares import spare_of
from zinepress.files.yaml_text import dump
from zinepress.issues.edition.storage import to_json
from zinepress.model.dates import MONTHS
from zinepress.model.numbers import serial_to_letters
from zinepress.model.registry import REGULAR_POWERS
from zinepress.project.project import read_project

REPOSITORY = Path(__file__).parents[1]
ZINE = "bench"
WORDS = """the a game of and variant centre to draw in fleet army north coast support hold convoy
    spring fall winter custodian number result player standby board map rule issue deadline"""

GIVEN_NAMES = """John David Michael James Robert Richard Stephen William Mark Paul Peter Thomas
    Andrew Brian Eric Bruce Douglas Kevin Gary Fred Lee Keith Scott Ronald Kathy Melinda Susan"""


class Naming(NamedTuple):
    """How the players' names are drawn."""

    given_names: int = 300
    """The nth commonest is drawn 1/n as often as the first, so one player in six is a John."""
    surname_syllables: tuple[int, ...] = (3, 3, 4, 4, 5)


USUAL_NAMES = Naming()
LONG_SURNAMES = Naming(given_names=5, surname_syllables=(9,))


class Maker:
    """Writes issues whose games start in one issue and finish in a later one."""

    def __init__(
        self, root: Path, players: int, seed: int = 1989, naming: Naming = USUAL_NAMES
    ) -> None:
        self.root = root
        self.random = random.Random(seed)
        self.players = self.names(players, naming)
        self.serials: dict[int, int] = {}
        self.running: list[dict] = []
        (root / "issues" / ZINE).mkdir(parents=True)
        (root / "ratings").mkdir()
        (root / "registry").mkdir()
        shutil.copy(REPOSITORY / "registry/variants.yaml", root / "registry")
        self.write("desk.yaml", "format: 1\nsite: {title: Bench, url: 'https://example.org/'}\n")
        self.write(f"issues/{ZINE}/zine.yaml", "title: Alpha & Omega\nstyle: alpha-omega\n")
        self.write("ratings/vprs.yaml", "system: vprs\n")

    def write(self, file: str, text: str) -> None:
        (self.root / file).write_text(text, "utf-8")

    def word(self, syllables: int) -> str:
        pick = self.random.choice
        return "".join(pick("bcdfghjklmnprstvwz") + pick("aeiou") for _ in range(syllables))

    def names(self, count: int, naming: Naming) -> list[str]:
        """Different names, of which a few given names are very common and a few surnames shared."""
        rare = [self.word(3).title() for _ in range(naming.given_names)]
        given = [*GIVEN_NAMES.split(), *rare][: naming.given_names]
        weights = [1 / rank for rank in range(1, len(given) + 1)]
        lengths = self.random.choices(naming.surname_syllables, k=count * 2)
        surnames = [self.word(syllables).title() for syllables in lengths]
        names: dict[str, None] = {}
        while len(names) < count:
            names[f"{self.random.choices(given, weights)[0]} {self.random.choice(surnames)}"] = None
        return list(names)

    def prose(self, words: int) -> str:
        def sentence() -> str:
            return " ".join(self.random.choices(WORDS.split(), k=15)).capitalize() + "."

        return "\n\n".join("\n".join(sentence() for _ in range(6)) for _ in range(words // 90))

    def start(self, year: int) -> dict:
        self.serials[year] = self.serials.get(year, 0) + 1
        designator = self.random.choice(["rb32", "rb32", "rd10", "rd22"])
        start = {
            "number": f"{year}{serial_to_letters(self.serials[year])}{designator}",
            "gm": self.random.choice(self.players[: len(self.players) // 30]),
            "zine": f"Zine {self.random.randrange(40)}",
        }
        roster = dict(zip(REGULAR_POWERS, self.random.sample(self.players, 7), strict=True))
        self.running.append({"number": start["number"], "roster": roster})
        named = {"nickname": self.word(3).title()}
        return start | (named if designator == "rb32" else {"players": roster})

    def finish(self) -> dict:
        game = self.running.pop(0)
        counts = dict.fromkeys(REGULAR_POWERS, 4)
        rows: dict[str, list[int]] = {power: [] for power in REGULAR_POWERS}
        for _ in range(self.random.randint(6, 12)):
            for _ in range(8):
                gainer, loser = self.random.choices([p for p in counts if counts[p]], k=2)
                counts[gainer] += 1
                counts[loser] -= sum(counts.values()) > 34
            for power, row in rows.items():
                row.append(counts[power])
        alive = sorted((p for p in counts if counts[p]), key=counts.get, reverse=True)
        sharing = alive[: self.random.randint(1, 3)]
        positions = {}
        for power, name in game["roster"].items():
            if self.random.random() < 0.12:
                reason = self.random.choice(["dropped", "resigned"])
                name += f" ({reason} F190{self.random.randint(1, 5)}); "
                name += self.random.choice(self.players)
            positions[power] = {"players": name, "centres": rows[power]}
        result = {"draw" if len(sharing) > 1 else "win": sharing}
        return {"number": game["number"], "result": result, "positions": positions}

    def issue(self, number: int, starts: int, finishes: int, words: int) -> None:
        year, month = 1970 + (number - 1) // 12, MONTHS[(number - 1) % 12]
        text = f"date: {month} {year}\nsections:\n  - title: From the Custodian\n    text: |\n"
        text += _indented(self.prose(words))
        text += "  - starts:\n" + _indented(dump([self.start(year) for _ in range(starts)]))
        text += "  - finishes:\n" + _indented(dump([self.finish() for _ in range(finishes)]))
        self.write(f"issues/{ZINE}/{number}.yaml", text + "  - ratings: vprs\n" + _TOP_FIFTY)

    def usual_issue(self, number: int) -> None:
        """46 starts, 7 charts, a Top Fifty and two pages of prose."""
        self.issue(number, 46, 7, 1100)


_TOP_FIFTY = "    show: [players, census]\n"


def _indented(text: str) -> str:
    return "".join(f"      {line}\n" for line in text.splitlines())


def usual_issue(root: Path) -> str:
    """A desk that ends in a usual issue, after one that fills the Top Fifty. Gives its number."""
    maker = Maker(root, 150)
    maker.issue(1, 10, 10, 0)
    maker.usual_issue(2)
    return "2"


def usual_issue_in_columns(root: Path) -> str:
    """The same in Theme and Variations, with two columns and a contents list."""
    return in_columns(root, usual_issue(root))


def in_columns(root: Path, number: str) -> str:
    """Gives a desk's zine that style and two columns, and one issue a contents list."""
    zine, manifest = (root / f"issues/{ZINE}/{name}.yaml" for name in ("zine", number))
    zine.write_text("title: Theme and Variations\nstyle: theme-and-variations\npage_columns: 2\n")
    text = manifest.read_text("utf-8").replace("sections:\n", "sections:\n  - contents: true\n")
    manifest.write_text(text, "utf-8")
    return number


def usual_archive(root: Path, scale: int = 1, naming: Naming = USUAL_NAMES) -> str:
    """100 issues, 2,000 finished games and 1,500 players, times the scale; the last is usual."""
    maker, issues = Maker(root, 1500 * scale, naming=naming), 100 * scale
    for number in range(1, issues):
        games = 20 + 13 * (number == 1)
        maker.issue(number, games, games, 300)
    maker.usual_issue(issues)
    return str(issues)


def unlike_archive(root: Path, scale: int) -> str:
    """2,000 games times the scale, in fatter issues, with longer careers and many unfinished.

    All but the last issue are released, though their pages are never set. A scale of 0 is tiny.
    """
    maker, last = Maker(root, 90 + 400 * scale, 1066, Naming(60, (2, 3, 6))), 25 * scale + 2
    for number in range(1, last):
        maker.issue(number, *((90, 80) if scale else (9, 8)), 600)
    maker.usual_issue(last)
    project = read_project(Folder(root))
    for issue in project.desk.issues[:-1]:
        edition = project.editions.of(issue)._replace(released_on="2001-01-01")
        for file in (issue.ref.edition_file, spare_of(issue.ref.edition_file)):
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_bytes(Release.of(issue.sources, to_json(edition)).encode())
    return str(last)


def reword(root: Path) -> None:
    """Adds a word to the prose of the usual archive's last issue."""
    manifest = root / f"issues/{ZINE}/100.yaml"
    manifest.write_text(manifest.read_text("utf-8").replace(".\n", " again.\n", 1), "utf-8")


if __name__ == "__main__":
    usual_archive(Path(sys.argv[1]), *map(int, sys.argv[2:]))
