"""What must hold after every step."""

import re
from decimal import Decimal

from tests.year.editor import leaks

PROMISES = []


def promise(check):
    PROMISES.append(check)
    return check


@promise
def each_game_has_one_number_and_its_own_result(editor):
    games = editor.desk.json("games")["games"]
    listed = [
        (g["number"], g["nickname"], g["gm"], g["status"]) for g in games if g["status"] != "void"
    ]
    believed = [(g.number, g.nickname, g.gm, g.status) for g in editor.model.games if not g.is_void]
    assert sorted(listed) == sorted(believed)


@promise
def money_adds_up(editor):
    listed = {
        row["reader"]: Decimal(row["balance"]) for row in editor.desk.json("balances")["readers"]
    }
    assert dict.fromkeys(editor.model.balances, 0) | listed == editor.model.balances


@promise
def nobody_gets_an_edition_twice(editor):
    assert [copy for copy, times in editor.model.copies.items() if times > 1] == []


@promise
def each_issue_has_the_words_that_were_typed(editor):
    for issue in editor.model.issues:
        typed = re.findall(r"topic\d+", editor.desk.read(editor.manifest(issue)))
        assert sorted(typed) == sorted(note.word for note in editor.model.notes_in(issue))


@promise
def removed_words_can_be_had_back(editor):
    for note in editor.model.removed_notes():
        with editor.copy() as desk:
            if note.issue.is_released:
                desk.run("reopen", *editor.ref(note.issue))
            desk.run("restore", note.removed_by)
            now = desk.read(editor.manifest(note.issue))
        assert all(kept.text in now for kept in (note, *editor.model.notes_in(note.issue)))


@promise
def a_build_equals_a_clean_one(editor):
    public = {
        name: data for name, data in editor.files().items() if not name.startswith("private/")
    }
    if editor.last_clean_build[0] != (public, editor.build):
        with editor.copy() as clean:
            clean.run(*editor.build)
            editor.last_clean_build = (public, editor.build), clean.snapshot("out")
    wanted, built = editor.last_clean_build[1], editor.output
    names = {*wanted, *(name for name in built if name.startswith("out/site/"))}
    assert sorted(name for name in names if built.get(name) != wanted.get(name)) == []


@promise
def nothing_public_holds_a_secret(editor):
    model = editor.model
    readers = [*model.addresses, *filter(None, model.addresses.values())]
    for folder, has_drafts in (("out/site/", editor.posts_drafts), ("out/export/", True)):
        files = {name: data for name, data in editor.output.items() if name.startswith(folder)}
        assert leaks(files, [*model.secrets(has_drafts), *readers]) == []
