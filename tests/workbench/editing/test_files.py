import io
import zipfile

import pytest

from tests.workbench.visits import serious_findings, words

FILE = "issues/zed/1.yaml"
ADDRESS = f"/files/{FILE}"
TEXT = "\ndate: August 1989  # café\nsections:\n  - text: Words\n"


@pytest.fixture(autouse=True)
def manifest(desk):
    return desk.write(FILE, TEXT.encode())


def typed(page):
    return dict(page.form("Save")[1])["text"]


def retype(page, old, new, **more):
    return page.press("Save", text=typed(page).replace(old, new), **more)


@pytest.mark.parametrize(
    "stored",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-be"),
        lambda text: text.replace("sections:\n", "sections:\r\n").encode(),
    ],
)
def test_a_save_keeps_the_encoding_and_the_line_ends(client, manifest, stored):
    manifest.write_bytes(stored(TEXT))
    client.get(ADDRESS).press("Save")
    assert manifest.read_bytes() == stored(TEXT)
    retype(client.get(ADDRESS), "Words", "Wörds\r\n  - text: More")
    assert manifest.read_bytes() == stored(TEXT.replace("Words", "Wörds\n  - text: More"))


@pytest.mark.parametrize(("word", "tick"), [("Ω", {}), ("Words", {"utf8": "yes"})])
def test_a_file_becomes_utf8_if_asked_or_if_it_must(client, manifest, word, tick):
    manifest.write_bytes(TEXT.encode("cp1252"))
    assert "now UTF-8" in retype(client.get(ADDRESS), "Words", word, **tick).text
    assert manifest.read_bytes() == TEXT.replace("Words", word).encode()


def test_text_with_errors_is_stored_and_can_be_undone(client, desk):
    page = retype(client.get(ADDRESS), "Words", "[</textarea>")
    assert desk.read(FILE) == TEXT.replace("Words", "[</textarea>")
    assert "error Line" in page.text
    page = page.press("Undo the last save")
    assert desk.read(FILE) == TEXT
    assert "[</textarea>" in typed(page.press("Redo"))


def test_a_file_that_changed_meanwhile_is_left_alone_until_he_chooses(client, desk):
    page = client.get(ADDRESS)
    desk.edit(FILE, "Words", "Theirs")
    page = retype(page, "Words", "Mine").press("Save")
    assert "changed elsewhere" in page.refusal
    assert "Theirs" in desk.read(FILE)
    page.choose("mine")
    assert desk.read(FILE) == TEXT.replace("Words", "Mine")


def test_typing_outlasts_its_file(client, manifest):
    page = client.get(ADDRESS)
    manifest.unlink()
    assert "text: Mine" in retype(page, "Words", "Mine").text
    assert not manifest.exists()


def test_a_released_issue_is_read_only(client, desk):
    page = client.get(ADDRESS)
    desk.run("release", "zed", "1")
    page = retype(page, "Words", "Mine")
    assert "has been released" in page.refusal
    assert "Mine" in page.text
    assert "readonly" in page.tree.find(".//textarea").attrib
    assert desk.read(FILE) == TEXT


def test_a_format_that_would_shut_him_out_is_not_saved(client, desk):
    assert retype(client.get("/files/desk.yaml"), "format: 1", "format: 2").refusal
    assert "format: 1" in desk.read("desk.yaml")


@pytest.mark.parametrize(
    "file", ["private/notes.txt", "issues/../private/notes.txt", "notes.txt", "private/smtp.yaml"]
)
def test_only_public_files_open(client, desk, file):
    desk.write("private/smtp.yaml", "password: Secret")
    desk.write("private/notes.txt", "Secret")
    desk.write("notes.txt", "Secret")
    page = client.get(f"/files/{file}")
    assert page.refusal
    assert "Secret" not in page.text


def test_a_markdown_file_is_made_and_written(client, desk):
    folder = "/files/browse?folder=issues/zed"
    client.get(folder).press("Make the file", name="long story").press("Save", text="Once.\r\n")
    assert desk.read("issues/zed/long-story.md") == "Once.\n"
    assert "long-story.md" in client.get(folder).text
    for name, said in [("Long-Story.md", "already"), ("aux", "Windows"), ("../x", "will not do")]:
        assert said in client.get(folder).press("Make the file", name=name).refusal


