"""The line that a slow command shows, read from a real terminal."""

import os
import subprocess
import sys

import pytest

from zinepress.files.writing import locked

pty = pytest.importorskip("pty")
COUNTING = """
from zinepress.cli import terminal
with terminal.at_work():
    terminal.echo("Begun")
    input()
    for _ in terminal.progress("ab", "Setting"):
        input()
    terminal.says_yes("Go on?")
"""


class Terminal:
    def __init__(self, *arguments):
        self.end, its_end = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
        self.process, self.written = subprocess.Popen([sys.executable, *arguments], **streams), ""
        os.close(its_end)

    def wait_for(self, words):
        while words not in self.written:
            self.written += os.read(self.end, 1000).decode()

    def last_line(self):
        """As it looks, where a carriage return goes back to write over it."""
        shown = ""
        for piece in self.written.rstrip().split("\n")[-1].split("\r"):
            shown = piece + shown[len(piece) :]
        return shown.strip()


def test_a_slow_command_shows_that_it_is_at_work_and_leaves_only_its_answer(desk):
    with locked(desk.root):
        terminal = Terminal("-m", "zinepress", "-C", desk.root, "new", "zed", "7")
        terminal.wait_for("At work (2 s)")
    terminal.wait_for("7.yaml")
    assert terminal.process.wait() == 0
    assert terminal.last_line() == "issues/zed/7.yaml"


def test_work_is_counted_and_a_question_has_a_clear_line():
    terminal = Terminal("-c", COUNTING)
    for step in ("At work", "Setting: 1 of 2", "Setting: 2 of 2"):
        terminal.wait_for(step)
        os.write(terminal.end, b"\n")
    terminal.wait_for("[y/N]:")
    assert terminal.last_line() == "Go on? [y/N]:"
    os.write(terminal.end, b"y\n")
    assert terminal.process.wait() == 0


def test_a_pipe_is_shown_nothing_however_slow_the_work():
    program = COUNTING.replace("input()", "import time; time.sleep(0.7)")
    done = subprocess.run([sys.executable, "-c", program], input=b"y\n", capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (0, b"Go on? [y/N]:")
