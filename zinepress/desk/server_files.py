"""Reading the file that names a server, where no password belongs."""

import re
from pathlib import Path
from typing import TypeVar

from zinepress.desk.private import read_private
from zinepress.files.shapes import Shape
from zinepress.files.yaml_files import parse
from zinepress.model.problems import Problem, Refusal

T = TypeVar("T")
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def read_server_file(root: Path, file: str, shape: Shape[T], password_variable: str) -> T | None:
    """Returns the server's settings, or None if the desk has none."""

    def without_password(problem: Problem) -> Problem:
        """With no line to point to, the password is not quoted back."""
        if re.match("pass|token", problem.key, re.IGNORECASE):
            message = f"Take the password out. It is asked for, or read from {password_variable}."
            return problem._replace(line=0, message=message)
        return problem._replace(line=0) if problem.code == "bad-address" else problem

    if not (root / file).exists():
        return None
    parsed = parse(read_private(root, file), file, shape)
    errors = [problem for problem in parsed.problems if problem.is_error]
    if errors:
        raise Refusal(*map(without_password, errors))
    return parsed.value
