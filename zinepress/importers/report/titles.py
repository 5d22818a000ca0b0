"""The lines that say which game a report is of: titles, and the labelled lines beside them."""

import re
from collections.abc import Iterator

from zinepress.importers.known import Known, title_case
from zinepress.importers.lines import LONGEST_LINE, Line, use
from zinepress.importers.records import FoundEntry, gap, is_gap, likely_text
from zinepress.importers.report.charts import is_head_words
from zinepress.importers.report.headings import (
    GUNBOAT,
    NUMBER,
    read_number,
    read_variant,
    variant_of,
)
from zinepress.importers.report.outcomes import speaks_of_an_outcome
from zinepress.importers.report.players import tells_of_a_change
from zinepress.importers.report.wording import (
    TITLE_EDGES,
    is_name,
    is_prose,
    is_title,
)
from zinepress.model.names import fold, tidy

_FIELDS = {
    "gm": r"(?:guest )?g\.?m\.?|games? ?master|master|moderator|referee",
    "zine": r"['’]?zine|magazine|published in",
    "variant": r"variant",
    "number": r"(?:miller|boardman|game) (?:number|no\.?|#)|miller|number|mn",
    "nickname": r"game name|game nickname|nickname|game|title",
    "note": r"notes?",
    "unrated": r"unrated|not rated",
    "gunboat": r"gunboat(?=\s*[:=\t]\s*(?:yes|no|true|false)\b)",
    "other": r"results?|outcome|votes?|ended|subject",
}
_FIELD = re.compile(
    r"(?:^\s*|(?<=[\s(;,])(?<!the )(?<!end )(?<!of )(?<!draw ))(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _FIELDS.items())
    + r") *(?:[:=\t]|(?<=gm)(?:'?e?d by|,| was| is| [-–])?(?= +(?-i:[A-Z])))"
    r"|\b(?P<run>run by|gamesmastered by) (?=(?-i:[A-Z]))",
    re.IGNORECASE,
)
_PERSON = re.compile(r"(?:[^,;(<\t.]|(?<=\b\w)\.|(?<=[JS]r)\.|, ?(?=[JS]r\b))*", re.IGNORECASE)
_FULL_LINE = 68


def field_of(text: str) -> str:
    field = _FIELD.match(text.lstrip())
    return (field.lastgroup or "") if field else ""


def unwrapped(lines: list[Line]) -> Iterator[list[Line]]:
    """Yields each line, and with a labelled one the lines that its value runs on to."""
    run: list[Line] = []
    for line in lines:
        if run and not _value_runs_on(run, line.text):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _value_runs_on(run: list[Line], text: str) -> bool:
    above = run[-1].text
    if not text or not field_of(run[0].text) or field_of(text) or NUMBER.search(text):
        return False
    if above.endswith(":"):
        return True
    is_full = _FULL_LINE < len(above) + len(text.partition(" ")[0]) < LONGEST_LINE
    return is_full and len(run) < 5


def _may_lead_to_a_label(before: str, field: re.Match[str]) -> bool:
    """A word close before a label changes its sense, as in `Former GM:` and `Next game:`."""
    is_joined = re.search(r"[^\W\d] $", before) and not (field["run"] or NUMBER.search(before))
    return not is_joined and not is_prose(before)


