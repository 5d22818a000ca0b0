"""Runs zinepress from a clone, setting up .venv the first time.

python3 publish.py         builds the desk
python3 publish.py test    runs the tests
python3 publish.py ARGS    is the same as: zinepress ARGS
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str) -> None:
    """Installs what is needed, unless that was done for this very pyproject.toml and folder."""
    stamp = VENV / f"installed-{extra or 'program'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This happens once, and takes a minute.", file=sys.stderr)
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if not PYTHON.exists() or subprocess.call([*pip, "--version"], stdout=subprocess.DEVNULL):
        run_or_explain(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "Python could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv",
        )
    run_or_explain(
        [*pip, "install", "--editable", target],
        "The libraries could not be installed. Check the network, and run this again.",
    )
    # Where Python is told to write no bytecode of its own accord, each run would compile afresh.
    subprocess.call([str(PYTHON), "-m", "compileall", "-qq", str(ROOT / "zinepress")])
    for done in {stamp, VENV / "installed-program"}:
        done.write_text(wanted)


def run_or_explain(command: list[str], remedy: str) -> None:
    # Standard output is kept for the program's own answer, which may be JSON.
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(remedy)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  # This file is what an older Python meets.
        sys.exit("zinepress needs Python 3.11 or later.")
    is_test = arguments[:1] == ["test"]
    set_up("test" if is_test else "")
    if is_test:
        os.chdir(ROOT)
    # -P keeps Python files in the current folder, which may be anybody's desk, from being run.
    module = ["pytest", "-n", "auto", *arguments[1:]] if is_test else ["zinepress", *arguments]
    command = [str(PYTHON), "-P", "-m", *module]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
