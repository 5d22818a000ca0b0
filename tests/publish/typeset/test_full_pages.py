"""The standards for a good page, on the samples and on seeded random issues."""

import pytest
from PIL import Image

from tests.desks import finish
from tests.publish.typeset.good_pages import set_pages
from tests.publish.typeset.random_issues import RandomIssue, write_pictures

STYLES = ("alpha-omega", "arda", "theme-and-variations")


def set_up(desk, style, paper="letter", columns=1):
    desk.write("desk.yaml", f"format: 1\npaper: {paper}")
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}\npage_columns: {columns}")


def assert_good(pages, issue):
    assert pages.lost(issue.words) == []
    assert {power: pages.centres(power) for power in issue.charts} == issue.charts
    assert pages.faults() == {}


# The seed also chooses the style, the columns, the form and the paper.
@pytest.mark.parametrize("seed", [3, 4, 11, 13, 15, 18, 22, 33, 56, 125])
def test_a_random_issue_loses_no_word_and_has_good_pages(desk, seed):
    set_up(desk, STYLES[seed % 3], ("letter", "a4")[seed // 12 % 2], columns=1 + seed // 3 % 2)
    write_pictures(desk)
    issue = RandomIssue(seed)
    desk.issue(1, *issue.sections(8))
    assert_good(set_pages(desk, ("flat", "booklet")[seed // 6 % 2]), issue)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("paper", "form"), [("a4", "flat"), ("letter", "booklet")])
def test_a_chart_of_34_powers_and_30_years(desk, style, paper, form):
    set_up(desk, style, paper)
    issue = RandomIssue(34)
    desk.issue(1, issue.text(), {"finishes": [issue.finish(34, 30)]}, issue.text())
    assert_good(set_pages(desk, form), issue)


@pytest.mark.parametrize(("paper", "form"), [("letter", "flat"), ("a4", "booklet")])
@pytest.mark.parametrize("stem", ["alpha-omega-19", "arda-4", "theme-and-variations-1"])
def test_the_samples_have_good_pages(sample, stem, paper, form):
    sample.edit("desk.yaml", "paper: letter", f"paper: {paper}")
    assert set_pages(sample, form, stem).faults() == {}


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_booklet_of_alpha_and_omega_takes_two_sheets(sample, paper):
    sample.edit("desk.yaml", "paper: letter", f"paper: {paper}")
    assert 4 < len(set_pages(sample, "booklet", "alpha-omega-19")) <= 8


def test_alpha_and_omega_has_no_sixth_page(sample):
    assert len(set_pages(sample, "flat", "alpha-omega-19")) == 5


def test_the_small_rankings_of_alpha_and_omega_stand_side_by_side(sample):
    pages = set_pages(sample, "flat", "alpha-omega-19")
    ranks = [word for word in pages.words(len(pages) - 1) if word["text"] == "Rank"]
    assert ranks[-1]["top"] == pytest.approx(ranks[-2]["top"], abs=0.5)


@pytest.mark.parametrize("lines", range(20, 36, 5))
def test_a_chart_is_whole_wherever_it_falls(desk, lines):
    set_up(desk, "theme-and-variations")
    desk.issue(1, {"text": "A line.\n\n" * lines}, {"finishes": [finish()]})
    pages = set_pages(desk)
    assert pages.find("Power")["page"] == pages.find("Turkey")["page"]
    assert pages.faults() == {}


@pytest.mark.parametrize("depth", [131, 132, 133])
def test_a_chart_under_a_title_and_two_lines_of_facts_is_whole(desk, depth):
    set_up(desk, "theme-and-variations")
    ended = finish(gm="Example GM", zine="Example Zine")
    desk.issue(1, {"room": depth}, {"finishes": [ended]}, {"text": "More.\n" * 9})
    pages = set_pages(desk)
    assert pages.find("Power")["page"] == pages.find("Turkey")["page"]


def test_a_list_and_the_games_that_it_covers_start_level(desk):
    set_up(desk, "theme-and-variations")
    desk.write("ratings/vprs.yaml", "system: vprs")
    desk.issue(1, {"finishes": [finish()]}, {"ratings": "vprs"})
    pages = set_pages(desk)
    assert pages.find("covered")["top"] == pytest.approx(pages.find("Rank")["top"], abs=12)


def tall_picture_after_prose(desk, **keys):
    Image.new("L", (600, 640)).save(desk.root / "issues/zed/map.png")
    set_up(desk, "arda")
    desk.issue(1, {"text": "A line.\n\n" * 9}, {"title": "Map", "picture": "map.png"} | keys)
    return desk.run("build", "--only", "pdf").stderr


def test_a_picture_is_reduced_a_little_to_fit_the_rest_of_its_page(desk):
    assert "thin-page" not in tall_picture_after_prose(desk)
    assert len(set_pages(desk)) == 1


@pytest.mark.parametrize(("end", "is_passed"), [(".", True), (":", False)])
def test_prose_runs_on_past_a_large_picture_unless_it_leads_up_to_it(desk, end, is_passed):
    Image.new("L", (1500, 1500)).save(desk.root / "issues/zed/map.png")
    set_up(desk, "arda")
    text = "A line.\n\n" * 15 + f"See{end}\n\n![](map.png)\n\nNext.\n\n" + "More.\n\n" * 12
    desk.issue(1, {"text": text})
    pages = set_pages(desk)
    assert (pages.find("Next.")["page"] == pages.find(f"See{end}")["page"]) == is_passed
    assert (pages.fullness(0) > 0.9) == is_passed


def test_a_picture_of_a_set_width_is_kept_and_the_gap_is_reported(desk):
    stderr = tall_picture_after_prose(desk, width="100%")
    assert "1.yaml:4: warning [thin-page]" in stderr
    assert 'In the section "Map", a picture does not fit' in stderr
    desk.run("release", "zed", 1)
    desk.edit("desk.yaml", "paper:", "archival: true\npaper:")
    assert "thin-page" not in desk.run("build", "--only", "pdf").stderr


def test_a_break_that_the_editor_asked_for_is_not_reported(desk):
    assert "thin-page" not in tall_picture_after_prose(desk, width="100%", new_page=True)


@pytest.mark.parametrize("lines", [42, 44])
def test_a_small_table_in_prose_is_whole_wherever_it_falls(desk, lines):
    set_up(desk, "arda")
    table = "| Opening | Games |\n|---|--:|\n" + "| Lepanto | 4 |\n" * 4 + "| Alpine | 9 |"
    desk.issue(1, {"text": "Line.\n" * lines + f"\n{table}\n\n" + "More.\n" * 20})
    pages = set_pages(desk)
    assert pages.find("Lepanto")["page"] == pages.find("Alpine")["page"]
