"""Who played a position and how it fared, from the many ways that GMs have of saying so."""

import re
from itertools import pairwise

from msgspec import Struct

from zinepress.importers.known import Known
from zinepress.importers.records import gap
from zinepress.importers.report.wording import is_name
from zinepress.model.entries import GAP
from zinepress.model.names import SUFFIXES, fold, tidy
from zinepress.model.seasons import SPRING, Season

SEASON = (
    r"\b(?:spring|spr|fall|autumn|winter|win|[sfw]|a(?![ .]))\.? ?['’‘]? ?"
    r"(?:[0-9]{4}|[0-9]{2,3})(?!\w)"
)
_MEANINGS = {
    "season": SEASON,
    "year": r"\b[12][0-9]{3}\b|['’][0-9]{2}\b",
    "dropped": r"drop(?:ped|s)?(?:[- ]?out)?|dro|drp|nmr(?:'?e?d)?(?: out)?|abandoned|vanished",
    "resigned": r"resign(?:ed|s|ation)?|res|rsg",
    "left": r"left|quit|died|withdrew",
    "disorder": r"civil\s+dis(?:order)?|c\.?d|anarchy",
    "predecessor": r"(?:replac(?:ing|ed)|t(?:ook|aking) over (?:from|for)|formerly|originally"
    r"|(?:sub|s/?b|stand-?by|replacement|in) for|after|(?:(?<=\()|(?<=, ))was)"
    rf"(?= (?!{SEASON}|by\b|in\b)(?-i:[A-Z]))",
    "standby": r"s/?b|stand-?by|replaced by|replacement|repl?|succeeded by|taken over by|then|sub",
    "start": r"from|since|took over",
    "through": r"up to and including|up to|to|through|thru",
    "until": r"until|till",
    "concession": r"concession|conceded to",
    "win": r"wins?|won|winner|victory|solo",
    "draw": r"(?:(?:[0-9]+|two|three|four|five|six)[- ]?way )?(?:draws?|drawn|drew|dias)"
    r"|[0-9]+[- ]?way|(?-i:D[2-7]|[2-7]WD)",
    "survived": r"surv(?:ived|ives|ivors?|ival)?|sur|alive",
    "eliminated": r"elim(?:inated|ination)?|eli|out|dead",
    "filler": r"(?-i:and|at|by|in|into|after|was|who|went|the|a|as|of|joint|shared|lost|conceded)"
    r"|(?-i:BY|IN|JOINT|Joint)|[0-9]+(?:st|nd|rd|th)(?: place)?",
}
_PIECE = re.compile(
    r"(?P<address><?[^\s<>()@]{1,64}@[^\s<>();,]+>?)|"
    + "|".join(rf"(?P<{name}>(?:{words})(?![\w'’])\.?)" for name, words in _MEANINGS.items())
    + r"|(?P<open>[(\[])|(?P<close>[)\]])|(?P<comma>,)"
    r"|(?P<stop>[;\t\n/]|(?<=\S) {3,}(?=[A-Z])|->|→|=>|>)"
    r"|(?P<dash>[-–—:=]+|\.+)|(?P<word>[^\s,;:/()\[\]>→]+)",
    re.IGNORECASE,
)
_ALSO_NAMES = re.compile(r"Drew|Win|Won|Solo|To|Till|Eli|Sur|Victory|Winner|Left|C\.D\.")
_NEXT_IS_NAME = re.compile(r" (?!Spring|Fall|Winter|Autumn|By\b|In\b)(?:[A-Z][a-z'’.]|v[ao]n |de )")
_SURNAME_FIRST = re.compile(r"\s*[^\W\d][\w'’-]{0,40}, ([A-Z][a-z]+)(?: [A-Z]\.)?\s*(?:$|[(;])")
_WRAPPED_NAME = re.compile(r"(?m)^ *+([^\W\d][^\n\t();]{8,60})\n +([A-Z][^\s(]++)(?= \([a-z]|$)")
LEAVING = re.compile(
    r"(?i)\b(?:drop(?:ped)?|resign\w*|replac\w+|stand-?by|took over|civil disorder)\b"
)
_NARROWEST_COLUMN = 20
_LETTERS = {"w": "win", "d": "draw", "s": "survived", "e": "eliminated"}
_FATES = ("concession", "win", "draw", "survived", "eliminated")
_DATED = ("eliminated", "dropped", "resigned", "left", "disorder", "standby", "start", "until")
_SHORT_YEAR = re.compile(r"[0-9]{2}\.?")
_FIGURE = re.compile(r"[+#]?[0-9][0-9.%]*")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_When = Season | str | None


