import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nopcore.errors import NopError
from nopcore.text import JOINERS, clean, clean_all, fold, without_joiners
from tests.nopcore.first_release import clean_as_released


@pytest.mark.parametrize("name", ["Zoë", "李雷", "Ελένη", "نور", "[b]x[/]", "O'Neil 🎬"])
def test_names_in_any_script_stay_as_they_are(name):
    assert clean(name) == name


JOINED = [
    "👨\u200d👩\u200d👧",
    "🏳\ufe0f\u200d🌈",
    "👩🏽\u200d🚀",
    "می\u200cخواهم",
    "ශ්\u200dරී",
    "क्\u200cष",
    "র\u200d্যাব",
]
TRICKY = [*"ex\u0301\u0316\u0344\u0f73\u202e\u2028\x1b\x1c\x85\x9b\xa0 \n\ufe0f👩🏽یخक्\u1100\u1161"]
TEXTS = st.text() | st.lists(st.sampled_from([*TRICKY, *JOINERS * 3, "\u0344" * 5, *JOINED])).map(
    "".join
)


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(TEXTS)
@example("x" + "\u0344" * 8)
def test_clean_text_has_no_controls_and_cleaning_it_again_changes_nothing(text):
    cleaned = clean(text)
    categories = {unicodedata.category(c) for c in cleaned if c not in JOINERS}
    assert not categories & {"Cc", "Cf", "Cs", "Zl", "Zp"}
    assert clean(cleaned) == cleaned


@settings(max_examples=600)
@given(TEXTS)
def test_without_joiners_is_where_the_first_releases_cleaning_comes_to_rest(text):
    released = text
    while released != (released := clean_as_released(released)):
        pass
    assert without_joiners(text) == released == clean(released)
    assert fold(released) == unicodedata.normalize("NFKC", released).casefold()


@pytest.mark.parametrize("text", JOINED)
def test_a_joiner_stays_where_it_joins_something(text):
    assert clean(f"{text}\n") == text


@pytest.mark.parametrize("joiner", JOINERS)
@pytest.mark.parametrize("text", ["_", "An_na", "👩_", "_👩", "👩_ 👩", "👩_x", "ی_", "ا_ب", "क्_ "])
def test_a_joiner_that_joins_nothing_is_dropped(text, joiner):
    assert clean(text.replace("_", joiner)) == clean(text.replace("_", ""))


def test_of_a_run_of_joiners_at_most_one_stays():
    assert clean("👩" + "\u200d" * 1000 + "🚀").count("\u200d") <= 1


def test_text_is_cleaned_at_any_depth():
    assert clean_all({"a\x1b": [1, "b\n", {2: "\ud800c"}]}) == {"a": [1, "b", {2: "c"}]}


def test_names_that_differ_only_in_case_or_form_are_the_same():
    assert fold("ZOE\u0308") == fold("zoë") != fold("zoe")


def test_a_value_in_an_error_is_never_taken_for_a_field():
    error = NopError("{name} took {card}.", name="{card}", card=3, code="taken")
    assert (str(error), error.code) == ("{card} took 3.", "taken")
