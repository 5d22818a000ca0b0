import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zinepress.desk.merging import Merge
from zinepress.files.pairing import followed

EDITORIAL = {"title": "From the editor", "text": "We are late.\nThe post is dear.\n"}
NEWS = {"title": "News", "text": "A convention is planned.\n"}
PUZZLE = {"title": "Puzzle", "text": "Who holds Tunis?\n"}
REVISED = {**EDITORIAL, "text": "We are early.\nThe post is dear.\n"}


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"),
        ("a\nb", "a\nb\nmine", "a\nb\ntheirs", "a\nb\ntheirs\nmine"),
        ("a\nb\nc\n", "b\nc\n", "a\nb\nC\n", "b\nC\n"),
        ("one two three\n", "1 two three\n", "one two 3\n", "1 two 3\n"),
        ("a\nb\n", "a\nB\nnew\n", "a\nb\nnew\n", "a\nB\nnew\n"),
        ([EDITORIAL], [REVISED], [NEWS, EDITORIAL], [NEWS, REVISED]),
        ([EDITORIAL, NEWS], [REVISED, NEWS], [NEWS, EDITORIAL], [NEWS, REVISED]),
        ([EDITORIAL, NEWS], [NEWS], [EDITORIAL, NEWS, PUZZLE], [NEWS, PUZZLE]),
        ([NEWS], [NEWS, PUZZLE], [NEWS, PUZZLE, EDITORIAL], [NEWS, PUZZLE, EDITORIAL]),
        (
            [EDITORIAL],
            [REVISED],
            [NEWS, {**EDITORIAL, "title": "Hello"}],
            [NEWS, {**REVISED, "title": "Hello"}],
        ),
        (
            [{"starts": ""}],
            [{"starts": [NEWS]}],
            [{"starts": [PUZZLE]}],
            [{"starts": [PUZZLE, NEWS]}],
        ),
        (["3", "4", "4"], ["3", "4", "4", "5"], ["3", "5", "4"], ["3", "5", "4", "5"]),
        ({"a": "1", "b": "2"}, {"a": "1"}, {"a": "3", "b": "2", "c": "4"}, {"a": "3", "c": "4"}),
    ],
)
def test_changes_to_different_things_are_both_kept(base, mine, theirs, both):
    merge = Merge()
    assert (merge.value(base, mine, theirs), merge.clashes) == (both, [])


@pytest.mark.parametrize(
    ("base", "mine", "theirs"),
    [
        ("March 1989", "April 1989", "March 1990"),
        ("a\nwe are late\n", "a\nwe are early\n", "a\nwe are gone\n"),
        ([EDITORIAL, NEWS], [REVISED, NEWS], [NEWS]),
        ([EDITORIAL], [{**EDITORIAL, "by": "Reader One"}], [PUZZLE]),
        (["3"], ["3", "4"], ["3", "5"]),
        (["a", "b", "c"], ["b", "a", "c"], ["a", "c", "b"]),
    ],
)
def test_changes_to_the_same_thing_are_asked_about(base, mine, theirs):
    merge = Merge()
    merge.value(base, mine, theirs)
    [clash] = merge.clashes
    for answer, wanted in (("mine", mine), ("theirs", theirs)):
        answered = Merge({clash.key: answer})
        assert (answered.value(base, mine, theirs), answered.clashes) == (wanted, [])


def test_a_file_keeps_both_sides_comments_and_its_encoding():
    base = "list:\n  - title: One\n    text: café\n  - title: Two\n    text: tea\n"
    mine = base.replace("tea", "more tea") + "# mine\n"
    theirs = "list:\n  - title: Two\n    text: tea\n  - title: One\n    text: café\n"
    both = theirs.replace("tea", "more tea") + "# mine\n"
    files = [text.replace("\n", "\r\n").encode("utf-8-sig") for text in (base, mine, theirs, both)]
    merge = Merge()
    assert (merge.data("a.yaml", *files[:3]), merge.clashes) == (files[3], [])


def test_a_part_is_followed_to_its_new_place_or_known_to_be_gone():
    old = {"sections": [EDITORIAL, {"starts": [NEWS]}]}
    new = {"sections": [{"starts": [PUZZLE, NEWS]}]}
    assert followed(("sections", 1, "starts", 0), old, new) == ("sections", 0, "starts", 1)
    assert followed(("sections", 0), old, new) is None


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["", "mine", "theirs"]), min_size=1), st.randoms())
def test_edits_of_different_sections_survive_any_reordering(editors, random):
    def sections(*sides):
        texts = [f"by {who}" if who in sides else "old" for who in editors]
        return [{"title": f"Part{n}", "text": text} for n, text in enumerate(texts)]

    order = random.sample(range(len(editors)), len(editors))
    theirs, both = (
        [one[n] for n in order] for one in (sections("theirs"), sections("mine", "theirs"))
    )
    merge = Merge()
    assert (merge.value(sections(), sections("mine"), theirs), merge.clashes) == (both, [])
