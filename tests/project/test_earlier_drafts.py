import pytest

from tests.desks import finish
from tests.publish.archive.sites import Site

REMEDY = "zinepress release zed 3 --with-earlier"


@pytest.fixture
def computed_list(desk):
    """Two games in draft, a draft of prose, and then zed/3 with a game and the list."""
    desk.write("issues/back-history/zine.yaml", "title: Back History")
    desk.issue(1985, {"finishes": [finish("85Ard10")]}, date="Dec 1985", zine="back-history")
    desk.issue(1, {"finishes": [finish("86Ard10")]}, date="May 1986")
    desk.issue(2, {"text": "Words."}, date="May 1987")
    desk.issue(3, {"finishes": [finish()]}, "- ratings: vprs")
    desk.issue(4, {"finishes": [finish("89Brd10")]}, date="May 1990")
    return desk


def released(desk):
    return [str(issue.ref) for issue in desk.read_project().desk.issues if issue.released]


def post(desk):
    return desk.run("build", "--released", "--only", "html").stderr


def test_release_and_build_name_the_drafts_that_a_list_rests_on(computed_list):
    for said in (
        computed_list.run("release", "zed", 3).stderr,
        post(computed_list),
        post(computed_list),
    ):
        assert "on the drafts back-history/1985 and zed/1." in said
        assert REMEDY in said
        assert "would release zed/2 too" in said
        assert "zed/4" not in said
    assert released(computed_list) == ["zed/3"]
    assert computed_list.run("build", "--only", "html").stderr == ""


@pytest.mark.slow
@pytest.mark.parametrize("is_released", [False, True])
def test_the_remedy_makes_the_site_agree_with_the_paper(computed_list, is_released):
    if is_released:
        computed_list.run("release", "zed", 3)
    assert computed_list.run(*REMEDY.split()[1:]).stderr == ""
    assert released(computed_list) == ["back-history/1985", "zed/1", "zed/2", "zed/3"]
    assert post(computed_list) == ""
    site = Site(computed_list)
    for page in ("zed/3/index.html", "ratings/vprs.html"):
        assert "3 games: 3 rated in full" in site[page].text
    before = computed_list.snapshot("issues")
    assert computed_list.run(*REMEDY.split()[1:]).stdout == "zed/3 was released already.\n"
    assert computed_list.snapshot("issues") == before


def test_if_one_draft_is_refused_none_is_released(computed_list):
    computed_list.issue(2, {"starts": [{"variant": "Stab"}]}, date="May 1987")
    assert "issues/zed/2.yaml" in computed_list.run(*REMEDY.split()[1:], status=1).stderr
    assert released(computed_list) == []


def test_the_sites_own_list_counts_though_no_issue_prints_it(computed_list):
    computed_list.issue(3, {"text": "Words."})
    assert computed_list.run("release", "zed", 3).stderr == ""
    assert "back-history/1985 and zed/1." in post(computed_list)


@pytest.mark.parametrize(
    ("section", "named"),
    [
        ({"ratings": "vprs", "through": "back-history/1985"}, "draft back-history/1985."),
        ({"ratings": "vprs", "movement": True}, "drafts back-history/1985, zed/1 and zed/2."),
        ({"overdue": 1}, "drafts back-history/1985 and zed/1."),
        ({"corrections": [{"number": "1986A", "gm": "Example GM"}]}, "draft zed/1."),
    ],
)
def test_only_the_drafts_that_a_section_draws_on_are_named(computed_list, section, named):
    computed_list.issue(2, "- ratings: vprs", date="May 1987")
    computed_list.issue(3, section)
    assert f"zed/3 rests on the {named}" in computed_list.run("release", "zed", 3).stderr
