from collections import Counter

import pytest

from tests.desks import finish


def games(desk, *arguments):
    return {game["game"]: game for game in desk.json("games", *arguments)["games"]}


def test_the_sample_register(sample):
    register = games(sample)
    assert Counter(game["status"] for game in register.values()) == {"running": 46, "finished": 7}
    assert [register[f"1989{letter}"]["nickname"] for letter in "IO"] == ["GTDN #7", "GTDN #13"]
    assert register["1986P"]["variant"] == "Colonia VI"
    assert sum(game["number"] is None for game in register.values()) == 4
    assert sample.problems() == []


def test_a_finish_joins_its_start(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10", "gm": "The GM"}]})
    desk.issue(2, {"finishes": [finish("89A")]})
    (game,) = games(desk).values()
    assert (game["number"], game["gm"], game["status"]) == ("1989Ard10", "The GM", "finished")
    assert games(desk, "--through", "zed/1")["1989A"]["status"] == "running"


def test_an_old_designator_and_its_catalogue_number_are_one_game(sample):
    sample.issue(20, {"starts": [{"number": "1980Aje"}]}, zine="alpha-omega")
    sample.issue(21, {"finishes": [finish("1980Acd04")]}, zine="alpha-omega")
    assert sample.problems() == []
    game = games(sample)["1980A"]
    assert (game["variant"], game["status"]) == ("Dual Space", "finished")


def test_recat_has_all_its_rows(sample):
    recat = sample.read_project().replayed.catalogue.recat
    assert list(recat).index("co") + 1 == 93
    assert recat["ar"].new == recat["bf"].new == ("rt05",)
    assert recat["af"].new == ()


def test_a_code_for_several_games_is_asked_about(sample):
    sample.issue(20, {"starts": [{"number": "1979Bfh"}]}, zine="alpha-omega")
    (problem,) = sample.problems()
    assert problem.is_error
    assert "Colonia III, Colonia IV, Colonia V" in problem.message
    sample.issue(
        20, {"starts": [{"number": "1979Bfh", "variant": "Colonia IV"}]}, zine="alpha-omega"
    )
    assert games(sample)["1979B"]["variant"] == "Colonia IV"


def test_seats_of_two_powers_and_subgames(desk):
    desk.write(
        "registry/variants.yaml",
        "cb01: {name: Pairs, powers: [North, East, South, West], players: 2, subgames: {a: Short}}",
    )
    positions = {"Nor+Sou": {"players": "A", "final": 9}, "West/East": {"players": "B", "final": 0}}
    desk.issue(
        1,
        {"finishes": [{"number": "89Acb01-a", "result": {"win": "South"}, "positions": positions}]},
    )
    assert desk.problems() == []
    (game,) = desk.json("lookup", "89A")["games"]
    assert game["variant"] == "Pairs: Short"
    assert (game["finish"]["winners"], *game["finish"]["positions"]) == (
        ["North+South"],
        "North+South",
        "East+West",
    )
    desk.edit("issues/zed/1.yaml", "cb01-a", "cb01-b")
    assert desk.codes() == ["unknown-designator"]


def test_a_correction_replaces_only_what_it_gives(desk):
    desk.issue(1, {"finishes": [finish(gm="The GM")]})
    mended = {"Eng": {"players": "Player Other"}}
    desk.issue(
        2,
        {
            "corrections": [
                {"number": "89A", "result": {"draw": ["Aus", "Eng"]}, "positions": mended}
            ]
        },
    )
    (game,) = desk.json("lookup", "89A")["games"]
    assert game["gm"] == "The GM"
    assert game["finish"]["winners"] == ["Austria", "England"]
    england = game["finish"]["positions"]["England"]
    assert (england["players"], england["centres"]) == (["Player Other"], [5, 8, 9])
    desk.run("build", "--only", "text")
    assert "The result should read: drawn by Austria and England" in desk.read("out/text/zed-2.txt")
    assert "won by Austria" in desk.read("out/text/zed-1.txt")


def test_a_correction_supplies_a_number_and_joins_the_start(desk):
    desk.issue(
        1, {"starts": [{"number": "1989Ard10", "gm": "The GM"}]}, {"finishes": [finish(None)]}
    )
    desk.issue(2, {"corrections": [{"game": "zed/1/1", "number": "1989A"}]})
    (game,) = games(desk).values()
    assert (game["number"], game["gm"], game["status"]) == ("1989Ard10", "The GM", "finished")
    desk.issue(3, {"corrections": [{"number": "1989A", "void": True}]})
    assert games(desk)["1989A"]["status"] == "void"
    assert desk.json("ratings", "vprs")["players"] == []


@pytest.mark.parametrize(
    ("correction", "code"),
    [
        ({"number": "1989Z", "gm": "X"}, "unknown-game"),
        ({"game": "zed/1/9"}, "unknown-game"),
        ({"game": "zed/1/2", "number": "1989A"}, "finished-twice"),
        ({"number": "1989A", "positions": {"England": {"centres": "5 8 30"}}}, "too-many-centres"),
        ({"number": "1989A", "positions": {"Austria": {"centres": "5 0"}}}, "winner-eliminated"),
    ],
)
def test_a_bad_correction_blocks_its_own_issue_only(desk, correction, code):
    desk.issue(1, {"finishes": [finish(), finish(None, same_game=False)]})
    desk.issue(2, {"corrections": [correction]})
    assert [(p.code, p.file) for p in desk.read_project().errors] == [(code, "issues/zed/2.yaml")]
    desk.run("ratings", "vprs", "--through", "zed/1")


def test_a_change_is_news_and_no_erratum(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10", "gm": "Old GM", "players": {"Aus": "A"}}]})
    change = {"number": "89A", "gm": "New Host", "standbys": {"Aus": "Player B"}, "season": "F03"}
    desk.issue(2, {"changes": [change]})
    desk.run("build", "--only", "text")
    text = desk.read("out/text/zed-2.txt")
    assert "New GM: New Host" in text
    assert "Player B takes over Austria from F1903" in text
    assert "ERRATA" not in text
    assert games(desk)["1989A"]["gm"] == "New Host"


def test_overdue_games_with_no_gm_come_last(desk):
    starts = [{"number": "1985Ard10"}, {"number": "1985Brd10", "gm": "Z Last"}]
    desk.issue(1, {"starts": starts}, date="June 1985")
    assert [game["game"] for game in desk.json("overdue", 1)["games"]] == ["1985B", "1985A"]


def test_overdue_games_go_by_gm(desk):
    starts = [
        {"number": f"1985{n}rd10", "gm": gm}
        for n, gm in zip("ABC", ["Z Last", "Y First", "Z Last"], strict=True)
    ]
    desk.issue(1, {"starts": starts}, date="June 1985")
    desk.issue(2, {"finishes": [finish("85C")]}, "- overdue: 4", date="June 1989")
    late = desk.json("overdue", 4, "--on", "June 1989")["games"]
    assert [game["game"] for game in late] == ["1985B", "1985A"]
    assert desk.json("overdue", 4, "--on", "May 1989")["games"] == []
    desk.run("build", "--only", "text")
    assert desk.read("out/text/zed-2.txt").split()[-6:] == [
        "1985Brd10",
        "Stab",
        "Z",
        "Last",
        "1985Ard10",
        "Stab",
    ]


def test_statistics(sample):
    sample.issue(20, "- statistics:", zine="alpha-omega")
    sample.run("build", "alpha-omega", "20", "--only", "text")
    rows = [line.split() for line in sample.read("out/text/alpha-omega-20.txt").splitlines()]
    assert ["1989", "46", "7"] in rows
    assert ["Intimate", "Dip", "6", "0"] in rows
    assert ["Starwood", "14", "0"] in rows
    # Ottoman won Klinger and drew Oregon; China was eliminated in one and survived the other.
    assert ["Ottoman", "2", "1", "1", "0", "0"] in rows
    assert ["China", "2", "0", "0", "1", "1"] in rows


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("89F", "Aus-Jake Walters"),
        ("1980Aje", "Dual Space"),
        ("fh", "ask the GM which"),
        ("rt05", "Old designators: ar, bf"),
        ("klinger", "conceded to Ottoman"),
        ("colonia vi", "Centres: 135"),
        ("bob acheson", "Robert Acheson"),
        ("alpha-omega/19/3", "England and Turkey"),
    ],
)
def test_lookup(sample, words, answer):
    assert answer in sample.run("lookup", *words.split()).stdout


def test_lookup_offers_the_nearest(sample):
    assert "Fred Hyatt?" in sample.run("lookup", "Fred Hvatt", status=1).stderr
