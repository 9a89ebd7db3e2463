"""Figures for Prometheus. They are read when it asks, so they cost a move nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from nopserver.core import ServerCore
from nopserver.table.bot_pool import BotPool


class _Figures(Collector):
    """Reads the server's figures when Prometheus asks."""

    def __init__(self, core: ServerCore, pool: BotPool) -> None:
        self._core, self._pool = core, pool

    def collect(self) -> Iterator[Metric]:
        """This runs in another thread, so it copies what it goes through."""
        core, journal, roster = self._core, self._core.journal, self._core.roster
        yield GaugeMetricFamily("nop_connections", "Open connections.", len(roster.connections))
        yield GaugeMetricFamily("nop_players", "Players online.", len(roster.online))
        paused = core.committer.trouble is not None
        yield GaugeMetricFamily("nop_paused", "1 while the journal cannot be written.", paused)
        yield CounterMetricFamily("nop_moves", "Moves made.", journal.moves_made)
        yield CounterMetricFamily("nop_matches", "Matches finished.", journal.matches_finished)
        phases = [table.phase for table in list(core.tables.by_name.values())]
        tables = GaugeMetricFamily("nop_tables", "Tables, by phase.", labels=["phase"])
        for phase in ("waiting", "dealing", "playing"):
            tables.add_metric([phase], phases.count(phase))
        yield tables
        refusals = CounterMetricFamily("nop_refusals", "Refused requests.", labels=["code"])
        for code, count in list(core.dispatcher.refusals.items()):
            refusals.add_metric([code], count)
        yield refusals
        hard = CounterMetricFamily("nop_hard_moves", "Moves of hard bots.", labels=["by"])
        for how, count in self._pool.moves.items():
            hard.add_metric([how], count)
        yield hard


@contextmanager
def serve_metrics(core: ServerCore, pool: BotPool, ip: str, port: int) -> Iterator[int]:
    """Gives the port, which the system chooses if it is 0."""
    registry = CollectorRegistry()
    registry.register(_Figures(core, pool))
    ProcessCollector(registry=registry)
    server, _ = start_http_server(port, ip, registry)
    try:
        yield server.server_port
    finally:
        server.shutdown()
        server.server_close()
