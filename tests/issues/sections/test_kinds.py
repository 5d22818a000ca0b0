"""A kind of section is one class, and whatever could not be printed fails loudly."""

from typing import NamedTuple

import pytest
from pypdf import PdfReader

from zinepress.desk.values import LINE
from zinepress.files.shapes import Key
from zinepress.issues.edition.blocks import Note
from zinepress.issues.sections.kinds import KINDS, by_stored_name
from zinepress.issues.sections.manifest import SECTION_SHAPES, section_shapes
from zinepress.issues.sections.section import Section
from zinepress.model.problems import Refusal


class Motto(Section, frozen=True, kw_only=True):
    kind = "motto"
    key_sets = ({"motto": Key(LINE, "A motto.")},)
    usual_title = "Our motto"

    motto: str = ""

    def blocks(self, context):
        yield Note(self.motto)


@pytest.fixture
def listed(monkeypatch):
    """Does what a line in the list of kinds would."""
    monkeypatch.setitem(KINDS, "motto", by_stored_name([Motto])["motto"])
    monkeypatch.setitem(SECTION_SHAPES, "motto", section_shapes(KINDS.values())["motto"])


def test_a_new_kind_is_read_released_and_printed_in_every_medium(desk, listed):
    desk.issue(1, {"motto": "Stab last"})
    desk.run("release", "zed", 1)
    desk.run("build")
    out = desk.root / "out"
    printed = [
        next(out.glob("text/**/*.txt")).read_text("utf-8"),
        "".join(page.read_text("utf-8") for page in out.glob("site/**/*.html")),
        PdfReader(next(out.glob("print/**/*.pdf"))).pages[0].extract_text(),
    ]
    for text in printed:
        assert "our motto" in text.lower()
        assert "Stab last" in text


def test_a_released_section_of_an_unknown_kind_is_refused(desk, listed, monkeypatch):
    desk.issue(1, {"motto": "Stab last"})
    desk.run("release", "zed", 1)
    project = desk.read_project()
    monkeypatch.delitem(KINDS, "motto")
    with pytest.raises(Refusal, match="a section of the kind motto"):
        project.editions.of(project.desk.issues[0])


def test_a_kind_that_prints_nothing_cannot_be_listed():
    class Silent(Section, frozen=True, kw_only=True):
        kind = "silent"
        key_sets = ()

    with pytest.raises(TypeError, match="Silent must define blocks"):
        by_stored_name([Silent])


def test_two_kinds_cannot_share_a_stored_name_or_a_first_key():
    with pytest.raises(TypeError, match="Two kinds of section are stored as motto"):
        by_stored_name([Motto, Motto])
    with pytest.raises(TypeError, match="motto cannot mark Motto"):
        section_shapes([Motto, Motto])


class Map(NamedTuple):
    name: str


@pytest.mark.parametrize("medium", ["pdf", "html", "text"])
def test_a_block_that_a_medium_cannot_set_stops_the_build(desk, listed, monkeypatch, medium):
    monkeypatch.setattr(Motto, "blocks", lambda self, context: [Map("Europe")])
    desk.issue(1, {"motto": "Stab last"})
    with pytest.raises(AssertionError, match="Map\\(name="):
        desk.run("build", "--only", medium)
