"""Uploading the usual archive to a folder, and again after one new issue."""

import json
import subprocess
import time
from pathlib import Path

from benchmarks.desks import ZINE, usual_archive
from benchmarks.timing import command, zinepress


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def upload(title: str, desk: Path, host: Path) -> None:
    """The build is timed apart. What was sent is held against the host's bytes before and after."""
    before, built = files_in(host), command(zinepress(desk, "build", "--released"))()
    start = time.perf_counter()
    done = json.loads(
        subprocess.check_output(zinepress(desk, "upload", "--to", str(host), "--json"))
    )
    seconds, site = time.perf_counter() - start, files_in(desk / "out/site")
    assert site.items() <= files_in(host).items()
    assert set(done["sent"]) == {name for name in site if site[name] != before.get(name)}
    whole = sum(map(len, site.values()))
    print(
        f"  {title}: {len(done['sent']):,} of {len(site):,} files, {done['size'] / 1e6:.1f} of "
        f"{whole / 1e6:.1f} MB, in {seconds:.1f} s after a build of {built.seconds:.1f} s",
        flush=True,
    )


def run(scratch: Path) -> None:
    desk, host = scratch / "uploading", scratch / "host"
    last = usual_archive(desk)
    command(zinepress(desk, "release", ZINE, str(int(last) - 1), "--with-earlier"))()
    print("\nUploading the usual archive")
    upload("At first", desk, host)
    command(zinepress(desk, "release", ZINE, last))()
    upload("After one new issue", desk, host)
    upload("With nothing changed", desk, host)
