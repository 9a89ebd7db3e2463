"""The reference: every message and array, from its types and docstrings."""

import ast
import inspect
import json
from collections.abc import Mapping
from enum import Enum
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from nopcore.errors import ErrorCode
from nopcore.games import GAMES
from nopcore.games.interface import Card
from nopcore.options import TABLE_OPTIONS, spell
from nopcore.protocol.diff import Patch
from nopcore.protocol.replies import Reply
from nopcore.protocol.requests import Request
from nopcore.record import Hex

WORDS = {
    Any: "any",
    Card: "card",
    Hex: "hex",
    NoneType: "nil",
    Patch: "patch",
    bool: "bool",
    bytes: "bytes",
    float: "number",
    int: "int",
    str: "string",
}


@cache
def _classes(module):
    body = ast.parse(inspect.getsource(module)).body
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}


def meanings(kind):
    """The docstring that follows each attribute."""
    found = {}
    for one, after in pairwise(_classes(inspect.getmodule(kind))[kind.__name__].body):
        if isinstance(one, ast.AnnAssign | ast.Assign) and isinstance(after, ast.Expr):
            name = one.target if isinstance(one, ast.AnnAssign) else one.targets[0]
            found[name.id] = one_line(after.value.value)
    return found


def one_line(text):
    return " ".join(text.split())


def name_of(struct):
    """A message, move or event goes by its type, and any other part by its class in words."""
    if isinstance(tag := struct.__struct_config__.tag, str):
        return tag
    words = "".join(f" {letter}" * letter.isupper() or letter for letter in struct.__name__)
    return getattr(struct, "json_type", words.strip().lower())


class Section:
    """Lists structs, and after them those that they hold and that no section has listed."""

    def __init__(self, listed):
        self.listed, self.waiting = listed, []

    def add(self, *structs):
        self.waiting += [struct for struct in structs if struct not in self.listed]
        self.listed.update(structs)
        return self

    def lines(self):
        while self.waiting:
            yield from self._describe(self.waiting.pop(0))

    def _describe(self, struct):
        config, said = struct.__struct_config__, meanings(struct)
        hints = get_type_hints(struct, include_extras=True)
        title = f"`{name_of(struct)}`" if config.tag is not None else f"*{name_of(struct)}*"
        shape = "array" if config.array_like else "map" if config.tag is None else ""
        shape += f" after the number {config.tag}" * isinstance(config.tag, int)
        yield f"- **{title}**{f' ({shape})' * bool(shape)}. {one_line(struct.__doc__)}"
        for field in msgspec.structs.fields(struct):
            assert field.name in said, f"{struct.__name__}.{field.name} needs a docstring."
            kind = self._type(hints[field.name])
            if not field.required and not config.array_like:
                default = (
                    field.default_factory() if callable(field.default_factory) else field.default
                )
                kind += f" = `{msgspec.json.encode(default).decode().replace('null', 'nil')}`"
            yield f"  - `{field.encode_name}`: {kind}. {said[field.name]}"

    def _type(self, hint):
        origin, parts = get_origin(hint), get_args(hint)
        if hint in WORDS:
            return WORDS[hint]
        if origin in (Union, UnionType):
            return " or ".join(dict.fromkeys(map(self._type, parts)))
        if origin is Literal:
            return " or ".join(f"`{json.dumps(part)}`" for part in parts)
        if origin in (dict, Mapping):
            return f"{{{self._type(parts[0])}: {self._type(parts[1])}}}"
        if origin is list or (origin is tuple and parts[-1] is ...):
            return f"[{self._type(parts[0])}, …]"
        if origin is tuple:
            return f"[{', '.join(map(self._type, parts))}]"
        if origin is not None:
            return self._type(parts[0])
        if issubclass(hint, Enum):
            return " or ".join(f'`"{member.value}"`' for member in hint)
        self.add(hint)
        return f"`{name_of(hint)}`" if hint.__struct_config__.tag else f"*{name_of(hint)}*"


def reference():
    listed, parts = set(), []
    sections = {
        "Requests": Section(listed).add(*get_args(Request)),
        "Replies": Section(listed).add(*get_args(Reply)),
    }
    for game in GAMES.values():
        views = game.row_type, game.public_type, game.private_type
        sections[f"{game.title}: a deck's row, and the views"] = Section(listed).add(*views)
        sections[f"{game.title}: moves"] = Section(listed).add(*get_args(game.move_type))
        sections[f"{game.title}: events"] = Section(listed).add(*get_args(game.event_type))
    for title, section in sections.items():
        parts += [f"### {title}", "", *section.lines(), ""]
    said = meanings(ErrorCode)
    parts += ["### Codes of errors", "", "Some arise only within a client.", ""]
    return [*parts, *(f"- `{code.value}`. {said[code.name]}" for code in ErrorCode)]


def options():
    lines = ["| For | Option | Values | Default | Meaning |", "|---|---|---|---|---|"]
    groups = {"Any table": TABLE_OPTIONS, **{game.title: game.options for game in GAMES.values()}}
    for group, listed in groups.items():
        for option in listed:
            values = ", ".join(f"`{word}`" for word in option.choices) or "a name"
            if isinstance(option.default, bool):
                values = "`on`, `off`"
            elif not isinstance(option.default, str):
                values = "{} to {}".format(*option.bounds) + ", whole" * (
                    type(option.default) is int
                )
            default = spell(option.default)
            lines.append(f"| {group} | `{option.name}` | {values} | `{default}` | {option.help} |")
    return lines
