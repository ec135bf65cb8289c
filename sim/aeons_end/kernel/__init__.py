"""The compiled rules of Aeon's End, second edition: AE-1 to AE-60. Rulings: docs/aeons-end.md.

A game is a machine that stops at decisions. `flow.advance` runs it to the next one, a bot answers
in `choosing.choose`, and `flow.apply` takes the answer. Rules never call a bot.

A bot reads `game.decision`:

- `kind` is an `Ask`, which says what the options number, and `seat` decides.
- For `Ask.MOVE` there is no list. Test moves with the predicates of `moves`, or list them with
  `things_for` and `places_for`, and answer with `moves.move(act, what, where)`.
- Otherwise answer with one bit's number from `options`. `PASS` declines, if it is offered. A
  decision with one option is never asked.
- In the middle of an effect, `kit.code[decision.pc]` is the instruction that asks and
  `stack.top_frame(game)` says whose effect it is. Where it asks twice, `frame.held` is the first
  answer.

To put a value on an effect, walk it: the steps of the block at `head` start at `head + 1` and stop
at `kit.code[head].end`, and each one's `end` is the next. `options.branch_at` finds a branch.
`amounts` and `options` work on any frame and change nothing; `stack.blank_frame` and
`casting.describe_cast` fill a bot's own frame for an effect that is not running.

A fair bot leaves alone `game.luck`, cards marked UNSEEN or UNPLACED, and the threats of `game.deck`
that are not `threats.is_seen`. To look ahead it copies the game, turns the copy's `logging` off,
and calls `hidden.resample_hidden` on it.
"""
