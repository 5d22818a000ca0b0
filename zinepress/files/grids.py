"""A table with a role for each column: from its head if that is sure, or from the editor."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import dropwhile
from typing import NamedTuple

from zinepress.files.sheets import Row
from zinepress.model.names import unaccented
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import Place, Problem, Refusal, printable, refusal, suggest, warning

IGNORE = "ignore"
UNNAMED_COLUMNS = "unnamed-columns"
ROWS_JUDGED = 200
_ROWS_ABOVE_THE_HEADS = 20
_MOST_LISTED = 12
_NO_HEAD = re.compile(r"^\W*[0-9]|[a-z]{2}[0-9]{2}$|@")


def plain_head(head: str) -> str:
    """Less capitals, accents and punctuation."""
    return " ".join(re.findall(r"[^\W_]+|#", unaccented(head[:80]).casefold().replace("(s)", "")))


class TableKind:
    """What the columns of one kind of table may hold."""

    name: str
    heads: Mapping[str, str]
    """Each role as the manual heads it, with a pattern of its other sure heads."""
    needs: str
    """The roles that `is_enough` wants, in words."""
    may_repeat: Iterable[str] = (IGNORE,)

    def role_of(self, head: str) -> str:
        """Returns the role that a head stands for, or nothing."""
        match = _sure_heads(tuple(self.heads.items())).fullmatch(plain_head(head))
        return list(self.heads)[match.lastindex - 1] if match and match.lastindex else ""

    def split_heads(self, text: str) -> tuple[str, ...]:
        """Returns the heads in a line where single spaces part them, each as long as it can be."""
        words, heads = text.split(), []
        while words:
            sizes = range(min(len(words), 6), 1, -1)
            size = next((n for n in sizes if self.role_of(" ".join(words[:n]))), 1)
            heads.append(" ".join(words[:size]))
            del words[:size]
        return tuple(heads)

    def power_of(self, head: str) -> str:
        """Returns the power whose own column a head stands over, if any."""
        return ""

    def count_heads(self, cells: Sequence[str]) -> int:
        return sum(not cell.isdecimal() and bool(self.role_of(cell)) for cell in cells)

    def sure_roles(self, heads: Sequence[str], rows: Sequence[Row]) -> list[str]:
        """Returns each column's role, or nothing where its head and cells leave a doubt."""
        return [self.role_of(head) for head in heads]

    def offered(self, heads: Sequence[str]) -> list[str]:
        return list(self.heads)

    def is_enough(self, roles: Sequence[str]) -> bool:
        raise NotImplementedError


