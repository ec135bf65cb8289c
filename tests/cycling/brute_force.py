"""Every play of a Mage Knight hand, in every order, with real dice and tokens.

It shares no code and no data with the product: the cards are written out from the rules.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement, product

from tests.oracle.state import Record

KINDS = ("move", "attack", "block", "influence")
BASIC = ("red", "blue", "green", "white")
SIX = (*BASIC, "gold", "black")


def each(amount, *kinds, **more):
    return [{"points": (kind, amount), **more} for kind in kinds or KINDS]


def tokens(*colours):
    return [{"tokens": (colour,)} for colour in colours]


def pure_magic(amount):
    pairs = zip(("green", "red", "blue", "white"), KINDS, strict=True)
    return [{"pay": (colour,), "points": (kind, amount)} for colour, kind in pairs]


MOVES = each(2, "move"), each(4, "move")
FIGHT = each(2, "attack", "block")
NON_GOLD = (*BASIC, "black")
ACTIONS = {
    "rage": ("red", FIGHT, each(4, "attack")),
    "threaten": ("red", each(2, "influence"), each(5, "influence")),
    "improvisation": ("red", each(3, discards=1), each(5, discards=1)),
    "instinct": ("red", each(2), each(4)),
    "determination": ("blue", FIGHT, each(5, "block")),
    "cold-toughness": ("blue", each(2, "attack", ice=1) + each(3, "block"), each(5, "block")),
    "stamina": ("blue", *MOVES),
    "march": ("green", *MOVES),
    "crystallize": ("blue", [{"pay": (c,), "tokens": (c,)} for c in BASIC], tokens(*BASIC)),
    "tranquility": ("green", [], []),
    "rejuvenate": ("green", tokens("green"), tokens("green")),
    "concentration": ("green", tokens("blue", "white", "red"), [{"boost": 2}]),
    "will-focus": ("green", tokens(*BASIC), [{"boost": 3}]),
    "swiftness": ("white", MOVES[0], each(3, "attack")),
    "promise": ("white", each(2, "influence"), each(4, "influence")),
    "mana-draw": ("white", [{"die": "plain"}], [{"take": 1, "tokens": (c, c)} for c in NON_GOLD]),
    "mana-pull": (
        "white",
        [{"die": "wild"}],
        [{"take": 2, "tokens": pair} for pair in combinations_with_replacement(NON_GOLD, 2)],
    ),
    "tirelessness": ("blue", each(2, "move", lasts="next"), each(4, "move", lasts="tireless")),
    "agility": ("white", each(2, "move", lasts="agile"), each(4, "move", lasts="agile")),
    "diplomacy": ("white", *(each(n, "influence", lasts="diplomatic") for n in (2, 4))),
    "ambush": ("green", each(2, "move", lasts="ambush 1"), each(4, "move", lasts="ambush 2")),
    "pure-magic": ("blue", pure_magic(4), pure_magic(7)),
    "fire-bolt": ("red", tokens("red"), each(3, "attack", ice=1)),
    "in-need": ("green", each(3, "influence", per_wound=1), each(5, "influence", per_wound=2)),
    "maximal-effect": ("red", [{"repeat": (1, 3)}], [{"repeat": (2, 2)}]),
    "decompose": ("red", [{"decompose": "own"}], [{"decompose": "others"}]),
}
SPELLS = {"fireball": ("red", each(5, "attack", ice=1), each(8, "attack", ice=1))}
ARTIFACTS = {
    "ruby-ring": (None, [{"tokens": ("red", "red")}], [{"lasts": "ruby"}]),
    "amulet-of-the-sun": (None, *([{"tokens": ("gold",) * n, "lasts": "sun"}] for n in (1, 3))),
    "sword-of-justice": (
        None,
        [{"points": ("attack", 3 * n), "discards": n} for n in range(1, 6)],
        [{"lasts": "sword"}],
    ),
}
CARDS = ACTIONS | SPELLS | ARTIFACTS


class Table(Record):
    hand: tuple
    wounds: int
    source: tuple
    tokens: tuple
    night: bool
    dice: tuple = ("plain",)
    lasting: tuple = ()


def less(items, *gone):
    items = list(items)
    for item in gone:
        items.remove(item)
    return tuple(items)


def pay(table, colours):
    if not colours:
        yield table
        return
    colour, rest = colours[0], colours[1:]
    if colour == "black" and not table.night:
        return
    gold = colour != "black" and (not table.night or "sun" in table.lasting)
    good = {colour, "gold"} if gold else {colour}
    if "ruby" in table.lasting and colour in ("red", "black"):
        yield from pay(table, rest)
    for token in good & set(table.tokens):
        yield from pay(table._replace(tokens=less(table.tokens, token)), rest)
    for die, face in product(set(table.dice), set(table.source)):
        if face in good or (die, face) == ("wild", "black"):
            paid = table._replace(dice=less(table.dice, die), source=less(table.source, face))
            yield from pay(paid, rest)


def resolve(table, effects):
    """The tables after some effects of one card, each with the points that they gave."""
    if not effects:
        yield table, []
        return
    effect, later = effects[0], effects[1:]
    for paid in pay(table, effect.get("pay", ())):
        for cards, dice in product(
            set(combinations(paid.hand, effect.get("discards", 0))),
            set(combinations(paid.source, effect.get("take", 0))),
        ):
            after = paid._replace(
                hand=less(paid.hand, *cards),
                source=less(paid.source, *dice),
                tokens=tuple(sorted(paid.tokens + effect.get("tokens", ()))),
                dice=tuple(sorted(paid.dice + ((effect["die"],) if "die" in effect else ()))),
            )
            for hand, inner in second_card(after.hand, effect):
                for end, done in resolve(after._replace(hand=hand), [*inner, *later]):
                    yield end, [effect, *done]


def second_card(hand, effect):
    if not effect.keys() & {"boost", "repeat", "decompose"}:
        yield hand, []
    for card in set(hand) & ACTIONS.keys():
        colour, _, powered = ACTIONS[card]
        if "boost" in effect:
            yield from ((less(hand, card), [way]) for way in powered if "boost" not in way)
        if "repeat" in effect:
            side, times = effect["repeat"]
            for ways in combinations_with_replacement(ACTIONS[card][side], times):
                yield less(hand, card), ways
        if "decompose" in effect:
            gained = (colour, colour) if effect["decompose"] == "own" else less(BASIC, colour)
            yield less(hand, card), [{"tokens": gained}]


@cache
def plays(table):
    """Each table after one more card, with the kind and amount of that card's points."""
    found = set()
    for card in set(table.hand):
        colour = CARDS[card][0]
        costs = [(), (colour,)] if card in ACTIONS else [(), ()]
        costs = [(colour,), (colour, "black")] if card in SPELLS else costs
        laid = table._replace(hand=less(table.hand, card))
        found |= sideways(laid)
        for side, cost in enumerate(costs, start=1):
            found.update(*(effects_of(paid, card, side) for paid in pay(laid, cost)))
    return found


