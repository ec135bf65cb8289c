"""Laying out a position by names, and reading it back. `table.py` plays it."""

from functools import cache
from pathlib import Path

import numpy as np

from sim.aeons_end.assembling import NUMERALS
from sim.aeons_end.content import load_content
from sim.aeons_end.kernel import entries, terms
from sim.aeons_end.kernel.entries import Command, Verb
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import FACE, KIND, MAX_OWNED, Ending
from sim.aeons_end.kits import PackedKit
from sim.aeons_end.setups import read_setup
from sim.aeons_end.telling import Teller
from sim.core.names import slug, split_list
from sim.core.outcomes import private_copy
from sim.core.packing import word_of
from sim.core.records import zeros

BLANK = Path(__file__).with_name("blank.toml")
SHARED_TURNS = ["wild", "1/2", "3/4", "nemesis"]


@cache
def _content(files, changes):
    return load_content([BLANK, *files], changes)


@cache
def _kit(content, setup):
    return PackedKit(content, setup, content.cards, [*content.basics, "blank"])


def _field(name):
    def get(self):
        return int(self.record[name])

    def set_(self, value):
        self.record[name] = value

    return property(get, set_)


def _row(name, label, number, top_first=True):
    """A property for one of the game's rows of cards, with the table's methods for naming them."""
    order = slice(None, None, -1 if top_first else 1)

    def get(self):
        row, id_of = self.record[name], getattr(self, label)
        return [id_of(card & FACE) for card in row["cards"][: row["n"]].tolist()][order]

    def set_(self, names):
        cards = [getattr(self, number)(each) for each in _listed(names)][order]
        self.record[name]["n"] = len(cards)
        self.record[name]["cards"][: len(cards)] = cards

    return property(get, set_)


def _listed(names):
    return split_list(names) if isinstance(names, str) else list(names)


class Player:
    life, charges, trophies = _field("life"), _field("charges"), _field("trophies")

    def __init__(self, table, seat):
        self.table, self.seat = table, seat
        self.record = table.record["players"][seat]
        self.name = table.kit.mages[self.record["mage"]]

    def exhaust(self):
        """Make the player exhausted, as if that had been resolved long ago."""
        self.life = 0
        self.table.record["exhausted"] |= 1 << self.seat

    @property
    def exhausted(self):
        return bool(self.table.record["exhausted"] >> self.seat & 1)

    @property
    def hand(self):
        return self.table.bag(self.record["hand"])

    @hand.setter
    def hand(self, names):
        cards, hand = self.table.kinds(names), self.record["hand"]
        hand["counts"] = np.bincount(cards, minlength=terms.MAX_KINDS) if cards else 0
        hand["kinds"], hand["total"] = sum(1 << card for card in set(cards)), len(cards)

    def _cards_between(self, start, stop):
        ring, top, ids = self.record["ring"].tolist(), int(self.record["top"]), self.table.card_ids
        return [ids[ring[(top + depth) % MAX_OWNED] & KIND] for depth in range(start, stop)]

    def _lay_out(self, deck, discard):
        deck, discard = self.table.kinds(deck), self.table.kinds(discard)
        self.record["ring"] = deck + discard + [0] * (MAX_OWNED - len(deck + discard))
        self.record["top"], self.record["n_deck"] = 0, len(deck)
        self.record["n_discard"] = len(discard)

    @property
    def deck(self):
        return self._cards_between(0, self.record["n_deck"])

    @deck.setter
    def deck(self, names):
        self._lay_out(names, self.discard)

    @property
    def discard(self):
        start = self.record["n_deck"]
        return self._cards_between(start, start + self.record["n_discard"])

    @discard.setter
    def discard(self, names):
        self._lay_out(self.deck, names)

    @property
    def breaches(self):
        """For example, "O 2 1 -" is open, closed at step 2, closed at step 1, and missing."""
        opened, closed = int(self.record["opened"]), int(self.record["closed"])
        return " ".join(
            "O" if opened >> breach & 1 else str(step) if closed >> breach & 1 else "-"
            for breach, step in enumerate(self.record["steps"].tolist())
        )

    @breaches.setter
    def breaches(self, text):
        states = text.split()
        self.record["opened"] = sum(1 << n for n, state in enumerate(states) if state == "O")
        self.record["closed"] = sum(1 << n for n, state in enumerate(states) if state.isdigit())
        self.record["steps"] = [int(state) if state.isdigit() else 0 for state in states]

    def prep(self, spell, breach):
        """Put a new spell in a breach, as if in an earlier turn."""
        fresh = self.table.turn["fresh"]
        self.table.command(Verb.PREP, self.seat, self.table.kind(spell), NUMERALS.index(breach))
        self.table.turn["fresh"] = fresh

    @property
    def prepped(self):
        """Pairs such as ("I", "spark"), by breach."""
        game, spots = self.table.record, range(8 * self.seat, 8 * self.seat + 8)
        filled = int(game["prepped"])
        return sorted(
            (NUMERALS[spot & 3], self.table.card_id(game["spells"][spot]))
            for spot in spots
            if filled >> spot & 1
        )


