"""Released editions, themes and the archive rely on these strings, so none may ever change."""

import json

import pytest

from tests.desks import finish
from zinepress.issues.edition.storage import from_json, to_json

SECTIONS = [
    ("section", {"title": "A heading"}),
    ("text", {"text": "Words."}),
    ("text", {"file": "words.md"}),
    ("starts", {"starts": [{"number": "1989Brd10", "variant": "rd10", "gm": "Example GM"}]}),
    ("finishes", {"finishes": [finish()], "plot": True}),
    ("corrections", {"corrections": [{"number": "1989Brd10", "nickname": "Second"}]}),
    ("changes", {"changes": [{"number": "1989Brd10", "zine": "Other"}]}),
    ("ratings", {"ratings": "vprs"}),
    ("reprinted", {"reprint": "old"}),
    ("grid", {"table": [["a", "b"]]}),
    ("incolumns", {"columns": ["a", "b"]}),
    ("picture", {"picture": "map.svg"}),
    ("picture", {"room": 20}),
    ("overdue", {"overdue": 3}),
    ("statistics", {"statistics": ["year"]}),
    ("fromregistry", {"registry": "catalogue"}),
    ("subscriptionterms", {"terms": True}),
]
TAGS = {
    *("Table", "Prose", "Heading", "Note", "Items", "Figure", "Plot", "Together"),
    *("Edition", "Part", "Link", "Column", "Row", "Curve", "Placing", "Mapping"),
}


@pytest.fixture
def stored(desk):
    desk.write("issues/zed/words.md", "More words.")
    desk.write("issues/zed/map.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    desk.write("ratings/reprints/old.yaml", "source: An old zine\n")
    desk.write("ratings/vprs.yaml", "system: calhamer\n")
    desk.issue(1, *(section for _, section in SECTIONS))
    project = desk.read_project()
    assert project.errors == []
    return to_json(project.editions.of(project.desk.issues[0]))


def test_each_section_is_stored_under_its_fixed_kind(stored):
    assert [part["kind"] for part in json.loads(stored)["parts"]] == [kind for kind, _ in SECTIONS]


def test_an_edition_is_stored_again_as_it_was(stored):
    """Its id rests on that, so a default is left out however its text was come by."""
    spelt_out = stored.replace(b'"markdown":"Words."', b'"markdown":"Words.","numbering":"numbers"')
    assert spelt_out != stored
    assert to_json(from_json(spelt_out)) == stored


def test_each_record_is_stored_under_its_fixed_tag(stored):
    tags = set()
    json.loads(stored, object_hook=lambda record: tags.add(record["is"]))
    assert tags == TAGS