def season_of(text: str, first_year: int) -> Season:
    letter = "F" if text[0] in "aA" else text[0]
    return Season.parse(letter + re.sub("[^0-9]", "", text)).in_game(first_year)


def ways_in(text: str) -> int:
    """The 3 of `3-way draw`, or 0."""
    ways = re.search(rf"\b([0-9]{{1,2}}|{'|'.join(_NUMBERS)})[- ]?way", text.lower())
    return (_NUMBERS.get(ways[1]) or int(ways[1])) if ways else 0


class _Turn(Struct):
    name: str
    start: _When = None
    reason: str = ""
    left: _When = None


class Succession:
    def __init__(self, first_year: int) -> None:
        self.first_year = first_year
        self.turns: list[_Turn] = []
        self.fate = ""
        self.fate_season: Season | None = None
        self.ways = 0
        self.strays: list[str] = []
        """Words that meant nothing here."""
        self.typed = ""
        """The words that the names were taken from."""
        self.is_unclear = False
        """Whether a player is named after his standby, or a second name may be no player's."""
        self._awaiting = ""
        self._start: _When = None

    def read(self, text: str, *, names: bool = True) -> "Succession":
        """Takes in what a text says. Without `names`, a name in it counts as a stray."""
        if text.strip(" \t.,;()").lower() in _LETTERS and not (names and not self.turns):
            self.fate = _LETTERS[text.strip(" \t.,;()").lower()]
            return self
        self._awaiting = ""
        for kind, piece in _pieces(_WRAPPED_NAME.sub(_unwrapped, text)):
            if kind == "name" and names:
                self.typed = " ".join(text.split()).strip(" .,;:")
                self.is_unclear |= bool(self.turns) and _is_tied(self.turns[-1].name, piece, text)
                self._enter(piece)
            elif kind in ("name", "stray"):
                self.strays.append(piece)
            elif kind == "season":
                self._date(season_of(piece, self.first_year))
            elif kind == "year":
                self._date(gap(str(season_of(f"F{piece}", self.first_year).year)))
            else:
                self._note(kind, piece)
        return self

    def _enter(self, name: str) -> None:
        self.turns.append(_Turn(name, self._start))
        self._start, self._awaiting = None, ""

    def _note(self, kind: str, piece: str) -> None:
        if kind in _FATES:
            self.fate = min(kind, self.fate or kind, key=_FATES.index)
            self.ways = ways_in(piece) or self.ways
        elif kind in ("dropped", "resigned", "left", "disorder") and self.turns:
            # To fall straight into civil disorder, with no reason given, is to drop.
            turn = self.turns[-1]
            turn.reason = turn.reason or ("dropped" if kind == "disorder" else kind)
        elif kind == "start" and self._awaiting in ("dropped", "resigned", "left", "disorder"):
            kind = self._awaiting
        elif kind == "predecessor":
            self.is_unclear = True
        elif kind == "dash":
            kind = "through" if self._awaiting == "dated" else self._awaiting
        elif kind == "stop":
            kind = "standby"
        self._awaiting = kind

    def _date(self, when: Season | str) -> None:
        awaiting, self._awaiting = self._awaiting, "dated"
        if awaiting in _FATES:
            self.fate_season = when if isinstance(when, Season) else None
        elif not self.turns or awaiting == "standby":
            self._start = when
        else:
            turn = self.turns[-1]
            if awaiting == "through":
                turn.start = turn.start or turn.left
                turn.left = when.following() if isinstance(when, Season) else when
            elif not turn.start and (awaiting == "start" or (not awaiting and self.turns[1:])):
                turn.start = when
            else:
                turn.left = turn.left or when

    @property
    def bare_standbys(self) -> list[str]:
        """The names that follow another with no word of when or why."""
        return [
            turn.name
            for before, turn in pairwise(self.turns)
            if not (before.reason or before.left or turn.start or self._start)
        ]

    def are_names(self, known: Known) -> bool:
        """Whether each player looks like a person. One word after a name may be his town."""
        are_whole = all(" " in name for name in self.bare_standbys)
        return are_whole and all(is_name(turn.name, known) for turn in self.turns)

    def players(self, ended: Season | None = None) -> str:
        """Returns the players in order, with a gap for each reason that was not given."""
        if self._start and len(self.turns) > 1 and not self.turns[-1].start:
            self.turns[-1].start = self._start
        stints = []
        since: _When = Season(self.first_year, SPRING)
        for turn, after in zip(self.turns, [*self.turns[1:], None], strict=False):
            start, left = turn.start, turn.left or (after.start if after else None)
            if not after and not turn.reason and self._played_to_the_end(left, ended):
                left = None
            stint = turn.name if turn.name.strip("?") else GAP
            if start and start != since:
                stint += f" (from {start})"
            if after or left or turn.reason:
                stint += leaving(turn.reason or GAP, left)
            stints.append(stint)
            since = left
        return "; ".join(stints) or GAP

    def _played_to_the_end(self, left: _When, ended: Season | None) -> bool:
        return isinstance(left, Season) and ended is not None and left > ended


