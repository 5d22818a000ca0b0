"""Every command, every screen and the screens' buttons, once each, slowest first.

ZINEPRESS_WAITS is a pattern that chooses among them, such as "^(check|lookup)|^/office".
"""

import os
import re
import shlex
import shutil
import subprocess
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image

from benchmarks import articles, catalogue, desks, mailing
from benchmarks.desks import ZINE
from benchmarks.timing import Timing, command, processor_seconds, zinepress
from benchmarks.workbench import REPORT
from tests.workbench.test_links import kind_of
from tests.workbench.visits import Client, Page, words
from zinepress.cli.main import COMMANDS
from zinepress.workbench.open_desk import OpenDesk

# A month, in an order in which each can be done. `issue` is the draft, and `next` the one after.
_COMMANDS = """\
completion bash
init another
check
check --all
games
games --status running
lookup John
lookup 1970A
overdue
ratings vprs
explain 1970A
start Stab --gm "A GM"
reply 1970A
assign
import report.txt
import-article article.docx --into {issue}
import-reprint table.txt old --source "Old 1" --preview
people {people} --different
add-recat
import-catalogue variants.csv
receive hn99 Waterloo --rules rules.md --sheets 2
order "Reader 2" hn99
build {issue} --only pdf
release {issue}
mail {issue}
calibrate
send {issue} --dry-run
charge {issue}
pay "Reader 1" 5
sell {issue} "Reader 1" --price 1
reverse 1
balances
expiring bench
new bench {next}
rename bench/{next} bench/{next}a
start Stab --year 2050 --in bench/{next}a
discard bench {next}a
void 2050A "It never began."
history
export
backup backup.zip
recover
build --released
upload --to host
upload --to host
reopen {issue}
import-scans scans --zine bench --yes
restore 1
"""
_TABLE = "Rank,Name,Rating\n1,Player One,4.5\n2,Player Two,3\n"


def _presses(issue: str) -> Iterator[tuple[str, dict[str, object], list[str]]]:
    """Yields an address, what is filled in there, and the buttons that are then pressed in turn."""
    form = f"/edit/issues/{issue}.yaml?at="
    yield form + '["sections",0]', {"v.title": "Retitled"}, ["Save"]
    yield form + '["sections",1,"starts",0]', {"v.gm": "Another GM"}, ["Save"]
    yield f"/issues/{issue}", {}, ["Move New games down", "Undo"]
    yield "/numbers/", {"v.variant": "Stab", "v.gm": "A GM"}, ["Give the number"]
    yield "/numbers/import", {"text": REPORT.format(1)}, ["Read it"]
    yield "/numbers/reprint", {"text": _TABLE, "source": "Old 1", "name": "old"}, ["Read it"]
    yield "/office/names", {}, ["Two people"]
    variants = {"file": (BytesIO(Path("variants.csv").read_bytes()), "variants.csv")}
    yield "/office/catalogue/import", variants, ["Show what it would add"]
    yield "/readers/payment?reader=Reader 1", {"amount": "4"}, ["Record it"]
    yield f"/press/{issue}/release", {}, ["Release it"]
    yield f"/press/{issue}/print", {}, ["Make the files"]
    yield f"/press/{issue}/charge", {}, ["Charge"]
    yield "/press/archive", {}, ["Build the archive"]
    yield f"/press/{issue}/release", {}, ["Reopen it"]
    yield f"/issues/{ZINE}/", {}, ["Start"]
    yield "/files/new-list", {"title": "Wins", "system": "calhamer"}, ["Add the list"]
    yield "/files/backup", {}, ["Make a backup"]
    yield "/files/backup", {}, ["Export the public register"]


