import copy
import difflib
import re
import textwrap
import unicodedata

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from zinepress.files.amending import amended
from zinepress.model.problems import Refusal

MANIFEST = """\
# The head
date: August 1989  # or so
enclose: [zed/1]

sections:
  # The editorial
  - title: "Words: #1"
    text: |  # typed on a Sunday
      One.

      # Not a comment
      Two.

  - starts:
    - number: 1989Frd10  # the first
      # Ask him
      gm: Café Owner
      players: {Aus: A One,  # a standby
                Eng: B Two}
    -
      number: 1989Grb32

  # The last
  - finishes:
      # None yet
  - table:
      - - a
        - b
      - [c, d]
# The foot
"""
COMMENTS = [comment for comment in re.findall(r"(?<!\S)# .*", MANIFEST) if "Not a" not in comment]
ENCODINGS = ("utf-8", "utf-8-sig", "cp1252", "utf-16")


def load(text):
    return yaml.load(text, yaml.BaseLoader)


def changed_lines(change):
    value = load(MANIFEST)
    change(value)
    text = amended(MANIFEST.encode(), "1.yaml", value).decode()
    assert load(text) == value
    lines = difflib.ndiff(MANIFEST.split("\n"), text.split("\n"))
    return sorted((line for line in lines if line[0] in "+-"), key=lambda line: line[0] == "+")


def test_a_new_value_keeps_its_line_and_its_comment():
    assert changed_lines(lambda value: value.update(date="no")) == [
        "- date: August 1989  # or so",
        '+ date: "no"  # or so',
    ]


def test_prose_is_written_as_a_block():
    assert changed_lines(lambda value: value["sections"][0].update(text="One.\n\n# A: b\n")) == [
        "-       # Not a comment",
        "-       Two.",
        "+       # A: b",
    ]


def test_the_dash_passes_to_the_next_key_when_the_first_goes():
    assert changed_lines(lambda value: value["sections"][0].pop("title")) == [
        '-   - title: "Words: #1"',
        "-     text: |  # typed on a Sunday",
        "+   - text: |  # typed on a Sunday",
    ]


def test_a_new_entry_is_indented_as_its_neighbours_are():
    entry = {"gunboat": "true", "nicknames": ["A, #1", "B"]}
    assert changed_lines(lambda value: value["sections"][1]["starts"].append(entry)) == [
        '+     - gunboat: "true"',
        '+       nicknames: ["A, #1", B]',
    ]


def test_a_section_moves_with_its_comment_and_the_blank_lines_stay():
    text = "sections:\n  # One\n  - title: A\n\n  # Two\n  - title: B  # b\n"
    value = {"sections": [{"title": "B"}, {"title": "A"}]}
    moved = "sections:\n  # Two\n  - title: B  # b\n\n  # One\n  - title: A\n"
    assert amended(text.encode(), "1.yaml", value).decode() == moved


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "a: true\n"),
        ("# Only this", "# Only this\na: true\n"),
        ("{a: b}  # c\n", "# c\na: true\n"),
        ("---\na: b\r\n\x1a", "---\na: true\n\x1a"),
    ],
)
def test_a_file_with_no_keys_of_its_own_lines(before, after):
    assert amended(before.encode(), "1.yaml", {"a": True}).decode() == after


@pytest.mark.parametrize("text", ["a: one\na: two\nb: x\n", "b: &same x\na: *same\n"])
def test_what_cannot_be_changed_safely_is_refused(text):
    with pytest.raises(Refusal, match="cannot be changed safely"):
        amended(text.encode(), "1.yaml", load(text) | {"b": "y"})


def test_deep_comments_are_not_swallowed_by_new_prose():
    text = textwrap.dedent("""\
        a: one
        # level
              # deep
        b: two
    """)
    result = amended(text.encode(), "1.yaml", {"a": "x\ny\n", "b": "two"}).decode()
    assert load(result) == {"a": "x\ny\n", "b": "two"}
    assert "# deep" in result


AWKWARD = [
    "#",
    " #1",
    ": ",
    '"',
    "'",
    "no",
    "\n",
    "\n\n",
    " ",
    "\t",
    "- ",
    "é",
    "Ω",
    "\\",
    "|",
    "{",
]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=6).map(
    lambda parts: unicodedata.normalize("NFC", re.sub("\n+$", "\n", "".join(parts)))
)
KEYS = TEXTS.map(lambda text: text.rstrip("\n"))
VALUES = st.recursive(
    TEXTS, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=3), max_leaves=5
)


def collections_in(value):
    if not isinstance(value, str):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from collections_in(item)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.data(), st.sampled_from(ENCODINGS), st.sampled_from(["\n", "\r\n"]))
def test_any_change_to_a_section_is_stored_as_typed_and_touches_no_other(data, encoding, newline):
    before = load(MANIFEST)
    value, n = copy.deepcopy(before), data.draw(st.integers(0, 3))
    holder = data.draw(st.sampled_from(list(collections_in(value["sections"][n]))))
    places = list(holder) if isinstance(holder, dict) else range(len(holder))
    place = data.draw(st.sampled_from(places))
    change = data.draw(st.sampled_from(["replace", "remove", "add"]))
    if change == "remove":
        del holder[place]
    elif change == "replace":
        holder[place] = data.draw(VALUES)
    elif isinstance(holder, list):
        holder.insert(place, data.draw(VALUES))
    else:
        holder[data.draw(KEYS)] = data.draw(VALUES)

    saved = amended(MANIFEST.replace("\n", newline).encode(encoding), "1.yaml", value)

    raw = saved.decode(encoding)
    assert raw.encode(encoding) == saved
    assert set(re.findall("\r\n|\r|\n", raw)) == {newline}
    text = raw.replace(newline, "\n")
    assert load(text) == value
    assert all(comment in text for comment in COMMENTS)
    starts = [found.start() for found in re.finditer("^  - |^# The foot", MANIFEST, re.MULTILINE)]
    assert text.startswith(MANIFEST[: starts[n]])
    assert text.endswith(MANIFEST[starts[n + 1] :])
