"""A round's set-up, policy and limits in words."""

from collections import Counter
from collections.abc import Iterator

from sim.core.english import counted, listing, tallied
from sim.mage_knight.content import WOUND
from sim.mage_knight.cycling.round import Round
from sim.mage_knight.cycling.ways import left_out
from sim.mage_knight.phrases import coloured


def title(round_: Round) -> str:
    hero = round_.hero and round_.content.heroes[round_.hero].name
    deck = f"{hero}'s deck" if hero else "A deck"
    return f"{deck} through a {'night' if round_.night else 'day'} round"


def setting(round_: Round) -> Iterator[str]:
    content = round_.content
    deck, start = Counter(round_.deck), Counter(content.starting_deck(round_.hero))
    extras = listing(tallied(map(content.card_name, (deck - start).elements())))
    if start <= deck:
        cards = "the starting deck" if round_.hero else "the common cards"
        cards += f", with {extras}" if extras else ""
    else:
        cards = listing(tallied(map(content.card_name, round_.deck)))
    yield f"{counted(len(round_.deck), 'card')}, shuffled: {cards}. Hand limit {round_.hand_limit}."
    if round_.source is None:
        source = f"A freshly rolled Source of {round_.players + 2} dice"
    else:
        source = f"The Source starts as {listing(round_.source)}" if round_.source else "No Source"
    yield f"{source}; {coloured(round_.crystals, 'crystal') or 'no crystals'}."


def policy(round_: Round) -> Iterator[str]:
    yield (
        "Each measure is the most that the whole hand can give to it alone, with sideways cards "
        "and mana." + " The need is met from one hand, all parts together." * (len(round_.need) > 1)
    )
    if round_.spend == "need":
        yield (
            "The hero meets the need with no crystal to spare and as few cards as possible, and "
            "keeps the rest. A hand that falls short is played or discarded whole."
        )
    else:
        yield (
            "Every card but the wounds is played or discarded each turn, so the deck goes at its "
            "fastest." + " The crystals count on every turn." * bool(round_.crystals)
        )
    if WOUND in round_.deck:
        healers = listing(map(round_.content.card_name, round_.healing), "or")
        healed = f"{healers} heals them (unpowered) or " if healers else ""
        short = " and a hand that falls short" * (round_.spend == "need")
        at = counted(min(round_.rest_at, round_.hand_limit), "wound")
        yield f"Wounds stay in hand until {healed}the hero rests, which takes {at}{short}."
    if round_.source != ():
        who = "the hero uses" if round_.players == 1 else f"each of {round_.players} players uses"
        yield f"Each turn {who} and rerolls one usable die at random; depleted dice stay."


def omissions(round_: Round) -> Iterator[str]:
    yield "Units, skills, tactics and effects on enemies; elements and range count at face value."
    yield "What a play leaves for later turns: crystals, wounds, and cards trashed or put back."
    cards: dict[str, list[str]] = {}
    for card in round_.cards.values():
        for part in left_out(card):
            cards.setdefault(part, []).append(card.name)
    for part, names in cards.items():
        yield f"{listing(names)}: {part}."
