"""Reading and running the cases in cards/, which were written from the rules, not from the data.

`[id] facts` starts a card. Each line below it is a case, and an indented line continues it:

    what is given | the steps | what has changed [| more steps | what has changed since]...

**Given.** `a` has `it`, the card under test: in play, in hand, or in the first province. `a` also
has `ally` and `spare`, and `b` has `foe` and `rear`; these and others are in plain.toml. A
character has 1 fate unless it is given a number. The conflict decks begin a1 to a6 and b1 to b6.
`a crab:bowed` adds or replaces characters, and `a only crab` drops the usual two. `a.hand` and the
like are the fields of `Side`; `phase`, `first`, `favor` and `ring.air` are the table's.

**Steps** are `a`'s unless they begin with `b`. The opponent passes in a window as needed.

    use, attach, play home    an answer; these verbs mean `it` unless they name a card
    foe or ally rear          the answer `foe`, and these three are the only cards or words offered
    ?use, !use                it is offered, or is not
    political fire it > foe   a conflict, military and air unless named, with both its sides
    foe > ?, ..., > ally      the same, with steps before the defenders are declared
    declare, resolve, end     up to the attackers; both pass; pass until the conflict is over
    until bid                 pass until a kind of decision, or `fate phase`

No step passes over a reaction or an interrupt: one that the case does not expect fails it.

**Changes.** Whatever is not named must be as it was, unless the part ends with `...`. Printed
costs, played events, declarations and going home bowed are understood. A card is described by
words, such as `foe 1/1 dishonored bowed home fate=0`, `a1 hand` or `charm on-ally`, and a second
copy is `foe#2`. Other values are absolute or a change: `a.honor 12`, `b.fate -1`, `ring.air +1`.
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sim.core.names import split_list
from sim.l5r.content import ELEMENTS
from tests.l5r.position import Card, content_with
from tests.l5r.table import TYPES, WINDOWS, Side, Table

FOLDER = Path(__file__).with_name("cards")
USUAL = {"a": ("ally", "spare"), "b": ("foe", "rear")}
CONTENT = content_with(FOLDER / "plain.toml")
_HOMES = {
    "character": "play",
    "holding": "row",
    "province": "provinces",
    "stronghold": "stronghold",
    "role": "role",
}
_FIELDS = {
    "skills": r"\d+/\d+",
    "fate": r"fate=\d+",
    "glory": r"glory=\d+",
    "bowed": "bowed|ready",
    "in": "in|home",
    "status": "honored|ordinary|dishonored",
    "controller": "a's|b's",
    "seen": "seen|unseen",
    "place": r"place-\d",
    "zone": "play|hand|aside|deck|discard|faceup|facedown|hidden|table|broken|on-.+",
}
_ON_ENTERING = {"fate": "fate=0", "bowed": "ready", "in": "home", "status": "ordinary"}
_ONLY_IF_NAMED = ("seen", "total", "strength", "keep", "cards", "top", "bottom", "row", "dial")
_AT_REST = ("action", "dynasty", "declare", "defender", "raze", "ring-effect", "bid", None)


class Entry(NamedTuple):
    id: str
    clan: str
    facts: str
    cases: list[str]

    @property
    def type(self):
        return self.facts.split(",")[0].split()[-1]


def _read_entries():
    entries = []
    for file in sorted(FOLDER.glob("*.txt")):
        for line in re.sub(r"\n +", " ", file.read_text("utf-8")).splitlines():
            if heading := re.fullmatch(r"\[(.+)\] (.+)", line):
                entries.append(Entry(heading[1], file.stem.split("-")[0], heading[2], []))
            elif line and not line.startswith("#"):
                entries[-1].cases.append(line)
    return entries


ENTRIES = _read_entries()
_BY_ID = {entry.id: entry for entry in ENTRIES}


def _items(text, separator):
    return [item.strip() for item in text.split(separator) if item.strip()]


def _pairs(text):
    return [tuple(item.partition(" ")[::2]) for item in _items(text, ";")]


def _side(name, given, text):
    """A player's part of what is given. A usual card that `text` names is where it is named."""
    fields = {key[2:]: value for key, value in given.items() if key.startswith(f"{name}.")}
    named, listed = set(re.findall(r"[\w-]+", text)), given.get(name, "")
    usual = [] if listed.startswith("only") else [id_ for id_ in USUAL[name] if id_ not in named]
    characters = split_list([fields.get("play", ""), listed.removeprefix("only"), *usual])
    fields["play"] = ", ".join(
        each if re.match(r"[^+]*:\d", each) else re.sub(r"^[\w-]+", r"\g<0>:1", each)
        for each in characters
    )
    deck = [f"{name}{n}" for n in range(1, 7) if f"{name}{n}" not in named]
    fields["deck"] = ", ".join([fields.get("deck", ""), *deck])
    return Side(**{key: int(value) if value.isdigit() else value for key, value in fields.items()})


