"""One player on many devices: linking and unlinking them, and changing one's name."""

from collections.abc import Iterable
from functools import partial

from nopclient.connection.events import ClientEvent, Offline, Online
from nopclient.dates import date_and_time
from nopclient.games.interface import Prompt
from nopclient.i18n import _, word_error
from nopclient.model.addon import Addon, Offer
from nopclient.model.panel import (
    Button,
    Copyable,
    Grid,
    GridColumn,
    Panel,
    Part,
    Row,
    SimplePanel,
    TextField,
)
from nopclient.model.state import VisitState
from nopclient.model.text.links import CODE_QUESTION
from nopcore.errors import ErrorCode
from nopcore.link_codes import require_code
from nopcore.protocol import players as asks
from nopcore.protocol.features import Feature
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.message import type_of
from nopcore.protocol.names import new_player_name
from nopcore.protocol.replies import Refused


class DevicesAddon(Addon):
    """Asks someone who comes under a known name whether it is theirs, and sees a link through."""

    def __init__(self, state: VisitState) -> None:
        self._state, self._known_name = state, state.welcome.known_name
        self._name_panel: Panel | None = None
        self._sent_code = ""
        """The code of a link that is under way. The server ends that by hanging up."""
        self.known: asks.Devices | None = None
        """What the server last said."""

    def menu(self) -> Iterable[Button]:
        state = self._state
        if state.server_has(Feature.PLAYERS) and not state.solo:
            about = _("Play as yourself on another laptop or a phone, or change your name.")
            yield Button("devices", _("Your name and devices"), self._open, about)

    def offers(self) -> Iterable[Offer]:
        table = self._state.table
        if self._known_name and (table is None or table.phase == "waiting"):
            text = _("{name} has played here before. Is that you?", name=self._known_name)
            answers = Button("yes", _("Yes"), self._it_is), Button("no", _("No"), self._it_is_not)
            yield Offer("known name", text, answers)

    def code_field(self) -> TextField:
        return TextField("code", _(CODE_QUESTION), _("Use a code"), self._link, most_chars=20)

    def name_field(self) -> TextField:
        label = _("A new name keeps your seats, ratings and history.")
        return TextField("name", label, _("Change your name"), self._rename, most_chars=NAME_CHARS)

    def hear(self, event: ClientEvent) -> None:
        state = self._state
        match event:
            case Refused() if event.request == type_of(asks.LinkDevice):
                code, self._sent_code = self._sent_code, ""
                if event.code == ErrorCode.MERGE:
                    merge = partial(self._link, code, merge=True)
                    state.panels.confirm(_("One player?"), word_error(event), _("Link"), merge)
            case Offline() if self._sent_code:
                state.banner = _("Linking this device…")
            case Online() if self._sent_code:
                state.kept_seats |= set(state.welcome.tables)
                state.send(asks.AskDevices())
            case asks.Devices():
                self._heard_devices(event)
            case asks.Renamed():
                self._known_name = ""
                if self._name_panel is not None:
                    state.panels.close(self._name_panel)
                state.front.tell(_("You are now called {name}.", name=event.name))

    def _heard_devices(self, devices: asks.Devices) -> None:
        more = len(devices.devices) > (len(self.known.devices) if self.known else 1)
        if self._sent_code and more:
            self._known_name = ""
            self._state.panels.close_all()
            text = _("This device now plays as {name}.", name=devices.name)
            self._state.panels.open(SimplePanel(_("Linked"), Prompt(text, "good")))
        self.known, self._sent_code = devices, ""

    def _open(self) -> None:
        self._state.panels.open(DevicesPanel(self._state, self))

    def _it_is(self) -> None:
        text = _("Link this device, and your seats, ratings and history are here too.")
        lost = Prompt(
            _("If your other device is lost, the server's host can give you a code."), "quiet"
        )
        panel = SimplePanel(_("Link this device"), Prompt(text), lost, self.code_field())
        self._state.panels.open(panel)

    def _it_is_not(self) -> None:
        name, self._known_name = self._known_name, ""
        text = _("On leaderboards, {name} stays theirs, and you get a number after it.", name=name)
        keep = Button("keep", _("Keep this name"), self._state.panels.close_panels)
        self._name_panel = SimplePanel(_("Your name"), Prompt(text), self.name_field(), keep)
        self._state.panels.open(self._name_panel)

    def _link(self, typed: str, merge: bool = False) -> None:
        code = require_code(typed)
        self._sent_code = code if self._state.session.online else ""
        self._state.send(asks.LinkDevice(code, merge))

    def _rename(self, typed: str) -> None:
        self._state.send(asks.Rename(new_player_name(typed)))


