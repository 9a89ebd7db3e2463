"""Where everything goes. Seats are drawn as cards while there is room, and else as lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from textual.geometry import Region, Size

from nopclient.connection.view import MatchView
from nopclient.tui.drawing.digits import DIGIT_ROWS
from nopclient.tui.games.nop.faces import NARROWEST_PROJECT

SMALL, LARGE = 6, 9
"""The rows of a seat drawn as cards: its name, and Projects of five rows or of eight."""
NARROWEST_SEAT = 26
WIDEST_PROJECT = 36
LEAST = Size(78, 18)
WIDEST = 200
HAND_ROWS = 8
LOG_ROWS = 4
PILE_ROWS = 5


@dataclass(frozen=True)
class Place:
    """The region of one seat, and whether its Projects are drawn as cards or as lines."""

    seat: int
    region: Region
    as_cards: bool
    plate_rows: int = 1


@dataclass(frozen=True)
class NopLayout:
    """Where each part of NOP's table lies.

    `middle` is the free ground between the rivals and the player, which may have no rows.
    """

    header: Region
    board: Region
    places: list[Place]
    middle: Region
    log: Region
    prompt: Region
    hand: Region

    @property
    def picker(self) -> Region:
        """Where the reserve is laid out: over the player's own place, and the log if need be."""
        own = self.places[-1].region
        width = own.width if own.width >= 3 * NARROWEST_SEAT else self.header.width
        return Region(own.x, own.bottom - max(own.height, SMALL), width, max(own.height, SMALL))

    @property
    def log_beside_picker(self) -> Region:
        """What the reserve leaves of the log, so that its latest lines are not those covered."""
        above = self.picker.y - self.log.y
        cut = self.picker.overlaps(self.log) and above > 0
        return self.log._replace(height=above) if cut else self.log


def lay_out(view: MatchView, width: int, height: int, with_hand: bool) -> NopLayout:
    me, count = view.own_seat, len(view.seats)
    tall = height >= 34
    whole = Region(max(width - WIDEST, 0) // 2, 0, min(width, WIDEST), height)
    header, rest = whole.split_horizontal(1)
    # One row short of cards for the rivals, the hand does without its raised card.
    hand_rows = 11 if tall else HAND_ROWS - (rest.height - HAND_ROWS - 2 == 2 * SMALL - 1)
    rest, hand = rest.split_horizontal(rest.height - hand_rows * with_hand)
    board, prompt = rest.split_horizontal(rest.height - 2 - tall)
    prompt = prompt.shrink((tall, 1, 0, 1))
    rivals = [*range(count)] if me is None else [(me + n) % count for n in range(1, count)]
    projects = [max(len(own), 1) for own in view.public.projects]
    extra = 1 if view.open_hands else 0

    everything, log = board, None
    if width >= 110 or (count == 2 and board.height >= 2 * (SMALL + extra)):
        board, log = board.split_vertical(board.width - max(28, whole.width * 3 // 10))
    if me is None:
        foot = 0 if log else LOG_ROWS
    elif board.height >= LARGE + SMALL * -(-len(rivals) // 3) + 1:
        foot = LARGE
    else:
        foot = min(SMALL, board.height - len(rivals))
    top, bottom = board.split_horizontal(board.height - foot)
    places = _as_cards(top, rivals, projects, extra) or _as_lines(top, rivals, projects, extra)
    # Spare rows go to the plates: one for whole names, and another for large scores.
    tiers = len({place.region.y for place in places}) + (me is not None)
    spare = (top.bottom - places[-1].region.bottom) // tiers
    more = min(spare, DIGIT_ROWS - 1) if places[0].as_cards and (log or me is not None) else 0
    places = [_taller(place, top, more) for place in places]
    top, bottom = board.split_horizontal(board.height - foot - more * (me is not None))
    used = max(place.region.bottom for place in places)
    middle = Region(top.x, used, top.width, max(top.bottom - used, 0))
    if log is None and me is None:
        log, middle = middle.union(bottom), middle._replace(height=0)
    elif log is None:
        bottom, log = bottom.split_vertical(bottom.width - max(28, bottom.width // 3))
    if me is not None:
        fits = foot >= SMALL and bottom.width // projects[me] >= NARROWEST_PROJECT
        places.append(Place(me, bottom, fits, 1 + more))
    return NopLayout(header, everything, places, middle, log, prompt, hand.shrink((0, 1, 0, 1)))


def beside_cards(view: MatchView, place: Place) -> Region:
    """What a seat's Projects leave free of its place."""
    taken = max(len(view.public.projects[place.seat]), 1) * WIDEST_PROJECT
    return place.region.shrink(
        (place.plate_rows, 0, 0, taken + 1 if place.as_cards else place.region.width)
    )


def _taller(place: Place, room: Region, rows: int) -> Place:
    """With more rows for its plate, and moved down by those of the seats above it."""
    x, y, width, height = place.region
    above = (y - room.y) // height
    return replace(
        place, region=Region(x, y + above * rows, width, height + rows), plate_rows=1 + rows
    )


def _as_cards(
    room: Region, seats: Sequence[int], projects: Sequence[int], extra: int
) -> list[Place]:
    """Each row of seats shares its width by their numbers of Projects."""
    fewest = 2 if len(seats) > 1 and room.height >= 2 * (LARGE + extra) + PILE_ROWS else 1
    for height, rows in product((LARGE + extra, SMALL + extra), range(fewest, len(seats) + 1)):
        if rows * height > room.height:
            continue
        each = -(-len(seats) // rows)
        places = []
        for row, first in enumerate(range(0, len(seats), each)):
            together = seats[first : first + each]
            least = [max(NARROWEST_SEAT, NARROWEST_PROJECT * projects[s]) for s in together]
            spare, x = room.width - sum(least), room.x
            if spare < 0:
                break
            shares = sum(projects[seat] for seat in together)
            for seat, width in zip(together, least, strict=True):
                width += spare * projects[seat] // shares
                used = min(width, WIDEST_PROJECT * projects[seat])
                margin = (width - used) // 2 if room.width >= 3 * NARROWEST_SEAT else 0
                region = Region(x + margin, room.y + row * height, used, height)
                places.append(Place(seat, region, as_cards=True))
                x += width
        else:
            return places
    return []


def _as_lines(
    room: Region, seats: Sequence[int], projects: Sequence[int], extra: int
) -> list[Place]:
    """Spare rows go to the seats whose lines are the most crowded."""
    rows = dict.fromkeys(seats, 1)
    for _row in range(room.height - len(seats) * (1 + extra)):
        seat = max(seats, key=lambda seat: projects[seat] / rows[seat])
        if projects[seat] > rows[seat]:
            rows[seat] += 1
    places, y = [], room.y
    for seat in seats:
        places.append(Place(seat, Region(room.x, y, room.width, rows[seat] + extra), False))
        y += rows[seat] + extra
    return places
