from zinepress.issues.edition.blocks import Link, Row, Table, columns
from zinepress.publish.typeset.table_fit import fit_table


def test_a_name_wider_than_its_column_may_break_between_its_words_and_a_shorter_one_may_not():
    names = ("Player With Long Names", "Player Two")
    rows = tuple(Row(("1", (Link(name, player=name), " (2W)"))) for name in names)
    [part] = fit_table(Table("ratings", columns("No", "Name"), rows), 21)
    assert [row.cells[1] for row in part.rows] == [
        "Player With Long Names\xa0(2W)",
        "Player\xa0Two\xa0(2W)",
    ]
