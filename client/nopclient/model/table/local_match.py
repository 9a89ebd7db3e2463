"""A match against bots that runs in this process, with no server."""

from nopclient.model.panel import Overlay
from nopclient.model.table.match import MatchModel
from nopcore.match import Match


class LocalMatchModel(MatchModel, Overlay):
    """What a tutorial and a practice match share: the real engine, and bots at a steady pace.

    While `bot_is_due`, the front end calls `bot_moves` after `pace` seconds.
    """

    match: Match
    pace: float

    @property
    def bot_is_due(self) -> bool:
        raise NotImplementedError

    def bot_moves(self) -> None:
        """Let a bot move, if one is due."""
        raise NotImplementedError
