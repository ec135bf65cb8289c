"""The compiled rules of a fight between two heroes: MK-G94 to MK-G103, and its bots.

Each hero has one of the combat solver's kits and states, so cards and mana work as in any fight.
A duel is a machine that stops at decisions: `menus.list_moves` lists the moves of `duel.actor`,
and `flow.apply` makes one. Rules never call a bot. Rulings: docs/mage-knight.md.

A hero's *go* is one attack, one block, or the spending of one attack's damage. It is a row of moves
that ends in DONE or RETREAT, and a bot plans it as a whole.
"""
