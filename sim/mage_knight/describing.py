"""Any entry read back in plain English."""

from collections.abc import Iterable, Iterator

from sim.core.english import counted, listing, sentence, tallied
from sim.mage_knight import models
from sim.mage_knight.content import Content
from sim.mage_knight.phrases import points, steps
from sim.mage_knight.world_describing import WorldReader
from sim.mage_knight.world_phrases import renown

_USES = {"turn": "once a turn", "round": "once a round", "always": "always in force"}


def describe(content: Content, kind: str, id_: str) -> list[str]:
    """What an entry is and does, a sentence to a line."""
    lines = getattr(_Reader(content, id_), kind)(content.library.entries[kind][id_])
    return [sentence(line) for line in lines]


def _plain(words: Iterable[str], conjunction: str = "and") -> str:
    return listing((word.replace("-", " ") for word in dict.fromkeys(words)), conjunction)


def _resists(resistances: Iterable[str]) -> list[str]:
    return [f"Resists {_plain(resistances)}"] if resistances else []


class _Reader(WorldReader):
    """Has a method for each kind of entry."""

    def card(self, card: models.Card) -> Iterator[str]:
        facts = [f"{card.colour or ''} {_plain([card.type])}".strip()]
        facts += [f"{card.starting_copies} in the common deck"] * bool(card.starting_copies)
        if card.hero:
            own = f"in {self._content.heroes[card.hero].name}'s deck"
            replaced = self._content.cards[card.replaces].name if card.replaces else ""
            facts.append(own + f" in place of one {replaced}" * bool(replaced))
        yield ", ".join(facts)
        prices = {
            "spell": (f" ({card.colour} mana)", f" ({card.colour} and black mana)"),
            "artifact": ("", " (trash it)"),
        }
        basic, powered = prices.get(card.type, ("", f" ({card.colour} mana)"))
        title = f", as {card.powered_name}" if card.powered_name else ""
        yield f"Basic{basic}: {steps(card.basic)}"
        yield f"Powered{title}{powered}: {steps(card.powered)}"

    def unit(self, unit: models.Unit) -> Iterator[str]:
        kind = "elite" if unit.elite else "regular"
        yield f"{kind} unit of level {unit.level}, cost {unit.cost}, armor {unit.armor}"
        yield from _resists(unit.resistances)
        yield f"Activate: {steps(unit.abilities)}"
        if unit.recruit_at:
            yield f"Recruited at a {_plain(unit.recruit_at, 'or')}"
        if gains := renown(unit.recruit_fame, unit.recruit_reputation):
            yield f"Recruiting it gives {gains}"

    def skill(self, skill: models.Skill) -> Iterator[str]:
        kind = f"{skill.interactive} skill" if skill.interactive else "skill"
        hero = self._content.heroes[skill.hero].name
        yield f"{hero}'s {kind}, {_USES[skill.use]}: {steps(skill.effects)}"

    def enemy(self, enemy: models.Enemy) -> Iterator[str]:
        elusive = f" ({enemy.elusive_armor} unless every attack is blocked)"
        armor = f"Armor {enemy.armor}" + elusive * bool(enemy.elusive_armor)
        attacks = listing(points("attack", each.amount, each.element) for each in enemy.attacks)
        summons = f"summons {counted(enemy.summons, 'monster')}"
        reputation = f", reputation {enemy.reputation:+}" * bool(enemy.reputation)
        yield f"{armor}, {attacks or summons}, fame {enemy.fame}{reputation}"
        if enemy.abilities:
            yield _plain(enemy.abilities)
        yield from _resists(enemy.resistances)
        only = f", with --expansion {enemy.expansion}" * bool(enemy.expansion)
        yield f"{counted(enemy.copies, 'token')} in the {enemy.pile} pile{only}"

    def pile(self, pile: models.Pile) -> Iterator[str]:
        own = [enemy for enemy in self._content.enemies.values() if enemy.pile == self._id]
        extra = sum(enemy.copies for enemy in own if enemy.expansion)
        base = sum(enemy.copies for enemy in own) - extra
        yield counted(base, "token") + f", and {extra} more from expansions" * bool(extra)
        if pile.rampaging_reputation:
            yield f"Defeating a rampaging one gives reputation +{pile.rampaging_reputation}"
        if pile.summoned:
            yield "Summoners draw from it"

    def hero(self, hero: models.Hero) -> Iterator[str]:
        for noun, entries in (("cards", self._content.cards), ("skills", self._content.skills)):
            names = [entry.name for entry in entries.values() if entry.hero == self._id]
            yield f"Own {noun}: {', '.join(names) or 'none'}"
        if hero.skills_of:
            yield f"In scenarios it has the skills of {self._content.heroes[hero.skills_of].name}"
        if hero.base:
            crystals = listing(tallied(hero.dummy_crystals)) or "no"
            yield f"Scenarios can draw this hero, and as the dummy it has {crystals} crystals"

    def level(self, level: models.Level) -> Iterator[str]:
        tokens = counted(level.command_tokens, "command token")
        yield f"From {level.fame} fame: armor {level.armor}, {level.hand_limit} cards, {tokens}"
