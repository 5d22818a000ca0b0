import io
import re
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from zinepress.files import workbooks
from zinepress.files.sheets import Row, read_sheets, visible_and_hidden
from zinepress.model.problems import Refusal

READERS = [("name", "address"), ("Reader Öne", "1 High St, Flat 2\nTown"), ("Two", "07043")]


def cells(data):
    return [row.cells for row in read_sheets(data, "f")[0].rows]


def refused(data):
    with pytest.raises(Refusal) as caught:
        read_sheets(data, "f")
    return caught.value.problems[0]


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_delimiter_encoding_and_line_end(encoding, delimiter, newline):
    if (encoding, newline) == ("cp1252", "\r"):
        encoding = "mac-roman"  # Only an old Mac ends its lines so.
    text = 'name~address~\n\nReader Öne~ "1 High St, Flat 2\nTown"\n~~\nTwo ~07043'
    data = text.replace("~", delimiter).replace("\n", newline).encode(encoding)
    assert read_sheets(data, "f")[0].rows == tuple(map(Row, (1, 3, 6), READERS))


def test_a_declared_delimiter_wins_and_keeps_its_line():
    assert read_sheets(b"sep=;\na,b,c;d\n", "f")[0].rows == (Row(2, ("a,b,c", "d")),)


def test_commas_in_the_cells_of_a_semicolon_file():
    assert cells(b"name;address\nOne;1 High St, Flat 2, Town\n")[1][0] == "One"


def test_marks_that_keep_text_as_text_come_off():
    assert cells(b"'=1+1,''t Hooft,=\"07043\"") == [("=1+1", "'t Hooft", "07043")]


@pytest.mark.parametrize("below", [b"c,d\n", b'c,"d"\ne,f\n', b""])
def test_an_unclosed_quote_is_refused_at_its_line(below):
    assert refused(b'x,y\na,"b\n' + below).line == 2


def test_text_after_a_closing_quote_loses_no_row():
    assert cells(b'"Spike" Smith,1\nb,2\n') == [("Spike Smith", "1"), ("b", "2")]


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (7043, "00000", "07043"),
        (70431234, "00000\\-0000", "07043-1234"),
        (12.0, "General", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (79.1, "0.00", "79.10"),
        (1.005, '"$"#,##0.00', "1.005"),
        (date(1989, 8, 1), "m/d/yy", "1989-08-01"),
        (date(1989, 8, 1), "mmm-yy", "1989-08"),
        (True, "General", "TRUE"),
    ],
)
def test_a_workbook_reads_as_it_shows(value, style, shown):
    book = Workbook()
    book.active.cell(3, 2, value).number_format = style
    assert read_sheets(saved(book), "f")[0].rows == (Row(3, ("", shown)),)


def test_every_sheet_that_holds_something():
    book = Workbook()
    book.create_sheet("A").append(["x"])
    book.create_sheet("B").append(["y"])
    assert [sheet.name for sheet in read_sheets(saved(book), "f")] == ["A", "B"]


def test_a_formula_with_no_value_is_not_read_as_empty():
    book = Workbook()
    book.active["B4"] = "=1+1"
    assert "B4" in refused(saved(book)).message


def with_sheet_edited(book, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book))) as parts, zipfile.ZipFile(stream, "w") as edited:
        for name in parts.namelist():
            part = parts.read(name)
            if name.endswith("sheet1.xml"):
                part, count = re.subn(old, new, part)
                assert count
            edited.writestr(name, part)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        (b'<c r="A1"><f>1+1</f><v>2</v></c>', "2"),
        (b'<c r="A1" t="str"><f>""</f><v></v></c>', ""),
        (b'<c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        (b'<c r="A1" t="d"><v>1989-08-01T00:00:00</v></c>', "1989-08-01"),
        (b'<c r="A1" t="inlineStr"><is><r><t>a_x000D_</t></r><r><t>b</t></r></is></c>', "a\nb"),
    ],
)
def test_cells_as_other_programs_save_them(cell, shown):
    book = Workbook()
    book.active.append([1, "x"])
    assert cells(with_sheet_edited(book, rb'<c r="A1".*?</c>', cell)) == [(shown, "x")]


