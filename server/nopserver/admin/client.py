"""`nopadmin`'s connection: the server's own encrypted socket, with the key from its folder."""

import os
from pathlib import Path
from typing import TypeVar

import zmq
from zmq.utils import z85

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import limits
from nopcore.protocol.admin import Done
from nopcore.protocol.codec import check_request, pack, read_reply
from nopcore.protocol.keys import read_key
from nopcore.protocol.message import Message
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Command
from nopserver.store.admin_file import AdminAccess, read_access

Answer = TypeVar("Answer", bound=Message)

PATIENCE_MS = 10_000


class AdminClient:
    """Asks the server that runs on a data folder. Each request has a connection of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def do(self, request: Command) -> str:
        """Have an act carried out. Gives the server's sentence about it."""
        return self.ask(request, Done).message

    def ask(self, request: Command, answer: type[Answer]) -> Answer:
        """The first notice of that kind. Raises `NopError` on a refusal, or on silence."""
        check_request(request)
        access = read_access(self.folder)
        with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
            _connect(socket, access)
            try:
                socket.send(pack(request))
            except zmq.Again:
                raise NopError(
                    "The server on {path} does not answer, so nothing was done.",
                    code=ErrorCode.UNREACHABLE,
                    path=self.folder,
                ) from None
            while socket.poll(PATIENCE_MS):
                reply = read_reply(socket.recv())
                if isinstance(reply, Refused):
                    raise reply.error()
                if isinstance(reply, answer):
                    return reply
        raise NopError(
            "The server on {path} was asked but has not answered: see its log for what it did.",
            code=ErrorCode.UNREACHABLE,
            path=self.folder,
        )


def _connect(socket: zmq.Socket[bytes], access: AdminAccess) -> None:
    secret = read_key(access.secret)
    # An id that starts with a zero byte is reserved.
    socket.routing_id = b"a" + os.urandom(limits.ROUTING_ID_BYTES)
    socket.curve_serverkey = read_key(access.server_key)
    socket.curve_secretkey = secret
    socket.curve_publickey = zmq.curve_public(z85.encode(secret))
    socket.immediate, socket.linger, socket.sndtimeo = True, 0, PATIENCE_MS
    socket.ipv6 = ":" in access.ip
    host = f"[{access.ip}]" if socket.ipv6 else access.ip
    socket.connect(f"tcp://{host}:{access.port}")
