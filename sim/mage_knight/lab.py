"""Single fights as the balance studies see them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from sim.core.errors import InputError
from sim.core.games import PlayableGame
from sim.core.labs import MARGIN, Arena, Choices, Kind, Metric, Subject
from sim.core.names import split_list
from sim.mage_knight.choices import check_for_fights
from sim.mage_knight.combat import parsing
from sim.mage_knight.combat.describing import lineup_title
from sim.mage_knight.combat.situation import Troop
from sim.mage_knight.content import Content
from sim.mage_knight.fights import describing
from sim.mage_knight.fights.setups import Setup, check_setup, read_setup, stocked_piles

METRICS = {
    "win": Metric("p_win", "win rate"),
    "clean": Metric("p_clean", "clean win rate"),
    "wounds": Metric("expected_wounds", "wounds", most=8, is_rate=False, more_is_better=False),
    "fame": Metric("expected_fame", "fame", most=10, is_rate=False),
    "margin": MARGIN,
}
KINDS = {
    "card": Kind("card", "cards", "the random card of the hand that it replaces", use="played"),
    "unit": Kind("unit", "units", "nothing in its place"),
    "skill": Kind("skill", "skills", "nothing in its place"),
}
_ONLY_IN_SCENARIOS = ("scenario", "tactic", "tile", "ruin", "reputation")


class FightLab:
    title = "Mage Knight"
    opponent = ("enemy", "opponents")
    metrics: Mapping[str, Metric] = METRICS
    kinds: Mapping[str, Kind] = KINDS

    def __init__(self, game: PlayableGame[Any, Any]) -> None:
        self.game = game

    def arenas(self, content: Content, choices: Choices) -> list[Arena]:
        check_for_fights(choices)
        setups = [read_setup(content, {**choices, "enemy": e}) for e in _fights(content, choices)]
        return [_arena(content, setup) for setup in dict.fromkeys(setups)]

    def setting(self, content: Content, arenas: Sequence[Arena]) -> list[str]:
        return describing.setting(content, arenas[0].setup)

    def caveats(
        self, content: Content, arenas: Sequence[Arena], subjects: Sequence[Subject]
    ) -> list[str]:
        setup = arenas[0].setup
        arranged = {each.name: self.arrange(content, setup, [each], []) for each in subjects}
        return describing.caveats(content, setup, arranged)

    def other_levels(self, content: Content, arena: Arena) -> list[Arena]:
        return []

    def other_bots(self, choices: Choices) -> list[str]:
        return []

    def subjects(self, content: Content, kind: str) -> list[Subject]:
        return subjects_of(content, kind)

    def widen(self, content: Content, choices: Choices, kind: str) -> Choices:
        return choices

    def involve(
        self, content: Content, choices: Choices, changed: Sequence[tuple[str, str]]
    ) -> Choices:
        def ids(*kinds: str) -> list[str]:
            return list(dict.fromkeys(id_ for kind, id_ in changed if kind in kinds))

        if changed and all(kind in _ONLY_IN_SCENARIOS for kind, _ in changed):
            raise InputError(
                f"{'.'.join(changed[0])} takes no part in a single fight. To study whole games, "
                f"add --scenario {next(iter(ids('scenario')), 'NAME')}."
            )
        involved = dict(choices)
        if (enemies := ids("enemy", "pile")) and not split_list(choices.get("enemy") or ()):
            involved["enemy"] = enemies
            involved |= {"one_by_one": True} if len(enemies) > 1 else {}
        for kind, index in content.settings.items():
            named = [id_ for id_ in ids(kind) if id_ in index.matches(id_)]
            if named and choices.get(kind) is None:
                involved[kind] = named[0]
        levels = [int(id_) for id_ in ids("level") if id_.isdecimal()]
        if levels and choices.get("level") is None:
            involved["level"] = levels[0]
        setup = self.arenas(content, involved)[0].setup
        at_hand = {
            "holding": (ids("card"), setup.holding),
            "units": (ids("unit"), [troop.id for troop in setup.units]),
            "skills": (ids("skill"), setup.skills),
        }
        for flag, (wanted, had) in at_hand.items():
            if missing := [id_ for id_ in wanted if id_ not in had]:
                involved[flag] = [*split_list(choices.get(flag) or ()), *missing]
        return involved

    def arrange(
        self, content: Content, setup: Setup, present: Sequence[Subject], absent: Sequence[Subject]
    ) -> Setup:
        def ids(subjects: Sequence[Subject], kind: str) -> set[str]:
            return {subject.id for subject in subjects if subject.kind == kind}

        cards = ids(present, "card")
        swapped_in = [id_ if id_ in cards else "" for id_ in sorted(cards | ids(absent, "card"))]
        while swapped_in and not swapped_in[-1]:
            swapped_in.pop()
        # A skill exists once, so one that the hero has already is taken away to be missed.
        skills = tuple(sorted({*setup.skills} - ids(absent, "skill") | ids(present, "skill")))
        units = [*setup.units, *map(Troop, ids(present, "unit"))]
        bonded = [place for place, troop in enumerate(units) if troop.bonded]
        for place in bonded[parsing.count_bonds(content, skills) :]:
            units[place] = replace(units[place], bonded=False)
        arranged = structs.replace(
            setup, swapped_in=tuple(swapped_in), units=tuple(sorted(units)), skills=skills
        )
        check_setup(content, arranged)
        return arranged

    def used(self, subject: Subject) -> None:
        """The solver tries every play, so no entry is weak for want of being tried."""

    def company(self, kind: str) -> Sequence[str]:
        return ()


def subjects_of(content: Content, kind: str) -> list[Subject]:
    if kind == "card":
        return [
            Subject(kind, id_, card.name, card.type.replace("-", " "))
            for id_, card in content.cards.items()
        ]
    if kind == "unit":
        return [
            Subject(kind, id_, unit.name, "elite" if unit.elite else "regular", unit.cost)
            for id_, unit in content.units.items()
        ]
    names = [skill.name for skill in content.skills.values()]
    subjects = []
    for id_, skill in content.skills.items():
        hero = content.heroes[skill.hero].name
        name = skill.name if names.count(skill.name) == 1 else f"{skill.name} ({hero})"
        subjects.append(Subject(kind, id_, name, hero))
    return subjects


def _fights(content: Content, choices: Choices) -> list[list[str]]:
    """What `--enemy` says in each arena. Where it is empty, the site's garrison is met."""
    if named := parsing.listed("--enemy", choices.get("enemy") or ()):
        return [[name] for name in named] if choices.get("one_by_one") else [named]
    site = choices.get("site")
    garrisons = () if site is None else content.sites[content.settings["site"].find(site)].garrisons
    if len(garrisons) == 1 or choices.get("city_level") is not None:
        return [[]]
    return [[pile] for pile in stocked_piles(content, choices)] or [[]]


def _arena(content: Content, setup: Setup) -> Arena:
    first, *others = setup.enemies
    if first.id in content.piles and not (others or first.rampaging):
        return Arena(first.id, f"{content.piles[first.id].name} pile", setup)
    return Arena("+".join(map(str, setup.enemies)), lineup_title(content, setup.enemies), setup)
