"""A game of Mage Knight that a test lays out and plays by names.

    table = Table(Hero("march,rage", at=(0, -1)), hexes={(0, -2): "hills keep guardsmen"})
    (a,) = table.players
    a.do("march basic", "sideways rage move", "step 0,-2")
    table.fight("guardsmen")          # or a.do("yes"), for the solver to play it
    assert table[0, -2].owner is a and a.reputation == -1

`Hero` says what each player has. A table starts in the middle of a round, with `a` to play and the
others after it. The map is the opening one, all plains, unless `tiles` names a tile for each slot.
`hexes` then changes single hexes: any of a terrain, a site, enemies, a ruin token and shields
(`@a`). A shield means that the site is won, unless enemies are named too.

A decision with one option is never asked, but for a fight. `table.asking`, `table.decider` and
`table.options` show the decision. An answer is an option's label, or any words that only it has.
"""

from sim.core.names import split_list
from sim.core.packing import word_of
from sim.core.uncompiled import copy_record
from sim.mage_knight.content import FACES
from sim.mage_knight.scenarios.components import tiles_of
from sim.mage_knight.scenarios.kernel import rounds
from sim.mage_knight.scenarios.kernel.entries import Verb
from sim.mage_knight.scenarios.kernel.terms import NONE, Ending, Event, Task
from sim.mage_knight.scenarios.setups import Setup
from tests.scenarios import position
from tests.scenarios.labels import kind_of, label_of
from tests.scenarios.position import Hero, Space, content_with, count_into, spelt

