import pytest


@pytest.fixture
def desk(desk):
    desk.write("issues/zoo/zine.yaml", "title: Zoo\n")
    return desk


def print_a_start(desk, zine, number, date):
    desk.issue(1, {"starts": [{"number": number}]}, zine=zine, date=date)


def test_a_new_draft_of_another_zine_does_not_take_the_starts(desk):
    print_a_start(desk, "zed", "1989Ard10", "August 1989")
    desk.run("new", "zoo")
    assert desk.json("start", "Stab")["issue"] == "zed/1"


def test_nor_does_a_zine_that_printed_them_long_ago(desk):
    print_a_start(desk, "zoo", "1980Ard10", "June 1980")
    print_a_start(desk, "zed", "1989Ard10", "August 1989")
    desk.run("new", "zoo")
    assert desk.json("start", "Stab")["issue"] == "zed/1"


@pytest.mark.parametrize("both_print_starts", [True, False])
def test_it_asks_when_either_zine_may_be_meant(desk, both_print_starts):
    if both_print_starts:
        print_a_start(desk, "zed", "1989Ard10", "August 1989")
        print_a_start(desk, "zoo", "1989Brd10", "October 1989")
    desk.run("new", "zoo")
    before = desk.snapshot()
    assert "--in zed or --in zoo" in desk.run("start", "Stab", status=1).stderr
    assert desk.snapshot() == before
    assert desk.json("start", "Stab", "--in", "zoo")["issue"].startswith("zoo/")
