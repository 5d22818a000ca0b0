"""Works out a game's ending from its typed finish, and checks it."""

from collections import Counter
from itertools import pairwise, zip_longest

from zinepress.model.entries import Finish, Position, Result
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Place, Problem, error, nearest, warning
from zinepress.model.registry import Variant
from zinepress.model.seasons import FALL, SPRING, Season
from zinepress.model.stints import Stint
from zinepress.register.games import Ending, Game, Seat
from zinepress.register.people import People
from zinepress.register.powers import find_seat, own_name, power_in

_NOBODY = (Stint(None),)


def name_positions(
    positions: tuple[Position, ...], variant: Variant, problems: list[Problem]
) -> dict[str, Position]:
    named: dict[str, Position] = {}
    taken: dict[str, Place] = {}
    beside = tuple(position.power for position in positions)
    for position in positions:
        try:
            power = power_in(variant, position.power, beside)
        except ValueError as fault:
            problems.append(error("unknown-power", position.place, str(fault)))
            # Taken for the power that it resembles, so that the result may still name that.
            typed = {fold(each.power) for each in positions}
            free = (p for p in variant.powers if not any(map(fold(p).startswith, typed)))
            power = nearest(position.power, free) or position.power
        for one in power.split("+"):
            if one in taken:
                message = f"{one} already has a position, on line {taken[one].line}. Keep one."
                problems.append(error("repeated-key", position.place, message))
            taken[one] = position.place
        named[power] = position
    return named


