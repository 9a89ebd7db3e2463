"""Translation, into the language of the session that is running.

One process may serve players of both languages, so the language is in a context variable.
Translate when a sentence is shown, never at import.
"""

import gettext
import locale
import os
import traceback
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from nopcore.errors import NopError
from nopcore.protocol.admin import Done
from nopcore.protocol.chat import ServerLine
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


@dataclass
class _Language:
    """A session's language. Its tasks each copy the context, but share this one object."""

    code: str


_session_language: ContextVar[_Language | None] = ContextVar("language", default=None)


def locale_language() -> str:
    """The first of our languages that the environment asks for, else English."""
    names = os.environ.get("LANGUAGE", "").split(":")
    chosen = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    names.append(next(filter(None, chosen), None) or locale.getlocale()[0] or "")
    return next((name[:2].lower() for name in names if name[:2].lower() in LANGUAGES), "en")


def browser_language(accepted: str) -> str:
    """The first of our languages in an Accept-Language header, else English.

    >>> browser_language("de-CH, it;q=0.9, en;q=0.8")
    'it'
    """
    names = (name.strip()[:2].lower() for name in accepted.split(","))
    return next((name for name in names if name in LANGUAGES), "en")


def set_language(code: str) -> None:
    """Begin a session in this language: for this context, and the tasks that it starts."""
    _session_language.set(_Language(code))


def change_language(code: str) -> None:
    """Switch the running session to another language, in all of its tasks."""
    current = _session_language.get()
    assert current is not None, "a session begins with set_language"
    current.code = code


def language() -> str:
    current = _session_language.get()
    return "en" if current is None else current.code


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [code], fallback=True)


def _(sentence: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `{fields}`."""
    return fill(_catalogue(language()).gettext(sentence), values) if sentence else ""


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Likewise, by number; `{n}` is filled in too."""
    return fill(_catalogue(language()).ngettext(one, many, n), {"n": n, **values})


def pgettext(context: str, word: str, /) -> str:
    """For an English word that has another sense elsewhere."""
    return _catalogue(language()).pgettext(context, word)


def word_error(error: NopError | Refused) -> str:
    """An error, our own or the server's, as one safe line in the player's language."""
    values = {name: _(value) if name == "why" else value for name, value in error.values.items()}
    return clean(_(error.template, **values))


def word_notice(notice: Done | ServerLine) -> str:
    """A sentence of the server's own, as one safe line in the player's language."""
    return clean(_(notice.template, **notice.values))


def word_fault(error: BaseException) -> str:
    """A bug as one line. A traceback would show the host's paths, and perhaps a player's key."""
    place = traceback.extract_tb(error.__traceback__)[-1:]
    where = "".join(f", {Path(at.filename).name}:{at.lineno}" for at in place)
    fault = clean(f"{type(error).__name__}{where}")
    return _("NOP stopped on a fault of its own ({fault}). Start it again.", fault=fault)
