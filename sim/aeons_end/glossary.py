"""The word lists and notes of docs/aeons-end-vocabulary.md."""

from sim.aeons_end import effects as fx
from sim.aeons_end.checking import MAX_INSTRUCTIONS
from sim.aeons_end.kernel.terms import MAX_CARDS, MAX_MAGES, MAX_OWNED, MAX_THREATS
from sim.core.glossaries import Glossary, WordList

COUNTS = WordList(
    "Counts",
    "`per`, `count` and `while` take the name of one of the nemesis's counters, or one of these. "
    "Goals and passives cannot count anything about a player, a card, a minion or a step.",
    {
        "players, gravehold-life, empty-piles": "The table",
        "most-prepped-spells": "The most that any one player has",
        "nemesis-life, nemesis-tier, nemesis-deck": "The nemesis",
        "curses, side-minions, full-counters": "Its curse deck, side minions in play, and counters",
        "turn-cards, nemesis-turn-cards, own-turn-cards": "Discarded turn-order cards",
        "shared-turn-cards": "Discarded wild and paired turn-order cards",
        "player-next": "After `peek`: 1 if the next turn is a player's, else 0",
        "life, charges, trophies, open-breaches, closed-breaches": "The player's",
        "cards-in-hand, gems-in-hand": "The player's hand",
        "exhausted, own-turn": "1 or 0, for the player",
        "prepped-spells, aligned-spells, misaligned-spells": "The player's, other than this one",
        "dearest-spell": "The highest cost among those; -1 for none",
        "adjacent-spells, copies-prepped, team-copies-prepped, own-pile": "This card",
        "earlier-copies": "Of this card: played, cast or gained this turn",
        "minion-life": "This minion's",
        "arrival": "How many of this minion's kind were in play once it entered",
        "moved, last-cost": "The cards or tokens that the step before moved; that card's cost",
        "kills": "1 if the latest hit killed a minion of the nemesis deck, else 0",
        "milled-tier, milled-attack": "After `mill`: that card's tier; 1 if it was an attack",
    },
)
WHO = WordList(
    "Who",
    "The team breaks ties. A nemesis's effects have no `you`, except where a field above names a "
    "player. Some effects also take `team`: the players share it out freely.",
    {
        "you, active, owner": "Whose effect it is; the player whose turn it is; this card's owner",
        "any, ally": "One player. From a nemesis, one who can bear the whole loss if anyone can",
        "another, that": "Not the player last picked; that same player",
        "each, each-ally": "In seat order",
        "next": "The owner of the turn-order card just shown",
        "lowest-life": "Of those who are not exhausted",
        "most-life, most-charges, most-open-breaches, most-prepped-spells": "Whoever leads in this",
    },
)
PASSIVES = WordList(
    "Passive rules",
    "Those with n take `amount` and `per`.",
    {
        "immune": "It takes no damage",
        "armor": "Hits on it are smaller by n",
        "hit-cap": "A hit on it counts as n at most",
        "position": "Spells from other breaches than number n deal it half, rounded up",
        "misaligned-cap": "They deal at most n instead",
        "taunt": "All damage must go to it",
        "side-taunt": "All damage must go to a side minion, if there is one",
        "shields-nemesis": "The nemesis takes no damage",
        "fragile": "It is discarded when the nemesis takes damage",
        "recycles": "It goes to the bottom of its deck whenever it is discarded",
        "token-life": "Token minions have n more life",
        "side-life": "Side minions enter with n more life",
        "locks-counters": "Nobody can pay a `push_cost`",
        "no-life-cap": "The nemesis can heal past its starting life",
        "curses-linger": "A destroyed curse goes to any player's discard pile",
        "falls-with-side-deck": "The players win when a turn ends with no side minion in play",
    },
)

GLOSSARY = Glossary(
    "Aeon's End",
    fx.GROUPS,
    {fx.Counted: "Amount", fx.Moving: "Which cards"},
    (COUNTS, WHO, PASSIVES),
    {
        "Limits": (
            "An effect that cannot be played where it stands, such as `hurt-minion` on a gem, is "
            f"refused. An entry holds up to {MAX_INSTRUCTIONS:,} effects. One set-up can draw on "
            f"{MAX_CARDS} player cards, {MAX_MAGES - 1} mages and {MAX_THREATS} nemesis cards, and "
            f"a game holds up to {MAX_OWNED - 1} player cards. A game whose effects loop for ever "
            "ends as unfinished."
        )
    },
)