class Position:
    """`setup` is as for `read_setup`; there are as many players as `mages`."""

    gravehold, nemesis_life, tier = _field("gravehold_life"), _field("nemesis_life"), _field("tier")
    nemesis_deck = _row("deck", "threat_id", "threat")
    nemesis_discards = _row("discards", "threat_id", "threat", top_first=False)
    side_deck = _row("side_deck", "threat_id", "threat")
    side_discards = _row("side_discards", "threat_id", "threat", top_first=False)
    curses = _row("curses", "card_id", "kind")
    turn_deck = _row("turn_deck", "turn_card_id", "turn_card")

    def __init__(
        self, nemesis="rageborne", mages="kadir, jian", *, seed=0, files=(), changes=(), **setup
    ):
        self.content = _content(tuple(files), tuple(changes))
        setup = {"players": len(split_list(mages)), "bot": "random", **setup}
        self.kit = _kit(self.content, read_setup(self.content, nemesis, mages=mages, **setup))
        self._kits = private_copy(self.kit.records)
        self.games, self.minds, self._commands = zeros(Game), zeros(Mind), zeros(Command)
        self.record, self.turn = self.games[0], self.games[0]["turn"]
        self.command(Verb.DEAL, seed)
        self.players = [Player(self, seat) for seat in range(setup["players"])]
        self.record["pause_at"] = 0
        self.command(Verb.ADVANCE)

    def command(self, verb, first=0, second=0, third=0):
        self._commands[0] = verb, first, second, third, 0
        entries.step(self._kits, self.games, self.minds, self._commands)
        return self._commands.item()[-1]

    # Names

    def kind(self, name):
        return self.command(
            Verb.ADD_KIND, self.kit.cards.index(self.content.index("card").find(name))
        )

    def kinds(self, names):
        return [self.kind(name) for name in _listed(names)]

    def card_id(self, card):
        return self.kit.cards[self.record["kinds"][card]]

    @property
    def card_ids(self):
        return [
            self.kit.cards[entry]
            for entry in self.record["kinds"][: self.record["n_kinds"]].tolist()
        ]

    def bag(self, bag):
        counts = bag["counts"].tolist()
        return sorted(id_ for id_, n in zip(self.card_ids, counts, strict=False) for _ in range(n))

    def threat(self, name):
        return self.kit.threats.index(self.content.index("nemesis_card").find(name))

    def threat_id(self, threat):
        return self.kit.threats[threat]

    def turn_card(self, name):
        """A player, a mage's id, "wild", "1/2", "3/4" or "nemesis"."""
        if name in SHARED_TURNS:
            return terms.WILD_TURN + SHARED_TURNS.index(name)
        return [player.name for player in self.players].index(getattr(name, "name", name))

    def turn_card_id(self, card):
        shared = card >= terms.WILD_TURN
        return SHARED_TURNS[card - terms.WILD_TURN] if shared else self.players[card].name

    # The position

    @property
    def turn_discards(self):
        spent = enumerate(self.record["spent"].tolist())
        return sorted(self.turn_card_id(card) for card, count in spent for _ in range(count))

    @turn_discards.setter
    def turn_discards(self, names):
        cards = [self.turn_card(name) for name in _listed(names)]
        self.record["spent"] = [cards.count(card) for card in range(terms.N_TURN_CARDS)]

    @property
    def aether(self):
        """All of it, restricted or not. Setting it sets the free aether."""
        return int(self.turn["aether"] + self.turn["restricted"])

    @aether.setter
    def aether(self, amount):
        self.turn["aether"] = amount

    @property
    def played(self):
        return self.bag(self.turn["played"])

    @property
    def supply(self):
        return dict(
            zip(self.card_ids, self.record["stock"][: terms.N_PILES].tolist(), strict=False)
        )

    def set_supply(self, name, count):
        pile = self.kind(name)
        self.record["stock"][pile] = count
        self.record["stocked"] = self.record["stocked"] & ~(1 << pile) | bool(count) << pile

    @property
    def devoured(self):
        """From the bottom."""
        count = self.record["stock"][terms.DEVOURED]
        return [self.card_id(card) for card in self.record["devoured"][:count]]

    @property
    def counters(self):
        names = map(slug, self.kit.nemesis.counters)
        return dict(zip(names, self.record["counters"].tolist(), strict=False))

    def set_counter(self, name, value):
        self.record["counters"][list(self.counters).index(name)] = value

    @property
    def tokens(self):
        """The nemesis's first counter."""
        return int(self.record["counters"][0])

    @tokens.setter
    def tokens(self, value):
        self.record["counters"][0] = value

    def _slots(self):
        filled = int(self.record["minions"] | self.record["powers"])
        slots = (slot for slot in range(terms.MAX_SLOTS) if filled >> slot & 1)
        return sorted(slots, key=lambda slot: self.record["slots"][slot]["entered"])

    def _slot_id(self, slot):
        return self.threat_id(self.record["slots"][slot]["threat"])

    def slot(self, name):
        """That of the oldest card of this name in play."""
        return next(
            s for s in self._slots() if self.record["slots"][s]["threat"] == self.threat(name)
        )

    @property
    def in_play(self):
        """Each minion with its life and each power with its tokens, oldest first."""
        return [(self._slot_id(s), int(self.record["slots"][s]["life"])) for s in self._slots()]

    def put_in_play(self, name, life=None):
        """Add a minion or power, without its "immediately" effect. `life` may be its tokens."""
        depth = self.record["depth"]
        entrant = self.record["slots"][self.command(Verb.ENTER_PLAY, self.threat(name))]
        self.record["depth"] = depth
        if life is not None:
            entrant["life"], entrant["full_life"] = life, max(life, entrant["full_life"])

    def set_life(self, name, life):
        self.record["slots"][self.slot(name)]["life"] = life

    def clear_play(self):
        """Take away all minions and powers, such as those of the nemesis's set-up."""
        self.record["minions"] = self.record["powers"] = self.record["side_minions"] = 0
        self.record["rules"] = self._kits[0]["nemesis"]["rules"]

    @property
    def ending(self):
        return word_of(Ending(self.record["ending"])) if self.record["ending"] else None

    @property
    def log(self):
        """All that has happened, as lines of text."""
        log = self._kits[0]["log"]
        teller = Teller(self.kit, self.record["players"]["mage"])
        return [line.strip() for line in teller.lines(log["notes"][: log["n_notes"]])]
