"""The admin's part of the registry of requests."""

from nopcore.protocol import admin
from nopserver.moderation.moderator import Moderator
from nopserver.moderation.roles import Role
from nopserver.moderation.who import WhoHandler
from nopserver.requests.commands import Handling, Registry


def admin_registry(who: WhoHandler, moderator: Moderator) -> Registry:
    return {
        admin.AskWho: Handling(who, 10, role=Role.ADMIN),
        admin.Grant: Handling(moderator.grant, 10, role=Role.HOST),
        admin.Revoke: Handling(moderator.revoke, 10, role=Role.HOST),
    }
