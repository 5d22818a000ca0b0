"""The `openings` section."""

from collections.abc import Iterator

from zinepress.desk.definitions.entries import NAME
from zinepress.desk.values import FLAG, LINE, SENTENCE, VARIANT, whole
from zinepress.files.shapes import WAIVE, Key, ListOf, RecordShape
from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.openings import openings_table, seat_count
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.entries import Opening
from zinepress.model.issues import Issue
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, error, warning
from zinepress.register.catalogue import Catalogue
from zinepress.register.games import UNKNOWN_VARIANT
from zinepress.register.people import People

_OPENING = RecordShape(
    Opening,
    {
        "variant": Key(VARIANT, "Give the variant's name or designator.", required=True),
        "gm": Key(NAME, "The gamesmaster.", label="GM"),
        "zine": Key(LINE, "The zine that will run the game, if not this one."),
        "waiting": Key(ListOf(NAME), "Those who have signed up."),
        "players": Key(
            whole(1, 999), "How many the game takes, if not the variant's number.", rare=True
        ),
        "gunboat": Key(
            FLAG, "Whether the players are anonymous. They are counted, not named.", rare=True
        ),
        "note": Key(SENTENCE, "A remark to print, such as the game's fee."),
        "waive": WAIVE,
    },
)


class Openings(Section, frozen=True, kw_only=True):
    kind = "openings"
    offers = (Offer("Game openings", "Games that are waiting for players."),)
    key_sets = (
        {
            "openings": Key(
                ListOf(_OPENING), "Games that are waiting for players.", heads=("Opening",)
            )
        },
    )
    usual_title = "Game openings"

    openings: tuple[Opening, ...] = ()

    def stands_by_default(self) -> bool:
        """Returns true: a waiting list lasts until its game starts."""
        return True

    def problems(self, desk: Desk, issue: Issue) -> list[Problem]:
        catalogue, people = Catalogue(desk.registry), People(desk.registry.people)
        problems: list[Problem] = []
        for opening in self.openings:
            variant = catalogue.identify(opening, None, UNKNOWN_VARIANT, problems)
            if variant.designator and seat_count(opening, variant) is None:
                message = Phrase(
                    "The catalogue does not say how many play {}, so the number wanted is left "
                    "out. Add {players} here, or in {registry/variants.yaml}."
                ).format(variant.name)
                problems.append(warning("variant-unknown", opening.place.at("variant"), message))
            problems += _listed_twice(opening, people)
        return problems

    def blocks(self, context: Context) -> Iterator[Block]:
        if self.openings:
            yield openings_table(self.openings, context.desk.view)


def _listed_twice(opening: Opening, people: People) -> Iterator[Problem]:
    seen = set()
    for spelling in filter(None, opening.waiting):
        name = fold(people.find(spelling) or spelling)
        if name in seen:
            message = f"{spelling} is on this list twice, and would count as two. Keep one."
            yield error("bad-value", opening.place.at("waiting"), message)
        seen.add(name)
