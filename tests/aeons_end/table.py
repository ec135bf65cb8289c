"""A game of Aeon's End that a test lays out and plays by names.

    table = Table("rageborne", mages="kadir, jian", market="ignite")
    kadir, jian = table.players
    kadir.prep("ignite", "I")
    table.put_in_play("needlemaw", life=5)
    table.begin_turn(kadir)             # stops at the first decision
    table.answer("ignite", "needlemaw") # cast it, and aim it
    assert table.in_play == [("needlemaw", 3)] and jian.charges == 1

A new table has done the nemesis's set-up and waits before the first turn, as it does after each.
Decisions with one option are never asked. `table.asking` and `table.options` show the one that is;
an answer is any words of an option's label. Hands are sorted lists of ids, decks are listed from
the top, and discard piles from the oldest. They can be set with a list or with "crystal*3, spark".
"""

from sim.aeons_end.assembling import NUMERALS
from sim.aeons_end.kernel import terms
from sim.aeons_end.kernel.entries import Verb
from sim.aeons_end.kernel.moves import move
from sim.aeons_end.kernel.terms import NONE, PASS, Act, Ask
from sim.core.packing import word_of
from tests.aeons_end.position import Position

TARGETS = {terms.NEMESIS: "nemesis", terms.TOKEN: "token", terms.SWEEP: "sweep"}


