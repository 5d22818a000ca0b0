"""File names as another system spells them: with accents apart, or in another case."""

import pytest

from tests.files.media.test_pictures import photo
from zinepress.actions.editing.attachments import add_picture
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder

TYPED, OF_A_MAC = "C\u00f4te", "Co\u0302te"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("folder", ["pictures", "issues/zed"])
@pytest.mark.parametrize(("stored", "named"), [(OF_A_MAC, TYPED), (TYPED, OF_A_MAC)])
def test_a_file_is_found_however_its_accents_are_spelt(desk, folder, stored, named):
    desk.write(f"{folder}/{stored}/{stored}.png", photo("PNG"))
    desk.write(f"issues/zed/{stored}.md", f"The coast.\n\n![]({named}/{named}.png)")
    desk.issue(1, f"- file: {named}.md")
    assert desk.told("build", "--only", "html") == []
    assert len(list(desk.root.glob("out/site/zed/1/picture-*"))) == 1


def test_a_macs_file_is_saved_in_its_place_and_moves_with_its_zine(desk):
    desk.write(f"issues/zed/{OF_A_MAC}.md", "Old.")
    desk.issue(1, f"- file: {TYPED}.md")
    with Workspace(Folder(desk.root)).editing("Write") as edit:
        edit.write(f"issues/zed/{TYPED}.md", edit.read(f"issues/zed/{TYPED}.md") + b" New.")
    assert names(desk.root / "issues/zed") == ["1.yaml", f"{OF_A_MAC}.md", "zine.yaml"]
    desk.run("rename", "zed", "wye")
    assert names(desk.root / "issues") == ["wye"]
    assert names(desk.root / "issues/wye") == ["1.yaml", f"{TYPED}.md", "zine.yaml"]
    assert desk.read(f"issues/wye/{TYPED}.md") == "Old. New."


def test_a_picture_from_a_mac_keeps_its_accent_and_is_not_stored_twice(desk):
    desk.write(f"pictures/{OF_A_MAC}.png", photo("PNG"))
    workspace = Workspace(Folder(desk.root))
    assert add_picture(workspace, called=f"{OF_A_MAC}.png", data=photo("PNG")) == f"{TYPED}.png"
    assert len(names(desk.root / "pictures")) == 1


@pytest.mark.parametrize(("old", "new"), [("zed", "Zed"), ("zed/1a", "zed/1A")])
def test_a_released_issue_is_renamed_by_case_alone_and_back(desk, old, new):
    desk.issue("1a", "- text: The coast.")
    (desk.root / "issues/zed/empty").mkdir()
    desk.run("release", "zed", "1a")
    desk.run("build", "--only", "html")
    before = desk.snapshot("issues")
    desk.run("rename", old, new)
    assert set(desk.snapshot("issues")) == {file.replace(old, new) for file in before}
    assert desk.told("build", "--only", "html") == []
    # Some hosts heed case, so the pages must be filed just as their links spell them.
    page = "out/site/zed/1a/index.html".replace(old, new)
    assert b"The coast." in desk.snapshot("out/site")[page]
    desk.run("rename", new, old)
    assert (desk.snapshot("issues"), desk.codes()) == (before, [])
