"""Self-contained HTML: a whole report, or a fragment for Jupyter."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.core.english import percent
from sim.core.runs import Provenance
from sim.mage_knight.combat.odds import Odds, Table
from sim.mage_knight.combat.outline import outline_row
from sim.reports import combat_text, table_text
from sim.studies import fame_for_danger

_MOST_ROWS = {True: 500, False: 20}
_MOST_PLAYS = {True: 100, False: 20}


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("sim.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = percent
    return environment


def combat_page(odds: Odds, provenance: Provenance, whole_page: bool) -> str:
    figures = {}
    if whole_page and len(odds.rows) > 1:
        from sim.reports.combat_figures import odds_figure
        from sim.reports.figures import as_data_url

        figures["odds"] = as_data_url(odds_figure(odds))
    template = templates().get_template("combat.html")
    return template.render(
        title=f"Against {odds.title}",
        odds=odds,
        rows=odds.rows[: _MOST_ROWS[whole_page]],
        plays=[(row, outline_row(row, odds.goal)) for row in odds.rows[: _MOST_PLAYS[whole_page]]],
        text=combat_text,
        figures=figures,
        provenance=provenance,
        whole_page=whole_page,
    )


def table_page(table: Table, provenance: Provenance, whole_page: bool) -> str:
    judgement = fame_for_danger.judge_fame(table)
    figures = {}
    if whole_page:
        from sim.reports import table_figures
        from sim.reports.figures import as_data_url

        drawn = {name: table_figures.heat_map(table, name) for name in table_figures.HEAT_MAPS}
        drawn["scatter"] = table_figures.wounds_against_fame(judgement)
        if judgement.rate:
            drawn["surplus"] = table_figures.fame_surplus(judgement)
        figures = {name: as_data_url(figure) for name, figure in drawn.items()}
    template = templates().get_template("table.html")
    return template.render(
        title=table_text.table_title(table),
        table=table,
        judgement=judgement,
        study=fame_for_danger,
        text=table_text,
        figures=figures,
        provenance=provenance,
        whole_page=whole_page,
    )
