"""Laying out a position by names, and reading it back. `table.py` shows how it is used."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sim.core.names import split_list
from sim.core.packing import word_of
from sim.core.records import zeros
from sim.core.uncompiled import record_at
from sim.l5r.content import ELEMENTS, load_content
from sim.l5r.kernel import entries
from sim.l5r.kernel.entries import Command, Verb
from sim.l5r.kernel.mind import Mind
from sim.l5r.kernel.opcodes import Mark
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import KEEP, N_RINGS, NONE, Zone
from sim.l5r.kits import PackedKit
from sim.l5r.setups import Deck, Setup

BLANK = Path(__file__).with_name("blank.toml")
FILLERS = 20
_ZONES = [word_of(zone) for zone in Zone]


@cache
def content_with(*files):
    return load_content([BLANK, *files])


def bits(mask):
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return found


@dataclass
class Side:
    """One player's part of a position. Lists are written "banzai*2, charge"."""

    play: str = ""
    """Characters at home, such as "doji-hotaru:2:honored:bowed+fine-katana": with 2 fate, and an
    attachment. "+fiery-madness:theirs" is one that the opponent has played."""
    hand: str = ""
    row: str = ""
    """The dynasty cards in the first provinces: faceup, or written "eager-scout:facedown"."""
    provinces: str = ""
    """The first provinces of the row: facedown, or with ":revealed" or ":broken"."""
    keep: str = "blank-province"
    stronghold: str = "blank-stronghold"
    role: str | None = None
    deck: str = ""
    """The top cards of both decks, from the top. `fillers` blank cards lie under them."""
    discard: str = ""
    fillers: int = FILLERS
    honor: int = 10
    fate: int = 10
    dial: int = 0
    claimed: str = ""


@cache
def _items(text):
    """Each item's id and its notes."""
    return [(item.split(":")[0].strip(), item.split(":")[1:]) for item in split_list(text)]


def _characters(side):
    """Each character with its attachments."""
    return [_items(item.replace("+", ",")) for item in split_list(side.play)]


def _deck(content, name, side, other):
    named = [i for text in (side.hand, side.row, side.deck, side.discard) for i, _ in _items(text)]
    for owner, theirs in ((side, False), (other, True)):
        pieces = [piece for group in _characters(owner) for piece in group]
        named += [id_ for id_, notes in pieces if ("theirs" in notes) == theirs]
    named += ["idle", *["blank-dynasty"] * (side.fillers + KEEP - len(_items(side.row)))]
    counts = Counter([*named, *["blank-conflict"] * side.fillers])
    row = [id_ for id_, _ in _items(side.provinces)] + ["blank-province"] * KEEP
    dynasty, conflict = (
        tuple(item for item in counts.items() if content.cards[item[0]].side == which)
        for which in ("dynasty", "conflict")
    )
    provinces = (_items(side.keep)[0][0], *row[:KEEP])
    return Deck(name, side.stronghold, side.role, provinces, dynasty, conflict)


def _field(record, name):
    def write(self, value):
        setattr(getattr(self, record), name, value)
        self.table.refresh()

    return property(lambda self: getattr(getattr(self, record), name), write)


class Card:
    """One copy, wherever it goes. Skills, fate and so on are for a card in play."""

    def __init__(self, table, number):
        self.table, self.number, self.id = table, number, table.ids[number]

    @property
    def zone(self):
        """deck, hand, discard, play, faceup, facedown; for provinces hidden, table or broken."""
        return _ZONES[self.table.game.zone[self.number]]

    @property
    def slot(self):
        assert self.zone == "play", f"{self.id} is not in play but in: {self.zone}"
        return self.table.game.place[self.number]

    @property
    def piece(self):
        return self.table.game.pieces[self.slot]

    def _is(self, mask):
        return bool(mask >> self.slot & 1)

    skills = property(lambda self: (self.piece.military, self.piece.political))
    glory = property(lambda self: self.piece.glory)
    fate = property(lambda self: self.piece.fate)
    bowed = property(lambda self: self._is(self.table.game.bowed))
    participating = property(lambda self: self._is(self.table.game.fighting))
    controller = property(lambda self: self.table.players[self.piece.seat])

    @property
    def status(self):
        game = self.table.game
        honored, dishonored = self._is(game.honored), self._is(game.dishonored)
        return "honored" if honored else "dishonored" if dishonored else "ordinary"

    @property
    def marks(self):
        return {word_of(mark) for mark in Mark if self._is(self.table.game.marked[mark])}

    @property
    def attachments(self):
        return self.table.names_of_slots(self.piece.attached)


