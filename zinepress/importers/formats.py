"""Working out what a file is, and handing it to its reader."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from zinepress.files.encoding import decode
from zinepress.files.grids import lined_up
from zinepress.files.sheets import Row, Sheet, read_sheets, visible_and_hidden
from zinepress.files.workbooks import is_workbook
from zinepress.importers import register_export
from zinepress.importers.form_letters import read_form_letters
from zinepress.importers.history import read_history
from zinepress.importers.json_files import DAMAGE, is_json, json_values, read_json
from zinepress.importers.judge import is_judge_mail, read_judge_mail
from zinepress.importers.known import Known
from zinepress.importers.lines import Line, lines_of, plain_letters, tidied, unused, use
from zinepress.importers.mail import is_mail, mail_parts
from zinepress.importers.records import FoundInFile, Remark
from zinepress.importers.report.columns import Games, is_history, is_roster
from zinepress.importers.report.labels import is_in_another_language
from zinepress.importers.report.reader import read_report
from zinepress.importers.tables import rows_of, text_sheet
from zinepress.importers.totals import check_totals
from zinepress.importers.webpage import is_page, page_lines
from zinepress.model.problems import Place, Refusal, refusal

LARGEST_IMPORT = 50_000_000
LOOKED_FOR = (
    "Looked for: a supply-centre chart (powers, with a count for each year), a list of final "
    "counts, of players or of Miller numbers, a spreadsheet of games with heads such as Number, "
    "Power and Final, a judge's summary or MNC: notice, and a saved game of the diplomacy package "
    "or of webDiplomacy."
)
_NOT_TEXT = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8|\{\\rtf|\x1f\x8b")
_WHOLE = re.compile(r"^([0-9]+)\.0+$")
# A chart's cell has one count, so 4,0 there is a 4 with a decimal comma.
_NOUGHTS = re.compile(r"^([0-9]+),0+$")
_NOT_PLAIN = re.compile(r"[^ -;=-~]|\.0|&")


def read_any(data: bytes, file: str, known: Known) -> FoundInFile:
    if len(data) > LARGEST_IMPORT:
        message = f"This is over {LARGEST_IMPORT // 1_000_000} MB. Split it, and import each part."
        raise refusal("too-large", message, Place(file))
    known.naming.grids.clear()
    in_file = _mail(data, file, known) if is_mail(data) else _file(data, file, known)
    if not in_file.entries and is_in_another_language([line.text for line in in_file.unused]):
        message = (
            "This report is not in English, so it was not read. Put its powers, heads and result "
            "into English, and import it again."
        )
        raise refusal("nothing-found", message, Place(file))
    known.naming.require_chosen_columns()
    for grid in () if in_file.entries else known.naming.grids.values():
        known.naming.take(grid, file)
    if not in_file.entries:
        message = f"No game was found in this. {LOOKED_FOR} Check that it is the right file."
        raise refusal("nothing-found", message, Place(file))
    for entry in in_file.entries:
        check_totals(entry, known)
    in_file.grids = list(known.naming.grids.values())
    in_file.unused.sort(key=lambda remark: remark.line)
    return in_file


def json_text(data: bytes, file: str) -> str:
    """Returns the text of a file that is to be read with others, as only sound JSON can be."""
    is_text = not is_workbook(data) and not _NOT_TEXT.match(data)
    saved = decode(data if is_text else b"", file)
    text = saved.text
    if not is_json(text):
        message = "Only the JSON files of a game server are read together. Import this by itself."
        raise refusal("unreadable", message, Place(file))
    if saved.warnings:  # A server writes UTF-8, and a guess could not be told of once joined.
        raise Refusal(saved.warnings[0]._replace(severity="error"))
    if len(data) <= LARGEST_IMPORT:
        list(json_values(text, file))  # So that damage is reported in its own file.
    return text


def _file(data: bytes, file: str, known: Known) -> FoundInFile:
    if is_workbook(data):
        sheets, hidden = visible_and_hidden(read_sheets(data, file))
        in_file = FoundInFile.of(_of_table(s, _sheet_lines, file, known) for s in sheets)
        in_file.unused += (Remark(1, f"The hidden sheet {sheet.name}") for sheet in hidden)
        return in_file
    if _NOT_TEXT.match(data):
        message = f"This is not plain text. Copy its text, and import that. {LOOKED_FOR}"
        raise refusal("unreadable", message, Place(file))
    saved = decode(data, file)
    result = _of_decoded(saved.text, file, known)
    for problem in saved.warnings:
        result.encoding_remark = Remark(problem.line, problem.message)
    return result


def _of_decoded(text: str, file: str, known: Known) -> FoundInFile:
    if is_json(text):
        return read_json(text, file, known)
    if letters := _of_form_letters(text, 1, known):
        return letters
    if is_page(text):
        return _of_page(page_lines(text), file, known)
    is_named_a_sheet = file.lower().endswith((".csv", ".tsv"))
    try:
        sheet = text_sheet(text, file)
    except Refusal:
        if is_named_a_sheet:
            raise
        return _of_lines(lines_of(text), known)
    widths = Counter(len(row.cells) > 2 for row in sheet.rows)
    has_quoted_cells = bool(re.search(r'(?m)(^|[,;])"[^"]*"([,;]|$)', text[:100_000]))
    is_sheet = is_named_a_sheet or (widths[True] > widths[False] and has_quoted_cells)
    is_sheet &= widths[True] > 1 and sheet.delimiter != "|"
    return _of_table(sheet, _sheet_lines if is_sheet else lambda _: lines_of(text), file, known)


def _of_form_letters(text: str, first: int, known: Known) -> FoundInFile | None:
    read = read_form_letters(text, first, known)
    return FoundInFile.of([read[0], _of_lines(read[1], known)]) if read else None


def _of_page(lines: list[Line], file: str, known: Known) -> FoundInFile:
    """Each of a page's tables may be a history. If none is, the page is one report."""
    parts = []
    tables = [list(run) for is_row, run in groupby(lines, lambda x: "\t" in x.text) if is_row]
    for table in tables:
        grid = known.naming.find(Games(known), rows_of(table))
        if is_history(grid.roles):
            parts.append(read_history(known.naming.take(grid, file), file, known))
            use(table)
    if parts:
        return FoundInFile.of([*parts, FoundInFile(unused=unused(lines))])
    largest: list[Line] = max(tables, key=len, default=[])
    return _of_table(Sheet("", tuple(rows_of(largest))), lambda _: lines, file, known)


