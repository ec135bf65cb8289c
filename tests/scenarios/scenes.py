"""Short ways to the positions that the tests of the world's rules share."""

from sim.core.names import split_list
from sim.mage_knight.scenarios.kernel.hexes import slot_beyond
from tests.scenarios.table import Hero, Table

# The hexes of the tile north of the portal. FAR is the centre of the other opening tile.
HERE, FAR = (1, -3), (3, -2)
NE, E, SE, SW, W, NW = (2, -4), (2, -3), (1, -2), (0, -2), (0, -3), (1, -4)


def hero(at=HERE, hand="march,rage", **has):
    """With two cards, a turn's end always stops at a question."""
    return Hero(hand, at, **has)


def solo(hexes=None, table=None, **has):
    """A table and its one player. `hexes` may be just the words for HERE."""
    hexes = {HERE: hexes} if isinstance(hexes, str) else hexes
    laid = Table(hero(**has), hexes=hexes, **table or {})
    return laid, laid.players[0]


def rivals(first=None, second=None, **table):
    laid = Table(first or hero(), second or hero(FAR), **table)
    return laid, *laid.players


def team(first=None, second=None, **table):
    return rivals(first, second, scenario="full-cooperation", **table)


def step(place):
    return "step {},{}".format(*place)


def challenge(*places):
    return " ".join(["challenge", *("{},{}".format(*place) for place in places)])


def stack(table, pile, names):
    """Put named tokens on top of their pile."""
    tokens = table.game.tokens[table.numbering.piles[pile]].pile
    table.remove([tokens], split_list(names), "enemies")
    table.write(tokens, [*split_list(names), *table.read(tokens, "enemies")], "enemies")


def frontier(table):
    """Each empty slot that can be explored, with the hexes that face it."""
    slots = {}
    for hex_ in table.game.hexes[: table.game.n_hexes]:
        for side in range(6):
            if hex_.frontier >> side & 1:
                slot = slot_beyond(hex_, side, 0), slot_beyond(hex_, side, 1)
                slots.setdefault(slot, []).append((hex_.q, hex_.r))
    return {slot: sorted(hexes) for slot, hexes in slots.items()}


def discards(table, pile):
    return table.read(table.game.tokens[table.numbering.piles[pile]].discard, "enemies")


def gains(table, player):
    """The types of the cards that a player has gained."""
    cards = (table.id_of("cards", n) for seat, n, _ in table.logged("gains") if seat == player.seat)
    return sorted(table.content.cards[id_].type for id_ in cards)


def next_round(table):
    """Pass and call, up to the first pick of a tactic."""
    for player in table.players:
        player.hero.deck.n = 0
    while table.asking not in ("tactic", None):
        table.choose(int(table.asking == "call-round"))


def turn_order(table):
    """Who has had a turn, called or skipped, in order."""
    events = table.logged("turn", "dummy-turn", "calls", "skips")
    return "".join("abcdD"[seat] for seat, _, _ in events)
