"""Tables of NOP set up by hand. Cards are given by their English names."""

from collections import Counter

from msgspec.structs import replace

from nopcore.games.nop.cards import PROBLEM, fill
from nopcore.games.nop.moves import Dealt
from nopcore.games.nop.play import count_hidden
from nopcore.games.nop.view import Hand, Phase, Project
from tests.nopclient.tui.local_match import deal

LONG_NAMES = (
    "Maria Antonietta III",
    "Bartholomew the Bold",
    "山田太郎と愉快な仲間たち",
    "Zoë Çelik-Østergård",
    "Wolfeschlegelsteinha",
    "김철수 the Magnificent",
)


def scene(hand, *seats, scores=None, reserve=("Teaser", "Biopic"), **options):
    """Seat 0 is to play. Each seat is a list of Projects: `"Cat Advert: Camera, Flat Battery"`."""
    match = deal(len(seats), options=options)
    rules, taken = match.game.rules, Counter()

    def take(name):
        copies = [card for card, face in enumerate(rules.faces) if face.name == name]
        taken[name] += 1
        return copies[taken[name] - 1]

    def project(text):
        name, _, played = text.partition(": ")
        card = take(name)
        built = Project(card, rules.icons[card])
        for card in map(take, filter(None, played.split(", "))):
            if rules.icons[card] == PROBLEM:
                needs = built.needs.replace(PROBLEM, "")
                built = replace(built, needs=needs, problem=card, blocked=needs == built.needs)
            else:
                needs = fill(built.needs, rules.icons[card])
                built = replace(built, needs=needs, components=(*built.components, card))
        return built

    board = replace(
        match.public,
        phase=Phase.PLAY,
        first=0,
        turn=0,
        choosing=(),
        scores=scores or match.public.scores,
        projects=tuple(tuple(map(project, own)) for own in seats),
    )
    mine = Hand(tuple(map(take, hand)), tuple(map(take, reserve)))
    used = {
        c
        for name, n in taken.items()
        for c in [c for c, f in enumerate(rules.faces) if f.name == name][:n]
    }
    pile = [card for card in rules.production if card not in used]
    rivals = [Hand((pile.pop(), pile.pop(), pile.pop()), ()) for _ in seats[1:]]
    projects = tuple(card for card in rules.projects if card not in used)
    match.events = [Dealt(first=0)]
    match.state = count_hidden(
        replace(
            match.state, board=board, hands=(mine, *rivals), pile=tuple(pile), project_pile=projects
        )
    )
    return match


def crowded():
    """Six players with three Projects each, and a hand of twenty."""
    hand = [
        *("Lost Footage", "Camera", "Stunt Double", "Gaffer Tape", "Diva", "Strong Coffee"),
        *("Tripod", "Villain", "Car Chase", "Flash Mob", "Lunch Break", "Grandma", "Boom Mic"),
        *("Client Feedback", "Drone Shot", "Handy Cousin", "First Kiss", "Trained Cat"),
        *("Clapperboard", "Plot Twist"),
    ]
    return scene(
        hand,
        ["Music Video: Camera, Rainy Day", "Musical: Flat Battery, Diva", "Horror Short"],
        ["Space Opera: Smoke Machine", "Cat Advert: Sock Puppet", "Western: Noisy Neighbour"],
        ["Wedding Video: Tripod, Flash Mob", "Whodunnit: Sudden Downpour", "Unboxing"],
        ["Superhero Pilot", "Heist Movie: Lost Footage", "Interview: Grandma, Villain"],
        ["Nature Film", "Breaking News: Golden Hour", "Disaster Movie"],
        ["Reality Show: Eager Extra", "Workout Video: Client Feedback", "Life Hack"],
        scores=(5, 8, 3, 9, 0, 6),
    )
