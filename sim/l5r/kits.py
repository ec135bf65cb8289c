"""Packing a set-up into the kernel's `Kit`."""

from collections import Counter
from collections.abc import Iterator

from sim.core.assembling import Unplayable
from sim.core.bots import read_bot
from sim.core.errors import InputError
from sim.core.names import slug
from sim.core.packing import fill, key_of, word_of
from sim.core.records import zeros
from sim.core.weights import Weights
from sim.l5r import bots
from sim.l5r.assembling import Assembler
from sim.l5r.content import ELEMENTS, Content
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.opcodes import CONFLICT_FACTS, Fact, Trigger
from sim.l5r.kernel.terms import FIRST_PROVINCE, N_CARDS, PACK_SIZE, Bot, Period, Type
from sim.l5r.packing import pack_entry, pack_ring, traits_of
from sim.l5r.parts import Row
from sim.l5r.readings import TABLES, read_kit
from sim.l5r.setups import BID_POLICIES, Deck, Setup, check_deck, read_bid_policy

_RULES_OUT = {
    Trigger.ACTION: CONFLICT_FACTS,
    Trigger.MILITARY_ACTION: 1 << Fact.POLITICAL | 1 << Fact.NO_CONFLICT,
    Trigger.POLITICAL_ACTION: 1 << Fact.MILITARY | 1 << Fact.NO_CONFLICT,
}
"""For each setting of an action window, the facts that cannot hold there."""
_BOTS = {word_of(bot): bot for bot in Bot}


def _places(deck: Deck) -> Iterator[tuple[int, str, int]]:
    """Each card's number for seat 0, its id, and its line. The order of a list changes no game."""
    for start, counts in ((0, deck.dynasty), (PACK_SIZE, deck.conflict)):
        lines = sorted((id_, line) for line, (id_, n) in enumerate(counts) for _ in range(n))
        yield from ((start + number, *line) for number, line in enumerate(lines))
    for number, id_ in enumerate(deck.fixed, FIRST_PROVINCE):
        yield number, id_, number


class PackedKit:
    """A set-up as one record. `ids` leads from a card's number back to its entry."""

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content, self.setup = content, setup
        self.records = zeros(Kit)
        self.ids: list[str | None] = [None] * N_CARDS
        decks = (setup.deck, setup.against)
        for deck in decks:
            check_deck(content.cards, deck)
        places = [
            (seat * 2 * PACK_SIZE + number, id_, line)
            for seat, deck in enumerate(decks)
            for number, id_, line in _places(deck)
        ]
        try:
            self._pack(places)
        except Unplayable as error:
            raise InputError(f"These two decks cannot be played together: {error}") from None
        policies = (setup.bid_policy, setup.against_bid_policy)
        numbers = set(content.rules.__struct_fields__) & set(self.records.dtype.names or ())
        fill(
            self.records[0],
            bots=[_BOTS[read_bot(bot)] for bot in (setup.bot, setup.against_bot)],
            heedful=[read_bot(bot) != "random" for bot in (setup.bot, setup.against_bot)],
            bid_policies=[BID_POLICIES.index(read_bid_policy(policy)) for policy in policies],
            second_player_fate=setup.second_player_fate,
            **{name: getattr(content.rules, name) for name in numbers},
        )
        cards = {number: content.cards[id_] for number, id_, _ in places}
        self.reading = read_kit(self.records[0], cards, [content.rings[e] for e in ELEMENTS])
        for seat, bot in enumerate((setup.bot, setup.against_bot)):
            self.teach(seat, bots.WEIGHTS.of(read_bot(bot)))

    def teach(self, seat: int, weights: Weights) -> None:
        """Give a seat's bot these weights."""
        bots.teach(self.records[0], seat, self.reading, weights)

    def _pack(self, places: list[tuple[int, str, int]]) -> None:
        kit, cards, code = self.records[0], self.content.cards, Assembler()
        rings = [pack_ring(code, self.content.rings[element])["start"] for element in ELEMENTS]
        kit["rings"] = [*rings, len(code.code)]
        entries = {id_: pack_entry(code, cards[id_]) for id_ in sorted({p[1] for p in places})}
        for table in TABLES:
            rows = getattr(code, table)
            if len(rows) > len(kit[table]):
                raise Unplayable(f"their cards need over {len(kit[table])} {table}; simplify them.")
            for record, row in zip(kit[table], rows, strict=False):
                fill(record, **row)
        kit["watchful"] = code.watchful
        kinds = list(dict.fromkeys(slug(cards[id_].name) for id_ in entries))
        for id_, entry in entries.items():
            entry["kind"] = kinds.index(slug(cards[id_].name))
            entry["traits"] = code.traits(traits_of(cards[id_]))
        copies: Counter[tuple[int, str]] = Counter()
        for card, id_, _ in places:
            copies[card // PACK_SIZE, id_] |= 1 << card % PACK_SIZE
            kit["keys"][card] = key_of(f"{id_}#{copies[card // PACK_SIZE, id_].bit_count()}")
        for card, id_, line in places:
            self.ids[card] = id_
            entry, alike = entries[id_], copies[card // PACK_SIZE, id_]
            if alike & (1 << card % PACK_SIZE) - 1 and self.ids[card - 1] == id_:
                kit["cards"][card] = kit["cards"][card - 1]
                kit["cards"][card]["line"] = line
                continue
            fill(kit["cards"][card], **entry, line=line, copies=alike)
            abilities = code.abilities[entry["first_ability"] : entry["end_ability"]]
            self._index(card // PACK_SIZE, alike, entry, abilities)

    def _index(self, number: int, copies: int, entry: Row, abilities: list[Row]) -> None:
        """Enter a pack's copies of a card in the masks that spare the kernel a search."""
        kit = self.records[0]
        pack = kit["packs"][number]
        pack["cards"] |= copies
        pack["types"][entry["type"]] |= copies
        if entry["type"] >= Type.HOLDING and entry["end_constant"] > entry["first_constant"]:
            pack["radiant"] |= copies
        if [(each["limit"], each["per"]) for each in abilities] == [(1, Period.ROUND)]:
            pack["once"] |= copies
        if all(each["condition"][0] >> Fact.HERE & 1 for each in abilities):
            pack["local"] |= copies
        if entry["type"] == Type.EVENT and not entry["discount"]:
            pack["too_dear"][: entry["cost"]] |= copies
        for ability in abilities:
            triggers = [ability["trigger"]]
            if triggers == [Trigger.ACTION]:
                facts = ability["condition"][0]
                triggers = [row for row, barred in _RULES_OUT.items() if not facts & barred]
            for trigger in triggers:
                kit["listeners"][trigger]["packs"][number] |= copies
                kit["forced"] |= ability.get("forced", 0) << int(trigger)
