"""The value of an option or a setting, as a player reads it rather than types it."""

from nopclient.i18n import _, pgettext
from nopcore.options import BUILT_IN, Option, Value, spell
from nopcore.text import N_

_WORDS = {
    "random": N_("random"),
    "easy": N_("easy"),
    "normal": N_("normal"),
    "hard": N_("hard"),
    "guards": N_("Guards"),
    "shadows": N_("Shadows"),
    "lot": N_("by lot"),
    BUILT_IN: N_("built-in"),
}


def on_or_off(value: bool) -> str:
    return _("on") if value else _("off")


def word_value(option: Option, value: Value) -> str:
    if isinstance(value, bool):
        return on_or_off(value)
    if isinstance(value, str):
        return _(_WORDS[value]) if value in _WORDS else value
    if isinstance(option.default, float):
        seconds = spell(value).replace(".", pgettext("decimal point", "."))
        return _("{seconds} s", seconds=seconds) if value else _("none")
    return spell(value)
