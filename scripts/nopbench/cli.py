"""The `scripts/bench` command."""

import gc
import os
import platform
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import msgspec
import zmq
from rich.console import Console

from nopbench import abuse, engine, growth, moves, screens, web
from nopbench.config import RunConfig
from nopbench.measurements import Measurement, show
from nopcore.errors import NopError

_SECTIONS: tuple[Callable[[RunConfig], Iterator[Measurement]], ...] = (
    moves.moves,
    growth.crowd,
    growth.ageing,
    growth.tables,
    growth.length,
    growth.spectators,
    growth.lobby,
    growth.restart,
    growth.starved,
    growth.history,
    abuse.abuse,
    engine.engine,
    engine.lab,
    screens.start,
    screens.app,
    screens.ssh,
    web.web,
)
SECTIONS = {section.__name__: section for section in _SECTIONS}
"""The first line of each one's docstring is its title."""


def _title(name: str) -> str:
    return str(SECTIONS[name].__doc__).partition("\n")[0]


@click.command(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="\b\nSections:\n" + "\n".join(f"  {name:11} {_title(name)}" for name in SECTIONS),
)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)), metavar="[SECTION]...")
@click.option("--peers", is_flag=True, help="Run Colyseus and boardgame.io too. Needs Node.js.")
@click.option("--quick", is_flag=True, help="One short round, with smaller crowds.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def main(sections: tuple[str, ...], peers: bool, quick: bool, as_json: bool) -> None:
    """Measure the real server and app on loopback. Keep the machine quiet meanwhile.

    \b
    scripts/bench --quick          everything, roughly, in three minutes
    scripts/bench --peers moves    only the comparison with the rivals
    """
    config = RunConfig.quick(peers) if quick else RunConfig(peers)
    console, progress = Console(highlight=False), Console(stderr=True)
    report = {}
    try:
        if peers and sections and "moves" not in sections:
            raise NopError("--peers belongs to the section 'moves'. Add that, or leave it out.")
        machine = _prepare_machine()
        if not as_json:
            console.print(", ".join(f"{key} {value}" for key, value in machine.items()), "\n")
        for name in dict.fromkeys(sections or SECTIONS):
            with progress.status(_title(name), refresh_per_second=1):
                report[name] = list(SECTIONS[name](config))
            gc.collect()
            if not as_json:
                show(console, _title(name), report[name])
    except NopError as error:
        click.echo(error, err=True)
        sys.exit(1)
    if as_json:
        click.echo(msgspec.json.encode({"machine": machine, "quick": quick, "sections": report}))


def _prepare_machine() -> dict[str, object]:
    if sys.platform != "linux":
        raise NopError("The benchmark reads Linux's counters. Run it on Linux.")
    import resource

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # An installed program starts from its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # The driver's own pauses would count as the server's delay.
    gc.disable()
    model = Path("/proc/cpuinfo").read_text().partition("model name\t: ")[2].partition("\n")[0]
    return {
        "cpu": model or platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "load": round(os.getloadavg()[0], 2),
        "python": platform.python_version(),
        "libzmq": zmq.zmq_version(),
    }
