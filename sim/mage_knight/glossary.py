"""The word lists and notes of docs/mage-knight-vocabulary.md."""

from sim.core.english import capitalised, sentence
from sim.core.glossaries import Glossary, WordList
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.amounts import LIMITS, MOST_COURSES, MOST_EFFECTS
from sim.mage_knight.phrases import RULES
from sim.mage_knight.scenario_models import TACTIC_EFFECTS
from sim.mage_knight.scenarios.capacities import MOST_STARTING_CARDS
from sim.mage_knight.scenarios.kernel import terms
from sim.mage_knight.world_describing import ROLES

_AMOUNTS = "\n".join(
    f"| {what.capitalize()} | {one:,} | {together:,} |" for what, (one, together) in LIMITS.items()
)
_REFUSED = f"""\
An id cannot be shared by a card, a unit and a skill, or by an enemy and a pile. A use that the
solver could not play as written is refused too:

- Points of two kinds, three elements, or two different `per`. Offer them with `choose`.
- Points beside a draw, `roll-crystals`, a reroll, `cancel-attack` or `rising_move`.
- `follow-up` or a `blocked` target without block points, or `roll-wounds` without attack points.
- Effects on enemies that pick their targets in different ways, or two of `follow-up`.
- An `at_once` token beside other tokens, points or lasting effects.
- `sideways`, `boost`, `trash-to-repeat`, `trash-to-gain`, `cast-from-offer`, `borrow-unit` or
  `recruit` beside points or one another, or in a unit's ability.
- `polarize`, `lead` or `bond` other than as a skill's one effect; `banner` other than as the one
  effect of an artifact's basic side; `wound-unit` outside a unit's ability.
- More than {MOST_COURSES:,} combinations of choices, {MOST_EFFECTS} effects in one use, or the \
amounts below.

| Amount | One use | A fight's home-made entries together, with copies and repeats |
|---|---|---|
{_AMOUNTS}"""
_ROOM = (
    f"The content can have {terms.MAX_HEROES} heroes, {terms.MAX_TERRAINS} terrains, "
    f"{terms.MAX_SITES - 1} sites, {terms.MAX_TOKEN_PILES} piles, {terms.MAX_TACTICS} tactics and "
    f"{terms.MAX_LEVELS} levels. A common deck or token pile holds {terms.MAX_PILE}, a starting "
    f"deck {MOST_STARTING_CARDS} cards, a garrison {terms.MAX_GARRISON} defenders, and a map "
    f"{terms.MAX_TILES} tiles."
)

GLOSSARY = Glossary(
    "Mage Knight",
    fx.GROUPS,
    {fx.Points: "Amount"},
    [
        WordList(
            "Rules",
            "A token's own fortification counts even where the site's does not.",
            {rule: sentence(text).removesuffix(".") for rule, text in RULES.items()},
        ),
        WordList(
            "Roles",
            "A site's role picks its rules. Its garrisons, prices and reward are its own.",
            {role: capitalised(text) for role, text in ROLES.items()},
        ),
        WordList(
            "Tactic effects",
            "A tactic has one at most. Its numbers count cards or dice.",
            {
                effect: capitalised(text.format(amount="`amount`", if_holding="`if_holding`"))
                for effect, text in TACTIC_EFFECTS.items()
            },
        ),
    ],
    {"Limits": _REFUSED, "Room in a scenario": _ROOM},
)
