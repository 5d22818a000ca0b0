import shutil

import pytest

from tests.desks import REPOSITORY, TestDesk, finish, gist


@pytest.fixture
def old(tmp_path, shop):
    """A desk whose issue old/2 has been released, charged and sent."""
    frozen = REPOSITORY / "tests/promises/format-1"
    return TestDesk(shutil.copytree(frozen, tmp_path / "frozen"), shop)


def move(desk, old, new):
    (desk.root / "issues" / old).rename(desk.root / "issues" / new)


def assert_nothing_is_done_twice(desk, zine, number):
    assert desk.problems() == []
    desk.run("charge", zine, number)
    assert desk.read("private/accounts.txt").count("| charge") == 2
    assert desk.json("send", zine, number, "--dry-run")["sent_before"] == ["two@example.org"]


def test_a_renamed_zine_prints_as_before_and_is_still_guarded(old):
    old.run("build", "old", 2, "--only", "text")
    printed = old.read("out/text/old-2.txt")
    old.run("rename", "old", "new")
    assert_nothing_is_done_twice(old, "new", 2)
    assert "issue: new/3" in old.read("registry/given.yaml")
    old.run("build", "--only", "text,html")
    assert old.read("out/text/new-2.txt") == printed
    old.edit("issues/new/rules.md", "A rule", "No rule")
    assert old.codes() == ["released-edited"]


@pytest.mark.parametrize("names", [("old", "new"), ("old/2", "old/2a")])
def test_renaming_there_and_back_changes_no_byte(old, names):
    before = old.snapshot()
    old.run("rename", *names)
    assert old.snapshot() != before
    old.run("rename", *reversed(names))
    assert old.snapshot() == before


def test_a_folder_renamed_by_hand_is_caught_with_the_command_that_does_the_rest(old):
    move(old, "old", "new")
    (problem,) = (p for p in old.problems() if p.code == "renamed")
    assert "rename old new" in gist(problem)
    for command in ("build", "reopen", "charge", "send"):
        assert ("renamed", "issues/new/zine.yaml:1", "rename old new") in old.told(
            command, "new", 2, status=1
        )
    old.run("rename", "old", "new")
    assert_nothing_is_done_twice(old, "new", 2)


@pytest.mark.parametrize("moved", [[".yaml"], [".yaml", ".edition.json"]])
def test_an_issue_renamed_by_hand_is_caught(old, moved):
    for ending in moved:
        move(old, f"old/2{ending}", f"old/2a{ending}")
    assert "zinepress rename old/2 " in old.run("check", status=1).stdout
    old.run("rename", "old/2", "2a")
    assert_nothing_is_done_twice(old, "old", "2a")


@pytest.mark.parametrize(
    ("paths", "names", "issue"),
    [
        (("zed", "new"), "zed new", ("new", 1)),
        (("zed/1.yaml", "zed/5.yaml"), "zed/1 zed/5", ("zed", 5)),
    ],
)
def test_an_issue_reopened_and_renamed_is_not_charged_or_sent_again(desk, paths, names, issue):
    desk.write("issues/zed/zine.yaml", "title: The Zine\nterms: {price: 0.50}\n")
    desk.write("private/subscribers.csv", "name,email\nReader One,one@example.org\n")
    desk.write("private/smtp.yaml", "host: 127.0.0.1\nfrom: editor@example.org\n")
    desk.issue(1, {"text": "Words."})
    for command in ("release", "charge", "reopen"):
        desk.run(command, "zed", 1)
    desk.write("private/sent/zed-1.txt", "1989-08-01T10:00:00 sent one@example.org |\n")
    move(desk, *paths)
    desk.run("release", *issue)
    for command in (("charge", *issue), ("send", *issue, "--dry-run")):
        assert any(f"rename {names}" in told for told in desk.told(*command, status=1))
    desk.run("rename", *names.split())
    desk.run("charge", *issue)
    assert desk.read("private/accounts.txt").count("| charge") == 1
    assert desk.json("send", *issue, "--dry-run")["waiting"] == []


