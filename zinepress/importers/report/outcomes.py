"""Result lines: how a game ended, when, and by what vote.

A sentence is a result line only if every word of it is accounted for: one of the forms below, and
round it nothing but the stock phrases of an announcement. Any other sentence is prose.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from zinepress.importers.known import which_power
from zinepress.importers.lines import Line, paragraphs, use
from zinepress.importers.report.players import SEASON, ways_in
from zinepress.importers.report.wording import CENTRES
from zinepress.model.names import fold

POWERS = "§"
"""What stands for a list of powers in a sentence's outline."""
_ADJECTIVES = {
    "english": "England",
    "anglo": "England",
    "french": "France",
    "franco": "France",
    "german": "Germany",
    "turkish": "Turkey",
    "turk": "Turkey",
    "turco": "Turkey",
    "austro": "Austria",
    "russo": "Russia",
    "italian": "Italy",
    "italo": "Italy",
    "dutch": "Netherlands",
    "spanish": "Spain",
    "portuguese": "Portugal",
    "chinese": "China",
}
_JOINING = re.compile(r"(?:[\s,/&+–—()-]|\b(?:and|the|as|playing)\b|['’]s)*+", re.IGNORECASE)
_INITIALS = re.compile(r"[A-Z]{2,7}")
_SENTENCE = re.compile(
    r'(?:[^.!;]|\.(?=[^\s"])|(?<=\b\w)\.(?! *$)|(?<=[JS]r)\.|(?<=No)\.(?= [0-9]))+'
)
_LONG_ASIDE = re.compile(r"\(((?:['\"]?[a-z]+['\",]? ){4}[^()]{1,200})\)")
_LEFT_HANGING = re.compile(r"(?i)(?:[,:&/-]|\b(?:and|by|to|between|in|an?|the))$")
_LABELLED = re.compile(r"\s*[\w ]{1,20}:")
_WRAPS_AT = 50
_LONGEST_NAME = 5


def runs_of(lines: Sequence[Line]) -> Iterator[list[Line]]:
    for first, *others in paragraphs(lines):
        run = [first]
        for line in others:
            if not _runs_on(run[-1].text, line.text):
                yield run
                run = []
            run.append(line)
        yield run


def _runs_on(above: str, text: str) -> bool:
    has_stopped = above.rstrip('"').endswith((".", "!"))
    if text.lstrip()[0].islower() and not has_stopped:
        return True
    if _LABELLED.match(text) or above.endswith(" wrote:"):
        return False
    is_full = len(above) > _WRAPS_AT and not has_stopped
    return is_full or bool(_LEFT_HANGING.search(above))


def sentences_of(run: Sequence[Line]) -> list[str]:
    text = " ".join(line.text.strip() for line in run)
    text = _LONG_ASIDE.sub(r". \1. ", text)
    return [sentence.strip() for sentence in _SENTENCE.findall(text) if re.search(r"\w", sentence)]


