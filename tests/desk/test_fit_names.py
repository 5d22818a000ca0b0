import sys

import pytest

from zinepress.desk.file_names import is_fit_name

UNFIT = ["CON", "nul", "Aux.2", "com1", "LPT9", "com²", "12.", "a:b"]


@pytest.mark.parametrize("name", UNFIT)
def test_a_name_that_windows_cannot_use_is_refused(desk, name):
    desk.issue(1, {"text": "Words."})
    before = desk.snapshot()
    for command in (["new", "zed"], ["rename", "zed"], ["rename", "zed/1"]):
        assert desk.told(*command, name, status=1) == [("bad-name",)]
    assert desk.snapshot() == before


@pytest.mark.skipif(sys.platform == "win32", reason="such files cannot be made there")
@pytest.mark.parametrize(
    "file", ["issues/zed/nul.yaml", "issues/prn/zine.yaml", "ratings/CON.yaml"]
)
def test_check_finds_one(desk, file):
    desk.write(file, "")
    assert any(p.file == file and "Windows" in p.message for p in desk.read_project().errors)


@pytest.mark.parametrize("name", ["console", "com10", "con-zine", "2.nul"])
def test_a_name_that_only_looks_like_one_will_do(name):
    assert is_fit_name(name)
