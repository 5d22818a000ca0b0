"""One line of a printed table: the heads of its columns, or a row beneath them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from zinepress.model.names import tidy
from zinepress.model.numbers import MillerNumber

RowKeys = dict[str, Any]

_HEADS = {
    "position": r"(?:name of )?(?:position|power|country)(?: name)?",
    "name": r"name(?: of player)?|player(?:'s)?(?: name)?",
    "average": r"(?:game )?(?:points? )?(?:average|avg|ave)|points per game",
    "last_year": r"(?:last )?year(?: of last(?: reported)? result)?|last(?: result)?",
    "games": r"(?:(?:no|number)(?: of)? )?games(?: played| started)?|played",
    "standbys": r"standbys?(?: games)?|standbies",
    "points": r"(?:total )?(?:points|pts)|total",
    "rating": r"rating",
    "wins": r"wins|won",
    "results": r"results",
    "rank": r"rank|place|pos|no",
}
_HEAD = re.compile("|".join(rf"(?P<{key}>{words})\b" for key, words in _HEADS.items()))
_WINS = re.compile(r"\( ?([0-9]{1,4}) ?W\)", re.IGNORECASE)
_FIGURE = re.compile(r"[0-9.,]*[0-9](?:\+[0-9]+)?[.=)]?")
_DECIMAL = re.compile(r"[0-9]*[.,][0-9]+")
_MOST_PLACES = 6
# By where the name stands among whole numbers (9) and decimals (.), for a table with no heads.
_PLAIN_LAYOUTS = {
    ".N99": ("rating", "name", "games", "last_year"),
    ".N9": ("rating", "name", "games"),
    "N9..": ("name", "games", "points", "average"),
    "N..": ("name", "points", "average"),
}


def heads_of(cells: Sequence[str]) -> list[str] | None:
    """Returns each column's key, or "" if it is not known, if a line is a table's heads."""
    words = [" ".join(re.sub(r"[^\w' ]|_", " ", cell.lower()).split()) for cell in cells]
    if len(cells) == 1:
        matches = [] if _HEAD.sub("", words[0]).strip() else list(_HEAD.finditer(words[0]))
        heads = [match.lastgroup or "" for match in matches]
    else:
        heads = [(match and match.lastgroup) or "" for match in map(_HEAD.fullmatch, words)]
    if "name" in heads:  # Beside a player's name, a position is his place in the list.
        heads = ["rank" if head == "position" else head for head in heads]
    is_table = {"name", "position"} & set(heads) and {"rating", "points"} & set(heads)
    return heads if is_table else None


def count_figures(cells: Sequence[str]) -> int:
    return sum(bool(_FIGURE.fullmatch(word)) for cell in cells for word in cell.split())


def read_row(cells: Sequence[str], heads: Sequence[str]) -> RowKeys | None:
    """Returns the row that a line holds, or None. Raises ValueError for a figure at fault."""
    if heads and len(cells) > 1:
        if not count_figures(cells):
            return None
        if len(cells) > len(heads):
            raise ValueError("This row has more cells than the table has heads. Mend it.")
        return _keys(list(zip(heads, cells, strict=False)), " ".join(cells))
    text = " ".join(cells)
    pieces = _pieces(_WINS.sub(" ", text))
    shape = "".join(map(_kind, pieces))
    columns = heads or _PLAIN_LAYOUTS.get(shape)
    if not columns and shape.startswith("9") and shape[1:] in _PLAIN_LAYOUTS:
        columns = ("rank", *_PLAIN_LAYOUTS[shape[1:]])
    are_names = [head in ("name", "position") for head in columns or ()]
    if not columns or are_names != [kind == "N" for kind in shape]:
        # Where a name holds a figure, as on a game server, only wide gaps part the cells.
        spaced = re.split(" {2,}", text)
        return read_row(spaced, heads) if len(spaced) == len(heads) else None
    return _keys(list(zip(columns, pieces, strict=True)), text)


def _pieces(text: str) -> list[str]:
    pieces: list[str] = []
    for word in text.split():
        if pieces and _kind(word) == _kind(pieces[-1]) == "N":
            pieces[-1] += f" {word}"
        else:
            pieces.append(word)
    return pieces


def _kind(piece: str) -> str:
    if _DECIMAL.fullmatch(piece):
        return "."
    return "9" if _FIGURE.fullmatch(piece) else "N"


def _keys(cells: Sequence[tuple[str, str]], whole_line: str) -> RowKeys:
    keys: RowKeys = {}
    for head, cell in cells:
        text = _WINS.sub("", cell).strip()
        if not text.strip("-–—") or head in ("", "rank"):
            continue
        if head in ("name", "position"):
            keys["name"] = tidy(text)
        elif head in ("rating", "points", "average"):
            keys[head] = _decimal(text, head)
        elif head == "results":
            keys[head] = text
        elif head == "last_year":
            keys[head] = _year(text)
        elif head == "games" and "+" in text:
            keys["games"], keys["standbys"] = map(_count, text.split("+", 1))
        else:
            keys[head] = _count(text)
    wins = _WINS.search(whole_line)
    if wins:
        keys["wins"] = int(wins[1])
    if not any(letter.isalpha() for letter in keys.get("name", "")):
        raise ValueError("This row has no name. Give it one, or take it out.")
    return keys


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text.strip()):
        raise ValueError(f"{text} is not a count. Write a whole number.")
    return int(text)


def _year(text: str) -> int:
    if not re.fullmatch("[0-9]{1,2}|[0-9]{4}", text):
        raise ValueError(f"{text} is not a year. Write it as 89 or 1989.")
    return MillerNumber.parse(f"{text:0>2}A").year


def _decimal(text: str, head: str) -> Decimal:
    # An average is checked against the points and games, so a wrong reading of it would show.
    if head != "average" and re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", text):
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise ValueError(f"{text} may be {either}. Write the one that is meant.")
    if not re.fullmatch("[0-9]{1,9}|[0-9]{0,9}[.,][0-9]+", text):
        raise ValueError(f"{text} is not a figure. Write digits and a decimal point, as in 4.20.")
    figure = Decimal(text.replace(",", "."))
    return round(figure, _MOST_PLACES) if places_of(figure) > _MOST_PLACES else figure


def places_of(figure: Decimal) -> int:
    return max(0, -int(figure.as_tuple().exponent))
