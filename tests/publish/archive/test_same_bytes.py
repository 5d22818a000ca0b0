import os
import shutil
import subprocess
import sys
import threading

import pytest

from tests.desks import finish
from tests.publish.archive.sites import Site
from zinepress.publish.archive import register_pages


@pytest.fixture(params=["alone", "beside a thread"])
def second_process(request, monkeypatch):
    """Even a small archive uses its worker, which beside a thread must be spawned."""
    monkeypatch.setattr(register_pages, "MANY_GAMES", 0)
    done = threading.Event()
    if request.param != "alone":
        threading.Thread(target=done.wait).start()
    yield
    done.set()


@pytest.mark.slow
def test_the_same_desk_gives_the_same_bytes_however_it_is_built(desk, second_process):
    desk.write("registry/people.yaml", "Player England: {pseudonym: The Mask}\n")
    desk.write("desk.yaml", "format: 1\nsite: {url: 'https://example.org/'}\n")
    unnumbered = finish(None, nickname="Two Words", same_game=False)
    desk.issue(1, {"finishes": [finish(), unnumbered]}, {"ratings": "vprs"})
    command = [sys.executable, "-m", "zinepress", "-C", desk.root, "build", "--only", "html"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    alone = Site(desk).files
    shutil.rmtree(desk.root / "out")
    assert Site.built(desk).files == alone


@pytest.mark.slow
def test_a_templates_mistake_in_the_worker_is_refused_with_its_line(desk, second_process):
    desk.issue(1, {"finishes": [finish()]})
    template = '{# Ours. #}\n{{ lost if "games/" in page.address else "" }}'
    desk.write("templates/archive/page.html", template)
    assert "templates/archive/page.html:2" in desk.run("build", "--only", "html", status=1).output


def die(*_):
    os._exit(1)


@pytest.mark.slow
def test_a_worker_that_dies_is_reported_and_the_next_build_is_whole(desk, monkeypatch):
    desk.issue(1, {"finishes": [finish()]})
    with monkeypatch.context() as patch:
        patch.setattr(register_pages, "MANY_GAMES", 0)
        patch.setattr(register_pages, "_get_ready", die)
        said = desk.run("build", "--only", "html", status=1).output
    assert "The making of the archive was stopped" in said
    assert Site.built(desk).broken_links() == []
