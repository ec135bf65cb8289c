"""A game's records, read and written by names. `table.py` explains the notation."""

import mmap
import weakref
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from tempfile import TemporaryFile

import numpy as np

from sim.core.names import split_list
from sim.core.packing import key_of
from sim.core.records import layout, zeros
from sim.core.uncompiled import clear_record, record_at
from sim.mage_knight.combat.checking import load_fight_content
from sim.mage_knight.content import FACES, WOUND
from sim.mage_knight.scenarios.kernel import entries
from sim.mage_knight.scenarios.kernel.entries import Command, Verb
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE
from sim.mage_knight.scenarios.numbering import Numbering
from sim.mage_knight.scenarios.playing import Room
from sim.mage_knight.scenarios.tables import pack_table

SEATS = "abcd"
_numbering = lru_cache(8)(Numbering)


@lru_cache(16)
class _Packed:
    """A table is too large to copy for each position, so each maps one file, copy-on-write."""

    def __init__(self, content, setup):
        tables = pack_table(content, setup)
        self._file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._file.write(tables.view(np.uint8).data)
        self._file.flush()

    def own_copy(self):
        pages = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_COPY)
        return np.frombuffer(pages, layout(Table))


@cache
def _shared_room():
    """Like a thread of the product, all positions use one desk and one mind."""
    room = Room()
    return room, record_at(room.desks, 0)


@cache
def _ids(numbering, kind):
    return [*getattr(numbering, kind)]


def listed(names):
    return split_list(names) if isinstance(names, str) else list(names)


@cache
def content_with(*changes):
    return load_fight_content(changes=list(changes))


@dataclass
class Hero:
    """What a hero has. Lists are typed as on the command line, and a deck from the top."""

    hand: str = "march"
    at: tuple = (0, 0)
    deck: str = "stamina*8"
    discard: str = ""
    units: str = ""
    """Such as `peasants:spent:wounded:bonded:banner-of-glory`."""
    skills: str = ""
    crystals: str = ""
    fame: int = 0
    """The level follows from it."""
    reputation: int = 0
    tactic: str | None = None
    id: str | None = None


def spelt(counts):
    """Counts for each face, as sorted colours."""
    return sorted(face for face, count in zip(FACES, counts, strict=False) for _ in range(count))


def count_into(row, colours):
    row[:] = [*map(listed(colours).count, FACES[: len(row)])]


class Position:
    """`packed`, `game` and `desk` are the kernel's own records."""

    def __init__(self, content, setup):
        self.content, self.setup, self.numbering = content, setup, _numbering(content)
        room, self.desk = _shared_room()
        self.tables, self.room = _Packed(content, setup).own_copy(), copy(room)
        self.room.games = zeros(Game)
        self.packed, self.game = record_at(self.tables, 0), record_at(self.room.games, 0)
        clear_record(self.desk.orders)

    def command(self, verb, first=0, second=0, third=0):
        commands = zeros(Command)
        commands[0] = (verb, first, second, third, 0)
        entries.step(self.tables, self.room.games, self.room.desks, self.room.minds, commands)
        return int(commands["result"][0])

    def deal(self, seed, index):
        self.command(Verb.DEAL, key_of(str(seed)), index)

    def id_of(self, kind, number):
        """`kind` is an attribute of `Numbering`."""
        return None if number == NONE else _ids(self.numbering, kind)[number]

    def read(self, pile, kind="cards"):
        """A pile's ids, from the top."""
        ids = _ids(self.numbering, kind)
        return [ids[number] for number in pile.kinds[: pile.n]][::-1]

    def write(self, pile, names, kind="cards"):
        """From the top."""
        numbers = [getattr(self.numbering, kind)[id_] for id_ in listed(names)]
        pile.n = len(numbers)
        pile.kinds[: pile.n] = numbers[::-1]

    def remove(self, piles, ids, kind):
        """Take each id out of the first of the piles that has it."""
        for id_ in ids:
            for pile in piles:
                if id_ in (held := self.read(pile, kind)):
                    held.remove(id_)
                    self.write(pile, held, kind)
                    break

    def number_at(self, at):
        (number,) = [n for n in range(self.game.n_hexes) if self.place_of(n) == tuple(at)]
        return number

    def place_of(self, number):
        return self.game.hexes[number].q, self.game.hexes[number].r


