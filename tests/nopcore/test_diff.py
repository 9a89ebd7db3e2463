from hypothesis import given, settings
from hypothesis import strategies as st

from nopcore.games.interface import Packed
from nopcore.protocol.codec import pack, unpack
from nopcore.protocol.diff import diff, patched


class Pair(Packed, frozen=True):
    left: object
    right: object


class Single(Packed, frozen=True):
    only: object


VALUES = st.recursive(
    st.sampled_from([None, 0, 1, 2, "", "OS"]),
    lambda inner: (
        st.lists(inner, max_size=4).map(tuple)
        | st.builds(Pair, inner, inner)
        | st.builds(Single, inner)
    ),
    max_leaves=8,
)
VIEWS = st.builds(Pair, VALUES, VALUES)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(VIEWS, VIEWS)
def test_a_patch_that_crossed_the_wire_turns_any_view_into_any_other(old, new):
    held = unpack(pack(old))
    assert patched(held, unpack(pack(diff(old, new)))) == unpack(pack(new))
    assert held == unpack(pack(old))


def test_equal_views_have_an_empty_patch():
    assert diff(Pair((1, 2), Single(3)), Pair(tuple(range(1, 3)), Single(3))) == {}


def test_a_patch_holds_only_what_changed():
    old, new = Pair((1, Pair(2, 3)), (4,)), Pair((1, Pair(2, 9)), (4, 5, 6))
    assert diff(old, new) == {0: {1: {1: 9}}, 1: {1: 5, 2: 6}}


def test_what_shrank_was_empty_or_changed_its_kind_is_replaced_whole():
    old, new = ((1, 2), (), Single(1), None), ((1,), (3,), Pair(1, 2), (4,))
    assert diff(old, new) == dict(enumerate(new))
