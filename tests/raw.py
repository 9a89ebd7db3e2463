"""A bare DEALER, written from docs/protocol.md, for saying what our own client never would."""

import os

import msgpack
import zmq

from tests.processes import PATIENCE


class Raw:
    def __init__(self, server, route=None, keys=None, **options):
        self.route, self.keys = route or b"r" + os.urandom(16), keys or zmq.curve_keypair()
        self.socket = zmq.Context.instance().socket(zmq.DEALER)
        self.socket.routing_id = self.route
        self.socket.curve_publickey, self.socket.curve_secretkey = self.keys
        self.socket.curve_serverkey = server.key
        self.socket.linger, self.socket.reconnect_ivl = 0, -1
        self.socket.rcvtimeo = self.socket.sndtimeo = PATIENCE * 1000
        for name, value in options.items():
            setattr(self.socket, name, value)
        self.socket.connect(f"tcp://{server.host}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, kind, **fields):
        self.socket.send(msgpack.packb({"type": kind, **fields}))

    def receive(self):
        return msgpack.unpackb(self.socket.recv(), strict_map_key=False)

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.receive()

    def hello(self, name):
        return self.ask("hello", version=1, name=name)

    def until(self, kind):
        while not (isinstance(message := self.receive(), dict) and message["type"] == kind):
            pass
        return message
