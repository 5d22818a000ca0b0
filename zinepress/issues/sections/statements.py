"""What the two kinds of section that hold end-game statements share."""

from collections.abc import Iterable, Iterator

from zinepress.desk.pictures import pictures_in
from zinepress.desk.prose_warnings import markdown_warnings
from zinepress.model.entries import Finish
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, error


def statement_problems(finishes: Iterable[Finish]) -> Iterator[Problem]:
    for statement in (statement for finish in finishes for statement in finish.statements):
        first_line = statement.place.at("text")
        yield from markdown_warnings(statement.text, first_line)
        for _, place in pictures_in(statement.text, first_line):
            message = Phrase(
                "A statement cannot hold a picture. Put it in a {picture} section beneath."
            )
            yield error("bad-picture", place, message)
