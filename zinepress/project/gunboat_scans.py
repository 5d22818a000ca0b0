"""Scans that may name the players of a game that has since been corrected to gunboat."""

from collections.abc import Iterator

from zinepress.issues.edition.words import listed
from zinepress.model.problems import NOWHERE, Problem, warning
from zinepress.project.project import Project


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