HEROES = ("tovak", "arythea", "goldyx", "norowas")
OFFSETS = ((0, 0), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_OPENING = {(0, 1): "countryside-1", (1, 0): "countryside-2", (1, -1): "countryside-3"}
_DECKS = {
    "action_offer": ("cards", "actions"),
    "spell_offer": ("cards", "spells"),
    "lessons": ("cards", "actions"),
    "unit_offer": ("units", "regulars"),
    "skill_pool": ("skills", None),
}


def hexes_of(a, b):
    """The q and r of a slot's hexes."""
    return [(3 * a + b + dq, -2 * a - 3 * b + dr) for dq, dr in OFFSETS]


class Player(position.Player):
    def do(self, *answers):
        """Answer a decision of its own, and those that follow, whoever is asked."""
        assert self.table.decider is self, f"{self} is not asked: {self.table.options}"
        self.table.answer(*answers)

    def can(self, words):
        return self.table.decider is self and bool(self.table.matching(words))

    def gain(self, move=0, influence=0, healing=0, mana="", fame=0):
        """Points out of nowhere, in its turn."""
        self.turn.move += move
        self.turn.influence += influence
        self.turn.healing += healing
        self.hero.fame += fame
        for face in split_list(mana):
            self.turn.mana.tokens[FACES.index(face)] += 1
        self.table.ask_again()

    def walk(self, *places):
        """Step from hex to hex, with move to spare."""
        self.gain(move=5 * len(places))
        self.do(*(f"step {q},{r}" for q, r in places))

    def end_turn(self, *answers):
        """Give these answers first, then the first option of all that is left of the turn."""
        table, turns = self.table, self.n_turns
        self.do(*["pass"] * (table.asking == "turn"), *answers)
        while self.turn.stage and self.n_turns == turns and not table.ending:
            table.choose(0)


class Table(position.Position):
    def __init__(
        self,
        *heroes,
        scenario=None,
        round=1,
        source="",
        tiles=None,
        hexes=None,
        tile_deck=None,
        changes=(),
        content=None,
        seed=0,
        **others,
    ):
        """An even `round` is a night, and `changes` are as for `--set`.

        `others` are fields of `Setup`, or piles of `Game` such as `unit_offer`, `spell_offer`,
        `action_offer`, `lessons` and `skill_pool`, each from its oldest card.
        """
        heroes = heroes or (Hero(),)
        piles = {name: others.pop(name) for name in _DECKS if name in others}
        free = (id_ for id_ in HEROES if id_ not in [hero.id for hero in heroes])
        ids = tuple(hero.id or next(free) for hero in heroes)
        scenario = scenario or ("solo-conquest" if len(heroes) == 1 else "full-conquest")
        self._open(content or content_with(*changes), Setup(scenario, len(ids), ids, **others))
        self._deal_without_a_map(seed, ids)
        game = self.game
        game.round, game.night = round, round % 2 == 0
        game.frames[0].step = rounds._TURNS
        count_into(game.source, source)
        self._lay_map(tiles, hexes or {}, tile_deck)
        for name, ids in piles.items():
            self._offer(name, split_list(ids))
        for player, hero in zip(self.players, heroes, strict=True):
            player.equip(hero)
        self.command(Verb.ADVANCE)

    @classmethod
    def dealt(cls, setup, seed=0, index=0, content=None):
        """A whole game, at its first decision."""
        table = cls.__new__(cls)
        table._open(content or content_with(), setup)
        table.redeal(index, seed)
        return table

    def redeal(self, index, seed=0):
        """Another whole game of the same set-up."""
        self.deal(seed, index)
        self.command(Verb.ADVANCE)

    def _open(self, content, setup):
        super().__init__(content, setup)
        self.players = [Player(self, seat) for seat in range(setup.players)]

    def _deal_without_a_map(self, seed, ids):
        scenario = self.packed.atlas.scenario
        counts = scenario.n_countryside, scenario.n_core, scenario.n_cities
        scenario.n_countryside = scenario.n_core = scenario.n_cities = 0
        self.deal(seed, 0)
        scenario.n_countryside, scenario.n_core, scenario.n_cities = counts
        dealt = {
            player.id: type(player.hero).from_buffer_copy(player.hero) for player in self.players
        }
        for player, id_ in zip(self.players, ids, strict=True):
            copy_record(player.hero, dealt[id_])
        self.game.focus = self.game.spare_tiles.n = 0

    def _lay_map(self, tiles, hexes, tile_deck):
        content, numbering, game = self.content, self.numbering, self.game
        scenario = content.scenarios[self.setup.scenario]
        layout = scenario.layouts[self.setup.players]
        laid = dict([*_OPENING.items()][: 2 + (layout.map != "wedge")]) if tiles is None else tiles
        for slot, id_ in {(0, 0): layout.start_tile, **laid}.items():
            record = self.packed.atlas.tiles[numbering.tiles[id_]]
            for place, at in enumerate(hexes_of(*slot)):
                words = hexes.get(at, "").split()
                if tiles is None and at != (0, 0) and (slot != (0, 0) or place in (1, 2, 6)):
                    record.terrains[place], record.sites[place] = numbering.terrains["plains"], 0
                for word in words:
                    record.terrains[place] = numbering.terrains.get(word, record.terrains[place])
                    record.sites[place] = numbering.sites.get(word, record.sites[place])
                assert all(self._knows(word) for word in words), words
        if tile_deck is None:
            left = {
                type_: sorted(set(tiles_of(content, scenario, type_)) - {*laid.values()}, key=_rank)
                for type_ in ("countryside", "core", "city")
            }
            tile_deck = left["countryside"][: max(0, layout.countryside - len(laid))]
            tile_deck += left["core"][: layout.core] + left["city"][: layout.cities]
        self.write(game.tile_deck, tile_deck, "tiles")
        game.n_tiles = game.n_hexes = game.tiles.n = self.packed.n_logged = 0
        for slot, id_ in {(0, 0): layout.start_tile, **laid}.items():
            self.command(Verb.LAY, numbering.tiles[id_], *slot)
        for at, words in hexes.items():
            self[at].furnish(words.split())

    def _knows(self, word):
        kinds = ("terrains", "sites", "enemies", "ruins")
        return word[0] == "@" or any(word in getattr(self.numbering, kind) for kind in kinds)

    def _offer(self, name, ids):
        game, (kind, deck) = self.game, _DECKS[name]
        pile = getattr(game, name)
        if deck:
            deck = getattr(game, deck)
            self.write(deck, self.read(deck, kind) + self.read(pile, kind), kind)
            self.remove([deck, game.elites] if kind == "units" else [deck], ids, kind)
        self.write(pile, ids[::-1], kind)
        game.actions_are_dealt |= name == "action_offer"
        game.spells_are_dealt |= name == "spell_offer"

    # The state

    def __getitem__(self, at):
        return Space(self, at)

    def offer(self, name):
        """One of the piles that the constructor takes, from its oldest card."""
        return self.read(getattr(self.game, name), _DECKS[name][0])[::-1]

    source = property(lambda self: spelt(self.game.source))
    ending = property(lambda self: word_of(Ending(self.game.ending)) if self.game.ending else None)

    @property
    def battle(self):
        """The enemies of the last fight."""
        battle = self.game.battle
        return sorted(self.id_of("enemies", n) for n in battle.enemies[: battle.n_enemies])

    def logged(self, *events):
        """The seat and the first two numbers of each such event so far."""
        wanted = {Event[event.upper().replace("-", "_")] for event in events}
        log = self.packed.log[: self.packed.n_logged]
        return [(entry.seat, entry.first, entry.second) for entry in log if entry.event in wanted]

    # Decisions

    @property
    def asking(self):
        return None if self.ending else kind_of(self.game.decision)

    @property
    def decider(self):
        seat = self.game.decision.seat
        return None if self.ending or seat == NONE else self.players[seat]

    @property
    def options(self):
        decision = self.game.decision
        return [label_of(self, packed) for packed in decision.options[: decision.n_options]]

    def matching(self, words):
        options, wanted = self.options, set(words.split())
        if words in options:
            return [options.index(words)]
        return [index for index, label in enumerate(options) if wanted <= set(label.split())]

    def answer(self, *answers):
        for words in answers:
            found = self.matching(words)
            assert len(found) == 1, f"{words!r} is not one of {self.asking}: {self.options}"
            self.choose(found[0])

    def choose(self, index=None):
        """Take an option by its place, or the one that the seat's bot picks."""
        assert self.command(Verb.APPLY, self.command(Verb.CHOOSE) if index is None else index)
        self.command(Verb.ADVANCE)

    def until(self, kind):
        """Take first options, which pass where they can, up to such a decision."""
        for _ in range(200):
            if self.asking == kind:
                return
            self.choose(0)
        raise AssertionError(f"{kind} is never asked")

    def ask_again(self):
        """List the options of a turn or a window anew, after a change to the records."""
        assert self.asking in ("turn", "window"), self.asking
        self.game.is_asking = self.game.decision.n_options = 0
        self.command(Verb.ADVANCE)

    def fight(self, defeated="all"):
        """End the fight that is due, at no cost to the hero, with these enemies defeated."""
        assert self.asking == "fight", f"{self.asking}: {self.options}"
        game, left = self.game, self.battle if defeated == "all" else split_list(defeated)
        game.battle.defeated = 0
        for place in range(game.battle.n_enemies):
            if (id_ := self.id_of("enemies", game.battle.enemies[place])) in left:
                left.remove(id_)
                game.battle.defeated |= 1 << place
        assert not left, f"{left} are not in the fight"
        while game.frames[game.n_frames - 1].task != Task.ENCOUNTER:
            game.n_frames -= 1
        game.is_asking = game.decision.n_options = 0
        self.command(Verb.ADVANCE)


def _rank(id_):
    return len(id_), id_
