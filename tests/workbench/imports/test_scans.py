from tests.actions.imports.test_scans import with_text
from tests.desks import TestDesk
from tests.workbench.visits import serious_findings


def test_a_scan_that_waits_is_called_a_draft(client, desk):
    desk.write("issues/zed/1 1986.pdf", with_text("One"))
    desk.run("import-scans", "--zine", "zed", "--drafts")
    assert "1986 Draft" in client.get("/issues/").text


def test_a_dropped_folder_is_confirmed_in_one_table(tab, desk, tmp_path):
    box = TestDesk(tmp_path / "box")
    for name in ("1986/Zed 1.pdf", "Zed 2 May 1987.pdf", "odd.pdf", "unwanted 7.pdf"):
        box.write(name, with_text(name))
    tab.goto("/issues/")
    tab.get_by_role("link", name="Bring in scans").click()
    tab.wait_for_load_state()
    mouse = tab.context.new_cdp_session(tab)
    dragged = {"items": [], "files": [str(box.root)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": dragged})
    assert tab.get_by_label("Date of box/1986/Zed 1.pdf").input_value() == "1986"
    assert serious_findings(tab) == []
    tab.get_by_role("checkbox", name="unwanted").uncheck()
    tab.get_by_label("Number of box/odd.pdf").fill("3")
    tab.get_by_role("button", name="Bring them in").click()
    assert "box/odd.pdf" in tab.inner_text(".refusal") and not desk.read_project().desk.issues
    tab.get_by_label("Date of box/odd.pdf").fill("1988")
    tab.get_by_role("button", name="Bring them in").click()
    tab.get_by_text("Released 3 issues").wait_for()
    issues = desk.read_project().desk.issues
    assert [(i.ref.number, str(i.date)) for i in issues if i.released] == [
        *(("1", "1986"), ("2", "May 1987"), ("3", "1988"))
    ]
