"""Weighing all that was said of a game's end. What only prose says is offered, not taken."""

import re
from collections.abc import Iterator, Sequence

from zinepress.importers.lines import Line
from zinepress.importers.records import FoundEntry, Offer, gap, result_of_kind
from zinepress.importers.report.outcomes import (
    Outcome,
    PowerNames,
    runs_of,
    sentences_of,
    speaks_of_an_outcome,
)
from zinepress.importers.report.players import SEASON, season_of, ways_in
from zinepress.importers.report.positions import Positions
from zinepress.model.entries import GAP, Result
from zinepress.model.seasons import FALL, SPRING, Season


def settle_result(
    outcomes: Sequence[Outcome], living: Sequence[str], found: FoundEntry
) -> Result | str:
    kinds = {outcome.kind for outcome in outcomes}
    if "concession" in kinds:
        kinds.discard("win")
    named = [outcome.powers for outcome in outcomes if outcome.powers]
    ways = max((outcome.ways for outcome in outcomes), default=0)
    if not named and (ways == len(living) > 0 or any(o.of_all_survivors for o in outcomes)):
        named = [tuple(living)]
    if kinds == {"abandoned"}:
        return Result("abandoned")
    powers = max(named, key=len, default=())
    agree = len(kinds) == 1 and all(set(each) == set(powers) for each in named)
    if agree and powers and ways in (0, len(powers)) and (len(powers) > 1 or "draw" not in kinds):
        return result_of_kind(kinds.pop(), powers)
    if not outcomes:
        return GAP
    hint = "; or ".join(list(dict.fromkeys(map(_in_words, outcomes)))[:4])
    found.remark(f"The result is not clear. The report says: {hint}.")
    return gap(hint)


def settle_ended(seasons: Sequence[Season], last_year: int | None) -> Season | str | None:
    """Returns the last season if all who give it agree, and the chart's years allow it."""
    distinct = sorted(set(seasons))
    if not distinct:
        return None
    fits = last_year is None or distinct[0].year - last_year in (0, 1)
    return distinct[0] if fits and len(distinct) == 1 else gap(" or ".join(map(str, distinct)))


def last_season(outcome: Outcome, first_year: int) -> Season:
    """Returns the last season played, for an outcome that has a season."""
    season = season_of(outcome.season, first_year)
    if not outcome.is_before_season:
        return season
    if season.phase == SPRING:
        return Season(season.year - 1, FALL)
    return season._replace(phase=season.phase - 1)


def _in_words(outcome: Outcome) -> str:
    words = " ".join([outcome.kind, *outcome.powers]).strip()
    return f"{outcome.ways}-way {words}" if outcome.ways else words


_DRAW = re.compile(r"(?i)\b(?:draws?|drawn|drew|dias|tied?|[0-9]-?way|time limit|winners)\b")
_SOLO = re.compile(r"(?i)\b(?:solo(?:ed|s)?|wins?|won|winner|victor(?:y|ious)?)\b")
_CONCESSION = re.compile(r"(?i)\bconce(?:ssion|ded|des?|ding)\b")
_ABANDONED = re.compile(r"(?i)\bgame\b.{0,30}\b(?:abandoned|terminated|cancell?ed)\b")
_DID_NOT_HAPPEN = re.compile(
    r"(?i)\?|n['’]t\b|(?<![0-9] )\bno\b(?!\.)|\b(?:not|never|fail\w*|reject\w*|veto\w*|refus\w*"
    r"|propos\w*|nearly|almost|would|could|might|if|want\w*|stop\w*|prevent\w*)\b"
)
_WHEN = re.compile(rf"(?i)\b(?:in|after|during|with|on) (?:the )?({SEASON})")
_HAS_ENDED = re.compile(r"(?i)\b(?:game|it) (?:has )?(?:ended|finished)\b")
_DATE = re.compile(rf"(?i)({SEASON})|\b([0-9]{{4}})\b")
_ASIDE = re.compile(r"(?<=\w) \([^()]{1,200}\)(?= \w)")
_LONGEST_GAME = 50
_MOST_OFFERS = 4
_LONGEST_SENTENCE = 600


