"""A play's steps, chances and ending in the table's words."""

import copy
from collections.abc import Iterable, Sequence
from itertools import groupby

from sim.core.english import counted, listing, sentence, tallied
from sim.mage_knight.combat.kernel.terms import Ability, Element, Phase
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.play import ChanceName, Outcome, Use
from sim.mage_knight.combat.situation import Lineup
from sim.mage_knight.combat.use_wording import describe_use, name_of
from sim.mage_knight.combat.way import Way
from sim.mage_knight.phrases import coloured, points


def numbered(names: Sequence[str], place: int) -> str:
    """A name, with a number if it occurs twice."""
    name = names[place]
    return f"{name} #{names[: place + 1].count(name)}" if names.count(name) > 1 else name


def _wounds(count: float) -> str:
    return counted(count, "wound") if count else "no wounds"


class Scene:
    """Who is in the fight along one line of play, and the words for what happens to them."""

    def __init__(self, packed: PackedSituation, lineup: Lineup) -> None:
        self._packed = packed
        self._situation = situation = packed.situation
        self._content = situation.content
        self._lineup = lineup
        self._tokens = [packed.tokens.numbers[opponent] for opponent in lineup]
        self._defeated: list[int] = []
        self._reputation = situation.site.reputation
        self.phase: int = Phase.MOVE if situation.reserve else Phase.RANGED
        self.unit_numbers = {unit.unit: unit.unit for unit in packed.inventory.own_units}
        self.remarks: list[str] = []

    def fork(self) -> "Scene":
        other = copy.copy(self)
        other._tokens, other._defeated = list(self._tokens), list(self._defeated)
        other.unit_numbers, other.remarks = dict(self.unit_numbers), list(self.remarks)
        return other

    def summon(self, token: int) -> None:
        self._tokens.append(token)

    def note(self, way: Way) -> None:
        self._reputation += way.reputation
        if way.gains and way.gains.kind == "unit":
            self.unit_numbers[way.gains.unit] = len(self.unit_numbers)

    def defeat(self, foes: Iterable[int]) -> None:
        """MK-C61. Outside a site, every orc and draconum is a rampaging one."""
        for foe in foes:
            if foe < len(self._lineup):
                self._defeated.append(foe)
                enemy = self._content.enemies[self._lineup[foe].id]
                rampaging = self._lineup[foe].rampaging or self._situation.site_id is None
                self._reputation += enemy.reputation
                self._reputation += self._content.piles[enemy.pile].rampaging_reputation * rampaging

    def _foe(self, foe: int) -> str:
        names = [self._packed.tokens.enemies[token].name for token in self._tokens]
        own = len(self._lineup)
        if foe < own:
            return numbered(names[:own], foe)
        return f"the summoned {numbered(names[own:], foe - own)}"

    def _unit(self, unit: int) -> str:
        names = [self._content.units[item.id].name for item in self._packed.inventory.units]
        return numbered(names, unit)

    def _strike_record(self, foe: int, attack: int) -> tuple[int, ...]:
        """Its amount, element and abilities."""
        strikes = self._packed.array["tokens"]["strikes"]
        return tuple(strikes[0, self._tokens[foe], attack].item())

    def _strike(self, foe: int, attack: int, with_abilities: Iterable[Ability] = ()) -> str:
        amount, element, abilities = self._strike_record(foe, attack)
        words = [ability.name.lower() for ability in with_abilities if abilities & ability]
        words.append(points("attack", amount, Element(element).name.lower()))
        return f"{' '.join(words)} from {self._foe(foe)}"

    def use(self, use: Use, way: Way, cancelled: tuple[int, int] | None) -> str:
        targets = self._strike(*cancelled) if cancelled else listing(map(self._foe, use.targets))
        unit = self._unit(way.unit) if way.unit >= 0 else ""
        return describe_use(self._content, use, way, unit, targets)

    def sideways(self, uses: Sequence[Use]) -> str:
        names = listing(tallied(name_of(self._content, use.id) for use in uses))
        return f"{names} sideways ({uses[0].points} {len(uses)})"

    def step(self, summary: str, uses: Sequence[Use], total: str = "") -> str:
        parts = []
        for kind, group in groupby(uses, lambda use: use.mode == "sideways" and use.points):
            alike = list(group)
            parts += [self.sideways(alike)] if kind else [use.text for use in alike]
        played = " + ".join(parts)
        if summary:
            text = sentence(f"{summary}: {played}" if played else summary)
        else:
            text = sentence(f"{'play' if uses[0].kind == 'card' else 'use'} {played}")
        remarks, self.remarks = self.remarks, []
        return " ".join(filter(None, [text, total, *remarks]))

    def total(self, action: str, uses: Sequence[Use], reached: int) -> str:
        """A sentence, where bonuses or halving make a total differ from the sum of the points."""
        lowering = ("weaken", "move") if action == "block" else ()
        counting = [use for use in uses if use.points and use.points not in lowering]
        plain_sum = sum(use.amount for use in counting)
        if reached == plain_sum:
            return ""
        if reached > plain_sum:
            return f"With bonuses, that counts as {reached}."
        if all(use.points == "attack" for use in counting):
            return f"Resisted attack is halved, so that counts as {reached}."
        if action == "block":
            return f"Inefficient block is halved, so that counts as {reached}."
        return f"In all, that counts as {reached}."

    def move(self, needed: int) -> str:
        return f"pay move {needed}"

    def attack(self, foes: Sequence[int], armor: int) -> str:
        together = " together" if len(foes) > 1 else ""
        return f"defeat {listing(map(self._foe, foes))}{together}, armor {armor}"

    def block(self, foe: int, attack: int, met: bool, needed: int, left: int) -> str:
        strike = self._strike(foe, attack, [Ability.SWIFT])
        lowered = left < self._strike_record(foe, attack)[0]
        if not met:
            return (
                f"lower {strike} to {left}"
                if lowered
                else f"partly block {strike}, which still hits"
            )
        if not needed:
            return f"lower {strike} to 0"
        return f"{strike}{f', lowered to {left},' * lowered} needs block {needed}"

    def damage(
        self,
        foe: int,
        attack: int,
        damage: int,
        hits: Sequence[tuple[int, int]],
        wounds: int,
        poisoned: int,
    ) -> str:
        harmful = [Ability.BRUTAL, Ability.POISON, Ability.PARALYZE]
        amount, _, abilities = self._strike_record(foe, attack)
        harms = ("unhurt", "2 wounds" if abilities & Ability.POISON else "wounded", "destroyed")
        takers = [f"{self._unit(unit)} ({harms[harm]})" for unit, harm in hits]
        if wounds:
            poison = f", and {poisoned} more to the discard pile" if poisoned else ""
            takers.append(f"the hero ({counted(wounds, 'wound')}{poison})")
        strike = self._strike(foe, attack, harmful)
        if damage < amount * (2 if abilities & Ability.BRUTAL else 1):
            strike = f"what is left of {strike}"
        return sentence(f"take {strike}: {damage} damage to {', then '.join(takers)}")

    def hand_lost(self, knocked_out: bool) -> str:
        return f"{'Knocked out' if knocked_out else 'Paralyzed'}: discard all cards but wounds."

    def gold_crystals(self, crystals: Sequence[str]) -> str:
        return f"for gold, take {coloured(crystals, 'crystal')}"

    def luck(self, chance: ChanceName, drawn: Sequence[str]) -> str:
        """The condition of a branch, to follow the word `if`."""
        if chance == "summon":
            names = [self._content.enemies[id_].name for id_ in drawn]
            return f"{listing(names)} {'is' if len(names) == 1 else 'are'} summoned"
        if chance == "draw":
            return f"you draw {listing(tallied(name_of(self._content, id_) for id_ in drawn))}"
        if chance == "wounds":
            return f"the roll gives {_wounds(drawn.count('wound'))}"
        return f"you roll {listing(drawn)}"

    def ending(self, outcome: Outcome) -> str:
        fallen = listing(map(self._foe, sorted(self._defeated)))
        result = (
            "win" if outcome.win else f"only {fallen} defeated" if fallen else "nothing defeated"
        )
        details = {
            f"{outcome.fame:g} fame": outcome.fame,
            _wounds(outcome.wounds): True,
            f"{counted(outcome.units_destroyed, 'unit')} destroyed": outcome.units_destroyed,
            f"{counted(outcome.units_wounded, 'unit')} wounded": outcome.units_wounded,
            f"{counted(outcome.cards_trashed, 'card')} trashed": outcome.cards_trashed,
            f"{counted(outcome.crystals_spent, 'crystal')} spent": outcome.crystals_spent,
            f"reputation {self._reputation:+}": self._reputation,
        }
        remarks, self.remarks = self.remarks, []
        told = ", ".join(text for text, applies in details.items() if applies)
        return " ".join([*remarks, sentence(f"{result}, {told}")])
