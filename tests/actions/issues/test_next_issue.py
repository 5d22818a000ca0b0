"""What `new` carries forward from the last issue."""

import pytest
import yaml

from tests.desks import finish

OPENINGS = {"openings": [{"variant": "Stab", "waiting": ["Player 1", "Player 2"]}]}
EDITORIAL = {"title": "From the editor", "text": "Write here, in Markdown.\n"}
EMPTY = [{"starts": None}, {"finishes": None}]


def next_sections(desk, *arguments):
    manifest = desk.run("new", "zed", *arguments).stdout.strip()
    return yaml.safe_load(desk.read(manifest))["sections"]


@pytest.mark.slow
def test_standing_sections_come_whole_lists_come_empty_and_news_stays_behind(desk):
    rules = {"title": "House rules", "text": "No phone orders.", "standing": True}
    desk.issue(
        1,
        {"title": "Chat: #1", "by": "A Guest", "text": "Old news."},
        {"title": "An article", "text": "Once only."},
        {"text": "Due on 16 November.", "box": True},
        {"title": "Post bag", "letters": [{"from": "Reader One", "text": "Hello."}]},
        {"finishes": [finish()], "plot": True},
        {"corrections": [{"note": "Sorry."}]},
        OPENINGS,
        {"ratings": "vprs"},
        {"ratings": "vprs", "through": "zed/1"},
        {"overdue": 3, "standing": False},
        rules,
        last_line="In {pages} pages.",
    )
    desk.run("release", "zed", 1)
    expected = [
        EDITORIAL | {"title": "Chat: #1"},
        {"title": "Post bag", "letters": None},
        {"plot": True, "finishes": None},
        *({"starts": None}, OPENINGS, {"ratings": "vprs"}, rules),
    ]
    assert next_sections(desk) == expected
    assert next_sections(desk) == expected
    assert yaml.safe_load(desk.read("issues/zed/3.yaml"))["last_line"] == "In {pages} pages."
    assert desk.problems() == []


def test_a_section_keeps_its_typed_lines_and_comments(desk):
    typed = "- openings:\n  # Ask about the fee.\n  - variant: Stab\n    waiting: [Zoë]  # paid\n"
    desk.write("issues/zed/1.yaml", f"date: May 1990\nsections:\n{typed}".encode("utf-16"))
    desk.run("new", "zed")
    assert "".join(f"  {line}\n" for line in typed.splitlines()) in desk.read("issues/zed/2.yaml")


@pytest.mark.parametrize(
    "sections",
    [
        "[{text: A}, {openings: [{variant: Stab, waiting: [Player 1, Player 2]}]}]",
        "\n- columns: &two [Player 1, Player 2]\n- openings: [{variant: Stab, waiting: *two}]",
    ],
)
def test_a_section_that_leans_on_its_neighbours_is_written_out(desk, sections):
    desk.write("issues/zed/1.yaml", f"date: May 1990\nsections: {sections}\n")
    assert next_sections(desk) == [EDITORIAL, OPENINGS, *EMPTY]


def test_a_back_number_takes_nothing_from_a_later_issue(desk):
    desk.issue(5, OPENINGS)
    assert next_sections(desk, 4) == [EDITORIAL, *EMPTY]


@pytest.mark.parametrize(
    "sections",
    [
        "sections: [",
        "sectons:\n- overdue: 3",
        "sections:\n- overdue: soon",
        "sections:\n- text: Rules\n  standng: true",
        "sections:\n- starts:\n  - overdue: 3",
    ],
)
def test_a_slip_that_could_lose_a_standing_section_stops_the_draft(desk, sections):
    desk.write("issues/zed/1.yaml", f"date: May 1990\n{sections}")
    said = desk.run("new", "zed", status=1).output
    assert "issues/zed/1.yaml:" in said
    assert not (desk.root / "issues/zed/2.yaml").exists()


def test_a_slip_in_an_entry_costs_nothing(desk):
    desk.issue(1, "- title: New games\n  starts:\n  - number: nonsense\n    gn: Master", OPENINGS)
    wanted = [EDITORIAL, {"title": "New games", "starts": None}, {"finishes": None}, OPENINGS]
    assert next_sections(desk) == wanted


def test_a_title_that_counts_from_the_issue_before_moves_on(desk):
    desk.issue(
        19,
        {"title": "Issued since #18", "starts": []},
        {"title": "Finished since Zed No. 18", "finishes": []},
        {"title": "Ratings as of issue 19", "ratings": "vprs"},
        {"title": "Rule #18, in force since #2", "text": "Be kind.", "standing": True},
    )
    for last in (19, 20):
        assert [section["title"] for section in next_sections(desk)[1:]] == [
            f"Issued since #{last}",
            f"Finished since Zed No. {last}",
            f"Ratings as of issue {last + 1}",
            "Rule #18, in force since #2",
        ]


def test_a_standing_file_is_copied_so_that_it_can_still_be_edited(desk):
    desk.write("issues/zed/rules.md", "Be kind.\n")
    desk.issue(1, {"file": "rules.md", "standing": True})
    desk.run("release", "zed", 1)
    assert next_sections(desk)[1]["file"] == "rules-2.md"
    desk.edit("issues/zed/rules-2.md", "kind", "prompt")
    assert next_sections(desk)[1]["file"] == "rules-3.md"
    assert desk.read("issues/zed/rules-3.md") == "Be prompt.\n"
    assert desk.problems() == []


@pytest.mark.parametrize("words", ["", "Welcome."])
def test_a_release_has_no_unwritten_words_and_no_heading_over_nothing(desk, words):
    editorial = EDITORIAL | {"text": EDITORIAL["text"] + words}
    empty = [{"title": "Post bag", "letters": []}, {"title": "New games", "starts": []}]
    desk.issue(1, editorial, *empty, {"title": "Part two"}, {"text": "The end."})
    desk.run("release", "zed", 1)
    [edition] = [path.read_text("utf-8") for path in (desk.root / "issues/zed").glob("1.*json")]
    for absent in ("Write here", "Post bag", "New games"):
        assert absent not in edition
    assert ("From the editor" in edition) == ("Welcome." in edition) == bool(words)
    assert "Part two" in edition


def test_the_finishes_that_the_last_issue_lacked_go_beside_its_starts(desk):
    desk.issue(1, {"starts": None}, {"ratings": "vprs"})
    assert next_sections(desk) == [EDITORIAL, *EMPTY, {"ratings": "vprs"}]


def test_releasing_an_editorial_that_was_never_written_draws_a_warning(desk):
    desk.run("new", "zed")
    assert "zed/1.yaml:6: warning [unwritten]" in desk.run("release", "zed", 1).output
    desk.run("reopen", "zed", 1)
    desk.edit("issues/zed/1.yaml", EDITORIAL["text"], "Welcome.\n")
    assert "warning" not in desk.run("release", "zed", 1).output