def leaving(reason: str, left: _When = None) -> str:
    return f" ({reason} {left})" if left else f" ({reason})"


def is_only_fate(text: str) -> bool:
    said = Succession(0).read(text, names=False)
    return bool(said.fate) and not said.strays


def tells_of_a_change(text: str) -> bool:
    kinds = {kind for kind, _ in _pieces(text)}
    return bool(kinds & {"season", "standby", "predecessor", "dropped", "resigned", "disorder"})


def _is_tied(name: str, other: str, text: str) -> bool:
    """Whether words that tell of no change join two names, as in `Sam from the Corner Shop`."""
    words = re.search(rf"{re.escape(name)}[ ,(]+((?:[a-z]+ )+){re.escape(other)}", text)
    return words is not None and not tells_of_a_change(words[1])


def _unwrapped(lines: re.Match[str]) -> str:
    """A name too long for its column leaves its last word on the next line."""
    whole = f"{lines[1]} {lines[2]}"
    is_one = " " in lines[1] and len(whole) > _NARROWEST_COLUMN and not tells_of_a_change(whole)
    return whole if is_one else lines[0]


def _pieces(text: str) -> list[tuple[str, str]]:
    """Each piece with its meaning, and the words between them gathered into names."""
    pieces: list[tuple[str, str]] = []
    in_bracket = is_open = False
    for match in _PIECE.finditer(text):
        kind, piece = match.lastgroup or "", match[0]
        if _ALSO_NAMES.fullmatch(piece) and _NEXT_IS_NAME.match(text, match.end()):
            kind = "word"
        if kind == "filler" and is_open and _NEXT_IS_NAME.match(text, match.end()):
            kind = "word" if piece in ("of", "the") else kind
        if kind == "word" and pieces and pieces[-1][0] in _DATED and _SHORT_YEAR.fullmatch(piece):
            kind = "year"
        if kind == "word" and pieces and _is_a_given_name(text, match):
            pieces[-1] = "name", f"{pieces[-1][1]}, {piece}"
        elif kind == "word" and (is_open or (pieces and fold(piece) in SUFFIXES)):
            pieces[-1] = pieces[-1][0], f"{pieces[-1][1]} {piece}"
        elif kind == "word":
            is_aside = in_bracket and (piece.islower() or pieces[-1:] == [("open", "")])
            is_aside |= bool(_FIGURE.fullmatch(piece))
            pieces.append(("stray" if is_aside else "name", piece))
        elif kind == "open":
            pieces.append((kind, ""))
        elif kind not in ("address", "comma", "close", "filler"):
            pieces.append((kind, piece))
        in_bracket = kind == "open" or (in_bracket and kind != "close")
        is_open = kind == "word"
    named = ((kind, _name(p) if kind == "name" else p) for kind, p in pieces if kind != "open")
    return [(kind, piece) for kind, piece in named if piece]


def _is_a_given_name(text: str, word: re.Match[str]) -> bool:
    """As in `Smith, John`, where a comma does not part two players."""
    turned = _SURNAME_FIRST.match(text)
    return turned is not None and turned.start(1) == word.start() and fold(word[0]) not in SUFFIXES


def _name(text: str) -> str:
    if not re.search(r"\b(?:\w|[JjSs]r)\.$", text):
        text = text.rstrip(".")
    if text[:1] in "'\"‘" and text[-1:] in "'\"’":
        text = text[1:-1]
    return "unknown" if fold(text) == "unknown" else tidy(text.strip("*"))
