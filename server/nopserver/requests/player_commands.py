"""The registry of the requests about players: ratings, profiles, names and devices."""

from nopcore.protocol import players as asks
from nopcore.protocol.requests import AskRatings
from nopserver.lobby.linking import Linker
from nopserver.moderation.roles import Role
from nopserver.players.leaderboard import Leaderboard
from nopserver.requests.commands import Handling, Registry, WhilePaused


def player_registry(leaderboard: Leaderboard, linker: Linker) -> Registry:
    defer = WhilePaused.DEFER
    return {
        AskRatings: Handling(leaderboard.standings, 5, defer),
        asks.AskProfile: Handling(leaderboard.profile, 15, defer),
        asks.AskDevices: Handling(linker.list_devices, 5, defer),
        asks.AskLinkCode: Handling(linker.give_code, 5),
        asks.AskCodeFor: Handling(linker.give_code_for, 5, role=Role.HOST),
        asks.Link: Handling(linker.link, 15, defer),
        asks.Unlink: Handling(linker.unlink, 15),
        asks.Rename: Handling(linker.rename, 15),
    }
