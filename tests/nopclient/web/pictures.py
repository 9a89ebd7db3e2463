"""The manual's picture of a phone: `scripts/screenshots` runs this."""

import asyncio
import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.nopclient.web.scenes import nop
from tests.nopclient.web.staged import stages

SIZE, SCALE, BEZEL = (360, 720), 1.5, 14


async def screenshot():
    with TemporaryDirectory() as scratch:
        async with stages(scratch, SIZE, device_scale_factor=SCALE) as (phone, _television):
            await phone.light("dark")
            await phone.show(nop)
            return Image.open(io.BytesIO(await phone.screenshot()))


def in_a_phone(screen):
    phone = Image.new("RGBA", (screen.width + 2 * BEZEL, screen.height + 4 * BEZEL))
    outline = (0, 0, phone.width - 1, phone.height - 1)
    ImageDraw.Draw(phone).rounded_rectangle(outline, 3 * BEZEL, "#050608", "#5a6272", 3)
    phone.paste(screen, (BEZEL, 2 * BEZEL))
    return phone.quantize(256)


if __name__ == "__main__":
    in_a_phone(asyncio.run(screenshot())).save(Path(sys.argv[1]) / "phone.png", optimize=True)
