"""A duel that a test lays out with the arguments of `sim.duel`, and plays by names.

    ring = Ring(hand="rage", against_hand="march", source="red")
    ring.to_melee()
    ring.go("rage powered")          # the aggressor's attack
    ring.go("sideways march")        # the defender's block
    assert ring.damage == 3

An answer is any words that only one move's label has, or else the label with the fewest words.
"""

import numpy as np

from sim.core.packing import word_of
from sim.core.records import zeros
from sim.core.uncompiled import record_at
from sim.mage_knight.combat.kernel.mana import FACE_BITS, ORIGIN_SHIFT
from sim.mage_knight.combat.kernel.terms import Measure, Origin
from sim.mage_knight.content import FACES
from sim.mage_knight.duels.dealing import ROLES, Dealer
from sim.mage_knight.duels.game import Duels
from sim.mage_knight.duels.kernel.entry import fight_out
from sim.mage_knight.duels.kernel.search import Mind
from sim.mage_knight.duels.kernel.terms import PAYMENT_BITS, Act, Stage, Verb
from sim.mage_knight.duels.setups import read_setups

_BARE = {"hand": "march", "against_hand": "march", "deck": (), "against_deck": (), "source": ()}


class Hero:
    def __init__(self, ring, seat):
        self.pack, self.fighter = ring.dealer.packs[seat], ring.duel.fighters[seat]
        self.state, self._cards = self.fighter.state, ring.dealer.cards

    def ids(self, mask):
        return sorted(item.id for bit, item in enumerate(self.pack.items) if mask >> bit & 1)

    hand = property(lambda self: self.ids(self.state.ready & int(self.pack.array["cards"][0])))
    unhurt = property(lambda self: self.ids(self.state.shields))
    wounds = property(lambda self: self.state.wounds_taken)
    fame = property(lambda self: self.state.tally[Measure.CARD_FAME])

    @property
    def loose(self):
        return sorted(self._cards[card] for card in self.fighter.loose[: self.fighter.n_loose])


class Ring:
    def __init__(self, seed=0, index=0, dealer=None, **given):
        content = Duels().load_content((), given.pop("changes", ()))
        self.dealer = dealer or Dealer(content, read_setups(content, _BARE | given)[0])
        self.duels, self.minds = self.dealer.deal(seed, np.array([index])).duels, zeros(Mind)
        self.duel, self.mind = record_at(self.duels, 0), record_at(self.minds, 0)
        self.aggressor, self.defender = self.heroes = [Hero(self, seat) for seat in range(2)]
        self.command(Verb.START)

    actor = property(lambda self: ROLES[self.duel.actor])
    stage = property(lambda self: word_of(Stage(self.duel.stage)))
    damage = property(lambda self: self.duel.exchange.damage if self.stage == "spend" else 0)
    winner = property(lambda self: [*ROLES, None][self.duel.winner])

    def command(self, verb, number=0):
        self.mind.verb, self.mind.number = verb, number
        fight_out(self.dealer.arena, self.duels, self.minds)

    @property
    def moves(self):
        return [self._label(move) for move in self.mind.menu.moves[: self.mind.menu.n_moves]]

    def can(self, words):
        return any({*words.split()} <= {*label.split()} for label in self.moves)

    def do(self, *answers):
        for words in answers:
            found = [label for label in self.moves if {*words.split()} <= {*label.split()}]
            assert found, f"the {self.actor} cannot {words}: {self.moves}"
            shortest = min(found, key=lambda label: label.count(" "))
            self.command(Verb.APPLY, self.moves.index(shortest))

    def go(self, *answers):
        self.do(*answers, "done")

    def to_melee(self):
        self.do("done", "done")
        return self

    def _label(self, move):
        own, other = self.heroes[self.duel.actor], self.heroes[1 - self.duel.actor]
        act = Act(move.act)
        match act:
            case Act.PLAY:
                return " ".join(
                    [*self._use(own.pack.ways[move.what], move), *other.ids(move.target)]
                )
            case Act.SIDEWAYS | Act.DISCARD:
                return f"{word_of(act)} {own.pack.items[move.what].id}"
            case Act.WOUND_UNIT | Act.STEAL_BANNER:
                return f"{word_of(act)} {other.pack.items[move.what].id}"
            case Act.STEAL:
                return f"steal {self.dealer.cards[other.fighter.loose[move.what]]}"
            case Act.CRYSTAL:
                return f"crystal {FACES[move.what]}"
        return word_of(act)

    def _use(self, way, move):
        yield from ("play", *(item.id for item in way.items), way.mode)
        if gain := way.points:
            yield from (gain.kind, str(gain.amount), gain.element, gain.reach)
        yield from (*way.rules, *way.tokens, *way.crystals)
        yield from ["all"] * bool(way.on_all.cut or way.on_all.strips)
        for place in range(len(way.costs)):
            origin = move.payments >> place * PAYMENT_BITS + ORIGIN_SHIFT & FACE_BITS
            yield f"by-{word_of(Origin(origin))}"
