from contextlib import closing
from types import SimpleNamespace

import pytest

from nopserver.players.ratings import rate
from nopserver.store.journal import Journal


def test_a_tie_between_equals_makes_neither_stronger(tmp_path):
    """Before 6.2, openskill counted it as a win for both."""
    names = ("Anna", "Bo")
    summary = SimpleNamespace(game="nop", players=names, scores=(10, 10), winners=(0, 1))
    finished = SimpleNamespace(
        summary=summary, keys=names, transcript=SimpleNamespace(resigned=()), ratings=()
    )
    with closing(Journal(tmp_path / "nop.sqlite3")) as journal:
        rate(journal, finished)
        assert [journal.skill("nop", key).mu for key in names] == pytest.approx([25, 25])
