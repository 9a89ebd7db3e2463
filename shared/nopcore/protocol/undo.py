"""Taking a move back, which only a solo server allows."""

from nopcore.protocol.message import Message
from nopcore.text import N_

MOVE_STANDS = N_(
    "Here a move stands, as a card may have been drawn. Undo is for solo and practice."
)
NOTHING_TO_UNDO = N_("You have made no move to undo.")


class Undo(Message, frozen=True, tag="undo"):
    """Go back to just before one's last move, which answered `decision`.

    It names its decision as a move does, so sending it again takes back no more.
    """

    match: int
    """The match's number."""
    decision: int
    """The decision that your last move answered."""
