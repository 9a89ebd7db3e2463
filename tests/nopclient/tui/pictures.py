"""The manual's pictures: `scripts/screenshots` runs this."""

import asyncio
import os
import re
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from textual.app import active_app

from nopclient.connection.events import Changed
from nopclient.connection.view import MatchView
from nopclient.model.review.page import open_review
from nopclient.model.review.replay import ReplayModel
from nopclient.model.table.timeline import Timeline
from nopcore.bots import choose
from nopcore.games.nop.moves import AddComponent
from nopcore.games.vaticano.moves import Attack
from nopcore.protocol.replies import SeatInfo
from nopcore.record import Party
from tests.nopclient.tui.apps import Apps
from tests.nopclient.tui.driver import active
from tests.nopclient.tui.local_match import deal
from tests.nopclient.tui.staged import lobby, result, staged
from tests.nopcore.records import honest_record
from tests.nopcore.review.matches import recorded
from tests.nopcore.review.whole import review_of

FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace'


def _ready_move(view):
    return view.game.advise(view.sight, Random(0))


def show_match(visit, game, names, worth_a_picture):
    """The first moment worth a picture in a run of seeded matches, with the best move selected."""
    seats = [SeatInfo(name, bot=name.startswith("Bot")) for name in names]
    for seed in range(1000):
        match, rng = deal(len(names), seed, game=game), Random(seed)
        while match.to_act:
            view = MatchView.of(match, "Friday night", seats, 0)
            if view.legal and worth_a_picture(view, move := _ready_move(view)):
                visit.hear(Changed(1, view))
                visit.match.selection.select(move)
                return
            seat = match.to_act[0]
            match.play(seat, choose("normal", match.game, match.sight(seat), rng))
    raise LookupError(f"no match of {game} was worth a picture")


def nop(visit):
    def lively(view, move):
        board = view.public
        blocked = sum(project.blocked for own in board.projects[1:] for project in own)
        begun = all(len(own) == 1 and own[0].components for own in board.projects)
        midway = begun and blocked == 1 and min(board.scores) >= 2 and max(board.scores) <= 6
        midway = midway and not board.projects[0][0].blocked
        choices = {getattr(move, "card", None) for move in view.legal}
        return (
            midway
            and len(choices) >= 4
            and len(view.private.cards) >= 5
            and isinstance(move, AddComponent)
        )

    show_match(visit, "nop", ("Anna", "Bruno", "Bot 1"), lively)


def vaticano(visit):
    def lively(view, move):
        fallen = [sum(fighter.fallen for fighter in team) for team in view.public.teams]
        shown = any(f.shown is not None and not f.fallen for f in view.public.teams[1])
        return fallen == [1, 1] and shown and any(view.public.wins) and isinstance(move, Attack)

    show_match(visit, "vaticano", ("Anna", "Bruno"), lively)


def replay(_visit):
    model = ReplayModel(Timeline(honest_record()))
    model.seek(model.timeline.last * 2 // 3)
    active_app.get().panels.open(model)


def review(_visit):
    app, match = active_app.get(), deal(3)
    record = recorded(match.game, ("easy", "normal", "normal"), "picture")
    seats = [Party(name) for name in ("Anna", "Bot 1", "Bot 2")]
    terms = replace(record.transcript.terms, seats=tuple(seats))
    record = replace(record, transcript=replace(record.transcript, terms=terms))
    app.profile.reviews.keep(record, 0, review_of(record, [0]))
    open_review(app.panels, Timeline(record), 0)


SCENES = {
    nop: (104, 32),
    vaticano: (100, 30),
    lobby: (80, 24),
    result: (80, 24),
    replay: (80, 24),
    review: (100, 30),
}


async def picture(apps, scene):
    """An SVG that fetches nothing when it is opened."""
    person = await apps.open(staged(apps.profile("pictures"), scene), SCENES[scene])
    await person.until(lambda: len(person.app.screen_stack) > 1, "the scene")
    await person.pause()
    with active(person.app):
        svg = person.app.export_screenshot(title="nopclient", simplify=True)
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", FONTS)
    return "".join(f"{line.strip()}\n" for line in svg.splitlines() if line.strip())


async def main():
    with TemporaryDirectory() as scratch:
        async with Apps(Path(scratch)) as apps:
            return {scene.__name__: await picture(apps, scene) for scene in SCENES}


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for name, svg in asyncio.run(main()).items():
        (folder / f"{name}.svg").write_text(svg, "utf-8")
