"""Seeded random fights, as keyword arguments of `sim.combat`, small enough for the brute force.

Each fight has a theme, which puts together content that interacts. The rest is drawn from
everything there is.
"""

from random import Random
from typing import NamedTuple

from tests.oracle import tokens
from tests.oracle.cards import ACTIONS, ADVANCED_ACTIONS, BANNERS, CARDS, NEVER_REPEATED, SPELLS
from tests.oracle.notation import BASIC_COLOURS, FACES
from tests.oracle.tokens import TOKENS
from tests.oracle.troops import SKILLS, UNITS


def having(*abilities):
    return " ".join(name for name, token in TOKENS.items() if token.abilities & set(abilities))


def as_units(names):
    return " ".join(f"unit:{name}" for name in names.split())


ANY_UNIT = as_units(" ".join(UNITS))
ANY_SPELL = " ".join(SPELLS)
ANY_ACTION = " ".join(sorted(ACTIONS))
ANYTHING = " ".join([*CARDS, *SKILLS, ANY_UNIT])
WEAK = " ".join(name for name, token in TOKENS.items() if token.armor <= 5 and not token.summons)
RESISTANT = " ".join(name for name, token in TOKENS.items() if token.resistances)
SUMMONERS = "orc-summoners illusionists orc-summoners illusionists dragon-summoner"
MANY_ATTACKS = " ".join(name for name, token in TOKENS.items() if len(token.attacks) > 1)
ELEMENTAL = " ".join(n for n, t in TOKENS.items() if any(e != "physical" for _, e in t.attacks))

MOVES = (
    "march stamina tirelessness ambush swift-reflexes instinct pure-magic refreshing-walk "
    "double-time dark-paths forward-march unit:peasants unit:foresters song-of-wind frost-bridge "
    "path-finding steady-tempo savage-harvesting druidic-paths"
)
INFLUENCE = (
    "threaten promise in-need intimidate endless-bag-of-gold noble-manners ruthless-coercion "
    "heroic-tale learning dark-negotiation bright-negotiation unit:illusionists unit:peasants"
)
ATTACKS = (
    "rage blood-rage intimidate swiftness fire-bolt ice-bolt swift-bolt crushing-bolt fireball "
    "snowstorm mana-bolt flame-wall battle-versatility horn-of-wrath hot-swordsmanship "
    "cold-swordsmanship burning-power freezing-power day-sharpshooting night-sharpshooting"
)
BLOCKS = (
    "determination cold-toughness ice-shield burning-shield flame-wall one-with-the-land "
    "shield-mastery swift-reflexes unit:utem-guardsmen unit:altem-guardians unit:guardian-golems"
)
CURSES = (
    "expose tremor whirlwind chill demolish wings-of-wind banner-of-fear resistance-break "
    "unit:illusionists unit:amotep-freezers sword-of-justice"
)
MANA_MAKERS = (
    "crystallize crystal-joy mana-draw mana-pull concentration will-focus blood-ritual decompose "
    "crystal-mastery mana-meltdown mana-claim mind-read ruby-ring sapphire-ring diamond-ring "
    "emerald-ring amulet-of-the-sun amulet-of-darkness dark-fire-magic invocation polarization "
    "red-crystal-craft green-crystal-craft white-crystal-craft leaves-in-the-wind mana-exploit "
    "whispers-in-the-treetops mana-overload unit:herbalists unit:fire-mages unit:ice-mages "
    "unit:altem-mages unit:illusionists"
)
SIDEWAYS = "power-of-pain universal-power i-dont-give-a-damn who-needs-magic"
DRAWS = "arythea-motivation goldyx-motivation norowas-motivation tovak-motivation i-feel-no-pain"
ROLLS = "mana-storm endless-gem-pouch source-opening"
OFFER_CARDS = {
    "call-to-arms": tuple(UNITS),
    "magic-talent": tuple(SPELLS),
    "training": tuple(ADVANCED_ACTIONS),
    "book-of-wisdom": (*ADVANCED_ACTIONS, *SPELLS),
}
TWO_COPIES = ("rage", "stamina", "march", "swiftness")
USING_WOUNDS = {"power-of-pain", "invocation", "i-feel-no-pain", "in-need"}
USING_DICE = {"mana-draw", "mana-pull", "mana-claim", "mana-storm", "source-opening"}
LUCKY = {*DRAWS.split(), *ROLLS.split()}


