"""Turning the log of one stretch of play, up to a chance or the end, into steps."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

from sim.mage_knight.combat.kernel.mana import FACE_BITS, ORIGIN_SHIFT, POLARIZED
from sim.mage_knight.combat.kernel.terms import MAX_STRIKES, Event, Job, Origin, Phase
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.play import Payment, PhaseName, Step, Use
from sim.mage_knight.combat.way import Way
from sim.mage_knight.combat.wording import Scene
from sim.mage_knight.content import FACES, WOUND

Events = list[tuple[int, int, int]]

_ORIGINS: dict[int, Literal["die", "token", "crystal", "unlimited"]] = {
    Origin.UNLIMITED: "unlimited",
    Origin.TOKEN: "token",
    Origin.DIE: "die",
    Origin.WILD_DIE: "die",
    Origin.CRYSTAL: "crystal",
}
_CARD_TYPES = ("basic-action", "advanced-action", "spell", "artifact")


def bits(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


def name_unnamed_cards(packed: PackedSituation, events: Events, ready: int) -> Iterator[str]:
    """The cards behind those that the solver spent unnamed, in order. The humblest go first."""
    cards = packed.situation.content.cards
    useful = {item for way in packed.ways for item in way.items}
    owed = 0
    left: list[str] = []
    for event, first, _ in [*events, (Event.SETTLED, ready, 0)]:
        if event == Event.BEGUN:
            owed += packed.ways[first].discards
        elif event == Event.FILLED and first:
            yield left.pop(0)
        elif event == Event.FILLED:
            owed += 1
        elif event in (Event.SETTLED, Event.HAND_LOST):
            items = [packed.items[bit] for bit in bits(first) if packed.items[bit].kind == "card"]
            items.sort(key=lambda item: (_CARD_TYPES.index(cards[item.id].type), item in useful))
            yield from (item.id for item in items[:owed])
            left, owed = [item.id for item in items[owed:]], 0


@dataclass
class _Playing:
    way: Way
    discarded: list[str]
    mana: list[Payment] = field(default_factory=list)
    dice: list[str] = field(default_factory=list)


class Narrator:
    """The kernel assigns damage between blocks; here it is told after them, as at the table."""

    def __init__(self, packed: PackedSituation, scene: Scene, events: Events, ready: int) -> None:
        self._packed, self._scene, self._events = packed, scene, events
        self._unnamed = name_unnamed_cards(packed, events, ready)
        self._steps: list[Step] = []
        self._damage: list[Step] = []
        self._playing: list[_Playing] = []
        self._uses: list[Use] = []
        self._job, self._target = 0, 0
        self._needed = self._left = 0
        self._hits: list[tuple[int, int]] = []
        self._salvaging = False

    def steps(self) -> tuple[Step, ...]:
        for event, first, second in self._events:
            getattr(self, f"_on_{Event(event).name.lower()}")(first, second)
        return tuple(self._steps)

    @property
    def _phase(self) -> PhaseName:
        return cast(PhaseName, Phase(self._scene.phase).name.lower())

    def _add(
        self, action: Any, summary: str = "", reached: int | None = None, **fields: Any
    ) -> None:
        uses, self._uses = tuple(self._uses), []
        total = "" if reached is None else self._scene.total(action, uses, reached)
        text = self._scene.step(summary, uses, total)
        self._steps.append(Step(self._phase, action, text, uses, **fields))

    def _on_phase(self, phase: int, _: int) -> None:
        self._scene.phase = phase

    def _on_begun(self, option: int, _: int) -> None:
        way = self._packed.ways[option]
        self._playing.append(_Playing(way, [next(self._unnamed) for _ in range(way.discards)]))

    def _on_paid(self, colour: int, payment: int) -> None:
        origin = _ORIGINS[payment >> ORIGIN_SHIFT & FACE_BITS]
        skill = self._packed.repertoire.polarizers[0].id if payment & POLARIZED else None
        paid = Payment(FACES[colour], origin, FACES[payment & FACE_BITS], skill)
        self._playing[-1].mana.append(paid)

    def _on_die_taken(self, face: int, _: int) -> None:
        self._playing[-1].dice.append(FACES[face])

    def _on_played(self, target: int, amount: int) -> None:
        playing = self._playing.pop()
        way = playing.way
        cancelled = divmod(bits(target)[0], MAX_STRIKES) if "CANCELS" in way.marks else None
        use = self._use(playing, cancelled[:1] if cancelled else tuple(bits(target)), amount)
        self._uses.append(replace(use, text=self._scene.use(use, way, cancelled)))
        self._scene.note(way)
        pays_move = "RISING_MOVE" in way.marks and len(use.targets) > 1
        if self._playing or self._job or pays_move:
            return
        if self._salvaging and self._scene.phase != Phase.BLOCK:
            attack = self._steps.pop()
            text = f"{attack.text} Also: {self._scene.step('', tuple(self._uses))}"
            self._steps.append(replace(attack, text=text, uses=(*attack.uses, *self._uses)))
            self._uses = []
        else:
            self._add("effect", attack=cancelled[1] if cancelled else 0)

    def _use(self, playing: _Playing, targets: tuple[int, ...], amount: int) -> Use:
        way = playing.way
        others = [*(item.id for item in way.others), *playing.discarded]
        id_, kind = way.item.id, way.item.kind
        if kind == "sideways":
            id_, kind = others.pop(), "card"
        gain = way.points
        return Use(
            id_,
            cast(Any, kind),
            cast(Any, way.mode),
            unit=self._scene.unit_numbers[way.unit] if way.unit >= 0 else None,
            others=(*others, *[WOUND] * way.wound_discards),
            offer=way.offer,
            mana=tuple(playing.mana),
            dice=tuple(playing.dice),
            targets=targets,
            points=cast(Any, gain.kind) if gain else None,
            amount=amount + gain.extra if gain else 0,
            element=gain.element if gain else "physical",
            reach=gain.reach if gain else "melee",
            tokens=way.tokens,
            crystals=way.crystals,
        )

    def _on_opened(self, job: int, target: int) -> None:
        self._job, self._target = job, target

    def _on_filled(self, before_hand_was_lost: int, _: int) -> None:
        points = cast(Any, Job(self._job).name.lower())
        use = Use(next(self._unnamed), "card", "sideways", points=points, amount=1)
        use = replace(use, text=self._scene.sideways([use]))
        self._uses.insert(0 if before_hand_was_lost else len(self._uses), use)

    def _on_needed(self, needed: int, damage_left: int) -> None:
        self._needed, self._left = needed, damage_left

    def _on_closed(self, met: int, reached: int) -> None:
        job, self._job = self._job, 0
        scene, target = self._scene, self._target
        if job == Job.MOVE:
            self._add("move", scene.move(self._needed), reached)
        elif job == Job.ATTACK:
            foes = tuple(bits(target))
            self._add("attack", scene.attack(foes, self._needed), reached, enemies=foes)
        else:
            foe, attack = divmod(target, MAX_STRIKES)
            summary = scene.block(foe, attack, bool(met), self._needed, self._left)
            action, told = ("block", reached) if met else ("hinder", None)
            self._add(action, summary, told, enemies=(foe,), attack=attack)

    def _on_struck(self, strike: int, damage: int) -> None:
        self._target, self._left, self._hits = strike, damage, []

    def _on_shielded(self, unit: int, harm: int) -> None:
        self._hits.append((unit, harm))

    def _on_hero_hit(self, wounds: int, poisoned: int) -> None:
        foe, attack = divmod(self._target, MAX_STRIKES)
        text = self._scene.damage(foe, attack, self._left, self._hits, wounds, poisoned)
        units = tuple(self._scene.unit_numbers[unit] for unit, _ in self._hits)
        self._damage.append(Step("damage", "damage", text, (), (foe,), attack, units))

    def _on_salvaging(self, *_: int) -> None:
        self._salvaging = True

    def _on_landed(self, *_: int) -> None:
        self._steps += self._damage
        self._damage, self._salvaging = [], False

    def _on_hand_lost(self, cards: int, knocked_out: int) -> None:
        if not cards:
            return
        remark = self._scene.hand_lost(bool(knocked_out))
        if self._steps and not (self._playing or self._uses or self._job):
            self._steps[-1] = replace(self._steps[-1], text=f"{self._steps[-1].text} {remark}")
        else:
            self._scene.remarks.append(remark)

    def _on_settled(self, *_: int) -> None:
        """`name_unnamed_cards` has seen to this."""

    def _on_crystal(self, colour: int, _: int) -> None:
        crystals: tuple[str, ...] = (FACES[colour],)
        if self._steps and self._steps[-1].action == "crystals":
            crystals = self._steps.pop().crystals + crystals
        self._add("crystals", self._scene.gold_crystals(crystals), crystals=crystals)

    def _on_defeated(self, foes: int, _: int) -> None:
        self._scene.defeat(bits(foes))

    def _on_summoned(self, token: int, _: int) -> None:
        self._scene.summon(token)
