"""Where NOP's cards lie, and which of them a seat may not see: written from the rules alone."""

from msgspec.structs import replace

from nopcore.games.nop.moves import ChooseProject, Pass
from nopcore.games.nop.view import Hand, Phase


def check_cards(game, state):
    board = state.board
    cards = [*state.pile, *state.project_pile, *board.discards, *board.claimed]
    for hand in state.hands:
        cards += [*hand.cards, *hand.reserve, hand.chosen]
    for projects in board.projects:
        for project in projects:
            cards += [project.card, *project.components, project.problem]
    assert sorted(card for card in cards if card is not None) == list(range(len(game.faces)))
    assert board.hand_sizes == tuple(len(hand.cards) for hand in state.hands)
    assert board.reserve_sizes == tuple(len(hand.reserve) for hand in state.hands)
    assert (board.pile_size, board.project_pile_size) == (len(state.pile), len(state.project_pile))


def _hidden(state, viewer):
    """Production cards and Projects apart (7)."""
    others = [hand for seat, hand in enumerate(state.hands) if seat != viewer]
    production = [*state.pile, *(card for hand in others for card in hand.cards)]
    projects = [card for hand in others for card in (*hand.reserve, hand.chosen)]
    return production, [*state.project_pile, *(card for card in projects if card is not None)]


def twin(game, state, viewer, rng, step=None):
    """A state that looks the same to `viewer`, and a move with the same outcome for them."""
    mover, move, after = step or (None, None, state)
    still_hidden = {card for zone in _hidden(after, viewer) for card in zone}
    secret_choice = after.board.phase is Phase.SETUP and mover != viewer
    if move is not None and not isinstance(move, Pass) and not secret_choice:
        # A card that was played has been seen, even if a shuffle hides it again at once.
        still_hidden.discard(move.card)
    swap = {}
    for zone in _hidden(state, viewer):
        cards = [card for card in zone if card in still_hidden]
        swap |= zip(cards, rng.sample(cards, len(cards)), strict=True)

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hands = tuple(
        Hand(swapped(hand.cards), swapped(hand.reserve), swap.get(hand.chosen, hand.chosen))
        for hand in state.hands
    )
    hands = tuple(
        hand
        if seat == viewer
        else replace(hand, cards=_mixed(hand.cards, rng), reserve=_mixed(hand.reserve, rng))
        for seat, hand in enumerate(hands)
    )
    if step and secret_choice:
        move = ChooseProject(rng.choice(hands[mover].reserve))
    piles = {"pile": swapped(state.pile), "project_pile": swapped(state.project_pile)}
    return replace(state, hands=hands, **piles), move


def _mixed(cards, rng):
    return tuple(rng.sample(cards, len(cards)))
