"""Every public `type` with its keys, spelled out, so that no renaming can change one."""

from typing import get_args

import pytest

from nopcore.games import GAMES
from nopcore.protocol.message import type_of
from nopcore.protocol.replies import Notice
from nopcore.protocol.requests import Command

MESSAGES = {
    Command: {
        "hello": "version name password window relay features device link",
        "ping": "",
        "browse": "",
        "create": "table setup",
        "join": "table code watch setup",
        "quick-play": "game",
        "resume": "match watch code",
        "leave": "",
        "add-bot": "",
        "remove": "name",
        "start": "",
        "rematch": "",
        "resign": "match",
        "pledge": "match pledge",
        "reveal": "match share",
        "resync": "",
        "say": "text",
        "say-to": "name text",
        "ask-people": "",
        "invite": "name",
        "answer-invitation": "invitation accept",
        "ask-history": "mine before",
        "ask-record": "match",
        "ask-ratings": "game",
        "ask-profile": "game name",
        "create-tournament": "name game format rounds seats wait options",
        "start-tournament": "name",
        "pause-tournament": "name paused",
        "end-tournament": "name",
        "delete-tournament": "name",
        "set-entrant": "name player entered",
        "set-result": "name round order tied",
        "replay-fixture": "name round player",
        "ask-tournaments": "name",
        "follow-tournaments": "name",
        "enter-tournament": "name ready",
        "leave-tournament": "name",
        "ask-devices": "",
        "ask-link-code": "",
        "ask-code-for": "name",
        "link": "code merge",
        "unlink": "device",
        "rename": "name",
        "ask-who": "",
        "grant": "name",
        "ask-table": "match question seat",
        "vote": "poll yes",
        "change-table": "game seats options auto",
        "revoke": "name",
        "kick": "name",
        "ban": "name address",
        "unban": "name",
        "mute": "name",
        "unmute": "name",
        "announce": "text",
        "rename-player": "name new_name",
        "ask-matches": "before",
        "void-match": "match",
        "plan-stop": "minutes",
        "note-backup": "folder",
        "ask-acts": "count",
        "undo": "match decision",
    },
    Notice: {
        "welcome": "version server name decks tables elsewhere web features admin adjourned"
        " known_name",
        "pong": "crowd",
        "refused": "code message template values decision request",
        "lobby": "tables players table_count player_count",
        "seated": "deck",
        "table-info": "name game options size seats host phase auto watchers code"
        " spectators tally pause poll handovers holding_up tournament screens",
        "unseated": "reason",
        "ask-pledge": "match",
        "proposed": "terms",
        "snapshot": "terms seat answered public private events clocks skipped practice",
        "legal": "match decision moves",
        "result": "transcript ratings unrated provisional absent",
        "paused": "reason",
        "chat": "name text at_table number to earlier",
        "recent-chat": "lines",
        "server-line": "message template values announcement",
        "people": "players online",
        "invitation": "number name table game code watch",
        "invitation-ended": "invitation",
        "act-log": "acts",
        "history": "matches",
        "archived": "record",
        "renamed": "name",
        "devices": "name devices",
        "link-code": "code seconds",
        "ratings": "game standings you",
        "profile": "name game rating provisional matches wins trend latest rivals",
        "tournaments": "tournaments",
        "entries": "entries",
        "tournament": "listing options in_pairs standings rounds",
        "who": "players online admins banned muted",
        "done": "message template values",
        "role": "admin",
        "poll-failed": "question refuser",
        "adjournments": "matches",
    },
}
IN_ORDER_OF_TAG = {
    ("nop", "move_type"): {
        "pass": "",
        "add-component": "card project",
        "cause-problem": "card project",
        "solve-problem": "card project onto",
        "choose-project": "card",
        "open-project": "card",
    },
    ("nop", "event_type"): {
        "passed": "seat",
        "added": "seat card project",
        "troubled": "seat card project owner blocks",
        "solved": "seat card project owner problem onto",
        "started": "seat project additional",
        "claimed": "seat project points",
        "reshuffled": "production",
        "dealt": "first",
        "ended": "winners out_of_rounds",
    },
    ("vaticano", "move_type"): {
        "exchange": "cards",
        "arm": "cards",
        "attack": "attacker target with_card",
    },
    ("vaticano", "event_type"): {
        "game-began": "game guards teams",
        "round-began": "round first exchanged",
        "attacked": "seat attacker attacker_weapon with_card defender defender_weapon"
        " stopped_by unstoppable",
        "round-ended": "round",
        "stalemate-warned": "rounds_left",
        "game-won": "seat wins took_treasure",
        "ended": "winner",
    },
}


def keys_of(struct):
    return " ".join(struct.__struct_encode_fields__)


@pytest.mark.parametrize("union", MESSAGES, ids=["commands", "notices"])
def test_messages_keep_their_types_and_keys(union):
    assert {type_of(kind): keys_of(kind) for kind in get_args(union)} == MESSAGES[union]


@pytest.mark.parametrize(("game", "part"), IN_ORDER_OF_TAG)
def test_moves_and_events_keep_their_tags_types_and_keys(game, part):
    kinds = get_args(getattr(GAMES[game], part))
    found = {kind.__struct_config__.tag: (kind.json_type, keys_of(kind)) for kind in kinds}
    assert found == dict(enumerate(IN_ORDER_OF_TAG[game, part].items()))
