import pytest

from zinepress.files.encoding import decode
from zinepress.model.problems import Refusal

TEXTS = ["gm: Zoë Placeholder\r\n", "+---+---+\n| 3 | 4 |\n" * 40 + "Café “au lait” — £5\n"]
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
        ("koi8-r", "koi8-r", "Привет", 0),
        ("windows-1252", "cp1252", "gm: Zoë Placeholder", 0),
        ("us-ascii", "utf-8", "gm: Zoë Placeholder", 0),
        ("utf-8", "cp1252", "gm: Zoë Placeholder", 1),
        ("x-unknown", "cp1252", "gm: Zoë Placeholder", 1),
    ],
)
def test_a_message_is_read_by_its_charset(charset, encoding, text, warnings):
    saved = decode(text.encode(encoding), "f", charset)
    assert (saved.text, len(saved.warnings)) == (text, warnings)


def test_bytes_that_fit_no_encoding_are_refused():
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        decode(b"ab\x81cde\n", "f")


def test_old_polish_in_a_manifest_is_announced_once(desk):
    desk.write("issues/zed/1.yaml", POLISH)
    (problem,) = (problem for problem in desk.problems() if problem.code == "encoding")
    assert (problem.severity, problem.file, problem.line) == ("warning", "issues/zed/1.yaml", 3)
    assert 'Windows-1252, which gives "Wa³êsa"' in problem.message


def test_prose_that_two_issues_print_is_announced_once(desk):
    desk.write("issues/zed/rules.md", "The house rules of the Café.\n".encode("cp1252"))
    desk.issue(1, "- file: rules.md")
    desk.issue(2, "- file: rules.md")
    assert desk.codes() == ["encoding"]
