"""Telling the power from its players in the words that start a row."""

import re
from collections.abc import Sequence

from zinepress.importers.known import Known, which_power
from zinepress.importers.report.charts import Row
from zinepress.model.names import unaccented
from zinepress.model.registry import REGULAR_POWERS

_TALLY = re.compile(
    r"\W*(?:totals?|sum|neutrals?|neut?|unowned|unclaimed|vacant|index|all)\b"
    r"(?: (?:cent(?:re|er)s|scs|owned))?\W*",
    re.IGNORECASE,
)
_CELL_BREAK = re.compile(r"\t|\n|  | ?: ?|, ?|;| [-–—=/] |\.{2,}| (?=\()")
_WORD_END = re.compile(r"(?<=[^\W_])(?![^\W_]|['’])")
_SHOUTED = re.compile(r"(?:(?!\w\. )[^a-z\s]{2,} (?:[0-9] )?)+(?=\S*[a-z]|[A-Z]\. )")
_RANK = re.compile(r"^=?[0-9]{1,2}(?:st|nd|rd|th|=)?[.)]?[\s,;]+(?=\S)")
# The regular powers in German, French, Italian, Spanish, Portuguese, Dutch, Swedish, Polish.
_IN_OTHER_LANGUAGES = re.compile(
    r"\b(?:osterreich|oesterreich|frankreich|deutschland|italien|russland|turkei|tuerkei|autriche"
    r"|angleterre|allemagne|italie|russie|turquie|inghilterra|francia|germania|italia|turchia"
    r"|inglaterra|alemania|alemanha|franca|rusia|turquia|oostenrijk|engeland|frankrijk|duitsland"
    r"|rusland|turkije|osterrike|frankrike|tyskland|ryssland|turkiet|anglia|francja|niemcy"
    r"|rosja|turcja)\b"
)
EDGES = " \t\n:,;=-–—./"


def is_tally(label: str) -> bool:
    return bool(_TALLY.fullmatch(label))


def leading_power(text: str, known: Known) -> str:
    text = text.lstrip()[:60]
    for end in reversed([word.end() for word in _WORD_END.finditer(text)][:4]):
        stands_alone = not text[end:].strip(". ") or bool(_CELL_BREAK.match(text, end))
        if known.is_power(text[:end], briefly=stands_alone):
            return text[:end]
    return ""


def is_in_another_language(texts: Sequence[str]) -> bool:
    """Whether most of the regular powers go by names that are not English."""
    names = set(_IN_OTHER_LANGUAGES.findall(unaccented(" ".join(texts).lower())))
    return len(names) > max(1, min(3, len(texts) // 3))


def power_and_rest(text: str, known: Known) -> tuple[str, str]:
    """Returns the known power that stands first in a line or after its player, and the rest."""
    power = leading_power(text, known)
    inner = _inner_power(text[:200], known)
    # In `Fra Angelico (Italy)`, what looks like a short form is the start of a name.
    if inner and (not power or len(power) == 3 < len(inner[0])):
        return inner[0], inner[1] + text[200:]
    return power, text.lstrip()[len(power) :]


def labels_of(rows: Sequence[Row], known: Known) -> list[tuple[str, str]]:
    """Returns each row's power and players. One chart's rows are taken to be laid out alike."""
    labels = ["\n".join(row.label).strip() for row in rows]
    if all(row.power for row in rows):
        return [(row.power, label) for row, label in zip(rows, labels, strict=True)]
    if all(_RANK.match(label) for label in labels):
        labels = [_RANK.sub("", label) for label in labels]
    leading = [leading_power(label, known) for label in labels]
    if _most(leading):
        return [_after(power, label) for power, label in zip(leading, labels, strict=True)]
    inner = [_inner_power(label, known) for label in labels]
    if _most(inner):
        return [pair or _at_first_break(label) for pair, label in zip(inner, labels, strict=True)]
    initials = [label[:1] for label in labels if not label[1:2].isalnum()]
    if len(set(initials)) == len(labels) and all(which_power(i, REGULAR_POWERS) for i in initials):
        return [_after(label[0], label) for label in labels]
    return [_at_first_break(label) for label in labels]


def _most(found: Sequence[object]) -> bool:
    return sum(map(bool, found)) * 2 > len(found)


def _after(power: str, label: str) -> tuple[str, str]:
    first_cell = label.partition("\t")[0]
    if not power or (first_cell != label and len(first_cell.split()) == len(power.split()) + 1):
        return _at_first_break(label, power)
    return power, _unbracketed(label[len(power) :])


def _inner_power(label: str, known: Known) -> tuple[str, str] | None:
    """As in `Player A (Austria)`."""
    cells = list(re.finditer(r"[^\W\d][\w +]{0,40}", label.replace("  ", "\t\t")))
    # A whole cell comes before a cell's last word, which may be a surname such as England.
    names = [(cell, cell[0].strip()) for cell in cells]
    names += [(cell, cell[0].split()[-1]) for cell in cells]
    for cell, name in names:
        if known.is_power(name, briefly=False):
            end = cell.start() + len(cell[0].rstrip())
            before, after = label[: end - len(name)], label[end:]
            return name, f"{before.rstrip(EDGES + '(')} {after.lstrip(')')}".strip(EDGES)
    return None


def _at_first_break(label: str, known_start: str = "") -> tuple[str, str]:
    # A power in capitals, then a player who is not.
    shouted = None if known_start else _SHOUTED.match(label)
    found = _CELL_BREAK.search(label)
    if found and not (shouted and found[0] == "\n" and shouted.end() < found.start()):
        power = label[: found.start()]
        if not known_start or power.isupper() == known_start.isupper():
            return power.strip(EDGES), _unbracketed(label[found.start() :])
    if known_start:
        return known_start, _unbracketed(label[len(known_start) :])
    return (shouted[0].strip(), label[shouted.end() :]) if shouted else (label.strip(EDGES), "")


def _unbracketed(players: str) -> str:
    """`Austria (Player A)` names a player, though `Austria (out F03)` does not."""
    players = players.lstrip(EDGES).rstrip(" \t\n:,;")
    return re.sub(r"^\(([^()]*)\)", r"\1", players)