class Fields:
    """Gives an entry what labelled lines say. Two that disagree leave a gap."""

    def __init__(self, found: FoundEntry, known: Known) -> None:
        self.found, self.known = found, known
        self._said: dict[str, str] = {}

    def read(self, text: str, line: int) -> str:
        """Takes each `Key: value` of a line, and returns what is left."""
        fields = list(_FIELD.finditer(text))
        if not fields or not _may_lead_to_a_label(text[: fields[0].start()], fields[0]):
            return text
        rest = [text[: fields[0].start()]]
        ends = [*(field.start() for field in fields[1:]), len(text)]
        for field, end in zip(fields, ends, strict=True):
            key = "gm" if field.lastgroup == "run" else field.lastgroup or ""
            value = text[field.end() : end].strip()
            left = None if key == "other" else self._take(key, value, line)
            rest.append(text[field.start() : end] if left is None else f"\t{left}\t")
        return "".join(rest).strip()

    def _take(self, key: str, value: str, line: int) -> str | None:
        """Returns what is left of a value, or None if it is no such thing as its label says."""
        if key == "gm":
            return self._take_gm(value.lstrip(TITLE_EDGES), line)
        if key == "nickname" and NUMBER.search(value):
            return value
        if key in ("note", "unrated"):
            words = " ".join(value.split())
            if getattr(self.found, key):
                return None
            setattr(self.found, key, words if key == "note" else words.removesuffix("."))
            return ""
        first = re.split(r"\t|  | \((?=[a-z])|, (?=[a-z#])|(?<=\w{4})\. (?=\w+ [a-z])", value)[0]
        name = first.strip(' \t-–—:;,"')
        name = name.removesuffix(")") if "(" not in name else name
        is_quoted = first.startswith('"')
        if not name or (is_prose(name) and not is_title(name) and not is_quoted):
            return None
        if key == "number" and name.isdigit():
            return None  # A game's number in a club, or a telephone's.
        if self._is_first(key, name, line):
            self._set(key, name)
        return value[len(first) :]

    def _set(self, key: str, name: str) -> None:
        found = self.found
        if key == "number":
            found.number = read_number(name.strip(TITLE_EDGES), found)
        elif key == "gunboat":
            found.gunboat = name.lower().startswith(("y", "t")) or None
        elif key == "zine":
            found.zine = self.known.zines.get(fold(name)) or title_case(name.removesuffix("."))
        elif key == "variant":
            read_variant(name.removesuffix("."), found, self.known)
        else:
            found.nickname = name

    def _take_gm(self, value: str, line: int) -> str | None:
        words = _PERSON.match(value)
        typed = re.split(r"  | [-–—] | in | \S+@", words[0])[0] if words else ""
        person = tidy(typed.strip(" )").removesuffix("."))
        if not is_name(person, self.known):
            return None
        if self._is_first("gm", person, line):
            rest = value[len(typed) :]
            has_changed = tells_of_a_change(rest) or re.match(r" ?\((?:to|until|till|from) ", rest)
            self.found.gm = gap(value) if has_changed else person
        return value[len(typed) :]

    def _is_first(self, key: str, value: str, line: int) -> bool:
        if key not in self._said:
            self._said[key] = value
            return True
        if fold(value) != fold(self._said[key]):
            both = f"{self._said[key]} or {value}"
            self.found.doubt(f"The report gives more than one {key}: {both}.", line)
            setattr(self.found, key, gap(both) if key in ("gm", "variant", "number") else "")
        return False


_TITLE_WORDS = re.compile(
    r"\b(?:(?:end[- ]?(?:of[- ])?game|final|game[- ]end|eog) +(?:report|stat(?:istic)?s|statements?"
    r"|results?|chart)|unnumbered game\b(?: \([^()]*\))?"
    r"|supply cent(?:er|re) (?:chart|history))(?!\w)(?: +(?:for|of)\b)?",
    re.IGNORECASE,
)
# What a letter says in handing over a report.
_COVERING_WORDS = re.compile(
    r"(?:\b(?:subject|re|fwd?|here(?:['’]s)?|this|is|are|the|my|our|of|for|game|final|end|endgame"
    r"|finish(?:ed)?|results?|report|chart|stats|figures|attached|enclosed|please|find|diplomacy"
    r"|at (?:long )?last)\b\W*)++",
    re.IGNORECASE,
)
_ONE_OF_SEVERAL = re.compile(
    r"(?i)\s*(?:round \w{1,5}\W+)?(?:game|board|table) (?:no\.? ?|#)?"
    r"(?:[0-9]{1,4}|one|two|three|four|five|six|(?-i:[A-H]))\b"
)
_DESCRIPTION = re.compile(
    r'(?:Game|([^"]+) game|([^"]+Game)) (?:(?:won|drawn|run) by |abandoned|(?:ended )?in )'
)
_QUOTED = re.compile(r'"([^"]{1,200})"')
_BREAK = re.compile(r"\t|[:;,] | [-–—]+ |(?<!\b\w)(?<![JS]r)\. ")
_PARTS = re.compile(r"\t|  +| [-–—·•/]+ |[:;,()\[\]]|(?<!\b\w)(?<![JS]r)\.(?: |$)")