class EndingBuilder:
    def __init__(self, finish: Finish, game: Game, people: People, problems: list[Problem]) -> None:
        self.finish = finish
        self.game = game
        self.people = people
        self.problems = problems
        variant = game.variant
        self.first_year = variant.first_year if finish.first_year is None else finish.first_year
        self.positions = name_positions(finish.positions, variant, problems)
        self.ended = self._ended()
        self.result = self._result()

    def build(self, blank: Ending) -> Ending:
        seats = tuple(self._seat(power, position) for power, position in self.positions.items())
        self._check_totals(seats)
        self._check_seats(seats)
        self._check_winners(seats)
        return blank._replace(
            first_year=self.first_year,
            ended=self.ended,
            result=self.result,
            vote=self.finish.vote or "",
            unrated=self.finish.unrated or "",
            seats=seats,
            picture=self.finish.picture or "",
            place=self.finish.place,
        )

    def _error(self, code: str, place: Place, message: str) -> None:
        self.problems.append(error(code, place, message))

    def _warn(self, code: str, place: Place, message: str) -> None:
        self.problems.append(warning(code, place, message))

    def _ended(self) -> Season | None:
        rows = [position.centres for position in self.finish.positions]
        years = max(map(len, rows), default=0)
        self.last_year = self.first_year + years - 1
        place = self.finish.place.at("ended")
        if self.finish.ended is None:
            unreadable = "ended" in self.finish.place.keys
            return Season(self.last_year, FALL) if years and not unreadable else None
        ended = self.finish.ended.in_game(self.first_year)
        if ended.year < self.first_year:
            message = Phrase(
                "The game is taken to begin in {}, after {}. Mend {ended}, or give the right "
                "{variant} or {first_year}."
            ).format(self.first_year, ended)
            self._error("season-outside", place, message)
        elif years and not self.last_year <= ended.year <= self.last_year + 1:
            message = (
                f"The chart runs from {self.first_year} to {self.last_year}, so the game ended in "
                f"that year or the next, not in {ended}. Mend ended, the rows or first_year."
            )
            self._error("season-outside", place, message)
        else:
            return ended
        return None

    def _result(self) -> Result | None:
        result, place = self.finish.result, self.finish.place
        if result is None:
            if "result" not in place.keys and not self.finish.unrated:
                message: str = Phrase(
                    "This finish has no result, so it is not rated. Add {result} or {unrated}."
                )
                self._warn("no-result", place, message)
            return None
        seats = tuple(self.positions) or self.game.variant.powers
        powers: list[str] = []
        for text in result.powers:
            try:
                powers.append(find_seat(own_name(self.game.variant, text), seats))
            except ValueError as fault:
                self._error("not-in-game", place.at("result"), str(fault))
        if result.kind == "draw" and len(powers) == len(result.powers) and len(set(powers)) == 1:
            self._warn(
                "odd-result", place.at("result"), "A draw of one? Name the rest, or write win."
            )
        elif len(set(powers)) < len(powers) and "+" not in "".join(powers):
            message = "A power is named twice, and counts once. Check whether another was meant."
            self._warn("odd-result", place.at("result"), message)
        return Result(result.kind, tuple(dict.fromkeys(powers)))

    def _seat(self, power: str, position: Position) -> Seat:
        in_result = self.result is not None and power in self.result.powers
        final, survived = self._final(power, position)
        if survived is None and in_result:
            survived = True
        stints = self._stints(power, position)
        return Seat(power, stints, position.centres, final, survived, in_result, position.place)

    def _final(self, power: str, position: Position) -> tuple[int | None, bool | None]:
        row, said = position.centres, position.final
        count = row[-1] if row else None
        if 0 in row and any(row[row.index(0) :]):
            message = f"{power} comes back after a year with no centres. Check the row."
            self._warn("chart", position.place.at("centres"), message)
        if count and self.first_year + len(row) <= self.last_year:
            count = None
            if said is None:
                message = Phrase(
                    "{}'s row stops before {} without a 0, so its fate is unknown. Complete the "
                    "row, or add {final}."
                ).format(power, self.last_year)
                self._warn("chart", position.place.at("centres"), message)
        if said is None:
            return count, None if count is None else count > 0
        final = (
            {"survived": count or None, "eliminated": 0}[said] if isinstance(said, str) else said
        )
        played_on = self.ended is not None and self.ended.year > self.last_year
        if count is not None and count != final and not (played_on and count):
            message = f"{power}'s row ends at {count}, but final says {said}, which was used."
            self._warn("chart", position.place.at("final"), f"{message} Mend whichever is wrong.")
        return final, final != 0

    def _stints(self, power: str, position: Position) -> tuple[Stint, ...]:
        place = position.place.at("players")
        typed = position.players or self._from_start(power, position)
        if len(typed) == 1 and typed[0].reason is None and typed[0].start is None:
            return (Stint(typed[0].name and self.people.meet(typed[0].name, place)),)
        stints = [
            Stint(
                stint.name and self.people.meet(stint.name, place),
                self._season(stint.start, place),
                stint.reason,
                self._season(stint.left, place),
            )
            for stint in typed
        ]
        if stints[0].start and stints[0].start > Season(self.first_year, SPRING):
            stints.insert(0, Stint(None))
        for n, (before, after) in enumerate(pairwise(stints)):
            left = before.left or after.start
            stints[n] = stints[n]._replace(reason=before.reason or "left", left=left)
            stints[n + 1] = after._replace(start=after.start or left)
        seasons = [season for stint in stints for season in (stint.start, stint.left) if season]
        if seasons != sorted(seasons):
            message = f"{power}'s seasons are out of order. List the players as they played."
            self._warn("players", place, message)
        return tuple(stints)

    def _from_start(self, power: str, position: Position) -> tuple[Stint, ...]:
        seated = [player for player in self.game.roster if player.power == power]
        if not seated or "players" in position.place.keys:
            return _NOBODY
        stints = tuple(Stint(player.name, player.season) for player in seated)
        message = (
            f"{power} has no players here, so those on record were used: "
            f"{'; '.join(map(str, stints))}. Type them in once you know that nobody else played."
        )
        self._warn("players", position.place, message)
        return stints

    def _season(self, typed: Season | None, place: Place) -> Season | None:
        if typed is None:
            return None
        season = typed.in_game(self.first_year)
        if season.year < self.first_year or (self.ended and season > self.ended):
            span = f"S{self.first_year} to {self.ended or 'its end'}"
            message = Phrase(
                "{} is outside the game, which ran from {}. Mend it, or {ended}."
            ).format(typed, span)
            self._error("season-outside", place, message)
        return season

    def _check_totals(self, seats: tuple[Seat, ...]) -> None:
        board = self.game.variant.centres
        if board is None:
            return
        columns = zip_longest(*(seat.centres for seat in seats), fillvalue=0)
        totals: dict[int | str, int] = dict(enumerate(map(sum, columns), self.first_year))
        if any(position.final is not None for position in self.finish.positions):
            totals["the end"] = sum(seat.final or 0 for seat in seats)
        for when, total in totals.items():
            if total > board:
                message = (
                    f"The centres for {when} add up to {total}, and the board has {board}. "
                    "Check that column against the GM's report."
                )
                self._error("too-many-centres", self.finish.place.at("positions"), message)

    def _check_seats(self, seats: tuple[Seat, ...]) -> None:
        variant, place = self.game.variant, self.finish.place.at("positions")
        expected = variant.players or len(variant.powers)
        if seats and expected and len(seats) != expected:
            message = (
                f"{variant.name} has {expected} positions and this finish has {len(seats)}, "
                "which changes the points. Check the list."
            )
            self._warn("positions", place, message)
        starters = [name for seat in seats if (name := seat.stints[0].name)]
        if len(set(starters)) < len(starters):
            name = Counter(starters).most_common(1)[0][0]
            message = f"{name} starts two positions and gets two results. Write one seat as A+B."
            self._warn("players", place, message)

    def _check_winners(self, seats: tuple[Seat, ...]) -> None:
        place = self.finish.place.at("result")
        winners = [seat for seat in seats if seat.in_result]
        for seat in winners:
            if seat.survived is False:
                message = (
                    f"{seat.power} was eliminated, so cannot win or draw. Mend one or the other."
                )
                self._error("winner-eliminated", place, message)
        if self.result and self.result.kind == "win" and len(winners) == 1 and winners[0].final:
            largest = max(seats, key=lambda seat: seat.final or 0)
            if (largest.final or 0) > winners[0].final:
                message = (
                    f"{winners[0].power} wins with fewer centres than {largest.power}. Check it."
                )
                self._warn("odd-result", place, message)
