import pytest

from nopclient.storage.guest import MOST_DEALS, GuestProfile, discreetly
from nopcore.errors import NopError
from tests.nopcore.records import honest_record


def test_a_guest_has_one_key_whatever_the_name_and_their_folder_stays_small(tmp_path):
    home, terms = GuestProfile(tmp_path), honest_record("nop").transcript.terms
    assert home.secret_key("Anna") == home.secret_key("Annie")
    for number in range(MOST_DEALS + 5):
        home.keep_terms(str(number), terms)
    assert home.kept_terms(str(number)) is not None
    assert len(list(tmp_path.rglob("*.json"))) == MOST_DEALS + 1


@pytest.mark.parametrize(
    "error", [NopError("See {path}.", path="/srv"), KeyError("/srv"), SystemExit("/srv")]
)
def test_a_guest_is_shown_no_path_and_no_traceback(error):
    with pytest.raises(NopError) as caught, discreetly():
        raise error
    assert "/srv" not in str(caught.value)
