"""A long Word file to bring in."""

import io
import random
import shutil
import sys
from pathlib import Path

from PIL import Image

from benchmarks.timing import command, medians, report, zinepress
from tests import word_files as word

WORDS = "the fleet army Austria's stab holds Ven-Tri, convoy of in a F'03 draw. and supports"


def photograph(dice: random.Random) -> bytes:
    grain = Image.frombytes("RGB", (400, 300), dice.randbytes(400 * 300 * 3))
    grain.resize((1600, 1200)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def article(pages: int, pictures: int) -> bytes:
    """Each page has a heading, 500 words in 50 runs, a list, a footnote and perhaps a picture."""
    dice, blocks = random.Random(1), []

    def words() -> str:
        looks = dice.choice([(), (), (), ("em",), ("strong",)])
        return word.run(" ".join(dice.choices(WORDS.split(), k=10)) + " ", *looks)

    for page in range(pages):
        blocks.append(word.paragraph(f"Part {page}", style="Heading1"))
        blocks += (word.paragraph(*(words() for _ in range(8))) for _ in range(6))
        blocks += (word.paragraph(words(), item=(1, 0)) for _ in range(2))
        blocks.append(word.paragraph("A note.", word.note_mark(page)))
        if page < pictures:
            blocks += [word.paragraph(word.picture(page)), word.table(*[WORDS.split()[:4]] * 5)]
    notes = [word.paragraph(words()) for _ in range(pages)]
    return word.docx(*blocks, notes=notes, pictures=[photograph(dice) for _ in range(pictures)])


def run(scratch: Path) -> None:
    desk, file = scratch / "articles", scratch / "article.docx"
    file.write_bytes(article(50, 20))

    def new_desk() -> None:
        shutil.rmtree(desk, ignore_errors=True)
        (desk / "issues/zine").mkdir(parents=True)
        (desk / "desk.yaml").write_text("format: 1\n")
        (desk / "issues/zine/zine.yaml").write_text("title: Zine\n")
        (desk / "issues/zine/1.yaml").write_text("date: May 2026\nsections:\n  - text: Welcome.\n")

    plain = f"import mammoth; mammoth.convert_to_html(open({str(file)!r}, 'rb'))"
    runs = {
        "zinepress": command(
            zinepress(desk, "import-article", str(file), "--into", "zine", "1"), new_desk
        ),
        "mammoth alone, to HTML": command([sys.executable, "-c", plain]),
    }
    report("A Word file of 50 pages with 20 pictures", medians(runs, 3))
