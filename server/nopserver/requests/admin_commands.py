"""The admin's part of the registry of requests."""

from nopcore.protocol import admin
from nopserver.moderation.announcements import Announcements
from nopserver.moderation.moderator import Moderator
from nopserver.moderation.records import HostRecords
from nopserver.moderation.roles import Role
from nopserver.moderation.who import WhoHandler
from nopserver.requests.commands import Handling, Registry, WhilePaused


def admin_registry(
    who: WhoHandler, moderator: Moderator, announcements: Announcements, records: HostRecords
) -> Registry:
    return {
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
        admin.AskMatches: Handling(records.matches, role=Role.HOST),
        admin.VoidMatch: Handling(records.void, role=Role.HOST),
        admin.NoteBackup: Handling(records.note_backup, role=Role.HOST),
        admin.AskActs: Handling(records.acts, role=Role.HOST),
    }
