"""A `Page` as self-contained HTML: a whole report, or its head for Jupyter."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from sim.core.runs import Provenance
from sim.reports.sections import Drawing, Page


def page_html(page: Page, next_command: str, provenance: Provenance, whole_page: bool) -> str:
    first, *others = page.sections
    return _template().render(
        page=page,
        sections=[first, *(each for each in others if whole_page or each.in_notebook)],
        next_command=next_command,
        provenance=provenance,
        whole_page=whole_page,
        picture=_picture,
        phone_picture=_phone_picture,
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("sim.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html")


def _picture(figure: Drawing) -> str:
    from sim.reports.drawing.style import as_data_url

    return as_data_url(figure())


def _phone_picture(figure: Drawing) -> str:
    """Laid out anew, since a figure that was only shrunk could not be read."""
    from sim.reports.drawing.style import as_data_url

    return as_data_url(figure(is_narrow=True))
