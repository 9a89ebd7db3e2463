"""Puts the generated parts between their marks."""

import re
from pathlib import Path

from tests.protocol_page.reference import options, reference
from tests.protocol_page.samples import conversation, vector

PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"
PARTS = {part.__name__: part for part in (options, vector, conversation, reference)}


def regenerated():
    def fill(found):
        return "\n".join([found[1], "", *PARTS[found[2]](), "", found[3]])

    marks = r"(<!-- scripts/protocol writes the (\w+) -->).*?(<!-- end -->)"
    text, filled = re.subn(marks, fill, PAGE.read_text("utf-8"), flags=re.DOTALL)
    assert filled == len(PARTS)
    return text


if __name__ == "__main__":
    PAGE.write_text(regenerated(), "utf-8")
