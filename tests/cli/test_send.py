"""Against a real mail server, which each test starts on the loopback address."""

import email.policy
import io
import os
import socket
import ssl
from datetime import datetime, timedelta

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.office.post.mail_server import running_server
from tests.office.post.postroom import issue_of, mailed, set_terms, subscribe
from tests.pdfs import pdf_text
from tests.workbench.visits import Client, opened
from zinepress.actions.press.email import send
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.issues.edition.blocks import Edition
from zinepress.model.problems import NOWHERE
from zinepress.model.sections import IssueRef
from zinepress.office.post.email_messages import IssueEmail
from zinepress.office.readers.readers import Reader
from zinepress.publish.archive import addresses

A, B, C = EVERYONE = ["a@example.org", "b@example.org", "c@example.org"]
LOG = "private/sent/zed-1.txt"
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


def parsed(data):
    return email.message_from_bytes(data, policy=email.policy.default)


@pytest.fixture
def desk(desk, monkeypatch):
    monkeypatch.setenv("ZINEPRESS_SMTP_PASSWORD", "sesame")
    set_terms(desk, "{price: 0.50}", email="editor@example.org", paper_address="9 Paperonly St")
    issue_of(desk, 1)
    desk.run("release", "zed", 1)
    rows = (f"Ann,,{A}", f"Bob,,{B}", f"Zoë,,{C}", "Paper,Box 10001,paper@example.org")
    subscribe(desk, *rows, heads="name,address,email")
    return desk


@pytest.fixture
def server(desk, request):
    security = getattr(request, "param", "starttls")
    with running_server(desk, security) as server:
        yield server


@pytest.mark.slow
@pytest.mark.parametrize("server", ["starttls", "tls"], indirect=True)
def test_each_reader_gets_his_own_message_once(desk, server):
    assert desk.json("send", "zed", 1, "--dry-run")["waiting"] == EVERYONE
    assert not server.received
    assert desk.json("send", "zed", 1)["sent"] == EVERYONE
    assert desk.json("send", "zed", 1)["sent_before"] == EVERYONE
    assert [envelope.rcpt_tos for envelope in server.received] == [[A], [B], [C]]
    data = server.received[2].content
    message = parsed(data)
    assert (message["From"], message["To"]) == ("Zed <editor@example.org>", f"Zoë <{C}>")
    assert (message["Subject"], message["X-Unsent"]) == ("Zed #1 - August 1989", None)
    assert message["Date"].datetime
    assert not [other for other in (A, B, "paper@") if other.encode() in data]
    text, (attached,) = message.get_body("plain").get_content(), message.iter_attachments()
    assert text.startswith("Here is Zed #1, for August 1989.")
    assert text.splitlines()[-2] == "Balance after #1: -$0.50"
    assert attached.get_filename() == "zed-1.pdf"
    for edition in (text, pdf_text(io.BytesIO(attached.get_content()))):
        assert "Leaf1" in edition
        assert "Paperonly" not in edition
    assert "sesame" not in str(desk.snapshot())


def test_mail_writes_the_messages_with_their_enclosures_and_sends_none(desk, server):
    issue_of(desk, 1, 2, enclose="zed/1")
    desk.run("mail", "zed", 2)
    messages = [
        parsed(path.read_bytes()) for path in sorted(mailed(desk, "email", "zed-2").iterdir())
    ]
    assert [message["To"].addresses[0].addr_spec for message in messages] == EVERYONE
    assert [part.get_filename() for part in messages[0].iter_attachments()] == [
        "zed-2.pdf",
        "zed-1.pdf",
    ]
    assert desk.told("send", "zed", 2, status=1) == [("not-released", "release zed 2")]
    assert not server.received


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "answer", "first_run"),
    [
        ("rcpt", "550 No such reader", [A, C]),
        ("data", "452 Mailbox full", [A, C]),
        ("data", "421 Too many today", [A]),
        ("rcpt", "hang up", [A]),
    ],
)
def test_after_a_failure_it_goes_on_and_mails_nobody_twice(desk, server, stage, answer, first_run):
    server.faults[stage, B] = answer
    outcome = desk.json("send", "zed", 1, status=1)
    assert (outcome["sent"], outcome["unknown"], server.recipients) == (first_run, [], first_run)
    desk.run("send", "zed", 1)
    assert sorted(server.recipients) == EVERYONE


