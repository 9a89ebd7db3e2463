"""The screen of each of the model's overlays. They are imported when first needed."""

from textual.screen import Screen

from nopclient.model.panel import Overlay
from nopclient.model.practice import PracticeModel
from nopclient.model.replay import ReplayModel


def overlay_screen(model: Overlay) -> Screen[None]:
    """It leaves by `model.close()`, and never dismisses itself."""
    match model:
        case ReplayModel():
            from nopclient.tui.replay.screen import ReplayScreen

            return ReplayScreen(model)
        case PracticeModel():
            from nopclient.tui.match.practice import PracticeScreen

            return PracticeScreen(model)
    raise NotImplementedError(model)
