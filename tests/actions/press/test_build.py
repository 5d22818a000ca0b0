import io
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from tests.desks import TestDesk, finish
from zinepress.actions.press import building
from zinepress.publish.build import store


def picture(colour):
    data = io.BytesIO()
    Image.new("RGB", (20, 20), colour).save(data, "PNG")
    return data.getvalue()


@pytest.fixture
def built(desk):
    desk.write("issues/zed/map.png", picture("red"))
    desk.write("templates/alpha-omega/style.css", "h1 { color: red }")
    desk.issue(1, {"finishes": [finish()]}, "- picture: map.png", date="May 1989")
    desk.issue(2, "- ratings: vprs", last_line="{pages} pages")
    desk.run("build")
    return desk


def clean_build(desk, root):
    shutil.copytree(desk.root, root, ignore=shutil.ignore_patterns("out"))
    clean = TestDesk(root, desk.shop)
    clean.run("build")
    return clean.snapshot("out")


def damage_cache(desk):
    for path in (desk.root / "out/.cache").iterdir():
        path.write_bytes(path.read_bytes()[:50] + b"\xff{")
    desk.edit("issues/zed/1.yaml", "May", "June")


EDITS = {
    "old manifest": lambda desk: desk.edit("issues/zed/1.yaml", "Player Austria", "Player Others"),
    "alias": lambda desk: desk.write("registry/people.yaml", "Ace: {aliases: [Player Austria]}"),
    "template": lambda desk: desk.edit("templates/alpha-omega/style.css", "red", "tan"),
    "picture": lambda desk: desk.write("issues/zed/map.png", picture("blue")),
    "paper": lambda desk: desk.edit("desk.yaml", "letter", "a4"),
    "address": lambda desk: desk.edit("issues/zed/zine.yaml", "editor:", "paper_address:"),
    "issue removed": lambda desk: (desk.root / "issues/zed/2.yaml").unlink(),
    "release": lambda desk: desk.run("release", "zed", 2),
    "output damaged": lambda desk: desk.write("out/print/zed-1.pdf", b"%PDF"),
    "output removed": lambda desk: shutil.rmtree(desk.root / "out/site/zed"),
    "cache damaged": damage_cache,
}


@pytest.mark.parametrize("edit", EDITS)
def test_after_any_edit_the_result_is_that_of_a_clean_build(built, edit, tmp_path):
    times = {path: path.stat() for path in built.root.rglob("*") if path.is_file()}
    EDITS[edit](built)
    for path, before in times.items():
        if path.exists():
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    built.run("build")
    assert built.snapshot("out") == clean_build(built, tmp_path / "clean")


@pytest.fixture
def jobs(shop, monkeypatch):
    """The jobs that reach the real printshop."""
    sent, submit = [], shop.submit
    monkeypatch.setattr(shop, "submit", lambda job: sent.append(job) or submit(job))
    return sent


def test_only_what_changed_is_set_again_until_the_program_changes(built, jobs, monkeypatch):
    untouched = (built.root / "out/site/index.html").stat().st_ino
    built.edit("issues/zed/1.yaml", "sections:", "# A comment.\nsections:")
    built.run("build")
    assert (jobs, (built.root / "out/site/index.html").stat().st_ino) == ([], untouched)
    built.edit("issues/zed/1.yaml", "sections:", "notice: New.\nsections:")
    built.run("build")
    assert ["New." in job.html for job in jobs] == [True]
    for module in (building, store):
        monkeypatch.setattr(module, "program_digest", lambda: "another version")
    built.run("build")
    assert len(jobs) >= 3


@pytest.mark.slow
@pytest.mark.parametrize("last_line", ["", "{pages} pages"])
def test_what_a_release_has_set_is_not_set_again_by_the_next_build(desk, jobs, last_line, tmp_path):
    desk.write("issues/zed/zine.yaml", "title: Zed\npaper_address: A box\n")
    for number in range(1, 12):
        desk.issue(number, {"text": f"Words {number}."}, last_line=last_line)
    desk.run("release", "zed", 11, "--with-earlier")
    digests = [job.digest() for job in jobs]
    assert len(set(digests)) == len(digests) >= 11
    jobs.clear()
    desk.run("build")
    assert jobs == []
    assert desk.snapshot("out") == clean_build(desk, tmp_path / "clean")


