"""A finished match, read out move by move."""

from collections.abc import Awaitable, Callable
from functools import partial

from nopclient.i18n import _
from nopclient.model.review.annotated_replay import AnnotatedReplay
from nopclient.model.review.page import review_replay
from nopclient.model.review.replay import ReplayModel
from nopclient.plain.console import BACK_WORDS, Console
from nopclient.plain.local_table import LocalTable, at_table


async def step_through(console: Console, replay: ReplayModel) -> None:
    """Until the player closes it."""
    console.say(
        _("Replay: {players}.", players=", ".join(replay.timeline.names)),
        f"{replay.viewpoint()}. {_('Type look to hear the table.')}",
    )
    with at_table(console, replay) as table:
        steps = 0
        while replay.panels.front is replay:
            console.say(*replay.latest_move())
            if isinstance(replay, AnnotatedReplay):
                _tell_verdict(console, replay, table)
            question, choices = f"{replay.position()}.", _choices(console, replay)
            if steps == 1:
                question += f" {_('The choices stay the same; an empty line lists them.')}"
            back = dict.fromkeys(BACK_WORDS)
            if (chosen := await console.choose(question, choices, back, brief=steps > 0)) is None:
                return
            # Whoever steps on wants to hear the moves, and not the menu after each.
            steps = steps + 1 if chosen in (choices[0][1], choices[1][1]) else 0
            if isinstance(asking := chosen(), Awaitable):
                await asking
            remark, replay.remark = replay.remark, None
            console.say(remark.text if remark else "")


def _choices(
    console: Console, replay: ReplayModel
) -> list[tuple[str, Callable[[], object] | None]]:
    choices: list[tuple[str, Callable[[], object] | None]] = [
        (_("Next move"), partial(replay.seek, replay.step + 1)),
        (_("Previous move"), partial(replay.seek, replay.step - 1)),
        (_("Go to…"), partial(_jump, console, replay)),
        (_("See it from another seat"), partial(_change_seat, console, replay)),
        (_("Try again from here"), replay.try_again),
    ]
    if not isinstance(replay, AnnotatedReplay):
        choices.append((_("Review"), partial(review_replay, replay)))
    elif replay.mistakes():
        choices.append((_("Next mistake"), partial(replay.seek_mistake, 1)))
    return [*choices, (_("Close"), None)]


def _tell_verdict(console: Console, replay: AnnotatedReplay, table: LocalTable) -> None:
    """A mistake makes sense only with the table that it was made at."""
    if (verdict := replay.verdict) is not None:
        if verdict.better:
            table.look()
        judged = " ".join(filter(None, (verdict.name, verdict.cost)))
        console.say(
            f"{replay.chance()}.", f"{judged}: {verdict.played}", verdict.why, verdict.better
        )


async def _jump(console: Console, replay: ReplayModel) -> None:
    timeline = replay.timeline
    places: list[tuple[str, int | str]] = [
        (_("The next change of score"), timeline.next_score(replay.step, 1)),
        (_("The last change of score"), timeline.next_score(replay.step, -1)),
        (_("The deal"), 0),
        (_("The end"), timeline.last),
        (_("A move by its number"), _("Type a number, or an empty line to keep it.")),
    ]
    place = await console.choose_or_back(_("Go to…"), places)
    while isinstance(place, str):
        typed = await console.ask(place) or str(replay.step)
        if typed.isdecimal() and len(typed) < 9 and int(typed) <= timeline.last:
            place = int(typed)
        else:
            console.say(_("Choose a number from 1 to {most}.", most=timeline.last))
    if place is not None:
        replay.seek(place)


async def _change_seat(console: Console, replay: ReplayModel) -> None:
    seats = [*range(len(replay.timeline.names)), None]
    views = [(replay.viewpoint_of(seat), partial(replay.see_as, seat)) for seat in seats]
    if (see := await console.choose_or_back(_("Whose cards?"), views)) is not None:
        see()
