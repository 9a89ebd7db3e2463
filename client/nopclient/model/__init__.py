"""The whole visit with no drawing and no I/O: what each screen shows, and what can be done."""
