"""The choices inside a card: each is tried on a copy of the game, and the best outcome is taken."""

from sim.aeons_end.cycling.practice import Practice
from sim.aeons_end.kernel.terms import LAST_STEP, N_BREACHES, PASS, Ask, CardType

FEWEST_CARDS = 8
"""Thinning stops here."""
_DEEPEST = 4
_BETWEEN_EFFECTS = (Ask.NOTHING, Ask.MOVE, Ask.CAST, Ask.DISCARD_ORDER, Ask.PAUSE)
_NOT_WEIGHED = (Ask.TURN_CARD, Ask.ORDER, Ask.AMOUNT)

# In aether, which counts the same as damage.
_RESTRICTED, _DISCOUNT, _CHARGE, _LIFE, _BREACH_STEP = 0.9, 0.5, 0.05, 0.25, 1.5
_THINNED, _KEPT_CARD, _EXHAUSTED = 1.25, 10, -100
_SPELL_IN_HAND, _PREPPED, _SOONER = 0.5, 0.1, 0.001
_PER_COST = 0.6


class Judge:
    """Values positions from the cards' numbers, never their names."""

    def __init__(self, practice: Practice) -> None:
        cards = practice.cards
        fixed = (cards["aether"] + cards["damage"]).tolist()
        self.cost: list[int] = cards["cost"].tolist()
        self.is_spell: list[bool] = (cards["type"] == CardType.SPELL).tolist()
        self._is_filler = [(c, n) == (0, 1) for c, n in zip(self.cost, fixed, strict=True)]
        self._yield = [n or max(1, _PER_COST * c) for c, n in zip(self.cost, fixed, strict=True)]

    def rank(self, card: int) -> tuple[int, bool]:
        """Dearer is better, and a mage's own starter beats a Crystal or Spark."""
        return self.cost[card], not self._is_filler[card]

    def worth(self, practice: Practice) -> float:
        turn, player = practice.turn, practice.player
        hand, prepped, to_draw = practice.hand, [*practice.prepped.values()], practice.to_draw
        owned = hand + prepped + to_draw + practice.played
        opened, steps = int(player["opened"]), player["steps"].tolist()
        progress = sum(LAST_STEP + 1 if opened >> b & 1 else steps[b] for b in range(N_BREACHES))
        fillers = sum(self._is_filler[card] for card in owned)
        return float(
            turn["aether"]
            + turn["dealt"]
            + _RESTRICTED * turn["restricted"]
            + _DISCOUNT * turn["discount"]
            + _CHARGE * player["charges"]
            + (_LIFE * player["life"] or _EXHAUSTED)
            + _BREACH_STEP * (progress + sum(player["bonuses"].tolist()))
            + sum(self._yield[c] * (_SPELL_IN_HAND if self.is_spell[c] else 1) for c in hand)
            + sum(self._yield[card] + _PREPPED for card in prepped)
            + (len(owned) - fillers) * _KEPT_CARD
            + sum(self.cost[card] for card in owned)
            - _THINNED * min(fillers, len(owned) - FEWEST_CARDS)
            - _KEPT_CARD * max(0, FEWEST_CARDS - len(owned))
            - _SOONER * sum(place * self.cost[card] for place, card in enumerate(to_draw))
        )

    def is_inside_effect(self, practice: Practice) -> bool:
        return practice.asking not in _BETWEEN_EFFECTS

    def best_choice(self, practice: Practice, depth: int = 0) -> int:
        """Among equals, declining comes first."""
        choices = sorted(practice.choices, key=lambda choice: choice != PASS)
        if depth >= _DEEPEST or practice.asking in _NOT_WEIGHED:
            return choices[0]
        return max(choices, key=lambda choice: self.worth_after(practice, choice, depth + 1))

    def worth_after(self, practice: Practice, choice: int, depth: int = 0) -> float:
        trial = practice.after(choice)
        while self.is_inside_effect(trial):
            trial.answer(self.best_choice(trial, depth))
            depth += 1
        return round(self.worth(trial), 6)
