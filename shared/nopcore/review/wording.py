"""The sentences of a review that do not depend on the game, for the client and the lab."""

from collections.abc import Callable, Sequence

from nopcore.games.interface import AnyGame, Card
from nopcore.review.result import Decision
from nopcore.text import N_

BY_SEARCH = N_("Over many deals, another move wins more often.")
AS_A_GUESS = N_("It is a guess, so it is judged against all that the enemy might hold.")


def why_worse(game: AnyGame, decision: Decision) -> list[str]:
    """Why a move was a mistake, as sentences of the catalogue. `fields_of` fills them."""
    return [game.faults.get(decision.reason.kind, BY_SEARCH), *[AS_A_GUESS] * decision.guess]


def fields_of(
    decision: Decision, card_name: Callable[[Card], str], seat_names: Sequence[str]
) -> dict[str, object]:
    """The values for the sentences of `why_worse`.

    The caller adds `{points}` and `{slots}`: each is `{n}` with a word in the reader's language.
    """
    reason = decision.reason
    card, other = (*map(card_name, reason.cards), "", "")[:2]
    n, second = (*reason.figures, 0, 0)[:2]
    rival = "" if reason.rival is None else seat_names[reason.rival]
    return {"card": card, "other": other, "rival": rival, "n": n, "second": second}
