"""The pictures on the cards: files in `static/art/`, named after the cards' English names."""

import re
from functools import cache, lru_cache
from pathlib import Path

STATIC = Path(__file__).with_name("static")


@lru_cache(1024)
def picture(game: str, name: str, kind: str) -> str:
    """The address of a card's own picture; a card from a custom deck gets that of its kind."""
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
    return f"static/art/{game}/{slug if slug in _drawn(game) else f'kind-{kind}'}.svg"


@cache
def _drawn(game: str) -> set[str]:
    return {path.stem for path in (STATIC / "art" / game).glob("*.svg")}
