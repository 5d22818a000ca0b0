import io

import pytest
from PIL import Image

from tests.pdfs import blank_pdf


@pytest.fixture
def bank(desk):
    """A desk with ARDA's prices, two readers, and a bank of Markdown and PDF variants."""
    picture = io.BytesIO()
    Image.new("RGB", (300, 200), "teal").save(picture, "PNG")
    desk.write("registry/bank/hn03.png", picture.getvalue())
    desk.write("registry/bank/hn03.md", "1. Paris supports a triple army.\n")
    desk.write("registry/bank/gp05.pdf", blank_pdf(3))
    desk.write(
        "registry/variants.yaml",
        """
        gp05: {name: Youngstown, powers: any, rules: gp05.pdf}
        hn03:
          name: Napoleonic
          designer: Designer One with Designer Two
          year: 1969
          source: Example Zine 3
          powers: [Austria, France]
          rules: hn03.md
          map: hn03.png
        rd10: {name: Stab, powers: regular}
        ts19: {name: Unseen, copy: wanted}  # Ask about this.
        """,
    )
    desk.write(
        "registry/bank.yaml",
        "per_sheet: 0.10\nhandling: {20: 0.50, more: 1.00}\nfree_to: [Custodian of Bank East]\n",
    )
    desk.write(
        "private/subscribers.csv",
        """
        name,address,office,status
        Reader One,"1 Example Street, Exampletown NJ 07001",
        Reader Two,"2 Example Avenue, Exampletown NJ 07001",Custodian of Bank East,free
        """,
    )
    return desk
