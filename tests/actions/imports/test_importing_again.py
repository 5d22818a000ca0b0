"""Moving in is a loop: mend the sheet, import it again, and lose no edit made by hand."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.desks import TestDesk
from tests.publish.archive.conftest import small_desk
from zinepress.actions.imports.back_issues import ImportBackIssuesRequest, import_back_issues
from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.workspace import Workspace
from zinepress.model.problems import Refusal

SHEET = """\
Number,Nickname,Variant,GM,Issue,Date,Power,Player,Final,Result
1985Auu01,,,Gus Green,7,May 1986,Hollnad,Ann Archer,18,win
,,,,,,Spain,Bob Baker,9,
,,,,,,China,Cy Cooper / Di Draper,7,
1985Buu01,,,Gus Green,7,May 1986,North,Ed Evans,20,win
,,,,,,South,Flo Fisher,14,
,Heron,Anything,Hal Hunter,8,June 1986,East,Ida Innes,21,win
,,,,,,West,Jo Jones,13,
"""
SEVEN, EIGHT = "issues/zed/7.yaml", "issues/zed/8.yaml"


def imported(desk, sheet=SHEET, name="history.csv", **asked):
    request = ImportBackIssuesRequest(ImportSource(sheet.encode(), name), **asked)
    return import_back_issues(Workspace.find(desk.root), request)


def differences(desk, sheet=SHEET, **asked):
    found = imported(desk, sheet, **asked).differences
    return [(d.outcome, d.game, d.key, d.on_desk, d.in_history) for d in found]


def without(sheet, *words):
    return "\n".join(line for line in sheet.splitlines() if not any(w in line for w in words))


def games(desk):
    return [game.label for game in desk.read_project().replayed.register.games()]


@pytest.fixture
def desk(desk):
    imported(desk)
    return desk


def test_the_same_sheet_again_changes_and_says_nothing(desk):
    before = desk.snapshot()
    result = imported(desk)
    assert (result.entries, result.differences, result.warnings, result.written) == ([], [], [], [])
    assert desk.snapshot() == before


@pytest.mark.parametrize("name", ["history.csv", "history (2).csv"])
def test_a_mend_changes_only_its_own_line_and_a_preview_says_so_first(desk, name):
    mended, before = SHEET.replace("Baker,9", "Baker,8"), desk.snapshot()
    previewed = imported(desk, mended, name, preview=True)
    assert desk.snapshot() == before
    assert previewed.differences == [("updated", "1985Auu01", SEVEN, 6, "Spain final", "9", "8")]
    assert imported(desk, mended, name) == previewed
    assert desk.read(SEVEN) == before[SEVEN].decode().replace("final: 9", "final: 8")


def test_a_mend_of_capitals_alone_is_taken(desk):
    assert differences(desk, SHEET.replace("Ed Evans", "Ed EVans")) == [
        ("updated", "1985Buu01", "North players", "Ed Evans", "Ed EVans")
    ]


def test_edits_by_hand_and_comments_outlast_a_mend_beside_them(desk):
    desk.edit(SEVEN, "Cy Cooper (???)", "Cy Cooper (resigned)")
    desk.edit(SEVEN, "gm: Gus Green", "gm: Gus Green  # ask him\n        vote: 3 to 0")
    desk.edit(SEVEN, "final: 18", "final: 17  # from the zine")
    desk.write(SEVEN, desk.read(SEVEN).replace("\n", "\r\n").encode())
    mended = SHEET.replace("Hollnad", "Holland").replace("Gus", "Guy").replace(",7,\n", ",6,\n")
    assert {outcome for outcome, *_ in differences(desk, mended)} == {"updated"}
    text = desk.read(SEVEN)
    for kept in ("(resigned)", "# ask him", "vote: 3 to 0", "final: 17", "# from the zine"):
        assert kept in text
    assert "Hollnad" not in text and "Gus" not in text and "final: 6" in text
    saved = desk.snapshot()[SEVEN]
    assert saved.count(b"\n") == saved.count(b"\r\n") and desk.read_project().errors == []


def test_a_power_renamed_by_hand_still_takes_its_mends(desk):
    desk.edit(SEVEN, "Hollnad:", "Netherlands:")
    assert differences(desk, SHEET.replace("Archer,18", "Archer,19")) == [
        ("updated", "1985Auu01", "Netherlands final", "18", "19")
    ]


def test_a_contradicted_edit_is_listed_until_the_editor_chooses(desk):
    desk.edit(SEVEN, "final: 9", "final: 5")
    desk.edit(SEVEN, "final: 14", "final: 11")
    mended = SHEET.replace("Baker,9", "Baker,8").replace("Fisher,14", "Fisher,12")
    held = [
        ("held", "1985Auu01", "Spain final", "5", "8"),
        ("held", "1985Buu01", "South final", "11", "12"),
    ]
    before = desk.read(SEVEN)
    assert differences(desk, mended) == differences(desk, mended) == held
    assert desk.read(SEVEN) == before
    assert differences(desk, mended, hand_edits="keep", games=["1985Auu01"]) == held[1:]
    assert differences(desk, mended, hand_edits="overwrite") == [("updated", *held[1][1:])]
    assert desk.read(SEVEN) == before.replace("final: 11", "final: 12")
    with pytest.raises(Refusal, match="Did you mean 1985Auu01"):
        imported(desk, mended, hand_edits="keep", games=["1985Auu1"])


def test_a_mended_number_or_nickname_makes_no_second_game(desk):
    mended = SHEET.replace("1985A", "1985C").replace("Archer,18", "Archer,19")
    assert imported(desk, mended.replace("Heron", "Egret")).entries == []
    assert len(games(desk)) == 3 and "1985Cuu01" in games(desk) and "Egret" in desk.read(EIGHT)


def test_a_like_game_of_another_number_and_issue_takes_no_games_place(desk):
    other = SHEET.replace("1985Buu01,,,Gus Green,7", "1985Cuu01,,,Gus Green,6")
    assert [d[:2] for d in differences(desk, other)] == [("missing", "1985Buu01")]
    assert len(games(desk)) == 4


def test_swapped_numbers_leave_each_edit_with_its_game(desk):
    desk.edit(SEVEN, "gm: Gus Green", "gm: Gus Green\n        note: Ann's game.")
    before = desk.read(SEVEN)

    def swapped(text):
        return text.replace("1985A", "@").replace("1985B", "1985A").replace("@", "1985B")

    imported(desk, swapped(SHEET))
    assert desk.read(SEVEN) == swapped(before)


def test_a_game_moves_with_its_edits_and_its_empty_issue_goes(desk):
    desk.edit(EIGHT, "final: 13", "final: 12")
    result = imported(desk, SHEET.replace("8,June", "9,July"))
    assert [(d.key, d.on_desk, d.in_history) for d in result.differences] == [
        ("issue", "zed/8", "zed/9")
    ]
    assert result.deleted == [EIGHT] and EIGHT not in desk.snapshot()
    assert "final: 12" in desk.read("issues/zed/9.yaml") and len(games(desk)) == 3


def test_a_move_that_a_crash_cut_short_is_finished(desk):
    before, moved = desk.snapshot(), SHEET.replace("8,June", "7,May")
    imported(desk, moved)
    after = desk.snapshot()
    for unwritten in (EIGHT, "imported.json"):
        desk.write(unwritten, before[unwritten])
    imported(desk, moved)
    assert desk.snapshot() == after


MENDS = [
    *[("Hollnad", "Holland"), ("Spain", "Castile"), ("1985A", "1986Q"), ("Heron", "Egret #2")],
    *[("Gus Green", ""), ("8,June", "7,May"), ("Fisher,14", "Fisher,0"), ("Anything", "")],
    *[("1985Buu01,,,", "1985Buu01,Yes: true,,"), ("Evans,20,win", "Evans,20,"), ("Ida", "Zoë")],
    *[(",,,,,,West,Jo Jones,13,\n", ""), ("Draper,7,\n", "Draper,7,\n,,,,,,Peru,Al Ash,1,\n")],
]


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(st.sampled_from(MENDS), min_size=1, max_size=5, unique=True))
def test_any_mends_end_as_a_first_import_of_the_mended_sheet_would(tmp_path_factory, mends):
    sheet = SHEET
    for old, new in mends:
        sheet = sheet.replace(old, new)
    again, fresh = (small_desk(tmp_path_factory.mktemp("desk"), None) for _ in range(2))
    imported(again)
    imported(again, sheet, remove_missing=True)
    imported(fresh, sheet)
    lines = [
        {n: sorted(text.split(b"\n")) for n, text in d.snapshot("issues").items()}
        for d in (again, fresh)
    ]
    assert lines[0] == lines[1]


def test_an_issue_with_anything_of_the_editors_in_it_is_not_deleted(desk):
    desk.edit(EIGHT, "final: 13", "final: 13  # checked")
    assert imported(desk, SHEET.replace("8,June", "7,May")).deleted == []
    assert "# checked" in desk.read(EIGHT) and "Heron" in desk.read(SEVEN)
    assert len(games(desk)) == 3


def test_no_move_makes_a_correction_name_another_game(desk):
    desk.issue(9, {"corrections": [{"game": "zed/8/1", "gm": "Kim King"}]})
    before = desk.snapshot()
    with pytest.raises(Refusal, match="by its place"):
        imported(desk, SHEET.replace("8,June", "7,May"))
    assert desk.snapshot() == before


def test_a_date_is_mended_unless_it_was_typed_by_hand(desk):
    desk.edit(EIGHT, "June 1986", "Summer 1986")
    assert differences(desk, SHEET.replace("May", "April").replace("June", "July")) == [
        ("updated", "zed/7", "date", "May 1986", "April 1986"),
        ("held", "zed/8", "date", "Summer 1986", "July 1986"),
    ]
    assert "date: April 1986" in desk.read(SEVEN) and "Summer" in desk.read(EIGHT)


def test_a_draft_of_another_date_is_pointed_out(desk):
    desk.issue(9, {"text": "My first."}, date="May 2020", imported=True)
    later = SHEET + "1985Cuu01,,,,9,July 1986,Up,Lu Lane,9,win"
    assert differences(desk, later) == [("held", "zed/9", "date", "May 2020", "July 1986")]


def test_a_game_gone_from_the_sheet_goes_only_when_asked(desk):
    shorter = without(SHEET, "North", "South", "East", "West")
    assert [d[:2] for d in differences(desk, shorter)] == [
        ("missing", "1985Buu01"),
        ("missing", "Heron"),
    ]
    desk.edit(EIGHT, "final: 13", "final: 12")
    assert [d[0] for d in differences(desk, shorter, remove_missing=True)] == ["removed", "held"]
    assert "1985B" not in desk.read(SEVEN) and len(games(desk)) == 2


def test_a_game_taken_out_by_hand_stays_out_but_a_deleted_issue_comes_back(desk):
    desk.write(SEVEN, desk.read(SEVEN).partition("      - number: 1985B")[0])
    (desk.root / EIGHT).unlink()
    assert differences(desk) == [("held", "1985Buu01", "", "", "finishes")]
    assert differences(desk, hand_edits="keep") == differences(desk) == []
    assert len(games(desk)) == 2
    imported(desk, hand_edits="overwrite")
    assert len(games(desk)) == 3


def test_a_released_issue_is_left_and_the_drafts_are_still_updated(desk):
    imported(desk, reason="dropped")
    desk.run("release", "zed", 7)
    before = desk.read(SEVEN)
    mended = SHEET.replace("Baker,9", "Baker,8").replace("Jones,13", "Jones,12")
    assert differences(desk, mended, hand_edits="overwrite") == [
        ("released", "1985Auu01", "Spain final", "9", "8"),
        ("updated", "Heron", "West final", "13", "12"),
    ]
    assert desk.read(SEVEN) == before


LATE = "1985Cuu01,,,Gus Green,{issue},Red,Kay King,19,win\n,,,,,,Blue,Lou Lane,15,\n"


def test_a_game_new_to_a_released_issue_is_listed_and_the_rest_is_imported(desk):
    imported(desk, reason="dropped")
    desk.run("release", "zed", 7)
    before = desk.read(SEVEN)
    sheet = SHEET.replace("Jones,13", "Jones,12") + LATE.format(issue="7,May 1986")
    left_out = ("released", "1985Cuu01", "", "", "finishes")
    assert differences(desk, sheet) == [("updated", "Heron", "West final", "13", "12"), left_out]
    assert differences(desk, sheet, hand_edits="overwrite") == [left_out]
    said = desk.run("import", desk.write("history.csv", sheet), "--back-issues").stdout
    assert "1985Cuu01 was not added" in said
    assert differences(desk, sheet, hand_edits="keep") == [] == differences(desk, sheet)
    assert desk.read(SEVEN) == before

    imported(desk, sheet.replace("Green,7,May 1986,Red", "Green,8,June 1986,Red"))
    assert "1985Cuu01" in desk.read(EIGHT)


@pytest.mark.parametrize("issue", ["1", "7"])
def test_the_example_issue_gives_way_to_a_history(tmp_path, issue):
    desk = TestDesk(tmp_path / "new")
    desk.run("init", desk.root)
    sheet = SHEET.splitlines()[0] + "\n" + LATE.format(issue=f"{issue},May 1986")
    assert [d[0] for d in differences(desk, sheet.replace("uu01", "cb47"))] == ["removed"]
    assert games(desk) == ["1985Ccb47"]
    assert [(str(i.ref), str(i.date)) for i in desk.read_project().desk.issues] == [
        (f"my-zine/{issue}", "May 1986")
    ]


def test_an_example_issue_that_has_been_typed_in_stays(tmp_path):
    desk = TestDesk(tmp_path / "new")
    desk.run("init", desk.root)
    desk.edit("issues/my-zine/1.yaml", "This is **Markdown**.", "Welcome.")
    before = desk.read("issues/my-zine/1.yaml")
    assert differences(desk) == []
    assert desk.read("issues/my-zine/1.yaml") == before


def test_one_answer_fills_every_unknown_reason_and_is_remembered(desk):
    assert desk.codes() == ["gap"]
    imported(desk, reason="dropped")
    assert differences(desk) == [] == desk.read_project().errors
    assert "Cy Cooper (dropped); Di Draper" in desk.read(SEVEN)


def test_with_no_log_every_difference_is_taken_for_an_edit(desk):
    (desk.root / "imported.json").unlink()
    mended = SHEET.replace("Jones,13", "Jones,12")
    assert differences(desk, mended) == [("held", "Heron", "West final", "13", "12")]
    assert differences(desk, mended.replace("Baker,9", "Baker,8"), hand_edits="keep") == [
        ("updated", "1985Auu01", "Spain final", "9", "8")
    ]
    assert len(games(desk)) == 3


def test_another_history_does_not_overwrite_the_first(desk):
    other = without(SHEET, "North", "South", "East", "West").replace("Baker,9", "Baker,8")
    assert differences(desk, other, name="other.csv") == [
        ("held", "1985Auu01", "Spain final", "9", "8")
    ]


@pytest.mark.parametrize("file", ["imported.json", SEVEN])
def test_a_damaged_file_stops_the_import(desk, file):
    desk.write(file, "{[")
    before = desk.snapshot()
    with pytest.raises(Refusal) as refused:
        imported(desk)
    assert refused.value.problems[0].file == file and desk.snapshot() == before


def test_a_short_name_beside_its_number_is_remarked_on_once(desk):
    desk.write("registry/variants.yaml", "gp05: {name: Youngstown XII}\nuu01: {name: Anything}\n")
    rows = "".join(f"1986{letter}gp05,Youngstown,9,July 1986\n" for letter in "AB")
    (remark,) = imported(desk, f"Number,Variant,Issue,Date\n{rows}", "starts.csv").warnings
    assert "taken for Youngstown XII" in remark.message
    assert "variant-unknown" not in desk.codes()


def test_the_command_shows_each_change_and_how_to_choose(desk):
    desk.edit(SEVEN, "final: 9", "final: 5")
    sheet = desk.write("history.csv", SHEET.replace(",9,", ",8,").replace("Jones", "Johns"))
    before = desk.snapshot()
    assert "Would be updated" in desk.run("import", sheet, "--back-issues", "--dry-run").stdout
    assert desk.snapshot() == before
    said = desk.run("import", sheet, "--back-issues").output
    assert "Heron, West players: Jo Jones -> Jo Johns" in said
    assert "Spain final: the desk has 5, and the history 8" in said and "correction" not in said
    (chosen,) = desk.json("import", sheet, "--back-issues", "--overwrite")["differences"]
    assert (chosen["outcome"], chosen["in_history"]) == ("updated", "8")
    desk.run("import", sheet, "--overwrite", status=2)
