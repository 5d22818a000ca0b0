"""From a save to the new proof under `serve`."""

import json
import re
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

from benchmarks.desks import ZINE
from benchmarks.timing import Timing, processor_seconds, zinepress

_TYPING = 0.3


class Sitting:
    def __init__(self, server: subprocess.Popen, manifest: Path) -> None:
        self.server, self.manifest = server, manifest
        self.url = re.search(r"http://\S+", server.stdout.readline())[0]
        self.text, self.saves = manifest.read_text("utf-8"), 0
        self.state = {"proof": None}
        while not self.state["proof"]:
            self.state = json.loads(self.get("state.json?after=0"))

    def get(self, path: str) -> bytes:
        return build_opener(ProxyHandler({})).open(self.url + path).read()

    def save(self, tag: str = "tag") -> Timing:
        """Times a save until the proof has a new `tag`: that of its pages, or "web_tag".

        Each save rewords the first paragraph, and moves all below it down or up the pages.
        """
        self.saves += 1
        added = "\n".join([f"      Save {self.saves}.\n"] * (1 + 4 * (self.saves % 3)))
        time.sleep(_TYPING)
        shown = self.state["proof"]
        start, used = time.perf_counter(), processor_seconds(self.server.pid)
        self.manifest.write_text(self.text.replace("text: |\n", f"text: |\n{added}", 1), "utf-8")
        self.wait_for_new(tag, shown)
        seconds, used = time.perf_counter() - start, processor_seconds(self.server.pid) - used
        self.wait_for_new("tag", shown)
        self.get("pages/1.png")
        while self.state["setting"]:  # The booklet follows the pages.
            self.state = json.loads(self.get(f"state.json?after={self.state['version']}"))
        return Timing(seconds, processor=used)

    def wait_for_new(self, tag: str, shown: dict) -> None:
        while self.state["stale"] or self.state["proof"][tag] == shown[tag]:
            self.state = json.loads(self.get(f"state.json?after={self.state['version']}"))

    def megabytes(self) -> int:
        """Of the server and its PDF makers."""
        server = psutil.Process(self.server.pid)
        return sum(one.memory_info().rss for one in (server, *server.children())) // 2**20


@contextmanager
def sitting(desk: Path, number: str) -> Iterator[Sitting]:
    words = zinepress(desk, "serve", "--port", "0")
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        opened = Sitting(server, desk / f"issues/{ZINE}/{number}.yaml")
        try:
            yield opened
        finally:
            server.send_signal(signal.SIGINT)
            opened.manifest.write_text(opened.text, "utf-8")
