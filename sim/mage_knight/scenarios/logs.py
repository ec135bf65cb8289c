"""One game's log, copied out of the kernel's records."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.core.records import Records
from sim.mage_knight.content import Content
from sim.mage_knight.map_models import Hex
from sim.mage_knight.scenarios.kernel.terms import DUMMY, NONE, TILE_SIZE, Event
from sim.mage_knight.scenarios.numbering import Numbering
from sim.mage_knight.scenarios.setups import Setup


class Note(NamedTuple):
    """An entry of the log. `turn` counts its seat's turns so far in the round."""

    event: int
    seat: int
    first: int
    second: int
    third: int
    round: int
    turn: int


class Log:
    """What happened in a game, and how it stood at the end."""

    def __init__(
        self,
        content: Content,
        numbering: Numbering,
        setup: Setup,
        table: Any,
        game: Any,
        outcome: Any,
    ) -> None:
        self.content, self.numbering, self.setup = content, numbering, setup
        self._ids = {kind: [*numbers] for kind, numbers in vars(numbering).items()}
        self.game, self.outcome = game.copy(), outcome.copy()
        self.notes = [*_dated(table["log"][: table["n_logged"]])]
        self.hexes: Records = self.game["hexes"][: game["n_hexes"]]
        self.tiles = [self.id("tiles", n) for n in game["tiles"]["kinds"][: game["n_tiles"]]]
        self.heroes = [self.id("heroes", kind) for kind in game["heroes"]["kind"][: setup.players]]

    def id(self, kind: str, number: int) -> str:
        """`kind` is an attribute of `Numbering`."""
        id_: str = self._ids[kind][number]
        return id_

    def name(self, kind: str, number: int) -> str:
        id_ = self.id(kind, number)
        if kind == "cards":
            return self.content.card_name(id_)
        return str(getattr(self.content, kind)[id_].name)

    def who(self, seat: int) -> str:
        if seat == NONE:
            return ""
        return "The dummy" if seat == DUMMY else self.content.heroes[self.heroes[seat]].name

    def place(self, number: int) -> tuple[int, int]:
        """A hex's q and r."""
        return int(self.hexes[number]["q"]), int(self.hexes[number]["r"])

    def laid(self, number: int) -> Hex:
        """A hex as its tile shows it."""
        tile, position = divmod(number, TILE_SIZE)
        return [*self.content.tiles[self.tiles[tile]].hexes.values()][position]


def _dated(entries: Records) -> Iterator[Note]:
    round_, turns = 0, Counter[int]()
    for event, seat, first, second, third in entries.tolist():
        if event == Event.ROUND:
            round_, turns = first, Counter()
        turns[seat] += event in (Event.TURN, Event.DUMMY_TURN)
        yield Note(event, seat, first, second, third, round_, turns[seat])
