"""Practice matches played through the model alone."""

from functools import cache
from hashlib import sha256
from random import Random

from msgspec.structs import replace

from nopclient.games.interface import Prompt
from nopclient.model.panel import Copyable, PanelStack
from nopclient.model.review_job import ReviewJob
from nopclient.reviewing.background import BackgroundReviewer
from nopcore.bots import choose
from nopcore.bots.search import finish
from nopcore.decks.builtin import builtin_deck
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.games.nop.moves import Pass
from nopcore.match import Match
from nopcore.record import dump_record, load_record, pledge_of, seed_of
from tests.nopcore.records import SHARES, honest_record
from tests.nopcore.review.whole import review_of


class SteppedReviewer(BackgroundReviewer):
    """Its searches and reviews need no event loop or process, and wait until `run` is called."""

    def __init__(self, profile):
        super().__init__(profile)
        self.searches = {}

    def think(self, steps, then):
        self.searches[steps] = then
        return lambda: self.searches.pop(steps)

    def start(self, record, seat, on_change):
        def reviewing():
            yield
            try:
                job.review, job.stage = review_of(record, [seat]), "done"
                self._profile.reviews.keep(record, seat, job.review)
            except NopError as error:
                job.error, job.stage = error, "failed"

        job = ReviewJob(on_cancel=self.think(reviewing(), lambda _: on_change()))
        return job

    def run(self):
        while self.searches:
            steps, then = self.searches.popitem()
            then(finish(steps))


def stack_with(layer, profile=None):
    panels = PanelStack(lambda: None)
    panels.reviewer = SteppedReviewer(profile)
    panels.open(layer)
    return panels


def await_turn(model):
    while model.bot_is_due or model.thinking:
        model.bot_moves()
        model.panels.reviewer.run()


def play(model, moves=10_000, level="normal"):
    """Until the match is over, or the player has made that many moves and may make the next."""
    await_turn(model)
    for _ in range(moves):
        if model.over:
            break
        view = model.view
        model.play(choose(level, view.game, view.sight, Random(view.seq)))
        await_turn(model)
    return model


def press(panels, button):
    """Gives what is in front afterwards."""
    control = next(one for one in panels.top.controls() if one.id == button)
    (getattr(control, "run", None) or control.open)()
    return panels.front


def text_of(panel):
    return " ".join(part.text for part in panel.shown() if isinstance(part, Prompt | Copyable))


@cache
def short_loss(name="loss"):
    """A match to 3 points, in which Anna passes whenever she may."""
    game, secret = GAMES["nop"](builtin_deck("nop"), {"target": 3}, 2), sha256(name.encode())
    match, rng = Match(game, seed_of(secret.hexdigest(), SHARES)), Random(0)
    while seats := match.to_act:
        passes = seats[0] == 0 and Pass() in match.legal(0)
        match.play(seats[0], Pass() if passes else game.advise(match.sight(seats[0]), rng))
    record = honest_record()
    terms = replace(
        record.transcript.terms, options=game.values, pledge=pledge_of(secret.hexdigest())
    )
    played = {"moves": tuple(match.moves), "winners": game.winners(match.public)}
    transcript = replace(record.transcript, terms=terms, secret=secret.hexdigest(), **played)
    return load_record(dump_record(replace(record, transcript=transcript)))
