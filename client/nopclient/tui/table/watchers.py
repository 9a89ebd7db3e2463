"""Who is watching, for the header of any game's table."""

from nopclient.connection.view import MatchView
from nopclient.model.text.tables import few_words_on_watchers
from nopclient.tui.drawing.canvas import Span


def watchers_span(view: MatchView) -> list[Span]:
    words = few_words_on_watchers(view.spectators, view.watchers, room=10)
    return [(f" · {words}", "muted")] if words else []
