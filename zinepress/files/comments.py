"""Finding a YAML file's comments, which its parser drops."""

import re

import yaml

from zinepress.files.nodes import events, split_lines

_COMMENT = re.compile(r"(?:^|[ \t]+)#.*")


def comments_by_line(text: str) -> dict[int, str]:
    """Returns each comment of a sound file, with the spaces before it, by its line from 1."""
    lines = split_lines(text)
    # On each line, a comment can start only after the last of its text.
    text_ends = dict.fromkeys(range(len(lines)), 0)
    for event in events(text):
        if isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
            start, end = event.start_mark, event.end_mark
            first_filled = start.line + 1 if event.style in ("|", ">") else start.line
            for line in range(first_filled, end.line):
                text_ends[line] = len(lines[line])
            text_ends[end.line] = end.column
    found = ((n + 1, _COMMENT.search(line, text_ends[n])) for n, line in enumerate(lines))
    return {number: comment[0] for number, comment in found if comment}
