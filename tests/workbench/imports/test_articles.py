import io

import pytest
import yaml

from tests.word_files import docx, paragraph, png, run
from tests.workbench.visits import serious_findings

MANIFEST = "issues/zed/1.yaml"
REPLY = b"From: Writer One <writer@example.org>\nSubject: Stab\n\nI disagree.\n\n> It is rated.\n"
FROM_WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style><!--
p.MsoNormal {margin:0in; font-size:12.0pt;} span.msoDel {text-decoration:line-through;}
--></style></head><body lang=EN-US><!--StartFragment-->
<p class=MsoNormal>It <i style='mso-bidi-font-style:normal'>may</i> be
<u>so</u>.<span style='mso-spacerun:yes'>&nbsp; </span><span class=msoDel><del>Not.</del></span>
Yes<a style='mso-footnote-id:ftn1' href="#_ftn1" name="_ftnref1"><span class=
MsoFootnoteReference><![if !supportFootnotes]>[1]<![endif]></span></a><o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p class=MsoListParagraphCxSpFirst style='text-indent:-.25in;mso-list:l0 level1 lfo1'><![if
!supportLists]><span style='mso-list:Ignore'>3.<span>&nbsp;&nbsp; </span></span><![endif]>Third</p>
<p class=MsoListParagraphCxSpLast style='mso-list:l0 level2 lfo1'><![if !supportLists]><span
style='font-family:"Courier New"'><span style='mso-list:Ignore'>o<span>&nbsp; </span></span></span>\
<![endif]>Within</p>
<p class=MsoNormal><!--[if gte vml 1]><v:shape><v:imagedata src="file:///clip_image001.png"/>
</v:shape><![endif]--><![if !vml]><img src="file:///C:/Temp/clip_image002.png"><![endif]></p>
<p class=MsoCaption>The map</p>
<div style='mso-element:footnote-list'><br clear=all><hr align=left size=1 width="33%">
<div style='mso-element:footnote' id=ftn1><p class=MsoFootnoteText><a href="#_ftnref1"
name="_ftn1"><span>[1]</span></a> They say.</p></div></div><!--EndFragment--></body></html>"""
WORDS_RTF = (
    r"{\rtf1{\*\shppict{\pict\picw3\pngblip\bliptag-12{\*\blipuid 0a1b}" + png().hex() + "}}}"
)
PLAIN = (
    "font-weight:400;font-style:normal;text-decoration:none;white-space:pre;white-space:pre-wrap;"
)
FROM_GOOGLE = (
    '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">'
    f'<h2 dir="ltr"><span style="{PLAIN}">Openings</span></h2>'
    f'<p dir="ltr"><span style="{PLAIN}">Plain, </span><span style="{PLAIN}font-weight:700">bold'
    f'</span><span style="{PLAIN}"> and 3</span><span style="{PLAIN}"><span style="font-size:0.6em;'
    f'vertical-align:super;">rd</span></span></p><br><ul><li dir="ltr" style="white-space:pre;">'
    f'<p role="presentation"><span style="{PLAIN}">One</span></p></li><ul><li dir="ltr">'
    f'<p role="presentation"><span style="{PLAIN}">Within</span></p></li></ul>'
    f'<li><p><span style="{PLAIN}">Two</span></p></li></ul></b><br>'
)
PASTES = {
    "word": (
        FROM_WORD,
        "It *may* be __so__. Yes[^2]\n\n3. Third\n   - Within\n\n![The map](pasted.png)\n\n"
        "[^2]: They say.",
    ),
    "google": (FROM_GOOGLE, "## Openings\n\nPlain, **bold** and 3^rd^\n\n- One\n  - Within\n- Two"),
}


def test_files_dropped_on_an_issue_are_looked_over_and_added(desk, tab):
    desk.issue(1, "- text: Welcome.")
    tab.goto("/issues/zed/1")
    article = docx(paragraph("Lepanto", style="Title"), paragraph("Words.", run("No.", "hidden")))
    dropped = tab.evaluate_handle(
        """(files) => {
            const dropped = new DataTransfer();
            for (const [name, bytes] of files)
                dropped.items.add(new File([new Uint8Array(bytes)], name));
            return dropped;
        }""",
        [["a.docx", list(article)], ["b.eml", list(REPLY)]],
    )
    tab.locator("h1").dispatch_event("drop", {"dataTransfer": dropped})
    tab.get_by_text("Hidden text").wait_for()
    assert not serious_findings(tab)
    tab.get_by_label("Author").first.fill("Writer Two")
    tab.get_by_label("Add it as").last.select_option("A letter")
    tab.get_by_label("Leave out the text that it quotes").check()
    tab.get_by_role("button", name="Add to the issue").click()
    tab.get_by_text("Added Lepanto.").wait_for()
    assert tab.url.endswith("#section-1")
    assert yaml.safe_load(desk.read(MANIFEST))["sections"][1:] == [
        {"title": "Lepanto", "by": "Writer Two", "text": "Words.\n"},
        {"letters": [{"from": "Writer One", "text": "I disagree.\n"}]},
    ]
    tab.locator("[type=file]").set_input_files(desk.write("old.doc", b"\xd0\xcf\x11\xe0"))
    assert ".docx" in tab.get_by_role("alert").inner_text()


def test_an_unreadable_file_does_not_hold_up_the_others(desk, client):
    desk.issue(1, "- text: Welcome.")
    files = {"old.doc": b"\xd0\xcf\x11\xe0", "b.eml": REPLY, "torn.docx": b"PK\x03\x04"}
    dropped = [(io.BytesIO(data), name) for name, data in files.items()]
    _, fields = client.get("/issues/zed/1").form("Discard this draft")
    page = client.post("/issues/zed/1", dict(fields) | {"file": dropped})
    assert page.refusal.count("This one cannot be added") == 2
    page.press("Add to the issue")
    assert [one.get("title") for one in yaml.safe_load(desk.read(MANIFEST))["sections"]] == [
        *(None, "Stab")
    ]


@pytest.mark.parametrize("program", PASTES)
def test_a_rich_paste_becomes_prose(desk, tab, program):
    html, prose = PASTES[program]
    desk.issue(1, {"title": "Mine", "text": "Mine.[^1]"})
    tab.goto("/issues/zed/1")
    tab.get_by_label("Edit Mine").click()
    area = tab.locator(".prose-field textarea")
    area.press("Control+End")
    area.evaluate(
        """(area, kinds) => {
            const clipboardData = new DataTransfer();
            for (const kind in kinds) clipboardData.setData(`text/${kind}`, kinds[kind]);
            area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        {"html": html, "rtf": WORDS_RTF, "plain": "Words"},
    )
    tab.get_by_text("Pasting…").wait_for(state="hidden")
    assert area.input_value() == f"Mine.[^1]\n\n{prose}"
    area.press("Control+z")
    assert area.input_value() == "Mine.[^1]"
