"""Seeded issues in which no word is used twice, so that a lost one is missed."""

import random
from itertools import product

from PIL import Image

from zinepress.model.numbers import serial_to_letters

PICTURES = {"wide.png": (600, 240), "square.png": (300, 300)}
SYLLABLES = [consonant + vowel for consonant, vowel in product("bdglmnprstv", "aeiou")]


class RandomIssue:
    """Draws sections, and remembers the words and the rows of centres that they must print."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = set()
        self.charts = {}
        self.games = 0

    def word(self):
        while True:
            # The x marks the end, so that no word is the start of another.
            word = "".join(self.random.choices(SYLLABLES, k=self.random.choice([2, 2, 3, 4]))) + "x"
            if word not in self.words:
                self.words.add(word)
                return word

    def phrase(self, most):
        return " ".join(self.word() for _ in range(self.random.randint(1, most)))

    def name(self):
        return f"{self.word()} {self.word()}".title()

    def some(self, make, *counts):
        return [make() for _ in range(self.random.choice(counts))]

    def paragraphs(self, *counts):
        return "\n\n".join(self.some(lambda: f"{self.phrase(60)}.", *counts))

    def number(self):
        self.games += 1
        return f"1989{serial_to_letters(self.games)}uu01"

    def finish(self, powers, years):
        rows = {
            self.word().title(): [self.random.randint(1, 30) for _ in range(years)]
            for _ in range(powers)
        }
        self.charts |= rows
        positions = {power: {"players": self.name(), "centres": row} for power, row in rows.items()}
        return {"number": self.number(), "result": "abandoned", "positions": positions}

    def text(self):
        return {"text": self.paragraphs(1, 2, 4, 9)}

    def box(self):
        return {"text": self.paragraphs(1, 1, 5), "box": True}

    def rules(self):
        rules = self.some(lambda: f"1. {self.phrase(25)}", 3, 12)
        return {"text": "\n".join(rules), "numbering": self.random.choice(["letters", "roman"])}

    def letters(self):
        def letter():
            return {"from": self.name(), "text": self.paragraphs(1, 2), "reply": self.phrase(20)}

        return {"letters": self.some(letter, 1, 3)}

    def table(self):
        widths = self.some(lambda: self.random.choice([1, 1, 1, 2, 6]), 2, 2, 3, 5)
        rows = self.some(lambda: list(map(self.phrase, widths)), 2, 6, 18, 60)
        return {"table": rows, "heads": [f"Head{n}" for n in range(len(widths))]}

    def columns(self):
        most = self.random.choice([1, 2, 4])
        return {"columns": self.some(lambda: self.phrase(most), 3, 12, 40, 110)}

    def starts(self):
        def start():
            return {"number": self.number(), "gm": self.name(), "nickname": self.word()}

        return {"starts": self.some(start, 1, 5, 20)}

    def finishes(self):
        def finish():
            return self.finish(self.random.choice([2, 7, 7, 15]), self.random.choice([3, 9, 20]))

        return {"finishes": self.some(finish, 1, 2, 3), "plot": self.random.random() < 0.2}

    def article(self):
        def table():
            rows = self.some(lambda: f"| {self.word()} | {self.phrase(8)} |", 2, 30)
            return "\n".join([f"| {self.word()} | {self.word()} |", "|-|-|", *rows])

        def listing():
            return "\n".join(self.some(lambda: f"    {self.phrase(5)}", 2, 25))

        def paragraph():
            return self.paragraphs(1)

        def quotation():
            return f"> {self.phrase(40)}"

        def piece():
            body = self.random.choice([table, listing, paragraph, quotation])()
            return f"## Heading {self.word()}\n\n{body}"

        return {"text": "\n\n".join(self.some(piece, 1, 3))}

    def verse(self):
        return {"text": "\n".join(self.some(lambda: self.phrase(7), 4, 40)), "keep_lines": True}

    def picture(self):
        place = self.random.choice([{}, {}, {"float": "left"}, {"float": "right"}])
        return {"picture": self.random.choice(list(PICTURES)), "caption": self.phrase(5)} | place

    def sections(self, count):
        kinds = (self.text, self.text, self.text, self.box, self.rules, self.letters, self.table)
        kinds += (self.table, self.columns, self.starts, self.finishes, self.finishes, self.picture)
        kinds += (self.picture, self.article, self.article, self.verse)
        sections = [self.random.choice(kinds)() for _ in range(count)]
        for section in sections:
            if self.random.random() < 0.8:
                section["title"] = f"Heading {self.phrase(2)}"
            if self.random.random() < 0.15:
                section["page_columns"] = self.random.choice([1, 2])
        return sections


def write_pictures(desk):
    for name, size in PICTURES.items():
        Image.new("L", size, 200).save(desk.root / "issues/zed" / name)
