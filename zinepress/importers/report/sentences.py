"""Lines as sentences, and the lists of powers that a sentence names."""

import re
from collections.abc import Iterator, Mapping, Sequence

from zinepress.importers.known import which_power
from zinepress.importers.lines import Line, paragraphs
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
