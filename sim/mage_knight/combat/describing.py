"""A fight's set-up in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sim.mage_knight.combat.phrases import counted, listing
from sim.mage_knight.combat.situation import Lineup, Opponent, Situation, Troop
from sim.mage_knight.combat.use_wording import name_of
from sim.mage_knight.content import Content


def _tallied(names: Iterable[str]) -> list[str]:
    return [name if n == 1 else f"{n}x {name}" for name, n in Counter(names).items()]


def _opponent(content: Content, opponent: Opponent) -> str:
    if opponent.id in content.enemies:
        name = content.enemies[opponent.id].name
    else:
        name = f"{content.piles[opponent.id].name} token"
    return f"rampaging {name}" if opponent.rampaging else name


def lineup_title(content: Content, lineup: Lineup) -> str:
    return " + ".join(_tallied(_opponent(content, opponent) for opponent in lineup))


def _troop(content: Content, troop: Troop) -> str:
    marks = [mark for mark in ("spent", "wounded", "bonded") if getattr(troop, mark)]
    marks += [content.cards[troop.banner].name] if troop.banner else []
    return content.units[troop.id].name + (f" ({', '.join(marks)})" if marks else "")


def describe(situation: Situation) -> Iterator[str]:
    content, level = situation.content, situation.level
    where = f", at the {situation.site.name}" if situation.site_id else ""
    time = "night" if situation.night else "day"
    yield f"{level.name} (armor {level.armor}), by {time}{where}"
    if situation.hand is None:
        size = min(level.hand_limit, len(situation.deck))
        yield f"Hand: any {size} of a deck of {len(situation.deck)}"
    else:
        yield f"Hand: {', '.join(_tallied(map(content.card_name, situation.hand))) or 'empty'}"
    dice = f"{situation.players + 2} freshly rolled dice"
    if situation.source is not None:
        dice = listing(situation.source) or "no dice"
    yield f"Source: {dice}" + (", the turn's die already used" if situation.die_used else "")
    yield from _belongings(situation)


def describe_table(situation: Situation) -> Iterator[str]:
    level = situation.level
    where = f", at the {situation.site.name}" if situation.site_id else ""
    yield f"{level.name} (armor {level.armor}){where}"
    yield f"Hand: any {level.hand_limit} cards of the hero's starting deck"
    yield f"Source: {situation.players + 2} freshly rolled dice"
    yield from _belongings(situation)


def _belongings(situation: Situation) -> Iterator[str]:
    content = situation.content
    pile = situation.deck if situation.hand is not None else ()
    lists = {
        "Crystals": _tallied(situation.crystals),
        "Mana tokens": _tallied(situation.mana),
        "Units": [_troop(content, troop) for troop in situation.units],
        "Skills": [content.skills[id_].name for id_ in situation.skills],
        "Draw pile": [counted(len(pile), "card")] if pile else [],
        "Offer": [name_of(content, id_) for id_ in situation.offer],
        "To pay first": [f"move {situation.reserve}"] if situation.reserve else [],
    }
    yield from (f"{label}: {', '.join(names)}" for label, names in lists.items() if names)
