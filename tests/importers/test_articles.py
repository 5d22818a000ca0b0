import io
import random
import re
from email.message import EmailMessage
from html import escape

import pytest
import yaml
from bs4 import BeautifulSoup
from PIL import Image

from tests.pdfs import blank_pdf, column_lines, images
from tests.word_files import docx, note_mark, paragraph, picture, png, run, table
from zinepress.publish.typeset.prose import to_html
from zinepress.publish.typeset.text_prose import prose_lines

MANIFEST = "issues/zed/1.yaml"


@pytest.fixture
def bring(desk, tmp_path):
    """Imports a file, and returns the answer with the section that it became."""
    desk.issue(1, "- text: Welcome.  # Mine.")

    def bring(name, content, *flags, status=0):
        (file := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        answer = desk.json("import-article", file, "--into", "zed", 1, *flags, status=status)
        return answer, yaml.safe_load(desk.read(MANIFEST))["sections"][-1]

    return bring


def mail(text, html=None, sender="Writer One <writer@example.org>", subject="Re: Stab"):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "editor@example.org", subject
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    return message


def test_a_word_file_keeps_all_that_it_shows(desk, bring):
    file = docx(
        paragraph("The Lepanto", style="Title"),
        paragraph("by Writer One"),
        paragraph("Openings", style="Heading1"),
        paragraph(run("Bold", "strong"), " and ", run("lined", "u"), " A Bul*", note_mark(0)),
        paragraph(" ", style="Heading1"),
        paragraph("Roses\nViolets"),
        paragraph("Seventh", item=(2, 0)),
        paragraph("Within", item=(2, 1)),
        paragraph("Eighth", item=(2, 0)),
        table(["Power", "Centres"], ["Italy", "18"]),
        paragraph("A Ven\tTri\tholds\nF Nap\tION\tfails"),
        paragraph(picture(0)),
        notes=[paragraph("So ", run("they", "em"), " say.")],
        pictures=[png()],
    )
    _, section = bring("sent.docx", file)
    assert (section["title"], section["by"]) == ("The Lepanto", "Writer One")
    assert re.sub("(?<=\\w)  +(?=\\w)", "  ", section["text"]) == (
        "# Openings\n\n**Bold** and __lined__ A Bul\\*[^1]\n\nRoses  \nViolets\n\n"
        "7. Seventh\n   a. Within\n8. Eighth\n\n"
        "| Power | Centres |\n| --- | --- |\n| Italy | 18 |\n\n"
        "```\nA Ven  Tri  holds\nF Nap  ION  fails\n```\n\n"
        "![](zed-1-picture.png)\n\n[^1]: So *they* say.\n"
    )
    assert "# Mine." in desk.read(MANIFEST)
    desk.run("build")
    assert len(images(next(desk.root.glob("out/**/zed-1.pdf")))) == 1


def test_changes_are_accepted_and_what_is_unseen_stays_out(desk, bring):
    changed = paragraph(
        "Kept ",
        f"<w:ins>{run('added ')}</w:ins>",
        "<w:del><w:r><w:delText>deleted </w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('before ')}</w:moveFrom><w:moveTo>{run('moved ')}</w:moveTo>",
        run("hidden ", "hidden"),
        run("styled ", "aside"),
        '<w:r><w:commentReference w:id="1"/></w:r>',
        "end.",
    )
    pictures = paragraph(picture(0, cut='l="50000"'), picture(1, "link"))
    outside = desk.write("private/map.png", png("blue")).as_uri()
    answer, section = bring("a.docx", docx(changed, pictures, pictures=[png(), outside]))
    assert section["text"] == "Kept added moved end.\n\n![](zed-1-picture.png)\n"
    assert sorted(answer["articles"][0]["left_out"]) == [
        "A picture that is only linked to",
        "Comments",
        "Hidden text",
        "Words that a tracked change deleted",
    ]
    (kept,) = desk.snapshot("pictures").values()
    assert Image.open(io.BytesIO(kept)).size == (150, 120)


def test_a_deleted_row_item_or_paragraph_end_is_gone(bring):
    row = f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Gone')}</w:tc></w:tr></w:tbl>"
    joined = paragraph("Run ", item=(2, 0)).replace("</w:pPr>", "<w:rPr><w:del/></w:rPr></w:pPr>")
    blocks = table(["A", "B"]).replace("</w:tbl>", row), joined, paragraph("on.", item=(2, 0))
    assert (
        bring("a.docx", docx(*blocks))[1]["text"]
        == "|  |  |\n| --- | --- |\n| A | B |\n\n7. Run on.\n"
    )


def test_what_word_only_lays_out_is_read_as_it_looks(bring):
    skipping = (
        f'<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr><w:tc>{paragraph("5")}</w:tc></w:tr>'
    )
    answer, section = bring(
        "a.docx",
        docx(
            paragraph("Openings\t2", style="toc1"),
            paragraph("I", about='<w:framePr w:dropCap="drop"/>'),
            paragraph("taly wrote:"),
            paragraph("Trust me.", about='<w:ind w:left="720"/>'),
            table(["Italy", "4"]).replace("</w:tbl>", f"{skipping}</w:tbl>"),
        ),
    )
    assert section["text"] == (
        "Italy wrote:\n\n> Trust me.\n\n|  |  |\n| --- | --- |\n| Italy | 4 |\n|  | 5 |\n"
    )
    (left_out,) = answer["articles"][0]["left_out"]
    assert "table of contents" in left_out


@pytest.mark.parametrize(("creator", "by"), [("One, Writer", "Writer One"), ("office-pc", None)])
def test_a_files_properties_give_a_name_but_not_a_login(bring, creator, by):
    about = {"docProps/core.xml": f"<about><creator>{creator}</creator></about>"}
    assert bring("a.docx", docx(paragraph("Words."), more=about))[1].get("by") == by


def test_a_small_picture_prints_as_wide_as_its_writer_made_it(desk, bring):
    small, wide = (paragraph(picture(0, inches=inches)) for inches in (2, 6))
    text = bring("a.docx", docx(small, wide, pictures=[png()]))[1]["text"]
    assert text == '![](zed-1-picture.png "51 mm")\n\n![](zed-1-picture.png)\n'
    desk.run("build")
    printed, _ = images(desk.root / "out/print/zed-1.pdf")
    assert printed["width"] == pytest.approx(144, abs=1)
    assert "51 mm" not in desk.read("out/text/zed-1.txt")


def test_it_is_added_once_and_may_be_taken_back_and_added_again(desk, bring):
    before = desk.read(MANIFEST)
    file = docx(paragraph(picture(0), picture(1)), pictures=[png(), png("blue")])
    bring("a.docx", file)
    assert len(desk.snapshot("pictures")) == 2
    assert bring("a.docx", file, status=1)[0]["problems"][0]["code"] == "exists"
    desk.run("restore", desk.json("history")["changes"][0]["id"])
    assert desk.read(MANIFEST) == before
    bring("a.docx", file)
    assert len(desk.snapshot("pictures")) == 2


def test_a_pdf_goes_in_once_as_finished_pages(desk, bring):
    pdf = blank_pdf(2)
    _, section = bring("Our_pages.pdf", pdf, "--by=Writer One")
    assert section == {"title": "Our pages", "by": "Writer One", "pages": "Our_pages.pdf"}
    assert bring("Our_pages.pdf", pdf, status=1)[0]["problems"][0]["code"] == "exists"
    assert bring("Our_pages.pdf", blank_pdf(3))[1]["pages"] == "Our_pages-2.pdf"
    assert (desk.root / "issues/zed/Our_pages.pdf").read_bytes() == pdf


REPLY = (
    "I disagree.\n\nOn 1 May 2026, The Editor wrote:\n> Stab is rated.\n\n"
    "-- \nWriter One <writer@example.org>\n1 Example Street\n"
)
REPLY_HTML = (
    '<div dir="ltr">I disagree.</div><br><div class="gmail_quote"><div class="gmail_attr">On 1 May,'
    ' The Editor wrote:</div><blockquote class="gmail_quote">Stab is rated.</blockquote></div>'
    '<span class="gmail_signature_prefix">-- </span><div class="gmail_signature">1 Example Street'
    '<br><a href="mailto:writer@example.org">Writer@example.org</a></div>'
)
OUTLOOK_HTML = (
    "<div class=WordSection1><p class=MsoNormal>I disagree.<o:p></o:p></p><p class=MsoNormal>-- "
    "<br>1 Example Street, writer@example.org</p><div style='border-top:solid'><p class=MsoNormal>"
    "<b>From:</b> The Editor<br><b>Sent:</b> 1 May<br><b>To:</b> &lt;writer@example.org&gt;</p>"
    "</div><p class=MsoNormal>Stab is rated.</p></div>"
)


@pytest.mark.parametrize(
    "html", [None, REPLY_HTML, OUTLOOK_HTML], ids=["plain", "gmail", "outlook"]
)
def test_a_mail_gives_its_senders_name_and_never_his_address(desk, bring, html):
    sent = mail(REPLY, html).as_bytes()
    answer, section = bring("writer@example.org.eml", sent)
    assert (section["title"], section["by"]) == ("Stab", "Writer One")
    assert "Stab is rated." in section["text"] and "Example Street" in section["text"]
    assert answer["articles"][0]["may_leave_out"] == ["quoted", "signature"]
    _, section = bring("a.eml", sent, "--letter", "--leave-out=quoted", "--leave-out=signature")
    assert section == {"letters": [{"from": "Writer One", "text": "I disagree.\n"}]}
    assert "writer@" not in desk.read(MANIFEST).lower()


def test_a_mail_with_no_name_or_subject_is_not_called_by_its_address(desk, bring):
    sent = mail("I disagree.", sender="writer@example.org", subject="").as_bytes()
    answer, _ = bring("a.eml", sent, "--letter", status=1)
    assert answer["problems"][0]["code"] == "missing-key"
    bring("From writer@example.org.eml", sent)
    assert "writer" not in desk.read(MANIFEST)


def test_a_mail_brings_its_attached_article_and_pictures(desk, bring):
    sent = mail("Here it is.")
    about = {"docProps/core.xml": "<about><creator>Former Owner</creator></about>"}
    attached = docx(paragraph("Words. writer@example.org"), more=about)
    sent.add_attachment(attached, "application", "msword", filename="Mine.docx")
    sent.add_attachment(png(), "image", "png", filename="map.png")
    sent.add_attachment(b"1,2", "application", "zip", filename="more.zip")
    answer, section = bring("a.eml", sent.as_bytes())
    assert section == {"title": "Mine", "by": "Writer One", "text": "Words.\n"}
    assert answer["articles"][0]["left_out"] == ["The attached file more.zip"]
    assert answer["articles"][1]["left_out"] == ["The sender's e-mail address"]
    assert "![](zed-1-picture.png)" in desk.read(MANIFEST)


def test_a_mail_in_several_parts_loses_none(bring):
    sent = mail("Before the map.")
    sent.add_attachment(png(), "image", "png", filename="map.png", disposition="inline")
    sent.add_attachment("After it.", disposition="inline")
    sent.add_attachment(mail("Another."))
    answer, section = bring("a.eml", sent.as_bytes())
    assert letters(section["text"]) == "Beforethemap.Afterit.![](zed-1-picture.png)"
    assert len(answer["articles"][0]["left_out"]) == 1


def test_a_title_and_author_that_he_gives_replace_the_files_own(bring):
    answer, section = bring("a.txt", "Lepanto\nby Writer One\n\nWords.", "--title=Mine", "--by=")
    assert section == {"title": "Mine", "text": "Words.\n"}
    assert len(answer["articles"][0]["left_out"]) == 2
    _, section = bring("a.txt", "Thanks again\n\nWords.", "--title=Mine")
    assert section["text"] == "Thanks again\n\nWords.\n"


def test_a_page_from_google_docs_has_its_notes_and_no_comments(bring):
    page = (
        '<style>.c1{font-weight:700}#aside{display:none}</style><p><span class="c1">So</span><sup>'
        '<a href="#ftnt1" id="ftnt_ref1">[1]</a></sup><sup><a href="#cmnt1" id="cmnt_ref1">[a]</a>'
        '</sup> it is.<p id="aside">No.<div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a> A note.</p>'
        '</div><div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>Is it?</p><p>Surely not.</p></div>'
    )
    assert bring("a.html", page)[1]["text"] == "**So**[^1] it is.\n\n[^1]: A note.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_is_the_same_however_it_was_saved(bring, encoding):
    typed = "Café Society\r\nby Writer One\r\n\r\nIt’s “over” for *him*, café and all.\r\n"
    assert bring("a.txt", typed.encode(encoding))[1] == {
        "title": "Café Society",
        "by": "Writer One",
        "text": "It’s “over” for \\*him\\*, café and all.\n",
    }


WHOLE = docx(paragraph("Words."))
REFUSED = {
    "old.doc": (b"\xd0\xcf\x11\xe0" + bytes(600), "unreadable", ".docx"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "unreadable", "password"),
    "mac.pages": (WHOLE, "unreadable", "Export To"),
    "cut.docx": (WHOLE[:-40], "unreadable", ".docx"),
    "broken.docx": (docx("<w:p>"), "unreadable", ".docx"),
    "cut.pdf": (blank_pdf(2)[:-60], "unreadable", "cut short"),
    "empty.txt": (b"", "unreadable", "again"),
    "swollen.docx": (docx(more={"word/more.xml": " " * 10_000_001}), "too-large", "Divide"),
    "lines.txt": (b"Words\n" * 10_001, "too-large", "Divide"),
    "lines.html": (b"Words<br>\n" * 10_001, "too-large", "10,000 lines"),
    "tags.html": (b"<p>" * 100_001, "too-large", "Divide"),
    "deep.html": (b"<div>" * 3000 + b"Words", "unreadable", "again"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_remedy(desk, bring, name):
    content, code, remedy = REFUSED[name]
    before = desk.read(MANIFEST)
    (problem,) = bring(name, content, status=1)[0]["problems"]
    assert problem["code"] == code and problem["file"].endswith(name)
    assert remedy in problem["message"] and desk.read(MANIFEST) == before


def test_a_word_file_is_not_taken_for_a_workbook(desk):
    (problem,) = desk.run("import", desk.write("a.docx", WHOLE), status=1).problems
    assert "import-article" in problem.message


SIGNS = r"""
A Bul* *cc04 3*3*3 _ __ a_b ** ~~ ~5.36 ^ x^2^ [^1] [^1]: [a](b) [a]: ![a](b) ` ``` \ \* # ## >
>17 | - + --- === 1. 1989. a. (b) iv. <u> </p> &amp; &#42; & {} : ! ( ) é £5 F'03 “so” … Ven-Tri
word more words and
"""
WORDS = SIGNS.split()
LOOKS = ("strong", "em", "u", "s", "sup")


def letters(text):
    return "".join(text.split())


@pytest.mark.parametrize("kind", ["docx", "html", "eml"])
@pytest.mark.parametrize("seed", range(2))
def test_every_word_and_sign_reaches_the_page(desk, bring, kind, seed):
    dice, blocks = random.Random(f"{kind}{seed}"), []
    for n in range(60):
        place = dice.choice(["p", "p", "p", "h2", "li", "td"])
        gaps = ["", " ", " ", " ", "\n" if place == "p" else " "]
        runs = [
            (dice.choice(WORDS) + dice.choice(gaps), dice.sample(LOOKS, dice.choice([0, 0, 1, 2])))
            for _ in range(dice.randint(1, 7))
        ]
        blocks += [("p", [(f"Mark{n}.", [])]), (place, runs)]
    if kind == "docx":
        sent = docx(*(in_word(*block) for block in blocks))
    else:
        sent = "".join(in_html(*block) for block in blocks)
        sent = mail("", sent).as_bytes() if kind == "eml" else sent
    bring(f"a.{kind}", sent, "--title", "Signs")
    desk.run("build")

    web = BeautifulSoup(
        next(desk.root.glob("out/**/zed/1/index.html")).read_text("utf-8"), "html5lib"
    )
    paper = letters("".join(map("".join, column_lines(next(desk.root.glob("out/**/zed-1.pdf"))))))
    shown = letters(web.get_text())
    for n, (place, runs) in enumerate(blocks[1::2]):
        words = letters("".join(text for text, _ in runs))
        assert f"Mark{n}.{words}" in shown.replace("Cell", ""), (place, runs)
        # A page's head may come between them, and a heading is in capitals.
        printed = iter(paper.partition(f"Mark{n}.")[2].partition(f"Mark{n + 1}.")[0].casefold())
        assert all(sign in printed for sign in words.casefold()), (place, runs)


@pytest.mark.parametrize("seed", range(2))
def test_a_plain_text_loses_no_sign(desk, bring, seed):
    dice, words = random.Random(seed), [*WORDS, "*so", "so*", "_so_", "`so`", "~~so~~", "   "]
    starts = [
        "Mark",
        "# Mark",
        "| Mark |",
        "[^1]: Mark",
        "[a]: a.html\nMark",
        "```\nMark",
        "    Mark",
    ]
    lines = [
        f"{dice.choice(starts)}{n} {' '.join(dice.choices(words, k=8))}" + dice.choice(["", "\n"])
        for n in range(80)
    ]
    bring("a.txt", "\n".join(lines), "--title", "Signs")
    desk.run("build", "--only", "html")
    web = BeautifulSoup(
        next(desk.root.glob("out/**/zed/1/index.html")).read_text("utf-8"), "html5lib"
    )
    assert letters("".join(lines)) in letters(web.get_text())


def test_a_plain_text_keeps_its_shape(bring):
    typed = (
        "          Lepanto\n          by Writer One\n\nOpenings\n--------\n\n"
        "It is an opening that *every Italian* has heard of, and that few of\n"
        "them have played. See https://example.org/~one/two_words\n\n"
        "+ 1 in Tunis\n+ 2 in Smyrna\n\na) Convoy\nb) Land\n\n* * *\n\n"
        "Roses are red,\n  Trieste is too.\n\n*A Bul*    fails\nF Nap      holds\n"
    )
    assert bring("a.txt", typed)[1] == {
        "title": "Lepanto",
        "by": "Writer One",
        "text": "### Openings\n\nIt is an opening that \\*every Italian\\* has heard of,"
        " and that few of them have played. See https://example.org/~one/two_words\n\n"
        "+ 1 in Tunis\n+ 2 in Smyrna\n\na) Convoy\nb) Land\n\n---\n\n"
        "Roses are red,  \n  Trieste is too.\n\n```\n*A Bul*    fails\nF Nap      holds\n```\n",
    }


@pytest.mark.parametrize(
    ("rows", "heads"),
    [
        ("<td>Austria<td>Reader One<tr><td>Italy<td>Reader Two", []),
        ("<td>Austria<td>18<tr><td>Italy<td>16", []),
        ("<td><b>Austria</b><td>Won<tr><td><b>Italy</b><td>Lost", []),
        ("<td>Power<td>Centres<tr><td>Italy<td>16", ["Power", "Centres"]),
        ("<td><b>Power</b><td><b>Player</b><tr><td>Italy<td>Reader Two", ["Power", "Player"]),
        ("<td><b>Power</b><td><b>1901</b><tr><td>Italy<td>4", ["Power", "1901"]),
        ("<td>Power<td>1901<td>1902<tr><td>Italy<td>4<td>5", ["Power", "1901", "1902"]),
        ("<th>Power<th>Player<tr><td>Italy<td>Reader Two", ["Power", "Player"]),
    ],
)
def test_a_table_has_heads_only_if_its_writer_gave_it_some(bring, rows, heads):
    text = bring("a.html", f"<table><tr>{rows}</table>")[1]["text"]
    printed = BeautifulSoup(to_html(text), "html5lib")
    assert [cell.text for cell in printed("th")] == heads and len(printed("tr")) == 2
    words = BeautifulSoup(rows, "html5lib").text
    assert re.sub("[-* ]", "", "".join(prose_lines(text, "numbers", 70))) == letters(words)


def test_a_table_keeps_its_alignment_and_the_heads_of_its_style(bring):
    grid = table(["Power", "Player", "Result"], ["Italy", "Reader Two", "Won"])
    for words, side in (("Reader Two", "center"), ("Won", "right")):
        aligned = paragraph(words).replace("<w:pPr>", f'<w:pPr><w:jc w:val="{side}"/>')
        grid = grid.replace(paragraph(words), aligned)
    grid = grid.replace("<w:tbl>", '<w:tbl><w:tblPr><w:tblStyle w:val="Banded"/></w:tblPr>')
    assert bring("a.docx", docx(grid))[1]["text"] == (
        "| Power | Player | Result |\n| --- | :-: | --: |\n| Italy | Reader Two | Won |\n"
    )


def in_word(place, runs):
    inner = "".join(run(text, *looks) for text, looks in runs)
    if place == "td":
        return table([inner, "Cell"])
    return paragraph(inner, style="Heading1" * (place == "h2"), item=place == "li" and (1, 0))


def in_html(place, runs):
    inner = "".join(
        "".join(f"<{look}>" for look in looks)
        + escape(text).replace("\n", "<br>")
        + "".join(f"</{look}>" for look in reversed(looks))
        for text, looks in runs
    )
    around = {"li": "<ul>{}</ul>", "td": "<table><tr>{}<td>Cell</table>"}.get(place, "{}")
    return around.format(f"<{place}>{inner}</{place}>")
