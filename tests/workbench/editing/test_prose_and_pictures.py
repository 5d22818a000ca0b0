import io

import pytest
import yaml
from PIL import Image

from tests.workbench.visits import serious_findings

FILE = "issues/zed/1.yaml"
FORM = f'/edit/{FILE}?at=["sections",0]'


def png(shade=0):
    data = io.BytesIO()
    Image.new("L", (40, 30), shade).save(data, "PNG")
    return data.getvalue()


@pytest.fixture(autouse=True)
def manifest(desk):
    desk.issue(1, "- text: Words.")


@pytest.fixture
def upload(client):
    token = dict(client.get(FORM).form("Save")[1])["_token"]

    def upload(name, data):
        fields = {"_token": token, "picture": (io.BytesIO(data), name)}
        return client.http.post("/pictures/", data=fields).json

    return upload


def test_a_picture_overwrites_none_and_is_kept_once(upload, desk):
    desk.write("issues/zed/map.png", png(1))
    names = [upload("Map.PNG", png(shade))["name"] for shade in (2, 3, 2)]
    assert names == ["Map-2.png", "Map-3.png", "Map-2.png"]
    assert desk.snapshot("pictures") == {"pictures/Map-2.png": png(2), "pictures/Map-3.png": png(3)}


@pytest.mark.parametrize("name", ["../issues/my map.png", "my (map).png", ".my map.png"])
def test_a_picture_lands_only_among_the_pictures(upload, desk, name):
    before = desk.snapshot()
    assert upload(name, png()) == {"name": "my-map.png"}
    assert desk.snapshot().keys() - before.keys() <= {"pictures/my-map.png", ".zinepress.lock"}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("desk.yaml", b"format: 1"),
        ("map.png", b"Not a picture"),
        ("cut.png", png()[:-30]),
        ("map.svg", b"<svg><script>1</script></svg>"),
    ],
)
def test_what_is_no_sound_picture_is_refused_by_name(upload, desk, name, data):
    assert name in upload(name, data)["refusal"]
    assert not (desk.root / "pictures").exists()


def test_the_buttons_mark_prose_and_bring_in_a_picture(desk, tab):
    tab.goto(FORM)
    area = tab.get_by_label("Text", exact=True)
    area.fill("Send orders soon.\nFirst\nSecond")
    for chosen, button in (([18, 30], "Numbers"), ([4, 12], "Bold")):
        area.evaluate("(area, [start, end]) => area.setSelectionRange(start, end)", chosen)
        tab.get_by_role("button", name=button).click()
    tab.keyboard.press("Control+End")
    picture = {"name": "The map.png", "mimeType": "image/png", "buffer": png()}
    tab.get_by_label("Bring in a picture").set_input_files(picture)
    tab.get_by_text("as The-map.png").wait_for()
    tab.keyboard.type("Spring")
    assert serious_findings(tab) == []
    tab.get_by_role("button", name="Save and go on").click()
    tab.get_by_text("Saved.").wait_for()
    text = yaml.safe_load(desk.read(FILE))["sections"][0]["text"]
    assert text.strip() == "Send **orders** soon.\n\n1. First\n2. Second\n\n![Spring](The-map.png)"
    assert desk.codes() == []


def test_italics_leave_a_dislodged_unit_its_star(desk, tab):
    tab.goto(FORM)
    area = tab.get_by_label("Text", exact=True)
    area.fill("I sent A Bul*, F Nth-Nwy **late**, alas")
    area.select_text()
    tab.get_by_role("button", name="Italic").click()
    assert area.input_value() == r"*I sent A Bul\*, F Nth-Nwy **late**, alas*"


def test_a_picture_is_dropped_on_its_field(desk, tab):
    tab.goto(f"{FORM}&new=yes&kind=picture")
    dropped = tab.evaluate_handle(
        """(bytes) => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([new Uint8Array(bytes)], "map.png"));
            return dropped;
        }""",
        list(png()),
    )
    tab.get_by_text("or drop one here").dispatch_event("drop", {"dataTransfer": dropped})
    tab.get_by_text("as map.png").wait_for()
    tab.get_by_role("button", name="Save and go on").click()
    tab.get_by_text("Saved.").wait_for()
    assert yaml.safe_load(desk.read(FILE))["sections"][0] == {"picture": "map.png"}
