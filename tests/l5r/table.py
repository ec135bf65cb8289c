"""A game of L5R that a test lays out and plays by names.

    table = Table(Side(play="doji-challenger:1+fine-katana", hand="banzai"), Side("eager-scout"))
    a, b = table.players
    table.attack("military", "air", "doji-challenger", defenders="eager-scout")
    a.use("banzai", "doji-challenger", "no")   # b passes first; then the target, and no repeat
    assert a.total == 7 and a["doji-challenger"].skills == (7, 3)
    table.resolve()                            # both pass
    table.answer("pass", "air", "gain-honor")  # keep the dynasty card; take the ring's effect
    assert b.broken == [0] and a.honor == 12

`Side` says what a player has. The rest is blank: provinces of strength 4, and cards that cannot be
played. A table starts as its phase does, `conflict` by default, with `a` as first player.

A decision with one option is never asked, but every turn in an action window is. `table.asking`,
`table.decider` and `table.options` show the decision, and an answer is any words of an option's
label. A card's label ends with its controller, and a second copy's also with `#2`. A branch is
labelled by its effects, and a province by its place too. Hands and piles read as sorted ids.
"""

from sim.core.names import split_list
from sim.core.packing import word_of
from sim.l5r.content import ELEMENTS
from sim.l5r.kernel.decisions import PASS, ability_of, act_of, card_of, number_of
from sim.l5r.kernel.entries import Verb
from sim.l5r.kernel.opcodes import Op
from sim.l5r.kernel.rounds import Step
from sim.l5r.kernel.terms import NONE, Act, Ask, Ending, Phase, Type, Zone
from sim.l5r.telling import Teller
from tests.l5r import position
from tests.l5r.position import Side

TYPES = ("military", "political")
WINDOWS = ("dynasty", "action", "reaction", "interrupt")
_VERBS = {
    Act.USE: "use",
    Act.PLAY: "play home",
    Act.PLAY_INTO_CONFLICT: "play conflict",
    Act.ATTACH: "attach",
    Act.DUPLICATE: "duplicate",
}


class Player(position.Player):
    def get_turn(self):
        """If it is the opponent's turn in a window, they pass."""
        if self.table.decider is not self and self.table.asking in WINDOWS:
            self.table.answer("pass")
        assert self.table.decider is self, f"{self.name} is not asked: {self.table.options}"

    def can(self, words):
        """Whether it has such an option, once the opponent has passed in an action window."""
        if self.table.asking in ("dynasty", "action"):
            self.get_turn()
        return self.table.decider is self and bool(self.table.matching(words))

    def do(self, *answers):
        """Take its turn, and answer what follows, whoever is asked."""
        self.get_turn()
        self.table.answer(*answers)

    def use(self, id_, *answers):
        """Trigger a card's ability, or play an event."""
        self.do(f"use {id_}", *answers)


