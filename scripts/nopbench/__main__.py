"""Runs the benchmark as `python -m nopbench`."""

from nopbench.cli import main

main(prog_name="scripts/bench")
