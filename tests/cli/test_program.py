import os
import subprocess
import sys

import pytest
from click.shell_completion import ShellComplete
from click.testing import CliRunner

from zinepress.cli.main import program


@pytest.mark.slow
def test_the_desk_is_found_from_a_folder_within_it_and_no_command_builds(desk, monkeypatch):
    desk.issue(1)
    monkeypatch.chdir(desk.root / "issues/zed")
    assert CliRunner().invoke(program, []).exit_code == 0
    assert (desk.root / "out/print/zed-1.pdf").exists()


def test_outside_a_desk(tmp_path):
    result = CliRunner().invoke(program, ["-C", str(tmp_path), "games"])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "zinepress init" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["biuld"], 2),
        (["build", "--only", "doc"], 2),
        (["ratings"], 2),
        (["ratings", "vprs", "--through", "zed"], 2),
        (["ratings", "vrps"], 1),
        (["ratings", "vprs", "--through", "zed/9"], 1),
        (["build", "zod"], 1),
        (["explain", "Nobody"], 1),
    ],
)
def test_exit_statuses(desk, arguments, status):
    assert desk.run(*arguments, status=status).stdout == ""


def test_a_failure_answers_in_json_too(desk):
    desk.issue(1, "- txt: Words.")
    assert desk.json("games", status=1)["problems"][0]["code"] == "unknown-key"


@pytest.mark.parametrize(
    ("words", "typed", "offered"),
    [
        ([], "rel", ["release"]),
        (["build"], "z", ["zed"]),
        (["release", "zed"], "1", ["12"]),
        (["ratings"], "", ["vprs"]),
    ],
)
def test_completion(desk, words, typed, offered):
    desk.issue(12)
    completer = ShellComplete(program, {}, "zinepress", "_ZINEPRESS_COMPLETE")
    found = completer.get_completions(["-C", str(desk.root), *words], typed)
    assert [item.value for item in found] == offered
    assert "_ZINEPRESS_COMPLETE" in desk.run("completion", "zsh").stdout


def on_a_terminal(desk, **environment):
    screen, terminal = pytest.importorskip("pty", exc_type=ImportError).openpty()
    command = [sys.executable, "-m", "zinepress", "-C", desk.root, "build", "--only", "html"]
    plain = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=plain | environment):
        os.close(terminal)
        shown = b""
        with pytest.raises(OSError), open(screen, "rb", buffering=0) as stream:  # noqa: PTH123
            while True:
                shown += stream.read(4096)
    return shown.decode()


@pytest.mark.skipif(
    sys.platform != "linux", reason="reads a terminal until it fails, as Linux's do"
)
def test_colour_is_for_terminals_that_want_it(desk):
    for number in range(12):
        desk.issue(number, "- title: A # slip")
    shown = on_a_terminal(desk)
    assert "\x1b[33m" in shown
    assert "\x1b[33m" not in on_a_terminal(desk, NO_COLOR="1")
    desk.issue(12)
    piped = desk.run("build", "--only", "html").output
    assert "\x1b" not in piped
