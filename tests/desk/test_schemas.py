import json
import re

import jsonschema
import pytest
import yaml

from tests.desks import REPOSITORY, TestDesk
from zinepress.desk.folder import Folder
from zinepress.project.json_schemas import schema, schema_name

SAMPLE_FILES = [file for file in Folder(REPOSITORY).public_files() if file.endswith(".yaml")]


@pytest.mark.parametrize("file", SAMPLE_FILES)
def test_the_sample_desk_fits_its_schemas(file):
    jsonschema.validate(yaml.safe_load((REPOSITORY / file).read_bytes()), schema(schema_name(file)))


def test_the_schema_knows_a_wrong_key():
    manifest = {"date": "May 1989", "sections": [{"starts": [{"nicknme": "X"}]}]}
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(manifest, schema("issue"))


def test_init_and_new_wire_every_file_to_its_schema(tmp_path):
    desk = TestDesk(tmp_path)
    desk.run("init", tmp_path)
    desk.run("new", "my-zine")
    files = list(tmp_path.rglob("*.yaml"))
    assert tmp_path / "issues/my-zine/2.yaml" in files
    for path in files:
        address = re.match(r"# yaml-language-server: \$schema=(.*)", path.read_text("utf-8"))[1]
        described = json.loads((path.parent / address).read_text("utf-8"))
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), described)
