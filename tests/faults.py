"""Running work in a forked child that is killed, or denied room or permission."""

import ctypes
import os
import resource
import signal
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import count

KILLED, CRASHED = -signal.SIGKILL, 70


def in_child(work, fault):
    """The exit status of work that runs after `fault`, and what it said."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        said, status = StringIO(), CRASHED
        try:
            fault()
            with redirect_stdout(said), redirect_stderr(said):
                work()
            status = 0
        except SystemExit as exit:
            status = exit.code
        except BaseException:
            said.write(traceback.format_exc())
        os.write(writing, said.getvalue()[-4000:].encode())
        os._exit(status)
    os.close(writing)
    with os.fdopen(reading) as stream:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), stream.read()


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def stopped_at(step, root, stop=kill, only=None):
    """A fault at one of the steps that change a folder, counting all or `only` one kind."""
    steps = count()

    def hook(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        changes = writes or event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir")
        counts = changes and only in (None, event) and str(arguments[0]).startswith(str(root))
        if counts and next(steps) == step:
            stop()

    return lambda: sys.addaudithook(hook)


def full_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))


def without_privilege():
    """Root writes anywhere until it gives up its capabilities."""
    header, nothing = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capset(header, nothing) == 0
