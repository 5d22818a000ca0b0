from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.games import VARIANTS, read
from tests.importers.test_history import BY_POSITION
from tests.importers.test_judge import SUMMARY
from tests.importers.test_layouts import LAYOUTS
from tests.importers.test_report import STARTS
from zinepress.files.yaml_files import parse
from zinepress.files.yaml_text import dump_sections
from zinepress.importers.records import keys_of
from zinepress.issues.edition.finishes import finish_block
from zinepress.issues.sections.manifest import MANIFEST
from zinepress.model.issues import Issue
from zinepress.model.problems import Refusal
from zinepress.model.registry import REGULAR_POWERS, Registry
from zinepress.model.sections import IssueRef
from zinepress.publish.typeset.text import blocks_text
from zinepress.register.replay import replay

NAMES = st.sampled_from(
    [
        *("Player A", "Player F", "Player X", "Player 7", "One", "B. Two", "Al Three Jr."),
        *("Zoë van der Vier", "Drew O'Five-Six", "Bartholomew Longname Placeholder", "unknown"),
    ]
)
OWN_POWERS = ("Red Fleet", "Zone 9", "House of Ash", "Elves", "USA", "New France")


@st.composite
def stints(draw, first_year, years):
    names = draw(st.lists(NAMES, min_size=1, max_size=3))
    moments = st.tuples(st.integers(first_year, first_year + years - 1), st.sampled_from([0, 1]))
    seasons = sorted(draw(moments) for _ in names)
    reasons = st.sampled_from(["dropped", "resigned", "left"])
    texts = [
        f"{name} ({draw(reasons)} {'SF'[phase]}{year})"
        for name, (year, phase) in zip(names, seasons, strict=True)
    ]
    return "; ".join(texts if draw(st.integers(0, 4)) == 0 else [*texts[:-1], names[-1]])


@st.composite
def finishes(draw):
    keys, powers, first_year = draw(
        st.sampled_from(
            [
                ({"number": "1990Ard10"}, REGULAR_POWERS, 1901),
                ({"number": "1990ABrb32"}, REGULAR_POWERS, 1901),
                ({"number": "1990Cgh01", "gunboat": True}, VARIANTS[2].powers, 1751),
                ({"variant": "Moon Dip"}, OWN_POWERS, 1901),
                ({"first_year": 1995}, OWN_POWERS, 1995),
            ]
        )
    )
    years, has_chart = draw(st.integers(1, 40)), draw(st.integers(0, 5)) > 0
    has_chart |= "first_year" in keys  # Without a chart, the text does not give the first year.
    positions, living = {}, []
    most = 2 if powers == REGULAR_POWERS else 30  # Of the regular 34, a winner needs 18.
    for n, power in enumerate(powers):
        length = years if n < 2 else min(years, draw(st.integers(1, 2 * years)))
        row = draw(st.lists(st.integers(1, most), min_size=length, max_size=length))
        if length < years:
            row[-1] = 0
        living += [power] if row[-1] else []
        figures = {"centres": row} if has_chart else {"final": row[-1]}
        positions[power] = {"players": draw(stints(first_year, years)), **figures}
    drawn = {"draw": living[: draw(st.integers(2, len(living)))]}
    results = [
        {"win": living[0]},
        {"concession": living[1]},
        {"win": living[:2]},
        drawn,
        "abandoned",
    ]
    optional = {
        "nickname": st.sampled_from(["Heron", "ZZ #4 Ibis", "PAC-7", "Victory, at last"]),
        "gm": NAMES.filter("unknown".__ne__),
        "zine": st.sampled_from(["The Quill", "Ink & Dots!"]),
        "vote": st.sampled_from(["5 yes, 2 no", "unanimous"]),
        "unrated": st.just("the GM played a position"),
        "ended": st.just(f"S{first_year + years}"),
    }
    said = draw(st.fixed_dictionaries({}, optional=optional))
    result = draw(st.sampled_from(results))
    if result == {"win": living[0]}:
        positions[living[0]] |= {"centres": [18] * years} if has_chart else {"final": 18}
    return keys | said | {"result": result, "positions": positions}


def registered(entries):
    text = "date: May 1990\n" + dump_sections({"finishes": entries})
    parsed = parse(text.encode(), "issues/zed/1.yaml", MANIFEST)
    assert not parsed.problems, text
    issue = Issue(ref=IssueRef("zed", "1"), **parsed.value)
    return replay([issue], Registry(variants=VARIANTS)).register.games()


def facts(game):
    ending = game.ending
    seats = [seat[:-1] for seat in ending.seats]
    return (
        game.number,
        game.variant.name,
        game.gunboat,
        game.nickname,
        game.gm,
        game.zine,
        ending[4:9],
        seats,
    )


@pytest.mark.slow
@given(finishes())
def test_any_finish_that_we_set_as_text_reads_back_the_same(finish):
    (game,) = registered([finish])
    text = blocks_text([finish_block(game)] * 2)
    again = read(text).entries
    for found in again:
        assert facts(*registered([keys_of(found)])) == facts(game), text
    assert len(again) == 2, text


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.sampled_from([*LAYOUTS.values(), SUMMARY, BY_POSITION, STARTS]),
    st.lists(st.tuples(st.integers(0, 1500), st.integers(0, 30), st.text(max_size=4)), max_size=6),
)
def test_damaged_text_is_read_or_refused(text, slips):
    for at, length, typed in slips:
        at %= len(text) + 1
        text = text[:at] + typed + text[at + length :]
    with suppress(Refusal):
        for found in read(text).entries:
            written = "date: May 1990\n" + dump_sections({found.kind: [keys_of(found)]})
            problems = parse(written.encode(), "1.yaml", MANIFEST).problems
            assert "syntax" not in [problem.code for problem in problems]
