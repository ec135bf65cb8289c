"""Effects in plain English, as instructions to the hero."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sim.core.assembling import word_for
from sim.core.english import counted, listing
from sim.mage_knight import effects as fx
from sim.mage_knight.world_phrases import PLACES, SIMPLE, mending, off_the_map, on_the_map

RULES = {
    "move-as-attack": "move counts as attack",
    "move-as-ranged": "2 move count as 1 ranged attack",
    "influence-as-block": "influence counts as block",
    "influence-as-fire-block": "influence counts as fire block",
    "influence-as-ice-block": "influence counts as ice block",
    "attacks-are-coldfire": "attacks become coldfire",
    "attacks-are-siege": "attacks become siege",
    "double-physical-attacks": "physical attacks double in the attack phase",
    "ignore-site-fortification": "the site's walls do not count",
    "units-take-no-damage": "units cannot be assigned damage",
    "units-resist-all": "units resist everything",
    "gold-usable": "gold mana is usable",
    "black-usable": "black mana is usable",
    "special-dice-are-wild": "gold and black dice pay for any basic colour",
    "crystals-return": "spent crystals come back",
    "wounds-are-trashed": "this turn's wounds are trashed",
}
_PER = {
    "enemy": "undefeated enemy",
    "icon": "icon on the blocked token",
    "wound": "wound in hand or on a unit",
    "ready-unit": "ready unit",
    "terrain-cost": "point of the terrain's move cost",
}
_CONDITIONS = {
    "day": "by day",
    "night": "at night",
    "outside-combat": "outside combat",
    "last-in-fame": "if last in fame",
    "moving": "while moving",
    "interacting": "in an interaction",
}
_CARDS = {"any": "a card", "wound": "a wound", "advanced": "a card that is not a basic action"}
_CHOICES = {
    "basic": "any basic colour",
    "non-gold": "any colour but gold",
    "any": "any colour",
    "held": "a colour already held",
}
_TARGETS = {"one": "one enemy", "all": "every enemy", "blocked": "the blocked enemy"}
_NEEDS = {
    "rival": "another player",
    "map": "the map",
    "discard-pile": "the discard pile",
    "previous-turn": "an earlier turn",
}
_SIMPLE = {
    "pay": "pay 1 {mana} mana",
    "wound-unit": "wound this unit",
    "reroll-source": "reroll the Source",
    "polarize": "one mana pays as its opposite",
    "cancel-attack": "cancel one attack in the block phase",
    "first-card-bonus": "the next attack card gives +{attack}, or the next block card +{block}",
    "lead": "one unit's activation gives attack +{attack}, block +{block} or ranged +{ranged}",
    "bond": (
        "command one more unit, which costs {discount} less and fights even where units are "
        "barred; when gained, the unit offer grows by {units}"
    ),
    "reputation": "reputation {amount:+}",
    "boost": "play an action card as powered, without its mana, with {amount} more points",
    "cast-from-offer": "discard a card, and cast a spell of its colour from the offer",
    "borrow-unit": "use one ability of a unit on offer",
    "recruit": "take a unit from the offer for free",
    "at-combat-start": "only before the fight's first attack",
    **SIMPLE,
}


def points(kind: str, amount: int, element: str = "physical", reach: str = "melee") -> str:
    """Such as `ranged fire attack 3`."""
    if kind == "weaken":
        return f"lower the attack by {amount}"
    words = [word for word in (reach, element) if word not in ("melee", "physical")]
    return " ".join([*words, kind, str(amount)])


def coloured(colours: Iterable[str], noun: str, plural: str = "") -> str:
    """Such as `a red token and 2 blue tokens`."""
    return listing(
        f"a {colour} {noun}" if count == 1 else f"{count} {colour} {plural or noun + 's'}"
        for colour, count in Counter(colours).items()
    )


def steps(effects: fx.Effects) -> str:
    texts = (_group(each) if len(effects) > 1 else _step(each) for each in effects)
    return "; ".join(texts) or "nothing"


def _group(option: fx.Effect | fx.Effects) -> str:
    """Brackets show where several steps, or a choice among other steps, end."""
    effects = option if isinstance(option, tuple) else (option,)
    if len(effects) == 1 and not isinstance(effects[0], fx.Choose | fx.UpTo):
        return steps(effects)
    return f"[{steps(effects)}]" if effects else "nothing"


def _step(effect: Any) -> str:
    word = word_for(effect)
    if word in _SIMPLE:
        return _SIMPLE[word].format_map({f: getattr(effect, f) for f in effect.__struct_fields__})
    tellers = _structure, _points, _mana, _on_foes, on_the_map, off_the_map, mending, _rest
    return next(filter(None, (teller(effect) for teller in tellers)))


def _structure(effect: fx.Effect) -> str:
    match effect:
        case fx.Choose(options):
            return "either " * (len(options) > 1) + ", or ".join(map(_group, options))
        case fx.UpTo(times, effects):
            how_often = {1: "optionally", 24: "any number of times"}
            return f"{how_often.get(times, f'up to {times} times')}, {_group(effects)}"
        case fx.When(condition, effects):
            return f"{_CONDITIONS[condition]}, {_group(effects)}"
        case fx.OnTerrain(terrain, effects):
            return f"on {terrain.replace('-', ' ')}, {_group(effects)}"
        case fx.PassOn(effects):
            return f"pass on [{steps(effects)}]"
        case fx.Needs(what):
            return f"a part that rests on {_NEEDS[what]} is not counted"
    return ""


def _points(effect: Any) -> str:
    match effect:
        case fx.Points(amount, bonus, per, limit):
            look = getattr(effect, "element", "physical"), getattr(effect, "reach", "melee")
            text = points(word_for(effect), amount or bonus * bool(per), *look)
            if per:
                text += f" plus {bonus}" * bool(amount) + f" for each {_PER[per]}"
                text += f" (at most {max(amount, limit)})" * (limit < 99)
            return text + " (double against a swift attack)" * getattr(effect, "antiswift", False)
        case fx.Sideways(amount, card, no_die):
            text = f"play {_CARDS.get(card, f'a {card} card')} sideways for {amount}"
            return text + " in a turn with no Source die" * no_die
        case fx.FollowUp(amount, element):
            return f"if the block succeeds, {points('attack', amount, element)} in the attack phase"
    return ""


def _gain(count: int, colour: str, noun: str) -> str:
    if colour in _CHOICES:
        return f"gain {counted(count, noun)} of {_CHOICES[colour]}"
    return f"gain {counted(count, f'{colour} {noun}')}"


def _mana(effect: fx.Effect) -> str:
    match effect:
        case fx.Token(colour, count, at_once):
            return _gain(count, colour, "mana token") + " to spend at once" * at_once
        case fx.Crystal(colour, count):
            return _gain(count, colour, "crystal")
        case fx.RollCrystals(dice):
            return f"roll {counted(dice, 'die', 'dice')} for crystals (black gives 1 fame)"
        case fx.ExtraDie(count, black_is_wild):
            wild = " (black pays as any colour)" * black_is_wild
            return f"use {counted(count, 'more Source die', 'more Source dice')}{wild}"
        case fx.TakeDie(face, reroll, then):
            die = "any die" if face == "any" else f"a {face} die"
            fate = {
                None: "",
                "turned": " (it returns as the mana gained)",
                "held": " for the round",
            }
            taken = f"take {die} from the Source{fate[then]}"
            return f"reroll {die} in the Source" if reroll else taken
        case fx.UnlimitedMana(colour, fame):
            return f"endless {colour} mana" + f", and {fame} fame for each such spell" * bool(fame)
    return ""


def _on_foes(effect: fx.Effect) -> str:
    match effect:
        case fx.Stop(enemies, rising_move, unfortified_only):
            kind = "unfortified " * unfortified_only
            who = f"up to {enemies} {kind}enemies do" if enemies > 1 else f"one {kind}enemy does"
            price = " (the second costs 1 move, the third 2 more, and so on)" * rising_move
            return f"{who} not attack{price}"
        case fx.LowerArmor(amount, target, if_fortified, per_resistance):
            text = f"lower the armor of {_TARGETS[target]} by {amount}"
            text += " for each resistance" * per_resistance
            return text + f" (by {if_fortified} if fortified)" * (if_fortified is not None)
        case fx.Strip(lose, target):
            lost = (each if each == "fortification" else f"{each} resistance" for each in lose)
            return f"{_TARGETS[target]} loses {listing(lost) or 'nothing'}"
        case fx.Destroy(target):
            return f"destroy {_TARGETS[target]}" + " in the attack phase" * (target == "one")
    return ""


def _unit_gains(effect: fx.UnitBonus) -> str:
    gains = {
        f"attack and block +{effect.points}": effect.points,
        f"armor +{effect.armor}": effect.armor,
        f"{effect.fame} fame on attacking or blocking": effect.fame,
    }
    texts = [text for text, amount in gains.items() if amount]
    if isinstance(effect, fx.Banner):
        texts += [f"{each} resistance" for each in effect.resistances]
        texts += [f"the ability [{steps(effect.ability)}]"] * bool(effect.ability)
        texts += ["a readying once a round, outside combat"] * effect.readies
    return listing(texts) or "nothing"


def _rest(effect: fx.Effect) -> str:
    match effect:
        case fx.Discard(card):
            return "discard a wound" if card == "wound" else "discard another card"
        case fx.Wound(colour, rivals_too):
            text = "take a wound" + f" for each {colour} crystal held" * bool(colour)
            return text + ", as each rival does" * rivals_too
        case fx.RollWounds(dice):
            return f"roll {counted(dice, 'die', 'dice')} and take a wound for each red or black"
        case fx.Rule(rule):
            return RULES[rule] + " this turn" * ("this turn" not in RULES[rule])
        case fx.MoveCardBonus(amount, cards):
            return f"{'the next' if cards == 'next' else 'every later'} move card gives +{amount}"
        case fx.Banner():
            return f"attach it to a unit, which gains {_unit_gains(effect)}"
        case fx.UnitBonus():
            return f"this turn all units gain {_unit_gains(effect)}"
        case fx.Fame(amount, per_enemy):
            return f"gain {amount} fame" + " for each enemy defeated this turn" * per_enemy
        case fx.Draw(amount, exclusive):
            return f"draw {counted(amount, 'card')}" + " (one such draw a turn)" * exclusive
        case fx.TrashToRepeat(side, times):
            how_often = {1: "once", 2: "twice"}.get(times, f"{times} times")
            return f"trash an action card to use its {side} side {how_often}, without its mana"
        case fx.TrashToGain(own, others, offer, to):
            gains = [f"{counted(own, 'crystal')} of its colour"] * bool(own)
            gains += [f"{counted(others, 'crystal')} of each other colour"] * bool(others)
            gains += [f"one {offer.replace('-', ' ')} of its colour on offer"] if offer else []
            place = f", to {PLACES[to]}" * bool(offer and to != "hand")
            return f"trash an action card to gain {listing(gains) or 'nothing'}{place}"
    raise NotImplementedError(effect)
