"""Drawing a guest's page as HTML, in regions, so that only those that changed are sent."""

import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import jinja2
import segno
from markupsafe import Markup

from nopclient import i18n
from nopclient.dates import date_and_time
from nopclient.games import game_text, game_title
from nopclient.games.interface import Prompt
from nopclient.model import key_guard
from nopclient.model.chat import speaker
from nopclient.model.review.verdict import percent
from nopclient.model.settings import settings_fields
from nopclient.model.table.match import MatchModel
from nopclient.model.table.timeline import Timeline
from nopclient.model.text import tournaments as tournament_text
from nopclient.model.text.login import NAME_QUESTION
from nopclient.model.text.options import table_options
from nopclient.model.text.seats import seat_status
from nopclient.model.text.tables import few_words_on_watchers, who_watches
from nopclient.web.big_screen import BigScreen
from nopclient.web.games import game_module, game_page
from nopclient.web.guest import Guest
from nopclient.web.lean_jinja import LeanEnvironment
from nopcore.games import GAMES
from nopcore.protocol import limits
from nopcore.web_door import table_link

TEMPLATES = Path(__file__).with_name("templates")
CHART_WIDTH, CHART_HEIGHT = 300, 100
_SCREENS = {
    "LobbyModel": "lobby",
    "WaitingModel": "waiting",
    "LiveMatchModel": "match",
    "ResultModel": "result",
    "ReviewModel": "review",
    "ReplayModel": "replay",
    "TutorialModel": "tutorial",
    "PracticeModel": "practice",
}

_regions: ContextVar[dict[str, str]] = ContextVar("regions")


def render(guest: Guest, home: str) -> dict[str, str]:
    """Each region's HTML, by name. `app` is the whole, with a comment where another belongs."""
    guest.use_language()
    regions: dict[str, str] = {}
    _regions.set(regions)
    model = guest.screen
    regions["app"] = _environment.get_template("app.html").render(
        guest=guest,
        state=guest.visit and guest.visit.state,
        model=model,
        screen="login" if model is None else _screen_of(model),
        table=model if isinstance(model, MatchModel) else None,
        big=isinstance(guest, BigScreen),
        home=home,
    )
    return regions


def _screen_of(model: object) -> str:
    """A subclass is drawn as its base is."""
    return next(_SCREENS[k.__name__] for k in type(model).__mro__ if k.__name__ in _SCREENS)


def render_shell(edition: str) -> str:
    """`edition` changes with the static files, so that a browser does not keep old ones."""
    return _environment.get_template("shell.html").render(edition=edition)


def _region(name: str, caller: Callable[[], str]) -> Markup:
    _regions.get()[name] = str(caller())
    return _place_of(name)


@lru_cache(1024)
def _place_of(region: str) -> Markup:
    return Markup("<!--#{}-->").format(region)


@lru_cache(4096, typed=True)
def _do(*intent: str | int) -> Markup:
    return Markup("data-do='{}'").format(jinja2.utils.htmlsafe_json_dumps(intent, separators=",:"))


def _worded(prompt: Prompt, model: MatchModel) -> str:
    """The main button says what is next, so most cues need no sentence here."""
    page, text = game_page(model), prompt.text
    for sign, words in page.SIGNS.items():
        text = text.replace(f"({sign})", f"({i18n._(words)})")
    return f"{text} {i18n._(page.CUES.get(prompt.cue, ''))}".strip()


@lru_cache(256)
def _qr(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    drawn = code.svg_inline(omitsize=True, border=4, light="#fff", svgclass=None, lineclass=None)
    return Markup(drawn)


def _chart(timeline: Timeline) -> list[str]:
    """Each seat's score as the points of a stepped line. Tied lines lie side by side."""
    top, seats = timeline.top_score, len(timeline.names)
    lines = []
    for seat in range(seats):
        points, was = [], None
        for step, scores in enumerate(timeline.scores):
            x = round(CHART_WIDTH * step / max(timeline.last, 1))
            y = round((CHART_HEIGHT - 3 * seats) * (1 - scores[seat] / top) + 3 * seat + 2)
            if y != was or step == timeline.last:
                points += [f"{x},{was or y}", f"{x},{y}"]
            was = y
        lines.append(" ".join(points))
    return lines


def _chance_line(chances: Sequence[Sequence[float]], seat: int) -> str:
    """The points of a line, a step across and a percent down. A long match skips some steps."""
    last = len(chances) - 1
    steps = [*range(0, last, 1 + last // CHART_WIDTH), last]
    return " ".join(f"{step},{round(100 - 100 * chances[step][seat])}" for step in steps)


class _Compact(jinja2.FileSystemLoader):
    """Loads templates without their indentation, which would be sent with every move."""

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_fresh = super().get_source(environment, template)
        return "\n".join(line.strip() for line in source.splitlines()), path, is_fresh


_environment = LeanEnvironment(
    loader=_Compact(TEMPLATES),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_environment.globals |= {
    "_": i18n._,
    "ngettext": i18n.ngettext,
    "pgettext": i18n.pgettext,
    "language": i18n.language,
    "region": _region,
    "do": _do,
    "html_id": lambda name: f"c{crc32(name.encode()):x}",
    "kind_of": lambda part: type(part).__name__,
    "worded": _worded,
    "qr": _qr,
    "chart": _chart,
    "chance_line": _chance_line,
    "percent": percent,
    "monotonic": time.monotonic,
    "date": date_and_time,
    "GAMES": GAMES,
    "NAME_QUESTION": NAME_QUESTION,
    "limits": limits,
    "key_guard": key_guard,
    "game_module": game_module,
    "game_text": game_text,
    "game_title": game_title,
    "seat_status": seat_status,
    "settings_fields": settings_fields,
    "speaker": speaker,
    "tournament_text": tournament_text,
    "table_link": table_link,
    "table_options": table_options,
    "who_watches": who_watches,
    "few_words_on_watchers": few_words_on_watchers,
    **{game: game_module(game).HELPERS for game in GAMES},
}
