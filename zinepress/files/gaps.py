"""Telling of a file's gaps: each thing that an entry lacks once, however many powers lack it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from zinepress.files.nodes import Collection, Node, plain
from zinepress.files.pairing import name_of
from zinepress.files.shapes import Reading
from zinepress.model.entries import GAP
from zinepress.model.fields import keys_in
from zinepress.model.phrases import KeyName, Phrase
from zinepress.model.problems import Place, Problem, error

_DEEPEST_ENTRY = 3
"""How deep a list of entries lies: within the file, its sections and one section."""
_MOST_NAMED = 12


class _Whereabouts(NamedTuple):
    entry: int = 0
    subject: str = ""
    key: str = ""
    whose: str = ""


def gap_errors(root: Node, reading: Reading) -> Iterator[Problem]:
    alike: dict[tuple[_Whereabouts, str], list[tuple[int, str]]] = defaultdict(list)
    for node, at in _gaps(root, reading, _Whereabouts(), 0) if reading.gaps else ():
        alike[at._replace(whose=""), reading.gaps[id(node)]].append((node.line, at.whose))
    for (at, wanted), gaps in alike.items():
        names = list(dict.fromkeys(whose for _, whose in gaps if whose))
        message = Phrase("{} has a gap{}{}. Replace {} {} with {}.").format(
            at.subject or "This",
            Phrase.of(" in ", KeyName(at.key)) if at.key else "",
            f" for {_listed(names)}" if names else "",
            "each" if gaps[1:] else "the",
            GAP,
            wanted or "the facts",
        )
        yield error("gap", Place(reading.file, gaps[0][0], key=at.key), message, at.subject)


def _gaps(
    node: Node, reading: Reading, at: _Whereabouts, depth: int
) -> Iterator[tuple[Node, _Whereabouts]]:
    if not isinstance(node, Collection):
        if id(node) in reading.gaps:
            yield node, at
    elif node.is_mapping:
        for key, value in node.pairs():
            name, within = str(plain(key)), at
            if id(node) not in reading.records:
                within = at._replace(whose=name.removeprefix(GAP).strip())
            elif at.whose or not (at.entry and at.key):
                within = at._replace(key=name)
            yield from _gaps(key, reading, at, depth + 1)
            yield from _gaps(value, reading, within, depth + 1)
    else:
        for item in node.items:
            is_entry = id(item) in reading.records and depth <= _DEEPEST_ENTRY
            within = _Whereabouts(id(item), _subject(item)) if is_entry else at
            yield from _gaps(item, reading, within, depth + 1)


def _subject(entry: Node) -> str:
    known = {key: value for key, value in keys_in(plain(entry)).items() if GAP not in str(value)}
    name = name_of(known)
    if name and name not in known:
        return name
    if "variant" in known:
        return f"A game of {known['variant']}"
    return str(known.get("game", ""))


def _listed(names: list[str]) -> str:
    if names[_MOST_NAMED + 1 :]:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
