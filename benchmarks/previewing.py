"""From the last key that is pressed in a prose field to its preview, timed in Chromium."""

import re
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Page, sync_playwright

from benchmarks.desks import ZINE
from benchmarks.timing import Run, Timing, zinepress

_TYPE_A_WORD = """async (area) => {
    const word = `word${Math.round(performance.now())}`;
    const page = document.querySelector("#preview iframe").contentDocument;
    const start = performance.now();
    document.execCommand("insertText", false, ` ${word}`);
    await new Promise((resume) => new MutationObserver((_, observer) => {
        if (page.body.textContent.includes(word)) resume(observer.disconnect());
    }).observe(page.documentElement, { childList: true }));
    return (performance.now() - start) / 1000;
}"""


def _type(tab: Page, text: str) -> Timing:
    area = tab.get_by_label("Text", exact=True)
    area.fill(text)
    tab.wait_for_timeout(700)
    return Timing(area.evaluate(_TYPE_A_WORD))


@contextmanager
def typing_beside(desk: Path, number: str) -> Iterator[dict[str, Run]]:
    words = zinepress(desk, "open", "--port", "0", "--no-browser")
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                address = re.search(r"http://\S+", server.stdout.readline())[0]
                tab = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page()
                tab.goto(address)
                tab.goto(urljoin(address, f'/edit/issues/{ZINE}/{number}.yaml?at=["sections",0]'))
                proof = tab.frame_locator(".proof > iframe")
                proof.locator("#facts", has_text="sheet").wait_for(timeout=120_000)
                text = tab.get_by_label("Text", exact=True).input_value().strip()
                long = "\n\n".join([text] * (3000 // len(text.split()) + 1))
                yield {
                    f"{len(one.split()):,} words": partial(_type, tab, one) for one in (text, long)
                }
        finally:
            server.send_signal(signal.SIGINT)
