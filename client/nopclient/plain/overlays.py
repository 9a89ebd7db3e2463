"""The dialogue of each of the model's overlays."""

from nopclient.model.panel import Overlay
from nopclient.model.review.page import ReviewModel
from nopclient.model.review.replay import ReplayModel
from nopclient.model.table.practice import PracticeModel
from nopclient.plain.console import Console
from nopclient.plain.practice import play_practice
from nopclient.plain.replay import step_through
from nopclient.plain.review import read_review


async def attend(console: Console, model: Overlay) -> None:
    """Talk until the player is done with it, and close it.

    The dialogue is cancelled when something opens over it, and begun anew when that closes.
    """
    match model:
        case ReviewModel():
            await read_review(console, model)
        case ReplayModel():
            await step_through(console, model)
        case PracticeModel():
            await play_practice(console, model)
        case _:
            raise NotImplementedError(model)
    if model.panels.front is model:
        model.close()