def test_where_it_cannot_know_it_says_so_and_waits_to_be_told(desk, server):
    server.faults["data", B] = "hang up"
    assert desk.json("send", "zed", 1, status=1)["unknown"] == [B]
    assert f"--again {B}" in desk.run("send", "zed", 1).stderr
    assert server.recipients == EVERYONE
    desk.run("send", "zed", 1, "--again", "nobody@example.org", status=1)
    assert desk.json("send", "zed", 1, "--again", B.upper())["sent"] == [B]
    assert server.recipients == [*EVERYONE, B]
    assert not desk.json("send", "zed", 1)["problems"]


def test_a_log_cut_short_by_a_crash(desk, server):
    desk.write(
        "private/sent/zed-1.txt", f"1989-08-01T10:00:00 sending {A} |\n1989-08-01T10:00:01 se"
    )
    for _ in range(2):
        assert desk.json("send", "zed", 1)["unknown"] == [A]
    assert server.recipients == [B, C]


def test_a_log_that_is_lost_or_cut_stops_the_sending_until_it_is_put_back(desk, server):
    desk.run("send", "zed", 1)
    path = desk.root / LOG
    whole = path.read_bytes()
    first_reader = b"".join(whole.splitlines(True)[:2])
    for damaged in (None, b"", bytes(len(whole)), first_reader, whole[:-30]):
        path.unlink() if damaged is None else path.write_bytes(damaged)
        for command in (("send", "zed", 1), ("check",)):
            problems = desk.json(*command, status=1)["problems"]
            assert ("lost-messages", LOG) in [(p["code"], p["file"]) for p in problems]
        desk.run("recover")
        assert path.read_bytes() == whole
    path.write_bytes(whole.replace(b"\n", b"\r\n"))
    assert desk.json("send", "zed", 1)["sent_before"] == server.recipients == EVERYONE

    path.write_bytes(first_reader)
    desk.run("recover", "--accept", LOG)
    assert (desk.root / "private/set-aside/zed-1-1.txt").read_bytes() == whole
    assert desk.json("send", "zed", 1)["sent"] == [B, C]


def test_the_checklist_leads_to_a_lost_log(desk, server):
    desk.run("send", "zed", 1)
    (desk.root / LOG).unlink()
    with opened(desk) as open_desk:
        client = Client(open_desk)
        links = [link.get("href") for link in client.get("/press/zed/1").tree.iter("a")]
        assert "/files/recover" in links
        client.get("/files/recover").press("Put back what was lost")
    assert desk.json("send", "zed", 1)["sent_before"] == server.recipients == EVERYONE


def test_an_older_log_is_guarded_too_and_under_a_new_name(desk, server):
    desk.write(LOG, f"2999-08-01T10:00:00 sent {A} |\n")
    desk.run("check")
    desk.run("rename", "zed/1", "zed/7")
    (desk.root / "private/sent/zed-7.txt").unlink()
    assert desk.json("send", "zed", 7, status=1)["problems"][0]["code"] == "lost-messages"
    desk.run("recover")
    assert desk.json("send", "zed", 7)["sent"] == [B, C]


def test_one_address_on_two_rows_gets_one_message(desk, server):
    subscribe(desk, f"Ann,{A}", f"Annie,{A.upper()}", heads="name,email")
    assert desk.told("send", "zed", 1) == [("same-reader", "private/subscribers.csv:3")]
    assert server.recipients == [A]


def test_the_password_is_asked_for_and_never_shown(desk, server, monkeypatch):
    monkeypatch.delenv("ZINEPRESS_SMTP_PASSWORD")
    assert "ZINEPRESS_SMTP_PASSWORD" in desk.run("send", "zed", 1, status=1, stdin="").stderr
    assert "Check the user" in desk.run("send", "zed", 1, status=1, stdin="wrong\n").stderr
    assert "sesame" not in desk.run("send", "zed", 1, stdin="sesame\n").output
    assert server.recipients == EVERYONE
    desk.edit("private/smtp.yaml", "user:", "password: sesame\nuser:")
    assert "sesame" not in desk.run("send", "zed", 1, status=1).output


