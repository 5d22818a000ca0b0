import os
import re
import shutil
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, build_opener

import pytest

from zinepress.actions.desk.launcher import LAUNCHER

OFFER = "Leave a launcher"


def test_it_is_offered_until_there_is_one_that_starts_this_python(client, desk, monkeypatch):
    page = client.get("/").press(OFFER)
    assert (LAUNCHER in page.response.text, OFFER in page.text) == (True, False)
    assert desk.codes() == []
    monkeypatch.setattr(sys, "executable", "/another/python")
    assert OFFER not in client.get("/").press(OFFER).text


@pytest.mark.skipif(os.name != "posix", reason="its stand-in for a browser is a shell script")
def test_it_opens_its_desk_after_a_move(client, desk, tmp_path):
    client.get("/").press(OFFER)
    desk.issue(1)
    desk.write("zinepress.py", "raise SystemExit('a file of the desk was run')")
    moved = shutil.copytree(desk.root, tmp_path / "Łukasz's $desk")
    desk.issue(2)
    # So that no real browser opens.
    browser = desk.write("bin/xdg-open", "#!/bin/sh\n")
    browser.chmod(0o755)
    shutil.copy(browser, browser.with_name("open"))
    environment = os.environ | {"PATH": f"{browser.parent}:/usr/bin:/bin"}
    with subprocess.Popen(
        [moved / LAUNCHER], cwd=moved, env=environment, stdout=subprocess.PIPE, text=True
    ) as launched:
        try:
            address = re.search(r"http\S+", launched.stdout.readline())[0]
            with build_opener(HTTPCookieProcessor(CookieJar())).open(address) as page:
                assert "Zed #1" in page.read().decode()
        finally:
            launched.terminate()
