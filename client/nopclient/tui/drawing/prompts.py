"""How the model's prompts are shown: each tone as an ink, and each cue as a sentence on keys."""

from collections.abc import Mapping

from nopclient.games.interface import Prompt, Tone
from nopclient.i18n import _

INKS: dict[Tone, str] = {
    "plain": "",
    "quiet": "muted",
    "strong": "bold",
    "good": "green",
    "warning": "yellow",
    "urgent": "yellow bold",
    "error": "red bold",
}


def forms(prompt: Prompt, cues: Mapping[str, str]) -> list[str]:
    """A prompt with its keys, and then the ways to say it in less room."""
    keys = _(cues[prompt.cue]) if prompt.cue else ""
    whole, *shorter = (f"{text} {keys}".strip() for text in (prompt.text, *prompt.shorter))
    return [whole, prompt.text, *shorter]
