"""A table, its comings and goings, a result, the rules and the commands, as sentences."""

from nopclient.connection.events import Finished
from nopclient.games import game_text, game_title
from nopclient.games.seat_text import seat_news
from nopclient.i18n import _, ngettext, word_error
from nopclient.model.option_text import word_value
from nopcore.games import GAMES
from nopcore.games.interface import AnyGame
from nopcore.options import TABLE_OPTIONS
from nopcore.protocol.replies import SeatInfo, TableInfo


def table_survey(table: TableInfo) -> list[str]:
    lines = [
        _(
            "Table {table}, {game}, {taken} of {seats} seats taken: {names}.",
            table=table.name,
            game=game_title(table.game),
            taken=len(table.seats),
            seats=table.size,
            names=", ".join(seat.name for seat in table.seats),
        )
    ]
    known = (*(GAMES[table.game].options if table.game in GAMES else ()), *TABLE_OPTIONS)
    for option in known:
        if (value := table.options.get(option.name, option.default)) != option.default:
            lines.append(f"{_(option.label)}: {word_value(option, value)}.")
    if table.code:
        lines.append(_("Friends join with the code {code}.", code=table.code))
    return lines


def waiting(table: TableInfo, name: str) -> list[str]:
    """What the table waits for, and what this player can do about it."""
    lines = []
    if free := table.size - len(table.seats):
        lines.append(
            ngettext("Waiting for {n} more player.", "Waiting for {n} more players.", free)
        )
    if unready := [seat.name for seat in table.seats if not seat.ready]:
        lines.append(_("Waiting for {names} to accept a rematch.", names=", ".join(unready)))
    if table.host is not None and table.seats[table.host].name == name:
        if len(table.seats) == 1:
            return [*lines, _("Type bot to add a bot, or leave.")]
        return [*lines, _("Type bot to add a bot, start to begin now, or leave.")]
    return [*lines, _("Type leave to give up waiting.")]


def comings_and_goings(old: TableInfo, new: TableInfo, name: str) -> list[str]:
    before, after = ({s.name: s for s in table.seats if s.name != name} for table in (old, new))
    gone = [_("{name} left the table.", name=other) for other in before if other not in after]
    playing = new.phase == "playing"
    return gone + [_news_of(before.get(other), seat, playing) for other, seat in after.items()]


def _news_of(was: SeatInfo | None, now: SeatInfo, playing: bool) -> str:
    if was is None:
        return _("{name} sat down.", name=now.name)
    if now.resigned:
        # Once the match is over, its result says so.
        return seat_news(was, now) if playing else ""
    rematch = now.ready and not was.ready
    return seat_news(was, now) or (_("{name} wants a rematch.", name=now.name) if rematch else "")


def result(finished: Finished, show_path: bool) -> list[str]:
    view = finished.view
    winners = ", ".join(view.seats[seat].name for seat in view.winners)
    scores = zip(view.seats, view.game.scores(view.public), strict=True)
    lines = [
        *(_("{name} resigned.", name=seat.name) for seat in view.seats if seat.resigned),
        ngettext(
            "The match is over. The winner is {names}.",
            "The match is over. The winners are {names}.",
            len(view.winners),
            names=winners,
        ),
        _("Score: {scores}.", scores=", ".join(f"{seat.name} {score}" for seat, score in scores)),
    ]
    for seat, (old, new) in zip(view.seats, finished.ratings, strict=False):
        lines.append(
            _("{name}'s rating goes from {old} to {new}.", name=seat.name, old=old, new=new)
        )
    if finished.doubt is None:
        lines.append(_("Fair deal: the shuffle was checked, and nobody chose it."))
    else:
        lines.append(_("This deal is in doubt. {why}", why=word_error(finished.doubt)))
    if show_path and finished.saved is None:
        lines.append(_("The record of this match could not be saved."))
    elif show_path:
        lines.append(_("Record: {path}", path=finished.saved))
    return lines


def rules(game: AnyGame) -> list[str]:
    lines = [_("How to play {game}", game=game.title)]
    for heading, paragraphs in game_text(game.name).rules(game):
        lines += [f"{heading}:", *paragraphs]
    return lines


def commands() -> list[str]:
    meanings = {
        "look, t": _("Describe the table or the lobby."),
        "hint, h": _("A good move, and the reason for it."),
        "back, b": _("Go back one question."),
        "log, l": _("What happened lately."),
        "rules": _("How to play."),
        f"say {_('TEXT')}": _("Say something to the table or the lobby."),
        f"mute {_('NAME')}, unmute {_('NAME')}": _("Hide someone's chat, or show it again."),
        f"bot, remove {_('NAME')}, start": _("For a table's host, before the match."),
        "leave": _("Leave the table. During a match your seat is kept."),
        "resign": _("Give up the match."),
        "quit, q": _("End the program. During a match your seat is kept."),
    }
    opening = _("Answer a question with its number. An empty line repeats it. The commands are:")
    return [opening, *(f"{words}: {meaning}" for words, meaning in meanings.items())]
