"""The compiled combat solver: the Ultimate Edition's rules MK-C1 to MK-C72, and a search on them.

A fight is a machine that stops at decisions. `moves` lists the answers to one, and `flow.step`
gives an answer and runs on to the next. docs/architecture.md explains why the moves listed reach
every result that matters, and docs/mage-knight.md holds the rulings.
"""
