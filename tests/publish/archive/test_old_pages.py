"""No old page stays in out/site/, whatever record is lost, and the editor's own files do."""

import shutil

import pytest
from PIL import Image

from tests.desks import finish

HIS = {
    "CNAME": b"example.org",
    "extras/index.html": b"<p>Mine",
    "games/map.png": b"a map",
    "zed/2/notes.html": b"<p>Mine too",
}


def lose_cache(out):
    shutil.rmtree(out / ".cache")


def lose_every_record(out):
    lose_cache(out)
    (out / ".written.txt").unlink()


def as_before_upgrading(out):
    (out / ".written.txt").rename(out / ".cache/written.txt")


@pytest.mark.parametrize("lose", [lose_cache, lose_every_record, as_before_upgrading])
def test_the_site_is_as_if_built_afresh(desk, lose):
    out = desk.root / "out"
    desk.issue(1, {"finishes": [finish()]})
    desk.run("release", "zed", 1)
    Image.new("RGB", (8, 8)).save(desk.root / "issues/zed/map.png")
    desk.issue(2, {"text": "A draft."}, {"picture": "map.png"}, {"finishes": [finish("1989Brd10")]})
    desk.write("registry/people.yaml", "Player Austria: {aliases: [Old Name]}")
    desk.run("build", "--only", "html")
    for name, data in HIS.items():
        desk.write(f"out/site/{name}", data)
    lose(out)
    desk.write("registry/people.yaml", "Player Austria: {pseudonym: The Sultan}")
    said = desk.run("build", "--only", "text").stderr
    said += desk.run("build", "--only", "html", "--released").stderr
    assert ("out/set-aside" in said) == (out / "set-aside").exists() == (lose is lose_every_record)
    site = desk.snapshot("out/site")
    assert {name: site.pop(f"out/site/{name}") for name in HIS} == HIS
    shutil.rmtree(out)
    desk.run("build", "--only", "html", "--released")
    assert site == desk.snapshot("out/site")


def test_a_page_of_his_that_looks_like_ours_is_not_lost(desk):
    desk.issue(1, {"text": "Words."})
    page = b'<link rel="stylesheet" href="../assets/site.css">Mine'
    for _ in range(2):
        desk.write("out/site/about/me.html", page)
        (desk.root / "out/.written.txt").unlink(missing_ok=True)
        desk.run("build", "--only", "html")
    assert list(desk.snapshot("out/set-aside").values()) == [page, page]
