"""How release 1.0.0 cleans text. Its clients do this to all that they receive."""

import unicodedata


def clean_as_released(text):
    kept, marks = [], 0
    for character in text:
        category = unicodedata.category(character)
        if character.isspace() or category not in ("Cc", "Cf", "Cs"):
            marks = marks + 1 if category[0] == "M" else 0
            if marks <= 8:
                kept.append(character)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