class PowerNames:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` gives the power for each power's and player's name."""
        self.powers = list({fold(power): power for power in names.values()}.values())
        self.names = {fold(name): power for name, power in names.items()}

    def outline(self, sentence: str) -> tuple[str, list[tuple[str, ...]]]:
        """Returns a sentence with POWERS in place of each list of powers, and those lists."""
        sentence = sentence.replace(POWERS, "?")
        words = list(re.finditer(r"[^\W_]+", sentence))
        outline, done = "", 0
        lists: list[list[str]] = []
        for n, word in enumerate(words):
            if word.start() < done:
                continue
            for last in reversed(words[n : n + _LONGEST_NAME]):
                powers = self._named(sentence[word.start() : last.end()], sentence, last.end())
                if not powers:
                    continue
                between = sentence[done : word.start()]
                if not (lists and _JOINING.fullmatch(between)):
                    outline += f"{between} {POWERS} "
                    lists.append([])
                lists[-1] += powers
                done = last.end()
                break
        return outline + sentence[done:], [tuple(dict.fromkeys(each)) for each in lists]

    def _named(self, text: str, sentence: str, end: int) -> list[str]:
        power = self._power(text)
        if power:
            return [power]
        # One letter is a power only among others, as in `E/F`: else it may be "A" or "I".
        is_linked = re.search(r"\b[A-Z][-/+][A-Z]\b", sentence[max(end - 3, 0) : end + 2])
        if not (_INITIALS.fullmatch(text) or (len(text) == 1 and is_linked)):
            return []
        if text in ("AT", "IT", "AFTER", "GREAT"):
            return []
        powers = [which_power(letter, self.powers) or "" for letter in text]
        return powers if all(powers) and len(set(powers)) == len(powers) else []

    def _power(self, text: str) -> str | None:
        name = fold(text)
        if name in self.names and (name == fold(self.names[name]) or not text.islower()):
            return self.names[name]
        if " " in name or text.islower():
            return None
        if _ADJECTIVES.get(name) in self.powers:
            return _ADJECTIVES[name]
        stem = re.sub("(?:ns?|ese|s)$", "", name)
        if stem in self.names:
            return self.names[stem]
        is_brief = len(name) == 3 and name not in ("the", "and", "win", "won", "all", "for")
        return which_power(name, self.powers) if is_brief else None


# In an outline, § is a list of powers, @ a season, # a year, % a vote and = "3-way".
_DRAW = r"(?:= )?(?:dias draw|draw|dias|tie)"
_WIN = r"(?:solo win|solo victory|win|victory|solo)"
_FORMS = {
    "concession": (
        r"(?:§ )?(?:conceded|concedes?)(?: the game)?(?: in @)? to (?:the )?(?P<p>§)",
        r"concession(?: to| for| :)(?: the)? (?P<p>§)",
        r"(?P<p>§) (?:concession|(?:wins?|won|victory) by concession)",
    ),
    "draw": (
        rf"(?P<p>§) (?:{_DRAW}|drew|(?:shared?|agreed?(?: to| on)?)(?: in)? (?:an?|the) {_DRAW})",
        rf"(?:{_DRAW}|drawn)(?: in [@#])?(?: (?:shared )?(?:between|among|amongst|by|of|for|:))?"
        r"(?: the)? (?P<p>§)",
        rf"{_DRAW} (?:includes|included|including) (?P<p>§)",
        rf"{_DRAW}|drawn|draw including all survivors|all (?:= )?survivors (?:drew|draw)",
    ),
    "joint win": (
        r"joint (?:win|victory|winners)(?: for| by| to| :)? (?P<p>§)",
        r"(?P<p>§) joint (?:win|victory)",
        r"won by(?: :)? (?P<p>§)",
    ),
    "win": (
        rf"(?P<p>§) (?:{_WIN}|(?:has )?won|wins|solos|soloed|victorious|is the winner)",
        rf"(?:{_WIN}|winner|victor)(?: in [@#])?(?: (?:for|by|to|is|was|:))?(?: the)? (?P<p>§)",
    ),
    "abandoned": (r"abandoned|terminated|cancell?ed",),
    "": (r"§ survived?|(?:survivors?|survived|eliminated) : §|§ (?:was |were )?eliminated", ""),
}
_STOCK = (
    r"(?:[@#%:]|an?|the|this|game|board|results?|outcome|final|is|was|has|been|now|and|it|we"
    r"|end(?:ed|s|ing)?|finished|closed|concluded|over|in|with|at|as|of|after|through|before|pre"
    r"|prior to|last (?:season|turn)|declared|agreed|pass(?:ed|es)|accepted|carried|unanimously"
    r"|(?:by )?(?:unanimous |draw )?vote|settled on|agreed (?:to|on)"
    rf"|with § voting last|with [0-9]+ {CENTRES}|during|turn|by time limit|were|these"
    r"|(?:the )?(?:players|survivors)(?= (?:unanimously )?(?:agreed|conceded))"
    rf"|for|which|following|{CENTRES}|counts?|follows|stat(?:istic)?s|endgame)"
)
_SENTENCE_FORMS = [
    (kind, re.compile(rf"(?: {_STOCK})*?{f' (?:{form})' if form else ''}(?: {_STOCK})*"))
    for kind, forms in _FORMS.items()
    for form in forms
]
_LABEL = re.compile(r"(?i)\s*(?:final |game )?(?:result|outcome|winners?|draw|solo)\s*[:=\t]")
_VOTES = r"([0-9]{1,3}) ?(yes|no|nvr|nmr|for|against|abstain\w*|abstentions?|ayes?|nays?)\b"
_VOTE = re.compile(rf"\b{_VOTES}(?:[-–,;/ ]*(?:and |to )?{_VOTES})+", re.IGNORECASE)
_VOTE_FIELD = re.compile(r"(?:draw )?votes? *[:=\t]\s*(.+)", re.IGNORECASE)
_ENDED = re.compile(r"\b(?:(pre|before|prior to)|as of|as at|end\w*|finished|through|last|over)\b")
_SEASON = re.compile(SEASON, re.IGNORECASE)
_YEAR = re.compile(r"\b[12][0-9]{3}\b")
_WAYS = re.compile(r"(?i)\b(?:[0-9]{1,2}|two|three|four|five|six|seven)[- ]?way\b")
_COUNT_IN_BRACKETS = re.compile(rf"(?i) ?\([0-9]{{1,2}}(?: {CENTRES})?\)")
_OF_AN_END = re.compile(
    r"\b(?:conce(?:ssion|ded|des?)|draws?|drawn|(?-i:drew|DREW)|dias|tie|wins?|won|winners?"
    r"|victor(?:y|ious)?|solo(?:ed|s)?|abandoned|terminated|cancell?ed|ended|game over)\b",
    re.IGNORECASE,
)
_LONGEST_SENTENCE = 300


class Outcome(NamedTuple):
    """What one result line, or the marks on a chart's rows, say of how a game ended."""

    kind: str
    """Empty if only a vote or season is given."""
    powers: tuple[str, ...] = ()
    ways: int = 0
    of_all_survivors: bool = False
    is_labelled: bool = False
    season: str = ""
    is_before_season: bool = False
    vote: str = ""
    is_agreed: bool = False
    """Whether the players are said to have voted for it."""


def read_outcomes(lines: Sequence[Line], names: PowerNames) -> list[Outcome]:
    outcomes = []
    has_unread_label = False
    for run in runs_of(lines):
        read = [(sentence, _outcome(sentence, names)) for sentence in sentences_of(run)]
        is_amid_prose = not all(said for _, said in read)
        for sentence, said in read:
            # In a story, `England won.` may be said of a battle, so it is only offered.
            names_the_game = re.search(r"(?i)\b(?:(?:end)?game|board|ended)\b|vote:", sentence)
            if said is None:
                has_unread_label |= bool(re.match(r"(?i)(?:result|outcome) ?: ?\w", sentence))
                continue
            opens_with_a_date = not said.kind and sentence is read[0][0]
            if said.is_labelled or names_the_game or opens_with_a_date or not is_amid_prose:
                outcomes.append(said)
        if not is_amid_prose:
            use(run)
    # No sentence may speak for a labelled result that was not understood.
    return [said for said in outcomes if said.is_labelled or not (said.kind and has_unread_label)]


def outcome_in(sentence: str, names: Mapping[str, str]) -> Outcome | None:
    outcome = _outcome(sentence, PowerNames(names))
    return outcome if outcome and outcome.kind else None


def speaks_of_an_outcome(text: str) -> bool:
    is_dated = _SEASON.search(text) and _ENDED.search(text.lower())
    return bool(_OF_AN_END.search(text) or _VOTE.search(text) or is_dated)


def _outcome(sentence: str, names: PowerNames) -> Outcome | None:
    if len(sentence) > _LONGEST_SENTENCE or "?" in sentence:
        return None
    vote_field = _VOTE_FIELD.fullmatch(sentence)
    if vote_field:
        is_counted = _VOTE.fullmatch(vote_field[1])
        return Outcome("", vote=_vote(sentence) if is_counted else vote_field[1])
    outline, lists = names.outline(_marked(sentence))
    words = "".join(f" {word}" for word in re.findall(r"[§@#%=:]|\w+", outline.lower()))
    words = words.replace("§ s ", "§ ")
    for kind, form in _SENTENCE_FORMS:
        match = form.fullmatch(words)
        if match is None:
            continue
        powers = lists[words.count("§", 0, match.start("p"))] if "p" in form.groupindex else ()
        if kind == "win" and len(powers) > 1:
            return None
        if not kind and ("§" in words or not ("%" in words or _ENDED.search(words))):
            return Outcome("")
        return _described(sentence, words, kind.removeprefix("joint "), powers)
    return None


def _marked(sentence: str) -> str:
    """Returns a sentence with a mark in place of each vote, season, year and `3-way`."""
    text = re.sub("[@#%]", " x ", _COUNT_IN_BRACKETS.sub("", sentence)).replace("=", ":")
    for pattern, mark in ((_VOTE, " % "), (_SEASON, " @ "), (_YEAR, " # "), (_WAYS, " = ")):
        text = pattern.sub(mark, text)
    return text


def _described(sentence: str, words: str, kind: str, powers: tuple[str, ...]) -> Outcome | None:
    vote = _vote(sentence)
    is_opposed = re.search(r"\b[1-9][0-9]* (?:no|against|nay)", vote)
    if kind and is_opposed and not re.search("pass|accept|carried|ended|result", words):
        return None
    season, ended = _SEASON.search(sentence), _ENDED.search(words)
    return Outcome(
        kind,
        powers,
        ways_in(sentence),
        of_all_survivors=bool(re.search(r"dias|all (?:= )?survivors", words)),
        is_labelled=bool(_LABEL.match(sentence)),
        season=season[0] if season and (kind or ended) else "",
        is_before_season=bool(ended and re.search(r"\b(?:pre|before|prior to) @", words)),
        vote=vote,
        is_agreed=bool(re.search(r"%|vote|agreed|unanimous|pass|accepted|carried", words)),
    )


def _vote(sentence: str) -> str:
    counted = _VOTE.search(sentence)
    votes = re.findall(_VOTES, counted[0], re.IGNORECASE) if counted else []
    words = ((n, word if word.upper() in ("NVR", "NMR") else word.lower()) for n, word in votes)
    return ", ".join(map(" ".join, words))
