import os
import shutil
import subprocess
import sys

import yaml

from tests.desks import REPOSITORY
from zinepress.publish.typeset.pdf_jobs import how_to_install


def test_windows_and_a_mac_are_sent_to_an_environment_that_has_pango():
    environment = yaml.safe_load((REPOSITORY / "environment.yml").read_text("utf-8"))
    assert "pango" in environment["dependencies"]
    for system in ("win32", "darwin"):
        assert "-f environment.yml" in how_to_install(system)
        assert f"conda activate {environment['name']}" in how_to_install(system)


def test_a_mac_is_told_what_homebrew_needs_besides():
    assert "DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib" in how_to_install("darwin")


def test_no_page_is_set_unless_our_fonts_have_loaded(desk, tmp_path):
    installed = tmp_path / "Łukasz"
    shutil.copytree(REPOSITORY / "zinepress", installed / "zinepress")
    desk.issue(1, "- text: Some words.")
    pdf = desk.root / "out/print/zed-1.pdf"

    def build():
        command = [sys.executable, "-P", "-m", "zinepress", "-C", desk.root, "build"]
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.run(command, env=environment, capture_output=True)

    configuration = installed / "zinepress/files/fonts/fonts.conf"
    aside = configuration.rename(tmp_path / "fonts.conf")
    refused = build()
    assert (refused.returncode, pdf.exists()) == (1, False)
    assert b"could not be loaded" in b" ".join(refused.stderr.split())
    aside.rename(configuration)
    assert (build().returncode, pdf.exists()) == (0, True)
