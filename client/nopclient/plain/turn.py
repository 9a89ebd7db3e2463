"""One decision of any game, as a few short menus."""

import time
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from nopclient.games import game_text
from nopclient.games.interface import MenuStep
from nopclient.i18n import _, ngettext
from nopclient.model.controls import Choice
from nopclient.model.table.match import MatchModel
from nopclient.model.table.undo import UndoableModel
from nopclient.plain.console import BACK_WORDS, Console
from nopclient.reviewing.slices import in_slices

Path = tuple[Sequence[MenuStep], Any]
"""The answers that are still to be given, and the move that they lead to."""


class _Aside(Enum):
    """An answer that is no step to a move."""

    BACK = auto()
    HINT = auto()


async def choose_move(console: Console, model: MatchModel) -> Any:
    view, words = model.view, game_text(model.view.game.name)
    console.say(_("Your turn."))
    if (left := model.seconds_left(time.monotonic())) is not None:
        console.say(ngettext("You have {n} second.", "You have {n} seconds.", left))
    paths: list[Path] = [(words.steps(view, move), move) for move in view.legal]
    if (ready := words.shortcut(view)) is not None:
        question = _("What do you do?")
        slowly = MenuStep(question, _("Choose step by step"))
        paths = [([slowly, *steps], move) for steps, move in paths]
        paths.insert(0, ([MenuStep(question, words.move(view, ready))], ready))
    trail = [paths]
    while True:
        steps, move = trail[-1][0]
        if not steps:
            if await _is_meant(console, model, move):
                return move
            trail.pop()
        match await _next_answer(console, trail[-1], may_go_back=len(trail) > 1):
            case _Aside.BACK:
                trail = trail[:-1] or trail
            case _Aside.HINT:
                if (advised := await _offer_hint(console, model)) is not None:
                    trail.append([((), advised)])
            case list(narrowed):
                trail.append(narrowed)


async def ask_to_undo(console: Console, model: UndoableModel) -> None:
    """Undo, after any question. A script is not asked, as it has no line ready for that."""
    if console.script:
        model.undo()
    else:
        await put_question(console, model.ask_to_undo())


async def put_question(console: Console, question: Choice | None) -> None:
    """Ask it, and call the function that is its answer."""
    if question is not None:
        answers = [(label, act) for label, _help, act in question.answers]
        if act := await console.choose(f"{question.title} {question.text}", answers):
            act()


async def _is_meant(console: Console, model: MatchModel, move: Any) -> bool:
    """Whether the player stands by a move after its warning, if any. A script is not asked."""
    if console.script or not (warning := model.selection.warning(move)):
        return True
    choices = [(_("Do it all the same"), True), (_("Back"), False)]
    return await console.choose(warning, choices, dict.fromkeys(BACK_WORDS, False))


async def _next_answer(
    console: Console, paths: list[Path], may_go_back: bool
) -> list[Path] | _Aside:
    by_answer: dict[str, list[Path]] = {}
    for (step, *rest), move in paths:
        by_answer.setdefault(step.answer, []).append((rest, move))
    choices: list[tuple[str, list[Path] | _Aside]] = [*by_answer.items()]
    if may_go_back:
        choices.append((_("Back"), _Aside.BACK))
    words = dict.fromkeys(BACK_WORDS, _Aside.BACK) | dict.fromkeys(("h", "hint"), _Aside.HINT)
    return await console.choose(paths[0][0][0].question, choices, words)


async def _offer_hint(console: Console, model: MatchModel) -> Any | None:
    await in_slices(model.seek_hint())
    if (move := model.hint()) is None:
        console.say(model.prompt().text)
        return None
    advice, what = model.prompt().text, game_text(model.view.game.name).move(model.view, move)
    # A lesson's hint only points at the move, which here has to be said.
    question = advice if what in advice else what
    return await console.choose_or_back(question, [(_("Make that move"), move)])
