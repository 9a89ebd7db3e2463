"""The client's translations: extract the sentences, update each `.po`, and compile its `.mo`."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import jinja2
import jinja2.nodes
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from nopclient.i18n import DOMAIN, LANGUAGES, LOCALES

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("client", "shared", "server")
"""The server's refusals travel as English templates, which the client translates."""
TRANSLATED = [code for code in LANGUAGES if code != "en"]

_LEADING_STRINGS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class _Catalogue(Catalog):
    """With no date or version in its header, so that the same sentences give the same file."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [header for header in super().mime_headers if header[0] in _HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def po_path(code: str) -> Path:
    return LOCALES / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def sentences(source: str) -> Iterator[tuple[str | None, str | tuple[str, ...]]]:
    """Each marked sentence after its context.

    Babel's own extractor misses a call inside an f-string, at least before Python 3.12.
    """
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        leading = call.args[: _LEADING_STRINGS.get(name, 0)]
        match [arg.value if isinstance(arg, ast.Constant) else None for arg in leading]:
            case [str(sentence)]:
                yield None, sentence
            case [str(context), str(sentence)] if name == "pgettext":
                yield context, sentence
            case [str(one), str(many)]:
                yield None, (one, many)


def template_calls(source: str) -> str:
    """A Jinja template's calls with their leading strings, as Python."""
    calls = []
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if isinstance(call.node, jinja2.nodes.Name) and call.node.name in _LEADING_STRINGS:
            texts = [
                arg.value if isinstance(arg, jinja2.nodes.Const) else None for arg in call.args
            ]
            calls.append(f"{call.node.name}({', '.join(map(repr, texts))})")
    return "\n".join(calls)


def extract() -> Catalog:
    template = Catalog()
    paths = [path for folder in SOURCES for path in sorted((ROOT / folder).rglob("*"))]
    for path in (path for path in paths if path.suffix in (".py", ".html")):
        source = path.read_text(encoding="utf-8")
        for context, sentence in sentences(
            source if path.suffix == ".py" else template_calls(source)
        ):
            place = (path.relative_to(ROOT).as_posix(), 0)
            template.add(sentence, locations=[place], context=context)
    return template


def load(code: str) -> Catalog:
    catalogue = _Catalogue(code, header_comment="# After a change, run scripts/translate.")
    catalogue.fuzzy = False
    if po_path(code).exists():
        with po_path(code).open("rb") as file:
            written = read_po(file, code, abort_invalid=True)
        for message in written:
            if message.id:
                catalogue[message.id] = message
        # The file's plural rule, not Babel's, which varies with its version.
        catalogue.mime_headers, catalogue.obsolete = written.mime_headers, written.obsolete
    return catalogue


def save(code: str, catalogue: Catalog) -> None:
    path = po_path(code)
    path.parent.mkdir(parents=True, exist_ok=True)
    for message in catalogue:
        # Babel takes `{fields}` and a stray % for Python's formats, which these are not.
        message.flags &= {"fuzzy"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def faults(catalogue: Catalog, template: Catalog) -> list[str]:
    """What keeps a catalogue from being a whole translation of the template."""
    wanted, held = _by_id(template), _by_id(catalogue)
    found = [(_fault(held.get(key)), message) for key, message in wanted.items()]
    found += [("obsolete", held[key]) for key in held if key not in wanted]
    found += [("obsolete", message) for message in catalogue.obsolete.values()]
    return [f"{fault}: {_forms(message.id)[0]}" for fault, message in found if fault]


def _by_id(catalogue: Catalog) -> dict[object, Message]:
    return {(message.context, _forms(message.id)): message for message in catalogue if message.id}


def _fault(message: Message | None) -> str:
    if message is None or not all(_forms(message.string)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    fields = {field for form in _forms(message.id) for field in _fields(form)}
    # A form for one may spell its number out.
    optional = {"{n}"} if message.pluralizable else set()
    first, *others = map(_fields, _forms(message.string))
    sound = fields - optional <= first <= fields and all(form == fields for form in others)
    return "" if sound else "fields differ"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _fields(text: str) -> set[str]:
    return set(re.findall(r"\{\w+\}", text))


def main() -> int:
    template, unfinished = extract(), False
    for code in TRANSLATED:
        name = po_path(code).relative_to(ROOT)
        try:
            catalogue = load(code)
        except (PoFileError, UnicodeDecodeError) as error:
            sys.exit(f"{name} cannot be read, and is left as it is: {error}")
        catalogue.update(template)
        catalogue.obsolete.clear()
        save(code, catalogue)
        todo = faults(catalogue, template)
        print(f"{name}: {len(catalogue)} sentences, {len(todo)} to do", *todo, sep="\n  ")
        unfinished |= bool(todo)
    return int(unfinished)


if __name__ == "__main__":
    sys.exit(main())
