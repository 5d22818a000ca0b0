"""A usual issue's mailing, from a cold start: python -m benchmarks.mailing

One reader in five takes e-mail, and one in ten lives abroad. Exits with 1 if a target is missed.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.desks import REPOSITORY, ZINE, usual_issue

SECONDS_FOR_300 = 5
TIMES_FOR_3000 = 12
RUNS = 3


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


def timed(root: Path, *arguments: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "zinepress", "-C", str(root), *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def mailing(root: Path, number: str, readers: int, state: str) -> float:
    subscribe(root, readers)
    times = []
    for _ in range(RUNS):
        shutil.rmtree(root / "out", ignore_errors=True)
        times.append(timed(root, "mail", ZINE, number))
    print(f"{readers:>5} readers, {state}: {min(times):.2f} s (slowest {max(times):.2f} s)")
    return min(times)


def add(path: Path, lines: str) -> None:
    path.write_text(path.read_text("utf-8") + lines, "utf-8")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        number = usual_issue(root)
        shutil.copy(REPOSITORY / "examples/post.yaml", root)
        add(root / f"issues/{ZINE}/zine.yaml", "terms: {per_page: 0.05}\n")
        add(root / f"issues/{ZINE}/{number}.yaml", "last_line: That is {pages} pages at {price}.\n")
        # A draft has yet to settle its price, so it is set several times over.
        mailing(root, number, 300, "a draft that prints its own price")
        timed(root, "release", ZINE, number)
        few, many = (mailing(root, number, readers, "released") for readers in (300, 3000))
    print(f"3,000 take {many / few:.1f} times as long as 300.")
    return int(few > SECONDS_FOR_300 or many > TIMES_FOR_3000 * few)


if __name__ == "__main__":
    sys.exit(main())