class Theme(NamedTuple):
    picks: tuple
    """Lists of cards, skills and units; the fight gets one of each."""
    enemies: str = WEAK
    sites: tuple = (None,) * 12 + tokens.SITES
    chance_of_reserve: float = 0.04
    chance_of_scarce_mana: float = 0.2


THEMES = (
    Theme((ANYTHING, ANYTHING), " ".join(TOKENS)),
    Theme((ANYTHING, ATTACKS, ANY_UNIT)),
    Theme((ANY_ACTION, ANY_ACTION)),
    Theme((ANY_SPELL, ATTACKS), RESISTANT),
    Theme(("agility", MOVES, MOVES)),
    Theme(("diplomacy", INFLUENCE), f"{WEAK} {ELEMENTAL}"),
    Theme(("ambush", f"{ATTACKS} {BLOCKS} agility {SIDEWAYS}"), chance_of_reserve=0.3),
    Theme(("tirelessness", MOVES, "agility"), chance_of_reserve=0.3),
    Theme((MOVES, f"{BLOCKS} {MOVES}"), having("cumbersome")),
    Theme((BLOCKS, ATTACKS), having("elusive")),
    Theme((BLOCKS, ATTACKS), f"{ELEMENTAL} {having('swift')} {MANY_ATTACKS}"),
    Theme(("burning-shield ice-shield cold-toughness", ATTACKS), " ".join(TOKENS)),
    Theme((f"{BLOCKS} {CURSES}", f"{ATTACKS} {ANY_UNIT}"), SUMMONERS),
    Theme((ANY_UNIT, ATTACKS), having("paralyze", "brutal", "poison", "assassination")),
    Theme(
        (ANY_UNIT, ANY_UNIT, "leadership into-the-heat bonds-of-loyalty unit:altem-guardians"),
        f"{WEAK} {MANY_ATTACKS} {ELEMENTAL}",
    ),
    Theme((ANY_UNIT, " ".join(BANNERS)), " ".join(TOKENS)),
    Theme((ANY_UNIT, "bonds-of-loyalty call-to-arms"), sites=tokens.SITES_BARRING_UNITS),
    Theme(("concentration will-focus", ANY_ACTION)),
    Theme(("maximal-effect", ANY_ACTION), " ".join(TOKENS)),
    Theme(("concentration will-focus maximal-effect", "concentration maximal-effect", ANY_ACTION)),
    Theme((MANA_MAKERS, f"{ATTACKS} {ANY_SPELL}"), chance_of_scarce_mana=0.8),
    Theme((MANA_MAKERS, MANA_MAKERS, ATTACKS), chance_of_scarce_mana=0.8),
    Theme((ROLLS, ATTACKS), chance_of_scarce_mana=0.8),
    Theme((SIDEWAYS, ANYTHING)),
    Theme((DRAWS, ANYTHING), chance_of_reserve=0.3),
    Theme((" ".join(OFFER_CARDS), ANY_ACTION)),
    Theme(("call-to-arms", ANYTHING)),
    Theme((CURSES, ATTACKS), f"{RESISTANT} {having('arcane', 'fortified')}"),
    Theme((CURSES, ATTACKS), f"{WEAK} {SUMMONERS}", tokens.FORTIFIED_SITES),
    Theme((ANY_UNIT, BLOCKS), f"{WEAK} {ELEMENTAL} {SUMMONERS}", tokens.CITIES),
    Theme(("wings-of-wind", MOVES)),
    Theme(("unit:altem-mages sword-of-justice", ATTACKS), RESISTANT),
    Theme(("horn-of-wrath blood-rage fireball", "banner-of-protection crystal-mastery in-need")),
    Theme((MOVES, f"{MANA_MAKERS} {ANYTHING}"), chance_of_reserve=1),
)


