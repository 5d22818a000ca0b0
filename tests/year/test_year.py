"""The editor's year, in any order. See "Working on it" in docs/architecture.md for a long run."""

import faulthandler
import os
import random
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.year import steps
from tests.year.editor import Editor
from tests.year.promises import PROMISES
from tests.year.stops import STOPS

# Shrinking would take many minutes, and a year is short enough to read.
SHORT = settings(max_examples=4, stateful_step_count=20, phases=[Phase.generate], print_blob=False)
LONG = settings(SHORT, max_examples=6, stateful_step_count=60)


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("ZINEPRESS_SMTP_PASSWORD", "sesame")


def new_editor(shop, exits):
    """One issue is out and the next is begun, so that most steps are open from the first."""
    editor = Editor(Path(exits.enter_context(TemporaryDirectory())).resolve(), shop, exits)
    for place in (1, 2):
        steps.begin_issue(editor, place)
        steps.write_outside(editor, editor.model.issues[-1], "Player Sépia")
    for table in ("regulars", "strangers", "Gunboat"):
        steps.start(editor, editor.model.issues[0], table)
    steps.release(editor, editor.model.issues[0])
    return editor


def keep_promises(editor, builds=True):
    editor.look_at_a_build(in_a_copy=not builds)
    for check in PROMISES:
        check(editor)


def rule_for(act, options):
    def take(self, data, builds):
        self.builds, chosen = builds, {}
        for name, among in options(self.editor.model).items():
            shown = {repr(option): option for option in among}
            chosen[name] = shown[data.draw(st.sampled_from(list(shown)), label=name)]
        self.editor.stop = data.draw(st.none() | st.sampled_from(STOPS), label="stop")
        act(self.editor, **chosen)

    take.__name__ = act.__name__
    is_open = precondition(lambda self: all(options(self.editor.model).values()))
    return is_open(rule(data=st.data(), builds=st.booleans())(take))


class Year(RuleBasedStateMachine):
    def __init__(self, shop):
        super().__init__()
        self.exits = ExitStack()
        self.editor, self.builds = new_editor(shop, self.exits), True

    @initialize(makes_pdfs=st.sampled_from([False, False, False, True]), posts_drafts=st.booleans())
    def habits(self, makes_pdfs, posts_drafts):
        self.editor.makes_pdfs, self.editor.posts_drafts = makes_pdfs, posts_drafts

    @invariant()
    def promises(self):
        keep_promises(self.editor, self.builds)

    def teardown(self):
        self.exits.close()


for act, options in steps.STEPS.items():
    setattr(Year, act.__name__, rule_for(act, options))


def test_steps_in_any_order(shop):
    minutes = float(os.environ.get("ZINEPRESS_YEAR_MINUTES", 0))
    number = int(
        os.environ.get("ZINEPRESS_YEAR_SEED", random.randrange(2, 10**6) if minutes else 1)
    )
    end = time.monotonic() + 60 * minutes
    if minutes:
        faulthandler.cancel_dump_traceback_later()
    while True:
        print(f"ZINEPRESS_YEAR_SEED={number}")
        run_state_machine_as_test(
            seed(number)(lambda: Year(shop)), settings=SHORT if number == 1 else LONG
        )
        if time.monotonic() > end:
            break
        number += 1


def test_every_step_in_turn(shop):
    """A short run by chance may miss a step, and this cannot."""
    with ExitStack() as exits:
        editor = new_editor(shop, exits)
        for (act, options), stop in zip(steps.STEPS.items(), cycle(STOPS[4:30:3])):
            print(act.__name__)
            if not all(options(editor.model).values()):
                steps.begin_issue(editor, len(editor.model.issues) + 1)
            editor.stop = stop
            act(editor, **{name: among[0] for name, among in options(editor.model).items()})
            keep_promises(editor)


def test_a_finish_is_removed_from_the_issue_of_its_start(shop):
    with ExitStack() as exits:
        editor = new_editor(shop, exits)
        editor.makes_pdfs = False
        steps.chase_a_result_with_a_blank_chart(editor, editor.model.issues[1], "Gunboat")
        steps.remove_a_finish(editor, editor.model.games[-1])
        keep_promises(editor)
