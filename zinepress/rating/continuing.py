"""Starting a list from a reprint: what is carried forward, and what stands in the way."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from zinepress.model.names import fold
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, error, suggest
from zinepress.model.rating_lists import RatingList, Reprint, ReprintRow
from zinepress.model.sections import IssueRef
from zinepress.rating.system import Carried, System, lacking
from zinepress.register.public import PublicView


def carried_forward(
    settings: RatingList, reprint: Reprint, view: PublicView, issues: Sequence[IssueRef]
) -> Carried:
    through = settings.start_from.through if settings.start_from else None
    rated = (number for issue in reprint.coverage for number in issue.rated + issue.in_part)
    return Carried(
        source=view.mask(reprint.source),
        players=_by_name(reprint.players, lambda name: view.name(name) or name),
        positions=_by_name(reprint.positions, str),
        census=reprint.census,
        through=through,
        earlier_issues=frozenset(issues[: issues.index(through)] if through else ()),
        numbers=frozenset(number.id for number in rated),
    )


def _by_name(rows: Iterable[ReprintRow], name_of: Callable[[str], str]) -> dict[str, ReprintRow]:
    return {name_of(row.name): replace(row, name=name_of(row.name)) for row in rows}


def start_problems(
    system: System, reprint: Reprint, view: PublicView, issues: Sequence[IssueRef]
) -> Iterator[Problem]:
    settings = system.settings
    assert settings.start_from
    place, through = settings.place.at("start_from"), settings.start_from.through
    if not system.can_continue:
        message = f"The system {settings.system} cannot go on from a printed list. Take this out."
        yield error("cannot-continue", place, message)
        return
    if through and through not in issues:
        message = f"There is no issue {through}. {suggest(str(through), map(str, issues))}"
        yield error("unknown-issue", settings.start_from.place.at("through"), message)
    if not reprint.players and "players" not in reprint.place.keys:
        message = Phrase("The list {} starts from this reprint, so give it {players}.").format(
            settings.name
        )
        yield error("missing-key", reprint.place, message)
    for row in reprint.players:
        yield from system.row_problems(row)
        if system.years_active:
            yield from lacking(row, settings, "last_year")
    yield from _repeated(reprint.players, lambda name: view.name(name) or name)
    if system.ranks_positions:
        for row in reprint.positions:
            yield from lacking(row, settings, "points")
        yield from _repeated(reprint.positions, fold)


def _repeated(rows: Iterable[ReprintRow], key: Callable[[str], str]) -> Iterator[Problem]:
    first_rows: dict[str, ReprintRow] = {}
    for row in rows:
        first = first_rows.setdefault(key(row.name), row)
        if first is not row:
            message = (
                f"{row.name} already has a row, as {first.name} on line {first.place.line}. "
                "Join the two rows, or tell the names apart."
            )
            yield error("repeated-key", row.place, message)