class Player:
    """`player["id"]` is a card that it owns, and `player["id", 1]` the next copy as laid out."""

    def __init__(self, table, seat):
        self.table, self.seat, self.name = table, seat, "ab"[seat]
        self.record = table.game.players[seat]
        self.laid = []

    honor, fate, dial = (_field("record", name) for name in ("honor", "fate", "dial"))
    total = property(lambda self: self.record.total)
    bid = property(lambda self: self.record.bid)
    stronghold_bowed = property(lambda self: bool(self.record.stronghold_bowed))
    claimed = property(lambda self: [ELEMENTS[ring] for ring in bits(self.record.claimed)])
    broken = property(lambda self: bits(self.record.broken))
    hand = property(lambda self: self._zone(Zone.HAND))
    discard = property(lambda self: self._zone(Zone.DISCARD))
    dynasty_deck = property(lambda self: self._deck(2 * self.seat))
    conflict_deck = property(lambda self: self._deck(2 * self.seat + 1))

    def __getitem__(self, key):
        id_, copy = (key, 0) if isinstance(key, str) else key
        return Card(self.table, [n for n in self.laid if self.table.ids[n] == id_][copy])

    @property
    def characters(self):
        game = self.table.game
        return self.table.names_of_slots(game.characters & game.sides[self.seat])

    @property
    def row(self):
        """The dynasty cards in its four provinces."""
        cards = [Card(self.table, each.holds) for each in self.record.provinces[:KEEP]]
        return [card.id and card.id + ":facedown" * (card.zone == "facedown") for card in cards]

    def strength(self, place=0):
        """Of a province: 0 to 3 in the row, or 4 under the stronghold."""
        return self.table.command(Verb.STRENGTH, self.seat, place)

    def _zone(self, zone):
        packs = (2 * self.seat, 2 * self.seat + 1)
        piles, ids = self.table.game.piles, self.table.ids
        return sorted(ids[pack << 6 | n] for pack in packs for n in bits(piles[pack].zones[zone]))

    def _deck(self, pack):
        piles = self.table.game.piles[pack]
        return [self.table.ids[pack << 6 | n] for n in piles.deck[: piles.n_deck]][::-1]

    def take(self, id_):
        """A copy that has not been laid out yet."""
        start = 128 * self.seat
        card = self.table.ids.index(id_, start, start + 128)
        while card in self.laid:
            card = self.table.ids.index(id_, card + 1, start + 128)
        self.laid.append(card)
        return card


class Position:
    """A dealt game of a set-up, with views of its records."""

    player_type = Player

    def __init__(self, content, setup, seed=0, index=0):
        self.packed = PackedKit(content, setup)
        self.ids, self.games, self.minds = self.packed.ids, zeros(Game), zeros(Mind)
        self.kit, self.game = record_at(self.packed.records, 0), record_at(self.games, 0)
        self.command(Verb.DEAL, seed, index)
        self.players = self.a, self.b = [self.player_type(self, seat) for seat in range(2)]

    def command(self, verb, *arguments):
        commands = zeros(Command)
        commands[0] = (verb, *arguments, *[0] * (4 - len(arguments)))
        entries.step(self.packed.records, self.games, self.minds, commands)
        return int(commands[0]["result"])

    def refresh(self):
        self.command(Verb.REFRESH)

    def names_of_slots(self, mask):
        return sorted(self.ids[self.game.pieces[slot].card] for slot in bits(mask))

    @property
    def ring_fate(self):
        return {ELEMENTS[ring]: self.game.ring_fate[ring] for ring in range(N_RINGS)}


def setup_for(content, a, b):
    return Setup(_deck(content, "A", a, b), _deck(content, "B", b, a), "random", "random")


def lay_out(table, sides):
    """Replace the deal with the position that two sides describe."""
    game = table.game
    for player, side in zip(table.players, sides, strict=True):
        record = player.record
        record.honor, record.fate, record.dial = side.honor, side.fate, side.dial
        record.claimed = sum(1 << ELEMENTS.index(ring) for ring in split_list(side.claimed))
        _lay_provinces(table, player, side)
        for text, zone in ((side.hand, Zone.HAND), (side.discard, Zone.DISCARD)):
            for id_, _ in _items(text):
                table.command(Verb.MOVE, player.take(id_), zone)
        for card in [player.take(id_) for id_, _ in _items(side.deck)][::-1]:
            table.command(Verb.MOVE, card, Zone.DECK)
        idle = player.take("idle")
        entry = table.kit.cards[idle]
        entry.live_zones = table.kit.abilities[entry.first_ability].zones = 1 << Zone.NOWHERE
        table.command(Verb.MOVE, idle, Zone.NOWHERE)
    for player, side in zip(table.players, sides, strict=True):
        for character, *attachments in _characters(side):
            host = table.command(Verb.ENTER_PLAY, player.seat, player.take(character[0]))
            _annotate(game, host, character[1])
            for id_, notes in attachments:
                owner = table.players[player.seat ^ ("theirs" in notes)]
                card = owner.take(id_)
                table.command(Verb.ATTACH, owner.seat, card, host)
                _annotate(game, game.place[card], [note for note in notes if note != "theirs"])
    game.n_happened = table.kit.log.n_notes = 0


def _annotate(game, slot, notes):
    for note in notes:
        if note.isdigit():
            game.pieces[slot].fate = int(note)
            game.fated |= (int(note) > 0) << slot
        else:
            assert note in ("bowed", "honored", "dishonored"), note
            setattr(game, note, getattr(game, note) | 1 << slot)


def _lay_provinces(table, player, side):
    for id_ in filter(None, (side.stronghold, side.role)):
        player.take(id_)
    provinces = [*_items(side.provinces), *[("blank-province", [])] * KEEP][:KEEP]
    for place, (id_, notes) in [(KEEP, _items(side.keep)[0]), *enumerate(provinces)]:
        card = player.record.provinces[place].card = player.take(id_)
        table.game.place[card] = place
        for note in notes:
            table.command(Verb.MOVE, card, {"revealed": Zone.TABLE, "broken": Zone.BROKEN}[note])
            player.record.broken |= (note == "broken") << place
    row = [*_items(side.row), *[("blank-dynasty", ["facedown"])] * KEEP][:KEEP]
    for place, (id_, notes) in enumerate(row):
        assert notes in ([], ["facedown"]), notes
        table.command(Verb.MOVE, player.take(id_), Zone.FACEDOWN if notes else Zone.FACEUP, place)
    assert player.record.provinces[KEEP].holds == NONE