def random_unit(rng, name, bonded):
    marks = [
        *rng.choices([[], ["wounded"], ["spent"]], [20, 1, 3])[0],
        *([rng.choice(BANNERS)] if rng.random() < 0.2 else []),
        *(["bonded"] if bonded else []),
    ]
    return ":".join([name, *marks])


def random_troops(rng, theme, extra):
    names = [rng.choice(pick.split()) for pick in theme.picks]
    for _ in range(rng.choice((2, 3, 3, 3, 3, 4)) + extra - len(names)):
        filler = rng.choice((ANYTHING, ATTACKS, ATTACKS, BLOCKS, ANY_UNIT))
        names.append(rng.choice(filler.split()))
    hand = [
        n for i, n in enumerate(names) if n in CARDS and (n in TWO_COPIES or n not in names[:i])
    ]
    skills = list(dict.fromkeys(name for name in names if name in SKILLS))
    unit_names = [name.removeprefix("unit:") for name in names if name.startswith("unit:")]
    if rng.random() < (0.7 if USING_WOUNDS.intersection(names) else 0.05):
        hand.append("wound")
    bonds = "bonds-of-loyalty" in skills and rng.random() < 0.8
    units = [random_unit(rng, name, bonds and not i) for i, name in enumerate(unit_names)]
    attached = [banner for banner in BANNERS if any(banner in unit for unit in units)]
    return {"hand": [n for n in hand if n not in attached], "skills": skills, "units": units}


def random_token(rng, names):
    """Low armor is favoured, so that a small hand often decides the fight."""
    names = names.split()
    return rng.choices(names, [max(1, 7 - TOKENS[name].elusive_armor) for name in names])[0]


def random_enemies(rng, theme):
    site = rng.choice(theme.sites)
    names = [random_token(rng, theme.enemies)]
    for _ in range(rng.choices((0, 1, 2), (10, 9, 2))[0]):
        name = random_token(rng, rng.choice((WEAK, theme.enemies)))
        summons = sum(TOKENS[other].summons for other in [*names, name])
        if names.count(name) < TOKENS[name].copies and summons <= 2:
            names.append(name)
    setup = {"site": site}
    if summons := sum(TOKENS[name].summons for name in names):
        setup["expansion"] = rng.choice((None, "lost-legion"))
        in_game = TOKENS if setup["expansion"] else tokens.BASE_TOKENS
        brown = [name for name, token in in_game.items() if token.pile == "brown"]
        pile = [name for name in brown for _ in range(TOKENS[name].copies - names.count(name))]
        left = rng.choice((0, 1, 2, 2, 3, 3, 4, 16 if summons == 1 else 3))
        setup["seen"] = rng.sample(pile, max(0, len(pile) - left))
    assault = site in tokens.FORTIFIED_SITES
    setup["enemy"] = [
        f"{name}:rampaging" if i and assault and rng.random() < 0.4 else name
        for i, name in enumerate(names)
    ]
    return setup


def random_offer_and_draws(rng, setup):
    held = setup["hand"]
    colours = {CARDS[name].colour for name in held if name in CARDS and name not in OFFER_CARDS}
    extra = {"offer": []}
    for card, candidates in OFFER_CARDS.items():
        if card in held:
            fresh = [name for name in candidates if name not in held + extra["offer"]]
            fitting = [name for name in fresh if name in UNITS or CARDS[name].colour in colours]
            extra["offer"] += rng.sample(fitting or fresh, rng.choice((1, 1, 2)))
    if set(DRAWS.split()) & set(setup["skills"]):
        extra["last_in_fame"] = rng.random() < 0.5
        candidates = [name for name in ("wound", *f"{ATTACKS} {BLOCKS}".split()) if name in CARDS]
        fresh = ["wound", "wound", *sorted(set(candidates) - set(held))]
        extra["draw_pile"] = rng.sample(fresh, rng.choice((0, 1, 2, 3, 3))) or None
    return extra


