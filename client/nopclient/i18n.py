"""The language of this process. Translate when a sentence is shown, never at import."""

import gettext
import locale
import os
from pathlib import Path

from nopcore.errors import NopError
from nopcore.protocol.replies import Refused
from nopcore.text import N_, clean, fill

LANGUAGES = ("en", "it")
DOMAIN = "nop"
LOCALES = Path(__file__).with_name("locales")

_SYSTEM_REASONS = (
    N_("Disk quota exceeded"),
    N_("File exists"),
    N_("Is a directory"),
    N_("No space left on device"),
    N_("No such file or directory"),
    N_("Not a directory"),
    N_("Permission denied"),
    N_("Read-only file system"),
)
"""For the catalogue: the usual `{why}` of an error, which Python gives in English."""

_language = "en"
_catalogue = gettext.NullTranslations()


def locale_language() -> str:
    """The first of our languages that the environment asks for, else English."""
    names = os.environ.get("LANGUAGE", "").split(":")
    chosen = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    names.append(next(filter(None, chosen), None) or locale.getlocale()[0] or "")
    return next((name[:2].lower() for name in names if name[:2].lower() in LANGUAGES), "en")


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = gettext.translation(DOMAIN, LOCALES, [code], fallback=True)


def language() -> str:
    return _language


def _(sentence: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `{fields}`."""
    return fill(_catalogue.gettext(sentence), values) if sentence else ""


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Likewise, by number; `{n}` is filled in too."""
    return fill(_catalogue.ngettext(one, many, n), {"n": n, **values})


def pgettext(context: str, word: str, /) -> str:
    """For an English word that has another sense elsewhere."""
    return _catalogue.pgettext(context, word)


def word_error(error: NopError | Refused) -> str:
    """An error, our own or the server's, as one safe line in the player's language."""
    values = {name: _(value) if name == "why" else value for name, value in error.values.items()}
    return clean(_(error.template, **values))
