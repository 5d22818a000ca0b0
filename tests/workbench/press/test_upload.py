import pytest

from tests.desks import finish
from tests.publish.hosts import servers
from tests.publish.hosts.servers import HERE, PASSWORD
from tests.workbench.visits import serious_findings

ISSUE = "/press/zed/1"


@pytest.fixture(autouse=True)
def home(desk, tmp_path, monkeypatch):
    servers.keep_to_ourselves(monkeypatch, tmp_path / "own")
    desk.issue(1, {"finishes": [finish()]})
    desk.run("release", "zed", 1)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def test_the_form_tries_the_details_and_the_password_is_typed_once(desk, client, home, tmp_path):
    with servers.ftp_server(tmp_path / "etc", home) as server:
        desk.write("private/host.pem", server.authority)
        details = {"to": f"ftps://editor@{HERE}:{server.port}/zines", "certificate": "host.pem"}
        page = client.get("/press/upload").press("Save and try it", details, password="wrong")
        assert "would not let you in" in page.refusal
        assert "it works" in page.press("Save and try it", password=PASSWORD).text
        assert list(home.rglob("*.*")) == []

        plan = client.get("/press/upload").press("See what would be sent", password=PASSWORD)
        assert PASSWORD not in plan.response.text
        assert "has been uploaded" in plan.press("Upload").text
    assert (home / "zines/zed/1/index.html").exists()
    assert PASSWORD.encode() not in b"".join(desk.snapshot().values())


def test_only_the_plan_that_was_shown_is_carried_out(desk, client, home):
    desk.write("private/host.yaml", f"to: {home}\n")
    plan = client.get("/press/upload")
    (home / "index.html").write_text("My home page")
    assert "has changed" in plan.press("Upload").refusal
    assert [path.name for path in home.iterdir()] == ["index.html"]
    assert "did not put on the host: index.html" in client.get("/press/upload").text


def test_the_checklist_knows_which_edition_is_on_which_host(desk, client, home):
    def is_done():
        return "It is on your web host" in client.get(ISSUE).text

    desk.write("private/host.yaml", f"to: {home}/one\n")
    desk.run("upload", "--to", home / "other")
    assert not is_done()
    desk.run("upload")
    assert is_done()
    desk.run("reopen", "zed", 1)
    desk.issue(1, {"finishes": [finish()]}, {"text": "More"})
    desk.run("release", "zed", 1)
    assert not is_done()


@pytest.mark.parametrize("has_host", [True, False])
def test_a_name_withdrawn_since_makes_the_archive_due_again(desk, client, home, has_host):
    def is_done():
        done = "It is on your web host" if has_host else "It is in the archive that was last built"
        return done in client.get(ISSUE).text

    post = ["upload"] if has_host else ["build", "--released"]
    if has_host:
        desk.write("private/host.yaml", f"to: {home}\n")
    desk.run(*post)
    assert is_done()
    desk.write("registry/people.yaml", "Player England: {pseudonym: The Mask}\n")
    assert not is_done()
    desk.run(*post)
    assert is_done()


def test_from_the_checklist_to_an_ssh_host_in_a_browser(desk, tab, home, tmp_path):
    def see(words):
        tab.get_by_text(words).first.wait_for()
        tab.wait_for_load_state()
        assert serious_findings(tab) == []

    with servers.ssh_server(tmp_path / "etc", home) as server:
        server.allow(tmp_path / "own/.ssh/id_ed25519")
        tab.goto(ISSUE)
        tab.get_by_role("link", name="Name your web host").click()
        tab.get_by_label("Address").fill(f"sftp://{server.user}@{HERE}:{server.port}/zines")
        tab.get_by_role("button", name="Save and try it").click()
        see(server.fingerprint)
        tab.get_by_label("That is my host’s key").check()
        tab.get_by_role("button", name="Trust it").click()
        see("it works")
        tab.get_by_role("link", name="Upload the archive").click()
        see("will be sent")
        tab.get_by_role("button", name="Upload").dblclick()
        see("has been uploaded")
    assert (home / "zines/index.html").exists()
    tab.goto(ISSUE)
    see("Every step has been done")
