"""`nopclient --json` as a player at the table, who makes the first move that is offered."""

import json
import subprocess
import threading

from tests.processes import PATIENCE, wait_for

SHORT_MATCH = ("--table=Friday", "--option=target=3", "--option=pace=0")


class JsonOpponent:
    """Once the match has had `waits_at` moves, it keeps the table waiting."""

    def __init__(self, argv, waits_at=None, **how):
        self.process = subprocess.Popen(
            [*map(str, argv), "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **how
        )
        self.seq, self.seat, self.winners, self.errors = -1, None, None, []
        self._waits_at, self._told = waits_at, threading.Condition()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def wait_at(self, seq):
        with self._told:
            self._waits_at = seq
            self._told.notify()

    def _may_move(self):
        return self._waits_at is None or self.seq < self._waits_at

    def _play(self):
        for line in map(json.loads, self.process.stdout):
            if line["type"] == "result":
                self.winners = line["winners"]
            elif line["type"] == "error":
                self.errors.append(line["message"])
            else:
                self.seq, self.seat = line["seq"], line["seat"]
                if line["legal"]:
                    with self._told:
                        self._told.wait_for(self._may_move)
                    move = json.dumps({"move": line["legal"][0]})
                    self.process.stdin.write(move.encode() + b"\n")
                    self.process.stdin.flush()

    def finishes(self):
        wait_for(lambda: self.process.poll() is not None, "the end of the match")
        self._thread.join(PATIENCE)
        assert self.process.returncode == 0
        return self.winners

    def close(self):
        self.process.kill()
        self.process.wait(PATIENCE)
