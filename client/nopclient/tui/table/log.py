"""A table's log, painted: each line under a sign of its kind, and in its player's colour."""

from textual.geometry import Region

from nopclient.i18n import _
from nopclient.model.table.log import Log, LogLine, ShortForm
from nopclient.tui.drawing.canvas import Canvas, Span, wrap
from nopclient.tui.drawing.themes import seat_ink

_MARKS = {
    "claim": (("★", "accent bold"), "bold"),
    "block": (("×", "yellow bold"), "yellow"),
    "at-you": (("!", "background bold on red"), "red"),
}
"""The sign and the ink of a line that stands out."""
_KINDS = {
    "new": ("›", ""),
    "old": ("·", "muted"),
    "chat": ("“", "italic"),
    "note": ("·", "yellow italic"),
}
_Rows = list[list[Span]]


def paint_log(canvas: Canvas, region: Region, log: Log, short: ShortForm | None) -> None:
    """The latest lines that fit. In a small log, chat stays on top for a round or so."""
    entries, remark = _latest(log, region.width, region.height, short), log.recent_remark()
    if remark and region.height > 2 and remark not in [entry for entry, _rows in entries]:
        rows = log_rows(log, remark, region.width, region.height // 2)
        entries = [(remark, rows), *_latest(log, region.width, region.height - len(rows), short)]
    for y, row in enumerate((row for _entry, rows in entries for row in rows), region.y):
        canvas.spans(region.x, y, row)


def log_rows(log: Log, line: LogLine, width: int, most: int | None = None) -> _Rows:
    """A line of the log, wrapped beside its sign."""
    glyph, ink = _KINDS[line.kind]
    colour = "faint" if line.seat is None else seat_ink(line.seat)
    sign, ink = _MARKS.get(line.mark, ((glyph, colour), ink))
    rows, left = [], len(log.subject(line))
    for number, row in enumerate(wrap(line.text, width - 2, most)):
        subject = (row[:left], f"{seat_ink(line.seat)} bold")
        rows.append([(" ", "") if number else sign, (" ", ""), subject, (row[left:], ink)])
        left = max(left - len(row) - 1, 0)
    return rows


def log_guide(claim: str, block: str) -> list[tuple[Span, str]]:
    """The log's signs, with a game's words for a claim and a block."""
    meanings = {"claim": claim, "block": block, "at-you": _("In the log: this was done to you.")}
    return [(_MARKS[mark][0], meaning) for mark, meaning in meanings.items()]


def _latest(
    log: Log, width: int, room: int, short: ShortForm | None
) -> list[tuple[LogLine, _Rows]]:
    """From the oldest that has a row. Only that one is ever cut short."""
    entries: list[tuple[LogLine, _Rows]] = []
    for entry in log.backwards(short):
        if not (rows := log_rows(log, entry, width, room)):
            break
        room -= len(rows)
        entries.insert(0, (entry, rows))
    return entries
