"""Taking variants into the catalogue, singly or from a spreadsheet."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from zinepress.desk.definitions.registry import VARIANTS
from zinepress.desk.values import line
from zinepress.files.grids import Grid, Naming, TableKind, lined_up
from zinepress.files.shapes import Value
from zinepress.files.sheets import Sheet
from zinepress.model.names import fold
from zinepress.model.problems import Place, Problem, Refusal, error, refusal, warning
from zinepress.model.registry import CATEGORIES, REGULAR_POWERS, VARIANTS_FILE, Variant
from zinepress.register.catalogue import Catalogue

Facts = dict[str, object]

# The banks' own numbers end in the count of players, as hn03/06 does.
_NUMBER = re.compile(
    r"(?P<star>\*?) ?(?P<letters>[a-z]{2}) ?(?P<serial>[0-9]{1,2})?(?:/(?P<players>[0-9]+))?"
)
_LAST_SERIAL = 99


class Accession(NamedTuple):
    designator: str
    name: str
    is_new: bool
    keys: Facts

    def gains(self) -> list[str]:
        """Returns in words each fact that it gains, but for its name and a board left unknown."""
        return [
            f"{key.replace('_', ' ')}: {_worded(value)}"
            for key, value in self.keys.items()
            if key != "name" and (key, value) != ("powers", "any")
        ]


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value)


def read_fact(key: str, text: str) -> object:
    if key == "powers":
        if text.strip().lower() in ("any", "regular"):
            return text.strip().lower()
        return [line(power) for power in re.split("[,;\n]", text) if power.strip()]
    shape = VARIANTS.record.keys[key].shape
    assert isinstance(shape, Value)
    return shape.parse(text.strip())


def read_number(text: str) -> tuple[str, Facts]:
    """Returns a designator or a sub-category, and what a * before it or a /07 after it tells."""
    match = _NUMBER.fullmatch(text.strip().lower())
    if not match:
        raise ValueError(
            f"{text} is neither a catalogue number, as hn03, nor a sub-category's two letters."
        )
    if not match["serial"] and match["letters"][0] not in CATEGORIES:
        raise ValueError(f"{text} is in no category. Start it with one of {' '.join(CATEGORIES)}.")
    facts: Facts = {"provisional": True} if match["star"] else {}
    if match["players"]:
        facts["players"] = read_fact("players", match["players"])
    return match["letters"] + (match["serial"].zfill(2) if match["serial"] else ""), facts


class Intake:
    """The catalogue, and the variants that are being taken into it."""

    def __init__(self, catalogue: Catalogue, in_use: Iterable[str]) -> None:
        """`in_use` are the designators of games, which keep them even if the catalogue does not."""
        self._catalogue = catalogue
        self._taken = {*catalogue.variants, *in_use}
        self.accessions: dict[str, Accession] = {}
        self.warnings: list[Problem] = []

    def namesake(self, name: str, letters: str = "") -> str | None:
        """Returns the designator of a variant of this name, if one starts with those letters."""
        known = [variant.designator for variant in self._catalogue.named(name)]
        known += (
            one.designator for one in self.accessions.values() if fold(one.name) == fold(name)
        )
        return next((designator for designator in known if designator.startswith(letters)), None)

    def next_number(self, letters: str, place: Place) -> str:
        """Returns the number after a sub-category's highest. A gap may be another bank's."""
        taken = [d[2:4] for d in (*self._taken, *self.accessions) if d[:2] == letters]
        serial = max((int(figures) for figures in taken if figures.isdecimal()), default=0) + 1
        if serial > _LAST_SERIAL:
            message = (
                f"{letters} has reached {letters}99. Give a free number in full, or other letters."
            )
            raise refusal("category-full", message, place)
        return f"{letters}{serial:02}"

    def take(
        self, designator: str, facts: Facts, place: Place, replacing: Collection[str] = ()
    ) -> Accession:
        """Adds a variant, or the facts that the catalogue lacks of one or that are `replacing`."""
        known = self._catalogue.variants.get(designator)
        name = str(facts.get("name") or (known.name if known else ""))
        if not name:
            raise refusal("missing-key", f"{designator} is new, and has no name. Give one.", place)
        if known and fold(known.name) not in (fold(name), designator):
            message = f"{designator} is {known.name}, not {name}. Mend the number or the name."
            raise refusal("number-taken", message, place)
        if known and known.place.file == VARIANTS_FILE:
            others = {key: value for key, value in facts.items() if key not in replacing}
            keys = self._lacking(known, others, place) | {key: facts[key] for key in replacing}
        else:
            keys = _whole_entry(name, facts, known)
        self.accessions[designator] = Accession(designator, name, known is None, keys)
        return self.accessions[designator]

    def _lacking(self, known: Variant, facts: Facts, place: Place) -> Facts:
        lacking = {}
        for key, value in facts.items():
            old, new = getattr(known, key), _as_stored(key, value)
            has_arrived = (key, old, new) == ("copy", "wanted", "held")
            if key in known.assumed or has_arrived or (not old and old != new):
                lacking[key] = value
            elif old != new and key != "name":
                message = (
                    f"{known.designator} keeps the {key} that it has in {known.place.at(key)}. "
                    f"If {value} is right, write it there."
                )
                self.warnings.append(warning("catalogue-differs", place, message))
        if lacking.get("powers") == "any":
            del lacking["powers"]
        return lacking


def _as_stored(key: str, value: object) -> object:
    if key != "powers":
        return value
    if isinstance(value, list):
        return tuple(value)
    return REGULAR_POWERS if value == "regular" else ()


def _whole_entry(name: str, facts: Mapping[str, object], in_recat: Variant | None) -> Facts:
    """An entry takes the place of what the recat implies, and must say no more and no less."""
    entry: Facts = {"name": name, **facts}
    # Its games would otherwise be checked against the regular board.
    entry.setdefault("powers", "any")
    if "gunboat" in name.lower():
        entry.setdefault("gunboat", True)
    if in_recat and in_recat.provisional:
        entry.setdefault("provisional", True)
    if in_recat and in_recat.copy:
        entry.setdefault("copy", in_recat.copy)
    return entry


_BLANKS = ("", "?", "-", "--", "–", "—", "n/a", "unknown")
_YES, _NO = ("y", "yes", "true", "x", "1", "✓", "✔"), ("n", "no", "false", "0")
_FLAGS = ("public", "provisional", "gunboat")
_FIGURES = ("year", "players", "centres", "first_year", "sheets")


class Variants(TableKind):
    name = "catalogue"
    needs = "a column for the Name, and one for the Number or Category"
    heads = {  # noqa: RUF012
        "Number": "no|designator|code|catalog(?:ue)? number|cat no|navbn?|(?:navb|arda) number",
        "Category": "cat|sub ?category",
        "Name": "variant|title|variant name",
        "Designer": "designers|authors?|by|designed by",
        "Year": "published|date",
        "Source": "zine|published in",
        "Players": "pl|(?:no of|number of|#) players",
        "Centres": "(?:supply )?cent(?:re|er)s|scs?",
        "Rules": "rules file",
        "Map": "map file",
        "Sheets": "sh",
        "Copy": "held|status",
        "Note": "notes|remarks|comments",
        **dict.fromkeys(("Powers", "First year", "Public", "Provisional", "Gunboat"), ""),
    }

    def is_enough(self, roles: Sequence[str]) -> bool:
        return "Name" in roles and ("Number" in roles or "Category" in roles)


class Listed(NamedTuple):
    place: Place
    number: str
    """A designator, or only a sub-category's letters."""
    facts: Facts


