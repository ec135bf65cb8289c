"""An independent check of the Mage Knight combat solver.

It shares no code and no data with the solver, and prefers being plainly right to being fast.

    tokens, cards, troops   the content, entered a second time in the terms of `notation`
    state                   the fight as it stands
    mana, verbs, deeds      what the hero can do with one card, unit or skill
    foes, rules             what that does to the enemies, phase by phase
    search                  a brute force over those rules
    referee                 replays one of the solver's plays under those rules
    fights, compare         random fights, and the comparison itself

`python -m tests.oracle N SEED` compares N fights and prints each disagreement.
"""