class Player:
    """Piles read as sorted ids, but the deck from the top."""

    def __init__(self, table, seat):
        self.table, self.seat, self.name = table, seat, SEATS[seat]
        self.hero = table.game.heroes[seat]
        self.turn = self.hero.turn

    def __repr__(self):
        return self.name

    def __getattr__(self, field):
        """`fame`, `level`, `reputation`, `move`, `influence`, `healing` and the like."""
        return getattr(self.hero if hasattr(self.hero, field) else self.turn, field)

    id = property(lambda self: self.table.id_of("heroes", self.hero.kind))
    at = property(lambda self: self.table.place_of(self.hero.hex))
    deck = property(lambda self: self.table.read(self.hero.deck))
    played = property(lambda self: sorted(self.table.read(self.hero.played)))
    crystals = property(lambda self: spelt(self.hero.crystals))
    mana = property(lambda self: spelt(self.turn.mana.tokens))
    tactic = property(lambda self: self.table.id_of("tactics", self.hero.tactic))

    @property
    def hand(self):
        return sorted(self.table.read(self.hero.hand) + [WOUND] * self.hero.hand_wounds)

    @property
    def discard(self):
        return sorted(self.table.read(self.hero.discard) + [WOUND] * self.hero.discard_wounds)

    @property
    def skills(self):
        held, first_loan = (
            self.hero.skills[: self.hero.n_skills],
            self.table.packed.deeds.first_loan,
        )
        return [self.table.id_of("skills", n) for n in held if n < first_loan]

    @property
    def units(self):
        """In their places, with the marks of `Hero.units`."""
        id_of = self.table.id_of
        return [
            ":".join(
                [id_of("units", troop.unit)]
                + ["spent"] * troop.is_spent
                + ["wounded"] * troop.wounds
                + ["bonded"] * troop.is_bonded
                + [id_of("cards", troop.banner)] * (troop.banner != NONE)
            )
            for troop in self.hero.units[: self.hero.n_units]
        ]

    def equip(self, spec):
        table, hero, numbering = self.table, self.hero, self.table.numbering
        hand, discard = listed(spec.hand), listed(spec.discard)
        table.write(hero.hand, [id_ for id_ in hand if id_ != WOUND])
        table.write(hero.discard, [id_ for id_ in discard if id_ != WOUND])
        table.write(hero.deck, spec.deck)
        hero.hand_wounds, hero.discard_wounds = hand.count(WOUND), discard.count(WOUND)
        hero.hex, hero.fame, hero.reputation = table.number_at(spec.at), spec.fame, spec.reputation
        hero.level = sum(level.fame <= spec.fame for level in table.content.levels.values())
        hero.tactic = numbering.tactics[spec.tactic] if spec.tactic else NONE
        count_into(hero.crystals, spec.crystals)
        skills = listed(spec.skills)
        hero.n_skills = len(skills)
        hero.skills[: len(skills)] = [numbering.skills[id_] for id_ in skills]
        table.remove([hero.skill_pile], skills, "skills")
        hero.n_units = len(listed(spec.units))
        for troop, text in zip(hero.units, listed(spec.units), strict=False):
            id_, *marks = text.split(":")
            troop.unit, troop.wounds = numbering.units[id_], marks.count("wounded")
            troop.is_spent, troop.is_bonded = "spent" in marks, "bonded" in marks
            (troop.banner,) = [
                numbering.cards[mark]
                for mark in marks
                if mark not in ("spent", "wounded", "bonded")
            ] or [NONE]


class Space:
    """One hex."""

    def __init__(self, table, at):
        self.table, self.number = table, table.number_at(at)
        self.hex = table.game.hexes[self.number]

    terrain = property(lambda self: self.table.id_of("terrains", self.hex.terrain))
    site = property(lambda self: self.table.id_of("sites", self.hex.site) or None)
    ruin = property(lambda self: self.table.id_of("ruins", self.hex.ruin))
    enemies = property(lambda self: sorted(self.table.read(self.hex.enemies, "enemies")))
    piles = property(lambda self: sorted(self.table.content.enemies[e].pile for e in self.enemies))
    hidden = property(lambda self: self.hex.hidden.bit_count() + self.hex.ruin_is_hidden)
    owner = property(lambda self: [*self.table.players, None][self.hex.owner])
    shields = property(lambda self: self.table.game.cities[self.hex.city].shields[:])

    def furnish(self, words):
        """Put named tokens in place of those drawn, and give shields."""
        table, hex_, game = self.table, self.hex, self.table.game
        enemies = [word for word in words if word in table.content.enemies]
        shields = [SEATS.index(word[1:]) for word in words if word.startswith("@")]
        if enemies or shields:
            for id_ in self.enemies:
                pile = game.tokens[table.numbering.piles[table.content.enemies[id_].pile]].pile
                table.write(pile, [*table.read(pile, "enemies"), id_], "enemies")
            table.write(hex_.enemies, enemies[::-1], "enemies")
            table.remove([tokens.pile for tokens in game.tokens], enemies, "enemies")
            hex_.hidden = (1 << len(enemies)) - 1 if hex_.hidden else 0
        for ruin in table.content.ruins.keys() & words:
            stack = [*table.read(game.ruins.pile, "ruins"), self.ruin]
            table.write(game.ruins.pile, [id_ for id_ in stack if id_ != ruin], "ruins")
            hex_.ruin = table.numbering.ruins[ruin]
        if shields:
            self._shield(shields, is_won=not enemies)

    def _shield(self, seats, is_won):
        game, hex_ = self.table.game, self.hex
        owner = max(seats, key=seats.count)
        if hex_.city != NONE:
            city = game.cities[hex_.city]
            city.n_shields = len(seats)
            for seat in seats:
                city.shields[seat], city.first_shield[seat] = seats.count(seat), seats.index(seat)
        elif self.table.content.sites[self.site].role in ("keep", "tower"):
            game.heroes[owner].conquests += 1
        else:
            game.heroes[owner].adventures += 1
        if is_won:
            hex_.is_won, hex_.owner = 1, owner