def colours_needed(names):
    """For each mana that the cards and units could spend, the colours that would do."""
    needed = []
    for name in names:
        if name in UNITS:
            options = UNITS[name].abilities
        elif name in CARDS:
            card = CARDS[name]
            needed += [[card.colour]] * bool(card.colour) + [["black"]] * (card.type == "spell")
            options = card.basic + card.powered
        else:
            continue
        paid = sorted({clause[1] for option in options for clause in option if clause[0] == "pay"})
        needed += [paid] * bool(paid)
    return needed


def random_mana(rng, theme, setup):
    units = [unit.split(":")[0] for unit in setup["units"]]
    names = [*setup["hand"], *setup["offer"], *(setup.get("draw_pile") or ()), *units]
    plenty = 0.35 if rng.random() < theme.chance_of_scarce_mana else 0.8
    faces = [rng.choice(need) for need in colours_needed(names) if rng.random() < plenty]
    faces += rng.choices(FACES, k=rng.choice((0, 0, 1, 2 if plenty < 0.5 else 1)))
    held = {"source": [], "crystals": [], "mana": []}
    dice_limit = 2 if "mana-storm" in names else 3
    for face in faces:
        place = rng.choice(("source", "crystals", "mana", "mana"))
        has_room = {
            "source": len(held["source"]) < dice_limit,
            "crystals": face in BASIC_COLOURS and held["crystals"].count(face) < 3,
        }
        held[place if has_room.get(place) else "mana"].append(face)
    if USING_DICE & {*names, *setup["skills"]}:
        held["source"] += rng.choices(FACES, k=max(0, rng.randint(1, 2) - len(held["source"])))
    if rng.random() < 0.05:
        held["crystals"] = (held["crystals"] or [rng.choice(BASIC_COLOURS)])[:1] * 3
    return held | {"night": rng.random() < (0.7 if "black" in faces else 0.3)}


def random_reserve(rng, theme, setup):
    """Where there is luck, the cards in hand could pay the reserve sideways."""
    if rng.random() >= theme.chance_of_reserve:
        return None
    move = rng.choice((1, 1, 2, 2, 3, 4))
    if LUCKY & {*setup["hand"], *setup["skills"], *setup["offer"]}:
        move = min(move, sum(name != "wound" for name in setup["hand"]))
    return f"move={move}" if move else None


def is_in_scope(setup):
    """Maximal Effect must not reach, through a boost, a card that the solver never repeats."""
    cards = {*setup["hand"], *setup["offer"]}
    boosting = cards & {"concentration", "will-focus"}
    return not (boosting and "maximal-effect" in cards and len(cards & set(NEVER_REPEATED)) > 1)


def random_fight(seed, index, extra=0):
    """`extra` is how many cards, units and skills to add to the usual two to four."""
    rng = Random(f"{seed}/{index}")
    theme = THEMES[index % len(THEMES)]
    while True:
        setup = random_troops(rng, theme, extra) | random_enemies(rng, theme)
        setup |= random_offer_and_draws(rng, setup)
        if is_in_scope(setup):
            break
    setup |= random_mana(rng, theme, setup)
    setup["reserve"] = random_reserve(rng, theme, setup)
    setup["level"] = rng.choice((1, 1, 1, 1, 1, 1, *range(1, 11)))
    setup["die_used"] = rng.random() < 0.08
    setup["goal"] = rng.choice(("win", "win", "safe"))
    if "one-with-the-land" in setup["hand"] + (setup.get("draw_pile") or []):
        terrains = [None, *tokens.MOVE_COSTS_BY_DAY_AND_NIGHT]
        setup["terrain"] = None if setup["site"] in tokens.CITIES else rng.choice(terrains)
    return {key: value for key, value in setup.items() if value or key in ("hand", "source")}
