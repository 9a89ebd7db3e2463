"""The tournaments' part of the registry of requests."""

from nopcore.protocol import tournaments as asks
from nopserver.moderation.roles import Role
from nopserver.requests.commands import Handling, Registry, WhilePaused
from nopserver.tournaments.entering import EntrantCommands
from nopserver.tournaments.organising import OrganiserCommands


def tournament_registry(entrant: EntrantCommands, organiser: OrganiserCommands) -> Registry:
    defer, admin = WhilePaused.DEFER, Role.ADMIN
    return {
        asks.FollowTournaments: Handling(entrant.follow, 5, defer),
        asks.EnterTournament: Handling(entrant.enter, 20, defer),
        asks.LeaveTournament: Handling(entrant.leave, 20, last_word=True),
        asks.AskTournaments: Handling(organiser.ask, 10, role=admin),
        asks.CreateTournament: Handling(organiser.create, 20, role=admin),
        asks.StartTournament: Handling(organiser.start, 20, role=admin),
        asks.PauseTournament: Handling(organiser.pause, 20, role=admin),
        asks.EndTournament: Handling(organiser.end, 20, role=admin),
        asks.DeleteTournament: Handling(organiser.delete, 20, role=admin),
        asks.SetEntrant: Handling(organiser.set_entrant, 20, role=admin),
        asks.SetResult: Handling(organiser.set_result, 20, role=admin),
        asks.ReplayFixture: Handling(organiser.replay, 20, role=admin),
    }
