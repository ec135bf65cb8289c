"""A duel's set-up and its attacks, in words."""

from collections.abc import Iterator

from sim.core.english import capitalised, counted, listing, tallied
from sim.mage_knight.combat.omissions import omissions
from sim.mage_knight.combat.situation import Troop
from sim.mage_knight.content import Content
from sim.mage_knight.duels.kernel.terms import Event
from sim.mage_knight.duels.setups import Ids, Setup, Side
from sim.mage_knight.phrases import coloured

_ELEMENTS = ("physical", "fire", "ice", "coldfire")
_ROLES = ("Aggressor", "Defender")


def card_names(content: Content, ids: Ids) -> str:
    return listing(tallied(map(content.card_name, ids))) or "no cards"


def _attack(points: int, elements: int) -> str:
    """Such as `5 (physical and fire)`."""
    names = [name for bit, name in enumerate(_ELEMENTS) if elements >> bit & 1]
    return f"{points}" if names == ["physical"] else f"{points} ({listing(names)})"


def course_words(event: int, first: int, second: int, third: int) -> str:
    """What a hero does or suffers, for the events that name no card or unit."""
    match event:
        case Event.ATTACKED:
            return f"attacks with {_attack(first, second)}"
        case Event.BLOCKED:
            blocks = f"blocks {min(first, third)} of {third}" if first else "does not block"
            return f"{blocks if third else 'has cut the attack to 0'}: {second or 'no'} damage"
        case Event.WOUNDED:
            return f"takes {counted(first, 'wound')}{' from that effect' * second}"
        case Event.KNOCKED_OUT:
            return "is knocked out"
        case Event.FORCED_RETREAT:
            return f"spends {first} damage to force a retreat"
    return "passes"


def describe_setup(content: Content, setup: Setup) -> list[str]:
    return [*(_side(content, setup, seat) for seat in range(2)), _place(content, setup)]


def _side(content: Content, setup: Setup, seat: int) -> str:
    side = setup.sides[seat]
    return f"{_ROLES[seat]}: {'; '.join(_belongings(content, side))}."


def _belongings(content: Content, side: Side) -> Iterator[str]:
    hero = f"{content.heroes[side.hero].name}, " if side.hero else ""
    yield f"{hero}level {side.level}, fame {side.fame}, {side.bot} bot"
    if side.hand is None:
        yield f"a hand dealt from {len(side.deck)} cards"
    else:
        yield f"holding {card_names(content, side.hand)}"
    if side.units:
        yield listing(_troop(content, troop) for troop in side.units)
    if side.skills:
        yield listing(content.skills[id_].name for id_ in side.skills)
    yield from filter(None, (coloured(side.crystals, "crystal"), coloured(side.mana, "token")))
    if side.discard:
        yield f"discarded {card_names(content, side.discard)}"


def _troop(content: Content, troop: Troop) -> str:
    marks = ["spent"] * troop.spent + ["wounded"] * troop.wounded
    marks += [content.cards[troop.banner].name] if troop.banner else []
    return content.units[troop.id].name + (f" ({', '.join(marks)})" if marks else "")


def _place(content: Content, setup: Setup) -> str:
    parts = ["night" if setup.night else "day"]
    if setup.site:
        site = content.sites[setup.site]
        parts.append(f"at the {site.name}{', which fortifies the defender' * site.fortified}")
    if setup.source is None:
        parts.append(f"a fresh Source for {setup.players} players")
    else:
        parts.append(f"a Source of {listing(tallied(setup.source)) or 'no dice'}")
    parts += ["the aggressor's die is used"] * setup.die_used
    if setup.retreat is None:
        parts.append("there is nowhere to retreat to")
    else:
        terrain, cost = content.terrains[setup.retreat].name.lower(), setup.retreat_cost(content)
        parts.append(f"a retreat into {terrain} takes {cost} damage")
    return f"{capitalised('; '.join(parts))}."


def omitted_effects(content: Content, setup: Setup) -> list[str]:
    """The entries of which a duel plays only a part."""
    names = {
        name
        for seat in range(2)
        for name, reason in omissions(setup.situation(content, seat))
        if "--draw-pile" not in reason
    }
    if not names:
        return []
    return [
        f"Not counted in full: {listing(sorted(names))}. A duel has no map, offers, discard pile "
        "or effects on rivals, and it counts a terrain only under --terrain."
    ]
