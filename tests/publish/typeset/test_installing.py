import yaml

from tests.desks import REPOSITORY
from zinepress.publish.typeset.pdf_jobs import how_to_install


def test_windows_and_a_mac_are_sent_to_an_environment_that_has_pango():
    environment = yaml.safe_load((REPOSITORY / "environment.yml").read_text())
    assert "pango" in environment["dependencies"]
    for system in ("win32", "darwin"):
        assert "-f environment.yml" in how_to_install(system)
        assert f"conda activate {environment['name']}" in how_to_install(system)


def test_a_mac_is_told_what_homebrew_needs_besides():
    assert "DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib" in how_to_install("darwin")
