"""A table's log, painted."""

from textual.geometry import Region

from nopclient.model.log import Log, LogLine, ShortForm
from nopclient.tui.drawing.canvas import Canvas, wrap

LOG_INKS = {"new": "", "old": "muted", "chat": "cyan", "note": "yellow italic"}
_Wrapped = tuple[LogLine, tuple[str, ...]]


def paint_log(canvas: Canvas, region: Region, log: Log, short: ShortForm | None) -> None:
    """The latest lines that fit. In a small log, chat stays on top for a round or so."""
    entries, remark = _latest(log, region.width, region.height, short), log.recent_remark()
    if remark and region.height > 2 and remark not in [entry for entry, _rows in entries]:
        rows = wrap(remark.text, region.width - 2, region.height // 2)
        entries = [(remark, rows), *_latest(log, region.width, region.height - len(rows), short)]
    y = region.y
    for entry, rows in entries:
        canvas.text(region.x, y, *(("›", "accent") if entry.kind == "new" else ("·", "faint")))
        for row in rows:
            canvas.text(region.x + 2, y, row, LOG_INKS[entry.kind])
            y += 1


def _latest(log: Log, width: int, room: int, short: ShortForm | None) -> list[_Wrapped]:
    """From the oldest that has a row. Only that one is ever cut short."""
    entries: list[_Wrapped] = []
    for entry in log.backwards(short):
        if not (rows := wrap(entry.text, width - 2, room)):
            break
        room -= len(rows)
        entries.insert(0, (entry, rows))
    return entries