def offer_results(lines: Sequence[Line], positions: Positions, found: FoundEntry) -> None:
    """Gives a finish that lacks a result its offers. A stated solo with a majority is taken."""
    names, offers = PowerNames(positions.names()), dict[Result, Offer]()
    for run in runs_of(_less_asides(lines, names)):
        for sentence in sentences_of(run):
            if len(sentence) > _LONGEST_SENTENCE or _DID_NOT_HAPPEN.search(sentence):
                continue
            for result in _results(sentence, names, positions):
                is_sound = not positions.objection_to(result, is_agreed=True)
                if is_sound and not (result in offers and offers[result].ended):
                    ended = None if found.ended else _season(sentence, positions)
                    offers[result] = Offer(run[0].number, sentence, result, ended)
    found.offers = list(offers.values())[:_MOST_OFFERS]
    leader, has_majority = positions.leader()
    if has_majority and found.result == GAP and list(offers) == [("win", (leader,))]:
        [solo] = found.offers
        # A season elsewhere in the sentence may be that of a stab.
        found.confirm(solo if _HAS_ENDED.search(solo.sentence) else solo._replace(ended=None))
    elif found.offers and found.result == GAP:
        found.result = gap("; or ".join(offer.words for offer in found.offers))


def ask_when(lines: Sequence[Line], positions: Positions, found: FoundEntry) -> None:
    """Leaves a gap where a sentence dates the end, and no season was taken or is offered."""
    hints, read = list[str](), {line.number for line in lines if line.used}
    for run in runs_of([Line(line.number, line.text) for line in lines]):
        told = (s for s in sentences_of(run) if " ended" in s or not _DID_NOT_HAPPEN.search(s))
        # Only a result line is heeded if it ends the game before its chart does.
        first = (run[0].number not in read and positions.last_year) or positions.first_year
        for season, year in _DATE.findall(" ".join(filter(speaks_of_an_outcome, told))):
            typed = [season] if season else [phase + year for phase in "SFW"]
            seasons = (season_of(each, positions.first_year) for each in typed)
            hints += (str(each) for each in seasons if 0 <= each.year - first < _LONGEST_GAME)
    if hints and not (found.ended or any(offer.ended for offer in found.offers)):
        found.ended = gap(" or ".join(dict.fromkeys(hints)))


def _less_asides(lines: Sequence[Line], names: PowerNames) -> list[Line]:
    def telling(aside: re.Match[str]) -> str:
        tells = speaks_of_an_outcome(aside[0]) or _WHEN.search(aside[0]) or ways_in(aside[0])
        return aside[0] if tells or names.outline(aside[0])[1] else ""

    return [Line(line.number, _ASIDE.sub(telling, line.text)) for line in lines]


def _results(sentence: str, names: PowerNames, positions: Positions) -> Iterator[Result]:
    kinds = [words for words in (_DRAW, _SOLO, _CONCESSION, _ABANDONED) if words.search(sentence)]
    lists = names.outline(sentence)[1] if kinds else []
    named = {power for powers in lists for power in powers}
    (leader, has_majority), living = positions.leader(), positions.living()
    if _ABANDONED in kinds:
        yield Result("abandoned")
    if _DRAW in kinds and not has_majority:
        ways = ways_in(sentence)
        drawers = [set(each) for each in (*lists, named) if 1 < len(each) == (ways or len(each))]
        is_of_all = ways == len(living) or not (ways or drawers)
        for powers in [set(living)] if is_of_all and len(living) > 1 else drawers:
            order = positions.powers or sorted(powers)
            if powers <= set(order):
                yield Result("draw", tuple(power for power in order if power in powers))
        return
    winner = leader if leader in named or not named else ""
    if not leader and len(named) == 1:
        [winner] = named
    # With no majority, `won` may be said of a battle, unless it is said of the game.
    is_of_the_game = len(sentence.split()) < 5 or re.search(r"(?i)\b(?:game|solo\w*)\b", sentence)
    if winner and _CONCESSION in kinds:
        yield Result("concession", (winner,))
    elif winner and _SOLO in kinds and (is_of_the_game or (has_majority and named)):
        yield Result("win", (winner,))
        if leader and not has_majority:
            yield Result("concession", (winner,))


def _season(sentence: str, positions: Positions) -> Season | None:
    seasons = [season_of(when, positions.first_year) for when in _WHEN.findall(sentence)]
    ended = settle_ended(seasons, positions.last_year)
    return ended if isinstance(ended, Season) else None
