import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nopcore.errors import NopError
from nopcore.text import clean, clean_all, fold


@pytest.mark.parametrize("name", ["Zoë", "李雷", "Ελένη", "نور", "[b]x[/]", "O'Neil 🎬"])
def test_names_in_any_script_stay_as_they_are(name):
    assert clean(name) == name


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.text("e\u0301\u200d\u202e\u2028\x1b\x1c\x85\x9b\xa0 \n"))
def test_clean_text_has_no_controls_and_cleaning_it_again_changes_nothing(text):
    cleaned = clean(text)
    assert not {unicodedata.category(c) for c in cleaned} & {"Cc", "Cf", "Cs", "Zl", "Zp"}
    assert clean(cleaned) == cleaned


def test_text_is_cleaned_at_any_depth():
    assert clean_all({"a\x1b": [1, "b\n", {2: "\ud800c"}]}) == {"a": [1, "b", {2: "c"}]}


def test_names_that_differ_only_in_case_or_form_are_the_same():
    assert fold("ZOE\u0308") == fold("zoë") != fold("zoe")


def test_a_value_in_an_error_is_never_taken_for_a_field():
    error = NopError("{name} took {card}.", name="{card}", card=3, code="taken")
    assert (str(error), error.code) == ("{card} took 3.", "taken")
