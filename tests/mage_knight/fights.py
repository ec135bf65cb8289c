"""Claims about what a situation can do in a fight, each checked from both sides of its limit.

A case pairs claims with a situation, which is the keywords of `sim.combat` and one more: `points`,
a list of effects that the hero has for free. The Source is empty unless a case gives one.
"""

import inspect
from dataclasses import dataclass, replace
from functools import lru_cache

import pytest
from msgspec import structs

import sim
from sim.api.arguments import plain_arguments
from sim.core.changes import spell_out
from sim.core.content import load_library
from sim.core.names import split_list
from sim.core.sampling import Sampling
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.answering import answer
from sim.mage_knight.combat.checking import load_fight_content
from sim.mage_knight.combat.reading import read_situation
from sim.mage_knight.content import Content
from sim.mage_knight.models import MODELS, EnemyAttack

CONTENT = load_library("mage-knight", MODELS).entries
COLOURS = ("red", "blue", "green", "white")
ELEMENTS = ("physical", "fire", "ice", "coldfire")
BLANK = "tranquility"
"""A card that can only go sideways in a fight."""
THIN_SKIN = {"level.1.armor": 1}
"""Changes under which the hero's wounds equal the damage."""

_STAND_INS = ("crossbowmen", "guardsmen", "swordsmen", "gunners")
_IDLE_SKILLS = (
    "glittering-fortune",
    "source-freeze",
    "potion-making",
    "healing-ritual",
    "inspiration",
    "i-feel-no-pain",
)
_OVERWHELMING = 40
_DEFAULTS = {name: p.default for name, p in inspect.signature(sim.combat).parameters.items()}


@dataclass(frozen=True)
class Foe:
    """A made-up token. By default it cannot be beaten, and deals the hero one wound."""

    armor: int = 99
    attack: int = 1
    element: str = "physical"
    has: str = ""
    resists: str = ""

    def in_place_of(self, enemy):
        return structs.replace(
            enemy,
            armor=self.armor,
            attacks=(EnemyAttack(self.attack, self.element),),
            abilities=tuple(self.has.split()),
            resistances=tuple(self.resists.split()),
            fame=1,
        )


def situation_of(content, **given):
    """What `sim.combat` reads from these arguments."""
    return read_situation(content, plain_arguments(_DEFAULTS | given))


def fight(*enemies, points=(), changes=None, skills=(), hand=(), source=(), **situation):
    """The odds against tokens and `Foe`s. Each of the `points` is held as a skill."""
    changes, skills = dict(changes or {}), split_list(skills)
    for place, free in enumerate(points):
        skills.append(_IDLE_SKILLS[place])
        changes[f"skill.{skills[-1]}.effects"] = free.effects()
    library = _library(*spell_out(changes))
    tokens, ids = dict(library.entries["enemy"]), []
    for place, enemy in enumerate(enemies):
        ids.append(_STAND_INS[place] if isinstance(enemy, Foe) else enemy)
        if isinstance(enemy, Foe):
            tokens[ids[-1]] = enemy.in_place_of(tokens[ids[-1]])
    content = Content(replace(library, entries={**library.entries, "enemy": tokens}))
    read = situation_of(content, enemy=ids, hand=hand, source=source, skills=skills, **situation)
    return answer(read, Sampling(jobs=1), advice=False)[0]


@lru_cache
def _library(*changes):
    return load_fight_content((), changes).library


def _plus(situation, *points):
    return {**situation, "points": [*situation.get("points", ()), *points]}


def _defeats(foe, early, situation):
    """Whether the foe surely falls; if `early`, before its attack lands."""
    result = fight(replace(foe, attack=_OVERWHELMING) if early else foe, **situation)
    return result.p_win == pytest.approx(1) and not (early and result.expected_wounds >= 10)


def _blocks(token, amount, situation):
    if isinstance(token, Foe):
        no_soaking = " assassination" if "units" in situation else ""
        token = replace(token, attack=amount, has=token.has + no_soaking)
    else:
        changes = {**situation.get("changes", {}), f"enemy.{token}.attacks.0.amount": amount}
        situation = {**situation, "changes": changes}
    return fight(token, **situation).expected_wounds == 0


class Ends:
    """The best play against the enemies has these fields of `Outcome`."""

    def __init__(self, *enemies, **outcome):
        self.enemies, self.outcome = enemies, outcome

    def check(self, situation):
        expected = fight(*self.enemies, **situation).expected
        found = {field: getattr(expected, field) for field in self.outcome}
        assert found == pytest.approx(self.outcome), f"{self.enemies}: {found}, not {self.outcome}"


class Defeats:
    """A foe with these traits falls at this armor and no higher; if `early`, before it strikes."""

    def __init__(self, armor, early=False, **traits):
        self.foe, self.early = Foe(armor, **traits), early

    def check(self, situation):
        tougher = replace(self.foe, armor=self.foe.armor + 1)
        if self.foe.armor:
            assert _defeats(self.foe, self.early, situation), f"{self.foe} survives"
        assert not _defeats(tougher, self.early, situation), f"{tougher} falls"


class Blocks:
    """An attack of this amount and no higher is blocked: a token's, or a foe's with the traits."""

    def __init__(self, amount, token=None, **traits):
        self.amount, self.token = amount, token or Foe(**traits)

    def check(self, situation):
        amount, token = self.amount, self.token
        if amount:
            assert _blocks(token, amount, situation), f"{amount} from {token} gets through"
        assert not _blocks(token, amount + 1, situation), f"{amount + 1} from {token} is blocked"


