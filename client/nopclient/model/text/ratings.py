"""How a rating is written, and what a table is told about the rating of its match."""

from nopclient.connection.events import Finished
from nopclient.games.interface import Prompt
from nopclient.i18n import _, ngettext
from nopcore.protocol.players import Unrated
from nopcore.text import N_

_WHY_UNRATED: dict[str, str] = {
    Unrated.BOT: N_("Not rated: a bot had a seat."),
    Unrated.PRACTICE: N_("Not rated: this match was practice."),
    Unrated.HANDOVER: N_("Not rated: a seat changed hands."),
    Unrated.RESIGNED: N_("Not rated: it was resigned before real play."),
    Unrated.ABSENT: N_("Not rated: stand-ins made most of everyone's moves."),
}


def shown_rating(rating: int, provisional: bool) -> str:
    return f"{rating}?" if provisional else str(rating)


def provisional_note() -> Prompt:
    return Prompt(_("A rating with ? is provisional: it rests on few matches."), "quiet")


def rating_notes(finished: Finished) -> list[Prompt]:
    """Why a match was not rated, or else what is unusual about how it was."""
    if not finished.ratings:
        # An older server gives no reason, and a newer one may have more.
        return [Prompt(_(_WHY_UNRATED.get(finished.unrated, N_("Not rated."))), "quiet")]
    notes = []
    seats = enumerate(finished.view.seats)
    if absent := [seat.name for number, seat in seats if number in finished.absent]:
        text = ngettext(
            "{names} left most moves to a stand-in, and is rated as last.",
            "{names} left most moves to a stand-in, and are rated as last.",
            len(absent),
            names=", ".join(absent),
        )
        notes.append(Prompt(text, "warning"))
    if finished.provisional:
        notes.append(provisional_note())
    return notes
