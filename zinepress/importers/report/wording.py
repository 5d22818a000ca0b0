"""Telling a name, a title and a sentence apart by their words."""

import re

from zinepress.importers.known import Known
from zinepress.model.names import SUFFIXES, fold


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A sentence can hardly do without one of these, and a name or a chart's row has none.
_OF_SENTENCES = _words(
    """i'm i've i'd i'll me my mine we we've we're us our you your you're him his she her they them
    their it it's its is are were be been have has had would should could that this these there
    here but not because when while what which how why if don't didn't can't please thanks thank"""
)
_OF_THE_HOBBY = _words(
    """abandoned after all alliance allied army attacked beaten before best board build builds
    centers centres cheers comments congrats congratulations conquered count crushed dear defeated
    destroyed disband dots draw drawn eog everyone excellent failed final fleet for from fun game
    games gg gm great hello hi holds killed last leader loser loss lost luck missing moves never
    nmr no nobody none nothing ok open orders place played players playing points press
    rank received regards removed report result retreats running sc score scores scs sorry stabbed
    statement statements still supply tba tbd tied top topped total units vacant very vote wanted
    was well wiped wishes with yes award good bad strong solid weak poor unlucky early late
    opening gambit finish finished effort place diplomacy round results standings
    aye nay abstain abstained against agreed anonymous computer sea ocean channel gulf
    club news update issue announcement attached summary league tournament"""
)
_COMMON_WORDS = _OF_SENTENCES | _OF_THE_HOBBY
_CENTRE_NAMES = _words(
    """ank ber bel bre bud bul con den edi gre hol kie lon lvp lpl liv mar mos mun nap nor nwy par
    por rom rum ser sev smy spa stp swe tri tun ven vie war ankara belgium berlin brest budapest
    bulgaria constantinople denmark edinburgh greece holland kiel liverpool london marseilles moscow
    munich naples norway paris portugal rome rumania romania serbia sevastopol smyrna spain st
    petersburg sweden trieste tunis venice vienna warsaw home"""
)
_PROVINCES = _CENTRE_NAMES | _words(
    """adr aeg alb apu arm bal bar bla boh bot bur cly eng fin gal gas hel ion iri lvn mao nao nth
    nwg pic pie pru ruh sil ska syr tus tyr tys ukr wal wes yor albania apulia armenia bohemia
    burgundy finland galicia gascony livonia picardy piedmont ruhr silesia syria tuscany tyrolia
    ukraine yorkshire"""
)
_PARTICLES = _words("al bin da de del della den der di dos du el la le of ten ter the van von y")
_SMALL_WORDS = _words("a an and at by de for from in of on or the to v vs with")
_OF_ROWS = _words(
    """was who went into after then over up including until till through since took taken replaced
    succeeded standby dropped drop resigned left out civil disorder eliminated survived draw way
    won wins played player points centres centers supply nil elim x o"""
)
CENTRES = r"(?:(?:supply[- ])?cent(?:re|er)s?|sc'?s?|dots?|ctrs?)\b"
"""The ways of saying "supply centres"."""
TITLE_EDGES = " \t-–—:;,.=*"
_ASIDE = re.compile(r'"[^"]{0,200}"|\([^()]{0,200}\)|\S{1,64}@\S+')
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_NAME_WORD = re.compile(r"""["'‘]?(?:[dl]['’]|[ae]l-)?([^\W\d_])[\w'’.-]*["’]?""")
_MOST_NAME_WORDS = 3
_MOST_HEADING_WORDS = 5
_OTHER_MATTERS = re.compile(
    r"(?i)\b(?:next (?:game|board|time|round)|(?:previous|other|earlier) games?|awards?|openings"
    r"|last (?:time|week|month|year)|propos\w+|predict\w+|forecasts?|waiting list|preferences?"
    r"|league table|all[- ]time|^(?:best (?!wishes|regards)\D+$|worst|units|ratings))\b"
)
_OF_THIS_GAME = re.compile(r"(?i)\b(?:final|ended|finished|pass(?:ed|es)|accepted|carried)\b")


def is_prose(text: str) -> bool:
    """Whether a line reads as a sentence, leaving aside what is quoted or in brackets."""
    words = _WORD.findall(_ASIDE.sub(" ", text))
    if any(fold(word) in _OF_SENTENCES and len(word) > 3 for word in words):
        return True
    plain = [fold(word) for word in words if word.islower()]
    if not _OF_SENTENCES.isdisjoint(plain):
        return True
    return len(set(plain) - _SMALL_WORDS - _PARTICLES - _OF_ROWS) > 2


def is_name(text: str, known: Known) -> bool:
    name = fold(text)
    if name == "unknown" or known.is_person(text):
        return True
    if known.is_power(text, briefly=False) and len(name) > 3:
        return False
    places = re.findall(r"\w{2,}", name)
    if places and _PROVINCES.issuperset(places):
        return False  # A list of centres, or an order such as `A Par-Bur`.
    words = re.sub(r"^(\w+) [0-9]{1,3}$", r"\1", text).replace(", ", " ").split()
    words = [word for word in words if word not in _PARTICLES and fold(word) not in SUFFIXES]
    if not words or not all(map(_is_name_word, words)):
        return False
    spelled_out = [word for word in words if len(word.strip(".")) > 1 and "." not in word[:-1]]
    # As in `Al One UK`, where a column has run into the name.
    ends_in_a_code = len(words) > 2 and re.fullmatch("[A-Z]{2,3}", words[-1]) and not text.isupper()
    return len(spelled_out) <= _MOST_NAME_WORDS and not ends_in_a_code


def _is_name_word(word: str) -> bool:
    shape = _NAME_WORD.fullmatch(word)
    if shape is None or shape[1].islower() or word.endswith(("'s", "’s")):
        return False
    return fold(word) not in _COMMON_WORDS


def has_a_common_word(text: str) -> bool:
    return not _COMMON_WORDS.isdisjoint(map(fold, _WORD.findall(text)))


def are_centres(text: str) -> bool:
    words = set(re.findall(r"\w+", text.lower()))
    return bool(words) and words - {"and"} <= _CENTRE_NAMES


def is_title(text: str) -> bool:
    """Whether a text is set as a title is, with a capital to every word that matters."""
    words = _WORD.findall(text)
    if not words or words[0].islower() or words[-1] in _SMALL_WORDS:
        return False
    return all(not word.islower() or word in _SMALL_WORDS for word in words)


def heads_another_matter(text: str) -> bool:
    """Whether a line introduces what may look like a report and is none, such as proposals."""
    lead_in = re.split(r"[.!?] ", text)[-1].strip()
    is_short = len(lead_in.split()) <= _MOST_HEADING_WORDS and not re.search(r'[:"(]|\.$', lead_in)
    is_other = _OTHER_MATTERS.search(lead_in) and not _OF_THIS_GAME.search(lead_in)
    return bool(is_other) and (is_short or lead_in.endswith(":"))
