"""What the player has chosen, kept as a JSON object to which later versions only add keys."""

import json
from pathlib import Path
from typing import Any, Literal

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.files import read_private, write_private
from nopcore.text import N_, clean_all

RECENT_HOSTS = 5
UNNAMED = "Player"
"""The name of a program or a person who has given none."""


class Settings(msgspec.Struct, frozen=True):
    """What the player has chosen.

    An empty `language` or `page_theme` follows the system. `recent` is hosts, from the latest.
    """

    name: str = ""
    language: Literal["", "en", "it"] = ""
    theme: Literal["dark", "light", "high-contrast"] = "dark"
    page_theme: Literal["", "light", "dark"] = ""
    ascii: bool = False
    motion: bool = True
    bell: bool = True
    recent: tuple[str, ...] = ()


class SettingsFile:
    """The settings, read from a file and saved to it.

    A file that cannot be read is never written to; `problem` says so, for the player.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: NopError | None = None
        self.current = _understand(self._read())

    def change(self, **changes: Any) -> None:
        """Change and save settings.

        If they cannot be saved they hold for this run; see `problem`.
        """
        self.current = msgspec.structs.replace(self.current, **changes)
        # Read again, to keep what another window saved, and the keys of a later version.
        stored = self._read()
        if self.problem is None:
            text = json.dumps(stored | changes, indent=2, ensure_ascii=False) + "\n"
            try:
                write_private(self.path, text.encode(errors="ignore"))
            except OSError as error:
                self.problem = NopError(
                    N_("Your settings could not be saved in {path}: {why}."),
                    path=self.path,
                    why=error.strerror,
                )

    def remember_host(self, host: str) -> None:
        others = [known for known in self.current.recent if known != host]
        self.change(recent=(host, *others)[:RECENT_HOSTS])

    def _read(self) -> dict[str, Any]:
        self.problem = None
        try:
            data = read_private(self.path)
            stored: dict[str, Any] = json.loads(data) if data.strip() else {}
            _understand(stored)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, RecursionError) as error:
            self.problem = NopError(
                N_(
                    "The settings file {path} is damaged ({why}). Mend or delete it;"
                    " until then, no change is saved."
                ),
                code=ErrorCode.SETTINGS,
                path=self.path,
                why=error,
            )
            return {}
        return stored


def _understand(stored: object) -> Settings:
    """The settings in a file's JSON, cleaned, as it may have been edited by hand."""
    tidy = clean_all(stored)
    if isinstance(tidy, dict):
        tidy |= {k: tidy[k].lower() for k in ("language", "theme") if isinstance(tidy.get(k), str)}
    return msgspec.convert(tidy, Settings)
