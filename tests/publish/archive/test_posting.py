"""The scripts in the manual, run as they stand but for the host's address."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.desks import REPOSITORY, finish

GIT_SCRIPT, RSYNC_SCRIPT = re.findall(
    r"```sh\n(.*?)```", (REPOSITORY / "docs/archive.md").read_text("utf-8"), re.DOTALL
)
GIT = {f"GIT_{who}_NAME": "The Editor" for who in ("AUTHOR", "COMMITTER")}
GIT |= {f"GIT_{who}_EMAIL": "editor@example.org" for who in ("AUTHOR", "COMMITTER")}
GIT |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")


def run(*command, cwd, check=True):
    return subprocess.run(command, cwd=cwd, env=os.environ | GIT, check=check, capture_output=True)


def post(desk, script, host, place):
    assert host in script
    program = f'zinepress() {{ {shlex.quote(sys.executable)} -m zinepress "$@" --only html; }}\n'
    script = program + script.replace(host, shlex.quote(str(place)))
    return run("sh", "-c", script, cwd=desk.root, check=False).returncode


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.fixture
def desk(desk):
    desk.write("private/subscribers.csv", "name,address\nReader One,1 Any Street\n")
    desk.issue(1, {"finishes": [finish()]})
    desk.run("release", "zed", 1)
    return desk


def withdraw_a_name(desk):
    desk.write("registry/people.yaml", "Player Italy: {pseudonym: Masked Man}\n")


@pytest.mark.slow
@needs("sh", "git")
def test_posting_to_a_pages_branch(desk, tmp_path):
    host, remote, clone = "git@github.com:YOU/SITE.git", tmp_path / "site.git", tmp_path / "clone"
    run("git", "init", "--bare", remote, cwd=tmp_path)
    desk.write(".gitignore", "out/\n")
    run("git", "init", cwd=desk.root)
    assert post(desk, GIT_SCRIPT, host, remote) == 0
    withdraw_a_name(desk)
    assert post(desk, GIT_SCRIPT, host, remote) == 0
    run("git", "clone", "--branch", "gh-pages", remote, clone, cwd=tmp_path)
    assert files_in(clone) == files_in(desk.root / "out/site")
    assert (clone / "players/masked-man.html").exists()
    assert run("git", "rev-list", "--count", "HEAD", cwd=clone).stdout.strip() == b"1"
    assert run("git", "ls-files", cwd=desk.root).stdout == b""


@pytest.mark.slow
@needs("sh", "rsync")
def test_posting_with_rsync(desk, tmp_path):
    host, folder = "YOU@HOST:public_html/zines/", tmp_path / "public"
    assert post(desk, RSYNC_SCRIPT, host, folder) == 0
    assert (folder / "players/player-italy.html").exists()
    withdraw_a_name(desk)
    assert post(desk, RSYNC_SCRIPT, host, folder) == 0
    assert files_in(folder) == files_in(desk.root / "out/site")
    assert not (folder / "players/player-italy.html").exists()
    desk.write("ratings/vprs.yaml", "system: nonsense\n")
    assert post(desk, RSYNC_SCRIPT, host, tmp_path / "other") == 1
    assert not (tmp_path / "other").exists()
