import pytest

from tests.desks import finish


def codes_of(desk, entry):
    desk.issue(1, {"finishes": [entry]})
    return [(problem.severity, problem.code) for problem in desk.problems()]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (finish("1989Ahrb32"), "bad-number"),
        (finish("1989Aqd10"), "unknown-designator"),
        (finish("1989Azz"), "unknown-designator"),
        (finish(Austria={"centres": "5 10 19"}), "too-many-centres"),
        (finish(Austria={"centres": "5 1O 18"}), "bad-value"),
        (finish(result={"win": "Spain"}), "not-in-game"),
        (finish(result={"draw": ["Austria", "Turkey"]}), "winner-eliminated"),
        (finish(result={"win": "Austria", "draw": "England"}), "bad-value"),
        (finish(ended="F1905"), "season-outside"),
        (finish(ended="F1902"), "season-outside"),
        (finish(Italy={"players": "A (dropped S1904)"}), "season-outside"),
        (finish(Italy={"players": "A (dropped F1900)"}), "season-outside"),
    ],
)
def test_errors(desk, entry, code):
    assert codes_of(desk, entry) == [("error", code)]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (finish(None, variant="Nobody's Dip"), "variant-unknown"),
        (finish("1989Ard"), "variant-unknown"),
        (finish(variant="Gunboat"), "variant-differs"),
        (finish(France={"centres": "5 7"}), "chart"),
        (finish(Turkey={"centres": "4 0 0", "final": "survived"}), "chart"),
        (finish(result={"win": "France"}), "odd-result"),
        (finish(France={"players": "A (left F02); B"}), "rated-in-part"),
        (finish(France={"players": "Player Italy"}), "players"),
        (finish(France={"players": "A (dropped F02); B (dropped F01); C"}), "players"),
    ],
)
def test_warnings_and_their_waivers(desk, entry, code):
    assert codes_of(desk, entry) == [("warning", code)]
    assert codes_of(desk, entry | {"waive": [code]}) == []


@pytest.mark.parametrize(
    "entry",
    [
        finish(result={"draw": ["England", "France"]}),
        finish(Austria={"centres": [5, 10, 12]}),
        finish(ended="S1904", France={"players": ["A (resigned S04)", "B"]}),
        finish(None),
        finish(first_year=1914, ended="F16"),
        {"result": {"win": "X"}, "positions": {"X": {"final": 400}, "Y": {"final": "eliminated"}}},
        {"number": "1989Ard10", "result": "abandoned"},
    ],
)
def test_what_looks_odd_may_be_legal(desk, entry):
    assert codes_of(desk, entry) == []


def test_a_waiver_covers_its_own_entry_only(desk):
    odd = {"result": {"win": "France"}}
    desk.issue(
        1,
        {"finishes": [finish("89Ard10", waive="odd-result", **odd)]},
        {"finishes": [finish("89Brd10", **odd)]},
    )
    assert [problem.line for problem in desk.problems()] == [4]


def test_every_mistake_comes_in_one_run_with_its_line(desk):
    desk.issue(
        1,
        """
        - starts:
            - number: 1989Arb32-Grb32
            - number: 1989Drd10
            - number: 1989Hqd10
            - number: 1989Ird10
              gn: Somebody
              players: {Spain: Player One}
        - finishes:
            - number: 1989Ird10
              result: {win: Turkey}
              waive: [positions]
              positions:
                Austria: {centres: 20}
                Turkey: {centres: 0}
                England: {centres: 20}
            - number: 89I
              result: abandoned
        - ratings: vrps
        """,
    )
    found = [(p.line, p.code) for p in desk.problems() if p.is_error]
    assert found == [
        (5, "started-twice"),
        (6, "unknown-designator"),
        (8, "unknown-key"),
        (9, "unknown-power"),
        (12, "winner-eliminated"),
        (14, "too-many-centres"),
        (18, "finished-twice"),
        (20, "unknown-list"),
    ]
    assert "| - number: 1989Hqd10\n  The catalogue has no designator qd10. Did you mean rd10" in (
        desk.run("check", status=1).stdout
    )


def test_a_start_of_a_name_must_fit_one_power(sample):
    sample.edit("issues/alpha-omega/19.yaml", "India: David", "I: David")
    assert "I may be India or Italy" in sample.problems()[0].message


@pytest.mark.parametrize(
    ("right", "slip", "remedy"),
    [
        ("1989AHrb32", "1989Ahrb32", "1989AHrb32"),
        ("1989AIrb32", "1989Aibrb32", "1989AIrb32"),
        ("1989Qgh09", "1989Qqh09", "gh09, Colonia VI"),
        ("1989Vgp05", "1989Vqp05", "gp05, Youngstown XII"),
        ("Ita: Fred Hyatt", "Ita: Fred Hvatt", "Fred Hyatt"),
        ("Fra: Gene Prosnitz", "Fra: Gene Froznitz", "Gene Prosnitz"),
        ("players: Lee Kendter Jr.,", "players: 'Kee Kendter, Jr',", "Lee Kendter Jr."),
        ("Rus: Graham Wilson", "Rus: Dave Wileon", "Dave Wilson"),
        ("England: {players: John Crosby", "Austria: {players: John Crosby", "already given"),
    ],
)
def test_the_slips_of_the_sources_are_caught(sample, right, slip, remedy):
    sample.edit("issues/alpha-omega/19.yaml", right, slip)
    assert remedy in sample.problems()[0].message


def test_a_strange_jump_is_a_warning_unless_its_block_is_reserved(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10"}, {"number": "1989HArd10"}]})
    assert desk.codes() == ["letter-jump"]
    desk.write("registry/numbers.yaml", "reserved: [{from: 1989HA, to: 1989HZ}]")
    assert desk.codes() == []
