import pytest
from hypothesis import given
from hypothesis import strategies as st

from zinepress.desk.entry_edits import EntryEdits
from zinepress.files.encoding import decode
from zinepress.files.nodes import compose, plain
from zinepress.model.problems import Refusal

ENTRY = {"nickname": "ZZ #4 Żubr", "positions": {"Aus": {"players": "Zoë"}}}


def appended(data, entry=ENTRY):
    manifest = EntryEdits(data, "f")
    manifest.add("finishes", [entry])
    return manifest.encode()


def last_finish(data):
    sections = plain(compose(decode(data, "f").text, "f"))["sections"]
    return [section for section in sections if "finishes" in section][-1]["finishes"][-1]


@pytest.mark.parametrize(
    "sections",
    [
        "",
        "sections:",
        "sections:  # to come\n",
        "sections:\n- text: |\n    Café\n\n# end\n",
        "sections:\n  - text: |\n      No line end",
        "sections:\n  - finishes:  # none yet\n  - text: After.\n",
        "sections:\n  - finishes:\n    - gm: A  # mine\n    title: Ends\n",
        "sections:\n  -   finishes:\n          - {gm: A,\n             zine: B}\n\n  # last\n",
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n")]
)
def test_every_line_typed_is_kept_as_it_was_saved(sections, encoding, newline):
    before = f"# Résumé\ndate: May 1990\n{sections}".replace("\n", newline)
    data = appended(before.encode(encoding))
    after = iter(data.decode(encoding).split(newline))
    assert all(line in after for line in before.split(newline) if line)
    assert last_finish(data) == ENTRY


@given(st.text(st.characters(codec="ascii", min_codepoint=1), min_size=1))
def test_any_text_stays_text(text):
    assert last_finish(appended(b"date: May 1990\n", {"note": text})) == {"note": text}


@pytest.mark.parametrize("data", [b"date: x\nsections: {text: a}\n", b"- a"])
def test_a_layout_that_cannot_grow_is_refused(data):
    with pytest.raises(Refusal, match="nothing was changed"):
        appended(data)
