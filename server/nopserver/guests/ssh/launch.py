"""Run as a script, this ties itself to its pty and becomes the command in its arguments.

A `preexec_fn` would do the same, but can deadlock in a process that has threads.
"""

import fcntl
import os
import resource
import signal
import sys
import termios
from contextlib import suppress

MOST_MEMORY = 512 << 20

if __name__ == "__main__":
    # Under nohup the signal is ignored, and that is inherited.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    fcntl.ioctl(sys.stdout, termios.TIOCSCTTY, 0)
    os.nice(5)
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MOST_MEMORY)):
        with suppress(ValueError, OSError):
            resource.setrlimit(limit, (most, most))
    os.execv(sys.argv[1], sys.argv[1:])