@cache
def _sure_heads(heads: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    each = (f"({plain_head(role)}|{others})" for role, others in heads)
    return re.compile(f"(?=.)(?:{'|'.join(each)})")


def lined_up(rows: Sequence[Row]) -> Sequence[Row]:
    """Wide gaps part the cells of typed lines, if no empty cell can have shifted the others."""
    spaced = [Row(row.line, tuple(re.split(" {2,}", row.cells[0]))) for row in rows]
    widths = set(dropwhile(lambda width: width == 1, (len(row.cells) for row in spaced)))
    return spaced if len(widths) == 1 and all(len(row.cells) == 1 for row in rows) else rows


class Answer(NamedTuple):
    """What the editor has said of the columns under some heads, by their places from 1."""

    kind: str
    heads: tuple[str, ...]
    roles: dict[int, str]


class Grid(NamedTuple):
    """One table of a sheet, a paste or a page."""

    kind: TableKind
    above: Sequence[Row]
    heads: Row
    """Without cells, if the table has no heads."""
    rows: Sequence[Row]
    roles: list[str]
    """For each column a role, `IGNORE`, or nothing if it is to be asked about."""
    answer: Answer

    @property
    def columns(self) -> dict[str, int]:
        return {role: n for n, role in enumerate(self.roles) if role not in ("", IGNORE)}

    @property
    def is_enough(self) -> bool:
        return self.kind.is_enough(self.roles)

    @property
    def unsure(self) -> list[int]:
        return [n for n, role in enumerate(self.roles) if not role]

    @property
    def offered(self) -> list[str]:
        return list(dict.fromkeys([*self.kind.offered(self.heads.cells), *self.columns]))

    def question(self, file: str) -> Problem:
        """Asks about the unsure columns. It is an error if the others are not enough."""
        listed = ", ".join(map(self._described, self.unsure[:_MOST_LISTED]))
        said = "" if self.is_enough else f"This table needs {self.kind.needs}. "
        if listed:
            said += f"It is not sure what these columns hold, so they were not read: {listed}. "
        remedy = AsTyped(
            f"Say what a column holds with --column {(self.unsure or [0])[0] + 1}=ROLE. "
            f"The roles are: {', '.join(self.offered)}, {IGNORE}.",
            "Choose what each holds, above its column.",
        )
        message = Phrase.of(said, remedy)
        problem = warning(UNNAMED_COLUMNS, Place(file, self.heads.line), message)
        return problem if self.is_enough else problem._replace(severity="error")

    def _described(self, n: int) -> str:
        text = self.heads.cell(n) or next((row.cell(n) for row in self.rows if row.cell(n)), "")
        return f"{n + 1} ({printable(text, 30)})"


class Naming:
    """The editor's words on columns, new and remembered, and the grids that one reading met."""

    def __init__(self, remembered: Sequence[Answer] = (), chosen: Mapping[str, str] = {}) -> None:
        """`chosen` gives a role by a column's head, or by its place from 1."""
        self.remembered = remembered
        self.chosen = {head.strip(): role for head, role in chosen.items()}
        self.grids: dict[tuple[str, ...], Grid] = {}
        self.most_rows: int | None = None
        """Cuts each grid short, where it is only to be shown."""

    def find(self, kind: TableKind, rows: Sequence[Row]) -> Grid:
        """Returns the table in some rows, with the row of heads that says the most."""
        best, most = None, 0
        for n, row in enumerate(rows[:_ROWS_ABOVE_THE_HEADS]):
            named = self.count_heads(kind, row) if len(row.cells) > 1 else 0
            if best and best.is_enough and not _runs_on(best.heads, row):
                break
            if named > any(map(_NO_HEAD.search, row.cells)):
                grid = self.grid(kind, rows[:n], row, rows[n + 1 :])
                if grid.is_enough or (named > most and not (best and best.is_enough)):
                    best, most = grid, named
        if best:
            return best
        widths = Counter(len(row.cells) for row in rows[:ROWS_JUDGED] if len(row.cells) > 1)
        usual = max(widths, key=widths.__getitem__, default=0)
        top = next((n for n, row in enumerate(rows) if len(row.cells) >= min(usual, 3)), 0)
        has_figures = [any(map(_NO_HEAD.search, row.cells)) for row in rows[top:][:ROWS_JUDGED]]
        if any(has_figures) and not has_figures[0]:
            return self.grid(kind, rows[:top], rows[top], rows[top + 1 :])
        return self.grid(kind, rows[:top], Row(rows[top].line if rows else 1, ()), rows[top:])

    def count_heads(self, kind: TableKind, row: Row) -> int:
        """Counts the cells of a row that are known for heads, to us or from the editor."""
        his = {plain_head(head) for head in self.chosen if not head.isdecimal()}
        known = kind.count_heads(row.cells) + sum(plain_head(cell) in his for cell in row.cells)
        return known + len(self._remembered(kind, tuple(map(plain_head, row.cells))))

    def grid(self, kind: TableKind, above: Sequence[Row], heads: Row, rows: Sequence[Row]) -> Grid:
        """Returns a table whose heads have been found, with each column's role."""
        rows, judged = rows[: self.most_rows], rows[:ROWS_JUDGED]
        width = max((len(row.cells) for row in (heads, *rows)), default=0)
        # A table with no heads is known again only by its first row.
        known_by = heads.cells or ("no heads", *(rows[0].cells if rows else ()))
        key = tuple(map(plain_head, known_by))
        said = self._remembered(kind, key)
        for head, role in self.chosen.items():
            said |= dict.fromkeys(_places(head, heads, width), _role(kind, role, heads))
        sure = kind.sure_roles([heads.cell(n) for n in range(width)], judged)
        roles = [said.get(n, role) for n, role in enumerate(sure, 1)]
        times = Counter(roles)
        for n, role in enumerate(roles):
            if times[role] > 1 and role not in kind.may_repeat and n + 1 not in said:
                roles[n] = ""
            if not roles[n] and rows and not any(row.cell(n) for row in rows):
                roles[n] = IGNORE
        return Grid(kind, above, heads, rows, roles, Answer(kind.name, key, said))

    def _remembered(self, kind: TableKind, heads: tuple[str, ...]) -> dict[int, str]:
        """A column that has since been added at the end changes nothing."""
        alike = (a for a in self.remembered if a[:2] == (kind.name, heads[: len(a.heads)]))
        return next((dict(answer.roles) for answer in alike), {})

    def note(self, grid: Grid) -> None:
        self.grids.setdefault(grid.answer.heads, grid)

    def take(self, grid: Grid, file: str = "") -> Grid:
        """Notes a grid as one that is read, and refuses if its roles will not do."""
        self.note(grid)
        for role, times in Counter(grid.roles).items():
            if role and times > 1 and role not in grid.kind.may_repeat:
                message = f"{times} columns are named {role}. Ignore all but one."
                raise refusal(UNNAMED_COLUMNS, message, Place(file, grid.heads.line))
        if not grid.is_enough:
            self.require_chosen_columns()
            raise Refusal(grid.question(file))
        return grid

    def require_chosen_columns(self) -> None:
        """Refuses if the editor has named a column that no table has."""
        grids = self.grids.values()
        for head in self.chosen:
            if not any(_places(head, grid.heads, len(grid.roles)) for grid in grids):
                heads = [cell for grid in grids for cell in grid.heads.cells if cell]
                remedy = suggest(head, heads) if heads else "Give its place, counted from 1."
                said = f"There is no column {head}. {remedy}"
                raise refusal("unknown-column", said if grids else "This has no table to name.")

    def questions(self, file: str) -> list[Problem]:
        return [
            grid.question(file) for grid in self.grids.values() if grid.unsure and grid.is_enough
        ]


def _runs_on(heads: Row, below: Row) -> bool:
    """Heads that are merged over two rows stand in both, and the lower row says more."""
    is_merged = any(cell and cell == below.cell(n) for n, cell in enumerate(heads.cells))
    return is_merged and below.line == heads.line + 1


def _places(head: str, heads: Row, width: int) -> list[int]:
    if re.fullmatch("[0-9]{1,3}", head) and 0 < int(head) <= width:
        return [int(head)]
    alike = [n for n, cell in enumerate(heads.cells, 1) if plain_head(cell) == plain_head(head)]
    return [n for n in alike if heads.cell(n - 1) == head] or alike


def _role(kind: TableKind, typed: str, heads: Row) -> str:
    role = IGNORE if plain_head(typed) == IGNORE else kind.role_of(typed)
    if not role:
        remedy = suggest(typed, [*kind.offered(heads.cells), IGNORE])
        raise refusal("unknown-role", f"{typed} is not a role that a column has here. {remedy}")
    return role
