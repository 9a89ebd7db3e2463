"""The form of the player's settings, each saved as it is changed."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from nopclient.i18n import _, change_language, locale_language
from nopclient.model.controls import Field
from nopclient.model.text.options import on_or_off
from nopclient.storage.settings import SettingsFile


def settings_fields(settings: SettingsFile, page: bool = False) -> list[Field]:
    """The fields of the form. A web `page` has themes of its own, and needs no ASCII set."""

    def change(key: str, value: object) -> None:
        settings.change(**{key: value})
        if key == "language":
            change_language(settings.current.language or locale_language())

    def field(key: str, words: Mapping[Any, str], label: str, about: str) -> Field:
        return Field(key, label, about, getattr(settings.current, key), words, partial(change, key))

    languages = {"": _("automatic"), "en": "English", "it": "Italiano"}
    themes = {"dark": _("dark"), "light": _("light"), "high-contrast": _("high contrast")}
    switch = {value: on_or_off(value) for value in (False, True)}
    schemes = {"": _("automatic"), "light": _("light"), "dark": _("dark")}
    idle = ("theme", "ascii") if page else ("page_theme",)
    fields = [
        field("language", languages, _("Language"), _("Automatic follows your system.")),
        field("theme", themes, _("Theme"), _("The colours of every screen.")),
        field("page_theme", schemes, _("Theme"), _("The colours of every screen.")),
        field("ascii", switch, _("ASCII only"), _("For a terminal that lacks symbols.")),
        field("motion", switch, _("Motion"), _("Brief moments for a claim or a win.")),
        field("bell", switch, _("Bell"), _("Rings when your turn comes.")),
    ]
    return [each for each in fields if each.id not in idle]