@pytest.mark.parametrize("server", ["starttls", "none"], indirect=True)
def test_a_server_that_is_untrusted_or_unencrypted_is_told_no_password(desk, server):
    desk.edit("private/smtp.yaml", "certificate: server.pem", "")
    assert "Nothing more was sent" in desk.run("send", "zed", 1, status=1).stderr
    assert not server.passwords


AWKWARD = [
    "\r\nBcc: x@example.org",
    "=?utf-8?q?=0D=0ABcc:_x@example.org?=",
    '"',
    ", <x@example.org>",
]
WORDS = st.lists(st.sampled_from([*AWKWARD, "Ann", " ", "é", "\u2028", "\\", "."]), max_size=9)


@given(WORDS.map("".join))
def test_no_name_can_add_a_header_or_a_recipient(words):
    name, text = f"A{words}z", f"{words}\n--=_zinepress\n.\nNOTE\nend"
    issue_email = IssueEmail(
        Edition("zed", "1", name, "arda", "1989", "1989-12-31"),
        sender="editor@example.org",
        covering_note="",
        archive_url="",
        text_edition=text,
        pdfs=[("zed-1.pdf", b"%PDF")],
    )
    data = issue_email.message(Reader(NOWHERE, name, name, email=A), "Trade")
    message = parsed(data)
    assert " ".join(message.keys()) == (
        "From List-Unsubscribe To Message-ID X-Unsent Subject MIME-Version Content-Type"
    )
    assert [address.addr_spec for address in message["To"].addresses] == [A]
    assert "".join(message["Subject"].split()) == "".join(f"{name} #1 - 1989".split())
    body = "\n".join(message.get_body("plain").get_content().splitlines())
    assert "\n".join([*text.splitlines(), "-- ", "Trade"]) in body
    assert max(map(len, data.split(b"\r\n"))) < 999


@pytest.mark.parametrize(
    ("answer", "remedy"), [("451 Not now", "Run it again later"), ("550 Who?", "Check the address")]
)
def test_a_refusal_for_now_is_not_blamed_on_the_address(desk, server, answer, remedy):
    server.faults["rcpt", B] = answer
    assert remedy in desk.run("send", "zed", 1, status=1).stderr


@pytest.mark.parametrize(("agrees", "sent"), [(False, []), (True, EVERYONE)])
def test_nothing_is_sent_unless_the_editor_agrees(desk, server, shop, agrees, sent):
    workspace = Workspace(Folder(desk.root), shop)
    assert send(workspace, IssueRef("zed", "1"), confirm=lambda preview: agrees).sent == sent
    assert server.recipients == sent


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "answer", "remedy"),
    [
        ("data", "552 5.3.4 More than I will carry", "too large for this server"),
        ("data", "550 5.4.5 Enough for today", "daily limit"),
        ("data", "554 5.7.1 Looks like spam", "the message itself"),
        ("rcpt", "550 5.7.1 Relaying denied", "your account"),
    ],
)
def test_a_fault_that_is_not_the_readers_stops_the_run(desk, server, stage, answer, remedy):
    server.faults[stage, B] = answer
    outcome = desk.json("send", "zed", 1, status=1)
    (problem,) = outcome["problems"]
    assert f'said: "{answer}"' in problem["message"]
    assert remedy in problem["message"]
    assert (outcome["sent"], outcome["waiting"], server.uploads) == (
        [A],
        [B, C],
        1 + (stage == "data"),
    )
    assert answer in (desk.root / "private/sent/zed-1.txt").read_text("utf-8")
    # Were it refused again, it would no longer hold up the others.
    server.faults[stage, B] = answer
    assert desk.json("send", "zed", 1, status=1)["sent"] == [C]


over_both = pytest.mark.parametrize("server", ["starttls", "tls"], indirect=True)


