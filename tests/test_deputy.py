import os
import shutil
import subprocess
import sys

import pytest

from tests.archive.sites import Site
from tests.desks import finish
from zinepress.archive import site
from zinepress.deputy import deputed

needs_a_deputy = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores"
)


def signed(count, fail_at=None, spared=None):
    """Files that hold the id of the process that made them."""
    for n in range(count):
        if n == fail_at and os.getpid() != spared:
            raise LookupError("the work failed")
        yield str(n), b"%d" % os.getpid()


@needs_a_deputy
def test_another_process_makes_the_files():
    with deputed(signed(200), is_worth_it=True) as files:
        names, makers = zip(*files, strict=True)
    assert list(map(int, names)) == list(range(200))
    assert b"%d" % os.getpid() not in makers
    with pytest.raises(ProcessLookupError):
        os.kill(int(makers[0]), 0)


@needs_a_deputy
def test_we_finish_what_a_deputy_could_not():
    with deputed(signed(200, 150, spared=os.getpid()), is_worth_it=True) as files:
        names, makers = zip(*files, strict=True)
    assert list(map(int, names)) == list(range(200))
    assert makers[0] != makers[-1] == b"%d" % os.getpid()


def test_a_fault_in_the_work_reaches_the_caller():
    with pytest.raises(LookupError), deputed(signed(200, 150), is_worth_it=True) as files:
        list(files)


def test_the_same_desk_gives_the_same_bytes_however_it_is_built(desk, monkeypatch):
    desk.write("desk.yaml", "format: 1\nsite: {url: 'https://example.org/'}\n")
    desk.issue(1, {"finishes": [finish(), finish(None, nickname="Two Words")]}, {"ratings": "vprs"})
    command = [sys.executable, "-m", "zinepress", "-C", desk.root, "build", "--only", "html"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    alone = Site(desk).files
    shutil.rmtree(desk.root / "out")
    monkeypatch.setattr(site, "MANY_GAMES", 0)
    assert Site.built(desk).files == alone
