"""The registry of the requests about players: ratings, profiles, names and devices."""

from nopcore.protocol import players as asks
from nopcore.protocol.requests import AskRatings
from nopserver.players.leaderboard import Leaderboard
from nopserver.requests.commands import Handling, Registry, WhilePaused


def player_registry(leaderboard: Leaderboard) -> Registry:
    defer = WhilePaused.DEFER
    return {
        AskRatings: Handling(leaderboard.standings, 5, defer),
        asks.AskProfile: Handling(leaderboard.profile, 15, defer),
    }
