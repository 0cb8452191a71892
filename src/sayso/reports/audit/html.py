"""An audit as HTML that needs no script and no network.

`render` gives a whole file. To embed the charts in another page, take `charts` and serve
`stylesheet` after the report's: no element has a `style` attribute.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup

from sayso.model.audit import Audit, By
from sayso.reports.audit import plots, wording
from sayso.reports.html import page


def render(audit: Audit, by: Sequence[By] = ()) -> str:
    by = [one for one in by or ("week", "client", "model", "kind", "project") if one != "rule"]
    template = _environment().get_template("audit.html")
    return page.standalone(template, page.stylesheet() + stylesheet(), audit=audit, by=by)


def charts(audit: Audit, by: Sequence[By] = ("week", "client", "model")) -> Markup:
    """One `<div class="sayso">` with the totals and a chart for each of `by`. It has no ids."""
    return Markup(_environment().get_template("fragment.html").render(audit=audit, by=by))


def stylesheet() -> str:
    return files(__package__).joinpath("templates/audit.css").read_text("utf-8")


@cache
def _environment() -> Environment:
    loaders = [PackageLoader(__package__), PackageLoader("sayso.reports.html")]
    environment = page.environment().overlay(loader=ChoiceLoader(loaders))
    environment.globals = {**environment.globals, "plots": plots, "words": wording}
    return environment
