"""A mage who follows a buying plan."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sim.aeons_end.assembling import NUMERALS
from sim.aeons_end.cycling.judging import Judge
from sim.aeons_end.cycling.plans import GAIN, Plan, Step, Study, words_in
from sim.aeons_end.cycling.practice import SEAT, Move, Practice
from sim.aeons_end.kernel.terms import PASS, Act, Ask, Event
from sim.aeons_end.models import Card
from sim.core.errors import InputError
from sim.core.names import slug

_ACTS = {"buy": Act.BUY, "focus": Act.FOCUS, "open": Act.OPEN, "charge": Act.CHARGE}
_MOST_DECISIONS = 500
"""In one turn. Only home-made cards that feed each other get there."""


class TurnPlayed(NamedTuple):
    hand: tuple[str, ...]
    actions: tuple[str, ...]
    aether: int
    unspent: int
    damage: int


@dataclass
class _Awaited:
    """A bought card, behind so many other copies of itself."""

    step: int
    card: int
    ahead: int


@dataclass
class Course:
    """One game. `paid` and `in_hand` give a turn for each step that got so far, by its place."""

    turns: list[TurnPlayed] = field(default_factory=list)
    paid: dict[int, int] = field(default_factory=dict)
    in_hand: dict[int, int] = field(default_factory=dict)
    passed_over: set[int] = field(default_factory=set)


def _play_order(entry: Card, packed: Any) -> tuple[bool, ...]:
    """Relics go while the hand is full, and cards that look at the table go last."""
    return "played" in words_in(entry), entry.type != "relic", bool(packed["aether"])


class Follower:
    def __init__(self, study: Study, plan: Plan, practice: Practice) -> None:
        self._study, self._plan, self._practice = study, plan, practice
        self._judge = Judge(practice)
        self._play_orders = [
            _play_order(study.content.cards[id_], card)
            for id_, card in zip(practice.ids, practice.cards, strict=True)
        ]
        self._next_step = 0
        self._awaited: list[_Awaited] = []
        self._actions: list[str] = []
        self._course = Course()

    def play(self) -> Course:
        practice = self._practice
        while len(self._course.turns) < self._study.turns:
            hand = sorted(practice.hand, key=self._judge.rank, reverse=True)
            self._play_turn()
            if practice.game["active"] == SEAT:
                turn, cards = practice.turn, tuple(practice.ids[card] for card in hand)
                figures = turn["earned"], turn["aether"] + turn["restricted"], turn["dealt"]
                self._read_log(turns_ahead=1)
                self._course.turns.append(TurnPlayed(cards, (*self._actions,), *map(int, figures)))
                self._actions.clear()
        return self._course

    def _play_turn(self) -> None:
        """Anyone's turn. The ally declines everything."""
        practice = self._practice
        practice.begin_next_turn()
        for _ in range(_MOST_DECISIONS):
            if practice.asking == Ask.PAUSE:
                return
            if not practice.asking:
                break
            if practice.game["active"] == SEAT:
                self._decide()
            else:
                practice.answer(PASS if PASS in practice.choices else practice.choices[0])
        raise InputError(
            f"The game ends, or loops, on the mage's turn {len(self._course.turns) + 1}. "
            "Lower --turns, or change the plan."
        )

    def _decide(self) -> None:
        practice, rank = self._practice, self._judge.rank
        if practice.asking == Ask.MOVE:
            self._read_log()
            if not (self._use_cards() or self._take_step() or self._make_room()):
                practice.answer(Act.END)
        elif practice.asking == Ask.CAST:
            spells = practice.prepped
            practice.answer(max(spells, key=lambda spot: rank(spells[spot]), default=PASS))
        elif practice.asking == Ask.DISCARD_ORDER:
            practice.answer((max if self._study.best_first else min)(practice.choices, key=rank))
        else:
            practice.answer(self._judge.best_choice(practice))

    def _use_cards(self) -> bool:
        """Prep a spell, use an effect that gains something, or play a card, in that order."""
        practice, judge = self._practice, self._judge
        if preps := practice.moves(Act.PREP):
            practice.answer(max(preps, key=self._prep_order).choice)
            return True
        for move in practice.moves(Act.USE, Act.ABILITY):
            own = move.act == Act.USE or move.what == SEAT
            if own and judge.worth_after(practice, move.choice) > judge.worth(practice) + 0.01:
                self._actions += ["ability"] * (move.act == Act.ABILITY)
                practice.answer(move.choice)
                return True
        if plays := practice.moves(Act.PLAY):
            practice.answer(min(plays, key=lambda move: self._play_orders[move.what]).choice)
        return bool(plays)

    def _prep_order(self, move: Move) -> tuple[object, ...]:
        player = self._practice.player
        bonus = player["bonuses"][move.where] * (player["opened"] >> move.where & 1)
        return self._judge.rank(move.what), bonus, -move.where

    def _take_step(self) -> bool:
        """Pay for the plan's next step. One that has lost its point is passed over."""
        practice = self._practice
        while self._next_step < len(self._plan):
            step = self._study.steps[self._plan[self._next_step]]
            if (what := self._object_of(step)) is None:
                self._course.passed_over.add(self._next_step)
                self._next_step += 1
                continue
            move = next((m for m in practice.moves(_ACTS[step.act]) if m.what == what), None)
            if move:
                self._course.paid[self._next_step] = len(self._course.turns) + 1
                self._pay_for(move)
                self._next_step += 1
            return move is not None
        return False

    def _object_of(self, step: Step) -> int | None:
        """The pile or breach that a step is about, or None if it is empty, open or full."""
        practice, player = self._practice, self._practice.player
        if step.card:
            pile = practice.ids.index(step.card)
            return pile if practice.game["stock"][pile] else None
        if step.breach is None:
            return 0 if player["charges"] < player["capacity"] else None
        return step.breach if player["closed"] >> step.breach & 1 else None

    def _make_room(self) -> bool:
        """Open, or else focus, the lowest breach that would take a spell stuck in hand."""
        practice = self._practice
        if not (
            self._study.spare_to_breaches and any(self._judge.is_spell[c] for c in practice.hand)
        ):
            return False
        focused = int(practice.turn["focused"])
        moves = [m for m in practice.moves(Act.OPEN, Act.FOCUS) if not focused >> m.what & 1]
        if moves:
            self._pay_for(min(moves, key=lambda move: (move.what, move.act != Act.OPEN)))
        return bool(moves)

    def _pay_for(self, move: Move) -> None:
        practice = self._practice
        before = practice.to_draw
        practice.answer(move.choice)
        if move.act != Act.BUY:
            breach = NUMERALS[move.what] * (move.act != Act.CHARGE)
            self._actions.append(slug(f"{move.act.name} {breach}"))
            return
        self._actions.append(practice.ids[move.what])
        while self._judge.is_inside_effect(practice):
            practice.answer(self._judge.best_choice(practice))
        self._await(move.what, before)

    def _await(self, card: int, before: list[int]) -> None:
        after = self._practice.to_draw
        if after.count(card) == before.count(card):
            return  # It went to the ally.
        on_top = after == [card, *before]
        for awaited in self._awaited:
            awaited.ahead += on_top and awaited.card == card
        self._awaited.append(_Awaited(self._next_step, card, 0 if on_top else before.count(card)))

    def _read_log(self, turns_ahead: int = 0) -> None:
        """Note cards gained for free, and bought cards that have reached the hand."""
        practice, turn = self._practice, len(self._course.turns) + 1 + turns_ahead
        for event, subject in practice.notes():
            if event == Event.GAIN:
                self._actions.append(GAIN + practice.kit.cards[subject])
            if event not in (Event.DRAW, Event.TO_HAND):
                continue
            card = practice.ids.index(practice.kit.cards[subject])
            if event == Event.TO_HAND and not self._judge.is_spell[card]:
                continue  # A gem comes back from the table, where it has been in hand before.
            for awaited in self._awaited:
                awaited.ahead -= awaited.card == card
                if awaited.ahead < 0:
                    self._course.in_hand.setdefault(awaited.step, turn)
