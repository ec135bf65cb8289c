"""Combinations of effects that a scenario could not play as they are written."""

from sim.core.assembling import Unplayable
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.kernel.terms import Face
from sim.mage_knight.scenarios.deeds.drafts import Draft
from sim.mage_knight.scenarios.kernel.deeds.terms import Op, Partner, Play

MOST_OF_A_GAIN = 99
_OUT_OF_TURN = fx.OutOfTurn | fx.Draw | fx.Token | fx.Crystal | fx.Fame | fx.Reputation | fx.Discard


def check_use(draft: Draft, act: Play) -> None:
    def has(kind: type) -> bool:
        return any(isinstance(effect, kind) for effect in draft.effects)

    fields, ops = draft.fields, [step.op for step in draft.steps]
    gives_points = fields["gives_move"] + fields["gives_influence"]
    at_once = [effect for effect in draft.effects if getattr(effect, "at_once", False)]
    pays_plainly = all(isinstance(e, fx.Discard) or e in at_once for e in draft.effects)
    problems = {
        "only a card can have `return-card` or `extra-turn`": (
            act != Play.CARD and (has(fx.ReturnCard) or has(fx.ExtraTurn))
        ),
        "`lend-die` belongs in `pass-on`": has(fx.LendDie) and act != Play.FOLLOW_UP,
        "`pass-on` cannot hold `pass-on`, `polarize`, `banner` or `wound-unit`": (
            act == Play.FOLLOW_UP
            and any(map(has, (fx.PassOn, fx.Polarize, fx.Banner, fx.WoundUnit)))
        ),
        "`curse` needs one `take-die` or `claim-die` beside it": (
            has(fx.Curse) and fields["takes_dice"] != 1
        ),
        "a die that is held must be the only one taken": (
            Op.HOLD_DIE in ops and fields["takes_dice"] != 1
        ),
        "a die that is turned needs a `token` beside it": Op.TURN_DICE in ops and not has(fx.Token),
        "`exploit`, `overload` and `rivals-discard` need a `token` or `crystal` beside them": (
            any(map(has, (fx.Exploit, fx.Overload, fx.RivalsDiscard)))
            and not (has(fx.Token) or has(fx.Crystal))
        ),
        "`give-wound` must come after a `heal` with `hand_only`": (
            Op.GIVE_WOUND in ops and Op.TRASH_WOUNDS not in ops[: ops.index(Op.GIVE_WOUND)]
        ),
        "`leap` must be the last effect, and cannot stand beside one that plays another card": (
            Op.LEAP in ops and (Op.LEAP in ops[:-1] or fields["partner"])
        ),
        "`healing` goes only with the readying of one unit": any(
            isinstance(e, fx.Ready) and e.healing and e.units != "one" for e in draft.effects
        ),
        "`out-of-turn` goes only with draws, discards, tokens, crystals, fame and reputation": (
            has(fx.OutOfTurn) and not all(isinstance(e, _OUT_OF_TURN) for e in draft.effects)
        ),
        "a token to be spent at once must be a skill's, not gold, and cost only discards": (
            at_once and (act != Play.SKILL or not pays_plainly or draft.colour in (Face.GOLD, -1))
        ),
        "it gives both move and influence, and counts something; use `choose`": (
            gives_points > 1 and fields["per"]
        ),
        "it gives points beside an effect that plays another card; use `choose`": (
            gives_points and fields["partner"] > Partner.SIDEWAYS
        ),
        f"one use gains over {MOST_OF_A_GAIN} of something; use smaller numbers": any(
            amount > MOST_OF_A_GAIN
            for name, amount in (*fields.items(), *draft.rows.items())
            if name not in ("rules", "move", "influence", "most_bonus")
        ),
    }
    for problem, applies in problems.items():
        if applies:
            raise Unplayable(problem)
    draft.bill()
