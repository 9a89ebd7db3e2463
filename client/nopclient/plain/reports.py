"""Each screen of the model, and what changes on it, as sentences."""

from nopclient.dates import date_and_time
from nopclient.games import game_text, game_title
from nopclient.i18n import _, ngettext
from nopclient.model.screens.lobby import LobbyModel, TableEntry
from nopclient.model.screens.result import ResultModel
from nopclient.model.screens.waiting_room import WaitingModel
from nopclient.model.state import VisitState
from nopclient.model.text.options import table_options
from nopclient.model.text.seats import seat_news
from nopclient.model.text.tables import spectator_news, tally_line, who_watches
from nopclient.model.tournaments.addon import TournamentEntry
from nopcore.games.interface import AnyGame
from nopcore.protocol.replies import PastMatch, SeatInfo, TableInfo
from nopcore.text import N_

_CUES = {
    "": N_("Type leave to give up waiting."),
    "ready": N_("Type ready, or leave."),
    "start": N_("Type start to begin, or leave."),
    "remove": N_("Type remove and a name to go on without them, or leave."),
    "bot": N_("Type bot to add a bot, or leave."),
    "start-or-bot": N_("Type bot to add a bot, start to begin now, or leave."),
}


def lobby_survey(model: LobbyModel) -> list[str]:
    lobby = model.state.lobby
    tables = ngettext("There is {n} table.", "There are {n} tables.", lobby.table_count)
    listings = [*map(listing, model.tables()), *map(tournament, model.tournaments())]
    return [
        _("You are in the lobby."),
        model.who_is_here(),
        tables,
        *listings,
        *phones(model.state),
    ]


def tournament(entry: TournamentEntry) -> str:
    text = _("Tournament {name}: {kind}. {stage}. Type more for it.", **entry._asdict())
    return text.replace(" · ", ", ")


def phones(state: VisitState) -> list[str]:
    link = state.phone_link()
    return [_("With a phone, friends open {link}", link=link)] if link else []


def listing(entry: TableEntry) -> str:
    if (table := entry.listing) is None:
        return f"{entry.name}: {entry.actions['join'].label}."
    game, names = game_title(table.game), ", ".join(table.players)
    if table.adjourned:
        return _("{table}, {game}, adjourned: {names}.", table=table.name, game=game, names=names)
    if table.playing:
        return _("{table}, {game}, playing: {names}.", table=table.name, game=game, names=names)
    taken = len(table.players)
    text = N_("{table}, {game}, {taken} of {seats} seats taken: {names}.")
    return _(text, table=table.name, game=game, taken=taken, seats=table.seats, names=names)


def past_match(past: PastMatch) -> str:
    scores = ", ".join(f"{n} {score}" for n, score in zip(past.players, past.scores, strict=False))
    winners = ", ".join(name for seat, name in enumerate(past.players) if seat in past.winners)
    text = N_("{when}, {game}: {scores}. Won by {winners}.")
    when, game = date_and_time(past.ended), game_title(past.game)
    said = _(text, when=when, game=game, scores=scores, winners=winners)
    return f"{said} {_('This match is void.')}" if past.void else said


def table_survey(table: TableInfo) -> list[str]:
    opening = _(
        "Table {table}, {game}, {taken} of {seats} seats taken: {names}.",
        table=table.name,
        game=game_title(table.game),
        taken=len(table.seats),
        seats=table.size,
        names=", ".join(seat.name for seat in table.seats),
    )
    options = [f"{label}: {value}." for label, value, changed in table_options(table) if changed]
    code = [_("Friends join with the code {code}.", code=table.code)] if table.code else []
    tally = [tally_line(table)] if table.tally else []
    return [opening, *options, *code, *tally, *watchers(table)]


def watchers(table: TableInfo | None) -> list[str]:
    return [f"{who_watches(table.spectators, table.watchers)}."] if table and table.watchers else []


