"""The sections of the nemesis report."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sim.reports import phrases
from sim.reports.difficulty import tables, words
from sim.reports.sections import Drawing, Page, Section
from sim.studies.difficulty.answer import DEALT, Difficulty, Row, SideStudies

_drawn = partial(Drawing, "difficulty")
_DEALT_TITLES = {"mage": "What each mage adds", "card": "What each supply card adds"}


def difficulty_page(study: Difficulty) -> Page:
    return Page(
        title=words.title(study),
        findings=words.findings(study),
        setting=[*study.setting, words.method_sentence(study)],
        warnings=words.warnings(study),
        sections=list(_sections(study)),
    )


def _sections(study: Difficulty) -> Iterator[Section]:
    side = study.side_studies
    yield from (_ranking(study), *_dealt(study), *_endings(study), _closeness(study))
    if side:
        yield from (_lives(study, side), _harms(study, side), *_varied(study, side))
    else:
        lacking = ", levels and player counts, life over time, and the cards that hurt most"
        yield phrases.brief_run(study.bot, lacking)
    yield _each_nemesis(study)


def _ranking(study: Difficulty) -> Section:
    table = tables.ranking(study)
    note = f"{phrases.RANK_NOTE} Rating is the publisher's, from 1 to 10. Turns are the players'."
    return Section(
        figure=_drawn("ranking", study), table=table, brief=table, note=note * (len(study.rows) > 1)
    )


def _dealt(study: Difficulty) -> Iterator[Section]:
    is_one, heading = len(study.rows) == 1, "Mages and supply cards"
    if not (kinds := [kind for kind in DEALT if study.dealt[kind]]):
        text = "Every game had the same mages and market, so there are none to compare."
        yield Section(heading=heading, text=text)
        return
    yield Section(
        heading=heading,
        text=(
            "These are dealt at random, so the games with one can fairly be compared with the "
            "games without, where another took its place. A card counts when its pile is in the "
            "market, bought or not; one that the bot seldom buys may be untried rather than weak."
        ),
    )
    note = f"A change is the games with it, less those without. {phrases.TOO_CLOSE_NOTE}"
    for kind in kinds:
        title = _DEALT_TITLES[kind] + ", as a mean over the nemeses" * (not is_one)
        figure, table = _drawn("dealt", study.dealt[kind], title), tables.dealt(study.dealt, kind)
        yield Section(
            figure=figure if is_one or kind == "card" else _drawn("mage_heat_map", study),
            table=table,
            brief=tables.best_and_worst(table) if is_one else None,
            folded=phrases.FIGURES,
            note=f"{note} {phrases.MARGIN_NOTE}" * (kind == kinds[-1]),
        )


def _endings(study: Difficulty) -> Iterator[Section]:
    yield Section(
        heading="How games end, and when",
        text="The mages win by slaying the nemesis or outlasting its deck.",
        figure=_drawn("endings", study),
        table=tables.endings(study),
        folded=phrases.FIGURES,
    )
    yield Section(figure=_drawn("ending_times", study))


def _closeness(study: Difficulty) -> Section:
    return Section(
        heading="How close it was",
        figure=_drawn("closeness", study),
        table=tables.closeness(study),
        folded="What was left at the end" * (len(study.rows) > 1),
        note=(
            "A won game's margin, up to 1, is the share left of whatever came nearest to losing "
            "it. A lost game's, down to -1, is the share of the job still to do."
        ),
    )


def _replayed(study: Difficulty, side: SideStudies) -> str:
    games = min(look.replayed for look in side.nemeses.values())
    return f"the first {games:,} games{' against each nemesis' * (len(study.rows) > 1)}"


def _lives(study: Difficulty, side: SideStudies) -> Section:
    return Section(
        heading="Life over time",
        figure=_drawn("lives", study, side),
        note=(
            f"From {_replayed(study, side)}. A game that has ended keeps its last values, so the "
            "lines do not drift towards the games that last. The life of a nemesis that is immune, "
            "or that has several lives, shows little of the team's progress."
        ),
    )


def _harms(study: Difficulty, side: SideStudies) -> Section:
    table = tables.worst_harms(study, side)
    if len(study.rows) == 1:
        table = tables.harms(side.nemeses[study.rows[0].nemesis], 15)
    return Section(
        heading="The nemesis cards that hurt most",
        table=table,
        note=(
            f"Damage to Gravehold and the mages in an average game, from {_replayed(study, side)}, "
            "whether or not the card was drawn. It leaves out what a card costs in other ways: "
            "discards, and the spells and aether spent on stopping it."
        ),
    )


def _varied(study: Difficulty, side: SideStudies) -> Iterator[Section]:
    for kind in side.varied:
        section = Section(
            heading=words.VARIED_TITLES[kind],
            figure=_drawn("varied", study, side, kind),
            table=tables.varied(study, side, kind),
            folded=phrases.FIGURES,
        )
        if kind == "bot":
            text = " ".join([phrases.LUCK_NOT_SKILL, *words.order_under_other_bots(study)])
            section = replace(section, heading=phrases.OTHER_BOTS, text=text)
        yield section


def _each_nemesis(study: Difficulty) -> Section:
    text = f"To read a game turn by turn: {phrases.to_replay()}."
    if len(study.rows) == 1:
        return Section(heading="Games to read", text=text, table=tables.examples(study.rows[0]))
    parts = [Section(folded=row.name, parts=list(_on_one(study, row))) for row in study.rows]
    return Section(heading="Each nemesis", text=text, parts=parts)


def _on_one(study: Difficulty, row: Row) -> Iterator[Section]:
    yield Section(text=" ".join(words.saturation(row)), table=tables.examples(row))
    if side := study.side_studies:
        yield Section(table=tables.harms(side.nemeses[row.nemesis], 10))
    yield from (Section(table=tables.dealt(row.dealt, kind)) for kind in DEALT if row.dealt[kind])
