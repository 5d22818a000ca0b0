"""The usual archive with its issues released: releasing them, and a month's edits to the draft."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks import desks, peers
from benchmarks.desks import ZINE
from benchmarks.timing import Run, Timing, command, medians, report, zinepress
from zinepress.desk.folder import Folder
from zinepress.project.project import read_project


def _cold_build(desk: Path) -> Run:
    return command(zinepress(desk, "build"), partial(shutil.rmtree, desk / "out", True))


def releasing(scratch: Path) -> None:
    for form in ("booklet", "flat"):
        desk = scratch / f"releasing-{form}"
        last = desks.usual_archive(desk)
        (desk / "post.yaml").write_text(f"form: {form}\n")
        release = command(zinepress(desk, "release", ZINE, last, "--with-earlier"))()
        build = command(zinepress(desk, "build"))()
        both = Timing(release.seconds + build.seconds, 0, release.processor + build.processor)
        timings = {"both": both, "a cold build": _cold_build(desk)()}
        timings |= {"the release alone": release, "the build alone": build}
        report(f"Releasing 100 issues that are mailed as {form}, and then building", timings)


def edits(scratch: Path) -> None:
    desk = scratch / "edits"
    last = int(desks.usual_archive(desk))
    project = read_project(Folder(desk))
    hugo = peers.site_makers(project, scratch / "edits-peers")["Hugo"]
    command(zinepress(desk, "release", ZINE, str(last - 1), "--with-earlier"))()
    command(zinepress(desk, "build"))()
    games = project.view.register.games()
    manifest, people = desk / f"issues/{ZINE}/{last}.yaml", desk / "registry/people.yaml"
    running = (game for game in games if game.roster and not game.ending)
    finished = (game for game in games if game.roster and game.ending)
    turns: Iterator[int] = count()

    def add_finish() -> None:
        game = next(running)
        seats = ", ".join(f"{one.power}: {{players: {one.name}}}" for one in game.roster)
        entry = (
            f"      - {{number: {game.number}, result: {{win: Austria}}, positions: {{{seats}}}}}\n"
        )
        text = manifest.read_text("utf-8")
        manifest.write_text(text.replace("  - finishes:\n", "  - finishes:\n" + entry), "utf-8")

    def add_alias() -> None:
        name = next(finished).roster[0].name
        people.write_text(f"{name}: {{aliases: [Also Known{'x' * next(turns)}]}}\n", "utf-8")

    changes: dict[str, Callable[[], None]] = {
        "a finish is added to the draft": add_finish,
        "an alias is added to a person": add_alias,
        "a word of the draft's prose has changed": partial(desks.reword, desk),
    }
    runs = {name: command(zinepress(desk, "build"), change) for name, change in changes.items()}
    timings = medians(runs | {"Hugo": hugo}, 5)
    for name in changes:
        ours = {"zinepress": timings[name], "Hugo, from nothing": timings["Hugo"]}
        report(f"Building PDFs, texts and site after {name}", ours)
