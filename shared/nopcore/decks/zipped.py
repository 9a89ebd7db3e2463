"""Opens a zipped spreadsheet, .xlsx or .ods, within limits that hold for both."""

import io
import zipfile

from nopcore.decks.sheets import SAVE_AGAIN, UNPACKED_BYTES, Sheets, Unreadable, too_large

_PARTS = 500
_TAGS = 200_000
_STYLES = ("xl/styles.xml", "styles.xml")
"""The parts that are left out: they say nothing of the cards, and are by far the slowest."""


def read_zipped(data: bytes) -> Sheets:
    """The visible sheets, by title."""
    try:
        parts = _unpack(data)
        if parts.get("mimetype", b"").startswith(b"application/vnd.oasis.opendocument."):
            from nopcore.decks.opendocument import read_opendocument

            return read_opendocument(parts)
        from nopcore.decks.workbook import read_workbook

        return read_workbook(parts)
    except Unreadable:
        raise
    except Exception:
        # The libraries report a damaged file with a dozen unrelated errors.
        raise Unreadable(f"It is damaged, or not a spreadsheet. {SAVE_AGAIN}") from None


def _unpack(data: bytes) -> dict[str, bytes]:
    """The archive's files, by name. The sizes that an archive declares can lie."""
    parts, room, tags = {}, UNPACKED_BYTES, 0
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        for count, name in enumerate(dict.fromkeys(source.namelist())):
            if source.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(name)
            with source.open(name) as part:
                content = part.read(room + 1)
            room -= len(content)
            if name not in _STYLES:
                tags += content.count(b"<")
                parts[name] = content
            if room < 0 or count > _PARTS or tags > _TAGS:
                raise too_large()
    return parts
