"""A file in the desk's folder that opens the workbench on a double click."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from zinepress.actions.workspace import Workspace
from zinepress.files.writing import within, write_atomically

_SUFFIXES = {"win32": "cmd", "darwin": "command"}
LAUNCHER = f"Open zinepress.{_SUFFIXES.get(sys.platform, 'sh')}"
_NEEDED = ("TESSDATA_PREFIX", "DYLD_FALLBACK_LIBRARY_PATH", "WEASYPRINT_DLL_DIRECTORIES")


def has_launcher(workspace: Workspace) -> bool:
    """One that starts another Python, as after a move to a new computer, does not count."""
    path = workspace.folder.root / LAUNCHER
    with suppress(OSError):
        return os.access(path, os.X_OK) and os.fsencode(_command()) in path.read_bytes()
    return False


def leave_launcher(workspace: Workspace) -> Path:
    # Nothing is edited, but two must not write it at once.
    with workspace.editing("Leave a launcher"):
        path = within(workspace.folder.root, LAUNCHER)
        write_atomically(path, os.fsencode(_script()))
        path.chmod(0o755)
    return path


def _command() -> str:
    """Names the desk as the launcher's own folder, so that it can be moved.

    -P keeps Python files in that folder from being run.
    """
    if sys.platform == "win32":
        return f'{_quoted_for_cmd(sys.executable)} -P -m zinepress -C "%~dp0." open'
    return f'{shlex.quote(sys.executable)} -P -m zinepress -C "$(dirname "$0")" open'


def _script() -> str:
    """A double click activates no environment, so this sets what Pango and Tesseract need of it."""
    own = (folder for folder in os.get_exec_path() if Path(folder).is_relative_to(sys.prefix))
    settings = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    settings["OWN_PATH"] = os.pathsep.join(dict.fromkeys([str(Path(sys.executable).parent), *own]))
    if sys.platform == "win32":
        lines = ["@echo off", "chcp 65001 >nul"]  # What follows is in UTF-8.
        lines += (f"set {_quoted_for_cmd(f'{name}={value}')}" for name, value in settings.items())
        lines += ['set "PATH=%OWN_PATH%;%PATH%"', _command(), "if errorlevel 1 pause"]
        return "\r\n".join([*lines, ""])
    lines = ["#!/bin/sh"]
    lines += (f"export {name}={shlex.quote(value)}" for name, value in settings.items())
    return "\n".join([*lines, 'export PATH="$OWN_PATH:$PATH"', f"exec {_command()}", ""])


def _quoted_for_cmd(text: str) -> str:
    return '"' + text.replace("%", "%%") + '"'
