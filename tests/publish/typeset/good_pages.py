"""The standards for a good page, judged from the marks in a PDF alone."""

import io
import re
from collections import defaultdict
from itertools import combinations, product

import pdfplumber

from tests.pdfs import lines_in_order
from zinepress.publish.pdfs.pdf_maker import PdfMaker

POINTS_PER_MM = 72 / 25.4
SIDE_MARGINS = {"alpha-omega": 19, "arda": 19, "theme-and-variations": 22, "mondoj": 22}


def set_pages(desk, form="flat", stem="zed-1"):
    """Sets one of the desk's issues as a flat copy or a booklet, and reads it back."""
    project = desk.read_project()
    assert [problem for problem in project.problems if problem.is_error] == []
    maker = PdfMaker(project, desk.shop)
    edition = project.editions.of(next(i for i in project.desk.issues if i.ref.stem == stem))
    margin = SIDE_MARGINS.get(edition.style, 19) if form == "flat" else 11
    return Pages(maker.pdf(edition, maker.page_for(form)).data, margin)


class Pages:
    """What is printed on each page, less its running head and its number."""

    def __init__(self, data, margin):
        self.data = data
        self.side = margin * POINTS_PER_MM
        self.top = (margin + 3) * POINTS_PER_MM
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            self.width, self.height = pdf.pages[0].width, pdf.pages[0].height
            self.chars = [list(filter(self._is_in_body, page.chars)) for page in pdf.pages]
            self.drawn = [[*page.images, *page.curves, *page.lines] for page in pdf.pages]

    def __len__(self):
        return len(self.chars)

    def _is_in_body(self, char):
        return self.top - 8 < char["top"] < self.height - self.top

    def lines(self, page):
        return lines_in_order(self.chars[page])

    def words(self, page):
        return pdfplumber.utils.extract_words(self.chars[page])

    def find(self, text):
        """The first word that is this text, with its page counted from 0."""
        words = (word | {"page": n} for n in range(len(self)) for word in self.words(n))
        return next(word for word in words if word["text"].lower() == text.lower())

    def lost(self, words):
        letters = "".join(char["text"] for page in self.chars for char in page).lower()
        letters = re.sub(r"[\s-]", "", letters)
        return sorted(word for word in words if word not in letters)

    def centres(self, power):
        """The figures that follow a power's name on its lines, through all parts of its chart."""
        lines = (line for page in range(len(self)) for line in self.lines(page))
        # A plot repeats the last count, and has only the one.
        lines = (line for line in lines if re.match(rf"{power} .* ", line))
        runs = (re.search(rf"{power}\D*([\d ]*)", line)[1] for line in lines)
        return [int(count) for run in runs for count in run.split()]

    def outside(self):
        left, right = self.side - 2, self.width - self.side + 2
        chars = (char for page in self.chars for char in page if char["text"].strip())
        return "".join(c["text"] for c in chars if c["x0"] < left or c["x1"] > right)

    def overlaps(self):
        """Each page and pair of letters that are printed over each other."""
        near = defaultdict(list)
        for page, chars in enumerate(self.chars, 1):
            for char in chars:
                if char["text"].strip():
                    across = {char["x0"] // 12, char["x1"] // 12}
                    down = {char["top"] // 12, char["bottom"] // 12}
                    for square in product([page], across, down):
                        near[square].append(char)
        return {
            (page, one["text"], other["text"])
            for (page, *_), chars in near.items()
            for one, other in combinations(chars, 2)
            if _shared(one, other, "x0", "x1") > 0.6 and _shared(one, other, "top", "bottom") > 0.4
        }

    def fullness(self, page):
        lowest = max(mark["bottom"] for mark in (*self.chars[page], *self.drawn[page]))
        return (lowest - self.top) / (self.height - 2 * self.top)

    def thin(self):
        """The pages, but for the last, that are less than two-thirds full."""
        return [page + 1 for page in range(len(self) - 1) if self.fullness(page) < 2 / 3]

    def stray(self):
        """The pages after the first that hold only a few lines."""
        short = (page for page in range(1, len(self)) if self.fullness(page) < 0.1)
        return [page + 1 for page in short if len(self.lines(page)) <= 3]

    def headings_at_a_foot(self):
        """The pages on which nothing is printed beneath the word Heading."""
        return [
            page + 1
            for page in range(len(self))
            for word in self.words(page)
            if word["text"].lower() == "heading"
            and not any(
                mark["top"] > word["bottom"] and self._is_in_line(mark, word)
                for mark in (*self.chars[page], *self.drawn[page])
            )
        ]

    def _is_in_line(self, mark, word):
        return mark["object_type"] == "image" or abs(mark["x0"] - word["x0"]) < self.width / 3

    def smallest_type(self):
        # The first page may have a banner, which is a picture made of letters.
        return min((char["size"] for page in self.chars[1:] for char in page), default=10)

    def faults(self):
        found = {
            "outside the margins": self.outside(),
            "overlapping": self.overlaps(),
            "thin": self.thin(),
            "stray lines": self.stray(),
            "heading at a foot": self.headings_at_a_foot(),
            "type under 8 pt": self.smallest_type() < 7.99 and self.smallest_type(),
        }
        return {name: fault for name, fault in found.items() if fault}


def _shared(one, other, low, high):
    """The share of the smaller letter's width or height that the other covers."""
    covered = min(one[high], other[high]) - max(one[low], other[low])
    return covered / max(0.1, min(one[high] - one[low], other[high] - other[low]))
