"""A decision's kind and options in words."""

from sim.core.packing import word_of
from sim.mage_knight.content import FACES, WOUND
from sim.mage_knight.scenarios.kernel.decisions import act_of, first_of, second_of, third_of
from sim.mage_knight.scenarios.kernel.deeds.terms import Partner, Play, Purse, Query
from sim.mage_knight.scenarios.kernel.hexes import slot_beyond
from sim.mage_knight.scenarios.kernel.terms import Act, Ask
from tests.scenarios.position import SEATS, spelt

# What the first and second numbers of an option are, by its act or else the decision's kind.
_MEANINGS = {
    "step": "hex",
    "challenge": "sides",
    "attack-hero": "seat",
    "recruit": "units bonded",
    "buy-spell": "cards",
    "buy-lesson": "cards",
    "buy-action": "blind",
    "play card": "cards use",
    "play sideways": "cards points",
    "play unit": "troop use",
    "play skill": "skills use",
    "play follow-up": "seat use",
    "play heal-unit": "troop",
    "play raise-banner": "troop",
    "play rally": "troop",
    "play study": "cards",
    **dict.fromkeys(["tactic", "retire-tactic"], "tactics"),
    **dict.fromkeys(["return-banner", "disband", "banner"], "troop"),
    **dict.fromkeys(["swap-card", "search-deck", "discard", "trim-hand", "gain-card"], "cards"),
    **dict.fromkeys(["spend", "gain", "recall", "yield-card"], "cards"),
    **dict.fromkeys(["reserve-die", "reroll-die", "crystal", "take-die", "token"], "face"),
    **dict.fromkeys(["call-round", "recycle", "agree", "attend", "bank", "fight"], "yes"),
    **dict.fromkeys(["partner", "repeat"], "cards lent"),
    "keep-crystal": "face",
    "glade": "pile",
    "gain-unit": "units bonded",
    "skill": "skills pooled",
    "pay": "face purse",
    "unit": "troop heal",
    "leap": "hex number",
    "deck-end": "end",
    "return": "cards cards",
    "harvest": "cards face",
    "steal": "cards seat",
    "tire": "number seat",
    "victim": "seat",
}
_KINDS = {int(kind): word_of(kind) for kind in (*Ask, *Query)}


def kind_of(decision):
    return _KINDS[decision.kind]


def label_of(table, packed):
    act, first, second = act_of(packed), first_of(packed), second_of(packed)
    if act == Act.EXPLORE:
        hex_ = table.game.hexes[first]
        return f"explore {slot_beyond(hex_, second, 0)},{slot_beyond(hex_, second, 1)}"
    if act == Act.PROPOSE:
        shares = (f"{SEATS[seat]}={second >> 4 * seat & 15}" for seat in range(table.game.n_seats))
        return f"propose {' '.join(shares)}"
    if act == Act.PICK:
        verb, meanings = "", _MEANINGS.get(kind_of(table.game.decision), "number")
    else:
        verb = f"play {word_of(Play(act))}" if act >= Act.PLAY else word_of(Act(act))
        meanings = "" if act == Act.TACTIC else _MEANINGS.get(verb, "")
    if meanings == "cards lent" and _borrows(table):
        meanings = "units lent"
    words = [_word(table, *each) for each in zip(meanings.split(), (first, second), strict=False)]
    if third := third_of(packed):
        words.append(f"by {_use(table, third)}")
    return " ".join(filter(None, [verb, *words]))


def _borrows(table):
    frame = table.game.frames[table.game.n_frames - 1]
    return table.packed.deeds.uses[frame.first].partner == Partner.BORROW


def _word(table, meaning, number):
    hero = table.game.heroes[table.game.decision.seat]
    match meaning:
        case "hex":
            return "{},{}".format(*table.place_of(number))
        case "sides":
            around = table.game.hexes[hero.hex].neighbours
            hexes = (around[side] for side in range(6) if number >> side & 1)
            return " ".join(_word(table, "hex", each) for each in hexes)
        case "troop":
            kinds = [troop.unit for troop in hero.units[: number + 1]]
            copy = kinds.count(kinds[-1])
            return table.id_of("units", kinds[-1]) + f"#{copy}" * (copy > 1)
        case "blind":
            return table.id_of("cards", number).replace(WOUND, "blind")
        case "use" | "lent":
            return _use(table, number) if number or meaning == "use" else ""
        case "bonded" | "pooled" | "heal":
            return meaning * number
        case "yes":
            return "yes"
        case "number":
            return str(number)
    lists = {
        "seat": SEATS,
        "face": FACES,
        "purse": [*map(word_of, Purse)],
        "pile": ("hand", "discard"),
        "end": ("top", "bottom"),
        "points": ("move", "influence"),
    }
    return lists[meaning][number] if meaning in lists else table.id_of(meaning, number)


def _use(table, number):
    """Its side, what it plainly gives, and its number."""
    use = table.packed.deeds.uses[number]
    words = [("basic", "powered")[use.side]] * (use.act == Play.CARD)
    gives = {"move": use.gives_move, "influence": use.gives_influence, "heal": use.healing}
    words += [word for word, amount in {**gives, "draw": use.draws}.items() if amount]
    words += [f"{face}-token" for face in spelt(use.tokens)]
    words += [f"{face}-crystal" for face in spelt(use.crystals)]
    words += [f"for-{face}" for face in spelt(use.mana)]
    return " ".join([*dict.fromkeys(words), f"#{number}"])
