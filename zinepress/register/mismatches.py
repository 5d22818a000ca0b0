"""The problems of entries that the matcher cannot give to their games.

Each is an error in a draft. A released manifest cannot be mended, so there it is a warning.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from zinepress.model.entries import Correction, Entry, Finish
from zinepress.model.issues import Issue
from zinepress.model.numbers import MillerNumber
from zinepress.model.phrases import AsTyped, FileName, Phrase, do
from zinepress.model.problems import Place, Problem, error, warning
from zinepress.model.registry import NUMBERING_FILE, Numbering, Variant
from zinepress.register.games import Game, Seated
from zinepress.register.matcher import Match, Matcher, Verdict, match_by_number
from zinepress.register.numbering import LONGEST_PLAIN_JUMP
from zinepress.register.powers import power_in
from zinepress.register.replay_state import ReplayState

CODES = ("other-game", "void-game", "running-game", "same-start", "same-finish", "letter-jump")
_IF_ANOTHER = Phrase("If it is another game, {}.").format(do("set", "same_game", "false"))


def as_typed(state: ReplayState, finish: Finish, variant: Variant, start: Game) -> Game:
    roster: list[Seated] = []
    for position in finish.positions:
        power = position.power
        with suppress(ValueError):
            power = power_in(start.variant, power)
        if position.players and position.players[0].name:
            names = filter(None, (stint.name for stint in position.players))
            roster += (Seated(power, state.people.find(name) or name) for name in names)
    gm = finish.gm or ""
    return Game(
        key="",
        variant=variant,
        gunboat=start.gunboat,
        nickname=finish.nickname or "",
        gm=state.people.find(gm) or gm,
        roster=tuple(roster),
    )


def may_finish(state: ReplayState, entry: Finish, said: Game, start: Game) -> bool:
    """Whether a finish goes to the running game whose number `entry` gives it."""
    is_released, place = state.issue.released is not None, entry.place.at("number")
    if start.void and not is_released and not _is_revived(state.issue, start):
        message = Phrase(
            "{} is void. Check the number; or, if the game was played after all, {} in a "
            "correction."
        ).format(start.label, do("set", "void", "false"))
        state.error("void-game", place, message)
        return False
    is_confirmed = bool(entry.same_game) or (is_released and start.id in state.confirmed)
    match = match_by_number(said, start, is_confirmed=is_confirmed)
    if is_confirmed or match.is_borne_out:
        state.borne_out.add(start.id)
    if not match.contradictions:
        return True
    if not is_released:
        remedy = Phrase("Mend the number or take it out; or, if it is that game, {}.").format(
            do("set", "same_game", "true")
        )
        state.error("other-game", place, f"{contradiction(match)} " + remedy)
        return False
    # What is in print stands, unless that would give a gunboat's players away.
    how = AsTyped(
        f"print the correction {{number: {start.id}, same_game: true}}.", "say so in a correction."
    )
    remedy = Phrase.of("If it is that game, ", how)
    kept = (
        " Until then the game is left running, and its players secret." if start.is_secret else ""
    )
    state.warn("other-game", place, f"{contradiction(match)} " + remedy + kept)
    return not start.is_secret


def _is_revived(issue: Issue, game: Game) -> bool:
    corrections = (entry for entry in issue.entries() if isinstance(entry, Correction))
    return any(c.void is False and c.number and c.number.id == game.id for c in corrections)


def contradiction(match: Match) -> str:
    return f"This does not fit {match.games[0].label}: {'; '.join(match.contradictions)}."


def likeness(match: Match) -> str:
    """Returns the opening of a sentence that says which game an entry looks like, and why."""
    *others, last = match.agreeing or ("wording",)
    signs = f"{', '.join(others)} and {last}" if others else last
    return f"By its {signs} this looks like {' or '.join(game.label for game in match.games[:5])}"


def mismatches(
    games: Sequence[Game], issues: Sequence[Issue], numbering: Numbering, state: ReplayState
) -> Iterator[Problem]:
    by_manifest = {issue.ref.manifest: issue for issue in issues}
    live = {game.key: game for game in games if not game.void}
    running = [live[key] for key in state.starts if key in live and not live[key].ending]
    finished = [live[key] for key in state.finishes if key in live]
    found = (
        *_repeated_starts(running, state, by_manifest),
        *_strayed_finishes(finished, Matcher(running), state, by_manifest),
        *_numbers_never_given(finished, numbering, state),
    )
    for problem in found:
        issue = by_manifest.get(problem.file)
        # A history has only a part of each year's numbers.
        is_history = issue and issue.is_imported and problem.code == "letter-jump"
        is_past = is_history or (issue and issue.released is not None)
        yield problem._replace(severity="warning") if is_past else problem


def _repeated_starts(
    running: Sequence[Game], state: ReplayState, issues: dict[str, Issue]
) -> Iterator[Problem]:
    earlier = Matcher()
    for game in running:
        start = state.starts[game.key]
        is_open = start.same_game is not False and issues[start.place.file].released is None
        for match in earlier.repeats(game) if is_open and start.game_count == 1 else ():
            first = state.starts[match.games[0].key]
            is_sure = "nickname" in match.agreeing or len(game.roster) > 3
            if match.verdict is not Verdict.PERHAPS and match.is_borne_out and is_sure:
                said = f"{likeness(match)}, which was started at {first.place}."
                yield error("same-start", start.place, f"{said} Leave this one out. " + _IF_ANOTHER)
                break
        earlier.add(game)


def _strayed_finishes(
    finished: Sequence[Game], running: Matcher, state: ReplayState, issues: dict[str, Issue]
) -> Iterator[Problem]:
    """Yields a problem for each finish that belongs to a running game, or is printed twice."""
    earlier, order = Matcher(), {issue.ref: n for n, issue in enumerate(issues.values())}
    for game in finished:
        ending, finish = game.ending, state.finishes[game.key]
        assert ending
        is_released = issues[finish.place.file].released is not None
        is_open = finish.same_game is not False and game.key not in state.set_apart
        if is_open and not is_released and game.id not in state.borne_out:
            match = running.running_game(game)
            begun = [g for g in match.games if order[g.mentions[0].issue] <= order[ending.issue]]
            if begun:
                said = f"{likeness(match._replace(games=tuple(begun)))}, which is still running."
                message = f"{said} If so, give it that number. " + _IF_ANOTHER
                yield error("running-game", finish.place.at("number"), message)
        if not ending.unrated:
            for match in earlier.repeats(game)[:1] if is_open else ():
                yield _second_finish(game, match, finish, issues[finish.place.file])
            earlier.add(game)


def _second_finish(game: Game, match: Match, finish: Entry, issue: Issue) -> Problem:
    ending, first = game.ending, match.games[0].ending
    assert ending
    assert first
    said = f"This looks like the finish already at {first.place}, so one game counts twice."
    if issue.released is not None:
        how = AsTyped(
            f": {{game: {ending.position}, unrated: printed twice}}",
            f", leaving the game {ending.position} unrated",
        )
        remedy = Phrase(
            "If it is, put this under {corrections} in the next issue{}. If it is not, give each "
            "game a number or a nickname of its own there."
        ).format(how)
    else:
        remedy = Phrase(
            "Take one out; or, to change what was printed, put it under {corrections} with {game} "
            "{}. {}"
        ).format(first.position, _IF_ANOTHER)
    is_telling = "chart" in match.agreeing or (match.is_borne_out and len(game.seats) > 3)
    sure = (Verdict.THIS,) if issue.is_imported else (Verdict.THIS, Verdict.DIFFERENT)
    report = error if is_telling and match.verdict in sure else warning
    return report("same-finish", finish.place, f"{said} " + remedy)


def _numbers_never_given(
    finished: Sequence[Game], numbering: Numbering, state: ReplayState
) -> Iterator[Problem]:
    last = dict(numbering.issued_before)
    for year, serial, _ in map(MillerNumber.parse, state.started):
        if not numbering.is_reserved(year, serial):
            last[year] = max(serial, last.get(year, 0))
    for game in finished:
        number = game.number
        if not (number and last) or game.start or numbering.is_reserved(*number[:2]):
            continue
        # Nothing is known of a year before the desk's own.
        known = last.get(number.year, 0 if number.year > max(last) else number.serial)
        if number.serial - known > LONGEST_PLAIN_JUMP:
            latest = MillerNumber(number.year, known).id if known else "none"
            place: Place = state.finished.get(number.id) or state.finishes[game.key].place
            message = Phrase(
                "{} is far past the last number given in its year, which is {}. Mend it; or, if "
                "it was given, raise {issued_before} in {}."
            ).format(number.id, latest, FileName(NUMBERING_FILE))
            yield error("letter-jump", place, message)
