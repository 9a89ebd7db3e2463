"""The form for a new table."""

from msgspec.structs import replace

from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.setup import SetupModel
from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.options import LEVELS, TABLE_OPTIONS, settle
from nopcore.protocol.replies import DeckOffer
from nopcore.protocol.requests import Create


def field(setup, name):
    return next(field for field in setup.fields() if field.id == name)


def test_every_value_that_the_form_offers_is_one_that_a_server_takes():
    setup = SetupModel([DeckOffer("nop", "built-in", 6), DeckOffer("nop", "small", 2)])
    field(setup, "seats").set(6)
    field(setup, "bots").set(5)
    for game in GAMES.values():
        assert field(setup, "game").value == game.name
        known = (*game.options, *TABLE_OPTIONS)
        for name in {option.name for option in known} & {each.id for each in setup.fields()}:
            for value in field(setup, name).choices:
                field(setup, name).set(value)
                request = setup.request()
                values = settle(known, request.options)
                assert values[name] == value
                assert request.bots < request.seats <= (2 if values["deck"] == "small" else 6)
        field(setup, "game").step(1)


def test_a_typed_number_may_lie_between_the_steps():
    setup = SetupModel([])
    clock = field(setup, "clock")
    clock.set(clock.parse("25"))
    assert (field(setup, "clock").shown, setup.request().options) == ("25 s", {"clock": "25"})


def test_a_server_is_offered_only_the_levels_that_it_has(room):
    state = room.enter("Anna").state
    assert tuple(field(LobbyModel(state).setup, "level").choices) == LEVELS
    state.session.welcome = replace(state.session.welcome, features=())
    offered = field(LobbyModel(state).setup, "level").choices
    assert list(offered) == ["random", "easy", "normal", "hard"]


def test_a_deck_that_a_restart_brought_is_offered_and_its_table_explains_its_rules(room):
    anna, deck = room.enter("Anna"), replace(builtin_deck("vaticano"), name="ours")
    room.world.decks = [deck]
    anna.do(room.world.restart)
    setup = LobbyModel(anna.state).setup
    field(setup, "game").set("vaticano")
    field(setup, "deck").set("ours")
    anna.send(Create("", setup.request()))
    assert anna.state.rules("vaticano").deck == deck
    assert anna.state.rules("nop").deck == builtin_deck("nop")
