"""What the editor may do next. Each step acts on the desk, and says the same to the model."""

import re
import shutil
from decimal import Decimal

from tests.desks import POWERS, TestDesk
from tests.word_files import docx, paragraph
from tests.year.editor import leaks, readable
from tests.year.model import PRICE, READERS, REGULARS, Game, Issue, Model, Note

STEPS = {}
CHART = ("5 10 18 wins", "5  8  9", "5  7  7", "5  4  0", "4  3  0", "5  2  0", "4  0")
BY_EMAIL = [name for name, email in READERS.items() if email]
SERVER_FAULTS = [
    ("rcpt", "450 Later"),
    ("data", "554 No"),
    ("rcpt", "hang up"),
    ("data", "hang up"),
]


def step(**choices):
    """Each argument is one of a list, or of what a function finds in the model.

    The step is open while there is something to choose for each.
    """

    def add(act):
        def options(model):
            return {name: of(model) if callable(of) else of for name, of in choices.items()}

        STEPS[act] = options
        return act

    return add


def next_places(model):
    return [] if model.drafts()[2:] or model.discarded else [len(model.issues) + 1]


@step(place=next_places)
def begin_issue(editor, place):
    issue, date = Issue(place, str(place)), f"March {2026 + place}"
    editor.do("new", *editor.ref(issue), "--date", date)
    sections = "  - starts:\n  - finishes:\n  - ratings: vprs\n"
    editor.desk.write(editor.manifest(issue), f"date: {date}\nsections:\n{sections}")
    editor.model.issues.append(issue)


@step(issue=Model.drafts, table=["regulars", "strangers", "gunboat Stab", "Gunboat"])
def start(editor, issue, table):
    model = editor.model
    is_gunboat = table not in ("regulars", "strangers")
    number = f"2027{model.next_letters()}{'rb32' if table == 'Gunboat' else 'rd10'}"
    turn = len(model.games) % 7
    players = REGULARS[turn:] + REGULARS[:turn] if table == "regulars" else model.strangers()
    game = Game(number, model.fresh("Host "), players, is_gunboat, issue)
    seats = [f"--player={power}={name}" for power, name in zip(POWERS, players, strict=True)]
    variant = ["Gunboat"] if table == "Gunboat" else ["Stab", *["--gunboat"] * is_gunboat]
    named = "--gm", game.gm, "--nickname", game.nickname
    editor.do("start", *variant, *named, *seats, "--year=2027", "--in", "/".join(editor.ref(issue)))
    model.games.append(game)


def report(game, number):
    rows = (
        f"{p:8} {name:26} {row}\n" for p, name, row in zip(POWERS, game.players, CHART, strict=True)
    )
    return f'{number} "{game.nickname}"\nGM: {game.gm}\n\n{"":36}01 02 03\n{"".join(rows)}'


@step(sequel=lambda model: model.sequels("running"))
def import_report(editor, sequel):
    game, issue = sequel
    editor.do("import", "-", "--into", *editor.ref(issue), stdin=report(game, game.number))
    game.finished_in = issue


@step(game=lambda model: model.games_in("finished"), issue=Model.drafts)
def import_it_again(editor, game, issue):
    before = editor.files()
    editor.attempt("import", "-", "--into", *editor.ref(issue), stdin=report(game, game.number))
    assert editor.files() == before


@step(sequel=lambda model: model.sequels("running"))
def import_under_a_mistyped_number(editor, sequel):
    """The report is turned away, or else the desk has an error until it is taken out."""
    game, issue = sequel
    other = Game("2027ZZrd10", "Host Elsewhere", editor.model.strangers(), False, issue)
    before = editor.desk.read(editor.manifest(issue))
    into = "--into", *editor.ref(issue)
    editor.desk.run("import", "-", *into, stdin=report(other, game.number), status=None)
    if editor.desk.read(editor.manifest(issue)) != before:
        editor.desk.run("check", status=1)
        editor.desk.write(editor.manifest(issue), before)


@step(sequel=lambda model: model.sequels("running", "finished"))
def correct_the_gm(editor, sequel):
    game, issue = sequel
    game.gm, game.corrected_in = editor.model.fresh("Host "), issue
    editor.type_in(issue, f"corrections: [{{number: {game.number}, gm: {game.gm}}}]")


def could_be_gunboat(model):
    sequels = model.sequels("running")
    return [(g, issue) for g, issue in sequels if not g.is_gunboat and g.players[0] not in REGULARS]


@step(sequel=could_be_gunboat)
def correct_to_gunboat(editor, sequel):
    game, issue = sequel
    game.is_gunboat, game.corrected_in = True, issue
    editor.type_in(issue, f"corrections: [{{number: {game.number}, gunboat: true}}]")


def lone_starts(model):
    """Those that nothing else refers to, and that no reader has seen."""
    games = model.games_in("running")
    return [g for g in games if not (g.started_in.edition or g.corrected_in or g.is_told)]


@step(game=lone_starts)
def void(editor, game):
    editor.screen(game.started_in).press(f"Remove {game.number}")
    editor.do("void", game.number, "It never began.")
    game.is_void = True


