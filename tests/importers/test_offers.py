"""A result that only prose names is offered, if the chart agrees with it."""

import pytest

from tests.importers.games import only
from tests.importers.reports import CHART, SOLO_COUNTS
from zinepress.importers.records import keys_of

ALL_FIVE = "Drawn by England, France, Italy, Russia, Turkey"


@pytest.mark.parametrize(
    ("sentence", "offers"),
    [
        (
            "At last England and France drew in Fall 1905.",
            ["Drawn by England, France, in Fall 1905"],
        ),
        ("At last England and France drew in Fall 1911.", ["Drawn by England, France"]),
        ("They took a 5-way draw including poor Russia.", [ALL_FIVE]),
        (
            "So a 3-way draw it was, including Player T, France and England.",
            ["Drawn by England, France, Turkey"],
        ),
        ("The landlord called time, and we settled for a draw.", [ALL_FIVE]),
        (
            "It ended by time limit (we had no key!) after the Fall 1905 turn.",
            [f"{ALL_FIVE}, in Fall 1905"],
        ),
        ("It (No. 9?) ended by time limit in Fall 1905.", [f"{ALL_FIVE}, in Fall 1905"]),
        ("Winners: France, England", ["Drawn by England, France"]),
        ("Tired out, France conceded it all to England.", ["Conceded to England"]),
        ("They took a 4-way draw including poor Russia.", []),
        ("At last England and Germany drew.", []),
        ("England and France would have liked a draw.", []),
        ("The draw of England and France was vetoed.", []),
        ("England won the long fight for Belgium.", []),
    ],
)
def test_offers(sentence, offers):
    found = only(f"{sentence}\n\n{CHART}")
    assert [offer.words for offer in found.offers] == offers
    assert keys_of(found)["result"].startswith("???")


@pytest.mark.parametrize(
    ("sentence", "result", "ended"),
    [
        ("Our game ended in a solo after the Fall 1909 turn.", {"win": "Turkey"}, "F1909"),
        ("Turkey soloed, thanks to his stab in Fall 1905.", {"win": "Turkey"}, "??? F1905"),
        ("Turkey won in 1909.", {"win": "Turkey"}, "??? S1909 or F1909 or W1909"),
        ("Congratulations to Turkey on the win.", {"win": "Turkey"}, None),
        ("Nobody thought that Italy had a solo in him.", "???", None),
        ("It was not a solo, under our house rules.", "???", None),
    ],
)
def test_a_stated_solo_with_a_majority_needs_no_asking(sentence, result, ended):
    keys = keys_of(only(f"{sentence}\n\n{SOLO_COUNTS}"))
    assert (keys["result"], keys.get("ended")) == (result, ended)


@pytest.mark.parametrize(
    ("sentence", "ended"),
    [
        ("Sadly it ended in Spring 1906, as we could not go on.", "??? S1906"),
        ("Result: E/F draw in 1905", "??? S1905 or F1905 or W1905"),
        ("Turkey won Greece in 1902, and we began in 2019.", None),
    ],
)
def test_a_stated_ending_that_was_not_taken_is_a_gap(sentence, ended):
    assert keys_of(only(f"{sentence}\n\n{CHART}")).get("ended") == ended