@cache
def sideways(table):
    return {result for way in each(1) for result in score(table, [way])}


@cache
def effects_of(table, card, side):
    resolved = (pair for way in CARDS[card][side] for pair in resolve(table, [way]))
    return {result for after, done in resolved for result in score(after, done)}


def score(table, effects):
    scoring = [effect for effect in effects if "points" in effect]
    kinds = {effect["points"][0] for effect in scoring}
    if len(kinds) > 1:
        return
    kind = min(kinds, default=None)
    amount = sum(e["points"][1] + e.get("per_wound", 0) * table.wounds for e in scoring)
    amount += sum(effect.get("boost", 0) for effect in effects)
    lasting = table.lasting
    if kind == "move":
        amount += lasting.count("next") + lasting.count("tireless")
        lasting = tuple(rule for rule in lasting if rule != "next")
    if kind in ("attack", "block"):
        ambushes = [rule for rule in lasting if rule.startswith("ambush")]
        amount += sum(int(rule[-1]) for rule in ambushes) * (2 if kind == "block" else 1)
        lasting = less(lasting, *ambushes)
    lasting = tuple(sorted(lasting + tuple(e["lasts"] for e in effects if "lasts" in e)))
    uses = [kind]
    uses += ["attack"] * (kind == "move" and "agile" in lasting)
    uses += ["block"] * (kind == "influence" and "diplomatic" in lasting)
    for use in uses:
        doubled = use == "attack" and "sword" in lasting and not any("ice" in e for e in scoring)
        yield table._replace(lasting=lasting), use, amount * (2 if doubled else 1)


@cache
def totals(table, kinds):
    """Every total of these kinds that the hand can make."""
    found = {(0,) * len(kinds)}
    for after, use, amount in plays(table):
        for total in totals(after, kinds):
            found.add(tuple(n + amount * (k == use) for n, k in zip(total, kinds, strict=True)))
    return found


@cache
def best(table, kind):
    results = (best(after, kind) + amount * (use == kind) for after, use, amount in plays(table))
    return max(results, default=0)


def laid_out(hand, source, crystals, night):
    cards = tuple(sorted(card for card in hand if card != "wound"))
    wounds = len(hand) - len(cards)
    return Table(cards, wounds, tuple(sorted(source)), tuple(sorted(crystals)), night)


def every_total(hand, source, crystals, night, kinds):
    return totals(laid_out(hand, source, crystals, night), tuple(kinds))


def most(hand, source, crystals, night, kind):
    return best(laid_out(hand, source, crystals, night), kind)
