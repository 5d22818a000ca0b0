"""Stopping a command at one of its writes, in this process."""

import errno
import io
import os
from contextlib import ExitStack, contextmanager
from itertools import count
from unittest.mock import patch

STOPS = [(how, write) for write in range(24) for how in ("full disk", "power cut")]


class PowerCut(BaseException):
    pass


@contextmanager
def stopping(root, how, at):
    """Yields a list of the writes that failed. After a power cut even tidying up fails."""
    writes, failed = count(), []

    def guarded(real):
        def call(path, *arguments, **keys):
            mode = keys.get("mode", arguments[0] if arguments else "r")
            changes = real.__name__ != "open" or set(mode) & set("wxa+")
            if changes and str(path).startswith(str(root)) and not str(path).endswith(".lock"):
                write = next(writes)
                if how == "power cut" and write >= at:
                    failed.append(path)
                    raise PowerCut
                if write >= at and (real.__name__ == "open" or (write == at and arguments)):
                    failed.append(path)
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
            return real(path, *arguments, **keys)

        return call

    with ExitStack() as patches:
        for module, name in (
            (io, "open"),
            (os, "replace"),
            (os, "rename"),
            (os, "unlink"),
            (os, "rmdir"),
        ):
            patches.enter_context(patch.object(module, name, guarded(getattr(module, name))))
        try:
            yield failed
        except* PowerCut:
            pass