def test_what_released_issues_say_of_a_renamed_one_follows_it(desk):
    desk.issue(1, {"finishes": [finish(None, variant="Stab")]}, {"text": "See zed/1."})
    correction = "- corrections: [{game: zed/1/1, nickname: Duel}]  # of zed/1"
    desk.issue(10, correction, {"ratings": "vprs", "through": "zed/1"}, enclose=["zed/1"])
    desk.run("release", "zed", 1)
    desk.run("release", "zed", 10)
    typed = desk.read("issues/zed/10.yaml")
    desk.run("rename", "zed/1", 2)
    assert desk.problems() == []
    assert desk.read("issues/zed/10.yaml") == typed.replace("zed/1", "zed/2").replace(
        "of zed/2", "of zed/1"
    )
    assert "See zed/1." in desk.read("issues/zed/2.yaml")
    assert '"game":"zed/2/1"' in desk.read("issues/zed/10.edition.json")


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (("old/2", "3"), "old/3 is there already"),
        (("old/9", "3"), "Nothing in the desk is called old/9"),
        (("odl", "new"), "Did you mean old?"),
        (("old", "two words"), "no spaces"),
        (("old", "games"), "its own use"),
        (("old", "../new"), "Give a zine and its new name"),
        (("old/2", "zine"), "its own use"),
        (("old/2", "other/2"), "no file issues/other/rules.md"),
    ],
)
def test_a_rename_that_will_not_do_changes_nothing(old, names, said):
    old.write("issues/other/zine.yaml", "title: Other\n")
    before = old.snapshot()
    assert said in old.run("rename", *names, status=1).stderr
    assert old.snapshot() == before


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_files_keep_their_encoding_and_line_ends(old, encoding):
    files = {file: old.read(file) for file in ("private/accounts.txt", "registry/given.yaml")}

    def saved(text):
        return f"# Zoë's\n{text}".replace("\n", "\r\n").encode(encoding)

    for file, text in files.items():
        old.write(file, saved(text))
    if encoding == "cp1252":
        assert "Save it as UTF-8" in old.run("rename", "old", "Ĉefa", status=1).stderr
    old.run("rename", "issues/old/", "new")
    for file, text in files.items():
        assert (old.root / file).read_bytes() == saved(text.replace("old/", "new/"))


def test_the_list_and_the_bank_follow_a_renamed_zine(old):
    rows = 'name,email,zine,# was\r\nOne,a@example.org,{},old\r\nBo,b@example.org,"older, {}",\r\n'
    old.write("issues/older/zine.yaml", "title: Older\n")
    old.write("private/subscribers.csv", rows.format("old", "OLD").encode())
    old.write("registry/bank.yaml", "per_sheet: 0.10\nzine: old  # old\n")
    old.run("rename", "old", "new")
    assert (old.root / "private/subscribers.csv").read_bytes() == rows.format("new", "new").encode()
    assert old.read("registry/bank.yaml") == "per_sheet: 0.10\nzine: new  # old\n"


def test_no_reader_loses_his_last_issue_by_its_new_number(desk):
    desk.issue(24, {"text": "Words."})
    desk.write("issues/other/zine.yaml", "title: Other\n")
    rows = (
        "name,email,zine,last issue\nOne,a@example.org,zed,{}\nTwo,b@example.org,zed,30\n"
        "Three,c@example.org,other,24\nFour,d@example.org,,24\n"
    )
    desk.write("private/subscribers.csv", rows.format("#24"))

    def rows_warned_of(old, new):
        return [p.line for p in desk.run("rename", old, new).problems if p.code == "renamed"]

    assert rows_warned_of("zed/24", "24a") == [5]
    assert desk.read("private/subscribers.csv") == rows.format("24a")
    assert rows_warned_of("zed/24a", "30") == []
    assert desk.read("private/subscribers.csv") == rows.format("30")
    assert rows_warned_of("zed/30", "3") == [2, 3]
    assert desk.read("private/subscribers.csv") == rows.format("30")


def test_rows_of_a_list_that_is_kept_elsewhere_are_pointed_out(old, tmp_path):
    (tmp_path / "list.csv").write_text("name,email,zine\nReader One,one@example.org,old\n")
    (old.root / "private/subscribers.csv").unlink()
    (old.root / "private/subscribers.csv").symlink_to(tmp_path / "list.csv")
    assert "private/subscribers.csv:2" in old.run("rename", "old", "new").stderr


def test_what_was_made_under_the_old_name_is_cleared_and_its_records_follow(old):
    old.run("build", "old", 2, "--only", "pdf,text")
    old.run("mail", "old", 2)
    old.run("release", "old", 2)
    old.write("out/print/old-2 notes.txt", "Mine")
    old.run("rename", "old", "new")
    assert [file for file in old.snapshot() if "old-2" in file] == ["out/print/old-2 notes.txt"]
    assert (old.root / "private/printed/new-2.json").is_file()
    for file in ("private/accounts.txt", "issues/new/2.edition.json"):
        (old.root / file).unlink()
    old.run("recover")
    assert_nothing_is_done_twice(old, "new", 2)


def test_every_old_web_address_leads_to_the_newest(desk):
    desk.issue(1, {"finishes": [finish(None, variant="Stab")]})
    desk.run("release", "zed", 1)
    desk.run("build")
    posted = desk.snapshot("out/site")
    desk.run("rename", "zed/1", 2)
    desk.run("rename", "zed", "zee")
    desk.run("build", "--released")
    site = desk.snapshot("out/site")
    assert set(posted) <= set(site)
    for old, new in (
        ("zed/index", "../zee/index"),
        ("zed/1/index", "../../zee/2/index"),
        ("zed/2/index", "../../zee/2/index"),
        ("games/zed-1-1", "../games/zee-2-1"),
    ):
        assert f"url={new}.html" in desk.read(f"out/site/{old}.html")
    assert site["out/site/zed/1/zed-1.pdf"] == site["out/site/zee/2/zee-2.pdf"]
    desk.write("issues/zed/zine.yaml", "title: Another\n")
    desk.issue(1, {"text": "A new beginning."})
    desk.run("build", "--only", "html")
    assert "A new beginning." in desk.read("out/site/zed/1/index.html")
