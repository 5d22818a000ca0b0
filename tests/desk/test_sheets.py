import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from zinepress.desk import workbooks
from zinepress.desk.sheets import Row, read_sheets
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
