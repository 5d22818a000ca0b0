"""Digests of all that a build's result depends on."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from zinepress.desk.folder import Folder
from zinepress.model.problems import Refusal


@cache
def program_digest() -> str:
    sha = hashlib.sha256(sys.version.encode())
    for folder, subfolders, files in os.walk(Path(__file__).parents[2]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for file in sorted(files):
            sha.update(file.encode() + Path(folder, file).read_bytes())
    spec = find_spec("weasyprint")
    if spec and spec.origin:
        libraries = Path(spec.origin).parents[1].glob("*.dist-info")
        sha.update(str(sorted(library.name for library in libraries)).encode())
    return sha.hexdigest()[:32]


def desk_digest(folder: Folder) -> str:
    sha = hashlib.sha256()
    for file in folder.public_files():
        try:
            content = folder.digest(file)
        except Refusal as refusal:
            content = str(refusal)
        sha.update(ascii((file, content)).encode())
    return sha.hexdigest()[:32]
