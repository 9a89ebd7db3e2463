"""The value of an option or a setting, as a player reads it rather than types it."""

from typing import NamedTuple

from nopclient.i18n import _, pgettext
from nopcore.games import GAMES
from nopcore.options import BUILT_IN, TABLE_OPTIONS, Option, Options, Value, spell
from nopcore.protocol.replies import TableInfo
from nopcore.text import N_

_WORDS = {
    "random": N_("random"),
    "easy": N_("easy"),
    "normal": N_("normal"),
    "skilled": N_("skilled"),
    "hard": N_("hard"),
    "guards": N_("Guards"),
    "shadows": N_("Shadows"),
    "lot": N_("by lot"),
    BUILT_IN: N_("built-in"),
}


def on_or_off(value: bool) -> str:
    return _("on") if value else _("off")


def word_level(level: str) -> str:
    return _(_WORDS[level])


def word_value(option: Option, value: Value) -> str:
    if isinstance(value, bool):
        return on_or_off(value)
    if isinstance(value, str):
        return _(_WORDS[value]) if value in _WORDS else value
    if isinstance(option.default, float):
        seconds = spell(value).replace(".", pgettext("decimal point", "."))
        return _("{seconds} s", seconds=seconds) if value else _("none")
    return spell(value)


class WordedOption(NamedTuple):
    """An option and its value in words. It is `changed` if that is not its usual value."""

    label: str
    value: str
    changed: bool


def table_options(table: TableInfo) -> list[WordedOption]:
    return word_options(table.game, table.options)


def word_options(game: str, options: Options) -> list[WordedOption]:
    known = (*(GAMES[game].options if game in GAMES else ()), *TABLE_OPTIONS)
    values = [(option, options[option.name]) for option in known if option.name in options]
    return [WordedOption(_(o.label), word_value(o, v), v != o.default) for o, v in values]
