"""Blocks on the console."""

import shutil
from collections.abc import Iterable

from zinepress.actions.plain_text import Block, blocks_text
from zinepress.cli.terminal import echo


def show(blocks: Iterable[Block]) -> None:
    """Prints blocks as wide as the window, or for a pipe wide enough that few rows wrap."""
    echo(blocks_text(blocks, max(60, shutil.get_terminal_size((130, 0)).columns - 1)))