def _of_table(
    sheet: Sheet, as_lines: Callable[[Sheet], list[Line]], file: str, known: Known
) -> FoundInFile:
    """Reads a sheet as a history or else as a report. If it is neither, its columns are asked."""
    if register_export.is_export_sheet(sheet.rows):
        with suppress(*DAMAGE):  # Edited by hand, it may still do as an ordinary history.
            return register_export.read_export_sheet(sheet.rows, known)
    grid = known.naming.find(Games(known), lined_up(_plain_rows(sheet)))
    if is_history(grid.roles):
        return read_history(known.naming.take(grid, file), file, known)
    is_bare = not grid.above and all(len(row.cells) > 1 for row in grid.rows)
    if (is_bare and is_roster(grid)) or (grid.answer.roles and not grid.heads.cells):
        in_file = read_history(known.naming.take(grid, file), file, known)
        for entry in in_file.entries:
            entry.printing = None
        return in_file
    in_file = _of_lines(as_lines(sheet), known)
    # Under strange heads, what follows a game's number need not be its variant, GM and zine.
    is_unsure = is_bare and grid.heads.cells and not grid.is_enough
    if is_unsure and all(e.kind == "starts" and not e.players for e in in_file.entries):
        in_file = FoundInFile()
    is_table = grid.answer.roles or 2 * sum(len(r.cells) > 2 for r in grid.rows) > len(sheet.rows)
    if is_table and not in_file.entries:
        known.naming.note(grid)
    return in_file


def _plain_rows(sheet: Sheet) -> list[Row]:
    def plain(row: Row) -> Row:
        cells = (_WHOLE.sub(r"\1", plain_letters(cell)).strip() for cell in row.cells)
        return Row(row.line, tuple(cells))

    rows = (plain(row) if _NOT_PLAIN.search("".join(row.cells)) else row for row in sheet.rows)
    return [row for row in rows if any(row.cells)]


def _sheet_lines(sheet: Sheet) -> list[Line]:
    """Returns a sheet's rows as the lines of a typed chart, with tabs between the cells."""

    def numbered() -> Iterator[tuple[int, str]]:
        after, rows = 1, _plain_rows(sheet)
        margin = min((next(n for n, c in enumerate(r.cells) if c) for r in rows), default=0)
        for row in rows:
            if row.line > after:
                yield after, ""
            text = "\t".join(_NOUGHTS.sub(r"\1", c).replace("\t", " ") for c in row.cells[margin:])
            yield row.line, text.replace("\n", "; ")
            after = row.line + 1 + (text.count("\n") if sheet.delimiter else 0)

    return tidied(numbered())


def _of_lines(lines: list[Line], known: Known) -> FoundInFile:
    return read_judge_mail([lines], known) if is_judge_mail(lines) else read_report(lines, known)


def _mail(data: bytes, file: str, known: Known) -> FoundInFile:
    parts, from_judges = [], []
    for part in mail_parts(data, file):
        if isinstance(part.content, bytes):
            parts.append(_attached(part.content, part.name, part.line, known))
            continue
        for problem in part.warnings:
            remark = Remark(part.line + problem.line - 1, problem.message)
            if problem.is_error:
                parts.append(FoundInFile(unused=[remark]))
            else:
                parts.append(FoundInFile(encoding_remark=remark))
        if letters := _of_form_letters(part.content, part.line, known):
            parts.append(letters)
            continue
        lines = (page_lines if is_page(part.content) else lines_of)(part.content, part.line)
        subject = tidied([(max(part.line - 1, 1), f"Subject: {part.subject}"), (0, "")])
        lines = [*subject, *lines] if part.subject else lines
        if is_judge_mail(lines):
            from_judges.append(lines)
        else:
            parts.append(_of_lines(lines, known))
    return FoundInFile.of([*parts, read_judge_mail(from_judges, known)])


def _attached(data: bytes, name: str, line: int, known: Known) -> FoundInFile:
    """Reads an attachment. It has no lines of its own in the file, so all is said of its first."""
    try:
        in_file = _file(data, name, known)
    except Refusal:
        in_file = FoundInFile()
    if not in_file.entries:
        return FoundInFile(unused=[Remark(line, f"The attachment {name}")])
    for found in in_file.entries:
        found.line = line
        found.remarks = [Remark(line, f"{name}:{r.line}: {r.text}") for r in found.remarks]
    in_file.unused = [Remark(line, f"{name}:{r.line}: {r.text}") for r in in_file.unused]
    if in_file.encoding_remark:
        in_file.encoding_remark = Remark(line, f"{name}: {in_file.encoding_remark.text}")
    return in_file
