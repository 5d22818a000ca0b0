"""Giving a desk the Recat table."""

from tests.desks import REPOSITORY, TestDesk

FILE = "registry/recat.yaml"


def test_a_new_desk_gets_the_table_of_the_sample(tmp_path, shop):
    desk = TestDesk(tmp_path / "new", shop)
    desk.run("init", desk.root)
    assert desk.run("add-recat").output == f"Added 99 of the table's rows to {FILE}\n"
    assert desk.read(FILE).partition("\n")[2] == (REPOSITORY / FILE).read_text("utf-8")
    assert desk.problems() == []
    assert "Dual Space" in desk.run("lookup", "je").stdout
    before = desk.snapshot()
    assert desk.run("add-recat").output == "The desk has every row already.\n"
    assert desk.snapshot() == before


def test_the_editors_own_rows_stay(desk):
    own = (
        "# Mine.\r\nje:\r\n  new: rd10\r\nzz: {name: Zoë's}\r\nx: {new: cn03, name: 9-Man Dip III}"
    )
    path = desk.write(FILE, own.encode("utf-16"))
    assert desk.run("add-recat").output.splitlines() == [
        f"Added 97 of the table's rows to {FILE}",
        "These rows of yours differ from the table, and stay: je",
    ]
    assert path.read_bytes().startswith(f"{own}\r\n".encode("utf-16"))
    recat = desk.read_project().replayed.catalogue.recat
    assert (len(recat), recat["je"].new, recat["b"].provisional) == (100, ("rd10",), True)


def test_it_is_the_remedy_for_an_old_designator(desk):
    desk.issue(1, {"starts": [{"number": "1980Aje"}]})
    assert desk.told("check", status=1) == [
        ("unknown-designator", "issues/zed/1.yaml:3", "add-recat")
    ]
    desk.run("add-recat")
    assert desk.json("games")["games"][0]["variant"] == "Dual Space"


def test_letters_that_come_to_mean_something_else_are_warned_of(desk):
    desk.write("registry/variants.yaml", "cn05: {name: Cline-9}")
    desk.issue(1, {"starts": [{"number": "1989Acn"}]})
    assert "old designator of Imperialism IX-R" in desk.run("add-recat").stderr


def test_a_table_that_would_bring_an_error_is_not_added(desk):
    desk.write("registry/variants.yaml", "uu01: {name: Superdip}")
    desk.issue(1, {"starts": [{"number": "1989A", "variant": "Superdip"}]})
    before = desk.snapshot()
    assert "Write cc04 or uu01." in desk.run("add-recat", status=1).stderr
    assert desk.snapshot() == before