@over_both
def test_a_refused_sender_is_not_blamed_on_a_reader_or_the_message(desk, server):
    for fault, answer in [
        (("mail", "editor@example.org"), "553 Not your address"),
        (("rcpt", A), "551 5.7.1 Not authorised to send from this header address"),
        (("data", B), "554 5.2.252 SendAsDenied; cannot submit message"),
    ]:
        server.faults[fault] = answer
        (problem,) = desk.json("send", "zed", 1, status=1)["problems"]
        assert "editor@example.org" in problem["message"] and "as from:" in problem["message"]
        (desk.root / LOG).unlink()
        desk.run("recover", "--accept", LOG)
        server.received.clear()


@over_both
def test_a_microsoft_account_is_told_that_no_password_will_do(desk, server):
    for refusal, methods in [("535 5.7.139 Basic sign-in is disabled", None), (None, "XOAUTH2")]:
        server.login_refusal, server.login_methods = refusal, methods
        (problem,) = desk.json("send", "zed", 1, status=1)["problems"]
        assert "Microsoft" in problem["message"] and "Gmail" in problem["message"]
        assert "app password" not in problem["message"]


@over_both
def test_a_wrong_password_is_named_though_the_server_hangs_up(desk, server):
    server.password, server.hangs_up_on_a_wrong_password = b"another", True
    (problem,) = desk.json("send", "zed", 1, status=1)["problems"]
    assert "535" in problem["message"] and "the password" in problem["message"]
    assert server.passwords == [b"sesame"]


@over_both
def test_a_password_is_taken_as_it_is_pasted(desk, server, monkeypatch):
    server.hangs_up_on_a_wrong_password = True
    for pasted, server.password in [
        ("abcd\xa0efgh\xa0ijkl\xa0mnop ", b"abcdefghijklmnop"),
        ("blue fish swim fast", b"blue fish swim fast"),
        ("ends in a space ", b"ends in a space "),
    ]:
        monkeypatch.setenv("ZINEPRESS_SMTP_PASSWORD", pasted)
        assert A in desk.json("send", "zed", 1, "--again", A)["sent"]


def test_port_465_is_tls_without_being_told(desk):
    try:
        socket.create_server(("127.0.0.1", 465)).close()
    except OSError:
        pytest.skip("Port 465 is not ours to open.")
    with running_server(desk, "tls", 465):
        desk.edit("private/smtp.yaml", "security: tls", "")
        assert desk.json("send", "zed", 1)["sent"] == EVERYONE


def correct(desk, old="Leaf1", new="Leaf one"):
    desk.run("reopen", "zed", 1)
    desk.edit("issues/zed/1.yaml", old, new)
    desk.run("release", "zed", 1)


def test_a_correction_goes_once_to_those_with_the_earlier_edition(desk, server):
    desk.run("send", "zed", 1, "--leave-out", C)
    correct(desk, "date:", "covering_note: Only the note is new.\ndate:")
    assert desk.json("send", "zed", 1, "--corrected")["sent"] == []
    correct(desk)
    outcome = desk.json("send", "zed", 1)
    assert (outcome["sent"], outcome["outdated"], outcome["left_out"]) == ([], [A, B], [C])
    outcome = desk.json("send", "zed", 1, "--corrected", "--again", C)
    assert (outcome["sent"], outcome["outdated"]) == (EVERYONE, [])
    subjects = [parsed(envelope.content)["Subject"] for envelope in server.received]
    assert [subject.endswith("(corrected)") for subject in subjects] == [0, 0, 1, 1, 0]
    desk.run("rename", "zed", "wye")
    assert desk.json("send", "wye", 1, "--corrected")["sent_before"] == EVERYONE


@pytest.mark.parametrize("flags", [["--corrected"], [f"--again={to}" for to in EVERYONE]])
def test_a_resending_that_stops_is_remembered_and_can_be_typed_again(desk, server, flags):
    desk.run("send", "zed", 1)
    correct(desk)
    server.faults["rcpt", B] = "hang up"
    assert desk.json("send", "zed", 1, *flags, status=1)["sent"] == [A]
    outcome = desk.json("send", "zed", 1, "--dry-run")
    assert outcome["waiting"] == outcome["outdated"] == [B, C]
    desk.run("send", "zed", 1, *flags)
    assert server.recipients == EVERYONE * 2