def is_heading(text: str) -> bool:
    return bool(NUMBER.search(text) or field_of(text) or _TITLE_WORDS.search(text))


def names_a_game(text: str) -> bool:
    if field_of(text) in ("nickname", "number") or _ONE_OF_SEVERAL.match(text):
        return True
    if text.lower().startswith("unnumbered game"):
        return True
    return bool(NUMBER.search(text)) and _is_a_title_line(_split_at_result(text)[0])


def retitle_unnumbered(lines: list[Line]) -> None:
    """Makes a plain title of each heading that our own text gives a game with no number."""
    for line, rule, facts in zip(lines, lines[1:], lines[2:], strict=False):
        if not (rule.is_rule and field_of(facts.text)) or NUMBER.search(line.text):
            continue
        heading = _DESCRIPTION.match(line.text)
        if heading:
            line.text = f"Unnumbered game, {heading[1] or heading[2] or ''}"
        elif _QUOTED.match(line.text):
            line.text = f"Unnumbered game {line.text}"


def read_headings(lines: list[Line], found: FoundEntry, known: Known) -> list[Line]:
    """Reads the labelled lines, then the titles. Returns what is left of the lines."""
    fields = Fields(found, known)
    runs = list(unwrapped(lines))
    texts = [" ".join(line.text for line in run) for run in runs]
    left = [
        Line(run[0].number, fields.read(text, run[0].number))
        for run, text in zip(runs, texts, strict=True)
    ]
    for line in sorted(left, key=lambda line: not NUMBER.search(line.text)):
        line.text = _read_title(line.text, found, known)
    is_bare = found.number and not (found.designator or is_gap(found.number))
    if is_bare and any("boardman" in text.lower() and NUMBER.search(text) for text in texts):
        found.remark(f"{found.label} is called a Boardman number, which is a regular game's.")
        found.number = gap(found.label)
    for run, line in zip(runs, left, strict=True):
        if not re.search(r"\w", line.text):
            use(run)
            line.text = ""
    return left


def _split_at_result(text: str) -> tuple[str, str]:
    """Parts a title from the result line that follows it."""
    unquoted = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), text)
    starts = [0, *(mark.end() for mark in _BREAK.finditer(unquoted))]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        part = unquoted[start:end]
        if speaks_of_an_outcome(part) or (
            field_of(part) == "other" and not NUMBER.search(text[end:])
        ):
            number = NUMBER.search(text, start, end)
            # In `1990A ended in a draw` the number is both the title and the subject.
            cut = number.end() if number else start
            return text[:cut], text[cut:]
    return text, ""


def _is_a_title_line(text: str) -> bool:
    bare = _QUOTED.sub("\t", _TITLE_WORDS.sub("\t", NUMBER.sub("\t", text)))
    parts = (part.strip(TITLE_EDGES) for part in _PARTS.split(bare))
    worded = [part for part in parts if re.search(r"[^\W\d]", part)]
    odd = [part for part in worded if not (_COVERING_WORDS.fullmatch(part) or is_title(part))]
    opens_with_a_number = NUMBER.match(text.lstrip()) and not is_prose(text)
    return not odd or bool(opens_with_a_number and odd[0] is not worded[0])