class Table(position.Position):
    player_type = Player

    def __init__(
        self, a=None, b=None, phase="conflict", first="a", favor=None, ring_fate=(), content=None
    ):
        """`favor` is like "b military", and `ring_fate` like {"air": 2}."""
        content, sides = content or position.content_with(), (a or Side(), b or Side())
        super().__init__(content, position.setup_for(content, *sides), 0, "ab".index(first))
        position.lay_out(self, sides)
        game = self.game
        game.depth, game.round = 1, int(phase != "dynasty")
        game.stack[0].step = Step[phase.upper()]
        if favor:
            game.favor, game.favor_type = "ab".index(favor[0]), TYPES.index(favor[2:])
        for ring, fate in dict(ring_fate).items():
            game.ring_fate[ELEMENTS.index(ring)] = fate
        self.command(Verb.ADVANCE)

    @classmethod
    def dealt(cls, content, setup, seed=0, index=0):
        """A whole game of two real decks, at its first decision."""
        table = cls.__new__(cls)
        position.Position.__init__(table, content, setup, seed, index)
        table.command(Verb.ADVANCE)
        return table

    # The state

    phase = property(lambda self: word_of(Phase(self.game.phase)))
    first = property(lambda self: self.players[self.game.first])
    winner = property(lambda self: [*self.players, None][self.game.winner])
    ending = property(lambda self: word_of(Ending(self.game.ending)) if self.game.ending else None)

    @property
    def conflict(self):
        """Its type and ring, or None."""
        conflict = self.game.conflict
        return (TYPES[conflict.type], ELEMENTS[conflict.ring]) if conflict.active else None

    @property
    def favor(self):
        game = self.game
        return None if game.favor == NONE else f"{'ab'[game.favor]} {TYPES[game.favor_type]}"

    @property
    def story(self):
        """All that has happened, in words."""
        log = self.packed.records[0]["log"]
        return "\n".join(Teller(self.packed).lines(log["notes"][: log["n_notes"]]))

    # Decisions

    @property
    def asking(self):
        return None if self.ending else word_of(Ask(self.game.decision.kind))

    @property
    def decider(self):
        return None if self.ending else self.players[self.game.decision.seat]

    @property
    def options(self):
        return list(self._options())

    def _options(self):
        assert self.asking, f"the game is over: {self.ending}"
        decision, labels = self.game.decision, {}
        for index, option in enumerate(decision.options[: decision.n_options]):
            label = first = self._label(Ask(decision.kind), option)
            copy = 1
            while label in labels:
                copy += 1
                label = f"{first} #{copy}"
            if "idle" not in label.split():
                labels[label] = index
        return labels

    def _label(self, kind, option):
        act, card, number = act_of(option), card_of(option), number_of(option)
        if option == PASS:
            return "no" if kind in (Ask.MAY, Ask.PAY_WITH_CARDS) else "pass"
        if act in _VERBS:
            nth = ability_of(option) - self.kit.cards[card].first_ability if act == Act.USE else 0
            return f"{_VERBS[act]} {self.ids[card]}" + f" ability-{nth + 1}" * (nth != 0)
        if act == Act.CARD:
            return self._card_label(card)
        match kind:
            case Ask.MAY | Ask.PAY_WITH_CARDS:
                return "yes"
            case Ask.DECLARE:
                return f"{TYPES[number >> 3]} {ELEMENTS[number & 7]}"
            case Ask.RING | Ask.RING_EFFECT:
                return ELEMENTS[number]
            case Ask.FAVOR:
                return TYPES[number]
            case Ask.COPY:
                return f"ability-{number - self.kit.cards[card].first_ability + 1}"
            case Ask.CHOOSE:
                steps = self.kit.code[number : self.kit.code[number - 1].end]
                return " ".join(word_of(Op(step.op)) for step in steps if step.op >= Op.DUEL)
        return str(number)

    def _card_label(self, card):
        game, zone = self.game, self.game.zone[card]
        seat = game.pieces[game.place[card]].seat if zone == Zone.PLAY else card >> 7
        placed = zone in (Zone.FACEUP, Zone.FACEDOWN) or self.kit.cards[card].type == Type.PROVINCE
        return f"{self.ids[card]} {'ab'[seat]}" + f" place-{game.place[card]}" * placed

    def matching(self, words):
        """The labels that hold these words, with their options' indexes."""
        wanted, options = set(str(words).split()), self._options()
        return {label: index for label, index in options.items() if wanted <= set(label.split())}

    def answer(self, *answers):
        """Answer the next decisions. Of labels that differ only in `#2`, the first is taken."""
        for words in answers:
            found = self.matching(words)
            assert len({label.split(" #")[0] for label in found}) == 1, (
                f"{words!r} is not one of {self.decider.name}'s options "
                f"for {self.asking}: {self.options}\n{self.story}"
            )
            self.choose(min(found.values()))

    def choose(self, index):
        assert self.command(Verb.APPLY, index)
        self.command(Verb.ADVANCE)

    # Longer steps

    def pass_until(self, *goals):
        """Pass, or else take the first option, until a kind of decision or `"fate phase"` comes."""
        while self.asking not in goals and f"{self.phase} phase" not in goals:
            assert self.asking, f"the game ended before {goals}: {self.ending}"
            self.choose(0)

    def attack(self, type_, ring, attackers, defenders=None, place=0, by=None, covert=None):
        """Go on to a player's next opportunity, `a`'s by default, and declare a conflict.

        It stops at any reaction to the declaration, after which `defend` goes on.
        """
        by = by or self.a
        self.pass_until("declare")
        while self.decider is not by:
            self.answer("pass")
            self.pass_until("declare")
        self.answer(f"{type_} {ring}")
        if self.asking == "province":
            self.answer(f"place-{place}")
        self._declare("attacker", attackers)
        self._declare("covert", covert)
        if self.asking != "reaction" or defenders is not None:
            self.defend(defenders)

    def defend(self, defenders=None):
        """Pass on any reactions, and declare these defenders or none."""
        while self.asking == "reaction":
            self.answer("pass")
        self._declare("defender", defenders)

    def _declare(self, kind, names):
        names = split_list(names or "")
        if kind == "attacker" and self.game.fighting:
            # The only possible first attacker was not asked for.
            names.remove(*self.names_of_slots(self.game.fighting))
        for name in names:
            assert self.asking == kind, f"{name} cannot be declared: {self.asking}\n{self.story}"
            self.answer(name)
        if self.asking == kind:
            self.answer("pass")

    def resolve(self):
        """Both pass in this action window. It stops at the next decision of any kind."""
        assert self.asking == "action", self.asking
        for _ in range(2 - self.game.stack[self.game.depth - 1].count):
            self.answer("pass")

    def finish_conflict(self):
        """Pass on everything until the conflict is over."""
        while self.conflict and self.asking:
            self.choose(0)