def test_a_sync_tools_copy_is_set_aside_but_not_what_an_issue_prints(client, desk):
    copy = "issues/zed/1 (conflicted copy).yaml"
    desk.write(copy, TEXT.replace("Words", "Other words").encode())
    home = client.get("/")
    address = next(a.get("href") for a in home.tree.iter("a") if "first error" in words(a))
    assert "No mistakes found." in client.get(address).press("Move it out of the desk").text
    assert "Other words" in desk.read(f"private/set-aside/1/{copy}")

    desk.write("issues/zed/story.md", "Once.\n")
    page = client.get("/files/issues/zed/story.md")
    desk.edit(FILE, "text: Words", "file: story.md")
    assert "The desk needs" in page.press("Move it out of the desk").refusal


def test_a_file_with_spaces_in_its_name_opens(client, desk):
    desk.write("issues/zed/my notes #1.md", "Notes.\n")
    links = client.get("/files/browse?folder=issues/zed").tree.iter("a")
    address = next(a.get("href") for a in links if words(a) == "my notes #1.md")
    assert typed(client.get(address)) == "Notes.\r\n"


def test_every_setting_leads_to_a_form(client):
    links = [a.get("href") for a in client.get("/files/").tree.iter("a")]
    forms = [client.get(address) for address in links if address.startswith("/edit/")]
    assert len(forms) == 6
    assert all(form.form("Save") and not form.refusal for form in forms)


def test_a_zine_and_a_list_are_added(client, desk):
    assert "already" in client.get("/files/new-zine").press("Add the zine", title="zed").refusal
    client.get("/files/new-zine").press("Add the zine", title="Zed!", style="arda")
    client.get("/files/new-list").press("Add the list", title="VPRS", system="calhamer")
    read = desk.read_project().desk
    assert (read.zines["zed"].title, read.zines["zed-2"].title) == ("Zed", "Zed!")
    assert (read.lists["vprs"].system, read.lists["vprs-2"].system) == ("vprs", "calhamer")


def test_a_rename_by_hand_is_completed_from_its_problem(client, desk):
    desk.run("release", "zed", "1")
    (desk.root / "issues/zed").rename(desk.root / "issues/zee")
    links = client.get("/").tree.iter("a")
    address = next(a.get("href") for a in links if a.get("href").startswith("/files/rename?"))
    assert "zed is now zee" in client.get(address).press("Rename it").text
    assert desk.codes() == []


def test_a_backup_and_an_export_can_be_saved(client, desk):
    page = client.get("/files/backup").press("Make a backup")
    address = next(a.get("href") for a in page.tree.iter("a") if words(a) == "Save a copy")
    with client.http.get(address) as answer:
        assert zipfile.ZipFile(io.BytesIO(answer.data)).read(FILE) == TEXT.encode()
    assert "register.csv" in client.get("/files/backup").press("Export the public register").text
    desk.write("private/accounts.txt", "Secret")
    assert client.http.get("/files/backup/private/accounts.txt").status_code == 404


def test_a_file_opens_at_its_line_and_keeps_typing_through_a_reload(tab, desk):
    desk.write(FILE, "date: August 1989\n" + "# a remark\n" * 198 + "colour: blue\n")
    tab.reload()
    tab.get_by_role("link", name="Zed #1, line 200").click()
    assert tab.locator(".line-numbers mark").inner_text().strip() == "200"
    area, mark = (tab.locator(part).bounding_box() for part in ("#text", ".line-numbers mark"))
    assert area["y"] < mark["y"] < area["y"] + area["height"]
    assert serious_findings(tab) == []
    tab.keyboard.type("# ")
    tab.reload()
    tab.get_by_text("This is what you typed earlier").wait_for()
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.get_by_text("Saved.", exact=True).wait_for()
    assert desk.read(FILE).endswith("# a remark\n# colour: blue\n")
