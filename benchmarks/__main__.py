"""Times zinepress beside its peers, in one run: python -m benchmarks [NAME ...]"""

import compileall
import os
import platform
import shutil
import sys
import tempfile
from functools import cached_property, partial
from pathlib import Path

from benchmarks import (
    articles,
    catalogue,
    desks,
    fitting,
    importing,
    mailing,
    peers,
    rebuilding,
    uploading,
    waits,
    workbench,
)
from benchmarks.previewing import typing_beside
from benchmarks.serving import sitting
from benchmarks.timing import Run, command, medians, report, zinepress
from zinepress.desk.folder import Folder
from zinepress.project.project import read_project

YARDSTICK = {"importing WeasyPrint": command([sys.executable, "-c", "import weasyprint"])}
"""Shows how fast the machine was, beside a target that is given in seconds."""


def fresh_build(desk: Path, *arguments: str) -> Run:
    def clear() -> None:
        shutil.rmtree(desk / "out", ignore_errors=True)

    return command(zinepress(desk, "build", *arguments), clear)


class Benchmarks:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch

    @cached_property
    def usual(self) -> Path:
        desks.usual_archive(self.scratch / "usual")
        return self.scratch / "usual"

    @cached_property
    def tenfold(self) -> Path:
        desks.usual_archive(self.scratch / "tenfold", 10)
        return self.scratch / "tenfold"

    def check(self) -> None:
        runs = {"zinepress": command(zinepress(desks.REPOSITORY, "check"))}
        report("check on the sample desk", medians(runs | YARDSTICK, 9))
        runs = {"zinepress": command(zinepress(self.usual, "check"))}
        report("check on 2,000 games", medians(runs | YARDSTICK, 9))

    def rating(self) -> None:
        usual, tenfold = (
            command(zinepress(desk, "ratings", "vprs", "--json"))
            for desk in (self.usual, self.tenfold)
        )
        report("Reading, checking and rating", medians({"2,000 games": usual} | YARDSTICK, 9))
        report("Ten times the games", medians({"20,000 games": tenfold, "2,000": usual}, 3))

    def names(self) -> None:
        def rating(desk: Path) -> Run:
            return command(zinepress(desk, "ratings", "vprs", "--json"))

        long, tenfold = self.scratch / "long-surnames", self.scratch / "long-surnames-tenfold"
        desks.usual_archive(long, 1, desks.LONG_SURNAMES)
        desks.usual_archive(tenfold, 10, desks.LONG_SURNAMES)
        runs = {"long surnames": rating(long), "usual names": rating(self.usual)}
        report("Rating, with surnames of 18 letters and five given names", medians(runs, 9))
        runs = {"20,000 games": rating(tenfold), "2,000": rating(long)}
        report("Ten times the games, with those names", medians(runs, 3))

    def issue(self) -> None:
        desk = self.scratch / "issue"
        runs = {
            "zinepress": fresh_build(desk, desks.ZINE, desks.usual_issue(desk), "--only", "pdf")
        }
        runs |= peers.pdf_makers(read_project(Folder(desk)), self.scratch / "issue-peers")
        report("Usual issue, cold command to PDF", medians(runs, 7))

    def columns(self) -> None:
        desk = self.scratch / "columns"
        number = desks.usual_issue_in_columns(desk)
        makers = peers.pdf_makers(read_project(Folder(desk)), self.scratch / "columns-peers")
        runs = {
            "zinepress": fresh_build(desk, desks.ZINE, number, "--only", "pdf"),
            "plain WeasyPrint": makers["plain WeasyPrint"],
        }
        report("Usual issue in Theme and Variations, in two columns", medians(runs, 7))

    def serve(self) -> None:
        cold = self.scratch / "serve-cold"
        self._saves("on the usual archive", self.usual, "100", cold, desks.usual_issue(cold))

    def serve_columns(self) -> None:
        desk, cold = self.scratch / "serve-columns", self.scratch / "serve-columns-cold"
        number = desks.in_columns(desk, desks.usual_archive(desk))
        self._saves("in two columns", desk, number, cold, desks.usual_issue_in_columns(cold))

    def _saves(self, where: str, desk: Path, number: str, cold: Path, its_number: str) -> None:
        """The cold issue is that of `issue` or `columns`, which has no archive to read."""
        with sitting(desk, number) as editor:
            runs = {
                "zinepress": editor.save,
                "a cold issue": fresh_build(cold, desks.ZINE, its_number, "--only", "pdf"),
                "its web proof": partial(editor.save, "web_tag"),
            }
            report(f"A save of prose to the paged proof, {where}", medians(runs, 7))

    def preview(self) -> None:
        makers = peers.pdf_makers(read_project(Folder(self.usual)), self.scratch / "preview-peers")
        with typing_beside(self.usual, "100") as runs:
            runs |= {name: makers[name] for name in ["Typst"] if name in makers}
            report("From a key to the section's preview, on the usual archive", medians(runs, 15))

    def memory(self) -> None:
        with sitting(self.usual, "100") as editor:
            print("\nMemory of serve")
            for count in range(1, 201):
                editor.save()
                if count in (10, 50, 100, 200):
                    print(f"  after {count} saves: {editor.megabytes()} MB", flush=True)

    def archive(self) -> None:
        ours = fresh_build(self.usual, "--only", "html")
        again = command(zinepress(self.usual, "build", "--only", "html"))
        reworded = command(
            zinepress(self.usual, "build", "--only", "html"), partial(desks.reword, self.usual)
        )
        makers = peers.site_makers(read_project(Folder(self.usual)), self.scratch / "site-peers")
        # Pelican takes minutes, so it has one turn.
        slow = {name: makers.pop(name)() for name in ["Pelican"] if name in makers}
        runs = {"zinepress": ours, "unchanged": again, "reworded": reworded}
        timings = medians(runs | makers, 3) | slow
        edited = {"zinepress": timings.pop("reworded"), "from nothing": timings["zinepress"]}
        unchanged = {"zinepress": timings.pop("unchanged")}
        pages = len(list(self.usual.glob("out/site/**/*.html")))
        report(f"Usual archive ({pages:,} pages), HTML from nothing", timings)
        report("The same after one word of prose has changed", edited)
        report("The same with nothing changed", unchanged | {n: timings[n] for n in makers})

    def edits(self) -> None:
        rebuilding.edits(self.scratch)

    def releasing(self) -> None:
        rebuilding.releasing(self.scratch)

    def growth(self) -> None:
        runs = {"ten times": self.tenfold, "usual": self.usual}
        builds = {name: fresh_build(desk, "--only", "html") for name, desk in runs.items()}
        report("Ten times the archive", medians(builds, 2))

    def fitting(self) -> None:
        fitting.run(self.scratch)

    def mailing(self) -> None:
        mailing.run(self.scratch)

    def uploading(self) -> None:
        uploading.run(self.scratch)

    def scans(self) -> None:
        from benchmarks import scans

        scans.run(self.scratch)

    def importing(self) -> None:
        importing.run(self.scratch)

    def articles(self) -> None:
        articles.run(self.scratch)

    def catalogue(self) -> None:
        catalogue.run(self.scratch)

    def workbench(self) -> None:
        workbench.run(self.scratch)

    def waits(self) -> None:
        waits.run(self.scratch, 0)

    def long_waits(self) -> None:
        waits.run(self.scratch, 10)


NAMES = ("check", "rating", "issue", "serve", "memory", "archive", "growth", "mailing", "importing")
NAMES += ("articles", "edits", "releasing")
NAMES += ("names", "catalogue", "columns", "serve_columns", "fitting", "uploading", "workbench")
NAMES += ("preview", "scans", "waits", "long_waits")

if __name__ == "__main__":
    chosen = sys.argv[1:] or NAMES
    if unknown := set(chosen) - set(NAMES):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(NAMES)}")
    # As an installation would, so that no run pays for compiling.
    compileall.compile_dir(desks.REPOSITORY / "zinepress", quiet=1)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.platform()}")
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks = Benchmarks(Path(scratch))
        for name in chosen:
            getattr(benchmarks, name)()
