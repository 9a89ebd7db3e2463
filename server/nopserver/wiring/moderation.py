"""The parts that admins act through, and their requests."""

from nopcore.protocol import admin
from nopserver.moderation.announcements import Announcements
from nopserver.moderation.expulsion import Expulsion
from nopserver.moderation.host_commands import HostCommands
from nopserver.moderation.marked_names import MarkedNames
from nopserver.moderation.moderator import Moderator
from nopserver.moderation.roles import Role
from nopserver.moderation.who import WhoHandler
from nopserver.players.ratings import RatingLedger
from nopserver.requests.commands import Handling, Registry, WhilePaused
from nopserver.tournaments.director import TournamentDirector
from nopserver.wiring.chat import ChatParts
from nopserver.wiring.common import CommonParts


class ModerationParts:
    """The handlers of admins' acts, connected to the features on which they act."""

    def __init__(
        self,
        common: CommonParts,
        chat: ChatParts,
        ratings: RatingLedger,
        tournaments: TournamentDirector,
    ) -> None:
        players, roster, marks, acts = common.players, common.roster, common.marks, common.acts
        names, expel = MarkedNames(marks, players), Expulsion(roster, common.tables.by_name)
        bans, lines, committer = common.bans, chat.lines, common.committer
        who = WhoHandler(roster, chat.presences, names, committer)
        moderator = Moderator(
            players, roster, marks, names, bans, expel, acts, lines, common.outbox
        )
        moderator.on_mute.append(chat.silence)
        moderator.on_ban.extend([chat.silence, tournaments.withdraw_from_all])
        players.before_merge.append(bans.require_unbanned)
        players.on_merge.append(moderator.merge)
        self.announcements = announcements = Announcements(lines, acts, common.later)
        archive = common.journal.archive
        host = HostCommands(archive, ratings.void, tournaments.round_of, acts, committer)
        self.registry: Registry = {
            admin.AskWho: Handling(who, 10, WhilePaused.RUN, role=Role.ADMIN),
            admin.Kick: Handling(moderator.kick, 10, role=Role.ADMIN),
            admin.Ban: Handling(moderator.ban, 10, role=Role.ADMIN),
            admin.Unban: Handling(moderator.unban, 10, role=Role.ADMIN),
            admin.Mute: Handling(moderator.mute, 10, role=Role.ADMIN),
            admin.Unmute: Handling(moderator.unmute, 10, role=Role.ADMIN),
            admin.RenamePlayer: Handling(moderator.rename, 10, role=Role.ADMIN),
            admin.Announce: Handling(announcements.announce, 50, role=Role.ADMIN),
            admin.Grant: Handling(moderator.grant, role=Role.HOST),
            admin.Revoke: Handling(moderator.revoke, role=Role.HOST),
            admin.PlanStop: Handling(announcements.plan_stop, role=Role.HOST),
            admin.AskMatches: Handling(host.matches, role=Role.HOST),
            admin.VoidMatch: Handling(host.void, role=Role.HOST),
            admin.NoteBackup: Handling(host.note_backup, role=Role.HOST),
            admin.AskActs: Handling(host.acts, role=Role.HOST),
        }
