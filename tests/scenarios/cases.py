"""One-line cases for cards, units and skills outside combat, as in `entries/*.txt`.

    improvisation basic move | hand=rage | rage | move=3 hand= discard=rage

The four parts are the play, the set-up, the later answers (split at `;`) and all that changes.

- The play is an id and words of its option's label; `@2` takes the second that fits. The hero has
  the entry, and tokens for the side's usual mana. A powered spell is played at night.
- The set-up has fields of `Hero` (with `b.` for a rival), `mana`, `move`, `influence`, `source`,
  the offers, `night`, `team`, `pvp`, `interacting`, and hexes such as `1,-3=forest`.
- The answer `end` ends the turn, and `end ANSWER` gives one answer on the way. After it, only what
  is listed is checked. `no WORDS` says that no such option is offered.
- `never` in place of the changes says that the play is not offered. `?` is any value.
- A line with `$` stands for four, one for each basic colour.

The hero stands on (1,-2) and always holds a Fireball too, which keeps the turn from ending unasked.
"""

from pathlib import Path
from typing import NamedTuple

from sim.mage_knight.combat.kernel.terms import Rule
from sim.mage_knight.content import BASIC_COLOURS, FACES
from tests.scenarios.position import content_with, spelt
from tests.scenarios.table import Hero, Table

SPARE = "fireball"
_OFFERS = ("unit_offer", "action_offer", "spell_offer")
_COUNTS = ("move", "influence", "healing", "fame", "reputation", "draw_bonus", "unit_discount")
_LISTS = ("mana", "crystals", "hand", "discard", "units")
_IN_FORCE = ("die_uses", "wild_die_uses", "attack_bonus", "block_bonus")


class Case(NamedTuple):
    play: str
    setup: str
    answers: str
    changes: str

    @property
    def name(self):
        """The id, and the side of a card."""
        id_, *words = self.play.split()
        return " ".join([id_, *(word for word in words if word in ("basic", "powered"))])


def read_cases():
    for path in sorted((Path(__file__).parent / "entries").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                for colour in BASIC_COLOURS if "$" in line else [""]:
                    yield Case(*(part.strip() for part in line.replace("$", colour).split("|")))


def _pairs(text):
    return {key: value for key, _, value in (w.partition("=") for w in text.split())}


def _place(text):
    return tuple(map(int, text.split(",")))


def _hero(given, prefix, at):
    fields = {"at": at, "hand": ""}
    for name in Hero.__dataclass_fields__:
        if prefix + name in given:
            read = {"at": _place, "fame": int, "reputation": int}.get(name, str)
            fields[name] = read(given[prefix + name])
    return Hero(**{**fields, "hand": ",".join(filter(None, [fields["hand"], SPARE]))})


def lay_out(case, changes=()):
    """The table, and the side's usual mana."""
    content, given = content_with(*changes), _pairs(case.setup)
    id_, _, side = case.name.partition(" ")
    field = "hand" if id_ in content.cards else "units" if id_ in content.units else "skills"
    given[field] = ",".join(filter(None, [id_, given.get(field)]))
    card, is_powered = content.cards.get(id_), side == "powered"
    is_spell = bool(card) and card.type == "spell"
    mana = [card.colour] * (is_spell or is_powered) if card and card.colour else []
    mana += ["black"] * (is_spell and is_powered)
    heroes = [_hero(given, "", (1, -2))]
    heroes += [_hero(given, f"{s}.", (3, -2)) for s in "bc" if any(k[:2] == f"{s}." for k in given)]
    hexes = {_place(key): value for key, value in given.items() if "," in key}
    table = Table(
        *heroes,
        content=content,
        scenario="full-cooperation" if "team" in given else None,
        round=1 + ("night" in given or "black" in mana),
        source=given.get("source", ""),
        hexes={(1, -2): "village", **hexes} if "interacting" in given else hexes,
        pvp="pvp" in given,
        **{name: given[name] for name in _OFFERS if name in given},
    )
    a = table.players[0]
    while table.asking in ("window", "call-round"):
        a.do("pass")
    if "interacting" in given:
        a.do("interact")
    a.gain(int(given.get("move", 0)), int(given.get("influence", 0)), mana=given.get("mana", ""))
    return table, ",".join(mana)


def state_of(table):
    state = {"source": table.source, "asking": table.asking}
    state["trashed"] = sorted(table.read(table.game.trashed))
    for player in table.players:
        mana, terrains = player.turn.mana, table.numbering.terrains
        own = {name: getattr(player, name) for name in (*_COUNTS, *_LISTS, "at")}
        own |= {name: getattr(mana, name) for name in _IN_FORCE}
        own |= {terrain: player.turn.costs[number] for terrain, number in terrains.items()}
        own["hand"] = [id_ for id_ in player.hand if id_ != SPARE]
        own["deck"] = [id_ for id_ in player.deck if id_ != "stamina"]
        own["top"] = player.deck[:1]
        own["aside"] = table.read(player.hero.aside)
        own["turned"] = spelt(player.turn.dice_turned)
        own["unlimited"] = [face for n, face in enumerate(FACES) if mana.unlimited >> n & 1]
        own["rules"] = [r.name.lower() for r in Rule if mana.rules & r and r < Rule.DIE_USED]
        own["turns"] = player.n_turns
        prefix = f"{player.name}." * (player.seat > 0)
        state |= {prefix + name: value for name, value in own.items()}
    return {
        name: ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        for name, value in state.items()
    }


def run(case, changes=()):
    table, mana = lay_out(case, changes)
    a, id_ = table.players[0], case.play.split()[0]
    held = a.hero.hand.n
    if id_ in a.hand:
        table.remove([a.hero.hand], [id_], "cards")
    before = state_of(table)
    if held > a.hero.hand.n:
        table.write(a.hero.hand, [id_, *table.read(a.hero.hand)])
    a.gain(mana=mana)
    words, _, number = case.play.partition(" @")
    found = [i for i in table.matching(f"play {words}") if "sideways" not in table.options[i]]
    if case.changes == "never":
        assert not found, table.options
        return
    assert found and (number or len(found) == 1), table.options
    table.choose(found[int(number or 1) - 1])
    answers = [answer.strip() for answer in case.answers.split(";") if answer]
    for answer in answers:
        _answer(table, answer)
    after, expected = state_of(table), _pairs(case.changes)
    expected = {name: after[name] if v == "?" else v for name, v in expected.items()}
    is_over = any(answer.split()[0] == "end" for answer in answers)
    changed = [name for name in after if after[name] != before[name] and not is_over]
    seen = {name: after[name] for name in (*expected, *changed)}
    assert seen == expected, seen


def _answer(table, answer):
    verb, _, rest = answer.partition(" ")
    if verb == "end":
        table.decider.end_turn(*filter(None, [rest]))
    elif verb == "no":
        assert not table.matching(rest), table.options
    else:
        table.answer(answer)
