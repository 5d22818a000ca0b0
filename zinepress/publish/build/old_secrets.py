"""What was made before some name became a secret: files in out/, and scanned issues."""

from collections.abc import Collection, Iterator

from zinepress.issues.edition.words import listed
from zinepress.model.problems import NOWHERE, Problem, warning
from zinepress.project.gate import Gate
from zinepress.project.project import Project
from zinepress.publish.build.output_folder import OutputFolder
from zinepress.publish.build.released_site import SiteToPost, site_to_post


def gunboat_scan_warnings(project: Project) -> Iterator[Problem]:
    games_by_issue = project.replayed.register.issues
    for issue, games in zip(project.desk.issues, games_by_issue, strict=True):
        if not issue.scan:
            continue
        exposed = [
            game.id
            for game in games.changed.values()
            if game and game.roster and not game.hides_players and game.key in project.view.secret
        ]
        if exposed:
            message = (
                f"The scan {issue.scan} may name the players of {listed(exposed)}, which a later "
                "issue made gunboat. zinepress cannot take names out of a scan, so look at it "
                "before you post the site."
            )
            yield warning("gunboat-scan", NOWHERE, message)


_MEMORY_KEY = "withheld"
# A mailing's labels and run sheet rightly have readers' real names.
_MAILED = ("booklet", "issue", "enclosure")


def has_new_secrets(output: OutputFolder, gate: Gate) -> bool:
    """Tells whether the site may hold one. A draft's game is not on a site of released issues."""
    return _any_new(output, gate.digests(released_only=site_to_post(output) is not None))


def safe_site(output: OutputFolder, gate: Gate) -> SiteToPost | None:
    """Returns the site to post, unless a name has become a secret since it was built."""
    site = site_to_post(output)
    return None if site is None or _any_new(output, gate.digests(released_only=True)) else site


def _any_new(output: OutputFolder, digests: set[str]) -> bool:
    return not digests.issubset(output.memory.get(_MEMORY_KEY, ()))


def clear_site(output: OutputFolder, gate: Gate) -> None:
    """Deletes a site that holds a new secret, when it cannot be built again whole."""
    if _any_new(output, gate.digests()) and any(_leaking(output, gate, "site/**/*")):
        output.prune("site/", ())


def clear_the_rest(output: OutputFolder, gate: Gate, just_made: Collection[str]) -> None:
    """Deletes the issues, mailings and exports that hold a new secret."""
    if _any_new(output, gate.digests()):
        for pattern in ("print/*.pdf", "text/*.txt"):
            for name in _leaking(output, gate, pattern, just_made):
                output.prune(name, ())
        for start in _MAILED:
            for name in _leaking(output, gate, f"mail/*/{start}*.pdf"):
                output.prune(name.rpartition("/")[0] + "/", ())
    for name in _leaking(output, gate, "export/register.*") if gate else ():
        output.path(name).unlink()
    output.memory[_MEMORY_KEY] = sorted(gate.digests())


def _leaking(
    output: OutputFolder, gate: Gate, pattern: str, just_made: Collection[str] = ()
) -> Iterator[str]:
    out = output.path("")
    for name in sorted(path.relative_to(out).as_posix() for path in out.glob(pattern)):
        data = None if f"out/{name}" in just_made else output.read(name)
        if data and gate.holds_a_secret(name, data):
            yield name
