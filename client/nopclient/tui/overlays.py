"""The screen of each of the model's overlays. They are imported when first needed."""

from textual.screen import Screen

from nopclient.model.panel import Overlay
from nopclient.model.review.annotated_replay import AnnotatedReplay
from nopclient.model.review.page import ReviewModel
from nopclient.model.review.replay import ReplayModel
from nopclient.model.table.practice import PracticeModel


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
