"""Where Vaticano's cards lie, and which a seat may not see: written from the rules alone."""

from collections import defaultdict

from msgspec.structs import replace

from nopcore.games.vaticano.moves import Arm, Attack, Exchange
from nopcore.games.vaticano.view import Hand, Task


def check_cards(game, state):
    for seat, side in zip(game.order(state.board), ("guards", "shadows"), strict=True):
        hand, team = state.hands[seat], state.board.teams[seat]
        held = [card for card in (*hand.cards, *hand.armed) if card is not None]
        ours = [card for card, face in enumerate(game.faces) if face.side == side]
        weapons = [card for card in ours if game.faces[card].type == "weapon"]
        assert sorted([*held, *state.piles[seat]]) == weapons
        assert len(held) == sum(not fighter.fallen for fighter in team)
        assert len({fighter.card for fighter in team} & set(ours) - set(weapons)) == 5


def twin(game, state, viewer, rng, step=None):
    """A state that looks the same to `viewer`, and a move with the same outcome for them."""
    mover, move, after = step or (None, None, state)
    # How many cards a side exchanged is told once both have armed (14).
    secret_count = Task.ATTACK not in (*state.board.tasks, *after.board.tasks)
    hands, piles = [], []
    for seat, hand in enumerate(state.hands):
        swap = _swap(game, state, seat, viewer, mover, move, rng)
        exchanged = hand.exchanged
        if seat != viewer and secret_count:
            exchanged = rng.randrange(6)
        cards = tuple(swap[card] for card in hand.cards)
        hands.append(Hand(cards, tuple(swap.get(card) for card in hand.armed), exchanged))
        piles.append(tuple(swap[card] for card in state.piles[seat]))
    if mover != viewer and isinstance(move, Arm):
        move = Arm(tuple(rng.sample(hands[mover].cards, len(move.cards))))
    if mover != viewer and isinstance(move, Exchange):
        move = Exchange(tuple(card for card in hands[mover].cards if rng.random() < 0.5))
    return replace(state, hands=tuple(hands), piles=tuple(piles)), move


def _swap(game, state, seat, viewer, mover, move, rng):
    """A shuffle of one side's weapon cards that `viewer` cannot notice."""
    hand, pile = state.hands[seat], state.piles[seat]
    held = [card for card in (*hand.cards, *hand.armed) if card is not None]
    if seat == viewer:
        drawn = len(move.cards) if mover == seat and isinstance(move, Exchange) else 0
        groups = [pile[drawn:], *([card] for card in (*held, *pile[:drawn]))]
        return _within(groups, rng)
    face_up = [place for place, f in enumerate(state.board.teams[seat]) if f.shown is not None]
    if isinstance(move, Attack):
        face_up.append(move.attacker if mover == seat else move.target)
    seen = {hand.armed[place] for place in face_up}
    unseen = [card for card in (*held, *pile) if card not in seen]
    mixed = _within([unseen, *([card] for card in seen)], rng)
    # Nobody can tell one copy of a card from another, face up or not.
    copies = defaultdict(list)
    for card in mixed:
        copies[game.faces[card]].append(card)
    alike = _within(copies.values(), rng)
    return {card: alike[other] for card, other in mixed.items()}


def _within(groups, rng):
    return {
        card: other
        for group in groups
        for card, other in zip(group, rng.sample(group, len(group)), strict=True)
    }