def _read_title(text: str, found: FoundEntry, known: Known) -> str:
    """Takes what a title says, and returns what is left of its line."""
    title, result = _split_at_result(text)
    kind, game, rest = title.partition(' game "')
    if game and kind.strip() and _is_variant(kind.strip(), known):
        title = f'{kind}\tgame "{rest}'
    numbers = set(NUMBER.findall(title))
    if len(set(NUMBER.findall(text))) > 1 or not _is_a_title_line(title) or not title:
        return text
    if numbers and not _take_number(numbers.pop(), found):
        return text
    names_it = bool(NUMBER.search(title) or _TITLE_WORDS.search(title))
    bare = _TITLE_WORDS.sub("\t", NUMBER.sub("\t", title))
    quoted = _QUOTED.search(bare)
    if quoted and (names_it or re.search(r"(?i)\bgame\W*$", bare[: quoted.start()])):
        before = bare[: quoted.start()].strip(TITLE_EDGES)
        nickname = title_case(quoted[1]) if bare.isupper() else quoted[1]
        if before and not _COVERING_WORDS.fullmatch(before) and not _BREAK.search(before + " "):
            nickname, bare = title_case(f"{before} {quoted[1]}"), bare[quoted.start() :]
        found.nickname = found.nickname or nickname
        bare = bare.replace(quoted[0], "\t")
    has_no_nickname = bool(re.match(r'(?i)unnumbered game[^",]*,', title))
    parts = [part.strip(TITLE_EDGES) for part in _PARTS.split(bare)]
    left = [part for part in parts if part and not _read_known(part, found, known)]
    if len(left) == len(list(filter(None, parts))) and not names_it:
        return text
    left = [part for part in left if not _COVERING_WORDS.fullmatch(part)]
    is_unnumbered = title.lower().startswith("unnumbered")
    if NUMBER.search(title) or is_unnumbered:
        nickname, variant = found.nickname, found.variant
        left = [p for p in left if not _read_unknown(p, found, known, is_variant=has_no_nickname)]
        guess = found.nickname
        if found.nickname != nickname and (left or _is_a_full_name(guess, known)):
            found.nickname = gap(guess)
        guess = found.variant
        is_guessed = found.variant != variant and not (is_unnumbered or variant_of(found, known))
        if is_guessed and _is_a_full_name(guess, known):
            found.variant = gap(guess)
    return "; ".join(filter(None, [*left, result]))


def _take_number(typed: str, found: FoundEntry) -> bool:
    """Whether a title's number is the entry's. A second one leaves a gap."""
    number = read_number(typed, found)
    if found.number is None or found.number == number:
        found.number = number
        return True
    found.number = gap(f"{found.label} or {typed}")
    return False


def _read_known(part: str, found: FoundEntry, known: Known) -> bool:
    """Takes a part of a title if it is a nickname, variant or zine that the desk knows."""
    zine = known.zine(part)
    if fold(part) in known.nicknames and not found.nickname:
        found.nickname = known.nicknames[fold(part)]
    elif _is_variant(part, known):
        read_variant(part, found, known)
    elif zine:
        found.zine = found.zine or zine
    else:
        return False
    return True


def _read_unknown(part: str, found: FoundEntry, known: Known, *, is_variant: bool) -> bool:
    """Takes a part of a title for the nickname, or after that for the variant."""
    if not is_title(part) or is_head_words(part) or _ONE_OF_SEVERAL.fullmatch(part):
        return False
    if known.is_person(part) or part == found.gm:
        return False
    if fold(part) == fold(likely_text(found.nickname)):
        return True
    words = part.split()
    # A variant may follow the nickname with nothing between them.
    for n in range(1, min(len(words), 12)):
        if _is_variant(" ".join(words[n:]), known):
            read_variant(" ".join(words[n:]), found, known)
            part = " ".join(words[:n])
            break
    if not found.nickname and not GUNBOAT.match(part) and not is_variant:
        found.nickname = title_case(part)
    elif not found.variant and not variant_of(found, known):
        read_variant(title_case(part), found, known)
    else:
        return False
    return True


def _is_a_full_name(text: str, known: Known) -> bool:
    return " " in re.sub(" [IVX]+$", "", text) and is_name(text, known)


def _is_variant(text: str, known: Known) -> bool:
    plain = fold(GUNBOAT.sub("", text))
    return not plain or plain in known.variants or fold(text) in known.variants
