"""A QR code as lines of text, for the server's banner and the app."""

BLOCKS = " ▄▀█"
"""A cell is two modules, one above the other, which makes them about square."""
MARGIN = 2


def qr_lines(link: str) -> list[str]:
    """The code and its margin. The ink is the light part, so draw it white on black.

    >>> lines = qr_lines("http://attic:8080/")
    >>> len(lines[0]), len(lines), lines[1][:10]
    (29, 15, '██ ▄▄▄▄▄ █')
    """
    # Imported late: it brings in urllib and email, which would slow every start.
    import segno

    code = segno.make_qr(link, error="L")
    light = [[not dark for dark in row] for row in code.matrix_iter(border=MARGIN)]
    light.append([True] * len(light))
    return [
        "".join(BLOCKS[2 * upper + lower] for upper, lower in zip(above, below, strict=True))
        for above, below in zip(light[::2], light[1::2], strict=True)
    ]
