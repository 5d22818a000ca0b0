"""Searching 500 scanned issues of 20 pages, beside Pagefind on the same words."""

import io
import json
import random
import shutil
import statistics
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, sync_playwright

from benchmarks import desks
from benchmarks.timing import command, report, zinepress
from zinepress.desk.folder import digest
from zinepress.desk.scan_words import encode_words

ISSUES, PAGES, WORDS_A_PAGE = 500, 20, 550
_COMMONEST = "the of and to a in is that it for was on with as they there then this their game"
_LETTERS = "eeeeettttaaaaoooiiinnnssshhrrddllcumwfgypbvk"
_OURS = """async (query) => {
    const start = performance.now();
    loads.clear();
    form.q.value = query;
    await search();
    return [performance.now() - start, parseInt(notice.textContent)];
}"""
_PAGEFINDS = """async (query) => {
    const start = performance.now();
    const { results } = await (await import("./pagefind/pagefind.js")).search(query);
    await Promise.all(results.slice(0, 20).map((one) => one.data()));
    return [performance.now() - start, results.length];
}"""


def _box(desk: Path, pages: Path) -> list[str]:
    """Words follow Zipf's law, and one in fifty is misread. They are given as already read."""
    chance = random.Random(1)
    made = ("".join(chance.choices(_LETTERS, k=chance.randint(4, 9))) for _ in range(50_000))
    words = [*_COMMONEST.split(), *made]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def text() -> str:
        drawn = chance.choices(words, cum_weights=weights, k=WORDS_A_PAGE)
        for n in chance.sample(range(WORDS_A_PAGE), WORDS_A_PAGE // 50):
            drawn[n] = drawn[n].replace(chance.choice(drawn[n]), chance.choice(_LETTERS), 1)
        return " ".join(drawn)

    folder = desk / "issues/old"
    folder.mkdir()
    pages.mkdir()
    (folder / "zine.yaml").write_text("title: Old\n")
    for n in range(1, ISSUES + 1):
        page, pdf, texts = Image.new("1", (850, 1100), 1), io.BytesIO(), []
        ImageDraw.Draw(page).text((200, 200), f"Old {n}", font_size=90)
        page.save(pdf, "PDF", save_all=True, append_images=[page] * (PAGES - 1), resolution=100)
        for number in range(PAGES):
            texts.append(text())
            html = f'<html lang="en"><h1>Old #{n}</h1><p>{texts[-1]}</p></html>'
            (pages / f"{n}-{number}.html").write_text(html)
        (folder / f"{n}.pdf").write_bytes(pdf.getvalue())
        (folder / f"{n}.words.txt").write_bytes(encode_words(digest(pdf.getvalue()), texts))
        (folder / f"{n}.yaml").write_text(f"date: {1965 + n // 25}\nscan: {n}.pdf\n")
    return [words[9000], words[300], "the", f"{words[60]} {words[700]}", f"in the {words[150]}"]


class _Counting(SimpleHTTPRequestHandler):
    sent: list[int] = []  # noqa: RUF012

    def send_header(self, keyword: str, value: str) -> None:
        self.sent += [int(value)] if keyword == "Content-Length" else []
        super().send_header(keyword, value)
        if keyword == "Content-Length":
            super().send_header("Cache-Control", "no-store")

    def log_message(self, format: str, *args: object) -> None:
        pass


def _first_search(browser: Browser, address: str, script: str, query: str) -> tuple[float, ...]:
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto(address, wait_until="networkidle")
        _Counting.sent.clear()
        milliseconds, found = tab.evaluate(script, query)
    return milliseconds / 1000, sum(_Counting.sent) / 1000, found


def run(scratch: Path) -> None:
    desk, pages = scratch / "scans", scratch / "scanned-pages"
    desks.usual_issue(desk)
    queries = _box(desk, pages)
    command(zinepress(desk, "import-scans", "--zine", "old", "--yes"))()
    build = command(zinepress(desk, "build", "--only", "html"))
    first, unchanged = build(), build()
    (desk / "issues/old/501.yaml").write_text("date: 1986\nsections:\n  - text: A new issue.\n")
    builds = {"after a new issue": build(), "from nothing": first, "unchanged": unchanged}
    builds["Pagefind's index"] = command([sys.executable, "-m", "pagefind", "--site", pages])()
    report(f"Building with {ISSUES} scans of {PAGES} pages", builds)
    upload = zinepress(desk, "upload", "--to", str(scratch / "scans-host"), "--json")
    command(upload)()
    command(zinepress(desk, "release", "old", "501"))()
    done = json.loads(subprocess.run(upload, capture_output=True, check=True).stdout)
    sent = f"{len(done['sent'])} files of {done['size'] / 1e6:.2f} MB"
    print(f"  Uploading the new issue sends {sent}, and leaves {done['unchanged']}", flush=True)
    search(scratch, queries)


def search(scratch: Path, queries: list[str]) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Counting, directory=str(scratch)))
    server.socket.listen(128)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    served = f"http://127.0.0.1:{server.server_port}"
    ways = {
        "zinepress": (f"{served}/scans/out/site/search/index.html", _OURS),
        "from a disk": (f"{scratch.as_uri()}/scans/out/site/search/index.html", _OURS),
        "Pagefind": (f"{served}/scanned-pages/1-0.html", _PAGEFINDS),
    }
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for query in queries:
            print(f"\nThe first search, for “{query}”, to 20 hits with their passages")
            for name, way in ways.items():
                tries = [_first_search(browser, *way, query) for _ in range(3)]
                seconds, size, found = map(statistics.median, zip(*tries, strict=True))
                print(f"  {name}: {seconds:.2f} s, {size:.0f} kB sent, {found} found", flush=True)
        server.shutdown()
