"""One duel's log as lines of text, and as frames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast, get_type_hints

import polars as pl

from sim.core.english import listing, tallied
from sim.core.packing import word_of
from sim.mage_knight.combat.kernel.mana import FACE_BITS, ORIGIN_SHIFT, POLARIZED
from sim.mage_knight.combat.kernel.terms import Chance, Origin
from sim.mage_knight.combat.play import Payment, Use
from sim.mage_knight.combat.use_wording import describe_use
from sim.mage_knight.combat.way import Way
from sim.mage_knight.content import FACES, WOUND
from sim.mage_knight.duels.dealing import ROLES, Dealer
from sim.mage_knight.duels.describing import card_names, course_words, describe_setup
from sim.mage_knight.duels.kernel.terms import NONE, Event

_PARTS_OF_A_PLAY = (Event.PAID, Event.DIE_TAKEN, Event.SCORED, Event.DISCARDED)
_ROLLED_FOR = {Chance.WOUNDS: "wounds", Chance.SOURCE: "the Source", Chance.CRYSTALS: "a crystal"}


class Line(NamedTuple):
    turn: int
    phase: str
    role: str
    event: str
    text: str


@dataclass
class Turn:
    """An attack, or a pass."""

    turn: int
    phase: str
    striker: str
    attack: int = 0
    block: int = 0
    damage: int = 0


class _Entry(NamedTuple):
    event: int
    seat: int
    third: int
    first: int
    second: int


class Story:
    def __init__(
        self,
        dealer: Dealer,
        game: int,
        hands: Sequence[Sequence[int]],
        source: Sequence[str],
        log: Iterable[tuple[int, ...]],
    ) -> None:
        self.game = game
        self.lines: list[Line] = []
        self.turns: list[Turn] = []
        self._dealer, self._content = dealer, dealer.content
        self._hands, self._source = hands, source
        self._names = dealer.setup.names(dealer.content)
        self._log = [_Entry(*entry) for entry in log]
        self._winner = NONE
        self._read()

    def text(self, prizes: Sequence[int]) -> str:
        setup, names = self._dealer.setup, self._names
        lines = describe_setup(self._content, setup)
        lines.append(f"The defender's attendance is {setup.attend}.")
        lines.append(f"The Source shows {listing(tallied(self._source)) or 'no dice'}.")
        for seat, hand in enumerate(self._hands):
            lines.append(f"{names[seat]} holds {self._cards(seat, hand)}.")
        phase = ""
        for line in self.lines:
            if line.phase != phase:
                phase = line.phase
                lines += ["", f"{phase.capitalize()} phase"]
            lines.append(f"  {line.text}")
        ending = "Nobody is forced to retreat, so the aggressor goes back."
        if self._winner != NONE:
            ending = f"{names[self._winner]} wins, for {prizes[self._winner] or 'no'} fame."
        return "\n".join([*lines, "", ending])

    def _read(self) -> None:
        phase, is_answered = "ranged", False
        for place, entry in enumerate(self._log):
            event = Event(entry.event)
            if event == Event.MELEE:
                phase = "melee"
            if event == Event.MELEE or event in _PARTS_OF_A_PLAY:
                continue
            opens_turn = event in (Event.PLAYED, Event.SIDEWAYS, Event.ATTACKED, Event.PASSED)
            if not self.turns or (is_answered and opens_turn):
                self.turns.append(Turn(len(self.turns) + 1, phase, ROLES[entry.seat]))
                is_answered = False
            turn = self.turns[-1]
            if event == Event.ATTACKED:
                turn.attack = entry.first
            elif event == Event.BLOCKED:
                turn.block, turn.damage = entry.first, entry.second
            elif event == Event.FORCED_RETREAT:
                self._winner = entry.seat
            is_answered |= event in (Event.BLOCKED, Event.PASSED)
            text = f"{self._names[entry.seat]} {self._words(place)}."
            self.lines.append(Line(turn.turn, phase, ROLES[entry.seat], word_of(event), text))

    def _words(self, place: int) -> str:
        event, seat, third, first, second = self._log[place]
        match event:
            case Event.PLAYED:
                return f"uses {self._use(place)}"
            case Event.SIDEWAYS:
                return f"lays {self._cards(seat, [first])} sideways for {second}"
            case Event.DREW:
                return f"draws {self._cards(seat, [first])}"
            case Event.ROLLED:
                return f"rolls {FACES[second]} for {_ROLLED_FOR[Chance(first)]}"
            case Event.CRYSTAL:
                return f"takes a {FACES[first]} crystal"
            case Event.UNIT_WOUNDED:
                return f"has a unit wounded: {self._units(seat, 1 << first)}"
            case Event.STOLE:
                return f"steals {self._content.card_name(self._dealer.cards[first])}"
        return course_words(event, first, second, third)

    def _cards(self, seat: int, items: Iterable[int]) -> str:
        ids = tuple(self._dealer.packs[seat].items[item].id for item in items)
        return card_names(self._content, ids)

    def _units(self, seat: int, mask: int) -> str:
        units = self._dealer.packs[seat].inventory.units
        return listing(self._content.units[u.id].name for u in units if mask >> u.unit & 1)

    def _use(self, place: int) -> str:
        _, seat, targets, option, _ = self._log[place]
        way = self._dealer.packs[seat].ways[option]
        others = (*(item.id for item in way.others), *[WOUND] * way.wound_discards)
        use = Use(way.item.id, cast(Any, way.item.kind), cast(Any, way.mode), others=others)
        for entry in self._log[place + 1 :]:
            if entry.event in (Event.PLAYED, Event.ATTACKED, Event.BLOCKED, Event.PASSED):
                break
            use = self._with_part(use, way, entry)
        if way.item.kind == "sideways":
            use = replace(use, id=use.others[-1], kind="card", others=())
        unit = self._units(seat, 1 << way.unit) if way.unit >= 0 else ""
        text = describe_use(
            self._content, use, way, unit, self._units(1 - seat, targets) or "no unit"
        )
        return text.replace("all enemies", "the other's units")

    def _with_part(self, use: Use, way: Way, entry: _Entry) -> Use:
        pack = self._dealer.packs[entry.seat]
        match entry.event:
            case Event.PAID:
                origin = word_of(Origin(entry.second >> ORIGIN_SHIFT & FACE_BITS))
                skill = pack.repertoire.polarizers[0].id if entry.second & POLARIZED else None
                face = FACES[entry.second & FACE_BITS]
                paid = Payment(FACES[entry.first], cast(Any, origin.split("-")[-1]), face, skill)
                return replace(use, mana=(*use.mana, paid))
            case Event.DIE_TAKEN:
                return replace(use, dice=(*use.dice, FACES[entry.first]))
            case Event.SCORED if way.points:
                return replace(use, amount=entry.first + way.points.extra)
            case Event.DISCARDED:
                return replace(use, others=(*use.others, pack.items[entry.first].id))
        return use


def turns(stories: Iterable[Story]) -> pl.DataFrame:
    rows = [{"game": story.game, **vars(turn)} for story in stories for turn in story.turns]
    return pl.DataFrame(rows, {"game": int, **get_type_hints(Turn)})


def events(stories: Iterable[Story]) -> pl.DataFrame:
    rows = [{"game": story.game, **line._asdict()} for story in stories for line in story.lines]
    return pl.DataFrame(rows, {"game": int, **get_type_hints(Line)})