class Table(Position):
    # Decisions

    @property
    def asking(self):
        """The kind of decision: "move" in the main phase, "pause" between turns, or None."""
        return None if self.ending else word_of(Ask(self.record["decision"]["kind"]))

    @property
    def options(self):
        return list(self._options())

    def _options(self):
        assert self.asking, f"the game is over: {self.ending}"
        self.command(Verb.LIST_CHOICES)
        choices = self.minds[0]["choices"][: self.minds[0]["n_choices"]].tolist()
        labels = {}
        for choice in choices:
            label = self._label(Ask(self.record["decision"]["kind"]), choice)
            labels[f"{label} #{choice}" if label in labels else label] = choice
        return labels

    def _label(self, kind, choice):
        if kind == Ask.MOVE:
            return self._move_label(Act(choice & 15), choice >> 4 & 63, choice >> 10)
        if choice == PASS:
            return "no" if kind in (Ask.YES_NO, Ask.ABILITY) else "pass"
        match kind:
            case Ask.YES_NO | Ask.ABILITY:
                return "yes"
            case Ask.CARD | Ask.DISCARD_ORDER | Ask.CORRUPTION:
                return self.card_id(choice)
            case Ask.CAST | Ask.SPELL:
                spell = self.card_id(self.record["spells"][choice])
                return f"{self.players[choice >> 3].name} {NUMERALS[choice & 3]} {spell}"
            case Ask.PLAYER | Ask.WHOSE_TURN | Ask.TURN_CARD:
                return self.turn_card_id(choice)
            case Ask.BREACH:
                return NUMERALS[choice]
            case Ask.PILE:
                return "devoured" if choice == terms.DEVOURED else self.card_id(choice)
            case Ask.TARGET | Ask.MINION:
                return TARGETS.get(choice) or self._slot_id(choice)
            case Ask.ORDER:
                return self.nemesis_deck[choice]
        return str(choice)  # a branch, counted from 0, or an amount

    def _move_label(self, act, what, where):
        kind = {
            Act.PLAY: Ask.CARD, Act.PREP: Ask.CARD, Act.BUY: Ask.PILE, Act.USE: Ask.SPELL,
            Act.FOCUS: Ask.BREACH, Act.OPEN: Ask.BREACH, Act.ABILITY: Ask.PLAYER,
            Act.BUY_OFF: Ask.MINION,
        }.get(act)  # fmt: skip
        words = [word_of(act), *([self._label(kind, what)] if kind else [])]
        words += [NUMERALS[where]] if act == Act.PREP else []
        return " ".join(words + ([list(self.counters)[what]] if act == Act.PUSH_BACK else []))

    def _matching(self, answer):
        words = set(str(getattr(answer, "name", answer)).split())
        return [choice for label, choice in self._options().items() if words <= set(label.split())]

    def can(self, answer):
        """Whether an answer, such as "buy jade" or "prep spark II", is legal."""
        return bool(self._matching(answer))

    def answer(self, *answers):
        """Answer decisions in turn, each with the first option that has all the words given.

        Moves: "play jade", "play-plain", "buy jade", "buy devoured", "charge", "focus II",
        "open II", "prep spark I", "use aurora", "ability kadir", "buy-off woven-sky",
        "push-back breach-1" and "end".
        """
        for answer in answers:
            found = self._matching(answer)
            assert found, f"{answer!r} is not among the options of {self.asking}: {self.options}"
            assert self.command(Verb.APPLY, found[0])
            self.command(Verb.ADVANCE)

    def answer_any(self):
        """Take the first option of each decision, up to the main phase or the turn's end."""
        while self.asking not in ("move", "pause", None):
            self.answer(self.options[0])

    # Playing

    def begin_turn(self, whose, *answers):
        """Draw a turn-order card. It is taken from the deck, or made up if it is not there."""
        assert self.asking == "pause", f"still asking for {self.asking}: {self.options}"
        deck, name = self.record["turn_deck"], self.turn_card_id(self.turn_card(whose))
        cards = deck["cards"][: deck["n"]].tolist()
        if name in self.turn_deck:
            del cards[-1 - self.turn_deck.index(name)]
        deck["n"] = len(cards) + 1
        deck["cards"][: deck["n"]] = [*cards, self.turn_card(whose)]
        self.command(Verb.APPLY, terms.YES)
        self.record["pause_at"] = self.record["n_turns"] + 1
        self.command(Verb.ADVANCE)
        self.answer(*answers)

    def main_phase(self, player, hand=None):
        """Begin a player's turn, and keep all their spells."""
        if hand is not None:
            player.hand = hand
        self.begin_turn(player)
        if self.asking == "cast":
            self.answer("pass")

    def play(self, name, *answers):
        """Play a gem or relic in the main phase. If it is not in hand, it is added first."""
        player, card = self.players[self.record["active"]], self.kind(name)
        if self.card_id(card) not in player.hand:
            player.hand = [*player.hand, name]
        assert self.command(Verb.APPLY, move(Act.PLAY, card, 0)), f"asking for {self.asking}"
        self.command(Verb.ADVANCE)
        self.answer(*answers)

    def end_turn(self, *answers):
        """End the main phase. Played cards that the answers do not order go in any order."""
        self.answer("end", *answers)
        while self.asking == "discard-order":
            self.answer(self.options[0])

    def nemesis_turn(self, *answers, draw="blank"):
        """Begin a nemesis turn that draws this card, or, with None, the deck's own."""
        if draw:
            self.nemesis_deck = [draw, *self.nemesis_deck]
        self.begin_turn("nemesis", *answers)

    def _run(self, effect, slot, answers):
        assert self.asking in ("pause", "move"), f"still asking for {self.asking}: {self.options}"
        self.record["decision"]["kind"] = Ask.NOTHING
        self.command(Verb.PUSH, effect, slot)
        self.command(Verb.ADVANCE)
        self.answer(*answers)

    def unleash(self, *answers):
        self._run(self._kits[0]["nemesis"]["unleash"], NONE, answers)

    def run_routine(self, name, *answers):
        self._run(self.kit.routines[name], NONE, answers)

    def resolve(self, name, *answers):
        """Resolve a nemesis card's effect, and nothing else. A minion must be in play."""
        card = self._kits[0]["threats"][self.threat(name)]
        slot = self.slot(name) if card["type"] == terms.ThreatType.MINION else NONE
        self._run(card["effect"] or card["persistent"], slot, answers)

    def resample_hidden(self, luck):
        self.command(Verb.RESAMPLE, luck)