@step(game=lambda m: [g for g in m.games_in("finished") if not g.finished_in.is_released])
def remove_a_finish(editor, game):
    # Its start may stand above it in the same issue, with a button of the same name.
    editor.screen(game.finished_in).press(f"Remove {game.number}", last=True)
    game.finished_in = None


@step(issue=Model.drafts, naming=[*REGULARS[:2], "Player Sepia", "Player Q. Ochre"])
def write_outside(editor, issue, naming):
    note = Note(editor.model.fresh("Note "), editor.model.fresh("topic"), issue, naming)
    editor.type_in(issue, f"title: {note.title}\n    text: {note.text}")
    editor.model.notes.append(note)


@step(issue=Model.drafts, naming=REGULARS[:2])
def bring_in_an_article(editor, issue, naming):
    note = Note(editor.model.fresh("Note "), editor.model.fresh("topic"), issue, naming)
    file = editor.desk.root.parent / "article.docx"
    file.write_bytes(docx(paragraph(note.title, style="Title"), paragraph(note.text)))
    editor.do("import-article", file, "--into", *editor.ref(issue))
    editor.model.notes.append(note)


@step(note=Model.open_notes)
def reword_outside(editor, note):
    old, note.word = note.word, editor.model.fresh("topic")
    editor.desk.edit(editor.manifest(note.issue), old, note.word)


@step(note=Model.open_notes)
def reword_in_a_form_while_writing_outside(editor, note):
    links = editor.screen(note.issue).tree.iter("a")
    (edit,) = (link for link in links if link.get("aria-label") == f"Edit {note.title}")
    form = editor.browser.get(edit.get("href"))
    write_outside(editor, note.issue, REGULARS[0])
    note.word = editor.model.fresh("topic")
    assert not form.press("Save", {"v.text": note.text}).refusal


@step(note=Model.open_notes)
def move_down_and_up(editor, note):
    editor.screen(note.issue).press(f"Move {note.title} down").press(f"Move {note.title} up")


@step(note=Model.open_notes)
def remove(editor, note):
    editor.screen(note.issue).press(f"Remove {note.title}")
    note.removed_by = editor.last_change(note.issue)


@step(note=lambda model: [note for note in model.removed_notes() if not note.issue.is_released])
def restore(editor, note):
    editor.do("restore", note.removed_by)
    note.removed_by = None


@step(note=Model.open_notes)
def remove_outside(editor, note):
    editor.desk.run(*editor.build)  # No history can hold words that it was never shown.
    section = f"  - title: {note.title}\n    text: {note.text}\n"
    editor.desk.edit(editor.manifest(note.issue), section, "")
    note.removed_by = editor.last_change(note.issue)


def needless_drafts(model):
    """The last issue, if it has never been released and has no games."""
    last = model.issues[-1]
    is_needed = last.edition or any(game.last_place == last.place for game in model.games)
    return [] if is_needed or model.discarded else [last]


@step(issue=needless_drafts)
def discard(editor, issue):
    editor.do("discard", *editor.ref(issue))
    editor.model.discarded.append((editor.model.issues.pop(), editor.last_change(issue)))


@step(discarded=lambda model: model.discarded)
def restore_the_draft(editor, discarded):
    issue, change = discarded
    editor.do("restore", change)
    editor.model.issues.append(issue)
    editor.model.discarded.clear()


@step(name=lambda model: [name for name in REGULARS[:3] if name not in model.pseudonyms])
def add_a_pseudonym(editor, name):
    pseudonyms = editor.model.pseudonyms
    pseudonyms[name] = ("The Sultan", "The Kaiser", "The Doge")[len(pseudonyms)]
    people = "".join(f"{real}: {{pseudonym: {known}}}\n" for real, known in pseudonyms.items())
    editor.desk.write("registry/people.yaml", people)


@step(issue=Model.drafts)
def release(editor, issue):
    editor.do("release", *editor.ref(issue))
    editor.model.release(issue)


@step(name=lambda model: [name for name in ("zed", "zee", "patent") if name != model.zine])
def rename_the_zine(editor, name):
    editor.do("rename", editor.model.zine, name)
    editor.model.zine = name


@step(issue=lambda model: model.issues)
def renumber(editor, issue):
    number = str(issue.place) if issue.number.startswith("0") else f"0{issue.place}"
    editor.do("rename", "/".join(editor.ref(issue)), number)
    issue.number = number


@step(reader=list(READERS), amount=["5", "0.35", "12.10"])
def pay(editor, reader, amount):
    editor.do("pay", reader, amount)
    editor.model.balances[reader] += Decimal(amount)


@step(issue=Model.released)
def charge(editor, issue):
    editor.do("charge", *editor.ref(issue))
    for reader in READERS:
        editor.model.balances[reader] -= 0 if issue.is_charged else PRICE
    issue.is_charged = True


@step(issue=lambda model: [issue for issue in model.issues if issue.is_charged])
def reverse_the_charges(editor, issue):
    editor.do("reverse", "--issue", "/".join(editor.ref(issue)))
    for reader in READERS:
        editor.model.balances[reader] += PRICE
    issue.is_charged = False


