import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.desks import finish
from tests.publish.hosts import servers
from tests.publish.hosts.servers import HERE, PASSWORD, git

pytestmark = pytest.mark.slow
LIST = ".zinepress-files"
GIT_KINDS = ["git by https", "git by ssh", "git in a folder"]


def files_in(folder):
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {n: p.read_bytes() for n, p in paths.items() if p.is_file() and n[:5] != ".git/"}


class Host:
    """Starts a server of some kind, and names it in the desk."""

    def __init__(self, desk, folder, exits, monkeypatch):
        self.desk, self.folder, self.exits, self.monkeypatch = desk, folder, exits, monkeypatch
        self.home, self.repository = folder / "home", None
        self.site = self.home / "public_html/zines"
        self.home.mkdir()

    def start(self, kind="folder", *, is_trusted=True):
        to, more = self.site, ""
        if kind.startswith("git"):
            git(self.home, "init", "--bare", "site.git")
            to = self.repository = self.home / "site.git"
        if kind in ("sftp", "git by ssh"):
            server = self._run(servers.ssh_server)
            server.allow(self.desk.root / "private/key")
            login, more = f"{server.user}@{HERE}:{server.port}", "key: key\n"
            to = f"ssh://{login}{to}" if self.repository else f"sftp://{login}/public_html/zines"
        elif kind not in ("folder", "git in a folder"):
            if self.repository:
                to = f"https://{HERE}:{self._run(servers.git_server).port}/site.git"
            else:
                self._run(servers.ftp_server, without=["MLSD"] if kind == "old ftps" else [])
                to = f"ftps://editor@{HERE}:{self.server.port}/public_html/zines"
            self.desk.write("private/host.pem", self.server.authority)
            self.monkeypatch.setenv("ZINEPRESS_HOST_PASSWORD", PASSWORD)
            more = "certificate: host.pem\n"
        self.desk.write("private/host.yaml", f"to: {to}\n{more}")
        if is_trusted and more == "key: key\n":
            self.desk.run("upload", "--dry-run", "--trust", self.server.fingerprint)

    def _run(self, server, **options):
        self.server = self.exits.enter_context(server(self.folder / "etc", self.home, **options))
        return self.server

    def tree(self):
        if not self.repository:
            return self.site
        clone = Path(tempfile.mkdtemp(dir=self.folder))
        git(clone, "clone", "--branch", "gh-pages", self.repository, ".")
        return clone

    def files(self):
        return {name: data for name, data in files_in(self.tree()).items() if name != LIST}

    def put(self, name, data):
        tree = self.tree()
        tree.mkdir(parents=True, exist_ok=True)
        (tree / name).write_bytes(data)
        if self.repository:
            git(tree, "add", ".")
            git(tree, "commit", "-m", "By hand")
            git(tree, "push")


