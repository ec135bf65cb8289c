"""Reading and running the cases in entries/, which were written from the rules, not from the data.

`[id] facts` starts an entry, and `== kind set` a section. Each line below an entry is a case, and
an indented line continues it:

    what is given | the steps | what has changed

Whatever the last part does not name must be as it was. A value is absolute, a change (`-3`,
`+jade, -crystal`), a length (`#4`), `none` or `any`. `you.cards any` frees hand, deck and discards.

Unless it is given otherwise, `you` (Kadir) and an `ally` (Jian) face Rageborne with no fury, in
the position of the USUAL constants. `mage`, `nemesis`, `players`, `level` and `market` change that.

A step is a verb of `Trial`, an answer, or `!answer` for one that must not be offered. Unless the
first step opens a turn itself, the entry is used first: a card is played or cast from breach I, a
mage uses the ability, an attack is drawn, and a minion or a power's last token gets its turn.
"""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sim.core.names import split_list
from tests.aeons_end.table import Table

SEATS = ("you", "ally", "third", "fourth")
MARKET = (
    "jade", "searing-ruby", "burning-opal", "flexing-dagger", "blasting-staff", "spectral-echo",
    "ignite", "dark-fire", "chaos-arc",
)  # fmt: skip
USUAL_PLAYER = (
    "hand crystal*2, jade, spark",
    "deck ignite, crystal, spark, crystal",
    "discard crystal, spark",
    "breaches O 2 1 2",
)
USUAL_LIVES = (8, 6, 9, 9)
USUAL_GRAVEHOLD = 20
OPENERS = ("set-up", "turn", "main", "cast", "draw", "nemesis", "unleash", "buy-off", "pay-off")
_PLAYER_KEYS = ("life", "charges", "trophies", "hand", "deck", "discard", "breaches", "prepped")
_TABLE_KEYS = ("gravehold", "nemesis_life", "aether", "in_play", "devoured", "ending")
_ONLY_IF_NAMED = (
    "turn_deck", "turn_discards", "nemesis_deck", "nemesis_discards", "side_deck", "side_discards",
    "curses", "played",
)  # fmt: skip
_UNORDERED = ("hand", "played", "turn_discards", "prepped")


class Case(NamedTuple):
    given: list[str]
    steps: list[str]
    then: list[str]


class Entry(NamedTuple):
    kind: str
    id: str
    set: str
    facts: str
    nemesis: str
    cases: list[Case]


def read_entries():
    entries = []
    for file in sorted(Path(__file__).with_name("entries").glob("*.txt")):
        nemesis = "rageborne"
        for line in re.sub(r"\n +(?=[^ |])", " ", file.read_text("utf-8")).splitlines():
            if line.startswith("=="):
                _, kind, box = line.split()
            elif heading := re.fullmatch(r"\[(.+)\] (.+)", line):
                own = kind == "nemesis" and "rating" in line
                nemesis = heading[1] if own else nemesis
                each = kind if own or kind != "nemesis" else "nemesis_card"
                each = "card" if re.match("corruption|gem", heading[2]) else each
                entries.append(Entry(each, heading[1], box, heading[2], nemesis, []))
            elif line.strip() and not line.startswith("#"):
                parts = zip(line.split("|"), ";,;", strict=True)
                entries[-1].cases.append(Case(*(_items(part, mark) for part, mark in parts)))
    return entries


def _items(text, separator=","):
    return [item.strip() for item in text.split(separator) if item.strip()]


def _pairs(items):
    return {key: value for key, _, value in (item.partition(" ") for item in items)}