class Waits:
    def __init__(self) -> None:
        self.chosen = re.compile(os.environ.get("ZINEPRESS_WAITS", ""))
        self.taken: list[tuple[str, Timing]] = []
        self.failed: list[str] = []

    def note(self, name: str, timing: Timing) -> None:
        self.taken.append((name, timing))
        print(f"    {name}: {timing}", flush=True)

    def commands(self, desk: Path, number: str) -> None:
        named = re.findall(r"gm: (.*)", (desk / f"issues/{ZINE}/{number}.yaml").read_text())
        people = shlex.join(sorted(set(named))[:2])
        lines = _COMMANDS.format(issue=f"{ZINE} {number}", next=int(number) + 1, people=people)
        for line in filter(self.chosen.search, lines.splitlines()):
            try:
                self.note(
                    line, command(zinepress(desk, *shlex.split(line)))()._replace(megabytes=0)
                )
            except subprocess.CalledProcessError:
                self.failed.append(line)

    def visit(self, name: str, ask: Callable[[], Page]) -> Page:
        start, used = time.perf_counter(), processor_seconds()
        page = ask()
        self.note(name, Timing(time.perf_counter() - start, processor=processor_seconds() - used))
        if page.response.mimetype == "text/html" and page.refusal:
            self.failed.append(f"{name} ({page.refusal[:200]})")
        return page

    def screens(self, client: Client) -> None:
        """Follows links from the home page, to one of each kind."""
        waiting, kinds = deque(["/"]), set()
        while waiting:
            address = waiting.popleft()
            kind = kind_of(client, address)
            if kind not in kinds and (address == "/" or self.chosen.search(address)):
                kinds.add(kind)
                page = self.visit(address, partial(_got, client, address))
                if page.response.mimetype == "text/html":
                    links = (urljoin(page.address, a.get("href")) for a in page.tree.iter("a"))
                    waiting += (link.partition("#")[0] for link in links if link.startswith("/"))

    def buttons(self, client: Client, number: str) -> None:
        for address, fields, buttons in _presses(f"{ZINE}/{number}"):
            if not self.chosen.search(f"{buttons[0]}, at {address}"):
                continue
            page = client.get(address)
            for begun in buttons:
                labels = (b.get("aria-label") or words(b) for b in page.tree.iter("button"))
                label = next((one for one in labels if one.startswith(begun)), None)
                if not label:
                    self.failed.append(f"{begun}, at {address} (no such button)")
                    break
                page = self.visit(f"{label}, at {address}", partial(page.press, label, fields))


def _got(client: Client, address: str) -> Page:
    return Page(client, client.http.get(address, follow_redirects=True))


def _furnish(desk: Path, scale: int) -> str:
    number = desks.unlike_archive(desk, scale)
    shutil.copy(desks.REPOSITORY / "examples/post.yaml", desk)
    mailing.add(desk / f"issues/{ZINE}/zine.yaml", "email: a@example.org\nterms: {price: 0.50}\n")
    mailing.subscribe(desk, 20 + 300 * scale)
    (desk / "registry/bank.yaml").write_text("per_sheet: 0.10\n")
    # Nothing is sent, for `send` is only tried.
    (desk / "private/smtp.yaml").write_text("host: 127.0.0.1\nuser: editor\n")
    catalogue.write_spreadsheet(Path("variants.csv"))
    Path("report.txt").write_text(REPORT.format(1))
    Path("article.docx").write_bytes(articles.article(3, 1))
    Path("table.txt").write_text(_TABLE)
    Path("rules.md").write_text("The rules of Diplomacy apply.\n")
    Path("scans").mkdir()
    Image.new("1", (850, 1100), 1).save("scans/999 May 2001.pdf", resolution=100)
    return number


def run(scratch: Path, scale: int) -> None:
    folder, waits = scratch / f"waits-{scale}", Waits()
    folder.mkdir()
    with chdir(folder):
        desk, copy = folder / "desk", folder / "copy"
        number = _furnish(desk, scale)
        shutil.copytree(desk, copy)
        print(f"\nThe waits on a desk of {number} issues, as they come")
        waits.commands(desk, number)
        with OpenDesk(copy) as opened:
            client = Client(opened)
            waits.screens(client)
            waits.buttons(client, number)
    print("Slowest first")
    for name, timing in sorted(waits.taken, key=lambda pair: -pair[1].processor):
        print(f"  {name}: {timing}")
    timed = {name.split()[0] for name, _ in waits.taken}
    untimed = [name for group in COMMANDS.values() for name in group if name not in timed]
    print(f"Commands not timed: {', '.join(untimed)}")
    print("".join(f"Refused: {name}\n" for name in waits.failed), end="")
