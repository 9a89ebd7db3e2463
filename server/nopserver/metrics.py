"""Figures for Prometheus. They are read when it asks, so they cost a move nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from nopserver.requests.dispatcher import Dispatcher


class _Figures(Collector):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    def collect(self) -> Iterator[Metric]:
        """This runs in another thread, so it copies what it goes through."""
        dispatcher, context = self._dispatcher, self._dispatcher.context
        yield GaugeMetricFamily("nop_connections", "Open connections.", len(dispatcher.connections))
        yield GaugeMetricFamily("nop_players", "Players online.", len(context.roster.online))
        paused = dispatcher.post.trouble is not None
        yield GaugeMetricFamily("nop_paused", "1 while the journal cannot be written.", paused)
        yield CounterMetricFamily("nop_moves", "Moves made.", context.moves_made)
        yield CounterMetricFamily("nop_matches", "Matches finished.", context.matches_finished)
        phases = [table.phase for table in list(dispatcher.lobby.tables.values())]
        tables = GaugeMetricFamily("nop_tables", "Tables, by phase.", labels=["phase"])
        for phase in ("waiting", "dealing", "playing"):
            tables.add_metric([phase], phases.count(phase))
        yield tables
        refusals = CounterMetricFamily("nop_refusals", "Refused requests.", labels=["code"])
        for code, count in list(dispatcher.refusals.items()):
            refusals.add_metric([code], count)
        yield refusals


@contextmanager
def serve_metrics(dispatcher: Dispatcher, ip: str, port: int) -> Iterator[int]:
    """Gives the port, which the system chooses if it is 0."""
    registry = CollectorRegistry()
    registry.register(_Figures(dispatcher))
    ProcessCollector(registry=registry)
    server, _ = start_http_server(port, ip, registry)
    try:
        yield server.server_port
    finally:
        server.shutdown()
        server.server_close()
