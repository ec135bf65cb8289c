"""Enemy tokens as they stand at the fight's site, packed for the kernel."""

from collections.abc import Iterable
from typing import Any

from sim.core.errors import InputError
from sim.mage_knight.combat.kernel.terms import (
    MAX_ENEMIES,
    MAX_FOES,
    MAX_KINDS,
    MAX_TOKENS,
    Ability,
    Defence,
    Element,
)
from sim.mage_knight.combat.situation import Opponent, Situation
from sim.mage_knight.map_models import DefenderBonus, Site
from sim.mage_knight.models import Enemy

_NO_BONUS = DefenderBonus()
_ELEMENT_ICONS = {"physical": 0, "fire": 1, "ice": 1, "coldfire": 2}


def defence_bits(names: Iterable[str]) -> int:
    both_walls = Defence.FORTIFIED | Defence.WALLED
    return sum(
        both_walls if name == "fortification" else Defence[name.upper()] for name in {*names}
    )


def count_icons(enemy: Enemy) -> int:
    """What Cold Toughness counts; arcane immunity hides it all."""
    if "arcane-immunity" in enemy.abilities:
        return 0
    elements = sum(_ELEMENT_ICONS[element] for element in {a.element for a in enemy.attacks})
    return len({*enemy.abilities, *enemy.resistances}) + elements + bool(enemy.elusive_armor)


class TokenTable:
    """Numbers every token that could take part: the fight's own, then those summoned."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        content = situation.content
        opponents = sorted(
            {
                Opponent(opponent.rampaging, id_)
                for opponent in situation.enemies
                for id_ in self._kinds(opponent)
            }
        )
        self.numbers = {opponent: number for number, opponent in enumerate(opponents)}
        summoning = any(content.enemies[opponent.id].summons for opponent in opponents)
        self.summonable = {
            id_: copies
            for pile, entry in content.piles.items()
            if entry.summoned and summoning
            for id_, copies in situation.tokens_in(pile).items()
        }
        self._two_groups = situation.site.bonus != _NO_BONUS
        groups = (False, True) if self._two_groups else (False,)
        self.tokens = opponents + [Opponent(r, id_) for r in groups for id_ in self.summonable]
        self.enemies = [content.enemies[token.id] for token in self.tokens]
        self._check_capacity()

    def _kinds(self, opponent: Opponent) -> list[str]:
        if opponent.id in self._situation.content.enemies:
            return [opponent.id]
        return [id_ for id_, copies in self._situation.face_down(opponent.id).items() if copies]

    def _check_capacity(self) -> None:
        enemies = self._situation.content.enemies
        if len(self.tokens) > MAX_TOKENS or len(self.summonable) > MAX_KINDS:
            raise InputError("These piles hold too many kinds of token. Take some out with --seen.")
        for id_ in self.summonable:
            if enemies[id_].summons:
                raise InputError(f"{id_} summons, so it cannot be summoned. Give it another pile.")

    def check_summons(self, lineup: Iterable[Opponent]) -> None:
        summons = sum(self._situation.content.enemies[opponent.id].summons for opponent in lineup)
        if summons > MAX_FOES - MAX_ENEMIES:
            raise InputError(
                f"A fight has room for {MAX_FOES - MAX_ENEMIES} summoned tokens, not {summons}. "
                "Name fewer summoners."
            )

    def pack(self, kit: Any) -> None:
        kinds = list(self.summonable)
        kit["n_summon_kinds"] = len(kinds)
        kit["summon_copies"][: len(kinds)] = list(self.summonable.values())
        for number, (token, enemy) in enumerate(zip(self.tokens, self.enemies, strict=True)):
            record = kit["tokens"][number]
            summoned = number >= len(self.numbers)
            pack_token(record, enemy, self._situation.site, not token.rampaging, summoned)
            record["summon_kind"] = kinds.index(token.id) if token.id in kinds else -1
            later_group = token.rampaging and self._two_groups
            record["first_summoned"] = len(self.numbers) + len(kinds) * later_group


def pack_token(record: Any, enemy: Enemy, site: Site, defends: bool, summoned: bool) -> None:
    """MK-C37, MK-C38, MK-C60, MK-C72."""
    bonus = site.bonus if defends else _NO_BONUS
    walled = site.fortified and defends and "unfortified" not in enemy.abilities
    walls = Defence.WALLED * walled + Defence.FORTIFIED * ("fortified" in enemy.abilities)
    record["armor"] = enemy.armor + bonus.armor
    record["elusive_armor"] = (enemy.elusive_armor or enemy.armor) + bonus.armor
    record["fame"] = enemy.fame
    record["icons"] = count_icons(enemy)
    record["defences"] = defence_bits(enemy.resistances) + (0 if summoned else walls)
    record["arcane"] = "arcane-immunity" in enemy.abilities
    record["summons"] = enemy.summons
    record["n_strikes"] = len(enemy.attacks)
    raises = {"physical": 0, "coldfire": bonus.coldfire_attack}
    for number, attack in enumerate(enemy.attacks):
        gained = bonus.physical_attackers_gain if attack.element == "physical" else None
        record["strikes"][number] = (
            attack.amount + raises.get(attack.element, bonus.fire_or_ice_attack),
            Element[attack.element.upper()],
            sum(a for a in Ability if a.name.lower() in (*enemy.abilities, gained)),
        )
