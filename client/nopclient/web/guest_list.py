"""The guests who are here: finding a page's own, making room for a new one, and letting go."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from ipaddress import ip_address
from pathlib import Path

from nopclient.web.credit import Credit
from nopclient.web.guest import Caller, DoorState, Guest
from nopclient.web.identities import Identities, door_is_full
from nopclient.web.limits import WebLimits
from nopcore.web_door import WebDoorConfig

PAGE_COST, GUEST_COST = 3, 5
"""What opening a page costs its guest, and what a new guest costs their address."""


class GuestList:
    """Keeps the guests, from the earliest, within the door's limits."""

    def __init__(self, config: WebDoorConfig, limits: WebLimits, now: Callable[[], float]) -> None:
        identities = Identities(Path(config.data) / "web-guests", limits, now)
        self._door = DoorState(config, limits, identities, now)
        self._guests: dict[Guest, str] = {}
        """Each with the address that they first came from, against which they count."""
        self._arrivals: dict[str, Credit] = defaultdict(lambda: Credit(limits, now))

    def __iter__(self) -> Iterator[Guest]:
        return iter(list(self._guests))

    def admit(self, kind: type[Guest], caller: Caller) -> Guest:
        """The guest whose page this is, who may be new. Raises `NopError`."""
        known = self._door.identities.by_cookie(caller.cookie)
        for guest in self._guests:
            if isinstance(guest, kind) and guest.answers_to(caller, known):
                guest.credit.spend(PAGE_COST)
                return guest
        limits = self._door.limits
        if not ip_address(caller.address).is_loopback:
            self._arrivals[caller.address].spend(GUEST_COST)
            near = [guest for guest, address in self._guests.items() if address == caller.address]
            self._make_room(near, limits.guests_per_address)
        self._make_room(list(self._guests), limits.guests)
        guest = kind(self._door, caller, known)
        self._guests[guest] = caller.address
        self._door.identities.present.add(guest.identity)
        return guest

    async def tidy(self) -> None:
        """Call every second."""
        for address in [address for address, credit in self._arrivals.items() if credit.full]:
            del self._arrivals[address]
        for guest in self:
            await guest.report_absence()
            saved = guest.save_changes()
            if guest.outstayed:
                guest.leave()
            if not (guest.pages or guest.busy):
                self._drop(guest)
            if saved:
                # A write waits for the disk, so the others get a turn between two.
                await asyncio.sleep(0)

    async def close(self) -> None:
        await asyncio.gather(*(guest.close() for guest in self))

    def _make_room(self, guests: list[Guest], most: int) -> None:
        """Whoever has been here longest without coming in makes way."""
        if len(guests) >= most:
            if (idle := next((guest for guest in guests if not guest.busy), None)) is None:
                raise door_is_full()
            idle.dismiss(door_is_full())
            self._drop(idle)

    def _drop(self, guest: Guest) -> None:
        if self._guests.pop(guest, None) is not None:
            self._door.identities.present.discard(guest.identity)
