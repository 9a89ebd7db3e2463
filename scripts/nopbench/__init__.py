"""The benchmark behind `scripts/bench`. It needs Linux, and sends only to loopback."""
