"""Short ways to the positions that the tests of the world's rules share."""

from sim.core.names import split_list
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
