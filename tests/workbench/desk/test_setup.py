import pytest

from tests.desks import TestDesk
from tests.workbench.visits import Client, browsing, opened, serious_findings, served


@pytest.fixture
def desk(tmp_path, shop):
    return TestDesk(tmp_path / "new", shop)


def test_a_desk_is_made_from_the_answers(desk, browser):
    with opened(desk) as open_desk, served(open_desk) as address, browsing(browser, address) as tab:
        assert serious_findings(tab) == []
        assert tab.evaluate("[...document.images].map((i) => i.naturalWidth)") == [510] * 3
        tab.get_by_label("The zine's name").fill("No: Zine #1 & Café")
        tab.get_by_label("Its editor").fill("no")
        tab.get_by_label("ARDA").check()
        tab.get_by_label("The paper").select_option("a4")
        tab.get_by_label("first issue").fill("20")
        tab.get_by_label("last Miller number").fill("1989AZrb32")
        tab.get_by_role("button", name="Make the desk").dblclick()
        tab.get_by_text("The next number of 1989 will be 1989BA.").wait_for()
        assert serious_findings(tab) == []

    project = desk.read_project()
    zine = project.desk.zines["no-zine-1-cafe"]
    assert (zine.title, zine.editor, zine.style) == ("No: Zine #1 & Café", "no", "arda")
    assert project.desk.settings.paper == "a4"
    assert [issue.ref.number for issue in project.desk.issues] == ["20"]
    assert project.problems == []
    assert desk.json("games") == {"games": []}
    assert "1989BArd10" in desk.run("start", "Stab", "--year", "1989").output


@pytest.mark.parametrize(
    ("title", "folder"),
    [
        *[("CON", "con-zine"), ("Nul.", "nul-zine"), ("COM¹", "com1-zine"), ("?!", "zine")],
        *[("Games", "games-zine"), ("../Bob's  Own...", "bobs-own"), ("Ωμέγα", "ωμεγα")],
        ("long " * 60, "-".join(["long"] * 8)),
    ],
)
def test_the_folder_has_a_name_that_any_system_can_use(client, desk, title, folder):
    client.get("/").press("Make the desk", title=title)
    assert [path.name for path in (desk.root / "issues").iterdir()] == [folder]
    assert desk.codes() == []


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"title": " "}, "Give the zine's name"),
        ({"last_given": "the last one"}, "not a Miller number"),
        ({"last_given": "2989A"}, "has not begun"),
        ({"first_issue": "nul"}, "first issue's number"),
        ({"paper": "foolscap"}, "foolscap"),
    ],
)
def test_a_bad_answer_makes_nothing_and_keeps_the_others(client, desk, answer, said):
    page = client.get("/").press("Make the desk", {"title": "Zed", "editor": "Me"} | answer)
    assert said in page.refusal
    assert dict(page.form("Make the desk")[1])["editor"] == "Me"
    assert not desk.root.exists()


def test_a_second_tab_cannot_make_it_again(desk):
    with opened(desk) as open_desk:
        client = Client(open_desk)
        first, second = client.get("/"), client.get("/")
        first.press("Make the desk", title="Zed")
        before = desk.snapshot()
        assert "is a desk already" in second.press("Make the desk", title="Other").refusal
        assert desk.snapshot() == before
        assert client.get("/setup").address == "/"