def waiting(model: WaitingModel) -> list[str]:
    """What the table waits for, and what this player can do about it."""
    status = model.status()
    return [status.text, _(_CUES[status.cue])]


def comings_and_goings(old: TableInfo, new: TableInfo, name: str) -> list[str]:
    before, after = ({s.name: s for s in table.seats if s.name != name} for table in (old, new))
    gone = [_("{name} left the table.", name=other) for other in before if other not in after]
    playing = new.phase == "playing"
    news = gone + [_news_of(before.get(other), seat, playing) for other, seat in after.items()]
    if playing and old.phase == "playing" and new.handovers != old.handovers:
        news = [seat_news(was, now) for was, now in zip(old.seats, new.seats, strict=False)]
    if new.tally != old.tally:
        news.append(tally_line(new, least_matches=2))
    if old.pause and playing and not new.pause:
        news.append(_("Play goes on."))
    return news + spectator_news(old.spectators, new.spectators, name)


def _news_of(was: SeatInfo | None, now: SeatInfo, playing: bool) -> str:
    if was is None:
        return _("{name} sat down.", name=now.name)
    if now.resigned:
        # Once the match is over, its result says so.
        return seat_news(was, now) if playing else ""
    rematch = now.ready and not was.ready
    return seat_news(was, now) or (_("{name} wants a rematch.", name=now.name) if rematch else "")


def result(model: ResultModel) -> list[str]:
    view, placings = model.view, model.placings()
    change = N_("{name}'s rating goes from {old} to {new}.")
    return [
        *(_("{name} resigned.", name=seat.name) for seat in view.seats if seat.resigned),
        ngettext(
            "The match is over. The winner is {names}.",
            "The match is over. The winners are {names}.",
            len(view.winners),
            names=", ".join(view.seats[seat].name for seat in view.winners),
        ),
        _("Score: {scores}.", scores=", ".join(f"{one.name} {one.score}" for one in placings)),
        *(
            _(change, name=one.name, old=one.rating[0], new=one.new_rating)
            for one in placings
            if one.rating
        ),
        *(note.text for note in model.rating_notes()),
        model.fairness().text,
        model.record_note().text,
    ]


def rules(game: AnyGame) -> list[str]:
    lines = [_("How to play {game}", game=game.title)]
    for heading, paragraphs in game_text(game.name).rules(game):
        lines += [f"{heading}:", *paragraphs]
    return lines


def commands() -> list[str]:
    """The help during a visit to a server."""
    meanings = {
        f"say {_('TEXT')}": _("Say something to the table or the lobby."),
        f"msg {_('NAME')} {_('TEXT')}": _("Say something to one player, wherever they are."),
        f"invite {_('NAME')}": _("Invite someone to your table."),
        f"mute {_('NAME')}, unmute {_('NAME')}": _("Hide someone's chat, or show it again."),
        f"bot, remove {_('NAME')}, start": _("For a table's host, before the match."),
        "more, +": _("Answer an offer, or see what else can be done here."),
        "leave": _("Leave the table. During a match your seat is kept."),
        "resign": _("Give up the match."),
        "quit, q": _("End the program. During a match your seat is kept."),
    }
    return _help(meanings)


def local_commands() -> list[str]:
    """The help at a tutorial, a replay or a practice match."""
    return _help({"leave": _("Close this table."), "quit, q": _("End the program.")})


def _help(more: dict[str, str]) -> list[str]:
    meanings = {
        "look, t": _("Describe the table or the lobby."),
        "hint, h": _("A good move, and the reason for it."),
        "back, b": _("Go back one question."),
        "undo, u": _("Take back your last move, in solo play or practice."),
        "log, l": _("What happened lately."),
        "rules": _("How to play."),
        **more,
    }
    opening = _("Answer a question with its number. An empty line repeats it. The commands are:")
    return [opening, *(f"{words}: {meaning}" for words, meaning in meanings.items())]
