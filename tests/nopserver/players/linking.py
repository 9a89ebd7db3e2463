"""Linking a device, for tests."""

from nopcore.protocol.players import AskLinkCode, LinkCode, LinkDevice


def code_of(window):
    assert window.ask(AskLinkCode()) is None
    return window.heard(LinkCode)[-1].code


def link(window, code, merge=False):
    """As a client does, it connects again once the server has hung up."""
    refusal = window.ask(LinkDevice(code, merge))
    if window.connection is None:
        window.connect()
        window.world.settle()
    return refusal
