"""A fight's set-up in words."""

from collections import Counter
from collections.abc import Iterator

from sim.core.english import counted, listing, tallied
from sim.mage_knight.combat.situation import Lineup, Opponent, Situation, Troop
from sim.mage_knight.combat.use_wording import name_of
from sim.mage_knight.content import Content


def _opponents(content: Content, opponent: Opponent, count: int) -> str:
    rampaging = "rampaging " * opponent.rampaging
    if opponent.id in content.enemies:
        return tallied([rampaging + content.enemies[opponent.id].name] * count)[0]
    token = f"face-down {rampaging}{content.piles[opponent.id].name.lower()} token"
    return f"a {token}" if count == 1 else counted(count, token)


def lineup_title(content: Content, lineup: Lineup) -> str:
    return " + ".join(_opponents(content, *each) for each in Counter(lineup).items())


def _where(situation: Situation) -> str:
    site = situation.site
    rules = {
        "fortified": site.fortified,
        "night rules": site.night_rules,
        "no units": site.units_barred,
    }
    told = ", ".join(rule for rule, holds in rules.items() if holds)
    return f", at the {site.name}{f' ({told})' if told else ''}" if situation.site_id else ""


def _deck(situation: Situation) -> str:
    content = situation.content
    if situation.deck == content.starting_deck(None):
        return f"the {len(situation.deck)} common starting cards"
    for id_, hero in content.heroes.items():
        if situation.deck == content.starting_deck(id_):
            return f"{hero.name}'s {len(situation.deck)} starting cards"
    return f"a deck of {counted(len(situation.deck), 'card')}"


def _troop(content: Content, troop: Troop) -> str:
    marks = troop.marks + ([content.cards[troop.banner].name] if troop.banner else [])
    return content.units[troop.id].name + (f" ({', '.join(marks)})" if marks else "")


def describe(situation: Situation) -> Iterator[str]:
    content, level = situation.content, situation.level
    time = "night" if situation.night else "day"
    yield f"{level.name} (armor {level.armor}), by {time}{_where(situation)}"
    if situation.hand is None:
        size = min(level.hand_limit, len(situation.deck))
        yield f"Hand: any {size} of {_deck(situation)}"
    else:
        yield f"Hand: {', '.join(tallied(map(content.card_name, situation.hand))) or 'empty'}"
    dice = f"{situation.players + 2} freshly rolled dice"
    if situation.source is not None:
        dice = listing(situation.source) or "no dice"
    yield f"Source: {dice}" + (", the turn's die already used" if situation.die_used else "")
    yield from _belongings(situation)


def describe_table(situation: Situation) -> Iterator[str]:
    level = situation.level
    yield f"{level.name} (armor {level.armor}){_where(situation)}"
    yield f"Hand: any {level.hand_limit} cards of the hero's starting deck"
    yield f"Source: {situation.players + 2} freshly rolled dice"
    yield from _belongings(situation)


def _belongings(situation: Situation) -> Iterator[str]:
    content = situation.content
    pile = situation.deck if situation.hand is not None else ()
    lists = {
        "Crystals": tallied(situation.crystals),
        "Mana tokens": tallied(situation.mana),
        "Units": [_troop(content, troop) for troop in situation.units],
        "Skills": [content.skills[id_].name for id_ in situation.skills],
        "Draw pile": [counted(len(pile), "card")] if pile else [],
        "Offer": [name_of(content, id_) for id_ in situation.offer],
        "Out of the piles": tallied(content.enemies[id_].name for id_ in situation.seen),
        "To pay first": [f"move {situation.reserve}"] if situation.reserve else [],
    }
    yield from (f"{label}: {', '.join(names)}" for label, names in lists.items() if names)