def test_a_message_that_broke_off_can_be_said_to_have_come(desk, server):
    server.faults["data", C] = "hang up"
    desk.run("send", "zed", 1, status=1)
    assert desk.json("send", "zed", 1, "--received", C, "--dry-run")["sent_before"] == EVERYONE
    assert desk.json("send", "zed", 1)["unknown"] == [C]
    desk.run("send", "zed", 1, "--received", C)
    outcome = desk.json("send", "zed", 1)
    assert (outcome["sent_before"], outcome["problems"], server.uploads) == (EVERYONE, [], 3)


def test_a_mended_picture_or_a_changed_enclosure_is_a_correction(desk, server):
    picture = desk.root / "issues/zed/map.png"
    flyer = picture.with_name("flyer.pdf")
    for path in (picture, flyer):
        Image.new("L", (9, 9), 0).save(path)
    desk.issue(2, {"text": "![Map](map.png)"})
    desk.run("release", "zed", 2)
    desk.run("send", "zed", 2)
    for mend in (
        lambda: Image.new("L", (9, 9), 99).save(picture),
        lambda: desk.edit("issues/zed/2.yaml", "date:", "enclose: zed/1\ndate:"),
        lambda: desk.edit("issues/zed/2.yaml", "zed/1", "flyer.pdf"),
        lambda: Image.new("L", (9, 9), 99).save(flyer),
    ):
        desk.run("reopen", "zed", 2)
        mend()
        desk.run("release", "zed", 2)
        assert desk.json("send", "zed", 2, "--corrected")["sent"] == EVERYONE
    Image.new("L", (9, 9), 50).save(flyer)  # The next issue's flyer takes the same name.
    assert desk.json("send", "zed", 2, "--dry-run")["outdated"] == []


def test_a_reader_with_a_new_address_is_not_mailed_again(desk, server):
    desk.run("send", "zed", 1)
    desk.edit("private/subscribers.csv", A, "new@example.org")
    outcome = desk.json("send", "zed", 1)
    assert (outcome["sent"], [p["code"] for p in outcome["problems"]]) == ([], ["new-address"])
    correct(desk)
    assert desk.json("send", "zed", 1, "--corrected")["sent"] == ["new@example.org", B, C]


def test_an_older_log_tells_editions_by_its_times(desk, server):
    correct(desk)
    now = datetime.now()
    for file, hours in (("reopened-1", 4), ("edition", 2)):
        written = (now - timedelta(hours=hours)).timestamp()
        os.utime(desk.root / f"issues/zed/1.{file}.json", (written, written))
    lines = (
        f"{now - timedelta(hours=hours):%Y-%m-%dT%H:%M:%S} sent    {to} |\n"
        for to, hours in ((A, 3), (B, 1), ("old@example.org", 3))
    )
    desk.write("private/sent/zed-1.txt", "".join(lines))
    outcome = desk.json("send", "zed", 1, "--dry-run")
    assert (outcome["unknown"], outcome["outdated"]) == ([C], [A])
    assert desk.json("send", "zed", 1, "--received", C)["sent_before"] == EVERYONE
    assert not server.received
    assert desk.json("send", "zed", 1, "--corrected")["sent"] == [A, C]


def test_whoever_may_be_in_an_older_log_is_held_back_until_the_editor_answers(desk, server):
    def log(*events):
        lines = (f"2999-08-01T10:00:00 {event} |\n" for event in (f"sent {A}", *events))
        (desk.root / "private/.spare/sent/zed-1.txt").unlink(missing_ok=True)
        desk.write("private/sent/zed-1.txt", "".join(lines))

    log("sending old@example.org", "failed old@example.org")
    assert desk.json("send", "zed", 1, "--dry-run")["waiting"] == [B, C]
    log("sending old@example.org", "sent old@example.org")
    outcome = desk.json("send", "zed", 1, "--corrected")
    assert (outcome["sent"], outcome["unknown"]) == ([], [B, C])
    assert "old@example.org" in outcome["problems"][-1]["message"]
    with opened(desk) as open_desk:
        page = Client(open_desk).get("/press/zed/1/send")
    assert "old@example.org" in page.text and "Nobody is waiting" not in page.text
    assert page.tree.find(f".//input[@name='again'][@value='{B} {C}']") is not None
    desk.run("send", "zed", 1, "--received", B, "--again", C)
    assert desk.json("send", "zed", 1)["sent_before"] == EVERYONE
    assert server.recipients == [C]


