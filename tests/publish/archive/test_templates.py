"""A desk's own templates for the archive's frame."""

import re

import pytest

from tests.desks import REPOSITORY, finish
from tests.publish.archive.sites import Site, text_of

MANUAL = (REPOSITORY / "docs/themes.md").read_text("utf-8")
BUILT_IN = sorted(
    path.name for path in REPOSITORY.glob("zinepress/publish/archive/templates/*.html")
)


@pytest.fixture
def desk(desk):
    desk.write("registry/people.yaml", "Player Austria: {aliases: [Archduke Otto]}\n")
    desk.issue(1, {"finishes": [finish()]})
    return desk


def test_the_manuals_example_adds_a_link_to_the_foot_of_every_page(desk):
    [(file, text)] = re.findall(r"```html\n\{# (\S+) #\}\n(.*?)```", MANUAL, re.DOTALL)
    desk.write(file, text)
    pages = [page for page in Site.built(desk).pages if not page.forwards_to]
    assert {"index.html", "zed/1/index.html", "players/index.html"} <= {p.address for p in pages}
    for page in pages:
        links = [text_of(a) for a in page.tree.find(".//footer[@class='foot']").iter("a")]
        assert links[-2:] == ["Register as JSON", "Our club"]


def test_every_template_is_in_the_manual_and_can_be_replaced(desk):
    assert sorted(re.findall(r"^\| `(\S+\.html)` \| .* \| .*\|.*\|$", MANUAL, re.M)) == BUILT_IN
    for name in BUILT_IN:
        own = f'<!-- own {name} -->{{% include "builtin/archive/{name}" %}}'
        desk.write(f"templates/archive/{name}", own)
    site = Site.built(desk)
    assert [name for name in BUILT_IN if not site.holding(f"<!-- own {name} -->")] == []


def test_a_page_template_is_given_escaped_text_and_no_private_name(desk):
    desk.write("desk.yaml", "format: 1\nsite: {title: <Player England>}\n")
    desk.write("registry/people.yaml", "Player England: {pseudonym: The Mask}\n")
    desk.write("templates/archive/page.html", "{{ site.title }}|{{ root }}|{{ page.heading }}")
    page = Site.built(desk).files["players/player-austria.html"]
    assert page == b"&lt;The Mask&gt;|../|Player Austria\n"


def test_taking_a_template_away_brings_back_the_built_in_one(desk):
    built_in = Site.built(desk).files
    desk.write("templates/archive/top.html", "<p>Our own top</p>")
    assert "index.html" in Site.built(desk).holding("Our own top")
    (desk.root / "templates/archive/top.html").unlink()
    assert Site.built(desk).files == built_in


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("{{ site.titel }}", "Did you mean title?"),
        ("{{ botom }}", "Did you mean bottom?"),
        ("{% if %}", "This template failed"),
        ('{% extends "archive/page.html" %}', '"builtin/archive/page.html"'),
        ('{% include "archive/lost.html" %}', "there is no template archive/lost.html"),
        ("{{ site.__class__.__name__ }}", "unsafe"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_deletes_no_page(desk, line, said):
    before = Site.built(desk).files
    desk.write("templates/archive/page.html", f"{{# Our page. #}}\n{line}\n")
    output = " ".join(desk.run("build", "--only", "html", status=1).output.split())
    assert "templates/archive/page.html:2" in output
    assert said in output
    assert Site(desk).files == before
