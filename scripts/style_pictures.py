"""Makes the pictures that a style is chosen from: python scripts/style_pictures.py

Each is the first page of the demonstration issue, less its cover and logo. Run it when a style
changes.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pypdfium2 import PdfDocument

from zinepress.issues.themes import BUILT_IN

REPOSITORY = Path(__file__).parents[1]
DOTS_TO_THE_INCH = 60


def first_page(style: str, desk: Path):
    shutil.copytree(REPOSITORY / "examples/demonstration", desk)
    manifest = desk / "issues/specimen/1.yaml"
    text = re.sub(
        r"(?m)^(cover|fit|notice|editor|last_line): .*\n", "", manifest.read_text("utf-8")
    )
    manifest.write_text(text, "utf-8")
    zine = f"title: Your Zine\neditor: Your Name\nstyle: {style}\n"
    zine += "masthead: This zine records the starts and finishes of variant Diplomacy games.\n"
    (desk / "issues/specimen/zine.yaml").write_text(zine + "terms: {price: 0.50}\n", "utf-8")
    build = [sys.executable, "-m", "zinepress", "-C", desk, "build", "--only", "pdf"]
    subprocess.run(build, check=True)
    page = PdfDocument((desk / "out/print/specimen-1.pdf").read_bytes())[0]
    return page.render(scale=DOTS_TO_THE_INCH / 72).to_pil().quantize(16)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for style in BUILT_IN:
            picture = first_page(style, Path(scratch) / style)
            picture.save(
                REPOSITORY / f"zinepress/workbench/static/style-{style}.png", optimize=True
            )
