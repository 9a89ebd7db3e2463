"""A review, read out: how much was luck, and then one mistake at a time."""

from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakKeyDictionary

from nopclient.i18n import _
from nopclient.model.review.page import ReviewModel
from nopclient.model.review.verdict import Verdict
from nopclient.model.review_job import ReviewJob
from nopclient.plain.console import BACK_WORDS, Console, first_of

_BACK = dict.fromkeys((*BACK_WORDS, "leave"))
_PROGRESS_STEPS = 4
"""How often the progress is told. Each telling interrupts a screen reader."""
_introduced = WeakKeyDictionary[ReviewModel, ReviewJob]()
"""So that coming back from a position does not read it all out again."""


async def read_review(console: Console, review: ReviewModel) -> None:
    """Until the player closes it."""
    said = None
    while review.panels.front is review:
        if _introduced.get(review) is not review.job:
            await _open(console, review)
            _introduced[review], said = review.job, None
        if (selected := review.selected) is not None and selected != said:
            place, count = review.mistakes().index(selected) + 1, len(review.mistakes())
            console.say(_("Mistake {place} of {count}.", place=place, count=count))
            console.say(_in_brief(selected), selected.why, selected.better)
        said = selected
        chosen = await console.choose(_("Review"), _choices(console, review), _BACK)
        if chosen is None:
            return
        if isinstance(asking := chosen(), Awaitable):
            await asking


async def _open(console: Console, review: ReviewModel) -> None:
    console.say(". ".join(filter(None, (_("Review"), review.viewpoint(), review.headline()))) + ".")
    await console.wait_until(lambda: bool(review.chances) or not review.job.busy)
    console.say(review.course_of(review.seat) if review.chances else "")
    if review.job.busy:
        await _wait(console, review)
    figures = [f"{label}: {figure.text}." for label, figure in review.figures()]
    tally = review.tally().rstrip(".")
    console.say(" ".join(figures), review.summary().text, tally and f"{tally}.", review.note().text)


async def _wait(console: Console, review: ReviewModel) -> None:
    """A script's next line is for the finished review, so it is asked nothing meanwhile."""
    job = review.job

    async def offer_to_stop() -> None:
        await console.choose(job.status(), [(_("Stop"), None)], _BACK)
        job.cancel()

    def stage() -> object:
        return job.stage, job.ahead, int(job.progress * _PROGRESS_STEPS)

    async def tell_progress() -> None:
        while job.busy:
            await console.wait_until(partial(lambda told: stage() != told, stage()))
            console.say(job.status() if job.busy else "")

    await first_of(tell_progress(), *([] if console.script else [offer_to_stop()]))
    console.begin_matter()


def _choices(
    console: Console, review: ReviewModel
) -> list[tuple[str, Callable[[], object] | None]]:
    actions = review.actions()
    choices: list[tuple[str, Callable[[], object] | None]] = []
    if len(review.mistakes()) > 1:
        choices += [
            (_("Next mistake"), partial(review.select_next, 1)),
            (_("Previous mistake"), partial(review.select_next, -1)),
            (_("All the mistakes"), partial(_pick_mistake, console, review)),
        ]
    choices += [(action.label, action.run) for action in actions.values() if action.offered]
    if review.chances:
        courses = [review.course_of(seat) for seat in review.seats()]
        choices.append((_("Each player's chance to win"), partial(console.say, *courses)))
    other = partial(_pick_seat, console, review)
    return [*choices, (_("Review another player"), other), (_("Close"), None)]


def _in_brief(verdict: Verdict) -> str:
    return f"{verdict.when}, {verdict.name}, {verdict.cost}. {verdict.played}"


async def _pick_mistake(console: Console, review: ReviewModel) -> None:
    listed = [(_in_brief(verdict), verdict.step) for verdict in review.mistakes()]
    if (step := await console.choose_or_back(_("All the mistakes"), listed)) is not None:
        review.select(step)


async def _pick_seat(console: Console, review: ReviewModel) -> None:
    seats = [(review.timeline.names[seat], seat) for seat in review.seats()[1:]]
    if (seat := await console.choose_or_back(_("Whose moves?"), seats)) is not None:
        review.review_seat(seat)
