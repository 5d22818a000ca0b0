import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.desks import finish
from zinepress.files.yaml_files import parse
from zinepress.issues.sections.manifest import MANIFEST

CLEAN = """\
date: August 1989
sections:
  - text: |
      Café “au lait”.
  - starts:
      - number: 1989Ard10
        gm: Zoë Placeholder  # a comment
"""


def start_with(desk, line):
    desk.issue(1, f"- starts:\n    - number: 1989Ard10\n      {line}")
    return desk


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("ë", "e\u0308").encode(),
        f"---\n{CLEAN}...\n".encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    read = parse(saved, "1.yaml", MANIFEST)
    assert read.problems == ()
    prose, starts = read.value["sections"]
    assert (prose.text, starts.starts[0].gm) == ("Café “au lait”.\n", "Zoë Placeholder")


def test_a_file_in_two_encodings_is_warned_of_at_its_first_garbled_word():
    data = "a: b\nc: café\n".encode() + "d: café\n".encode("cp1252")
    (problem,) = parse(data, "f", MANIFEST).encoding_warnings
    assert (problem.code, problem.line) == ("encoding", 2)
    assert '"caf' in problem.message


@pytest.mark.parametrize("text", ["07043", "1.10", "no", "null", "~", "1e3", "12:30", "What???"])
def test_text_stays_text(desk, text):
    assert start_with(desk, f"nickname: {text}").json("games")["games"][0]["nickname"] == text


@pytest.mark.parametrize(
    ("line", "code", "remedy"),
    [
        ("nickname: GTDN #7", "cut-at-hash", '"GTDN #7"'),
        ("nickname: GTDN # 7", "cut-at-hash", '"GTDN # 7"'),
        ("nickname: #7", "cut-at-hash", '"#7"'),
        ("nicknames: [GTDN #7, GTDN #8]", "syntax", "quotes"),
        ("nickname: *rf01", "needs-quotes", "quotes"),
        ("nickname: **bold**", "syntax", "quotes"),
        ("nickname: &more to come", "needs-quotes", "quotes"),
        ("nickname: !bang on", "needs-quotes", "quotes"),
        ("nickname: [draft]", "wrong-shape", "quotes"),
        ("nickname: Act I: Spring", "syntax", "colon"),
        ('nickname: "C:\\big"', "bad-value", "single quotes"),
        ("players: {Aus: Player One, Jr.}", "needs-quotes", "comma"),
        ("nicknme: X", "unknown-key", "Did you mean nickname?"),
        ("number: 1989Brd10", "repeated-key", "line 4"),
        ("gunboat: maybe", "bad-value", "true"),
        ("gm: ???", "gap", "gm:"),
        ("waive: [neer-name]", "bad-value", "near-name"),
    ],
)
def test_nothing_is_silently_changed_or_cut(desk, line, code, remedy):
    (problem,) = start_with(desk, line).json("check", status=1)["problems"]
    assert (problem["code"], problem["file"], problem["line"]) == (code, "issues/zed/1.yaml", 5)
    assert remedy in problem["message"]
    assert problem["text"] == line


def test_a_comment_close_behind_text_is_pointed_out(desk):
    assert start_with(desk, "note: Press the # key").codes() == ["comment"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("date: May 1989\nsections:\n\t- text: a\n", 3, "tabs"),
        ("date:\xa0May 1989\nsections:\n", 1, "no-break space"),
        ("date:May 1989\nsections:\n", 1, "space after the colon"),
        ("```yaml\ndate: May 1989\n```\n", 1, "Take out this line"),
    ],
)
def test_a_slip_in_the_yaml_itself_is_named(desk, text, line, cause):
    desk.write("issues/zed/1.yaml", text.encode())
    (problem,) = desk.problems()
    assert problem.line == line
    assert cause in problem.message


def test_an_alias_that_is_meant_works(desk):
    desk.issue(
        1, "- starts:\n  - {number: 89Ard10, gm: &gm The GM}\n  - {number: 89Brd10, gm: *gm}"
    )
    assert [game["gm"] for game in desk.json("games")["games"]] == ["The GM", "The GM"]


@pytest.mark.parametrize(
    "text",
    [
        "a: " + "[" * 31 + "]" * 31,
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
    ],
    ids=["nesting", "aliases"],
)
def test_limits(text):
    assert [p.code for p in parse(text.encode(), "f", MANIFEST).problems] == ["too-large"]


@pytest.mark.parametrize(
    ("file", "hint"),
    [
        ("issues/zed/2.yml", ".yaml"),
        ("registry/peeple.yaml", "people.yaml"),
        ("issues/2.yaml", "Move"),
    ],
)
def test_a_misnamed_file_is_not_passed_over_in_silence(desk, file, hint):
    desk.write(file, "date: May 1989")
    (problem,) = desk.problems()
    assert problem.code == "stray-file"
    assert hint in problem.message


def test_names_that_differ_only_in_case_clash(desk):
    desk.issue("1a")
    if desk.issue("1A").samefile(desk.root / "issues/zed/1a.yaml"):
        pytest.skip("this file system ignores case")
    assert desk.codes() == ["bad-name"]


def test_the_ledger_goes_by_date_then_zine_then_number(desk):
    desk.write("issues/abe/zine.yaml", "title: Abe")
    desk.issue(10)
    desk.issue(9)
    desk.issue(8, date="30 August 1989")
    desk.issue(1, zine="abe")
    assert [str(i.ref) for i in desk.read_project().desk.issues] == [
        "zed/8",
        "abe/1",
        "zed/9",
        "zed/10",
    ]


def test_a_newer_format_is_refused_outright(desk):
    desk.write("desk.yaml", "format: 2\nnovelty: true\n")
    desk.issue(1)
    (problem,) = desk.json("check", status=1)["problems"]
    assert "Upgrade zinepress" in problem["message"]
    desk.run("new", "zed", status=1)


_PIECES = [
    "",
    " ",
    "\n",
    "  - ",
    ": ",
    "#",
    "[",
    "]",
    "{",
    "}",
    '"',
    "*a",
    "&a ",
    "|",
    "0",
    "(",
    "?",
]


@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(_PIECES))))
def test_no_slip_of_the_keys_gives_a_traceback(desk, edits):
    correction = {"number": "89A", "positions": {"Aus": {"final": 3}}}
    path = desk.issue(1, {"finishes": [finish()]}, {"corrections": [correction]}, "- ratings: vprs")
    text = path.read_text("utf-8")
    for where, cut, piece in edits[:3]:
        at = int(where * len(text))
        text = text[:at] + piece + text[at + cut :]
    path.write_text(text)
    project = desk.read_project()
    assert all(p.file == "issues/zed/1.yaml" and p.line > 0 for p in project.problems)
    assert all(project.editions.of(issue) for issue in project.sound_issues)


@pytest.mark.parametrize("key", ["address", "paper_address"])
def test_a_zines_address_has_a_limit(desk, key):
    desk.write("issues/zed/zine.yaml", f"title: Zed\n{key}: {'x' * 2000}\n")
    assert desk.codes() == []
    desk.write("issues/zed/zine.yaml", f"title: Zed\n{key}: {'x' * 2001}\n")
    (problem,) = desk.problems()
    assert (problem.line, "runs past 2000 characters" in problem.message) == (2, True)
