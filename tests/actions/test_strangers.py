"""A desk from someone else is safe to build."""

import socket

import pypdf
import pytest

from tests.pdfs import pdf_text
from zinepress.desk.edition_files import Release
from zinepress.model.sections import IssueRef

SECRET = "Reader One, 1 Secret Street"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="40">{}</svg>'


@pytest.fixture
def desk(desk, tmp_path):
    for place in ("private/readers", "../outside"):
        desk.write(f"{place}.md", SECRET)
        desk.write(f"{place}.yaml", f"date: {SECRET}")
        desk.write(f"{place}.css", f"h1::after {{ content: '{SECRET}' }}")
        desk.write(f"{place}.svg", SVG.format(f'<text y="20">{SECRET}</text>'))
    desk.issue(1, "- text: Words.")
    return desk


def assert_nothing_leaked(desk, status=1):
    result = desk.run("build", status=status)
    assert SECRET not in result.output
    for name, data in desk.snapshot("out").items():
        assert SECRET.encode() not in data
        if name.endswith(".pdf"):
            assert "Secret" not in pdf_text(desk.root / name)
            assert not pypdf.PdfReader(desk.root / name).attachments
    return result.stderr


@pytest.mark.parametrize(
    "place", ["../../private/readers", "../../../outside", "{root}/private/readers"]
)
@pytest.mark.parametrize("section", ["file: {}.md", "picture: {}.svg", "text: '![x]({}.svg)'"])
def test_a_manifest_cannot_name_a_private_file(desk, place, section):
    desk.issue(1, "- " + section.format(place.format(root=desk.root)))
    assert "[outside-desk]" in assert_nothing_leaked(desk)


@pytest.mark.parametrize("place", ["private/readers", "../outside"])
@pytest.mark.parametrize(
    "link", ["issues/zed/notes.md", "issues/zed/2.yaml", "templates/alpha-omega/style.css"]
)
def test_a_link_cannot_reach_one(desk, place, link):
    path = desk.root / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(desk.root / f"{place}{path.suffix}")
    desk.issue(1, "- file: notes.md" if path.suffix == ".md" else "- text: Words.")
    assert "[outside-desk]" in assert_nothing_leaked(desk)


@pytest.mark.parametrize(
    "block",
    [
        '{% include "../private/readers.md" %}',
        '{% include "base/../../../../../pyproject.toml" %}',
        "{{ issue.__class__.__mro__ }}",
        "{{ cycler.__init__.__globals__.os.getcwd() }}",
        "{{ typeset.__closure__ }}",
        '{{ "{0.__globals__}".format(markdown) }}',
        '{{ markdown("![x](../../private/readers.svg)") }}',
        '<img src="file://ROOT/private/readers.svg">',
        '<link rel="stylesheet" href="file://ROOT/private/readers.css">',
        '<link rel="attachment" href="file://ROOT/private/readers.md">',
        '<base href="file://ROOT/private/"><img src="readers.svg">',
    ],
)
def test_a_template_can_neither_read_one_nor_run_code(desk, block):
    block = block.replace("ROOT", str(desk.root))
    template = f'{{% extends "base/issue.html" %}}{{% block notice %}}{block}{{% endblock %}}'
    desk.write("templates/alpha-omega/issue.html", template)
    assert "error" in assert_nothing_leaked(desk)


def test_a_stored_edition_cannot_name_one(desk):
    desk.write("issues/zed/map.svg", SVG.format(""))
    desk.issue(1, "- picture: map.svg")
    desk.run("release", "zed", 1)
    ref = IssueRef("zed", "1")
    release = Release.parse((desk.root / ref.edition_file).read_bytes(), ref)
    forged = bytes(release.edition).replace(b"issues/zed/map.svg", b"private/readers.svg")
    desk.write(ref.edition_file, Release.of(release.sources, forged).encode())
    assert "[outside-desk]" in assert_nothing_leaked(desk)


def test_nothing_is_fetched_from_the_network(desk):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        desk.write("issues/zed/map.svg", SVG.format(f'<image href="{url}" width="9" height="9"/>'))
        desk.write("templates/alpha-omega/paper.css", f"h1 {{ background: url({url}) }}")
        desk.issue(1, "- picture: map.svg")
        desk.issue(2, f"- text: '![x]({url})'")
        assert "never fetched" in assert_nothing_leaked(desk)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_picture_with_a_script_is_not_posted(desk):
    desk.write("issues/zed/map.svg", SVG.format("<script>go()</script>"))
    desk.issue(1, "- picture: map.svg")
    assert desk.codes() == ["bad-picture"]


@pytest.mark.parametrize(
    "link", ["out", "out/print", "out/site/zed", "out/.cache", "out/.written.txt"]
)
def test_nothing_is_written_outside_out(desk, tmp_path, link):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (desk.root / link).parent.mkdir(parents=True, exist_ok=True)
    (desk.root / link).symlink_to(elsewhere / "log" if link.endswith(".txt") else elsewhere)
    assert "[outside-desk]" in desk.run("build", status=1).stderr
    assert list(elsewhere.iterdir()) == []


def test_a_forged_record_deletes_nothing_outside_out(desk):
    desk.write("out/.written.txt", "site/../../private/readers.md\nprint/../../desk.yaml")
    before = desk.snapshot("private")
    desk.run("build")
    assert desk.snapshot("private") == before
    assert (desk.root / "desk.yaml").exists()
