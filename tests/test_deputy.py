import multiprocessing
import os
import shutil
import subprocess
import sys
from functools import partial

import pytest

from tests.archive.sites import Site
from tests.desks import finish
from zinepress.archive import site
from zinepress.deputy import deputed, shared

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


def tasks_for_two(count, deputy_fails=False):
    """Ours wait until the deputy has begun, so that it has a share however slow it is."""
    us, has_begun = os.getpid(), multiprocessing.get_context("fork").Event()

    def task(n):
        if os.getpid() == us:
            assert has_begun.wait(60)
        else:
            has_begun.set()
            assert not deputy_fails
        return n, os.getpid()

    return [partial(task, n) for n in range(count)]


@needs_a_deputy
def test_shared_tasks_are_done_from_both_ends_and_come_back_in_order():
    numbers, makers = zip(*shared(tasks_for_two(200), is_worth_it=True), strict=True)
    assert numbers == tuple(range(200))
    assert makers[-1] != os.getpid()


@needs_a_deputy
def test_we_do_the_shared_tasks_that_a_deputy_dropped():
    done = shared(tasks_for_two(200, deputy_fails=True), is_worth_it=True)
    assert done == [(n, os.getpid()) for n in range(200)]


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_few_tasks_are_each_done_once(count):
    done = []
    shared([partial(done.append, n) for n in range(count)], is_worth_it=False)
    assert done == list(range(count))


def test_the_same_desk_gives_the_same_bytes_however_it_is_built(desk, monkeypatch):
    desk.write("desk.yaml", "format: 1\nsite: {url: 'https://example.org/'}\n")
    desk.issue(1, {"finishes": [finish(), finish(None, nickname="Two Words")]}, {"ratings": "vprs"})
    command = [sys.executable, "-m", "zinepress", "-C", desk.root, "build", "--only", "html"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    alone = Site(desk).files
    shutil.rmtree(desk.root / "out")
    monkeypatch.setattr(site, "MANY_GAMES", 0)
    assert Site.built(desk).files == alone