def test_a_stopped_reader_casts_no_doubt_on_a_newcomer(desk, server):
    desk.run("send", "zed", 1, "--leave-out", B, "--leave-out", C)
    subscribe(desk, f"Ann,{A},stopped", "New,new@example.org,", heads="name,email,status")
    outcome = desk.json("send", "zed", 1, "--dry-run")
    assert (outcome["waiting"], outcome["problems"]) == (["new@example.org"], [])


def test_a_reader_who_hands_his_address_on_is_not_mailed_again(desk, server):
    desk.run("send", "zed", 1)
    subscribe(desk, "Ann,new@example.org", f"Her Brother,{A}", heads="name,email")
    assert desk.json("send", "zed", 1)["sent"] == []


def test_a_reader_with_a_new_name_and_a_new_address_is_asked_about(desk, server):
    desk.run("send", "zed", 1)
    rows = "Anne Wed,wed@example.org", "Newcomer,new@example.org", f"Bo,{B}", f"Cy,{C}"
    subscribe(desk, *rows, heads="name,email")
    outcome = desk.json("send", "zed", 1)
    assert (outcome["sent"], outcome["unknown"]) == ([], ["wed@example.org", "new@example.org"])
    assert A in outcome["problems"][-1]["message"]
    desk.run("send", "zed", 1, "--received", "wed@example.org", "--again", "new@example.org")
    assert desk.json("send", "zed", 1)["unknown"] == []
    assert server.recipients == [*EVERYONE, "new@example.org"]


def test_the_message_opens_with_the_note_and_ends_with_the_balance(desk):
    desk.write("desk.yaml", "format: 1\nsite: {url: 'https://example.org/zines/'}\n")
    desk.issue(2, {"title": "Q & <A>", "text": "Leaf"}, covering_note="Sorry it is *late*, <all>.")
    desk.run("mail", "zed", 2)
    message = parsed(min(mailed(desk, "email", "zed-2").iterdir()).read_bytes())
    text, html = (message.get_body(kind).get_content() for kind in ("plain", "html"))
    page = "https://example.org/zines/" + addresses.issue(IssueRef("zed", "2"))
    ending = ["zed-2.pdf", page, "Balance after #2: -$0.50", "To stop"]
    for body, words in [
        (text, ["Sorry it is", "<all>", "Q & <A>", *ending[:2], "Leaf", *ending[2:]]),
        (html, ["<em>late</em>, &lt;all&gt;", "<li>Q &amp; &lt;A&gt;", *ending]),
    ]:
        places = [body.index(word) for word in words]
        assert places == sorted(places)
    assert text.startswith("Sorry")


def test_it_does_not_upload_for_ever_to_a_server_that_blames_everyone(desk, server):
    everyone = [f"reader{n}@example.org" for n in range(5)]
    subscribe(desk, *(f"Reader {n},{to}" for n, to in enumerate(everyone)), heads="name,email")
    server.faults = {("data", to): "554 5.2.2 Mailbox full" for to in everyone}
    assert desk.json("send", "zed", 1, status=1)["waiting"] == everyone
    assert server.uploads == 3


def test_the_servers_size_is_honoured_beforehand(desk, server):
    server.size_limit = 1000
    assert "up to 1,000 bytes" in desk.run("send", "zed", 1, status=1).stderr
    assert not server.uploads
    server.size_limit = 0  # No limit.
    assert desk.json("send", "zed", 1)["sent"] == EVERYONE
    assert server.received[0].mail_options == [f"SIZE={len(server.received[0].content)}"]


