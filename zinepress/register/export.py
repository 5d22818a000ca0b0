"""The register as JSON and CSV, for other programs and the next custodian."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from zinepress.register.games import Ending, Game, Seat

_OF_A_GAME = (
    *("number", "game", "designator", "variant", "gunboat", "nickname", "gm", "zine", "status"),
    *("started_in", "start_date", "finished_in", "finish_date", "first_year", "ended"),
    *("result", "winners", "vote", "unrated", "note", "start_note", "news"),
)
_OF_A_POSITION = ("power", "starter", "standbys", "players", "centres", "final")
COLUMNS = (*_OF_A_GAME, *_OF_A_POSITION)
"""Those that every export has had. Any new one goes after them."""
_FLAGS = {True: "yes", False: "no", None: ""}
_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r", "'")


def summary(game: Game) -> dict[str, Any]:
    return {
        "number": str(game.number) if game.number else None,
        "game": game.id,
        "designator": game.variant.designator or None,
        "variant": game.variant.name or None,
        "gunboat": game.gunboat,
        "nickname": game.nickname or None,
        "gm": game.gm or None,
        "zine": game.zine or None,
        "status": game.status,
    }


def details(game: Game) -> dict[str, Any]:
    vouched = {} if game.same_game is None else {"same_game": game.same_game}
    return (
        summary(game)
        | vouched
        | {
            "players": [
                {"power": s.power or None, "name": s.name, "standby": s.standby}
                | ({"season": str(s.season)} if s.season else {})
                for s in game.roster
            ],
            "finish": _finish(game.ending) if game.ending else None,
            "issues": [
                {"issue": str(m.issue), "date": str(m.date), "kind": m.kind, "note": m.note or None}
                for m in game.mentions
            ],
        }
    )


def _finish(ending: Ending) -> dict[str, Any]:
    return {
        "first_year": ending.first_year,
        "ended": str(ending.ended) if ending.ended else None,
        "result": ending.result.kind if ending.result else None,
        "winners": list(ending.result.powers) if ending.result else [],
        "vote": ending.vote or None,
        "unrated": ending.unrated or None,
        "positions": {seat.power: _position(seat) for seat in ending.seats},
    }


def _position(seat: Seat) -> dict[str, Any]:
    final = "survived" if seat.final is None and seat.survived else seat.final
    return {"players": list(map(str, seat.stints)), "centres": list(seat.centres), "final": final}


def as_json(games: Iterable[Game]) -> str:
    lines = (json.dumps(details(game), ensure_ascii=False) for game in games)
    return '{"games": [\n' + ",\n".join(lines) + "\n]}\n"


def as_csv(games: Iterable[Game]) -> str:
    """Returns a row for each position, after the mark that tells Excel that this is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow((*COLUMNS, "same_game"))
    for game in games:
        writer.writerows(_rows(game))
    return "\ufeff" + text.getvalue()


def as_text_cell(value: object) -> str:
    """Returns a cell that no spreadsheet will run as a formula. One leading ' is always ours."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.startswith(_FORMULA_MARKS) else text


def _rows(game: Game) -> Iterator[list[str]]:
    cells = summary(game) | {"gunboat": _FLAGS[game.gunboat]}
    news = []
    for mention in game.mentions:
        if mention.kind in ("start", "finish"):
            cells[f"{mention.kind}ed_in"] = mention.issue
            cells[f"{mention.kind}_date"] = mention.date
            cells["start_note" if mention.kind == "start" else "note"] = mention.note
        else:
            note = f": {mention.note}" if mention.note else ""
            news.append(f"{mention.kind} in {mention.issue} ({mention.date}){note}")
    cells["news"] = "\n".join(news)
    if game.ending:
        finish = _finish(game.ending)
        cells |= finish | {"winners": "; ".join(finish["winners"])}
    shared = [as_text_cell(cells.get(column)) for column in _OF_A_GAME]
    for position in _positions(game) or [{}]:
        own = (as_text_cell(position.get(column)) for column in _OF_A_POSITION)
        yield [*shared, *own, _FLAGS[game.same_game]]


def _positions(game: Game) -> list[dict[str, object]]:
    rows: dict[str, dict[str, object]] = {}
    for seat in game.seats:
        rows[seat.power] = _position(seat) | {
            "power": seat.power,
            "players": "; ".join(map(str, seat.stints)),
            "centres": " ".join(map(str, seat.centres)),
        }
    for n, seated in enumerate(game.roster):
        row = rows.setdefault(seated.power or f"#{n}", {"power": seated.power})
        name = (seated.name or "unknown") + (f" (from {seated.season})" if seated.season else "")
        if seated.standby:
            row["standbys"] = f"{row['standbys']}; {name}" if "standbys" in row else name
        else:
            row["starter"] = name
    return list(rows.values())
