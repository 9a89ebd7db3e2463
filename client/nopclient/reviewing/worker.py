"""The process that makes one review, at the lowest priority.

It reads a record on standard input, and writes the review so far as a line of JSON after each
part. It ends at its next line if nobody reads them any more.
"""

import os
import signal
import sys

import msgspec

from nopcore.record import load_record
from nopcore.review.analysis import Analysis


def main(seat: int) -> None:
    for review in Analysis(load_record(sys.stdin.buffer.read()), [seat]).run():
        sys.stdout.buffer.write(msgspec.json.encode(review) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    # Ctrl+C is for the client to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    main(int(sys.argv[1]))
