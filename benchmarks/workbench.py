"""The workbench's screens on the usual archive, asked for as a browser would ask."""

import re
import signal
import subprocess
import time
from functools import partial
from html import unescape
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.desks import ZINE, usual_archive
from benchmarks.mailing import subscribe
from benchmarks.timing import Timing, medians, zinepress

_THINKING = 2.5
_FIELD = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')
REPORT = """\
"Trial {}"
GM: A GM
England and France drew in Fall 1904, to nobody's surprise.

                       01 02 03 04
Austria  Player One     4  3  0
England  Player Two     5  7  9 12
France   Player Three   5  7 10 12
Germany  Player Four    5  4  2  0
Italy    Player Five    4  4  4  2
Russia   Player Six     6  5  4  3
Turkey   Player Seven   4  4  5  5
"""


def screens(number: str) -> list[str]:
    issue = f"{ZINE}/{number}"
    return [
        *("/", "/problems", "/issues/", f"/issues/{issue}", "/numbers/", "/numbers/import"),
        *("/office/", "/office/lookup?q=Stab", "/office/lists/vprs", "/office/names"),
        *("/office/games", "/office/games?q=John", "/office/workings?of=1970A"),
        *("/office/catalogue", "/press/", f"/press/{issue}", "/readers/"),
        *("/files/", f"/files/issues/{issue}.yaml"),
    ]


class Browser:
    def __init__(self, keyed_address: str) -> None:
        self.address = keyed_address
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.page(keyed_address)

    def page(self, address: str, fields: dict[str, str] | None = None) -> str:
        body = urlencode(fields).encode() if fields else None
        page = self.opener.open(urljoin(self.address, address), body).read().decode()
        if 'role="alert"' in page:
            raise RuntimeError(f"{address} was refused:\n{page}")
        return page

    def show(self, address: str) -> Timing:
        start = time.perf_counter()
        self.page(address)
        return Timing(time.perf_counter() - start)

    def give_number(self, issue: str) -> Timing:
        """From pressing the button to having the page with the reply."""
        hidden = {name: unescape(value) for name, value in _FIELD.findall(self.page("/numbers/"))}
        time.sleep(_THINKING)
        start = time.perf_counter()
        reply = self.page(
            "/numbers/", hidden | {"v.variant": "Stab", "v.gm": "A GM", "draft": issue}
        )
        seconds = time.perf_counter() - start
        if "Dear A GM" not in reply:
            raise RuntimeError(f"No number was given:\n{reply}")
        return Timing(seconds)

    def review(self) -> Timing:
        """From sending a paste to having it beside its game. With no number, all are compared."""
        page = self.page("/numbers/import")
        hidden = {name: unescape(value) for name, value in _FIELD.findall(page)}
        time.sleep(_THINKING)
        start = time.perf_counter()
        reply = self.page("/numbers/import", hidden | {"text": REPORT.format(start)})
        seconds = time.perf_counter() - start
        if "Drawn by England, France" not in reply:
            raise RuntimeError(f"No result was offered:\n{reply}")
        return Timing(seconds)


def run(scratch: Path) -> None:
    desk = scratch / "workbench"
    number = usual_archive(desk)
    subscribe(desk, 300)
    words = zinepress(desk, "open", "--port", "0", "--no-browser")
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            browser = Browser(re.search(r"http://\S+", server.stdout.readline())[0])
            shown = medians({one: partial(browser.show, one) for one in screens(number)}, 5)
            shown |= medians({"reviewing a report": browser.review}, 5)
            given = medians(
                {"giving a number": partial(browser.give_number, f"{ZINE}/{number}")}, 5
            )
        finally:
            server.send_signal(signal.SIGINT)
    print("\nThe workbench on the usual archive, slowest screen first")
    for name, timing in [*sorted(shown.items(), key=lambda pair: -pair[1].seconds), *given.items()]:
        print(f"  {name}: {timing}")
