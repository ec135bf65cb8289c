"""The study as HTML: the whole report, or its head for Jupyter."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from sim.core.runs import Provenance
from sim.reports.difficulty import course_figures, rate_figures, tables, words
from sim.reports.figures import as_data_url, ranked_changes
from sim.reports.pages import templates
from sim.studies.difficulty.answer import Difficulty


def difficulty_page(study: Difficulty, provenance: Provenance, whole_page: bool) -> str:
    drawn = _figures(study) if whole_page else [("ranking", rate_figures.ranking(study))]
    template = templates().get_template("difficulty.html")
    return template.render(
        title=words.title(study),
        study=study,
        side=study.side_studies,
        words=words,
        tables=tables,
        figures={name: as_data_url(figure) for name, figure in drawn},
        provenance=provenance,
        whole_page=whole_page,
    )


def _figures(study: Difficulty) -> Iterator[tuple[str, Figure]]:
    yield "ranking", rate_figures.ranking(study)
    yield "endings", course_figures.endings(study)
    yield "ending_times", course_figures.ending_times(study)
    yield "closeness", course_figures.closeness(study)
    if study.dealt["mage"] and len(study.rows) > 1:
        yield "mage", rate_figures.mage_heat_map(study)
    elif study.dealt["mage"]:
        yield "mage", ranked_changes(study.dealt["mage"], "Mages")
    if study.dealt["card"]:
        title = "Supply cards" + ", as means over the nemeses" * (len(study.rows) > 1)
        yield "card", ranked_changes(study.dealt["card"], title)
    if side := study.side_studies:
        yield "varied", rate_figures.varied(study, side)
        yield "lives", course_figures.lives(study, side)