@dataclass(frozen=True)
class Attack:
    """The best attack of this element and reach. It also serves as free points."""

    amount: int
    element: str = "physical"
    reach: str = "melee"

    def effects(self):
        return [{"do": "attack", **vars(self)}]

    def check(self, situation):
        halves_the_rest, halves_this = {
            "physical": ("fire ice", None),
            "fire": ("physical ice", "physical fire"),
            "ice": ("physical fire", "physical ice"),
            "coldfire": ("physical fire", "physical fire ice"),
        }[self.element]
        early, walls = self.reach != "melee", "fortified" if self.reach == "siege" else ""
        Defeats(self.amount, early, has=walls, resists=halves_the_rest).check(situation)
        foe = Foe(self.amount, has=walls, resists=halves_the_rest)
        if halves_this:
            resistant = replace(foe, resists=halves_this)
            assert not _defeats(resistant, early, situation), f"{self} is not halved"
        if self.element == "coldfire":
            assert _defeats(replace(foe, resists="ice"), early, situation), f"{self} is ice"
        if self.reach != "siege":
            farther = replace(foe, has="fortified" if early else "")
            assert not _defeats(farther, True, situation), f"{self} reaches too far"


def ranged(amount, element="physical"):
    return Attack(amount, element, "ranged")


def siege(amount, element="physical"):
    return Attack(amount, element, "siege")


@dataclass(frozen=True)
class Block:
    """The best block of this element. It also serves as free points."""

    amount: int
    element: str = "physical"

    def effects(self):
        return [{"do": "block", **vars(self)}]

    def check(self, situation):
        efficient, inefficient = {
            "physical": ("physical", ["fire", "ice"]),
            "fire": ("ice", ["coldfire"]),
            "ice": ("fire", ["coldfire"]),
            "coldfire": ("coldfire", []),
        }[self.element]
        Blocks(self.amount, element=efficient).check(situation)
        for element in inefficient:
            blocked = _blocks(Foe(element=element), self.amount, situation)
            assert not blocked, f"{self} is efficient against {element}"


@dataclass(frozen=True)
class Move:
    """The most movement that can be paid before the fight. It also serves as free points."""

    amount: int

    def effects(self):
        return [{"do": "move", "amount": self.amount}]

    def check(self, situation):
        fight(Foe(), reserve=f"move={self.amount}", **situation)
        with pytest.raises(sim.InputError):
            fight(Foe(), reserve=f"move={self.amount + 1}", **situation)


class Parley:
    """As free points: influence blocks as fire."""

    def effects(self):
        return [{"do": "rule", "rule": "influence-as-fire-block"}]


@dataclass(frozen=True)
class Influence:
    """The most influence, measured as a block that no other points give."""

    amount: int

    def check(self, situation):
        Blocks(self.amount, element="ice").check(_plus(situation, Parley()))


def any_points(amount):
    return Move(amount), Influence(amount), Attack(amount), Block(amount)


@dataclass(frozen=True)
class Paid:
    """As free points: siege attack 15 for one mana."""

    colour: str

    def effects(self):
        return [{"do": "pay", "mana": self.colour}, *siege(15).effects()]


class Mana:
    """Each set of colours can be paid, but not with one more of its first; `never` cannot be."""

    def __init__(self, *payable, never=""):
        self.payable = [colours.split() for colours in payable]
        self.unpayable = [[*colours, colours[0]] for colours in self.payable]
        self.unpayable += [colours.split() for colours in split_list(never)]

    def check(self, situation):
        for colours in self.payable + self.unpayable:
            paid = _defeats(Foe(15 * len(colours)), True, _plus(situation, *map(Paid, colours)))
            assert paid == (colours in self.payable), f"paying {colours}: {paid}"


@dataclass(frozen=True)
class Case:
    name: str
    claims: tuple
    situation: dict

    def __str__(self):
        return self.name

    def check(self):
        for claim in self.claims:
            claim.check(self.situation)


def case(name, *claims, **situation):
    return Case(name, claims, situation)


def basic(id_, *claims, **situation):
    """A card with the mana for its basic side. `hand` and `mana` hold whatever else there is."""
    card = CONTENT["card"][id_]
    cost = [card.colour] if card.type == "spell" else []
    changes = {f"card.{id_}.powered": []} if card.type == "artifact" else {}
    return _card_case(f"{id_}:basic", id_, cost, changes, claims, **situation)


def powered(id_, *claims, **situation):
    """A card with the mana for its powered side and no basic side. For a spell it is night."""
    card = CONTENT["card"][id_]
    cost = [card.colour] if card.colour else []
    if card.type == "spell":
        cost, situation = [*cost, "black"], {"night": True, **situation}
    return _card_case(f"{id_}:powered", id_, cost, {f"card.{id_}.basic": []}, claims, **situation)


def _card_case(name, id_, cost, one_side, claims, hand=(), mana=(), changes=None, **situation):
    hand, mana = [id_, *split_list(hand)], [*cost, *split_list(mana)]
    changes = {**one_side, **(changes or {})}
    return case(name, *claims, hand=hand, mana=mana, changes=changes, **situation)


def brown_pile(*left):
    """The `seen` tokens that leave only these in the base game's brown pile."""
    seen = ["minotaur", "gargoyle", "medusa", "crypt-worm", "werewolf"] * 2
    for token in left:
        seen.remove(token)
    return seen


def can_matter(effects):
    idle = fx.WorldEffect | fx.Heal | fx.Ready | fx.Reputation | fx.When | fx.Choose
    return not all(
        isinstance(effect, idle) or not getattr(effect, "helps_this_turn", True)
        for effect in fx.walk(effects)
    )


def untested_sides(card_type, cases):
    sides = {
        f"{id_}:{side}"
        for id_, card in CONTENT["card"].items()
        for side in ("basic", "powered")
        if card.type == card_type and can_matter(getattr(card, side))
    }
    return sides - {each.name for each in cases}
