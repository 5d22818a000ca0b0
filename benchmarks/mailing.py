"""A usual issue's mailing. One reader in five takes e-mail, and one in ten lives abroad."""

import csv
import shutil
from pathlib import Path

from benchmarks.desks import REPOSITORY, ZINE, usual_issue
from benchmarks.timing import Run, command, medians, report, zinepress


def subscribe(root: Path, readers: int) -> None:
    (root / "private").mkdir(exist_ok=True)
    with (root / "private/subscribers.csv").open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["name", "address", "email", "balance"])
        for n in range(readers):
            address = f"{n} Example Street\nExampletown NY {n * 7919 % 90000 + 10000}"
            address += "\nFrance" * (n % 10 == 1)
            by = ("", f"reader{n}@example.org") if n % 5 == 0 else (address, "")
            writer.writerow([f"Reader {n}", *by, f"{n % 12}.50"])


def add(path: Path, lines: str) -> None:
    path.write_text(path.read_text("utf-8") + lines, "utf-8")


def mailing(root: Path, readers: int, *, is_released: bool = True) -> Run:
    number = usual_issue(root)
    shutil.copy(REPOSITORY / "examples/post.yaml", root)
    add(root / f"issues/{ZINE}/zine.yaml", "terms: {per_page: 0.05}\n")
    add(root / f"issues/{ZINE}/{number}.yaml", "last_line: That is {pages} pages at {price}.\n")
    subscribe(root, readers)
    if is_released:
        command(zinepress(root, "release", ZINE, number))()
    words = zinepress(root, "mail", ZINE, number)
    return command(words, lambda: shutil.rmtree(root / "out", ignore_errors=True))


def run(scratch: Path) -> None:
    runs = {
        "3,000 readers": mailing(scratch / "many", 3000),
        "300 readers": mailing(scratch / "few", 300),
        # A draft has yet to settle its price, so it is set several times over.
        "300, a draft that prints its price": mailing(scratch / "draft", 300, is_released=False),
    }
    report("A mailing", medians(runs, 3))
