"""The compiled rules of a whole game: MK-G1 to MK-G117. Rulings: docs/mage-knight.md.

A game is a machine that stops at decisions. `flow.advance` runs it to the next one, a bot picks the
index of an option, and `flow.apply` takes it. Rules never call a bot.

All that is under way is a frame on one stack. A frame's task is one function, which is called until
it pops the frame. To put a question, it offers options and calls `ask`; when it is next called,
`take_answer` gives the option chosen. A question with one option answers itself, but for FIGHT.

`game.decision` has a `kind`, the `seat` that decides, and `options`. An option packs an `Act` and
three numbers, which `decisions` reads. `terms.Ask` and `terms.Act` say what they are. PASS comes
first where it is offered, and copies of a card are offered once.

| Folder    | Holds                                                        |
|-----------|--------------------------------------------------------------|
| here      | Rounds, turns, the map, sites, offers and scoring            |
| `deeds/`  | Cards, units, skills and mana outside combat                 |
| `fights/` | Handing a fight to the combat solver, and taking its result  |
| `bots/`   | The players                                                  |
"""
