"""The word lists and notes of docs/l5r-vocabulary.md."""

from typing import get_args

from sim.core.english import capitalised
from sim.core.glossaries import Glossary, WordList
from sim.l5r import effects as fx
from sim.l5r import wording
from sim.l5r.kernel.terms import MAX_TRAITS
from sim.l5r.models import Before
from sim.l5r.packing import MAX_INSTRUCTIONS


def _words(title: str, introduction: str, phrases: dict[str, str]) -> WordList:
    meanings = {word: capitalised(text.format(who="the player")) for word, text in phrases.items()}
    return WordList(title, introduction, meanings)


_TRIGGERS = list(wording.TRIGGERS.items())
_N_INTERRUPTS = len(get_args(Before))

GLOSSARY = Glossary(
    "Legend of the Five Rings",
    fx.GROUPS,
    {fx.OnCards: "Which cards", fx.OnPlayer: "Which player"},
    (
        _words(
            "Known cards",
            '"I" am whoever uses the ability. The bearer is an attachment\'s host, or else the '
            'card itself. "That card" is the one that the trigger is about.',
            wording.REFS,
        ),
        _words("States", "What a card is.", wording.STATES),
        _words("Quantities", "Any of these can stand for an amount.", wording.QUANTITIES),
        _words("Facts", "Conditions. The last eight are about the trigger.", wording.FACTS),
        _words("Marks", "What a character can gain.", wording.MARKS),
        _words("Player rules", "What can hold for a player and their cards.", wording.RULES),
        _words("Interrupts", "The player is the one in `by`.", dict(_TRIGGERS[:_N_INTERRUPTS])),
        _words("Reactions", "The player is the one in `by`.", dict(_TRIGGERS[_N_INTERRUPTS:])),
    ),
    {
        "Limits": (
            "A field or effect that can do nothing where it stands, such as `cancel` in an action, "
            "is refused. A constant cannot depend on current skills, glory or totals. An entry "
            f"holds up to {MAX_INSTRUCTIONS} effects, and the cards of a match can test "
            f"{MAX_TRAITS} different traits. A game whose effects loop for ever ends as unfinished."
        )
    },
)
