"""The lines that say which game a report is of: titles, and the labelled lines beside them."""

import re

from zinepress.importers.known import Known, near_miss, title_case
from zinepress.importers.lines import Line, use
from zinepress.importers.records import FoundEntry, Gap, likely_text
from zinepress.importers.report.fields import Fields, field_of, unwrapped
from zinepress.importers.report.figures import is_head_words
from zinepress.importers.report.headings import (
    GUNBOAT,
    NUMBER,
    read_number,
    read_variant,
    variant_of,
)
from zinepress.importers.report.labels import leading_power
from zinepress.importers.report.outcomes import speaks_of_an_outcome
from zinepress.importers.report.wording import (
    TITLE_EDGES,
    has_a_common_word,
    is_greeting,
    is_name,
    is_prose,
    is_title,
)
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase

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
_BARE_TITLE = re.compile(r"[A-Z][\w'’-]*(?: (?:[A-Z&][\w'’-]*|of|the|and|in|on|at)){0,5}")
_CHECK_NICKNAME = Phrase("{} may be the game's nickname. If so, take the ??? off {nickname}.")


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
    is_bare = found.number and not (found.designator or isinstance(found.number, Gap))
    if is_bare and any("boardman" in text.lower() and NUMBER.search(text) for text in texts):
        found.remark(f"{found.label} is called a Boardman number, which is a regular game's.")
        found.number = Gap(found.label)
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
    # With no number beside it, `Final results - Top Board` is only a heading.
    is_unnumbered = title.lower().startswith("unnumbered")
    is_a_heading = not NUMBER.search(title) and not is_unnumbered
    if names_it and not (is_a_heading and has_a_common_word(" ".join(left))):
        nickname, variant = found.nickname, found.variant
        left = [p for p in left if not _read_unknown(p, found, known, is_variant=has_no_nickname)]
        guess = str(found.nickname)
        if found.nickname != nickname and (left or is_a_heading or _is_a_full_name(guess, known)):
            _offer_nickname(guess, found)
        guess = str(found.variant)
        is_guessed = found.variant != variant and not (is_unnumbered or variant_of(found, known))
        if is_guessed and _is_a_full_name(guess, known):
            found.variant = Gap(guess)
    return "; ".join(filter(None, [*left, result]))


def _take_number(typed: str, found: FoundEntry) -> bool:
    """Whether a title's number is the entry's. A second one leaves a gap."""
    number = read_number(typed, found)
    if found.number is None or found.number == number:
        found.number = number
        return True
    found.number = Gap(f"{found.label} or {typed}")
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
    return " " in text and is_name(text, known)


def _offer_nickname(text: str, found: FoundEntry, line: int = 0) -> None:
    """Leaves a gap for a nickname that may as well be a person or a heading."""
    found.nickname = Gap(text)
    found.remark(_CHECK_NICKNAME.format(text), line)


def _is_variant(text: str, known: Known) -> bool:
    plain = fold(GUNBOAT.sub("", text))
    return not plain or plain in known.variants or fold(text) in known.variants


def read_bare_titles(lines: list[Line], found: FoundEntry, known: Known) -> None:
    """Gives an entry the zine or nickname that an unlabelled line above it names."""
    above = [line for line in lines if line.text and line.number < found.line]
    for line in (line for line in above if not line.used):
        text = line.text.strip()
        if not _is_a_bare_title(text, known):
            continue
        is_first = line is above[0] and all(other.used for other in above[1:2])
        # In small letters and not underlined, it may be any heading, or a greeting.
        is_first &= text.isupper() or lines[lines.index(line) + 1].is_rule
        if not found.zine and near_miss(text, known.zines):
            found.zine = title_case(text)
            line.used = True
        elif is_first and not found.nickname and not found.number:
            found.nickname = known.nicknames.get(fold(text), "")
            if not found.nickname:
                _offer_nickname(title_case(text), found, line.number)
            line.used = True


def _is_a_bare_title(text: str, known: Known) -> bool:
    if not _BARE_TITLE.fullmatch(text) or is_greeting(text) or is_prose(text):
        return False
    if known.is_person(text) or _COVERING_WORDS.fullmatch(text):
        return False
    if is_head_words(text) or has_a_common_word(text):
        return False
    return not (leading_power(text, known) or speaks_of_an_outcome(text))