def _lay_out(entry, text):
    given = dict(_pairs(text))
    if entry.id not in re.findall(r"[\w-]+", text):
        home = f"a.{_HOMES.get(entry.type, 'hand')}"
        given[home] = ", ".join(filter(None, (entry.id, given.pop(home, ""))))
    sides = [_side(name, given, text) for name in "ab"]
    rest = {key: value for key, value in given.items() if key.split(".")[0] not in USUAL}
    rings = {key[5:]: int(rest.pop(key)) for key in list(rest) if key.startswith("ring.")}
    return Table(*sides, **rest, ring_fate=rings, content=CONTENT)


class Trial:
    """`expected` holds what `_look` should see, by card or player and field."""

    def __init__(self, entry, case):
        self.id = entry.id
        given, *self.parts = re.sub(r"\bit\b", entry.id, case).split("|")
        self.table, self.cards, copies = _lay_out(entry, given), {}, Counter()
        for player in self.table.players:
            for card in (Card(self.table, number) for number in player.laid):
                if not card.id.startswith(("blank-", "idle")):
                    copies[card.id] += 1
                    self.cards[f"{card.id}#{copies[card.id]}".removesuffix("#1")] = card

    def run(self):
        seen = self._look()
        for steps, changes in zip(self.parts[::2], self.parts[1::2], strict=True):
            self.expected = seen
            for step in _items(steps, ","):
                self._take(step)
            seen = self._look()
            wrong = self._differences(seen, changes)
            assert not wrong, f"(found, expected): {wrong}\n{self.table.story}"
        if not steps.split(",")[-1].strip().startswith("?"):
            assert self.table.asking in _AT_REST, f"{self.table.asking}: {self.table.options}"

    # Looking

    def _look(self):
        table = self.table
        seen = {("ring", ring): int(fate) for ring, fate in table.ring_fate.items()}
        seen["conflict", ""] = " ".join(table.conflict or ["none"])
        seen["first", ""] = table.first.name
        seen["winner", ""] = table.winner.name if table.ending else "none"
        for player in table.players:
            numbers = {
                **{field: getattr(player, field) for field in ("honor", "fate", "total", "dial")},
                "cards": len(player.hand),
                "strength": player.strength(0),
                "keep": player.strength(4),
            }
            words = {
                "claimed": player.claimed,
                "broken": [f"place-{place}" for place in player.broken],
                "top": player.conflict_deck[:1],
                "bottom": player.conflict_deck[-1:],
                "row": filter(None, player.row[:1]),
            }
            seen |= {(player.name, field): int(value) for field, value in numbers.items()}
            seen |= {(player.name, key): " ".join(each) or "none" for key, each in words.items()}
        for name, card in self.cards.items():
            seen |= {(name, _field_of(word)): word for word in self._describe(card)}
        return seen

    def _describe(self, card):
        game, owner = self.table.game, self.table.players[card.number >> 7]
        known = game.piles[card.number >> 6].known[1 - owner.seat] >> (card.number & 63) & 1
        yield "seen" if known else "unseen"
        if card.zone in ("faceup", "facedown"):
            yield f"place-{game.place[card.number]}"
        if card.id in _BY_ID and _BY_ID[card.id].type == "stronghold":
            yield "bowed" if owner.stronghold_bowed else "ready"
        if card.zone != "play":
            yield card.zone
            return
        yield from (f"{card.controller.name}'s", "bowed" if card.bowed else "ready")
        if game.attachments >> card.slot & 1:
            yield f"on-{self.table.ids[game.pieces[card.piece.host].card]}"
            return
        yield from ("play", "{}/{}".format(*card.skills), card.status)
        yield from (f"fate={card.fate}", f"glory={card.glory}")
        yield "in" if card.participating else "home"

    def _differences(self, seen, changes):
        expected, named = self.expected, {}
        for key, value in _pairs(changes.replace("...", "")):
            if key in self.cards:
                named |= {(key, _field_of(word)): word for word in value.split()}
            else:
                key = tuple(key.partition(".")[::2])
                is_change = value[0] in "+-"
                number = isinstance(seen[key], int)
                named[key] = int(value) + is_change * expected[key] if number else value
        if "..." in changes:
            expected = {}
        for (name, field), word in named.items():
            if field == "status":  # What a status does to skills is a matter of the rules' tests.
                expected.pop((name, "skills"), None)
            elif field == "zone" and word == "play" and (name, "status") not in expected:
                expected |= {(name, each): usual for each, usual in _ON_ENTERING.items()}
        expected = {
            key: value
            for key, value in expected.items()
            if key in seen and key[1] not in _ONLY_IF_NAMED
        }
        return {
            " ".join(key): (seen.get(key), value)
            for key, value in (expected | named).items()
            if seen.get(key) != value
        }

    # Steps

    def _take(self, step):
        table, check = self.table, step[0] * (step[0] in "?!")
        words = step.removeprefix(check).split()
        player = table.b if words[0] == "b" else table.a
        words = words[player.seat :]
        fighting = [
            n for n, card in self.cards.items() if card.zone == "play" and card.participating
        ]
        was_on = table.conflict
        if ">" in words:
            self._fight(words[: words.index(">")], words[words.index(">") + 1 :])
        elif words[0] == "declare" and not check:
            self._declare(player, words[1:])
        elif words == ["resolve"]:
            table.resolve()
        elif words == ["end"]:
            self._pass_while(lambda: table.conflict and table.asking)
        elif words[0] == "until":
            goal = " ".join(words[1:])
            self._pass_while(lambda: goal not in (table.asking, f"{table.phase} phase"))
        else:
            self._answer(player, words, check)
        if was_on and not table.conflict:
            self._note_conflict_ended(fighting)

    def _answer(self, player, words, check):
        table = self.table
        if words in (["use"], ["attach"], ["play", "home"], ["play", "conflict"]):
            words = [*words, self.id]
        if table.asking in ("action", "dynasty") and table.decider is not player:
            self._yield_turn()
        if check:
            offered = table.decider is player and bool(table.matching(" ".join(words)))
            assert offered == (check == "?"), f"{check}{words}: {table.options}\n{table.story}"
            return
        assert table.decider is player, f"{words}: {table.asking} {table.options}\n{table.story}"
        if "or" in words:
            words, others = words[: words.index("or")], words[words.index("or") + 1 :]
            offered = {label.split()[0] for label in table.options} - {"pass"}
            assert offered == {words[0], *others}, f"{table.options}\n{table.story}"
        if table.asking in WINDOWS and words[0] != "pass":
            self._note_played(player, words)
        table.answer(" ".join(words))

    def _yield_turn(self):
        table = self.table
        assert not table.game.stack[table.game.depth - 1].count, "this pass would close the window"
        self.expected[table.decider.name, "fate"] += table.asking == "dynasty"
        table.answer("pass")

    def _pass_while(self, going_on):
        table = self.table
        while going_on():
            assert table.asking not in ("reaction", "interrupt"), f"{table.options}\n{table.story}"
            table.choose(0)

    def _declare(self, player, words):
        table = self.table
        self._pass_while(lambda: table.asking != "declare" or table.decider is not player)
        type_ = next((word for word in words if word in TYPES), "military")
        ring = next((word for word in words if word in ELEMENTS), "air")
        table.answer(f"{type_} {ring}")
        if table.asking == "province":
            table.answer(next((word for word in words if word.startswith("place-")), "place-0"))
        self.expected["conflict", ""] = f"{type_} {ring}"

    def _fight(self, attack, defenders):
        table, attackers = self.table, [word for word in attack if word in self.cards]
        if attackers:
            self._declare(self.cards[attackers[0]].controller, attack)
            for answer in (*attackers, "pass"):
                if table.asking == "attacker":
                    table.answer(answer)
            for name, card in self.cards.items():
                if card.zone == "table":
                    self.expected[name, "zone"] = "table"
        if defenders != ["?"]:
            self._pass_while(lambda: table.asking not in ("defender", "action"))
            table.defend(defenders)
        self.expected |= {(name, "in"): "in" for name in attackers + defenders if name != "?"}

    def _note_played(self, player, words):
        verb, id_ = words[0], words[-1]
        entry = _BY_ID.get(id_)
        is_event = entry and entry.type == "event"
        if is_event or verb in ("play", "attach"):
            cost = re.search(r"cost (\d+)", entry.facts)[1] if entry else CONTENT.cards[id_].cost
            self.expected[player.name, "fate"] -= int(cost)
        for name, card in self.cards.items():
            own = card.number >> 7 == player.seat
            if is_event and own and (card.id, card.zone) == (id_, "hand"):
                self.expected[name, "zone"] = "discard"
                break

    def _note_conflict_ended(self, fighting):
        self.expected["conflict", ""] = "none"
        for name in fighting:
            self.expected |= {(name, "in"): "home", (name, "bowed"): "bowed"}
        for name in "ab":
            self.expected.pop((name, "claimed"), None)


@cache
def _field_of(word):
    (field,) = [field for field, pattern in _FIELDS.items() if re.fullmatch(pattern, word)]
    return field
