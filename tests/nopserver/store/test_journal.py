import sqlite3
import stat
from contextlib import closing

import pytest
from msgspec.structs import replace

from nopcore.decks.builtin import builtin_deck
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.protocol.replies import Archived, History, Paused, Unseated
from nopcore.protocol.requests import AskHistory, AskRecord, Join
from nopserver.store.folder import open_folder
from nopserver.store.journal import ROWS_A_STATEMENT
from nopserver.store.schema import MIGRATIONS, migrate


@pytest.mark.parametrize("game", GAMES)
def test_a_match_goes_on_after_a_restart_and_so_do_its_bots(world, game):
    (anna,) = world.seat("Anna", game=game, bots=1)
    world.play([anna], moves=12)
    before = anna.view
    world.restart()
    assert (anna.view.public, anna.view.private) == (before.public, before.private)
    world.play([anna])
    assert anna.finished.doubt is None


@pytest.mark.parametrize("count", [1, ROWS_A_STATEMENT, ROWS_A_STATEMENT + 1, 3 * ROWS_A_STATEMENT])
def test_a_commit_stores_a_batch_of_any_size(world, count):
    moves = [(seq % 3, seq, seq % 4, bytes([seq]), seq % 2) for seq in range(count)]
    for move in moves:
        world.journal.add_move(*move)
    world.journal.commit()
    assert world.journal.db.execute("SELECT * FROM moves ORDER BY seq").fetchall() == moves


def test_a_match_keeps_the_deck_that_it_began_with(make_world):
    usual = builtin_deck("nop")
    mine = replace(usual, name="Mine", cards=usual.cards[1:])
    world = make_world(decks=[mine])
    players = world.seat("Anna", "Bo", deck="mine", target=3)
    world.decks = []
    world.restart()
    world.play(players)
    assert (players[0].finished.record.deck, players[0].finished.doubt) == (mine, None)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = x'9100' WHERE match = 1",
        "UPDATE matches SET opening = 7 WHERE id = 1",
    ],
)
def test_a_match_that_cannot_be_restored_is_set_aside_and_the_rest_run_on(world, damage):
    unlucky, lucky = (
        world.seat("Anna", "Bo", table="A"),
        world.seat("Cy", "Di", table="B", target=3),
    )
    world.play(unlucky, moves=2)
    world.journal.db.execute(damage)
    world.restart()
    assert unlucky[0].heard(Unseated)[-1].reason.code != "bug"
    assert world.journal.db.execute("SELECT count(*) FROM moves").fetchone() == (2,)
    world.play(lucky)
    assert lucky[0].finished


def test_a_match_that_hits_a_bug_is_set_aside_and_its_hand_is_not_logged(
    world, monkeypatch, caplog
):
    unlucky = world.seat("Anna", "Bo", table="A")
    lucky = world.seat("Cy", "Di", table="B", game="vaticano")
    monkeypatch.setattr(GAMES["nop"], "apply", lambda game, state, *_: {}[repr(state.hands)])
    unlucky[0].move()
    assert "set aside" in unlucky[1].heard(Unseated)[-1].reason.message
    assert "KeyError" in caplog.text and "reserve=" not in caplog.text
    world.play(lucky)
    assert lucky[0].finished


def test_a_full_disk_pauses_play_and_announces_nothing_that_it_could_not_store(world):
    anna, bo = players = world.seat("Anna", "Bo", clock=30, target=3)
    world.fill_disk()
    anna.move()
    assert "paused" in bo.heard(Paused)[-1].reason.message
    fan = world.arrive("Fan")
    fan.ask(Join("T", watch=True))
    assert bo.move(bo.view.game.legal(bo.view.public, bo.view.private, 1)[0]).code == "paused"
    world.wait(100)
    assert (anna.view.seq, bo.view.seq, fan.view) == (0, 0, None)
    world.fill_disk(False)
    world.wait(29)
    assert (anna.view.seq, bo.view.seq, fan.view.seq) == (1, 1, 1)
    world.play(players)
    assert anna.finished.doubt is None


def test_a_question_asked_while_the_disk_is_full_does_not_lose_the_way_back(world):
    anna, bo = world.seat("Anna", "Bo")
    world.fill_disk()
    anna.move()
    bo.connect()
    world.settle()
    bo.ask(AskHistory())
    world.fill_disk(False)
    world.wait(2)
    assert bo.view.legal and bo.heard(History)


def test_history_lists_finished_matches_and_hides_private_ones_from_others(world):
    for table, names, private in (("A", ("Anna", "Bo"), "off"), ("B", ("Cy", "Di"), "on")):
        world.play(players := world.seat(*names, table=table, target=3, private=private))
    anna, cy = world.windows[0], players[0]

    def listed(window, **how):
        window.ask(AskHistory(**how))
        return [match.table for match in window.heard(History)[-1].matches]

    assert (listed(anna), listed(anna, mine=False), listed(cy)) == (["A"], ["A"], ["B"])
    assert (listed(cy, mine=False), listed(cy, mine=False, before=2)) == (["B", "A"], ["A"])
    assert anna.ask(AskRecord(2)).code == "match"
    cy.ask(AskRecord(1))
    assert cy.heard(Archived)[-1].record == anna.finished.record


def test_keys_and_data_are_for_their_owner_alone(tmp_path):
    with open_folder(tmp_path / "data"):
        paths = [tmp_path / "data", *(tmp_path / "data").iterdir()]
        assert len(paths) > 4
        assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths)


def test_so_are_those_that_were_put_back_from_a_backup(tmp_path):
    with open_folder(tmp_path):
        pass
    for name in ("nop.sqlite3", "server-key.json"):
        (tmp_path / name).chmod(0o644)
    with open_folder(tmp_path):
        assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in tmp_path.iterdir())


def test_newer_data_is_refused_untouched(tmp_path):
    with open_folder(tmp_path / "data") as (_, journal):
        journal.db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = {path: path.read_bytes() for path in (tmp_path / "data").iterdir()}
    with pytest.raises(NopError, match="newer NOP"), open_folder(tmp_path / "data"):
        pass
    assert {path: path.read_bytes() for path in (tmp_path / "data").iterdir()} == before


@pytest.mark.parametrize("name", ["nop.sqlite3", "server-key.json"])
def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, name):
    (tmp_path / name).write_text("not what it should be" * 20)
    with pytest.raises(NopError, match=name), open_folder(tmp_path):
        pass
    assert (tmp_path / name).read_text() == "not what it should be" * 20


def test_a_migration_keeps_the_data_and_is_made_whole_or_not_at_all(world):
    world.seat("Anna", "Bo")
    step = "ALTER TABLE matches ADD COLUMN note TEXT"
    with closing(sqlite3.connect(world.path, isolation_level=None)) as db:
        with pytest.raises(sqlite3.Error):
            migrate(db, (*MIGRATIONS, f"{step}; NONSENSE"))
        migrate(db, (*MIGRATIONS, step))
        assert db.execute("SELECT id, note FROM matches").fetchall() == [(1, None)]
        assert db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS) + 1,)


def test_a_result_is_dated_by_the_servers_clock(world):
    anna, bo = world.seat("Anna", "Bo")
    world.wait(30)
    bo.session.resign()
    world.settle()
    assert anna.finished.record.transcript.ended == world.clock.wall_time()
