"""Textual's private API is touched in one file of the app, and in one of the tests."""

import ast
import re
from pathlib import Path

import textual

import nopclient

ALLOWED = {"textual_internals.py", "driver.py"}
FOLDERS = (Path(nopclient.__file__).parent / "tui", Path(__file__).parent)
BASES = ("app", "dom", "message_pump", "screen", "timer", "widget", "widgets/_input")


def textuals_private_names():
    folder = Path(textual.__file__).parent
    source = "".join((folder / f"{name}.py").read_text("utf-8") for name in BASES)
    return set(re.findall(r"(?:self\.|    def )(_[a-z]\w*)", source))


def private_uses(source, private):
    """Attributes of the names that Textual keeps to itself, in a file that uses Textual."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and re.match(r"textual.*\._", node.module or ""):
            yield node.module
        elif isinstance(node, ast.Attribute) and node.attr in private:
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from {getattr(member, "name", "") for member in node.body} & private


def test_no_other_file_uses_or_overrides_a_private_name_of_textual():
    private = textuals_private_names()
    users = {
        path.name: found
        for folder in FOLDERS
        for path in folder.rglob("*.py")
        if (found := set(private_uses(path.read_text("utf-8"), private)))
    }
    assert set(users) == ALLOWED, {name: users[name] for name in users.keys() - ALLOWED}
