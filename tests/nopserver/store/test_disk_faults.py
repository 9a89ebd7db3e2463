"""Files that are damaged or taken away, disks that fill, and the power."""

import fcntl
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from nopcore.errors import NopError
from nopcore.protocol.replies import Paused
from nopcore.protocol.requests import AskRatings
from nopserver.store.folder import open_folder
from nopserver.store.journal import StorageError
from tests.processes import PATIENCE, run

PAGE = 1024


def first_pages(path):
    with closing(sqlite3.connect(path)) as db:
        return dict(db.execute("SELECT name, rootpage FROM sqlite_master"))


def spoil(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def spoil_while_running(world, table):
    world.journal.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    spoil(world.path, first_pages(world.path)[table])
    world.journal.db.execute("PRAGMA shrink_memory")


def test_a_damaged_page_is_named_at_the_start_and_the_advice_works(world, tmp_path):
    world.play(world.seat("Anna", "Bo"), moves=5)
    world.journal.close()
    sound = world.path.read_bytes()
    for page in (1, *first_pages(world.path).values()):
        world.path.write_bytes(sound)
        spoil(world.path, page)
        before = world.path.read_bytes()
        with pytest.raises(NopError, match=r"nop\.sqlite3 is damaged"), open_folder(tmp_path):
            pass
        assert world.path.read_bytes() == before
    world.path.rename(tmp_path / "damaged")
    with open_folder(tmp_path) as (_, journal):
        assert journal.archive.running() == []


def test_a_damaged_lock_is_not_blamed_on_the_database(tmp_path):
    (tmp_path / "lock").write_text("not what it should be" * 20)
    with pytest.raises(NopError, match="lock should be empty"), open_folder(tmp_path):
        pass


def test_a_solo_player_is_told_which_file_to_move(home):
    with open_folder(home.path / "solo" / "1"):
        path = home.path / "solo" / "1" / "nop.sqlite3"
    spoil(path, first_pages(path)["running"])
    done = run("nopclient", "solo", "--json")
    assert done.returncode == 1
    assert done.stderr.startswith(f"Your solo matches in {path} are damaged. Move")


def test_damage_that_a_read_meets_later_is_named_and_play_goes_on(world, caplog):
    anna, bo = world.seat("Anna", "Bo")
    for table in ("ratings", "standings"):
        spoil_while_running(world, table)
    assert anna.ask(AskRatings("nop")).code == "damaged"
    world.play([anna, bo], moves=10)
    bo.session.resign()
    world.settle()
    assert anna.finished and "restore a backup" in caplog.text and "File " not in caplog.text


def test_damage_that_a_write_meets_pauses_play(world):
    anna, bo = world.seat("Anna", "Bo")
    spoil_while_running(world, "moves")
    anna.move()
    assert "damaged" in bo.heard(Paused)[-1].reason.message and bo.view.seq == 0


@pytest.mark.parametrize("name", ["", "nop.sqlite3", "nop.sqlite3-wal"])
def test_no_move_is_confirmed_while_the_data_is_out_of_its_place(world, tmp_path, name):
    anna, bo = world.seat("Anna", "Bo")
    away = (tmp_path / name).rename(f"{tmp_path / name}-away")
    anna.move()
    world.wait(3)
    assert "moved or deleted" in bo.heard(Paused)[-1].reason.message and anna.view.seq == 0
    away.rename(tmp_path / name)
    world.wait(2)
    world.restart()
    assert anna.view.seq == 1


def test_nor_when_a_copy_has_taken_its_place(tmp_path):
    with open_folder(data := tmp_path / "data") as (_, journal):
        shutil.copytree(data, tmp_path / "copy")
        shutil.rmtree(data)
        (tmp_path / "copy").rename(data)
        journal.add_move(1, 1, 0, b"move")
        with pytest.raises(StorageError, match="moved or deleted"):
            journal.commit()


ON_A_SMALL_DISK = """
import sys
from contextlib import suppress
from pathlib import Path
from nopserver.store.folder import open_folder

with open_folder(Path(sys.argv[1])) as (_, journal):
    for seq in range(8000):
        if seq == 500:
            with suppress(OSError):
                Path(sys.argv[1], "someone else's").write_bytes(bytes(4 << 20))
        journal.add_move(1, seq, 0, bytes(20))
        journal.commit()
    print(*journal.db.execute("SELECT count(*) FROM moves").fetchone())
"""


def test_a_disk_with_no_byte_free_takes_moves_while_a_checkpoint_makes_room(tmp_path):
    mount = 'mount -t tmpfs -o size=4m small "$0" && exec "$@"'
    small = ["unshare", "-rm", "sh", "-c", mount, tmp_path]
    if not shutil.which("unshare") or subprocess.call([*small, "true"]):
        pytest.skip("needs a mount namespace")
    script = [sys.executable, "-c", ON_A_SMALL_DISK, tmp_path]
    assert subprocess.check_output([*small, *script], timeout=PATIENCE) == b"8000\n"


@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_the_drive_is_asked_to_empty_its_cache(tmp_path, monkeypatch, supported):
    calls = []

    def full_sync(descriptor, command):
        calls.append(command)
        if not supported:
            raise OSError

    with open_folder(tmp_path) as (_, journal), monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
        mac.setattr(fcntl, "fcntl", full_sync)
        mac.setattr(os, "fsync", lambda descriptor: calls.append("plain"))
        journal.sync()
        assert journal.db.execute("PRAGMA fullfsync").fetchone() == (1,)
    assert calls == (["full"] if supported else ["full", "plain"])


def test_a_repeated_hello_is_not_refused_ahead_of_a_welcome_that_waits_for_the_disk(world):
    anna = world.window("Anna").connect()
    hello = anna.up[0]
    world.fill_disk()
    world.journal.write("DELETE FROM moves WHERE match < 0")
    anna.push()
    world.dispatcher.flush()
    anna.send_raw(hello)
    world.fill_disk(False)
    world.wait(2)
    assert anna.failure is None and anna.session.online
