"""The files of out/site/ that may leave the desk, whether uploaded or in a zip file."""

import re
from pathlib import Path
from typing import NamedTuple

from zinepress.desk.folder import digest
from zinepress.model.problems import Refusal, refusal
from zinepress.project.gate import Gate
from zinepress.publish.build.old_secrets import safe_site
from zinepress.publish.build.output_folder import OutputFolder

_SITE = "site/"
_LITTER = re.compile(r"(^|/)(\.(?!htaccess$|well-known/)|Thumbs\.db$|desktop\.ini$)|~$")
_UNSAFE = re.compile(r"[\\:\x00-\x1f]")


class SiteFile(NamedTuple):
    path: Path
    digest: str
    size: int
    changed_by_gate: bytes | None = None

    def read(self) -> bytes:
        """Returns the very bytes that passed the gate, though a build has run since."""
        try:
            data = self.changed_by_gate or self.path.read_bytes()
        except FileNotFoundError:
            raise _unfit() from None
        if digest(data) != self.digest:
            raise _unfit()
        return data


def site_files(output: OutputFolder, gate: Gate) -> dict[str, SiteFile]:
    """Refuses a site that may hold a draft or a secret."""
    if safe_site(output, gate) is None:
        raise _unfit()
    files = {}
    for name in output.made_under(_SITE):
        content, path = output.whole_digest(name), output.path(name)
        if content is None:
            raise _unfit()
        files[name.removeprefix(_SITE)] = SiteFile(path, content, path.stat().st_size)
    folder = output.path(_SITE)
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if name not in files and not _LITTER.search(name) and not path.is_dir():
            files[name] = _editors_own(name, path, gate)
    return dict(sorted(files.items()))


def _editors_own(name: str, path: Path, gate: Gate) -> SiteFile:
    """A file such as CNAME, which no build has passed through the gate."""
    file = f"out/{_SITE}{name}"
    if path.is_symlink() or _UNSAFE.search(name) or gate.passed_name(name) != name:
        message = f"{file} is a link, or has a name that cannot be posted. Take it out."
        raise refusal("not-postable", message)
    data = path.read_bytes()
    passed = gate.passed(file if path.suffix else f"{file}.txt", data)
    return SiteFile(path, digest(passed), len(passed), None if passed == data else passed)


def _unfit() -> Refusal:
    return refusal("not-built", "The archive is not as it was built for posting. Build it again.")
