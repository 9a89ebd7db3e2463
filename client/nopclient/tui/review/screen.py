"""The review: the chances through a match, over a list of the costliest decisions."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.i18n import _
from nopclient.model.review.page import ReviewModel
from nopclient.model.review.verdict import Verdict, percent
from nopclient.tui.drawing.canvas import Canvas, Span, span_width, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.drawing.prompts import INKS
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.replay.chart import make_seekable
from nopclient.tui.review.chart import paint_band, paint_cursor, paint_marks
from nopclient.tui.widgets.canvas_screen import CanvasScreen

MOST_COLUMNS = 150
_LIST_ROWS, _MOST_OWN_ROWS, _PROGRESS_COLUMNS = 10, 11, 24
_KEYS = {"enter": "show", "t": "try", "v": "replay", "question_mark": "help"}
_WAYS = {"right": 1, "down": 1, "tab": 1, "n": 1, "left": -1, "up": -1, "shift+tab": -1, "p": -1}


class ReviewScreen(CanvasScreen[None]):
    """One seat's review. A click on the chart shows the table there."""

    def __init__(self, model: ReviewModel) -> None:
        super().__init__()
        self.model = model
        self._top = 0
        """How far the list has scrolled."""

    def paint(self, canvas: Canvas) -> None:
        self._paint_header(canvas)
        width = min(canvas.width, MOST_COLUMNS)
        page = Region((canvas.width - width) // 2, 1, width, canvas.height - 1)
        self._paint_summary(canvas, Region(page.x + 1, page.y, width - 2, 1))
        page = page.shrink((1, 0, 0, 0))
        rivals = len(self.model.timeline.names) - 1
        rows = max(min(page.height - _LIST_ROWS, page.height * 3 // 5), rivals + 6)
        chart, rest = page.split_horizontal(min(rows, _MOST_OWN_ROWS + 3 * rivals + 3))
        if self.model.chances:
            self._paint_chart(canvas, chart)
        self._paint_mistakes(canvas, rest)

    def _paint_header(self, canvas: Canvas) -> None:
        model = self.model
        canvas.fill(Region(0, 0, canvas.width, 1), "panel")
        figures: list[Span] = []
        for label, figure in model.figures():
            figures += [(f"  {label} ", ""), (figure.text, f"{INKS[figure.tone]} bold")]
        room = canvas.width - span_width(figures) - 2
        title = [(_("Review"), "accent bold"), (f" · {model.headline()}", "bold")]
        if viewpoint := model.viewpoint():
            title.insert(1, (f" · {viewpoint}", f"{seat_ink(model.seat)} bold"))
        canvas.spans(1, 0, title, room)
        canvas.spans(room + 1, 0, figures)
        canvas.spot(Region(room, 0, canvas.width - room, 1), partial(self.press, "question_mark"))

    def _paint_summary(self, canvas: Canvas, line: Region) -> None:
        job, summary = self.model.job, self.model.summary()
        spans = [] if job.error else [(summary.text, INKS[summary.tone])]
        if job.stage == "running":
            done = round(job.progress * _PROGRESS_COLUMNS)
            spans[:0] = [("━" * done, "accent"), ("─" * (_PROGRESS_COLUMNS - done) + " ", "faint")]
        canvas.spans(line.x, line.y, spans, line.width)

    def _paint_chart(self, canvas: Canvas, frame: Region) -> None:
        model, timeline, selected = self.model, self.model.timeline, self.model.selected
        corner = [(selected.when, "accent")] if selected else []
        inside = canvas.box(frame, title=[(_("Chance to win"), "muted")], corner=corner)
        label = min(max(*map(cell_len, timeline.names), 4), 12) + 1
        plot = inside.shrink((0, 5, 0, label + 1))
        own, *rivals = model.seats()
        each = min(max((plot.height - 1) // (len(rivals) + 3), 1), 3)
        own_rows, y = plot.height - 1 - each * len(rivals), plot.y
        for seat in (own, *rivals):
            band = Region(plot.x, y, plot.width, own_rows if seat == own else each)
            chances, ink = [row[seat] for row in model.chances], seat_ink(seat)
            paint_band(canvas, band, timeline, chances, ink)
            make_seekable(canvas, band, timeline, model.show)
            name = Region(inside.x + 1, band.bottom - 1, label - 1, 1)
            canvas.text(name.x, name.y, timeline.names[seat], f"{ink} bold", name.width)
            if selected:
                share = chances[selected.step]
                paint_cursor(canvas, band, timeline, selected.step, share)
                canvas.text(plot.right, name.y, percent(share), ink, 4, "right")
            y = band.bottom
            if seat == own:
                self._paint_axes(canvas, band)
                y += 1
            else:
                canvas.spot(name, partial(model.review_seat, seat))

    def _paint_axes(self, canvas: Canvas, band: Region) -> None:
        model, selected = self.model, self.model.selected
        for y in band.line_range:
            canvas.text(band.x - 1, y, "│", "faint")
        canvas.text(band.x - 5, band.y, "100%┤", "faint")
        if band.height >= 3:
            canvas.text(band.x - 5, band.y + band.height // 2, " 50%┤", "faint")
        canvas.text(band.x - 1, band.bottom, "└", "faint")
        axis, found = Region(band.x, band.bottom, band.width, 1), model.mistakes()
        step = selected.step if selected else None
        paint_marks(canvas, axis, model.timeline, [v.decision for v in found], step, model.select)

    def _paint_mistakes(self, canvas: Canvas, frame: Region) -> None:
        model, mistakes, selected = self.model, self.model.mistakes(), self.model.selected
        place = mistakes.index(selected) if selected else 0
        corner = [(f"{place + 1}/{len(mistakes)}", "muted")] * bool(selected)
        title = [(tally, "muted")] if (tally := model.tally()) else []
        inside = canvas.box(frame, title=title, corner=corner)
        if model.job.error or not selected:
            note = model.summary() if model.job.error else model.note()
            middle = inside.shrink((inside.height // 3, 1, 0, 1))
            canvas.paragraph(middle, note.text, INKS[note.tone], "center")
            return
        when = max(cell_len(verdict.when) for verdict in mistakes)
        entries = [_lines(v, v is selected, when, inside.width - 2) for v in mistakes]
        self._top = min(self._top, place)
        while self._top < place and sum(map(len, entries[self._top : place + 1])) > inside.height:
            self._top += 1
        rows = [(v, line) for v, lines in zip(mistakes, entries, strict=True) for line in lines]
        rows = rows[sum(map(len, entries[: self._top])) :]
        for y, (verdict, line) in zip(inside.line_range, rows, strict=False):
            row = Region(inside.x, y, inside.width, 1)
            if verdict is selected:
                canvas.fill(row, "panel")
                canvas.text(row.x, y, "┃", "accent")
            canvas.spans(row.x + 1, y, line, row.width - 2)
            choose = model.show if verdict is selected else model.select
            canvas.spot(row, partial(choose, verdict.step))

    def keys(self) -> Sequence[Key]:
        actions, keys = self.model.actions(), []
        if actions["show"].offered:
            keys += [Key("enter", _("Enter"), _("Show it")), Key("t", "t", _("Try again"))]
        if len(self.model.mistakes()) > 1:
            keys.append(Key("down", "↑↓", _("Mistake"), minor=True))
        keys += [Key("x", "x", actions[n].label) for n in ("stop", "restart") if actions[n].offered]
        return [
            *keys,
            Key("s", "s", _("Seat")),
            Key("v", "v", _("Replay"), minor=True),
            Key("question_mark", "?", _("Help"), minor=True),
            Key("q", "q", _("Close")),
        ]

    def handle(self, key: str) -> None:
        model, actions = self.model, self.model.actions()
        name = ("stop" if model.job.busy else "restart") if key == "x" else _KEYS.get(key)
        if name and actions[name].offered:
            actions[name].run()
        elif key in _WAYS:
            model.select_next(_WAYS[key])
        elif key == "s":
            model.review_seat(model.seats()[1])
        elif key in ("q", "escape"):
            model.close()


def _lines(verdict: Verdict, whole: bool, when_width: int, width: int) -> list[list[Span]]:
    """A mistake on one line, or `whole` with its reason and the better move."""
    ink = INKS[verdict.tone]
    lead = [
        (f"{verdict.mark:<2} {verdict.cost:>4} ", ink),
        (f"{verdict.when:<{when_width}}  ", "muted"),
    ]
    if not whole:
        return [[*lead, (verdict.played, "")]]
    margin = span_width(lead)
    texts = ((verdict.played, "bold"), (verdict.why, ""), (verdict.better, "green"))
    first, *rest = ((line, ink) for text, ink in texts for line in wrap(text, width - margin, 3))
    return [[*lead, first], *([(" " * margin, ""), span] for span in rest)]
