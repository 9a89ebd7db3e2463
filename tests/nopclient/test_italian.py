"""The catalogue is whole, and the real commands speak the language that was asked for."""

import re
import subprocess
from contextlib import ExitStack
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo, write_mo

from nopclient.i18n import locale_language, ngettext, set_language
from nopclient.plain.reports import table_survey
from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.options import TABLE_OPTIONS, settle
from nopcore.protocol.replies import SeatInfo, TableInfo
from scripts.catalogue import TRANSLATED, extract, faults, load, po_path, sentences
from tests.nopclient.plain.typist import QUESTION, Typist
from tests.processes import PATIENCE, command, wait_for

ITALIAN = "it_IT.UTF-8"


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_sentence_is_translated_and_no_other(code):
    assert faults(load(code), extract()) == [], "run scripts/translate"


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_compiled_catalogue_is_not_stale(code):
    def read(data):
        compiled = read_mo(BytesIO(data))
        return compiled.plural_forms, {(m.context, str(m.id)): m.string for m in compiled if m.id}

    write_mo(fresh := BytesIO(), load(code))
    kept = po_path(code).with_suffix(".mo").read_bytes()
    assert read(kept) == read(fresh.getvalue()), "run scripts/translate"


def test_each_kind_of_fault_in_a_catalogue_is_named():
    template, catalogue = Catalog(), Catalog("it")
    for sentence in ("New", "Empty", "Guessed", "Hi {name}", ("{n} cat", "{n} cats"), "Good"):
        template.add(sentence)
    catalogue.add("Empty", "")
    catalogue.add("Guessed", "Forse", flags=["fuzzy"])
    catalogue.add("Hi {name}", "Ciao {nome}")
    catalogue.add(("{n} cat", "{n} cats"), ("un gatto", "dei gatti"))
    catalogue.add("Good", "Bene")
    catalogue.add("Gone", "Via")
    assert faults(catalogue, template) == [
        "missing: New",
        "missing: Empty",
        "fuzzy: Guessed",
        "fields differ: Hi {name}",
        "fields differ: {n} cat",
        "obsolete: Gone",
    ]


def test_sentences_are_found_in_f_strings_and_in_other_calls():
    source = """f"{_('a')}"; _(x); ngettext("b", "c", 2, name=N_("d" "e")); pgettext("f", "g")"""
    assert list(sentences(source)) == [(None, "a"), (None, ("b", "c")), (None, "de"), ("f", "g")]


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_card_has_an_italian_name(game):
    faces = GAMES[game](builtin_deck(game), {}, 2).faces
    assert [face.name for face in faces if face.name and not face.name_it] == []


def test_numbers_take_the_right_plural():
    set_language("it")
    said = [ngettext("{n} point", "{n} points", n) for n in (0, 1, 2)]
    assert said == ["0 punti", "1 punto", "2 punti"]


def test_plain_mode_words_the_values_of_options():
    set_language("it")
    options = settle(TABLE_OPTIONS, {"level": "hard", "pace": "0.5", "hints": "off"})
    table = TableInfo("Venerdì", "nop", options, 2, (SeatInfo("Ada"),), 0, "waiting", True, 0, "")
    assert table_survey(table)[1:] == [
        "Livello dei bot: difficile.",
        "Pausa dei bot: 0,5 s.",
        "Consigli: no.",
    ]


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": ITALIAN}, "it"),
        ({"LANG": "it_CH"}, "it"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": ITALIAN, "LC_MESSAGES": "en_GB.UTF-8"}, "en"),
        ({"LC_MESSAGES": "en_GB.UTF-8", "LC_ALL": ITALIAN}, "it"),
        ({"LANG": ITALIAN, "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:it:en"}, "it"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, environment, language):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == language


def refusal(*args):
    done = subprocess.run(
        [command("nopclient"), *map(str, args)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert done.returncode != 0
    return done.stderr


def test_the_flag_overrides_the_setting_which_overrides_the_locale(monkeypatch, home):
    wrong = ("connect", "127.0.0.1:0")
    monkeypatch.setenv("LANG", ITALIAN)
    assert "La porta è un numero" in refusal(*wrong)
    assert "A port is a number" in refusal(*wrong, "--lang", "en")
    home.settings.change(language="en")
    assert "A port is a number" in refusal(*wrong)
    assert "La porta è un numero" in refusal("--lang", "it", *wrong)


def test_a_refusal_by_the_server_comes_in_italian(server):
    said = refusal(
        "connect", server.address, "--name", "Ada", "--code", "K7QM2X", "--plain", "--lang", "it"
    )
    assert said == "Nessun tavolo ha questo codice. Richiedilo a chi l'ha creato.\n"


def test_the_systems_reason_for_an_error_comes_in_italian_too(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NOP_HOME", str(tmp_path / "file" / "home"))
    said = refusal("solo", "--name", "Ada", "--plain", "--lang", "it")
    assert re.search(": (non è una cartella|il file esiste già). Indica in NOP_HOME", said)


def test_two_players_at_one_table_each_read_their_own_language(server):
    table = ("connect", server.address, "--table", "T", "--seats", 2, "--option", "target=3")
    with ExitStack() as stack:
        ada = Typist(*table, "--name", "Ada", "--lang", "it")
        stack.callback(ada.kill)
        ada.expect("Manca 1 giocatore")
        bob = Typist(*table, "--name", "Bob")
        stack.callback(bob.kill)
        playing = {ada, bob}

        def answer_all():
            for typist in list(playing):
                if found := typist.sees(rf"{QUESTION}|(Mazzo regolare|Fair deal)"):
                    playing.discard(typist) if found[1] else typist.type(1)
            return not playing

        wait_for(answer_all, "the end of the match")
    assert "Bob ha iniziato " in ada.output and "La partita è finita" in ada.output
    assert "Ada started " in bob.output and "The match is over" in bob.output
    assert "Project" not in ada.output and "Progetto" not in bob.output


@pytest.mark.parametrize(
    ("english", "italian"),
    [
        (r"\b[Cc]laim", "riscatt"),
        (r"\b[Ii]nspect\b", "esamin"),
        (r"^has left$", "ha lasciato"),
        (
            r"WINS? THE MATCH|won the match|wins?!$|A WRAP|win is shared|winner is",
            "vittoria finale",
        ),
    ],
)
def test_a_term_has_the_printed_games_word_in_every_sentence(english, italian):
    pairs = [(m.id[0], m.string[0]) if m.pluralizable else (m.id, m.string) for m in load("it")]
    found = [translated for sentence, translated in pairs if re.search(english, sentence)]
    assert found and [one for one in found if italian not in one.lower()] == []