def test_the_cache_does_not_grow_as_an_issue_is_edited(built):
    def after(notice):
        built.issue(3, notice=notice)
        built.run("build")
        return len(list((built.root / "out/.cache").iterdir()))

    assert after("One.") == after("Two.") == after("Three.")


def test_a_failed_run_leaves_the_last_good_output(built):
    before = built.snapshot("out")
    built.edit("issues/zed/2.yaml", "sections:", "sections: [")
    assert "issues/zed/2.yaml" in built.run("build", status=1).stderr
    assert built.snapshot("out") == before


def test_an_error_blocks_its_issue_and_later_ones_only(desk):
    desk.issue(1, date="May 1989")
    desk.issue(2, "- ratings: [", date="June 1989")
    desk.issue(3, date="July 1989")
    desk.run("build", "zed", 1)
    desk.run("build", "zed", 3, status=1)
    desk.run("build", status=1)
    assert list(desk.snapshot("out/text")) == ["out/text/zed-1.txt"]
    assert (desk.root / "out/site/zed/1/index.html").exists()
    assert not (desk.root / "out/site/zed/3").exists()


def test_a_broken_draft_does_not_hold_up_the_released_archive(built):
    built.run("release", "zed", 1)
    built.edit("issues/zed/2.yaml", "sections:", "sections: [")
    built.run("build", "--released")
    assert not (built.root / "out/site/zed/2").exists()
    built.run("build", "zed", 2, "--released", status=1)


def test_only_our_own_files_are_deleted(built):
    built.write("out/print/zed-9.pdf", b"the editor's own")
    built.write("out/site/zed/2/CNAME", b"the editor's own")
    (built.root / "issues/zed/2.yaml").unlink()
    built.run("build")
    left = [
        name
        for name in built.snapshot("out")
        if "zed-2" in name or "zed/2" in name or "zed-9" in name
    ]
    assert sorted(left) == ["out/print/zed-9.pdf", "out/site/zed/2/CNAME"]


def run_apart(desk, *arguments, before="", **environment):
    program = f"{before}\nfrom zinepress.cli import main\nmain()"
    command = [sys.executable, "-c", program, "-C", desk.root, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_the_same_bytes_whatever_the_locale_time_zone_or_system_fonts(built, tmp_path):
    built.issue(3, {"text": "İstanbul, naïve: 中"}, date="May 1990")
    built.run("build", "--archival")
    before = built.snapshot("out")
    shutil.rmtree(built.root / "out")
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    elsewhere = {"LC_ALL": "tr_TR.ISO-8859-9", "TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7"}
    elsewhere |= {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "SOURCE_DATE_EPOCH": "99"}
    assert run_apart(built, "build", "--archival", PYTHONUTF8="0", **elsewhere).returncode == 0
    assert built.snapshot("out") == before


NO_PANGO = """
import cffi
dlopen = cffi.FFI.dlopen
cffi.FFI.dlopen = lambda ffi, name, *rest: dlopen(ffi, name.replace("pango", "absent"), *rest)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must inherit the missing library")
def test_without_pango_the_rest_is_built_and_the_message_says_how_to_get_it(desk):
    desk.issue(1, "- text: Words.", last_line="{pages} pages")
    result = run_apart(desk, "build", before=NO_PANGO)
    assert result.returncode == 1
    assert "To install it, run: sudo" in result.stderr
    assert "Traceback" not in result.stderr
    assert "Words." in desk.read("out/text/zed-1.txt")
    assert "Words." in desk.read("out/site/zed/1/index.html")
    released = run_apart(desk, "release", "zed", "1", before=NO_PANGO)
    assert (released.returncode, "Traceback" in released.stderr) == (1, False)


def test_check_loads_no_heavy_library(sample):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    first, second = (run_apart(sample, "check", before=listing).stdout.split() for _ in range(2))
    assert "yaml" in second
    assert not {"weasyprint", "jinja2", "openpyxl"} & {*first, *second}
    # Only the first has anything to note in the desk's history, for which it takes the lock.
    assert "filelock" not in second


def test_only_may_be_given_twice(desk):
    desk.issue(1, "- text: Words.")
    desk.run("build", "--only", "text", "--only", "html")
    assert {file.split("/")[1] for file in desk.snapshot("out")} == {"site", "text"}