class Trial:
    def __init__(self, entry, case):
        self.entry, self.case, self.expected = entry, case, _pairs(case.then)
        given = _pairs(case.given)
        you = entry.id if entry.kind == "mage" else given.pop("mage", "kadir")
        mages = [you, *(mage for mage in ("jian", "lash", "mist", "brama") if mage != you)]
        on_sale = entry.kind == "card" and entry.facts[-1].isdigit()
        self.table = table = Table(
            given.pop("nemesis", entry.nemesis),
            ", ".join(mages[: int(given.pop("players", 2))]),
            level=given.pop("level", "normal"),
            market=list(
                dict.fromkeys([entry.id] * on_sale + _items(given.pop("market", "")) + [*MARKET])
            )[:9],
        )
        self.players = dict(zip(SEATS, table.players, strict=False))
        if case.steps[:1] != ["set-up"]:
            self._lay_out(given)

    def _lay_out(self, given):
        table, entry = self.table, self.entry
        usual = {"gravehold": str(USUAL_GRAVEHOLD)}
        for seat, life in zip(self.players, USUAL_LIVES, strict=False):
            usual |= _pairs(f"{seat}.{item}" for item in (*USUAL_PLAYER, f"life {life}"))
        if len(self.players) == 2:
            usual["turn_deck"] = "ally, nemesis, you, ally, you, nemesis"
        if "fury" in table.counters:
            usual |= {"fury": "0", "side_deck": "devastate"}
        if entry.kind == "mage":
            usual["you.charges"] = entry.facts.split()[-2]
        table.clear_play()
        for key, value in (usual | given).items():
            self._set(key, value)
        if re.search("tier . (minion|power)", entry.facts) and self.case.steps[:1] != ["draw"]:
            is_power = "power" in entry.facts
            if entry.id not in dict(table.in_play):
                table.put_in_play(entry.id, 1 if is_power else None)
                if is_power:
                    self.expected.setdefault("in_play", f"-{entry.id} 1")

    def _named(self, text):
        return re.sub(rf"\b({'|'.join(SEATS)})\b", lambda seat: self.players[seat[0]].name, text)

    def _set(self, key, text):
        table, (owner, _, field) = self.table, key.rpartition(".")
        value = int(text) if text.isdigit() else "" if text == "none" else self._named(text)
        if owner == "supply":
            table.set_supply(field, value)
        elif field == "prepped":
            for breach, spell in map(str.split, _items(text)):
                self.players[owner].prep(spell, breach)
        elif field == "exhausted":
            self.players[owner].exhaust()
        elif key == "in_play":
            for name, *life in map(str.split, _items(text)):
                table.put_in_play(name, *map(int, life))
        elif key in table.counters:
            table.set_counter(key, value)
        else:
            target = self.players[owner] if owner else table
            assert hasattr(target, field), key
            setattr(target, field, value)

    def _look(self):
        table = self.table
        seen = {key: getattr(table, key) for key in _TABLE_KEYS + _ONLY_IF_NAMED} | table.counters
        seen |= {f"supply.{pile}": count for pile, count in table.supply.items()}
        seen["destroyed"] = int(table.record["n_destroyed"])
        for seat, player in self.players.items():
            seen |= {f"{seat}.{key}": getattr(player, key) for key in _PLAYER_KEYS}
        return {
            key: [" ".join(map(str, each)) if isinstance(each, tuple) else each for each in value]
            if isinstance(value, list)
            else value
            for key, value in seen.items()
        }

    def run(self):
        """The values that are not as expected."""
        before, steps = self._look(), self.case.steps
        if not (steps and steps[0].split()[0] in OPENERS):
            self._use_entry()
        for step in steps:
            self._take(self._named(step))
        if self.table.asking == "cast":
            self.table.answer("pass")
        assert self.table.asking in ("move", "pause", None), self.table.options
        after = self._look()
        for seat in self.players:
            if self.expected.pop(f"{seat}.cards", None):
                for zone in ("hand", "deck", "discard"):
                    self.expected.setdefault(f"{seat}.{zone}", "any")
        assert self.expected.keys() <= after.keys()
        return {
            key: value
            for key, value in after.items()
            if not self._is_as_expected(key, before[key], value)
        }

    def _is_as_expected(self, key, before, after):
        if key not in self.expected:
            return key in _ONLY_IF_NAMED or before == after
        text = self._named(self.expected[key])
        if text == "any":
            return True
        if isinstance(after, int):
            return after == int(text) + before * (text[0] in "+-")
        if not isinstance(after, list):
            return after == text
        if text[0] == "#":
            return len(after) == int(text[1:])
        if text[0] in "+-":
            changed = Counter(before)
            for item in _items(text):
                (changed.update if item[0] == "+" else changed.subtract)(_cards(item[1:]))
            return changed == Counter(after)
        wanted = [] if text == "none" else _cards(text)
        return sorted(after) == sorted(wanted) if key.endswith(_UNORDERED) else after == wanted

    def _use_entry(self):
        entry = self.entry
        if entry.kind == "mage":
            self.expected.setdefault("you.charges", "0")
            self.main()
            self.table.answer(f"ability {entry.id}")
        elif entry.kind == "nemesis_card":
            self.draw() if "attack" in entry.facts else self.nemesis()
        elif entry.facts.startswith("spell"):
            self.cast(entry.id)
        elif entry.facts.startswith("corruption"):
            you = self.players["you"]
            you.hand = [*you.hand, entry.id]
            self.turn(you)
        else:
            self.main()
            self.play(entry.id)

    def _take(self, step):
        verb, *words = step.split()
        if step.startswith("!"):
            assert not self.table.can(step[1:]), self.table.options
        elif verb == "nemesis" and self.table.asking != "pause":
            self.table.answer(step)
        elif verb in (*OPENERS, "play", "aether", "end"):
            getattr(self, verb.replace("-", "_"))(*words)
        else:
            self.table.answer(step)

    def set_up(self):
        """Do nothing, so that the last part describes a game as it is dealt."""

    def turn(self, whose):
        self.table.begin_turn(whose)

    def main(self, whose=None):
        """Begin a turn and keep every spell."""
        self.turn(whose or self.players["you"])
        if self.table.asking == "cast":
            self.table.answer("pass")

    def cast(self, spell, breach="I"):
        """Begin your turn with one more spell prepped, and cast it."""
        you = self.players["you"]
        you.prep(spell, breach)
        self.expected.setdefault("you.discard", f"+{spell}")
        self.table.begin_turn(you, f"{breach} {spell}")

    def play(self, card):
        self.table.play(card)

    def aether(self, amount):
        self.table.aether = int(amount)

    def end(self):
        self.table.end_turn()

    def nemesis(self, own=None):
        """A nemesis turn that draws a blank, or with `own` the top of its deck."""
        self.table.nemesis_turn(draw=None if own else "blank")

    def draw(self, card=None):
        self.table.nemesis_turn(draw=card or self.entry.id)

    def unleash(self):
        self.table.unleash()

    def buy_off(self):
        self.main()
        self.table.answer("buy-off")

    def pay_off(self, price):
        """Buy the power off for exactly so much aether."""
        self.main()
        self.aether(int(price) - 1)
        assert not self.table.can("buy-off")
        self.aether(price)
        self.table.answer("buy-off")


def _cards(text):
    return [card for item in _items(text) for card in (split_list(item) if "*" in item else [item])]
