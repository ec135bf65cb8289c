"""Effects outside combat in plain English."""

from collections.abc import Iterable

from sim.core.english import counted, listing
from sim.mage_knight import effects as fx

PLACES = {
    "hand": "the hand",
    "discard-pile": "the discard pile",
    "deck-top": "the top of the deck",
    "deck-bottom": "the bottom of the deck",
}
SIMPLE = {
    "far-reach": "this turn, hexes two apart are adjacent and no step provokes",
    "day-sight": "this turn, reveal sites as by day",
    "crystal-influence": "influence {amount} for each colour of crystal held",
    "rally": "this turn, ready units of level {level} or less for {price} influence a level",
    "extra-turn": "take back the other played cards, set this aside, and play again with no draw",
    "hand-limit": "hand limit +{amount} at the next draw",
    "claim-die": "hold a basic Source die for the round, for {tokens} of its mana each later turn",
    "out-of-turn": "also between turns",
    "drain-crystals": "each rival loses a random crystal or else takes a wound; keep one if wished",
    "spend-rival-units": "optionally spend one unit of level {level} or less of each rival",
    "give-wound": "give one of those wounds to the nearest rival",
    "curse": "this round, a rival that uses that colour takes a wound, once a turn",
    "exploit": "until the next turn, rivals take a wound for each other colour that they use",
    "freeze-source": "rivals lose their die until the next turn; then gain a die's crystal",
    "hinder": "until the next turn, rivals' terrains cost {amount} more (at most {maximum})",
    "overload": "pass on +{amount} for the next card powered with that colour",
    "lend-die": "use one more basic Source die, and the owner gains a crystal of its colour",
}


def _named(terrains: Iterable[str], conjunction: str = "and") -> str:
    return listing((each.replace("-", " ") for each in terrains), conjunction)


def on_the_map(effect: fx.Effect) -> str:
    match effect:
        case fx.TerrainCost(terrains, lower, minimum, to, only):
            where = _named(terrains) or "every terrain"
            if only:
                where = only.replace("-", " ") + f" of {_named(terrains, 'or')}" * bool(terrains)
            if to is not None:
                return f"this turn, pay at most {to} for {where}"
            floor = f" (at least {minimum})" if minimum else ""
            return f"this turn, pay {lower} less for {where}{floor}"
        case fx.Leap(hexes, move, free, avoids, assault):
            text = f"go up to {counted(hexes, 'hex', 'hexes')}"
            text += f", for {move} move each" * bool(move) + f" after {free}" * bool(move and free)
            text += f", through no {_named(avoids, 'or')}" * bool(avoids)
            end = "in an assault that ignores the walls" if assault else "on a safe hex"
            return f"{text}, provoking nobody, and end {end}"
        case fx.Harvest(once):
            when = "once, on entering a hex" if once else "on entering each hex"
            return f"{when}, optionally discard a card for a crystal of its colour"
    return ""


def off_the_map(effect: fx.Effect) -> str:
    match effect:
        case fx.Discount(amount, reputation):
            price = f", for reputation {reputation:+}" * bool(reputation)
            return f"the next unit this turn costs {amount} less{price}"
        case fx.RecruitBonus(fame, reputation):
            return f"{renown(fame, reputation) or 'nothing'} for each unit recruited this turn"
        case fx.Study(price, to):
            return f"once this turn, {price} influence buys an advanced action to {PLACES[to]}"
        case fx.BuySpell(to):
            return f"pay 1 basic mana, and gain a spell of its colour on offer to {PLACES[to]}"
        case fx.ReturnCard(to, discard):
            price = f" for a discarded {discard.replace('-', ' ')}" if discard else ""
            return f"as the turn ends, this may go to {PLACES[to]}{price}"
        case fx.Recall(cards, chosen):
            which = counted(cards, "chosen card" if chosen else "random card")
            return f"put {which} of the discard pile on or under the deck"
        case fx.RivalsDiscard(steal):
            theft = ", and one such action may be stolen" * steal
            return f"each rival discards a card of that colour{theft}"
    return ""


def mending(effect: fx.Effect) -> str:
    match effect:
        case fx.Heal(amount, hand_only, famed, draws):
            text = f"trash up to {counted(amount, 'wound')} in hand" if hand_only else ""
            text = (text or f"heal {amount}") + ", for 1 fame a point" * famed
            return text + ", and draw for each wound healed from the hand this turn" * draws
        case fx.Ready(level, "total"):
            return f"ready units of {counted(level, 'level')} in all"
        case fx.Ready(level, units, healing):
            verb = {None: "ready", "instead": "ready or heal", "too": "ready and heal"}[healing]
            return f"{verb} {'a' if units == 'one' else 'every'} unit of level {level} or less"
    return ""


def renown(fame: int, reputation: int) -> str:
    return listing(
        [f"{fame} fame"] * bool(fame) + [f"reputation {reputation:+}"] * bool(reputation)
    )