class DevicesPanel(Panel):
    """The player's devices, and all that can be done about them."""

    def __init__(self, state: VisitState, addon: DevicesAddon) -> None:
        self._state, self._addon, self.waiting = state, addon, True
        state.send(asks.AskDevices())

    def title(self) -> str:
        return _("Your name and devices")

    def hear(self, event: ClientEvent) -> None:
        self.waiting = self.waiting and not isinstance(event, asks.Devices)

    def parts(self) -> Iterable[Part]:
        if (known := self._addon.known) is not None:
            yield Prompt(_("Leaderboards list you as {name}.", name=known.name))
        about = _("Get a code to type on another laptop, a phone or over SSH.")
        yield Button("link", _("Link another device"), self._show_code, about)
        yield self._addon.code_field()
        yield self._addon.name_field()
        if known is not None:
            several = len(known.devices) > 1
            yield Prompt(_("Choose a device to unlink it.") if several else "", "quiet")
            columns = GridColumn(_("Device")), GridColumn(_("Last here"))
            yield Grid(columns, [self._row(device, several) for device in known.devices])

    def _row(self, device: asks.DeviceInfo, several: bool) -> Row:
        label = device.label or "nopclient"
        when = date_and_time(device.seen) if device.seen else _("not lately")
        when = _("this one") if device.this else when
        unlink = partial(self._ask_to_unlink, device, f"{label} ({when})")
        return Row(device.id, (label, when), unlink if several else None)

    def _ask_to_unlink(self, device: asks.DeviceInfo, label: str) -> None:
        text = _("{device} will no longer be you. Your other devices keep it all.", device=label)
        unlink = partial(self._unlink, device)
        self._state.panels.confirm(_("Unlink this device?"), text, _("Unlink"), unlink)

    def _unlink(self, device: asks.DeviceInfo) -> None:
        self.waiting = True
        self._state.send(asks.Unlink(device.id))

    def _show_code(self) -> None:
        known = self._addon.known
        self._state.panels.open(CodePanel(self._state, known.devices if known else ()))


class CodePanel(Panel):
    """A fresh code for another device, until one has used it."""

    def __init__(self, state: VisitState, devices: Iterable[asks.DeviceInfo]) -> None:
        self._state, self._before = state, {device.id for device in devices}
        self._code: asks.LinkCode | None = None
        self._used, self.waiting = False, True
        state.send(asks.AskLinkCode())

    def title(self) -> str:
        return _("Link another device")

    def hear(self, event: ClientEvent) -> None:
        match event:
            case asks.LinkCode():
                self._code, self.waiting = event, False
            case asks.Devices():
                self._used |= any(device.id not in self._before for device in event.devices)
            case Online() if not self._used:
                # A server that has restarted has forgotten it.
                self._state.send(asks.AskLinkCode())

    def parts(self) -> Iterable[Part]:
        if self._used:
            yield Prompt(_("The other device is linked."), "good")
        elif self._code is None:
            yield Prompt(_("The server gave no code. Try again."))
        else:
            how = _(
                "On the other device, come to this server as {name}. When it asks whether that is"
                " you, say yes and type this code.",
                name=self._state.me,
            )
            care = _(
                "It works once, within {minutes} minutes. Whoever has it can play as you.",
                minutes=self._code.seconds // 60,
            )
            yield from (Prompt(how), Copyable(self._code.code), Prompt(care, "quiet"))
