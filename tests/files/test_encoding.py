import json

import pytest

from zinepress.files.encoding import decode
from zinepress.importers.mail import mail_parts
from zinepress.model.problems import Refusal

TEXTS = ["gm: Zoë Placeholder\r\n", "+---+---+\n| 3 | 4 |\n" * 40 + "Café “au lait” — 5 francs\n"]
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
UNMARKED = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"]
POLISH = "date: May 1989\nsections:\n  - text: Pan Wałęsa wrote from Gdańsk.\n".encode("cp1250")


@pytest.mark.parametrize("text", TEXTS, ids=["line", "chart"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [*(("\ufeff", e) for e in MARKED), *(("", e) for e in UNMARKED)]
)
def test_an_edit_keeps_the_encoding_and_the_mark(text, mark, encoding):
    saved = decode((mark + text).encode(encoding), "f")
    assert saved.raw == text
    assert saved._replace(raw=f"{text}é").encode() == f"{mark}{text}é".encode(encoding)
    assert len(saved.warnings) == (0 if mark or encoding == "utf-8" else 1)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["gm: Zoë\n", "— ", "½", "Sup\xadport\xading " * 200])
def test_a_file_that_is_little_like_language_is_not_taken_for_utf_16(text, encoding):
    assert decode(text.encode(encoding), "f").raw == text


def test_plain_ascii_grows_as_utf_8():
    saved = decode(b"gm: Example GM\n", "f")
    assert saved.warnings == ()
    assert saved._replace(raw="Ł").encode() == "Ł".encode()


def test_a_mark_is_believed_however_odd_the_text():
    assert decode("a: \x1b[0m b".encode("utf-16"), "f").raw == "a: \x1b[0m b"


@pytest.mark.parametrize(
    ("charset", "encoding", "text", "warnings"),
    [
        ("ISO-8859-2", "iso-8859-2", "Pan Wałęsa", 0),
        ("iso-8859-1", "cp1252", "“Player O’One”", 0),
        ("koi8-r", "koi8-r", "Привет", 0),
        ("windows-1252", "cp1252", "gm: Zoë Placeholder", 0),
        ("us-ascii", "utf-8", "gm: Zoë Placeholder", 0),
        ("utf-8", "cp1252", "gm: Zoë Placeholder", 1),
        ("x-unknown", "cp1252", "gm: Zoë Placeholder", 1),
    ],
)
def test_a_message_is_read_by_its_charset(charset, encoding, text, warnings):
    head = f"From: gm@example.org\nContent-Type: text/plain; charset={charset}\n\n"
    (part,) = mail_parts(head.encode() + text.encode(encoding), "f")
    assert (part.content, len(part.warnings)) == (text, warnings)


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(Refusal) as refused:
        decode(bytes(range(256)), "f")
    assert refused.value.problems[0].code == "encoding"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("mac-roman", "name,address\rHélène Reader,2 rue du Château\r"),
        ("cp1250", "name,address\r\nPaweł Reader,Łódź\r\n"),
        ("ascii", "a: b\r\n\x1a"),
    ],
)
def test_older_files_are_read_and_kept(encoding, text):
    saved = decode(text.encode(encoding), "f")
    assert (saved.raw, saved.encode()) == (text, text.encode(encoding))


@pytest.mark.parametrize("typed", ["price: £5\n", "Player O’One\n", "gm: Zoë Reader\n"])
def test_an_edit_reads_back_as_it_was_typed(typed):
    saved = decode("gm: Zoë Placeholder\n".encode("cp1252"), "f")
    assert decode(saved._replace(raw=typed).encode_or_utf8(), "f").raw == typed


def test_a_doubtful_guess_is_announced_and_loses_no_byte():
    data = "price: £5\n".encode("cp1252")
    saved = decode(data, "f")
    assert [(problem.code, problem.line) for problem in saved.warnings] == [("encoding", 1)]
    assert saved.encode() == data


def test_check_announces_the_accounts(desk):
    desk.write("private/accounts.txt", "# Kept at the Café.\n".encode("cp1252"))
    problems = json.loads(desk.run("check", "--json").stdout)["problems"]
    assert [(p["code"], p["file"]) for p in problems] == [("encoding", "private/accounts.txt")]


def test_the_banks_rules_are_announced(desk):
    desk.write("registry/variants.yaml", "rd10: {name: Example, rules: rd10.md}\n")
    desk.write("registry/bank/rd10.md", "Rules\n\nThe house rules of the Café.\n".encode("cp1252"))
    places = [(p.file, p.line) for p in desk.problems() if p.code == "encoding"]
    assert places == [("registry/bank/rd10.md", 3)]


def test_old_polish_in_a_manifest_is_announced_once(desk):
    desk.write("issues/zed/1.yaml", POLISH)
    (problem,) = (problem for problem in desk.problems() if problem.code == "encoding")
    assert (problem.severity, problem.file, problem.line) == ("warning", "issues/zed/1.yaml", 3)
    assert 'Windows-1250, which gives "Wałęsa"' in problem.message


def test_prose_that_two_issues_print_is_announced_once(desk):
    desk.write("issues/zed/rules.md", "The house rules of the Café.\n".encode("cp1252"))
    desk.issue(1, "- file: rules.md")
    desk.issue(2, "- file: rules.md")
    assert desk.codes() == ["encoding"]