def email(editor, issue, *flags, faults=()):
    """Runs `send` against a real server, and counts what the server got."""
    model, server = editor.model, editor.server
    server.faults, server.received = dict(faults), []
    editor.attempt("send", *editor.ref(issue), *flags)
    readers = {address: reader for reader, address in model.addresses.items()}
    for envelope in server.received:
        model.copies[readers[envelope.rcpt_tos[0]], issue, issue.edition] += 1
        assert not leaks({"sent.eml": envelope.content}, model.secrets(drafts_count=False))
        words = set(re.findall(r"topic\d+", readable("sent.eml", envelope.content)))
        assert words == {note.word for note in model.notes_in(issue)}


@step(issue=Model.released, reader=BY_EMAIL, fault=SERVER_FAULTS, flags=[[], ["--corrected"]])
def send_to_a_failing_server(editor, issue, reader, fault, flags):
    stage, answer = fault
    email(editor, issue, *flags, faults={(stage, editor.model.addresses[reader]): answer})


@step(reader=BY_EMAIL[::-1])
def change_an_address(editor, reader):
    editor.model.addresses[reader] = editor.model.fresh("moved") + "@example.org"
    editor.save_readers()


@step(issue=Model.released)
def send_until_all_have_it(editor, issue):
    """He asks those whose message broke off whether it came."""
    model, editor.stop = editor.model, None
    doubted = editor.desk.json("send", *editor.ref(issue), "--dry-run", status=None)
    answers = [
        f"--{'received' if model.copies[reader, issue, issue.edition] else 'again'}={address}"
        for reader, address in model.addresses.items()
        if address in doubted["unknown"]
    ]
    if answers:
        email(editor, issue, *answers)
    email(editor, issue, "--corrected")
    sent = editor.desk.json("send", *editor.ref(issue), "--dry-run")
    assert (sent["waiting"], sent["unknown"], sent["outdated"]) == ([], [], [])
    assert {reader for reader, of, _ in +model.copies if of is issue} == set(BY_EMAIL)


@step(issue=Model.released)
def print_the_mailing(editor, issue):
    editor.do("mail", *editor.ref(issue))
    made = editor.desk.snapshot(f"out/mail/{'-'.join(editor.ref(issue))}")
    booklet = {name: data for name, data in made.items() if name.endswith("booklet.pdf")}
    # The paper address is the one secret that is for paper.
    assert [word for _, word in leaks(booklet, editor.model.secrets(False))] == ["sequestered"]


@step(issue=Model.released)
def reopen(editor, issue):
    editor.do("reopen", *editor.ref(issue))
    issue.is_released = False


@step(kept=lambda model: [0, -1, 0.5] if any(model.balances.values()) else [])
def damage_the_accounts(editor, kept):
    whole = editor.desk.read("private/accounts.txt")
    last = whole.splitlines()[-1]
    if kept:
        cut = len(last) + 1 if kept < 0 else len(last) - last.index(".", 30)
        editor.desk.write("private/accounts.txt", whole[:-cut].encode())
    else:
        (editor.desk.root / "private/accounts.txt").unlink()
    editor.desk.run("balances", status=1)
    editor.do("recover")


@step(issue=Model.released)
def lose_an_edition(editor, issue):
    (editor.desk.root / editor.manifest(issue)).with_suffix(".edition.json").unlink()
    editor.desk.run(*editor.build, status=1)
    editor.stop = None
    editor.do("recover")


@step()
def export(editor):
    editor.do("export")


@step(issue=Model.released)
def upload(editor, issue):
    """From a copy with no out/, so the host alone can know what was sent there before."""
    host = TestDesk(editor.desk.root.with_name("host"))
    with editor.copy() as desk:
        desk.run("upload", "--to", host.root)
        assert host.snapshot() == TestDesk(desk.root / "out/site").snapshot()
    assert "{}/{}/index.html".format(*editor.ref(issue)) in host.snapshot()
    assert not leaks(host.snapshot(), editor.model.secrets(drafts_count=False))


@step()
def post_drafts_or_not(editor):
    editor.posts_drafts = not editor.posts_drafts


@step(part=["out", "out/site", "out/.cache"])
def delete_output(editor, part):
    shutil.rmtree(editor.desk.root / part, ignore_errors=True)


@step(issue=Model.drafts, table=["Gunboat", "strangers"])
def chase_a_result_with_a_blank_chart(editor, issue, table):
    start(editor, issue, table)
    game = editor.model.games[-1]
    letters = editor.desk.json("overdue", "--on", "May 2199", "--blank")["letters"]
    [letter] = [one["text"] for one in letters if game.number in one["text"]]
    letter = letter.replace("Result:  ", "Result: win").replace("Winners: ", "Winners: Austria")
    for name, row in zip(game.players, CHART, strict=True):
        letter = re.sub("Players:  .*", f"Players: {name}", letter, count=1)
        letter = letter.replace("Centres:  _", f"Centres: {row.removesuffix(' wins')} _", 1)
    editor.do("import", "-", "--into", *editor.ref(issue), stdin=letter)
    game.finished_in = issue
