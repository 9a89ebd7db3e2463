import json

import pytest

from nopclient.address import Address
from nopclient.storage.profile import Profile
from nopcore.errors import NopError


def test_each_name_has_a_key_of_its_own_that_lasts(home):
    anna = home.secret_key("Anna")
    assert Profile().secret_key("ANNA") == anna != home.secret_key("../Bo")
    assert home.names() == ["../Bo", "Anna"]


def test_a_damaged_key_or_pin_is_named_and_never_replaced(home):
    home.secret_key("Anna")
    home.pin(Address("attic"), bytes(32))
    for path in home.path.glob("*/*.json"):
        path.write_text("{")
    with pytest.raises(NopError, match=r"key file .* is damaged"):
        home.secret_key("Anna")
    with pytest.raises(NopError, match="is damaged"):
        home.pinned(Address("attic"))
    assert [path.read_text() for path in home.path.glob("*/*.json")] == ["{", "{"]


def test_a_folder_that_cannot_be_written_says_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(NopError, match="NOP_HOME"):
        Profile(tmp_path / "file" / "home").secret_key("Anna")


def test_settings_are_remembered_and_keep_what_others_wrote(home):
    home.settings.change(name="Zoë")
    other = Profile().settings
    home.settings.path.write_text(json.dumps({"name": "Zoë", "bell": False, "from-later": 1}))
    other.change(theme="light")
    assert json.loads(other.path.read_bytes()) == {
        "name": "Zoë",
        "bell": False,
        "from-later": 1,
        "theme": "light",
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_that_an_editor_saved_again_are_read(home, encoding):
    home.path.mkdir()
    (home.path / "settings.json").write_text('{"name": "Zoë"}\r\n', encoding)
    assert (home.settings.current.name, home.settings.problem) == ("Zoë", None)


@pytest.mark.parametrize("text", ["{", "[]", '{"theme": "pink"}', '{"bell": 3}'])
def test_damaged_settings_are_named_and_never_overwritten(home, text):
    home.path.mkdir()
    (path := home.path / "settings.json").write_text(text)
    home.settings.change(name="Anna")
    assert str(path) in str(home.settings.problem)
    assert (path.read_text(), home.settings.current.name) == (text, "Anna")


@pytest.mark.parametrize(
    ("text", "name", "language"),
    [("", "", ""), ('{"name": "\\u001bZo\\u00eb\\ud800\\n", "language": " IT "}', "Zoë", "it")],
)
def test_settings_edited_by_hand_are_understood_and_can_be_saved(home, text, name, language):
    home.path.mkdir()
    (home.path / "settings.json").write_text(text)
    home.settings.change(bell=False)
    settings = Profile().settings
    assert (settings.current.name, settings.current.language) == (name, language)
    assert (settings.problem, settings.current.bell) == (None, False)
