"""The settings, each applied and saved as it is changed."""

from collections.abc import Sequence
from functools import partial

from nopclient.i18n import _, locale_language, set_language
from nopclient.model.option_text import on_or_off
from nopclient.tui.app import NopApp
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, cycle
from nopclient.tui.widgets.question import QuestionPopup
from nopcore.protocol.names import player_name
from nopcore.text import clean


class SettingsPopup(MenuPopup[None]):
    """The name cannot change while it is in use on a server, so there it is left out."""

    app: NopApp

    def __init__(self, with_name: bool) -> None:
        super().__init__()
        self._with_name = with_name

    def heading(self) -> str:
        return _("Settings")

    def lead(self) -> str:
        problem = self.app.settings.problem
        return self.app.word(problem) if problem else ""

    def rows(self) -> Sequence[MenuRow]:
        languages = {"": _("automatic"), "en": "English", "it": "Italiano"}
        themes = {"dark": _("dark"), "light": _("light"), "high-contrast": _("high contrast")}
        switch = {value: on_or_off(value) for value in (False, True)}
        name = MenuRow(
            "name",
            [(_("Name"), "")],
            self._ask_name,
            value=clean(self.app.settings.current.name) or _("not chosen yet"),
            help=_("Each name is a player of its own, with its own seats and ratings."),
        )
        return [
            *([name] if self._with_name else []),
            self._row("language", languages, _("Language"), _("Automatic follows your system.")),
            self._row("theme", themes, _("Theme"), _("The colours of every screen.")),
            self._row("ascii", switch, _("ASCII only"), _("For a terminal that lacks symbols.")),
            self._row("motion", switch, _("Motion"), _("Brief moments for a claim or a win.")),
            self._row("bell", switch, _("Bell"), _("Rings when your turn comes.")),
        ]

    def verb(self, row: MenuRow) -> str:
        return _("Change")

    def _row(
        self, key: str, words: dict[str, str] | dict[bool, str], label: str, about: str
    ) -> MenuRow:
        value = getattr(self.app.settings.current, key)
        step = partial(self._step, key, list(words))
        return MenuRow(key, [(label, "")], value=words[value], step=step, help=about)

    def _step(self, key: str, choices: Sequence[object], way: int) -> None:
        settings = self.app.settings
        settings.change(**{key: cycle(choices, getattr(settings.current, key), way)})
        if key == "language":
            set_language(settings.current.language or locale_language())
        self.app.apply_settings()
        self.app.redraw()

    def _ask_name(self) -> None:
        def rename(name: str | None) -> None:
            if name is not None:
                self.app.settings.change(name=name)
                self.app.redraw()

        text, name = _("What should other players call you?"), clean(self.app.settings.current.name)
        self.app.push_screen(QuestionPopup(_("Your name"), text, player_name, value=name), rename)
