import os
import subprocess
import sys

import pytest

from tests.processes import PATIENCE

ECHO = """
import asyncio, os
from nopclient.stdin import input_lines

async def echo():
    async for line in input_lines():
        print(ascii(line), flush=True)

# As from a Windows console, where only Python's own file objects give UTF-8.
read = os.read
os.read = lambda descriptor, count: read(descriptor, count).decode().encode("cp850")
asyncio.run(echo())
"""


@pytest.mark.parametrize("blocking", [True, False])
def test_lines_come_as_they_are_typed_with_their_accents(blocking):
    reading, writing = os.pipe()
    os.set_blocking(reading, blocking)
    argv = [sys.executable, "-c", ECHO]
    with subprocess.Popen(argv, stdin=reading, stdout=subprocess.PIPE, text=True) as process:
        os.close(reading)
        with os.fdopen(writing, "wb", buffering=0) as keyboard:
            keyboard.write("Niccolò\r\n".encode())
            assert process.stdout.readline() == "'Niccol\\xf2'\n"
            keyboard.write(b"no end")
        assert process.communicate(timeout=PATIENCE)[0] == "'no end'\n"
