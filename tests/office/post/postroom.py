"""Desks that have readers, and sheets read back."""

import pdfplumber

MM = 72 / 25.4
RATES = """
    country: USA
    sheet_weight: 5 g
    envelope: {weight: 10 g, cost: 0.10}
    postage:
      home: {20 g: 0.25, 50 g: 0.45}
      Canada, Mexico: {20 g: 0.30, 50 g: 0.55}
      elsewhere: {20 g: 0.90, 50 g: 1.70}
"""


def set_terms(desk, terms, **more):
    lines = "".join(f"{key}: {value}\n" for key, value in more.items())
    desk.write("issues/zed/zine.yaml", f"title: Zed\neditor: The Editor\nterms: {terms}\n{lines}")


def issue_of(desk, pages, number=1, **keys):
    """So many pages at any size, each of which says which it is."""
    sections = ({"text": f"Leaf{n}", "new_page": n > 1} for n in range(1, pages + 1))
    desk.issue(number, *sections, **keys)


def subscribe(desk, *rows, heads="name,address"):
    desk.write("private/subscribers.csv", "\n".join([heads, *rows, ""]).encode())


def at_home(count):
    return [f'Reader {n},"{n} Example St\nExampletown NY {10000 + n}"' for n in range(1, count + 1)]


def mailed(desk, name, issue="zed-1"):
    return desk.root / "out/mail" / issue / name


def halves(path):
    """The text of the left and the right half of each side."""
    with pdfplumber.open(path) as pdf:
        return [
            tuple(
                page.crop((x, 0, x + page.width / 2, page.height)).extract_text()
                for x in (0, page.width / 2)
            )
            for page in pdf.pages
        ]


def in_labels(path, left, top, width, height, across, down, columns, rows):
    """The text of each label by its sheet and number, given the sheet's measures in points.

    Fails if any character lies outside a label, or within a millimetre of its edge.
    """
    found = {}
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            inside = 0
            for n in range(columns * rows):
                x, y = left + n % columns * across, top + n // columns * down
                label = page.within_bbox((x + MM, y + MM, x + width - MM, y + height - MM))
                inside += len(label.chars)
                if label.chars:
                    found[page.page_number, n + 1] = label.extract_text().split("\n")
            assert inside == len(page.chars)
    return found


def on_5160(path):
    return in_labels(path, 13.5, 36, 189, 72, 198, 72, 3, 10)
