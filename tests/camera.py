"""Reading a QR code from a picture of a terminal's cells, as a phone would."""

import zxingcpp
from PIL import Image

WIDTH, HALF = 6, 6


def scan(rows):
    """Each cell is a glyph, its ink and its ground. Only a dark code on a light ground is read."""
    picture = Image.new("RGB", (WIDTH * max(map(len, rows)), 2 * HALF * len(rows)), "grey")
    for y, row in enumerate(rows):
        for x, (glyph, ink, ground) in enumerate(row):
            for half, inked in enumerate(("▀█", "▄█")):
                left, top = x * WIDTH, (2 * y + half) * HALF
                colour = ink if glyph in inked else ground
                picture.paste(colour, (left, top, left + WIDTH, top + HALF))
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]
