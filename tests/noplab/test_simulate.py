import io
from math import sqrt
from pathlib import Path
from types import SimpleNamespace

import pytest

from nopcore.errors import NopError
from nopcore.games import GAMES
from noplab import workers
from tests.nopcore.decks.tables import as_text, edited
from tests.nopcore.games.samples import SMALL_DECKS


@pytest.mark.parametrize(
    ("line", "matches", "expected"),
    [
        ("nop --players 2", 1000, {"moves": (72.2, 10.9), "claims": (7.53, 1.3)}),
        ("nop --players 4", 500, {"moves": (133.0, 18.2), "claims": (12.91, 2.1)}),
        ("vaticano", 1000, {"attacks": (35.0, 9.2), "rounds": (8.44, 2.5)}),
    ],
)
def test_random_play_agrees_with_an_independent_implementation(simulate, line, matches, expected):
    """Within three standard errors. docs/lab.md has the runs of 20,000."""
    summary = simulate(f"{line} --bots random --matches {matches}")
    for measure, (mean, sd) in expected.items():
        assert summary[f"mean_{measure}"] == pytest.approx(mean, abs=3 * sd / sqrt(matches))
        assert summary[f"sd_{measure}"] == pytest.approx(sd, rel=0.1)


@pytest.mark.parametrize("game", GAMES)
def test_normal_beats_random(simulate, game):
    assert simulate(f"{game} --bots normal,random --matches 300")["wins_by_bot"]["normal"] >= 0.95


def test_neither_side_of_vaticano_is_favoured(simulate):
    guards, _ = simulate("vaticano --matches 500")["wins_by_seat"]
    assert guards == pytest.approx(0.5, abs=3 * 0.5 / sqrt(500))


def test_shares_add_up_and_lie_within_their_intervals(simulate):
    summary = simulate("nop --players 5 --bots Easy,random --matches 20")
    assert (summary["matches"], len(summary["wins_by_seat"])) == (20, 5)
    assert list(summary["wins_by_bot"]) == ["easy", "random"]
    assert sum(summary["wins_by_bot"].values()) == pytest.approx(1)
    assert sum(summary["wins_by_seat"]) == pytest.approx(1)
    intervals = summary["intervals"]
    for share, (low, high) in zip(summary["wins_by_seat"], intervals["wins_by_seat"], strict=True):
        assert 0 <= low <= share < high <= 1
    low, high = intervals["mean_moves"]
    assert (low + high) / 2 == pytest.approx(summary["mean_moves"])
    assert high - low == pytest.approx(2 * 1.96 * summary["sd_moves"] / sqrt(20))


def test_bots_rotate_through_the_seats(simulate):
    summary = simulate("vaticano --bots normal,random --option side=guards --matches 40")
    assert summary["wins_by_seat"] == pytest.approx([0.5, 0.5], abs=0.1)


def test_the_seed_and_the_options_decide_the_matches(simulate):
    first, again, other = (simulate(f"nop --matches 10 --seed {seed}") for seed in (5, 5, 6))
    assert first == again
    assert first["mean_moves"] != other["mean_moves"]
    assert simulate("nop --matches 10 --option target=3")["mean_claims"] < first["mean_claims"] / 2


def test_every_choice_of_a_card_is_counted(simulate):
    nop, vaticano = simulate("nop --matches 20"), simulate("vaticano --matches 20")
    chosen = [sum(card["chosen"] for card in summary["cards"]) for summary in (nop, vaticano)]
    assert chosen == pytest.approx(
        [nop["mean_moves"] - nop["mean_passes"], vaticano["mean_attacks"]]
    )
    assert sum(card["copies"] for card in nop["cards"]) == 130


def test_a_card_that_wins_matches_stands_out(simulate):
    Path("mine.csv").write_bytes(as_text(edited("nop", (36, "points", "10"))))
    cards = simulate("nop --deck mine.csv --matches 100")["cards"]
    best = max(cards, key=lambda card: card["wins"] or 0)
    assert best["name"] == "Unboxing"
    assert best["interval"][0] > 0.6


@pytest.mark.parametrize(
    ("game", "lines"),
    [("nop", ["passes", "1 (plays first)", "Gaffer Tape"]), ("vaticano", ["stops", "shadows"])],
)
def test_the_report_has_tables_and_bars_that_fit_the_terminal(noplab, monkeypatch, game, lines):
    monkeypatch.setenv("COLUMNS", "80")
    report = noplab(f"simulate {game} --bots normal,easy --matches 1 --jobs 1").stdout
    for start in ("moves", "easy", *lines):
        assert f"\n{start} " in report
    assert "█" in report
    assert "…" not in report


def test_markup_in_a_cards_name_is_shown_as_it_is(noplab):
    Path("[b]x.csv").write_bytes(as_text(edited("nop", (2, "name", "[/] :cat:"))))
    report = noplab("simulate nop --deck [b]x.csv --matches 2 --jobs 1").stdout
    assert "[/] :cat:" in report
    assert "[b]x deck" in report


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chess", "not one of 'nop', 'vaticano'"),
        ("nop --players 7", "for 2 to 6 players, not 7"),
        ("vaticano --bots easy,easy,easy", "for 2 players, not 3"),
        ("nop --players 2 --bots easy,easy,easy", "3 bots for 2 players"),
        ("nop --bots expert", "Choose from: random, easy, normal, skilled, hard"),
        ("nop --matches 0", "--matches"),
        ("nop --option side=guards", "no option 'side'"),
        ("nop --deck small.csv --players 4", "small deck is for 2 to 3 players"),
        ("vaticano --deck small.csv", "is for nop, not vaticano"),
        ("nop --deck absent.csv", "absent.csv cannot be used. No such file"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(refusal, line, words):
    Path("small.csv").write_bytes(as_text(SMALL_DECKS["nop"]))
    assert words in refusal(f"simulate {line}")


def test_on_windows_the_pool_is_no_larger_than_windows_allows(noplab, monkeypatch):
    def pool(jobs, *rest):
        raise NopError(f"A pool of {jobs}.")

    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    assert "A pool of 64." in noplab("simulate nop --jobs 64").stderr
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32", stderr=io.StringIO()))
    assert "A pool of 61." in noplab("simulate nop --jobs 64").stderr
