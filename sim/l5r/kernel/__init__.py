"""The compiled rules of the L5R card game of 2017: L5R-1 to L5R-66. Rulings: docs/l5r.md.

A game is a machine that stops at decisions. `flow.advance` runs it to the next one, a bot answers
in `choosing.choose` with the index of an option, and `flow.apply` takes it. Rules never call a bot.

`game.decision` has a `kind`, the `seat` that decides, and two or more `options`. An option packs an
act, a card and a number, which `decisions` reads. PASS is the first where it is offered, as marked
by * below. Copies in a hand or a discard pile are offered once. `frame` is `stack.top_frame(game)`.

| `Ask`                   | Options                                                               |
|-------------------------|-----------------------------------------------------------------------|
| MULLIGAN*               | a card to set aside, asked until PASS                                 |
| DYNASTY*, ACTION*       | USE a card's `ability_of`, PLAY, PLAY_INTO_CONFLICT, ATTACH, DUPLICATE |
| REACTION*, INTERRUPT*   | USE, in answer to `game.happened[happening_of(option)]`               |
| EXTRA_FATE, HOST        | a number, or a character, for `frame.card`, which is being played     |
| BID, DUEL_BID           | 1 to 5. `game.duel` is the duel                                       |
| PAY_WITH_CARDS*         | the number of cards to discard in place of honor                      |
| DECLARE*                | `type * 8 + ring`                                                     |
| PROVINCE                | a province's card, in the order of their places                       |
| ATTACKER*, DEFENDER*    | one more character, until PASS. The first attacker is a must          |
| COVERT*                 | an enemy character                                                    |
| RAZE*, REGROUP*         | a dynasty card to discard: from a province just broken, or one's own  |
| RING_EFFECT*            | a ring, whose code starts at `kit.rings[ring]`                        |
| FAVOR                   | a type                                                                |
| FADE, RESTRICTED        | the next character without fate, or an attachment, to discard         |
| DISCARD                 | a card from the hand of `frame.seat`                                  |
| PICK(*)                 | a card for the PICK at `frame.pc`; its `next_use` leads to the effects |
| CHOOSE, MAY*            | where the branch's code starts                                        |
| SEARCH(*), RING         | a card or a ring, for the instruction at `frame.pc`                   |
| COPY, NEW_HOST          | an ability, or a character, for `frame.held`                          |

A seat that is `kit.heedful` is offered only the actions that its brain heeds: see `moments`.

At a decision all skills, marks, facts and totals are current, also halfway through a declaration.
To judge an ability, `abilities.describe_use` fills a bot's own frame. Then walk `kit.code` from the
ability's `costs` to its `end`; `changes.pickable` gives a pick's candidates, `picking.add_pick`
tries one, and `changes` and `selecting` say what each effect would do. They change nothing.

A fair bot leaves alone `game.luck`, `game.sealed_bid`, `game.answer`, and which card any is that
fails `zones.is_known`, even if an option names it. To look ahead it copies the game, turns the
copy's `logging` off, and calls `hidden.resample_hidden` on it.
"""
