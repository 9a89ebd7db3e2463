"""The screen of each of the model's overlays. They are imported when first needed."""

from textual.screen import Screen

from nopclient.model.annotated_replay import AnnotatedReplay
from nopclient.model.panel import Overlay
from nopclient.model.practice import PracticeModel
from nopclient.model.replay import ReplayModel
from nopclient.model.review import ReviewModel


def overlay_screen(model: Overlay) -> Screen[None]:
    """It leaves by `model.close()`, and never dismisses itself."""
    match model:
        case ReviewModel():
            from nopclient.tui.review.screen import ReviewScreen

            return ReviewScreen(model)
        case AnnotatedReplay():
            from nopclient.tui.review.annotated import AnnotatedScreen

            return AnnotatedScreen(model)
        case ReplayModel():
            from nopclient.tui.replay.screen import ReplayScreen

            return ReplayScreen(model)
        case PracticeModel():
            from nopclient.tui.match.practice import PracticeScreen

            return PracticeScreen(model)
    raise NotImplementedError(model)
