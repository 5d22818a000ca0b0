"""A new custodian's first year, from moving in to the fourth issue."""

import json
import re

from tests.desks import TestDesk
from tests.pdfs import pdf_text

HISTORY = """\
Number;GM;Issue;Date;Power;Player;Final;Result
2025Arx02;Host A;7;May 2026;England;Player 1;20;win
;;;;Turkey;Player 2;9;survived
2025Brx02;Host A;8;Nov 2026;France;Player 2;18;win
;;;;Russia;Player 3;0;eliminated
"""
REPORT = """\
> {number} "Duel {n}"
> GM: Host B
>
>                     '01 '02 '03
> Italy     player 3    6  11  18  wins
> Germany   Player 1    6   5   {last}
"""
ZINE = """\
title: Letters Patent
email: editor@example.org
paper_address: 9 Secret Lane
terms: {price: 0.50}
"""
READERS = """\
Name,Address,Email
Reader One,"1 Example Street, Exampletown",
Reader Two,,two@example.org
"""


def ratings(desk, *arguments):
    return {p["name"]: p["rating"] for p in desk.json("ratings", "vprs", *arguments)["players"]}


def test_a_year_in_the_chair(tmp_path, shop):
    desk = TestDesk(tmp_path / "Zoë's desk", shop)
    desk.run("init", desk.root)
    (desk.root / "issues/my-zine/1.yaml").unlink()
    desk.write(
        "issues/my-zine/zine.yaml",
        ZINE,
    )
    desk.write("private/subscribers.csv", READERS)
    desk.run("pay", "Reader One", "1.50")
    desk.run("pay", "Reader Two", "5")

    history = desk.write("private/history.csv", HISTORY.encode("cp1252"))
    desk.run("import", history, "--back-issues")
    desk.run("release", "my-zine", 7)
    desk.run("release", "my-zine", 8)
    # A two-player win is 1 and a pool of 4, or of 5 if the loser is eliminated.
    assert ratings(desk) == {"Player 2": "1.40", "Player 1": "1.00", "Player 3": "0.00"}

    given = []
    for n, month in zip(range(9, 13), ("March", "June", "September", "December"), strict=True):
        manifest = desk.run("new", "my-zine", "--date", f"{month} 2027").stdout.strip()
        assert manifest == f"issues/my-zine/{n}.yaml"
        if given:
            pasted = REPORT.format(number=given[-1], n=n - 1, last=2)
            desk.run("import", "-", "--into", "my-zine", n, stdin=pasted)
        asked = ["Intimate Dip", "--gm", "Host B", "--nickname", f"Duel {n}", "--year", 2027]
        given.append(desk.json("start", *asked)["number"])
        more = "  - ratings: vprs\n    movement: true\n"
        if n == 11:
            more += "  - corrections: [{number: 27A, positions: {Ger: {centres: 6 5 0}}}]\n"
        desk.write(manifest, desk.read(manifest) + more)
        assert desk.run("check").stdout == "No mistakes found.\n"
        desk.run("build", "my-zine", n)
        desk.run("charge", "my-zine", n, status=1)
        desk.run("release", "my-zine", n)
        desk.run("mail", "my-zine", n)
        desk.run("charge", "my-zine", n)
        desk.run("build", "--released")

    assert given == ["2027Arx02", "2027Brx02", "2027Crx02", "2027Drx02"]
    # Player 3's wins are 6 as corrected, 5 and 5, which count double. The first was printed as 5.
    assert ratings(desk)["Player 3"] == "3.20"
    assert "1.00 Player 3 (1W)" in pdf_text(desk.root / "out/print/my-zine-10.pdf")
    assert "2.20 Player 3 (2W)" in pdf_text(desk.root / "out/print/my-zine-11.pdf")
    balances = desk.run("balances").stdout
    assert re.search(r"Reader One +-\$0\.50", balances)
    assert re.search(r"Reader Two +\$3\.00", balances)
    assert "Secret Lane" in pdf_text(desk.root / "out/mail/my-zine-12/booklet.pdf")
    assert "Secret Lane" not in pdf_text(desk.root / "out/site/my-zine/12/my-zine-12.pdf")
    assert not any(
        b"Reader One" in d or b"Secret Lane" in d for d in desk.snapshot("out/site").values()
    )
    desk.run("export")
    assert len(json.loads(desk.read("out/export/register.json"))["games"]) == 6