def test_a_stray_format_in_the_far_corner_is_no_cell():
    book = Workbook()
    book.active["A1"] = "x"
    book.active["XFD1048576"].number_format = "0.00"
    assert cells(saved(book)) == [("x",)]


def test_a_merge_of_the_whole_sheet_is_refused_before_its_cells_are_made():
    book = Workbook()
    book.active.merge_cells("A1:B2")
    assert refused(with_sheet_edited(book, b"A1:B2", b"A1:XFD1048576")).code == "too-large"


def test_a_cleared_cell_stays_empty_though_it_keeps_its_link():
    book = Workbook()
    book.active.append(["Reader One", "one@example.org", "paper"])
    book.active["B1"].hyperlink = "mailto:one@example.org"
    assert cells(saved(book)) == [("Reader One", "one@example.org", "paper")]
    book.active["B1"].value = None
    assert cells(saved(book)) == [("Reader One", "", "paper")]


def test_a_sheet_tells_what_is_hidden_merged_failed_or_a_number():
    book = Workbook()
    book.active.append(["Reader One", "stopped", 2134])
    book.active.append(["Reader Two", None, "#N/A", 0.5])
    book.active["D2"].number_format = "0.00"
    book.active.merge_cells("B1:B2")
    book.active.row_dimensions[2].hidden = True
    book.create_sheet("Old").append(["Reader Three"])
    book["Old"].sheet_state = "hidden"
    current, old = read_sheets(saved(book), "f")
    assert current.formatting == workbooks.Formatting(
        hidden_lines={2},
        merges=(workbooks.Merge(lines=range(1, 3), columns=range(1, 2)),),
        error_cells={(2, 2)},
        number_formats={(1, 2): "General", (2, 3): "0.00"},
    )
    assert old.formatting == workbooks.Formatting(is_hidden=True)
    assert visible_and_hidden([old, current]) == ([current], [old])
    assert visible_and_hidden([old]) == ([old], [])


def test_a_merged_cell_belongs_to_each_of_its_rows_and_makes_no_row_or_column():
    book = Workbook()
    for row in (["Title"], ["One", None, "stopped"], ["Two"], [], ["Three", "Elm St"]):
        book.active.append(row)
    for cells_merged in ("A1:C1", "C2:D4", "F2:F3"):
        book.active.merge_cells(cells_merged)
    assert cells(saved(book)) == [
        ("Title",),
        ("One", "", "stopped"),
        ("Two", "", "stopped"),
        ("Three", "Elm St"),
    ]


def test_entities_are_refused():
    data = with_sheet_edited(Workbook(), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')
    assert refused(data).code == "unreadable"


def test_empty_cells_before_a_full_one_count_towards_the_limit(monkeypatch):
    book = Workbook()
    book.active["XFD1"] = "x"
    monkeypatch.setattr(workbooks, "MOST_CELLS", 16_384)
    assert len(cells(saved(book))[0]) == 16_384
    monkeypatch.setattr(workbooks, "MOST_CELLS", 16_383)
    assert refused(saved(book)).code == "too-large"


def test_limits(monkeypatch):
    book = Workbook()
    book.active["Z9"] = "x"
    monkeypatch.setattr(workbooks, "MOST_CELLS", 20)
    assert "20 cells" in refused(saved(book)).message
    monkeypatch.setattr(workbooks, "LARGEST_UNPACKED", 1000)
    assert "unpacks" in refused(saved(book)).message


def test_other_archives_and_old_workbooks_are_refused_with_a_remedy():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("content.xml", "<a/>")
    for data in (stream.getvalue(), stream.getvalue()[:30], b"\xd0\xcf\x11\xe0 old"):
        assert ".xlsx" in refused(data).message