def test_a_corrected_issue_has_a_new_message_id_and_a_repeat_has_the_same(desk, server):
    desk.run("send", "zed", 1)
    desk.run("send", "zed", 1, "--again", A)
    desk.run("reopen", "zed", 1)
    desk.edit("issues/zed/1.yaml", "Leaf1", "Leaf one")
    desk.run("release", "zed", 1)
    desk.run("send", "zed", 1, "--again", A)
    first, other, _, repeat, corrected = (parsed(e.content)["Message-ID"] for e in server.received)
    assert first == repeat
    assert len({first, other, corrected}) == 3


def test_a_sharp_s_stays_in_its_own_domain(desk, server):
    subscribe(desk, "Ann,ann@straße.example", heads="name,email")
    desk.run("send", "zed", 1)
    assert server.recipients == ["ann@xn--strae-oqa.example"]


@pytest.fixture
def strict(monkeypatch):
    """Checks certificates as Python 3.13 and later do by default."""
    usual = ssl.create_default_context

    def create(**settings):
        context = usual(**settings)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", create)


def home_made_authority():
    """One with no keyUsage, as `openssl req -x509` makes it."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Home")
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), 1, datetime(2000, 1, 1), datetime(2999, 1, 1)
        )
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return trustme.CA.from_pem(certificate.public_bytes(pem), secret)


def test_each_fault_of_a_certificate_has_its_own_remedy(desk, server, strict):
    def said(presented, trusted):
        presented.configure_cert(server.context)
        desk.write("private/server.pem", trusted)
        return " ".join(desk.run("send", "zed", 1, status=1).stderr.split())

    own, home_made = server.authority, home_made_authority()
    sound, trusted = own.issue_cert("127.0.0.1"), own.cert_pem.bytes()
    assert "needs keyUsage" in said(home_made.issue_cert("127.0.0.1"), home_made.cert_pem.bytes())
    assert "renewed" in said(own.issue_cert("127.0.0.1", not_after=datetime(2001, 1, 1)), trusted)
    assert "the very name" in said(own.issue_cert("other.example"), trusted)
    assert "does not vouch" in said(sound, trustme.CA().cert_pem.bytes())
    assert "as PEM" in said(sound, b"rubbish")
    assert not server.passwords


def test_charging_again_charges_those_who_got_it_and_not_todays_list(desk, server):
    desk.run("charge", "zed", 1)
    rows = [f"Ann,,{A},", f"Bob,,{B},stopped", f"Zoë,,{C},", "Late,,late@example.org,"]
    subscribe(desk, *rows, "Paper,Box 10001,,", heads="name,address,email,status")
    desk.run("send", "zed", 1)
    desk.edit("private/subscribers.csv", f"{A},", f"{A},stopped")
    desk.edit("private/subscribers.csv", "10001,,", "10001,,stopped\nNew,,new@example.org,")
    desk.run("reverse", "--issue", "zed/1")
    outcome = desk.json("charge", "zed", 1)
    assert [entry["reader"] for entry in outcome["entries"]] == ["Ann", "Zoë", "Late", "Paper"]
    passed_over = {p["code"]: p["message"] for p in outcome["problems"]}
    assert "New" in passed_over["not-charged"] and "Bob" in passed_over["not-charged-again"]


def test_charging_again_goes_by_how_each_reader_got_it(desk, server):
    desk.write("post.yaml", "country: USA\n")
    set_terms(desk, "{price: 0.50, email_price: 0.10, abroad: {Canada: 0.90}}", email=A)
    heads = "name,address,country,email"
    subscribe(desk, f"Ann,,,{A}", "Bob,Box 10001,Canada,", "Cy,Box 10002,,", heads=heads)
    for step in ("mail", "charge", "send"):
        desk.run(step, "zed", 1)
    subscribe(desk, "Ann,Box 10003,,", f"Bob,,,{B}", "Cy,Box 10002,Canada,", heads=heads)
    desk.run("reverse", "--issue", "zed/1")
    charged = {one["reader"]: one["amount"] for one in desk.json("charge", "zed", 1)["entries"]}
    assert charged == {"Ann": "-0.10", "Bob": "-0.90", "Cy": "-0.50"}