def read_catalogue(
    sheets: Sequence[Sheet], file: str, naming: Naming
) -> tuple[list[Listed], list[Problem]]:
    """Returns the rows of every sheet with a catalogue's heads, and warnings. Refuses bad cells."""
    rows: list[Listed] = []
    problems: list[Problem] = []
    passed_over = []
    grids = [(sheet, naming.find(Variants(), lined_up(sheet.rows))) for sheet in sheets]
    for sheet, grid in grids:
        problems += sheet.encoding_warnings
        if grid.is_enough and not sheet.formatting.is_hidden:
            rows += _rows(sheet.name, naming.take(grid, file), file, problems)
        else:
            passed_over.append(sheet.name)
    for _, grid in () if naming.grids else grids:
        if len(grid.roles) > 1:
            naming.take(grid, file)
    naming.require_chosen_columns()
    problems[:0] = naming.questions(file)
    if any(problem.is_error for problem in problems):
        # A column that was not read may be the cause.
        raise Refusal(*problems)
    if not rows:
        message = "No variants were found. Head one column number and another name, above the rows."
        raise refusal("no-columns", message, Place(file))
    for name in passed_over:
        message = f"The sheet {name} is hidden or has no catalogue's heads, so it was not read."
        problems.append(warning("sheet-unread", Place(file), message))
    return rows, problems


def _rows(sheet: str, grid: Grid, file: str, problems: list[Problem]) -> Iterator[Listed]:
    columns = {role.lower().replace(" ", "_"): n for role, n in grid.columns.items()}
    for row in (row for row in grid.rows if row.cells != grid.heads.cells):
        place = Place(file, row.line)
        cells = {
            key: row.cell(n) for key, n in columns.items() if row.cell(n).lower() not in _BLANKS
        }
        if _is_heading(cells):
            message = f"{' '.join(cells.values())} was taken for a heading, and not for a variant."
            problems.append(warning("row-unread", place, message))
            continue
        try:
            if cells:
                yield _listed(place, cells)
        except ValueError as fault:
            on_sheet = f"On the sheet {sheet}: " if sheet else ""
            problems.append(error("bad-value", place, f"{on_sheet}{fault}"))


def _is_heading(cells: dict[str, str]) -> bool:
    """Says whether a row has only words, where a number or a category belongs."""
    is_alone = cells.keys() in ({"number"}, {"category"})
    return is_alone and any(re.search("[A-Za-z]{4}", text) for text in cells.values())


def _listed(place: Place, cells: dict[str, str]) -> Listed:
    category = cells.pop("category", "")
    typed = cells.pop("number", category)
    if not typed:
        raise ValueError("This row has no number. Give one, or a sub-category's two letters.")
    number, facts = read_number(category + typed if typed.isdecimal() else typed)
    faults = []
    for key, text in cells.items():
        try:
            if value := _value(key, text):
                facts[key] = value
        except ValueError as fault:
            faults.append(f"Under {key.replace('_', ' ')}, {fault}")
    if faults:
        raise ValueError(" ".join(faults))
    return Listed(place, number, facts)


def _value(key: str, text: str) -> object:
    if re.fullmatch(r"#[A-Z/0]+[!?A]", text):
        raise ValueError(f"{text} is a formula's error. Mend the cell, or empty it.")
    if key in (*_FLAGS, "copy") and text.lower() in (*_YES, *_NO):
        return text.lower() in _YES and ("held" if key == "copy" else True)
    if key == "year" and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return read_fact(key, text[:4])
    if key in ("rules", "map") and "." not in text:
        raise ValueError(f"{text} is not a file's name. Give one in registry/bank/, as hn03.pdf.")
    return read_fact(key, text.removesuffix(".0") if key in _FIGURES else text)
