"""Labelled lines, such as `GM: Al One`."""

import re
from collections.abc import Iterator

from zinepress.importers.known import Known, title_case
from zinepress.importers.lines import LONGEST_LINE, Line
from zinepress.importers.records import FoundEntry, Gap
from zinepress.importers.report.headings import NUMBER, read_number, read_variant
from zinepress.importers.report.players import tells_of_a_change
from zinepress.importers.report.wording import TITLE_EDGES, is_name, is_prose, is_title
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
        if run and not _runs_on(run, line.text):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _runs_on(run: list[Line], text: str) -> bool:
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
            has_changed = tells_of_a_change(value[len(typed) :])
            self.found.gm = Gap(value) if has_changed else person
        return value[len(typed) :]

    def _is_first(self, key: str, value: str, line: int) -> bool:
        if key not in self._said:
            self._said[key] = value
            return True
        if fold(value) != fold(self._said[key]):
            both = f"{self._said[key]} or {value}"
            self.found.doubt(f"The report gives more than one {key}: {both}.", line)
            setattr(self.found, key, Gap(both) if key in ("gm", "variant", "number") else "")
        return False
