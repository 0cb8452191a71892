"""Filling the templates."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from sayso.model.plural import count
from sayso.model.report import MessageReport, Report
from sayso.reports import heading, models, order, standing, wording
from sayso.reports.html.marks import SIGNS, mark_up, tone_of
from sayso.reports.plain import printable_lines


def render(report: Report) -> str:
    return standalone(environment().get_template("page.html"), stylesheet(), report=report)


def standalone(template: Template, style: str, **values: object) -> str:
    """Fill a template that extends `standalone.html`, whose policy allows only this style."""
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return template.render(style=Markup(style), digest=digest, **values)


def fragment(report: Report) -> Markup:
    """One `<div class="sayso">`. Its ids are unique only if a page holds one report."""
    return Markup(environment().get_template("report.html").render(report=report))


def stylesheet() -> str:
    return files(__package__).joinpath("templates/report.css").read_text("utf-8")


@cache
def environment() -> Environment:
    made = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_spelt_out,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["prose"] = _prose
    made.globals.update(
        SIGNS=SIGNS,
        count=count,
        # A file is read on other days, so nothing in it happened "today".
        describe=lambda session: heading.describe(session, date.min),
        mark_up=mark_up,
        models=models,
        order=order,
        standing=standing,
        tone_of=tone_of,
        tones=_tones,
        wording=wording,
    )
    return made


def _spelt_out(value: object) -> object:
    """No control character of a log's reaches the page, where it could reorder the text."""
    return type(value)(printable_lines(value)) if isinstance(value, str) else value


def _prose(text: str) -> Markup:
    """A sentence, with its `code` set as code."""
    pieces = enumerate(re.split("`([^`]+)`", text))
    return Markup().join(Markup("<code>%s</code>") % p if n % 2 else p for n, p in pieces)


def _tones(messages: Iterable[MessageReport]) -> dict[str, int]:
    """How many findings there are of each sort, the worst first."""
    found: Counter[str] = Counter()
    for message in messages:
        found.update(map(tone_of, message.findings), undisclosed=len(message.undisclosed))
    return {tone: found[tone] for tone in SIGNS if found[tone]}