@pytest.fixture
def desk(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.run("release", "zed", 1)
    return desk


@pytest.fixture
def host(desk, tmp_path, monkeypatch):
    servers.keep_to_ourselves(monkeypatch, tmp_path / "own")
    with ExitStack() as exits:
        yield Host(desk, tmp_path, exits, monkeypatch)


def built(desk):
    return files_in(desk.root / "out/site")


def codes(answer):
    return [problem["code"] for problem in answer["problems"] if problem["severity"] == "error"]


def withdraw_a_name(desk):
    desk.write("registry/people.yaml", "Player Italy: {pseudonym: Masked Man}\n")


@pytest.mark.parametrize("kind", ["folder", "sftp", "ftps", "old ftps", *GIT_KINDS])
def test_the_host_gets_what_changed_and_loses_only_what_was_ours(desk, host, kind):
    desk.issue(2, {"text": "Draftonly"}, date="May 1990")
    host.start(kind)
    first = desk.json("upload")
    before = host.files()
    assert before == built(desk)
    assert (sorted(first["sent"]), first["drafts"]) == (sorted(before), ["zed/2"])
    assert b"Draftonly" not in b"".join(before.values())
    assert desk.json("upload")["sent"] == []

    host.put("CNAME", b"zines.invalid")
    withdraw_a_name(desk)
    plan = desk.json("upload", "--dry-run")
    assert host.files() == before | {"CNAME": b"zines.invalid"}
    assert desk.json("upload") == plan
    after = built(desk)
    assert host.files() == after | {"CNAME": b"zines.invalid"}
    assert set(plan["sent"]) == {name for name in after if after[name] != before.get(name)}
    assert set(plan["removed"]) == set(before) - set(after) >= {"players/player-italy.html"}
    assert b"player-italy" not in b"".join(files_in(host.tree()).values())
    if host.repository:
        assert git(host.repository, "rev-list", "--count", "gh-pages") == "1"
        git(host.repository, "fsck", "--strict")
    everything = b"".join(files_in(desk.root).values())
    assert PASSWORD.encode() not in everything


def test_a_page_is_sent_before_what_links_to_it(desk, host):
    host.start()
    sent = desk.json("upload")["sent"]
    chain = ["zed/1/zed-1.pdf", "zed/1/index.html", "zed/index.html", "feed.xml", "index.html"]
    assert sorted(chain, key=sent.index) == chain
    chain = ["games/1989A.html", "register/1989.html", "register/index.html"]
    assert sorted(chain, key=sent.index) == chain


def test_the_plan_is_printed_first_with_the_drafts(desk, host):
    desk.issue(2, date="May 1990")
    said = desk.run("upload", "--to", host.site, "--dry-run").stdout
    assert "send zed/1/index.html" in said
    assert "Left out as drafts: zed/2" in said
    assert not host.site.exists()


def test_a_host_is_mended_and_known_even_by_a_desk_that_has_lost_its_records(desk, host):
    host.start()
    desk.run("upload")
    (host.site / "feed.xml").unlink()
    (host.site / "index.html").write_text("Cut")
    assert desk.json("upload")["sent"] == ["feed.xml", "index.html"]
    shutil.rmtree(desk.root / "out")
    shutil.rmtree(desk.root / "private")
    withdraw_a_name(desk)
    assert "players/player-italy.html" in desk.json("upload", "--to", host.site)["removed"]


def test_the_hosts_list_cannot_lead_out_of_the_site(desk, host):
    host.start()
    host.put("../mine.txt", b"Mine")
    host.put(LIST, f"? ../mine.txt\n? {host.site.parent}/mine.txt\n".encode() + b"\xff")
    assert desk.json("upload")["removed"] == []
    assert (host.site.parent / "mine.txt").exists()


def test_a_file_that_is_not_ours_is_replaced_only_on_his_word(desk, host):
    host.start()
    host.put("index.html", b"My home page")
    assert desk.told("upload", status=1)[-1] == ("not-ours", "--yes")
    assert files_in(host.site) == {"index.html": b"My home page"}
    desk.run("upload", "--yes")
    assert host.files() == built(desk)


def test_a_site_that_was_copied_by_hand_is_taken_over(desk, host):
    host.start()
    desk.run("build", "--released")
    shutil.copytree(desk.root / "out/site", host.site)
    assert desk.json("upload")["sent"] == []
    withdraw_a_name(desk)
    assert "players/player-italy.html" in desk.json("upload")["removed"]


def test_his_own_files_go_through_the_gate_and_an_error_stops_all(desk, host):
    host.start()
    withdraw_a_name(desk)
    desk.run("build", "--released")
    desk.write("out/site/about.html", "<p>Thanks to Player Italy</p>")
    desk.write("out/site/.DS_Store", "Player Italy")
    desk.run("upload")
    before = host.files()
    assert (before["about.html"], ".DS_Store" in before) == (b"<p>Thanks to Masked Man</p>", False)
    (desk.root / "out/site/people.yaml").symlink_to(desk.root / "registry/people.yaml")
    assert codes(desk.json("upload", status=1)) == ["not-postable"]
    (desk.root / "out/site/people.yaml").unlink()
    desk.write("ratings/vprs.yaml", "system: nonsense\n")
    desk.run("upload", status=1)
    assert host.files() == before


@pytest.mark.parametrize("fault", ["host-lost", "host-full"])
@pytest.mark.parametrize("kind", ["sftp", "ftps"])
def test_a_fault_gives_its_cause_and_the_next_run_goes_on(desk, host, kind, fault):
    host.start(kind)
    desk.write("out/site/zed/1/large.bin", bytes(3_000_000))
    server = host.server
    server.takes, server.fault = 4, fault
    if fault == "host-lost":
        server.cut_after = 2_500_000
    else:
        server.largest_file = 4000
    stopped = desk.json("upload", status=1)
    assert (codes(stopped), bool(stopped["sent"])) == ([fault], True)
    whole = built(desk)
    assert all(whole[n] == data for n, data in host.files().items() if n != ".zinepress-part")
    assert not (desk.root / "private/uploaded.json").exists()

    server.takes, server.cut_after, server.largest_file = float("inf"), None, "unlimited"
    assert sorted(stopped["sent"] + desk.json("upload")["sent"]) == sorted(whole)
    assert host.files() == whole


def test_a_branch_changes_whole_or_not_at_all(desk, host):
    host.start("git by ssh")
    for fault, cut_after, largest in ("host-lost", 100_000, "unlimited"), ("host-full", None, 20):
        host.server.cut_after, host.server.largest_file = cut_after, largest
        stopped = desk.json("upload", status=1)
        assert (codes(stopped), stopped["sent"]) == ([fault], [])
        assert git(host.repository, "branch") == ""


@pytest.mark.parametrize("kind", ["ftps", "git by https"])
def test_a_password_is_asked_for_and_goes_only_to_a_proven_server(desk, host, kind, monkeypatch):
    host.start(kind)
    monkeypatch.delenv("ZINEPRESS_HOST_PASSWORD")
    assert desk.told("upload", status=1) == [("host-password",)]
    assert desk.told("upload", stdin="wrong\n", status=1) == [("host-login",)]
    desk.run("upload", "--dry-run", stdin=f"{PASSWORD}\n")
    host.server.passwords = []
    desk.edit("private/host.yaml", "certificate: host.pem", "")
    assert desk.told("upload", stdin=f"{PASSWORD}\n", status=1) == [("host-certificate",)]
    assert host.server.passwords == []


def test_an_ssh_key_is_shown_at_first_and_a_changed_one_stops_the_upload(desk, host):
    host.start("sftp", is_trusted=False)
    first = host.server.fingerprint
    assert desk.told("upload", "--yes", status=1) == [("host-key", f"--trust {first}")]
    desk.run("upload", "--dry-run", "--trust", first)
    host.server.change_key()
    second = host.server.fingerprint
    told = desk.told("upload", "--yes", "--trust", first, status=1)
    assert (told, host.site.exists()) == ([("host-key-changed", f"--trust {second}")], False)
    desk.run("upload", "--dry-run", "--trust", second)
    desk.run("upload", "--dry-run")


def test_his_usual_key_with_a_phrase_and_a_path_from_the_top(desk, host, tmp_path):
    host.start("sftp")
    host.server.allow(tmp_path / "own/.ssh/id_ed25519", PASSWORD)
    desk.edit("private/host.yaml", "/public_html/zines\nkey: key", str(host.site))
    assert desk.told("upload", stdin="wrong\n", status=1) == [("host-login",)]
    desk.run("upload", stdin=f"{PASSWORD}\n")
    assert host.files() == built(desk)


def test_sftp_by_password(desk, host):
    with servers.password_server() as server:
        upload = "upload", "--dry-run", "--to", f"sftp://editor@{HERE}:{server.port}/~/zines"
        assert desk.told(*upload, stdin="early\n", status=1)[0][0] == "host-key"
        trust = "--trust", server.key.fingerprint
        assert desk.told(*upload, *trust, stdin="wrong\n", status=1) == [("host-login",)]
        assert "send index.html" in desk.run(*upload, stdin=f"{PASSWORD}\n").stdout
    assert server.passwords == ["wrong", PASSWORD]


def test_git_sends_only_new_files_and_keeps_no_copy_that_it_needs(desk, host):
    host.start("git by https")
    desk.run("upload")
    at_first, host.server.received = host.server.received, 0
    shutil.rmtree(desk.root / "out")
    desk.write("templates/archive/site.css", "p { color: navy }")
    assert desk.json("upload")["sent"] == ["assets/site.css"]
    assert host.server.received < 10_000 < at_first / 10
    assert host.files() == built(desk)


@pytest.mark.parametrize("damage", ["HEAD", "objects", "a file", "a file's end"])
def test_a_damaged_copy_of_the_branch_is_fetched_again(desk, host, damage):
    host.start("git in a folder")
    desk.run("upload")
    copy = desk.root / "out/.cache/branch.git"
    blob = git(host.repository, "rev-parse", "gh-pages:index.html")
    path = copy / "objects" / blob[:2] / blob[2:]
    if damage == "objects":
        shutil.rmtree(copy / damage)
    else:
        data = path.read_bytes()
        (copy / damage if damage == "HEAD" else path).unlink()
        if damage == "a file's end":
            path.write_bytes(data[:40])
    desk.write("templates/archive/site.css", "p { color: navy }")
    assert desk.json("upload")["sent"] == ["assets/site.css"]
    assert host.files() == built(desk)


def test_a_withdrawn_page_goes_though_the_hosts_listing_stops_short(desk, host):
    host.start("ftps")
    desk.run("upload")
    host.server.most_listed = 1
    assert desk.json("upload")["sent"] == []
    withdraw_a_name(desk)
    desk.run("upload")
    assert host.files() == built(desk)


def test_a_file_renamed_by_case_stays_on_a_host_that_ignores_case(desk, host):
    host.start()
    desk.run("build", "--released")
    desk.write("out/site/NOTES.txt", "Mine")
    desk.run("upload")
    (desk.root / "out/site/NOTES.txt").rename(desk.root / "out/site/notes.txt")
    if not (host.site / "notes.txt").exists():  # Where case counts, a link stands in.
        (host.site / "notes.txt").symlink_to("NOTES.txt")
    desk.run("upload", "--yes")
    assert (host.site / "notes.txt").read_text("utf-8") == "Mine"


def test_a_branch_with_a_history_of_its_own_is_not_replaced_unasked(desk, host, tmp_path):
    host.start("git by https")
    git(tmp_path, "init", "work")
    for message in ("One", "Two"):
        git(tmp_path / "work", "commit", "--allow-empty", "-m", message)
    git(tmp_path / "work", "push", host.repository, "HEAD:refs/heads/gh-pages")
    assert desk.told("upload", status=1)[-1] == ("not-ours", "--yes")
    git(host.repository, "config", "receive.denyNonFastForwards", "true")
    refused = desk.json("upload", "--yes", status=1)
    assert (codes(refused), refused["sent"]) == (["host"], [])
    assert git(host.repository, "rev-list", "--count", "gh-pages") == "2"


@pytest.mark.parametrize(
    "text",
    [
        f"to: ftps://editor:hunter2@{HERE}/zines",
        f"to: ftps://editor:hunter2/x@{HERE}/zines",
        f"to: https://ghp_hunter2@{HERE}/site.git",
        f"to: ftps://editor@{HERE}/zines\npassword: hunter2",
        f"to: ftp://editor@{HERE}/zines",
        f"to: https://{HERE}/zines",
        f"to: editor@{HERE}:public_html",
        f"to: sftp://{HERE}/zines",
        f"to: editor:hunter2@{HERE}/zines",
        f"to: https://{HERE}/site.git\nuser: ghp_hunter2",
    ],
)
def test_an_unfit_address_is_refused_and_no_password_is_quoted(desk, text):
    desk.write("private/host.yaml", text)
    refused = desk.run("upload", status=1)
    assert [problem.file for problem in refused.problems] == ["private/host.yaml"]
    assert "hunter2" not in refused.output


def test_there_must_be_a_host_and_it_lies_apart_from_the_desk(desk):
    assert desk.told("upload", status=1) == [("no-host",)]
    desk.run("upload", "--dry-run", "--to", "", status=2)
    for folder in (desk.root / "issues", desk.root.parent):
        assert desk.told("upload", "--to", folder, status=1) == [("host",)]
